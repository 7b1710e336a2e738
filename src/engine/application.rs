//! A finished run of an algorithm, which can give its table and its edges as they were at any event.

use std::rc::Rc;

use itertools::Itertools;
use rust_decimal::Decimal;

use crate::common::graph::Graph;
use crate::common::symbols::Symbols;
use crate::engine::Setup;
use crate::script::Search;

#[derive(Debug)]
pub struct Run {
    pub problem: Problem,
    pub events: Vec<Event>,
    /// The setup of the empty heap that the run starts from.
    pub setup: Setup,
    /// The largest number of items that the heap holds at once during the run.
    pub most_items: usize,
}

#[derive(Debug)]
pub enum Problem {
    Search { graph: Rc<Graph>, search: Search, start: usize, ways: Ways },
    Code(CodeTrees),
}

/// A step of the algorithm that the class should see. It comes just before the heap operation it causes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Event {
    Start,
    Settle(usize),
    /// The heap's best entry is outdated: this vertex is already settled.
    Stale(usize),
    Relax {
        edge: usize,
        to: usize,
        key: Decimal,
        improves: bool,
    },
    Unreachable(usize),
    /// Huffman's algorithm takes this code tree, the lightest that is left.
    Take(usize),
    /// Huffman's algorithm makes this code tree from the two that it has just taken.
    Join(usize),
    Finish,
}

impl Event {
    /// Whether the event is about the heap's best entry, which is popped next.
    pub fn pops(self) -> bool {
        matches!(self, Self::Settle(_) | Self::Stale(_) | Self::Take(_))
    }
}

#[derive(Clone, Copy)]
pub enum NextDecision<'a> {
    /// Which vertex leaves the heap.
    Vertex,
    /// Which code tree leaves the heap.
    Tree,
    /// Whether this edge gives the vertex that it leads to a better key.
    Edge { graph: &'a Graph, edge: usize, to: usize, improves: bool },
}

impl Run {
    /// How many edges have given a vertex a better key.
    pub fn improvements(&self) -> usize {
        self.events
            .iter()
            .filter(|event| matches!(event, Event::Relax { improves: true, .. }))
            .count()
    }
}

/// A position in an algorithm's run: the run, and its latest event to have happened.
#[derive(Clone, Debug)]
pub struct Progress {
    pub run: Rc<Run>,
    pub now: usize,
}

/// For each vertex: each better path that the search found to it, and the event that settled it.
#[derive(Debug)]
pub struct Ways(Vec<(Vec<FoundPath>, Option<usize>)>);

#[derive(Clone, Copy, Debug)]
pub struct FoundPath {
    pub key: Decimal,
    /// The path's last edge. The path to the start vertex has none.
    pub edge: Option<usize>,
    /// The index of the event at which the path was found.
    pub since: usize,
}

impl Ways {
    pub(super) fn new(vertices: usize) -> Self {
        Self(vec![(Vec::new(), None); vertices])
    }

    pub(super) fn add(&mut self, vertex: usize, way: FoundPath) {
        self.0[vertex].0.push(way);
    }

    pub(super) fn settle(&mut self, vertex: usize, event: usize) {
        self.0[vertex].1 = Some(event);
    }

    pub fn best(&self, vertex: usize) -> Option<FoundPath> {
        self.0[vertex].0.last().copied()
    }

    pub fn all(&self, vertex: usize) -> &[FoundPath] {
        &self.0[vertex].0
    }

    /// The best path to `vertex` that was found before this event.
    pub fn before(&self, vertex: usize, event: usize) -> Option<FoundPath> {
        let ways = &self.0[vertex].0;
        ways[..ways.partition_point(|way| way.since < event)].last().copied()
    }

    pub fn settled_at(&self, vertex: usize) -> Option<usize> {
        self.0[vertex].1
    }

    /// The sum of the keys, which for Prim's search is the weight of its tree.
    pub fn total(&self) -> Decimal {
        self.0.iter().filter_map(|(ways, _)| Some(ways.last()?.key)).sum::<Decimal>().normalize()
    }
}

/// Huffman's trees: a leaf for each symbol, and then each join. The last tree is the whole code.
#[derive(Debug)]
pub struct CodeTrees {
    pub symbols: Rc<Symbols>,
    pub trees: Vec<CodeTree>,
}

#[derive(Clone, Copy, Debug)]
pub struct CodeTree {
    pub weight: i64,
    pub children: Option<[usize; 2]>,
}

impl CodeTrees {
    /// The code of each of the first `count` trees, at the point when only those trees exist.
    pub fn codes(&self, count: usize) -> Vec<String> {
        // A lone symbol still needs a code of one bit.
        let mut codes = vec![if self.trees.len() == 1 { "0".into() } else { String::new() }; count];
        for parent in (0..count).rev() {
            for (child, bit) in self.trees[parent].children.into_iter().flatten().zip(['0', '1']) {
                codes[child] = format!("{}{bit}", codes[parent]);
            }
        }
        codes
    }

    /// Each symbol's weight times the length of its code, added up.
    pub fn total(&self) -> String {
        let lengths = self
            .codes(self.trees.len())
            .into_iter()
            .map(|code| i64::try_from(code.len()).unwrap_or(0));
        self.symbols.spelling(
            self.symbols.weights.iter().zip(lengths).map(|(weight, bits)| weight * bits).sum(),
        )
    }
}

impl Progress {
    pub fn event(&self) -> Event {
        self.run.events[self.now]
    }

    pub fn is_finished(&self) -> bool {
        self.event() == Event::Finish
    }

    /// Whether the next heap step highlights the same item as this event, as the pop after a `Take` does.
    pub fn is_echoed(&self) -> bool {
        matches!(self.event(), Event::Take(_))
    }

    /// The current event as a decision for the class to predict, if it is one.
    pub fn decision(&self) -> Option<NextDecision<'_>> {
        match (&self.run.problem, self.event()) {
            (Problem::Search { graph, .. }, Event::Relax { edge, to, improves, .. }) => {
                Some(NextDecision::Edge { graph, edge, to, improves })
            }
            (Problem::Search { .. }, event) => event.pops().then_some(NextDecision::Vertex),
            (Problem::Code(_), event) => event.pops().then_some(NextDecision::Tree),
        }
    }

    /// The output lines of the current event, if it prints any.
    pub fn printed(&self) -> Option<String> {
        let (graph, search, ways) = match &self.run.problem {
            Problem::Search { graph, search, ways, .. } => (graph, *search, ways),
            Problem::Code(code) => {
                let codes = self.is_finished().then(|| code.codes(code.trees.len()))?;
                let lines = code
                    .symbols
                    .names
                    .iter()
                    .zip(codes)
                    .map(|(name, bits)| format!("{name} {bits}\n"))
                    .join("");
                return Some(format!("{lines}total {}", code.total()));
            }
        };
        match self.event() {
            Event::Settle(vertex) => {
                let (name, FoundPath { key, edge, .. }) = (graph.name(vertex), ways.best(vertex)?);
                match (search, edge.map(|edge| graph.name(graph.edges()[edge].other(vertex)))) {
                    (Search::Prim, from) => Some(format!("{} {name} {key}", from?)),
                    (Search::Dijkstra(_), None) => Some(format!("{name} {key}")),
                    (Search::Dijkstra(_), Some(from)) => Some(format!("{name} {key} via {from}")),
                }
            }
            Event::Unreachable(vertex) => Some(format!("{} unreachable", graph.name(vertex))),
            Event::Finish if search == Search::Prim => Some(format!("total {}", ways.total())),
            _ => None,
        }
    }
}
