//! The leftist heap. No node's null path is shorter on the left than on the right, so the right path has
//! O(log n) nodes and a join takes O(log n) time.

use super::join::Balance;
use super::{Flaw, ForestEditor, Shape};

pub struct Leftist;

impl Balance for Leftist {
    fn after_join(&self, heap: &mut ForestEditor<'_>, path: &[usize]) {
        for &node in path.iter().rev() {
            lean_left(heap, node);
        }
    }

    /// A node whose null path length is unchanged changes nothing above it, so this is O(log n).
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
