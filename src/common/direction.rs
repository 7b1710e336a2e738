//! Whether a heap is a min-heap or a max-heap, and the words that messages use for each.

use strum::{IntoStaticStr, VariantArray};

#[derive(Clone, Copy, Debug, PartialEq, Eq, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "lowercase")]
pub enum Direction {
    Min,
    Max,
}

impl Direction {
    pub fn opposite(self) -> Self {
        match self {
            Self::Min => Self::Max,
            Self::Max => Self::Min,
        }
    }

    /// `smaller` in a min-heap and `larger` in a max-heap: how a parent's key compares with its child's.
    pub fn better(self) -> &'static str {
        match self {
            Self::Min => "smaller",
            Self::Max => "larger",
        }
    }

    pub fn extreme(self) -> &'static str {
        match self {
            Self::Min => "minimum",
            Self::Max => "maximum",
        }
    }

    pub fn best(self) -> &'static str {
        match self {
            Self::Min => "smallest",
            Self::Max => "largest",
        }
    }
}
