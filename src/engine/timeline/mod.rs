//! The steps of a script and of what is typed after it, and a place among them.
//!
//! Only the current task's steps are held. Going forward performs the next task. Going back into the
//! previous task undoes both it and the current one, and then performs it again.

mod cursor;
mod detour;
mod extent;
mod journal;
mod pace;
mod revision;
mod save;
mod staging;
#[cfg(test)]
mod tests;
mod travel;
mod view;

use std::cell::OnceCell;
use std::rc::Rc;

pub use cursor::Cursor;
pub use extent::Extent;
use extent::Extents;
pub use journal::Totals;
pub use revision::Change;
use revision::Revision;
pub use save::DetourCopy;
use staging::Staging;
use travel::SeekTarget;

use super::refusal::{Limit, Refusal, Warning};
use crate::common::limits::{SCREEN_NODES, SCREEN_OUTPUT_BYTES, SCREEN_TASKS};
use crate::common::settings::Settings;
use crate::engine::{Engine, Heap, Plan, Task};
use crate::heap::Counts;
use crate::heap::array::Arity;
use crate::script::{Command, Language, Mutation, Query, Script, Source, Statement};

/// A line of more tasks or steps than this is not run ahead just to count its steps.
const COUNTED_TASKS: usize = 513;
const COUNTED_STEPS: usize = 20_000;
/// To learn how large its heaps get, opening a script runs at most about this many of its steps.
const SURVEYED_STEPS: usize = 300_000;
/// How many steps a `cost` or `counterexample` line counts as towards `SURVEYED_STEPS`.
const STEPS_OF_A_SEARCH: usize = 10_000;
/// No screen shows a larger heap whole, so the trial run that sizes the layout stops past this size.
const LARGEST_SHOWN: usize = 511;

pub struct Timeline {
    /// The heap before the first line.
    initial: Heap,
    /// The file that the timeline's lines were read from, apart from typed ones.
    source: Option<Source>,
    lines: Vec<Statement<'static>>,
    detours: Vec<Detour>,
    /// The drawing space that the script needs, for each of its heaps and each arity that the heap takes.
    extents: Vec<(ExtentKey, Extent)>,
    /// Snapshots from before the latest edits, oldest first, for `undo`.
    revisions: Vec<Revision>,
    /// Whether any line has been edited, or a typed line inserted between the script's.
    is_revised: bool,

    cursor: Cursor,
    /// The lines that have started. The last is the current line.
    started: Vec<StartedLine>,
    /// The tasks of all the started lines. The cursor knows how many are done.
    plan: Plan,
    goal: Option<SeekTarget>,
    /// Caches [`Timeline::asked_tree`]. It is cleared whenever the next line may have changed.
    asked_tree: OnceCell<Heap>,
    /// Whether a seek is left for [`Timeline::advance`] to continue task by task, rather than done at once.
    pub is_gradual: bool,
    /// The language of the code listing, until a `code` line chooses another.
    pub language: Language,
}

/// The lines set aside by a command typed before the end, and the place to return to. Detours can nest.
#[derive(Clone)]
struct Detour {
    /// How many lines come before the detour.
    fork: usize,
    /// The lines that followed the fork before the detour replaced them.
    rest: Vec<Statement<'static>>,
    left_at: Bookmark,
}

/// A heap's name and arity.
type ExtentKey = (Option<Rc<str>>, Arity);

fn shape(heap: &Heap) -> ExtentKey {
    (heap.name.clone(), heap.settings().arity)
}

struct StartedLine {
    /// The totals of the lines before this one.
    before: Totals,
    warning: Option<Box<Warning>>,
    /// The latest line whose work `counts` reports, counting from 1; 0 if there is none.
    last_counted: usize,
    /// The caption, pace and view at this line. Shared with the line before unless they differ.
    staging: Rc<Staging>,
    extents: Extents,
    /// How many steps the line has, once they have been counted.
    steps: Option<usize>,
}

/// A step that [`Timeline::seek`] can return to. The default is the start.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Bookmark {
    /// The script line, counting from 1.
    pub line: usize,
    /// How many of the line's tasks have started.
    tasks: usize,
    moment: usize,
}

impl Timeline {
    pub fn new(start: Settings) -> Self {
        Self::starting_from(Heap::new(start.into(), Vec::new()), [])
    }

    /// A timeline of commands that have no script text, on a heap that may already hold items.
    pub fn starting_from(initial: Heap, commands: impl IntoIterator<Item = Command>) -> Self {
        Self {
            source: None,
            lines: (1..)
                .zip(commands)
                .map(|(number, command)| Statement::new(number, "", command))
                .collect(),
            detours: Vec::new(),
            extents: Vec::new(),
            revisions: Vec::new(),
            is_revised: false,
            cursor: Cursor::new(Engine::with(initial.clone())),
            initial,
            started: Vec::new(),
            plan: Plan { most_nodes: Some(SCREEN_NODES), ..Plan::default() },
            goal: None,
            asked_tree: OnceCell::new(),
            is_gradual: false,
            language: Language::Off,
        }
    }

