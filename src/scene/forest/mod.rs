//! What is shown of a heap of linked nodes: its highlighting, its layout and its narration.

mod fold;
mod layout;
mod narration;
mod tidy;
mod working;

use std::collections::HashMap;

pub use narration::sentence;

use super::{HeapPanel, Layout, Mark, Pair, Role};
use crate::common::item::ItemForest;
use crate::engine::{Moment, Step};
use crate::heap::Kind;
use crate::heap::forest::{CascadeOutcome, ForestStep, Shape};

/// The most nodes for which a forest is laid out in full. No screen or page would hold more.
const LARGEST_WHOLE: usize = 1023;

/// How the roots of a forest are linked.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum RootList {
    Singly,
    Doubly,
}

/// The roots of the subtrees that a step moves.
fn moved_roots(shape: &Shape, step: ForestStep) -> Vec<usize> {
    match step {
        ForestStep::Flip { node } => shape.children(node).collect(),
        step => Vec::from_iter(step.moved()),
    }
}

impl HeapPanel<'_> {
    pub(super) fn mark_forest_step(&mut self, moment: &Moment<'_>, step: ForestStep) {
        let forest = moment.heap.store.forest().expect("a forest made the step");
        let shape = forest.shape();
        let pair = |from, to, mark| Some(Pair { from, to, mark });
        let lit = |roots: &[usize], mark| -> HashMap<usize, Mark> {
            roots.iter().flat_map(|&root| shape.subtree(root)).map(|node| (node, mark)).collect()
        };
        let moving = |step| moved_roots(shape, step);
        // A subtree is highlighted on the step before it moves, and on the step that moves it.
        let next = moment.steps_after().first().and_then(Step::on_forest);
        self.lit = lit(&next.map(moving).unwrap_or_default(), Mark::Active);
        for (&root, mark) in moving(step).iter().zip([Mark::Swap, Mark::Displaced]) {
            self.lit.extend(lit(&[root], mark));
        }
        match step {
            ForestStep::Compare { winner, loser, .. } => {
                self.pair = pair(winner, loser, Mark::Compare);
            }
            ForestStep::Swap { child, parent, .. } => self.pair = pair(child, parent, Mark::Swap),
            ForestStep::Lookup { node, found: Some(other), .. } => {
                self.pair = pair(node, other, Mark::Active);
            }
            ForestStep::Link { node, .. }
            | ForestStep::Cut { node, .. }
            | ForestStep::Shift { node } => {
                self.spotlight = Some((node, Mark::Swap));
            }
            ForestStep::TestChildren { node, .. }
            | ForestStep::Cascade { node, outcome: CascadeOutcome::Cut | CascadeOutcome::Spared } =>
            {
                self.spotlight = Some((node, Mark::Compare));
            }
            ForestStep::Add { node }
            | ForestStep::Choose { node, .. }
            | ForestStep::Rekey { node }
            | ForestStep::Flip { node }
            | ForestStep::Cascade { node, outcome: CascadeOutcome::Marked }
            | ForestStep::Lookup { node, found: None, .. } => {
                self.spotlight = Some((node, Mark::Active));
            }
            ForestStep::Arrive { first } => {
                self.spotlight = Some((first, Mark::Active));
                self.lit = lit(&shape.siblings_from(Some(first)).collect::<Vec<_>>(), Mark::Active);
            }
            ForestStep::Remove { children, first_child, .. } => {
                self.spotlight = first_child.map(|child| (child, Mark::Active));
                self.lit.extend(
                    shape
                        .siblings_from(first_child)
                        .take(children)
                        .map(|child| (child, Mark::Active)),
                );
            }
            ForestStep::Column { trees, .. } => {
                self.spotlight =
                    trees.into_iter().flatten().last().map(|root| (root, Mark::Active));
                self.lit.extend(trees.into_iter().flatten().map(|root| (root, Mark::Active)));
            }
            ForestStep::Done => self.spotlight = forest.best().map(|best| (best, Mark::Settled)),
            ForestStep::Pass(_) | ForestStep::Sum { .. } => {}
        }
    }

    /// A copy of the panel with these nodes marked, to tell two subtrees apart during a step back.
    pub fn with_marks(&self, marks: impl Iterator<Item = (usize, Mark)>) -> Self {
        let mut panel = self.clone();
        for (node, mark) in marks {
            panel.lit.insert(node, mark);
            panel.spotlight.take_if(|&mut (lit, _)| lit == node);
        }
        panel
    }

    /// Whether a node is in a subtree that this step has moved.
    pub fn is_moved(&self, at: usize) -> bool {
        let Some(step) = self.moment.and_then(|moment| moment.forest_step()) else { return false };
        let shape = self.heap.store.forest().expect("a forest made the step").shape();
        let roots = moved_roots(shape, step);
        shape.path_to_root(at).any(|above| roots.contains(&above))
    }

    /// Whether any node has a Fibonacci heap's mark now, or this operation has a cascading-cut step.
    pub fn has_marked_nodes(&self) -> bool {
        let forest = self.heap.store.forest().filter(|forest| forest.kind().is_lazy());
        let Some(shape) = forest.map(ItemForest::shape) else { return false };
        let steps = self.moment.iter().flat_map(|moment| moment.steps);
        let is_cascade = |step| matches!(step, ForestStep::Cascade { .. });
        shape.preorder().any(|node| shape.is_marked(node))
            || steps.filter_map(Step::on_forest).any(is_cascade)
    }

    /// Layouts of the whole forest, from the one that moves nodes least to the narrowest. Empty if too large.
    pub fn forest_layouts(&self) -> Vec<Layout> {
        let forest = self.heap.store.forest().filter(|forest| forest.len() <= LARGEST_WHOLE);
        forest.map(|forest| layout::layouts(forest, self.moment).into()).unwrap_or_default()
    }

    /// A layout of as much of the forest as fits in `room` (columns, levels) around the two nodes in `focus`.
    pub fn folded_forest(&self, focus: [usize; 2], room: (usize, usize)) -> Option<Layout> {
        fold::folded(self.heap.store.forest()?, focus, room)
    }

    /// The lines of explanation under a forest, in place of an array. Every step has the same number of lines.
    pub fn working(&self) -> Vec<String> {
        let forest = self.heap.store.forest().filter(|_| self.role != Role::Exhibit);
        forest
            .map(|forest| working::lines(forest, self.heap.setup().into(), self.moment))
            .unwrap_or_default()
    }

    /// A node's null path length, if this kind of heap keeps them.
    pub fn npl(&self, node: usize) -> Option<i32> {
        let forest = self.heap.store.forest().filter(|forest| forest.kind().keeps_npl())?;
        Some(forest.shape().npl(Some(node)))
    }

    /// How the roots are linked, for the kinds that keep a list of roots between operations.
    pub fn root_list(&self) -> Option<RootList> {
        match self.heap.settings().kind {
            Kind::Binomial => Some(RootList::Singly),
            kind => kind.is_lazy().then_some(RootList::Doubly),
        }
    }

    /// The root that a Fibonacci heap keeps a pointer to, and the pointer's name: `min` or `max`.
    pub fn pointer(&self) -> Option<(usize, &'static str)> {
        Some((self.heap.store.forest()?.shape().min()?, self.heap.settings().direction.into()))
    }
}
