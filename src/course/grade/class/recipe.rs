//! How to call a class. The finder works this out, and nothing changes it after that.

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
    /// What the constructor is given, if it takes a number.
    pub capacity: usize,
    /// The original constructor, if its heap filled up and `new` was changed to one that takes a capacity.
    pub cramped_new: Option<Signature>,
    pub feeding: Feeding,
    pub pop: Signature,
    /// The peek to call before each pop, if the pop itself returns nothing.
    pub peek_before_pop: Option<Signature>,
    /// The array that the driver is asked for: a path, a getter, `*` for every field, or none.
    pub watched: String,
    /// The field or getter that the teacher has named. No other array is looked at.
    pub given_array: Option<String>,
    pub view: Option<HeapSpan>,
    /// Its peek, its size and its is-empty.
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
    /// Where the insert takes an item and a priority, which of the two is the item.
    pub item_at: Option<usize>,
    /// The kind of object that the driver wraps each key in. Empty for a plain number.
    pub item_kind: String,
}

#[derive(Clone)]
pub struct Build {
    pub takes_list: Signature,
    /// The method to call next, if the constructor only stores the list.
    pub then: Option<Signature>,
    /// Whether the list starts with a placeholder, as an array that counts from 1 does.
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

/// A delete, or a change of priority.
#[derive(Clone)]
pub struct ChangeMethod {
    pub form: Signature,
    /// If the method takes an index and not an item, the index that it uses for the root.
    pub root: Option<usize>,
    /// For a change of priority, how the new priority compares with the old.
    pub way: Option<Ordering>,
    /// Whether it takes the amount of the change, and not the new priority.
    pub is_amount: bool,
}

#[derive(Clone)]
pub struct Sort {
    pub form: Signature,
    pub is_padded: bool,
    pub place: ResultPlace,
    /// The slots of the result that come before its keys.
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
