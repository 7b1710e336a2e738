//! The sift-downs of the real libraries that do not use the textbook's.

use super::{ArrayEdit, ArrayStep, ObservedArray, Sift, SwapKind};
use crate::heap::{Observer, Order};

impl<T: Clone, O: Order<T>, W: Observer<ArrayStep<T>, ArrayEdit<T>>> ObservedArray<'_, T, O, W> {
    /// The textbook's sift-down, except that it takes the rightmost of equal children.
    pub(super) fn sift_down_rightwards(&mut self, mut at: usize) -> usize {
        while let Some(child) = self.last_best_child(at)
            && self.outranks(child, at)
        {
            self.swap(at, child);
            at = child;
        }
        at
    }

    /// The textbook's sift-down, except that it also swaps with an equal child.
    pub(super) fn sift_down_past_equals(&mut self, mut at: usize) -> usize {
        while let Some(child) = self.best_child(at)
            && self.matches(child, at)
        {
            self.swap(at, child);
            at = child;
        }
        at
    }

    /// Sinks the item to a leaf without comparing it, then sifts it up. An item taken from the end
    /// usually belongs near the bottom, so this saves nearly half of the comparisons.
    pub(super) fn dive_and_climb(
        &mut self,
        start: usize,
        best_child: fn(&mut Self, usize) -> Option<usize>,
    ) -> usize {
        let mut at = start;
        while let Some(child) = best_child(self, at) {
            self.swap_as(SwapKind::Dive, at, child);
            at = child;
        }
        while let Some(parent) = self.parent(at).filter(|_| at != start)
            && self.outranks(at, parent)
        {
            self.swap(at, parent);
            at = parent;
        }
        at
    }

    pub(super) fn last_best_child(&mut self, at: usize) -> Option<usize> {
        self.children(at).reduce(|best, next| if self.matches(next, best) { next } else { best })
    }
}
