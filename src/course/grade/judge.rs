//! Checking calls against the rules that every correct heap obeys, however it breaks ties or sifts.

use itertools::Itertools;
use strum::IntoStaticStr;

use super::call::{CallResult, Crash, MethodCall, Slots, Transcript, Value};
use super::{Check, Convention};
use crate::common::direction::Direction;

/// One call on a student's heap, with the array before and after it and what it did wrong, if anything.
#[derive(Clone, Debug)]
pub struct Case {
    /// The call's index in its input.
    pub nth: usize,
    pub call: MethodCall,
    /// The heap's array before the call: the student's own if it is visible, and otherwise the textbook's.
    pub before: Vec<i64>,
    /// The student's array after the call. `None` if the array is not visible or the call did not return.
    pub after: Option<Slots>,
    /// The keys that may linger after the latest pop: the one it removed, and the one it moved from the end.
    pub leftovers: Vec<i64>,
    pub fault: Option<Fault>,
}

/// What a call did wrong. Renaming a variant can change the `--json` output.
#[derive(Clone, Debug, PartialEq, Eq, IntoStaticStr)]
#[strum(serialize_all = "kebab-case")]
pub enum Fault {
    Stopped(Crash),
    WrongKey {
        given: Option<Value>,
    },
    /// A wrong answer from size or is-empty.
    WrongAnswer {
        given: Option<Value>,
        right: Value,
    },
    NotSorted {
        given: Slots,
    },
    /// The call averages this many comparisons, so its cost is linear in the heap's size.
    Slow {
        compares: usize,
    },
    KeysChanged,
    /// Heap order is broken: the item in slot `child` should be above its parent.
    Order {
        child: usize,
    },
    /// The call changed these slots, which do not all lie on one path from the root as a sift's would.
    ManyPaths {
        changed: Vec<usize>,
    },
}

impl Case {
    pub fn keys_after(&self) -> Option<Vec<i64>> {
        self.after.as_ref()?.iter().copied().collect()
    }

    /// Whether the call left a valid heap, and is at fault only for changing slots off a single path.
    pub fn leaves_a_heap(&self) -> bool {
        matches!(self.fault, Some(Fault::ManyPaths { .. }))
    }

    /// The keys that the array should hold and does not, and those that it holds and should not.
    pub fn lost_and_gained(&self, convention: &Convention) -> [Vec<i64>; 2] {
        let (mut lost, mut gained) = (self.right_result(convention), Vec::new());
        for &key in self.after.iter().flatten().flatten() {
            match lost.iter().position(|&held| held == key) {
                Some(at) => _ = lost.remove(at),
                None => gained.push(key),
            }
        }
        [lost, gained]
    }

    /// The method to blame. If an insert brings back a key that an earlier pop left behind, that is the pop.
    pub fn culprit(&self) -> Check {
        let MethodCall::Insert(new) = self.call else { return self.call.check() };
        let is_revived = |&key: &i64| {
            let held = self.after.iter().flatten().filter(|&&slot| slot == Some(key)).count();
            held > self.before.iter().chain([&new]).filter(|&&other| other == key).count()
        };
        if self.leftovers.iter().any(is_revived) { Check::Pop } else { Check::Insert }
    }

    /// The keys that the call starts from: the argument of a build or a sort, and otherwise the heap's array.
    pub fn start(&self) -> &[i64] {
        if let MethodCall::Build(keys) | MethodCall::Sort(keys, _) = &self.call {
            keys
        } else {
            &self.before
        }
    }

    /// The slots that hold the key which a delete or an update names.
    pub fn targets(&self) -> impl Iterator<Item = usize> {
        self.before.iter().positions(|&key| self.call.target() == Some(key))
    }

    /// The array that the textbook algorithm leaves after this call.
    pub fn right_result(&self, convention: &Convention) -> Vec<i64> {
        let mut heap = convention.heap(self.start().into());
        self.call.make(&mut heap, self.targets().next().unwrap_or(0), |key| key);
        heap.items().into()
    }
}

