//! The conventions that a heap follows, and their names in scripts and on the command line.

use std::fmt;

use itertools::Itertools;
use strum::{IntoStaticStr, VariantArray};
use thiserror::Error;

use super::direction::Direction;
use super::named::Named;
use crate::heap::Kind;
use crate::heap::array::{Arity, Library};

/// Whether array indexes, as the user sees them, start at 0 or at 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq, IntoStaticStr, VariantArray)]
pub enum Base {
    #[strum(serialize = "0")]
    Zero,
    #[strum(serialize = "1")]
    One,
}

impl Base {
    pub fn other(self) -> Self {
        match self {
            Self::Zero => Self::One,
            Self::One => Self::Zero,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Settings {
    pub kind: Kind,
    pub direction: Direction,
    pub base: Base,
    pub arity: Arity,
    /// Whether, of two items with equal keys, the one inserted earlier ranks first.
    pub fifo: bool,
    pub like: Library,
}

/// The settings given by a `new` or `set` command or by flags. `None` leaves a setting unspecified.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Changes {
    pub kind: Option<Kind>,
    pub direction: Option<Direction>,
    pub base: Option<Base>,
    pub arity: Option<Arity>,
    pub fifo: Option<bool>,
    pub like: Option<Library>,
}

#[derive(Clone, Copy, Debug, Error)]
pub enum Conflict {
    #[error("{} is a {} heap, so it cannot have arity {}", .0.title(), if *.0 == Library::Dotnet { "4-ary" } else { "binary" }, .1.get())]
    LibraryArity(Library, Arity),
    #[error("{} has a shape of its own, so it takes no arity", .0.a_title())]
    Arity(Kind),
    #[error("the libraries that `like` follows have no {} heap", .0.title())]
    Library(Kind),
    #[error("`like weiss` is for leftist, skew and binomial heaps, and not for {}", .0.a_title())]
    Weiss(Kind),
    #[error("a {} heap has no array, so it takes no base", .0.title())]
    Base(Kind),
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            kind: Kind::Binary,
            direction: Direction::Max,
            base: Base::One,
            arity: Arity::BINARY,
            fifo: false,
            like: Library::Textbook,
        }
    }
}

impl Settings {
    /// Applies `changes`. Naming a kind other than binary also resets the arity, resets `like` if that library
    /// has no such heap, and makes min the default direction unless the kind is a sorted or unsorted queue.
    pub fn with(self, changes: Changes) -> Result<Self, Conflict> {
        let kind = changes.kind.unwrap_or(self.kind);
        let old = match changes.kind {
            None | Some(Kind::Binary) => self,
            Some(_) => Self {
                direction: if kind.is_plain_queue() { self.direction } else { Direction::Min },
                arity: Arity::BINARY,
                like: if self.like.has_kind(kind) { self.like } else { Library::Textbook },
                ..self
            },
        };
        // .NET's heap is 4-ary, so choosing that library sets the arity and leaving it resets the arity.
        let arity = match changes.like {
            Some(Library::Dotnet) => Library::Dotnet.arity(),
            Some(_) if old.like == Library::Dotnet => Some(Arity::BINARY),
            _ => None,
        };
        let merged = Self {
            kind,
            direction: changes.direction.unwrap_or(old.direction),
            base: changes.base.unwrap_or(old.base),
            arity: changes.arity.or(arity).unwrap_or(old.arity),
            fifo: changes.fifo.unwrap_or(old.fifo),
            like: changes.like.unwrap_or(old.like),
        };
        match (kind, merged.arity != Arity::BINARY, !merged.like.has_kind(kind)) {
            (Kind::Binary, ..) if merged.like.arity().is_some_and(|own| own != merged.arity) => {
                Err(Conflict::LibraryArity(merged.like, merged.arity))
            }
            (Kind::Binary, ..) => Ok(merged),
            (_, true, _) if changes.arity.is_some() => Err(Conflict::Arity(kind)),
            (.., true) if merged.like == Library::Weiss => Err(Conflict::Weiss(kind)),
            (.., true) => Err(Conflict::Library(kind)),
            _ if kind.is_forest() && changes.base.is_some() => Err(Conflict::Base(kind)),
            _ => Ok(merged),
        }
    }

    pub fn binary(self) -> Self {
        Self { kind: Kind::Binary, ..self }
    }

    /// Whether an array that is a valid heap under these settings is also valid under `other`.
    pub fn orders_like(self, other: Self) -> bool {
        let order = |of: Self| (of.kind, of.direction, of.arity, of.fifo);
        order(self) == order(other) && self.has_shapes_of(other)
    }

