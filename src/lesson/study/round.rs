//! One round of a practice problem: an array that the student fixes by swaps, and the grading of each swap.

use super::HeapProblem;
use super::diagnosis::{Decision, Misconception, WrongMove};
use crate::common::sentence::{Sentence, sentence};
use crate::engine::{Heap, Moment, StoreEdit, TaskRole};
use crate::heap::Operation;
use crate::heap::array::{ArrayEdit, ArrayStep, SwapKind};
use crate::scene::{Beat, Wording};
use crate::script::Result;

pub struct Round {
    pub wording: Wording,
    pub heap: Heap,
    /// Describes the moves already made for the student. It may be empty.
    pub opening: Sentence,
    /// The position of the item that was just appended or moved into the hole, and must now be sifted.
    pub newcomer: Option<usize>,
    /// The textbook's solution. Sifts in separate subtrees can be done in any order.
    sifts: Vec<PlannedSift>,
    operation: Operation,
}

#[derive(Default)]
struct PlannedSift {
    swaps: Vec<Swap>,
    made: usize,
}

#[derive(Clone, Debug)]
pub struct Swap {
    pub from: usize,
    pub to: usize,
    /// The sentence that explains this swap.
    pub why: Sentence,
    extracts: bool,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum SwapGrade {
    Right,
    /// The swap is valid, but the textbook would first sift the node at this position.
    OutOfOrder(usize),
    Wrong(WrongMove),
}

impl Swap {
    fn joins(&self, a: usize, b: usize) -> bool {
        (self.from, self.to) == (a, b) || (self.from, self.to) == (b, a)
    }
}

impl PlannedSift {
    fn next(&self) -> Option<&Swap> {
        self.swaps.get(self.made)
    }

    fn start(&self) -> usize {
        self.swaps[0].from
    }
}

impl Round {
    /// Splits a problem into rounds. A build or a sort is one round. Otherwise each sift is a round, which
    /// starts once the item to sift has been put in its first slot.
    pub fn all_of(problem: &HeapProblem, operation: Operation) -> Result<Vec<Self>> {
        let is_one_round = matches!(operation, Operation::Heapify | Operation::Sort);
        let mut rounds =
            Vec::from_iter(is_one_round.then(|| Self::new(problem.start.clone(), operation)));
        let mut sift = PlannedSift::default();
        problem.solve(|moment| {
            rounds.extend(Self::opened_by(&moment, operation));
            if let Some((from, to, kind)) = moment.array_step().and_then(ArrayStep::swap) {
                let why = Beat::from(moment).story().sentence;
                sift.swaps.push(Swap { from, to, why, extracts: kind == SwapKind::Extract });
            }
            if moment.steps_after().is_empty()
                && !sift.swaps.is_empty()
                && let Some(round) = rounds.last_mut()
            {
                round.sifts.push(std::mem::take(&mut sift));
            }
        })?;
        rounds.iter_mut().for_each(Self::retire_the_last);
        Ok(rounds)
    }

    fn new(heap: Heap, operation: Operation) -> Self {
        let wording = heap.setup().into();
        Self {
            wording,
            heap,
            opening: Sentence::default(),
            newcomer: None,
            sifts: Vec::new(),
            operation,
        }
    }

    /// If this step puts an item in the slot from which it must be sifted, a round that starts there.
    fn opened_by(moment: &Moment<'_>, operation: Operation) -> Option<Self> {
        let (ArrayStep::Place { at } | ArrayStep::Move { to: at, .. }) = *moment.array_step()?
        else {
            return None;
        };
        let wording = Wording::from(moment.heap.setup());
        let name = wording.name(moment.heap.store.get(at)?);
        let opening = if let Some(ArrayStep::Take { item, .. }) = moment.steps[0].on_array() {
            let gone = wording.name(item);
            sentence!("{} has come out, and the last item, {}, has filled the hole.", gone, name)
        } else if at == 0 && moment.facts().role == TaskRole::Insert {
            return None;
        } else {
            sentence!("{} has been appended, at {}.", name, wording.index(at))
        };
        Some(Self { opening, newcomer: Some(at), ..Self::new(moment.heap.clone(), operation) })
    }

    /// Once a heapsort has no swaps left, marks the whole array sorted: its last item needs no swap.
    fn retire_the_last(&mut self) {
        if self.operation == Operation::Sort && self.due().is_none() {
            let all = self.heap.store.slots();
            self.heap.apply(&mut StoreEdit::Array(ArrayEdit::Sorted(all)));
        }
    }

    /// Swaps two items without grading the swap.
    pub fn exchange(&mut self, a: usize, b: usize) {
        self.heap.apply(&mut StoreEdit::Array(ArrayEdit::Swap(a, b)));
    }

    /// The sift that the student has begun, or else the next sift in the textbook's order.
    fn current(&self) -> Option<&PlannedSift> {
        let unfinished = || self.sifts.iter().filter(|sift| sift.next().is_some());
        unfinished().find(|sift| sift.made > 0).or_else(|| unfinished().next())
    }

    pub fn due(&self) -> Option<&Swap> {
        self.current()?.next()
    }

