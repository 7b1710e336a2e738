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

/// How many random problems are generated for practice, of which the most instructive is used.
const CANDIDATES: usize = 40;
/// The ideal number of questions in a problem. Candidates nearer to it are preferred.
const QUESTIONS: usize = 8;
/// The most levels that a tree can have and still fit an 80×24 terminal.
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

/// A problem on these items. With `random`, a Fibonacci heap gets trees, a marked node and a key change.
fn of_items(
    operation: Operation,
    items: &[Item],
    settings: Settings,
    mut random: Option<&mut Random>,
) -> Result<HeapProblem> {
    let is_lazy = settings.kind.is_lazy();
    let (ours, theirs) = items.split_at(match operation {
        // Keep most keys in the first heap: it takes nine to make a tree deep enough for a cascading cut.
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

/// Picks the node to delete or decrease. Nodes with a unique name come first. Then children of marked nodes
/// (which start a cascading cut), other children, other roots, and last the best root (a mere pop).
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

/// A copy of the heap in which `node` has a label added if its name is not unique, so that a question can
/// refer to it.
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

/// Ranks a problem by whether it fits the screen, its variety of decisions, and a length near `QUESTIONS`.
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

/// A heap made by inserting the items in order. With `random`, a Fibonacci heap gets trees and a marked node.
///
/// Node ids and insertion order are numbered as `load` would number them, since shared links store those.
fn heap_of(items: &[Item], settings: Settings, random: Option<&mut Random>) -> Result<Heap> {
    let after = |heap, command| HeapProblem::new(heap, command).solve(|_| {});
    let mut heap = after(Heap::new(settings.into(), Vec::new()), Mutation::Insert(items.into()))?;
    if let Some(random) = random.filter(|_| settings.kind.is_lazy()) {
        heap = after(heap, Mutation::POP)?;
        // Cutting a node that has a sibling and a non-root parent marks the parent, ready for a cascading cut.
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
