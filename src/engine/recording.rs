//! What performing a task leaves behind: its steps, and the edits that lead from each to the next.

use std::ops::Range;

use super::{Edit, Engine, Facts, Heap, HeapId, StoreEdit, Task, TaskRole};
use crate::common::item::{Item, ItemForest};
use crate::heap::array::{ArrayStep, Route};
use crate::heap::forest::ForestStep;
use crate::heap::{Counts, Kind, Work};

#[derive(Clone, Debug)]
pub enum Step {
    Array(ArrayStep<Item>),
    Forest(ForestStep),
}

impl Step {
    pub fn on_array(&self) -> Option<&ArrayStep<Item>> {
        if let Self::Array(step) = self { Some(step) } else { None }
    }

    pub fn on_forest(&self) -> Option<ForestStep> {
        if let Self::Forest(step) = *self { Some(step) } else { None }
    }

    /// Whether the step changes the heap.
    pub fn is_change(&self) -> bool {
        match self {
            Self::Array(step) => step.is_change(),
            Self::Forest(step) => step.is_change(),
        }
    }
}

impl Work for Step {
    fn work(&self) -> Counts {
        match self {
            Self::Array(step) => step.work(),
            Self::Forest(step) => step.work(),
        }
    }
}

/// One performed task, as a sequence of moments, the points that a user can step to. It has a track for each
/// heap that the task works on, which is usually one.
#[derive(Default)]
pub struct Recording {
    tracks: Vec<Track>,
    moments: usize,
}

/// The steps and edits of one heap during a recorded task.
#[derive(Default)]
pub(super) struct Track {
    heap: HeapId,
    /// The tasks performed on this heap, each with its range in `steps`.
    tasks: Vec<(Task, Range<usize>)>,
    steps: Vec<Step>,
    edits: Vec<Edit>,
    /// How many of `edits` are currently applied to the engine.
    applied: usize,
    /// This heap's state at each point that a user can step to. If another heap has more such points, this one
    /// stays idle for the rest.
    stops: Vec<Checkpoint>,
}

#[derive(Clone, Copy)]
struct Checkpoint {
    task: usize,
    /// The step's index within its task.
    step: usize,
    edits: usize,
    /// The comparisons and swaps made on this heap up to the checkpoint.
    work: Counts,
}

/// One step of one task, with its heap as it stands then.
#[derive(Clone, Copy)]
pub struct Moment<'a> {
    pub id: HeapId,
    pub heap: &'a Heap,
    pub task: &'a Task,
    /// All the task's steps. Empty for a task that is shown all at once, such as `print`.
    pub steps: &'a [Step],
    pub cursor: usize,
    /// The work done up to and including this step.
    pub work: Counts,
    track: &'a Track,
}

impl<'a> Moment<'a> {
    pub fn step(&self) -> Option<&'a Step> {
        self.steps.get(self.cursor)
    }

    pub fn facts(&self) -> Facts {
        self.task.facts()
    }

    /// Whether this step edits the heap, or is a line of a student's code that changed a slot.
    pub fn moves_keys(&self) -> bool {
        let Facts { role, shows_array, .. } = self.facts();
        self.step().map_or(role == TaskRole::Recorded && shows_array, Step::is_change)
    }

    pub fn array_step(&self) -> Option<&'a ArrayStep<Item>> {
        self.step()?.on_array()
    }

    pub fn forest_step(&self) -> Option<ForestStep> {
        self.step()?.on_forest()
    }

    /// This task's forest steps up to and including the current one. Each costs O(1), from either end.
    pub fn forest_steps(&self) -> impl DoubleEndedIterator<Item = ForestStep> + use<'a> {
        self.steps.get(..=self.cursor).unwrap_or_default().iter().filter_map(Step::on_forest)
    }

    /// Shows `visit` a copy of the forest as it stands before this task, and then at each step.
    pub fn replay(&self, mut visit: impl FnMut(&ItemForest, Option<ForestStep>)) {
        let Some(mut forest) = self.heap.store.forest().cloned() else { return };
        let copy = |edit: &Edit| match edit {
            Edit::Store(_, StoreEdit::Forest(edit)) => Some(edit.clone()),
            _ => None,
        };
        let mut edits: Vec<_> = self.track.edits.iter().map(copy).collect();
        edits[..self.track.applied].iter_mut().flatten().rev().for_each(|edit| forest.apply(edit));
        visit(&forest, None);
        let mut applied = 0;
        for (stop, step) in self.track.stops.iter().zip(self.steps) {
            edits[applied..stop.edits].iter_mut().flatten().for_each(|edit| forest.apply(edit));
            applied = stop.edits;
            visit(&forest, step.on_forest());
        }
    }

    /// A copy of this step with `earlier` added to its count of work.
    pub fn after(self, earlier: Counts) -> Self {
        Self { work: earlier + self.work, ..self }
    }

    pub fn steps_after(&self) -> &'a [Step] {
        self.steps.get(self.cursor + 1..).unwrap_or_default()
    }

    /// Which sift loops this task runs, if it sifts and the heap is of kind `Binary`.
    pub fn route(&self) -> Option<Route> {
        let method = self.heap.store.array()?.method;
        (method.kind == Kind::Binary).then_some(method.route(self.task.operation()?))
    }

    /// The swaps of this sift so far.
    pub fn sifted(&self) -> impl Iterator<Item = [usize; 2]> {
        self.steps.iter().take(self.cursor + 1).filter_map(|step| step.on_array()?.sifted())
    }
}

