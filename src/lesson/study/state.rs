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

/// Whether the script or a practice problem is displayed. The stepping keys act on the one displayed.
#[derive(Default)]
enum StudyMode {
    #[default]
    Script,
    /// A link is being opened: once the timeline reaches the link's step, this attempt will be replayed.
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

    /// Displays a practice problem in place of the script. `attempt` has no moves yet.
    pub fn start_practice(
        &mut self,
        practice: Box<dyn Practice>,
        attempt: Attempt,
        mix: Option<Mix>,
    ) {
        self.mode = StudyMode::Practice(practice, attempt, mix);
    }

    /// The saved attempt at the current step's practice problem, if it was begun and not finished.
    pub fn unfinished(&self, timeline: &Timeline) -> Option<Attempt> {
        self.marks.unfinished.get(&QuestionKey::of_problem(timeline)?).cloned()
    }

    /// Leaves the practice problem, so that the script is displayed again.
    pub fn stop_practice(&mut self) {
        self.mode = StudyMode::Script;
    }

    /// A replayed move (`is_repeated`) may be from someone else's link, so it is not saved as a first answer.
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

    /// The student's scores. They belong to one script, so the caller swaps them when the script changes.
    pub fn marks_mut(&mut self) -> &mut Marks {
        &mut self.marks
    }

    /// Scores the current question, unless it was already tried. `answer` is `None` if it was revealed.
    pub fn mark(&mut self, timeline: &Timeline, answer: Option<Answer>, is_right: bool) {
        let keys = QuestionKey::of_question(timeline).zip(QuestionKey::of_answer(timeline));
        let (of_question, of_answer) = keys.expect("only a question is marked");
        self.marks.record(of_question, [is_right.into(), 1]);
        self.marks.record_answer(of_answer, answer);
    }
}
