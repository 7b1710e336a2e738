//! Detecting a heap's order, layout, capacity and methods before it is judged.

use super::subject::{Explore, Extras, Graded, TestBench};
use super::trials::Trials;
use super::{Check, Convention, voting};
use crate::common::direction::Direction;
use crate::common::settings::Changes;

pub struct Survey {
    pub convention: Convention,
    /// The runs of inserts and pops that were used to confirm the detected order and array layout.
    pub trials: Trials,
    pub extras: Extras,
}

impl Survey {
    /// Settings in `given` are not detected. `likely` is the order to assume if min and max fit equally well.
    pub fn of(
        bench: &mut TestBench<'_, impl Explore>,
        given: Changes,
        likely: Direction,
    ) -> Graded<Self> {
        let mut convention = voting::convention(bench, given, likely)?;
        bench.subject.adopt(&convention)?;
        let mut trials = Trials::basic(bench)?;
        if !trials.is_sound(&convention) {
            if trials.full_at(&convention).is_some() && bench.subject.make_room()? {
                trials = Trials::basic(bench)?;
            } else if let Some(room) = trials.room(&convention)
                && bench.subject.is_fixed_at(room)?
            {
                bench.room = Some(room);
                trials = Trials::basic(bench)?;
            }
            let is_wrong = !trials.is_sound(&convention);
            let excuse = trials.excuse(&convention, given, bench.subject.guesses_array());
            if let Some(reading) = excuse.filter(|_| is_wrong) {
                convention = reading;
                bench.subject.adopt(&convention)?;
            }
        }
        // Skip the other methods if insert hangs, or if pop hangs and no array is visible to judge them by.
        let is_stuck =
            bench.has_hung && (convention.view.is_none() || trials.hangs_in(Check::Insert));
        let extras = if is_stuck { Extras::default() } else { bench.subject.extras()? };
        Ok(Self { convention, trials, extras })
    }
}

/// Whether the heap is correct but keeps its keys in no array, so that any array detected in it is not the
/// heap. A few short inputs rule this out for most heaps, and only the rest are given every input.
pub fn works_without_array(
    bench: &mut TestBench<'_, impl Explore>,
    convention: &Convention,
    given: Changes,
) -> Graded<bool> {
    let is_guess = bench.subject.guesses_array();
    let shows_it = |trials: Trials| {
        let reading = if trials.is_sound(convention) {
            Some(convention.clone())
        } else {
            trials.excuse(convention, given, is_guess)
        };
        reading.is_some_and(|reading| reading.view.is_none())
    };
    Ok(!bench.has_hung
        && shows_it(Trials::of(bench, voting::PROBES.map(Vec::from).into())?)
        && shows_it(Trials::basic(bench)?))
}
