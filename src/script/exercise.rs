//! The checks that need the whole of an exercise's file: whether its count is right, and when its queue
//! is drained.

use super::formats::homework::{self, HOMEWORK};
use super::lines::Lines;
use super::{
    Command, JudgeCommand, JudgeFormat, JudgeRequest, Line, Query, ScriptError, Show, Statement,
};
use crate::common::sentence::sentence;
use crate::common::text::counted;

#[derive(Clone, Default)]
pub struct Exercise<'a> {
    /// The judge that the latest exercise command belongs to.
    judge: Option<&'static JudgeFormat>,
    /// The count line or header, with the number of operations that it announces.
    announced: Option<(Line<'a>, usize)>,
    operations: usize,
    drain: Drain,
    /// Warnings that a count line does not match the number of operations under it.
    pub warnings: Vec<(Line<'a>, ScriptError)>,
}

/// Whether the judge's queue must be emptied and printed when the file ends.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
enum Drain {
    #[default]
    No,
    AtEnd,
    /// Nothing has printed since the queue changed, so a final `expect` refers to the drain's output.
    BeforeExpect,
}

impl<'a> Exercise<'a> {
    pub fn announce(&mut self, judge: &'static JudgeFormat, count: Option<(Line<'a>, usize)>) {
        self.check_count();
        (self.judge, self.announced) = (Some(judge), count);
    }

    fn check_count(&mut self) {
        let operations = std::mem::take(&mut self.operations);
        if let Some((line, count)) = self.announced.take().filter(|&(_, count)| count != operations)
        {
            let found = counted(operations, "operation");
            let error =
                ScriptError::new(sentence!("the count says {}, but the file has {}", count, found));
            self.warnings.push((line, error.help("all of them run")));
        }
    }

    /// Updates the exercise's state for one statement. True if the queue must be drained before that statement.
    pub fn follow(&mut self, line: Line<'a>, statement: &Statement<'_>, below: &Lines<'_>) -> bool {
        match &statement.command {
            &Command::Judge(JudgeCommand::Request(judge, ref request)) => {
                self.drain = if judge.drains { Drain::BeforeExpect } else { Drain::No };
                if let JudgeRequest::Announce(count) = *request {
                    self.announce(judge, Some((line, count)));
                } else {
                    (self.judge, self.operations) = (Some(judge), self.operations + 1);
                }
            }
            Command::Query(_)
                if self.judge == Some(&HOMEWORK) && homework::is_question(&statement.text) =>
            {
                self.operations += 1;
            }
            _ if self.drain == Drain::No => {}
            Command::Show(Show::Say(_)) => {}
            Command::Query(Query::Expect(_)) if self.drain == Drain::BeforeExpect => {
                let is_due = below.clone().all(|line| line.names(&["say", "expect"]));
                self.drain = if is_due { Drain::No } else { Drain::AtEnd };
                return is_due;
            }
            command if command.awaits_drain() == Some(false) => self.drain = Drain::No,
            _ => self.drain = Drain::AtEnd,
        }
        false
    }

    /// True if the queue must be drained now that the file has ended.
    pub fn finish(&mut self) -> bool {
        self.check_count();
        std::mem::take(&mut self.drain) != Drain::No
    }
}
