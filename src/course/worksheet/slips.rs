//! Wrong answers to a problem. Each is a complete result: either of working the problem with a mistake, or of
//! exchanging keys in another answer.

use std::iter::zip;

use itertools::Itertools;
use strum::VariantArray;

use super::question::QuizAnswer;
use super::worked::{Solution, Wanted, Worked, in_one_line};
use crate::common::item::Item;
use crate::common::named::Named;
use crate::common::random::Random;
use crate::common::settings::Settings;
use crate::engine::{Heap, Setup};
use crate::heap::array::Mistake;
use crate::heap::{Counts, Kind};
use crate::script::Result;

/// How many wrong answers are attempted for one question by exchanging keys.
const VARIATIONS: usize = 14;
/// How many exchanges are tried for each variation, in search of one that keeps heap order.
const TRIES: usize = 12;
const ANOTHER_HEAP: &str =
    "Those are the right keys, but the steps do not leave them in these places.";

/// The heaps that an answer shows, each with the number of its items that heapsort has not yet moved out.
type Shown = Vec<(Heap, usize)>;

/// A quiz's candidate answers: the right one, those from specific mistakes, then others. Some may repeat.
pub fn of(worked: &Worked, random: &mut Random) -> Result<Vec<QuizAnswer>> {
    let right = worked.outcome()?;
    let Counts { swaps, compares, .. } = right.work;
    let mut outcomes = vec![(right, String::new())];
    for (setup, slip) in wrong_rules(worked.problem.start.setup()) {
        let wrong = Worked { problem: worked.problem.with_setup(setup), wanted: worked.wanted };
        // If the command fails under a wrong rule, that rule contributes no wrong answer.
        outcomes.extend(wrong.outcome().ok().map(|outcome| (outcome, slip)));
    }
    if worked.wanted == Wanted::Swaps {
        let counted = outcomes.iter().map(|(outcome, slip)| (outcome.work.swaps, slip.as_str()));
        let miscounted = [
            (compares, "That counts the comparisons, and not the swaps."),
            (swaps + 1, "That counts a move into or out of the array as a swap."),
        ];
        let number = |(count, slip): (usize, _)| QuizAnswer {
            count,
            ..QuizAnswer::slip(count.to_string(), slip)
        };
        let near = (swaps.saturating_sub(3)..swaps + 4).map(|count| QuizAnswer {
            is_telling: false,
            ..number((count, "Carry it out again, and count each swap."))
        });
        return Ok(counted.chain(miscounted).map(number).chain(near).collect());
    }
    let mut shown = outcomes.iter().map(|(outcome, _)| shown(outcome, worked.wanted)).collect_vec();
    let offer = |shown: &Shown, slip: &str| QuizAnswer {
        count: shown[0].0.store.roots().count(),
        ..QuizAnswer::slip(in_one_line(shown.iter().map(|(heap, _)| heap)), slip)
    };
    let mut offers =
        zip(&shown, &outcomes).map(|(shown, (_, slip))| offer(shown, slip)).collect_vec();
    // Vary wrong answers too: if all were made from the right one, it would stand out as the most typical.
    for nth in 0..VARIATIONS {
        let base = if nth % 3 == 0 { random.below(shown.len()) } else { shown.len() - 1 };
        let Some(other) = exchanged(&shown[if nth == 0 { 0 } else { base }], random) else {
            continue;
        };
        offers.push(QuizAnswer { is_telling: false, ..offer(&other, ANOTHER_HEAP) });
        shown.push(other);
    }
    Ok(offers)
}

fn wrong_rules(setup: Setup) -> Vec<(Setup, String)> {
    let settings = setup.settings();
    let mistaken = |&mistake: &Mistake| {
        let slip = format!("That is the slip {}: {}.", mistake.name(), mistake.summary());
        (Setup { mistake: Some(mistake), ..setup }, slip)
    };
    let joins = [
        (Kind::Leftist, "That swaps children only as a leftist heap does."),
        (Kind::Skew, "That swaps children at every root that wins, and nowhere else."),
        (Kind::SkewWholePath, "That swaps children all along the right path."),
    ];
    match settings.kind {
        Kind::Binary => Mistake::VARIANTS.iter().map(mistaken).collect(),
        kind if kind.has_sides() => {
            joins.map(|(kind, slip)| (Settings { kind, ..settings }.into(), slip.into())).into()
        }
        _ => Vec::new(),
    }
}

fn shown(outcome: &Solution, wanted: Wanted) -> Shown {
    outcome.answering(wanted).iter().map(|heap| (heap.clone(), heap.store.len())).collect()
}

/// The heaps with two keys exchanged. An exchange that adds no break of heap order is preferred.
fn exchanged(shown: &Shown, random: &mut Random) -> Option<Shown> {
    let (last, unsorted) = shown.last()?;
    let keys = last.store.items().take(*unsorted).collect_vec();
    let flaws = |(heap, unsorted): &(Heap, usize)| {
        let items = heap.store.items().take(*unsorted).cloned().collect();
        Heap::shaped(heap.setup(), items, &heap.store.links()).flaws(usize::MAX).len()
    };
    let allowed: usize = shown.iter().map(flaws).sum();
    let mut tries = std::iter::repeat_with(|| {
        let [a, b] = [(); 2].map(|()| keys[random.below(keys.len())]);
        let other = |item: &Item| match item.arrival() {
            arrival if arrival == a.arrival() => b.clone(),
            arrival if arrival == b.arrival() => a.clone(),
            _ => item.clone(),
        };
        let exchange = |(heap, unsorted): &(Heap, usize)| {
            let items = heap.store.items().map(other).collect();
            (Heap::shaped(heap.setup(), items, &heap.store.links()), *unsorted)
        };
        (a.text() != b.text()).then(|| shown.iter().map(exchange).collect::<Shown>())
    })
    .take(if keys.len() < 2 { 0 } else { TRIES })
    .flatten();
    let first = tries.next()?;
    let is_plausible = |other: &Shown| other.iter().map(flaws).sum::<usize>() <= allowed;
    Some(if is_plausible(&first) { first } else { tries.find(is_plausible).unwrap_or(first) })
}
