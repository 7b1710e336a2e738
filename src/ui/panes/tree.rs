//! Draws the heap as a tree: whole, or if it is too large, as one subtree with counts of the hidden nodes.
//!
//! ```text
//!          1╭────╮                          path: 96 +63 › 93 +31 ›
//!    ╭──────┤ 88 ╠══════╗                          80
//!    │      ╰────╯      ║                     ╭────┴────╮
//! 2╭─┴──╮           3╔══╩═╗                  65        61
//!  │ 85 │            ║«99»║                  +14       +14
//!  ╰────╯            ╚════╝
//! ```

use itertools::Itertools;
use ratatui::style::Style;

use super::Picture;
use super::edges::{self, ChildEdges};
use crate::common::cells::width;
use crate::common::item::Face;
use crate::scene::motion::Depiction;
use crate::scene::{Fold, HeapPanel, Placed};
use crate::ui::canvas::Canvas;
use crate::ui::chip::Chip;
use crate::ui::pen::{ACROSS, DOWN, LEFT, Pen, RIGHT, UP, UPRIGHT, superscript};
use crate::ui::shape::{Nodes, Tree};
use crate::ui::stage::Stage;

pub fn draw(canvas: &mut Canvas<'_>, picture: Picture<'_>, tree: &Tree) {
    let (heap, layout) = (picture.heap, &tree.layout);
    if layout.nodes.is_empty() {
        canvas.centred(tree.apex(), "empty", canvas.theme.faint);
    }
    if let Some(list) = heap.root_list() {
        edges::draw_root_list(canvas, tree, list);
    }
    // Moved subtrees are drawn over the other nodes, and all keys are drawn after all lines.
    let nodes = layout.nodes.iter().sorted_by_key(|node| heap.is_moved(node.id)).collect_vec();
    for node in nodes.iter().filter(|_| tree.nodes.has_box()) {
        draw_box(canvas, heap, node, tree);
    }
    for parent in &nodes {
        let centre @ (x, y) = tree.place(parent);
        if parent.hidden == 0 {
            ChildEdges::of(heap, tree, parent).draw(canvas);
        } else {
            let at = if parent.fold == Fold::Count { centre } else { (x, y + 1 + tree.depth()) };
            canvas.centred(at, &format!("+{}", parent.hidden), canvas.theme.faint);
        }
    }
    for node in nodes.iter().filter(|node| node.fold != Fold::Count) {
        draw_tags(canvas, heap, node, tree);
        picture.key(canvas, Depiction::Tree, node.id, tree.place(node), &tree.chip(heap, node.id));
    }
    draw_path(canvas, heap, tree);
}

fn draw_box(canvas: &mut Canvas<'_>, heap: &HeapPanel<'_>, node: &Placed, tree: &Tree) {
    let (look, (x, y)) = (heap.look(node.id), tree.place(node));
    let (pen, marking) = (Pen::of(look.mark), canvas.theme.marking(look));
    let ([left, right], top, floor) = (tree.sides(x), y - tree.reach, y + tree.depth());
    let rule = pen.glyph(ACROSS).to_string().repeat(tree.inner);
    for (row, turn) in [(top, DOWN), (floor, UP)] {
        let border = format!("{}{rule}{}", pen.glyph(turn | RIGHT), pen.glyph(turn | LEFT));
        canvas.put((left, row), &border, marking.lines);
    }
    // A tall box is filled with the key's background colour. In a short one the key fills it already.
    let ground = marking.key.bg.filter(|_| floor - top > 2);
    let ground = ground.map_or(Style::new(), |colour| Style::new().bg(colour));
    for row in top + 1..floor {
        canvas.glyph((left, row), pen.glyph(UPRIGHT), marking.lines);
        canvas.put((left + 1, row), &" ".repeat(tree.inner), ground);
        canvas.glyph((right, row), pen.glyph(UPRIGHT), marking.lines);
    }
    // Put the index inside the box's top border on a crowded level, where beside it would be ambiguous.
    let index = heap.index(node.id).to_string();
    let outside = left.checked_sub(index.len()).filter(|_| tree.gap_beside(node) >= 2);
    let in_lid = (left + index.len() < x).then_some(left + 1);
    if let Some(start) = outside.or(in_lid).filter(|_| heap.has_array()) {
        canvas.put((start, top), &index, canvas.theme.faint);
    }
}

