//! How real libraries differ from the textbook.

use strum::{IntoStaticStr, VariantArray};

use super::{Arity, Rise, Route, Sink};
use crate::heap::{Kind, Operation};

/// The library or textbook whose heap is imitated.
#[derive(Clone, Copy, Debug, PartialEq, Eq, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "lowercase")]
pub enum Library {
    Textbook,
    Python,
    /// libstdc++ and MSVC.
    Cpp,
    #[strum(serialize = "libc++")]
    LibCpp,
    #[strum(serialize = "libc++22")]
    LibCpp22,
    Rust,
    Java,
    Go,
    Dotnet,
    /// Weiss's book. Its binary heap is the same as `Textbook`; only its linked heaps differ.
    Weiss,
}

impl Library {
    /// The arity that the library is written for, or `None` if its algorithms take any arity.
    pub fn arity(self) -> Option<Arity> {
        match self {
            Self::Textbook | Self::Weiss => None,
            Self::Dotnet => Arity::new(4),
            _ => Some(Arity::BINARY),
        }
    }
    /// Whether the library has heaps of this kind.
    pub fn has_kind(self, kind: Kind) -> bool {
        matches!(
            (self, kind.family()),
            (Self::Textbook, _)
                | (_, Kind::Binary)
                | (Self::Weiss, Kind::Leftist | Kind::Skew | Kind::Binomial)
        )
    }

    /// Whether the library has this operation. If not, the textbook's algorithm is used.
    pub fn has(self, operation: Operation) -> bool {
        use Operation::{Delete, Heapify, Insert, Pop, PushPop, Replace, Sort, Update};
        matches!(
            (self, operation),
            (Self::Textbook | Self::Weiss, _)
                | (_, Insert | Pop | Heapify)
                | (Self::Python | Self::Dotnet, Replace | PushPop)
                | (Self::Cpp | Self::LibCpp | Self::LibCpp22, Sort)
                | (Self::Rust, Sort | Replace)
                | (Self::Java, Delete)
                | (Self::Go, Delete | Update | Replace)
        )
    }

    pub fn route(self, operation: Operation) -> Route {
        use Operation::{Delete, Insert, Pop, Update};
        let library = if self.has(operation) { self } else { Self::Textbook };
        match (library, operation) {
            (_, Insert) => Route::Up(Rise::Textbook),
            (Self::Textbook | Self::Weiss, Delete | Update) => {
                Route::UpElseDown(Rise::Textbook, Sink::Textbook)
            }
            (_, Delete | Update) => Route::DownElseUp(Sink::Textbook, Rise::Textbook),
            (Self::Python | Self::Cpp, _) | (Self::Rust, Pop) => Route::Down(Sink::DiveRight),
            (Self::LibCpp | Self::LibCpp22, Operation::Heapify) => Route::Down(Sink::PastEquals),
            (Self::LibCpp | Self::LibCpp22, _) => Route::Down(Sink::DiveLeft),
            (Self::Rust, _) => Route::Down(Sink::RightOnTie),
            (Self::Textbook | Self::Weiss | Self::Java | Self::Go | Self::Dotnet, _) => {
                Route::Down(Sink::Textbook)
            }
        }
    }
}
