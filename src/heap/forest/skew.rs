//! The skew heap. It stores no ranks, and swaps children after every join, which turns a long right path
//! into a left one. A join is O(log n) amortized.

use super::ForestEditor;
use super::join::Balance;

/// The skew heap that, after a join, swaps the children of each node that won a comparison in that join.
pub struct Skew;

impl Balance for Skew {
    fn after_join(&self, heap: &mut ForestEditor<'_>, path: &[usize]) {
        for &node in path.iter().rev() {
            heap.swap_children_if(node, true);
        }
    }
}

/// The skew heap that, after a join, swaps the children of every node on the new right path but the last.
pub struct WholePath;

impl Balance for WholePath {
    fn after_join(&self, heap: &mut ForestEditor<'_>, path: &[usize]) {
        let whole: Vec<usize> = heap.right_path(path[0]).collect();
        for (from_the_end, node) in whole.into_iter().rev().enumerate() {
            heap.swap_children_if(node, from_the_end > 0);
        }
    }
}
