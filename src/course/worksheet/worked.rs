//! Solving a worksheet problem, to get its steps and its answer.

use itertools::Itertools;

use crate::common::item::Listed;
use crate::course::export::document::TraceRow;
use crate::engine::{Heap, Moment, Step, TaskRole};
use crate::heap::array::ArrayStep;
use crate::heap::{Counts, Work};
use crate::lesson::study::HeapProblem;
use crate::scene::Beat;
use crate::script::{Mutation, Result};

#[derive(Clone)]
pub struct Worked {
    pub problem: HeapProblem,
    pub wanted: Wanted,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Wanted {
    Result,
    /// The question asks for the array after each round of heapsort.
    Rounds,
    Swaps,
}

/// The result of solving a problem: the final heap, the steps taken and their cost.
pub struct Solution {
    pub heap: Heap,
    pub rows: Vec<TraceRow>,
    pub rounds: Vec<Heap>,
    /// The two keys of each swap in an array.
    pub swaps: Vec<String>,
    pub work: Counts,
}

impl From<HeapProblem> for Worked {
    fn from(problem: HeapProblem) -> Self {
        let is_sort =
            matches!(problem.commands[..], [Mutation::Sort(None)]) && problem.start.store.len() > 1;
        Self { problem, wanted: if is_sort { Wanted::Rounds } else { Wanted::Result } }
    }
}

/// The heap as text, as `print` writes it, but including the items that heapsort has moved to the end.
pub fn text_of(heap: &Heap) -> String {
    heap.store
        .array()
        .map_or_else(|| heap.store.to_string(), |array| Listed(array.array()).to_string())
}

pub fn in_one_line<'a>(heaps: impl IntoIterator<Item = &'a Heap>) -> String {
    heaps.into_iter().map(text_of).join(", then ")
}

impl Solution {
    /// The heaps that make up the answer. For heapsort, the first two rounds are enough to mark it.
    pub fn answering(&self, wanted: Wanted) -> &[Heap] {
        match wanted {
            Wanted::Rounds => &self.rounds[..self.rounds.len().min(2)],
            Wanted::Result | Wanted::Swaps => std::slice::from_ref(&self.heap),
        }
    }

    pub fn answer(&self, wanted: Wanted) -> String {
        match wanted {
            Wanted::Swaps => self.work.swaps.to_string(),
            Wanted::Result | Wanted::Rounds => in_one_line(self.answering(wanted)),
        }
    }

    /// The working that a sheet asks for besides the answer: each round of heapsort, or the swaps in order.
    pub fn working(&self, wanted: Wanted) -> String {
        let round = |(nth, heap)| format!("round {nth}: {}", text_of(heap));
        match wanted {
            Wanted::Rounds => (1..).zip(&self.rounds).map(round).join("; "),
            _ if self.heap.store.array().is_none() => String::new(),
            _ if self.swaps.is_empty() => "no swaps".into(),
            _ => format!("swaps: {}", self.swaps.join("; ")),
        }
    }
}

impl Worked {
    pub fn outcome(&self) -> Result<Solution> {
        let (mut rows, mut swaps, mut rounds) = (Vec::new(), Vec::new(), Vec::new());
        let mut work = Counts::NONE;
        let heap = self.problem.solve(|moment| {
            if is_in_the_working(&moment) {
                let what = Beat::from(moment).roomy().story().narration().to_string();
                let array = Beat::from(moment).panel().array_text();
                rows.push(TraceRow { step: rows.len() + 1, what, array });
            }
            if let Some((from, to, _)) = moment.array_step().and_then(ArrayStep::swap) {
                swaps.push(
                    [to, from].iter().filter_map(|&at| moment.heap.store.get(at)).join(" and "),
                );
            }
            work += moment.step().map_or(Counts::NONE, Step::work);
            if moment.steps_after().is_empty() && moment.facts().role == TaskRole::SortRound {
                rounds.push(moment.heap.clone());
            }
        })?;
        // Heapsort's last round has one item left and moves nothing, so it is left out.
        rounds.pop();
        Ok(Solution { heap, rows, rounds, swaps, work })
    }
}

/// Whether the answer key lists this step. It lists each change, and a sift's end except in a build or a sort.
fn is_in_the_working(moment: &Moment<'_>) -> bool {
    let Some(Step::Array(step)) = moment.step() else {
        return moment.step().is_some_and(Step::is_change);
    };
    match step {
        ArrayStep::Swap { .. }
        | ArrayStep::Place { .. }
        | ArrayStep::Move { .. }
        | ArrayStep::Rekey { .. }
        | ArrayStep::Take { .. } => true,
        ArrayStep::Settle { .. } => {
            !matches!(moment.facts().role, TaskRole::Heapify | TaskRole::SortRound)
        }
        ArrayStep::Begin { .. }
        | ArrayStep::Compare { .. }
        | ArrayStep::Offer { .. }
        | ArrayStep::Shift
        | ArrayStep::Retire { .. } => false,
    }
}
