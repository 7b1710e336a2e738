//! Wrong algorithms, on purpose.

use strum::{IntoStaticStr, VariantArray};

use super::{Edit, Observed, Rise, Route, Sift, Sink, Step};
use crate::heap::{Observer, Order};

#[derive(Clone, Copy, Debug, PartialEq, Eq, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "kebab-case")]
pub enum Mistake {
    OneSwap,
    LeftChild,
    TopDown,
    NoSiftUp,
}

impl Mistake {
    /// The route that someone with this misconception takes in place of the right one.
    pub(super) fn bend(self, right: Route) -> Route {
        let by = |rise, sink| match right {
            Route::Up(_) => Route::Up(rise),
            Route::Down(_) => Route::Down(sink),
            Route::UpElseDown(..) | Route::DownElseUp(..) => Route::UpElseDown(rise, sink),
        };
        match self {
            Self::OneSwap => by(Rise::Once, Sink::Once),
            Self::LeftChild => by(Rise::Textbook, Sink::LeftOnly),
            Self::NoSiftUp => right.sink().map_or(right, Route::Down),
            // Its sifts are right. It is `heapify_order` that goes wrong.
            Self::TopDown => right,
        }
    }
}

impl<T: Clone, O: Order<T>, W: Observer<Step<T>, Edit<T>>> Observed<'_, T, O, W> {
    /// `if` where the textbook has `while`.
    pub(super) fn sift_up_once(&mut self, at: usize) -> usize {
        if let Some(parent) = self.parent(at)
            && self.outranks(at, parent)
        {
            self.swap(at, parent);
            return parent;
        }
        at
    }

    pub(super) fn sift_down_once(&mut self, at: usize) -> usize {
        if let Some(child) = self.best_child(at)
            && self.outranks(child, at)
        {
            self.swap(at, child);
            return child;
        }
        at
    }

    /// The first child where the textbook has the best.
    pub(super) fn sift_down_left(&mut self, mut at: usize) -> usize {
        while let Some(child) = self.children(at).next()
            && self.outranks(child, at)
        {
            self.swap(at, child);
            at = child;
        }
        at
    }
}
