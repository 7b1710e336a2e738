//! The part that a key plays in a sift or a build. It lasts for many steps, where a mark lasts one.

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
    /// In a build, it is in a subtree that is a heap already.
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

    /// Whether a build is on view that has made the subtree of this node a heap.
    pub fn is_heaped(&self, at: usize) -> bool {
        let Some((first, unsettled)) = self.built() else { return false };
        let store = &self.heap.store;
        (first..store.len()).contains(&at)
            && unsettled.is_none_or(|sifting| store.path_to_root(sifting).all(|above| above != at))
    }

    /// The first slot that a build has reached, and where a key that has yet to settle is. A build
    /// with a mistake in it makes no such promise.
    pub fn built(&self) -> Option<(usize, Option<usize>)> {
        let moment = self.moment.filter(|_| self.has_array())?;
        match moment.task {
            _ if self.heap.setup().mistake.is_some()
                || self.heap.settings().kind.is_plain_queue() =>
            {
                None
            }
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
