//! Typed commands: at the end they are appended, and anywhere else they start a detour.

use super::travel::Goal;
use super::{Bookmark, Timeline};
use crate::engine::Task;
use crate::script::{Origin, Parsed, Statement};

/// The way back to the lines that typing has set aside. A detour may leave another.
pub struct Detour {
    /// How many lines it shares with the way that it left.
    fork: usize,
    /// That way's other lines.
    rest: Vec<Statement<'static>>,
    left_at: Bookmark,
}

impl Timeline {
    pub fn is_on_detour(&self) -> bool {
        !self.detours.is_empty()
    }

    /// The lines that the detours have left, those of the script in their order.
    pub(super) fn set_aside(&self) -> impl Iterator<Item = &Statement<'static>> {
        self.detours.iter().rev().flat_map(|detour| &detour.rest)
    }

    /// Finishes the current line and starts on these, which is one command or a paste. If the
    /// first cannot run, nothing changes.
    pub fn enter(&mut self, statements: Vec<Statement<'static>>) -> Parsed<()> {
        let (left_at, number) = (self.place(), self.line_number());
        // One typed line can come to several commands, and they are all part of it.
        let is_part =
            |line: &&Statement<'_>| line.origin == Origin::Pasted && line.number == number;
        let fork = left_at.line + self.lines[left_at.line..].iter().take_while(is_part).count();
        let origin = |nth| if nth == 0 { Origin::Typed } else { Origin::Pasted };
        let detour = Detour { fork, rest: self.lines.split_off(fork), left_at };
        let (mut number, mut written_on) = (number, None);
        for (nth, statement) in statements.into_iter().enumerate() {
            number += usize::from(written_on.replace(statement.number) != Some(statement.number));
            self.lines.push(Statement { number, origin: origin(nth), ..statement });
        }
        self.head_for(Goal::Place(Bookmark::end_of(fork)));
        while self.advance() {}
        if self.forward()
            && let Some(Task::Fail(problem)) = self.task()
        {
            let problem = problem.clone();
            self.rejoin(detour);
            return Err(problem);
        }
        self.detours.extend(Some(detour).filter(|detour| !detour.rest.is_empty()));
        Ok(())
    }

    fn rejoin(&mut self, Detour { fork, rest, left_at }: Detour) {
        self.unstart_lines_from(fork);
        self.lines.truncate(fork);
        self.lines.extend(rest);
        self.seek(left_at);
    }

    /// Drops every detour and returns to the step that the first left. False if there is none.
    pub fn resume(&mut self) -> bool {
        let was_on_detour = self.is_on_detour();
        while let Some(detour) = self.detours.pop() {
            self.rejoin(detour);
        }
        was_on_detour
    }

    /// Takes back the last typed command or paste, and returns its first line.
    pub fn undo(&mut self) -> Option<String> {
        let last = self.lines.iter().rposition(|entry| entry.origin == Origin::Typed)?;
        let text = self.lines[last].text.to_string();
        let place = self.place();
        if let Some(detour) = self.detours.pop_if(|detour| detour.fork == last) {
            self.rejoin(detour);
        } else {
            self.unstart_lines_from(last);
            self.lines.truncate(last);
            self.seek(if place.line > last { Bookmark::end_of(last) } else { place });
        }
        Some(text)
    }

    /// Where a changed copy of the script should open: on the same line, wherever that has moved.
    pub fn place_in(&self, other: &Self) -> Bookmark {
        let mut place = self.detours.first().map_or_else(|| self.place(), |first| first.left_at);
        let main =
            self.lines.iter().chain(self.set_aside()).filter(|line| line.origin == Origin::Script);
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
