//! Problems in a binary heap, chosen for what they teach. A seed must always give the same problem, so the
//! random draws and their order must not change. The keys drawn are the same for every library.

use std::cmp;

use itertools::Itertools;

use super::HeapProblem;
use crate::common::item::{Item, ItemArray, numbered};
use crate::common::random::Random;
use crate::common::settings::Settings;
use crate::engine::{Heap, Setup};
use crate::heap::Operation;
use crate::heap::array::{ArrayStep, Library, SiftEnd, SwapKind};
use crate::script::{Assignment, Mutation, NodeRef, Result};

/// The most random problems to try before settling for the most instructive so far.
const CANDIDATES: usize = 3000;
/// The most attempts to get a sift of the wanted length, which is impossible for some sizes of heap.
const TRIES: usize = 200;
/// A sift distance that means "all the way": it exceeds any problem's depth, and is clamped to it.
const ALL: isize = 9;

/// Something instructive that a problem's solution can show.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Feature {
    LeftMove,
    RightMove,
    TwoLevels,
    EarlyStop,
    RisingDelete,
}

pub fn assigned(
    Assignment { operation, items, seed, len }: &Assignment,
    settings: Settings,
) -> Result<HeapProblem> {
    let seed = seed.clone().unwrap_or_default();
    match (items.is_empty(), seed.is_varied()) {
        (true, true) => varied_of_len(*operation, *len, settings, &mut seed.random()),
        (true, false) => instructive(*operation, settings, &mut seed.random()),
        (false, _) => best_of_items(*operation, items, settings.into(), &mut seed.random()),
    }
}

/// A problem of a nearly fixed size, whose solution shows as many `Feature`s as the search can find.
pub fn instructive(
    operation: Operation,
    settings: Settings,
    random: &mut Random,
) -> Result<HeapProblem> {
    use Feature::{EarlyStop, LeftMove, RightMove, RisingDelete, TwoLevels};
    let wanted: &[Feature] = match operation {
        // In one delete problem of three, the moved key sifts down. In a small heap a key that goes down two
        // levels reaches a leaf, so `EarlyStop` is not required.
        Operation::Delete if random.below(3) == 0 => &[LeftMove, RightMove, TwoLevels],
        Operation::Delete => &[RisingDelete, LeftMove, RightMove, TwoLevels, EarlyStop],
        _ => &[LeftMove, RightMove, TwoLevels, EarlyStop],
    };
    let mut candidate = || {
        let len = match operation {
            Operation::Sort => 7,
            Operation::Heapify => 9 + random.below(3),
            _ => 11 + random.below(4),
        };
        let problem = of_len(operation, len, settings, random);
        features(&problem).map(|shown| {
            (wanted.iter().filter(|feature| !shown.contains(feature)).count(), problem)
        })
    };
    let (mut missing, mut best) = candidate()?;
    for _ in 0..CANDIDATES {
        if missing == 0 {
            break;
        }
        (missing, best) = cmp::min_by_key((missing, best), candidate()?, |&(missing, _)| missing);
    }
    Ok(best.with_setup(settings.into()))
}

/// A problem whose answer cannot be guessed. It picks a random size and a random number of levels for the key
/// to move, and then tries random keys until the key moves that far.
pub fn varied(
    operation: Operation,
    settings: Settings,
    random: &mut Random,
) -> Result<HeapProblem> {
    varied_of_len(operation, None, settings, random)
}

/// Like `varied`, but with `len` keys if `len` is given.
fn varied_of_len(
    operation: Operation,
    len: Option<usize>,
    settings: Settings,
    random: &mut Random,
) -> Result<HeapProblem> {
    let (sizes, distances): (_, &[isize]) = match operation {
        Operation::Insert => (6..16, &[0, -1, -1, -1, -2, -2, -ALL, -ALL]),
        Operation::Delete => (9..16, &[-2, -1, -1, 0, 1, 1, 2]),
        Operation::Heapify => (7..13, &[]),
        Operation::Sort => (5..8, &[]),
        _ => (7..16, &[1, 1, 2, 2, ALL, ALL]),
    };
    let len = len.unwrap_or_else(|| sizes.start + random.below(sizes.len()));
    let depth =
        settings.arity.depth(len - 1 - usize::from(operation == Operation::Pop)).cast_signed();
    let wanted = (!distances.is_empty()).then(|| random.pick(distances).clamp(-depth, depth));
    let mut problem = of_len(operation, len, settings, random);
    for _ in 0..TRIES {
        if wanted.is_none() || levels_moved(&problem)? == wanted {
            break;
        }
        problem = of_len(operation, len, settings, random);
    }
    Ok(problem.with_setup(settings.into()))
}

