//! Sift-up and sift-down. Every swap that heapstep shows, grades or exports is made here.

use std::ops::ControlFlow::{self, Break, Continue};

use super::{Contest, Motive, Observer, Order, Shape, Step, Stop};

/// The way that an out-of-place item finds its place.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Route {
    Up,
    Down(Tie),
    /// Down to a leaf without looking at the item, then up again. An item taken from the end
    /// usually belongs near the bottom, so this saves nearly half of the comparisons.
    Dive,
    UpElseDown,
    DownElseUp,
}

/// Which of two equal children is chosen.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tie {
    Left,
    Right,
}

/// Where the item is after one level, or why it stays.
pub(super) type Progress = ControlFlow<Stop, usize>;

/// Where the item ended, and why.
pub(super) type Rest = (usize, Stop);

/// The live part of a heap, borrowed for one sift.
pub(super) struct Sifter<'a, T, O, S, W> {
    pub items: &'a mut [T],
    pub order: O,
    pub shape: S,
    pub observer: &'a mut W,
}

impl<T, O: Order<T>, S: Shape, W: Observer<T>> Sifter<'_, T, O, S, W> {
    /// Restores heap order, given that only the item at `from` is out of place. O(log n).
    pub fn follow(&mut self, route: Route, from: usize) -> Rest {
        match route {
            Route::Up => self.rise(from, 0),
            Route::Down(tie) => self.sink(from, tie),
            Route::Dive => {
                let leaf = self.dive(from);
                if leaf == from { (from, Stop::Leaf) } else { self.rise(leaf, from) }
            }
            Route::UpElseDown => self.either(
                from,
                |sifter| sifter.rise(from, 0),
                |sifter| sifter.sink(from, Tie::Left),
            ),
            Route::DownElseUp => self.either(
                from,
                |sifter| sifter.sink(from, Tie::Left),
                |sifter| sifter.rise(from, 0),
            ),
        }
    }

    /// An item that moves one way is in order the other way, so `second` runs only if it stays.
    fn either(
        &mut self,
        from: usize,
        first: impl FnOnce(&mut Self) -> Rest,
        second: impl FnOnce(&mut Self) -> Rest,
    ) -> Rest {
        let rest = first(self);
        if rest.0 != from {
            return rest;
        }
        match second(self) {
            (at, _) if at == from => (at, Stop::Between),
            rest => rest,
        }
    }

    fn rise(&mut self, from: usize, top: usize) -> Rest {
        repeat(from, |at| if at == top { Break(Stop::Top) } else { self.rise_once(at) })
    }

    fn sink(&mut self, from: usize, tie: Tie) -> Rest {
        repeat(from, |at| self.sink_once(at, tie))
    }

    fn dive(&mut self, mut at: usize) -> usize {
        while let Some(child) = self.best_child(at, Tie::Right) {
            at = self.swap(at, child, Motive::Dive);
        }
        at
    }

    #[inline(always)]
    pub fn rise_once(&mut self, at: usize) -> Progress {
        match self.shape.parent(at) {
            None => Break(Stop::Top),
            Some(parent) if self.outranks(at, parent, Contest::Rising) => {
                Continue(self.swap(at, parent, Motive::Rise))
            }
            Some(_) => Break(Stop::UnderParent),
        }
    }

    #[inline(always)]
    pub fn sink_once(&mut self, at: usize, tie: Tie) -> Progress {
        let child = self.best_child(at, tie);
        self.sink_past(at, child)
    }

    #[inline(always)]
    pub fn sink_past(&mut self, at: usize, child: Option<usize>) -> Progress {
        match child {
            None => Break(Stop::Leaf),
            Some(child) if self.outranks(child, at, Contest::Sinking) => {
                Continue(self.swap(at, child, Motive::Sink))
            }
            Some(_) => Break(Stop::OverChildren),
        }
    }

    /// Only the best child can become the parent of its siblings.
    #[inline(always)]
    fn best_child(&mut self, at: usize, tie: Tie) -> Option<usize> {
        let first = self.shape.first_child(at);
        self.items.get(first)?;
        // In a large heap each level waits for memory, unless the wait starts two levels early.
        if let Some(ahead) =
            self.items.get(self.shape.first_child(self.shape.first_child(first)) + 3)
        {
            self.order.fetch(ahead);
        }
        let mut holder = first;
        for challenger in (1..self.shape.width()).map(|nth| first + nth) {
            let Some(sibling) = self.items.get(challenger) else { break };
            let wins = match tie {
                Tie::Left => self.order.outranks(sibling, &self.items[holder]),
                Tie::Right => !self.order.outranks(&self.items[holder], sibling),
            };
            self.observer.see(Step::Compare {
                challenger,
                holder,
                contest: Contest::Siblings,
                wins,
            });
            // A coin toss on most data, so a branch here would be mispredicted half the time.
            holder = std::hint::select_unpredictable(wins, challenger, holder);
        }
        Some(holder)
    }

    #[inline(always)]
    fn outranks(&mut self, challenger: usize, holder: usize, contest: Contest) -> bool {
        let wins = self.order.outranks(&self.items[challenger], &self.items[holder]);
        self.observer.see(Step::Compare { challenger, holder, contest, wins });
        wins
    }

    #[inline(always)]
    fn swap(&mut self, from: usize, to: usize, motive: Motive) -> usize {
        // `slice::swap` allows for overlap, and pays with a trip through the stack.
        if let Ok([mover, other]) = self.items.get_disjoint_mut([from, to]) {
            std::mem::swap(mover, other);
        }
        self.observer.see(Step::Swap { from, to, motive });
        to
    }
}

/// Moves one level at a time until something stops it.
#[inline(always)]
pub(super) fn repeat(mut at: usize, mut level: impl FnMut(usize) -> Progress) -> Rest {
    loop {
        match level(at) {
            Continue(next) => at = next,
            Break(stop) => return (at, stop),
        }
    }
}
