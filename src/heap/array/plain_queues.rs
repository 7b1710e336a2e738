//! The two priority queues that need no tree. Each makes one operation O(1), and pays O(n) for the other.

use super::{ArrayEdit, ArrayStep, ObservedArray, Sift, SiftEnd};
use crate::heap::{Observer, Operation, Order};

impl<T: Clone, O: Order<T>, W: Observer<ArrayStep<T>, ArrayEdit<T>>> ObservedArray<'_, T, O, W> {
    /// Finds the best item of an unsorted array by a linear scan. The leftmost wins a tie.
    pub(super) fn scan(&mut self) -> usize {
        (1..self.len()).fold(0, |best, next| if self.outranks(next, best) { next } else { best })
    }

    /// Moves an item of a sorted array to its place. Only a changed key can belong further right.
    pub(super) fn slide(&mut self, from: usize, operation: Operation) -> (usize, SiftEnd) {
        let mut at = from;
        while at > 0 && self.outranks(at - 1, at) {
            self.swap(at, at - 1);
            at -= 1;
        }
        while operation == Operation::Update
            && at >= from
            && at + 1 < self.len()
            && self.outranks(at, at + 1)
        {
            self.swap(at, at + 1);
            at += 1;
        }
        (at, SiftEnd::Between)
    }

    /// Takes an item of a sorted array to the end, from where it can leave without a gap.
    pub(super) fn slide_to_end(&mut self, from: usize) -> usize {
        (from..self.len() - 1).for_each(|at| self.swap(at, at + 1));
        self.len() - 1
    }
}
