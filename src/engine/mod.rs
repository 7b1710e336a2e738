//! Runs commands on the heaps. A command is first planned as [`Task`]s, which is where it can fail;
//! performing a task cannot, and yields steps, edits and output.

pub mod algorithms;
pub mod application;
mod compare;
mod cost;
#[cfg(test)]
mod cost_tests;
mod counterexample;
mod expectation;
mod facts;
mod heap;
mod highlight;
mod index;
mod kind_costs;
#[cfg(test)]
mod kind_tests;
pub mod looking;
#[cfg(test)]
mod looking_tests;
mod operate;
mod output;
mod perform;
mod plan;
#[cfg(test)]
mod queue_tests;
mod ran;
mod ran_outcome;
pub mod reasoning;
mod recording;
mod refusal;
mod setup;
mod store;
mod task;
#[cfg(test)]
mod tests;
pub mod timeline;

use std::mem;
use std::rc::Rc;

use application::{Problem, Progress};
pub use compare::summary;
pub use cost::{Cost, Guide};
pub use facts::{Facts, TaskRole};
pub use heap::Heap;
use heap::Tally;
pub use highlight::{Highlight, Spot};
pub use looking::Inspection;
pub use output::{Output, recent_lines};
pub use plan::Plan;
pub use ran::{Effect, RanLine};
pub use ran_outcome::RanOutcome;
pub use reasoning::{Claim, ExampleTree, ReasoningStep};
pub use recording::{Moment, Recording, Step};
pub use refusal::{GraphFault, Lacks, Limit, Misnomer, NodeFault, Refusal, Warning};
pub use setup::Setup;
pub use store::{Store, StoreEdit};
pub use task::{
    Arrange, ConfigureReason, Demo, LoadReason, MeldSource, NoOp, Op, Reply, Report, ResetReason,
    Task,
};

use crate::common::graph::Graph;
use crate::common::settings::Settings;

pub struct Engine {
    /// The settings that `new` starts from.
    pub start: Settings,
    /// The user's heaps. Never empty.
    heaps: Vec<Heap>,
    current: usize,
    /// The heaps that each command runs on in turn. Empty when commands run on the current heap only.
    group: Rc<[usize]>,
    exhibit: Option<Exhibit>,
    /// The most recent graph. It survives `new`, so that several kinds of heap can search the same one.
    graph: Option<Rc<Graph>>,
    companion: Option<Companion>,
    pub output: Output,
}

/// A graph or an algorithm's run, shown beside the heaps until an unrelated command changes a heap.
#[derive(Clone, Debug)]
pub enum Companion {
    Graph(Rc<Graph>),
    Run(Progress),
}

impl Companion {
    pub fn is_searching(&self) -> bool {
        matches!(self, Self::Run(progress) if matches!(progress.run.problem, Problem::Search { .. }))
    }

    /// The graph without a search's marks. `None` for a Huffman run, which has no graph.
    fn at_rest(self) -> Option<Self> {
        let Self::Run(progress) = &self else { return Some(self) };
        let Problem::Search { graph, .. } = &progress.run.problem else { return None };
        Some(Self::Graph(graph.clone()))
    }
}

/// What a command shows in place of the user's heaps, until a later task needs the view.
#[derive(Debug)]
pub enum Exhibit {
    Heaps(Vec<Heap>),
    Cost(Rc<Cost>),
    Slide(Rc<str>),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum HeapId {
    Own(usize),
    Exhibit(usize),
}

impl HeapId {
    pub fn is_own(self) -> bool {
        matches!(self, Self::Own(_))
    }
}

impl Default for HeapId {
    fn default() -> Self {
        Self::Own(0)
    }
}

/// Every way in which a task changes the engine, except printing. Applying an edit swaps its contents
/// with a part of the engine, so applying it a second time undoes it.
#[derive(Debug)]
pub enum Edit {
    Store(HeapId, StoreEdit),
    Tally(HeapId, Tally),
    Setup(HeapId, Setup),
    Highlight(HeapId, Option<Rc<Highlight>>),
    Heap(HeapId, Box<Heap>),
    /// Swaps this list with the heaps from the given index on.
    Heaps(usize, Vec<Heap>),
    Current(usize),
    Group(Rc<[usize]>),
    Exhibit(Option<Exhibit>),
    Graph(Option<Rc<Graph>>),
    Companion(Option<Companion>),
}

impl Engine {
    pub fn new(start: Settings) -> Self {
        Self::with(Heap::new(start.into(), Vec::new()))
    }

    pub fn with(heap: Heap) -> Self {
        Self {
            start: heap.setup().chosen,
            heaps: vec![heap],
            current: 0,
            group: Rc::default(),
            exhibit: None,
            graph: None,
            companion: None,
            output: Output::default(),
        }
    }

    /// The heap that commands act on.
    pub fn heap(&self) -> &Heap {
        &self.heaps[self.current]
    }

    pub fn heaps(&self) -> &[Heap] {
        &self.heaps
    }

    pub fn current(&self) -> usize {
        self.current
    }

    pub fn group(&self) -> &[usize] {
        &self.group
    }

    /// The index of the heap with this name.
    pub fn position(&self, name: &str) -> Option<usize> {
        self.heaps.iter().rposition(|heap| heap.title().eq_ignore_ascii_case(name))
    }

    pub fn exhibit(&self) -> Option<&Exhibit> {
        self.exhibit.as_ref()
    }

    pub fn companion(&self) -> Option<&Companion> {
        self.companion.as_ref()
    }

    pub fn get(&self, id: HeapId) -> &Heap {
        match (id, &self.exhibit) {
            (HeapId::Own(nth), _) => &self.heaps[nth],
            (HeapId::Exhibit(nth), Some(Exhibit::Heaps(heaps))) => &heaps[nth],
            (HeapId::Exhibit(_), _) => unreachable!("an exhibit's heaps are set up before use"),
        }
    }

    fn get_mut(&mut self, id: HeapId) -> &mut Heap {
        match (id, &mut self.exhibit) {
            (HeapId::Own(nth), _) => &mut self.heaps[nth],
            (HeapId::Exhibit(nth), Some(Exhibit::Heaps(heaps))) => &mut heaps[nth],
            (HeapId::Exhibit(_), _) => unreachable!("an exhibit's heaps are set up before use"),
        }
    }

    /// Applies an edit and turns it into its inverse, so this one function does, undoes and redoes.
    pub fn apply(&mut self, edit: &mut Edit) {
        match edit {
            Edit::Store(id, edit) => self.get_mut(*id).apply(edit),
            Edit::Tally(id, tally) => mem::swap(&mut self.get_mut(*id).tally, tally),
            Edit::Setup(id, setup) => *setup = self.get_mut(*id).replace_setup(*setup),
            Edit::Heap(id, heap) => mem::swap(self.get_mut(*id), heap),
            Edit::Highlight(id, highlight) => {
                mem::swap(&mut self.get_mut(*id).highlight, highlight);
            }
            Edit::Heaps(kept, heaps) => {
                *heaps = self.heaps.splice(*kept.., mem::take(heaps)).collect();
            }
            Edit::Group(group) => mem::swap(&mut self.group, group),
            Edit::Graph(graph) => mem::swap(&mut self.graph, graph),
            Edit::Companion(companion) => mem::swap(&mut self.companion, companion),
            Edit::Current(current) => mem::swap(&mut self.current, current),
            Edit::Exhibit(exhibit) => mem::swap(&mut self.exhibit, exhibit),
        }
    }
}
