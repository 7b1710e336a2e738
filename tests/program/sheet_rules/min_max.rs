//! Min-max heaps.

use super::array::Array;
use super::sheet::{Question, Step};

const RISE: &str = "A key rises by grandparents, after one look at its parent";
const SINK: &str = "sinks by its best child or grandchild.";
const BUILD: &str = "A build sinks from the last parent to the root.";
const REPAIR: &str = "After a delete or a change of key, the key in that slot rises if it can. \
    Then the key that is now in that slot sinks.";
const TIE: &str =
    "Equal keys never swap, and of several equal choices the first in the array is taken.";

fn parent(at: usize) -> usize {
    (at - 1) / 2
}

/// Whether the one belongs above the other, by the order of the level that `slot` is on.
fn beats(heap: &Array<'_>, slot: usize, one: usize, other: usize) -> bool {
    heap.sheet.on_a_tie(TIE, &heap.items[one], &heap.items[other]);
    let is_even = (slot + 1).ilog2().is_multiple_of(2);
    if is_even { heap.beats(one, other) } else { heap.beats(other, one) }
}

fn rise(heap: &mut Array<'_>, mut at: usize) {
    heap.sheet.by(RISE);
    if at > 0 && beats(heap, parent(at), at, parent(at)) {
        heap.swap(at, parent(at));
        at = parent(at);
    }
    while at > 2 && beats(heap, at, at, parent(parent(at))) {
        heap.swap(at, parent(parent(at)));
        at = parent(parent(at));
    }
}

fn sink(heap: &mut Array<'_>, at: usize) {
    heap.sheet.by(SINK);
    let below = (2 * at + 1..=2 * at + 2).chain(4 * at + 3..=4 * at + 6);
    let better = |one, other| if beats(heap, at, other, one) { other } else { one };
    let best = below.filter(|&it| it < heap.items.len()).reduce(better);
    let Some(best) = best.filter(|&best| beats(heap, at, best, at)) else { return };
    heap.swap(at, best);
    if parent(best) != at {
        if beats(heap, parent(best), best, parent(best)) {
            heap.swap(best, parent(best));
        }
        sink(heap, best);
    }
}

fn repair(heap: &mut Array<'_>, at: usize) {
    if at < heap.items.len() {
        heap.sheet.by(REPAIR);
        rise(heap, at);
        sink(heap, at);
    }
}

pub fn solve(sheet: &Question) -> String {
    let heap = &mut Array::given(sheet);
    for step in sheet.steps() {
        match step {
            Step::Insert(item) => {
                let at = heap.push(item);
                rise(heap, at);
            }
            Step::Build(items) => {
                sheet.by(BUILD);
                heap.items.clear();
                for item in items {
                    heap.push(item);
                }
                (0..heap.items.len()).rev().for_each(|at| sink(heap, at));
            }
            Step::Pop => {
                heap.remove(0);
                sink(heap, 0);
            }
            Step::PopFarEnd => {
                let at = if beats(heap, 1, 2, 1) { 2 } else { 1 };
                heap.remove(at);
                sink(heap, at);
            }
            Step::Delete(item) => {
                let at = heap.find(&item);
                heap.remove(at);
                repair(heap, at);
            }
            Step::Change(item, key) => {
                let at = heap.find(&item);
                heap.items[at].key = key;
                repair(heap, at);
            }
            _ => panic!("cannot do {}", sheet.task()),
        }
    }
    heap.answer()
}
