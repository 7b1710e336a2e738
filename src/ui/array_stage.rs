//! Fitting a tree and its array into a rectangle: with boxed nodes, else bare keys, else only a subtree.
//!
//! The layout depends on the size reserved for the heap, not on its contents, so it is stable between steps.
//! Only a partly shown tree and a scrolling array follow the current step, and they move a page at a time.

use super::shape::{Nodes, Tree};
use super::stage::{Below, Space, Stage};
use super::strip::{Array, ArrayFitter, Walls};
use crate::common::cells::digits;
use crate::engine::timeline::Extent;
use crate::scene::HeapPanel;
use crate::script::View;

/// The rows for a scrolling array, plus one that is blank or holds the text under each key.
const SCROLLING_ROWS: usize = 4;
/// Items' labels may be clipped down to this many columns, if that lets the whole tree fit.
const SHORTEST_LABEL: usize = 4;

pub fn fit(heap: &HeapPanel<'_>, space: Space) -> Stage {
    let fitter = HeapFitter { heap, space };
    let line = heap.room.line.union(Extent { len: heap.shown().max(1), main: 2, note: 0 });
    // With no script to go by, leave room to grow: 15 nodes in a binary heap.
    let grown = line.with_len(heap.rounded_up(line.len.max(8)));
    let script = heap.room.script.map(|script| script.union(line));
    if heap.view == View::Array {
        return fitter.array_alone(script.unwrap_or(line), line);
    }
    let whole = |extent, nodes| fitter.unfolded(extent, nodes, false);
    let roomy = |nodes| {
        let has_walls =
            |stage: &Stage| stage.array().is_none_or(|array| array.walls != Walls::None);
        whole(grown, nodes).filter(|stage| nodes == Nodes::Compact || has_walls(stage))
    };
    let for_line = |nodes| roomy(nodes).or_else(|| whole(line, nodes));
    // Large digits matter most when presenting. If the script's largest heap does not fit with them, try
    // the current line's largest heap, even though the size of the digits may then change between lines.
    let for_script = |nodes| {
        whole(script?, nodes).or_else(|| (nodes == Nodes::Big).then(|| whole(line, nodes))?)
    };
    let clipped = || {
        let mut notes = (SHORTEST_LABEL..line.note).rev().filter(|_| heap.may_clip_labels);
        notes.find_map(|note| whole(Extent { note, ..line }, Nodes::Compact))
    };
    let mut small = space.styles().filter(|&nodes| nodes != Nodes::Big);
    (space.styles().find_map(for_script))
        .or_else(|| space.styles().find_map(for_line))
        .or_else(clipped)
        .or_else(|| small.find_map(|nodes| fitter.unfolded(line, nodes, true)))
        .unwrap_or_else(|| fitter.folded(line))
}

#[derive(Clone, Copy)]
struct HeapFitter<'a> {
    heap: &'a HeapPanel<'a>,
    space: Space,
}

