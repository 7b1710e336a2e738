//! Where a node stands in the picture of a tree, in no particular unit.

use crate::heap::{Arity, Shape};

/// A node's level, and its place among the `of` equal columns of that level. It depends on the
/// position alone, so a node stays put while the heap grows and shrinks.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Spot {
    pub level: usize,
    pub column: usize,
    pub of: usize,
}

impl Spot {
    /// The spot of `at` in the whole tree.
    pub fn of(at: usize, arity: Arity) -> Self {
        Self::under(0, at, arity).unwrap_or(Self { level: 0, column: 0, of: 1 })
    }

    /// The spot of `at` in the subtree under `root`, if it is in there.
    pub fn under(root: usize, at: usize, arity: Arity) -> Option<Self> {
        let mut rows = arity.subtree(root, usize::MAX).enumerate();
        let (level, row) = rows.find(|(_, row)| row.end > at)?;
        Some(Self { level, column: at.checked_sub(row.start)?, of: row.len() })
    }

    /// The middle of its column, in a picture this wide.
    pub fn centre(self, width: usize) -> usize {
        (2 * self.column + 1) * width / (2 * self.of)
    }
}

/// A tree with a column for each leaf, and none for the gaps in its last level. It is much narrower
/// when that level has only begun, but its nodes move as the heap grows.
pub struct Packed {
    /// In sixteenths of a column.
    centres: Vec<usize>,
    pub columns: usize,
}

impl Packed {
    pub fn new(len: usize, arity: Arity) -> Self {
        let mut packed = Self { centres: vec![0; len.max(1)], columns: 0 };
        packed.place(0, arity);
        packed
    }

    fn place(&mut self, at: usize, arity: Arity) {
        let children = arity.children(at, self.centres.len());
        for child in children.clone() {
            self.place(child, arity);
        }
        // An only child gets an empty column beside it, so that it still hangs to the left.
        self.columns += usize::from(children.len() < 2);
        self.centres[at] = match children.len() {
            0 => 16 * self.columns - 8,
            1 => self.centres[children.start] + 8,
            _ => self.centres[children.start].midpoint(self.centres[children.end - 1]),
        };
    }

    /// The middle of a node, in a picture this wide.
    pub fn centre(&self, at: usize, width: usize) -> Option<usize> {
        Some(self.centres.get(at)? * width / (16 * self.columns))
    }
}
