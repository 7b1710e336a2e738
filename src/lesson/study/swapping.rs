//! A student putting an array in order, a swap at a time.

use super::diagnosis::{Misconception, WrongMove};
use super::practice::PracticeState;
use super::round::{Round, SwapGrade};
use super::{Answer, Feedback, FeedbackKind, HeapProblem, Pairing, Practice, Word};
use crate::common::sentence::{Sentence, Span, sentence};
use crate::engine::Heap;
use crate::engine::timeline::Extent;
use crate::scene::{HeapPanel, Mark, Pair, Room};
use crate::script::{Result, ScriptError};

pub const NAME_TWO: &str = "Name two nodes to swap, or type done.";

pub struct Swapping {
    progress: PracticeState,
    extent: Extent,
    round: Round,
    later_rounds: std::vec::IntoIter<Round>,
    /// Wrong swaps on view. They are carried out so that the student sees their effect, until `retry`.
    wrong: Vec<(usize, usize)>,
    lit: Lit,
}

/// Which nodes are highlighted.
#[derive(Clone, Copy)]
enum Lit {
    Nothing,
    /// The item being sifted, where the student can tell which one that is.
    Mover,
    /// The node that the student has selected as the first of two to swap.
    Picked(usize),
    /// The latest swap.
    Swap(usize, usize),
}

impl Swapping {
    pub fn new(problem: &HeapProblem, mut progress: PracticeState) -> Result<Self> {
        let (setup, rounds) = (problem.start.setup(), Round::all_of(problem, progress.operation)?);
        let extent = Extent::of(rounds.iter().flat_map(|round| round.heap.store.items()), setup);
        let extent = extent.with_len(rounds.last().map_or(0, |round| round.heap.store.slots()));
        let mut later_rounds = rounds.into_iter();
        let round = later_rounds.next().ok_or_else(|| {
            ScriptError::new("there is nothing to swap").help("give at least two keys")
        })?;
        progress.feedback = Feedback::info(opening(&round));
        Ok(Self { progress, extent, round, later_rounds, wrong: Vec::new(), lit: Lit::Mover })
    }

    fn name(&self, at: usize) -> Span {
        self.round.wording.name_of(self.heap().store.get(at))
    }

    /// Grades an answer. `None` if the answer is incomplete.
    fn verdict(&self, answer: Answer) -> Option<SwapGrade> {
        match (answer, self.round.mover()) {
            (Answer::Word(Word::Done | Word::None), _) => Some(self.round.grade_done()),
            (Answer::Swap(a, b), _) => Some(self.round.grade_swap(a, b)),
            (Answer::Node(at), Some(mover)) if at != mover => {
                Some(self.round.grade_swap(mover, at))
            }
            (Answer::Word(_) | Answer::Node(_), _) => None,
        }
    }

    fn swap(&mut self, a: usize, b: usize) {
        if self.has_wrong_swap() {
            return self.swap_after_wrong_swap(a.min(b), a.max(b));
        }
        self.progress.note_answer(Some(Answer::swap(a, b)));
        let verdict = self.round.grade_swap(a, b);
        if let SwapGrade::Wrong(fault) = verdict {
            self.make_wrong_swap(a.min(b), a.max(b));
            return self.progress.fault(&fault);
        }
        let why = self.make(a, b);
        self.progress.feedback = match verdict {
            SwapGrade::OutOfOrder(first) => Feedback::success(self.out_of_order(first)),
            _ => FeedbackKind::Right.says(why),
        };
    }

    fn out_of_order(&self, first: usize) -> Sentence {
        sentence!(
            "Safe, but out of the textbook's order, which goes right to left and level by level \
             upwards: it sifts {} first. The heap ends the same.",
            self.name(first)
        )
    }

    fn make(&mut self, a: usize, b: usize) -> Sentence {
        self.progress.count_move();
        let swap = self.round.make(a, b);
        self.lit = Lit::Swap(swap.from, swap.to);
        swap.why
    }

    fn make_wrong_swap(&mut self, upper: usize, lower: usize) {
        self.wrong.push((upper, lower));
        self.round.exchange(upper, lower);
        self.lit = Lit::Swap(upper, lower);
    }

    /// Handles a swap made while a wrong swap is displayed. Repeating it undoes it. Swapping that parent with
    /// another child changes the diagnosis to `EachChild`. Any other swap is refused until `retry`.
    fn swap_after_wrong_swap(&mut self, upper: usize, lower: usize) {
        let arity = self.round.wording.settings.arity;
        let took_wrong_child =
            self.progress.misconceptions.last() == Some(&Misconception::WrongChild);
        match self.wrong[..] {
            [only] if only == (upper, lower) => self.retry(),
            [(parent, _)]
                if took_wrong_child
                    && parent == upper
                    && arity.path_to_root(lower).nth(1) == Some(parent) =>
            {
                self.make_wrong_swap(upper, lower);
                self.progress.misconceptions.pop();
                let better = self.round.wording.better();
                self.progress.fault(&Misconception::EachChild.because(sentence!(
                    "compare the children first, then swap once, with the {}.",
                    better
                )));
            }
            _ => self.insist_on_retry(),
        }
    }

    fn insist_on_retry(&mut self) {
        self.lit = Lit::Nothing;
        self.progress.feedback = FeedbackKind::Wrong.says(sentence!(
            "The last swap was wrong. Take it back first: type retry{}.",
            Span::Keys(", or press Enter")
        ));
    }

