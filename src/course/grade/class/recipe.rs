//! How to call a student's class. `Finder` works this out, and nothing changes it after that.

use std::cmp::Ordering;

use super::outline::{NEW, Signature};
use crate::common::direction::Direction;
use crate::course::grade::Check;
use crate::course::grade::call::{CallResult, Slots};
use crate::course::grade::convention::HeapSpan;

#[derive(Clone, Default)]
pub struct Recipe {
    /// The class's full name, with its package and any enclosing class.
    pub class: String,
    pub new: Signature,
    /// The capacity passed to the constructor, if the constructor takes a number.
    pub capacity: usize,
    /// The original constructor, if its heap filled up and `new` was changed to one that takes a capacity.
    pub cramped_new: Option<Signature>,
    pub feeding: Feeding,
    pub pop: Signature,
    /// The peek to call before each pop, if the pop itself returns nothing.
    pub peek_before_pop: Option<Signature>,
    /// Which array to report after each call: a field path, a getter, `*` for every field, or empty for none.
    pub watched: String,
    /// The field or getter that the teacher has named. No other array is looked at.
    pub given_array: Option<String>,
    pub view: Option<HeapSpan>,
    /// The read-only methods that were found: peek, size and is-empty.
    pub questions: Vec<(Check, Signature)>,
    pub build: Option<Build>,
    pub delete: Option<ChangeMethod>,
    pub updates: Vec<ChangeMethod>,
    pub sort: Option<Sort>,
}

impl Recipe {
    /// Every method that the recipe calls, except the constructor in `new`.
    pub fn methods(&self) -> impl Iterator<Item = &Signature> {
        let questions = self.questions.iter().map(|(_, form)| form);
        let changes = self.delete.iter().chain(&self.updates).map(|change| &change.form);
        let others = [
            self.peek_before_pop.as_ref(),
            self.build.as_ref().map(Build::method),
            self.sort.as_ref().map(|sort| &sort.form),
        ];
        [&self.feeding.insert, &self.pop]
            .into_iter()
            .chain(questions)
            .chain(changes)
            .chain(others.into_iter().flatten())
    }
}

/// How to call the class's insert.
#[derive(Clone, Default)]
pub struct Feeding {
    pub insert: Signature,
    /// If insert takes both an item and a priority, the position of the item among its arguments.
    pub item_at: Option<usize>,
    /// The kind of object that the driver wraps each key in. Empty for a plain number.
    pub item_kind: String,
}

#[derive(Clone)]
pub struct Build {
    pub takes_list: Signature,
    /// The method to call next, if the constructor only stores the list.
    pub then: Option<Signature>,
    /// Whether the list passed to the build starts with a placeholder, for a heap that counts from 1.
    pub is_padded: bool,
    pub place: ResultPlace,
}

impl Build {
    pub fn method(&self) -> &Signature {
        self.then.as_ref().unwrap_or(&self.takes_list)
    }

    /// Whether a named method does the build, and not the constructor alone.
    pub fn is_named(&self) -> bool {
        self.method().name != NEW
    }
}

/// How to call a method that deletes an item or changes its priority.
#[derive(Clone)]
pub struct ChangeMethod {
    pub form: Signature,
    /// If the method takes an index and not an item, the index that it uses for the root.
    pub root: Option<usize>,
    /// For a change of priority, how the new priority compares with the old.
    pub way: Option<Ordering>,
    /// Whether the method takes the amount of the change, and not the new priority.
    pub is_amount: bool,
}

#[derive(Clone)]
pub struct Sort {
    pub form: Signature,
    pub is_padded: bool,
    pub place: ResultPlace,
    /// How many placeholder slots precede the keys in the sorted result.
    pub skipped: usize,
    pub order: Direction,
}

/// Where a method leaves its result.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum ResultPlace {
    Heap,
    Returned,
    Given,
}

impl ResultPlace {
    pub fn of(self, reply: &CallResult, watched: &str) -> Option<Slots> {
        match self {
            Self::Heap => reply.arrays.get(watched).cloned(),
            Self::Returned => reply.returned.clone(),
            Self::Given => reply.given.clone(),
        }
    }
}
