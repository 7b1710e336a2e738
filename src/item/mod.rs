//! What a heap holds in heapstep: a key, its spelling, a label, and when it arrived.

mod key;

use std::cmp::Ordering;
use std::fmt;
use std::ops::Range;
use std::rc::Rc;

use compact_str::{CompactString, ToCompactString, format_compact};

use crate::heap::Order;
use crate::settings::{Direction, Settings};
pub use key::Key;

/// Two words, cheap to clone and to swap.
#[derive(Clone, Debug)]
pub struct Item {
    /// All that most comparisons need, so that they follow no pointer. From the top: the key if it
    /// is a 32-bit integer, the arrival number, and the [`WIDE`] bit.
    rank: u64,
    body: Rc<Body>,
}

/// Set in a rank that holds at most a hint of the key.
const WIDE: u64 = 1;
const ARRIVAL: u64 = 0xffff_fffe;
const KEY: u64 = !(ARRIVAL | WIDE);

#[derive(Debug)]
struct Body {
    key: Key,
    text: CompactString,
    key_text: Range<u16>,
    label: Range<u16>,
}

/// How an item is drawn: a line that fills the node, and a smaller one under it.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Face {
    pub main: String,
    pub note: String,
}

impl Item {
    /// An item that prints as `text`, in which the key and the label stand at the given bytes.
    #[expect(clippy::cast_possible_truncation, reason = "the limits keep an item far under 64 KiB")]
    #[inline(always)]
    pub fn spelled(
        key: Key,
        text: CompactString,
        key_text: Range<usize>,
        label: Range<usize>,
    ) -> Self {
        let narrow = |range: Range<usize>| range.start as u16..range.end as u16;
        let small =
            if let Key::Integer(integer) = key { i32::try_from(integer).ok() } else { None };
        let rank = small.map_or(WIDE, |small| u64::from(small.abs_diff(i32::MIN)) << 32);
        let body = Rc::new(Body { key, text, key_text: narrow(key_text), label: narrow(label) });
        Self { rank, body }
    }

    /// `7`, or `7:a` if there is a label.
    pub fn new(key: Key, key_text: &str, label: &str) -> Self {
        let text =
            if label.is_empty() { key_text.into() } else { format_compact!("{key_text}:{label}") };
        let label = text.len() - label.len()..text.len();
        Self::spelled(key, text, 0..key_text.len(), label)
    }

    /// Speeds up a key that is no small integer. A smaller `hint` must mean a smaller key, and a
    /// heap must have hints on all of its items or on none.
    pub fn with_hint(self, hint: u32) -> Self {
        Self { rank: u64::from(hint) << 32 | WIDE, ..self }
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

    fn part(&self, range: &Range<u16>) -> &str {
        &self.text()[range.start.into()..range.end.into()]
    }

    /// Counts from 1 in each heap; 0 until the item is sent into one.
    pub fn arrival(&self) -> u64 {
        (self.rank & ARRIVAL) >> 1
    }

    pub fn arriving(&self, arrival: u64) -> Self {
        Self { rank: self.rank & !ARRIVAL | (arrival << 1).min(ARRIVAL), body: self.body.clone() }
    }

    /// This item with the key of `other`, and its label too if it has one.
    pub fn rekeyed(&self, other: &Self) -> Self {
        let label = if other.label().is_empty() { self.label() } else { other.label() };
        Self::new(other.key().clone(), other.key_text(), label).arriving(self.arrival())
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

/// The order that some settings put items in, as masks that make the better rank the larger.
#[derive(Clone, Copy, Debug)]
pub struct Ranking {
    /// The fields in which less is better.
    invert: u64,
    /// The fields that count.
    keep: u64,
}

impl From<Settings> for Ranking {
    fn from(settings: Settings) -> Self {
        Self {
            invert: ARRIVAL | if settings.direction == Direction::Min { KEY } else { 0 },
            keep: KEY | if settings.fifo { ARRIVAL } else { 0 },
        }
    }
}

impl Ranking {
    fn score(self, rank: u64) -> u64 {
        (rank ^ self.invert) & self.keep
    }

    /// Stands the outcome of comparing the keys in for the keys themselves.
    #[cold]
    fn outranks_by_key(self, a: &Item, b: &Item) -> bool {
        let hints = if a.rank & b.rank & WIDE == 0 {
            Ordering::Equal
        } else {
            (a.rank & KEY).cmp(&(b.rank & KEY))
        };
        let order = hints.then_with(|| a.key().cmp(b.key()));
        let score =
            |item: &Item, is_greater| self.score(u64::from(is_greater) << 32 | item.rank & ARRIVAL);
        score(a, order.is_gt()) > score(b, order.is_lt())
    }
}

impl Order<Item> for Ranking {
    #[inline]
    fn fetch(self, item: &Item) {
        std::hint::black_box(item.rank);
    }

    #[inline]
    fn outranks(self, a: &Item, b: &Item) -> bool {
        if (a.rank | b.rank) & WIDE == 0 {
            self.score(a.rank) > self.score(b.rank)
        } else {
            self.outranks_by_key(a, b)
        }
    }
}
