//! The `Rules` that each kind of linked heap implements, and the single moves that they are written in.
//! Each move reports itself to the observer, so the algorithms need no reporting code.

use std::hint::select_unpredictable;
use std::ops::Deref;

use super::step::{CutReason, LinkReason, SwapReason};
use super::{CompareReason, ForestStep, Pass, Place, Relink, Shape, Side};
use crate::heap::{Counts, Work};

/// The algorithms of one kind of linked heap, such as the pairing heap.
pub trait Rules {
    /// Melds two heaps that share the root list: `newcomer.first` is the first root of the second heap.
    fn meld(&self, heap: &mut ForestEditor<'_>, newcomer: IncomingRoots);

    /// Inserts `node`, which already holds its item but is not yet linked into the forest.
    fn insert(&self, heap: &mut ForestEditor<'_>, node: usize) {
        heap.add(node, None);
        self.meld(heap, IncomingRoots { first: node, best: node });
    }

    /// Removes the item of `node`. Returns the node that was unlinked, which now holds that item.
    fn remove(&self, heap: &mut ForestEditor<'_>, node: usize) -> usize;

    /// Restores heap order after the key of `node` has decreased (in a max-heap, increased).
    fn decrease(&self, heap: &mut ForestEditor<'_>, node: usize);

    /// The root that a pop takes.
    fn find_best(&self, heap: &mut ForestEditor<'_>) -> Option<usize> {
        heap.first_root()
    }

    /// How `node` breaks the shape rule of this kind of heap, if it does. `size` counts its subtree's nodes.
    fn flaw(&self, _shape: &Shape, _node: usize, _size: usize) -> Option<Flaw> {
        None
    }
}

/// The roots of a heap that is being melded in.
#[derive(Clone, Copy)]
pub struct IncomingRoots {
    pub first: usize,
    pub best: usize,
}

/// Access to a forest's items and observer that hides their types, so that `Rules` need not be generic.
pub trait Watched {
    fn outranks(&self, a: usize, b: usize) -> bool;
    /// Reads a node's item and does nothing with it, which brings it into the processor's cache.
    fn prefetch(&self, node: usize);
    fn swap_items(&mut self, a: usize, b: usize);
    fn relinked(&mut self, undo: Relink);
    fn stepped(&mut self, step: ForestStep);
}

pub struct ForestEditor<'a> {
    pub(super) shape: &'a mut Shape,
    pub(super) watched: &'a mut dyn Watched,
    /// `Some` if the observer only counts: work is then summed here, and no step or relink is reported.
    pub(super) work: Option<Counts>,
}

impl Deref for ForestEditor<'_> {
    type Target = Shape;

    fn deref(&self) -> &Shape {
        self.shape
    }
}

impl ForestEditor<'_> {
    #[inline]
    pub fn tell(&mut self, step: ForestStep) {
        match &mut self.work {
            Some(work) => *work += step.work(),
            None => self.watched.stepped(step),
        }
    }

    #[inline]
    pub(super) fn relink(&mut self, mut edit: Relink) {
        self.shape.apply(&mut edit);
        if self.work.is_none() {
            self.watched.relinked(edit);
        }
    }

    /// Moves `node` like a `Relink::Move`, but builds the undo edit only if the observer wants it.
    #[inline(always)]
    pub(super) fn move_to(&mut self, node: usize, place: Option<Place>) {
        let old = self.shape.move_to(node, place);
        if self.work.is_none() {
            self.watched.relinked(Relink::Move(node, old));
        }
    }

    /// Compares two nodes' keys. Returns `(winner, loser)`, where the winner belongs above. `a` wins a tie.
    pub fn compare(&mut self, a: usize, b: usize, reason: CompareReason) -> (usize, usize) {
        let (winner, loser) = select_unpredictable(self.watched.outranks(b, a), (b, a), (a, b));
        self.tell(ForestStep::Compare { winner, loser, reason });
        (winner, loser)
    }

    pub fn ties(&self, a: usize, b: usize) -> bool {
        !self.watched.outranks(a, b) && !self.watched.outranks(b, a)
    }

    /// The parent of `node`, if the two are out of heap order. Reports the comparison as a step.
    pub fn beaten_parent(&mut self, node: usize) -> Option<usize> {
        self.parent(node)
            .filter(|&parent| self.compare(parent, node, CompareReason::Parent).0 == node)
    }

    /// Finds the root with the best key by comparing all the roots. Of equal roots, the leftmost wins.
    pub fn scan_roots(&mut self) -> Option<usize> {
        let roots: Vec<usize> = self.roots().collect();
        roots.into_iter().reduce(|best, next| self.compare(best, next, CompareReason::Minimum).0)
    }

    /// Makes `root` the heap's minimum if its key beats the current minimum's, or ties and is further left.
    pub fn offer_min(&mut self, root: usize) {
        let min = self.min().unwrap_or(root);
        let ties = min != root && self.ties(min, root);
        let wins = self.watched.outranks(root, min)
            || (ties && (self.next(root) == Some(min) || self.shape.is_left_of(root, min)));
        let (winner, loser) = if wins { (root, min) } else { (min, root) };
        self.set_min(Some(winner));
        if winner != loser {
            self.tell(ForestStep::Compare { winner, loser, reason: CompareReason::Minimum });
        }
    }

