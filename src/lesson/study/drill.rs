//! A practice problem in which the student answers a question at each decision of a heap operation.

use super::practice::PracticeState;
use super::{
    Answer, Feedback, FeedbackKind, HeapProblem, Practice, Question, link_problems, story_at,
};
use crate::common::sentence::sentence;
use crate::engine::timeline::Timeline;
use crate::engine::{Heap, TaskRole};
use crate::scene::HeapPanel;
use crate::script::Result;

pub struct Drill {
    progress: PracticeState,
    /// The problem's own timeline. It is always at a question, until the problem is finished.
    timeline: Timeline,
}

impl Drill {
    pub fn new(problem: &HeapProblem, progress: PracticeState) -> Result<Self> {
        // Solve the problem first, so that a command that cannot run fails now and not midway.
        problem.solve(|_| {})?;
        let mut drill = Self { progress, timeline: problem.timeline().surveyed() };
        if !drill.reach_question() {
            return Err(link_problems::nothing_to_decide());
        }
        drill.progress.feedback = Feedback::info(story_at(&drill.timeline).narration());
        Ok(drill)
    }

    fn reach_question(&mut self) -> bool {
        while self.question().is_none() && self.timeline.forward() {}
        self.question().is_some()
    }

    /// Identifies the current operation. The line is not enough, since one line can insert several keys.
    fn operation(&self) -> (usize, Option<usize>) {
        let is_insert = self.timeline.facts().role == TaskRole::Insert;
        (self.timeline.place().line, is_insert.then(|| self.timeline.cursor().tasks()))
    }

    fn go_on(&mut self, feedback: Feedback) {
        self.progress.count_move();
        self.progress.feedback = feedback;
        let operation = self.operation();
        if !self.reach_question() {
            self.progress.finish();
        } else if self.operation() != operation {
            let said = &mut self.progress.feedback.sentence;
            let next = story_at(&self.timeline).subject;
            *said = sentence!("{} Next operation: {}.", *said, next);
        }
    }
}

impl Practice for Drill {
    fn progress(&self) -> &PracticeState {
        &self.progress
    }

    fn heap(&self) -> &Heap {
        self.timeline.heap()
    }

    fn panel(&self) -> HeapPanel<'_> {
        let mut panel = HeapPanel::within(&self.timeline, self.heap(), self.timeline.moment());
        if let Some(question) = self.question() {
            question.mark(&mut panel);
        }
        panel
    }

    fn question(&self) -> Option<Question<'_>> {
        Question::before(self.timeline.moment()?)
    }

    fn objection(&self, answer: Answer) -> Option<Feedback> {
        self.question()?.objection(answer, self.heap())
    }

    fn answer(&mut self, answer: Answer) {
        let Some(question) = self.question() else { return };
        let (verdict, meant) = (question.grade(answer), question.meaning(answer));
        self.progress.note_answer(Some(meant));
        if let Err(fault) = verdict {
            return self.progress.fault(&fault);
        }
        let why = Question::step_to_answer(&mut self.timeline);
        self.go_on(FeedbackKind::Right.says(why));
    }

    fn pick(&mut self, at: usize) {
        self.answer(Answer::Node(at));
    }

    /// A wrong answer moves nothing, so there is nothing to take back.
    fn retry(&mut self) {}

    fn hint(&mut self) {
        if self.progress.is_finished {
            return;
        }
        let (solution, _) = Question::peek_at_answer(&mut self.timeline);
        self.progress.hint(self.heap().settings().descriptor().hint.into(), solution);
    }

    fn reveal(&mut self) {
        self.progress.slipped = true;
        let why = Question::step_to_answer(&mut self.timeline);
        self.go_on(FeedbackKind::Shown.says(why));
    }
}
