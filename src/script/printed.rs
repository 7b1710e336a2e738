//! What the commands print about a heap. Scripts `expect` these lines, so their wording must not change.

use std::fmt::Write;

use itertools::Itertools;

use crate::common::item::{Item, ItemArray, ItemForest};
use crate::common::named::Named;
use crate::common::sentence::{Sentence, Span, sentence};
use crate::common::settings::Settings;
use crate::common::text::{counted, grouped};
use crate::heap::forest::{Flaw, Side};
use crate::heap::{Kind, Operation};

/// The last line that `check` prints, which says whether the array is a heap.
pub fn verdict(faults: &Sentence) -> String {
    if faults.is_empty() { "valid".into() } else { format!("invalid: {faults}") }
}

/// The last line of `check TREE`, which says whether the shape or the order fails.
pub fn tree_verdict(shape: Option<&Sentence>, order: Option<&Sentence>) -> String {
    let faults = [("shape", shape), ("order", order)].into_iter();
    verdict(&Sentence::join(
        faults.filter_map(|(what, fault)| Some(sentence!("{}: {}", what, fault.as_ref()?))),
        "; ",
    ))
}

/// Describes how the slot `at` breaks heap order, as in `3 (@1) above 5 (@2)`.
pub fn array_flaw(array: &ItemArray, settings: Settings, at: usize) -> Sentence {
    let node = |at| sentence!("{} ({})", array.get(at), Span::Slot(settings.index(at)));
    sentence!("{} above {}", array.outranked_ancestor(at).map(node), node(at))
}

pub fn forest_flaw(forest: &ItemForest, node: usize, flaw: Flaw) -> Sentence {
    let (shape, name, degree) = (forest.shape(), forest.get(node), forest.shape().degree(node));
    match flaw {
        Flaw::Order => {
            sentence!("{} above {}", shape.parent(node).and_then(|parent| forest.get(parent)), name)
        }
        Flaw::Npl { left, right } => sentence!(
            "{} has null path length {} on the left and {} on the right",
            name,
            left,
            right
        ),
        Flaw::NotBinomial { is_rising: true } => sentence!(
            "{} is no binomial tree, since its children's degrees do not count up from 0 to {}",
            name,
            degree - 1
        ),
        Flaw::NotBinomial { is_rising: false } => sentence!(
            "{} is no binomial tree, since its children's degrees do not count down from {} to 0",
            name,
            degree - 1
        ),
        Flaw::RootOrder { left } => sentence!(
            "the binomial tree {} of degree {} comes after {} of degree {}",
            name,
            degree,
            forest.get(left),
            shape.degree(left)
        ),
        Flaw::Degree { size, least } => sentence!(
            "{} has degree {} and {} where that degree needs {}",
            name,
            degree,
            counted(size, "node"),
            least
        ),
    }
}

/// Says why a tree is not complete: `parent` lacks a child on one side, yet a `later` node exists.
pub fn gap(tree: &ItemForest, parent: usize, side: Side, later: usize) -> Sentence {
    let side = if side == Side::Left { "left" } else { "right" };
    sentence!("{} has no {} child, but {} comes later", tree.get(parent), side, tree.get(later))
}

/// An operation as it would be typed, with the slot and the key that it takes.
pub fn command(operation: Operation, slot: Option<usize>, key: Option<i64>) -> Sentence {
    let word = if operation == Operation::Heapify { "heapify" } else { operation.name() };
    sentence!(
        "{}{}{}",
        word,
        slot.map(|slot| sentence!(" {}", Span::Slot(slot))),
        key.map(|key| format!(" {key}"))
    )
}

pub fn counterexample(items: &[Item], command: &Sentence) -> String {
    format!("counterexample: load {}, then {command}", items.iter().format(" "))
}

/// The table of `cost kinds`. Each row has the compares per operation, in tenths, in the order of the
/// kind's `bounds`.
pub fn kind_costs(
    keys: usize,
    decreases: usize,
    rows: impl Iterator<Item = (Kind, [usize; 4])>,
) -> String {
    let mut table = format!(
        "Compares an operation, on {} random keys, beside the O() bound\n\n",
        grouped(keys)
    );
    let _ = write!(table, "{:<10}{:>7}{:>15}{:>15}{:>15}", "kind", "insert", "pop", "meld", "mix");
    for (kind, means) in rows {
        let cell =
            |(tenths, bound)| format!("{:>5}.{}  {bound:<6}", tenths / 10_usize, tenths % 10);
        let cells = means.into_iter().zip(kind.descriptor().bounds).map(cell).join("");
        let _ = write!(table, "\n{:<10}{}", kind.title(), cells.trim_end());
    }
    format!(
        "{table}\n\nmeld joins two halves. mix is like Dijkstra's: {decreases} decreases after each \
         pop.\nIts bound is that of a decrease. * means amortized."
    )
}
