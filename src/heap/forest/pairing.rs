//! The pairing heap: one tree of any shape. Every operation but a removal takes a single link.

use super::step::CutReason;
use super::{ForestEditor, ForestStep, IncomingRoots, Pass, Rules};

pub struct Pairing;

impl Rules for Pairing {
    fn meld(&self, heap: &mut ForestEditor<'_>, newcomer: IncomingRoots) {
        if let Some(root) = heap.previous(newcomer.first) {
            heap.link(root, newcomer.first);
        }
    }

    fn remove(&self, heap: &mut ForestEditor<'_>, node: usize) -> usize {
        heap.cut(node, None, CutReason::ToBeRemoved);
        let children = heap.remove_root(node);
        if let Some(rest) = two_passes(heap, children) {
            self.meld(heap, IncomingRoots { first: rest, best: rest });
        }
        node
    }

    /// Cuts the node without comparing it with its parent, since a real pairing heap has no parent pointer.
    fn decrease(&self, heap: &mut ForestEditor<'_>, node: usize) {
        heap.cut(node, None, CutReason::Rekeyed);
        self.meld(heap, IncomingRoots { first: node, best: node });
    }
}

/// Links `trees` in pairs, then from the right. Pairing halves the new root's children: O(log n) amortized.
fn two_passes(heap: &mut ForestEditor<'_>, mut trees: Vec<usize>) -> Option<usize> {
    if trees.len() > 1 {
        heap.tell(ForestStep::Pass(Pass::First));
    }
    // The winners are packed into the front of `trees`, followed by the unpaired last tree, if any.
    for left in (0..trees.len()).step_by(2) {
        trees[left / 2] = match trees.get(left + 1) {
            Some(&right) => heap.link_in(Some(Pass::First), trees[left], right),
            None => trees[left],
        };
    }
    trees.truncate(trees.len().div_ceil(2));
    if trees.len() > 1 {
        heap.tell(ForestStep::Pass(Pass::Second));
    }
    trees.into_iter().rev().reduce(|right, left| heap.link_in(Some(Pass::Second), left, right))
}
