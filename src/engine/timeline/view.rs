//! Read-only queries about the timeline's current step.

use std::ops::Range;
use std::path::Path;

use super::staging::Asked;
use super::{Bookmark, Cursor, Extent, Staging, Timeline, shape};
use crate::common::item::Item;
use crate::engine::application::NextDecision;
use crate::engine::refusal::{Refusal, Warning};
use crate::engine::{Engine, Exhibit, Facts, Heap, Moment, Task, reasoning};
use crate::script::{Annotation, CodeChoice, Command, Pace, Query, Show, Source, Statement, View};

impl Timeline {
    pub fn name(&self) -> Option<&str> {
        self.source.as_ref().map(|source| source.name.as_str())
    }

    pub fn source(&self) -> Option<&Source> {
        self.source.as_ref()
    }

    /// The file that the script was read from.
    pub fn path(&self) -> Option<&Path> {
        self.source.as_ref()?.path.as_deref()
    }

    /// The script's first line, if that is a comment or a title and no command.
    pub fn own_title(&self) -> Option<&str> {
        let first = self.source.as_ref()?.text.lines().next()?;
        let is_words = first.starts_with(char::is_alphabetic) && self.lines.first()?.number > 1;
        let title = first
            .strip_prefix('#')
            .filter(|rest| !rest.starts_with('!'))
            .or(is_words.then_some(first))?;
        Some(title.trim_matches(['#', ' '])).filter(|title| !title.is_empty())
    }

    pub fn title(&self) -> Option<&str> {
        self.own_title().or(self.name())
    }

    pub fn lines(&self) -> &[Statement<'static>] {
        &self.lines
    }

    pub fn cursor(&self) -> &Cursor {
        &self.cursor
    }

    pub fn engine(&self) -> &Engine {
        &self.cursor.engine
    }

    /// The heap that this step acts on, as it stands. Outside a `move`, that is the current one.
    pub fn heap(&self) -> &Heap {
        self.moment().map_or(self.engine().heap(), |moment| moment.heap)
    }

    pub fn place(&self) -> Bookmark {
        let earlier = self.started.last().map_or(0, |line| line.before.tasks);
        Bookmark {
            line: self.started.len(),
            tasks: self.cursor.tasks() - earlier,
            moment: self.cursor.moment(),
        }
    }

