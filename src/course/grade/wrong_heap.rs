//! A test double for a student's heap with one mistake. It shares no code with the diagnosis, so a bug in
//! heapstep's deliberately wrong algorithms cannot be hidden by the same bug here.

use super::Check;
use super::call::{CallResult, MethodCall, Transcript, Value};
use super::subject::{Explore, Extras, Graded, Subject, Timeout};
use crate::heap::array::Mistake;

pub struct WrongHeap {
    mistake: Mistake,
    is_min: bool,
    /// The root's index, 0 or 1. Slots before it are unused.
    root: usize,
    slots: Vec<i64>,
}

impl WrongHeap {
    pub fn new(mistake: Mistake, is_min: bool, root: usize) -> Self {
        Self { mistake, is_min, root, slots: Vec::new() }
    }

    fn beats(&self, a: usize, b: usize) -> bool {
        if self.is_min { self.slots[a] < self.slots[b] } else { self.slots[a] > self.slots[b] }
    }

    fn swim(&mut self, mut i: usize) {
        let subtracts = (self.root == 0) != (self.mistake == Mistake::WrongParent);
        while i > self.root {
            let parent = if subtracts { (i - 1) / 2 } else { i / 2 };
            if parent < self.root || !self.beats(i, parent) {
                break;
            }
            self.slots.swap(i, parent);
            i = parent;
            if self.mistake == Mistake::OneSwap {
                break;
            }
        }
    }

    fn sink(&mut self, mut i: usize) {
        let end = self.slots.len() - usize::from(self.mistake == Mistake::SkipsLast);
        loop {
            let left = 2 * i + 1 - self.root;
            let goes_right =
                self.mistake != Mistake::LeftChild && left + 1 < end && self.beats(left + 1, left);
            let child = left + usize::from(goes_right);
            if child >= end || !self.beats(child, i) {
                break;
            }
            self.slots.swap(i, child);
            i = child;
            if self.mistake == Mistake::OneSwap {
                break;
            }
        }
    }

    fn insert(&mut self, key: i64) {
        self.slots.push(key);
        self.swim(self.slots.len() - 1);
    }

    fn pop(&mut self) -> i64 {
        let shifts = self.mistake == Mistake::ShiftsArray;
        let key =
            if shifts { self.slots.remove(self.root) } else { self.slots.swap_remove(self.root) };
        if self.slots.len() > self.root {
            self.sink(self.root);
        }
        key
    }

    fn build(&mut self, keys: &[i64]) {
        self.slots.extend(keys);
        let parents = self.root..self.root + keys.len() / 2;
        if self.mistake == Mistake::TopDown {
            parents.for_each(|i| self.sink(i));
        } else {
            parents.rev().for_each(|i| self.sink(i));
        }
    }

    fn delete(&mut self, key: i64) {
        let i = self.slots.iter().rposition(|&slot| slot == key).unwrap();
        self.slots.swap_remove(i);
        let before = self.slots.clone();
        if i < self.slots.len() && self.mistake != Mistake::NoSiftUp {
            self.swim(i);
        }
        if i < self.slots.len() && self.slots == before {
            self.sink(i);
        }
    }
}

impl Explore for WrongHeap {
    fn extras(&mut self) -> Graded<Extras> {
        let checks = vec![Check::Build, Check::Delete];
        Ok(Extras { checks, deletes_one_copy: true, ..Extras::default() })
    }
}

impl Subject for WrongHeap {
    fn run(&mut self, calls: &[MethodCall], _: Timeout) -> Graded<Transcript> {
        self.slots = vec![i64::MIN; self.root];
        let reply = |call: &MethodCall| {
            let mut value = None;
            match *call {
                MethodCall::Insert(key) => self.insert(key),
                MethodCall::Pop => value = Some(Value::Key(self.pop())),
                MethodCall::Build(ref keys) => self.build(keys),
                MethodCall::Delete(key) => self.delete(key),
                _ => unreachable!("it claims no other method"),
            }
            let slots = self.slots.iter().zip(0..).map(|(&key, i)| (i >= self.root).then_some(key));
            CallResult {
                value,
                arrays: [("heap".into(), slots.collect())].into(),
                ..CallResult::default()
            }
        };
        Ok(Transcript { replies: calls.iter().map(reply).collect(), stop: None })
    }

    fn is_program(&self) -> bool {
        false
    }
}
