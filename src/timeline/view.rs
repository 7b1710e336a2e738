//! What the timeline shows where it stands.

use super::{Extent, Place, Timeline};
use crate::engine::{Moment, Setup, Slots, Task, moment_of_printing};
use crate::script::{Problem, Statement};

impl Timeline {
    pub fn name(&self) -> Option<&str> {
        self.source.as_ref().map(|source| source.name.as_str())
    }

    /// The comment on the script's first line, or else its name.
    pub fn title(&self) -> Option<&str> {
        self.source.as_ref()?.text.lines().next()?.strip_prefix("# ").or(self.name())
    }

    pub fn lines(&self) -> &[Statement<'static>] {
        &self.lines
    }

    pub fn setup(&self) -> Setup {
        self.engine.setup()
    }

    pub fn place(&self) -> Place {
        let first_task = self.begun.last().map_or(0, |line| line.first_task);
        Place {
            line: self.begun.len(),
            tasks: self.journal.len() - first_task,
            cursor: self.cursor,
        }
    }

    /// The current line's number in its file, which typed lines continue. 0 at the start.
    pub fn line_number(&self) -> usize {
        self.begun.len().checked_sub(1).map_or(0, |current| self.lines[current].number)
    }

    pub(super) fn task(&self) -> Option<&Task> {
        self.plan.tasks.get(self.journal.len().checked_sub(1)?)
    }

    /// The latest task but for captions and met expectations, which speak of what came before them.
    pub fn task_on_view(&self) -> Option<&Task> {
        let is_aside = |task: &Task| {
            matches!(task, Task::Say(_) | Task::Expect(_)) && task.failure().is_none()
        };
        self.plan.tasks[..self.journal.len()].iter().rfind(|task| !is_aside(task))
    }

    /// `None` before the first step.
    pub fn moment(&self) -> Option<Moment<'_>> {
        Some(Moment {
            heap: &self.engine.heap,
            setup: self.setup(),
            task: self.task()?,
            line: &self.lines[self.begun.len() - 1].text,
            steps: &self.steps,
            cursor: self.cursor,
            spent: self.begun.last()?.spent,
        })
    }

    pub fn slots(&self) -> Slots<'_> {
        self.moment().map_or_else(|| (&self.engine.heap).into(), |moment| moment.slots())
    }

    /// The current step's number within its line, and the line's total if that is known.
    pub fn progress(&self) -> Option<(usize, Option<usize>)> {
        let line = self.begun.last()?;
        Some((line.moments + 1 + self.cursor - self.task_moments(), line.total))
    }

    /// Everything printed up to this step.
    pub fn output(&self) -> &str {
        let text = self.engine.output.text();
        let is_early = self.cursor < moment_of_printing(&self.steps, self.task_moments());
        if is_early { &text[..self.journal.printed_before()] } else { text }
    }

    /// What this very step printed.
    pub fn just_printed(&self) -> &str {
        let is_now = self.cursor == moment_of_printing(&self.steps, self.task_moments());
        if is_now { &self.engine.output.text()[self.journal.printed_before()..] } else { "" }
    }

    pub fn caption(&self) -> Option<&str> {
        self.lines[self.begun.last()?.caption?].caption()
    }

    /// Of the script's captions.
    pub fn longest_caption(&self) -> &str {
        &self.longest_caption
    }

    /// A warning about the current line.
    pub fn notice(&self) -> Option<&Problem> {
        self.begun.last()?.notice.as_ref()
    }

    /// Whether the class is to predict the current line.
    pub fn is_asked(&self) -> bool {
        self.begun.last().is_some_and(|line| line.asked)
    }

    pub fn line_extent(&self) -> Extent {
        self.begun.last().map(|line| line.extent).unwrap_or_default()
    }

    pub fn script_extent(&self) -> Option<Extent> {
        let arity = self.setup().settings().arity;
        self.extents.iter().find(|(known, _)| *known == arity).map(|&(_, extent)| extent)
    }

    pub(super) fn task_moments(&self) -> usize {
        match self.task() {
            Some(Task::Race(race)) => race.moments(),
            _ => self.steps.len().max(1),
        }
    }

    pub fn at_line_end(&self) -> bool {
        self.journal.len() == self.plan.tasks.len() && self.cursor + 1 == self.task_moments()
    }

    pub fn at_end(&self) -> bool {
        self.at_line_end() && self.begun.len() == self.lines.len()
    }
}
