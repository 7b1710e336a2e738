//! One descriptor for each kind of heap, with all that users are told about it.

use super::direction::Direction;
use super::sentence::{Sentence, sentence};
use super::settings::Settings;
use crate::heap::Kind;
use crate::heap::array::Library;

pub struct Descriptor {
    /// The kind's name, in the form that goes before the word "heap".
    pub title: &'static str,
    /// The rule that defines the kind, worded to follow "In this heap".
    pub invariant: fn(Direction) -> Sentence,
    /// The hint given to a student who is stuck on a problem with this kind of heap.
    pub hint: &'static str,
    /// The `O()` bounds of insert, pop, meld and decrease. A star means amortized.
    pub bounds: [&'static str; 4],
    /// Three sentences that explain the cost of building from n keys, of n inserts, and of n pops.
    pub costs: [&'static str; 3],
    /// The text of the pseudocode file for this kind of heap.
    pub listing: &'static str,
    /// The names of the helper routines in `listing` that are shown with every operation's pseudocode.
    pub helpers: &'static [&'static str],
}

impl Settings {
    /// The descriptor of the heap's kind. A binomial heap under `like weiss` (Weiss's textbook) has its own.
    pub fn descriptor(self) -> &'static Descriptor {
        match (self.kind, self.like) {
            (Kind::Binomial, Library::Weiss) => &WEISS_BINOMIAL,
            (kind, _) => kind.descriptor(),
        }
    }
}

impl Kind {
    pub fn descriptor(self) -> &'static Descriptor {
        match self {
            Self::Binary | Self::BinaryTree => &BINARY,
            Self::MinMax => &MIN_MAX,
            Self::Leftist => &LEFTIST,
            Self::Skew => &SKEW,
            Self::SkewWholePath => &WHOLE_PATH,
            Self::Pairing => &PAIRING,
            Self::Binomial => &BINOMIAL,
            Self::Fibonacci | Self::FibonacciAppend => &FIBONACCI,
            Self::Unsorted => &UNSORTED,
            Self::Sorted => &SORTED,
        }
    }

    pub fn title(self) -> &'static str {
        self.descriptor().title
    }

    /// The kind's name with an article, such as `a leftist heap` or `an unsorted queue`.
    pub fn a_title(self) -> String {
        let article = if self == Self::Unsorted { "an" } else { "a" };
        format!(
            "{article} {} {}",
            self.title(),
            if self.is_plain_queue() { "queue" } else { "heap" }
        )
    }
}

const BINARY: Descriptor = Descriptor {
    title: "binary",
    invariant: |order| sentence!("the {} key is at the root", order.best()),
    hint: "A key sinks by its better child, for as long as that child beats it.",
    bounds: ["log n", "log n", "n", "log n"],
    costs: [
        "Most nodes are too low to sink far, so it is O(n).",
        "A random key rises little, but at worst each one goes to the root.",
        "The last item usually sinks back to the bottom: O(n log n).",
    ],
    listing: include_str!("../../assets/listings/binary.txt"),
    helpers: &[],
};

const MIN_MAX: Descriptor = Descriptor {
    title: "min-max",
    invariant: |order| {
        sentence!(
            "a node on an even level is the {} of its subtree, and one on an odd level the {}",
            order.best(),
            order.opposite().best()
        )
    },
    hint: "A key climbs by grandparents, and sinks by its best child or grandchild.",
    bounds: ["log n", "log n", "n", "log n"],
    costs: [
        "Most nodes are too low to sink far, so it is O(n).",
        "A random key climbs little, but at worst all n take O(n log n).",
        "The last item sinks two levels at a time: O(n log n).",
    ],
    listing: include_str!("../../assets/listings/minmax.txt"),
    helpers: &["all"],
};

