//! One sentence for each step on a forest: what happened, and why.

use crate::common::item::ItemForest;
use crate::common::sentence::{Sentence, Span, sentence};
use crate::common::text::counted;
use crate::engine::{Moment, Op, Task};
use crate::heap::Kind;
use crate::heap::array::Library;
use crate::heap::forest::{
    CascadeOutcome, CompareReason, CutReason, ForestStep, Goal, LinkReason, Pass, Shape, Side,
    SwapReason,
};
use crate::scene::Wording;

pub fn sentence(moment: &Moment<'_>, step: ForestStep, wording: Wording) -> Sentence {
    let forest = moment.heap.store.forest().expect("a forest made the step");
    let narrator =
        ForestNarrator { moment, forest, shape: forest.shape(), kind: forest.kind(), wording };
    narrator.step(step)
}

struct ForestNarrator<'a> {
    moment: &'a Moment<'a>,
    forest: &'a ItemForest,
    shape: &'a Shape,
    kind: Kind,
    wording: Wording,
}

impl ForestNarrator<'_> {
    fn name(&self, node: usize) -> Span {
        self.wording.name_of(self.forest.get(node))
    }

    fn follows_weiss(&self) -> bool {
        self.wording.settings.like == Library::Weiss
    }

    /// Says whether `node` is drawn left or right of `other`, which is in a different tree.
    fn side_of(&self, node: usize, other: usize) -> &'static str {
        let [ours, theirs] = [node, other].map(|node| self.shape.path_to_root(node).last());
        let is_left = self.shape.siblings_from(ours).any(|root| Some(root) == theirs);
        if is_left { "the left one" } else { "the right one" }
    }

    /// The word for the heap's top key: `minimum`, or in a max-heap `maximum`.
    fn extreme(&self) -> &'static str {
        self.wording.settings.direction.extreme()
    }

    fn step(&self, step: ForestStep) -> Sentence {
        match step {
            ForestStep::Add { node } => self.add(node),
            ForestStep::Arrive { .. } => self.arrive().into(),
            ForestStep::Choose { node, goal } => self.choose(node, goal),
            ForestStep::Remove { node, children, .. } => sentence!(
                "{} comes out{}.",
                self.name(node),
                match children {
                    0 => Sentence::default(),
                    1 => ", and its child becomes a root".into(),
                    _ => sentence!(", and its {} children become roots", children),
                }
            ),
            ForestStep::Rekey { node } => sentence!(
                "the key is now {}, and only what is above it can be out of order.",
                self.name(node)
            ),
            ForestStep::Compare { winner, loser, reason } => self.compare(winner, loser, reason),
            ForestStep::Link { node, reason } => self.link(node, reason),
            ForestStep::Cut { node, parent, reason } => self.cut(node, parent, reason),
            ForestStep::Shift { node } if self.kind == Kind::Binomial => {
                sentence!(
                    "{} takes its place among the roots, which stand by rising degree.",
                    self.name(node)
                )
            }
            ForestStep::Shift { node } => {
                sentence!(
                    "the tree of {} goes to the back of the queue, so that small trees meet small ones.",
                    self.name(node)
                )
            }
            ForestStep::TestChildren { node, flips } => self.swap_children_if(node, flips),
            ForestStep::Flip { node } if self.kind == Kind::Leftist => {
                sentence!(
                    "the children of {} swap, which keeps its right path the shortest way down.",
                    self.name(node)
                )
            }
            ForestStep::Flip { node } => sentence!(
                "the children of {} swap, so the side that grew is now the left.",
                self.name(node)
            ),
            ForestStep::Swap { child, parent, reason: SwapReason::BeatsParent } => {
                sentence!(
                    "{} and {} swap. Only keys move, so the tree keeps its shape.",
                    self.name(parent),
                    self.name(child)
                )
            }
            ForestStep::Swap { child, parent, reason: SwapReason::ToBeRemoved } => {
                sentence!(
                    "{} swaps up past {} with no comparison, since only a root can be removed.",
                    self.name(parent),
                    self.name(child)
                )
            }
            ForestStep::Cascade { node, outcome } => self.cascade(node, outcome),
            ForestStep::Pass(Pass::First) => {
                "the first pass links the trees in pairs, from the left.".into()
            }
            ForestStep::Pass(Pass::Second) => {
                "the second pass links the last two trees, from the right, until one is left."
                    .into()
            }
            ForestStep::Sum { ours, theirs } => {
                sentence!(
                    "a tree of degree k has 2^k nodes, so this is the sum {} + {} in binary.",
                    ours,
                    theirs
                )
            }
            ForestStep::Column { degree, trees: [carry, ..], stays, pair } => {
                self.column(degree, carry, stays, pair)
            }
            ForestStep::Lookup { node, degree, found: Some(other) } => {
                sentence!(
                    "{} has degree {}, and so has {} in the table, so the two link.",
                    self.name(node),
                    degree,
                    self.name(other)
                )
            }
            ForestStep::Lookup { node, degree, found: None } => {
                sentence!(
                    "the table has no other root of degree {}, so {} goes into it.",
                    degree,
                    self.name(node)
                )
            }
            ForestStep::Done => self.done(),
        }
    }

    fn add(&self, node: usize) -> Sentence {
        let name = self.name(node);
        match self.kind {
            _ if self.forest.len() == 1 => {
                sentence!("{} is the only node, so it is the root.", name)
            }
            Kind::FibonacciAppend => {
                sentence!("{} becomes a root, at the right end. Linking is put off.", name)
            }
            Kind::Fibonacci => sentence!(
                "{} becomes a root, just left of the {}. Linking is put off.",
                name,
                self.extreme()
            ),
            _ => sentence!("{} starts as a heap of one node, to be melded in.", name),
        }
    }

    fn arrive(&self) -> &'static str {
        match self.kind {
            kind if kind.is_lazy() => {
                "the roots of the other heap join the end of the list. Linking is put off."
            }
            kind if kind.has_sides() => {
                "the other heap stands on the right. Only the two right paths are merged."
            }
            _ => "the other heap stands on the right.",
        }
    }

    fn choose(&self, node: usize, goal: Goal) -> Sentence {
        let (name, direction) = (self.name(node), self.wording.settings.direction);
        let new = self.wording.name_of(self.moment.task.newcomer());
        match goal {
            Goal::Reinsert => sentence!(
                "{} is {} than {}, and no key can move down here, so this is a delete and an insert.",
                new,
                direction.opposite().better(),
                name
            ),
            Goal::Decrease => sentence!("{} is to become {}.", name, new),
            Goal::Delete => sentence!("{} is to come out.", name),
            Goal::Pop if self.kind.has_many_trees() => {
                sentence!(
                    "{} is the {} root, so it is the one to come out.",
                    name,
                    direction.best()
                )
            }
            Goal::Pop => sentence!(
                "the root, {}, is the {} key, so it is the one to come out.",
                name,
                direction.best()
            ),
        }
    }

    fn compare(&self, winner: usize, loser: usize, reason: CompareReason) -> Sentence {
        let [a, b] = [winner, loser].map(|node| self.forest.get(node).expect("it was compared"));
        let (name, relation) = (self.name(winner), self.wording.relation(a, "", b));
        let ties = self.wording.ties(a, b);
        match reason {
            CompareReason::Parent if self.shape.parent(winner) == Some(loser) => {
                sentence!(
                    "{}, so it cannot stay there.",
                    self.wording.relation(a, "its parent ", b)
                )
            }
            CompareReason::Parent => {
                sentence!("{}, so it stays.", self.wording.relation(b, "its parent ", a))
            }
            CompareReason::Minimum if ties => {
                sentence!("{}, and the left one counts as the {}.", relation, self.extreme())
            }
            CompareReason::Minimum => {
                sentence!("{}, so {} is the {} so far.", relation, name, self.extreme())
            }
            CompareReason::Link(_) if ties && self.follows_weiss() => sentence!(
                "{}, and in Weiss's code this tie puts {} on top.",
                relation,
                self.side_of(winner, loser)
            ),
            CompareReason::Link(_) if ties => {
                sentence!("{}, and on a tie the first of the two goes on top.", relation)
            }
            CompareReason::Link(_) if self.kind.has_sides() => {
                sentence!("{}, so {} comes next on the merged right path.", relation, name)
            }
            CompareReason::Link(_) => sentence!("{}, so {} stays a root.", relation, name),
        }
    }

    fn link(&self, node: usize, reason: LinkReason) -> Sentence {
        let (name, parent) =
            (self.name(node), self.shape.parent(node).expect("it was just linked"));
        let (above, degree) = (self.name(parent), self.shape.degree(parent));
        match (reason, self.kind) {
            (LinkReason::Lost, Kind::Binomial) => sentence!(
                "{} becomes the {} child of {}. That tree has degree {}, and is carried.",
                name,
                if self.follows_weiss() { "last" } else { "first" },
                above,
                degree
            ),
            (LinkReason::Lost, kind) if kind.is_lazy() => sentence!(
                "{} lost, so it becomes a child of {}, whose degree is now {}.",
                name,
                above,
                degree
            ),
            (LinkReason::Lost, _) => {
                sentence!("{} lost, so it becomes the first child of {}.", name, above)
            }
            (LinkReason::FillsGap, _) => {
                sentence!("{} takes the place of the deleted node, under {}.", name, above)
            }
            (LinkReason::WonInJoin, _) => {
                sentence!("{} won, so it becomes the right child of {}.", name, above)
            }
            (LinkReason::EndOfJoin, _) => {
                sentence!(
                    "{} has no right child, so {} goes there, and the merge ends.",
                    above,
                    name
                )
            }
        }
    }

    fn cut(&self, node: usize, parent: usize, reason: CutReason) -> Sentence {
        let (name, parent) = (self.name(node), self.name(parent));
        let root = if self.kind.is_lazy() { "an unmarked root" } else { "a tree of its own" };
        match reason {
            CutReason::LostInJoin => {
                sentence!("{} lost, so it leaves {}, to be merged further down.", name, parent)
            }
            CutReason::BeatsParent => {
                sentence!("{} is cut from {}, and becomes {}.", name, parent, root)
            }
            CutReason::Rekeyed => sentence!(
                "{} is cut from {}. A pairing heap always cuts, and compares afterwards.",
                name,
                parent
            ),
            CutReason::Cascade => {
                sentence!(
                    "the cut cascades: {} is cut from {}, and becomes {}.",
                    name,
                    parent,
                    root
                )
            }
            CutReason::ToBeRemoved => {
                sentence!("{} is cut from {}, since only a root can be removed.", name, parent)
            }
        }
    }

    fn swap_children_if(&self, node: usize, flips: bool) -> Sentence {
        let (name, [left, right]) = (self.name(node), self.shape.npls_below(node));
        let length = |side, npl| match self.shape.child(node, side) {
            Some(_) => sentence!("{}", npl),
            None => "-1 (empty)".into(),
        };
        match (self.kind, flips) {
            (Kind::Leftist, _) => sentence!(
                "under {} the null path length is {} on the left and {} on the right, so the children {}.",
                name,
                length(Side::Left, left),
                length(Side::Right, right),
                if flips { "must swap" } else { "stay" }
            ),
            (_, true) => sentence!(
                "{} is on the merged path, and there a skew heap swaps children without a test.",
                name
            ),
            (_, false) => {
                sentence!("{} is the last node of the right path, so its children stay.", name)
            }
        }
    }

    fn cascade(&self, node: usize, outcome: CascadeOutcome) -> Sentence {
        let name = self.name(node);
        match outcome {
            CascadeOutcome::Spared => sentence!(
                "{} has lost a child, but it is a root, so it is neither marked nor cut.",
                name
            ),
            CascadeOutcome::Marked => {
                sentence!("{} had lost no child before, so it is marked, and the cuts stop.", name)
            }
            CascadeOutcome::Cut => sentence!(
                "{} is marked, so this is the second child that it has lost, and it must be cut too.",
                name
            ),
        }
    }

    fn column(
        &self,
        degree: usize,
        carry: Option<usize>,
        stays: Option<usize>,
        pair: Option<[usize; 2]>,
    ) -> Sentence {
        let names = |pair: [usize; 2]| Sentence::series(pair.map(|root| self.name(root)), "and");
        match (stays, pair) {
            (Some(stays), Some(pair)) if carry != Some(stays) => sentence!(
                "three trees have degree {}. The carry always links, so {} link, and {} stays.",
                degree,
                names(pair),
                self.name(stays)
            ),
            (Some(stays), Some(pair)) => {
                sentence!(
                    "three trees have degree {}. The carry, {}, stays, and {} link.",
                    degree,
                    self.name(stays),
                    names(pair)
                )
            }
            (None, Some(pair)) => sentence!(
                "{} both have degree {}, so they link: 1 + 1 is 0, carry 1.",
                names(pair),
                degree
            ),
            (stays, None) => sentence!(
                "only {} has degree {}, so it stays.",
                stays.map(|root| self.name(root)),
                degree
            ),
        }
    }

    fn done(&self) -> Sentence {
        if matches!(self.moment.task, Task::Op(Op::JoinFront)) && self.shape.trees() > 1 {
            return sentence!("{} trees are left in the queue.", self.shape.trees());
        }
        let Some(best) = self.forest.best().map(|best| self.name(best)) else {
            return "the heap is empty.".into();
        };
        let nodes = counted(self.forest.len(), "node");
        if self.kind.has_many_trees() {
            sentence!(
                "that leaves {} in {}, and the {} is {}.",
                nodes,
                counted(self.shape.trees(), "tree"),
                self.extreme(),
                best
            )
        } else {
            sentence!("that leaves one tree of {}, with {} at the root.", nodes, best)
        }
    }
}
