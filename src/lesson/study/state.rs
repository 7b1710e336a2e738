//! What the student is doing in a lesson, and how they have done so far.

use std::mem;

use super::{Answer, Attempt, Marks, Move, Practice, QuestionKey};
use crate::engine::timeline::Timeline;
use crate::script::Mix;

#[derive(Default)]
pub struct StudyState {
    mode: StudyMode,
    marks: Marks,
}

/// What is on view, and so receives the stepping keys.
#[derive(Default)]
enum StudyMode {
    #[default]
    Script,
    /// The timeline is seeking to a link's step, where this attempt will be replayed.
    Restoring(Attempt),
    /// A problem is shown in place of the timeline. The attempt holds the moves made in it so far.
    Practice(Box<dyn Practice>, Attempt, Option<Mix>),
}

impl StudyState {
    /// The problem on view, which may be finished.
    pub fn practice(&self) -> Option<&dyn Practice> {
        if let StudyMode::Practice(practice, ..) = &self.mode { Some(&**practice) } else { None }
    }

    pub fn attempt(&self) -> Option<&Attempt> {
        if let StudyMode::Practice(_, attempt, _) = &self.mode { Some(attempt) } else { None }
    }

    pub fn mix(&self) -> Option<&Mix> {
        if let StudyMode::Practice(.., mix) = &self.mode { mix.as_ref() } else { None }
    }

    /// Whether a problem has been begun and not finished.
    pub fn is_solving(&self) -> bool {
        let progress = self.practice().map(Practice::progress);
        progress.is_some_and(|progress| progress.has_moved() && !progress.is_finished)
    }

    /// Puts a problem on view. `attempt` has no moves yet.
    pub fn start_practice(
        &mut self,
        practice: Box<dyn Practice>,
        attempt: Attempt,
        mix: Option<Mix>,
    ) {
        self.mode = StudyMode::Practice(practice, attempt, mix);
    }

    /// How the problem that this step poses was left, if it was begun and not finished.
    pub fn unfinished(&self, timeline: &Timeline) -> Option<Attempt> {
        self.marks.unfinished.get(&QuestionKey::of_problem(timeline)?).cloned()
    }

    /// Puts the timeline back on view.
    pub fn stop_practice(&mut self) {
        self.mode = StudyMode::Script;
    }

    /// A replayed move (`is_repeated`) may come from someone else's link, so it is never a first answer.
    pub fn make_move(&mut self, made: Move, is_repeated: bool, timeline: &Timeline) {
        let StudyMode::Practice(practice, attempt, _) = &mut self.mode else {
            unreachable!("a move is made only while a problem is on view");
        };
        let (nth, asked) =
            (practice.progress().moves(), QuestionKey::of_answer_in(&**practice, timeline));
        let is_open = practice.progress().first_answers.len() == nth;
        practice.take(made);
        attempt.moves.push(made);
        if !attempt.is_extra {
            let first = practice.progress().first_answers.get(nth).filter(|_| is_open);
            if let Some((asked, first)) = asked.zip(first) {
                self.marks.record_answer(asked, first.filter(|_| !is_repeated));
            }
            let key = QuestionKey::of_attempt(attempt, timeline);
            match practice.progress().result() {
                Some(result) => self.marks.record(key, result),
                None => _ = self.marks.unfinished.insert(key, attempt.clone()),
            }
        }
    }

    /// Holds a link's attempt until the timeline has reached the link's step.
    pub fn defer(&mut self, attempt: Attempt) {
        self.mode = StudyMode::Restoring(attempt);
    }

    pub fn take_deferred(&mut self) -> Option<Attempt> {
        match mem::take(&mut self.mode) {
            StudyMode::Restoring(attempt) => return Some(attempt),
            other => self.mode = other,
        }
        None
    }

    pub fn marks(&self) -> &Marks {
        &self.marks
    }

    /// Marks belong to one script, so they are exchanged whenever the script is.
    pub fn marks_mut(&mut self) -> &mut Marks {
        &mut self.marks
    }

    /// Records a try at this step's question, or with no `answer` that it was shown. Only the first counts.
    pub fn mark(&mut self, timeline: &Timeline, answer: Option<Answer>, is_right: bool) {
        let keys = QuestionKey::of_question(timeline).zip(QuestionKey::of_answer(timeline));
        let (of_question, of_answer) = keys.expect("only a question is marked");
        self.marks.record(of_question, [is_right.into(), 1]);
        self.marks.record_answer(of_answer, answer);
    }
}
