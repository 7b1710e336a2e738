//! Which variant of the algorithms a heap runs.

use itertools::Either;

use super::{Arity, Library, Mistake, Route};
use crate::heap::{Kind, Operation};

/// Which variant of the algorithms runs.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Method {
    pub arity: Arity,
    pub library: Library,
    pub mistake: Option<Mistake>,
    /// Whether the root's index is 0. Only the `WrongParent` mistake depends on this.
    pub counts_from_zero: bool,
    /// An array-based kind. Every kind but `Binary` has its own sifts.
    pub kind: Kind,
}

impl Default for Method {
    fn default() -> Self {
        Self {
            arity: Arity::BINARY,
            library: Library::Textbook,
            mistake: None,
            counts_from_zero: false,
            kind: Kind::Binary,
        }
    }
}

impl Method {
    pub fn route(self, operation: Operation) -> Route {
        let right = self.library.route(operation);
        self.mistake.map_or(right, |mistake| mistake.apply_to(right))
    }

    /// The parents, in the order that heapify sifts them down: from the last to the root, so that
    /// each sift-down finds heaps below it. A sorted queue takes its items from the left, as insertion sort does.
    pub fn heapify_order(self, len: usize) -> impl Iterator<Item = usize> {
        let parents = 0..self.arity.parents(len);
        match self.kind {
            Kind::Unsorted => Either::Left(0..0),
            Kind::Sorted => Either::Left(1..len),
            _ if self.heapifies_top_down() => Either::Left(parents),
            _ => Either::Right(parents.rev()),
        }
    }

    /// Whether heapify leaves the last item out and inserts it afterwards, as libc++ 22 does with an even
    /// count of numbers. Every parent then has two children, so a sift need not test for the second.
    pub fn sets_last_aside(self, len: usize) -> bool {
        self.library == Library::LibCpp22 && self.mistake.is_none() && len.is_multiple_of(2)
    }

    pub fn heapifies_top_down(self) -> bool {
        self.mistake == Some(Mistake::TopDown)
    }

    /// The slot that sift-up treats as the parent. In a 1-based heap the `WrongParent` formula can give
    /// the unused index 0, which is returned as `None`.
    pub fn supposed_parent(self, at: usize) -> Option<usize> {
        match self.mistake {
            Some(Mistake::WrongParent) if self.counts_from_zero => {
                (at > 0).then(|| self.arity.parent(at - 1).map_or(0, |parent| parent + 1))
            }
            Some(Mistake::WrongParent) => self.arity.parent(at + 1)?.checked_sub(1),
            _ => self.arity.parent(at),
        }
    }
}
