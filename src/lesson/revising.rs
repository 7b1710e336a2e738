//! Practice that a student starts: series of problems, the `again` command, and saving their progress.

use super::study::{Attempt, Feedback, Move, Record, mixed};
use super::{Lesson, Page, SideEffect};
use crate::common::named::Named;
use crate::common::random::Seed;
use crate::common::sentence::{Sentence, sentence};
use crate::script::{Assignment, Mix, Result, ScriptError};

impl Lesson {
    pub fn start_set(&mut self, mix: &Mix) -> Result<()> {
        let seed = mix.seed.clone().unwrap_or_else(|| Seed::by_chance(self.host.seed()));
        let first = Attempt { line: mix.to_string(), seed, is_extra: true, ..Attempt::default() };
        self.pose_in_set(mix.clone(), first)
    }

    /// The options of the series of practice problems that the current problem belongs to, if any.
    pub fn mix(&self) -> Option<&Mix> {
        self.study.mix()
    }

    /// Starts the next problem of a practice series. `attempt` has the earlier results, and no moves yet.
    pub(super) fn pose_in_set(&mut self, mut mix: Mix, attempt: Attempt) -> Result<()> {
        mix.seed = Some(attempt.seed.clone());
        let practice = mixed::pose(&mix, &attempt.went_wrong, self.timeline.heap().setup().chosen)?;
        self.study.start_practice(practice, attempt, Some(mix));
        self.leave_step();
        Ok(())
    }

    /// Starts the next problem of the practice series, or outside a series, another on the same topic.
    pub(super) fn practise_again(&mut self) -> Result<()> {
        let (Some(practice), Some(attempt)) = (self.practice(), self.study.attempt()) else {
            unreachable!("`again` is taken only while a problem is on view");
        };
        let (operation, score) = (practice.progress().operation, practice.progress().so_far());
        let Some(mix) = self.mix() else {
            let assignment = Assignment { operation, items: Vec::new(), seed: None, len: None };
            return self.practise(&format!("practice {}", operation.name()), assignment);
        };
        let mut next = Attempt { moves: Vec::new(), is_extra: true, ..attempt.clone() };
        next.went_wrong.push(score.right < score.moves);
        self.pose_in_set(mix.clone(), next)
    }

    /// Makes a new move and adds it to the progress record. Replayed moves must not come through here.
    pub(super) fn make_counted_move(&mut self, made: Move) {
        let state = |lesson: &Self| {
            let progress = lesson.practice().expect("a problem is on view").progress();
            (progress.operation, progress.so_far())
        };
        let (topic, before) = state(self);
        self.study.make_move(made, false, &self.timeline);
        let (_, after) = state(self);
        if after == before {
            return;
        }
        let kind = self.heap().settings().kind;
        let error = Record::count(self.host.records(), (kind, topic), &before, &after).err();
        let unkept: Option<Sentence> =
            error.map(|error| format!("Your progress is not being kept: {error}.").into());
        let is_news = std::mem::replace(&mut self.unkept, unkept).is_none();
        // Warn only if the student started the practice; one who follows a script may not want progress saved.
        let is_own = self.study.attempt().is_some_and(|attempt| attempt.is_extra);
        if let (Some(unkept), Some(reply), true) =
            (&self.unkept, self.feedback(), is_news && is_own)
        {
            self.tell(reply.kind.says(sentence!("{} {}", reply.sentence, *unkept)));
        }
    }

    pub(super) fn show_progress(&mut self) -> Result<SideEffect> {
        let (record, left_out) = Record::total(self.host.records())
            .map_err(|error| ScriptError::new(format!("your progress cannot be read: {error}")))?;
        Ok(self.show(Page::progress(&record, &left_out, self.unkept.clone())))
    }

    pub(super) fn clear_progress(&mut self) -> Result<()> {
        Record::clear(self.host.records()).map_err(|error| {
            ScriptError::new(format!("your progress cannot be cleared: {error}"))
        })?;
        self.pause_and_tell(Feedback::info("Your progress has been cleared."));
        Ok(())
    }
}
