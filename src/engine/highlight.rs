//! The nodes that a lecturer has pointed at.

use std::collections::HashSet;

use super::Store;

/// Stored as a rule, not a list of nodes, so it costs nothing on a large array and follows its changes.
#[derive(Clone, Debug)]
pub enum Highlight {
    /// Single nodes. `first` is where the first of them was when highlighted, and is scrolled into view.
    Nodes {
        spots: Vec<Spot>,
        first: usize,
    },
    Level(usize),
    Leaves,
    Parents,
    Subtree(Spot),
    /// The path from this node up to the root.
    Path(Spot),
}

#[derive(Clone, Copy, Debug)]
pub enum Spot {
    Node(usize),
    /// The item with this arrival number, wherever it moves.
    Item(u32),
}

impl Spot {
    fn is_at(self, store: &Store, at: usize) -> bool {
        match self {
            Self::Node(node) => node == at,
            Self::Item(arrival) => store.get(at).is_some_and(|item| item.arrival() == arrival),
        }
    }

    pub fn find(self, store: &Store) -> Option<usize> {
        match self {
            Self::Node(at) => Some(at),
            Self::Item(_) => store.nodes().find(|&at| self.is_at(store, at)),
        }
    }
}

impl Highlight {
    /// Whether the node is highlighted. Takes time in its depth, so for a whole forest prefer `nodes`.
    pub fn contains(&self, store: &Store, at: usize) -> bool {
        match *self {
            Self::Nodes { ref spots, .. } => spots.iter().any(|spot| spot.is_at(store, at)),
            _ if store.array().is_some_and(|array| at >= array.len()) => false,
            Self::Level(level) => store.path_to_root(at).count() == level + 1,
            Self::Leaves => store.children(at).next().is_none(),
            Self::Parents => store.children(at).next().is_some(),
            Self::Subtree(root) => store.path_to_root(at).any(|above| root.is_at(store, above)),
            Self::Path(end) => {
                end.find(store).is_some_and(|end| store.path_to_root(end).any(|above| above == at))
            }
        }
    }

    /// Every highlighted node, each before its children. O(n) in the size of the heap.
    pub fn nodes(&self, store: &Store) -> Vec<usize> {
        let found = |spot: Spot| spot.find(store).filter(|&at| store.has(at));
        let chosen: HashSet<usize> = match *self {
            Self::Level(level) => {
                store.levels(store.roots().collect()).nth(level).into_iter().flatten().collect()
            }
            Self::Subtree(root) => store.levels(Vec::from_iter(found(root))).flatten().collect(),
            Self::Path(end) => {
                found(end).into_iter().flat_map(|end| store.path_to_root(end)).collect()
            }
            Self::Nodes { .. } | Self::Leaves | Self::Parents => {
                return store.nodes().filter(|&at| self.contains(store, at)).collect();
            }
        };
        store.nodes().filter(|at| chosen.contains(at)).collect()
    }

    /// A node to bring into view, where the heap is too large to show whole.
    pub fn anchor(&self, store: &Store) -> Option<usize> {
        let array = store.array().map(|array| (array.method.arity, array.len()));
        match (self, array) {
            (&Self::Nodes { first, .. }, _) => Some(first),
            (Self::Subtree(spot) | Self::Path(spot), _) => spot.find(store),
            (&Self::Level(level), Some((arity, len))) => {
                Some(arity.capacity(level.min(arity.levels(len))))
            }
            (Self::Leaves, Some((arity, len))) => Some(arity.parents(len)),
            (Self::Parents, _) => None,
            (_, None) => self.nodes(store).first().copied(),
        }
    }

    /// Whether the edges between the highlighted nodes are highlighted too.
    pub fn has_edges(&self) -> bool {
        matches!(self, Self::Subtree(_) | Self::Path(_))
    }
}
