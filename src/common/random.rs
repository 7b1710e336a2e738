//! Seeded random numbers. A seed must give the same keys in every release and on every platform, which
//! general-purpose crates do not promise, so the generator is implemented here.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

use crate::common::limits::SEED_CHARS;

/// Randomly chosen seeds are below this, so that they are short enough to read out to a class.
pub const FRESH_SEEDS: u64 = 10_000;

/// The `SplitMix64` generator.
pub struct Random(u64);

impl Random {
    pub fn new(seed: u64) -> Self {
        Self(seed)
    }

    pub fn of_text(text: &str) -> Self {
        Self(text.bytes().fold(0, |state, byte| Self(state ^ u64::from(byte)).next_u64()))
    }

    pub fn pick<T: Copy>(&mut self, choices: &[T]) -> T {
        choices[self.below(choices.len())]
    }

    pub fn next_u64(&mut self) -> u64 {
        self.0 = self.0.wrapping_add(0x9e37_79b9_7f4a_7c15);
        let mixed = (self.0 ^ (self.0 >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        let mixed = (mixed ^ (mixed >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
        mixed ^ (mixed >> 31)
    }

    /// A number in `0..bound`.
    #[expect(clippy::cast_possible_truncation, reason = "the remainder is less than a usize")]
    pub fn below(&mut self, bound: usize) -> usize {
        (self.next_u64() % bound as u64) as usize
    }

    pub fn shuffle<T>(&mut self, items: &mut [T]) {
        for last in (1..items.len()).rev() {
            items.swap(last, self.below(last + 1));
        }
    }

    /// `count` distinct random keys. They have two digits, or more if `count` is too large for that.
    pub fn keys(&mut self, count: usize) -> Vec<i64> {
        let mut pool: Vec<i64> = (10..100).collect();
        let mut next = 100;
        while pool.len() < count {
            let end = if next < 1_000_000 { next * 10 } else { next + 1_000_000 };
            pool.extend(next..end);
            next = end;
        }
        self.shuffle(&mut pool);
        pool.truncate(count);
        pool
    }
}

/// The seed from which problems are generated.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(untagged)]
pub enum Seed {
    /// A numeric seed gives problems of nearly one size. The problems for a given number must never change.
    Number(u64),
    /// A word seed gives problems that vary in size and in how many levels a key is sifted.
    Word(String),
}

impl Default for Seed {
    fn default() -> Self {
        Self::Number(0)
    }
}

impl Seed {
    /// The seed for a problem whose seed the user did not give, made from a random number.
    pub fn by_chance(number: u64) -> Self {
        Self::Word(format!("s{number}"))
    }

    /// Derives a separate seed for the student or the problem that `whom` names.
    pub fn of(&self, whom: &str) -> Self {
        Self::Word(format!("{self} {whom}"))
    }

    pub fn is_varied(&self) -> bool {
        matches!(self, Self::Word(_))
    }

    pub fn random(&self) -> Random {
        match self {
            &Self::Number(number) => Random::new(number),
            Self::Word(word) => Random::of_text(word),
        }
    }
}

impl FromStr for Seed {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let is_word = text.contains(char::is_alphabetic)
            && text.chars().all(|c| c.is_alphanumeric() || "-_.".contains(c))
            && text.chars().count() <= SEED_CHARS;
        let word = || is_word.then(|| Self::Word(text.into()));
        let refusal =
            || format!("a word of up to {SEED_CHARS} letters and digits, or a whole number");
        text.parse().ok().map(Self::Number).or_else(word).ok_or_else(refusal)
    }
}

impl fmt::Display for Seed {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Number(number) => number.fmt(f),
            Self::Word(word) => word.fmt(f),
        }
    }
}
