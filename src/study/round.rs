//! One array that a student puts in order, and the grading of each move.

use super::Puzzle;
use super::diagnosis::{Decision, Fault, Misconception};
use crate::engine::{Shot, Slots, Task};
use crate::heap::{Motive, Operation, Step};
use crate::item::Item;
use crate::scene::{Scene, Voice};

pub struct Round {
    voice: Voice,
    pub array: Vec<Item>,
    /// The slots before the sorted tail.
    live: usize,
    /// What has been done for the student, or nothing.
    pub opening: String,
    /// The item that the opening left out of place.
    pub newcomer: Option<usize>,
    /// The textbook's solution. Sifts in separate subtrees can be done in any order.
    sifts: Vec<Sift>,
    operation: Operation,
}

struct Sift {
    swaps: Vec<Swap>,
    made: usize,
}

#[derive(Clone, Debug)]
pub struct Swap {
    pub from: usize,
    pub to: usize,
    /// The narration of the step.
    pub why: String,
    extracts: bool,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Verdict {
    Right,
    /// Harmless, but the textbook would first sift the node at this position.
    OutOfOrder(usize),
    Wrong(Fault),
}

impl Swap {
    fn joins(&self, a: usize, b: usize) -> bool {
        (self.from, self.to) == (a, b) || (self.from, self.to) == (b, a)
    }
}

impl Sift {
    fn of(shot: &Shot) -> Option<Self> {
        let swap = |(cursor, step): (usize, &Step<Item>)| {
            let &Step::Swap { from, to, motive } = step else { return None };
            Some(Swap {
                from,
                to,
                why: Scene::at(&shot.moment(cursor)).sentence,
                extracts: motive == Motive::Extract,
            })
        };
        let swaps: Vec<Swap> = shot.steps.iter().enumerate().filter_map(swap).collect();
        (!swaps.is_empty()).then_some(Self { swaps, made: 0 })
    }

    fn next(&self) -> Option<&Swap> {
        self.swaps.get(self.made)
    }

    fn start(&self) -> usize {
        self.swaps[0].from
    }
}

impl Round {
    /// A build or a sort is one round. Otherwise each sift is, after the moves that take no
    /// thought.
    pub fn all_of(puzzle: &Puzzle) -> Vec<Self> {
        let solution = puzzle.solution();
        let (voice, operation) = (Voice::from(puzzle.setup), puzzle.operation);
        if matches!(operation, Operation::Heapify | Operation::Sort) {
            let (array, sifts) =
                (puzzle.start.clone(), solution.iter().filter_map(Sift::of).collect());
            return vec![Self {
                voice,
                live: array.len(),
                array,
                opening: String::new(),
                newcomer: None,
                sifts,
                operation,
            }];
        }
        let round = |shot: &Shot| {
            let opened = |(cursor, step): (usize, &Step<Item>)| match *step {
                Step::Place { at, .. } | Step::Move { to: at, .. } => Some((cursor, at)),
                _ => None,
            };
            let (cursor, at) = shot.steps.iter().enumerate().find_map(opened)?;
            let array: Vec<Item> = shot.moment(cursor).slots().iter().flatten().cloned().collect();
            let name = voice.name(&array[at]);
            let opening = match (&shot.task, &shot.steps[0]) {
                (Task::Insert(_), _) if at == 0 => return None,
                (_, Step::Take { item, .. }) => format!(
                    "{} has come out, and the last item, {name}, has filled the hole.",
                    voice.name(item)
                ),
                _ => format!("{name} has been appended, at {}.", voice.index(at)),
            };
            let sifts = Sift::of(shot).into_iter().collect();
            Some(Self {
                voice,
                live: array.len(),
                array,
                opening,
                newcomer: Some(at),
                sifts,
                operation,
            })
        };
        solution.iter().filter_map(round).collect()
    }

    pub fn slots(&self) -> Slots<'_> {
        let is_sorted = self.operation == Operation::Sort && self.due().is_none();
        Slots::new(&self.array, if is_sorted { 0 } else { self.live })
    }

