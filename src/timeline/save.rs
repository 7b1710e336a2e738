//! The history as a script that replays to the heap on view.

use std::fmt::Write;

use super::Timeline;
use crate::engine::Task;
use crate::script::{Command, Origin};
use crate::settings::Settings;

impl Timeline {
    /// Lines that failed, have not run yet or were set aside for a detour become comments: they are
    /// kept, and do not replay.
    pub fn to_script(&self) -> String {
        let mut script = String::new();
        let mut write = |line: &str| _ = writeln!(script, "{line}");
        let starts_afresh =
            matches!(self.lines.first().map(|entry| &entry.command), Some(Command::New(_)));
        if self.engine.start != Settings::default() && !starts_afresh {
            write(&format!("new {}", self.engine.start));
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
            let first_task = self.begun.get(nth).map(|line| &self.plan.tasks[line.first_task]);
            match (&statement.command, first_task) {
                (_, None | Some(Task::Fail(_))) => write(&format!("# {}", statement.text)),
                // These two depend on how heapstep was started, and on chance.
                (Command::New(_), Some(Task::Reset(setup, _))) => {
                    write(&format!("new {}", setup.chosen));
                }
                (Command::Random { count, seed }, _) => {
                    write(&format!("random {count} seed {seed}"));
                }
                (command, _) => {
                    let serves =
                        matches!(command, Command::Exercise(exercise, _) if exercise.drains);
                    let is_settled = matches!(command, Command::Drain | Command::KeepQueue);
                    awaits_drain = serves || (awaits_drain && !is_settled);
                    write(&statement.text);
                }
            }
        }
        if awaits_drain {
            write("drain off");
        }
        script
    }
}
