//! The settings that a title or a variable's name implies, as `Min heap` and `maxHeap` do.

use itertools::Itertools;

use crate::common::direction::Direction::{self, Max, Min};
use crate::common::named::Named;
use crate::common::settings::{Base, Changes};
use crate::heap::Kind;
use crate::heap::array::Arity;

const HEAPS: [&str; 6] = ["heap", "pq", "queue", "priority", "order", "oriented"];
/// What follows `smallest` or `largest` where it names an order: `Smallest first`, `Largest on top`.
const AFTER_AN_END: [&str; 5] = ["first", "value", "number", "at", "on"];

/// The words of the text in lower case, with camel case split too.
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
                || (ends.contains(&word.as_str()) && AFTER_AN_END.contains(&next))
        })
    };
    let min = is_named("min", "minimum", ["smallest", "lowest"]).then_some(Min);
    let max = is_named("max", "maximum", ["largest", "highest"]).then_some(Max);
    min.into_iter().chain(max).collect()
}

/// The kind, the arity and the index base that a title names, as in `Ternary heap` or `Zero-based indexing`.
pub fn shape(text: &str) -> Changes {
    let (words, text) = (words(text), text.to_lowercase());
    let heaps = words.iter().tuple_windows().filter(|(_, next)| *next == "heap");
    let before_ary =
        text.split_once("-ary").and_then(|(before, _)| before.rsplit(' ').next()?.parse().ok());
    let is_from_zero = ["zero", "0"]
        .iter()
        .cartesian_product(["-based", "-indexed"])
        .any(|(zero, from)| text.contains(&format!("{zero}{from}")));
    Changes {
        kind: heaps.filter_map(|(word, _)| Kind::named(word)).find(|kind| kind.is_forest()),
        arity: before_ary.or(text.contains("ternary").then_some(3)).and_then(Arity::new),
        base: is_from_zero.then_some(Base::Zero),
        ..Changes::default()
    }
}

pub fn says_directed(text: &str) -> bool {
    words(text).iter().any(|word| word == "directed")
}

pub fn says_inserted(text: &str) -> bool {
    words(text).iter().any(|word| ["insert", "inserting", "inserted"].contains(&word.as_str()))
}