    /// The sift under way, or else the textbook's next.
    fn current(&self) -> Option<&Sift> {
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
            self.voice.settings.arity.lineage(start).skip(1).any(|above| above == node)
        };
        self.sifts.iter().any(|sift| sift.next().is_some() && is_below(sift.start()))
    }

    fn decision(&self) -> Decision<'_> {
        let sifted =
            |sift: &Sift| sift.swaps[..sift.made].iter().filter(|swap| !swap.extracts).count();
        Decision {
            slots: Slots::new(&self.array, self.live),
            voice: self.voice,
            operation: self.operation,
            mover: self.due().map(|swap| swap.from).or(self.mover()).unwrap_or(0),
            partner: self.due().map(|swap| swap.to),
            swaps: self.current().map_or(0, sifted),
        }
    }

    /// The sift that this swap would rightly begin or continue.
    fn sift_of(&self, a: usize, b: usize) -> Option<usize> {
        let current = self.current()?;
        let may_go = |sift: &Sift| {
            std::ptr::eq(sift, current)
                || (current.made == 0 && sift.start() != 0 && !self.has_work_below(sift.start()))
        };
        self.sifts
            .iter()
            .position(|sift| may_go(sift) && sift.next().is_some_and(|swap| swap.joins(a, b)))
    }

    pub fn grade_swap(&self, a: usize, b: usize) -> Verdict {
        let decision = self.decision();
        let (Some(current), Some(due)) = (self.current(), self.due()) else {
            let is_sorted = self.operation == Operation::Sort;
            return Verdict::Wrong(if is_sorted {
                Fault::plain("the array was sorted already.")
            } else {
                decision.swapping(a, b)
            });
        };
        if self.sift_of(a, b).is_some() {
            return if due.joins(a, b) { Verdict::Right } else { Verdict::OutOfOrder(due.from) };
        }
        let (upper, lower) = (a.min(b), a.max(b));
        let is_extraction =
            self.operation == Operation::Sort && (upper, lower + 1) == (0, self.live);
        Verdict::Wrong(if due.extracts {
            Fault::plain("the heap is in order, so it is time to send its root to the end.")
        } else if is_extraction && decision.edge(a, b).is_none() {
            decision.stopping()
        } else if !decision.is_broken(a, b) {
            decision.swapping(a, b)
        } else if current.made > 0 && upper != due.from {
            let mover = decision.name(due.from);
            Misconception::PutOff.because(format!(
                "{mover} has not finished sinking. Take it all the way before the next parent."
            ))
        } else if current.made == 0 && self.has_work_below(upper) {
            let parent = decision.name(upper);
            Misconception::TopDown.because(format!(
                "the subtrees under {parent} are not heaps yet. Work from the last parent upwards."
            ))
        } else {
            decision.swapping(a, b)
        })
    }

    pub fn grade_done(&self) -> Verdict {
        match self.due() {
            None => Verdict::Right,
            Some(due) if due.extracts => Verdict::Wrong(Fault::plain(
                "the heap is in order, but the array is not sorted yet.",
            )),
            Some(_) => Verdict::Wrong(self.decision().stopping()),
        }
    }

    /// Makes a swap that was not graded wrong.
    pub fn make(&mut self, a: usize, b: usize) -> Option<Swap> {
        let nth = self.sift_of(a, b)?;
        let swap = self.sifts[nth].next()?.clone();
        self.sifts[nth].made += 1;
        self.array.swap(a, b);
        self.live -= usize::from(swap.extracts);
        Some(swap)
    }

    /// Where to look, without giving the move away.
    pub fn nudge(&self) -> String {
        let decision = self.decision();
        let mover = decision.name(decision.mover);
        match (self.due(), self.operation) {
            (Some(due), _) if due.extracts => format!(
                "The root is {} left. Where does it belong in the sorted array?",
                self.voice.best_item()
            ),
            (None, Operation::Heapify | Operation::Sort) => {
                "Is anything still out of order?".into()
            }
            (_, Operation::Insert) => format!("Compare {mover} with its parent, if it has one."),
            (_, Operation::Delete) => {
                format!("Compare {mover} with its parent first, and then with its children.")
            }
            _ => format!("Compare {mover} with its {} child, if it has one.", self.voice.better()),
        }
    }
}
