//! What a student can answer, and how a typed answer is read.

use serde::{Deserialize, Serialize};
use strum::{IntoStaticStr, VariantArray};

use crate::common::named::{Named, letters};
use crate::engine::Heap;
use crate::script::{NodeRef, Result, ScriptError, Target, parse_nodes};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Answer {
    Word(Word),
    /// One node: the root that wins a link, the item that leaves next, or one of the two nodes of a swap.
    Node(usize),
    Swap(usize, usize),
}

#[derive(
    Clone,
    Copy,
    Debug,
    PartialEq,
    Eq,
    PartialOrd,
    Ord,
    IntoStaticStr,
    VariantArray,
    Serialize,
    Deserialize,
)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase")]
pub enum Word {
    Done,
    None,
    Yes,
    No,
    Cut,
    Marked,
    Neither,
}

const SYNONYMS: [(&str, Word); 6] = [
    ("stay", Word::Done),
    ("stays", Word::Done),
    ("y", Word::Yes),
    ("swap", Word::Yes),
    ("n", Word::No),
    ("mark", Word::Marked),
];

impl Word {
    /// Every spelling that is accepted for a `Word`, in lower case.
    pub fn spellings() -> impl Iterator<Item = &'static str> {
        Self::names().chain(SYNONYMS.map(|(synonym, _)| synonym))
    }

    pub(super) fn read(line: &str) -> Option<Self> {
        let synonym = SYNONYMS.into_iter().find(|&(synonym, _)| synonym == letters(line.trim()));
        synonym.map(|(_, word)| word).or_else(|| Self::named(line.trim()))
    }
}

impl Answer {
    pub const DONE: Self = Self::Word(Word::Done);

    /// A swap with its nodes sorted, so that both orders compare equal.
    pub fn swap(a: usize, b: usize) -> Self {
        Self::Swap(a.min(b), a.max(b))
    }

    /// Reads a word such as `done`, a node or two nodes of this heap.
    pub fn parse(line: &str, heap: &Heap) -> Result<Self> {
        Self::parse_near(line, heap, &[])
    }

    /// Like `parse`, but prefers the nodes in `near`. A word such as `done` that names a node means the node.
    pub(super) fn parse_near(line: &str, heap: &Heap, near: &[usize]) -> Result<Self> {
        Self::of_nodes(line, heap, near)
            .or_else(|problem| Word::read(line).map(Self::Word).ok_or(problem))
    }

    /// Parses one or two node names. If several nodes share a name, it means the first such node in `near`
    /// that the line has not already named.
    pub fn of_nodes(line: &str, heap: &Heap, near: &[usize]) -> Result<Self> {
        let goes_by = |at, node: &NodeRef| match (heap.store.get(at), &node.target) {
            (Some(item), Target::Name(name)) => item.goes_by(name),
            _ => false,
        };
        let mut found = Vec::new();
        for node in parse_nodes(line)? {
            let meant = near.iter().copied().find(|&at| goes_by(at, &node) && !found.contains(&at));
            found.push(meant.map_or_else(|| heap.find(&node), Ok)?);
        }
        match found[..] {
            [at] => Ok(Self::Node(at)),
            [a, b] if a != b => Ok(Self::Swap(a, b)),
            _ => Err(ScriptError::new("a swap takes two different nodes")),
        }
    }
}
