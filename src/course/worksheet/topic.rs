//! The topics that a worksheet can ask about.

use strum::{IntoStaticStr, VariantArray};

use crate::heap::{Kind, Operation};

#[derive(Clone, Copy, Debug, PartialEq, Eq, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "kebab-case")]
pub enum Topic {
    Insert,
    Pop,
    Build,
    Heapsort,
    Delete,
    IsHeap,
    Index,
    Where,
    LastInserted,
    Swaps,
    Meld,
    Dijkstra,
    Huffman,
}

impl Topic {
    pub fn usual(kind: Kind) -> &'static [Self] {
        match kind {
            Kind::Binary => &Self::VARIANTS[..=Self::Index as usize],
            Kind::MinMax => &[Self::Insert, Self::Pop],
            _ => &[Self::Meld, Self::Pop],
        }
    }

    /// The heap operation that the student performs for this topic, if there is one.
    pub fn operation(self) -> Option<Operation> {
        match self {
            Self::Insert => Some(Operation::Insert),
            Self::Pop => Some(Operation::Pop),
            Self::Build => Some(Operation::Heapify),
            Self::Heapsort => Some(Operation::Sort),
            Self::Delete => Some(Operation::Delete),
            Self::Meld => Some(Operation::Meld),
            Self::IsHeap
            | Self::Index
            | Self::Where
            | Self::LastInserted
            | Self::Swaps
            | Self::Dijkstra
            | Self::Huffman => None,
        }
    }
}