/// Judges each call that started from a valid heap. After a call that breaks the order, later calls are
/// skipped until the array happens to be a heap again.
pub fn cases(calls: &[MethodCall], transcript: &Transcript, convention: &Convention) -> Vec<Case> {
    let (mut cases, mut before, mut leftovers) = (Vec::new(), Vec::new(), Vec::new());
    for (nth, call) in calls.iter().enumerate() {
        let reply = transcript.replies.get(nth);
        let count = call.count_after(before.len());
        let after = reply.zip(convention.view.as_ref()).map(|(reply, view)| view.of(reply, count));
        if *call == MethodCall::Pop {
            leftovers = before.first().into_iter().chain(before.last()).copied().collect();
        }
        let mut case = Case {
            nth,
            call: call.clone(),
            before,
            after,
            leftovers: leftovers.clone(),
            fault: None,
        };
        let right = case.right_result(convention);
        case.fault = match reply {
            Some(reply) => fault(&case, reply, &right, convention),
            None => Some(Fault::Stopped(transcript.stop.clone().unwrap_or_default())),
        };
        let next = match (&case.fault, &case.after) {
            (Some(Fault::KeysChanged | Fault::Stopped(_)), _) | (Some(_), None) => None,
            (None, None) => Some(right),
            (_, Some(_)) => case.keys_after().filter(|keys| keys.len() == count),
        };
        let is_fair = convention.heap(case.before.clone()).is_valid()
            && call.target().is_none_or(|key| case.before.contains(&key));
        cases.extend(is_fair.then_some(case));
        let Some(next) = next else { break };
        before = next;
    }
    cases
}

/// The first failing call. A failure that still leaves a valid heap is chosen only if there is no other.
pub fn first_failure(
    calls: &[MethodCall],
    transcript: &Transcript,
    convention: &Convention,
) -> Option<Case> {
    let cases = cases(calls, transcript, convention).into_iter();
    cases.filter(|case| case.fault.is_some()).min_by_key(Case::leaves_a_heap)
}

fn fault(case: &Case, reply: &CallResult, right: &[i64], convention: &Convention) -> Option<Fault> {
    let given = reply.value.clone();
    let count = i64::try_from(case.before.len()).expect("an input is short");
    match case.call {
        MethodCall::Pop | MethodCall::Peek
            if given != case.before.first().copied().map(Value::Key) =>
        {
            return Some(Fault::WrongKey { given });
        }
        MethodCall::Size if given != Some(Value::Key(count)) => {
            return Some(Fault::WrongAnswer { given, right: Value::Key(count) });
        }
        MethodCall::IsEmpty => {
            let right = [Value::Truth(count == 0), Value::Key((count == 0).into())];
            if !given.as_ref().is_some_and(|given| right.contains(given)) {
                return Some(Fault::WrongAnswer { given, right: right[0].clone() });
            }
        }
        MethodCall::Sort(ref keys, order) => {
            let given = reply.returned.clone().unwrap_or_default();
            let is_right = given.iter().copied().eq(sorted(keys, order).into_iter().map(Some));
            return (!is_right).then_some(Fault::NotSorted { given });
        }
        _ => {}
    }
    case.after.as_ref()?;
    let Some(after) =
        case.keys_after().filter(|keys| keys.iter().sorted().eq(right.iter().sorted()))
    else {
        return Some(Fault::KeysChanged);
    };
    let heap = convention.heap(after.clone());
    if let Some(child) = (0..after.len()).find(|&at| heap.breaks_order(at)) {
        return Some(Fault::Order { child });
    }
    // Only insert and pop must keep to one path. A valid delete may raise its item to the root and pop it.
    if !matches!(case.call, MethodCall::Insert(_) | MethodCall::Pop) {
        return None;
    }
    let changed =
        (0..after.len()).filter(|&at| case.before.get(at) != Some(&after[at])).collect_vec();
    let path = convention.settings.arity.path_to_root(*changed.last()?).collect_vec();
    changed.iter().any(|at| !path.contains(at)).then_some(Fault::ManyPaths { changed })
}

/// The keys in the order in which a heap of this direction pops them.
pub fn sorted(keys: &[i64], order: Direction) -> Vec<i64> {
    let sign = if order == Direction::Min { 1 } else { -1 };
    keys.iter().copied().sorted_by_key(|key| sign * key).collect()
}
