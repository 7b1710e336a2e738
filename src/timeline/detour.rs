//! Typed commands: at the end they are appended, and anywhere else they start a detour.

use super::{Place, Timeline};
use crate::engine::Task;
use crate::script::{Origin, Parsed, Statement};

/// The way back to the lines that typing has set aside.
pub struct Detour {
    /// How many lines the detour shares with the main way.
    fork: usize,
    /// The main way's other lines.
    rest: Vec<Statement<'static>>,
    left_at: Place,
}

impl Timeline {
    /// The first line of the detour, counting from 0, if there is one.
    pub fn fork(&self) -> Option<usize> {
        self.detour.as_ref().map(|detour| detour.fork)
    }

    /// The lines that `resume` would bring back.
    pub(super) fn set_aside(&self) -> &[Statement<'static>] {
        self.detour.as_ref().map_or(&[], |detour| &detour.rest)
    }

    /// Finishes the current line and starts on these, which is one command or a paste. If the
    /// first cannot run, nothing changes.
    pub fn enter(&mut self, statements: Vec<Statement<'static>>) -> Parsed<()> {
        let (left_at, fork) = (self.place(), self.begun.len());
        let origin = |nth| if nth == 0 { Origin::Typed } else { Origin::Pasted };
        let later = self.lines.split_off(fork);
        let next = self.line_number() + 1;
        let entry =
            |(nth, statement)| Statement { number: next + nth, origin: origin(nth), ..statement };
        self.lines.extend(statements.into_iter().enumerate().map(entry));
        self.finish_line();
        if self.forward()
            && let Some(Task::Fail(problem)) = self.task()
        {
            let problem = problem.clone();
            self.rewind_to_end_of(fork);
            self.lines.truncate(fork);
            self.lines.extend(later);
            self.seek(left_at);
            return Err(problem);
        }
        match &mut self.detour {
            // The old detour's own lines give way to the new ones.
            Some(detour) if fork < detour.fork => {
                detour.rest.splice(..0, later.into_iter().take(detour.fork - fork));
                detour.fork = fork;
            }
            None if !later.is_empty() => self.detour = Some(Detour { fork, rest: later, left_at }),
            _ => {}
        }
        Ok(())
    }

    /// Drops the detour and returns to the step that it left. False if there is none.
    pub fn resume(&mut self) -> bool {
        let Some(Detour { fork, rest, left_at }) = self.detour.take() else { return false };
        self.rewind_to_end_of(fork);
        self.lines.truncate(fork);
        self.lines.extend(rest);
        self.seek(left_at);
        true
    }

    /// Takes back the last typed command or paste, and returns its first line.
    pub fn undo(&mut self) -> Option<String> {
        let last = self.lines.iter().rposition(|entry| entry.origin == Origin::Typed)?;
        let text = self.lines[last].text.to_string();
        if self.fork() == Some(last) {
            self.resume();
        } else {
            self.rewind_to_end_of(last);
            self.lines.truncate(last);
        }
        Some(text)
    }

    /// Where a changed copy of the script should open: on the same line, wherever that has moved.
    pub fn place_in(&self, other: &Self) -> Place {
        let mut place = self.detour.as_ref().map_or_else(|| self.place(), |detour| detour.left_at);

        let main =
            self.lines[..self.fork().unwrap_or(self.lines.len())].iter().chain(self.set_aside());
        let texts: Vec<&str> = main.take(place.line).map(|entry| &*entry.text).collect();
        if let Some(current) = texts.last() {
            // The same text may stand more than once, so its repeats are counted.
            let repeats = texts.iter().filter(|&text| text == current).count();
            let twins = (1..).zip(&other.lines).filter(|(_, entry)| entry.text == *current);
            place.line = twins.take(repeats).last().map_or(place.line, |(line, _)| line);
        }
        place
    }
}
