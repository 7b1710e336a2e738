//! Finding the line at which a failing insert or pop first diverges from every correct implementation.
//!
//! However a correct heap sifts, by swaps or with a hole and whichever way it breaks ties, each slot only
//! ever holds one of a few keys. A run diverges when it first writes any other key, or stops too soon. The
//! line reported is the condition or the index calculation that led to that.

use std::collections::BTreeSet;

use itertools::Itertools;

use super::Convention;
use super::call::MethodCall;
use super::judge::{Case, Fault};
use crate::heap::Order;
use crate::script::RecordedStep;

/// The step at which the failing call first diverges from every correct heap. `steps` are that call's.
pub fn line<'a>(
    case: &Case,
    steps: &'a [RecordedStep],
    convention: &Convention,
) -> Option<&'a RecordedStep> {
    if !matches!(
        case.fault,
        Some(Fault::KeysChanged | Fault::Order { .. } | Fault::ManyPaths { .. })
    ) {
        return None;
    }
    let (allowed, arity) = (allowed_keys(case, convention)?, convention.settings.arity);
    let wrong_slots = |step| wrong_slots(step, &allowed).collect_vec();
    let tests = |end: usize| steps[..end].iter().rev().filter(|step| is_test(&step.text));
    let Some(first) = steps.iter().position(|step| !wrong_slots(step).is_empty()) else {
        // Every write was right, so either the sift stopped too soon or it left a key in two slots.
        return tests(steps.len()).next().filter(|_| case.fault != Some(Fault::KeysChanged));
    };
    let start = if case.call == MethodCall::Pop { 0 } else { case.before.len() };
    let is_visited = |at: usize| allowed.get(at).is_some_and(|keys| keys.len() > 1 || at == start);
    let Some(stray) = wrong_slots(&steps[first]).into_iter().find(|&at| !is_visited(at)) else {
        return Some(&steps[first]);
    };
    let children = |parent| arity.children(parent, allowed.len());
    let parent =
        arity.parent(stray).filter(|&parent| case.call == MethodCall::Pop && is_visited(parent));
    match parent {
        // The wrong child moved. The last condition continued the sift, and the one before it chose the child.
        Some(parent) if children(parent).any(is_visited) => tests(first).nth(1),
        // A bottom-up sift rightly goes too far down and then comes back up, so no line is blamed.
        Some(_)
            if steps[first..].windows(2).skip(1).any(|pair| rises(&pair[0], &pair[1], case)) =>
        {
            None
        }
        Some(_) => tests(first).next(),
        None if case.call != MethodCall::Pop && children(stray).any(is_visited) => {
            tests(first).next()
        }
        None => {
            source_of_index(&steps[..first], i64::try_from(convention.settings.index(stray)).ok()?)
                .or(Some(&steps[first]))
        }
    }
}

/// The step whose write made the array wrong for good. For a lost key, it is the step after which the key
/// never reappears. For broken order, it is the first step to move a key as no correct sift does, or else the
/// step that broke the edge which stays broken.
pub fn breaking_write<'a>(
    case: &Case,
    steps: &'a [RecordedStep],
    convention: &Convention,
) -> Option<&'a RecordedStep> {
    let key = |step: &RecordedStep, at: usize| *step.array[..step.size].get(at)?;
    let since = |holds: &dyn Fn(&RecordedStep) -> bool| {
        let first = steps.iter().rposition(|step| !holds(step)).map_or(0, |before| before + 1);
        steps.get(first).filter(|step| first > 0 || step.array.iter().flatten().ne(&case.before))
    };
    match case.fault.as_ref()? {
        Fault::KeysChanged => {
            let [lost, _] = case.lost_and_gained(convention);
            let lost = Some(*lost.first()?);
            let due =
                case.right_result(convention).into_iter().filter(|&key| Some(key) == lost).count();
            since(&|step| (0..step.size).filter(|&at| key(step, at) == lost).count() < due)
        }
        &Fault::Order { child } => {
            let (order, parent) =
                (convention.settings.direction, convention.settings.arity.parent(child)?);
            let is_broken = |step: &RecordedStep| {
                key(step, child)
                    .zip(key(step, parent))
                    .is_some_and(|(low, high)| order.outranks(&low, &high))
            };
            let allowed = allowed_keys(case, convention).unwrap_or_default();
            let stray = steps.iter().find(|step| wrong_slots(step, &allowed).next().is_some());
            stray.or_else(|| since(&is_broken))
        }
        _ => None,
    }
}

/// The slots that hold a key which no correct sift puts there.
fn wrong_slots(step: &RecordedStep, allowed: &[BTreeSet<i64>]) -> impl Iterator<Item = usize> {
    let slots = step.array[..step.size].iter().zip(allowed);
    slots.positions(|(slot, allowed)| slot.is_some_and(|key| !allowed.contains(&key)))
}

/// For each slot, every key that a correct implementation could put there during the call.
fn allowed_keys(case: &Case, convention: &Convention) -> Option<Vec<BTreeSet<i64>>> {
    let (order, arity, keys) =
        (convention.settings.direction, convention.settings.arity, &case.before);
    let mut allowed: Vec<_> = keys.iter().map(|&key| BTreeSet::from([key])).collect();
    let (sifted, start) = match case.call {
        MethodCall::Insert(key) => {
            allowed.push(BTreeSet::new());
            (key, keys.len())
        }
        MethodCall::Pop => allowed.pop().and(keys.last()).map(|&key| (key, 0))?,
        _ => return None,
    };
    let mut reached = Vec::from_iter((start < allowed.len()).then_some(start));
    while let Some(at) = reached.pop() {
        let next: Vec<usize> = if case.call == MethodCall::Pop {
            let children = || arity.children(at, allowed.len());
            let is_best = |&child: &usize| {
                !children().any(|other| order.outranks(&keys[other], &keys[child]))
            };
            children()
                .filter(is_best)
                .filter(|&child| !order.outranks(&sifted, &keys[child]))
                .collect()
        } else {
            arity
                .parent(at)
                .into_iter()
                .filter(|&parent| !order.outranks(&keys[parent], &sifted))
                .collect()
        };
        allowed[at].extend(next.iter().map(|&other| keys[other]).chain([sifted]));
        reached.extend(next);
    }
    Some(allowed)
}

/// Whether the key that a pop sifts has moved towards the root.
fn rises(before: &RecordedStep, after: &RecordedStep, case: &Case) -> bool {
    let place = |step: &RecordedStep| {
        step.array[..step.size].iter().position(|slot| slot.as_ref() == case.before.last())
    };
    place(before).zip(place(after)).is_some_and(|(from, to)| to < from)
}

/// The step that first computed `index`: an assignment to a variable, or the `return` just before that.
fn source_of_index(steps: &[RecordedStep], index: i64) -> Option<&RecordedStep> {
    let nth =
        steps.iter().position(|step| step.indices.iter().any(|&(_, value)| value == index))?;
    let earlier = steps[..nth].last().filter(|step| step.text.contains("return"));
    earlier.or(steps.get(nth)).filter(|step| !is_test(&step.text))
}

/// Whether a line of Python or Java has a condition: `if`, `elif`, `while`, `for` or `?`.
fn is_test(text: &str) -> bool {
    text.split(|c: char| !c.is_alphanumeric() && c != '_' && c != '?')
        .any(|word| ["if", "elif", "while", "for", "?"].contains(&word))
}
