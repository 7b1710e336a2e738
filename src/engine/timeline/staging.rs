//! The presentation state at a line, such as caption, pace and view. Earlier lines set it; no heap holds it.

use super::Totals;
use crate::engine::Task;
use crate::script::{Annotation, Command, Pace, Query, Show, View};

#[derive(Clone, Copy, Default, PartialEq)]
#[expect(clippy::struct_excessive_bools, reason = "they are independent facts")]
pub struct Staging {
    /// The lines whose `say` and `note` are showing.
    pub caption: Option<usize>,
    pub note: Option<usize>,
    /// The latest line that put a slide or a table on view.
    pub slide: usize,
    pub pace: Option<Pace>,
    pub is_presenting: Option<bool>,
    pub view: View,
    pub annotation: Annotation,
    /// The `code` line whose listing is showing, and the listing's line that `code line` has highlighted.
    pub code: Option<usize>,
    pub code_line: Option<usize>,
    /// How many leading bytes of output are out of date, because the heap has since changed or been replaced.
    pub stale_output: usize,
    /// Whether this line prints a description of the heap, and where in the output the last description ended.
    describes: bool,
    described: usize,
    /// The task that gave the answer to a `where`, while that is the latest thing to have happened.
    pub answer: Option<usize>,
    pub asked: Option<Asked>,
    /// Whether an `ask` is waiting for the next line that sifts or is a `check`.
    pub will_ask: bool,
    is_quiz: bool,
    /// Whether `counts` reports this line's work.
    pub is_counted: bool,
}

/// What the class is asked to predict about a script line.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Asked {
    Moves,
    Verdict,
}

impl Staging {
    /// The presentation state at the `nth` line, given that of the line before.
    pub fn then(mut self, nth: usize, command: &Command, tasks: &[Task], before: Totals) -> Self {
        // A `code line` highlight lasts for one operation only.
        if self.is_counted {
            self.code_line = None;
        }
        match *command {
            Command::Show(Show::Say(_)) => self.caption = Some(nth),
            // Keep only a caption from the line just before. An older one is about the heap, now hidden.
            Command::Show(Show::Slide(_)) | Command::Query(Query::CostKinds(_)) => {
                self.slide = nth;
                self.caption = self.caption.filter(|&line| line + 1 == nth);
            }
            Command::Show(Show::Note(ref text)) => self.note = text.as_ref().map(|_| nth),
            Command::Show(Show::Pace(pace)) => self.pace = Some(pace),
            Command::Show(Show::Present(on)) => self.is_presenting = Some(on),
            Command::Show(Show::Code(_)) => (self.code, self.code_line) = (Some(nth), None),
            Command::Show(Show::CodeLine(line)) => self.code_line = Some(line),
            Command::Show(Show::View(view)) => self.view = view,

            Command::Show(Show::Annotate(annotation)) => self.annotation = annotation,
            Command::Show(Show::Ask) => self.will_ask = true,
            Command::Show(Show::Quiz(on)) => self.is_quiz = on,
            _ => {}
        }
        self.follow_output(tasks, before);
        self.is_counted = tasks.iter().any(|task| task.facts().is_counted);
        let sifts = || tasks.iter().any(|task| task.operation().is_some());
        self.asked = match command {
            Command::Query(Query::Check | Query::CheckTree(_)) if self.will_ask => {
                Some(Asked::Verdict)
            }
            _ => ((self.is_quiz || self.will_ask) && sifts()).then_some(Asked::Moves),
        };
        self.will_ask &= self.asked.is_none();
        self
    }

    fn follow_output(&mut self, tasks: &[Task], before: Totals) {
        if self.describes {
            self.described = before.printed;
        }
        let starts_afresh = tasks.first().is_some_and(|task| task.facts().starts_afresh);
        let leaves_answer =
            !tasks.iter().all(|task| task.facts().keeps_the_view) && self.answer.take().is_some();
        if starts_afresh || leaves_answer {
            self.stale_output = before.printed;
        } else if tasks.iter().any(|task| matches!(task, Task::Op(_) | Task::Within(..))) {
            self.stale_output = self.stale_output.max(self.described);
        }
        self.describes = tasks.last().is_some_and(|task| task.facts().describes);
        if tasks.last().and_then(Task::places).is_some() {
            self.answer = Some(before.tasks + tasks.len() - 1);
        }
    }
}
