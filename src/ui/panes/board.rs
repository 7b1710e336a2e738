//! Draws a graph over its table, or Huffman trees. If the diagram does not fit, draws a text list instead.
//!
//! ```text
//! │ (S 0✓ )━━━2━━━(B 2✓ )   │   ╭──14──╮
//! │    │             ║      │   0      1
//! │    7             3      │   5      9
//! │    ╰──[ A 7 ]════╝      │   f      e
//! ```

use std::collections::HashMap;

use itertools::Itertools;

use crate::scene::Mark;
use crate::scene::application::{Board, Diagram, Row};
use crate::ui::board_stage::{BoardStage, MARGIN};
use crate::ui::canvas::{Canvas, Vec2, padded, wrap};
use crate::ui::pen::{self, Pen};

const TOO_SMALL: &str = "Not drawn: it needs a larger window.";
const REASON_ROWS: usize = 2;

/// Draws a graph or Huffman trees. `gliding` has the current positions of the tree nodes that are moving.
pub fn draw(
    canvas: &mut Canvas<'_>,
    board: &Board,
    stage: Option<&BoardStage>,
    gliding: &HashMap<usize, Vec2>,
) {
    canvas.left_rule();
    match (&board.diagram, stage) {
        (Ok(diagram), Some(stage)) if diagram.is_forest() => {
            canvas.put((MARGIN, 0), board.title, canvas.theme.accent);
            draw_trees(canvas, diagram, stage, gliding);
        }
        (Ok(diagram), Some(stage)) => {
            draw_graph(canvas, diagram, stage);
            if let Some(corner) = stage.table {
                draw_rows(canvas, corner, &board.table_lines());
            }
        }
        (Ok(_), None) => draw_list(canvas, board, TOO_SMALL),
        (Err(reason), _) => draw_list(canvas, board, reason),
    }
}

fn draw_list(canvas: &mut Canvas<'_>, board: &Board, reason: &str) {
    let reason = wrap(reason, canvas.width().saturating_sub(MARGIN), REASON_ROWS);
    canvas.column((MARGIN, 0), &reason, canvas.theme.warning);
    let (list, top) = (board.list_lines(), reason.len());
    let rows = canvas.height().saturating_sub(top + 1).max(1);
    let first = (board.focus + 1)
        .saturating_sub(rows.div_ceil(2))
        .min(list.len().saturating_sub(rows))
        .max(1);
    draw_rows(canvas, (MARGIN, top), &list[..1]);
    draw_rows(canvas, (MARGIN, top + 1), &list[first..]);
}

fn draw_rows(canvas: &mut Canvas<'_>, (left, top): Vec2, rows: &[Row]) {
    for (y, row) in (top..).zip(rows) {
        row.iter().fold(left, |x, cell| {
            canvas.put((x, y), &cell.text, canvas.theme.marking(cell.mark).key) + 1
        });
    }
}

/// Edges that the algorithm has chosen are drawn heavy, so that they show without colour.
fn pen(mark: Mark) -> Pen {
    Pen::of(if mark == Mark::Settled { Mark::Highlight } else { mark })
}

/// The brackets around a vertex that the current step involves. `None` for any other vertex.
fn brackets(mark: Mark) -> Option<[char; 2]> {
    matches!(mark, Mark::Swap | Mark::Compare).then(|| pen::brackets(mark.into()))
}

fn draw_graph(canvas: &mut Canvas<'_>, diagram: &Diagram, stage: &BoardStage) {
    let theme = canvas.theme;
    // Highlighted edges are drawn last, so that they are unbroken where two edges cross.
    let links = diagram.links.iter().zip(&stage.routes);
    for (link, route) in
        links.sorted_by_key(|(link, _)| (link.mark != Mark::Plain, link.mark == Mark::Swap))
    {
        let marking = theme.marking(link.mark);
        let cells = route.cells.iter().map(|&cell| stage.place(cell)).collect_vec();
        canvas.line(&cells, pen(link.mark), marking.lines);
        canvas.put(stage.place(route.label), &link.label, marking.key);
        if let (true, &[.., before, end]) = (link.is_directed, &cells[..]) {
            canvas.glyph(before, pen::arrowhead(pen::way(before, end)), marking.lines.bold());
        }
    }
    for (vertex, block) in diagram.vertices.iter().zip(&stage.blocks) {
        let [open, close] = brackets(vertex.mark).unwrap_or(['(', ')']);
        // Every vertex has a background, so that its distance is not taken for an edge's weight.
        let style = match vertex.mark {
            Mark::Plain => theme.vertex,
            Mark::Settled => theme.good.reversed(),
            mark => theme.marking(mark).key,
        };
        let rows = [&vertex.name, &vertex.note];
        let rows = if block.size.1 == 1 {
            vec![rows.iter().join(" ")]
        } else {
            rows.map(String::clone).into()
        };
        let (left, top) = stage.place(block.corner);
        for (y, text) in (top..).zip(rows) {
            let text = padded(text.trim_end(), block.size.0 - 2);
            canvas.put((left, y), &format!("{open}{text}{close}"), style);
        }
    }
}

/// Draws Huffman trees with no boxes and with bits on the edges, so that they are not taken for a heap.
fn draw_trees(
    canvas: &mut Canvas<'_>,
    diagram: &Diagram,
    stage: &BoardStage,
    gliding: &HashMap<usize, Vec2>,
) {
    let theme = canvas.theme;
    let moves = |node: usize| gliding.contains_key(&node);
    let place = |node: usize| {
        gliding.get(&node).copied().unwrap_or_else(|| stage.place(stage.blocks[node].centre()))
    };
    let links = |parent: usize| diagram.links.iter().filter(move |link| link.ends[0] == parent);
    // A new parent appears only once its subtrees have arrived. Moving nodes are drawn over the rest.
    let is_joined = |&node: &usize| moves(node) || links(node).all(|link| !moves(link.ends[1]));
    let nodes = (0..diagram.vertices.len()).rev().filter(is_joined);
    for node in nodes.sorted_by_key(|&node| moves(node)) {
        let (vertex, parent @ (x, y)) = (&diagram.vertices[node], place(node));
        for link in links(node) {
            let child = place(link.ends[1]);
            let style = if link.mark == Mark::Plain {
                theme.good.not_bold()
            } else {
                theme.marking(link.mark).lines
            };
            canvas.line(&[parent, (child.0, y), child], pen(link.mark), style);
            canvas.put((child.0, y + 1), &link.label, style.bold());
        }
        let has_room = diagram.name_width + 2 <= stage.blocks[node].size.0;
        let text = match brackets(vertex.mark).filter(|_| has_room) {
            Some([open, close]) => format!("{open}{}{close}", vertex.name),
            None => vertex.name.clone(),
        };
        canvas.centred((x, y), &text, theme.marking(vertex.mark).key);
        canvas.centred((x, y + 1), &vertex.note, theme.caption.bold());
    }
}
