//! `compare build`: bottom-up building and repeated insertion, run in lockstep.

use std::fmt;

use itertools::Itertools;

use super::task::Contents;
use super::{Engine, Moment, Purpose, Setup, Shot, Task};
use crate::heap::Step;
use crate::item::{Item, Listed};
use crate::text::counted;

pub struct Race {
    pub lanes: [Lane; 2],
}

pub struct Lane {
    pub name: &'static str,
    shots: Vec<Shot>,
    /// Each comparison and swap, as a shot and a step. Only they take time, so the race is fair.
    ticks: Vec<(usize, usize)>,
}

impl Race {
    pub fn new(items: &[Item], setup: Setup) -> Self {
        let items: Vec<Item> =
            items.iter().zip(1..).map(|(item, arrival)| item.arriving(arrival)).collect();
        let sifts = setup.method().heapify_order(items.len()).map(Task::Heapify);
        let load =
            Task::Load(Contents { items: items.clone(), setup, purpose: Purpose::Build }.into());
        let start = Task::Remark("The keys are inserted one at a time, and each sifts up.");
        let bottom_up = Lane::run("bottom-up", setup, [load].into_iter().chain(sifts));
        let inserting = Lane::run(
            "insertion",
            setup,
            [start].into_iter().chain(items.into_iter().map(Task::Insert)),
        );
        Self { lanes: [bottom_up, inserting] }
    }

    /// The start, each tick of the slower lane, and the finish.
    pub fn moments(&self) -> usize {
        self.lanes.iter().map(|lane| lane.ticks.len()).max().unwrap_or(0) + 2
    }

    pub fn items(&self) -> &[Item] {
        self.lanes[0].last().heap.items()
    }
}

impl Lane {
    fn run(name: &'static str, setup: Setup, tasks: impl Iterator<Item = Task>) -> Self {
        let shots = Shot::film(
            &mut Engine::with(setup, Vec::new()),
            tasks.chain([Task::Remark("Finished.")]),
        );
        let is_work = |step: &Step<Item>| matches!(step, Step::Compare { .. } | Step::Swap { .. });
        let work = |(nth, shot): (usize, &Shot)| {
            shot.steps.iter().positions(is_work).map(|cursor| (nth, cursor)).collect_vec()
        };
        Self { name, ticks: shots.iter().enumerate().flat_map(work).collect(), shots }
    }

    fn last(&self) -> &Shot {
        &self.shots[self.shots.len() - 1]
    }

    pub fn is_finished(&self, nth: usize) -> bool {
        nth > self.ticks.len()
    }

    /// Where this lane is at one of the race's moments.
    pub fn moment(&self, nth: usize) -> Moment<'_> {
        let (shot, cursor) = match nth.checked_sub(1).map(|tick| self.ticks.get(tick)) {
            None => (&self.shots[0], 0),
            Some(Some(&(shot, cursor))) => (&self.shots[shot], cursor),
            Some(None) => (self.last(), 0),
        };
        shot.moment(cursor)
    }
}

/// The array that it builds, and its work.
impl fmt::Display for Lane {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Shot { heap, spent, .. } = self.last();
        let (compares, swaps) = (counted(spent.compares, "compare"), counted(spent.swaps, "swap"));
        write!(f, "{}: {}, {compares}, {swaps}", self.name, Listed(heap.items()))
    }
}

impl fmt::Display for Race {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}", self.lanes.iter().format("\n"))
    }
}

impl fmt::Debug for Race {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}
