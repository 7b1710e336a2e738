//! The lessons built into the binary.

use thiserror::Error;

use crate::common::cells::printable;
use crate::common::named::nearest;
use crate::common::sentence::{Span, quoted};
use crate::script::Source;

pub struct Sample {
    pub name: &'static str,
    pub text: &'static str,
}

macro_rules! samples {
    ($($name:literal),* $(,)?) => {
        &[$(Sample { name: $name, text: include_str!(concat!("../../assets/samples/", $name, ".heap")) }),*]
    };
}

/// The samples, grouped by purpose in the order that a course would use them.
pub const GROUPS: &[(&str, &[Sample])] = &[
    ("First steps", samples!["tour", "array-as-tree", "sift-up", "sift-down", "build", "heapsort"]),
    ("Whole lectures", samples!["clrs", "sedgewick"]),
    (
        "What students trip over",
        samples!["not-sorted", "ties", "delete", "ternary", "mistakes", "libraries"],
    ),
    ("Questions and costs", samples!["predict", "your-turn", "exam", "compare"]),
    (
        "What heaps are for",
        samples!["why-heaps", "top-k", "median", "merge-lists", "huffman", "dijkstra", "prim"],
    ),
    (
        "Other kinds of heap",
        samples!["leftist", "skew", "pairing", "binomial", "fibonacci", "minmax"],
    ),
    ("Judges' exercises", samples!["messages", "students", "homework"]),
];

pub fn all() -> impl Iterator<Item = &'static Sample> + Clone {
    GROUPS.iter().flat_map(|(_, samples)| *samples)
}

#[derive(Debug, Error)]
#[error("there is no sample {name}; {hint}")]
pub struct NoSample {
    pub name: Span,
    pub hint: String,
}

impl Sample {
    pub fn named(name: &str) -> Result<&'static Self, NoSample> {
        let stem = name.strip_suffix(".heap").unwrap_or(name);
        all().find(|sample| sample.name.eq_ignore_ascii_case(stem)).ok_or_else(|| {
            let hint = match nearest(stem, all().map(|sample| sample.name)) {
                Some(name) => format!("did you mean `{name}`?"),
                None => "`samples` lists them".into(),
            };
            NoSample { name: quoted(&printable(name)), hint }
        })
    }

    /// The sample's description, which is the comment on its first line.
    pub fn summary(&self) -> &'static str {
        self.text.lines().next().unwrap_or_default().trim_start_matches("# ")
    }

    /// The sample's name and summary, as one row of the list of samples.
    pub fn listing(&self) -> String {
        format!("{:<15}{}", self.name, self.summary())
    }

    pub fn source(&self) -> Source {
        Source::new(&format!("{}.heap", self.name), self.text)
    }
}
