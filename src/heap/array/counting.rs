//! What can be told about heaps by counting, with no sift run.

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

    /// Where the `rank`th best of `len` different keys can stand: anywhere but for those two reasons.
    pub fn places_of(self, rank: usize, len: usize) -> impl Iterator<Item = usize> {
        let shallow = (0..len).take_while(move |&at| !self.is_too_deep(at, rank));
        shallow.filter(move |&at| !self.is_too_high(at, rank, len))
    }

    /// How many heaps `len` different keys form. Of all their orders, one in s has the best key of
    /// a subtree of s nodes at its top, whatever happens in the other subtrees.
    pub fn count_heaps(self, len: usize) -> BigUint {
        orders(len) / (0..len).map(|at| self.subtree_size(at, len)).product::<BigUint>()
    }
}

/// The factorial.
pub fn orders(len: usize) -> BigUint {
    (1..=len).product()
}

/// Whether the item at some slot can have been the last one inserted.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Latest {
    Possible,
    /// It is no better than its child on the way to the last slot, so it never passed that child.
    Tied {
        child: usize,
    },
    /// That child would have stood over a better sibling before. No higher item is possible either.
    Impossible {
        child: usize,
        sibling: usize,
    },
}

impl<T, O: Order<T>> ArrayHeap<T, O> {
    /// The verdict on each slot from the last one upward. `beats` says whether a newcomer passes
    /// an item, which it does not on a tie, however the heap breaks ties.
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
