//! The interface that all practice problems share, and the scoring of a problem.

use itertools::Itertools;
use serde::{Deserialize, Serialize};

use super::diagnosis::{Misconception, WrongMove};
use super::{Answer, Feedback, FeedbackKind, Question, Score};
use crate::common::sentence::{Sentence, sentence};
use crate::common::text::counted;
use crate::engine::Heap;
use crate::heap::Operation;
use crate::scene::HeapPanel;

/// An action by the student in a practice problem. Shared links store the variants' names in lower case.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Move {
    Answer(Answer),
    Pick(usize),
    Retry,
    Hint,
    Reveal,
}

impl Move {
    /// Whether the nodes that the move names are distinct and all exist in the heap.
    pub fn fits(self, heap: &Heap) -> bool {
        match self {
            Self::Answer(Answer::Swap(a, b)) => a != b && heap.store.has(a) && heap.store.has(b),
            Self::Answer(Answer::Node(at)) | Self::Pick(at) => heap.store.has(at),
            Self::Answer(Answer::Word(_)) | Self::Retry | Self::Hint | Self::Reveal => true,
        }
    }
}

pub trait Practice {
    fn progress(&self) -> &PracticeState;
    fn heap(&self) -> &Heap;
    fn panel(&self) -> HeapPanel<'_>;

    /// The current question, for a problem that is a series of questions.
    fn question(&self) -> Option<Question<'_>> {
        None
    }

    /// Whether a wrong swap is on view and has yet to be taken back.
    fn has_wrong_swap(&self) -> bool {
        false
    }

    /// The node that the student has selected as the first of two to swap, if any.
    #[cfg(any(test, target_family = "wasm"))]
    fn picked(&self) -> Option<usize> {
        None
    }

    /// The feedback that an answer would get, without making the move. `None` for the textbook's answer.
    fn objection(&self, answer: Answer) -> Option<Feedback>;

    /// The canonical form of an answer, the same for all equivalent ones. `None` if it is incomplete.
    fn meaning(&self, answer: Answer) -> Option<Answer> {
        Some(self.question()?.meaning(answer))
    }

    /// Grades an answer without making the move. `None` if the answer is incomplete.
    fn grade(&self, answer: Answer) -> Option<Result<(), WrongMove>> {
        Some(self.question()?.grade(answer))
    }

    fn answer(&mut self, answer: Answer);
    /// Handles a click on a node. A question-based problem gets this call only when a link is replayed.
    fn pick(&mut self, at: usize);
    fn retry(&mut self);
    /// Gives a hint: first where to look, and on a second request, the move itself.
    fn hint(&mut self);
    /// Makes the next move for the student, who gets no point for it.
    fn reveal(&mut self);

    fn take(&mut self, made: Move) {
        match made {
            Move::Answer(answer) => self.answer(answer),
            Move::Pick(at) => self.pick(at),
            Move::Retry => self.retry(),
            Move::Hint => self.hint(),
            Move::Reveal => self.reveal(),
        }
    }
}

pub struct PracticeState {
    pub title: String,
    /// The statement of the problem, such as "Pop the root of this max-heap."
    pub task: Sentence,
    /// The instruction on how to answer, such as "Make every swap yourself, then type done."
    instruction: &'static str,
    pub operation: Operation,
    pub feedback: Feedback,
    pub is_finished: bool,
    moves: usize,
    first_time: usize,
    hints: usize,
    /// Whether the current move was answered wrongly or revealed, so that it earns no point.
    pub(super) slipped: bool,
    hinted: bool,
    pub(super) misconceptions: Vec<Misconception>,
    /// For each move so far, the student's first answer, or `None` if the move was revealed before any.
    pub(super) first_answers: Vec<Option<Answer>>,
}

impl PracticeState {
    pub(super) fn new(
        title: String,
        operation: Operation,
        task: Sentence,
        instruction: &'static str,
    ) -> Self {
        Self {
            title,
            task,
            instruction,
            operation,
            feedback: Feedback::info(""),
            is_finished: false,
            moves: 0,
            first_time: 0,
            hints: 0,
            slipped: false,
            hinted: false,
            misconceptions: Vec::new(),
            first_answers: Vec::new(),
        }
    }

    pub fn caption(&self) -> Sentence {
        sentence!("{} {}", self.task, self.instruction)
    }

    /// How many moves have been made.
    pub fn moves(&self) -> usize {
        self.moves
    }

    /// Records the current move's answer if it is the first. `None` means that the move was revealed.
    pub(super) fn note_answer(&mut self, answer: Option<Answer>) {
        if self.first_answers.len() == self.moves {
            self.first_answers.push(answer.filter(|_| !self.slipped));
        }
    }

    pub fn has_moved(&self) -> bool {
        self.moves > 0
    }

    /// The number of moves that were right first time, and the total. `None` until the problem is finished.
    pub fn result(&self) -> Option<[usize; 2]> {
        self.is_finished.then_some([self.first_time, self.moves])
    }

    /// The score so far. A move answered wrongly counts at once, so quitting cannot hide the error.
    pub fn so_far(&self) -> Score {
        Score {
            right: self.first_time,
            moves: self.moves + usize::from(self.slipped),
            misconceptions: self.misconceptions.iter().copied().counts().into_iter().collect(),
        }
    }

    /// The score in words, such as `3 of 4 moves right first time`.
    pub fn score(&self) -> Sentence {
        sentence!("{} of {} right first time", self.first_time, counted(self.moves, "move"))
    }

    pub(super) fn fault(&mut self, fault: &WrongMove) {
        self.slipped = true;
        self.misconceptions.extend(fault.misconception);
        self.feedback = fault.feedback();
    }

    pub(super) fn count_move(&mut self) {
        self.note_answer(None);
        self.moves += 1;
        self.first_time += usize::from(!self.slipped);
        (self.slipped, self.hinted) = (false, false);
    }

    /// The first hint for a move gives `nudge`. A second gives `solution`, and the move no longer scores.
    pub(super) fn hint(&mut self, nudge: Sentence, solution: Sentence) {
        self.hints += 1;
        if self.hinted {
            self.slipped = true;
            self.note_answer(None);
        }
        self.feedback = FeedbackKind::Hint.says(if self.hinted { solution } else { nudge });
        self.hinted = true;
    }

    pub(super) fn finish(&mut self) {
        let hints = (self.hints > 0).then(|| sentence!(", with {}", counted(self.hints, "hint")));
        let slips =
            Sentence::series(self.misconceptions.iter().map(|slip| slip.name()).unique(), "and");
        let advice = (!slips.is_empty()).then(|| sentence!(" On the way you {}.", slips));
        self.is_finished = true;
        self.feedback =
            Feedback::success(sentence!("Finished. Score: {}{}.{}", self.score(), hints, advice));
    }
}
