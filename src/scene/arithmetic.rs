//! The formulas for parent and child indices, in the heap's base and arity.

use std::fmt::Display;

use crate::common::settings::{Base, Settings};
use crate::engine::{Moment, Op, Setup, Task};
use crate::heap::Kind;
use crate::heap::array::{ArrayStep, Comparison, Rise, Route, SiftEnd, SwapKind};

pub fn parent_formula(settings: Settings, i: impl Display) -> String {
    match (settings.base, settings.arity.get()) {
        (Base::One, 2) => format!("{i} / 2"),
        (Base::One, d) => format!("({i} - 2) / {d} + 1"),
        (Base::Zero, d) => format!("({i} - 1) / {d}"),
    }
}

/// The formula for the `nth` child, counting from 0. `times` is the multiplication sign to write.
pub fn child_formula(settings: Settings, i: impl Display, nth: usize, times: &str) -> String {
    let d = settings.arity.get();
    let (plus, minus) = match settings.base {
        Base::Zero => (nth + 1, 0),
        Base::One => (nth + 2, d),
    };
    match plus.cmp(&minus) {
        std::cmp::Ordering::Equal => format!("{d}{times}{i}"),
        std::cmp::Ordering::Greater => format!("{d}{times}{i} + {}", plus - minus),
        std::cmp::Ordering::Less => format!("{d}{times}{i} - {}", minus - plus),
    }
}

/// The calculation of a slot's parent, as text: `Parent of @5: 5 / 2 = 2, rounded down`.
pub fn parent_of(settings: Settings, at: usize) -> String {
    match settings.index(at) {
        i if at == 0 => format!("@{i} is the root"),
        i => format!("Parent of @{i}: {}", parent_sum(settings, at)),
    }
}

fn parent_sum(settings: Settings, at: usize) -> String {
    let parent = settings.arity.parent(at).expect("the root has no such sum");
    // The division is exact only for a first child.
    let rounding = if settings.arity.first_child(parent) == at { "" } else { ", rounded down" };
    let formula = parent_formula(settings, settings.index(at));
    format!("{formula} = {}{rounding}", settings.index(parent))
}

/// The parent formula for 1-based arrays if this heap is 0-based, and the reverse: a deliberate mistake.
pub fn wrong_parent_formula(settings: Settings, i: impl Display) -> String {
    parent_formula(Settings { base: settings.base.other(), ..settings }, i)
}

/// The wrong parent formula worked out, and the right answer: `Parent of @4: 4 / 2 = 2, but it is @1`.
fn wrong_parent_of(setup: Setup, at: usize) -> String {
    let settings = setup.settings();
    let [taken, right] = [setup.method().supposed_parent(at), settings.arity.parent(at)]
        .map(|parent| parent.map_or(0, |parent| settings.index(parent)));
    let (i, luck) = (settings.index(at), "right by luck".into());
    let verdict = if taken == right { luck } else { format!("but it is @{right}") };
    format!("Parent of @{i}: {} = {taken}, {verdict}", wrong_parent_formula(settings, i))
}

/// The calculation of the index of a slot's `nth` child, as text: `2 × 5 + 1 = 11`.
fn child_sum(settings: Settings, at: usize, nth: usize) -> String {
    let formula = child_formula(settings, settings.index(at), nth, " × ");
    format!("{formula} = {}", settings.index(settings.arity.first_child(at) + nth))
}

/// The calculation of a slot's children, as text: `Children of @2: 2 × 2 = 4 and 2 × 2 + 1 = 5`.
pub fn children_of(settings: Settings, at: usize) -> String {
    first_children_of(settings, at, settings.arity.get())
}

/// Like `children_of`, for a slot that has only `count` children.
fn first_children_of(settings: Settings, at: usize, count: usize) -> String {
    let [first, last] = [0, count.saturating_sub(1)].map(|nth| child_sum(settings, at, nth));
    let index = settings.index(at);
    match count {
        ..=1 => format!("Only child of @{index}: {first}"),
        2 => format!("Children of @{index}: {first} and {last}"),
        _ => format!("Children of @{index}: {first} up to {last}"),
    }
}

/// The indices of a slot's parent and children, even if the heap is too small to have those children.
pub fn relatives(settings: Settings, at: usize) -> String {
    let (first, last) = (settings.index(settings.arity.first_child(at)), settings.arity.get() - 1);
    let to = if last == 1 { "and" } else { "to" };
    format!("{}. Its children go at @{first} {to} @{}.", parent_of(settings, at), first + last)
}

/// The index calculation behind this step, or an empty string if there is none.
pub fn of(moment: &Moment<'_>) -> String {
    let (settings, len) = (moment.heap.settings(), moment.heap.store.len());
    if settings.kind != Kind::Binary {
        return String::new();
    }
    let last = settings.index(len.saturating_sub(1));
    let step = match (moment.array_step(), moment.task) {
        (Some(step), _) => step,
        (None, &Task::Look(at)) => return relatives(settings, at),
        (None, _) => return String::new(),
    };
    let is_wrong_parent = moment.route().and_then(Route::rise) == Some(Rise::WrongParent);
    let children = |at| first_children_of(settings, at, moment.heap.store.children(at).count());
    match *step {
        ArrayStep::Compare { challenger: at, kind: Comparison::WithParent, .. }
        | ArrayStep::Swap { from: at, kind: SwapKind::Rise, .. }
        | ArrayStep::Settle {
            at,
            stop: SiftEnd::UnderParent | SiftEnd::GaveUpRising | SiftEnd::GaveUpSinking,
            ..
        } if is_wrong_parent => wrong_parent_of(moment.heap.setup(), at),
        ArrayStep::Compare { challenger: at, kind: Comparison::WithParent, .. }
        | ArrayStep::Swap { from: at, kind: SwapKind::Rise, .. }
        | ArrayStep::Settle { at, stop: SiftEnd::UnderParent | SiftEnd::Top, .. } => {
            parent_of(settings, at)
        }
        ArrayStep::Compare { challenger, .. } => {
            children(settings.arity.parent(challenger).expect("the challenger is a child"))
        }
        ArrayStep::Swap { from: at, kind: SwapKind::Sink | SwapKind::Dive, .. }
        | ArrayStep::Settle { at, stop: SiftEnd::OverChild(_), .. } => children(at),
        ArrayStep::Settle { at, stop: SiftEnd::Leaf, .. } => {
            format!("No children: {} is past the last slot, @{last}", child_sum(settings, at, 0))
        }
        ArrayStep::Begin { at }
            if matches!(moment.task, Task::Op(Op::Heapify(_)))
                && at + 1 == settings.arity.parents(len) =>
        {
            format!("Last parent: {}", parent_sum(settings, len - 1))
        }
        ArrayStep::Swap {
            kind: SwapKind::Rebound | SwapKind::Extract | SwapKind::Asked, ..
        }
        | ArrayStep::Settle {
            stop: SiftEnd::Between | SiftEnd::GaveUpRising | SiftEnd::GaveUpSinking,
            ..
        }
        | ArrayStep::Begin { .. }
        | ArrayStep::Place { .. }
        | ArrayStep::Take { .. }
        | ArrayStep::Move { .. }
        | ArrayStep::Shift
        | ArrayStep::Rekey { .. }
        | ArrayStep::Offer { .. }
        | ArrayStep::Retire { .. } => String::new(),
    }
}
