//! The kinds of heap, and how each is built. What users are told of them is in `common/kinds.rs`.

use strum::{IntoStaticStr, VariantArray};

#[derive(Clone, Copy, Debug, PartialEq, Eq, IntoStaticStr)]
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
    #[strum(serialize = "fibonacci-append")]
    FibonacciAppend,
    /// A priority queue in a plain array, which is scanned on each pop.
    Unsorted,
    /// A priority queue in a plain array with its best item last, which shifts on each insert.
    Sorted,
    /// An arbitrary binary tree, as given to `check TREE`. It can be inspected but has no operations.
    BinaryTree,
}

/// The kinds that a user can choose.
impl VariantArray for Kind {
    const VARIANTS: &[Self] = &[
        Self::Binary,
        Self::MinMax,
        Self::Leftist,
        Self::Skew,
        Self::SkewWholePath,
        Self::Pairing,
        Self::Binomial,
        Self::Fibonacci,
        Self::FibonacciAppend,
        Self::Unsorted,
        Self::Sorted,
    ];
}

impl Kind {
    /// Whether this kind of heap is made of linked nodes, and has no array.
    pub fn is_forest(self) -> bool {
        !matches!(self, Self::Binary | Self::MinMax) && !self.is_plain_queue()
    }

    /// Whether this kind is a sorted or unsorted array, and so not a heap at all.
    pub fn is_plain_queue(self) -> bool {
        matches!(self, Self::Unsorted | Self::Sorted)
    }

    /// Whether each linked node has a left and a right place for a child.
    pub fn has_sides(self) -> bool {
        matches!(self, Self::Leftist | Self::Skew | Self::SkewWholePath | Self::BinaryTree)
    }

    /// Whether this kind can have several trees between two operations.
    pub fn has_many_trees(self) -> bool {
        self == Self::Binomial || self.is_lazy()
    }

    /// Whether each node records its null path length.
    pub fn keeps_npl(self) -> bool {
        self == Self::Leftist
    }

    /// Whether this kind postpones linking its trees, and so needs marks and a pointer to its best root.
    pub fn is_lazy(self) -> bool {
        self.family() == Self::Fibonacci
    }

    /// The kind that this is a variant of, or else itself. The kinds of one family allow the same shapes.
    pub fn family(self) -> Self {
        match self {
            Self::SkewWholePath => Self::Skew,
            Self::FibonacciAppend => Self::Fibonacci,
            _ => self,
        }
    }
}
