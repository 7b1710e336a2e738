//! What the `show` command adds to a heap: each node's height, depth or size, or each item's array index.

use itertools::Itertools;

use super::figures::{Figures, of_forest};
use super::{HeapPanel, Mark};
use crate::common::cells::digits;
use crate::script::Annotation;

/// `show positions` lists the items of at most this many slots, from the start of the array.
const LISTED_SLOTS: usize = 127;

pub fn meaning(annotation: Annotation) -> &'static str {
    match annotation {
        Annotation::Height => "h is a node's height: the edges on the longest way down to a leaf.",
        Annotation::Depth => "d is a node's depth: the edges on the way up to the root.",
        Annotation::Size => "n is the size of a node's subtree, the node included.",
        Annotation::Positions => {
            "Each label's index is kept beside the heap, so that an update need not search."
        }
        Annotation::Off => "Only the keys are shown.",
    }
}

impl HeapPanel<'_> {
    /// Sets what `show` adds to each node, and widens `room` for that text. Call it after `room` is set.
    pub(super) fn annotate(&mut self, annotation: Annotation) {
        let has_notes = self.room.line.note > 0;
        self.figures = Figures { annotation, has_notes, ..Figures::default() };
        if !self.has_figures() {
            return;
        }
        if let Some(forest) = self.heap.store.forest() {
            self.figures.of_forest = of_forest(forest, annotation);
        }
        for extent in self.room.script.iter_mut().chain([&mut self.room.line]) {
            extent.note += usize::from(has_notes)
                + 2
                + if annotation == Annotation::Size { digits(extent.len) } else { 1 };
        }
    }

    pub(super) fn has_figures(&self) -> bool {
        !matches!(self.figures.annotation, Annotation::Off | Annotation::Positions)
            && !self.heap.settings().kind.is_plain_queue()
    }

    /// The text that `show` adds to a node, such as `h=2` for a height of 2.
    pub(super) fn figure(&self, at: usize) -> Option<String> {
        let (arity, len) = (self.heap.settings().arity, self.heap.store.len());
        let in_array = self.has_array() && self.has_figures() && at < len;
        let (letter, of_array) = match self.figures.annotation {
            Annotation::Height => ('h', in_array.then(|| arity.subtree(at, len).count() - 1)),
            Annotation::Depth => ('d', in_array.then(|| arity.depth(at))),
            Annotation::Size => ('n', in_array.then(|| arity.subtree_size(at, len))),
            Annotation::Positions | Annotation::Off => return None,
        };
        Some(format!("{letter}={}", of_array.or(self.figures.of_forest.get(&at).copied())?))
    }

    /// Under `show positions`, each item's label (or else its key) and index, as `a→3`, sorted by label.
    pub fn positions(&self) -> Option<Vec<(String, Mark)>> {
        let array =
            self.heap.store.array().filter(|_| self.figures.annotation == Annotation::Positions)?;
        let items = (0..array.len().min(LISTED_SLOTS)).filter_map(|at| Some((array.get(at)?, at)));
        let sorted = items.sorted_by_key(|(item, _)| (item.label(), item.key(), item.arrival()));
        Some(
            sorted
                .map(|(item, at)| {
                    let name = if item.label().is_empty() { item.text() } else { item.label() };
                    (format!("{name}→{}", self.index(at)), self.mark(at))
                })
                .collect(),
        )
    }
}
