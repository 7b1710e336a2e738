//! How a key is highlighted: its `Mark` for this one step, and its longer-lasting role in a sift or a build.

use super::{HeapPanel, Mark};
use crate::engine::{Arrange, LoadReason, Op, Task};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Look {
    pub mark: Mark,
    pub part: Option<KeyRole>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum KeyRole {
    Sifting,
    /// During a build, the key is in a subtree that is already a heap.
    Heaped,
}

impl From<Mark> for Look {
    fn from(mark: Mark) -> Self {
        Self { mark, part: None }
    }
}

impl HeapPanel<'_> {
    pub fn look(&self, at: usize) -> Look {
        let mark = self.mark(at);
        let swapped = self.pair.filter(|pair| pair.mark == Mark::Swap && pair.touches(at));
        let is_sifting = self.sifting.or(swapped.map(|pair| pair.to)) == Some(at);
        let part = match mark {
            Mark::Active | Mark::Compare | Mark::Swap if is_sifting => Some(KeyRole::Sifting),
            Mark::Swap if swapped.is_some() => return Mark::Displaced.into(),
            Mark::Plain | Mark::Trail if self.is_heaped(at) => Some(KeyRole::Heaped),
            _ => None,
        };
        Look { mark, part }
    }

    /// Whether a bottom-up build is being shown, and has already made this node's subtree a heap.
    pub fn is_heaped(&self, at: usize) -> bool {
        let Some((first, unsettled)) = self.built() else { return false };
        let store = &self.heap.store;
        (first..store.len()).contains(&at)
            && unsettled.is_none_or(|sifting| store.path_to_root(sifting).all(|above| above != at))
    }

    /// During a build: the lowest slot reached so far, and the slot of the key still sifting, if any. `None`
    /// if the algorithm is deliberately wrong, since the finished subtrees then need not be heaps.
    pub fn built(&self) -> Option<(usize, Option<usize>)> {
        let is_tree = self.has_array() && !self.heap.settings().kind.is_plain_queue();
        let moment = self.moment.filter(|_| is_tree && self.heap.setup().mistake.is_none())?;
        match moment.task {
            &Task::Op(Op::Heapify(at)) => {
                Some((at, self.sifting.filter(|_| !moment.steps_after().is_empty())))
            }
            Task::Arrange(Arrange::Load(contents)) if contents.reason == LoadReason::Build => {
                Some((self.heap.settings().arity.parents(self.heap.store.len()), None))
            }
            _ => None,
        }
    }
}
