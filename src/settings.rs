//! The conventions that a heap follows, and their names in scripts and on the command line.

use std::fmt;

use crate::heap::{Arity, Library, Mistake, Operation};

/// A choice that users make by name.
pub trait Named: Copy + 'static {
    const CHOICES: &'static [Self];

    fn name(self) -> &'static str;

    fn names() -> impl Iterator<Item = &'static str> {
        Self::CHOICES.iter().map(|choice| choice.name())
    }

    fn named(name: &str) -> Option<Self> {
        Self::CHOICES.iter().copied().find(|choice| same_word(choice.name(), name))
    }
}

/// Equal but for letter case, hyphens and underscores: `extract-max` is `extractMax`.
pub fn same_word(a: &str, b: &str) -> bool {
    fn letters(word: &str) -> impl Iterator<Item = u8> {
        word.bytes()
            .filter(|byte| !matches!(byte, b'-' | b'_'))
            .map(|byte| byte.to_ascii_lowercase())
    }
    letters(a).eq(letters(b))
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Direction {
    Min,
    Max,
}

/// The index of the root.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Base {
    Zero,
    One,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Settings {
    pub direction: Direction,
    pub base: Base,
    pub arity: Arity,
    /// Whether the earlier arrival wins between equal keys.
    pub fifo: bool,
    pub like: Library,
}

/// The settings that a `new`, a `set` or the command line names.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Changes {
    pub direction: Option<Direction>,
    pub base: Option<Base>,
    pub arity: Option<Arity>,
    pub fifo: Option<bool>,
    pub like: Option<Library>,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            direction: Direction::Max,
            base: Base::One,
            arity: Arity::BINARY,
            fifo: false,
            like: Library::Textbook,
        }
    }
}

impl Settings {
    pub fn with(self, changes: Changes) -> Result<Self, String> {
        let merged = Self {
            direction: changes.direction.unwrap_or(self.direction),
            base: changes.base.unwrap_or(self.base),
            arity: changes.arity.unwrap_or(self.arity),
            fifo: changes.fifo.unwrap_or(self.fifo),
            like: changes.like.unwrap_or(self.like),
        };
        if merged.like != Library::Textbook && merged.arity != Arity::BINARY {
            let (library, arity) = (merged.like.title(), merged.arity.get());
            return Err(format!("{library} is a binary heap, so it cannot have arity {arity}"));
        }
        Ok(merged)
    }

    /// The index that users see for a position.
    pub fn index(self, at: usize) -> usize {
        at + usize::from(self.base == Base::One)
    }

    /// The position of an index that a user typed.
    pub fn position(self, index: usize) -> Option<usize> {
        index.checked_sub(self.index(0))
    }

    /// The title with its article.
    pub fn a_title(self) -> String {
        format!("{} {}", if self.arity.get() == 8 { "an" } else { "a" }, self.title())
    }

    /// `max-heap`, or `3-ary min-heap`.
    pub fn title(self) -> String {
        match self.arity.get() {
            2 => format!("{}-heap", self.direction.name()),
            arity => format!("{arity}-ary {}-heap", self.direction.name()),
        }
    }
}

/// The words that follow `new` to get these settings from the defaults.
impl fmt::Display for Settings {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} base {}", self.direction.name(), self.base.name())?;
        if self.arity != Arity::BINARY {
            write!(f, " arity {}", self.arity.get())?;
        }
        if self.fifo {
            write!(f, " fifo")?;
        }
        if self.like != Library::Textbook {
            write!(f, " like {}", self.like.name())?;
        }
        Ok(())
    }
}

impl Direction {
    /// Of two keys, the one that belongs above is the…
    pub fn better(self) -> &'static str {
        match self {
            Self::Min => "smaller",
            Self::Max => "larger",
        }
    }

    pub fn best(self) -> &'static str {
        match self {
            Self::Min => "smallest",
            Self::Max => "largest",
        }
    }
}

impl Named for Direction {
    const CHOICES: &'static [Self] = &[Self::Min, Self::Max];

    fn name(self) -> &'static str {
        match self {
            Self::Min => "min",
            Self::Max => "max",
        }
    }
}

impl Named for Base {
    const CHOICES: &'static [Self] = &[Self::Zero, Self::One];

    fn name(self) -> &'static str {
        match self {
            Self::Zero => "0",
            Self::One => "1",
        }
    }
}

impl Library {
    pub fn title(self) -> &'static str {
        match self {
            Self::Textbook => "the textbook",
            Self::Python => "Python's heapq",
            Self::Cpp => "C++'s std heap",
            Self::Rust => "Rust's BinaryHeap",
            Self::Java => "Java's PriorityQueue",
            Self::Go => "Go's container/heap",
        }
    }
}

impl Named for Library {
    const CHOICES: &'static [Self] = &Self::ALL;

    fn name(self) -> &'static str {
        match self {
            Self::Textbook => "textbook",
            Self::Python => "python",
            Self::Cpp => "cpp",
            Self::Rust => "rust",
            Self::Java => "java",
            Self::Go => "go",
        }
    }
}

impl Mistake {
    pub fn summary(self) -> &'static str {
        match self {
            Self::OneSwap => "a sift stops after its first swap",
            Self::LeftChild => "sift-down looks only at the left child",
            Self::TopDown => "heapify starts at the root",
            Self::NoSiftUp => "delete and update only sift down",
        }
    }
}

impl Named for Mistake {
    const CHOICES: &'static [Self] = &Self::ALL;

    fn name(self) -> &'static str {
        match self {
            Self::OneSwap => "one-swap",
            Self::LeftChild => "left-child",
            Self::TopDown => "top-down",
            Self::NoSiftUp => "no-sift-up",
        }
    }
}

impl Operation {
    /// The command that does it.
    pub fn name(self) -> &'static str {
        match self {
            Self::Insert => "insert",
            Self::Pop => "pop",
            Self::Heapify => "build",
            Self::Sort => "sort",
            Self::Replace => "replace",
            Self::PushPop => "pushpop",
            Self::Delete => "delete",
            Self::Update => "update",
        }
    }
}
