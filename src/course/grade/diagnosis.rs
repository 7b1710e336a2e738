//! Naming a student's mistake. Each known wrong algorithm replays each failing call, starting from the array
//! that the student had before that call, to see which gives the student's result.

use itertools::{Itertools, iproduct};
use strum::VariantArray;

use super::call::MethodCall;
use super::judge::{Case, Fault};
use crate::common::direction::Direction;
use crate::common::settings::{Base, Settings};
use crate::heap::array::{ArrayHeap, Method, Mistake};
use crate::heap::{Operation, Order};

/// How many judged calls are used to choose among mistakes that all fit. The first, small ones are enough.
const TIE_BREAKERS: usize = 300;

/// Finds a mistake, and an index base, that reproduce every failing case. If several do, picks the one that
/// also reproduces the most passing cases.
pub fn name(cases: &[Case], settings: Settings, bases: &[Base]) -> Option<(Mistake, Base)> {
    let method = |&(mistake, base): &(Mistake, Base)| Method {
        arity: settings.arity,
        mistake: Some(mistake),
        counts_from_zero: base == Base::Zero,
        ..Method::default()
    };
    let agrees = |suspect: &_, case: &Case| explains(method(suspect), settings.direction, case);
    let failures = || cases.iter().filter(|case| case.fault.is_some());
    iproduct!(Mistake::VARIANTS.iter().copied(), bases.iter().copied())
        .filter(|suspect| failures().all(|case| agrees(suspect, case)))
        .min_by_key(|suspect| {
            cases.iter().take(TIE_BREAKERS).filter(|case| !agrees(suspect, case)).count()
        })
}

#[derive(Clone, Copy)]
struct Tagged {
    key: i64,
    /// Whether this is the item that the call sifts up or down.
    moves: bool,
}

/// A heap order with a rule for equal keys. The two flags cover the four ways that students break ties.
#[derive(Clone, Copy)]
struct Ties {
    direction: Direction,
    passes_equals: bool,
    takes_right: bool,
}

impl Order<Tagged> for Ties {
    fn outranks(self, a: &Tagged, b: &Tagged) -> bool {
        let wins_tie = if a.moves || b.moves { self.passes_equals } else { self.takes_right };
        self.direction.outranks(&a.key, &b.key) || (a.key == b.key && wins_tie)
    }
}

fn explains(method: Method, direction: Direction, case: &Case) -> bool {
    // Every modelled mistake still pops the root, so none of them explains a wrong returned key.
    let after = case.keys_after().filter(|_| !matches!(case.fault, Some(Fault::WrongKey { .. })));
    let starts = case.targets().pad_using(1, |_| 0).collect_vec();
    let matches = |(passes_equals, takes_right, at)| {
        after == Some(replay(method, Ties { direction, passes_equals, takes_right }, case, at))
    };
    iproduct!([false, true], [false, true], starts).any(matches)
        || reads_slot_zero(method, direction, case)
}

/// The array that `method`, a wrong algorithm, leaves after the call. `at` is the slot to delete or update.
fn replay(method: Method, order: Ties, case: &Case, at: usize) -> Vec<i64> {
    let sift = |keys: &[i64],
                mover: Option<usize>,
                action: &dyn Fn(&mut ArrayHeap<Tagged, Ties>)| {
        let items =
            keys.iter().enumerate().map(|(nth, &key)| Tagged { key, moves: mover == Some(nth) });
        let mut heap = ArrayHeap::new(items.collect(), order, method);
        action(&mut heap);
        heap.items().iter().map(|item| item.key).collect_vec()
    };
    let make = |heap: &mut _| case.call.make(heap, at, |key| Tagged { key, moves: true });
    match &case.call {
        MethodCall::Insert(_) | MethodCall::Update(_) => sift(&case.before, None, &make),
        MethodCall::Peek | MethodCall::Size | MethodCall::IsEmpty | MethodCall::Sort(..) => {
            Vec::new()
        }
        MethodCall::Pop | MethodCall::Delete(_) => {
            sift(&case.before, case.before.len().checked_sub(1), &make)
        }
        MethodCall::Build(keys) => {
            method.heapify_order(keys.len()).fold(keys.clone(), |keys, parent| {
                sift(&keys, Some(parent), &|heap| {
                    heap.unobserved().sift(parent, Operation::Heapify);
                })
            })
        }
    }
}

/// Whether using `(i - 1) / 2` as the parent would explain a failed insert. In a 1-based heap that reaches the
/// unused slot 0, whose contents vary, so either a null exception or a lost key counts as evidence.
fn reads_slot_zero(method: Method, direction: Direction, case: &Case) -> bool {
    let MethodCall::Insert(key) = case.call else { return false };
    let way = std::iter::successors(Some(case.before.len()), |&at| method.supposed_parent(at));
    let has_met_it = match &case.fault {
        Some(Fault::Stopped(stop)) => stop.says(&["None", "Null"]),
        fault => *fault == Some(Fault::KeysChanged),
    };
    has_met_it
        && way.clone().last() != Some(0)
        && way.skip(1).all(|at| !direction.outranks(&case.before[at], &key))
}
