//! Draws the names of a code listing's variables next to the nodes and array slots that they point to.

use itertools::Itertools;

use crate::common::cells::width;
use crate::scene::{HeapPanel, Mark, spread};
use crate::ui::canvas::{Canvas, Vec2};
use crate::ui::shape::Tree;
use crate::ui::stage::Stage;

/// The names of the variables that point at one slot, and the preferred position of that text's centre.
struct Label {
    names: String,
    index: usize,
    centre: Vec2,
}

/// Draws the variables' names. Call it after drawing the tree and the array, since it looks for blank cells.
pub fn draw(canvas: &mut Canvas<'_>, heap: &HeapPanel<'_>, stage: &Stage) {
    let floor = stage.tree.as_ref().map_or(0, |tree| tree.top - tree.reach + tree.height());
    let mut labels = Vec::new();
    for at in heap.markers.iter().map(|&(_, at)| at).sorted().dedup() {
        let (names, index) = (heap.marker(at), heap.index(at));
        let in_array = stage.array().and_then(|array| {
            let (x, y) = array.centre(at)?;
            Some((x, (y - array.headroom()).saturating_sub((array.top > floor).into())))
        });
        if let Some(tree) = &stage.tree
            && let Some(node) = tree.layout.node(at)
        {
            let place @ (x, y) = tree.place(node);
            // If the tree has no room for all the names, it gets the short ones; the array shows them all.
            let short = if in_array.is_some() { short_names(heap, at) } else { names.clone() };
            let free = |text| Some((beside(canvas, tree, place, width(text))?, text));
            if let Some((start, text)) = free(&names).or_else(|| free(&short)) {
                canvas.put(start, text, canvas.theme.highlight.lines);
            } else if !short.is_empty() && (in_array.is_none() || tree.nodes.has_box()) {
                labels.push(Label { names: short, index, centre: (x, y + tree.depth().max(1)) });
            }
        }
        labels.extend(in_array.map(|centre| Label { names, index, centre }));
    }
    labels.sort_by_key(|label| (label.centre.1, label.centre.0));
    for row in labels.chunk_by(|a, b| a.centre.1 == b.centre.1) {
        draw_row(canvas, row);
    }
}

/// Only the short variable names at a slot: `i` from `i,largest`. Clipping to `l` could name another variable.
fn short_names(heap: &HeapPanel<'_>, at: usize) -> String {
    let names =
        heap.markers.iter().filter(|(name, slot)| *slot == at && width(name) <= "k/2".len());
    names.map(|(name, _)| name).join(",")
}

/// A blank spot under or beside the node at `(x, y)` where text `cells` wide can start and touch nothing.
fn beside(canvas: &Canvas<'_>, tree: &Tree, (x, y): Vec2, cells: usize) -> Option<Vec2> {
    let ([left, right], under) = (tree.sides(x), y + tree.depth().max(1));
    // Candidates under, right of and left of the node: (text's column, first column to be blank, row).
    let places = [
        (x.saturating_sub(cells / 2), x.saturating_sub(cells / 2 + 1), under),
        (right + 1, right, y),
        (left.saturating_sub(cells), left.saturating_sub(cells + 1), y),
    ];
    let is_free = |&(_, from, row): &_| canvas.is_blank((from, row), cells + 2);
    places.into_iter().find(is_free).map(|(x, _, row)| (x, row))
}

/// Draws a row of labels, spread so as not to overlap. If any is pushed off its slot, all get an `@index`.
fn draw_row(canvas: &mut Canvas<'_>, row: &[Label]) {
    let room = canvas.width();
    let placed = |text: fn(&Label) -> String| {
        let wanted = row.iter().map(|label| (label.centre.0, width(&text(label)))).collect_vec();
        spread(&wanted, 1, room).into_iter().zip(row.iter().map(text)).collect_vec()
    };
    let is_over = |((start, text), label): (&(usize, String), &Label)| {
        (start.saturating_sub(1)..=start + width(text)).contains(&label.centre.0)
    };
    let mut texts = placed(|label| label.names.clone());
    if !texts.iter().zip(row).all(is_over) {
        texts = placed(|label| format!("{}@{}", label.names, label.index));
    }
    let y = row[0].centre.1;
    for (start, text) in &texts {
        canvas.put((*start, y), text, canvas.theme.highlight.lines);
    }
}

/// Draws the centred row for `show positions`, which gives each item's label and its array index.
pub fn draw_positions(canvas: &mut Canvas<'_>, positions: &[(String, Mark)]) {
    let wanted: usize = positions.iter().map(|(text, _)| width(text) + 1).sum();
    let left = canvas.width().saturating_sub(wanted) / 2;
    positions.iter().fold(left, |x, (text, mark)| {
        canvas.put((x, 0), text, canvas.theme.marking(*mark).key) + 1
    });
}
