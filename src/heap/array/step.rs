//! What the algorithms on an array report.

use crate::heap::{Counts, Work};

/// One step of an operation on an array heap. Positions count from 0, whatever base is shown on screen.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ArrayStep<T> {
    /// A sift is about to start on an item that was already in the heap.
    Begin { at: usize },
    /// The item at `challenger` was compared with the one at `holder`.
    Compare { challenger: usize, holder: usize, kind: Comparison, wins: bool },
    /// Two items changed places. The one being followed went from `from` to `to`.
    Swap { from: usize, to: usize, kind: SwapKind },
    /// The sift that started at `from` ended at `at`.
    Settle { from: usize, at: usize, stop: SiftEnd },
    /// An item went into the hole at `at`, or onto the end.
    Place { at: usize },
    /// An item was removed. Unless it was in the last slot, a hole remains.
    Take { at: usize, item: T },
    /// The last item filled the hole at `to`.
    Move { from: usize, to: usize },
    /// By a mistake, every item moved one slot towards the hole at the root.
    Shift,
    /// The item at `at` took the place of `old`, by a change of key.
    Rekey { at: usize, old: T },
    /// `push_pop` compared a new item with the root. The item enters only if the root outranks it.
    Offer { item: T, enters: bool },
    /// The heap's last item joined the sorted tail.
    Retire { at: usize },
}

/// What a comparison decides.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Comparison {
    /// Whether the moving item passes its parent.
    WithParent,
    /// Whether a child replaces the best child so far.
    OfSiblings,
    /// Like `OfSiblings`, but among the children and grandchildren of this slot, in a min-max heap.
    OfDescendants(usize),
    /// Whether an item that has just sunk two levels of a min-max heap passes its new parent.
    WithNewParent,
    /// Whether the chosen child passes the moving item.
    WithChild,
}

/// Why two items swap.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SwapKind {
    Rise,
    /// A swap with the item's new parent, after it has sunk two levels of a min-max heap.
    Rebound,
    Sink,
    /// A swap down towards a leaf, made without comparing the moving item.
    Dive,
    /// Heapsort sends the root to the end.
    Extract,
    Asked,
}

/// Why a sift ends.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SiftEnd {
    /// The item reached the root, or climbed back to the node from which it was sunk to a leaf.
    Top,
    Leaf,
    UnderParent,
    /// The item's best child, which is at this position, does not outrank it.
    OverChild(usize),
    /// The item can go neither up nor down.
    Between,
    /// A deliberate mistake stopped the sift-up early.
    GaveUpRising,
    /// A deliberate mistake stopped the sift-down early.
    GaveUpSinking,
}

impl<T> ArrayStep<T> {
    /// The two slots of a swap step, and why the swap was made.
    pub fn swap(&self) -> Option<(usize, usize, SwapKind)> {
        if let Self::Swap { from, to, kind } = *self { Some((from, to, kind)) } else { None }
    }

    /// The two slots of a swap step that is part of a sift.
    pub fn sifted(&self) -> Option<[usize; 2]> {
        match self.swap()? {
            (from, to, SwapKind::Rise | SwapKind::Rebound | SwapKind::Sink | SwapKind::Dive) => {
                Some([from, to])
            }
            (.., SwapKind::Extract | SwapKind::Asked) => None,
        }
    }

    /// Whether the step changes the array.
    pub fn is_change(&self) -> bool {
        match self {
            Self::Swap { .. }
            | Self::Place { .. }
            | Self::Take { .. }
            | Self::Move { .. }
            | Self::Shift
            | Self::Rekey { .. }
            | Self::Retire { .. } => true,
            Self::Begin { .. }
            | Self::Compare { .. }
            | Self::Settle { .. }
            | Self::Offer { .. } => false,
        }
    }
}

impl<T> Work for ArrayStep<T> {
    fn work(&self) -> Counts {
        match self {
            Self::Compare { .. } | Self::Offer { .. } => Counts::COMPARE,
            Self::Swap { .. } => Counts::SWAP,
            Self::Begin { .. }
            | Self::Settle { .. }
            | Self::Place { .. }
            | Self::Take { .. }
            | Self::Move { .. }
            | Self::Shift
            | Self::Rekey { .. }
            | Self::Retire { .. } => Counts::NONE,
        }
    }
}
