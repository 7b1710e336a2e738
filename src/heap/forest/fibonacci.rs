//! The Fibonacci heap. Insert, meld and decrease-key only add roots, in O(1) amortized time. Linking the
//! roots is put off until a node is removed, which takes O(log n) amortized.

use super::step::CutReason;
use super::{CascadeOutcome, Flaw, ForestEditor, ForestStep, IncomingRoots, Rules, Shape};

/// Variants of the Fibonacci heap. Books differ in where a new root goes, and so in which trees link.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Fibonacci {
    /// A new root goes just left of the minimum, and a removed root's children take its place.
    Clrs,
    /// A new root goes at the right end, and linking starts at the left.
    Append,
}

impl Fibonacci {
    /// The root to whose left a new or cut node goes. `None` means the end of the root list.
    fn place_for_roots(self, heap: &Shape) -> Option<usize> {
        heap.min().filter(|_| self == Self::Clrs)
    }
}

impl Rules for Fibonacci {
    fn meld(&self, heap: &mut ForestEditor<'_>, newcomer: IncomingRoots) {
        heap.offer_min(newcomer.best);
    }

    fn insert(&self, heap: &mut ForestEditor<'_>, node: usize) {
        heap.add(node, self.place_for_roots(heap));
        heap.offer_min(node);
    }

    fn remove(&self, heap: &mut ForestEditor<'_>, node: usize) -> usize {
        cut_with_cascade(heap, node, self.place_for_roots(heap), CutReason::ToBeRemoved);
        let (children_go_before, start) = match self {
            Self::Clrs => (Some(node), heap.next(node)),
            Self::Append => (None, None),
        };
        heap.remove_root_to(node, children_go_before);
        consolidate(heap, start);
        let min = heap.scan_roots();
        heap.set_min(min);
        node
    }

    fn decrease(&self, heap: &mut ForestEditor<'_>, node: usize) {
        if heap.beaten_parent(node).is_some() {
            cut_with_cascade(heap, node, self.place_for_roots(heap), CutReason::BeatsParent);
        }
        if heap.parent(node).is_none() {
            heap.offer_min(node);
        }
    }

    fn find_best(&self, heap: &mut ForestEditor<'_>) -> Option<usize> {
        heap.min()
    }

    fn flaw(&self, shape: &Shape, node: usize, size: usize) -> Option<Flaw> {
        let next = |(a, b): (usize, usize), _| (b, a.saturating_add(b));
        let (least, _) = (0..shape.degree(node)).fold((1, 2), next);
        (size < least).then_some(Flaw::Degree { size, least })
    }
}

/// Cuts `node` from its parent, then each ancestor that thereby loses a second child. So a tree of degree k
/// keeps at least F(k + 2) nodes, where F is the Fibonacci sequence, and every degree is O(log n).
fn cut_with_cascade(
    heap: &mut ForestEditor<'_>,
    mut node: usize,
    before: Option<usize>,
    reason: CutReason,
) {
    let first = node;
    while let Some(parent) = heap.parent(node) {
        heap.cut(node, before, if node == first { reason } else { CutReason::Cascade });
        // The minimum must be the leftmost of equal roots, and a cut ancestor has just landed to its left.
        if node != first && heap.min() == before && before.is_some_and(|min| heap.ties(node, min)) {
            heap.set_min(Some(node));
        }
        let outcome = match heap.parent(parent) {
            None => CascadeOutcome::Spared,
            Some(_) if heap.is_marked(parent) => CascadeOutcome::Cut,
            Some(_) => CascadeOutcome::Marked,
        };
        if outcome == CascadeOutcome::Marked {
            heap.mark(parent, true);
        }
        heap.tell(ForestStep::Cascade { node: parent, outcome });
        if outcome != CascadeOutcome::Cut {
            return;
        }
        node = parent;
    }
}

/// Links roots of equal degree until all degrees differ, going right from `start` and wrapping round.
fn consolidate(heap: &mut ForestEditor<'_>, start: Option<usize>) {
    let before_start = heap.roots().take_while(|&root| Some(root) != start);
    let roots: Vec<usize> = heap.siblings_from(start).chain(before_start).collect();
    let mut table: Vec<Option<usize>> = Vec::new();
    for mut node in roots {
        loop {
            let degree = heap.degree(node);
            table.resize(table.len().max(degree + 1), None);
            let found = table[degree].take();
            heap.tell(ForestStep::Lookup { node, degree, found });
            let Some(visited) = found else {
                table[degree] = Some(node);
                break;
            };
            node = heap.link(node, visited);
        }
    }
}
