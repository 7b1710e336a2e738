//! The heap algorithms, generic over item and order. They know nothing of text or screens: each
//! operation reports its steps to an [`Observer`], and with [`Unobserved`] is a plain fast heap.

mod library;
mod mistake;
mod shape;
mod sift;
mod step;
#[cfg(test)]
mod tests;

pub use library::{Library, Operation};
pub use mistake::Mistake;
pub use shape::{Arity, Shape};
pub use sift::{Route, Tie};
pub use step::{Contest, Counts, Motive, Observer, Step, Stop, Unobserved};

use shape::Binary;
use sift::Sifter;

/// Decides which of two items belongs nearer the root.
pub trait Order<T>: Copy {
    /// Strict: false for equal items, which is why they never swap.
    fn outranks(self, a: &T, b: &T) -> bool;

    /// Reads what `outranks` will read of this item, to have it in the cache by then.
    fn fetch(self, item: &T);
}

/// The largest item first.
#[derive(Clone, Copy)]
pub struct Largest;

impl<T: Ord + Copy> Order<T> for Largest {
    fn fetch(self, item: &T) {
        std::hint::black_box(*item);
    }

    fn outranks(self, a: &T, b: &T) -> bool {
        a > b
    }
}

/// Which variant of the algorithms runs.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Method {
    pub arity: Arity,
    pub library: Library,
    pub mistake: Option<Mistake>,
}

impl Default for Method {
    fn default() -> Self {
        Self { arity: Arity::BINARY, library: Library::Textbook, mistake: None }
    }
}

/// An array in which no item should outrank its parent, followed by heapsort's sorted tail.
///
/// Heap order is not an invariant of the type, because a lesson may break it on purpose.
/// Positions must be less than [`Heap::len`], and only [`Heap::extract`] may run while there is
/// a sorted tail.
#[derive(Clone)]
pub struct Heap<T, O> {
    items: Vec<T>,
    sorted: usize,
    pub order: O,
    pub method: Method,
}

impl<T, O: Order<T>> Heap<T, O> {
    /// Takes the items as they are, heap or not.
    pub fn new(items: Vec<T>, order: O, method: Method) -> Self {
        Self { items, sorted: 0, order, method }
    }

    pub fn len(&self) -> usize {
        self.items.len() - self.sorted
    }

    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// The heap, without the sorted tail.
    pub fn items(&self) -> &[T] {
        &self.items[..self.len()]
    }

    /// The whole array, sorted tail included.
    pub fn array(&self) -> &[T] {
        &self.items
    }

    /// The array and the length of its sorted tail, for loading and for undoing.
    pub fn parts_mut(&mut self) -> (&mut Vec<T>, &mut usize) {
        (&mut self.items, &mut self.sorted)
    }

    /// Whether the item at `at` outranks its parent.
    pub fn breaks_order(&self, at: usize) -> bool {
        let parent = self.method.arity.parent(at);
        parent.is_some_and(|parent| self.order.outranks(&self.items[at], &self.items[parent]))
    }

    pub fn is_valid(&self) -> bool {
        !(0..self.len()).any(|at| self.breaks_order(at))
    }

    /// Adds an item at the end and leaves it there.
    pub fn append(&mut self, item: T, observer: &mut impl Observer<T>) {
        observer.see(Step::Place { at: self.items.len(), item: &item });
        self.items.push(item);
    }

    pub fn insert(&mut self, item: T, observer: &mut impl Observer<T>) {
        self.append(item, observer);
        self.sift(self.len() - 1, Operation::Insert, observer);
    }

    pub fn pop(&mut self, observer: &mut impl Observer<T>) -> Option<T> {
        (!self.is_empty()).then(|| self.remove(0, Operation::Pop, observer))
    }

    pub fn delete(&mut self, at: usize, observer: &mut impl Observer<T>) -> T {
        self.remove(at, Operation::Delete, observer)
    }

