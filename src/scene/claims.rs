//! The sentences that explain the answer to an exam question, one for each step of the reasoning.

use std::ops::Range;

use itertools::Itertools;

use crate::common::cells::clip;
use crate::common::named::Named;
use crate::common::sentence::{Sentence, Span, sentence};
use crate::common::settings::Settings;
use crate::common::text::{counted, ordinal};
use crate::engine::{Claim, Heap, Store};
use crate::heap::array::{Arity, Latest, orders};

const TIMES: Span = Span::Sign { shown: " × ", spoken: " times " };

/// Words one step of the reasoning about an exam question. `heap` is the heap that the question is about.
pub fn sentence(claim: &Claim, heap: &Heap) -> Sentence {
    let Settings { arity, direction, .. } = heap.settings();
    let (better, worse, best) =
        (direction.better(), direction.opposite().better(), direction.best());
    let key = |rank| {
        if rank == 1 {
            format!("the {best} key")
        } else {
            format!("the {} {best} key", ordinal(rank))
        }
    };
    let keys = |count| match count {
        0 => "no key is".into(),
        1 => "only 1 key is".into(),
        _ => format!("only {count} keys are"),
    };
    match *claim {
        Claim::NotTooDeep { rank, len } => {
            let verdict = if arity.is_too_deep(len - 1, rank) {
                sentence!("That rules out level {} and below.", rank)
            } else {
                "No node has more ancestors than that.".into()
            };
            sentence!(
                "A node's ancestors are all {} than it, and {} {} than {}. {}",
                better,
                keys(rank - 1),
                better,
                key(rank),
                verdict
            )
        }
        Claim::NotTooHigh { rank, len } => {
            let verdict = if arity.is_too_high(0, rank, len) {
                "That rules out the nodes with more descendants."
            } else {
                "No node has more descendants than that."
            };
            sentence!(
                "A node's descendants are all {} than it, and {} {} than {}. {}",
                worse,
                keys(len - rank),
                worse,
                key(rank),
                verdict
            )
        }
        Claim::PlacesLeft { rank, len, ref runs } => sentence!(
            "Every other node can hold {} of {}: that leaves {}.",
            key(rank),
            len,
            counted(runs.iter().map(Range::len).sum(), "place")
        ),
        Claim::NoKeyCameLast => "The heap is empty, so no key came last.".into(),
        Claim::LastKeyIsOnPath => {
            "A new key starts in the last slot and only rises, so it is somewhere on this path."
                .into()
        }
        Claim::Candidate(at, verdict) => candidate(&heap.store, at, verdict),
        Claim::Candidates(count) => sentence!("So {} can have come last.", counted(count, "key")),
        Claim::OneHeap(len) => sentence!("There is only one way to place {}.", counted(len, "key")),
        Claim::AllOrders(len) => sentence!(
            "{} different keys can fill these slots in {}! = {} ways. Each node shows the size of its subtree.",
            len,
            len,
            orders(len).to_string()
        ),
        Claim::RootIsBest(len) => sentence!(
            "The root must hold the {} of all {} keys, and it does in 1 of every {} of those ways.",
            best,
            len,
            len
        ),
        Claim::ParentsAreBest => sentence!(
            "Likewise every parent must hold the {} key of its subtree. One with s keys does so in 1 of every s ways.",
            best
        ),
        Claim::Quotient(len) => sentence!(
            "So the number of heaps is {}! / ({}) = {}.",
            len,
            product_of_sizes(arity, len),
            arity.count_heaps(len).to_string()
        ),
        Claim::Shape(None) => "The shape holds: the levels fill from the left, with no gap.".into(),
        Claim::Shape(Some(ref fault)) => sentence!(
            "The shape fails. Levels must fill from the left with no gap: {}.",
            fault.clone().clipped(80)
        ),
        Claim::Order(None) => sentence!("The order holds: no child is {} than its parent.", better),
        Claim::Order(Some(ref fault)) => sentence!(
            "The order fails. No child may be {} than its parent: {}.",
            better,
            fault.clone().clipped(80)
        ),
        Claim::IsHeap(is_heap) => {
            sentence!("So this is {} {}-heap.", if is_heap { "a" } else { "no" }, direction.name())
        }
    }
}

/// Ranges of indices as text, such as `2 to 511` or `2, 3, 8 to 15`.
pub fn runs(runs: &[Range<usize>]) -> String {
    let run = |run: &Range<usize>| match run.len() {
        ..=2 => run.clone().join(", "),
        _ => format!("{} to {}", run.start, run.end - 1),
    };
    runs.iter().map(run).join(", ")
}

fn candidate(store: &Store, at: usize, verdict: Latest) -> Sentence {
    let name = |at| store.get(at).map(|item| Span::Key(clip(item.text(), 16).into()));
    match verdict {
        Latest::Possible if at + 1 == store.len() => {
            sentence!("{} can have come last, and stayed where it landed.", name(at))
        }
        Latest::Possible => sentence!(
            "{} can have come last: take it out, move the path below it back up, and what is left is a heap.",
            name(at)
        ),
        Latest::Tied { child } => sentence!(
            "{} cannot have come last: it ties with {}, so it would have stopped below it.",
            name(at),
            name(child)
        ),
        Latest::Impossible { child, sibling } => {
            let above = (at > 0).then_some(", nor any key above it");
            sentence!(
                "{} cannot have come last{}: {} would have stood above {} before, which is out of order.",
                name(at),
                above,
                name(child),
                name(sibling)
            )
        }
    }
}

/// The product of the subtree sizes of all parents in a heap of `len` keys, as text: `15 × 7 × 7 × 3^4`.
fn product_of_sizes(arity: Arity, len: usize) -> Sentence {
    let sizes = (0..arity.parents(len)).map(|at| arity.subtree_size(at, len));
    let factors = sizes.dedup_with_count().flat_map(|(times, size)| {
        if times > 2 { vec![format!("{size}^{times}")] } else { vec![size.to_string(); times] }
    });
    Sentence::join(factors, TIMES)
}