    /// Where the item being sifted is, if the student can tell which one that is.
    pub fn mover(&self) -> Option<usize> {
        let made = self.sifts.first().and_then(|sift| sift.swaps[..sift.made].last());
        self.newcomer.map(|start| made.map_or(start, |swap| swap.to))
    }

    /// Whether a sift strictly below `node` is unfinished.
    fn has_work_below(&self, node: usize) -> bool {
        let is_below = |start: usize| {
            self.wording.settings.arity.path_to_root(start).skip(1).any(|above| above == node)
        };
        self.sifts.iter().any(|sift| sift.next().is_some() && is_below(sift.start()))
    }

    fn decision(&self) -> Decision<'_> {
        let sifted = |sift: &PlannedSift| {
            sift.swaps[..sift.made].iter().filter(|swap| !swap.extracts).count()
        };
        Decision {
            store: &self.heap.store,
            wording: self.wording,
            operation: self.operation,
            mover: self.due().map(|swap| swap.from).or(self.mover()).unwrap_or(0),
            partner: self.due().map(|swap| swap.to),
            swaps: self.current().map_or(0, sifted),
        }
    }

    /// The index of the planned sift that swapping `a` and `b` would correctly begin or continue, if any.
    fn sift_of(&self, a: usize, b: usize) -> Option<usize> {
        let current = self.current()?;
        let may_go = |sift: &PlannedSift| {
            std::ptr::eq(sift, current)
                || (current.made == 0 && sift.start() != 0 && !self.has_work_below(sift.start()))
        };
        self.sifts
            .iter()
            .position(|sift| may_go(sift) && sift.next().is_some_and(|swap| swap.joins(a, b)))
    }

    pub fn grade_swap(&self, a: usize, b: usize) -> SwapGrade {
        let decision = self.decision();
        let (Some(current), Some(due)) = (self.current(), self.due()) else {
            let is_sorted = self.operation == Operation::Sort;
            return SwapGrade::Wrong(if is_sorted {
                WrongMove::plain("the array was sorted already.")
            } else {
                decision.swapping(a, b)
            });
        };
        if self.sift_of(a, b).is_some() {
            return if due.joins(a, b) {
                SwapGrade::Right
            } else {
                SwapGrade::OutOfOrder(due.from)
            };
        }
        let (upper, lower) = (a.min(b), a.max(b));
        let is_extraction =
            self.operation == Operation::Sort && (upper, lower + 1) == (0, self.heap.store.len());
        SwapGrade::Wrong(if due.extracts {
            WrongMove::plain("the heap is in order, so it is time to send its root to the end.")
        } else if is_extraction && decision.edge(a, b).is_none() {
            decision.stopping()
        } else if !decision.is_broken(a, b) {
            decision.swapping(a, b)
        } else if current.made > 0 && upper != due.from {
            let mover = decision.name(due.from);
            Misconception::PutOff.because(sentence!(
                "{} has not finished sinking. Take it all the way before the next parent.",
                mover
            ))
        } else if current.made == 0 && self.has_work_below(upper) {
            let parent = decision.name(upper);
            Misconception::TopDown.because(sentence!(
                "the subtrees under {} are not heaps yet. Work from the last parent upwards.",
                parent
            ))
        } else {
            decision.swapping(a, b)
        })
    }

    pub fn grade_done(&self) -> SwapGrade {
        match self.due() {
            None => SwapGrade::Right,
            Some(due) if due.extracts => SwapGrade::Wrong(WrongMove::plain(
                "the heap is in order, but the array is not sorted yet.",
            )),
            Some(_) => SwapGrade::Wrong(self.decision().stopping()),
        }
    }

    /// Makes a swap that was not graded wrong.
    pub fn make(&mut self, a: usize, b: usize) -> Swap {
        let nth = self.sift_of(a, b).expect("a swap that is not wrong belongs to a sift");
        let swap = self.sifts[nth].swaps[self.sifts[nth].made].clone();
        self.sifts[nth].made += 1;
        self.exchange(a, b);
        let sorted = self.heap.store.sorted() + usize::from(swap.extracts);
        self.heap.apply(&mut StoreEdit::Array(ArrayEdit::Sorted(sorted)));
        self.retire_the_last();
        swap
    }

    /// A first hint, which says where to look without revealing the move.
    pub fn nudge(&self) -> Sentence {
        let decision = self.decision();
        let mover = decision.name(decision.mover);
        match (self.due(), self.operation) {
            (Some(due), _) if due.extracts => sentence!(
                "The root is {} left. Where does it belong in the sorted array?",
                self.wording.best_item()
            ),
            (None, Operation::Heapify | Operation::Sort) => {
                "Is anything still out of order?".into()
            }
            (_, Operation::Insert) => {
                sentence!("Compare {} with its parent, if it has one.", mover)
            }
            (_, Operation::Delete) => {
                sentence!("Compare {} with its parent first, and then with its children.", mover)
            }
            _ => {
                sentence!(
                    "Compare {} with its {} child, if it has one.",
                    mover,
                    self.wording.better()
                )
            }
        }
    }
}
