//! One heap of items, with its conventions and what is known about it.

use std::rc::Rc;

use super::{Setup, Task};
use crate::heap::Counts;
use crate::heap::array::ArrayHeap;
use crate::item::{Item, Ranking};
use crate::script::{Node, Parsed};
use crate::settings::Settings;

pub type ItemArray = ArrayHeap<Item, Ranking>;

#[derive(Clone, Debug)]
pub struct Heap {
    pub name: Option<Rc<str>>,
    setup: Setup,
    pub array: ItemArray,
    pub(super) tally: Tally,
}

/// Running totals since the heap was last emptied or loaded.
#[derive(Clone, Copy, Debug, Default)]
pub struct Tally {
    /// The number of the latest item to come in.
    pub arrivals: u32,
    /// Of the tuples among the arrivals.
    pub fields: usize,
    /// `None` while heap order is known to hold. Otherwise, where a search for a break starts.
    pub unchecked_from: Option<usize>,
    pub work: Counts,
}

impl Heap {
    /// A heap of these items, as given.
    pub fn new(setup: Setup, items: Vec<Item>) -> Self {
        let mut tally = Tally { unchecked_from: items.first().map(|_| 0), ..Tally::default() };
        for item in &items {
            tally.count(item);
        }
        let array = ArrayHeap::new(items, setup.settings().into(), setup.method());
        Self { name: None, setup, array, tally }
    }

    pub fn setup(&self) -> Setup {
        self.setup
    }

    pub fn settings(&self) -> Settings {
        self.setup.settings()
    }

    pub fn work(&self) -> Counts {
        self.tally.work
    }

    /// The one node that a user has named.
    pub fn find(&self, node: &Node) -> Parsed<usize> {
        node.find(self.array.slots(), self.settings())
    }

    pub(super) fn replace_setup(&mut self, setup: Setup) -> Setup {
        (self.array.order, self.array.method) = (setup.settings().into(), setup.method());
        std::mem::replace(&mut self.setup, setup)
    }

    /// Brings the tally up to date for a task that is about to run.
    pub(super) fn account_for(&mut self, task: &Task) {
        let tally = &mut self.tally;
        match task.newcomer() {
            // A record's fields are few and fixed, so the limit on items bounds them.
            Some(item) if self.setup.records().is_some() => tally.arrivals = item.arrival(),
            Some(item) => tally.count(item),
            None => {}
        }
        match *task {
            Task::Swap(a, b) => tally.unchecked_from = Some(a.min(b)),
            Task::Heapify(_) => tally.unchecked_from = None,
            _ => {}
        }
        if self.setup.mistake.is_some() && task.operation().is_some() {
            tally.unchecked_from.get_or_insert(0);
        }
    }

    /// A child that outranks its parent, if there is one. The answer is remembered.
    pub(super) fn find_break(&mut self) -> Option<usize> {
        let len = self.array.len();
        let start = self.tally.unchecked_from?.min(len);
        let found = (start..len).chain(0..start).find(|&at| self.array.breaks_order(at));
        self.tally.unchecked_from = found;
        found
    }

    /// `3 (@1) above 5 (@2)`.
    pub(super) fn broken_pair(&self, child: usize) -> String {
        let node =
            |at: usize| format!("{} (@{})", self.array.items()[at], self.settings().index(at));
        format!("{} above {}", node(self.array.parent(child).unwrap_or(0)), node(child))
    }

    /// Every parent and child that are out of order, in words. `None` for a heap.
    pub fn broken_pairs(&self) -> Option<String> {
        let broken = (0..self.array.len()).filter(|&at| self.array.breaks_order(at));
        let pairs: Vec<String> = broken.map(|at| self.broken_pair(at)).collect();
        (!pairs.is_empty()).then(|| pairs.join(", "))
    }
}

impl Tally {
    fn count(&mut self, item: &Item) {
        self.arrivals = self.arrivals.max(item.arrival());
        self.fields += item.key().fields();
    }
}
