//! The leftist heap: a left child's null path length (distance to a missing child) is never less than its
//! sibling's. So the tree's rightmost path has O(log n) nodes, and joining two trees takes O(log n) time.

use super::join::Balance;
use super::{Flaw, ForestEditor, Shape};

pub struct Leftist;

impl Balance for Leftist {
    fn after_join(&self, heap: &mut ForestEditor<'_>, path: &[usize]) {
        for &node in path.iter().rev() {
            lean_left(heap, node);
        }
    }

    /// Stops at the first node whose null path length is unchanged, as nothing above it changes. O(log n).
    fn repair(&self, heap: &mut ForestEditor<'_>, mut node: usize) {
        while lean_left(heap, node)
            && let Some(parent) = heap.parent(node)
        {
            node = parent;
        }
    }

    fn flaw(&self, shape: &Shape, node: usize) -> Option<Flaw> {
        let [left, right] = shape.npls_below(node);
        (left < right).then_some(Flaw::Npl { left, right })
    }
}

/// Puts the child with the longer null path on the left. True if the node's null path length changed.
fn lean_left(heap: &mut ForestEditor<'_>, node: usize) -> bool {
    let ([left, right], old) = (heap.npls_below(node), heap.npl(Some(node)));
    heap.set_npl(node, left.min(right) + 1);
    heap.swap_children_if(node, left < right);
    heap.npl(Some(node)) != old
}
