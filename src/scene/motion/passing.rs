//! Two subtrees that change sides. The deeper one goes down, passes under the other and comes up
//! again. If the picture is too low for that, both leave out their last levels on the way.

use std::ptr;

use itertools::{Itertools, iproduct};

use super::{Gait, Position, Stand, Traveller, along_legs};
use crate::scene::Mark;

/// The room in which subtrees can pass.
#[derive(Clone, Copy, Default)]
pub struct Clearance {
    /// The size of a node, with its box and whatever else is drawn with it.
    pub node: Position,
    /// The lowest that the middle of a node may go.
    pub floor: usize,
}

/// One node, before and after.
pub(super) type Trip<'a, L> = [&'a Stand<L>; 2];

/// Takes the nodes of two subtrees that change sides out of `trips`, and says where they are.
pub(super) fn take<'a, L>(
    trips: &mut Vec<Trip<'a, L>>,
    clearance: Clearance,
    progress: usize,
) -> Vec<Traveller<'a, L>> {
    let subtree = |mark| {
        let own = trips.iter().filter(|[from, to]| {
            to.is_linked && to.mark == mark && from.seat == to.seat && from.at.1 == to.at.1
        });
        own.copied().sorted_by_key(|[from, _]| from.at.1).collect_vec()
    };
    let mut subtrees = [Mark::Swap, Mark::Displaced].map(subtree);
    subtrees.sort_by_key(|subtree| subtree.last().map(|[from, _]| from.at.1));
    let [upper, lower] = &subtrees;
    let (Some(over), Some(under)) = (upper.first(), lower.first()) else { return Vec::new() };
    let is_left = |end: usize| over[end].at.0 < under[end].at.0;
    let top = over[0].at.1;
    if top != under[0].at.1 || is_left(0) == is_left(1) {
        return Vec::new();
    }
    let (last_row, depth) = plan(upper, lower, clearance);
    let across = under[0].at.0.abs_diff(under[1].at.0).max(over[0].at.0.abs_diff(over[1].at.0));
    let travel = |trip: &Trip<'a, L>, depth_of_own: usize| {
        let [from, to] = trip.map(|stand| stand.at);
        let way = [from, (from.0, from.1 + depth_of_own), (to.0, to.1 + depth_of_own), to];
        Traveller {
            at: along_legs(way, [2 * depth, across, 2 * depth], progress),
            look: &trip[1].look,
            seats: trip.map(|stand| Some(stand.seat)),
            gait: Gait::Passes { is_shown: from.1 <= last_row },
        }
    };
    let is_taken = |to| subtrees.iter().flatten().any(|[_, own]| ptr::eq(*own, to));
    trips.retain(|&[_, to]| !is_taken(to));
    let upper = upper.iter().map(|trip| travel(trip, 0));
    upper.chain(lower.iter().map(|trip| travel(trip, depth))).collect()
}

/// The last row that is shown of either subtree, and how far down the lower one goes. The two roots
/// always pass, even if that takes them below the floor.
fn plan<L>(upper: &[Trip<'_, L>], lower: &[Trip<'_, L>], clearance: Clearance) -> (usize, usize) {
    let Clearance { node: (wide, tall), floor } = clearance;
    let row = |trip: &Trip<'_, L>| trip[0].at.1;
    let top = row(&upper[0]);
    let depth = |last_row: usize| {
        let own = upper.iter().map(row).filter(|&row| row <= last_row).max().unwrap_or(top);
        // The count of what is left out takes a row under its parent.
        own - top + tall + usize::from(upper.iter().any(|trip| row(trip) > last_row))
    };
    let is_clear = |&last_row: &usize| {
        let is_in_the_way = |(over, under): (&Trip<'_, L>, &Trip<'_, L>)| {
            (row(under) + 1..=last_row).contains(&row(over))
                && (0..2).any(|end| over[end].at.0.abs_diff(under[end].at.0) < wide)
        };
        last_row + depth(last_row) <= floor && !iproduct!(upper, lower).any(is_in_the_way)
    };
    let last_row = lower.iter().rev().map(row).dedup().find(is_clear).unwrap_or(top);
    (last_row, depth(last_row))
}
