//! The textbook's algorithms, for a heap of any arity. Positions count from 0.
//!
//! `sift` is one of the first two, unless a library's variant or a mistake has been asked for.

use super::{Arity, Edit, Observed, Step};
use crate::heap::{Observer, Operation, Order};

impl<T: Clone, O: Order<T>, W: Observer<Step<T>, Edit<T>>> Observed<'_, T, O, W> {
    /// Moves the item at `at` up until its parent is at least as good. O(log n).
    pub(super) fn sift_up(&mut self, mut at: usize) -> usize {
        while let Some(parent) = self.parent(at)
            && self.outranks(at, parent)
        {
            self.swap(at, parent);
            at = parent;
        }
        at
    }

    /// Moves the item at `at` down until no child is better. O(log n).
    pub(super) fn sift_down(&mut self, mut at: usize) -> usize {
        while let Some(child) = self.best_child(at)
            && self.outranks(child, at)
        {
            self.swap(at, child);
            at = child;
        }
        at
    }

    /// Only the best child can become the parent of its siblings. Of equals, the leftmost.
    pub(super) fn best_child(&mut self, at: usize) -> Option<usize> {
        self.children(at).reduce(|best, next| if self.outranks(next, best) { next } else { best })
    }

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

/// The parents from the last to the root, so that each sift-down finds heaps below it.
pub(super) fn bottom_up(arity: Arity, len: usize) -> impl DoubleEndedIterator<Item = usize> {
    (0..arity.parents(len)).rev()
}
