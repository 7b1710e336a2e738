//! The edges from a parent to its children, and the links along a list of roots.
//!
//! ```text
//!        ╭────╮◂╌╌▸╭────╮             2
//!   ╭────┤  2 │    │  9 │         ╭───┤
//!   │    ╰──┬─╯    ╰────╯         5   3
//! ╭─┴─╮  ╭──┴─╮
//! ```

use itertools::Itertools;

use crate::scene::{Fold, HeapPanel, Look, Mark, Placed, RootList};
use crate::ui::canvas::{Canvas, Vec2};
use crate::ui::pen::{DOWN, LEFT, Pen, RIGHT, UP, UPRIGHT};
use crate::ui::shape::{Nodes, Tree};

/// The drawing order of edges by highlighting: siblings' edges overlap, so later ones win. Others go last.
const FAINTEST_FIRST: [Mark; 6] =
    [Mark::Folded, Mark::Plain, Mark::Trail, Mark::Highlight, Mark::Active, Mark::Broken];

struct TreeEdge {
    child: Vec2,
    look: Look,
    child_look: Look,
}

/// A parent and the edges to its children.
pub struct ChildEdges<'a> {
    centre: Vec2,
    look: Look,
    edges: Vec<TreeEdge>,
    tree: &'a Tree,
}

impl<'a> ChildEdges<'a> {
    /// Collects the edges to `parent`'s children. A moving child gets none until it is far enough below.
    pub fn of(heap: &HeapPanel<'_>, tree: &'a Tree, parent: &Placed) -> Self {
        let centre = tree.place(parent);
        let lowest = centre.1 + tree.depth() + usize::from(!tree.is_sideways);
        let edge = |child: &Placed| {
            let mark = if child.fold == Fold::None { heap.edge(child.id)? } else { Mark::Folded };
            let child_look = heap.look(child.id);
            let part = child_look.part.filter(|_| mark == Mark::Plain && heap.is_heaped(parent.id));
            Some(TreeEdge { child: tree.place(child), look: Look { mark, part }, child_look })
                .filter(|edge| edge.child.1 > lowest + tree.reach)
        };
        let rank = |edge: &TreeEdge| FAINTEST_FIRST.iter().position(|&mark| mark == edge.look.mark);
        let edges = tree.layout.children(parent.id).filter_map(edge);
        let edges = edges.sorted_by_key(|edge| rank(edge).unwrap_or(usize::MAX)).collect();
        Self { centre, look: heap.look(parent.id), edges, tree }
    }

    pub fn draw(&self, canvas: &mut Canvas<'_>) {
        for edge in &self.edges {
            if self.tree.is_sideways {
                self.draw_sideways(canvas, edge);
            } else {
                self.draw_fanned(canvas, edge);
            }
        }
        for edge in &self.edges {
            self.draw_end(canvas, edge);
        }
    }

    /// Draws an edge from the side of the parent's box, or from its bottom for a child right below it.
    fn draw_sideways(&self, canvas: &mut Canvas<'_>, edge: &TreeEdge) {
        let ((x, y), (child_x, child_y)) = (self.centre, edge.child);
        let (pen, style) = (Pen::of(edge.look.mark), canvas.theme.marking(edge.look).lines);
        let [left, right] = self.tree.sides(x);
        let (joint, way) = match child_x {
            _ if child_x < left => ((left, y), LEFT),
            _ if child_x > right => ((right, y), RIGHT),
            _ => ((child_x.clamp(left + 1, right - 1), y + self.tree.depth()), DOWN),
        };
        self.draw_joint(canvas, joint, way, pen);
        let turn = if way == DOWN { joint.0 } else { child_x };
        canvas.line(&[joint, (turn, joint.1), (turn, child_y - self.tree.reach)], pen, style);
        // Draw a fork wherever the edge passes over a child and some edge continues beyond that child.
        for other in self.edges.iter().map(|other| other.child.0).filter(|_| way != DOWN) {
            let is_on_run = (child_x.min(joint.0)..=child_x.max(joint.0)).contains(&other);
            let is_passed = self.edges.iter().any(|beyond| match way {
                LEFT => beyond.child.0 < other,
                _ => beyond.child.0 > other,
            });
            if is_on_run && is_passed && other != joint.0 {
                canvas.glyph((other, y), pen.glyph(LEFT | RIGHT | DOWN), style);
            }
        }
    }

