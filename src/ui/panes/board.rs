//! A graph or code trees over their table, or where those do not fit, a list.
//!
//! ```text
//! │ ( S )━━━2━━━( B )      │   ╭──14──╮
//! │   │           ║        │   0      1
//! │   7           3        │   5      9
//! │   ╰──( A )════╝        │   f      e
//! ```

use itertools::Itertools;

use crate::common::cells::width;
use crate::scene::Mark;
use crate::scene::application::{Board, Diagram, Row, plain};
use crate::ui::canvas::{Canvas, Vec2, padded};
use crate::ui::pen::{self, Pen};
use crate::ui::routing::Field;

/// For the rule that separates it from the heap, and a space.
const MARGIN: usize = 2;
/// The columns and the rows between two vertices of a graph.
const LEAST_GAP: Vec2 = (5, 3);
const USUAL_GAP: usize = 7;
const WIDEST_GAP: Vec2 = (15, 6);
const LIST_WIDTH: usize = 42;
const TABLE_ROWS: usize = 3;

/// Half the width of a vertex. For code trees, half the distance between two leaves.
fn reach(diagram: &Diagram) -> usize {
    (diagram.widest / 2 + 1).max(2)
}

/// The board's preferred width, where it shares `all` columns with the heap.
pub fn wanted_width(board: &Board, all: usize) -> usize {
    let of_diagram = |diagram: &Diagram| match reach(diagram) {
        reach if diagram.is_forest => (diagram.size.0 + 1) * reach.max(3),
        reach => diagram.size.0 * (2 * reach + 1 + USUAL_GAP) - USUAL_GAP + 4,
    };
    let wanted = board.diagram.as_ref().map_or(LIST_WIDTH, of_diagram).max(table_width(board));
    (wanted + MARGIN).max(all / 2)
}

fn table_width(board: &Board) -> usize {
    board.table.len() * (board.cell_width + 1) + 1
}

pub fn draw(canvas: &mut Canvas<'_>, board: &Board) {
    canvas.left_rule();
    if board.diagram.as_ref().and_then(|diagram| draw_diagram(canvas, board, diagram)).is_none() {
        let (list, rows) = (board.list_lines(), canvas.height().saturating_sub(1).max(1));
        let first = (board.focus + 1)
            .saturating_sub(rows.div_ceil(2))
            .min(list.len().saturating_sub(rows))
            .max(1);
        draw_rows(canvas, (MARGIN, 0), &list[..1]);
        draw_rows(canvas, (MARGIN, 1), &list[first..]);
    }
}

