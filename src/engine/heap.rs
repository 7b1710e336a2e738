//! One heap of items, with its settings and its running totals.

use std::cell::RefCell;
use std::rc::Rc;

use super::index::Index;
use super::refusal::{NodeFault, Planned, Refusal};
use super::{Highlight, Setup, Store, StoreEdit};
use crate::common::item::{Item, Key};
use crate::common::sentence::Sentence;
use crate::common::settings::Settings;
use crate::heap::Counts;
use crate::heap::forest::ParentLink;
use crate::script::{HeapLiteral, NodeRef, Target, printed};

/// A forest with more nodes is not scanned for flaws before each command: too slow for a mere warning.
const SEARCHED_NODES: usize = 1000;

#[derive(Clone, Debug)]
pub struct Heap {
    pub name: Option<Rc<str>>,
    setup: Setup,
    pub store: Store,
    pub highlight: Option<Rc<Highlight>>,
    pub(super) tally: Tally,
    /// A cache of item names and broken slots. It may be read only between operations, never during one.
    pub(super) index: RefCell<Index>,
}

/// Running totals since the heap was last emptied or loaded.
#[derive(Clone, Debug, Default)]
pub struct Tally {
    /// The highest arrival number of any item that has come in.
    pub arrivals: u32,
    /// The total number of tuple fields in the items that have come in.
    pub fields: usize,
    /// A sample key that shows which type of key the heap holds. Meaningless while the heap is empty.
    pub key_type: Option<Key>,
    /// False while heap order is known to hold, so that it need not be checked.
    pub may_be_broken: bool,
    pub work: Counts,
    /// When several heaps are in use: the value of `work` before the last command that `counts` reports.
    pub before_turn: Counts,
}

impl Heap {
    /// A heap of these items, as given.
    pub fn new(setup: Setup, items: Vec<Item>) -> Self {
        Self::shaped(setup, items, &[])
    }

    /// A heap of these items. In a forest, `links` gives each item's parent.
    pub fn shaped(setup: Setup, items: Vec<Item>, links: &[ParentLink]) -> Self {
        let mut tally = Tally { may_be_broken: items.len() > 1, ..Tally::default() };
        for item in &items {
            tally.count(item);
        }
        let store = Store::new(setup, items, links);
        if let Some(forest) = store.forest() {
            tally.may_be_broken = forest.flaws().next().is_some();
        }
        Self { name: None, setup, store, highlight: None, tally, index: RefCell::default() }
    }

    /// A copy with the same nodes in the same places but another setup. Any sorted tail is dropped.
    pub fn reloaded(&self, setup: Setup) -> Self {
        Self::shaped(setup, self.live_items(), &self.store.links())
    }

    /// The heap's contents as the argument of a `load` or `meld`.
    pub fn literal(&self) -> HeapLiteral {
        HeapLiteral::new(self.live_items(), self.store.links())
    }

    /// The heap's items, without heapsort's sorted tail.
    pub fn live_items(&self) -> Vec<Item> {
        self.store.items().take(self.store.len()).cloned().collect()
    }