    fn done(&mut self) {
        if self.has_wrong_swap() {
            return self.insist_on_retry();
        }
        self.progress.note_answer(Some(Answer::DONE));
        if let SwapGrade::Wrong(fault) = self.round.grade_done() {
            return self.progress.fault(&fault);
        }
        self.progress.count_move();
        if let Some(round) = self.later_rounds.next() {
            (self.progress.feedback, self.lit) = (
                FeedbackKind::NextRound.says(sentence!("In order. {}", opening(&round))),
                Lit::Mover,
            );
            self.round = round;
            return;
        }
        self.lit = Lit::Nothing;
        self.progress.finish();
    }
}

impl Practice for Swapping {
    fn progress(&self) -> &PracticeState {
        &self.progress
    }

    fn heap(&self) -> &Heap {
        &self.round.heap
    }

    fn panel(&self) -> HeapPanel<'_> {
        let mut panel = HeapPanel::still(self.heap());
        panel.room = Room { script: Some(self.extent), line: Extent::default() };
        panel.shows_broken = self.has_wrong_swap();
        match self.lit {
            Lit::Swap(from, to) => panel.pair = Some(Pair { from, to, mark: Mark::Swap }),
            Lit::Picked(at) => panel.spotlight = Some((at, Mark::Active)),
            Lit::Nothing => {}
            Lit::Mover => {
                panel.sifting = self.round.mover();
                panel.spotlight = panel.sifting.map(|at| (at, Mark::Active));
            }
        }
        panel
    }

    fn has_wrong_swap(&self) -> bool {
        !self.wrong.is_empty()
    }

    fn meaning(&self, answer: Answer) -> Option<Answer> {
        self.verdict(answer)?;
        Some(match answer {
            Answer::Word(_) => Answer::DONE,
            Answer::Node(at) => Answer::swap(self.round.mover()?, at),
            Answer::Swap(a, b) => Answer::swap(a, b),
        })
    }

    fn grade(&self, answer: Answer) -> Option<Result<(), WrongMove>> {
        Some(if let SwapGrade::Wrong(fault) = self.verdict(answer)? { Err(fault) } else { Ok(()) })
    }

    #[cfg(any(test, target_family = "wasm"))]
    fn picked(&self) -> Option<usize> {
        if let Lit::Picked(at) = self.lit { Some(at) } else { None }
    }

    fn objection(&self, answer: Answer) -> Option<Feedback> {
        let Some(verdict) = self.verdict(answer) else { return Some(Feedback::info(NAME_TWO)) };
        match verdict {
            SwapGrade::Right => None,
            SwapGrade::OutOfOrder(first) => Some(Feedback::info(self.out_of_order(first))),
            SwapGrade::Wrong(fault) => Some(fault.feedback()),
        }
    }

    /// Handles an answer. A single node is swapped with the item being sifted if known, or else selected.
    fn answer(&mut self, answer: Answer) {
        let has_picked = matches!(self.lit, Lit::Picked(_));
        match (answer, self.round.mover()) {
            _ if self.progress.is_finished => {}
            (Answer::Word(Word::Done | Word::None), _) => self.done(),
            (Answer::Word(_), _) => self.progress.feedback = Feedback::info(NAME_TWO),
            (Answer::Swap(a, b), _) => self.swap(a, b),
            (Answer::Node(at), Some(mover))
                if at != mover && !self.has_wrong_swap() && !has_picked =>
            {
                self.swap(mover, at);
            }
            (Answer::Node(at), _) => self.pick(at),
        }
    }

    /// Handles a click. The first click selects a node, and a click on another node swaps the two.
    fn pick(&mut self, at: usize) {
        match self.lit {
            _ if self.progress.is_finished => {}
            Lit::Picked(first) if first == at => {
                self.lit = Lit::Nothing;
                self.progress.feedback = Feedback::info(NAME_TWO);
            }
            Lit::Picked(first) => self.swap(first, at),
            _ => {
                self.lit = Lit::Picked(at);
                self.progress.feedback = Pairing::Swap.ask_for_partner(self.heap(), at);
            }
        }
    }

    fn retry(&mut self) {
        if self.progress.is_finished {
            return;
        }
        if !self.has_wrong_swap() {
            self.progress.feedback = Feedback::info(
                "There is no wrong swap to take back. Make the next move, or type stop to leave.",
            );
            return;
        }
        while let Some((a, b)) = self.wrong.pop() {
            self.round.exchange(a, b);
        }
        self.lit = Lit::Mover;
        self.progress.feedback = Feedback::info("Taken back. Try again, or type hint.");
    }

    fn hint(&mut self) {
        if self.progress.is_finished {
            return;
        }
        self.retry();
        let solution = match self.round.due() {
            Some(due) => sentence!("Swap {} and {}.", self.name(due.from), self.name(due.to)),
            None => "Everything is in order: type done.".into(),
        };
        self.progress.hint(self.round.nudge(), solution);
    }

    fn reveal(&mut self) {
        self.retry();
        self.progress.slipped = true;
        match self.round.due().map(|due| (due.from, due.to)) {
            Some((from, to)) => {
                self.progress.feedback = FeedbackKind::Shown.says(self.make(from, to));
            }
            None => self.answer(Answer::DONE),
        }
    }
}

fn opening(round: &Round) -> Sentence {
    let gap = (!round.opening.is_empty()).then_some(" ");
    sentence!("{}{}Which two swap first, or is it done?", round.opening, gap)
}