const LEFTIST: Descriptor = Descriptor {
    title: "leftist",
    invariant: |_| "no node's null path is shorter on the left than on the right".into(),
    hint: "The better root wins. Children swap if the null path is shorter on the left.",
    bounds: ["log n"; 4],
    costs: [
        "Trees meld in pairs, and most are small, so it is O(n).",
        "Each new key goes down the right path: O(n log n) at worst.",
        "Each pop melds the root's two subtrees: O(n log n).",
    ],
    listing: include_str!("../../assets/listings/join.txt"),
    helpers: &["join", "leftist"],
};

const SKEW: Descriptor = Descriptor {
    title: "skew",
    invariant: |_| "children swap sides after every merge".into(),
    hint: "The better root wins, and every winner's children swap.",
    bounds: ["log n*"; 4],
    costs: LEFTIST.costs,
    listing: LEFTIST.listing,
    helpers: &["join", "skew"],
};

const WHOLE_PATH: Descriptor = Descriptor {
    hint: "The better root wins. Children swap all along the right path, but for its end.",
    helpers: &["join", "whole path"],
    ..SKEW
};

const LINKS_ONCE: &str = "Each key is linked with the root by one compare, so it is O(n).";
const PAIRING: Descriptor = Descriptor {
    title: "pairing",
    invariant: |order| {
        sentence!("a node has any number of children, and the {} key is at the root", order.best())
    },
    hint: "Link pairs from the left, and then the last two, again and again.",
    bounds: ["1", "log n*", "1", "log n*"],
    costs: [
        LINKS_ONCE,
        LINKS_ONCE,
        "Each pop links the root's children in two passes: O(n log n).",
    ],
    listing: include_str!("../../assets/listings/pairing.txt"),
    helpers: &["link"],
};

const CARRIES: &str = "Each link is a carry in counting to n, so it is O(n).";
const BINOMIAL: Descriptor = Descriptor {
    title: "binomial",
    invariant: |_| "there is at most one tree of each degree".into(),
    hint: "Two trees of one degree link, and the better root wins. Of three, the carry stays.",
    bounds: ["1*", "log n", "log n", "log n"],
    costs: [
        CARRIES,
        CARRIES,
        "Each pop searches the roots, and melds in the children: O(n log n).",
    ],
    listing: include_str!("../../assets/listings/binomial.txt"),
    helpers: &["add", "link"],
};

const WEISS_BINOMIAL: Descriptor = Descriptor {
    hint: "Two trees of one degree link, and the better root wins. A carry always links.",
    helpers: &["add as Weiss does"],
    ..BINOMIAL
};

const PUTS_OFF: &str = "Each key is only compared with the best root, so it is O(n).";
const FIBONACCI: Descriptor = Descriptor {
    title: "Fibonacci",
    invariant: |_| "trees are linked only when a key comes out".into(),
    hint: "Roots of equal degree link. A first lost child marks a node, and a second cuts it.",
    bounds: ["1", "log n*", "1", "1*"],
    costs: [
        PUTS_OFF,
        PUTS_OFF,
        "The first pop links the n roots, and later pops have few: O(n log n).",
    ],
    listing: include_str!("../../assets/listings/fibonacci.txt"),
    helpers: &["cut", "link"],
};

const APPENDS: &str = "A key is only appended, so nothing is compared.";
const UNSORTED: Descriptor = Descriptor {
    title: "unsorted",
    invariant: |_| "an insert appends, and a pop looks at every key".into(),
    hint: "The last item fills the hole.",
    bounds: ["1", "n", "n", "1"],
    costs: [APPENDS, APPENDS, "Each pop looks at every key, so it is quadratic."],
    listing: include_str!("../../assets/listings/queues.txt"),
    helpers: &["unsorted"],
};

const SHIFTS: &str = "Each key passes all that beat it, so at worst it is quadratic.";
const SORTED: Descriptor = Descriptor {
    title: "sorted",
    invariant: |order| sentence!("the keys are in order, with the {} last", order.best()),
    hint: "A key moves left for as long as its left neighbour beats it.",
    bounds: ["n", "1", "n", "n"],
    costs: [SHIFTS, SHIFTS, "The best key is the last, so nothing is compared."],
    helpers: &["sorted"],
    ..UNSORTED
};
