//! Getting to know a heap, before any of it is judged.

use super::subject::{Explore, Extras, Graded, TestBench};
use super::trials::Trials;
use super::{Convention, voting};
use crate::common::direction::Direction;
use crate::common::settings::Changes;

pub struct Survey {
    pub convention: Convention,
    /// Its inserts and pops, by which the convention was confirmed.
    pub trials: Trials,
    pub extras: Extras,
}

impl Survey {
    /// What `given` names is not looked for. `likely` breaks a tie about the order.
    pub fn of(
        bench: &mut TestBench<'_, impl Explore>,
        given: Changes,
        likely: Direction,
    ) -> Graded<Self> {
        let mut convention = voting::convention(bench, given, likely)?;
        bench.subject.adopt(&convention)?;
        let mut trials = Trials::basic(bench)?;
        if trials.witness(&convention).is_some() {
            if trials.fills_up(&convention) && bench.subject.make_room()? {
                trials = Trials::basic(bench)?;
            }
            let is_wrong = trials.witness(&convention).is_some();
            let excuse = trials.excuse(&convention, given, bench.subject.guesses_array());
            if let Some(reading) = excuse.filter(|_| is_wrong) {
                convention = reading;
                bench.subject.adopt(&convention)?;
            }
        }
        let extras = if bench.has_hung { Extras::default() } else { bench.subject.extras()? };
        Ok(Self { convention, trials, extras })
    }
}
