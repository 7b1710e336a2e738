//! The kinds of heap.

use strum::{IntoStaticStr, VariantArray};

#[derive(Clone, Copy, Debug, PartialEq, Eq, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "lowercase")]
pub enum Kind {
    /// The usual heap in an array, of any arity.
    Binary,
    MinMax,
    Leftist,
    Skew,
    #[strum(serialize = "skew-whole-path")]
    SkewWholePath,
    Pairing,
    Binomial,
    Fibonacci,
}

impl Kind {
    /// Whether it is made of linked nodes, and has no array.
    pub fn is_forest(self) -> bool {
        !matches!(self, Self::Binary | Self::MinMax)
    }

    /// Whether each linked node has a left and a right place for a child.
    pub fn has_sides(self) -> bool {
        matches!(self, Self::Leftist | Self::Skew | Self::SkewWholePath)
    }

    /// Whether it has several trees between two operations.
    pub fn has_many_trees(self) -> bool {
        matches!(self, Self::Binomial | Self::Fibonacci)
    }

    /// Whether the two keep the same shapes, so that one can be melded into the other.
    pub fn melds_with(self, other: Self) -> bool {
        self.title() == other.title()
    }

    /// As it stands before the word "heap".
    pub fn title(self) -> &'static str {
        match self {
            Self::MinMax => "min-max",
            Self::SkewWholePath => "skew",
            Self::Fibonacci => "Fibonacci",
            other => other.into(),
        }
    }
}
