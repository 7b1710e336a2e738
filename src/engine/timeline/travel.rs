//! Seeking to a step that may be millions of tasks away. It goes a task at a time, so that a screen can show
//! progress and the user can cancel.

use super::{Bookmark, COUNTED_STEPS, Timeline};

#[derive(Clone, Copy)]
pub(super) enum SeekTarget {
    Place(Bookmark),
    /// The step with this number, or the last.
    Step(usize),
    /// The end, or else the first failing line after line `after`.
    End {
        after: usize,
    },
}

impl Bookmark {
    pub fn end_of(line: usize) -> Self {
        Self { line, tasks: usize::MAX, moment: usize::MAX }
    }
}

impl Timeline {
    pub fn gradual(self) -> Self {
        Self { is_gradual: true, ..self }
    }

    /// Whether a seek is still under way, which only happens when `is_gradual` is set.
    pub fn is_seeking(&self) -> bool {
        self.goal.is_some()
    }

    /// Cancels the seek, and stays at the step that it has reached.
    pub fn halt(&mut self) {
        self.goal = None;
    }

    /// Goes on with a seek for one task. False if it has arrived.
    pub fn advance(&mut self) -> bool {
        let Some(goal) = self.goal else { return false };
        let (here, is_line_done) = (self.place(), self.tasks_left() == 0);
        let arrival = match goal {
            SeekTarget::Place(place) if here.line == place.line && here.tasks == place.tasks => {
                Some(place.moment)
            }
            SeekTarget::Place(place) => {
                (here.line == place.line && is_line_done).then_some(usize::MAX)
            }
            SeekTarget::Step(step) => match self.cursor.totals().moments.checked_sub(step) {
                Some(beyond) => Some(self.cursor.moments().saturating_sub(beyond + 1)),
                None => (is_line_done && here.line == self.lines.len()).then_some(usize::MAX),
            },
            SeekTarget::End { after } => {
                let has_failed = here.line > after && self.failure().is_some();
                (is_line_done && (has_failed || here.line == self.lines.len()))
                    .then_some(usize::MAX)
            }
        };
        self.cursor.go_to(arrival.unwrap_or(usize::MAX));
        if arrival.is_some() {
            self.goal = None;
            return false;
        }
        let may_end_in_next_line = match goal {
            SeekTarget::Place(place) => place.line == here.line + 1,
            SeekTarget::Step(step) => step - self.cursor.step_number() <= COUNTED_STEPS,
            SeekTarget::End { .. } => false,
        };
        if is_line_done && self.begin_line() && may_end_in_next_line {
            self.count_line();
        }
        self.perform_next();
        true
    }

    /// Starts a seek. Even a gradual one performs its first task now, so that there is a current task.
    pub(super) fn start_seek(&mut self, goal: SeekTarget) {
        self.goal = Some(goal);
        while self.advance() && !self.is_gradual {}
    }

    pub fn finish_line(&mut self) {
        self.start_seek(SeekTarget::Place(Bookmark::end_of(self.started.len())));
    }

    /// Seeks to `place` and arrives before returning, however far that is.
    pub fn go_at_once(&mut self, place: Bookmark) {
        self.seek(place);
        while self.advance() {}
    }

    pub fn back_a_line(&mut self) {
        self.seek(Bookmark::end_of(self.started.len().saturating_sub(1)));
    }

    /// Runs to the end, or to the next line that fails, so that no failure goes unseen.
    pub fn end(&mut self) {
        self.start_seek(SeekTarget::End { after: self.started.len() });
    }

    /// Goes to a step by its number in the whole script, or to the last.
    pub fn seek_step(&mut self, step: usize) {
        self.home();
        self.start_seek(SeekTarget::Step(step));
    }

    /// Goes to `place`, or as near as the lines now allow.
    pub fn seek(&mut self, place: Bookmark) {
        let line = place.line.min(self.lines.len());
        let Some(before) = line.checked_sub(1) else { return self.home() };
        self.asked_tree.take();
        self.unstart_lines_from(line);
        if let Some(started) = self.started.get(before) {
            let wanted =
                started.before.tasks.saturating_add(place.tasks).min(self.plan.tasks.len());
            if wanted <= self.cursor.tasks() {
                self.undo_to(wanted - 1);
            }
        }
        self.start_seek(SeekTarget::Place(Bookmark { line, ..place }));
    }

    /// Marks every line after the first `lines` as not yet started. The caller must seek afterwards.
    pub(super) fn unstart_lines_from(&mut self, lines: usize) {
        if let Some(tasks) = self.started.get(lines).map(|line| line.before.tasks) {
            self.started.truncate(lines);
            self.plan.tasks.truncate(tasks);
            self.undo_to(tasks);
        }
    }

    /// Undoes all but the first `tasks`, or goes back to the start if the journal does not reach that far.
    fn undo_to(&mut self, tasks: usize) {
        if !self.cursor.undo_to(tasks) {
            self.home();
        }
    }
}
