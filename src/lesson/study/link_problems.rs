//! Problems for heaps other than binary ones, and for melding. A seed must always give the same problem, so
//! the random draws and their order must not change.

use std::cmp::Reverse;

use itertools::Itertools;

use super::{HeapProblem, Question};
use crate::common::direction::Direction;
use crate::common::item::{Item, numbered};
use crate::common::random::Random;
use crate::common::sentence::sentence;
use crate::common::settings::Settings;
use crate::engine::{Heap, Store};
use crate::heap::forest::{CascadeOutcome, ForestStep};
use crate::heap::{Kind, Operation};
use crate::script::{Assignment, Mutation, NodeRef, Result, ScriptError};

/// Random problems tried for practice.
const CANDIDATES: usize = 40;
/// The ideal number of questions in a problem. Candidates nearer to it are preferred.
const QUESTIONS: usize = 8;
/// Deeper trees do not fit at 80×24.
const MOST_LEVELS: usize = 6;

pub fn assigned(assignment: &Assignment, settings: Settings) -> Result<HeapProblem> {
    let Assignment { operation, items, seed, len } = assignment;
    if items.is_empty() {
        let mut random = seed.clone().unwrap_or_default().random();
        instructive(*operation, *len, settings, CANDIDATES, &mut random)
    } else {
        of_items(*operation, items, settings, None)
    }
}

pub fn nothing_to_decide() -> ScriptError {
    ScriptError::new("there is nothing to decide").help("give more keys, all different")
}

/// Draws `candidates` random problems, and returns the most instructive. With no `len`, each candidate's size
/// is random too.
pub fn instructive(
    operation: Operation,
    len: Option<usize>,
    settings: Settings,
    candidates: usize,
    random: &mut Random,
) -> Result<HeapProblem> {
    let candidate = |_| {
        let least = if settings.kind.is_lazy() { 12 } else { 10 };
        let len = len.unwrap_or_else(|| least + random.below(4));
        let items = random.keys(len).into_iter().map(Item::from).collect_vec();
        let problem = of_items(operation, &items, settings, Some(random))?;
        Ok::<_, ScriptError>((merit(&problem)?, problem))
    };
    let candidates: Vec<_> = (0..candidates).map(candidate).try_collect()?;
    let (_, best) = candidates.into_iter().max_by_key(|&(merit, _)| merit).expect("some are drawn");
    Ok(best)
}

/// With `random`, a Fibonacci heap is given trees and marks, and a key to decrease.
fn of_items(
    operation: Operation,
    items: &[Item],
    settings: Settings,
    mut random: Option<&mut Random>,
) -> Result<HeapProblem> {
    let is_lazy = settings.kind.is_lazy();
    let (ours, theirs) = items.split_at(match operation {
        // It takes nine keys to make a tree that is deep enough for a cascade.
        Operation::Meld if is_lazy && items.len() > 10 => items.len() - 2,
        Operation::Meld => items.len().div_ceil(2),
        Operation::Insert => items.len().saturating_sub(2),
        Operation::Heapify => 0,
        _ => items.len(),
    });
    let mut start = heap_of(ours, settings, random.as_deref_mut())?;
    let (chosen, mut commands) = (choose(&start, random.as_deref_mut()), Vec::new());
    if let Some(node) = chosen.filter(|&node| {
        is_lazy
            && random.is_some()
            && operation != Operation::Delete
            && start.store.parent(node).is_some()
    }) {
        let key = if settings.direction == Direction::Min { 5 } else { 105 };
        commands.push(Mutation::Update(NodeRef::by_id(node).into(), key.into(), None));
    }
    match operation {
        Operation::Sort => {
            let error =
                ScriptError::new(sentence!("a {} heap has no heapsort", settings.kind.title()));
            return Err(error.help("`practice pop` is its match"));
        }
        Operation::Meld if theirs.is_empty() => return Err(nothing_to_decide()),
        Operation::Meld => {
            commands.push(Mutation::Meld(heap_of(theirs, settings, None)?.literal().into()));
        }
        Operation::Insert => commands.push(Mutation::Insert(theirs.into())),
        Operation::Heapify => commands.push(Mutation::Build(
            theirs[..if random.is_some() { 7 } else { theirs.len() }].into(),
        )),
        Operation::Delete => {
            let node = chosen.ok_or_else(nothing_to_decide)?;
            start = with_own_name(&start, node);
            commands.push(Mutation::Delete(NodeRef::by_id(node).into()));
        }
        Operation::Pop if settings.kind == Kind::MinMax => {
            commands.extend(
                [Direction::Max, Direction::Min]
                    .map(|end| Mutation::Pop { count: 1, end: Some(end) }),
            );
        }
        Operation::Pop => commands.push(Mutation::POP),
        Operation::Update | Operation::Replace | Operation::PushPop => {
            unreachable!("{operation:?} is no topic for practice")
        }
    }
    // A Fibonacci heap links nothing until a key is removed, so add a pop to give something to decide.
    if is_lazy && !matches!(operation, Operation::Pop | Operation::Delete) {
        commands.push(Mutation::POP);
    }
    Ok(HeapProblem { start, commands })
}

