//! The heap algorithms, generic over item and order. They know nothing of text or screens: each
//! tells an [`Observer`] what it does, and with [`Unobserved`] is a plain heap.

#![expect(clippy::inline_always, reason = "a call costs more than the single move that it makes")]

pub mod array;
pub mod forest;
mod kind;

use std::iter::Sum;
use std::ops::{Add, AddAssign, Sub};

pub use kind::Kind;
use strum::IntoStaticStr;

/// Decides which of two items belongs nearer the root.
pub trait Order<T>: Copy {
    /// Strict: false for equal items, so a textbook sift never swaps them.
    fn outranks(self, a: &T, b: &T) -> bool;
}

/// The largest item first.
#[derive(Clone, Copy)]
pub struct Largest;

impl<T: Ord> Order<T> for Largest {
    fn outranks(self, a: &T, b: &T) -> bool {
        a > b
    }
}

/// The operations on a heap. Each one's name is the command that runs it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, IntoStaticStr)]
#[strum(serialize_all = "lowercase")]
pub enum Operation {
    Insert,
    Pop,
    #[strum(serialize = "build")]
    Heapify,
    Sort,
    Replace,
    PushPop,
    Delete,
    Update,
    Meld,
}

/// Receives an algorithm's edits and steps as they happen.
pub trait Observer<Step, Edit> {
    /// Whether the observer needs only the total work, so that edits and steps need not be reported.
    const ONLY_COUNTS: bool = false;

    /// The heap has changed, and applying `undo` would change it back.
    fn edited(&mut self, undo: Edit);

    /// Something has happened that a class should see. Its edits have been reported.
    fn stepped(&mut self, step: Step);

    /// Like `stepped`, but the step is built lazily, so an observer that only counts can just add the work.
    fn worked(&mut self, _work: Counts, step: impl FnOnce() -> Step) {
        self.stepped(step());
    }
}

/// Ignores everything, so the reporting compiles away.
pub struct Unobserved;

impl<Step, Edit> Observer<Step, Edit> for Unobserved {
    fn edited(&mut self, _: Edit) {}

    fn stepped(&mut self, _: Step) {}
}

/// Work, in the units that a class counts.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Counts {
    pub compares: usize,
    /// Swaps of two items, or of a node's two children.
    pub swaps: usize,
    pub links: usize,
    pub cuts: usize,
}

impl Counts {
    pub const NONE: Self = Self { compares: 0, swaps: 0, links: 0, cuts: 0 };
    pub const COMPARE: Self = Self { compares: 1, ..Self::NONE };
    pub const SWAP: Self = Self { swaps: 1, ..Self::NONE };
    pub const LINK: Self = Self { links: 1, ..Self::NONE };
    pub const CUT: Self = Self { cuts: 1, ..Self::NONE };

    fn combine(self, other: Self, operator: impl Fn(usize, usize) -> usize) -> Self {
        Self {
            compares: operator(self.compares, other.compares),
            swaps: operator(self.swaps, other.swaps),
            links: operator(self.links, other.links),
            cuts: operator(self.cuts, other.cuts),
        }
    }
}

/// A step that may count as work.
pub trait Work {
    fn work(&self) -> Counts;
}

impl<Step: Work, Edit> Observer<Step, Edit> for &mut Counts {
    const ONLY_COUNTS: bool = true;

    fn edited(&mut self, _: Edit) {}

    fn stepped(&mut self, step: Step) {
        **self += step.work();
    }

    fn worked(&mut self, work: Counts, _: impl FnOnce() -> Step) {
        **self += work;
    }
}

impl Add for Counts {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        self.combine(other, Add::add)
    }
}

impl Sum for Counts {
    fn sum<I: Iterator<Item = Self>>(parts: I) -> Self {
        parts.fold(Self::NONE, Add::add)
    }
}

impl AddAssign for Counts {
    fn add_assign(&mut self, other: Self) {
        *self = *self + other;
    }
}

impl Sub for Counts {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        self.combine(other, Sub::sub)
    }
}
