//! The keys that a student's heap may be given.

use std::str::FromStr;

use super::call::{MethodCall, keys_in, rekeyed};

/// The largest bound on keys. It leaves room in Java's `int` for the item ids that start at `Keys::beyond`.
const LARGEST: i64 = 1_000_000_000;
const FEWEST: i64 = 100;
/// The range of the keys used to probe how a heap works. They are large enough not to be mistaken for a
/// placeholder, a size or an index.
const PROBED: [i64; 2] = [100, 190];

/// The range of keys that tests may use, from `low` to `high` inclusive.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Keys {
    low: i64,
    high: i64,
}

impl Default for Keys {
    fn default() -> Self {
        Self { low: -999, high: 999 }
    }
}

impl FromStr for Keys {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let bound = |text: &str| text.parse().ok().filter(|key| (-LARGEST..=LARGEST).contains(key));
        let bounds = text.split_once("..").and_then(|(low, high)| bound(low).zip(bound(high)));
        match bounds {
            Some((low, high)) if high - low + 1 >= FEWEST => Ok(Self { low, high }),
            Some(_) => Err(format!("the range must hold at least {FEWEST} keys")),
            None => Err("expected two whole numbers within a billion of 0, as in 0..1000".into()),
        }
    }
}

impl Keys {
    pub const WIDEST: Self = Self { low: -LARGEST, high: LARGEST };
    /// The smallest offset that moves the range `low..=high` inside the allowed keys.
    fn shift(self, [low, high]: [i64; 2]) -> i64 {
        (self.low - low).max(0) + (self.high - high).min(0)
    }

    /// Shifts a key from the `PROBED` range into the allowed range.
    pub fn probe(self, key: i64) -> i64 {
        key + self.shift(PROBED)
    }

    /// Seven keys in the allowed range, in an order that is neither a min-heap nor a max-heap.
    pub fn unordered(self) -> Vec<i64> {
        [140, 120, 170, 110, 160, 130, 150].map(|key| self.probe(key)).into()
    }

    /// Clamps `key` to the allowed range.
    pub fn nearest(self, key: i64) -> i64 {
        key.clamp(self.low, self.high)
    }

    /// A number far above every allowed key. Item ids start here, so that none is mistaken for a key.
    pub fn beyond(self) -> i64 {
        self.high.max(0) + 1_000_000
    }

    /// Maps the calls' keys into the allowed range, keeping their relative order. Distinct keys stay distinct
    /// unless there are more of them than the range holds.
    pub fn fit(self, calls: Vec<MethodCall>) -> Vec<MethodCall> {
        let keys = keys_in(&calls);
        let (Some(&low), Some(&high)) = (keys.first(), keys.last()) else { return calls };
        let rank = |key: i64| keys.iter().map(|&other| i64::from(other < key)).sum::<i64>();
        let room = self.high - self.low;
        if high - low <= room {
            rekeyed(calls, |key| key + self.shift([low, high]))
        } else {
            rekeyed(calls, |key| self.low + rank(key) * room / rank(high))
        }
    }
}