/// The node to delete or decrease. Deleting the best root would only be a pop, so children are preferred,
/// first those of a marked parent, which start a cascade. A node with a unique name beats all others.
fn choose(heap: &Heap, random: Option<&mut Random>) -> Option<usize> {
    let store = &heap.store;
    let (children, roots): (Vec<_>, Vec<_>) =
        store.nodes().partition(|&at| store.parent(at).is_some());
    let is_under_a_mark = |&at: &usize| {
        store
            .forest()
            .zip(store.parent(at))
            .is_some_and(|(forest, parent)| forest.shape().is_marked(parent))
    };
    let nth = random.map_or(0, |random| random.below(children.len().max(1)));
    let other_roots = roots.into_iter().filter(|&root| Some(root) != store.best());
    let mut nodes = children
        .iter()
        .copied()
        .filter(is_under_a_mark)
        .chain(children[nth..].iter().copied())
        .chain(other_roots);
    nodes.clone().find(|&at| has_own_name(store, at)).or(nodes.next()).or(store.best())
}

fn has_own_name(store: &Store, at: usize) -> bool {
    store.get(at).is_some_and(|name| store.items().filter(|item| item.goes_by(name)).count() == 1)
}

/// The same heap, in which this node has been given a label if the question could not otherwise say
/// which node it means.
fn with_own_name(heap: &Heap, node: usize) -> Heap {
    let mut items = heap.store.items().cloned().collect_vec();
    if !has_own_name(&heap.store, node) {
        let is_free = |label: &String| items.iter().all(|item| item.label() != label);
        let label =
            ('a'..='z').chain('A'..='Z').map(String::from).find(is_free).unwrap_or_default();
        items[node] = items[node].rekeyed(&Item::new(
            items[node].key().clone(),
            items[node].key_text(),
            &label,
        ));
    }
    Heap::shaped(heap.setup(), items, &heap.store.links())
}

/// A problem's rank: whether it fits the screen, its variety of decisions, and its nearness to `QUESTIONS`.
fn merit(problem: &HeapProblem) -> Result<(bool, usize, Reverse<usize>)> {
    let (mut outcomes, mut questions, mut levels) = (Vec::new(), 0, 0);
    problem.solve(|moment| {
        questions += usize::from(Question::before(moment).is_some());
        let store = &moment.heap.store;
        levels = levels.max(store.levels(store.roots().collect()).count());
        outcomes.push(match moment.forest_step() {
            Some(ForestStep::TestChildren { flips, .. }) => usize::from(flips),
            Some(ForestStep::Column { trees, .. }) => trees.iter().flatten().count(),
            Some(ForestStep::Cascade { outcome: CascadeOutcome::Cut, .. }) => 4,
            _ => 5,
        });
    })?;
    Ok((
        levels <= MOST_LEVELS,
        outcomes.into_iter().unique().count(),
        Reverse(questions.abs_diff(QUESTIONS)),
    ))
}

/// The items inserted from the left. With `random`, a Fibonacci heap is then given trees and a mark.
///
/// Its nodes and arrivals are numbered as `load` would number them, since links hold those numbers.
fn heap_of(items: &[Item], settings: Settings, random: Option<&mut Random>) -> Result<Heap> {
    let after = |heap, command| HeapProblem::new(heap, command).solve(|_| {});
    let mut heap = after(Heap::new(settings.into(), Vec::new()), Mutation::Insert(items.into()))?;
    if let Some(random) = random.filter(|_| settings.kind.is_lazy()) {
        heap = after(heap, Mutation::POP)?;
        // Cutting a node whose parent is no root and has another child leaves a mark that can cascade.
        let store = &heap.store;
        let leaves_a_mark = |&at: &usize| {
            store.parent(at).is_some_and(|parent| {
                store.parent(parent).is_some() && store.children(parent).count() > 1
            })
        };
        let choices = store.nodes().filter(leaves_a_mark).collect_vec();
        if let Some(&node) = choices.get(random.below(choices.len().max(1))) {
            let key = if settings.direction == Direction::Min { 9 } else { 101 };
            heap = after(heap, Mutation::Update(NodeRef::by_id(node).into(), key.into(), None))?;
        }
    }
    Ok(Heap::shaped(
        heap.setup(),
        numbered(&heap.store.items().cloned().collect_vec()),
        &heap.store.links(),
    ))
}
