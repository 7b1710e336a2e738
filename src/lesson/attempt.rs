//! Posing a practice problem, and keeping the moves so that it can be taken up elsewhere.

use super::{Direction, Lesson};
use crate::common::named::Named;
use crate::heap::Operation;
use crate::lesson::study::{Attempt, Move};
use crate::script;
use crate::script::{Assignment, Result, ScriptError};

impl Lesson {
    /// `line` is how the assignment is spelled, which is what a link holds.
    pub fn practise(&mut self, line: &str, assignment: Assignment) -> Result<()> {
        self.study.start_practice(line, assignment, &self.timeline, || self.host.seed())?;
        self.leave_step();
        Ok(())
    }

    /// Another problem on the same topic, left to chance.
    pub(super) fn practise_again(&mut self, topic: Operation) -> Result<()> {
        let assignment = Assignment { operation: topic, items: Vec::new(), seed: None };
        self.practise(&format!("practice {}", topic.name()), assignment)
    }

    pub(super) fn make_move(&mut self, made: Move) {
        self.study.make_move(made, &self.timeline);
        self.playback.set_off(Direction::Forward);
    }

    pub(super) fn repeat(&mut self, Attempt { line, seed, moves }: Attempt) -> Result<()> {
        let assignment = script::parse_assignment(&line)?;
        self.practise(
            &line,
            Assignment { seed: assignment.seed.clone().or(Some(seed)), ..assignment },
        )?;
        for made in moves {
            if !made.fits(self.heap()) {
                return Err(ScriptError::new("the link has a move that does not fit its problem"));
            }
            self.make_move(made);
        }
        self.playback.land();
        Ok(())
    }
}
