//! Draws the heap's array, in one of three border styles.
//!
//! ```text
//!    1    2    3    4    5
//! ┌────┬────┬────┬────┬────┐        1    2    3    4    5         1   2   3   4   5
//! │ 88 │«99»│ 83 │ 72 │«85»│     │ 88 │«99»│ 83 │ 72 │«85»│      88 «99» 83  72 «85»
//! └────┴────┴────┴────┴────┘     └────┴──╚════ swap ════╝─┘           ╚══ swap ═══╝
//!         ╚════ swap ════╝
//! ```

use super::Picture;
use crate::common::cells::width;
use crate::scene::motion::Depiction;
use crate::scene::{Mark, Pair};
use crate::ui::canvas::{Canvas, Vec2};
use crate::ui::pen::{ACROSS, LEFT, Pen, RIGHT, UP};
use crate::ui::strip::{Array, ArrayCell, Walls};

pub fn draw(canvas: &mut Canvas<'_>, picture: Picture<'_>, array: &Array) {
    let (heap, theme) = (picture.heap, canvas.theme);
    let shown = heap.shown();
    let is_used = |nth: usize| match array.cells.get(nth) {
        Some(&ArrayCell::Slot(at)) => at < shown,
        cell => cell.is_some(),
    };
    for (nth, &cell) in array.cells.iter().enumerate() {
        let (x, y) = array.cell_centre(nth);
        if array.walls != Walls::None && is_used(nth) {
            let is_last = array.starts_row(nth + 1) || !is_used(nth + 1);
            draw_box(canvas, (x, y), array, [array.starts_row(nth), is_last]);
        }
        match cell {
            ArrayCell::Gap => canvas.centred((x, y), "…", theme.faint),
            ArrayCell::Zero => {
                canvas.centred((x, y - array.headroom()), "0", theme.faint);
                canvas.centred((x, y), heap.slot_zero().unwrap_or("—"), theme.faint);
            }
            ArrayCell::Slot(at) if at >= shown => canvas.centred((x, y), "·", theme.ghost),
            ArrayCell::Slot(at) => {
                let mark = heap.mark(at);
                let style = if matches!(mark, Mark::Plain | Mark::Trail | Mark::Sorted) {
                    theme.faint
                } else {
                    theme.marking(heap.look(at)).lines
                };
                canvas.centred((x, y - array.headroom()), &heap.index(at).to_string(), style);
                picture.key(canvas, Depiction::Array, at, (x, y), &array.chip(heap, at));
            }
        }
    }
    let has_brace = heap.pair.is_none_or(|pair| pair.from.max(pair.to) < heap.sorted().start);
    if has_brace {
        draw_sorted(canvas, picture, array);
    }
    if let Some(pair) = heap.pair {
        let brace = heap.sorted().next().filter(|_| has_brace).and_then(|at| foot(array, at));
        draw_pair(canvas, pair, array, brace.map(|(x, y)| (x - array.inner / 2, y)));
    }
}

fn draw_box(canvas: &mut Canvas<'_>, (x, y): Vec2, array: &Array, [is_first, is_last]: [bool; 2]) {
    // Each kind of row in a cell's box: its left, middle and right joints, and the filler between them.
    let (lid, side, floor) = ((['┌', '┬', '┐'], "─"), (['│'; 3], " "), (['└', '┴', '┘'], "─"));
    let inner = array.inner;
    let has_lid = array.walls == Walls::Closed;
    let rows = has_lid
        .then_some(lid)
        .into_iter()
        .chain(std::iter::repeat_n(side, array.key_rows() + usize::from(array.has_notes)))
        .chain([floor]);
    for (row, (joints, fill)) in (y + 1 - array.headroom()..).zip(rows) {
        let (left, right) = (joints[usize::from(!is_first)], joints[1 + usize::from(is_last)]);
        let text = format!("{left}{}{right}", fill.repeat(inner));
        canvas.put((x - inner / 2 - 1, row), &text, canvas.theme.lines);
    }
}

