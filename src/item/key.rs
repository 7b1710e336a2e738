//! The value that decides an item's place.

use std::cmp::Ordering;
use std::rc::Rc;

use compact_str::CompactString;
use itertools::Itertools;
use rust_decimal::Decimal;

#[derive(Clone, Debug)]
pub enum Key {
    Integer(i64),
    Decimal(Decimal),
    Word(CompactString),
    Tuple(Rc<[Key]>),
}

impl Key {
    pub fn is_number(&self) -> bool {
        self.as_decimal().is_some()
    }

    pub fn as_decimal(&self) -> Option<Decimal> {
        match *self {
            Self::Integer(integer) => Some(integer.into()),
            Self::Decimal(decimal) => Some(decimal),
            Self::Word(_) | Self::Tuple(_) => None,
        }
    }

    /// Whether the two may share a heap. Tuples must agree field by field.
    pub fn is_like(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Tuple(ours), Self::Tuple(theirs)) => {
                ours.iter().zip(theirs.iter()).all(|(ours, theirs)| ours.is_like(theirs))
            }
            _ => self.family() == other.family(),
        }
    }

    /// `number`, `word`, or `(number, word) tuple`.
    pub fn kind(&self) -> String {
        match self {
            Self::Integer(_) | Self::Decimal(_) => "number".into(),
            Self::Word(_) => "word".into(),
            Self::Tuple(fields) => {
                format!("({}) tuple", fields.iter().map(Self::kind).join(", "))
            }
        }
    }

    /// The fields of a tuple and of those in it; 0 for any other key.
    pub fn fields(&self) -> usize {
        if let Self::Tuple(fields) = self {
            fields.iter().map(|field| 1 + field.fields()).sum()
        } else {
            0
        }
    }

    fn family(&self) -> u8 {
        match self {
            Self::Integer(_) | Self::Decimal(_) => 0,
            Self::Word(_) => 1,
            Self::Tuple(_) => 2,
        }
    }
}

/// Numbers by value, words by code point, tuples field by field. Unlike kinds are ordered only to
/// keep the order total.
impl Ord for Key {
    fn cmp(&self, other: &Self) -> Ordering {
        match (self, other) {
            (Self::Integer(ours), Self::Integer(theirs)) => ours.cmp(theirs),
            (Self::Word(ours), Self::Word(theirs)) => ours.cmp(theirs),
            (Self::Tuple(ours), Self::Tuple(theirs)) => ours.cmp(theirs),
            _ => (self.family(), self.as_decimal()).cmp(&(other.family(), other.as_decimal())),
        }
    }
}

impl PartialOrd for Key {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl PartialEq for Key {
    fn eq(&self, other: &Self) -> bool {
        self.cmp(other).is_eq()
    }
}

impl Eq for Key {}
