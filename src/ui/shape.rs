//! A tree with its size in cells: where each node stands, and how large it is drawn.

use std::collections::HashMap;

use super::canvas::{BIG_GLYPH, Vec2};
use super::chip::Chip;
use crate::engine::timeline::Extent;
use crate::scene::{Fold, HeapPanel, Layout, Placed};

/// The most columns for a key or the text under it. Anything wider is clipped.
const WIDEST: usize = 22;

/// The styles of node, from the largest to the smallest.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Nodes {
    /// Boxed nodes, with the keys in the large font used for presenting.
    Big,
    Boxed,
    Compact,
    /// Bare keys for only part of the tree, with counts of the hidden nodes and any path from the root above.
    Folded,
}

#[derive(Clone)]
pub struct Tree {
    pub nodes: Nodes,
    /// The width of a node's interior in columns, including the brackets around its key.
    pub inner: usize,
    /// The spaces on each side of a key that only enlarge its box. They are included in `inner`.
    pub padding: usize,
    /// The number of rows from a key up to the top border of its box. 0 if nodes have no boxes.
    pub reach: usize,
    pub has_notes: bool,
    /// Whether edges leave from the sides of a parent's box. If not, they need an extra row under the parent.
    pub is_sideways: bool,
    pub layout: Layout,
    pub left: usize,
    pub spread: usize,
    /// The row of the root's key.
    pub top: usize,
    /// The extra rows between two levels, beyond the minimum.
    pub air: usize,
    /// The current positions of the nodes that are moving.
    astray: HashMap<usize, Vec2>,
}

impl Nodes {
    pub fn has_box(self) -> bool {
        matches!(self, Self::Big | Self::Boxed)
    }

    /// The interior width that a node needs for the widest key and label in `extent`, brackets included.
    pub fn inner(self, extent: Extent) -> usize {
        let glyph = if self == Self::Big { BIG_GLYPH.0 } else { 1 };
        (extent.main.min(WIDEST) * glyph + 2).max(extent.note.min(WIDEST))
    }
}

impl Tree {
    /// A tree of the smallest height, placed at (0, 0). The caller sets its width (`spread`) and position.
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

    /// The number of rows from a key down to the bottom of its box, or with no box, to the text under the key.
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

    /// The columns and rows a node needs, with its box and null path length. With no box, adds a row below.
    pub fn footprint(&self) -> Vec2 {
        let has_box = self.nodes.has_box();
        (
            self.inner + 1 + 2 * usize::from(has_box),
            self.reach + 1 + self.depth() + usize::from(!has_box),
        )
    }

    /// Enlarges the nodes' boxes, given the spare columns for each box and the spare rows for the whole tree.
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

    /// The position of the centre of a node's key, allowing for any animation.
    pub fn place(&self, node: &Placed) -> Vec2 {
        let own = (self.left + node.across.of(self.spread), self.top + node.level * self.pitch());
        self.astray.get(&node.id).map_or(own, |&(x, y)| (x, y.max(self.reach)))
    }

    /// The nodes that are drawn as a key, leaving out those drawn as a count of hidden nodes.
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

    /// The position of the root, which is defined even when the tree is empty.
    pub fn apex(&self) -> Vec2 {
        (self.left + self.layout.top.of(self.spread), self.top)
    }

    /// The free columns between a box and its neighbour on the same level.
    pub fn gap_beside(&self, node: &Placed) -> usize {
        (self.spread / node.peers).saturating_sub(self.inner + 2)
    }
}
