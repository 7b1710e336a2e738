//! Facts about heaps that follow from counting nodes, without running any sift.

use num_bigint::BigUint;

use super::{Arity, ArrayHeap};
use crate::heap::Order;

impl Arity {
    /// The nodes in the subtree under `at`, itself included.
    pub fn subtree_size(self, at: usize, len: usize) -> usize {
        self.subtree(at, len).map(|row| row.len()).sum()
    }

    /// Whether `at` has more ancestors than there are keys better than the `rank`th best.
    pub fn is_too_deep(self, at: usize, rank: usize) -> bool {
        self.depth(at) >= rank
    }

    /// Whether `at` has more descendants than there are keys worse than the `rank`th best.
    pub fn is_too_high(self, at: usize, rank: usize, len: usize) -> bool {
        self.subtree_size(at, len) - 1 > len - rank
    }

    /// The slots that can hold the `rank`th best of `len` distinct keys: those neither too deep nor too high.
    pub fn places_of(self, rank: usize, len: usize) -> impl Iterator<Item = usize> {
        let shallow = (0..len).take_while(move |&at| !self.is_too_deep(at, rank));
        shallow.filter(move |&at| !self.is_too_high(at, rank, len))
    }

    /// How many heaps `len` distinct keys form: `len!` divided by the size of every subtree. A subtree of
    /// s nodes has its best key on top in 1/s of all permutations, independently of the other subtrees.
    pub fn count_heaps(self, len: usize) -> BigUint {
        orders(len) / (0..len).map(|at| self.subtree_size(at, len)).product::<BigUint>()
    }
}

/// The number of permutations of `len` keys: `len!`.
pub fn orders(len: usize) -> BigUint {
    (1..=len).product()
}

/// Whether the item at some slot can have been the last one inserted.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Latest {
    Possible,
    /// The item does not beat its child on the path to the last slot, so it cannot have risen past it.
    Tied {
        child: usize,
    },
    /// Before the insert, `child` would have been the parent of the better `sibling`, which breaks heap
    /// order. This rules out every higher slot too.
    Impossible {
        child: usize,
        sibling: usize,
    },
}

impl<T, O: Order<T>> ArrayHeap<T, O> {
    /// For each slot from the last up to the root, whether its item can be the latest insert. `beats`
    /// says whether a new item rises past another; it is false for equal keys, whatever the heap's
    /// tie-break.
    pub fn latest(&self, beats: impl Fn(&T, &T) -> bool) -> Vec<(usize, Latest)> {
        let (items, mut verdicts) = (self.items(), Vec::new());
        let Some(mut child) = items.len().checked_sub(1) else { return verdicts };
        verdicts.push((child, Latest::Possible));
        while let Some(at) = self.parent(child) {
            let is_better = |&other: &usize| self.order.outranks(&items[other], &items[child]);
            if let Some(sibling) = self.children(at).find(is_better) {
                verdicts.push((at, Latest::Impossible { child, sibling }));
                break;
            }
            verdicts.push((
                at,
                if beats(&items[at], &items[child]) {
                    Latest::Possible
                } else {
                    Latest::Tied { child }
                },
            ));
            child = at;
        }
        verdicts
    }
}
