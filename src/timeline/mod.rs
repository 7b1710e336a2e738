//! A cursor over the steps of a script and of what is typed after it.
//!
//! The engine always stands at the end of the current task, and only that task's steps are held.
//! Going forward performs the next task. Going back undoes two, and performs one of them again.

mod detour;
mod extent;
mod journal;
mod save;
#[cfg(test)]
mod tests;
mod view;

use detour::Detour;
pub use extent::Extent;
use journal::Journal;

use crate::engine::{Engine, Ledger, Plan, Task};
use crate::heap::{Arity, Counts, Step};
use crate::item::Item;
use crate::limits::{SCREEN_OUTPUT_BYTES, SCREEN_TASKS};
use crate::script::{Problem, Script, Source, Statement};
use crate::settings::Settings;
use crate::text::width;

/// A line of more tasks than this is not run ahead just to count its steps.
const COUNTED_TASKS: usize = 512;
/// No screen shows a heap of more items whole, so a script's extent is not sought past it.
const LARGEST_SHOWN: usize = 511;

pub struct Timeline {
    /// The script that the first lines came from.
    source: Option<Source>,
    lines: Vec<Statement<'static>>,
    detours: Vec<Detour>,
    /// The room that the script needs, for each arity that it uses.
    extents: Vec<(Arity, Extent)>,
    longest_caption: String,

    engine: Engine,
    /// The lines that have started. The last is the current one.
    begun: Vec<Begun>,
    /// All their tasks. The journal knows how many are done.
    plan: Plan,
    journal: Journal,
    steps: Vec<Step<Item>>,
    cursor: usize,
}

struct Begun {
    first_task: usize,
    ledger_before: Ledger,
    notice: Option<Problem>,
    asked: bool,
    /// The line whose `say` is showing.
    caption: Option<usize>,
    extent: Extent,
    /// Of the tasks done so far.
    spent: Counts,
    moments: usize,
    /// All of the line's moments, if they were counted.
    total: Option<usize>,
}

/// A step that [`Timeline::seek`] can return to. The default is the start.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Place {
    /// Counts from 1.
    pub line: usize,
    /// The line's tasks that have started.
    tasks: usize,
    cursor: usize,
}

impl Timeline {
    pub fn new(start: Settings) -> Self {
        Self {
            source: None,
            lines: Vec::new(),
            detours: Vec::new(),
            extents: Vec::new(),
            longest_caption: String::new(),
            engine: Engine::new(start),
            begun: Vec::new(),
            plan: Plan::default(),
            journal: Journal::default(),
            steps: Vec::new(),
            cursor: 0,
        }
    }

    pub fn of_script(script: Script, start: Settings) -> Self {
        let mut timeline =
            Self { source: Some(script.source), lines: script.statements, ..Self::new(start) };
        let captions = timeline.lines.iter().filter_map(Statement::caption);
        timeline.longest_caption =
            captions.max_by_key(|text| width(text)).unwrap_or_default().into();
        timeline.extents = timeline.survey().unwrap_or_default();
        timeline.home();
        timeline
    }

    /// Runs the script once to learn its largest heaps, unless one is too large to show.
    fn survey(&mut self) -> Option<Vec<(Arity, Extent)>> {
        let mut extents: Vec<(Arity, Extent)> = Vec::new();
        while self.begin_line() {
            let extent = Some(self.line_extent()).filter(|extent| extent.len <= LARGEST_SHOWN)?;
            self.finish_tasks();
            let arity = self.setup().settings().arity;
            match extents.iter_mut().find(|(known, _)| *known == arity) {
                Some((_, largest)) => *largest = largest.union(extent),
                None => extents.push((arity, extent)),
            }
        }
        Some(extents)
    }

    /// False at the end.
    pub fn forward(&mut self) -> bool {
        if self.cursor + 1 < self.task_moments() {
            self.cursor += 1;
        } else if self.journal.len() < self.plan.tasks.len() {
            self.perform_next();
        } else if self.begin_line() {
            self.perform_next();
            self.count_line();
        } else {
            return false;
        }
        true
    }

    /// False at the start.
    pub fn back(&mut self) -> bool {
        if self.cursor > 0 {
            self.cursor -= 1;
            return true;
        }
        match self.place() {
            Place { line: 0, .. } => return false,
            Place { line, tasks: 1, .. } => self.rewind_to_end_of(line - 1),
            _ => {
                let (spent, moments) = (Counts::of(&self.steps), self.task_moments());
                self.update_line(|line| {
                    (line.spent, line.moments) = (line.spent - spent, line.moments - moments);
                });
                self.journal.undo(&mut self.engine);
                self.replay_task();
            }
        }
        true
    }

    pub fn back_a_line(&mut self) {
        self.rewind_to_end_of(self.begun.len().saturating_sub(1));
    }

