//! Detecting whether a student's heap is min or max, and which array holds it, from a few calls. The heap
//! may be buggy, so each answer is the one that the most calls support.

use std::cmp::Reverse;

use itertools::Itertools;

use super::Convention;
use super::call::MethodCall::{Insert, Pop};
use super::call::{CallResult, MethodCall, Value, rekeyed};
use super::convention::HeapSpan;
use super::subject::{Explore, Graded, TestBench, Ungradable};
use crate::common::direction::Direction;
use crate::common::settings::{Base, Changes, Settings};
use crate::heap::array::{ArrayHeap, Method};

pub const PROBES: [&[MethodCall]; 4] = [
    &[Insert(150), Pop],
    &[Insert(150), Insert(130), Pop, Pop],
    &[Insert(130), Insert(150), Pop, Pop],
    &[Insert(140), Insert(120), Insert(160), Insert(110), Insert(170), Pop, Insert(130), Pop, Pop],
];

/// A call that returned, with the keys that the heap should hold before it and after it.
struct Sighting {
    before: Vec<i64>,
    keys: Vec<i64>,
    reply: CallResult,
}

/// Detects the settings that `given` leaves open. `likely` is the order to assume if the vote is tied.
pub fn convention(
    bench: &mut TestBench<'_, impl Explore>,
    given: Changes,
    likely: Direction,
) -> Graded<Convention> {
    let first = watch(bench)?;
    let mut view = best_view(&first, given.base.filter(|_| !bench.subject.is_program()));
    let mut sightings = first;
    while view.is_none() && !bench.has_hung && bench.subject.look_elsewhere() {
        let next = watch(bench)?;
        view = best_view(&next, given.base);
        if view.is_some() {
            sightings = next;
        }
    }
    // What a program prints is its array, even if it never holds the right keys.
    let printed = sightings.iter().find_map(|seen| seen.reply.arrays.keys().next());
    let printed = printed.filter(|_| bench.subject.is_program());
    let view = view.or(printed.map(|name| HeapSpan { name: name.clone(), start: 0 }));
    let votes = |direction| votes_for(direction, &sightings, view.as_ref());
    let found = [likely.opposite(), likely].into_iter().max_by_key(|&each| votes(each));
    let start = view.as_ref().map(|view| if view.start == 0 { Base::Zero } else { Base::One });
    let changes =
        Changes { direction: given.direction.or(found), base: given.base.or(start), ..given };
    let settings =
        Settings::default().with(changes).map_err(|cause| Ungradable(cause.to_string()))?;
    Ok(Convention { settings, view })
}

fn watch(bench: &mut TestBench<'_, impl Explore>) -> Graded<Vec<Sighting>> {
    let mut sightings = Vec::new();
    for calls in PROBES {
        let calls = rekeyed(calls.into(), |key| bench.keys.probe(key));
        let mut keys = Vec::new();
        for (call, reply) in calls.iter().zip(bench.run(&calls)?.replies) {
            let before = keys.clone();
            match (call, &reply.value) {
                (&Insert(key), _) => keys.push(key),
                (_, Some(Value::Key(key))) if keys.contains(key) => {
                    keys.retain(|other| other != key);
                }
                _ => break,
            }
            keys.sort_unstable();
            sightings.push(Sighting { before, keys: keys.clone(), reply });
        }
        if bench.has_hung {
            break;
        }
    }
    Ok(sightings)
}

/// Picks the array and root slot that most often hold exactly the heap's keys, preferring heap order.
fn best_view(sightings: &[Sighting], base: Option<Base>) -> Option<HeapSpan> {
    let names = sightings.iter().flat_map(|seen| seen.reply.arrays.keys()).unique();
    let starts = [0, 1].into_iter().filter(|&start| base.is_none_or(|base| base as usize == start));
    let views =
        names.cartesian_product(starts).map(|(name, start)| HeapSpan { name: name.clone(), start });
    let score = |view: &HeapSpan| {
        let arrays = sightings.iter().filter(|seen| !seen.keys.is_empty()).filter_map(|seen| {
            let keys = view.keys_of(&seen.reply, seen.keys.len())?;
            keys.iter().sorted().eq(&seen.keys).then_some(keys)
        });
        let is_heap = |keys: &Vec<i64>| {
            [Direction::Min, Direction::Max]
                .into_iter()
                .any(|order| ArrayHeap::new(keys.clone(), order, Method::default()).is_valid())
        };
        let is_named_so = view.name.to_lowercase().contains("heap");
        // The first insert is the best evidence of the root's slot: later, a wrong sift can fill slot 0.
        let holds_first = sightings
            .first()
            .is_some_and(|seen| view.keys_of(&seen.reply, 1).as_ref() == Some(&seen.keys));
        (
            holds_first,
            arrays.clone().count(),
            arrays.filter(is_heap).count(),
            is_named_so,
            Reverse(view.name.len()),
        )
    };
    views.max_by_key(score).filter(|view| score(view).1 > 0)
}

/// Scores min or max by how often the root, or a popped key, was the one that `direction` puts first.
fn votes_for(direction: Direction, sightings: &[Sighting], view: Option<&HeapSpan>) -> usize {
    let best = |keys: &[i64]| {
        if direction == Direction::Min { keys.first() } else { keys.last() }.copied()
    };
    let vote = |seen: &Sighting| {
        let root = view.and_then(|view| *view.of(&seen.reply, 1).first()?);
        let is_pop = seen.keys.len() < seen.before.len();
        usize::from(root.is_some() && root == best(&seen.keys))
            + 2 * usize::from(is_pop && seen.reply.value == best(&seen.before).map(Value::Key))
    };
    sightings.iter().map(vote).sum()
}
