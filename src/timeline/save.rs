//! The history as a script that replays to the end of the line on view.

use std::fmt::Write;

use super::Timeline;
use crate::engine::{Cause, Reply, Report, Task};
use crate::script::{Command, Form, Origin};
use crate::settings::Settings;

impl Timeline {
    /// Lines that failed, have not run yet or were set aside for a detour become comments: they are
    /// kept, and do not replay.
    pub fn to_script(&self) -> String {
        let mut script = String::new();
        let mut write = |line: &str| _ = writeln!(script, "{line}");
        let starts_afresh = matches!(self.plan.tasks.first(), Some(Task::Reset(_, Cause::New)));
        if self.engine().start != Settings::default() && !starts_afresh {
            write(&format!("new {}", self.engine().start));
        }
        let mut source =
            self.source.iter().flat_map(|source| (1..).zip(source.text.lines())).peekable();
        let mut awaits_drain = false;
        for (nth, statement) in self.lines.iter().chain(self.set_aside()).enumerate() {
            while let Some((_, text)) = source.next_if(|&(number, _)| {
                statement.origin == Origin::Script && number <= statement.number
            }) {
                if text.trim().is_empty() || text.trim_start().starts_with('#') {
                    write(text);
                }
            }
            let first_task = self.started.get(nth).map(|line| &self.plan.tasks[line.before.tasks]);
            match (&statement.command, first_task) {
                (_, None | Some(Task::Fail(_))) => write(&format!("# {}", statement.text)),
                // These two depend on how heapstep was started, and on chance.
                (Command::New(_), Some(Task::Reset(setup, _))) => {
                    write(&format!("new {}", setup.chosen));
                }
                (Command::Random { count, seed: Some(seed) }, _) => {
                    write(&format!("random {count} seed {seed}"));
                }
                // In a file with the homework's commands, a call would answer in its form.
                (Command::Peek(Form::Call), Some(Task::Report(Report::Root(Reply::Plain)))) => {
                    write("peek");
                }
                (Command::Print(Form::Call), Some(Task::Report(Report::Array(Reply::Plain)))) => {
                    write("print");
                }
                _ => write(&statement.text),
            }
            if first_task.is_some_and(|task| !matches!(task, Task::Fail(_))) {
                awaits_drain = statement.command.awaits_drain().unwrap_or(awaits_drain);
            }
        }
        if awaits_drain {
            write("drain off");
        }
        script
    }
}
