//! A priority queue of vertices or code trees, which logs every heap operation and event for replay.

use super::Action;
use crate::common::item::{Item, Key};
use crate::engine::application::{Event, Problem, Run};
use crate::engine::{Op, Reply, Setup, Store, StoreEdit};
use crate::heap::Observer;
use crate::heap::array::{ArrayEdit, ArrayStep};
use crate::heap::forest::{ForestEdit, ForestStep};

pub struct Queue {
    setup: Setup,
    store: Store,
    /// For each entry, in order of arrival: its owner (a vertex or code tree) and the node that holds it.
    entries: Vec<(usize, usize)>,
    most_items: usize,
    actions: Vec<Action>,
    events: Vec<Event>,
}

/// An entry's number, by which its key can be decreased.
#[derive(Clone, Copy)]
pub struct Handle(u32);

impl Queue {
    pub fn new(setup: Setup) -> Self {
        let store = Store::new(setup, Vec::new(), &[]);
        Self {
            setup,
            store,
            entries: Vec::new(),
            most_items: 0,
            actions: vec![Action::Event],
            events: vec![Event::Start],
        }
    }

    /// Logs an event and returns its index.
    pub fn tell(&mut self, event: Event) -> usize {
        self.actions.push(Action::Event);
        self.events.push(event);
        self.events.len() - 1
    }

    pub fn insert(&mut self, owner: usize, key: Key, spelling: &str, name: &str) -> Handle {
        self.entries.push((owner, 0));
        let handle = Handle(self.entries.len().try_into().unwrap_or(u32::MAX));
        self.operate(Op::Insert(self.item(handle, key, spelling, name)));
        self.most_items = self.most_items.max(self.store.len());
        handle
    }

    pub fn decrease(&mut self, handle: Handle, key: Key, spelling: &str, name: &str) {
        let (_, node) = self.entries[handle.0 as usize - 1];
        self.operate(Op::Update(node, self.item(handle, key, spelling, name)));
    }

    /// The vertex or code tree that the next pop will return.
    pub fn peek(&self) -> Option<usize> {
        Some(self.entries[self.store.get(self.store.best()?)?.arrival() as usize - 1].0)
    }

    pub fn pop(&mut self) {
        self.operate(Op::Pop(Reply::Silent));
    }

    pub fn finish(mut self, problem: Problem) -> (Run, Vec<Action>) {
        self.tell(Event::Finish);
        (
            Run { problem, events: self.events, setup: self.setup, most_items: self.most_items },
            self.actions,
        )
    }

    /// The heap item for an entry. It is shown as `7:A`, and ordered by key and then by the owner's number.
    fn item(&self, handle: Handle, key: Key, spelling: &str, name: &str) -> Item {
        let (owner, _) = self.entries[handle.0 as usize - 1];
        let pair = [key, Key::Integer(owner.try_into().unwrap_or(i64::MAX))];
        Item::new(Key::Tuple(pair.into()), spelling, name).arriving(handle.0)
    }

    fn operate(&mut self, op: Op) {
        let mut touched = Vec::new();
        self.store.operate(&op, Touched(&mut touched));
        for node in touched {
            if let Some(item) = self.store.get(node) {
                self.entries[item.arrival() as usize - 1].1 = node;
            }
        }
        self.actions.push(Action::Op(op));
    }
}

/// The number of the vertex or the code tree that a queue's item stands for.
pub fn owner(item: &Item) -> Option<usize> {
    let Key::Tuple(pair) = item.key() else { return None };
    if let [_, Key::Integer(owner)] = pair[..] { owner.try_into().ok() } else { None }
}

/// Collects the nodes whose items an operation changes.
struct Touched<'a>(&'a mut Vec<usize>);

impl Observer<ArrayStep<Item>, ArrayEdit<Item>> for Touched<'_> {
    fn edited(&mut self, undo: ArrayEdit<Item>) {
        self.0.extend(StoreEdit::Array(undo).nodes());
    }

    fn stepped(&mut self, _: ArrayStep<Item>) {}
}

impl Observer<ForestStep, ForestEdit<Item>> for Touched<'_> {
    fn edited(&mut self, undo: ForestEdit<Item>) {
        self.0.extend(StoreEdit::Forest(undo).nodes());
    }

    fn stepped(&mut self, _: ForestStep) {}
}
