//! What a heap holds in heapstep: a key, its spelling, a label, and when it arrived.

mod key;

use std::fmt;
use std::ops::Range;
use std::rc::Rc;

use compact_str::{CompactString, ToCompactString, format_compact};

use crate::heap::Order;
use crate::settings::{Direction, Settings};
pub use key::Key;

/// Three words, cheap to clone and to swap.
#[derive(Clone, Debug)]
pub struct Item {
    /// A copy of the key if it `is_integer`, so that most comparisons follow no pointer.
    integer: i64,
    is_integer: bool,
    /// Counts from 1 in each heap; 0 until the item is sent into one.
    pub arrival: u32,
    body: Rc<Body>,
}

#[derive(Debug)]
struct Body {
    key: Key,
    text: CompactString,
    key_text: Range<u32>,
    label: Range<u32>,
}

/// How an item is drawn: a line that fills the node, and a smaller one under it.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Face {
    pub main: String,
    pub note: String,
}

impl Item {
    /// An item that prints as `text`, in which the key and the label stand at the given bytes.
    #[expect(clippy::cast_possible_truncation, reason = "a whole input is far shorter than 4 GiB")]
    #[inline]
    pub fn spelled(
        key: Key,
        text: CompactString,
        key_text: Range<usize>,
        label: Range<usize>,
    ) -> Self {
        let narrow = |range: Range<usize>| range.start as u32..range.end as u32;
        let (integer, is_integer) = if let Key::Integer(n) = key { (n, true) } else { (0, false) };
        let body = Rc::new(Body { key, text, key_text: narrow(key_text), label: narrow(label) });
        Self { integer, is_integer, arrival: 0, body }
    }

    /// `7`, or `7:a` if there is a label.
    pub fn new(key: Key, key_text: &str, label: &str) -> Self {
        let text =
            if label.is_empty() { key_text.into() } else { format_compact!("{key_text}:{label}") };
        let label = text.len() - label.len()..text.len();
        Self::spelled(key, text, 0..key_text.len(), label)
    }

    pub fn key(&self) -> &Key {
        &self.body.key
    }

    pub fn text(&self) -> &str {
        &self.body.text
    }

    pub fn key_text(&self) -> &str {
        self.part(&self.body.key_text)
    }

    /// Empty if there is none.
    pub fn label(&self) -> &str {
        self.part(&self.body.label)
    }

    fn part(&self, range: &Range<u32>) -> &str {
        &self.text()[range.start as usize..range.end as usize]
    }

    pub fn arriving(&self, arrival: u32) -> Self {
        Self { arrival, ..self.clone() }
    }

    /// This item with the key of `other`, and its label too if it has one.
    pub fn rekeyed(&self, other: &Self) -> Self {
        let label = if other.label().is_empty() { self.label() } else { other.label() };
        Self { arrival: self.arrival, ..Self::new(other.key().clone(), other.key_text(), label) }
    }

    /// A short label stays beside its key; a long one would crowd the tree, so it goes below.
    pub fn face(&self) -> Face {
        if crate::text::width(self.label()) <= 2 {
            Face { main: self.text().into(), note: String::new() }
        } else {
            Face { main: self.key_text().into(), note: self.label().into() }
        }
    }
}

impl From<i64> for Item {
    fn from(integer: i64) -> Self {
        Self::new(Key::Integer(integer), &integer.to_compact_string(), "")
    }
}

impl fmt::Display for Item {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.text())
    }
}

/// `[50, 40, 30]`.
pub struct Listed<'a>(pub &'a [Item]);

impl fmt::Display for Listed<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("[")?;
        for (at, item) in self.0.iter().enumerate() {
            f.write_str(if at == 0 { "" } else { ", " })?;
            f.write_str(item.text())?;
        }
        f.write_str("]")
    }
}

/// The order that some settings put items in. Masks stand in for flags, so that comparing two
/// integers takes no branch.
#[derive(Clone, Copy, Debug)]
pub struct Ranking {
    /// All ones in a min-heap: inverting the bits reverses the order of integers.
    invert: i64,
    /// All ones if arrival breaks ties.
    arrival: u32,
}

impl From<Settings> for Ranking {
    fn from(settings: Settings) -> Self {
        Self {
            invert: if settings.direction == Direction::Min { !0 } else { 0 },
            arrival: if settings.fifo { !0 } else { 0 },
        }
    }
}

impl Ranking {
    fn rank(self, key: i64, item: &Item) -> i128 {
        i128::from(key ^ self.invert) << 64 | i128::from(!item.arrival & self.arrival)
    }

    #[inline(never)]
    fn outranks_by_key(self, a: &Item, b: &Item) -> bool {
        self.rank(a.key().cmp(b.key()) as i64, a) > self.rank(0, b)
    }
}

impl Order<Item> for Ranking {
    #[inline]
    fn outranks(self, a: &Item, b: &Item) -> bool {
        if a.is_integer && b.is_integer {
            self.rank(a.integer, a) > self.rank(b.integer, b)
        } else {
            self.outranks_by_key(a, b)
        }
    }
}
