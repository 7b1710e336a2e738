//! Fitting a tree and an array into a rectangle: boxed if they fit, else compact, else folded.
//!
//! The result depends on the room reserved and not on what the heap holds, so nothing jumps. Only a
//! folded tree and a scrolling array follow the action, and they do so a page at a time.

use super::canvas::Point;
use crate::scene::{HeapPanel, Layout, Placed};
use crate::timeline::Extent;

/// The widest key or note that is drawn whole.
const WIDEST: usize = 22;
const BOXED_ARRAY_ROWS: usize = 4;

pub struct Stage {
    pub tree: Option<Tree>,
    pub array: Array,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Nodes {
    Boxed,
    Compact,
    /// Compact, and only a subtree: the path to it goes above, and counts below.
    Folded,
}

pub struct Tree {
    pub nodes: Nodes,
    /// The cells inside a node, brackets included.
    pub inner: usize,
    pub has_notes: bool,
    pub layout: Layout,
    left: usize,
    spread: usize,
    /// The row of the root's key.
    top: usize,
    pitch: usize,
}

pub struct Array {
    pub is_boxed: bool,
    pub inner: usize,
    pub has_notes: bool,
    pub cells: Vec<Cell>,
    pub scrolls: bool,
    columns: usize,
    left: usize,
    /// The first row, which holds indices.
    top: usize,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Cell {
    /// The unused slot 0 of an exercise.
    Zero,
    Slot(usize),
    /// Slots scrolled out of view.
    Gap,
}

struct Fitter<'a> {
    heap: &'a HeapPanel<'a>,
    width: usize,
    height: usize,
    focus: [usize; 2],
}

impl Stage {
    /// `focus` names nodes to keep in view in place of those that the step is about.
    pub fn fit(heap: &HeapPanel<'_>, focus: Option<[usize; 2]>, (width, height): Point) -> Self {
        let focus = focus.or(heap.focus()).unwrap_or_default();
        let fitter = Fitter { heap, width, height, focus };
        let line = heap.room.line.union(Extent { len: heap.shown().max(1), main: 2, note: 0 });
        // With no script to go by, leave room to grow: 15 nodes in a binary heap.
        let grown = line.with_len(heap.rounded_up(line.len.max(8)));
        let script = heap.room.script.map(|script| script.union(line));
        let whole = |extent, nodes| fitter.unfolded(extent, nodes, false);
        let roomy = |nodes| {
            whole(grown, nodes).filter(|stage| nodes == Nodes::Compact || stage.array.is_boxed)
        };
        let styles = [Nodes::Boxed, Nodes::Compact];
        (styles.into_iter().find_map(|nodes| whole(script?, nodes)))
            .or_else(|| {
                styles.into_iter().find_map(|nodes| roomy(nodes).or_else(|| whole(line, nodes)))
            })
            .or_else(|| styles.into_iter().find_map(|nodes| fitter.unfolded(line, nodes, true)))
            .unwrap_or_else(|| fitter.folded(line))
    }

    /// How much of the heap is shown and how well, for telling whether side panes would cost any.
    pub fn quality(&self) -> impl PartialEq + use<> {
        (
            self.tree.as_ref().map(|tree| (tree.nodes, tree.layout.levels, tree.inner)),
            self.array.scrolls,
        )
    }

    /// The slot, of the first `len`, that is drawn at a point in either picture.
    pub fn slot_at(&self, (x, y): Point, len: usize) -> Option<usize> {
        let is_hit = |(centre_x, centre_y): Point, inner: usize, reach: usize| {
            (centre_x.saturating_sub(inner / 2 + reach)..centre_x + inner.div_ceil(2) + reach)
                .contains(&x)
                && y.abs_diff(centre_y) <= 1
        };
        let in_tree =
            self.tree.as_ref().and_then(|tree| {
                let reach = usize::from(tree.nodes == Nodes::Boxed);
                tree.layout.nodes.iter().map(|node| node.id).filter(|&at| at < len).find(|&at| {
                    tree.centre(at).is_some_and(|centre| is_hit(centre, tree.inner, reach))
                })
            });
        let slots = self
            .array
            .cells
            .iter()
            .filter_map(|&cell| if let Cell::Slot(at) = cell { Some(at) } else { None });
        in_tree.or_else(|| {
            slots.filter(|&at| at < len).find(|&at| {
                self.array.centre(at).is_some_and(|centre| is_hit(centre, self.array.inner, 0))
            })
        })
    }
}

impl Fitter<'_> {
    fn inner(extent: Extent) -> usize {
        (extent.main.min(WIDEST) + 2).max(extent.note.min(WIDEST))
    }

