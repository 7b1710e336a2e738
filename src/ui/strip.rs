//! Fitting an array into some rows: whole if it can be, and else scrolling a page at a time.

use super::canvas::{BIG_GLYPH, Vec2};
use super::chip::Chip;
use crate::common::cells::digits;
use crate::engine::timeline::Extent;
use crate::scene::HeapPanel;

pub struct Array {
    pub walls: Walls,
    /// The columns inside a cell, brackets included.
    pub inner: usize,
    pub has_notes: bool,
    pub is_big: bool,
    pub cells: Vec<ArrayCell>,
    pub scrolls: bool,
    /// The array's top row, where the indices are drawn.
    pub top: usize,
    columns: usize,
    left: usize,
}

/// The border styles for array cells, from the most preferred, which takes the most room, to the least.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Walls {
    Closed,
    /// No top border, and the line for a swap is drawn over the bottom one.
    Open,
    None,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ArrayCell {
    /// The unused slot 0 of an array that counts from 1.
    Zero,
    Slot(usize),
    /// An ellipsis that stands for slots scrolled out of view.
    Gap,
}

/// The array to lay out, the size of its cells, and the width available for it.
#[derive(Clone, Copy)]
pub struct ArrayFitter<'a> {
    pub heap: &'a HeapPanel<'a>,
    pub extent: Extent,
    pub inner: usize,
    pub is_big: bool,
    pub width: usize,
    /// The extra columns that the array would have if no note stood beside it.
    pub lent: usize,
}

impl ArrayFitter<'_> {
    fn empty(self, walls: Walls) -> Array {
        let inner = self
            .inner
            .max(digits(self.heap.index(self.extent.len)) + 1)
            .min(self.width.saturating_sub(10) / 2)
            .max(3);
        let has_notes = self.extent.note > 0;
        let mut array = Array {
            walls,
            inner,
            has_notes,
            is_big: self.is_big,
            cells: Vec::new(),
            scrolls: false,
            columns: 1,
            left: 0,
            top: 0,
        };
        array.columns = (self.width.saturating_sub(1) / array.pitch()).max(1);
        array
    }

    fn slot_zero(self) -> Option<ArrayCell> {
        self.heap.slot_zero().map(|_| ArrayCell::Zero)
    }

    /// Lays out the whole array, if it fits. Where possible, a note beside it does not hide the unused slot 0.
    pub fn whole(self, height: usize) -> Option<Array> {
        let alone = Self { width: self.width + self.lent, ..self };
        let alone = (self.lent > 0).then(|| alone.starting_with(None, height)).flatten();
        let zero = alone.filter(|alone| alone.cells.contains(&ArrayCell::Zero));
        zero.and_then(|_| self.starting_with(Some(ArrayCell::Zero), height))
            .or_else(|| self.starting_with(self.slot_zero(), height))
    }

    fn starting_with(self, mut zero: Option<ArrayCell>, height: usize) -> Option<Array> {
        let cells = self.extent.len + usize::from(zero.is_some());
        let rows = |array: &Array| cells.div_ceil(array.columns);
        // Fully boxed cells need a spare row, so that their top border does not touch the tree.
        let fits = |array: &Array| {
            rows(array) * array.row_height() + usize::from(array.walls == Walls::Closed) <= height
        };
        let styles = [Walls::Closed, Walls::Open, Walls::None].map(|walls| self.empty(walls));
        // Prefer the border style that needs the fewest rows: one plain row reads better than two boxed ones.
        let mut array = styles.into_iter().filter(fits).min_by_key(rows)?;
        if array.inner < self.inner && self.is_big {
            return None;
        }
        // Show a 1-based array's unused slot 0 if all fits in one row. Some exercises show it regardless.
        let rows = rows(&array);
        if self.heap.index(0) == 1 && rows == 1 && cells < array.columns {
            zero = Some(ArrayCell::Zero);
        }
        array.cells = zero.into_iter().chain((0..self.extent.len).map(ArrayCell::Slot)).collect();
        array.columns = array.cells.len().div_ceil(rows);
        Some(array.centred(self.width))
    }

    /// Lays out one scrolling row: the page that holds both slots in `focus`, or half a page around each.
    pub fn scrolling(self, focus: [usize; 2]) -> Array {
        let mut array = self.empty(Walls::Open);
        let len = self.heap.shown();
        let (low, high) = (focus[0].min(focus[1]), focus[0].max(focus[1]));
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
                std::cmp::Ordering::Greater => array.cells.push(ArrayCell::Gap),
                std::cmp::Ordering::Equal => {
                    array.cells.extend(self.slot_zero().filter(|_| at == 0));
                }
            }
            array.cells.push(ArrayCell::Slot(at));
            next = at + 1;
        }
        array.cells.extend((next < len).then_some(ArrayCell::Gap));
        // In a very narrow window, drop the ellipses and slot 0 rather than the cells of the current step.
        while array.cells.len() > array.columns
            && let Some(gap) =
                array.cells.iter().rposition(|cell| !matches!(cell, ArrayCell::Slot(_)))
        {
            array.cells.remove(gap);
        }
        Array { scrolls: true, ..array }.centred(self.width)
    }
}

impl Array {
    fn centred(self, width: usize) -> Self {
        Self { left: width.saturating_sub(self.columns * self.pitch() + 1) / 2, ..self }
    }

    pub fn at_row(self, top: usize) -> Self {
        Self { top, ..self }
    }

    pub fn is_one_row(&self) -> bool {
        self.cells.len() <= self.columns
    }

    pub fn chip(&self, heap: &HeapPanel<'_>, at: usize) -> Chip {
        Chip { is_big: self.is_big, ..Chip::of(heap, at, self.inner) }
    }

    pub fn key_rows(&self) -> usize {
        if self.is_big { BIG_GLYPH.1 } else { 1 }
    }

    fn pitch(&self) -> usize {
        self.inner + usize::from(self.walls != Walls::None || self.has_notes)
    }

    /// The number of rows from the array's indices down to its keys.
    pub fn headroom(&self) -> usize {
        1 + usize::from(self.walls == Walls::Closed) + usize::from(self.is_big)
    }

    /// The number of rows from the array's keys down to the line that is drawn between swapped cells.
    pub fn legroom(&self) -> usize {
        self.headroom() + usize::from(self.has_notes) + usize::from(self.is_big)
    }

    pub fn row_height(&self) -> usize {
        self.headroom() + 1 + self.legroom()
    }

    pub fn height(&self) -> usize {
        self.cells.len().div_ceil(self.columns).max(1) * self.row_height()
    }

    pub fn starts_row(&self, nth: usize) -> bool {
        nth.is_multiple_of(self.columns)
    }

    /// The middle of the `nth` cell's key.
    pub fn cell_centre(&self, nth: usize) -> Vec2 {
        (
            self.left + 1 + nth % self.columns * self.pitch() + self.inner / 2,
            self.top + nth / self.columns * self.row_height() + self.headroom(),
        )
    }

    /// Each slot in view, with the middle of its key.
    pub fn slots(&self) -> impl Iterator<Item = (usize, Vec2)> {
        self.cells.iter().enumerate().filter_map(|(nth, &cell)| match cell {
            ArrayCell::Slot(at) => Some((at, self.cell_centre(nth))),
            ArrayCell::Zero | ArrayCell::Gap => None,
        })
    }

    pub fn centre(&self, at: usize) -> Option<Vec2> {
        self.slots().find(|&(slot, _)| slot == at).map(|(_, centre)| centre)
    }
}
