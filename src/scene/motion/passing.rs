//! The animation of two subtrees that change sides. The deeper one goes down, passes under the other and
//! comes up again. If the picture lacks the height for that, both hide their lowest levels meanwhile.

use std::ptr;

use itertools::{Itertools, iproduct};

use super::{Gait, Position, Stand, Traveller, along_legs};
use crate::scene::Mark;

/// The space available for animating two subtrees that change sides, one passing under the other.
#[derive(Clone, Copy, Default)]
pub struct Clearance {
    /// The size of a node, with its box and whatever else is drawn with it.
    pub node: Position,
    /// The largest y that the centre of a node may reach.
    pub floor: usize,
}

/// Where one node is drawn before and after a step.
pub(super) type Trip<'a, L> = [&'a Stand<L>; 2];

/// Removes the nodes of two subtrees that change sides from `trips`, and returns their current positions.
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

/// For two subtrees that change sides: the last row to show of each, and how far the lower one descends.
/// The roots are always shown, even if that takes one below `clearance.floor`.
fn plan<L>(upper: &[Trip<'_, L>], lower: &[Trip<'_, L>], clearance: Clearance) -> (usize, usize) {
    let Clearance { node: (wide, tall), floor } = clearance;
    let row = |trip: &Trip<'_, L>| trip[0].at.1;
    let top = row(&upper[0]);
    let depth = |last_row: usize| {
        let own = upper.iter().map(row).filter(|&row| row <= last_row).max().unwrap_or(top);
        // If nodes are hidden, their count is drawn under their parent and needs one more row.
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

#[cfg(test)]
mod tests {
    use itertools::{Itertools, iproduct};

    use super::super::{Depiction, Gait, Pose, Seat, WHOLE_WAY, between};
    use super::Clearance;
    use crate::engine::timeline::Timeline;
    use crate::heap::forest::ForestStep;
    use crate::scene::Scene;
    use crate::testing;

    const NODE: (usize, usize) = (5, 2);

    fn pose(timeline: &Timeline, floor: usize) -> Pose<()> {
        let scene = Scene::of(timeline);
        let panel = scene.current().unwrap();
        let layout = &panel.forest_layouts()[1];
        let mut pose = Pose { clearance: Clearance { node: NODE, floor }, ..Pose::default() };
        pose.add_panel(panel);
        for node in &layout.nodes {
            let seat = Seat { panel: 0, picture: Depiction::Tree, node: node.id };
            pose.add(panel, seat, [(node.across.of(6 * layout.columns), 2 * node.level), NODE], ());
        }
        pose
    }

    /// The two subtrees that this step has swapped, if it has swapped two.
    fn swapped(timeline: &Timeline) -> Option<(Vec<usize>, Vec<usize>)> {
        let ForestStep::Flip { node } = timeline.moment()?.forest_step()? else { return None };
        let shape = timeline.heap().store.forest()?.shape();
        shape.children(node).map(|child| shape.subtree(child).collect()).collect_tuple()
    }

    #[test]
    fn subtrees_that_change_sides_never_cover_each_other() {
        let mut swaps = 0;
        for (kind, seed, floor) in iproduct!(["leftist", "skew"], 1..4, [12, 99]) {
            let mut timeline =
                testing::timeline(&format!("new {kind}\nrandom 20 seed {seed}\npop 5"));
            while timeline.forward() {
                let Some((left, right)) = swapped(&timeline) else { continue };
                timeline.back();
                let earlier = pose(&timeline, floor);
                timeline.forward();
                let later = pose(&timeline, floor);
                swaps += 1;
                for time in (0..=WHOLE_WAY).step_by(10) {
                    let travellers = between(&earlier, &later, time);
                    let shown = |nodes: &[usize]| {
                        let own = travellers
                            .iter()
                            .filter(|it| nodes.contains(&it.seats[1].unwrap().node));
                        assert_eq!(own.clone().count(), nodes.len());
                        own.filter(|it| it.gait != Gait::Passes { is_shown: false })
                            .map(|it| it.at)
                            .collect_vec()
                    };
                    let (ones, others) = (shown(&left), shown(&right));
                    assert!(!ones.is_empty() && !others.is_empty());
                    for (one, other) in iproduct!(ones, others) {
                        let is_apart =
                            one.0.abs_diff(other.0) >= NODE.0 || one.1.abs_diff(other.1) >= NODE.1;
                        assert!(is_apart, "{kind} {seed} at {time}: {one:?} meets {other:?}");
                    }
                }
            }
        }
        assert!(swaps > 100, "{swaps}");
    }
}
