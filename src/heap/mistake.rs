//! Wrong algorithms, on purpose. They misuse the same single moves that the right ones are made of.

use std::ops::ControlFlow::{Break, Continue};

use super::sift::{Rest, Sifter, repeat};
use super::{Observer, Order, Route, Shape, Stop, Tie};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mistake {
    /// A sift stops after its first swap.
    OneSwap,
    /// Sift-down looks only at the left child.
    LeftChild,
    /// Heapify visits the parents from the root on.
    TopDown,
    /// Delete and update only sift down.
    NoSiftUp,
}

impl Mistake {
    pub const ALL: [Self; 4] = [Self::OneSwap, Self::LeftChild, Self::TopDown, Self::NoSiftUp];

    /// Sifts as someone with this misconception would, where `route` is the right way.
    #[cold]
    pub(super) fn follow<T, O: Order<T>, S: Shape, W: Observer<T>>(
        self,
        mut sifter: Sifter<'_, T, O, S, W>,
        route: Route,
        from: usize,
    ) -> Rest {
        let either_way = matches!(route, Route::UpElseDown | Route::DownElseUp);
        match self {
            Self::OneSwap => {
                let rose = (either_way || route == Route::Up).then(|| sifter.rise_once(from));
                let progress = match rose {
                    Some(progress) if progress.is_continue() || !either_way => progress,
                    _ => sifter.sink_once(from, Tie::Left),
                };
                match progress {
                    Continue(at) => (at, Stop::GaveUp),
                    Break(stop) => (from, stop),
                }
            }
            Self::LeftChild if route != Route::Up => {
                if either_way
                    && let rest = sifter.follow(Route::Up, from)
                    && rest.0 != from
                {
                    return rest;
                }
                repeat(from, |at| {
                    let left = sifter.shape.children(at, sifter.items.len()).next();
                    sifter.sink_past(at, left)
                })
            }
            Self::NoSiftUp if either_way => sifter.follow(Route::Down(Tie::Left), from),
            Self::LeftChild | Self::NoSiftUp | Self::TopDown => sifter.follow(route, from),
        }
    }
}
