//! Having the class do the work: questions, practice problems, and what a wrong answer reveals.

mod diagnosis;
mod practice;
mod puzzle;
mod quiz;
mod round;
#[cfg(test)]
mod tests;

pub use practice::Practice;
pub use puzzle::Puzzle;
pub use quiz::Question;

use crate::engine::Heap;
use crate::script::{Parsed, Problem, parse_nodes};
use crate::settings::same_word;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Answer {
    Done,
    /// One end of a swap.
    Node(usize),
    Swap(usize, usize),
}

impl Answer {
    /// Reads `done`, a node or two nodes of this heap.
    pub fn parse(line: &str, heap: &Heap) -> Parsed<Self> {
        let is_done =
            ["done", "none", "stay", "stays"].iter().any(|word| same_word(word, line.trim()));
        Self::of_nodes(line, heap)
            .or_else(|problem| if is_done { Ok(Self::Done) } else { Err(problem) })
    }

    /// Reads a node or two. A node's name comes before any other meaning that its word has.
    pub fn of_nodes(line: &str, heap: &Heap) -> Parsed<Self> {
        let nodes = parse_nodes(line)?;
        let found: Parsed<Vec<usize>> = nodes.iter().map(|node| heap.find(node)).collect();
        match found?[..] {
            [at] => Ok(Self::Node(at)),
            [a, b] if a != b => Ok(Self::Swap(a, b)),
            _ => Err(Problem::new("a swap takes two different nodes")),
        }
    }
}

/// What a student is told.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Feedback {
    pub tone: Tone,
    pub text: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tone {
    Neutral,
    Right,
    Wrong,
}

impl Feedback {
    pub fn neutral(text: impl Into<String>) -> Self {
        Self { tone: Tone::Neutral, text: text.into() }
    }

    pub fn right(text: &str) -> Self {
        Self { tone: Tone::Right, text: format!("✓ {text}") }
    }

    pub fn wrong(text: &str) -> Self {
        Self { tone: Tone::Wrong, text: format!("✗ {text}") }
    }
}
