//! The min-max heap of Atkinson, Sack, Santoro and Strothotte. A node on an even level is the best
//! of its subtree, and one on an odd level the worst, so both ends are at the top.

use super::{
    Arity, ArrayEdit, ArrayHeap, ArrayStep, Comparison, ObservedArray, Sift, SiftEnd, SwapKind,
};
use crate::heap::{Observer, Operation, Order};

/// Whether the slot is at an even depth, where each node is the best of its subtree.
pub fn is_on_even_level(at: usize) -> bool {
    Arity::BINARY.depth(at).is_multiple_of(2)
}

impl<T, O: Order<T>> ArrayHeap<T, O> {
    pub fn grandparent(&self, at: usize) -> Option<usize> {
        self.parent(self.parent(at)?)
    }

    /// Whether item `a` belongs in slot `seat` rather than item `b`: better on an even level, worse on an
    /// odd.
    pub fn suits(&self, a: usize, b: usize, seat: usize) -> bool {
        let (a, b) = if is_on_even_level(seat) { (a, b) } else { (b, a) };
        self.get(a).zip(self.get(b)).is_some_and(|(a, b)| self.order.outranks(a, b))
    }

    /// Where the worst item is: the worse child of the root, or a lone root.
    pub fn far_end(&self) -> usize {
        if self.len() > 2 && self.suits(2, 1, 1) { 2 } else { self.len().clamp(1, 2) - 1 }
    }
}

impl<T: Clone, O: Order<T>, W: Observer<ArrayStep<T>, ArrayEdit<T>>> ObservedArray<'_, T, O, W> {
    pub fn pop_far_end(&mut self) -> Option<T> {
        if self.len() > 2 {
            self.contest(2, 1, 1, Comparison::OfSiblings);
        }
        (!self.is_empty()).then(|| self.delete(self.far_end()))
    }

    pub(super) fn sift_min_max(&mut self, from: usize, operation: Operation) -> (usize, SiftEnd) {
        let up = if operation == Operation::Heapify { from } else { self.bubble_up(from) };
        let down = if operation == Operation::Insert { from } else { self.trickle_down(from) };
        (if down == from { up } else { down }, SiftEnd::Between)
    }

    /// One comparison with the parent decides whether the item belongs on the even or the odd levels. It
    /// then climbs those levels only, from grandparent to grandparent.
    fn bubble_up(&mut self, mut at: usize) -> usize {
        if let Some(parent) = self.parent(at)
            && self.beats_ancestor(at, parent)
        {
            self.swap(at, parent);
            at = parent;
        }
        while let Some(grandparent) = self.grandparent(at)
            && self.beats_ancestor(at, grandparent)
        {
            self.swap(at, grandparent);
            at = grandparent;
        }
        at
    }

    /// Sinks the item two levels at a time. That skips a level, so it is then compared with its new parent.
    fn trickle_down(&mut self, mut at: usize) -> usize {
        while let Some(best) = self.best_descendant(at)
            && self.contest(best, at, at, Comparison::WithChild)
        {
            self.swap(at, best);
            let Some(parent) = self.parent(best).filter(|&parent| parent != at) else {
                return best;
            };
            if self.contest(best, parent, parent, Comparison::WithNewParent) {
                self.swap_as(SwapKind::Rebound, best, parent);
            }
            at = best;
        }
        at
    }

    fn best_descendant(&mut self, at: usize) -> Option<usize> {
        let kind = Comparison::OfDescendants(at);
        self.rivals_below(at)
            .reduce(|best, next| if self.contest(next, best, at, kind) { next } else { best })
    }

    fn beats_ancestor(&mut self, at: usize, ancestor: usize) -> bool {
        self.contest(at, ancestor, ancestor, Comparison::WithParent)
    }

    fn contest(&mut self, challenger: usize, holder: usize, seat: usize, kind: Comparison) -> bool {
        let wins = self.suits(challenger, holder, seat);
        self.tell(ArrayStep::Compare { challenger, holder, kind, wins });
        wins
    }
}