    /// Whether both settings allow the same tree shapes, so that their heaps can be melded.
    pub fn has_shapes_of(self, other: Self) -> bool {
        self.kind.family() == other.kind.family()
            && (self.kind != Kind::Binomial || self.like == other.like)
    }

    /// Whether `asked` has `like python` but leaves the heap max or 1-based by default, unlike Python's heapq.
    pub fn is_unlike_python(self, asked: Changes) -> bool {
        let is_left_max = asked.direction.is_none() && self.direction == Direction::Max;
        let is_left_at_one = asked.base.is_none() && self.base == Base::One;
        asked.like == Some(Library::Python) && (is_left_max || is_left_at_one)
    }

    /// Converts a 0-based array position to the index that users see, which may be 1-based.
    pub fn index(self, at: usize) -> usize {
        at + usize::from(self.base == Base::One)
    }

    /// Converts an index that the user typed to a 0-based array position. `None` for index 0 when 1-based.
    pub fn position(self, index: usize) -> Option<usize> {
        index.checked_sub(self.index(0))
    }

    /// The flags that start heapstep with these settings, each followed by a space.
    pub fn flags(self) -> String {
        let usual = Self::default()
            .with(Changes { kind: Some(self.kind), ..Changes::default() })
            .unwrap_or_default();
        let flags = [
            (self.kind != Kind::Binary).then(|| format!("kind {}", self.kind.name())),
            (self.direction != usual.direction).then(|| self.direction.name().into()),
            (self.base != usual.base && !self.kind.is_forest())
                .then(|| format!("base {}", self.base.name())),
            (self.arity != usual.arity).then(|| format!("arity {}", self.arity.get())),
            self.fifo.then(|| "fifo".into()),
            (self.like != usual.like).then(|| format!("like {}", self.like.name())),
        ];
        flags.into_iter().flatten().map(|flag| format!("--{flag} ")).join("")
    }

    /// The heap's description with "a" or "an" in front, such as `a max-heap`.
    pub fn a_title(self) -> String {
        format!(
            "{} {}",
            if self.arity.get() == 8 || self.kind == Kind::Unsorted { "an" } else { "a" },
            self.title()
        )
    }

    /// A short description of the heap, such as `max-heap`, `3-ary min-heap` or `leftist min-heap`.
    pub fn title(self) -> String {
        let direction = self.direction.name();
        match (self.kind, self.arity.get()) {
            (Kind::Binary, 2) => format!("{direction}-heap"),
            (Kind::Binary, arity) => format!("{arity}-ary {direction}-heap"),
            (Kind::MinMax, _) => format!("{direction}-{} heap", self.direction.opposite().name()),
            (kind @ (Kind::Unsorted | Kind::Sorted), _) => {
                format!("{} {direction}-queue", kind.title())
            }
            (Kind::BinaryTree, _) => "binary tree".into(),
            (Kind::SkewWholePath, _) => format!("whole-path skew {direction}-heap"),
            (Kind::FibonacciAppend, _) => format!("appending Fibonacci {direction}-heap"),
            (kind, _) => format!("{} {direction}-heap", kind.title()),
        }
    }
}

/// Writes the arguments of a `new` command that would give these settings, starting from the defaults.
impl fmt::Display for Settings {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let changes = Changes {
            kind: Some(self.kind).filter(|&kind| kind != Kind::Binary),
            direction: Some(self.direction),
            base: Some(self.base).filter(|_| !self.kind.is_forest()),
            arity: Some(self.arity).filter(|&arity| arity != Arity::BINARY),
            fifo: self.fifo.then_some(true),
            like: Some(self.like).filter(|&like| like != Library::Textbook),
        };
        changes.fmt(f)
    }
}

/// Writes the changes as the arguments of a `new` or `set` command.
impl fmt::Display for Changes {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let kind = self.kind.map(|kind| kind.name().replacen('-', " ", 1));
        let words = [
            kind,
            self.direction.map(|direction| direction.name().into()),
            self.base.map(|base| format!("base {}", base.name())),
            self.arity.map(|arity| format!("arity {}", arity.get())),
            self.fifo.map(|fifo| if fifo { "fifo" } else { "nofifo" }.into()),
            self.like.map(|like| format!("like {}", like.name())),
        ];
        words.into_iter().flatten().format(" ").fmt(f)
    }
}
