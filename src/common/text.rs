//! English for numbers and lists.

use crate::heap::Counts;

/// A count and its noun, in the plural if needed: `1 swap`, `2 swaps`.
pub fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

impl Counts {
    /// The counts as text, such as `8 compares, 4 swaps`, then any links and cuts, joined by `separator`.
    pub fn in_words(self, separator: &str) -> String {
        let moves =
            [(self.links, "link"), (self.cuts, "cut")].into_iter().filter(|&(count, _)| count > 0);
        let all = [(self.compares, "compare"), (self.swaps, "swap")].into_iter().chain(moves);
        all.map(|(count, noun)| counted(count, noun)).collect::<Vec<_>>().join(separator)
    }
}

/// A number as an ordinal: `1st`, `12th`, `23rd`.
pub fn ordinal(number: usize) -> String {
    let ending = match (number % 100, number % 10) {
        (11..=13, _) | (_, 0 | 4..) => "th",
        (_, 1) => "st",
        (_, 2) => "nd",
        (_, 3) => "rd",
    };
    format!("{number}{ending}")
}

/// A number with commas between the thousands, such as `2,000,000`.
pub fn grouped(number: usize) -> String {
    match number / 1000 {
        0 => number.to_string(),
        thousands => format!("{},{:03}", grouped(thousands), number % 1000),
    }
}

/// Joins the parts as an English list, such as `a, b or c`, with `conjunction` in place of "or".
pub fn series(parts: impl IntoIterator<Item = impl ToString>, conjunction: &str) -> String {
    let parts: Vec<String> = parts.into_iter().map(|part| part.to_string()).collect();
    match parts.as_slice() {
        [most @ .., last] if !most.is_empty() => {
            format!("{} {conjunction} {last}", most.join(", "))
        }
        _ => parts.concat(),
    }
}
