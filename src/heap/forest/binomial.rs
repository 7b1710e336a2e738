//! The binomial heap: at most one tree of each degree, and one of degree k has 2^k nodes. So its trees
//! are the binary digits of its size, and a meld is an addition. Every operation is O(log n).

use super::step::SwapReason;
use super::{Flaw, ForestEditor, ForestStep, IncomingRoots, Rules, Shape};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Binomial {
    /// As in the CLRS textbook: children are in order of falling degree. When a meld has three trees of one
    /// degree, the carried tree stays and the other two link. When a carried tree does link, it wins a tie.
    Clrs,
    /// As in Weiss's book: children are in order of rising degree, and the carry always links with
    /// another tree of its degree. The carry loses a tie, as in his code.
    Weiss,
}

/// The source of the trees being added to the heap: a meld or insert, or the children of a removed root.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Addend {
    Newcomer,
    Orphans,
}

impl Rules for Binomial {
    fn meld(&self, heap: &mut ForestEditor<'_>, newcomer: IncomingRoots) {
        let theirs: Vec<usize> = heap.siblings_from(Some(newcomer.first)).collect();
        self.add(heap, theirs, Addend::Newcomer);
    }

    fn insert(&self, heap: &mut ForestEditor<'_>, node: usize) {
        heap.add(node, heap.first_root());
        self.add(heap, vec![node], Addend::Newcomer);
    }

    fn remove(&self, heap: &mut ForestEditor<'_>, mut node: usize) -> usize {
        while let Some(parent) = heap.parent(node) {
            heap.swap(node, parent, SwapReason::ToBeRemoved);
            node = parent;
        }
        let children = heap.remove_root(node);
        self.add(heap, children, Addend::Orphans);
        node
    }

    fn decrease(&self, heap: &mut ForestEditor<'_>, mut node: usize) {
        while let Some(parent) = heap.beaten_parent(node) {
            heap.swap(node, parent, SwapReason::BeatsParent);
            node = parent;
        }
    }

    fn find_best(&self, heap: &mut ForestEditor<'_>) -> Option<usize> {
        heap.scan_roots()
    }

    fn flaw(&self, shape: &Shape, node: usize, _size: usize) -> Option<Flaw> {
        let degree = shape.degree(node);
        let left_root = shape.previous(node).filter(|_| shape.parent(node).is_none());
        let is_rising = *self == Self::Weiss;
        let wanted = |nth| if is_rising { nth } else { degree - 1 - nth };
        if !shape.children(node).map(|child| shape.degree(child)).eq((0..degree).map(wanted)) {
            return Some(Flaw::NotBinomial { is_rising });
        }
        left_root.filter(|&left| shape.degree(left) >= degree).map(|left| Flaw::RootOrder { left })
    }
}

impl Binomial {
    /// Adds the roots in `theirs` to the heap's other roots as in binary addition, lowest degree first.
    fn add(self, heap: &mut ForestEditor<'_>, mut theirs: Vec<usize>, addend: Addend) {
        let mut ours: Vec<usize> = heap.roots().filter(|root| !theirs.contains(root)).collect();
        // `ours` and `theirs` are used as stacks, with the root of lowest degree on top.
        ours.reverse();
        theirs.sort_by_key(|&root| std::cmp::Reverse(heap.degree(root)));
        if theirs.is_empty() {
            return;
        }
        heap.tell(ForestStep::Sum { ours: digits(heap, &ours), theirs: digits(heap, &theirs) });
        let (mut carry, mut settled) = (None, None);
        while let Some(lowest) =
            carry.iter().chain(theirs.last()).map(|&root| heap.degree(root)).min()
        {
            let degree = ours.last().map_or(lowest, |&root| heap.degree(root).min(lowest));
            let has_degree = |root: &mut usize| heap.degree(*root) == degree;
            let trees =
                [carry.take_if(has_degree), ours.pop_if(has_degree), theirs.pop_if(has_degree)];
            let (stays, pair) = self.column(trees, addend);
            heap.tell(ForestStep::Column { degree, trees, stays, pair });
            if let Some(root) = stays {
                heap.shift(root, settled.map_or(heap.first_root(), |last| heap.next(last)));
                settled = Some(root);
            }
            if let Some([a, b]) = pair {
                carry =
                    Some(if self == Self::Weiss { heap.link_last(a, b) } else { heap.link(a, b) });
            }
        }
    }

    /// Of up to three trees of one degree, picks which stays a root and which two link (the first wins a tie).
    fn column(
        self,
        [carry, ours, theirs]: [Option<usize>; 3],
        addend: Addend,
    ) -> (Option<usize>, Option<[usize; 2]>) {
        let in_turn = match (self, addend) {
            (Self::Clrs, _) => [carry, ours, theirs],
            (Self::Weiss, Addend::Newcomer) if carry.is_some() => [theirs, ours, carry],
            (Self::Weiss, _) => [ours, theirs, carry],
        };
        match in_turn {
            [stays, Some(a), Some(b)]
            | [Some(a), stays @ None, Some(b)]
            | [Some(a), Some(b), stays @ None] => (stays, Some([a, b])),
            _ => (carry.or(ours).or(theirs), None),
        }
    }
}

fn digits(shape: &Shape, roots: &[usize]) -> u64 {
    let degrees = roots.iter().map(|&root| shape.degree(root));
    degrees.filter(|&degree| degree < 63).fold(0, |digits, degree| digits | 1 << degree)
}
