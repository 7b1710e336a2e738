//! The text shown under one heap at one step: its sentence, index arithmetic, counters and pseudocode.

use super::Code;
use crate::common::sentence::{Sentence, sentence};
use crate::engine::{self, Heap};
use crate::heap::Counts;

#[derive(Clone, Default)]
pub struct Story {
    /// The operation that the sentence is about, such as `insert 99`. May be empty.
    pub subject: Sentence,
    pub sentence: Sentence,
    /// Whether the sentence itself says which heap it is about.
    pub names_its_heap: bool,
    pub arithmetic: String,
    /// The counters (compares, swaps and so on) for the script line so far. `None` if not worth showing.
    pub work: Option<Counts>,
    pub code: Option<Code>,
}

impl Story {
    pub fn saying(sentence: Sentence) -> Self {
        Self { sentence, ..Self::default() }
    }

    /// The closing summary for a heap that has finished, while the heap beside it may still be running.
    pub(super) fn summing_up(heap: &Heap) -> Self {
        Self {
            names_its_heap: true,
            work: Some(heap.work()),
            ..Self::saying(engine::summary(heap).into())
        }
    }

    /// The sentence with its subject in front.
    pub fn narration(&self) -> Sentence {
        if self.subject.is_empty() {
            self.sentence.clone()
        } else {
            sentence!("{}: {}", self.subject, self.sentence)
        }
    }

    /// The counters as text, such as `2 compares · 1 swap`. Empty if there are none to show.
    pub fn counters(&self) -> String {
        self.work.map(|work| work.in_words(" · ")).unwrap_or_default()
    }
}