    /// Draws an edge down from the parent to a row that the siblings share, and along it to the child.
    fn draw_fanned(&self, canvas: &mut Canvas<'_>, edge: &TreeEdge) {
        let ((x, y), row) = (self.centre, self.fan_row(edge));
        let (pen, style) = (Pen::of(edge.look.mark), canvas.theme.marking(edge.look).lines);
        let in_row = || {
            self.edges.iter().filter(|other| self.fan_row(other) == row).map(|other| other.child.0)
        };
        let (start, end) = (in_row().fold(x, usize::min), in_row().fold(x, usize::max));
        for column in x.min(edge.child.0)..=x.max(edge.child.0) {
            let has_child = in_row().contains(&column);
            let ways = [
                (column > start, LEFT),
                (column < end, RIGHT),
                (column == x, UP),
                (has_child, DOWN),
            ];
            let ways = ways.iter().filter(|way| way.0).map(|way| way.1).sum();
            canvas.glyph((column, row), pen.glyph(ways), style);
        }
        if self.tree.nodes.has_box() {
            self.draw_joint(canvas, (x, y + self.tree.depth()), DOWN, pen);
        }
        for stem in y + 1 + self.tree.depth()..row {
            canvas.glyph((x, stem), pen.glyph(UPRIGHT), style);
        }
    }

    fn fan_row(&self, edge: &TreeEdge) -> usize {
        edge.child.1 - 1 - self.tree.reach
    }

    fn draw_joint(&self, canvas: &mut Canvas<'_>, at: Vec2, way: usize, pen: Pen) {
        let style = canvas.theme.marking(self.look).lines;
        canvas.glyph(at, Pen::of(self.look.mark).joint(way, pen), style);
    }

    fn draw_end(&self, canvas: &mut Canvas<'_>, edge: &TreeEdge) {
        let (x, y) = edge.child;
        if self.tree.nodes.has_box() {
            let joint = Pen::of(edge.child_look.mark).joint(UP, Pen::of(edge.look.mark));
            let style = canvas.theme.marking(edge.child_look).lines;
            canvas.glyph((x, y - self.tree.reach), joint, style);
        }
        if edge.look.mark == Mark::Broken {
            canvas.glyph((x, self.fan_row(edge)), '✗', canvas.theme.bad);
        }
    }
}

/// Draws the links between roots, dashed and along their tops, so that they are not taken for edges.
pub fn draw_root_list(canvas: &mut Canvas<'_>, tree: &Tree, list: RootList) {
    let roots = tree.layout.nodes.iter().filter(|node| node.parent.is_none());
    for ((x, y), (next_x, next_y)) in roots.map(|root| tree.place(root)).tuple_windows() {
        let start = tree.sides(x)[1] + tree.reach.min(1);
        let end = tree.sides(next_x)[0] + 1 - tree.reach.min(1);
        // The root list wraps to a lower row, so end this row with a dash to show that it continues.
        if next_y > y && next_x <= x && tree.nodes == Nodes::Folded {
            canvas.glyph((start.min(canvas.width().saturating_sub(1)), y), '╌', canvas.theme.faint);
        }
        let Some(length) = end.checked_sub(start).filter(|_| y == next_y) else { continue };
        // Only boxed nodes get arrowheads: beside a bare key, one would look like the `▸ ◂` highlight.
        let link = match (length, list) {
            (3.., RootList::Doubly) if tree.nodes.has_box() => {
                format!("◂{}▸", "╌".repeat(length - 2))
            }
            (2.., RootList::Singly) if tree.nodes.has_box() => {
                format!("{}▸", "╌".repeat(length - 1))
            }
            _ => "╌".repeat(length),
        };
        canvas.put((start, y - tree.reach), &link, canvas.theme.faint);
    }
}
