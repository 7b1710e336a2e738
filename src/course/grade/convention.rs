//! How a student's heap is ordered and laid out.

use super::call::{CallResult, Slots};
use crate::common::direction::Direction;
use crate::common::named::Named;
use crate::common::settings::Settings;
use crate::heap::Order;
use crate::heap::array::{Arity, ArrayHeap, Method};

#[derive(Clone, Debug, Default)]
pub struct Convention {
    pub settings: Settings,
    pub view: Option<HeapSpan>,
}

/// Which of the arrays reported after a call holds the heap, and at which index the heap starts.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct HeapSpan {
    pub name: String,
    /// The array index of the root: 0 or 1.
    pub start: usize,
}

impl HeapSpan {
    /// The heap's `count` slots in the reported array. Later slots are spare capacity or hold removed keys.
    pub fn of(&self, reply: &CallResult, count: usize) -> Slots {
        let slots = reply.arrays.get(&self.name).into_iter().flatten();
        slots.skip(self.start).take(count).copied().collect()
    }

    pub fn keys_of(&self, reply: &CallResult, count: usize) -> Option<Vec<i64>> {
        self.of(reply, count)
            .into_iter()
            .collect::<Option<Vec<_>>>()
            .filter(|keys| keys.len() == count)
    }
}

impl Order<i64> for Direction {
    fn outranks(self, a: &i64, b: &i64) -> bool {
        if self == Self::Min { a < b } else { a > b }
    }
}

impl Convention {
    pub fn heap(&self, keys: Vec<i64>) -> ArrayHeap<i64, Direction> {
        let Settings { direction, arity, .. } = self.settings;
        ArrayHeap::new(keys, direction, Method { arity, ..Method::default() })
    }

    pub fn with_arity(&self, arity: Arity) -> Self {
        Self { settings: Settings { arity, ..self.settings }, ..self.clone() }
    }

    pub fn in_words(&self) -> Vec<String> {
        let array = match &self.view {
            Some(HeapSpan { name, start }) => {
                format!("the array is `{}`, from slot {start}", name.trim_start_matches("self."))
            }
            None => "there is no array to see, so only the pops are graded".into(),
        };
        let arity = (self.settings.arity != Arity::BINARY)
            .then(|| format!(" with {} children a node", self.settings.arity.get()));
        vec![
            format!("a {}-heap{}", self.settings.direction.name(), arity.unwrap_or_default()),
            array,
        ]
    }
}
