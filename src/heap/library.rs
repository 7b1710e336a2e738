//! How real libraries differ from the textbook: which route each operation takes.

use super::{Route, Tie};

/// Whose heap to imitate.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Library {
    #[default]
    Textbook,
    Python,
    Cpp,
    Rust,
    Java,
    Go,
}

/// What a sift is part of.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Operation {
    Insert,
    Pop,
    Heapify,
    Sort,
    Replace,
    PushPop,
    Delete,
    Update,
}

impl Library {
    pub const ALL: [Self; 6] =
        [Self::Textbook, Self::Python, Self::Cpp, Self::Rust, Self::Java, Self::Go];

    /// Whether the library offers this. Where it does not, the textbook stands in.
    pub fn has(self, operation: Operation) -> bool {
        use Operation::{Delete, Heapify, Insert, Pop, PushPop, Replace, Sort, Update};
        matches!(
            (self, operation),
            (Self::Textbook, _)
                | (_, Insert | Pop | Heapify)
                | (Self::Python, Replace | PushPop)
                | (Self::Cpp, Sort)
                | (Self::Rust, Sort | Replace)
                | (Self::Java, Delete)
                | (Self::Go, Delete | Update | Replace)
        )
    }

    #[inline]
    pub fn route(self, operation: Operation) -> Route {
        let library = if self.has(operation) { self } else { Self::Textbook };
        match (library, operation) {
            (_, Operation::Insert) => Route::Up,
            (Self::Textbook, Operation::Delete | Operation::Update) => Route::UpElseDown,
            (_, Operation::Delete | Operation::Update) => Route::DownElseUp,
            (Self::Python | Self::Cpp, _) | (Self::Rust, Operation::Pop) => Route::Dive,
            (Self::Rust, _) => Route::Down(Tie::Right),
            (Self::Textbook | Self::Java | Self::Go, _) => Route::Down(Tie::Left),
        }
    }
}
