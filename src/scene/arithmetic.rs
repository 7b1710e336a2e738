//! The index formulas, true to the base and arity.

use std::fmt::Display;

use crate::engine::{Moment, Step, Task};
use crate::heap::array::{Comparison, Stop, SwapKind};
use crate::settings::{Base, Settings};

pub fn parent_formula(settings: Settings, i: impl Display) -> String {
    match (settings.base, settings.arity.get()) {
        (Base::One, 2) => format!("{i} / 2"),
        (Base::One, d) => format!("({i} - 2) / {d} + 1"),
        (Base::Zero, d) => format!("({i} - 1) / {d}"),
    }
}

/// The formula for the `nth` child, counting from 0.
pub fn child_formula(settings: Settings, i: impl Display, nth: usize) -> String {
    let d = settings.arity.get();
    let (plus, minus) = match settings.base {
        Base::Zero => (nth + 1, 0),
        Base::One => (nth + 2, d),
    };
    match plus.cmp(&minus) {
        std::cmp::Ordering::Equal => format!("{d}*{i}"),
        std::cmp::Ordering::Greater => format!("{d}*{i} + {}", plus - minus),
        std::cmp::Ordering::Less => format!("{d}*{i} - {}", minus - plus),
    }
}

/// `parent(5) = 5 / 2 = 2`.
pub fn parent_of(settings: Settings, at: usize) -> String {
    let i = settings.index(at);
    match settings.arity.parent(at) {
        Some(parent) => {
            format!("parent({i}) = {} = {}", parent_formula(settings, i), settings.index(parent))
        }
        None => format!("@{i} is the root"),
    }
}

/// `children(2) = 2*2, 2*2 + 1 = 4, 5`.
pub fn children_of(settings: Settings, at: usize) -> String {
    let (i, last) = (settings.index(at), settings.arity.get() - 1);
    let first = settings.index(settings.arity.first_child(at));
    let to = if last == 1 { ", " } else { " to " };
    let formulas = [0, last].map(|nth| child_formula(settings, i, nth)).join(to);
    format!("children({i}) = {formulas} = {first}{to}{}", first + last)
}

/// The sum that this step rests on.
pub fn of(moment: &Moment<'_>) -> String {
    let (settings, len) = (moment.heap.settings(), moment.heap.array.len());
    let last = settings.index(len.saturating_sub(1));
    let Some(step) = moment.step() else { return String::new() };
    match *step {
        Step::Compare { challenger: at, kind: Comparison::WithParent, .. }
        | Step::Swap { from: at, kind: SwapKind::Rise, .. }
        | Step::Settle { at, stop: Stop::UnderParent | Stop::Top, .. } => parent_of(settings, at),
        Step::Compare { challenger, .. } => {
            children_of(settings, settings.arity.parent(challenger).unwrap_or(0))
        }
        Step::Swap { from: at, kind: SwapKind::Sink | SwapKind::Dive, .. }
        | Step::Settle { at, stop: Stop::OverChildren, .. } => children_of(settings, at),
        Step::Settle { at, stop: Stop::Leaf, .. } => {
            let (i, first) = (settings.index(at), settings.index(settings.arity.first_child(at)));
            format!(
                "first child = {} = {first}, past the last slot, {last}",
                child_formula(settings, i, 0)
            )
        }
        Step::Begin { at }
            if matches!(moment.task, Task::Heapify(_)) && at + 1 == settings.arity.parents(len) =>
        {
            format!("last parent = {}", parent_of(settings, len - 1))
        }
        Step::Swap { kind: SwapKind::Extract | SwapKind::Asked, .. }
        | Step::Settle { stop: Stop::Between | Stop::GaveUp, .. }
        | Step::Begin { .. }
        | Step::Place { .. }
        | Step::Take { .. }
        | Step::Move { .. }
        | Step::Rekey { .. }
        | Step::Offer { .. }
        | Step::Retire { .. } => String::new(),
    }
}
