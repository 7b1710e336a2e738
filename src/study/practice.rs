//! A student working through a problem: moves, hints, retries and the score.

use itertools::Itertools;

use super::diagnosis::{Fault, Misconception};
use super::round::{Round, Verdict};
use super::{Answer, Feedback, Puzzle};
use crate::engine::{Heap, Setup};
use crate::heap::Operation;
use crate::heap::array::Library;
use crate::random::Random;
use crate::scene::{HeapPanel, Mark, Pair, Room, Wording};
use crate::script::{Assignment, Parsed, Problem};
use crate::settings::{Named, Settings};
use crate::text::{counted, series};
use crate::timeline::Extent;

pub struct Practice {
    pub title: String,
    pub task: String,
    extent: Extent,
    pub feedback: Feedback,
    pub operation: Operation,
    setup: Setup,
    round: Round,
    later_rounds: std::vec::IntoIter<Round>,
    phase: Phase,
    /// The latest swap, or the first node of the next one.
    lit: Option<Answer>,
    score: Score,
}

#[derive(Clone, Debug, PartialEq, Eq)]
enum Phase {
    Working,
    /// Wrong swaps are made, so that the student sees what they do, until `retry`.
    Astray(Vec<(usize, usize)>),
    Finished,
}

#[derive(Default)]
struct Score {
    moves: usize,
    first_time: usize,
    hints: usize,
    /// Of the move being attempted.
    slipped: bool,
    hinted: bool,
    misconceptions: Vec<Misconception>,
}

impl Practice {
    /// Always by the textbook: the misconceptions are departures from it.
    pub fn new(assignment: &Assignment, settings: Settings) -> Parsed<Self> {
        let &Assignment { operation, ref items, seed } = assignment;
        let setup = Setup::from(Settings { like: Library::Textbook, fifo: false, ..settings });
        let seed = seed.unwrap_or_default();
        let random = &mut Random::new(seed);
        let (puzzle, title) = if items.is_empty() {
            (
                Puzzle::generate(operation, setup.chosen, random),
                format!("practice {} seed {seed}", operation.name()),
            )
        } else {
            (
                Puzzle::best_from_items(operation, items, setup, random),
                format!("practice {}", operation.name()),
            )
        };
        let rounds = Round::all_of(&puzzle);
        let extent = Extent::of(rounds.iter().flat_map(|round| round.heap.array.array()), setup);
        let extent =
            extent.with_len(rounds.last().map_or(0, |round| round.heap.array.array().len()));
        let mut later_rounds = rounds.into_iter();
        let round = later_rounds.next().ok_or_else(|| {
            Problem::new("there is nothing to swap").help("give at least two keys")
        })?;
        let convention = if settings.like == Library::Textbook {
            ""
        } else {
            " Follow the textbook, not the library."
        };
        let task =
            format!("{}{convention} Make every swap yourself, then type done.", puzzle.task());
        let feedback = opening(&round, "");
        Ok(Self {
            title,
            task,
            extent,
            feedback,
            operation,
            setup,
            round,
            later_rounds,
            phase: Phase::Working,
            lit: None,
            score: Score::default(),
        })
    }

    pub fn is_finished(&self) -> bool {
        self.phase == Phase::Finished
    }

    pub fn is_astray(&self) -> bool {
        matches!(self.phase, Phase::Astray(_))
    }

    pub fn heap(&self) -> &Heap {
        &self.round.heap
    }