    pub fn finish_line(&mut self) {
        self.finish_tasks();
        self.cursor = self.task_moments() - 1;
    }

    pub fn home(&mut self) {
        self.engine = Engine::new(self.engine.start);
        // Room for the whole script is made at once, since growing would hold it twice.
        self.begun.clear();
        self.begun.reserve(self.lines.len());
        self.plan.tasks.clear();
        self.plan.tasks.reserve(self.lines.len());
        self.journal.reset(self.lines.len());
        self.steps.clear();
        self.cursor = 0;
    }

    /// Runs to the end, or to the next line that fails, so that no failure goes unseen.
    pub fn end(&mut self) {
        self.finish_line();
        while self.begin_line() {
            self.finish_line();
            if self.task().is_some_and(|task| task.failure().is_some()) {
                break;
            }
        }
    }

    /// Goes to `place`, or as near as the lines now allow.
    pub fn seek(&mut self, place: Place) {
        let Some(before) = place.line.min(self.lines.len()).checked_sub(1) else {
            return self.home();
        };
        self.rewind_to_end_of(before);
        self.finish_line();
        while self.begun.len() < before && self.begin_line() {
            self.finish_line();
        }
        self.forward();
        while self.place().tasks < place.tasks && self.journal.len() < self.plan.tasks.len() {
            self.perform_next();
        }
        self.cursor = place.cursor.min(self.task_moments() - 1);
    }

    /// Plans the next line, whose first task must then be performed. False if there is none.
    fn begin_line(&mut self) -> bool {
        let nth = self.begun.len();
        let Some(entry) = self.lines.get(nth) else { return false };
        let (first_task, ledger_before) = (self.plan.tasks.len(), self.engine.ledger);
        let mut planned = self.engine.plan(&entry.command, &mut self.plan);
        if self.plan.tasks.len() > SCREEN_TASKS
            || self.engine.output.text().len() > SCREEN_OUTPUT_BYTES
        {
            self.plan.tasks.truncate(first_task);
            self.engine.ledger = ledger_before;
            planned = Err(Problem::new("this is more history than the screen can keep")
                .help("`heapstep run` keeps none"));
        }
        let asked = planned.is_ok() && self.plan.asked;
        self.plan.tasks.extend(planned.err().map(Task::Fail));
        self.begun.push(Begun {
            first_task,
            ledger_before,
            notice: self.plan.notice.take(),
            asked,
            caption: entry.caption().map(|_| nth).or_else(|| self.begun.last()?.caption),
            extent: self.line_extent().during(&self.engine, &self.plan.tasks[first_task..]),
            spent: Counts::default(),
            moments: 0,
            total: None,
        });
        true
    }

    fn update_line(&mut self, change: impl FnOnce(&mut Begun)) {
        self.begun.last_mut().map(change);
    }

    fn perform_next(&mut self) {
        let task = &self.plan.tasks[self.journal.len()];
        self.journal.perform(&mut self.engine, task, &mut self.steps);
        self.cursor = 0;
        let (spent, moments) = (Counts::of(&self.steps), self.task_moments());
        let is_last = self.journal.len() == self.plan.tasks.len();
        self.update_line(|line| {
            (line.spent, line.moments) = (line.spent + spent, line.moments + moments);
            line.total = line.total.or(is_last.then_some(line.moments));
        });
    }

    fn finish_tasks(&mut self) {
        while self.journal.len() < self.plan.tasks.len() {
            self.perform_next();
        }
    }

    /// Runs a short line ahead and back again, to learn how many steps it has.
    fn count_line(&mut self) {
        let done = self.journal.len();
        let Some(&Begun { spent, moments, .. }) = self.begun.last() else { return };
        if (1..=COUNTED_TASKS).contains(&(self.plan.tasks.len() - done)) {
            self.finish_tasks();
            self.undo_down_to(done);
            self.update_line(|line| (line.spent, line.moments) = (spent, moments));
            self.replay_task();
            self.cursor = 0;
        }
    }

    fn undo_down_to(&mut self, tasks: usize) {
        while self.journal.len() > tasks {
            self.journal.undo(&mut self.engine);
        }
    }

    /// Gets the current task's steps back, and stands on the last.
    fn replay_task(&mut self) {
        self.steps.clear();
        if let Some(current) = self.journal.len().checked_sub(1) {
            self.journal.undo(&mut self.engine);
            self.journal.perform(&mut self.engine, &self.plan.tasks[current], &mut self.steps);
        }
        self.cursor = self.task_moments() - 1;
    }

    /// Takes back every line after the first `lines`.
    fn rewind_to_end_of(&mut self, lines: usize) {
        let Some(&Begun { first_task, ledger_before, .. }) = self.begun.get(lines) else { return };
        self.undo_down_to(first_task);
        self.begun.truncate(lines);
        self.plan.tasks.truncate(first_task);
        self.engine.ledger = ledger_before;
        self.replay_task();
    }
}
