//! The heap that lives in an array. `textbook.rs` has the algorithms; start there.

mod arity;
mod counting;
mod library;
mod library_sifts;
mod method;
mod min_max;
mod mistake;
mod operations;
mod plain_queues;
mod route;
mod sifting;
mod step;
#[cfg(test)]
mod tests;
mod textbook;
mod wrong_sifts;

use std::mem;
use std::ops::Range;

pub use arity::Arity;
pub use counting::{Latest, orders};
pub use library::Library;
pub use method::Method;
pub use min_max::is_on_even_level;
pub use mistake::Mistake;
pub use operations::ObservedArray;
pub use route::{Rise, Route, Sink};
pub use step::{ArrayStep, Comparison, SiftEnd, SwapKind};
pub use textbook::Sift;

use super::{Kind, Order};

/// An array in which no item should outrank its parent, followed by heapsort's sorted tail.
///
/// Heap order is not an invariant of the type, because a lesson may break it on purpose.
#[derive(Clone, Debug)]
pub struct ArrayHeap<T, O> {
    items: Vec<T>,
    sorted: usize,
    /// The slot whose item has been taken out. Only set between two steps of one operation.
    hole: Option<usize>,
    pub order: O,
    pub method: Method,
}

/// Every way in which the array changes. Applying an edit swaps its contents with a part of the array, so
/// applying it a second time undoes it.
#[derive(Debug)]
pub enum ArrayEdit<T> {
    Swap(usize, usize),
    /// `Some` appends the item and `None` removes the last one. The index is that of the slot concerned.
    End(usize, Option<T>),
    Item(usize, T),
    Hole(Option<usize>),
    /// The length of the sorted tail.
    Sorted(usize),
}

impl<T> ArrayEdit<T> {
    /// The slots whose items the edit changes.
    pub fn slots(&self) -> impl Iterator<Item = usize> + use<T> {
        let slots = match *self {
            Self::Swap(a, b) => [Some(a), Some(b)],
            Self::End(at, _) | Self::Item(at, _) => [Some(at), None],
            Self::Hole(_) | Self::Sorted(_) => [None; 2],
        };
        slots.into_iter().flatten()
    }
}

impl<T, O: Order<T>> ArrayHeap<T, O> {
    /// Takes the items as they are, heap or not.
    pub fn new(items: Vec<T>, order: O, method: Method) -> Self {
        Self { items, sorted: 0, hole: None, order, method }
    }

    #[inline(always)]
    pub fn apply(&mut self, edit: &mut ArrayEdit<T>) {
        match edit {
            ArrayEdit::Swap(a, b) => self.items.swap(*a, *b),
            ArrayEdit::End(_, end) => match end.take() {
                Some(item) => self.items.push(item),
                None => *end = self.items.pop(),
            },
            ArrayEdit::Item(at, item) => mem::swap(&mut self.items[*at], item),
            ArrayEdit::Hole(hole) => mem::swap(&mut self.hole, hole),
            ArrayEdit::Sorted(sorted) => mem::swap(&mut self.sorted, sorted),
        }
    }

    /// The number of slots in the heap, counting a hole but not the sorted tail.
    pub fn len(&self) -> usize {
        self.items.len() - self.sorted
    }

    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// The number of items in the heap: its slots, less any hole.
    pub fn count(&self) -> usize {
        self.len() - usize::from(self.hole.is_some())
    }

    pub fn sorted(&self) -> usize {
        self.sorted
    }

    /// The heap between two operations, without the sorted tail.
    pub fn items(&self) -> &[T] {
        &self.items[..self.len()]
    }

    /// The whole array between two operations.
    pub fn array(&self) -> &[T] {
        &self.items
    }

    /// Any slot of the whole array. `None` in the hole and past the end.
    pub fn get(&self, at: usize) -> Option<&T> {
        self.items.get(at).filter(|_| self.hole != Some(at))
    }

    /// The slot that a pop takes.
    #[inline]
    pub fn best(&self) -> Option<usize> {
        let better = |best, next| {
            if self.order.outranks(&self.items[next], &self.items[best]) { next } else { best }
        };
        match self.method.kind {
            Kind::Unsorted => (0..self.len()).reduce(better),
            Kind::Sorted => self.len().checked_sub(1),
            _ => (!self.is_empty()).then_some(0),
        }
    }

    /// The parent slot. Meaningless for a sorted or unsorted queue, which has no tree and never calls this.
    pub fn parent(&self, at: usize) -> Option<usize> {
        self.method.arity.parent(at)
    }

    pub fn children(&self, at: usize) -> Range<usize> {
        self.method.arity.children(at, self.len())
    }

    /// The slot with which the item at `at` is out of order, if any: its parent, in a min-max heap also
    /// its grandparent, or in a sorted queue its right neighbour.
    pub fn outranked_ancestor(&self, at: usize) -> Option<usize> {
        match self.method.kind {
            Kind::MinMax => {}
            Kind::Unsorted => return None,
            Kind::Sorted => {
                return self.order.outranks(self.get(at)?, self.get(at + 1)?).then_some(at + 1);
            }
            _ => {
                return self
                    .parent(at)
                    .filter(|_| self.would_break(at, self.order, self.method.arity));
            }
        }
        let mut ancestors = self.parent(at).into_iter().chain(self.grandparent(at));
        ancestors.find(|&ancestor| self.suits(at, ancestor, ancestor))
    }

    /// The slots whose items must be in order with the item at `at`: its children, in a min-max heap also
    /// its grandchildren, or in a sorted queue its left neighbour.
    pub fn rivals_below(&self, at: usize) -> impl Iterator<Item = usize> + use<T, O> {
        let levels = match self.method.kind {
            Kind::MinMax => 2,
            kind => usize::from(!kind.is_plain_queue()),
        };
        let neighbour = at.checked_sub(1).filter(|_| self.method.kind == Kind::Sorted);
        self.method.arity.subtree(at, self.len()).skip(1).take(levels).flatten().chain(neighbour)
    }

    pub fn breaks_order(&self, at: usize) -> bool {
        self.outranked_ancestor(at).is_some()
    }

    /// Whether the item at `at` would outrank its parent under this order and arity.
    pub fn would_break(&self, at: usize, order: O, arity: Arity) -> bool {
        let parent = arity.parent(at).filter(|_| at < self.len()).and_then(|at| self.get(at));
        self.get(at).zip(parent).is_some_and(|(child, parent)| order.outranks(child, parent))
    }

    pub fn is_valid(&self) -> bool {
        !(0..self.len()).any(|at| self.breaks_order(at))
    }
}
