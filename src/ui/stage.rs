//! Fitting a tree and an array into a rectangle: boxed if they fit, else compact, else folded.
//!
//! The result depends on the room reserved and not on what the heap holds, so nothing jumps. Only a
//! folded tree and a scrolling array follow the action, and they do so a page at a time.

use super::canvas::Point;
use crate::heap::Arity;
use crate::scene::{Packed, Scene, Spot};
use crate::timeline::Extent;

/// The widest key or note that is drawn whole.
const WIDEST: usize = 22;
const BOXED_ARRAY_ROWS: usize = 4;

/// The room to leave for a heap.
#[derive(Clone, Copy, Default)]
pub struct Room {
    /// For the whole script, which is used if it fits.
    pub script: Option<Extent>,
    pub line: Extent,
}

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
    pub root: usize,
    pub levels: usize,
    arity: Arity,
    packed: Option<Packed>,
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
    scene: &'a Scene<'a>,
    arity: Arity,
    width: usize,
    height: usize,
    focus: [usize; 2],
}

impl Stage {
    /// `focus` names nodes to keep in view in place of those that the step is about.
    pub fn fit(
        scene: &Scene<'_>,
        room: Room,
        focus: Option<[usize; 2]>,
        (width, height): Point,
    ) -> Self {
        let focus = focus.or(scene.focus()).unwrap_or_default();
        let fitter = Fitter { scene, arity: scene.settings.arity, width, height, focus };
        let line = room.line.union(Extent { len: scene.shown().max(1), main: 2, note: 0 });
        // With no script to go by, leave room to grow: 15 nodes in a binary heap.
        let grown = line.with_len(fitter.arity.capacity(fitter.arity.levels(line.len.max(8))));
        let script = room.script.map(|script| script.union(line));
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
        (self.tree.as_ref().map(|tree| (tree.nodes, tree.levels, tree.inner)), self.array.scrolls)
    }

    /// The slot, of the first `len`, that is drawn at a point in either picture.
    pub fn slot_at(&self, (x, y): Point, len: usize) -> Option<usize> {
        let is_hit = |(centre_x, centre_y): Point, inner: usize, reach: usize| {
            (centre_x.saturating_sub(inner / 2 + reach)..centre_x + inner.div_ceil(2) + reach)
                .contains(&x)
                && y.abs_diff(centre_y) <= 1
        };
        let in_tree = self.tree.as_ref().and_then(|tree| {
            let reach = usize::from(tree.nodes == Nodes::Boxed);
            tree.visible(len)
                .find(|&at| tree.centre(at).is_some_and(|centre| is_hit(centre, tree.inner, reach)))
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
    fn leaves(&self, levels: usize) -> usize {
        (1..levels).fold(1_usize, |leaves, _| leaves.saturating_mul(self.arity.get()))
    }

    fn inner(extent: Extent) -> usize {
        (extent.main.min(WIDEST) + 2).max(extent.note.min(WIDEST))
    }

    fn unfolded(&self, extent: Extent, nodes: Nodes, scrolls: bool) -> Option<Stage> {
        let (levels, inner, has_notes) =
            (self.arity.levels(extent.len), Self::inner(extent), extent.note > 0);
        let (node_width, node_height, mut pitch) = match nodes {
            // Binary edges leave by the sides of a box. Others need a row to fan out in.
            Nodes::Boxed => (inner + 3, 3, if self.arity == Arity::BINARY { 3 } else { 4 }),
            _ => (
                inner + usize::from(has_notes),
                1 + usize::from(has_notes),
                2 + usize::from(has_notes),
            ),
        };
        let room = self.width / node_width;
        let packed = (self.leaves(levels) > room && extent.len < 2 * room)
            .then(|| Packed::new(extent.len, self.arity));
        let leaves = Some(packed.as_ref().map_or(self.leaves(levels), |packed| packed.columns))
            .filter(|&leaves| leaves <= room)?;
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
            tree: Some(Tree {
                nodes,
                inner,
                has_notes,
                root: 0,
                levels,
                arity: self.arity,
                packed,
                left,
                spread,
                top,
                pitch,
            }),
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
            .min((self.width / self.arity.get()).saturating_sub(1));
        let all = self.arity.levels(extent.len);
        let fits = |&levels: &usize| {
            self.leaves(levels).saturating_mul(inner + usize::from(has_notes)) <= self.width
                && levels * pitch < array.top
        };
        let tree = (2..=all).take_while(fits).last().filter(|_| inner > 3).map(|levels| {
            // Pages share a level, so a parent and its child are always on one.
            let deepest = self.focus[0].max(self.focus[1]);
            let depth = self.arity.depth(deepest);
            let root_depth =
                (depth.saturating_sub(1) / (levels - 1) * (levels - 1)).min(all - levels);
            let root = self.arity.lineage(deepest).nth(depth - root_depth).unwrap_or(0);
            let top = 1 + (array.top - 1 - levels * pitch) / 2;
            Tree {
                nodes: Nodes::Folded,
                inner,
                has_notes,
                root,
                levels,
                arity: self.arity,
                packed: None,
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
            .max(digits(self.scene.settings.index(extent.len)) + 1)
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
        self.scene.setup.exercise?.slot_zero.map(|_| Cell::Zero)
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
        let len = self.scene.shown();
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
    /// The middle of a node's key, if the node is in view.
    pub fn centre(&self, at: usize) -> Option<Point> {
        let spot =
            Spot::under(self.root, at, self.arity).filter(|spot| spot.level < self.levels)?;
        let x = self
            .packed
            .as_ref()
            .map_or(Some(spot.centre(self.spread)), |packed| packed.centre(at, self.spread))?;
        Some((self.left + x, self.top + spot.level * self.pitch))
    }

    /// The free columns between a box and its neighbour on the same level.
    pub fn gap_beside(&self, at: usize) -> usize {
        let columns = Spot::of(at, self.arity).of;
        (self.spread / self.packed.as_ref().map_or(columns, |packed| packed.columns))
            .saturating_sub(self.inner + 2)
    }

    /// The nodes in view, of the first `len`.
    pub fn visible(&self, len: usize) -> impl Iterator<Item = usize> {
        self.arity.subtree(self.root, len).take(self.levels).flatten()
    }
}

impl Array {
    fn centred(self, width: usize) -> Self {
        Self { left: width.saturating_sub(self.columns * self.pitch() + 1) / 2, ..self }
    }

    fn pitch(&self) -> usize {
        self.inner + usize::from(self.is_boxed || self.has_notes)
    }

    /// Indices, keys, notes or a border, and the link.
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