    /// The current line. `None` at the start.
    pub fn statement(&self) -> Option<&Statement<'static>> {
        self.lines.get(self.started.len().checked_sub(1)?)
    }

    /// The current line's number in its file, which typed lines continue. 0 at the start.
    pub fn line_number(&self) -> usize {
        self.statement().map_or(0, |statement| statement.number)
    }

    pub fn task(&self) -> Option<&Task> {
        self.plan.tasks.get(self.cursor.tasks().checked_sub(1)?)
    }

    /// The facts of the current task. At the start they are all false.
    pub fn facts(&self) -> Facts {
        self.task().map(Task::facts).unwrap_or_default()
    }

    /// What a graph or Huffman algorithm decides at the next step, if that step is on the current line.
    pub fn next_decision(&self) -> Option<NextDecision<'_>> {
        let next =
            self.plan.tasks.get(self.cursor.tasks()).filter(|_| self.cursor.is_on_last_moment());
        if let Task::Event(progress) = next? { progress.decision() } else { None }
    }

    /// Why the current line could not run, or what its `expect` found instead.
    pub fn failure(&self) -> Option<&Refusal> {
        self.task()?.failure()
    }

    /// The current step of each heap that is still working, with the line's work so far.
    pub fn activity(&self) -> impl Iterator<Item = Moment<'_>> {
        self.started.last().into_iter().flat_map(|line| self.cursor.activity(line.before))
    }

    /// The current step on one of the user's own heaps, if there is one.
    pub fn moment(&self) -> Option<Moment<'_>> {
        self.activity().find(|moment| moment.id.is_own())
    }

    /// The current step's number within its line, and the line's total if that is known.
    pub fn progress(&self) -> Option<(usize, Option<usize>)> {
        let line = self.started.last()?;
        Some((self.cursor.step_number() - line.before.moments, line.steps))
    }

    /// During a `move`: the key, and whether it is now in neither heap.
    pub fn carried(&self) -> Option<(&Item, bool)> {
        let tasks = &self.plan.tasks[self.started.last()?.before.tasks..];
        let Some(Task::Within(_, insert)) = tasks.last() else { return None };
        let is_out = self.tasks_left() > 0 && self.cursor.has_printed();
        Some((insert.newcomer()?, is_out))
    }

    /// Everything printed up to this step.
    pub fn output(&self) -> &str {
        self.cursor.output()
    }

    pub(super) fn staging(&self) -> Staging {
        self.started.last().map(|line| *line.staging).unwrap_or_default()
    }

    pub fn caption(&self) -> Option<&str> {
        self.lines[self.staging().caption?].caption()
    }

    /// The answer to a `where`, from when it is printed until something else happens.
    pub fn places(&self) -> Option<&[Range<usize>]> {
        self.plan.tasks[..self.cursor.tasks()].get(self.staging().answer?)?.places()
    }

    /// The code listing shown beside the heap, and the line of it that `code line` has highlighted.
    pub fn code(&self) -> (CodeChoice, Option<usize>) {
        match self.staging().code.map(|nth| &self.lines[nth].command) {
            Some(Command::Show(Show::Code(choice))) => (choice.clone(), self.staging().code_line),
            _ => (CodeChoice::Named(self.language), None),
        }
    }

    pub fn annotation(&self) -> Annotation {
        self.staging().annotation
    }

    pub fn view(&self) -> View {
        self.staging().view
    }

    /// The `check` that comes next, if an `ask` has been waiting for it.
    pub fn asked_check(&self) -> Option<&Query> {
        let next = self.lines.get(self.started.len()).filter(|_| self.staging().will_ask)?;
        match &next.command {
            Command::Query(query @ (Query::Check | Query::CheckTree(_))) if self.at_line_end() => {
                Some(query)
            }
            _ => None,
        }
    }

    /// The tree that the next line writes out, if the class is to judge it first.
    pub fn asked_tree(&self) -> Option<&Heap> {
        let Query::CheckTree(tree) = self.asked_check()? else { return None };
        let direction = self.heap().settings().direction;
        Some(self.asked_tree.get_or_init(|| reasoning::written_tree(tree, direction)))
    }

    /// The index of the line that a question at this step is about. An asked `check` is posed one step
    /// before its own line.
    pub fn asked_line(&self) -> usize {
        self.started.len() - usize::from(self.asked_check().is_none())
    }

    /// Whether the current line is a `check` that the class was to judge first.
    pub fn is_verdict(&self) -> bool {
        self.staging().asked == Some(Asked::Verdict)
    }

    /// The script's output, less the lines that describe a heap which has since changed or been replaced.
    pub fn fresh_output(&self) -> &str {
        &self.output()[self.staging().stale_output..]
    }

    pub fn note(&self) -> Option<&str> {
        let Command::Show(Show::Note(text)) = &self.lines[self.staging().note?].command else {
            return None;
        };
        text.as_deref()
    }

    /// The line whose slide is on view, or else whose note is.
    pub fn text_line(&self) -> usize {
        let is_slide = matches!(self.engine().exhibit(), Some(Exhibit::Slide(_)));
        self.staging().note.filter(|_| !is_slide).unwrap_or(self.staging().slide)
    }

    pub fn pace(&self) -> Option<Pace> {
        self.staging().pace
    }

    /// The setting of the last `present`. Before any has run, one among the opening lines already
    /// applies, so that a clicker can step as far as that line.
    pub fn is_presenting(&self) -> Option<bool> {
        let mut opening = self
            .lines
            .iter()
            .map(|line| &line.command)
            .take(20)
            .take_while(|command| command.is_preparation());
        let first = || {
            opening.find_map(|command| {
                if let Command::Show(Show::Present(on)) = *command { Some(on) } else { None }
            })
        };
        self.staging().is_presenting.or_else(first)
    }

    /// A warning about the current line.
    pub fn warning(&self) -> Option<&Warning> {
        self.started.last()?.warning.as_deref()
    }

    /// Whether the class is to predict the current line.
    pub fn is_asked(&self) -> bool {
        self.staging().asked == Some(Asked::Moves)
    }

    pub fn line_extent(&self, heap: &Heap) -> Extent {
        self.started.last().map(|line| line.extents.of(heap)).unwrap_or_default()
    }

    /// Whether the current line has an operation for this heap.
    pub fn line_works_on(&self, heap: &Heap) -> bool {
        self.started.last().is_some_and(|line| line.extents.works_on(heap))
    }

    /// The most slots that a heap takes in this line.
    pub fn largest_heap(&self) -> usize {
        self.started.last().map_or(0, |line| line.extents.largest())
    }

    pub fn script_extent(&self, heap: &Heap) -> Option<Extent> {
        self.extents.iter().find(|(known, _)| *known == shape(heap)).map(|&(_, extent)| extent)
    }

    pub fn at_line_end(&self) -> bool {
        self.tasks_left() == 0 && self.cursor.is_on_last_moment()
    }

    pub fn at_end(&self) -> bool {
        self.at_line_end() && self.started.len() == self.lines.len()
    }
}
