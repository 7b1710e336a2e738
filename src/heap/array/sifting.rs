//! Runs the loops that a [`Route`] names, and tells why each one ended.

use std::ops::Range;

use super::{ArrayEdit, ArrayStep, ObservedArray, Rise, Route, Sift, SiftEnd, Sink, SwapKind};
use crate::heap::{Observer, Order};

impl<T: Clone, O: Order<T>, W: Observer<ArrayStep<T>, ArrayEdit<T>>> ObservedArray<'_, T, O, W> {
    /// Sifts the item at `from`, and returns where it stopped and why. An item that has moved in one
    /// direction cannot need to move in the other, so the second loop runs only if the first did not move
    /// it.
    pub(super) fn follow(&mut self, route: Route, from: usize) -> (usize, SiftEnd) {
        let first = match route {
            Route::Up(rise) | Route::UpElseDown(rise, _) => self.rise(rise, from),
            Route::Down(sink) | Route::DownElseUp(sink, _) => self.sink(sink, from),
        };
        let second = match route {
            Route::UpElseDown(_, sink) if first.0 == from => self.sink(sink, from),
            Route::DownElseUp(_, rise) if first.0 == from => self.rise(rise, from),
            _ => return first,
        };
        let is_in_order = second.0 == from
            && route.sink() == Some(Sink::Textbook)
            && route.rise() != Some(Rise::WrongParent);
        if is_in_order { (from, SiftEnd::Between) } else { second }
    }

    fn rise(&mut self, how: Rise, from: usize) -> (usize, SiftEnd) {
        let at = match how {
            Rise::Textbook => self.sift_up(from),
            Rise::Once => self.sift_up_once(from),
            Rise::WrongParent => self.sift_up_by_wrong_parent(from),
        };
        match how {
            Rise::Once if at != from => (at, SiftEnd::GaveUpRising),
            _ if at == 0 => (at, SiftEnd::Top),
            _ if self.method.supposed_parent(at).is_none() => (at, SiftEnd::GaveUpRising),
            _ => (at, SiftEnd::UnderParent),
        }
    }

    fn sink(&mut self, how: Sink, from: usize) -> (usize, SiftEnd) {
        let at = match how {
            Sink::Textbook => self.sift_down(from),
            Sink::RightOnTie => self.sift_down_rightwards(from),
            Sink::PastEquals => self.sift_down_past_equals(from),
            Sink::DiveLeft => self.dive_and_climb(from, Self::best_child),
            Sink::DiveRight => self.dive_and_climb(from, Self::last_best_child),
            Sink::Once => self.sift_down_once(from),
            Sink::LeftOnly => self.sift_down_left(from),
            Sink::SkipsLast => self.sift_down_short(from),
        };
        match how {
            Sink::Once if at != from => (at, SiftEnd::GaveUpSinking),
            _ if how.dives() && at != from => (at, SiftEnd::UnderParent),
            _ if self.children(at).is_empty() => (at, SiftEnd::Leaf),
            Sink::SkipsLast if self.children_but_last(at).is_empty() => {
                (at, SiftEnd::GaveUpSinking)
            }
            _ if how.dives() => (at, SiftEnd::Top),
            _ => (at, SiftEnd::OverChild(self.challenger)),
        }
    }
}

impl<T: Clone, O: Order<T>, W: Observer<ArrayStep<T>, ArrayEdit<T>>> Sift
    for ObservedArray<'_, T, O, W>
{
    fn parent(&self, at: usize) -> Option<usize> {
        (**self).parent(at)
    }

    fn children(&self, at: usize) -> Range<usize> {
        (**self).children(at)
    }

    #[inline]
    fn outranks(&mut self, challenger: usize, holder: usize) -> bool {
        let wins = self.order.outranks(&self.items[challenger], &self.items[holder]);
        self.compared(challenger, holder, wins)
    }

    #[inline(always)]
    fn swap(&mut self, from: usize, to: usize) {
        self.swap_as(if to < from { SwapKind::Rise } else { SwapKind::Sink }, from, to);
    }
}
