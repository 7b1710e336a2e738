//! What leftist and skew heaps share: every operation is a join of two trees along their right
//! paths. They differ only in which children they swap afterwards.

use super::step::{CutReason, LinkReason};
use super::{CompareReason, Flaw, ForestEditor, IncomingRoots, Rules, Shape, Side};

pub trait Balance {
    /// Swaps children bottom-up along the merged right path. `path` holds the nodes that won a
    /// comparison, and not the leftover tree that was attached below the last of them.
    fn after_join(&self, heap: &mut ForestEditor<'_>, path: &[usize]);

    /// Restores the leftist shape from `node` upwards, after it has lost a child or had one replaced.
    fn repair(&self, _heap: &mut ForestEditor<'_>, _node: usize) {}

    fn flaw(&self, _shape: &Shape, _node: usize) -> Option<Flaw> {
        None
    }
}

/// The rules of a leftist or skew heap, in two variants that differ in which of two equal roots wins.
pub enum Joined<B> {
    /// The first of two equal roots wins.
    Usual(B),
    /// The second of two equal roots wins, as in Weiss's code, whose insert passes the new node first.
    Weiss(B),
}

impl<B: Balance> Joined<B> {
    fn balance(&self) -> &B {
        let (Self::Usual(balance) | Self::Weiss(balance)) = self;
        balance
    }

    /// Compares two roots. Returns the one that belongs above, and then the other.
    fn compare(&self, heap: &mut ForestEditor<'_>, first: usize, second: usize) -> (usize, usize) {
        match self {
            Self::Usual(_) => heap.compare(first, second, CompareReason::Link(None)),
            Self::Weiss(_) => heap.compare(second, first, CompareReason::Link(None)),
        }
    }

    /// Merges two trees and returns the root. The time is proportional to the length of their right paths.
    fn join(&self, heap: &mut ForestEditor<'_>, a: usize, b: usize) -> usize {
        let (root, mut other) = self.compare(heap, a, b);
        let (mut path, mut last) = (vec![root], root);
        while let Some(right) = heap.child(last, Side::Right) {
            let (winner, loser) = self.compare(heap, right, other);
            if winner == other {
                heap.cut(right, heap.next(other), CutReason::LostInJoin);
                heap.hang(other, last, Side::Right, LinkReason::WonInJoin);
            }
            (last, other) = (winner, loser);
            path.push(last);
        }
        heap.hang(other, last, Side::Right, LinkReason::EndOfJoin);
        self.balance().after_join(heap, &path);
        root
    }
}

impl<B: Balance> Rules for Joined<B> {
    fn insert(&self, heap: &mut ForestEditor<'_>, node: usize) {
        heap.add(node, None);
        match (heap.previous(node), self) {
            (None, _) => {}
            (Some(root), Self::Usual(_)) => _ = self.join(heap, root, node),
            (Some(root), Self::Weiss(_)) => _ = self.join(heap, node, root),
        }
    }

    fn meld(&self, heap: &mut ForestEditor<'_>, newcomer: IncomingRoots) {
        if let Some(root) = heap.previous(newcomer.first) {
            self.join(heap, root, newcomer.first);
        }
    }

    fn remove(&self, heap: &mut ForestEditor<'_>, node: usize) -> usize {
        let (parent, side) = (heap.parent(node), heap.side(node));
        heap.cut(node, None, CutReason::ToBeRemoved);
        let children = heap.remove_root(node);
        let replacement = children.into_iter().reduce(|left, right| self.join(heap, left, right));
        if let Some(parent) = parent {
            if let Some(replacement) = replacement {
                heap.hang(replacement, parent, side, LinkReason::FillsGap);
            }
            self.balance().repair(heap, parent);
        }
        node
    }

    fn decrease(&self, heap: &mut ForestEditor<'_>, node: usize) {
        if let Some(parent) = heap.beaten_parent(node) {
            heap.cut(node, None, CutReason::BeatsParent);
            self.balance().repair(heap, parent);
            self.meld(heap, IncomingRoots { first: node, best: node });
        }
    }

    fn flaw(&self, shape: &Shape, node: usize, _size: usize) -> Option<Flaw> {
        self.balance().flaw(shape, node)
    }
}
