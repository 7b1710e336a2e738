//! One press of the clicker: on to the next stop, with the steps between played quickly.

use crate::engine::TaskRole;
use crate::scene::Beat;
use std::time::Duration;

use super::{Direction, Lesson};
use crate::scene::Story;
use crate::script::Pace;

/// With more tasks than this to go, a press jumps rather than plays.
const PLAYED_TASKS: usize = 64;

impl Lesson {
    pub fn pace(&self) -> Pace {
        self.timeline.pace().unwrap_or(self.options.pace)
    }

    pub(super) fn is_at_stop(&self) -> bool {
        let timeline = &self.timeline;
        let is_start = timeline.place().line == 0;
        is_start
            || self.question().is_some()
            || (timeline.is_stop(self.pace()) && !timeline.merges_with_next(self.pace()))
    }

    /// Where a press takes a whole sift, its last sentence tells all of it.
    pub(super) fn whole_sift(&self) -> Option<Story> {
        let is_told = self.pace() == Pace::Sift && self.practice().is_none();
        let moment = self.timeline.moment().filter(|moment| is_told && moment.step().is_some())?;
        Some(Beat::of_line(moment, self.timeline.statement()).story_of_sift())
    }

    /// Takes the first step towards the next stop, and leaves the rest to the clock.
    pub(super) fn press_forward(&mut self) {
        self.forward();
        if self.is_at_stop() || self.practice().is_some() {
            return;
        }
        if self.pace() == Pace::Line
            && !self.timeline.is_asked()
            && self.timeline.tasks_left() > PLAYED_TASKS
        {
            return self.timeline.finish_line();
        }
        self.hurry(self.playback.deadline());
    }

    /// Passes the step on view, in its share of the time that the press has left.
    pub(super) fn hurry(&mut self, deadline: Duration) {
        let (timeline, cursor) = (&self.timeline, self.timeline.cursor());
        let in_task = cursor.moments() - cursor.moment();
        let steps = match (self.pace(), timeline.progress()) {
            (_, Some((step, Some(total)))) if timeline.facts().role == TaskRole::Recorded => {
                total - step
            }
            (Pace::Line, Some((step, Some(total)))) => total - step,
            (Pace::Line, _) => in_task + cursor.moments() * timeline.tasks_left(),
            _ => in_task,
        };
        let keys_move = timeline.activity().any(|moment| moment.moves_keys());
        self.playback.hurry(deadline, steps, keys_move);
        if self.playback.is_past(deadline) {
            self.complete_press();
        }
    }

    /// Whether an algorithm is at work, so that keys may have moved to get here.
    pub(super) fn is_at_work(&self) -> bool {
        self.timeline
            .activity()
            .any(|moment| moment.step().is_some() || moment.facts().role == TaskRole::Recorded)
    }

    /// Arrives at once where the last press was going.
    pub fn complete_press(&mut self) {
        if !self.playback.is_hurrying() {
            return;
        }
        self.playback.stop();
        while !self.is_at_stop() && self.timeline.forward() {}
        self.arrive();
    }

    /// To the stop before this step.
    pub(super) fn press_back(&mut self) {
        if self.is_at_work() {
            self.playback.set_off(Direction::Back);
        }
        if self.pace() == Pace::Line && !self.timeline.is_asked() {
            self.timeline.back_a_line();
        } else {
            self.timeline.back();
        }
        while !self.is_busy_after_work() && !self.is_at_stop() && self.timeline.back() {}
    }

    /// Whether a seek is still under way, once it has had a slice of time.
    fn is_busy_after_work(&mut self) -> bool {
        self.work();
        self.is_busy()
    }
}