    pub fn of_script(script: Script, start: Settings) -> Self {
        Self { source: Some(script.source), lines: script.statements, ..Self::new(start) }
            .surveyed()
    }

    /// Returns the timeline at its start, after running it once to learn how much room each heap needs.
    pub fn surveyed(mut self) -> Self {
        self.extents = self.survey().unwrap_or_default();
        self.home();
        self
    }

    /// Runs the script once to learn its largest heaps, unless one is too large to show.
    fn survey(&mut self) -> Option<Vec<(ExtentKey, Extent)>> {
        let (mut extents, mut searches) = (Vec::<(ExtentKey, Extent)>::new(), 0);
        while self.begin_line() {
            if self.largest_heap() > LARGEST_SHOWN {
                return None;
            }
            let command = self.statement().map(|line| &line.command);
            searches += usize::from(matches!(
                command,
                Some(
                    Command::Query(
                        Query::Cost(..) | Query::CostQueues(_) | Query::CostKinds(Some(_))
                    ) | Command::Mutate(Mutation::Counterexample(_))
                )
            ));
            if self.cursor.step_number() + self.tasks_left() + searches * STEPS_OF_A_SEARCH
                > SURVEYED_STEPS
            {
                break;
            }
            self.finish_line();
            for heap in self.engine().heaps() {
                match extents.iter_mut().find(|(known, _)| *known == shape(heap)) {
                    Some((_, largest)) => *largest = largest.union(self.line_extent(heap)),
                    None => extents.push((shape(heap), self.line_extent(heap))),
                }
            }
        }
        Some(extents)
    }

    /// Takes one step forward. Returns false if already at the end.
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

    /// Takes one step back. Returns false if already at the start.
    pub fn back(&mut self) -> bool {
        match self.place() {
            Bookmark { line: 0, .. } => return false,
            Bookmark { moment: moment @ 1.., .. } => self.cursor.go_to(moment - 1),
            Bookmark { line, tasks: 1, .. } => self.seek(Bookmark::end_of(line - 1)),
            Bookmark { line, tasks, .. } => {
                self.seek(Bookmark { line, tasks: tasks - 1, moment: usize::MAX });
            }
        }
        true
    }

    pub fn home(&mut self) {
        (self.cursor, self.goal) = (Cursor::new(Engine::with(self.initial.clone())), None);
        self.asked_tree.take();
        // Reserve for the whole script now, since a reallocation would briefly need twice the memory.
        self.started.clear();
        self.started.reserve(self.lines.len());
        self.plan.tasks.clear();
        self.plan.tasks.reserve(self.lines.len());
    }

    /// Plans the next line, whose first task must then be performed. The cursor must be at the end
    /// of a line. False if there is no other.
    fn begin_line(&mut self) -> bool {
        let nth = self.started.len();
        let Some(Statement { command, .. }) = self.lines.get(nth) else { return false };
        self.asked_tree.take();
        let before = self.cursor.totals();
        self.plan.last_work = self.last_work();
        let mut planned = self.cursor.engine.plan(command, &mut self.plan);
        if self.plan.tasks.len() > SCREEN_TASKS || before.printed > SCREEN_OUTPUT_BYTES {
            self.plan.tasks.truncate(before.tasks);
            planned = Err(Refusal::OverLimit(Limit::History).into());
        }
        self.plan.tasks.extend(planned.err().map(|refusal| Task::Fail(refusal.into())));
        let tasks = &self.plan.tasks[before.tasks..];
        let staging = self.staging().then(nth, command, tasks, before);
        let same = self.started.last().map(|line| &line.staging).filter(|last| ***last == staging);
        self.started.push(StartedLine {
            before,
            last_counted: if staging.is_counted { nth + 1 } else { self.last_counted() },
            staging: same.cloned().unwrap_or_else(|| staging.into()),
            extents: match self.started.last() {
                Some(line) => line.extents.during(self.engine(), tasks),
                None => Extents::measured(&self.initial).during(self.engine(), tasks),
            },
            warning: self.plan.warning.take().map(Box::new),
            steps: None,
        });
        true
    }

    fn last_counted(&self) -> usize {
        self.started.last().map_or(0, |line| line.last_counted)
    }

    /// The work of the last line that `counts` reports. The cursor must be at the end of a line.
    fn last_work(&self) -> Counts {
        let Some(nth) = self.last_counted().checked_sub(1) else {
            return Counts::NONE;
        };
        let after = self.started.get(nth + 1).map_or(self.cursor.totals(), |line| line.before);
        after.work - self.started[nth].before.work
    }

    /// How many tasks of the current line have not started.
    pub fn tasks_left(&self) -> usize {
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
        let before = self.cursor.totals();
        if (2..=COUNTED_TASKS).contains(&self.tasks_left()) {
            while self.tasks_left() > 0
                && self.cursor.step_number() < before.moments + COUNTED_STEPS
            {
                self.perform_next();
            }
            // The result is ignored because so few steps are well within the journal's reach.
            self.cursor.undo_to(before.tasks);
        }
    }
}
