//! Display text for each library heap that heapstep imitates, and for each deliberately wrong algorithm.

use crate::heap::array::{Library, Mistake};

impl Library {
    pub fn title(self) -> &'static str {
        match self {
            Self::Textbook => "the textbook",
            Self::Python => "Python's heapq",
            Self::Cpp => "C++'s std heap",
            Self::LibCpp => "libc++'s std heap",
            Self::LibCpp22 => "libc++ 22's std heap",
            Self::Weiss => "Weiss's book",
            Self::Rust => "Rust's BinaryHeap",
            Self::Dotnet => ".NET's PriorityQueue",
            Self::Java => "Java's PriorityQueue",
            Self::Go => "Go's container/heap",
        }
    }
}

impl Mistake {
    pub fn summary(self) -> &'static str {
        match self {
            Self::OneSwap => "a sift stops after its first swap",
            Self::LeftChild => "sift-down looks only at the left child",
            Self::TopDown => "heapify starts at the root",
            Self::NoSiftUp => "delete and update only sift down",
            Self::WrongParent => "sift-up uses the other base's parent formula",
            Self::SkipsLast => "sift-down ignores the last slot",
            Self::ShiftsArray => "pop shifts the whole array left",
        }
    }
}
