//! A tree with its size in cells: where each node stands, and how large it is drawn.

use std::collections::HashMap;

use super::canvas::{BIG_GLYPH, Vec2};
use super::chip::Chip;
use crate::engine::timeline::Extent;
use crate::scene::{Fold, HeapPanel, Layout, Placed};

/// The widest key or note that is drawn whole.
const WIDEST: usize = 22;

/// The styles of node, from the largest to the smallest.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Nodes {
    /// Boxed, with the keys in big type.
    Big,
    Boxed,
    Compact,
    /// Compact, and only a subtree: the path to it goes above, and counts below.
    Folded,
}

#[derive(Clone)]
pub struct Tree {
    pub nodes: Nodes,
    /// The cells inside a node, brackets included.
    pub inner: usize,
    /// The spaces on each side of a key that only enlarge its box. They are included in `inner`.
    pub padding: usize,
    /// The rows from a key up to its box.
    pub reach: usize,
    pub has_notes: bool,
    /// Whether edges leave by the sides of a box. Others need a row to fan out in.
    pub is_sideways: bool,
    pub layout: Layout,
    pub left: usize,
    pub spread: usize,
    /// The row of the root's key.
    pub top: usize,
    /// The rows between two levels, beyond the fewest that they need.
    pub air: usize,
    /// The current positions of the nodes that are moving.
    astray: HashMap<usize, Vec2>,
}

impl Nodes {
    pub fn has_box(self) -> bool {
        matches!(self, Self::Big | Self::Boxed)
    }

    /// The cells inside a node that holds any key and note of this extent, brackets included.
    pub fn inner(self, extent: Extent) -> usize {
        let glyph = if self == Self::Big { BIG_GLYPH.0 } else { 1 };
        (extent.main.min(WIDEST) * glyph + 2).max(extent.note.min(WIDEST))
    }
}

impl Tree {
    /// As small as it can be, in the top left corner, and with no width yet.
    pub fn new(nodes: Nodes, extent: Extent, layout: Layout, is_sideways: bool) -> Self {
        Self {
            nodes,
            inner: nodes.inner(extent),
            padding: 0,
            reach: usize::from(nodes.has_box()) + usize::from(nodes == Nodes::Big),
            has_notes: extent.note > 0,
            is_sideways: is_sideways && nodes.has_box(),
            layout,
            left: 0,
            spread: 0,
            top: 0,
            air: 0,
            astray: HashMap::new(),
        }
    }

    /// The rows from a key down to the floor of its box, or with no box, to its note.
    pub fn depth(&self) -> usize {
        self.reach.max(self.has_notes.into()) + usize::from(self.nodes == Nodes::Big)
    }

    /// The rows from one level to the next.
    pub fn pitch(&self) -> usize {
        self.reach + 1 + self.depth() + usize::from(!self.is_sideways) + self.air
    }

    pub fn height(&self) -> usize {
        (self.layout.levels - 1) * self.pitch() + self.reach + 1 + self.depth()
    }

    /// The size of a node with its box and a small number beside it, and with no box, a row under it.
    pub fn footprint(&self) -> Vec2 {
        let has_box = self.nodes.has_box();
        (
            self.inner + 1 + 2 * usize::from(has_box),
            self.reach + 1 + self.depth() + usize::from(!has_box),
        )
    }

    /// Pads the boxes, given the columns that each can spare and the rows that the tree can.
    pub fn enlarge(&mut self, spare_columns: usize, spare_rows: usize) {
        if self.nodes == Nodes::Boxed {
            self.padding = (spare_columns / 2).min(3);
            self.inner += 2 * self.padding;
            self.reach += usize::from(self.padding >= 2 && spare_rows > 3 * self.layout.levels);
        }
    }

    /// Lengthens the edges by up to `most` rows, as long as the tree still fits in `rows` with some to spare.
    pub fn lengthen(&mut self, most: usize, rows: usize) {
        for _ in 0..most {
            self.air += usize::from(rows >= self.height() + self.layout.levels + 2);
        }
    }

    /// The columns of the two walls of a box centred on `x`.
    pub fn sides(&self, x: usize) -> [usize; 2] {
        let left = x.saturating_sub(self.inner / 2 + 1);
        [left, left + self.inner + 1]
    }

    /// The middle of a node's key.
    pub fn place(&self, node: &Placed) -> Vec2 {
        let own = (self.left + node.across.of(self.spread), self.top + node.level * self.pitch());
        self.astray.get(&node.id).map_or(own, |&(x, y)| (x, y.max(self.reach)))
    }

    /// The nodes that show a key, and not a count.
    pub fn keys(&self) -> impl Iterator<Item = &Placed> {
        self.layout.nodes.iter().filter(|node| node.fold != Fold::Count)
    }

    pub fn chip(&self, heap: &HeapPanel<'_>, at: usize) -> Chip {
        Chip {
            is_big: self.nodes == Nodes::Big,
            is_filled: self.nodes == Nodes::Boxed && self.reach > 1,
            ..Chip::of(heap, at, self.inner)
        }
    }

    /// A copy for a larger canvas, offset by `corner`, with the nodes in `astray` at those positions.
    pub fn gliding(&self, corner: Vec2, astray: HashMap<usize, Vec2>) -> Self {
        Self { left: self.left + corner.0, top: self.top + corner.1, astray, ..self.clone() }
    }

    /// Where the root is or would be.
    pub fn apex(&self) -> Vec2 {
        (self.left + self.layout.top.of(self.spread), self.top)
    }

    /// The free columns between a box and its neighbour on the same level.
    pub fn gap_beside(&self, node: &Placed) -> usize {
        (self.spread / node.peers).saturating_sub(self.inner + 2)
    }
}
