//! `cost`: the work of an operation against n, counted in real runs.

use std::fmt;

use itertools::Itertools;

use crate::common::named::Named;
use crate::common::random::Random;
use crate::common::settings::Settings;
use crate::heap::array::{ArrayHeap, Method};
use crate::heap::forest::{Forest, ParentLink};
use crate::heap::{Counts, Kind, Largest, Operation};

/// The largest heap size that `cost` measures, unless the command gives one.
const KEYS: usize = 1000;
/// The default largest n for `cost queues`. With more, the quadratic curves would flatten the heap's.
const QUEUE_KEYS: usize = 200;
/// How many sizes are measured.
const ROWS: usize = 10;

#[derive(Clone, Debug)]
pub struct Cost {
    /// The operation measured. `None` for `cost queues`, which compares a heap with both plain queues.
    pub operation: Option<Operation>,
    pub kind: Kind,
    /// The names of the three measured series, cheapest first.
    pub series: [&'static str; 3],
    pub rows: Vec<CostRow>,
    /// For a binary heap's `build`: the worst case at the largest size, level by level from the root.
    pub levels: Vec<Level>,
}

/// A known function of n, to compare the measurements with.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Guide {
    Linear,
    NLogN,
    Quadratic,
}

impl Guide {
    pub fn name(self) -> &'static str {
        match self {
            Self::Linear => "n",
            Self::NLogN => "n log n",
            Self::Quadratic => "n^2/2",
        }
    }

    #[expect(
        clippy::cast_precision_loss,
        clippy::cast_possible_truncation,
        clippy::cast_sign_loss,
        reason = "n is small and positive"
    )]
    pub fn at(self, n: usize) -> usize {
        match self {
            Self::Linear => n,
            Self::NLogN => (n as f64 * (n as f64).log2()).round() as usize,
            Self::Quadratic => n * n / 2,
        }
    }
}

#[derive(Clone, Debug)]
pub struct CostRow {
    pub n: usize,
    pub counts: [Counts; 3],
}

#[derive(Clone, Debug)]
pub struct Level {
    pub nodes: usize,
    /// How many levels a node on this level can sink.
    pub height: usize,
    pub swaps: usize,
}

impl Cost {
    /// Measures inserting random keys into each kind of priority queue and popping them all.
    pub fn of_queues(keys: Option<usize>) -> Self {
        let row = |n: usize| {
            let counts = [Kind::Binary, Kind::Sorted, Kind::Unsorted].map(|kind| {
                let (mut queue, mut counts) = (
                    ArrayHeap::new(Vec::new(), Largest, Method { kind, ..Method::default() }),
                    Counts::NONE,
                );
                let mut queue = queue.observed(&mut counts);
                for key in shuffled(n) {
                    queue.insert(key);
                }
                while queue.pop().is_some() {}
                counts
            });
            CostRow { n, counts }
        };
        Self {
            operation: None,
            kind: Kind::Binary,
            series: ["heap", "sorted", "unsorted"],
            rows: sizes(keys.unwrap_or(QUEUE_KEYS)).map(row).collect(),
            levels: Vec::new(),
        }
    }

    /// Which input is cheapest or dearest depends on the library, so all the known extremes are
    /// run, and those with the fewest and the most comparisons are kept.
    pub fn measure(operation: Operation, settings: Settings, keys: Option<usize>) -> Self {
        let Settings { kind, arity, like: library, .. } = settings;
        let (method, largest) =
            (Method { arity, library, kind, ..Method::default() }, keys.unwrap_or(KEYS));
        let run = if kind.is_forest() { run_forest } else { run_array };
        let row = |n: usize| {
            let inputs = [
                shuffled(n),
                (0..n).collect(),
                (0..n).rev().collect(),
                vec![0; n],
                deepest(n, method),
            ];
            let mut counts = inputs.map(|input| run(operation, input, method));
            let random = counts[0];
            counts.sort_by_key(|counts| (counts.compares, counts.swaps));
            CostRow { n, counts: [counts[0], random, counts[counts.len() - 1]] }
        };
        let is_binary = kind == Kind::Binary;
        let has_levels = is_binary && operation == Operation::Heapify;
        Self {
            operation: Some(operation),
            kind,
            // The inputs are the extremes for a binary heap only, so other kinds claim no best or worst.
            series: if is_binary {
                ["best", "random", "worst"]
            } else {
                ["fewest", "random", "most"]
            },
            rows: sizes(largest).map(row).collect(),
            levels: if has_levels { levels(largest, method) } else { Vec::new() },
        }
    }

    /// The faster-growing of the two guide curves. The other is always linear.
    pub fn upper_guide(&self) -> Guide {
        match (self.kind, self.operation) {
            (Kind::Sorted, Some(Operation::Heapify | Operation::Insert))
            | (Kind::Unsorted, Some(Operation::Pop)) => Guide::Quadratic,
            _ => Guide::NLogN,
        }
    }

    /// The total nodes and total swaps, summed over all levels.
    pub fn totals(&self) -> (usize, usize) {
        self.levels
            .iter()
            .fold((0, 0), |(nodes, swaps), level| (nodes + level.nodes, swaps + level.swaps))
    }

