//! Running every test input on a student's heap, and interpreting the results.

use std::time::{Duration, Instant};

use itertools::Itertools;

use super::call::{Crash, MethodCall, Transcript};
use super::check::Check;
use super::judge::{self, Case, Fault};
use super::shrink::Witness;
use super::subject::{Extras, Graded, Subject, TestBench, Ungradable};
use super::{Convention, inputs};
use crate::common::limits::GRADING_SECONDS;
use crate::common::settings::Changes;
use crate::heap::array::Arity;

/// An insert that fails with fewer items than this is a bug, and not a full array of default capacity.
const LEAST_CAPACITY: usize = 7;

/// The test inputs run so far, each with the heap's replies.
pub struct Trials {
    runs: Vec<Tried>,
    started: Instant,
    /// The time that the fastest input took.
    pub pace: Duration,
}

struct Tried {
    /// The method that this input tests. `None` for an input of only inserts and pops.
    extra: Option<Check>,
    calls: Vec<MethodCall>,
    transcript: Transcript,
}

impl Trials {
    /// Runs the inputs that have only inserts and pops.
    pub fn basic(bench: &mut TestBench<'_, impl Subject>) -> Graded<Self> {
        Self::of(bench, inputs::basic())
    }

    pub fn of(
        bench: &mut TestBench<'_, impl Subject>,
        inputs: Vec<Vec<MethodCall>>,
    ) -> Graded<Self> {
        let mut trials = Self { runs: Vec::new(), started: Instant::now(), pace: Duration::MAX };
        trials.run(bench, None, inputs)?;
        Ok(trials)
    }

    pub fn add(&mut self, bench: &mut TestBench<'_>, extras: &Extras) -> Graded<()> {
        let can_pop = !self.hangs_in(Check::Pop);
        for &check in &extras.checks {
            let mut inputs = inputs::of(check, extras);
            for calls in &mut inputs {
                calls.retain(|call| can_pop || *call != MethodCall::Pop);
            }
            self.run(bench, Some(check), inputs)?;
        }
        Ok(())
    }

    pub fn hangs_in(&self, check: Check) -> bool {
        let last = |run: &Tried| run.calls.get(run.transcript.replies.len()).map(MethodCall::check);
        self.runs.iter().any(|run| run.transcript.hangs() && last(run) == Some(check))
    }

    /// Runs the inputs in turn. Stops at the first hang, since each hang costs a full timeout.
    fn run(
        &mut self,
        bench: &mut TestBench<'_, impl Subject + ?Sized>,
        extra: Option<Check>,
        inputs: Vec<Vec<MethodCall>>,
    ) -> Graded<()> {
        let room = bench.room.unwrap_or(usize::MAX);
        for calls in inputs.into_iter().filter_map(|calls| inputs::within(calls, room)) {
            let (calls, begun) = (bench.keys.fit(calls), Instant::now());
            let transcript = bench.run(&calls)?;
            let hangs = transcript.hangs();
            self.pace = self.pace.min(begun.elapsed());
            self.runs.push(Tried { extra, calls, transcript });
            if hangs {
                break;
            }
            if self.started.elapsed().as_secs() > GRADING_SECONDS {
                return Err(Ungradable(format!("it is too slow to grade in {GRADING_SECONDS} s")));
            }
        }
        Ok(())
    }

    pub fn is_sound(&self, convention: &Convention) -> bool {
        self.failures(convention).next().is_none()
    }

    /// The earliest failure of each method that has one, with insert and pop first. A failure that still
    /// leaves a valid heap is used only if the method has no other.
    pub fn witnesses(&self, convention: &Convention) -> Vec<(Check, Witness)> {
        let rank = |(check, run, case): &(Check, &Tried, Case)| {
            (run.extra, case.leaves_a_heap(), *check != case.call.check(), case.nth)
        };
        let failed = self.blamed(convention).into_iter().filter(|(.., case)| case.fault.is_some());
        let firsts = failed.sorted_by_key(rank).unique_by(|&(check, ..)| check);
        firsts
            .map(|(check, run, case)| (check, Witness { calls: run.calls.clone(), case }))
            .collect()
    }

    fn failures(&self, convention: &Convention) -> impl Iterator<Item = (&Tried, Case)> {
        self.runs.iter().filter_map(|run| {
            Some((run, judge::first_failure(&run.calls, &run.transcript, convention)?))
        })
    }

