//! What the algorithms on a forest report.

use crate::heap::{Counts, Work};

/// One thing that happened. A step moves at most one subtree, and the step before it names that subtree.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ForestStep {
    /// A new node became a root.
    Add {
        node: usize,
    },
    /// Another heap's trees became the roots from this one on.
    Arrive {
        first: usize,
    },
    /// The node that the operation is about.
    Choose {
        node: usize,
        goal: Goal,
    },
    /// A root left, and its children took its place.
    Remove {
        node: usize,
        first_child: Option<usize>,
        children: usize,
    },
    Rekey {
        node: usize,
    },
    Compare {
        winner: usize,
        loser: usize,
        reason: CompareReason,
    },
    /// A root became a child.
    Link {
        node: usize,
        reason: LinkReason,
    },
    /// A child became a root.
    Cut {
        node: usize,
        parent: usize,
        reason: CutReason,
    },
    /// A root moved among the roots.
    Shift {
        node: usize,
    },
    /// It was settled whether a node's children change sides.
    TestChildren {
        node: usize,
        flips: bool,
    },
    Flip {
        node: usize,
    },
    /// The item at `child` and that at its parent changed places.
    Swap {
        child: usize,
        parent: usize,
        reason: SwapReason,
    },
    /// A node that has just lost a child was looked at, and perhaps marked.
    Cascade {
        node: usize,
        outcome: CascadeOutcome,
    },
    /// A pass of a pairing heap starts.
    Pass(Pass),
    /// Two binomial heaps are about to be added. Bit k of a field is set if that heap has a tree of degree k.
    Sum {
        ours: u64,
        theirs: u64,
    },
    /// One column of the addition: the trees of one degree (carry, ours, theirs), and which stay or link.
    Column {
        degree: usize,
        trees: [Option<usize>; 3],
        stays: Option<usize>,
        pair: Option<[usize; 2]>,
    },
    /// A root's degree was looked up in the consolidation table. If the entry is empty, the root fills it.
    Lookup {
        node: usize,
        degree: usize,
        found: Option<usize>,
    },
    Done,
}

/// What an operation is to do with the node that it has chosen.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Goal {
    Pop,
    Delete,
    /// Give it a key that is no worse.
    Decrease,
    /// Give it a worse key, by a delete and an insert.
    Reinsert,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum LinkReason {
    /// It lost to the other root.
    Lost,
    /// In a join, it beat the right child whose place it takes.
    WonInJoin,
    /// In a join, the right path has run out.
    EndOfJoin,
    /// It takes the place of a deleted node.
    FillsGap,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum CutReason {
    LostInJoin,
    BeatsParent,
    /// The node's key has changed, and a pairing heap cuts it without comparing it with its parent.
    Rekeyed,
    /// It has lost a second child.
    Cascade,
    ToBeRemoved,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SwapReason {
    BeatsParent,
    ToBeRemoved,
}

/// What a comparison decides.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum CompareReason {
    /// Which of two trees goes on top, and in which pass of a pairing heap's removal, if in one.
    Link(Option<Pass>),
    /// Whether a changed key can stay under its parent.
    Parent,
    /// Which root is the best.
    Minimum,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum CascadeOutcome {
    /// It is a root, so nothing happens to it.
    Spared,
    Marked,
    Cut,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Pass {
    First,
    Second,
}

impl ForestStep {
    /// The root of the subtree that the step moves, or the node whose children it swaps.
    pub fn moved(self) -> Option<usize> {
        match self {
            Self::Link { node, .. }
            | Self::Cut { node, .. }
            | Self::Shift { node }
            | Self::Flip { node } => Some(node),
            Self::Add { .. }
            | Self::Arrive { .. }
            | Self::Choose { .. }
            | Self::Remove { .. }
            | Self::Rekey { .. }
            | Self::Compare { .. }
            | Self::TestChildren { .. }
            | Self::Swap { .. }
            | Self::Cascade { .. }
            | Self::Pass(_)
            | Self::Sum { .. }
            | Self::Column { .. }
            | Self::Lookup { .. }
            | Self::Done => None,
        }
    }

    /// Whether the step changes how the forest is written as text.
    pub fn is_change(self) -> bool {
        self.moved().is_some()
            || matches!(
                self,
                Self::Add { .. }
                    | Self::Arrive { .. }
                    | Self::Remove { .. }
                    | Self::Rekey { .. }
                    | Self::Swap { .. }
                    | Self::Cascade { outcome: CascadeOutcome::Marked, .. }
            )
    }
}

impl Work for ForestStep {
    fn work(&self) -> Counts {
        match self {
            Self::Compare { .. } => Counts::COMPARE,
            Self::Flip { .. } | Self::Swap { .. } => Counts::SWAP,
            Self::Link { .. } => Counts::LINK,
            Self::Cut { .. } => Counts::CUT,
            Self::Add { .. }
            | Self::Arrive { .. }
            | Self::Choose { .. }
            | Self::Remove { .. }
            | Self::Rekey { .. }
            | Self::Shift { .. }
            | Self::TestChildren { .. }
            | Self::Cascade { .. }
            | Self::Pass(_)
            | Self::Sum { .. }
            | Self::Column { .. }
            | Self::Lookup { .. }
            | Self::Done => Counts::NONE,
        }
    }
}
