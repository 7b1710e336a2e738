//! The sifts that the mistakes run.

use std::ops::Range;

use super::{ArrayEdit, ArrayStep, ObservedArray, Sift};
use crate::heap::{Observer, Order};

impl<T: Clone, O: Order<T>, W: Observer<ArrayStep<T>, ArrayEdit<T>>> ObservedArray<'_, T, O, W> {
    /// A sift-up with `if` in place of `while`, so it swaps at most once.
    pub(super) fn sift_up_once(&mut self, at: usize) -> usize {
        if let Some(parent) = self.parent(at)
            && self.outranks(at, parent)
        {
            self.swap(at, parent);
            return parent;
        }
        at
    }

    pub(super) fn sift_down_once(&mut self, at: usize) -> usize {
        if let Some(child) = self.best_child(at)
            && self.outranks(child, at)
        {
            self.swap(at, child);
            return child;
        }
        at
    }

    pub(super) fn sift_up_by_wrong_parent(&mut self, mut at: usize) -> usize {
        while let Some(parent) = self.method.supposed_parent(at)
            && self.outranks(at, parent)
        {
            self.swap(at, parent);
            at = parent;
        }
        at
    }

    /// A sift-down whose bounds check has `<` in place of `<=`, so it never sees the last slot.
    pub(super) fn sift_down_short(&mut self, mut at: usize) -> usize {
        while let Some(child) = self
            .children_but_last(at)
            .reduce(|best, next| if self.outranks(next, best) { next } else { best })
            && self.outranks(child, at)
        {
            self.swap(at, child);
            at = child;
        }
        at
    }

    pub(super) fn children_but_last(&self, at: usize) -> Range<usize> {
        self.method.arity.children(at, self.len() - 1)
    }

    /// A sift-down that always takes the first child instead of the best.
    pub(super) fn sift_down_left(&mut self, mut at: usize) -> usize {
        while let Some(child) = self.children(at).next()
            && self.outranks(child, at)
        {
            self.swap(at, child);
            at = child;
        }
        at
    }
}