    /// The name that tells the heap from the others: `main` if it was given none.
    pub fn title(&self) -> &str {
        self.name.as_deref().unwrap_or("main")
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

    /// Finds the node that a user has named, searching the sorted tail too.
    pub fn find(&self, node: &NodeRef) -> Planned<usize> {
        let store = &self.store;
        let goes_by = |at, name: &Item| store.get(at).is_some_and(|item| item.goes_by(name));
        self.resolve(node, store.slots(), |name| {
            store.nodes().filter(|&at| goes_by(at, name)).collect()
        })
    }

    /// The node that a command names, between two operations. The sorted tail is not searched.
    pub(super) fn find_live(&self, node: &NodeRef) -> Planned<usize> {
        self.resolve(node, self.store.len(), |name| {
            self.index.borrow_mut().named(&self.store, name)
        })
    }

    /// Like `find`, but uses the index if there is no sorted tail. Only valid between two operations.
    pub(super) fn find_shown(&self, node: &NodeRef) -> Planned<usize> {
        if self.store.sorted() == 0 { self.find_live(node) } else { self.find(node) }
    }

    fn resolve(
        &self,
        node: &NodeRef,
        len: usize,
        named: impl Fn(&Item) -> Vec<usize>,
    ) -> Planned<usize> {
        let (settings, has_array) = (self.settings(), self.store.array().is_some());
        let slots = [0, len.saturating_sub(1)].map(|at| settings.index(at));
        let fault = match &node.target {
            _ if len == 0 => NodeFault::EmptyHeap,
            &Target::Id(id) => return Ok(id),
            Target::Index(_) if !has_array => NodeFault::NoIndices(settings.kind),
            &Target::Index(index) => match settings.position(index).filter(|&at| at < len) {
                Some(at) => return Ok(at),
                None => NodeFault::NoSuchIndex { index, slots },
            },
            Target::Name(name) => match &named(name)[..] {
                &[at] => return Ok(at),
                [] => {
                    NodeFault::NoSuchName { name: name.clone(), slots: has_array.then_some(slots) }
                }
                found => {
                    let indices = found.iter().filter(|_| has_array).map(|&at| settings.index(at));
                    NodeFault::Ambiguous {
                        name: name.clone(),
                        count: found.len(),
                        indices: indices.collect(),
                    }
                }
            },
        };
        Err(Refusal::Node(fault, node.span.clone()).into())
    }

    pub fn apply(&mut self, edit: &mut StoreEdit) {
        self.store.apply(edit);
        edit.nodes().for_each(|at| self.index.get_mut().touch(at));
    }

    /// Swaps in new settings and returns the old. They must be for the same kind of heap.
    pub fn replace_setup(&mut self, setup: Setup) -> Setup {
        if !self.settings().orders_like(setup.settings()) {
            self.index.get_mut().forget_order();
        }
        match &mut self.store {
            Store::Array(array) => {
                (array.order, array.method) = (setup.settings().into(), setup.method());
            }
            Store::Forest(forest) => forest.library = setup.settings().like,
        }
        std::mem::replace(&mut self.setup, setup)
    }

    /// Between two operations, the first few slots of an array that are out of order.
    pub fn breaks(&self, most: usize) -> Vec<usize> {
        if !self.tally.may_be_broken || self.store.array().is_none() {
            return Vec::new();
        }
        let mut index = self.index.borrow_mut();
        index.broken(&self.store).range(..self.store.len()).take(most).copied().collect()
    }

    /// The first few violations of the heap's rules, worded as `check` prints them.
    pub fn flaws(&self, most: usize) -> Vec<Sentence> {
        match &self.store {
            Store::Forest(forest) => forest
                .flaws()
                .take(most)
                .map(|(node, flaw)| printed::forest_flaw(forest, node, flaw))
                .collect(),
            Store::Array(array) => self
                .breaks(most)
                .into_iter()
                .map(|at| printed::array_flaw(array, self.settings(), at))
                .collect(),
        }
    }

    /// A flaw to warn of, if one is known or cheap to find.
    pub(super) fn known_flaw(&self) -> Option<Sentence> {
        let is_cheap = self.store.array().is_some() || self.store.len() <= SEARCHED_NODES;
        (self.tally.may_be_broken && is_cheap).then(|| self.flaws(1).pop())?
    }
}

impl Tally {
    /// Adds the tally of a heap that is being melded in.
    pub(super) fn add(&mut self, other: &Self) {
        self.fields += other.fields;
        self.may_be_broken |= other.may_be_broken;
        if self.key_type.as_ref().is_none_or(Key::is_undecided) && other.key_type.is_some() {
            self.key_type.clone_from(&other.key_type);
        }
        self.arrivals = self.arrivals.max(other.arrivals);
    }

    pub(super) fn count(&mut self, item: &Item) {
        self.arrivals = self.arrivals.max(item.arrival());
        self.fields += item.key().fields();
        if self.key_type.as_ref().is_none_or(Key::is_undecided) {
            self.key_type = Some(item.key().clone());
        }
    }
}
