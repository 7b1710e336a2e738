//! Typed commands. At the script's end they are appended. Anywhere else they start a detour, which sets the
//! remaining lines aside until `resume`.

use super::revision::Change;
use super::{Bookmark, Detour, Timeline};
use crate::engine::Task;
use crate::engine::refusal::{Planned, Refusal};
use crate::script::{Origin, Statement};

impl Timeline {
    pub fn is_on_detour(&self) -> bool {
        !self.detours.is_empty()
    }

    /// The lines that run, and then those that the detours have set aside. The script's own lines
    /// come in their order.
    pub fn all_lines(&self) -> impl Iterator<Item = &Statement<'static>> {
        self.lines.iter().chain(self.detours.iter().rev().flat_map(|detour| &detour.rest))
    }

    pub(super) fn typed_commands(&self) -> usize {
        self.all_lines().filter(|line| line.origin == Origin::Typed).count()
    }

    /// The index at which a typed command would be inserted: after the current line, and after any other
    /// statements that were typed on the same line.
    pub fn fork(&self) -> usize {
        let (started, number) = (self.started.len(), self.line_number());
        let is_part =
            |line: &&Statement<'_>| line.origin == Origin::Pasted && line.number == number;
        started + self.lines[started..].iter().take_while(is_part).count()
    }

    /// Finishes the current line and starts on `statements`, which are one typed command or a paste. If
    /// the first cannot run, nothing changes.
    pub fn enter(&mut self, statements: Vec<Statement<'static>>) -> Planned {
        let detour = self.branch(statements);
        if let Some(Task::Fail(error)) = self.task() {
            let error = Box::new(Refusal::clone(error));
            self.rejoin(detour);
            return Err(error);
        }
        self.detours.extend(Some(detour).filter(|detour| !detour.rest.is_empty()));
        Ok(())
    }

    /// Like `enter`, for lines restored from stored work: a line that now fails is kept, not refused.
    pub fn enter_again(&mut self, statements: Vec<Statement<'static>>) {
        let detour = self.branch(statements);
        self.detours.extend(Some(detour).filter(|detour| !detour.rest.is_empty()));
    }

    /// Sets aside the lines still to come, puts `statements` in their place, and takes the first step.
    fn branch(&mut self, statements: Vec<Statement<'static>>) -> Detour {
        let left_at = self.place();
        let fork = self.fork();
        let origin = |nth| if nth == 0 { Origin::Typed } else { Origin::Pasted };
        let detour = Detour { fork, rest: self.lines.split_off(fork), left_at };
        let counted = self.lines.iter().rfind(|line| line.origin != Origin::Interjected);
        let (mut number, mut next) = (0, counted.map_or(1, |line| line.number + line.height()));
        let mut written_on = None;
        for (nth, statement) in statements.into_iter().enumerate() {
            if written_on.replace(statement.number) != Some(statement.number) {
                number = next;
            }
            next = number + statement.height();
            self.lines.push(Statement { number, origin: origin(nth), ..statement });
        }
        self.go_at_once(Bookmark::end_of(fork));
        self.forward();
        detour
    }

    /// Inserts a command that changes no heap, without starting a detour. With `at_once` it takes effect
    /// at the current step, and otherwise after the current line.
    pub fn interject(&mut self, statement: Statement<'static>, at_once: bool) -> Planned {
        let place = self.place();
        let mut at = self.fork();
        if at_once && !(self.at_line_end() && at == place.line) {
            let is_part = |line: &&Statement<'_>| {
                line.origin != Origin::Script && line.number == self.line_number()
            };
            at -= self.lines[..at].iter().rev().take_while(is_part).count().max(1);
        }
        if at == self.lines.len() {
            return self.enter(vec![statement]);
        }
        let number = at.checked_sub(1).map_or(0, |before| self.lines[before].number);
        let revision = self.revision(Change::Typed(statement.text.to_string()));
        self.unstart_lines_from(at);
        self.insert_lines(at, vec![Statement { number, origin: Origin::Interjected, ..statement }]);
        self.go_at_once(Bookmark::end_of(at + 1));
        if let Some(error) = self.failure().cloned() {
            self.restore(revision);
            self.seek(place);
            return Err(error.into());
        }
        self.keep(revision);
        if at < place.line {
            self.seek(Bookmark { line: place.line + 1, ..place });
        }
        Ok(())
    }

    fn rejoin(&mut self, Detour { fork, rest, left_at }: Detour) {
        self.unstart_lines_from(fork);
        self.lines.truncate(fork);
        self.lines.extend(rest);
        self.seek(left_at);
    }

    /// Makes `resume` return to `place` instead of to where the first detour began.
    pub fn set_way_back(&mut self, place: Bookmark) {
        if let Some(first) = self.detours.first_mut() {
            first.left_at = place;
        }
    }

    /// Drops every detour and returns to the step at which the first began. False if there was none.
    pub fn resume(&mut self) -> bool {
        let was_on_detour = self.is_on_detour();
        while let Some(detour) = self.detours.pop() {
            self.rejoin(detour);
        }
        let typed = self.typed_commands();
        self.revisions.iter_mut().for_each(|revision| revision.typed = revision.typed.min(typed));
        was_on_detour
    }

    /// Takes back the last typed command, paste or edit.
    pub fn undo(&mut self) -> Option<Change> {
        let typed = self.typed_commands();
        if let Some(revision) = self.revisions.pop_if(|revision| revision.typed >= typed) {
            return Some(self.restore(revision));
        }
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
        Some(Change::Typed(text))
    }
}
