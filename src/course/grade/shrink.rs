//! Minimizing a failing input, so that a student can follow it by hand.

use std::mem::discriminant;
use std::time::{Duration, Instant};

use itertools::Itertools;

use super::call::{MethodCall, Transcript, keys_in, rekeyed};
use super::judge::{self, Case};
use super::subject::{Graded, TestBench};
use super::{Convention, inputs};
use crate::common::direction::Direction;

/// A stage of shrinking may take `TRIALS` times as long as the fastest input did, clamped to `TIME`. A heap
/// that has hung gets the upper bound.
const TRIALS: u32 = 300;
const TIME: [Duration; 2] = [Duration::from_millis(900), Duration::from_secs(6)];

/// A failing input: a sequence of calls, and the details of the call that fails.
#[derive(Debug)]
pub struct Witness {
    pub calls: Vec<MethodCall>,
    pub case: Case,
}

struct Shrinker<'a, 'b> {
    bench: &'a mut TestBench<'b>,
    convention: &'a Convention,
    best: Witness,
    deadline: Instant,
}

/// Reduces `first` to a smaller input that fails in the same way. `pace` is the time of the fastest input.
pub fn shrink(
    bench: &mut TestBench<'_>,
    convention: &Convention,
    first: Witness,
    pace: Duration,
) -> Graded<Witness> {
    let time = if bench.has_hung { TIME[1] } else { (pace * TRIALS).clamp(TIME[0], TIME[1]) };
    let mut shrinker = Shrinker { bench, convention, best: first, deadline: Instant::now() + time };
    let Witness { calls, case } = &shrinker.best;
    shrinker.consider(calls[..=case.nth].into())?;
    shrinker.try_small_heaps()?;
    shrinker.deadline = Instant::now() + time;
    shrinker.drop_calls()?;
    shrinker.simplify_keys()?;
    shrinker.placed()
}

fn size(calls: &[MethodCall]) -> usize {
    calls.iter().map(|call| call.brings().max(1)).sum()
}

impl Shrinker<'_, '_> {
    /// Keeps `calls` as the best failing input if they fail in the same way and are no larger. True if kept.
    fn consider(&mut self, calls: Vec<MethodCall>) -> Graded<bool> {
        let mut calls = self.bench.keys.fit(self.possible(calls));
        if calls.is_empty() || Instant::now() > self.deadline {
            return Ok(false);
        }
        let transcript = self.bench.run(&calls)?;
        let Some(case) = self.like_best(&calls, &transcript) else {
            return Ok(false);
        };
        // A program that buffers its output may have crashed at any later call, so those calls are kept.
        if case.nth < transcript.replies.len() || !self.bench.subject.is_program() {
            calls.truncate(case.nth + 1);
        }
        let is_better = size(&calls) <= size(&self.best.calls);
        if is_better {
            self.best = Witness { calls, case };
        }
        Ok(is_better)
    }

    /// The first case with the same method and kind of fault as `self.best`, even if another fails earlier.
    fn like_best(&self, calls: &[MethodCall], transcript: &Transcript) -> Option<Case> {
        let kind = |case: &Case| (case.call.check(), case.fault.as_ref().map(discriminant));
        let mut cases = judge::cases(calls, transcript, self.convention).into_iter();
        cases.find(|case| kind(case) == kind(&self.best.case))
    }

    /// Drops the calls that cannot be made, such as a pop of an empty heap or a delete of an absent key.
    fn possible(&self, mut calls: Vec<MethodCall>) -> Vec<MethodCall> {
        let (direction, mut keys) = (self.convention.settings.direction, Vec::new());
        calls.retain_mut(|call| {
            let taken = match *call {
                MethodCall::Insert(_) | MethodCall::Build(_) => {
                    keys.extend_from_slice(call.keys_mut());
                    return !keys.is_empty();
                }
                MethodCall::Sort(ref keys, _) => return !keys.is_empty(),
                MethodCall::Peek => return !keys.is_empty(),
                MethodCall::Size | MethodCall::IsEmpty => return true,
                MethodCall::Update([old, new]) => {
                    return keys
                        .iter_mut()
                        .find(|key| **key == old)
                        .map(|key| *key = new)
                        .is_some();
                }
                MethodCall::Pop if direction == Direction::Min => keys.iter().position_min(),
                MethodCall::Pop => keys.iter().position_max(),
                MethodCall::Delete(key) => keys.iter().position(|&held| held == key),
            };
            taken.map(|at| keys.swap_remove(at)).is_some()
        });
        calls
    }

    /// Tries removing ranges of calls, or of a build's keys, halving the range's length down to one.
    fn drop_calls(&mut self) -> Graded<()> {
        // Inserting the array's keys in order usually recreates the heap from before the failing call.
        let Case { before, call, .. } = self.best.case.clone();
        self.consider([inputs::inserts(before), vec![call]].concat())?;
        let mut run = size(&self.best.calls).div_ceil(2);
        while run > 0 {
            let (mut start, before) = (0, size(&self.best.calls));
            while start < size(&self.best.calls) {
                let mut calls = self.best.calls.clone();
                let part = |len: usize| start.min(len)..len.min(start + run);
                if let [MethodCall::Build(keys) | MethodCall::Sort(keys, _)] = &mut calls[..] {
                    keys.drain(part(keys.len()));
                } else {
                    calls.drain(part(calls.len()));
                }
                if calls == self.best.calls || !self.consider(calls)? {
                    start += run;
                }
            }
            run = if run == 1 && size(&self.best.calls) < before { 1 } else { run / 2 };
        }
        Ok(())
    }

    /// Tries tiny inputs, smallest first. Most bugs show in one, and removing calls may never arrive at it.
    fn try_small_heaps(&mut self) -> Graded<()> {
        let (call, longest) =
            (self.best.calls[self.best.calls.len() - 1].clone(), size(&self.best.calls));
        for calls in inputs::smallest_like(&call, self.convention) {
            let items = calls.iter().map(MethodCall::brings).sum::<usize>();
            if items + usize::from(call.brings() == 0) >= longest || self.consider(calls)? {
                break;
            }
        }
        Ok(())
    }

    /// Renumbers the keys 1, 2, 3… by rank. If the failure depends on signs, numbers them outwards from 0.
    fn simplify_keys(&mut self) -> Graded<()> {
        let keys = keys_in(&self.best.calls);
        let rank = |key: i64| keys.iter().map(|&other| i64::from(other <= key)).sum::<i64>();
        let signed =
            |key: i64| if key < 0 { rank(key) - rank(-1) - 1 } else { rank(key) - rank(0) };
        for renumber in [&rank as &dyn Fn(i64) -> i64, &signed] {
            // Small keys are much easier to read, so renumbering gets time even after the deadline.
            self.deadline = self.deadline.max(Instant::now() + TIME[0]);
            if self.consider(rekeyed(self.best.calls.clone(), renumber))? {
                break;
            }
        }
        Ok(())
    }

    /// Finds the failing call when a crash lost buffered replies, by running again without the last call.
    fn placed(self) -> Graded<Witness> {
        let Witness { calls, case } = self.best;
        let last = calls.len() - 1;
        if case.nth == last {
            return Ok(Witness { calls, case });
        }
        let mut transcript = self.bench.run(&calls[..last])?;
        if let Some(judge::Fault::Stopped(stop)) = &case.fault {
            transcript.stop.get_or_insert_with(|| stop.clone());
        }
        let case = judge::first_failure(&calls, &transcript, self.convention).unwrap_or(case);
        Ok(Witness { calls, case })
    }
}
