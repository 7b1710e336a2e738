//! What every practice problem offers, and its score.

use itertools::Itertools;
use serde::{Deserialize, Serialize};

use super::diagnosis::{Misconception, WrongMove};
use super::{Answer, Feedback, FeedbackKind, Question, Score};
use crate::common::sentence::{Sentence, sentence};
use crate::common::text::counted;
use crate::engine::Heap;
use crate::heap::Operation;
use crate::scene::HeapPanel;

/// Anything that a student can do in a problem. Links store these by their lower-case names.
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
    /// Whether the nodes that it names are different ones, and all in the heap.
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

    /// The first node of a swap, while the second is awaited.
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
    /// A click on a node. A series of questions receives this only when a stored link is replayed.
    fn pick(&mut self, at: usize);
    fn retry(&mut self);
    /// Says where to look, and when asked again, what to do.
    fn hint(&mut self);
    /// Makes the next move for the student. It does not score.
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
    /// What is to be done to the heap.
    pub task: Sentence,
    /// How to go about it on screen.
    instruction: &'static str,
    pub operation: Operation,
    pub feedback: Feedback,
    pub is_finished: bool,
    moves: usize,
    first_time: usize,
    hints: usize,
    /// Whether the current move has been got wrong or given away, so that it does not score.
    pub(super) slipped: bool,
    hinted: bool,
    pub(super) misconceptions: Vec<Misconception>,
    /// For each move so far, its first answer, or `None` if it was given away before that.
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

    /// Once it is finished: the moves that were right first time, and all of them.
    pub fn result(&self) -> Option<[usize; 2]> {
        self.is_finished.then_some([self.first_time, self.moves])
    }

    /// The score so far. An unfinished move with a slip already counts, so leaving cannot hide the slip.
    pub fn so_far(&self) -> Score {
        Score {
            right: self.first_time,
            moves: self.moves + usize::from(self.slipped),
            misconceptions: self.misconceptions.iter().copied().counts().into_iter().collect(),
        }
    }

    /// `3 of 4 moves right first time`.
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