    fn unfolded(&self, extent: Extent, nodes: Nodes, scrolls: bool) -> Option<Stage> {
        let (inner, has_notes) = (Self::inner(extent), extent.note > 0);
        let note_rows = usize::from(has_notes);
        let (node_width, node_height) =
            if nodes == Nodes::Boxed { (inner + 3, 3) } else { (inner + note_rows, 1 + note_rows) };
        let layout = self.heap.layout_within(extent.len, self.width / node_width)?;
        let (levels, leaves) = (layout.levels, layout.columns);
        // Binary edges leave by the sides of a box. Others need a row to fan out in.
        let mut pitch = node_height + usize::from(nodes != Nodes::Boxed || !layout.is_binary);
        let spare = self.height.checked_sub((levels - 1) * pitch + node_height)?;
        let mut array = if scrolls {
            (spare >= BOXED_ARRAY_ROWS).then(|| self.scrolling(extent))?
        } else {
            self.whole_array(extent, spare)?
        };
        let mut spare = spare - array.height();
        if nodes == Nodes::Boxed && spare >= levels + 4 {
            (pitch, spare) = (pitch + 1, spare - (levels - 1));
        }
        let gap = spare.div_ceil(3).min(2);
        // In a tall window the array stays near the sentence that explains it.
        let top = (spare - gap) - (spare - gap).div_ceil(2).min(4);
        array.top = top + (levels - 1) * pitch + node_height + gap;
        let spread = self.width.min(leaves.max(4) * (node_width + 8));
        let (left, top) = ((self.width - spread) / 2, top + usize::from(nodes == Nodes::Boxed));
        Some(Stage {
            tree: Some(Tree { nodes, inner, has_notes, layout, left, spread, top, pitch }),
            array,
        })
    }

    fn folded(&self, extent: Extent) -> Stage {
        let mut array = self.scrolling(extent);
        array.top = self.height.saturating_sub(BOXED_ARRAY_ROWS);
        let has_notes = extent.note > 0;
        let pitch = 2 + usize::from(has_notes);
        // A column also has to hold the count of a folded branch.
        let inner = Self::inner(extent)
            .max(digits(extent.len) + 1)
            .min((self.width / self.heap.fewest_columns()).saturating_sub(1));
        let room = (
            self.width / (inner + usize::from(has_notes)).max(1),
            array.top.saturating_sub(1) / pitch,
        );
        let tree =
            self.heap.folded(extent.len, self.focus, room).filter(|_| inner > 3).map(|layout| {
                let top = 1 + (array.top - 1 - layout.levels * pitch) / 2;
                Tree {
                    nodes: Nodes::Folded,
                    inner,
                    has_notes,
                    layout,
                    left: 0,
                    spread: self.width,
                    top,
                    pitch,
                }
            });
        Stage { tree, array }
    }

    fn empty_array(&self, extent: Extent, is_boxed: bool) -> Array {
        let inner = Self::inner(extent)
            .max(digits(self.heap.index(extent.len)) + 1)
            .min(self.width.saturating_sub(10) / 2)
            .max(3);
        let mut array = Array {
            is_boxed,
            inner,
            has_notes: extent.note > 0,
            cells: Vec::new(),
            scrolls: false,
            columns: 1,
            left: 0,
            top: 0,
        };
        array.columns = (self.width.saturating_sub(1) / array.pitch()).max(1);
        array
    }

    fn slot_zero(&self) -> Option<Cell> {
        self.heap.slot_zero().map(|_| Cell::Zero)
    }

