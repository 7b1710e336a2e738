//! The steps of a script and of what is typed after it, and a place among them.
//!
//! Only the current task's steps are held. Going forward performs the next task. Going back undoes
//! two, and performs one of them again.

mod cursor;
mod detour;
mod extent;
mod journal;
mod save;
mod staging;
#[cfg(test)]
mod tests;
mod view;

pub use cursor::{Cursor, Totals};
use detour::Detour;
pub use extent::Extent;
use staging::Staging;

use crate::engine::{Engine, Plan, Task};
use crate::heap::array::Arity;
use crate::limits::{SCREEN_OUTPUT_BYTES, SCREEN_TASKS};
use crate::script::{Problem, Script, Source, Statement};
use crate::settings::Settings;
use crate::text::width;

/// A line of more tasks than this is not run ahead just to count its steps.
const COUNTED_TASKS: usize = 513;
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

    cursor: Cursor,
    /// The last is the current line.
    started: Vec<StartedLine>,
    /// The tasks of all those lines. The cursor knows how many are done.
    plan: Plan,
}

struct StartedLine {
    /// Of the lines before it.
    before: Totals,
    notice: Option<Problem>,
    staging: Staging,
    extent: Extent,
    /// Its steps, once they have been counted.
    steps: Option<usize>,
}

/// A step that [`Timeline::seek`] can return to. The default is the start.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Bookmark {
    /// Counts from 1.
    pub line: usize,
    /// The line's tasks that have started.
    tasks: usize,
    moment: usize,
}

impl Timeline {
    pub fn new(start: Settings) -> Self {
        Self {
            source: None,
            lines: Vec::new(),
            detours: Vec::new(),
            extents: Vec::new(),
            longest_caption: String::new(),
            cursor: Cursor::new(Engine::new(start)),
            started: Vec::new(),
            plan: Plan::default(),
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
            self.finish_line();
            let arity = self.heap().settings().arity;
            match extents.iter_mut().find(|(known, _)| *known == arity) {
                Some((_, largest)) => *largest = largest.union(extent),
                None => extents.push((arity, extent)),
            }
        }
        Some(extents)
    }

    /// False at the end.
    pub fn forward(&mut self) -> bool {
        if !self.cursor.is_on_last_moment() {
            self.cursor.go_to(self.cursor.moment() + 1);
            return true;
        }
        if self.tasks_left() == 0 {
            if !self.begin_line() {
                return false;
            }
            self.count_line();
        }
        self.perform_next();
        self.cursor.go_to(0);
        true
    }

    /// False at the start.
    pub fn back(&mut self) -> bool {
        match self.place() {
            Bookmark { line: 0, .. } => return false,
            Bookmark { moment: moment @ 1.., .. } => self.cursor.go_to(moment - 1),
            Bookmark { line, tasks: 1, .. } => self.rewind_to_end_of(line - 1),
            _ => self.rewind_to_task(self.cursor.tasks() - 1),
        }
        true
    }

    pub fn back_a_line(&mut self) {
        self.rewind_to_end_of(self.started.len().saturating_sub(1));
    }

    pub fn finish_line(&mut self) {
        while self.tasks_left() > 0 {
            self.perform_next();
        }
        self.cursor.go_to(usize::MAX);
    }

    pub fn home(&mut self) {
        self.cursor = Cursor::new(Engine::new(self.engine().start));
        // Room for the whole script is made at once, since growing would hold it twice.
        self.started.clear();
        self.started.reserve(self.lines.len());
        self.plan.tasks.clear();
        self.plan.tasks.reserve(self.lines.len());
    }

    /// Runs to the end, or to the next line that fails, so that no failure goes unseen.
    pub fn end(&mut self) {
        self.finish_line();
        while self.begin_line() {
            self.finish_line();
            if self.failure().is_some() {
                break;
            }
        }
    }

    /// Goes to `place`, or as near as the lines now allow.
    pub fn seek(&mut self, place: Bookmark) {
        let Some(before) = place.line.min(self.lines.len()).checked_sub(1) else {
            return self.home();
        };
        self.rewind_to_end_of(before);
        self.finish_line();
        while self.started.len() < before && self.begin_line() {
            self.finish_line();
        }
        self.forward();
        while self.place().tasks < place.tasks && self.tasks_left() > 0 {
            self.perform_next();
        }
        self.cursor.go_to(place.moment);
    }

    /// Plans the next line, whose first task must then be performed. The cursor must be at the end
    /// of a line. False if there is no other.
    fn begin_line(&mut self) -> bool {
        let nth = self.started.len();
        let Some(Statement { command, .. }) = self.lines.get(nth) else { return false };
        let before = self.cursor.totals();
        let mut planned = self.cursor.engine.plan(command, &mut self.plan);
        if self.plan.tasks.len() > SCREEN_TASKS || before.printed > SCREEN_OUTPUT_BYTES {
            self.plan.tasks.truncate(before.tasks);
            planned = Err(Problem::new("this is more history than the screen can keep")
                .help("`heapstep run` keeps none"));
        }
        self.plan.tasks.extend(planned.err().map(Task::Fail));
        let tasks = &self.plan.tasks[before.tasks..];
        self.started.push(StartedLine {
            before,
            staging: self.staging().then(nth, command, tasks),
            extent: self.line_extent().during(self.heap(), tasks),
            notice: self.plan.notice.take(),
            steps: None,
        });
        true
    }

    fn tasks_left(&self) -> usize {
        self.plan.tasks.len() - self.cursor.tasks()
    }

    fn perform_next(&mut self) {
        self.cursor.perform(&self.plan.tasks[self.cursor.tasks()]);
        if let (0, Some(line)) = (self.tasks_left(), self.started.last_mut()) {
            line.steps = Some(self.cursor.totals().moments - line.before.moments);
        }
    }

    /// Runs a short line that has just been planned and undoes it, to learn how many steps it has.
    fn count_line(&mut self) {
        let done = self.cursor.tasks();
        if (2..=COUNTED_TASKS).contains(&self.tasks_left()) {
            self.finish_line();
            self.undo_to(done);
        }
    }

    /// Leaves the first `tasks` done, and none current.
    fn undo_to(&mut self, tasks: usize) {
        if !self.cursor.undo_to(tasks) {
            self.cursor = Cursor::new(Engine::new(self.engine().start));
            self.plan.tasks[..tasks].iter().for_each(|task| self.cursor.perform(task));
        }
    }

    /// Stands on the last step of the first `tasks`.
    fn rewind_to_task(&mut self, tasks: usize) {
        self.undo_to(tasks.saturating_sub(1));
        if tasks > 0 {
            self.perform_next();
        }
    }

    /// Takes back every line after the first `lines`.
    fn rewind_to_end_of(&mut self, lines: usize) {
        let Some(tasks) = self.started.get(lines).map(|line| line.before.tasks) else { return };
        self.started.truncate(lines);
        self.plan.tasks.truncate(tasks);
        self.rewind_to_task(tasks);
    }
}
