//! Finds the key that is being sifted at a given step.

use crate::engine::{Moment, Step};
use crate::heap::array::{ArrayStep, SwapKind};
use crate::heap::forest::{CompareReason, ForestStep};

/// The node that holds the key being sifted at this step. `None` if no key is.
pub fn sifting(moment: &Moment<'_>) -> Option<usize> {
    let placed = |step: &Step| match *step.on_array()? {
        // After heapsort's swap, the key that sinks is the former last key, now at the root.
        ArrayStep::Swap { from, to, kind: SwapKind::Extract } => Some(from.min(to)),
        ArrayStep::Begin { at }
        | ArrayStep::Place { at }
        | ArrayStep::Rekey { at, .. }
        | ArrayStep::Settle { at, .. }
        | ArrayStep::Move { to: at, .. }
        | ArrayStep::Swap { to: at, .. } => Some(at),
        ArrayStep::Shift => Some(0),
        ArrayStep::Compare { .. }
        | ArrayStep::Take { .. }
        | ArrayStep::Offer { .. }
        | ArrayStep::Retire { .. } => None,
    };
    match moment.forest_step() {
        None => moment.steps.get(..=moment.cursor)?.iter().rev().find_map(placed),
        Some(ForestStep::Rekey { node } | ForestStep::Swap { parent: node, .. }) => Some(node),
        Some(ForestStep::Compare { winner, loser, reason: CompareReason::Parent }) => {
            Some(if moment.heap.store.parent(winner) == Some(loser) { winner } else { loser })
        }
        Some(_) => None,
    }
}
