//! Marking each student's first answer to each question of a lesson, and counting the class's answers.

mod codes;
mod gather;
pub mod report;
pub mod review;
#[cfg(test)]
mod tests;

use std::cmp::Reverse;
use std::collections::btree_map::{BTreeMap, Entry};

use codes::Uncounted;
pub use gather::{Reply, gather};
use itertools::Itertools;

use crate::common::limits::LARGE_HEAP;
use crate::common::named::Named;
use crate::common::settings::Settings;
use crate::engine::timeline::Timeline;
use crate::heap::array::Mistake;
use crate::lesson::study::Answer;
use crate::lesson::study::questionnaire::{PosedQuestion, Questionnaire, Subject};
use crate::scene::Wording;
use crate::script::Result;

pub struct Tally {
    pub questions: Vec<TalliedQuestion>,
    /// What the students handed in. Only those whose `code` is `Ok` are counted, with an entry per question.
    pub replies: Vec<Reply>,
    /// The line numbers of `practice` commands left out because, with no seed, their problems cannot be remade.
    pub unseeded: Vec<usize>,
}

pub struct TalliedQuestion {
    /// The question's number in the lesson, counting from 1.
    number: usize,
    /// The index of the question's line in the timeline. `line` and `command` are its number and text.
    nth_line: usize,
    line: usize,
    command: String,
    /// In a practice problem, which move it is, counting from 1.
    move_number: Option<usize>,
    text: String,
    /// The question's heap as text, or `None` if it is too large to show.
    heap: Option<String>,
    rules: (Settings, Option<Mistake>),
    answers: BTreeMap<Answer, TalliedAnswer>,
}

struct TalliedAnswer {
    text: String,
    is_right: bool,
    misconception: Option<&'static str>,
    students: usize,
}

impl Tally {
    pub fn of(lesson: &Timeline, mut replies: Vec<Reply>) -> Result<Self> {
        let asked = Questionnaire::of(lesson, |_| {})?.with_questions()?;
        let number = asked.number();
        for Reply { code, .. } in &mut replies {
            match code {
                Ok(it) if it.lesson != number => *code = Err(Uncounted::OtherLesson),
                Ok(it) if it.answers.len() != asked.keys.len() => *code = Err(Uncounted::Damaged),
                _ => {}
            }
        }
        let mut questions = Vec::new();
        Questionnaire::of(lesson, |posed| {
            let mut question = TalliedQuestion::of(questions.len() + 1, posed);
            for reply in &mut replies {
                let answer = reply.code.as_ref().ok().and_then(|it| it.answers[questions.len()]);
                if answer.is_some_and(|answer| !question.mark(answer, posed)) {
                    reply.code = Err(Uncounted::Damaged);
                }
            }
            questions.push(question);
        })?;
        // Count only after all marking, since an impossible answer to any question discards the whole reply.
        for code in replies.iter().flat_map(|reply| &reply.code) {
            for (question, answer) in questions.iter_mut().zip(&code.answers) {
                if let Some(given) = answer.and_then(|answer| question.answers.get_mut(&answer)) {
                    given.students += 1;
                }
            }
        }
        Ok(Self { questions, replies, unseeded: asked.unseeded })
    }

    pub fn counted(&self) -> usize {
        self.replies.iter().filter(|reply| reply.code.is_ok()).count()
    }
}

impl TalliedQuestion {
    fn of(number: usize, posed: &PosedQuestion<'_>) -> Self {
        let (timeline, heap) = (posed.timeline, posed.heap());
        let (nth_line, move_number) = match posed.subject {
            Subject::Step(_) => (timeline.asked_line(), None),
            Subject::Move(practice) => {
                (timeline.place().line - 1, Some(practice.progress().moves() + 1))
            }
        };
        let line = &timeline.lines()[nth_line];
        Self {
            number,
            nth_line,
            line: line.number,
            command: line.first_line().into(),
            move_number,
            text: posed.text().to_string(),
            heap: (heap.store.slots() <= LARGE_HEAP).then(|| heap.store.to_string()),
            rules: (heap.settings(), heap.setup().mistake),
            answers: BTreeMap::new(),
        }
    }

    /// Grades an answer the first time it is seen. Returns false if it is impossible for this question.
    fn mark(&mut self, answer: Answer, posed: &PosedQuestion<'_>) -> bool {
        if let Entry::Vacant(entry) = self.answers.entry(answer) {
            let Some(verdict) = posed.grade(answer) else { return false };
            let (text, is_right) = (in_words(answer, posed), verdict.is_ok());
            let misconception = verdict.err().and_then(|it| Some(it.misconception?.name()));
            entry.insert(TalliedAnswer { text, is_right, misconception, students: 0 });
        }
        true
    }

    /// The answers that were given, the commonest first.
    fn given(&self) -> impl Iterator<Item = &TalliedAnswer> {
        let given = self.answers.values().filter(|answer| answer.students > 0);
        given.sorted_by_key(|answer| Reverse(answer.students))
    }

    fn wrong_answers(&self) -> impl Iterator<Item = &TalliedAnswer> {
        self.given().filter(|answer| !answer.is_right)
    }

    fn answered(&self) -> usize {
        self.given().map(|answer| answer.students).sum()
    }

    fn wrong(&self) -> usize {
        self.wrong_answers().map(|answer| answer.students).sum()
    }

    fn right(&self) -> usize {
        self.answered() - self.wrong()
    }

    /// How many students showed each misconception.
    fn mistakes(&self) -> BTreeMap<&'static str, usize> {
        let named = self.given().filter_map(|it| Some((it.misconception?, it.students)));
        named.into_grouping_map().sum().into_iter().collect()
    }
}

/// An answer as text. A node's slot is added only if another node has the same name.
fn in_words(answer: Answer, posed: &PosedQuestion<'_>) -> String {
    let (store, wording) = (&posed.heap().store, Wording::from(posed.heap().setup()));
    let name = |at| {
        let name = wording.name_of(store.get(at));
        let is_shared = store.items().filter(|item| wording.name(item) == name).nth(1).is_some();
        if is_shared { wording.placed(store, at).to_string() } else { name.to_string() }
    };
    match answer {
        Answer::Word(word) => word.name().into(),
        Answer::Node(at) => name(at),
        Answer::Swap(a, b) => format!("{} and {}", name(a), name(b)),
    }
}
