//! Runs commands on the heaps. A command is first planned as [`Task`]s, which is where it can fail;
//! performing a task cannot, and yields steps, edits and output.

mod compare;
mod cost;
mod counterexample;
mod expectation;
mod heap;
mod index;
mod output;
mod perform;
mod plan;
mod recording;
mod setup;
mod task;
#[cfg(test)]
mod tests;

use std::mem;
use std::rc::Rc;

pub use compare::summary;
pub use cost::{Case, Cost};
use heap::Tally;
pub use heap::{Heap, ItemArray};
pub use output::Output;
pub use plan::Plan;
pub use recording::{Moment, Recording, Step};
pub use setup::Setup;
pub use task::{Cause, Change, Purpose, Reply, Report, Task};

use crate::heap::array;
use crate::item::Item;
use crate::settings::Settings;

pub struct Engine {
    /// What `new` falls back on.
    pub start: Settings,
    heap: Heap,
    exhibit: Option<Exhibit>,
    pub output: Output,
}

/// What a command puts on view in place of the user's heap, until the next one that does anything.
#[derive(Debug)]
pub enum Exhibit {
    Heaps(Vec<Heap>),
    Cost(Rc<Cost>),
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum HeapId {
    #[default]
    Own,
    Exhibit(u8),
}

/// Every way in which a task changes the engine, but for printing. Each exchanges a part of the
/// engine for what the edit holds, so an edit that has been applied is its own undoing.
#[derive(Debug)]
pub enum Edit {
    Array(HeapId, array::Edit<Item>),
    Tally(HeapId, Tally),
    Setup(HeapId, Setup),
    Heap(HeapId, Box<Heap>),
    Exhibit(Option<Exhibit>),
}

impl Engine {
    pub fn new(start: Settings) -> Self {
        Self::with(Heap::new(start.into(), Vec::new()))
    }

    pub fn with(heap: Heap) -> Self {
        Self { start: heap.setup().chosen, heap, exhibit: None, output: Output::default() }
    }

    /// The heap that commands act on.
    pub fn heap(&self) -> &Heap {
        &self.heap
    }

    pub fn exhibit(&self) -> Option<&Exhibit> {
        self.exhibit.as_ref()
    }

    pub fn get(&self, id: HeapId) -> &Heap {
        match (id, &self.exhibit) {
            (HeapId::Exhibit(nth), Some(Exhibit::Heaps(heaps))) => &heaps[usize::from(nth)],
            _ => &self.heap,
        }
    }

    fn get_mut(&mut self, id: HeapId) -> &mut Heap {
        match (id, &mut self.exhibit) {
            (HeapId::Exhibit(nth), Some(Exhibit::Heaps(heaps))) => &mut heaps[usize::from(nth)],
            _ => &mut self.heap,
        }
    }

    /// Doing, undoing and redoing are all this.
    pub fn apply(&mut self, edit: &mut Edit) {
        match edit {
            Edit::Array(id, edit) => self.get_mut(*id).apply(edit),
            Edit::Tally(id, tally) => mem::swap(&mut self.get_mut(*id).tally, tally),
            Edit::Setup(id, setup) => *setup = self.get_mut(*id).replace_setup(*setup),
            Edit::Heap(id, heap) => mem::swap(self.get_mut(*id), heap),
            Edit::Exhibit(exhibit) => mem::swap(&mut self.exhibit, exhibit),
        }
    }
}
