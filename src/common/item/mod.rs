//! A heap item: a key, the text it was written as, an optional label, and its place in the insertion order.

mod key;

use std::cmp::Ordering;
use std::fmt;
use std::ops::Range;
use std::rc::Rc;

use compact_str::{CompactString, ToCompactString, format_compact};
pub use key::Key;

use super::direction::Direction;
use super::sentence::{Part, Sentence, Span};
use crate::common::settings::Settings;
use crate::heap::Order;
use crate::heap::array::ArrayHeap;
use crate::heap::forest::Forest;

/// One element of a heap. It is cheap to clone.
#[derive(Clone, Debug)]
pub struct Item {
    key: Key,
    spelling: Spelling,
    arrival: u32,
}

/// The longest key text, in bytes, that is stored inline in its item.
const SHORT_KEY: usize = 14;

#[derive(Clone, Debug)]
enum Spelling {
    /// An unlabelled short key and its length. This covers most items, and needs no allocation.
    Short([u8; SHORT_KEY], u8),
    /// The text of a long or labelled item, in one allocation that the item's clones share.
    Long(Rc<LongSpelling>),
}

#[derive(Debug)]
struct LongSpelling {
    text: CompactString,
    /// The byte range of the key within `text`.
    key: Range<u16>,
    label: Range<u16>,
}

/// The text drawn for an item: a main line inside the node, and a smaller note under it.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Face {
    pub main: String,
    pub note: String,
}

impl Item {
    /// An item that prints as `text`. `key_text` and `label` are byte ranges within `text`.
    #[expect(clippy::cast_possible_truncation, reason = "the limits keep an item far under 64 KiB")]
    pub fn spelled(
        key: Key,
        text: CompactString,
        key_text: Range<usize>,
        label: Range<usize>,
    ) -> Self {
        let narrow = |range: Range<usize>| range.start as u16..range.end as u16;
        let spelling = LongSpelling { text, key: narrow(key_text), label: narrow(label) };
        Self { key, spelling: Spelling::Long(spelling.into()), arrival: 0 }
    }

    /// An item that prints as its key, such as `7`, or as `7:a` if it has the label `a`.
    pub fn new(key: Key, key_text: &str, label: &str) -> Self {
        let mut short = [0; SHORT_KEY];
        if let (Some(bytes), Ok(len), "") =
            (short.get_mut(..key_text.len()), key_text.len().try_into(), label)
        {
            bytes.copy_from_slice(key_text.as_bytes());
            return Self { key, spelling: Spelling::Short(short, len), arrival: 0 };
        }
        let text =
            if label.is_empty() { key_text.into() } else { format_compact!("{key_text}:{label}") };
        let label = text.len() - label.len()..text.len();
        Self::spelled(key, text, 0..key_text.len(), label)
    }

    pub fn key(&self) -> &Key {
        &self.key
    }

    pub fn text(&self) -> &str {
        match &self.spelling {
            Spelling::Short(bytes, len) => {
                str::from_utf8(&bytes[..usize::from(*len)]).expect("it was copied from a string")
            }
            Spelling::Long(long) => &long.text,
        }
    }

    pub fn key_text(&self) -> &str {
        self.part(|long| &long.key).unwrap_or_else(|| self.text())
    }

    /// The item's label, or an empty string if it has none.
    pub fn label(&self) -> &str {
        self.part(|long| &long.label).unwrap_or_default()
    }

    fn part(&self, range: fn(&LongSpelling) -> &Range<u16>) -> Option<&str> {
        let Spelling::Long(long) = &self.spelling else { return None };
        Some(&long.text[range(long).start.into()..range(long).end.into()])
    }

    /// Whether the item is an unlabelled number, which a program would hold as a number and not a record.
    pub fn is_bare_number(&self) -> bool {
        self.label().is_empty() && !matches!(self.key, Key::Word(_) | Key::Tuple(_))
    }

    /// The item's place in the insertion order of all the heaps, from 1. It is 0 until the item is inserted.
    pub fn arrival(&self) -> u32 {
        self.arrival
    }

    pub fn arriving(&self, arrival: u32) -> Self {
        Self { arrival, ..self.clone() }
    }

    /// Whether `name` is this item's key, its label, or the two together.
    pub fn goes_by(&self, name: &Self) -> bool {
        match name.label() {
            "" => self.key == name.key || [self.label(), self.key_text()].contains(&name.text()),
            label => {
                (self.key == name.key || self.key_text() == name.key_text())
                    && self.label() == label
            }
        }
    }

    /// A copy of this item with the key of `other`, and with the label of `other` if that has one.
    pub fn rekeyed(&self, other: &Self) -> Self {
        let label = if other.label().is_empty() { self.label() } else { other.label() };
        Self::new(other.key().clone(), other.key_text(), label).arriving(self.arrival())
    }

    /// The text to draw for the item. A label goes below the key if `is_below`, or if over two cells wide.
    pub fn face(&self, is_below: bool) -> Face {
        if self.label().is_empty() || (!is_below && crate::common::cells::width(self.label()) <= 2)
        {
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

/// Copies of the items with arrival numbers 1, 2, 3 and so on.
pub fn numbered(items: &[Item]) -> Vec<Item> {
    items.iter().zip(1..).map(|(item, arrival)| item.arriving(arrival)).collect()
}

/// Displays items as a list, such as `[50, 40, 30]`.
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

/// Orders items by key, as a min-heap or a max-heap does. With `fifo`, the earlier inserted wins a tie.
#[derive(Clone, Copy, Debug)]
pub struct Ranking {
    direction: Direction,
    fifo: bool,
}

impl From<Settings> for Ranking {
    fn from(settings: Settings) -> Self {
        Self { direction: settings.direction, fifo: settings.fifo }
    }
}

impl Order<Item> for Ranking {
    #[inline]
    fn outranks(self, a: &Item, b: &Item) -> bool {
        // Fast path: nearly every comparison in a long run is of two unequal integers. The CPU cannot
        // predict the outcome, so it is computed without a branch.
        if let (Key::Integer(a), Key::Integer(b)) = (&a.key, &b.key)
            && a != b
        {
            return (a < b) == (self.direction == Direction::Min);
        }
        self.outranks_otherwise(a, b)
    }
}

impl Ranking {
    #[inline(never)]
    fn outranks_otherwise(self, a: &Item, b: &Item) -> bool {
        match a.key.cmp(&b.key) {
            Ordering::Less => self.direction == Direction::Min,
            Ordering::Greater => self.direction == Direction::Max,
            Ordering::Equal => self.fifo && a.arrival < b.arrival,
        }
    }
}

pub type ItemArray = ArrayHeap<Item, Ranking>;
pub type ItemForest = Forest<Item, Ranking>;

impl Part for Item {
    fn add_to(&self, sentence: &mut Sentence) {
        Span::Key(self.text().into()).add_to(sentence);
    }
}
