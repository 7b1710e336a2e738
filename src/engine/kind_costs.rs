//! `cost kinds`: the comparisons of each kind of heap, counted in real runs, beside its bounds.

use std::rc::Rc;
use std::sync::LazyLock;

use strum::VariantArray;

use super::{Engine, Heap, MeldSource, Op, Reply, Task};
use crate::common::item::{Item, numbered};
use crate::common::random::Random;
use crate::common::settings::Settings;
use crate::heap::Kind;
use crate::script::printed;

/// The size of each heap, unless the command gives one.
const KEYS: usize = 1000;
/// How many decreases follow each pop in the mix that imitates Dijkstra's algorithm.
const DECREASES: usize = 4;

/// The text of the `cost kinds` table. At the default size it never changes, so it is measured once.
pub fn table(keys: Option<usize>) -> Rc<str> {
    static USUAL: LazyLock<String> = LazyLock::new(|| table_of(KEYS));
    keys.map_or_else(|| USUAL.as_str().into(), |keys| table_of(keys).into())
}

fn table_of(keys: usize) -> String {
    let kinds =
        Kind::VARIANTS.iter().filter(|&&kind| kind == kind.family() && !kind.is_plain_queue());
    printed::kind_costs(keys, DECREASES, kinds.map(|&kind| (kind, measure(kind, keys))))
}

/// A private heap for measuring, driven by the same tasks as the user's heap.
struct CountedHeap {
    engine: Engine,
    operations: usize,
    compares: usize,
}

impl CountedHeap {
    fn filled(kind: Kind, items: &[Item]) -> Self {
        let engine = Engine::new(Settings { kind, ..Settings::default() });
        let mut bench = Self { engine, operations: 0, compares: 0 };
        for item in items {
            bench.run(&Task::Op(Op::Insert(item.clone())));
        }
        bench
    }

    fn heap(&self) -> &Heap {
        self.engine.heap()
    }

    fn run(&mut self, task: &Task) {
        self.compares += self.engine.perform(task, None).compares;
        self.operations += 1;
    }

    /// The mean compares per operation since the last call, in tenths.
    fn mean(&mut self) -> usize {
        let (compares, operations) =
            (std::mem::take(&mut self.compares), std::mem::take(&mut self.operations));
        (10 * compares + operations / 2) / operations
    }
}

/// Compares in tenths for insert, pop, meld and the decrease mix, in the order of `Descriptor::bounds`.
fn measure(kind: Kind, keys: usize) -> [usize; 4] {
    let random = &mut Random::new(1);
    let items = numbered(&random.keys(keys).into_iter().map(Item::from).collect::<Vec<_>>());
    let mut bench = CountedHeap::filled(kind, &items);
    let insert = bench.mean();
    (0..keys).for_each(|_| bench.run(&Task::Op(Op::Pop(Reply::Silent))));
    [insert, bench.mean(), meld(kind, &items), mix(kind, &items, random)]
}

fn meld(kind: Kind, items: &[Item]) -> usize {
    let (front, back) = items.split_at(items.len() / 2);
    let [mut ours, theirs] = [front, back].map(|half| CountedHeap::filled(kind, half));
    ours.mean();
    if kind.is_forest() {
        ours.run(&Task::Op(Op::Meld(MeldSource::Written(theirs.heap().clone().into()))));
    } else {
        theirs.heap().store.items().for_each(|item| ours.run(&Task::Op(Op::Append(item.clone()))));
        ours.heap()
            .setup()
            .method()
            .heapify_order(items.len())
            .for_each(|at| ours.run(&Task::Op(Op::Heapify(at))));
    }
    10 * ours.compares
}

/// Imitates Dijkstra: after each pop come decreases, each giving the worse of two random items the
/// other's key.
fn mix(kind: Kind, items: &[Item], random: &mut Random) -> usize {
    let mut bench = CountedHeap::filled(kind, items);
    bench.mean();
    for _ in 1..items.len() {
        bench.run(&Task::Op(Op::Pop(Reply::Silent)));
        let nodes: Vec<usize> = bench.heap().store.nodes().collect();
        for _ in 0..DECREASES {
            let store = &bench.heap().store;
            let mut pair = [(); 2].map(|()| nodes[random.below(nodes.len())]);
            pair.sort_by_key(|&at| store.get(at).map(Item::key));
            if let [Some(item), Some(better)] = pair.map(|at| store.get(at)) {
                bench.run(&Task::Op(Op::Update(pair[0], item.rekeyed(better))));
            }
        }
    }
    bench.mean()
}
