//! Wrong algorithms, on purpose.

use strum::{IntoStaticStr, VariantArray};

use super::{Rise, Route, Sink};

#[derive(Clone, Copy, Debug, PartialEq, Eq, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "kebab-case")]
pub enum Mistake {
    OneSwap,
    LeftChild,
    TopDown,
    NoSiftUp,
    WrongParent,
    SkipsLast,
    ShiftsArray,
}

impl Mistake {
    /// The route that someone with this misconception takes in place of the right one.
    pub(super) fn apply_to(self, right: Route) -> Route {
        let by = |rise, sink| match right {
            Route::Up(_) => Route::Up(rise),
            Route::Down(_) => Route::Down(sink),
            Route::UpElseDown(..) | Route::DownElseUp(..) => Route::UpElseDown(rise, sink),
        };
        match self {
            Self::OneSwap => by(Rise::Once, Sink::Once),
            Self::LeftChild => by(Rise::Textbook, Sink::LeftOnly),
            Self::NoSiftUp => right.sink().map_or(right, Route::Down),
            Self::WrongParent => by(Rise::WrongParent, Sink::Textbook),
            Self::SkipsLast => by(Rise::Textbook, Sink::SkipsLast),
            // These mistakes sift correctly. Their errors are in `heapify_order` and `remove`.
            Self::TopDown | Self::ShiftsArray => right,
        }
    }
}
