//! Which steps a press stops at.

use super::Timeline;
use crate::engine::{Arrange, Moment, Step, Task};
use crate::heap::array::ArrayStep;
use crate::script::{Command, Pace, Query, Show};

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
            // Heaps that run side by side share no moment at which both have finished a sift.
            if moment.id.is_own() {
                has_sifted && moment.steps_after().is_empty()
            } else {
                swaps(moment)
            }
        };
        // The array that a build starts from is the first row of its table.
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

    /// Whether this step comes in the same press as the next: it has nothing to show, or it is a
    /// caption for what the next line puts on view.
    pub fn merges_with_next(&self, pace: Pace) -> bool {
        let is_silent = |command: &Command| match command {
            Command::Show(Show::Pace(_) | Show::Present(_) | Show::CodeLine(_)) => true,
            Command::Show(Show::Ask | Show::Highlight(None) | Show::Note(None))
            | Command::Query(Query::Expect(_)) => pace != Pace::Step,
            _ => false,
        };
        let Some(line) =
            self.statement().filter(|_| !self.at_end() && self.asked_check().is_none())
        else {
            return false;
        };
        let mut later = self.lines[self.started.len()..].iter().map(|line| &line.command);
        (is_silent(&line.command) && self.failure().is_none())
            || (line.caption().is_some()
                && later.find(|command| !is_silent(command)).is_some_and(Command::sets_the_scene))
    }
}
