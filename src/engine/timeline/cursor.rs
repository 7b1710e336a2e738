//! Steps an engine through its tasks. The screen, `--trace`, `--json`, the exports and the puzzles all step
//! with this, and read the real engine as it stands at the current step.

use super::Totals;
use super::journal::Journal;
use crate::engine::{Engine, Moment, Recording, Task};

pub struct Cursor {
    pub engine: Engine,
    /// The recorded steps and edits of the current task.
    recording: Recording,
    moment: usize,
    /// The totals of the tasks before the current one.
    before: Totals,
    journal: Journal,
}

impl Cursor {
    pub fn new(engine: Engine) -> Self {
        let (recording, before, journal) = Default::default();
        Self { engine, recording, moment: 0, before, journal }
    }

    /// Finishes the current task and performs another, ending on its last step.
    pub fn perform(&mut self, task: &Task) {
        self.close();
        self.engine.perform(task, Some(&mut self.recording));
        self.moment = self.recording.moments() - 1;
    }

    /// Performs a task, and calls `visit` at each of its steps.
    pub fn walk<E>(
        &mut self,
        task: &Task,
        mut visit: impl FnMut(&Self) -> Result<(), E>,
    ) -> Result<(), E> {
        self.perform(task);
        (0..self.moments()).try_for_each(|moment| {
            self.go_to(moment);
            visit(self)
        })
    }

    /// Moves to a step of the current task, clamped to its last.
    pub fn go_to(&mut self, moment: usize) {
        self.moment = moment.min(self.moments().saturating_sub(1));
        self.recording.wind(&mut self.engine, self.moment);
    }

    /// Undoes all but the first `tasks`, leaving no current task. Returns false if the journal does not
    /// reach back that far, in which case the caller must replay from the start.
    pub fn undo_to(&mut self, tasks: usize) -> bool {
        self.close();
        let count = self.before.tasks - tasks;
        let reaches = count <= self.journal.reach();
        for _ in (0..count).filter(|_| reaches) {
            self.before =
                self.journal.undo(&mut self.engine).expect("the journal reaches that far");
        }
        reaches
    }

    /// Finishes the current task and moves its edits into the journal.
    fn close(&mut self) {
        if self.moments() > 0 {
            let after = self.totals();
            self.journal.add(self.before, |edits| self.recording.close(&mut self.engine, edits));
            (self.before, self.moment) = (after, 0);
        }
    }

    /// The totals as they stand once the current task is done.
    pub fn totals(&self) -> Totals {
        Totals {
            tasks: self.tasks(),
            moments: self.before.moments + self.moments(),
            work: self.before.work + self.recording.work(),
            printed: self.engine.output.text().len(),
        }
    }

    /// How many tasks have started.
    pub fn tasks(&self) -> usize {
        self.before.tasks + usize::from(self.moments() > 0)
    }

    /// The number of steps in the current task; 0 if there is no task.
    pub fn moments(&self) -> usize {
        self.recording.moments()
    }

    /// The index of the current step within its task, counting from 0.
    pub fn moment(&self) -> usize {
        self.moment
    }

    pub fn is_on_last_moment(&self) -> bool {
        self.moment + 1 >= self.moments()
    }

    /// The number of this step, counting from 1 through all tasks. 0 before the first.
    pub fn step_number(&self) -> usize {
        self.before.moments + self.moments().min(self.moment + 1)
    }

    /// The current step of each heap that is still working, with its work counted from `since`.
    pub fn activity(&self, since: Totals) -> impl Iterator<Item = Moment<'_>> {
        let earlier = self.before.work - since.work;
        let moments = self.recording.at(&self.engine, self.moment);
        moments.map(move |moment| moment.after(earlier))
    }

    /// Whether the current task has reached the step at which its output appears.
    pub fn has_printed(&self) -> bool {
        self.moment >= self.recording.printing_moment()
    }

    /// Everything printed up to this step.
    pub fn output(&self) -> &str {
        let text = self.engine.output.text();
        if self.has_printed() { text } else { &text[..self.before.printed] }
    }

    /// What this very step printed.
    pub fn just_printed(&self) -> &str {
        let is_now = self.moment == self.recording.printing_moment();
        if is_now { &self.engine.output.text()[self.before.printed..] } else { "" }
    }
}