/// The indices of a tree that has no boxes, each before its key, or under it on a crowded last
/// level. They are drawn only where nothing else is.
pub fn draw_bare_indices(canvas: &mut Canvas<'_>, heap: &HeapPanel<'_>, stage: &Stage) {
    let is_bare = |tree: &&Tree| tree.nodes == Nodes::Compact && heap.has_array();
    let Some(tree) = stage.tree.as_ref().filter(is_bare) else { return };
    let floor = stage.array().map_or(canvas.height(), |array| array.top);
    let label = |at| format!("@{}", heap.index(at));
    let widest = label(heap.shown().saturating_sub(1)).len();
    for node in &tree.layout.nodes {
        let ((x, y), label) = (tree.place(node), label(node.id));
        let is_under = node.level + 1 == tree.layout.levels && tree.gap_beside(node) < widest;
        let (column, row) = if is_under {
            (x.saturating_sub(label.len().div_ceil(2)), y + 1 + tree.depth())
        } else {
            (x.saturating_sub(tree.inner / 2 + label.len()), y)
        };
        let margin = column.min(if is_under { 1 } else { 2 });
        if row < floor && canvas.is_blank((column - margin, row), margin + label.len()) {
            canvas.put((column, row), &label, canvas.theme.faint);
        }
    }
}

/// Draws a node's null path length, and the heap's `min` or `max` pointer if it points at this node.
fn draw_tags(canvas: &mut Canvas<'_>, heap: &HeapPanel<'_>, node: &Placed, tree: &Tree) {
    let ((x, y), style) = (tree.place(node), canvas.theme.accent);
    let top = y - tree.reach;
    if let Some(npl) = heap.npl(node.id) {
        let corner = (x + tree.inner.div_ceil(2) + tree.reach.min(1), top);
        canvas.put(corner, &superscript(npl.unsigned_abs() as usize), style);
    }
    match heap.pointer().filter(|&(root, _)| root == node.id) {
        Some((_, name)) if tree.nodes.has_box() => {
            canvas.centred((x, top.saturating_sub(1)), name, style);
            canvas.glyph((x, top), '▼', style);
        }
        Some((_, name)) => {
            canvas.put(
                (x.saturating_sub(name.len()), top.saturating_sub(1)),
                &format!("{name}▼"),
                style,
            );
        }
        None => {}
    }
}

/// Draws the path from the heap's root to the subtree on view, with the number of nodes in each side branch.
/// The middle of a long path is left out.
fn draw_path(canvas: &mut Canvas<'_>, heap: &HeapPanel<'_>, tree: &Tree) {
    let mut path = tree.layout.path.clone();
    let Some(top) = tree.layout.nodes.first().filter(|_| !path.is_empty()) else { return };
    let ending = format!("@{}", heap.index(top.id));
    let cells = |at: usize| (width(&heap.face(at).main).max(2) + 2).min(tree.inner);
    let aside = |count: usize| if count == 0 { String::new() } else { format!("+{count} ") };
    let room = canvas.width().saturating_sub(ending.len() + 12);
    let step = |&(at, count): &(usize, usize)| cells(at) + aside(count).len() + 1;
    while path.len() > 1 && path.iter().map(step).sum::<usize>() > room {
        path.remove(1);
    }
    let is_cut = path.len() < tree.layout.path.len();
    let mut x = canvas.put((1, 0), "path:", canvas.theme.faint);
    for (nth, (at, count)) in path.into_iter().enumerate() {
        let face = Face { note: String::new(), ..heap.face(at) };
        Chip { face, ..Chip::of(heap, at, cells(at)) }.draw(canvas, (x + cells(at) / 2, 0));
        let arrow = if is_cut && nth == 0 { "› … ›" } else { "›" };
        x = canvas.put((x + cells(at), 0), &(aside(count) + arrow), canvas.theme.faint);
    }
    canvas.put((x + 1, 0), &ending, canvas.theme.faint);
}