impl Recording {
    /// How many points the user can step to in this task; 0 if nothing is recorded.
    pub fn moments(&self) -> usize {
        self.moments
    }

    /// The step at which the task's output appears: when the item comes out, or else the last.
    pub fn printing_moment(&self) -> usize {
        let steps = self.tracks.first().map_or(&[][..], |track| &track.steps);
        let take = steps.iter().position(|step| {
            matches!(
                step,
                Step::Array(ArrayStep::Take { .. }) | Step::Forest(ForestStep::Remove { .. })
            )
        });
        take.unwrap_or(self.moments.saturating_sub(1))
    }

    pub fn work(&self) -> Counts {
        self.tracks.iter().map(Track::work).sum()
    }

    /// Applies or undoes edits until the engine is in its state at the given step.
    pub fn wind(&mut self, engine: &mut Engine, moment: usize) {
        for track in &mut self.tracks {
            let wanted = track.stops.get(moment).map_or(track.edits.len(), |stop| stop.edits);
            while track.applied > wanted {
                track.applied -= 1;
                engine.apply(&mut track.edits[track.applied]);
            }
            while track.applied < wanted {
                engine.apply(&mut track.edits[track.applied]);
                track.applied += 1;
            }
        }
    }

    /// The step on view in each heap that is still working. The engine must already be wound to `moment`.
    pub fn at<'a>(&'a self, engine: &'a Engine, moment: usize) -> impl Iterator<Item = Moment<'a>> {
        self.tracks.iter().filter_map(move |track| {
            let stop = track.stops.get(moment)?;
            let (task, steps) = &track.tasks[stop.task];
            Some(Moment {
                id: track.heap,
                heap: engine.get(track.heap),
                task,
                steps: &track.steps[steps.clone()],
                cursor: stop.step,
                work: stop.work,
                track,
            })
        })
    }

    /// Winds to the end and empties the recording, giving up its edits in the order made.
    pub fn close(&mut self, engine: &mut Engine, edits: &mut impl Extend<Edit>) {
        self.wind(engine, self.moments);
        for track in &mut self.tracks {
            edits.extend(track.edits.drain(..));
            track.tasks.clear();
            track.steps.clear();
            track.stops.clear();
            track.applied = 0;
        }
        self.moments = 0;
    }

    pub(super) fn track(&mut self, nth: usize) -> &mut Track {
        self.tracks.resize_with(self.tracks.len().max(nth + 1), Track::default);
        &mut self.tracks[nth]
    }

    /// Ends the recording of a task, making each of its steps a point that the user can stop at.
    pub(super) fn finish(&mut self) {
        self.moments = self.tracks.iter().map(|track| track.stops.len()).max().unwrap_or(0);
    }

    /// Ends the recording of heaps that run side by side. After the start only comparisons and swaps are
    /// stopping points, so the heaps advance by equal work. An extra last point shows them all finished.
    pub(super) fn finish_in_lockstep(&mut self) {
        for track in &mut self.tracks {
            track.stops.dedup_by_key(|stop| stop.work);
        }
        self.finish();
        self.moments += 1;
    }
}

impl Track {
    fn work(&self) -> Counts {
        self.stops.last().map_or(Counts::NONE, |stop| stop.work)
    }

    pub fn begin(&mut self, heap: HeapId, task: &Task) {
        self.heap = heap;
        self.tasks.push((task.clone(), self.steps.len()..self.steps.len()));
    }

    /// Keeps an edit that has been applied.
    pub fn edited(&mut self, undo: Edit) {
        self.edits.push(undo);
        self.applied += 1;
    }

    pub fn stepped(&mut self, step: Step) {
        self.stop(step.work());
        self.steps.push(step);
        self.tasks.last_mut().into_iter().for_each(|(_, steps)| steps.end += 1);
    }

    /// Ends the current task. A task with no steps still gets one point to stop at.
    pub fn end(&mut self) {
        if let Some((task, _)) = self.tasks.last().filter(|(_, steps)| steps.is_empty()) {
            self.stop(task.own_work());
        }
    }

    fn stop(&mut self, work: Counts) {
        let task = self.tasks.len() - 1;
        let (step, work) = (self.tasks[task].1.len(), self.work() + work);
        self.stops.push(Checkpoint { task, step, edits: self.edits.len(), work });
    }
}
