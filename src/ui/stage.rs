//! The layout of one heap within a rectangle: its tree, and the array or text under the tree.

use super::canvas::Vec2;
use super::shape::{Nodes, Tree};
use super::strip::Array;

/// In an area of at least this many rows, nodes are enlarged to use the spare room.
const LARGE_STAGE: usize = 24;

pub struct Stage {
    pub tree: Option<Tree>,
    pub below: Below,
}

pub enum Below {
    Array(Array),
    /// Lines of text under the tree, and the row at which they start.
    Text(usize, Vec<String>),
}

/// The space available for drawing one heap, and the constraints on how it is used.
#[derive(Clone, Copy)]
pub struct Space {
    pub width: usize,
    pub height: usize,
    /// The columns at the right that the tree leaves to a note or listing. The array may still use them.
    pub aside: usize,
    /// The columns that a tall note has taken from both tree and array. They are not part of `width`.
    pub lent: usize,
    pub allows_big_type: bool,
    /// The nodes to keep in view.
    pub focus: [usize; 2],
}

impl Space {
    pub fn tree_width(self) -> usize {
        self.width.saturating_sub(self.aside)
    }

    pub fn is_large(self) -> bool {
        self.height >= LARGE_STAGE
    }

    /// The node styles to try for a whole tree, most preferred first.
    pub fn styles(self) -> impl Iterator<Item = Nodes> + Clone {
        self.allows_big_type.then_some(Nodes::Big).into_iter().chain([Nodes::Boxed, Nodes::Compact])
    }
}

impl Below {
    pub const NOTHING: Self = Self::Text(0, Vec::new());
}

impl Stage {
    pub fn array(&self) -> Option<&Array> {
        if let Below::Array(array) = &self.below { Some(array) } else { None }
    }

    /// Whether the heap has too little room to be shown whole at every step of an operation.
    pub fn is_cramped(&self) -> bool {
        self.tree.as_ref().is_some_and(|tree| tree.nodes == Nodes::Folded)
            || self.array().is_some_and(|array| array.scrolls)
    }

    /// Whether the tree's nodes have boxes, and the whole array fits in one row.
    pub fn is_roomy(&self) -> bool {
        self.tree.as_ref().is_none_or(|tree| tree.nodes.has_box())
            && self.array().is_none_or(|array| array.is_one_row() && !array.scrolls)
    }

    /// A summary of how well the heap is shown, compared to tell whether side panes would make it worse.
    pub fn quality(&self) -> impl PartialEq + use<> {
        let tree = |tree: &Tree| (tree.nodes, tree.layout.levels, tree.inner - 2 * tree.padding);
        (self.tree.as_ref().map(tree), self.array().map(|array| array.scrolls))
    }

    /// The node drawn at a point in the tree or the array, ignoring nodes for which `exists` is false.
    pub fn slot_at(&self, (x, y): Vec2, exists: impl Fn(usize) -> bool) -> Option<usize> {
        let in_tree = self.tree.iter().flat_map(|tree| {
            let size = (tree.inner + 2 * usize::from(tree.nodes.has_box()), tree.depth().max(1));
            tree.keys().map(move |node| (node.id, tree.place(node), size))
        });
        let in_array = self.array().into_iter().flat_map(|array| {
            array.slots().map(|(at, centre)| (at, centre, (array.inner, 1 + array.key_rows() / 2)))
        });
        let hits = in_tree.chain(in_array).filter(|&(at, centre, (columns, rows))| {
            let left = centre.0.saturating_sub(columns / 2);
            exists(at) && (left..left + columns).contains(&x) && y.abs_diff(centre.1) <= rows
        });
        hits.min_by_key(|&(_, centre, _)| y.abs_diff(centre.1)).map(|(at, ..)| at)
    }
}