/// Draws nothing if it does not fit.
fn draw_diagram(canvas: &mut Canvas<'_>, board: &Board, diagram: &Diagram) -> Option<()> {
    let columns = canvas.width().checked_sub(MARGIN)?;
    if diagram.is_forest {
        return draw_forest(canvas, diagram, board.title, (columns, canvas.height()));
    }
    let table = board.table_lines();
    let spare = columns.checked_sub(
        plain(&table).iter().map(|line| width(line)).fold(table_width(board), usize::max),
    )?;
    let top = draw_graph(canvas, diagram, (columns, canvas.height().checked_sub(TABLE_ROWS)?))?;
    draw_rows(canvas, (MARGIN + spare / 2, top), &table);
    Some(())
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

/// Returns the first row under the graph, or draws nothing if it does not fit.
fn draw_graph(canvas: &mut Canvas<'_>, diagram: &Diagram, room: Vec2) -> Option<usize> {
    let (reach, theme) = (reach(diagram), canvas.theme);
    // Round the vertices a lane is left, for the edges that go outside.
    let (node, lane) = ((2 * reach + 1, 1), (2, 2));
    let gap = |room: usize, count: usize, node: usize, lane: usize| {
        Some(room.checked_sub(count * node + 2 * lane)? / (count - 1).max(1))
    };
    let gap = (
        gap(room.0, diagram.size.0, node.0, lane.0)?.min(WIDEST_GAP.0),
        gap(room.1, diagram.size.1, node.1, lane.1)?.min(WIDEST_GAP.1),
    );
    if gap.0 < LEAST_GAP.0 || gap.1 < LEAST_GAP.1 {
        return None;
    }
    let at = |(column, row): Vec2| {
        (lane.0 + reach + column * (node.0 + gap.0), lane.1 + row * (node.1 + gap.1))
    };
    let last = at((diagram.size.0 - 1, diagram.size.1 - 1));
    let size = (last.0 + reach + 1 + lane.0, last.1 + 1 + lane.1);
    let centres = diagram.vertices.iter().map(|vertex| at(vertex.cell)).collect_vec();
    let routes = Field { centres: &centres, reach, size }.routes(&diagram.links)?;
    let corner = (MARGIN + (room.0 - size.0) / 2, (room.1 - size.1) / 2);
    let place = |(x, y): Vec2| (corner.0 + x, corner.1 + y);
    // Where two edges cross, the one that is lit is whole.
    for (link, route) in diagram
        .links
        .iter()
        .zip(routes)
        .sorted_by_key(|(link, _)| (link.mark != Mark::Plain, link.mark == Mark::Swap))
    {
        let (marking, cells) =
            (theme.marking(link.mark), route.cells.into_iter().map(place).collect_vec());
        canvas.line(&cells, pen(link.mark), marking.lines);
        canvas.put(place(route.label), &link.label, marking.key);
        if let (true, &[.., before, end]) = (link.is_directed, &cells[..]) {
            canvas.glyph(before, pen::arrowhead(pen::way(before, end)), marking.lines.bold());
        }
    }
    for (vertex, centre) in diagram.vertices.iter().zip(centres) {
        let [open, close] = match vertex.mark {
            Mark::Swap | Mark::Compare => pen::brackets(vertex.mark.into()),
            _ => ['(', ')'],
        };
        let style = if vertex.mark == Mark::Settled {
            theme.good.reversed()
        } else {
            theme.marking(vertex.mark).key
        };
        canvas.centred(
            place(centre),
            &format!("{open}{}{close}", padded(&vertex.name, 2 * reach - 1)),
            style,
        );
    }
    Some(corner.1 + size.1)
}

/// Its nodes have no boxes, and its edges carry bits, so it cannot be taken for a heap.
fn draw_forest(canvas: &mut Canvas<'_>, diagram: &Diagram, title: &str, room: Vec2) -> Option<()> {
    let (theme, (columns, rows)) = (canvas.theme, diagram.size);
    let unit = Some((room.0 / (columns + 1)).min(reach(diagram) + 3))
        .filter(|&unit| unit >= reach(diagram))?;
    let pitch =
        Some((room.1.saturating_sub(4) / (rows - 1).max(1)).min(3)).filter(|&pitch| pitch >= 2)?;
    let height = (rows - 1) * pitch + 4;
    let corner = (MARGIN + (room.0 - (columns - 1) * unit) / 2, 1 + (room.1 - height) / 2);
    let place = |nth: usize| {
        (
            corner.0 + diagram.vertices[nth].cell.0 * unit,
            corner.1 + diagram.vertices[nth].cell.1 * pitch,
        )
    };
    canvas.put((MARGIN, 0), title, theme.accent);
    for link in &diagram.links {
        let [parent, child] = link.ends.map(place);
        let style = if link.mark == Mark::Plain {
            theme.good.not_bold()
        } else {
            theme.marking(link.mark).lines
        };
        canvas.line(&[parent, (child.0, parent.1), child], pen(link.mark), style);
        canvas.put((child.0, parent.1 + 1), &link.label, style.bold());
    }
    for (nth, vertex) in diagram.vertices.iter().enumerate() {
        let (x, y) = place(nth);
        canvas.centred((x, y), &vertex.name, theme.marking(vertex.mark).key);
        canvas.centred((x, y + 1), &vertex.note, theme.caption.bold());
    }
    Some(())
}
