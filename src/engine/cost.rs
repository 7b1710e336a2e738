//! `cost`: the work of an operation against n, counted in real runs.

use std::fmt;

use crate::common::named::Named;
use crate::common::random::Random;
use crate::common::settings::Settings;
use crate::heap::array::{ArrayHeap, Method};
use crate::heap::{Counts, Kind, Largest, Operation};

const SIZES: [usize; 10] = [100, 200, 300, 400, 500, 600, 700, 800, 900, 1000];
/// The sizes for `cost queues`. At larger ones the plain queues' curves would flatten the heap's.
const QUEUE_SIZES: [usize; 10] = [20, 40, 60, 80, 100, 120, 140, 160, 180, 200];

#[derive(Clone, Debug)]
pub struct Cost {
    /// What was measured. `None` for `cost queues`, which sets a heap against a sorted and an unsorted array.
    pub operation: Option<Operation>,
    /// What each of a row's counts is of, from the cheapest.
    pub series: [&'static str; 3],
    pub rows: Vec<CostRow>,
    /// For `build`: the largest worst case, level by level from the root.
    pub levels: Vec<Level>,
}

#[derive(Clone, Debug)]
pub struct CostRow {
    pub n: usize,
    pub counts: [Counts; 3],
}

#[derive(Clone, Debug)]
pub struct Level {
    pub nodes: usize,
    /// How many levels a node of this one can sink.
    pub height: usize,
    pub swaps: usize,
}

impl Cost {
    /// Random keys go into each kind of priority queue, and all come out again.
    pub fn of_queues() -> Self {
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
            series: ["heap", "sorted", "unsorted"],
            rows: QUEUE_SIZES.map(row).into(),
            levels: Vec::new(),
        }
    }

    /// Which input is cheapest or dearest depends on the library, so all the known extremes are
    /// run, and those with the fewest and the most comparisons are kept.
    pub fn measure(operation: Operation, settings: Settings) -> Self {
        let method = Method { arity: settings.arity, library: settings.like, ..Method::default() };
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
        let largest = SIZES[SIZES.len() - 1];
        let levels =
            if operation == Operation::Heapify { levels(largest, method) } else { Vec::new() };
        Self {
            operation: Some(operation),
            series: ["best", "random", "worst"],
            rows: SIZES.map(row).into(),
            levels,
        }
    }

    #[expect(
        clippy::cast_precision_loss,
        clippy::cast_possible_truncation,
        clippy::cast_sign_loss,
        reason = "n is small and positive"
    )]
    pub fn n_log_n(n: usize) -> usize {
        (n as f64 * (n as f64).log2()).round() as usize
    }

    /// The nodes and the swaps of all levels.
    pub fn totals(&self) -> (usize, usize) {
        self.levels
            .iter()
            .fold((0, 0), |(nodes, swaps), level| (nodes + level.nodes, swaps + level.swaps))
    }

    /// What is counted: `build n keys`.
    pub fn subject(&self) -> String {
        format!("{} n keys", self.operation.map_or("insert and pop", Operation::name))
    }
}

fn shuffled(n: usize) -> Vec<usize> {
    let mut keys: Vec<usize> = (0..n).collect();
    Random::new(1).shuffle(&mut keys);
    keys
}

fn run(operation: Operation, input: Vec<usize>, method: Method) -> Counts {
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

/// The tables that `run` prints.
impl fmt::Display for Cost {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "{}: compares/swaps", self.subject())?;
        let [first, second, third] = self.series;
        write!(f, "{:>5}{first:>13}{second:>13}{third:>13}{:>10}", "n", "n log2 n")?;
        for row in &self.rows {
            write!(f, "\n{:>5}", row.n)?;
            for Counts { compares, swaps, .. } in row.counts {
                write!(f, "{:>13}", format!("{compares}/{swaps}"))?;
            }
            write!(f, "{:>10}", Self::n_log_n(row.n))?;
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
