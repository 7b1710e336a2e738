//! A recorded call as steps. A recording has only the array after each line, so which key has moved
//! where is found by comparing each array with the one before.

use std::rc::Rc;

use itertools::Itertools;

use super::ran_outcome::{EMPTY_SLOT, RanOutcome};
use crate::common::direction::Direction;
use crate::common::item::{Item, Key};
use crate::script::{RecordedCall, RecordedStep};

#[derive(Debug)]
pub struct RanLine {
    pub command: Rc<str>,
    pub step: RecordedStep,
    /// The whole array, including the stale slots past the heap's size.
    pub items: Vec<Item>,
    pub effect: Effect,
    /// The outcome of the whole recorded call that this source line is part of.
    pub outcome: Rc<RanOutcome>,
}

/// What one line of a student's code has done to the array.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Effect {
    Nothing,
    Swap(usize, usize),
    /// A key was copied, so both slots now hold it.
    Copy {
        from: usize,
        to: usize,
    },
    Write(usize),
    /// The heap's size changed, but no slot was written.
    Resize,
    Several,
}

impl RanLine {
    pub fn stale(&self) -> &[Item] {
        &self.items[self.step.size..]
    }
}

/// Turns a call into steps. `before` is the heap's array, and `arrivals` the highest arrival number so far.
pub fn lines(
    call: &RecordedCall,
    mut before: Vec<Item>,
    order: Direction,
    mut arrivals: u32,
) -> Vec<RanLine> {
    let outcome = Rc::new(RanOutcome::of(call, &before, order));
    let (mut size, mut lines) = (before.len(), Vec::new());
    for (nth, step) in call.steps.iter().enumerate() {
        let item = |slot: &Option<i64>| {
            slot.map_or_else(|| Item::new(Key::Integer(0), EMPTY_SLOT, ""), Item::from)
        };
        let mut items = step.array.iter().map(item).collect_vec();
        // On the first line, slots past the size hold leftovers of an earlier call, which are not changes.
        let is_known = |at: usize| {
            before.get(at).map_or(nth == 0 && at > step.size, |old| old.text() == items[at].text())
        };
        let changed = (0..items.len()).filter(|&at| !is_known(at)).collect_vec();
        let source = |to: usize| {
            let alike = before
                .iter()
                .positions(|old| old.text() == items[to].text())
                .filter(|_| to < before.len());
            alike.min_by_key(|from| (!changed.contains(from), from.abs_diff(to)))
        };
        let sources = changed.iter().map(|&to| source(to)).collect_vec();
        let effect = match (&changed[..], &sources[..]) {
            ([], _) if step.size == size => Effect::Nothing,
            ([], _) => Effect::Resize,
            (&[a, b], &[Some(from), Some(other)]) if (from, other) == (b, a) => Effect::Swap(a, b),
            (&[to], &[Some(from)]) => Effect::Copy { from, to },
            (&[at], _) => Effect::Write(at),
            _ => Effect::Several,
        };
        // A copied key keeps its arrival number so that it is animated as a move. Its old slot gets a new
        // one.
        let mut numbers =
            (0..items.len()).map(|at| before.get(at).map(Item::arrival)).collect_vec();
        for at in changed.iter().chain(sources.iter().flatten()) {
            numbers.get_mut(*at).map(Option::take);
        }
        for (&to, from) in changed.iter().zip(&sources).unique_by(|(_, from)| **from) {
            numbers[to] = from.map(|from| before[from].arrival());
        }
        for (item, number) in items.iter_mut().zip(numbers) {
            arrivals += u32::from(number.is_none());
            *item = item.arriving(number.unwrap_or(arrivals));
        }
        (before, size) = (items.clone(), step.size);
        lines.push(RanLine {
            command: call.command.clone(),
            step: step.clone(),
            items,
            effect,
            outcome: outcome.clone(),
        });
    }
    lines
}
