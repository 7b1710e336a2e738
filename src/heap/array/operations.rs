//! The operations on a heap, and the single moves that they and the sifts are made of. Each move reports
//! itself to the observer, so the algorithms need no reporting code.

use std::ops::Deref;

use super::{ArrayEdit, ArrayHeap, ArrayStep, Comparison, Mistake, SiftEnd, SwapKind};
use crate::heap::{Counts, Kind, Observer, Operation, Order, Unobserved};

/// A heap whose operations report to an observer.
///
/// Positions must be less than its length, and only sorting may go on once there is a sorted tail.
pub struct ObservedArray<'a, T, O, W> {
    heap: &'a mut ArrayHeap<T, O>,
    observer: W,
    /// The slot of the item being sifted.
    mover: usize,
    /// The slot of the item that tried to outrank another in the latest comparison.
    pub(super) challenger: usize,
}

impl<T, O, W> Deref for ObservedArray<'_, T, O, W> {
    type Target = ArrayHeap<T, O>;

    fn deref(&self) -> &Self::Target {
        self.heap
    }
}

impl<T, O> ArrayHeap<T, O> {
    /// The operations, each of which tells `observer` what it does.
    pub fn observed<W>(&mut self, observer: W) -> ObservedArray<'_, T, O, W> {
        ObservedArray { heap: self, observer, mover: 0, challenger: 0 }
    }

    pub fn unobserved(&mut self) -> ObservedArray<'_, T, O, Unobserved> {
        self.observed(Unobserved)
    }
}

