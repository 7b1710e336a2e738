//! `expect`: a script checking its own output.

use super::refusal::Refusal;
use crate::common::cells::clip;

#[derive(Debug)]
pub struct Expectation {
    pub wanted: String,
    /// Why the `expect` failed, if it did.
    pub failure: Option<Refusal>,
}

impl Expectation {
    pub fn new(wanted: &str, printed: Option<&str>) -> Self {
        let uncommented =
            wanted.split(" #").next().and_then(|text| text.split(" //").next()).unwrap_or(wanted);
        let readings = [wanted, uncommented.trim_end_matches([' ', ';'])];
        let is_met = printed.is_some_and(|printed| {
            readings.iter().any(|text| squeezed(text).eq(squeezed(printed)))
        });
        // No message shows more than the start of a long line, so only that is kept.
        let printed = || printed.map(|line| clip(line, 1000).into());
        let failure =
            (!is_met).then(|| Refusal::Unexpected { wanted: wanted.into(), printed: printed() });
        Self { wanted: wanted.into(), failure }
    }
}

fn squeezed(text: &str) -> impl Iterator<Item = char> {
    text.chars().filter(|&c| c != ' ').map(|c| if matches!(c, '−' | '–') { '-' } else { c })
}