    fn whole_array(&self, extent: Extent, height: usize) -> Option<Array> {
        let cells = extent.len + usize::from(self.slot_zero().is_some());
        let rows = |array: &Array| cells.div_ceil(array.columns);
        let fitting = [true, false].map(|is_boxed| self.empty_array(extent, is_boxed)).into_iter();
        // One plain row reads better than two boxed ones.
        let mut array =
            fitting.filter(|array| rows(array) * array.row_height() <= height).min_by_key(rows)?;
        array.columns = cells.div_ceil(rows(&array));
        array.cells = self.slot_zero().into_iter().chain((0..extent.len).map(Cell::Slot)).collect();
        Some(array.centred(self.width))
    }

    /// One row, showing the page that holds both active cells, or half a page around each.
    fn scrolling(&self, extent: Extent) -> Array {
        let mut array = self.empty_array(extent, true);
        let len = self.heap.shown();
        let (low, high) = (self.focus[0].min(self.focus[1]), self.focus[0].max(self.focus[1]));
        let page = |at: usize, size: usize| {
            let start = (at / size * size).min(len.saturating_sub(size));
            start..len.min(start + size)
        };
        let room = array.columns.saturating_sub(2).max(1);
        let runs = match page(low, room) {
            one if one.contains(&high) || array.columns < 3 => [one, 0..0],
            _ if high - low < room => [low..len.min(low + room), 0..0],
            _ => {
                let half = (array.columns.saturating_sub(3) / 2).max(1);
                [page(low, half), page(high, half)]
            }
        };
        let mut next = 0;
        for at in runs.into_iter().flatten() {
            match at.cmp(&next) {
                std::cmp::Ordering::Less => continue,
                std::cmp::Ordering::Greater => array.cells.push(Cell::Gap),
                std::cmp::Ordering::Equal => {
                    array.cells.extend(self.slot_zero().filter(|_| at == 0));
                }
            }
            array.cells.push(Cell::Slot(at));
            next = at + 1;
        }
        array.cells.extend((next < len).then_some(Cell::Gap));
        // In a very narrow window the active cells matter more than the signs that there is more.
        while array.cells.len() > array.columns
            && let Some(gap) = array.cells.iter().rposition(|cell| !matches!(cell, Cell::Slot(_)))
        {
            array.cells.remove(gap);
        }
        Array { scrolls: true, ..array }.centred(self.width)
    }
}

fn digits(number: usize) -> usize {
    number.checked_ilog10().map_or(1, |log| log as usize + 1)
}

impl Tree {
    /// The middle of a node's key.
    pub fn place(&self, node: &Placed) -> Point {
        (self.left + node.across.of(self.spread), self.top + node.level * self.pitch)
    }

    /// The same, if the node is in view.
    pub fn centre(&self, id: usize) -> Option<Point> {
        self.layout.node(id).map(|node| self.place(node))
    }

    /// Where the root is or would be.
    pub fn apex(&self) -> Point {
        (self.left + self.layout.top.of(self.spread), self.top)
    }

    /// The free columns between a box and its neighbour on the same level.
    pub fn gap_beside(&self, node: &Placed) -> usize {
        (self.spread / node.peers).saturating_sub(self.inner + 2)
    }
}

impl Array {
    fn centred(self, width: usize) -> Self {
        Self { left: width.saturating_sub(self.columns * self.pitch() + 1) / 2, ..self }
    }

    fn pitch(&self) -> usize {
        self.inner + usize::from(self.is_boxed || self.has_notes)
    }

    /// Indices, keys, notes or a border, and the pair.
    pub fn row_height(&self) -> usize {
        if self.is_boxed || self.has_notes { BOXED_ARRAY_ROWS } else { 3 }
    }

    fn height(&self) -> usize {
        self.cells.len().div_ceil(self.columns).max(1) * self.row_height()
    }

    /// The columns that the rows span.
    pub fn span(&self) -> [usize; 2] {
        [self.left, self.left + self.columns * self.pitch()]
    }

    pub fn starts_row(&self, nth: usize) -> bool {
        nth.is_multiple_of(self.columns)
    }

    /// The middle of the `nth` cell's key.
    pub fn cell_centre(&self, nth: usize) -> Point {
        (
            self.left + 1 + nth % self.columns * self.pitch() + self.inner / 2,
            self.top + nth / self.columns * self.row_height() + 1,
        )
    }

    pub fn centre(&self, at: usize) -> Option<Point> {
        self.cells.iter().position(|&cell| cell == Cell::Slot(at)).map(|nth| self.cell_centre(nth))
    }
}