/// A problem on these items. For a delete, several nodes are tried and the most instructive is kept.
pub fn best_of_items(
    operation: Operation,
    items: &[Item],
    setup: Setup,
    random: &mut Random,
) -> Result<HeapProblem> {
    let mut candidate = || {
        let problem = of_items(operation, items, setup, random);
        features(&problem).map(|shown| (shown.len(), problem))
    };
    let mut best = candidate()?;
    for _ in (0..4 * items.len()).filter(|_| operation == Operation::Delete) {
        best = cmp::max_by_key(candidate()?, best, |&(shown, _)| shown);
    }
    Ok(best.1)
}

/// A problem on `len` random keys, under the textbook's algorithms. `len` includes any key to be inserted.
fn of_len(
    operation: Operation,
    len: usize,
    settings: Settings,
    random: &mut Random,
) -> HeapProblem {
    let setup = Setup::from(Settings { like: Library::Textbook, ..settings });
    let mut items: Vec<Item> = random.keys(len).into_iter().map(Item::from).collect();
    if operation == Operation::Insert {
        let newcomer = items.split_off(len - 1);
        return HeapProblem::new(
            Heap::new(setup, heapified(items, setup)),
            Mutation::Insert(newcomer),
        );
    }
    let start = if operation == Operation::Sort { heapified(items, setup) } else { items };
    of_items(operation, &start, setup, random)
}

/// A problem that inserts the items into an empty heap, heapifies or sorts them, or pops or deletes one.
fn of_items(
    operation: Operation,
    items: &[Item],
    setup: Setup,
    random: &mut Random,
) -> HeapProblem {
    let items = numbered(items);
    let (start, command) = match operation {
        Operation::Insert => (Vec::new(), Mutation::Insert(items)),
        Operation::Heapify => (items, Mutation::Heapify(None)),
        Operation::Sort => (items, Mutation::Sort(None)),
        Operation::Delete => {
            // Do not delete the root, which would be a pop, or the last item, which would need no sift.
            let at = if items.len() < 3 { 0 } else { 1 + random.below(items.len() - 2) };
            (heapified(items, setup), Mutation::Delete(NodeRef::by_id(at).into()))
        }
        Operation::Pop => (heapified(items, setup), Mutation::POP),
        Operation::Meld | Operation::Update | Operation::Replace | Operation::PushPop => {
            unreachable!("{operation:?} is no topic for swapping")
        }
    };
    HeapProblem::new(Heap::new(setup, start), command)
}

fn heapified(items: Vec<Item>, setup: Setup) -> Vec<Item> {
    let mut heap = ItemArray::new(items, setup.settings().into(), setup.method());
    heap.unobserved().heapify();
    heap.items().to_vec()
}

pub fn features(problem: &HeapProblem) -> Result<Vec<Feature>> {
    let (arity, mut features) = (problem.start.settings().arity, Vec::new());
    problem.solve(|moment| match moment.array_step() {
        Some(&ArrayStep::Swap { from, to, kind: kind @ (SwapKind::Rise | SwapKind::Sink) }) => {
            let is_left = arity.first_child(from.min(to)) == from.max(to);
            features.push(if is_left { Feature::LeftMove } else { Feature::RightMove });
            let is_delete = moment.task.operation() == Some(Operation::Delete);
            features.extend((is_delete && kind == SwapKind::Rise).then_some(Feature::RisingDelete));
        }
        Some(&ArrayStep::Settle { from, at, stop }) => {
            let levels = arity.depth(from).abs_diff(arity.depth(at));
            features.extend((levels > 1).then_some(Feature::TwoLevels));
            let is_early =
                levels > 0 && matches!(stop, SiftEnd::UnderParent | SiftEnd::OverChild(_));
            features.extend(is_early.then_some(Feature::EarlyStop));
        }
        _ => {}
    })?;
    Ok(features.into_iter().unique().collect())
}

/// How many levels the last sift moves its key down. Negative if it moves the key up.
pub fn levels_moved(problem: &HeapProblem) -> Result<Option<isize>> {
    let depth = |at| problem.start.settings().arity.depth(at).cast_signed();
    let mut levels = None;
    problem.solve(|moment| {
        if let Some(&ArrayStep::Settle { from, at, .. }) = moment.array_step() {
            levels = Some(depth(at) - depth(from));
        }
    })?;
    Ok(levels)
}
