//! The bugs that the grader can name: those that heapstep can demonstrate, and others seen in students' code.

use itertools::{Itertools, iproduct};
use strum::IntoStaticStr;

use super::Convention;
use super::call::MethodCall;
use super::judge::{Case, Fault};
use crate::heap::Order;
use crate::heap::array::Mistake;
use crate::script::RecordedStep;

#[derive(Clone, Copy, Debug, PartialEq, Eq, IntoStaticStr)]
#[strum(serialize_all = "kebab-case")]
pub enum Bug {
    /// One of heapstep's deliberately wrong algorithms, which a lesson can replay.
    #[strum(transparent)]
    Mistake(Mistake),
    EqualChildren,
    ZeroChild,
    AlwaysSinks,
    FillsLeaf,
    StaleSlot,
    SortedList,
}

impl Bug {
    pub fn summary(self) -> &'static str {
        match self {
            Self::Mistake(mistake) => mistake.summary(),
            Self::EqualChildren => "sift-down stops where the two children are equal",
            Self::ZeroChild => "sift-down takes a key of 0 for no child",
            Self::AlwaysSinks => {
                "sift-down goes on to a leaf, and never stops where the key belongs"
            }
            Self::FillsLeaf => {
                "pop moves the gap down to a leaf and fills it with the last key, which it does not sift up"
            }
            Self::StaleSlot => {
                "the slot that a pop has given up is still used, with its old key in it"
            }
            Self::SortedList => "the array is kept sorted, so it is a sorted list and no heap",
        }
    }

    /// Finds a bug, other than a `Mistake`, that explains all of these failures.
    pub fn among(failures: &[&Case], convention: &Convention) -> Option<Self> {
        let mut suspects = [
            Self::EqualChildren,
            Self::ZeroChild,
            Self::AlwaysSinks,
            Self::FillsLeaf,
            Self::StaleSlot,
        ]
        .into_iter();
        suspects.find(|bug| failures.iter().all(|case| bug.explains(case, convention)))
    }

    /// Tells `FillsLeaf` from `AlwaysSinks`, which leave the same arrays. Only the recorded steps show the
    /// difference: `FillsLeaf` never puts the last key at the root.
    pub fn as_seen_in(self, case: &Case, steps: &[RecordedStep]) -> Self {
        let is_at_root =
            |step: &RecordedStep| step.array.first() == Some(&case.before.last().copied());
        let fills = self == Self::AlwaysSinks
            && case.call == MethodCall::Pop
            && !steps.iter().any(is_at_root);
        if fills { Self::FillsLeaf } else { self }
    }

    fn explains(self, case: &Case, convention: &Convention) -> bool {
        if self == Self::StaleSlot {
            let [_, gained] = case.lost_and_gained(convention);
            let has_done_nothing =
                case.keys_after().is_some_and(|after| case.before.starts_with(&after));
            return case.fault == Some(Fault::KeysChanged)
                && !has_done_nothing
                && matches!(gained[..], [key] if case.leftovers.contains(&key));
        }
        let (mut start, starts) = match case.call {
            MethodCall::Pop => (case.before.clone(), 0..1),
            MethodCall::Build(ref keys) if self != Self::FillsLeaf => {
                (keys.clone(), 0..keys.len() / 2)
            }
            _ => return false,
        };
        // `FillsLeaf` sifts down before it removes the last key, so the removal is simulated after the sift.
        let fills_last = self == Self::FillsLeaf;
        if case.call == MethodCall::Pop && !fills_last {
            start.swap_remove(0);
        }
        iproduct!([false, true], [false, true], [false, true]).any(|(a, b, c)| {
            let habits = Habits { takes_right: a, passes_equals: b, stops_at_left: c };
            let sink = |keys, at| {
                let (mut keys, end) = self.sink(keys, at, habits, convention);
                if fills_last {
                    keys.swap_remove(end);
                }
                keys
            };
            case.keys_after() == Some(starts.clone().rev().fold(start.clone(), sink))
        })
    }

    /// Sifts down from `at` with this bug. Returns the keys and the slot in which the sift ends.
    fn sink(
        self,
        mut keys: Vec<i64>,
        mut at: usize,
        habits: Habits,
        convention: &Convention,
    ) -> (Vec<i64>, usize) {
        let (arity, order) = (convention.settings.arity, convention.settings.direction);
        let never_stops = matches!(self, Self::AlwaysSinks | Self::FillsLeaf);
        loop {
            let mut children = arity.children(at, keys.len()).collect_vec();
            match (self, &children[..]) {
                (Self::EqualChildren, &[left, right]) if keys[left] == keys[right] => {
                    return (keys, at);
                }
                (Self::ZeroChild, &[left, ..]) if habits.stops_at_left && keys[left] == 0 => {
                    return (keys, at);
                }
                (Self::ZeroChild, _) => children.retain(|&child| keys[child] != 0),
                _ => {}
            }
            let wins = |a: usize, b: usize, on_tie: bool| {
                order.outranks(&keys[a], &keys[b]) || (on_tie && keys[a] == keys[b])
            };
            let better =
                |best, next| if wins(next, best, habits.takes_right) { next } else { best };
            let best = children.into_iter().reduce(better);
            let Some(child) =
                best.filter(|&child| never_stops || wins(child, at, habits.passes_equals))
            else {
                return (keys, at);
            };
            keys.swap(at, child);
            at = child;
        }
    }
}

/// Details, such as how ties are broken, in which two sift-downs with the same bug may still differ.
#[derive(Clone, Copy)]
struct Habits {
    takes_right: bool,
    passes_equals: bool,
    /// For `ZeroChild`: a left child of 0 ends the sift, without a look at the right child.
    stops_at_left: bool,
}
