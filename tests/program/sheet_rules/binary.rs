//! Binary and d-ary heaps, with the ways of each library.

use itertools::Itertools;

use super::array::{Array, listed};
use super::sheet::{Question, Step};

const SETS_ASIDE: &str =
    "A build of an even number of keys sets the last aside, and inserts it at the end.";
const RECORDS: &str = "It does that only if the keys are all numbers with no labels.";
const CLIMBS: &str = "It climbs no higher than where it started.";
const RISE_TIE: &str = "A rising key stops below an equal key.";
const PUSH_POP_TIE: &str = "a new key that equals the root comes out at once.";

#[derive(Clone, Copy, PartialEq)]
enum Stop {
    Fits,
    AboveWorse,
    Leaf,
}

/// The words for each way to sink, where it stops, and whether a tie goes to the right.
const WAYS: [(&str, Stop, bool); 5] = [
    ("stops as soon as it fits, and takes the left child on a tie", Stop::Fits, false),
    ("stops as soon as it fits, and takes the right child on a tie", Stop::Fits, true),
    ("stops only above worse keys, and takes the left child on a tie", Stop::AboveWorse, false),
    ("goes down to a leaf, by the left child on a tie, and then back up", Stop::Leaf, false),
    ("goes down to a leaf, by the right child on a tie, and then back up", Stop::Leaf, true),
];

/// How a key sinks in the operation that the sheet calls `name`.
fn way(sheet: &Question, name: &str) -> (Stop, bool) {
    let sentences = || sheet.rules.split(". ");
    let lacking = sentences().find(|it| it.contains("the library lacks") && it.contains(name));
    let usual = || {
        let sentence = sentences().find(|it| it.contains("sinking key")).unwrap();
        let (named, otherwise) = sentence.split_once("; otherwise").unwrap_or(("", sentence));
        if named.contains(name) { named } else { otherwise }
    };
    let words = lacking.unwrap_or_else(usual);
    let (_, stop, is_right) = WAYS.into_iter().find(|way| words.contains(way.0)).expect(words);
    (stop, is_right)
}

pub fn arity(sheet: &Question) -> usize {
    let title = sheet.rules.split_once("-ary");
    title.map_or(2, |(before, _)| before[before.len() - 1..].parse().unwrap())
}

fn rise(heap: &mut Array<'_>, mut at: usize, top: usize) -> usize {
    let arity = arity(heap.sheet);
    while at > top {
        let parent = (at - 1) / arity;
        if heap.sheet.wins_by(RISE_TIE, &heap.items[parent], &heap.items[at]) {
            break;
        }
        heap.swap(at, parent);
        at = parent;
    }
    at
}

fn sink(heap: &mut Array<'_>, top: usize, name: &str) {
    let ((stop, is_right), arity, mut at) = (way(heap.sheet, name), arity(heap.sheet), top);
    loop {
        let children = (arity * at + 1..=arity * at + arity).filter(|&it| it < heap.items.len());
        let better = |left, right| {
            let takes_right =
                if is_right { !heap.beats(left, right) } else { heap.beats(right, left) };
            if takes_right { right } else { left }
        };
        let goes_on = |&child: &usize| match stop {
            Stop::Fits => heap.beats(child, at),
            Stop::AboveWorse => !heap.beats(at, child),
            Stop::Leaf => true,
        };
        let Some(child) = children.reduce(better).filter(goes_on) else { break };
        heap.swap(at, child);
        at = child;
    }
    if stop == Stop::Leaf {
        if top > 0 {
            heap.sheet.by(CLIMBS);
        }
        rise(heap, at, top);
    }
}

fn heapify(heap: &mut Array<'_>) {
    let has_labels = heap.items.iter().any(|item| !item.label.is_empty());
    let is_set_aside = heap.items.len().is_multiple_of(2)
        && heap.sheet.says(SETS_ASIDE)
        && !(has_labels && heap.sheet.says(RECORDS));
    let aside = heap.items.pop_if(|_| is_set_aside);
    for at in (0..heap.items.len()).rev() {
        sink(heap, at, "build");
    }
    if let Some(item) = aside {
        heap.items.push(item);
        rise(heap, heap.items.len() - 1, 0);
    }
}

fn repair(heap: &mut Array<'_>, at: usize, name: &str) {
    if at < heap.items.len() && rise(heap, at, 0) == at {
        sink(heap, at, name);
    }
}

fn sort(heap: &mut Array<'_>) -> String {
    let (mut sorted, mut rounds) = (Vec::new(), Vec::new());
    while heap.items.len() > 1 {
        sorted.insert(0, heap.items.swap_remove(0));
        sink(heap, 0, "heapsort");
        rounds.push(listed(heap.items.iter().chain(&sorted)));
    }
    let mut working = (1..).zip(&rounds).map(|(nth, array)| format!("round {nth}: {array}"));
    format!("{} {}", rounds[..2].join(", then "), working.join("; "))
}

pub fn solve(sheet: &Question) -> String {
    let heap = &mut Array::given(sheet);
    for step in sheet.steps() {
        match step {
            Step::Insert(item) => {
                let at = heap.push(item);
                rise(heap, at, 0);
            }
            Step::Heapify => heapify(heap),
            Step::Append(items) => {
                for item in items {
                    heap.push(item);
                }
                heapify(heap);
            }
            Step::Pop => {
                heap.remove(0);
                sink(heap, 0, "a pop");
            }
            Step::Delete(item) => {
                let at = heap.find(&item);
                heap.remove(at);
                repair(heap, at, "delete");
            }
            Step::Change(item, key) => {
                let at = heap.find(&item);
                heap.items[at].key = key;
                repair(heap, at, "change");
            }
            Step::Replace(item) => {
                heap.push(item);
                heap.items.swap_remove(0);
                sink(heap, 0, "the root's place");
            }
            Step::PushPop(item) => {
                let at = heap.push(item);
                if sheet.wins_by(PUSH_POP_TIE, &heap.items[at], &heap.items[0]) {
                    heap.items.pop();
                } else {
                    heap.items.swap_remove(0);
                    sink(heap, 0, "one sift");
                }
            }
            Step::SiftDown(item) => sink(heap, heap.find(&item), "sift down"),
            Step::Sort => return sort(heap),
            _ => panic!("cannot do {}", sheet.task()),
        }
    }
    heap.answer()
}
