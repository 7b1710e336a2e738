//! The lesson that a course site has embedded. Only that lesson is scored, whatever else the student opens.

use serde::{Deserialize, Serialize};

use super::outline::LessonOutline;
use crate::lesson::study::{Marks, QuestionKey};
use crate::lesson::{Lesson, Snapshot};

/// The state that the embedding course website saves for the student.
#[derive(Clone, Serialize, Deserialize)]
pub struct SiteState {
    #[serde(flatten)]
    pub snapshot: Snapshot,
    /// The ids of the questions in the teacher's original lesson. The student's edits do not change the list.
    #[serde(default)]
    pub questions: Vec<QuestionKey>,
}

#[derive(Serialize)]
pub struct SiteReport {
    /// The student's score, from 0 to 1. `None` until a question or a problem has been tried.
    pub score: Option<f64>,
    pub state: SiteState,
}

pub struct EmbeddedLesson {
    /// The lesson's state when it was last on view.
    pub state: SiteState,
    pub script_number: usize,
    /// The teacher's original script text, used to recognize the lesson when it is opened again.
    opening: String,
    /// Whether the assignment is a practice problem from a link, rather than the link's script.
    is_problem: bool,
}

impl EmbeddedLesson {
    /// Makes the current lesson the one that is scored. If `questions` is empty, uses the lesson's own.
    pub fn new(lesson: &Lesson, mut questions: Vec<QuestionKey>) -> Self {
        let outline = LessonOutline::of(lesson.timeline());
        let attempt = lesson.study().attempt().filter(|attempt| !attempt.is_extra);
        let linked = attempt.map(|attempt| QuestionKey::of_attempt(attempt, lesson.timeline()));
        let linked = linked.filter(|key| !outline.problems.contains(key));
        let is_problem = linked.is_some();
        if questions.is_empty() {
            let asked = outline.questions.into_iter().map(|(_, key)| key);
            questions = asked.chain(outline.problems).chain(linked).collect();
        }
        let snapshot = lesson.snapshot();
        Self {
            opening: snapshot.script.clone(),
            state: SiteState { snapshot, questions },
            script_number: lesson.script_number(),
            is_problem,
        }
    }

    pub fn is_on_view(&self, lesson: &Lesson) -> bool {
        lesson.script_number() == self.script_number
            && lesson.study().attempt().map_or(!self.is_problem, |attempt| !attempt.is_extra)
    }

    /// Whether `other` is a snapshot of the embedded lesson, so that opening it should resume that lesson.
    pub fn is_same_as(&self, other: &Snapshot) -> bool {
        let problem = |it: &Snapshot| it.practice.clone().map(|it| (it.line, it.seed, it.is_extra));
        let is_same_problem = if self.is_problem {
            problem(other) == problem(&self.state.snapshot)
        } else {
            other.practice.as_ref().is_none_or(|attempt| !attempt.is_extra)
        };
        is_same_problem && [&self.opening, &self.state.snapshot.script].contains(&&other.script)
    }

    pub fn add_earlier_marks(&mut self, earlier: Marks, lesson: &mut Lesson) {
        if lesson.script_number() == self.script_number {
            lesson.marks_mut().add_earlier(earlier.clone());
        }
        self.state.snapshot.marks.add_earlier(earlier);
    }

    /// The score and state to send to the course website, refreshed first if its lesson is displayed.
    pub fn report(&mut self, lesson: &Lesson) -> SiteReport {
        if self.is_on_view(lesson) && !lesson.is_busy() {
            self.state.snapshot = lesson.snapshot();
        }
        let SiteState { snapshot, questions } = &self.state;
        let is_tried = snapshot.marks.len() > 0 && !questions.is_empty();
        SiteReport {
            score: is_tried.then(|| snapshot.marks.score(questions)),
            state: self.state.clone(),
        }
    }
}
