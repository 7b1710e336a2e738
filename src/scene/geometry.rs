//! Where a node stands in the picture of a tree, in no particular unit.

use crate::heap::Arity;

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