    /// Pairs each judged call with the method that it counts for. If insert and pop are correct, any failure
    /// in another method's input is that method's fault. If they are not, the method is judged only on its
    /// own calls, and if the array is also invisible, its failures are discarded as unreliable.
    fn blamed(&self, convention: &Convention) -> Vec<(Check, &Tried, Case)> {
        let is_sound = self.failures(convention).all(|(run, _)| run.extra.is_some());
        let mut blamed = Vec::new();
        for run in &self.runs {
            for case in judge::cases(&run.calls, &run.transcript, convention) {
                let own = case.culprit();
                let counts = run.extra.is_none() || is_sound || !own.is_basic();
                blamed.extend(counts.then(|| (run.extra.unwrap_or(own), run, case)));
            }
        }
        if !is_sound && convention.view.is_none() {
            let failed = blamed.iter().filter(|(.., case)| case.fault.is_some());
            let doubtful = failed.filter_map(|(_, run, _)| run.extra).collect_vec();
            // A wrong pop may come of a wrong insert, so an insert that merely returned is no evidence.
            let is_unproved = |check, case: &Case| check == Check::Insert && case.fault.is_none();
            blamed
                .retain(|(check, _, case)| !doubtful.contains(check) && !is_unproved(*check, case));
        }
        blamed
    }

    /// The methods that had at least one call judged.
    pub fn tried(&self, convention: &Convention) -> Vec<Check> {
        self.blamed(convention).into_iter().map(|(check, ..)| check).unique().collect()
    }

    /// Whether the array is sorted after every insert, in one direction or the other.
    pub fn is_always_sorted(&self, convention: &Convention) -> bool {
        let Some(view) = &convention.view else { return false };
        let arrays = self.runs.iter().filter(|run| run.extra.is_none()).flat_map(|run| {
            let counts = (1..=run.calls.len()).map(|made| inputs::count(&run.calls[..made]));
            let made = run.calls.iter().zip(&run.transcript.replies).zip(counts);
            made.filter(|((call, _), _)| call.check() == Check::Insert)
                .map(|((_, reply), count)| view.of(reply, count))
        });
        let arrays: Vec<_> = arrays.collect();
        arrays.iter().any(|array| array.len() > 2 * LEAST_CAPACITY && !array.contains(&None))
            && (arrays.iter().all(|array| array.is_sorted())
                || arrays.iter().all(|array| array.iter().rev().is_sorted()))
    }

    pub fn calls(&self) -> usize {
        self.runs.iter().map(|run| run.calls.len()).sum()
    }

    pub fn cases(&self, convention: &Convention) -> Vec<Case> {
        let cases = |run: &Tried| judge::cases(&run.calls, &run.transcript, convention);
        self.runs.iter().flat_map(cases).collect()
    }

    /// The smallest size at which an insert fails as if the heap were full. A wrong guess of the arity would
    /// cause later calls to be skipped, so the runs are also judged with the array ignored.
    pub fn full_at(&self, convention: &Convention) -> Option<usize> {
        let readings = [convention.clone(), Convention { view: None, ..convention.clone() }];
        let failures = readings.iter().flat_map(|reading| self.failures(reading));
        failures.filter(|(_, case)| is_full(case)).map(|(_, case)| case.before.len()).min()
    }

    /// The heap's capacity: the size at which it is first full, provided no insert succeeded at or beyond it.
    pub fn room(&self, convention: &Convention) -> Option<usize> {
        let room = self.full_at(convention)?;
        let takes_more = |case: &Case| {
            matches!(case.call, MethodCall::Insert(_))
                && case.before.len() >= room
                && !is_full(case)
        };
        (!self.cases(convention).iter().any(takes_more)).then_some(room)
    }

    /// Looks for other assumptions under which the recorded runs are all correct: a different arity, or no
    /// visible array. A guessed array must be the wrong one if keys vanish from it and are still popped.
    pub fn excuse(
        &self,
        convention: &Convention,
        given: Changes,
        is_guess: bool,
    ) -> Option<Convention> {
        let arities = Arity::RANGE.filter_map(Arity::new).filter(|_| given.arity.is_none());
        // A getter may return a reordered copy of the array, so failures seen through one may be false.
        let is_getter = convention.view.as_ref().is_some_and(|view| view.name.ends_with("()"));
        let is_suspect = is_getter
            || self.failures(convention).any(|(_, case)| case.fault == Some(Fault::KeysChanged));
        let unseen =
            (is_guess && is_suspect).then(|| Convention { view: None, ..convention.clone() });
        let mut readings = arities.map(|arity| convention.with_arity(arity)).chain(unseen);
        readings.find(|reading| self.is_sound(reading))
    }
}

fn is_full(case: &Case) -> bool {
    let is_untouched =
        || case.after.iter().flatten().zip(&case.before).all(|(now, &key)| *now == Some(key));
    let refuses = match case.fault {
        Some(Fault::Stopped(Crash { exception: Some(_), .. })) => true,
        Some(Fault::KeysChanged) => is_untouched(),
        _ => false,
    };
    refuses && matches!(case.call, MethodCall::Insert(_)) && case.before.len() >= LEAST_CAPACITY
}
