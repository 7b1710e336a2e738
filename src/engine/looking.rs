//! `walk` and `range`, which inspect a heap without changing it.

use itertools::Itertools;

use super::{Heap, Store};
use crate::common::direction::Direction;
use crate::common::item::{Item, Listed};
use crate::heap::array::is_on_even_level;
use crate::heap::forest::Side;
use crate::heap::{Counts, Kind};
use crate::script::looking::WalkOrder;

#[derive(Debug)]
pub enum Inspection {
    Walk(Walk),
    Range(KeyRange),
}

impl Inspection {
    /// The number of steps. A walk has one for each visit and a final one.
    pub fn steps(&self) -> usize {
        if let Self::Walk(walk) = self { walk.visits.len() + 1 } else { 1 }
    }

    /// The node that a step looks at.
    pub fn node(&self, nth: usize) -> Option<usize> {
        match self {
            Self::Walk(walk) => Some(walk.visits.get(nth)?.node),
            Self::Range(range) => Some(range.node),
        }
    }

    /// Whether the `counts` command reports this inspection's comparisons.
    pub fn is_counted(&self) -> bool {
        matches!(self, Self::Walk(_))
    }

    pub fn work(&self, nth: usize) -> Counts {
        let compares = matches!(self, Self::Walk(Walk { order: WalkOrder::Above(_), .. }));
        if compares && self.node(nth).is_some() { Counts::COMPARE } else { Counts::NONE }
    }

    /// The line that the inspection prints at its last step.
    pub fn printed(&self, store: &Store) -> String {
        match self {
            Self::Walk(walk) => walk.printed(store),
            Self::Range(range) => range.printed(store),
        }
    }
}

#[derive(Debug)]
pub struct Walk {
    pub order: WalkOrder,
    pub visits: Vec<Inspected>,
}

#[derive(Clone, Copy, Debug)]
pub struct Inspected {
    pub node: usize,
    pub is_listed: bool,
    /// Whether the walk skips the node's descendants.
    pub turns_back: bool,
}

impl Walk {
    pub fn of(heap: &Heap, order: &WalkOrder) -> Self {
        let store = &heap.store;
        let listed = |node| Inspected { node, is_listed: true, turns_back: false };
        let visits = match order {
            WalkOrder::Levels => {
                store.levels(store.roots().collect()).flatten().map(listed).collect()
            }
            WalkOrder::Preorder => depth_first(store, |_, _| false, listed),
            WalkOrder::Inorder => depth_first(store, is_left, listed),
            WalkOrder::Postorder => depth_first(store, |_, _| true, listed),
            WalkOrder::Above(key) => depth_first(
                store,
                |_, _| false,
                |node| {
                    let is_listed = store.get(node).is_some_and(|item| beats(heap, item, key));
                    // A node on an odd level of a min-max heap has better keys below it, so go on.
                    Inspected {
                        node,
                        is_listed,
                        turns_back: !is_listed && !is_upside_down(heap, node),
                    }
                },
            ),
        };
        Self { order: order.clone(), visits }
    }

    fn printed(&self, store: &Store) -> String {
        let listed = self.visits.iter().filter(|visit| visit.is_listed);
        Listed(&listed.filter_map(|visit| store.get(visit.node).cloned()).collect_vec()).to_string()
    }
}

/// Visits each node after the children for which `go_first` holds. Iterative, as a forest can be very deep.
fn depth_first(
    store: &Store,
    go_first: fn(&Store, usize) -> bool,
    visit: impl Fn(usize) -> Inspected,
) -> Vec<Inspected> {
    let (mut visits, mut stack) =
        (Vec::new(), store.roots().map(|root| (root, false)).collect_vec());
    stack.reverse();
    while let Some((node, is_due)) = stack.pop() {
        if is_due {
            visits.push(visit(node));
            continue;
        }
        let children =
            store.children(node).take(if visit(node).turns_back { 0 } else { usize::MAX });
        let (before, after): (Vec<_>, Vec<_>) =
            children.map(|child| (child, false)).partition(|&(child, _)| go_first(store, child));
        stack.extend(before.into_iter().chain([(node, true)]).chain(after).rev());
    }
    visits
}

fn is_left(store: &Store, node: usize) -> bool {
    store.forest().map_or(node % 2 == 1, |forest| forest.shape().side(node) == Side::Left)
}

fn beats(heap: &Heap, item: &Item, other: &Item) -> bool {
    match heap.settings().direction {
        Direction::Max => item.key() > other.key(),
        Direction::Min => item.key() < other.key(),
    }
}

/// Whether the node holds the worst key of its subtree.
fn is_upside_down(heap: &Heap, node: usize) -> bool {
    heap.settings().kind == Kind::MinMax && !is_on_even_level(node)
}

/// The nodes whose keys bound those that could stand at a node.
#[derive(Clone, Copy, Debug)]
pub struct KeyRange {
    pub node: usize,
    pub low: Option<usize>,
    pub high: Option<usize>,
}

impl KeyRange {
    pub fn of(heap: &Heap, node: usize) -> Self {
        let store = &heap.store;
        let parent = store.parent(node);
        let (mut better, mut worse) = match (heap.settings().kind, store.array()) {
            (Kind::Sorted, _) => (
                Vec::from_iter(Some(node + 1).filter(|&next| next < store.len())),
                Vec::from_iter(node.checked_sub(1)),
            ),
            (Kind::MinMax, Some(array)) => (
                Vec::from_iter(parent.and_then(|parent| store.parent(parent))),
                array.rivals_below(node).chain(parent).collect(),
            ),
            _ => (Vec::from_iter(parent), store.children(node).collect()),
        };
        if is_upside_down(heap, node) != (heap.settings().direction == Direction::Min) {
            (better, worse) = (worse, better);
        }
        let key = |&at: &usize| store.get(at).map(Item::key);
        Self {
            node,
            low: worse.into_iter().max_by_key(key),
            high: better.into_iter().min_by_key(key),
        }
    }

    /// Whether the two bounds contradict each other, as they can where heap order is broken.
    pub fn is_empty(self, store: &Store) -> bool {
        self.low.zip(self.high).is_some_and(|(low, high)| {
            store.get(low).map(Item::key) > store.get(high).map(Item::key)
        })
    }

    /// The range as text, such as `75..90`. An unbounded end is left out.
    fn printed(self, store: &Store) -> String {
        let key = |end: Option<usize>| end.and_then(|at| store.get(at)).map_or("", Item::key_text);
        if self.is_empty(store) {
            "none".into()
        } else {
            format!("{}..{}", key(self.low), key(self.high))
        }
    }
}