impl<'a> HeapFitter<'a> {
    fn strip(self, extent: Extent, nodes: Nodes) -> ArrayFitter<'a> {
        let (inner, is_big) = (nodes.inner(extent), nodes == Nodes::Big);
        let Space { width, lent, .. } = self.space;
        ArrayFitter { heap: self.heap, extent, inner, is_big, width, lent }
    }

    fn has_array(self) -> bool {
        self.heap.view != View::Tree
    }

    fn unfolded(self, extent: Extent, nodes: Nodes, scrolls: bool) -> Option<Stage> {
        let width = self.space.tree_width();
        let column =
            nodes.inner(extent) + if nodes.has_box() { 3 } else { (extent.note > 0).into() };
        let layout = self.heap.layout_within(extent.len, width / column)?;
        let (spread, is_sideways) = (layout.columns.max(4) * (column + 8), layout.is_binary);
        let mut tree = Tree::new(nodes, extent, layout, is_sideways);
        tree.spread = width.min(spread);
        let spare = self.space.height.checked_sub(tree.height())?;
        let strip = self.strip(extent, Nodes::Boxed);
        let array = match (self.has_array(), scrolls) {
            (false, _) => None,
            (true, true) => {
                Some((spare >= SCROLLING_ROWS).then(|| strip.scrolling(self.space.focus))?)
            }
            (true, false) => Some(strip.whole(spare)?),
        };
        Some(self.spread_out(tree, array, extent))
    }

    /// Spends the spare room on larger boxes, longer edges and gaps, and positions the tree and the array.
    fn spread_out(self, mut tree: Tree, mut array: Option<Array>, extent: Extent) -> Stage {
        let (width, leaves) = (self.space.tree_width(), tree.layout.columns);
        let rows =
            |array: &Option<Array>| self.space.height - array.as_ref().map_or(0, Array::height);
        let is_large = self.space.is_large();
        if tree.nodes == Nodes::Big && self.has_array() {
            let big = self.strip(extent, Nodes::Big).whole(self.space.height - tree.height());
            array = big.filter(Array::is_one_row).or(array);
        } else if is_large && tree.nodes == Nodes::Boxed {
            tree.enlarge(
                (width / leaves).saturating_sub(tree.inner + 5),
                rows(&array) - tree.height(),
            );
            tree.spread = width.min(leaves.max(4) * (2 * tree.inner + 8));
            array = array.map(|array| self.widened(array, extent, tree.padding));
        }
        tree.lengthen(if is_large { 2 } else { tree.nodes.has_box().into() }, rows(&array));
        let spare = rows(&array) - tree.height();
        let gap = if self.has_array() { spare.div_ceil(3).min(2) } else { 0 };
        // In a tall window the array stays near the sentence that explains it.
        let under = (spare - gap).div_ceil(2).min(if self.has_array() { 4 } else { spare });
        // A panel beside the tree needs every row above the array, so the array goes at the bottom.
        let under = if self.space.aside > 0 && self.has_array() && !is_large { 0 } else { under };
        let top = spare - gap - under;
        (tree.left, tree.top) = ((width - tree.spread) / 2, top + tree.reach);
        let below = array.map(|array| Below::Array(array.at_row(top + tree.height() + gap)));
        Stage { tree: Some(tree), below: below.unwrap_or(Below::NOTHING) }
    }

    /// The array with up to `padding` more columns on either side of each key, if that changes
    /// neither its border style nor its height.
    fn widened(self, array: Array, extent: Extent, padding: usize) -> Array {
        let strip = self.strip(extent, Nodes::Boxed);
        let mut wider = (1..=padding).rev().filter_map(|padding| {
            ArrayFitter { inner: array.inner + 2 * padding, ..strip }.whole(array.height() + 1)
        });
        let is_alike =
            |wider: &Array| (wider.walls, wider.height()) == (array.walls, array.height());
        wider.find(|wider| is_alike(wider) && !array.scrolls).unwrap_or(array)
    }

    fn array_alone(self, script: Extent, line: Extent) -> Stage {
        let height = self.space.height;
        let whole = |nodes| {
            [script, line].into_iter().find_map(|extent| {
                let array = self.strip(extent, nodes).whole(height)?;
                Some(if array.is_big { array } else { self.widened(array, extent, 1) })
            })
        };
        let array = self.space.styles().find_map(whole);
        let array =
            array.unwrap_or_else(|| self.strip(line, Nodes::Boxed).scrolling(self.space.focus));
        let top = height.saturating_sub(array.height()) / 2;
        Stage { tree: None, below: Below::Array(array.at_row(top)) }
    }

    fn folded(self, extent: Extent) -> Stage {
        let (Space { height, focus, .. }, width) = (self.space, self.space.tree_width());
        let rows = height.saturating_sub(1 + if self.has_array() { SCROLLING_ROWS } else { 0 });
        let note = usize::from(extent.note > 0);
        // A column must also be wide enough for a count of hidden nodes, such as `+14`.
        let inner = (Nodes::Folded.inner(extent).max(digits(extent.len) + 1))
            .min((width / self.heap.fewest_columns()).saturating_sub(1));
        let room = (width / (inner + note).max(1), rows / (2 + note));
        let tree = self.heap.folded(extent.len, focus, room).filter(|_| inner > 3).map(|layout| {
            let mut tree = Tree::new(Nodes::Folded, extent, layout, false);
            tree.top = 1 + (rows - tree.layout.levels * tree.pitch()) / 2;
            (tree.inner, tree.spread) = (inner, width);
            tree
        });
        let array = self.strip(extent, Nodes::Folded).scrolling(focus);
        let top = height.saturating_sub(array.height());
        let is_shown = self.has_array() || tree.is_none();
        Stage {
            tree,
            below: if is_shown { Below::Array(array.at_row(top)) } else { Below::NOTHING },
        }
    }
}