impl<T: Clone, O: Order<T>, W: Observer<ArrayStep<T>, ArrayEdit<T>>> ObservedArray<'_, T, O, W> {
    pub fn insert(&mut self, item: T) {
        self.append(item);
        self.sift(self.len() - 1, Operation::Insert);
    }

    /// Adds an item at the end and leaves it there.
    pub fn append(&mut self, item: T) {
        self.place(self.len(), item);
    }

    pub fn pop(&mut self) -> Option<T> {
        let best = if self.method.kind == Kind::Unsorted && !self.is_empty() {
            self.scan()
        } else {
            self.best()?
        };
        Some(self.remove(best, Operation::Pop))
    }

    pub fn delete(&mut self, at: usize) -> T {
        let at = if self.method.kind == Kind::Sorted { self.slide_to_end(at) } else { at };
        self.remove(at, Operation::Delete)
    }

    /// Only the last item can leave without a gap in the tree, so it is the one to fill the hole.
    fn remove(&mut self, at: usize, operation: Operation) -> T {
        let item = self.take(at);
        if at < self.len() {
            if operation == Operation::Pop && self.method.mistake == Some(Mistake::ShiftsArray) {
                self.shift_left();
            } else {
                self.fill_from_end(at);
            }
            self.sift(at, operation);
        }
        item
    }

    pub fn update(&mut self, at: usize, new: T) {
        let old = self.items[at].clone();
        self.edit(ArrayEdit::Item(at, new));
        self.tell(ArrayStep::Rekey { at, old });
        self.sift(at, Operation::Update);
    }

    /// A pop and then an insert, for the price of one sift. The heap must not be empty.
    pub fn replace(&mut self, item: T) -> T {
        self.exchange_root(item, Operation::Replace)
    }

    /// An insert and then a pop, for the price of at most one sift.
    pub fn push_pop(&mut self, item: T) -> T {
        let Some(root) = self.items().first() else { return item };
        let enters = self.order.outranks(root, &item);
        self.tell(ArrayStep::Offer { item: item.clone(), enters });
        if enters { self.exchange_root(item, Operation::PushPop) } else { item }
    }

    fn exchange_root(&mut self, item: T, operation: Operation) -> T {
        let root = self.take(0);
        self.place(0, item);
        self.sift(0, operation);
        root
    }

    /// Discards the sorted tail, so that the heap can grow and shrink again.
    pub fn drop_sorted(&mut self) {
        let sorted = self.len()..self.items.len();
        self.edit(ArrayEdit::Sorted(0));
        sorted.rev().for_each(|at| self.edit(ArrayEdit::End(at, None)));
    }

    /// Swaps any two items, whatever that does to heap order.
    pub fn exchange(&mut self, a: usize, b: usize) {
        self.swap_as(SwapKind::Asked, a, b);
    }

    /// Restores heap order as `operation` does, if only the item at `from` is out of place.
    pub fn sift(&mut self, from: usize, operation: Operation) {
        // The other operations have already reported a step that shows which item is sifted.
        if matches!(operation, Operation::Heapify) {
            self.tell(ArrayStep::Begin { at: from });
        }
        self.mover = from;
        let (at, stop) = match self.method.kind {
            Kind::MinMax => self.sift_min_max(from, operation),
            Kind::Unsorted => (from, SiftEnd::Between),
            Kind::Sorted => self.slide(from, operation),
            _ => self.follow(self.method.route(operation), from),
        };
        self.tell(ArrayStep::Settle { from, at, stop });
    }

    /// Sifts up an item that is already in the heap.
    pub fn raise(&mut self, at: usize) {
        self.tell(ArrayStep::Begin { at });
        self.sift(at, Operation::Insert);
    }

    /// Like `outranks`, but also true if the two items are equal.
    pub(super) fn matches(&mut self, challenger: usize, holder: usize) -> bool {
        let wins = !self.order.outranks(&self.items[holder], &self.items[challenger]);
        self.compared(challenger, holder, wins)
    }

    #[inline]
    pub(super) fn compared(&mut self, challenger: usize, holder: usize, wins: bool) -> bool {
        self.challenger = challenger;
        let kind = if challenger == self.mover {
            Comparison::WithParent
        } else if holder == self.mover {
            Comparison::WithChild
        } else {
            Comparison::OfSiblings
        };
        self.observer.worked(Counts::COMPARE, || ArrayStep::Compare {
            challenger,
            holder,
            kind,
            wins,
        });
        wins
    }

    #[inline]
    pub(super) fn swap_as(&mut self, kind: SwapKind, from: usize, to: usize) {
        self.heap.items.swap(from, to);
        // An edit that is built only to be dropped would cost a call on every swap.
        if !W::ONLY_COUNTS {
            self.observer.edited(ArrayEdit::Swap(from, to));
        }
        self.mover = to;
        self.observer.worked(Counts::SWAP, || ArrayStep::Swap { from, to, kind });
    }

    pub(super) fn swap_root_with_last(&mut self) {
        if self.len() > 1 {
            self.swap_as(SwapKind::Extract, 0, self.len() - 1);
        }
    }

    /// Gives the heap's last slot to the sorted tail.
    pub(super) fn shrink(&mut self) {
        self.edit(ArrayEdit::Sorted(self.sorted + 1));
        self.tell(ArrayStep::Retire { at: self.len() });
    }

    fn place(&mut self, at: usize, item: T) {
        if at == self.len() {
            self.edit(ArrayEdit::End(at, Some(item)));
        } else {
            self.edit(ArrayEdit::Item(at, item));
            self.edit(ArrayEdit::Hole(None));
        }
        self.tell(ArrayStep::Place { at });
    }

    fn take(&mut self, at: usize) -> T {
        let item = self.items[at].clone();
        self.edit(if at + 1 == self.len() {
            ArrayEdit::End(at, None)
        } else {
            ArrayEdit::Hole(Some(at))
        });
        self.tell(ArrayStep::Take { at, item: item.clone() });
        item
    }

    fn fill_from_end(&mut self, hole: usize) {
        let last = self.len() - 1;
        self.edit(ArrayEdit::Swap(hole, last));
        self.edit(ArrayEdit::End(last, None));
        self.edit(ArrayEdit::Hole(None));
        self.tell(ArrayStep::Move { from: last, to: hole });
    }

    /// Closes the hole at the root by shifting every item left, which gives almost every item a new parent.
    fn shift_left(&mut self) {
        let last = self.len() - 1;
        (0..last).for_each(|at| self.edit(ArrayEdit::Swap(at, at + 1)));
        self.edit(ArrayEdit::End(last, None));
        self.edit(ArrayEdit::Hole(None));
        self.tell(ArrayStep::Shift);
    }

    #[inline(always)]
    fn edit(&mut self, mut edit: ArrayEdit<T>) {
        self.heap.apply(&mut edit);
        self.observer.edited(edit);
    }

    pub(super) fn tell(&mut self, step: ArrayStep<T>) {
        self.observer.stepped(step);
    }
}
