//! Fitting a forest and the text under it into a rectangle: boxed nodes, else bare keys, else only some nodes.
//!
//! A layout has room for every shape that the forest takes during one operation, so the style and the scale
//! do not change within an operation.

use super::canvas::wrap;
use super::shape::{Nodes, Tree};
use super::stage::{Below, Space, Stage};
use crate::common::cells::digits;
use crate::engine::timeline::Extent;
use crate::scene::{HeapPanel, Layout};
use crate::script::View;

/// The text under the forest is left out if it would leave the trees fewer rows than this.
const LEAST_ROWS: usize = 7;
/// A narrow forest is scaled as if it had at least this many columns, so that it has room to grow.
const LEAST_COLUMNS: usize = 6;
/// The most nodes for which a forest is shown as text. More would be unreadable, and slow to write each frame.
const LARGEST_WRITTEN: usize = 500;

pub fn fit(heap: &HeapPanel<'_>, space: Space) -> Stage {
    if heap.view == View::Array && heap.slots() <= LARGEST_WRITTEN {
        let lines =
            wrap(&heap.array_text(), space.tree_width().min(72).saturating_sub(2), space.height);
        return Stage { tree: None, below: Below::Text((space.height - lines.len()) / 2, lines) };
    }
    let kind = heap.heap.settings().kind;
    let line = heap.room.line.union(Extent { len: heap.slots(), main: 2, note: 0 });
    let script = heap.room.script.unwrap_or_default().union(line);
    let has_room = |lines: &Vec<String>| space.height >= lines.len() + LEAST_ROWS;
    let working = Some(heap.working()).filter(|lines| heap.view != View::Tree && has_room(lines));
    let working = working.unwrap_or_default();
    // A Fibonacci heap needs a column for the `*` of a marked node, and a row for the pointer to its minimum.
    let top = usize::from(kind.is_lazy());
    let roomy = ForestFitter {
        extent: Extent { main: script.main + top, ..script },
        badge: usize::from(kind.keeps_npl()),
        space,
        top,
        rows: space.height.saturating_sub(working.len() + top),
    };
    let extent = Extent { main: line.main + usize::from(heap.has_marked_nodes()), ..line };
    let tight = ForestFitter { extent, ..roomy };

    let layouts = heap.forest_layouts();
    let whole =
        |fitter: ForestFitter, nodes| layouts.iter().find_map(|layout| fitter.tree(layout, nodes));
    let tree = space.styles().find_map(|nodes| whole(roomy, nodes));
    let tree = tree.or_else(|| whole(tight, Nodes::Compact));
    // Rather than hide nodes of a deep tree, drop the explanation under it and use those rows.
    let tall = ForestFitter { rows: space.height.saturating_sub(top), ..tight };
    if tree.is_none()
        && let tree @ Some(_) = whole(tall, Nodes::Compact)
    {
        return Stage { tree, below: Below::NOTHING };
    }
    let tree = tree.or_else(|| tight.folded(heap));
    Stage { tree, below: Below::Text(space.height - working.len(), working) }
}

#[derive(Clone, Copy)]
struct ForestFitter {
    extent: Extent,
    /// The columns for the null path length that is drawn beside each node of a leftist heap.
    badge: usize,
    space: Space,
    /// The number of rows available to the trees. `top` is the first of those rows.
    rows: usize,
    top: usize,
}

impl ForestFitter {
    /// The least width of a column. In a binary tree it is even, because nodes stand on half columns,
    /// and an edge leaves by the side of a box for a child that is only half a column away.
    fn column(self, nodes: Nodes, is_binary: bool) -> usize {
        let beside = if nodes.has_box() {
            3 + usize::from(is_binary)
        } else {
            self.badge + usize::from(self.extent.note > 0)
        };
        let column = nodes.inner(self.extent) + beside;
        if is_binary || nodes.has_box() { column.next_multiple_of(2) } else { column }
    }

    /// The part of the forest that fits at this step, in columns wide enough for a count of hidden nodes.
    fn folded(self, heap: &HeapPanel<'_>) -> Option<Tree> {
        let is_binary = heap.heap.settings().kind.has_sides();
        // Leave room so that a hidden-node count of even width does not touch the neighbouring key's bracket.
        let count = digits(heap.slots()).next_multiple_of(if is_binary { 1 } else { 2 });
        let main = self.extent.main.max(count);
        let fitter = Self { extent: Extent { main, ..self.extent }, ..self };
        let column = fitter.column(Nodes::Folded, is_binary);
        let levels = (self.rows + 1) / (2 + usize::from(self.extent.note > 0));
        let room = (self.space.tree_width() / column, levels);
        fitter.tree(&heap.folded_forest(self.space.focus, room)?, Nodes::Folded)
    }

    fn tree(self, layout: &Layout, nodes: Nodes) -> Option<Tree> {
        let (width, least) = (self.space.tree_width(), self.column(nodes, layout.is_binary));
        let mut tree = Tree::new(nodes, self.extent, layout.clone(), true);
        width.checked_sub(least * layout.columns)?;
        let spare_rows = self.rows.checked_sub(tree.height())?;
        let share = width / layout.columns.max(LEAST_COLUMNS) / 2 * 2;
        if self.space.is_large() {
            tree.enlarge(share.saturating_sub(least + 2), spare_rows);
        }
        let least = least + 2 * tree.padding;
        let widest = least + if nodes.has_box() { 4 + tree.inner / 4 * 2 } else { 4 };
        tree.spread = share.clamp(least, widest) * layout.columns;
        tree.lengthen(
            if nodes.has_box() { 1 + usize::from(self.space.is_large()) } else { 0 },
            self.rows,
        );
        tree.left = (width - tree.spread) / 2;
        tree.top = self.top + tree.reach + (self.rows - tree.height()) / 2;
        Some(tree)
    }
}
