//! The sizes that a figure is drawn at, in CSS pixels.

/// The font size of labels and notes, which is the smallest in any figure.
pub const NOTE_SIZE: usize = 11;

pub type Coordinates = (usize, usize);

#[derive(Clone, Copy)]
pub struct Metrics {
    pub key_size: usize,
    pub mono_size: usize,
    pub diameter: usize,
    /// The horizontal and vertical gaps between the nodes of a tree.
    pub gap: Coordinates,
    /// The horizontal padding in an array cell, and the cell's minimum width.
    pub cell: [usize; 2],
    /// The gap between rows of the array, which holds the indices and the label under a swap or comparison.
    pub row_gap: usize,
    pub margin: usize,
    /// The figure width at which the array wraps onto another row. If the tree is wider, its width is used.
    pub width: usize,
}

pub const ROOMY: Metrics = Metrics {
    key_size: 15,
    mono_size: 13,
    diameter: 36,
    gap: (11, 28),
    cell: [10, 36],
    row_gap: 40,
    margin: 14,
    width: 588,
};
pub const TIGHT: Metrics = Metrics {
    key_size: 13,
    mono_size: NOTE_SIZE,
    diameter: 28,
    gap: (5, 17),
    cell: [6, 24],
    row_gap: 40,
    margin: 4,
    width: 368,
};

impl Metrics {
    pub fn mono_width(self, cells: usize) -> usize {
        (cells * self.mono_size * 61).div_ceil(100)
    }

    pub fn columns_of_text(self) -> usize {
        100 * (self.width - 2 * self.margin) / self.mono_width(100)
    }
}