    /// Only the last item can leave without a gap in the tree, so it is the one to fill the hole.
    #[inline]
    fn remove(&mut self, at: usize, operation: Operation, observer: &mut impl Observer<T>) -> T {
        let item = self.items.swap_remove(at);
        observer.see(Step::Take { at, item: &item });
        if at < self.len() {
            observer.see(Step::Move { from: self.len(), to: at });
            self.sift(at, operation, observer);
        }
        item
    }

    pub fn update(&mut self, at: usize, new: T, observer: &mut impl Observer<T>) {
        observer.see(Step::Rekey { at, old: &self.items[at], new: &new });
        self.items[at] = new;
        self.sift(at, Operation::Update, observer);
    }

    /// A pop and then an insert, for the price of one sift. The heap must not be empty.
    pub fn replace(&mut self, item: T, observer: &mut impl Observer<T>) -> T {
        self.exchange_root(item, Operation::Replace, observer)
    }

    /// An insert and then a pop, for the price of at most one sift.
    pub fn push_pop(&mut self, item: T, observer: &mut impl Observer<T>) -> T {
        let Some(root) = self.items().first() else { return item };
        let enters = self.order.outranks(root, &item);
        observer.see(Step::Offer { item: &item, enters });
        if enters { self.exchange_root(item, Operation::PushPop, observer) } else { item }
    }

    fn exchange_root(
        &mut self,
        item: T,
        operation: Operation,
        observer: &mut impl Observer<T>,
    ) -> T {
        let root = std::mem::replace(&mut self.items[0], item);
        observer.see(Step::Take { at: 0, item: &root });
        observer.see(Step::Place { at: 0, item: &self.items[0] });
        self.sift(0, operation, observer);
        root
    }

    pub fn swap(&mut self, from: usize, to: usize, observer: &mut impl Observer<T>) {
        self.items.swap(from, to);
        observer.see(Step::Swap { from, to, motive: Motive::Asked });
    }

    pub fn sift_up(&mut self, at: usize, observer: &mut impl Observer<T>) {
        observer.see(Step::Begin { at });
        self.sift(at, Operation::Insert, observer);
    }

    pub fn sift_down(&mut self, at: usize, observer: &mut impl Observer<T>) {
        observer.see(Step::Begin { at });
        self.sift(at, Operation::Heapify, observer);
    }

    /// Sifts down every parent. O(n), since most nodes are near the bottom.
    pub fn heapify(&mut self, observer: &mut impl Observer<T>) {
        for at in self.method.heapify_order(self.len()) {
            self.sift_down(at, observer);
        }
    }

    /// One round of heapsort: the root goes to the front of the sorted tail.
    pub fn extract(&mut self, observer: &mut impl Observer<T>) {
        let Some(last) = self.len().checked_sub(1) else { return };
        if last > 0 {
            self.items.swap(0, last);
            observer.see(Step::Swap { from: 0, to: last, motive: Motive::Extract });
        }
        self.sorted += 1;
        observer.see(Step::Retire { at: last });
        if last > 1 {
            self.sift(0, Operation::Sort, observer);
        }
    }

    #[inline]
    fn sift(&mut self, from: usize, operation: Operation, observer: &mut impl Observer<T>) {
        let Method { arity, library, mistake } = self.method;
        let (route, order, len) = (library.route(operation), self.order, self.len());
        let items = &mut self.items[..len];
        let (at, stop) = match mistake {
            None if arity == Arity::BINARY => {
                Sifter { items, order, shape: Binary, observer }.follow(route, from)
            }
            None => Sifter { items, order, shape: arity, observer }.follow(route, from),
            Some(mistake) => {
                mistake.follow(Sifter { items, order, shape: arity, observer }, route, from)
            }
        };
        observer.see(Step::Settle { from, at, stop });
    }
}

impl Method {
    /// The parents, last first, so that each sift-down finds heaps below it.
    pub fn heapify_order(self, len: usize) -> impl Iterator<Item = usize> {
        let parents = self.arity.parents(len);
        let top_down = self.mistake == Some(Mistake::TopDown);
        (0..parents).map(move |nth| if top_down { nth } else { parents - 1 - nth })
    }
}