    /// Makes the worse of two roots the leftmost child of the better, and returns the better.
    pub fn link(&mut self, a: usize, b: usize) -> usize {
        self.link_in(None, a, b)
    }

    /// Like `link`, but also reports which pass of a pairing heap's removal, if any, the link belongs to.
    pub fn link_in(&mut self, pass: Option<Pass>, a: usize, b: usize) -> usize {
        let (winner, loser) = self.compare(a, b, CompareReason::Link(pass));
        let place =
            Place { parent: Some(winner), before: self.first_child(winner), side: Side::Left };
        self.put_under(loser, place, LinkReason::Lost);
        winner
    }

    /// Like `link`, but the root with the worse key becomes the other's rightmost child.
    pub fn link_last(&mut self, a: usize, b: usize) -> usize {
        let (winner, loser) = self.compare(a, b, CompareReason::Link(None));
        self.put_under(loser, Place { parent: Some(winner), ..Place::default() }, LinkReason::Lost);
        winner
    }

    /// Makes the root `node` a child of `parent`, which must have no child on that side.
    pub fn hang(&mut self, node: usize, parent: usize, side: Side, reason: LinkReason) {
        let before = self.first_child(parent).filter(|_| side == Side::Left);
        self.put_under(node, Place { parent: Some(parent), before, side }, reason);
    }

    #[inline(always)]
    fn put_under(&mut self, node: usize, place: Place, reason: LinkReason) {
        self.move_to(node, Some(place));
        self.mark(node, false);
        self.tell(ForestStep::Link { node, reason });
    }

    pub fn add(&mut self, node: usize, before: Option<usize>) {
        self.move_to(node, Some(Place::root(before)));
        self.mark(node, false);
        self.set_npl(node, 0);
        self.tell(ForestStep::Add { node });
    }

    /// Makes a child a root, to the left of `before` or else at the end.
    pub fn cut(&mut self, node: usize, before: Option<usize>, reason: CutReason) {
        let Some(parent) = self.parent(node) else { return };
        self.move_to(node, Some(Place::root(before)));
        self.mark(node, false);
        self.tell(ForestStep::Cut { node, parent, reason });
    }

    /// Moves a root to the left of `before` or else to the end, unless it is there already.
    pub fn shift(&mut self, node: usize, before: Option<usize>) {
        if before != Some(node) && before != self.next(node) {
            self.move_to(node, Some(Place::root(before)));
            self.tell(ForestStep::Shift { node });
        }
    }

    /// Removes a root, puts its children in its place, and returns them from left to right.
    pub fn remove_root(&mut self, node: usize) -> Vec<usize> {
        self.remove_root_to(node, Some(node))
    }

    /// Like `remove_root`, but the children go to the left of `before`, or else to the end.
    pub fn remove_root_to(&mut self, node: usize, before: Option<usize>) -> Vec<usize> {
        let mut children = Vec::with_capacity(self.degree(node));
        // Prefetch the children's items, which are compared soon. A tight loop lets the cache misses overlap.
        children.extend(self.children(node).inspect(|&child| self.watched.prefetch(child)));
        if self.work.is_none() {
            for &child in &children {
                self.watched.relinked(Relink::Move(child, self.shape.place(child)));
            }
        }
        self.shape.raise_children(node, before);
        self.move_to(node, None);
        self.set_min(None);
        self.tell(ForestStep::Remove {
            node,
            first_child: children.first().copied(),
            children: children.len(),
        });
        children
    }

    /// Reports whether the children of `node` swap sides, and swaps them if `flips`.
    pub fn swap_children_if(&mut self, node: usize, flips: bool) {
        self.tell(ForestStep::TestChildren { node, flips });
        if flips {
            self.relink(Relink::Flip(node));
            self.tell(ForestStep::Flip { node });
        }
    }

    pub fn swap(&mut self, child: usize, parent: usize, reason: SwapReason) {
        self.watched.swap_items(child, parent);
        self.tell(ForestStep::Swap { child, parent, reason });
    }

    pub fn mark(&mut self, node: usize, is_marked: bool) {
        if self.is_marked(node) != is_marked {
            self.relink(Relink::Mark(node, is_marked));
        }
    }

    pub fn set_npl(&mut self, node: usize, npl: i32) {
        if self.npl(Some(node)) != npl {
            self.relink(Relink::Npl(node, npl));
        }
    }

    pub fn set_min(&mut self, min: Option<usize>) {
        if self.min() != min {
            self.relink(Relink::Min(min));
        }
    }
}

/// A way in which a node breaks heap order, or the shape rule of its kind of heap.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Flaw {
    /// The node's key belongs above its parent's.
    Order,
    Npl {
        left: i32,
        right: i32,
    },
    /// In a binomial heap, the children of a node of degree k are not of degrees 0 to k − 1, in due order.
    NotBinomial {
        is_rising: bool,
    },
    /// In a binomial heap, a root's degree is no higher than that of the root to its left.
    RootOrder {
        left: usize,
    },
    /// In a Fibonacci heap, the node's subtree has too few nodes for the node's degree.
    Degree {
        size: usize,
        least: usize,
    },
}
