//! The orders that a title or a variable's name speaks of, as `Min heap` and `maxHeap` do.

use itertools::Itertools;

use crate::common::direction::Direction::{self, Max, Min};

const HEAPS: [&str; 6] = ["heap", "pq", "queue", "priority", "order", "oriented"];

/// In lower case, and parted also where a capital follows a small letter.
fn words(text: &str) -> Vec<String> {
    let mut spaced = String::new();
    for (before, c) in std::iter::once(' ').chain(text.chars()).tuple_windows() {
        if before.is_lowercase() && c.is_uppercase() {
            spaced.push(' ');
        }
        spaced.push(c);
    }
    let words = spaced.split(|c: char| !c.is_alphabetic()).filter(|word| !word.is_empty());
    words.map(str::to_lowercase).collect()
}

pub fn orders(text: &str) -> Vec<Direction> {
    let words = words(text);
    let is_heap = |word: &str| HEAPS.iter().any(|heap| word.starts_with(heap));
    let is_about_heaps = words.len() == 1 || words.iter().any(|word| is_heap(word));
    let is_named = |short: &str, long: &str, ends: [&str; 2]| {
        let mut pairs = words.iter().zip(words.iter().skip(1).map(String::as_str).chain([""]));
        pairs.any(|(word, next)| {
            (word == short && is_about_heaps)
                || word.strip_prefix(short).is_some_and(is_heap)
                || (word == long && is_heap(next))
                || (ends.contains(&word.as_str()) && next == "first")
        })
    };
    let min = is_named("min", "minimum", ["smallest", "lowest"]).then_some(Min);
    let max = is_named("max", "maximum", ["largest", "highest"]).then_some(Max);
    min.into_iter().chain(max).collect()
}
