//! The quiz question "Is this a heap?", which is asked before a `check` command gives the answer.

use super::diagnosis::WrongMove;
use super::{Answer, Word};
use crate::common::cells::clip;
use crate::common::sentence::{Sentence, sentence};
use crate::engine::timeline::Timeline;
use crate::engine::{Heap, reasoning};
use crate::script::Query;

pub struct VerdictQuestion {
    /// The tree that is asked about, as text. `None` if the question is about the user's own heap.
    tree: Option<String>,
    is_heap: bool,
    /// How many steps ahead the answer is.
    pub distance: usize,
}

impl VerdictQuestion {
    pub fn at(timeline: &Timeline) -> Option<Self> {
        let heap: &Heap = timeline.engine().heap();
        let Query::CheckTree(tree) = timeline.asked_check()? else {
            return Some(Self { tree: None, is_heap: heap.flaws(1).is_empty(), distance: 1 });
        };
        let argument = reasoning::about_tree(tree, heap.settings().direction);
        Some(Self {
            tree: Some(clip(&timeline.asked_tree()?.store.to_string(), 60).into()),
            is_heap: argument.last()?.finds_a_heap(),
            distance: argument.len(),
        })
    }

    pub fn text(&self) -> Sentence {
        sentence!("Is {} a heap?", self.tree.as_deref().unwrap_or("this"))
    }

    pub fn grade(&self, answer: Answer) -> Result<(), WrongMove> {
        Err(WrongMove::plain(match (answer, self.is_heap) {
            (Answer::Word(Word::Yes), true) | (Answer::Word(Word::No), false) => return Ok(()),
            (Answer::Word(Word::Yes), false) => {
                "check the shape, and then hold each child against its parent."
            }
            (Answer::Word(Word::No), true) => {
                "siblings and cousins may come in any order, so hold each child against its parent only."
            }
            _ => "answer yes or no.",
        }))
    }
}
