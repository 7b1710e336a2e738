//! An item's key: the value by which the heap orders it.

use std::cmp::Ordering;
use std::fmt;
use std::rc::Rc;

use itertools::Itertools;
use rust_decimal::Decimal;

#[derive(Clone, Debug)]
pub enum Key {
    Integer(i64),
    Decimal(Decimal),
    /// Positive or negative infinity, with its spelling. Against a word key it is compared as that text.
    Infinity(&'static str),
    Word(Rc<str>),
    Tuple(Rc<[Key]>),
}

impl Key {
    /// Whether the key is a finite number.
    pub fn is_number(&self) -> bool {
        self.as_decimal().is_some()
    }

    pub fn as_decimal(&self) -> Option<Decimal> {
        match *self {
            Self::Integer(integer) => Some(integer.into()),
            Self::Decimal(decimal) => Some(decimal),
            Self::Infinity(_) | Self::Word(_) | Self::Tuple(_) => None,
        }
    }

    /// Whether the two keys have comparable types, and so may share a heap. Tuples must agree field by field.
    pub fn is_like(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Tuple(ours), Self::Tuple(theirs)) => {
                ours.iter().zip(theirs.iter()).all(|(ours, theirs)| ours.is_like(theirs))
            }
            (Self::Infinity(_), Self::Word(_)) | (Self::Word(_), Self::Infinity(_)) => true,
            _ => self.family() == other.family(),
        }
    }

    /// Whether the key contains an infinity, which fits both numbers and words and so fixes no key type.
    pub fn is_undecided(&self) -> bool {
        match self {
            Self::Tuple(fields) => fields.iter().any(Self::is_undecided),
            other => matches!(other, Self::Infinity(_)),
        }
    }

    /// A sort key for numbers: −1 for negative infinity, 0 and the value if finite, 1 for infinity.
    fn magnitude(&self) -> (i8, Option<Decimal>) {
        match self {
            Self::Infinity(word) => (if word.contains('-') { -1 } else { 1 }, None),
            other => (0, other.as_decimal()),
        }
    }

    /// The key's type for a message, such as `number`, `word` or `(number, word) tuple`.
    pub fn kind(&self) -> String {
        match self {
            Self::Integer(_) | Self::Decimal(_) | Self::Infinity(_) => "number".into(),
            Self::Word(_) => "word".into(),
            Self::Tuple(fields) => {
                format!("({}) tuple", fields.iter().map(Self::kind).join(", "))
            }
        }
    }

    /// The number of fields in a tuple, counting nested ones; 0 for any other key.
    pub fn fields(&self) -> usize {
        if let Self::Tuple(fields) = self {
            fields.iter().map(|field| 1 + field.fields()).sum()
        } else {
            0
        }
    }

    fn family(&self) -> u8 {
        match self {
            Self::Integer(_) | Self::Decimal(_) | Self::Infinity(_) => 0,
            Self::Word(_) => 1,
            Self::Tuple(_) => 2,
        }
    }
}

/// Orders numbers by value, words by code point and tuples field by field. Keys of different types are
/// ordered only to keep the order total.
impl Ord for Key {
    fn cmp(&self, other: &Self) -> Ordering {
        match (self, other) {
            (Self::Integer(ours), Self::Integer(theirs)) => ours.cmp(theirs),
            (Self::Word(ours), Self::Word(theirs)) => ours.cmp(theirs),
            (Self::Tuple(ours), Self::Tuple(theirs)) => ours.cmp(theirs),
            (Self::Infinity(ours), Self::Word(theirs)) => (*ours).cmp(theirs),
            (Self::Word(ours), Self::Infinity(theirs)) => (**ours).cmp(theirs),
            _ => (self.family(), self.magnitude()).cmp(&(other.family(), other.magnitude())),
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

/// Writes the key in a normal form, so that equal keys of one type, such as `1.50` and `1.5`, look the same.
impl fmt::Display for Key {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Integer(integer) => integer.fmt(f),
            Self::Decimal(decimal) => decimal.normalize().fmt(f),
            Self::Infinity(_) => f.write_str(if self.magnitude().0 < 0 { "-inf" } else { "inf" }),
            Self::Word(word) => f.write_str(word),
            Self::Tuple(fields) => write!(f, "({})", fields.iter().format(", ")),
        }
    }
}
