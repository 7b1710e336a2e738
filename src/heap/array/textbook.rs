//! The textbook's algorithms, for a heap of any arity. Positions count from 0.

use std::ops::Range;

use super::{ArrayEdit, ArrayStep, ObservedArray};
use crate::heap::{Observer, Operation, Order};

/// The two sifts, and the four things that they ask of an array.
pub trait Sift {
    fn parent(&self, at: usize) -> Option<usize>;
    fn children(&self, at: usize) -> Range<usize>;
    /// Whether the item at `a` belongs above the one at `b`.
    fn outranks(&mut self, a: usize, b: usize) -> bool;
    fn swap(&mut self, a: usize, b: usize);

    /// Moves the item at `at` up until its parent is at least as good. O(log n).
    fn sift_up(&mut self, mut at: usize) -> usize {
        while let Some(parent) = self.parent(at)
            && self.outranks(at, parent)
        {
            self.swap(at, parent);
            at = parent;
        }
        at
    }

    /// Moves the item at `at` down until no child is better. O(log n).
    fn sift_down(&mut self, mut at: usize) -> usize {
        while let Some(child) = self.best_child(at)
            && self.outranks(child, at)
        {
            self.swap(at, child);
            at = child;
        }
        at
    }

    /// The best child, since only it can become the parent of its siblings. The leftmost wins a tie.
    #[inline(always)]
    fn best_child(&mut self, at: usize) -> Option<usize> {
        self.children(at).reduce(|best, next| if self.outranks(next, best) { next } else { best })
    }
}

/// `sift` runs `sift_down`, unless a library's variant or a mistake has been asked for.
impl<T: Clone, O: Order<T>, W: Observer<ArrayStep<T>, ArrayEdit<T>>> ObservedArray<'_, T, O, W> {
    /// Makes a heap of any array. O(n), since most nodes are too low to sink far.
    pub fn heapify(&mut self) {
        for parent in self.method.heapify_order(self.len()) {
            self.sift(parent, Operation::Heapify);
        }
    }

    /// Sorts the array in place, the best item last. O(n log n).
    pub fn heapsort(&mut self) {
        self.heapify();
        while !self.is_empty() {
            self.sort_round();
        }
    }

    /// Sends the root to the end of the heap, where it belongs, and mends what is left.
    pub fn sort_round(&mut self) {
        self.swap_root_with_last();
        self.shrink();
        if self.len() > 1 {
            self.sift(0, Operation::Sort);
        }
    }
}
