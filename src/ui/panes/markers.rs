//! The variables of the code on view, at the nodes and the slots that they point to.

use itertools::Itertools;

use crate::common::cells::width;
use crate::scene::{HeapPanel, Mark};
use crate::ui::canvas::{Canvas, Vec2};
use crate::ui::shape::Tree;
use crate::ui::stage::Stage;

/// Comes after the tree and the array, since a name goes where they have left room.
pub fn draw(canvas: &mut Canvas<'_>, heap: &HeapPanel<'_>, stage: &Stage) {
    let style = canvas.theme.highlight.lines;
    let floor = stage.tree.as_ref().map_or(0, |tree| tree.top - tree.reach + tree.height());
    for at in heap.markers.iter().map(|&(_, at)| at).sorted().dedup() {
        let name = heap.marker(at);
        let centred = |x: usize| x.saturating_sub(width(&name) / 2);
        if let Some(tree) = &stage.tree
            && let Some(node) = tree.layout.node(at)
        {
            let (place, name) = beside(canvas, tree, tree.place(node), &name);
            canvas.put(place, name, style);
        }
        if let Some(array) = stage.array()
            && let Some((x, y)) = array.centre(at)
        {
            let row = (y - array.headroom()).saturating_sub((array.top > floor).into());
            // A long name on the slot before this one pushes it aside.
            let is_free =
                |&x: &usize| canvas.is_blank((x.saturating_sub(1), row), width(&name) + 1);
            let free = (centred(x)..=x + 1).find(is_free);
            canvas.put((free.unwrap_or(centred(x)), row), &name, style);
        }
    }
}

/// A place by a node where a name touches nothing else. In a crowd, its first letter stands for it.
fn beside<'a>(canvas: &Canvas<'_>, tree: &Tree, (x, y): Vec2, name: &'a str) -> (Vec2, &'a str) {
    let ([left, right], under) = (tree.sides(x), y + tree.depth().max(1));
    let free = |name: &'a str| {
        let cells = width(name);
        // Each is where the name starts, and where its blank cells do.
        let places = [
            (x.saturating_sub(cells / 2), x.saturating_sub(cells / 2 + 1), under),
            (right + 1, right, y),
            (left.saturating_sub(cells), left.saturating_sub(cells + 1), y),
        ];
        let is_free = |&(_, from, row): &_| canvas.is_blank((from, row), cells + 2);
        places.into_iter().find(is_free).map(|(x, _, row)| ((x, row), name))
    };
    let initial = name.split_inclusive(|_| true).next().unwrap_or(name);
    free(name).or_else(|| free(initial)).unwrap_or(((x, under), initial))
}

/// The row from each label to its index, in the middle of the canvas.
pub fn draw_positions(canvas: &mut Canvas<'_>, positions: &[(String, Mark)]) {
    let wanted: usize = positions.iter().map(|(text, _)| width(text) + 1).sum();
    let left = canvas.width().saturating_sub(wanted) / 2;
    positions.iter().fold(left, |x, (text, mark)| {
        canvas.put((x, 0), text, canvas.theme.marking(*mark).key) + 1
    });
}
