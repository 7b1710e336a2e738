//! Lists a lesson's questions, so that a student's answers can be encoded and the teacher can regrade them.

use itertools::Itertools;

use super::diagnosis::WrongMove;
use super::{Answer, Practice, Question, QuestionKey, pose};
use crate::common::limits::HANDED_QUESTIONS;
use crate::common::random::Random;
use crate::common::sentence::{Sentence, sentence};
use crate::common::text::grouped;
use crate::engine::Heap;
use crate::engine::timeline::Timeline;
use crate::heap::Operation;
use crate::script::{Command, Mutation, Result, ScriptError, Show, Statement};

#[derive(Default)]
pub struct Questionnaire {
    /// For each question, in lesson order, the id under which the student's first answer is stored.
    pub keys: Vec<QuestionKey>,
    /// The line numbers of the `practice` lines that are left out because they have no seed.
    pub unseeded: Vec<usize>,
}

/// One question, with the timeline positioned at the step where it is asked.
pub struct PosedQuestion<'a> {
    pub timeline: &'a Timeline,
    pub subject: Subject<'a>,
}

pub enum Subject<'a> {
    Step(Question<'a>),
    /// One move of a practice problem. Each move of the textbook's solution counts as a question.
    Move(&'a dyn Practice),
}

impl PosedQuestion<'_> {
    pub fn heap(&self) -> &Heap {
        match self.subject {
            Subject::Step(_) => self.timeline.asked_tree().unwrap_or(self.timeline.heap()),
            Subject::Move(practice) => practice.heap(),
        }
    }

    pub fn text(&self) -> Sentence {
        match &self.subject {
            Subject::Step(question) => question.text(),
            Subject::Move(practice) => practice
                .question()
                .map_or("Which two swap, or is it done?".into(), |question| question.text()),
        }
    }

    /// Grades an answer. `None` if no student could have given it here.
    pub fn grade(&self, answer: Answer) -> Option<Result<(), WrongMove>> {
        match &self.subject {
            _ if !super::Move::Answer(answer).fits(self.heap()) => None,
            Subject::Step(question) => Some(question.grade(answer)),
            Subject::Move(practice) => practice.grade(answer),
        }
    }
}

impl Questionnaire {
    /// Runs the whole lesson without displaying it, and calls `visit` for each question.
    pub fn of(lesson: &Timeline, mut visit: impl FnMut(&PosedQuestion<'_>)) -> Result<Self> {
        let mut found = Self::default();
        if !lesson.lines().iter().any(asks) {
            return Ok(found);
        }
        let (mut timeline, mut by_chance) = (lesson.beginning(usize::MAX), None);
        while timeline.forward() {
            if !timeline.is_asked() {
                timeline.finish_line();
            }
            let line = timeline.statement().expect("a line has been started");
            match &line.command {
                _ if timeline.failure().is_some() => {}
                Command::Mutate(Mutation::Random { .. }) if line.has_fresh_seed => {
                    by_chance.get_or_insert(line.number);
                }
                Command::Show(Show::Practice(assignment)) => {
                    let is_drawn =
                        assignment.items.is_empty() || assignment.operation == Operation::Delete;
                    if is_drawn && line.has_fresh_seed {
                        found.unseeded.push(line.number);
                    } else if let Ok(practice) = pose(assignment, timeline.heap().setup().chosen) {
                        found.add_moves(practice, &timeline, &mut visit);
                    }
                }
                _ => {}
            }
            if let Some(question) = Question::at(&timeline) {
                if let Some(number) = by_chance {
                    let cause = sentence!(
                        "line {} draws its keys by chance, so answers cannot be marked again",
                        number
                    );
                    return Err(ScriptError::new(cause).help("give it a seed: `random 9 seed 1`"));
                }
                found.keys.extend(QuestionKey::of_answer(&timeline));
                visit(&PosedQuestion { timeline: &timeline, subject: Subject::Step(question) });
            }
            if found.keys.len() > HANDED_QUESTIONS {
                return Err(ScriptError::new(sentence!(
                    "a lesson to hand in has at most {} questions",
                    grouped(HANDED_QUESTIONS)
                )));
            }
        }
        Ok(found)
    }

    fn add_moves(
        &mut self,
        mut practice: Box<dyn Practice>,
        timeline: &Timeline,
        visit: &mut impl FnMut(&PosedQuestion<'_>),
    ) {
        while !practice.progress().is_finished {
            self.keys.extend(QuestionKey::of_answer_in(&*practice, timeline));
            visit(&PosedQuestion { timeline, subject: Subject::Move(&*practice) });
            practice.reveal();
        }
    }

    /// Returns `self`, or an error if the lesson has no question whose answer can be handed in.
    pub fn with_questions(self) -> Result<Self> {
        match (&self.keys[..], &self.unseeded[..]) {
            ([], []) => Err(ScriptError::new("this lesson has no questions")
                .help("a lesson sets them with `ask`, `quiz on` or `practice`")),
            ([], [line, ..]) => Err(ScriptError::new(sentence!(
                "line {} draws its problem by chance, so answers cannot be marked again",
                *line
            ))
            .help("give it a seed: `practice pop seed week3`")),
            _ => Ok(self),
        }
    }

    /// The lesson's id: a hash of only its questions, so that editing captions does not change it.
    pub fn number(&self) -> u64 {
        Random::of_text(&self.keys.iter().join(" ")).next_u64() % 1_000_000_000
    }
}

/// Whether the line makes the lesson ask questions: `ask`, `quiz on` or `practice`.
pub fn asks(line: &Statement<'_>) -> bool {
    matches!(line.command, Command::Show(Show::Ask | Show::Quiz(true) | Show::Practice(_)))
}