    pub fn panel(&self) -> HeapPanel<'_> {
        let mut panel = HeapPanel::still(self.heap());
        panel.room = Room { script: Some(self.extent), line: Extent::default() };
        panel.shows_broken = self.is_astray();
        match self.lit {
            Some(Answer::Swap(from, to)) => panel.pair = Some(Pair { from, to, mark: Mark::Swap }),
            Some(Answer::Node(at)) => panel.spotlight = Some((at, Mark::Active)),
            Some(Answer::Done) => {}
            None => panel.spotlight = self.round.mover().map(|at| (at, Mark::Active)),
        }
        panel
    }

    pub fn has_moved(&self) -> bool {
        self.score.moves > 0
    }

    /// `3 of 4 moves right first time`.
    pub fn score(&self) -> String {
        format!(
            "{} of {} right first time",
            self.score.first_time,
            counted(self.score.moves, "move")
        )
    }

    /// A click: the first picks a node and the second swaps with it.
    pub fn pick(&mut self, at: usize) {
        match self.lit {
            _ if self.is_finished() => {}
            Some(Answer::Node(first)) if first == at => self.lit = Some(Answer::Done),
            Some(Answer::Node(first)) => self.swap(first, at),
            _ => {
                self.lit = Some(Answer::Node(at));
                self.feedback =
                    Feedback::neutral(format!("Swap {} with which node?", self.name(at)));
            }
        }
    }

    /// A lone node swaps with the item being sifted, where there is only one.
    pub fn answer(&mut self, answer: Answer) {
        match (answer, self.round.mover()) {
            _ if self.is_finished() => {}
            (Answer::Done, _) => self.done(),
            (Answer::Swap(a, b), _) => self.swap(a, b),
            (Answer::Node(at), Some(mover))
                if at != mover
                    && self.phase == Phase::Working
                    && !matches!(self.lit, Some(Answer::Node(_))) =>
            {
                self.swap(mover, at);
            }
            (Answer::Node(at), _) => self.pick(at),
        }
    }

    fn name(&self, at: usize) -> String {
        Wording::from(self.setup).name(&self.heap().array.array()[at])
    }

    fn swap(&mut self, a: usize, b: usize) {
        if let Phase::Astray(wrong) = &self.phase {
            return self.swap_astray(&wrong.clone(), a.min(b), a.max(b));
        }
        let verdict = self.round.grade_swap(a, b);
        if let Verdict::Wrong(fault) = verdict {
            self.go_astray(Vec::new(), a.min(b), a.max(b));
            return self.fault(&fault);
        }
        let why = self.make(a, b);
        self.feedback = match verdict {
            Verdict::OutOfOrder(first) => Feedback::right(&format!(
                "Safe, but out of the textbook's order, which goes right to left and level by \
                 level upwards: it sifts {} first. The heap ends the same.",
                self.name(first)
            )),
            _ => Feedback::right(&format!("Right: {why}")),
        };
    }

    fn make(&mut self, a: usize, b: usize) -> String {
        self.count_move();
        let swap = self.round.make(a, b);
        self.lit = swap.as_ref().map(|swap| Answer::Swap(swap.from, swap.to));
        swap.map(|swap| swap.why).unwrap_or_default()
    }

    fn go_astray(&mut self, mut wrong: Vec<(usize, usize)>, upper: usize, lower: usize) {
        wrong.push((upper, lower));
        self.round.exchange(upper, lower);
        (self.phase, self.lit) = (Phase::Astray(wrong), Some(Answer::Swap(upper, lower)));
    }

    /// Only the second swap shows that a wrong child was the first of each in turn.
    fn swap_astray(&mut self, wrong: &[(usize, usize)], upper: usize, lower: usize) {
        let arity = self.setup.settings().arity;
        let took_wrong_child = self.score.misconceptions.last() == Some(&Misconception::WrongChild);
        match *wrong {
            [only] if only == (upper, lower) => self.retry(),
            [(parent, _)]
                if took_wrong_child
                    && parent == upper
                    && arity.lineage(lower).nth(1) == Some(parent) =>
            {
                self.go_astray(wrong.to_vec(), upper, lower);
                self.score.misconceptions.pop();
                let better = Wording::from(self.setup).better();
                self.fault(&Misconception::EachChild.because(format!(
                    "compare the children first, then swap once, with the {better}."
                )));
            }
            _ => self.insist_on_retry(),
        }
    }

    fn insist_on_retry(&mut self) {
        self.lit = Some(Answer::Done);
        self.feedback = Feedback::wrong(
            "The last swap was wrong. Take it back first: type retry, or press Enter.",
        );
    }

    fn fault(&mut self, fault: &Fault) {
        self.score.slipped = true;
        self.score.misconceptions.extend(fault.misconception);
        self.feedback = Feedback::wrong(&fault.to_string());
    }

    fn count_move(&mut self) {
        self.score.moves += 1;
        self.score.first_time += usize::from(!self.score.slipped);
        (self.score.slipped, self.score.hinted) = (false, false);
    }

    fn done(&mut self) {
        if self.is_astray() {
            return self.insist_on_retry();
        }
        if let Verdict::Wrong(fault) = self.round.grade_done() {
            return self.fault(&fault);
        }
        self.count_move();
        if let Some(round) = self.later_rounds.next() {
            (self.feedback, self.lit) = (opening(&round, "✓ In order. "), None);
            self.round = round;
            return;
        }
        let hints = if self.score.hints == 0 {
            String::new()
        } else {
            format!(", with {}", counted(self.score.hints, "hint"))
        };
        let slips =
            series(self.score.misconceptions.iter().map(|slip| slip.name()).unique(), "and");
        let advice = if slips.is_empty() { slips } else { format!(" On the way you {slips}.") };
        (self.phase, self.lit) = (Phase::Finished, Some(Answer::Done));
        self.feedback =
            Feedback::right(&format!("Finished. Score: {}{hints}.{advice}", self.score()));
    }

    /// Takes back the wrong swaps, if there are any.
    pub fn retry(&mut self) {
        let Phase::Astray(wrong) = &self.phase else {
            if self.phase == Phase::Working {
                self.feedback = Feedback::neutral(
                    "There is no wrong swap to take back. Make the next move, or type stop to \
                     leave.",
                );
            }
            return;
        };
        for &(a, b) in wrong.iter().rev() {
            self.round.exchange(a, b);
        }
        (self.phase, self.lit) = (Phase::Working, None);
        self.feedback = Feedback::neutral("Taken back. Try again, or type hint.");
    }

    /// Says where to look, and when asked again, what to do.
    pub fn hint(&mut self) {
        if self.is_finished() {
            return;
        }
        self.retry();
        self.score.hints += 1;
        self.score.slipped |= self.score.hinted;
        let text = match self.round.due() {
            _ if !self.score.hinted => self.round.nudge(),
            Some(due) => format!("Swap {} and {}.", self.name(due.from), self.name(due.to)),
            None => "Everything is in order: type done.".into(),
        };
        self.score.hinted = true;
        self.feedback = Feedback::neutral(format!("Hint: {text}"));
    }

    /// Makes the next move for the student. It does not score.
    pub fn reveal(&mut self) {
        self.retry();
        self.score.slipped = true;
        match self.round.due().map(|due| (due.from, due.to)) {
            Some((from, to)) => {
                self.feedback = Feedback::neutral(format!("Shown: {}", self.make(from, to)));
            }
            None => self.answer(Answer::Done),
        }
    }
}

fn opening(round: &Round, lead: &str) -> Feedback {
    Feedback::neutral(
        format!("{lead}{} Which two swap first, or is it done?", round.opening).trim_start(),
    )
}
