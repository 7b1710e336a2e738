//! The nodes that a lecturer has pointed at.

use super::Heap;

/// A rule rather than a list, so that it costs nothing on a large heap and follows its changes.
#[derive(Clone, Debug)]
pub enum Highlight {
    /// Slots, and items by their arrival numbers. `first` is where one of them was, to look at.
    Nodes {
        slots: Vec<usize>,
        arrivals: Vec<u32>,
        first: usize,
    },
    Level(usize),
    Leaves,
    Parents,
    Subtree(usize),
    /// From this node up to the root.
    Path(usize),
}

impl Highlight {
    pub fn contains(&self, heap: &Heap, at: usize) -> bool {
        let arity = heap.settings().arity;
        match *self {
            Self::Nodes { ref slots, ref arrivals, .. } => {
                slots.contains(&at)
                    || heap.array.get(at).is_some_and(|item| arrivals.contains(&item.arrival()))
            }
            _ if at >= heap.array.len() => false,
            Self::Level(level) => arity.depth(at) == level,
            Self::Leaves => heap.array.children(at).is_empty(),
            Self::Parents => !heap.array.children(at).is_empty(),
            Self::Subtree(root) => arity.lineage(at).any(|above| above == root),
            Self::Path(end) => arity.lineage(end).any(|above| above == at),
        }
    }

    /// All of its nodes. This costs the whole heap.
    pub fn nodes(&self, heap: &Heap) -> Vec<usize> {
        (0..heap.array.array().len()).filter(|&at| self.contains(heap, at)).collect()
    }

    /// A node to bring into view, where the heap is too large to show whole.
    pub fn anchor(&self, heap: &Heap) -> usize {
        let arity = heap.settings().arity;
        match *self {
            Self::Nodes { first: at, .. } | Self::Subtree(at) | Self::Path(at) => at,
            Self::Level(level) => arity.capacity(level.min(arity.levels(heap.array.len()))),
            Self::Leaves => arity.parents(heap.array.len()),
            Self::Parents => 0,
        }
    }

    /// Whether the edges between its nodes are part of it.
    pub fn has_edges(&self) -> bool {
        matches!(self, Self::Subtree(_) | Self::Path(_))
    }
}
