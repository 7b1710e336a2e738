//! The method calls that the grader makes on a student's heap, and their results.

use std::collections::BTreeMap;
use std::fmt;

use itertools::Itertools;
use serde::Deserialize;

use super::barrier::Barrier;
use super::check::Check;
use crate::common::cells::clip;
use crate::common::direction::Direction;
use crate::common::named::Named;
use crate::heap::Order;
use crate::heap::array::ArrayHeap;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum MethodCall {
    Insert(i64),
    Pop,
    /// Builds a heap from these keys. It can only be the first call of a test input.
    Build(Vec<i64>),
    /// Deletes an item that has this key.
    Delete(i64),
    /// Changes an item's key from the first value to the second.
    Update([i64; 2]),
    Peek,
    Size,
    IsEmpty,
    /// Sorts the keys into the order in which a heap of this direction pops. Always a test input's only call.
    Sort(Vec<i64>, Direction),
}

impl MethodCall {
    /// The number of items in the heap after this call, given the number `before` it.
    pub fn count_after(&self, before: usize) -> usize {
        match self {
            Self::Insert(_) => before + 1,
            Self::Pop | Self::Delete(_) => before.saturating_sub(1),
            Self::Build(keys) => keys.len(),
            Self::Update(_) | Self::Peek | Self::Size | Self::IsEmpty | Self::Sort(..) => before,
        }
    }

    /// The number of keys that the call adds to a heap, or sorts.
    pub fn brings(&self) -> usize {
        if let Self::Sort(keys, _) = self { keys.len() } else { self.count_after(0) }
    }

    pub fn check(&self) -> Check {
        match self {
            Self::Insert(_) => Check::Insert,
            Self::Pop => Check::Pop,
            Self::Build(_) => Check::Build,
            Self::Delete(_) => Check::Delete,
            Self::Update(_) => Check::ChangePriority,
            Self::Peek => Check::Peek,
            Self::Size => Check::Size,
            Self::IsEmpty => Check::IsEmpty,
            Self::Sort(..) => Check::Heapsort,
        }
    }

    /// The key of the item that a delete or an update acts on. `None` for any other call.
    pub fn target(&self) -> Option<i64> {
        if let Self::Delete(key) | Self::Update([key, _]) = *self { Some(key) } else { None }
    }

    /// The call as lines of a heapstep script.
    pub fn script(&self) -> String {
        match self {
            Self::Sort(keys, _) => format!("{}\nsort\n", Self::Build(keys.clone())),
            _ => format!("{self}\n"),
        }
    }

    /// Applies the call to one of heapstep's own heaps, which for a build must hold the keys already. `at` is
    /// the slot that a delete or an update acts on, and `item` makes an item from a new key.
    pub fn make<T: Clone, O: Order<T>>(
        &self,
        heap: &mut ArrayHeap<T, O>,
        at: usize,
        item: impl Fn(i64) -> T,
    ) {
        let mut heap = heap.unobserved();
        match *self {
            Self::Insert(key) => heap.insert(item(key)),
            Self::Pop => _ = heap.pop(),
            Self::Build(_) => heap.heapify(),
            Self::Delete(_) => _ = (at < heap.len()).then(|| heap.delete(at)),
            Self::Update([_, key]) => _ = (at < heap.len()).then(|| heap.update(at, item(key))),
            Self::Peek | Self::Size | Self::IsEmpty | Self::Sort(..) => {}
        }
    }

    /// The keys in the call's arguments.
    pub fn keys_mut(&mut self) -> &mut [i64] {
        match self {
            Self::Insert(key) | Self::Delete(key) => std::slice::from_mut(key),
            Self::Pop | Self::Peek | Self::Size | Self::IsEmpty => &mut [],
            Self::Build(keys) | Self::Sort(keys, _) => keys,
            Self::Update(keys) => keys,
        }
    }
}

impl fmt::Display for MethodCall {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Insert(key) => write!(f, "insert {key}"),
            Self::Pop | Self::Peek | Self::Size => f.write_str(self.check().name()),
            Self::IsEmpty => f.write_str("isEmpty()"),
            Self::Update([old, new]) => write!(f, "update {old} {new}"),
            Self::Sort(keys, _) => write!(f, "heapsort {}", keys.iter().format(" ")),
            Self::Build(keys) => write!(f, "build {}", keys.iter().format(" ")),
            Self::Delete(key) => write!(f, "delete {key}"),
        }
    }
}

/// The distinct keys in the calls' arguments, from the smallest.
pub fn keys_in(calls: &[MethodCall]) -> Vec<i64> {
    let mut calls = calls.to_vec();
    calls.iter_mut().flat_map(MethodCall::keys_mut).map(|key| *key).sorted().dedup().collect()
}

