//! The words for one heap at one moment.

use super::Code;
use crate::common::sentence::{Sentence, sentence};
use crate::engine::{self, Heap};
use crate::heap::Counts;

#[derive(Clone, Default)]
pub struct Story {
    /// `insert 99`, or empty.
    pub subject: Sentence,
    pub sentence: Sentence,
    /// Whether the sentence itself says which heap it is about.
    pub names_its_heap: bool,
    pub arithmetic: String,
    /// The work of the script line up to this step, if it is worth showing.
    pub work: Option<Counts>,
    pub code: Option<Code>,
}

impl Story {
    pub fn saying(sentence: Sentence) -> Self {
        Self { sentence, ..Self::default() }
    }

    /// The story of a heap that has finished, while the heap beside it may still be running.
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

    /// `2 compares · 1 swap`, or nothing.
    pub fn counters(&self) -> String {
        self.work.map(|work| work.in_words(" · ")).unwrap_or_default()
    }
}