    /// The title of the measurement, such as `build n keys` or `pop n keys (leftist)`.
    pub fn subject(&self) -> String {
        let work = format!("{} n keys", self.operation.map_or("insert and pop", Operation::name));
        if self.kind == Kind::Binary { work } else { format!("{work} ({})", self.kind.title()) }
    }
}

/// The heap sizes to measure, evenly spaced up to `largest`.
fn sizes(largest: usize) -> impl Iterator<Item = usize> {
    (1..=ROWS).map(move |nth| (largest * nth).div_ceil(ROWS)).dedup()
}

fn shuffled(n: usize) -> Vec<usize> {
    let mut keys: Vec<usize> = (0..n).collect();
    Random::new(1).shuffle(&mut keys);
    keys
}

fn run_array(operation: Operation, input: Vec<usize>, method: Method) -> Counts {
    let mut counts = Counts::NONE;
    let (start, newcomers) =
        if operation == Operation::Insert { (Vec::new(), input) } else { (input, Vec::new()) };
    let mut heap = ArrayHeap::new(start, Largest, method);
    if operation == Operation::Pop {
        heap.unobserved().heapify();
    }
    let mut heap = heap.observed(&mut counts);
    match operation {
        Operation::Insert => newcomers.into_iter().for_each(|key| heap.insert(key)),
        Operation::Pop => while heap.pop().is_some() {},
        Operation::Sort => heap.heapsort(),
        _ => heap.heapify(),
    }
    counts
}

/// Builds a linked heap as `build` does: by melding in a queue if nodes have left and right, else by inserts.
fn run_forest(operation: Operation, input: Vec<usize>, method: Method) -> Counts {
    let (Method { kind, library, .. }, mut counts) = (method, Counts::NONE);
    let is_queued = kind.has_sides() && operation != Operation::Insert;
    let (trees, newcomers) = if is_queued { (input, Vec::new()) } else { (Vec::new(), input) };
    let trees = trees.into_iter().map(|key| (key, ParentLink::default()));
    let mut forest = Forest::new(trees, Largest, kind, library);
    let joins = 1..forest.len();
    let mut filling = forest.observed(&mut counts);
    joins.for_each(|_| filling.join_front());
    for key in newcomers {
        filling.insert(key);
    }
    if operation == Operation::Pop {
        counts = Counts::NONE;
        while forest.observed(&mut counts).pop().is_some() {}
    }
    counts
}

/// An input on which every sift-down of heapify, and of the pops after it, goes to the bottom.
/// It is made by running those sifts backwards.
fn deepest(n: usize, Method { arity, .. }: Method) -> Vec<usize> {
    let mut heap = ArrayHeap::new(Vec::new(), Largest, Method { arity, ..Method::default() });
    for key in (1..n).chain([0]) {
        heap.unobserved().insert(key);
    }
    let mut keys = heap.items().to_vec();
    for parent in 0..arity.parents(n) {
        let mut at = arity.subtree(parent, n).last().map_or(parent, |bottom| bottom.start);
        while let Some(above) = arity.parent(at).filter(|_| at != parent) {
            keys.swap(at, above);
            at = above;
        }
    }
    keys
}

fn levels(n: usize, method: Method) -> Vec<Level> {
    let arity = method.arity;
    let height = arity.levels(n) - 1;
    let mut levels: Vec<Level> = (arity.subtree(0, n).enumerate())
        .map(|(depth, row)| Level { nodes: row.len(), height: height - depth, swaps: 0 })
        .collect();
    let mut heap = ArrayHeap::new(deepest(n, method), Largest, method);
    for parent in method.heapify_order(n) {
        let mut counts = Counts::default();
        heap.observed(&mut counts).sift(parent, Operation::Heapify);
        levels[arity.depth(parent)].swaps += counts.swaps;
    }
    levels
}

/// Formats the measurements as the tables that `heapstep run` prints.
impl fmt::Display for Cost {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let is_linked = self.kind.is_forest() && !self.kind.has_sides();
        let cell = |Counts { compares, swaps, links, .. }| {
            format!("{compares}/{}", if is_linked { links } else { swaps })
        };
        let cells = self.rows.iter().flat_map(|row| row.counts).map(cell);
        let width = cells.map(|cell| cell.len() + 1).fold(13, usize::max);
        let ([first, second, third], guide) = (self.series, self.upper_guide());
        let formula = if guide == Guide::NLogN { "n log2 n" } else { guide.name() };
        writeln!(f, "{}: compares/{}", self.subject(), if is_linked { "links" } else { "swaps" })?;
        write!(f, "{:>5}{first:>width$}{second:>width$}{third:>width$}{formula:>10}", "n")?;
        for row in &self.rows {
            write!(f, "\n{:>5}", row.n)?;
            for counts in row.counts {
                write!(f, "{:>width$}", cell(counts))?;
            }
            write!(f, "{:>10}", guide.at(row.n))?;
        }
        if !self.levels.is_empty() {
            write!(f, "\nlevel  nodes  can sink  swaps")?;
            for (depth, Level { nodes, height, swaps }) in self.levels.iter().enumerate() {
                write!(f, "\n{depth:>5}{nodes:>7}{height:>10}{swaps:>7}")?;
            }
            let (nodes, swaps) = self.totals();
            write!(f, "\ntotal{nodes:>7}{swaps:>17}")?;
        }
        Ok(())
    }
}
