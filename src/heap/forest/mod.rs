//! Heaps made of linked nodes. Each kind of heap has its own file, and a match arm in [`Forest::rules`].

mod binomial;
mod fibonacci;
mod join;
mod leftist;
mod moves;
mod operations;
mod pairing;
mod root_order;
mod shape;
mod skew;
mod step;
#[cfg(test)]
mod tests;

use std::mem;

use binomial::Binomial;
use fibonacci::Fibonacci;
use join::Joined;
use leftist::Leftist;
pub use moves::Flaw;
use moves::{ForestEditor, IncomingRoots, Rules};
use shape::Relink;
pub use shape::{Place, Shape, Side, Visit};
use skew::{Skew, WholePath};
pub use step::{
    CascadeOutcome, CompareReason, CutReason, ForestStep, Goal, LinkReason, Pass, SwapReason,
};

use super::array::Library;
use super::{Kind, Order};

/// A heap stored as trees of linked nodes. Heap order may be broken, since a lesson can load any trees.
#[derive(Clone, Debug)]
pub struct Forest<T, O> {
    shape: Shape,
    /// Each node's item, indexed by node number. `None` for an unused node.
    items: Vec<Option<T>>,
    /// A stack of the unused node numbers, from which new items take their nodes.
    free: Vec<usize>,
    pub order: O,
    kind: Kind,
    /// The textbook or library whose version of the algorithms to follow, where versions differ.
    pub library: Library,
}

/// Every way in which a forest changes. Applying an edit turns it into the edit that undoes it.
#[derive(Clone, Debug)]
pub enum ForestEdit<T> {
    Relink(Relink),
    Item(usize, Option<T>),
    Swap(usize, usize),
}

/// A node's parent, side and mark, in a list of nodes that has each parent before its children.
#[derive(Clone, Copy, Debug, Default)]
pub struct ParentLink {
    pub parent: Option<usize>,
    pub side: Side,
    pub is_marked: bool,
}

impl<T> ForestEdit<T> {
    /// The nodes whose items this edit changes.
    pub fn nodes(&self) -> impl Iterator<Item = usize> + use<T> {
        let nodes = match *self {
            Self::Swap(a, b) => [Some(a), Some(b)],
            Self::Item(node, _) => [Some(node), None],
            Self::Relink(_) => [None; 2],
        };
        nodes.into_iter().flatten()
    }
}

impl<T, O: Order<T>> Forest<T, O> {
    /// Builds a forest with exactly these items and links, without checking or restoring heap order.
    pub fn new(
        nodes: impl IntoIterator<Item = (T, ParentLink)>,
        order: O,
        kind: Kind,
        library: Library,
    ) -> Self {
        let mut forest = Self {
            shape: Shape::default(),
            items: Vec::new(),
            free: Vec::new(),
            order,
            kind,
            library,
        };
        for (item, ParentLink { parent, side, is_marked }) in nodes {
            let (node, side) =
                (forest.free_node(), if kind.has_sides() { side } else { Side::Left });
            forest.apply(&mut ForestEdit::Item(node, Some(item)));
            forest.shape.apply(&mut Relink::Move(node, Some(Place { parent, before: None, side })));
            forest.shape.apply(&mut Relink::Mark(node, is_marked));
        }
        for node in (0..forest.len()).rev().filter(|_| kind.keeps_npl()) {
            let [left, right] = forest.shape.npls_below(node);
            forest.shape.apply(&mut Relink::Npl(node, left.min(right) + 1));
        }
        let min = forest.best().filter(|_| kind.is_lazy());
        forest.shape.apply(&mut Relink::Min(min));
        forest
    }

    fn rules(&self) -> &'static dyn Rules {
        match (self.kind, self.library == Library::Weiss) {
            (Kind::Leftist, false) => &Joined::Usual(Leftist),
            (Kind::Leftist, true) => &Joined::Weiss(Leftist),
            (Kind::Skew, false) => &Joined::Usual(Skew),
            (Kind::Skew, true) => &Joined::Weiss(Skew),
            (Kind::SkewWholePath, false) => &Joined::Usual(WholePath),
            (Kind::SkewWholePath, true) => &Joined::Weiss(WholePath),
            (Kind::Pairing, _) => &pairing::Pairing,
            (Kind::Binomial, false) => &Binomial::Clrs,
            (Kind::Binomial, true) => &Binomial::Weiss,
            (Kind::Fibonacci, _) => &Fibonacci::Clrs,
            (Kind::FibonacciAppend, _) => &Fibonacci::Append,
            (
                kind @ (Kind::BinaryTree
                | Kind::Binary
                | Kind::MinMax
                | Kind::Unsorted
                | Kind::Sorted),
                _,
            ) => {
                unreachable!("no operation is planned on a {kind:?} forest")
            }
        }
    }

    pub fn apply(&mut self, edit: &mut ForestEdit<T>) {
        match edit {
            ForestEdit::Relink(relink) => self.shape.apply(relink),
            ForestEdit::Swap(a, b) => self.items.swap(*a, *b),
            ForestEdit::Item(node, item) => {
                mem::swap(&mut self.items[*node], item);
                // Edits are undone in reverse order, so the node being filled is always the last in `free`.
                match (&item, &self.items[*node]) {
                    (None, Some(_)) => _ = self.free.pop(),
                    (Some(_), None) => self.free.push(*node),
                    _ => {}
                }
            }
        }
    }

    /// The node that the next item will go in.
    fn free_node(&mut self) -> usize {
        if self.free.is_empty() {
            self.free.push(self.items.len());
            self.items.push(None);
            self.shape.nodes.push(shape::NodeLinks::default());
        }
        self.free[self.free.len() - 1]
    }

    pub fn shape(&self) -> &Shape {
        &self.shape
    }

    pub fn kind(&self) -> Kind {
        self.kind
    }

    pub fn len(&self) -> usize {
        self.shape.len()
    }

    /// The item in `node`. A removed node keeps its item until the end of the operation that removes it.
    pub fn get(&self, node: usize) -> Option<&T> {
        self.items.get(node)?.as_ref()
    }

    pub fn outranks(&self, a: usize, b: usize) -> bool {
        self.get(a).zip(self.get(b)).is_some_and(|(a, b)| self.order.outranks(a, b))
    }

    /// The root with the best key (the smallest in a min-heap). Of equal roots, the leftmost.
    pub fn best(&self) -> Option<usize> {
        let better = |best, next| if self.outranks(next, best) { next } else { best };
        self.shape.min().or_else(|| self.shape.roots().reduce(better))
    }

    pub fn breaks_order(&self, node: usize) -> bool {
        self.shape.parent(node).is_some_and(|parent| self.outranks(node, parent))
    }

    /// Every violation of heap order or of the kind's shape, in preorder. Valid only between operations. O(n).
    pub fn flaws(&self) -> impl Iterator<Item = (usize, Flaw)> {
        let sizes = self.shape.sizes();
        self.shape.preorder().flat_map(move |node| {
            let order = self.breaks_order(node).then_some(Flaw::Order);
            let rules = (self.kind != Kind::BinaryTree).then(|| self.rules());
            let shape = rules.and_then(|rules| rules.flaw(&self.shape, node, sizes[node]));
            order.into_iter().chain(shape).map(move |flaw| (node, flaw))
        })
    }
}