/// The point under a cell where the line for a swap, comparison or move ends.
fn foot(array: &Array, at: usize) -> Option<Vec2> {
    array.centre(at).map(|(x, y)| (x, y + array.legroom()))
}

/// A horizontal line under the array, with these glyphs at its ends.
fn rule(canvas: &mut Canvas<'_>, [start, end]: [usize; 2], y: usize, ends: [char; 2], mark: Mark) {
    let line = Pen::of(mark).glyph(ACROSS).to_string().repeat(end.saturating_sub(start + 1));
    let style = canvas.theme.marking(mark).lines;
    canvas.put((start, y), &format!("{}{line}{}", ends[0], ends[1]), style);
}

/// Writes `word` in the middle of a horizontal line, or beside the line if that is too short. `taken` is where
/// something else starts on the right, which the word should not cover.
fn label(
    canvas: &mut Canvas<'_>,
    [start, end]: [usize; 2],
    y: usize,
    (word, mark): (&str, Mark),
    taken: Option<Vec2>,
) {
    let label = format!(" {word} ");
    let cells = width(&label);
    let taken = taken.filter(|&(_, row)| row == y && start >= cells);
    let x = if end.saturating_sub(start) > cells {
        start + (end - start + 1 - cells) / 2
    } else if end + 1 + cells <= taken.map_or(canvas.width(), |(x, _)| x) {
        end + 1
    } else {
        start.saturating_sub(cells)
    };
    canvas.put((x, y), &label, canvas.theme.marking(mark).lines.bold());
}

/// Draws the labelled line between the step's two cells. `brace` is where the sorted cells' brace starts.
fn draw_pair(canvas: &mut Canvas<'_>, pair: Pair, array: &Array, brace: Option<Vec2>) {
    let word = (pair.word(), pair.mark);
    let (Some(first), Some(second)) =
        (foot(array, pair.from.min(pair.to)), foot(array, pair.from.max(pair.to)))
    else {
        return;
    };
    let pen = Pen::of(pair.mark);
    // A move has an arrowhead at the slot that the key goes to.
    let goes_right = (pair.mark == Mark::Active).then_some(pair.to > pair.from);
    let open = if goes_right == Some(false) { '▲' } else { pen.glyph(UP | RIGHT) };
    let close = if goes_right == Some(true) { '▲' } else { pen.glyph(UP | LEFT) };
    if first.1 == second.1 {
        rule(canvas, [first.0, second.0], first.1, [open, close], pair.mark);
        label(canvas, [first.0, second.0], first.1, word, brace);
        return;
    }
    // The second cell is in a lower row: run the line down beside that cell, and end it over the cell's index.
    let (style, above) = (canvas.theme.marking(pair.mark).lines, second.1 - array.row_height());
    let wall =
        if above == first.1 { second.0 } else { second.0.saturating_sub(array.inner / 2 + 1) };
    let corners = [
        (first.0, first.1 - 1),
        first,
        (wall, first.1),
        (wall, above),
        (second.0, above),
        (second.0, above + 1),
    ];
    canvas.line(&corners, pen, style);
    match goes_right {
        Some(false) => canvas.glyph(first, '▲', style),
        Some(true) => canvas.glyph((second.0, above + 1), '▼', style),
        None => {}
    }
    label(canvas, [first.0.min(wall), first.0.max(wall)], first.1, word, brace);
}

/// Draws a brace under the cells that heapsort has finished with, in each row that has some.
fn draw_sorted(canvas: &mut Canvas<'_>, picture: Picture<'_>, array: &Array) {
    let sorted = picture.heap.sorted();
    let tail = array.slots().filter(|(at, _)| sorted.contains(at));
    let tail = tail.map(|(_, (x, y))| (x, y + array.legroom()));
    for row in tail.collect::<Vec<_>>().chunk_by(|a, b| a.1 == b.1) {
        let ((first, y), (last, _)) = (row[0], row[row.len() - 1]);
        let ends = [first - array.inner / 2, last + array.inner.div_ceil(2) - 1];
        rule(canvas, ends, y, ['╰', '╯'], Mark::Sorted);
        label(canvas, ends, y, ("sorted", Mark::Sorted), None);
    }
}
