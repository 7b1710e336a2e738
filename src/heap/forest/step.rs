//! The steps that the algorithms of linked heaps report to their observer.

use crate::heap::{Counts, Work};

/// One step of a linked heap's algorithm. It moves at most one subtree, which the step before it names.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ForestStep {
    /// A new node became a root.
    Add {
        node: usize,
    },
    /// Another heap's trees were appended to the root list for a meld. `first` is the first of their roots.
    Arrive {
        first: usize,
    },
    /// The operation picked the node that it will remove or give a new key.
    Choose {
        node: usize,
        goal: Goal,
    },
    /// A root was removed, and its children became roots.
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
    /// A root moved to another position in the root list.
    Shift {
        node: usize,
    },
    /// The algorithm decided whether to swap a node's left and right children. If so, a `Flip` follows.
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
    /// In a Fibonacci heap, a node that has just lost a child was examined, and perhaps marked.
    Cascade {
        node: usize,
        outcome: CascadeOutcome,
    },
    /// A pairing heap starts one of the two passes that link a removed node's children.
    Pass(Pass),
    /// Two binomial heaps are about to be added. Bit k of a field is set if that heap has a tree of degree k.
    Sum {
        ours: u64,
        theirs: u64,
    },
    /// One digit of a binomial meld: the trees of one degree (carry, ours, theirs), and which stay or link.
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
    /// Give the node a key that is better than its old one, or equal to it.
    Decrease,
    /// Give the node a worse key, by deleting it and inserting it again.
    Reinsert,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum LinkReason {
    /// The node lost a comparison with another root, and becomes that root's child.
    Lost,
    /// While two trees are merged, the node beat a right child in a comparison, and takes that child's place.
    WonInJoin,
    /// While two trees are merged, one right path has ended, so the rest of the other tree is attached there.
    EndOfJoin,
    /// The node's subtree takes the place of a deleted node.
    FillsGap,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum CutReason {
    LostInJoin,
    BeatsParent,
    /// The node's key has changed, and a pairing heap cuts it without comparing it with its parent.
    Rekeyed,
    /// In a Fibonacci heap, the node has lost a second child, and so is cut from its own parent.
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
    /// Which of two roots becomes the parent. Holds the pass, if the link is part of a pairing heap's removal.
    Link(Option<Pass>),
    /// Whether a changed key can stay under its parent.
    Parent,
    /// Which root has the best key: the smallest in a min-heap, the largest in a max-heap.
    Minimum,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum CascadeOutcome {
    /// The node that lost a child is a root, so it is neither marked nor cut.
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
