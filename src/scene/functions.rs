//! Splitting a listing into functions, and finding the line of a teacher's listing that a step has run.
//!
//! A cue is a tag such as `@swap-up` that ties a line to a kind of step. Operations share kinds of step, so
//! each function's operation is inferred from its cues, and its lines are highlighted only in that operation.

use std::ops::Range;

use itertools::Itertools;

use super::call::Call;
use crate::heap::Operation;
use crate::script::{Cue, ListedLine};

/// The range of lines of each function in a listing. A function starts at any line that is indented no
/// further than the outermost function heading, so the methods of a class count too.
fn functions(lines: &[ListedLine]) -> impl Iterator<Item = Range<usize>> {
    let indent = |line: &ListedLine| line.text.len() - line.text.trim_start().len();
    let may_be_heading = |line: &&ListedLine| {
        line.text.contains('(') && !line.text.split_whitespace().contains("class")
    };
    let outermost = lines.iter().filter(may_be_heading).map(indent).min().unwrap_or(0);
    let starts = lines.iter().positions(move |line| {
        indent(line) <= outermost && line.text.trim_start().starts_with(char::is_alphabetic)
    });
    let bounds = [0].into_iter().chain(starts).chain([lines.len()]).dedup();
    bounds.tuple_windows().map(|(start, end)| start..end)
}

pub fn around(lines: &[ListedLine], inside: usize) -> Range<usize> {
    functions(lines).find(|function| function.contains(&inside)).expect("a line of the listing")
}

/// The line of a teacher's listing that matches this step. `None` unless exactly one line matches.
pub fn own_line(lines: &[ListedLine], cue: Cue, call: Call, is_forest: bool) -> Option<usize> {
    if !lines.iter().flat_map(|line| &line.cues).all(|cue| cue.occurs_in(is_forest)) {
        return None;
    }
    let (mut called, mut shared) = (Vec::new(), Vec::new());
    for function in functions(lines) {
        // A forest's operations call each other, so any of its functions may be running.
        let operations = if is_forest { Vec::new() } else { operations(&lines[function.clone()]) };
        let cued = function.filter(|&nth| lines[nth].cues.contains(&cue));
        if operations.is_empty() {
            shared.extend(cued);
        } else if operations.into_iter().map(Call::Of).contains(&call) {
            called.extend(cued);
        }
    }
    if called.is_empty() { shared } else { called }.into_iter().exactly_one().ok()
}

/// The heap operations that a function implements, judging by its lines' tags. Empty for a sift helper.
fn operations(function: &[ListedLine]) -> Vec<Operation> {
    let has =
        |cues: &[Cue]| function.iter().flat_map(|line| &line.cues).any(|it| cues.contains(it));
    let (places, removes) = (has(&[Cue::Place]), has(&[Cue::Take, Cue::Move]));
    let sifts =
        has(&[Cue::CompareUp, Cue::SwapUp, Cue::PickChild, Cue::CompareDown, Cue::SwapDown]);
    let operation = if has(&[Cue::Offer]) {
        Some(Operation::PushPop)
    } else if has(&[Cue::Rekey]) {
        Some(Operation::Update)
    } else if has(&[Cue::Extract, Cue::Retire]) {
        Some(Operation::Sort)
    } else if removes && has(&[Cue::Stay]) {
        Some(Operation::Delete)
    } else {
        match (places, removes) {
            (true, true) => Some(Operation::Replace),
            (true, false) => Some(Operation::Insert),
            (false, true) => Some(Operation::Pop),
            (false, false) => None,
        }
    };
    // Some books' heapsort builds its heap in the same function.
    let builds = (has(&[Cue::Begin]) && !sifts).then_some(Operation::Heapify);
    operation.into_iter().chain(builds).collect()
}
