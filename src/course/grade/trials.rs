//! Giving a heap every input, and reading what came of them.

use std::time::{Duration, Instant};

use super::call::{Call, Crash, Transcript};
use super::check::{Check, Checks, Outcome};
use super::judge::{self, Case, Fault};
use super::shrink::Witness;
use super::subject::{Extras, Graded, Subject, TestBench, Ungradable};
use super::{Convention, inputs};
use crate::common::limits::GRADING_SECONDS;
use crate::common::settings::Changes;
use crate::heap::array::Arity;

/// A heap with room for fewer items than this is not a matter of its default capacity.
const LEAST_CAPACITY: usize = 7;

/// Every input with what came of it.
pub struct Trials {
    runs: Vec<Run>,
    started: Instant,
    /// What the shortest took.
    pub pace: Duration,
}

struct Run {
    /// The method that it is for, unless it only inserts and pops.
    extra: Option<Check>,
    calls: Vec<Call>,
    transcript: Transcript,
}

impl Trials {
    /// Inserts and pops.
    pub fn basic(bench: &mut TestBench<'_, impl Subject>) -> Graded<Self> {
        let mut trials = Self { runs: Vec::new(), started: Instant::now(), pace: Duration::MAX };
        trials.run(bench, None, inputs::basic())?;
        Ok(trials)
    }

    pub fn add(&mut self, bench: &mut TestBench<'_>, extras: &Extras) -> Graded<()> {
        let run = |&check| self.run(bench, Some(check), inputs::of(check, extras));
        extras.checks.iter().try_for_each(run)
    }

    /// A hang ends them, since each costs a wait.
    fn run(
        &mut self,
        bench: &mut TestBench<'_, impl Subject + ?Sized>,
        extra: Option<Check>,
        inputs: Vec<Vec<Call>>,
    ) -> Graded<()> {
        for calls in inputs {
            let (calls, begun) = (bench.keys.fit(calls), Instant::now());
            let transcript = bench.run(&calls)?;
            let hangs = transcript.hangs();
            self.pace = self.pace.min(begun.elapsed());
            self.runs.push(Run { extra, calls, transcript });
            if hangs {
                break;
            }
            if self.started.elapsed().as_secs() > GRADING_SECONDS {
                return Err(Ungradable(format!("it is too slow to grade in {GRADING_SECONDS} s")));
            }
        }
        Ok(())
    }

    /// The earliest failure, by inserts and pops alone if there is one. One that leaves a heap is the
    /// last resort.
    pub fn witness(&self, convention: &Convention) -> Option<Witness> {
        let rank = |(run, case): &(&Run, Case)| {
            (run.extra, case.leaves_a_heap(), case.culprit() != case.call.check(), case.nth)
        };
        let (run, case) = self.failures(convention).min_by_key(rank)?;
        Some(Witness { calls: run.calls.clone(), case })
    }

    fn failures(&self, convention: &Convention) -> impl Iterator<Item = (&Run, Case)> {
        self.runs.iter().filter_map(|run| {
            Some((run, judge::first_failure(&run.calls, &run.transcript, convention)?))
        })
    }

    /// Where insert and pop are right, whatever goes wrong after another method is that method's fault.
    /// Where they are not, another fails only by a call that was seen to start from a heap, and passes
    /// only if all of its inputs went well.
    pub fn checks(&self, convention: &Convention) -> Checks {
        let troubled: Vec<_> = self.failures(convention).map(|(run, _)| run.extra).collect();
        let is_sound = !troubled.contains(&None);
        let mut checks = Checks::default();
        for run in &self.runs {
            for case in judge::cases(&run.calls, &run.transcript, convention) {
                let own = case.culprit();
                let is_fair = convention.view.is_some() && !own.is_basic() && case.fault.is_some();
                let check = match run.extra {
                    None => own,
                    Some(extra) if is_sound || is_fair || !troubled.contains(&run.extra) => extra,
                    Some(_) => continue,
                };
                checks.note(
                    check,
                    if case.fault.is_some() { Outcome::Failed } else { Outcome::Passed },
                );
            }
        }
        checks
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
        let cases = |run: &Run| judge::cases(&run.calls, &run.transcript, convention);
        self.runs.iter().flat_map(cases).collect()
    }

    /// Whether an insert fails as if the heap were full. Its arity is not known yet, so an exception is
    /// also sought with no regard to the array.
    pub fn fills_up(&self, convention: &Convention) -> bool {
        let readings = [convention.clone(), Convention { view: None, ..convention.clone() }];
        readings
            .iter()
            .filter_map(|reading| Some(self.witness(reading)?.case))
            .any(|case| is_full(&case))
    }

    /// Another reading of the same transcripts in which the heap is right: it has more children a
    /// node, or what was taken for its array is something else, as it must be if it loses keys that
    /// still come out.
    pub fn excuse(
        &self,
        convention: &Convention,
        given: Changes,
        is_guess: bool,
    ) -> Option<Convention> {
        let arities = Arity::RANGE.filter_map(Arity::new).filter(|_| given.arity.is_none());
        // A getter may give a copy in an order of its own.
        let is_getter = convention.view.as_ref().is_some_and(|view| view.name.ends_with("()"));
        let is_suspect = is_getter
            || self.failures(convention).any(|(_, case)| case.fault == Some(Fault::KeysChanged));
        let unseen =
            (is_guess && is_suspect).then(|| Convention { view: None, ..convention.clone() });
        let mut readings = arities.map(|arity| convention.with_arity(arity)).chain(unseen);
        readings.find(|reading| self.failures(reading).next().is_none())
    }
}

fn is_full(case: &Case) -> bool {
    let refuses = matches!(
        case.fault,
        Some(Fault::Stopped(Crash { exception: Some(_), .. }) | Fault::KeysChanged)
    );
    refuses && matches!(case.call, Call::Insert(_)) && case.before.len() >= LEAST_CAPACITY
}
