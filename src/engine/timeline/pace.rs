//! Which steps a key press stops at.

use itertools::Itertools;

use super::Timeline;
use crate::engine::{Arrange, Moment, Step, Task};
use crate::heap::array::ArrayStep;
use crate::script::{Command, Configure, JudgeCommand, Mutation, Origin, Pace, Show, Statement};

impl Timeline {
    /// Whether a pace stops at this step.
    pub fn is_stop(&self, pace: Pace) -> bool {
        let moves = |step: &Step| match step {
            Step::Array(step) => step.swap().is_some(),
            Step::Forest(step) => step.is_change(),
        };
        let swaps = |moment: Moment<'_>| moment.step().is_some_and(moves);
        let ends_a_sift = |moment: Moment<'_>| {
            let has_sifted = moment
                .steps
                .iter()
                .any(|step| moves(step) || matches!(step, Step::Array(ArrayStep::Settle { .. })));
            // Heaps that run side by side finish their sifts at different moments, so stop at swaps.
            if moment.id.is_own() {
                has_sifted && moment.steps_after().is_empty()
            } else {
                swaps(moment)
            }
        };
        // Stop at a load too: the array that a build starts from is the first row of its table of sifts.
        let is_start = matches!(self.task(), Some(Task::Arrange(Arrange::Load(_))));
        self.at_line_end()
            || self.facts().stops.is_some_and(|longest| pace <= longest)
            || match pace {
                Pace::Step => true,
                Pace::Swap => self.activity().any(swaps),
                Pace::Sift => self.activity().any(ends_a_sift) || is_start,
                Pace::Line => false,
            }
    }

    /// Whether one press should pass this step and go on to the next: the step has nothing to show, or it
    /// has a caption for something that a later line puts on view.
    pub fn merges_with_next(&self) -> bool {
        if self.at_end() || self.asked_check().is_some() {
            return false;
        }
        if !self.bears_a_caption() {
            return self.is_idle()
                || matches!(self.task(), Some(Task::Arrange(Arrange::Turn { .. })));
        }
        let later = self.lines[self.started.len()..].iter().map(|line| &line.command);
        let mut same_press = later.take_while_inclusive(|command| command.is_housekeeping());
        // An exercise's first command begins by replacing the heap with the exercise's own queue.
        let starts_a_queue = |command: &Command| {
            matches!(command, Command::Judge(JudgeCommand::Request(..)))
                && self.heap().setup().judge.is_none()
        };
        same_press.any(|command| command.sets_the_scene() || starts_a_queue(command))
    }

    /// Whether this step only sets the lesson up, with nothing for the audience to look at.
    pub fn is_idle(&self) -> bool {
        let is_replaced_unseen = || {
            let mut lines = self.lines[self.started.len() - 1..].iter().map(|line| &line.command);
            matches!(
                lines.next_tuple(),
                Some(
                    (Command::Show(Show::View(_)), Command::Show(Show::View(_)))
                        | (Command::Show(Show::Code(_)), Command::Show(Show::Code(_)))
                )
            )
        };
        self.is_housekeeping() && !self.bears_a_caption() && !is_replaced_unseen()
    }

    /// Whether this step gets no narration. A typed command is never silent.
    pub fn is_silent(&self) -> bool {
        let is_load = |line: &Statement<'_>| {
            matches!(line.command, Command::Mutate(Mutation::Load(_) | Mutation::LoadTrees(_)))
                && self.failure().is_none()
        };
        self.statement().is_some_and(|line| {
            line.origin == Origin::Script && (self.is_housekeeping() || is_load(line))
        })
    }

    /// Whether the line only sets the lesson up. False if it fails, warns, or is a `set` on a non-empty heap.
    fn is_housekeeping(&self) -> bool {
        let Some(line) = self.statement() else { return false };
        let is_setting = matches!(line.command, Command::Configure(Configure::Set { .. }));
        line.command.is_housekeeping()
            && (self.failure().is_none() && self.warning().is_none() && line.note.is_none())
            && (!is_setting || (self.heap().store.is_empty() && self.tasks_left() == 0))
    }

    /// Whether this line is a caption, or a setup line that puts on view what the caption above describes.
    fn bears_a_caption(&self) -> bool {
        let Some(line) = self.statement() else { return false };
        let mut earlier = self.lines[..self.started.len()].iter().rev();
        line.caption().is_some()
            || (self.is_housekeeping()
                && line.command.sets_the_scene()
                && earlier
                    .find(|line| !line.command.is_housekeeping())
                    .is_some_and(|line| line.caption().is_some()))
    }
}