pub fn rekeyed(mut calls: Vec<MethodCall>, new: impl Fn(i64) -> i64) -> Vec<MethodCall> {
    calls.iter_mut().flat_map(MethodCall::keys_mut).for_each(|key| *key = new(*key));
    calls
}

/// The contents of a student's array from index 0. `None` is a slot that holds no key.
pub type Slots = Vec<Option<i64>>;

pub fn listed(slots: &[Option<i64>]) -> String {
    format!(
        "[{}]",
        slots.iter().map(|slot| slot.map_or("-".into(), |key| key.to_string())).join(", ")
    )
}

/// What one call returned, and the state in which it left the student's heap.
#[derive(Clone, Debug, Default, Deserialize)]
pub struct CallResult {
    pub value: Option<Value>,
    /// Every list that could be the heap's array, by name.
    #[serde(default)]
    pub arrays: BTreeMap<String, Slots>,
    /// The list that the call returned. For a sort, the sorted keys, wherever the sort left them.
    pub returned: Option<Slots>,
    /// The contents, after the call, of the list that was passed as an argument.
    pub given: Option<Slots>,
    /// How many comparisons of keys the call made, if they were being counted.
    #[serde(default)]
    pub compares: usize,
    /// The collections that the heap uses. Filled only in the reply to a `<stores>` request.
    #[serde(default)]
    pub stores: Vec<Container>,
}

/// A collection that a student's heap holds, or a library that it calls, which could be storing its items.
#[derive(Clone, Debug, Deserialize)]
pub struct Container {
    pub kind: StoreKind,
    /// The name of the collection's type, or of the library's module.
    pub name: String,
    pub len: usize,
    /// The first few keys of a map or a set.
    pub keys: Option<Slots>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum StoreKind {
    Array,
    /// A linked structure: objects of one of the student's classes that refer to each other.
    Nodes,
    /// A map or a set, which a correct heap may keep beside its items.
    Map,
    /// A library's priority queue.
    Queue,
}

#[derive(Clone, Debug, PartialEq, Eq, Deserialize)]
#[serde(untagged)]
pub enum Value {
    Key(i64),
    Truth(bool),
    Other(String),
}

impl fmt::Display for Value {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Key(key) => write!(f, "{key}"),
            Self::Truth(truth) => write!(f, "{truth}"),
            Self::Other(text) => write!(f, "{}", crate::common::sentence::quoted(text)),
        }
    }
}

/// A call that did not return.
#[derive(Clone, Debug, Default, PartialEq, Eq, Deserialize)]
pub struct Crash {
    /// The exception's text, or `None` if the call hung.
    pub exception: Option<String>,
    /// The line number in the student's file.
    pub line: Option<usize>,
    /// Names the code that was skipped when the file was loaded, if skipping it caused the crash.
    pub excuse: Option<String>,
    /// Whether the crash suggests that the method expects different arguments, or is not implemented.
    #[serde(default)]
    pub is_misfit: bool,
    /// The sandbox restriction that caused the crash, if one did.
    pub barrier: Option<Barrier>,
    /// Whether the operating system killed the program, as it does after a segmentation fault.
    #[serde(skip)]
    pub is_fatal: bool,
}

impl Crash {
    pub const HANG: Self = Self {
        exception: None,
        line: None,
        excuse: None,
        is_misfit: false,
        barrier: None,
        is_fatal: false,
    };

    /// Whether the crash is an exception whose text contains one of `words`.
    pub fn says(&self, words: &[&str]) -> bool {
        self.exception.as_ref().is_some_and(|text| words.iter().any(|word| text.contains(word)))
    }

    /// The crash as text, such as `line 3: NameError: …`, with any `excuse` on a second line.
    pub fn in_words(&self) -> String {
        let place = self.line.map(|line| format!("line {line}: ")).unwrap_or_default();
        let excuse = self.excuse.as_ref().map(|excuse| format!("\n{excuse}")).unwrap_or_default();
        format!("{place}{}{excuse}", self.cause().as_deref().unwrap_or("it hangs"))
    }

    /// The exception, followed by any sandbox restriction that caused it. `None` for a hang.
    pub fn cause(&self) -> Option<String> {
        let exception = clip(self.exception.as_ref()?, 200);
        Some(
            self.barrier
                .map_or_else(|| exception.to_string(), |barrier| format!("{exception}\n{barrier}")),
        )
    }

    pub fn because(exception: impl Into<String>) -> Self {
        Self { exception: Some(exception.into()), ..Self::HANG }
    }
}

#[derive(Debug, Default)]
pub struct Transcript {
    pub replies: Vec<CallResult>,
    /// Why there are fewer replies than calls. A program that buffers its output may have crashed at a later
    /// call than the first unanswered one.
    pub stop: Option<Crash>,
}

impl Transcript {
    pub fn hangs(&self) -> bool {
        self.stop.as_ref().is_some_and(|stop| stop.exception.is_none())
    }
}
