//! The rules that a worksheet states for each kind of heap, because textbooks differ. `docs/kinds.md` has them
//! in full, and `tests/program/sheet_rules` solves worksheets using only these sentences.

use super::matters::Matter::{Build, Change, Delete, Insert, Meld, Merge, Pop, PushPop, Worsening};
use super::matters::{Matter, Matters};
use crate::common::settings::Settings;
use crate::heap::Kind;
use crate::heap::array::Library;

#[derive(Clone, Copy)]
struct Rule {
    words: &'static str,
    /// The rule is printed if a question involves one of these operations, or always if the list is empty.
    matters: &'static [Matter],
    is_for_ties: bool,
}

const fn always(words: &'static str) -> Rule {
    when(&[], words)
}

const fn when(matters: &'static [Matter], words: &'static str) -> Rule {
    Rule { words, matters, is_for_ties: false }
}

const fn on_a_tie(matters: &'static [Matter], words: &'static str) -> Rule {
    Rule { words, matters, is_for_ties: true }
}

const GAP: Rule =
    when(&[Pop, Delete], "When the last key moves into a gap, that does not count as a swap.");

const BINARY: &[Rule] = &[
    GAP,
    on_a_tie(&[], "A rising key stops below an equal key."),
    on_a_tie(
        &[PushPop],
        "In an insert and pop with one sift, a new key that equals the root comes out at once.",
    ),
];

const MIN_MAX: &[Rule] = &[
    always(
        "A key rises by grandparents, after one look at its parent, and sinks by its best child \
         or grandchild.",
    ),
    when(&[Build], "A build sinks from the last parent to the root."),
    GAP,
    when(
        &[Delete, Change],
        "After a delete or a change of key, the key in that slot rises if it can. Then the key \
         that is now in that slot sinks.",
    ),
    on_a_tie(
        &[],
        "Equal keys never swap, and of several equal choices the first in the array is taken.",
    ),
];

const LEFTIST: &[Rule] = &[
    always("Children swap only where that would fail."),
    when(&[Delete, Change], "They also swap above a deleted or cut node, wherever that is needed."),
];

const SKEW: &[Rule] =
    &[always("They swap only at a root that wins a comparison, and not in what is left over.")];

const WHOLE_PATH: &[Rule] = &[
    always("They swap all along the new right path, but for its last node."),
    when(&[Pop, Delete], "A meld with an empty tree swaps nothing."),
];

const JOINS: &[Rule] = &[
    always(
        "A meld merges the two right paths until one runs out, and a pop melds the root's \
         children.",
    ),
    when(&[Delete], "A delete puts that meld in the node's place."),
    when(
        &[Build],
        "A build keeps a queue of trees. It melds the first two and puts the result at the \
         back, until one is left.",
    ),
    when(
        &[Change],
        "If a changed key beats its parent, its subtree is cut off and melded with the heap.",
    ),
    on_a_tie(
        &[],
        "The first tree of a meld is this heap, the left child, or the front of the queue.",
    ),
];

const JOIN_TIES: &[Rule] = &[on_a_tie(
    &[],
    "Of two equal roots, the first tree's wins. Further down, a tie goes to the tree that \
         won the comparison before.",
)];

const WEISS_JOIN_TIES: &[Rule] = &[
    on_a_tie(&[Insert], "But in an insert the new node is the first tree."),
    on_a_tie(
        &[],
        "Of two equal roots, the second tree's wins. Further down, a tie goes to the tree that \
         lost the comparison before.",
    ),
];

const FIRST_CHILD: Rule =
    always("Of two roots that link, the loser becomes the winner's first child, at the left.");
const INSERTS: Rule = when(&[Build], "A build inserts from the left.");
const LEFTMOST: &str = "Of equal roots, the leftmost counts as the best.";

const PAIRING: &[Rule] = &[
    when(
        &[Pop, Delete],
        "A pop links the children in pairs from the left, and then the last two trees again and \
         again.",
    ),
    when(&[Delete], "A delete cuts the subtree, pops it, and links what is left with the heap."),
    when(
        &[Change],
        "Unless a changed key gets worse, its subtree is always cut off and linked with the heap.",
    ),
    FIRST_CHILD,
    on_a_tie(
        &[],
        "Of two equal roots, the left one wins. The heap stands to the left of any tree that is \
         linked with it.",
    ),
    INSERTS,
];

const BINOMIAL: &[Rule] = &[
    always("Roots stand by rising degree. Of three trees of one degree, the carry stays."),
    FIRST_CHILD,
    on_a_tie(&[], "Of two equal roots that link, a carry wins."),
];

const WEISS_BINOMIAL: &[Rule] = &[
    always(
        "Roots stand by rising degree, and so do children: the loser of a link becomes the \
         winner's last child.",
    ),
    always(
        "Of three trees of one degree, the carry links with the first heap's tree in a meld, \
         and with the removed root's child in a pop.",
    ),
    on_a_tie(&[], "Of two equal roots that link, a carry loses."),
];

const EVERY_BINOMIAL: &[Rule] = &[
    on_a_tie(&[], "If neither is a carry, the one that was already a root of this heap wins."),
    on_a_tie(&[Pop], LEFTMOST),
    when(&[Delete], "A delete first swaps its key up to the root, and then pops that root."),
    when(&[Change], "A changed key swaps upward for as long as it beats its parent."),
    INSERTS,
];

const FIBONACCI: &[Rule] = &[
    always(
        "A new or cut node goes just left of the best root, and a melded heap's roots go at the \
         end.",
    ),
    on_a_tie(&[], LEFTMOST),
    when(&[Change, Delete], "The best root changes only after the whole cascade of cuts."),
    when(
        &[Pop, Delete],
        "A popped root's children take its place, and linking starts just after them, goes \
         right and wraps round.",
    ),
];

const APPENDING_FIBONACCI: &[Rule] = &[
    always(
        "New roots, cut nodes and a popped root's children go at the right end, and linking \
         starts at the left.",
    ),
    on_a_tie(&[Pop], LEFTMOST),
];

const EVERY_FIBONACCI: &[Rule] = &[
    FIRST_CHILD,
    when(&[Pop, Delete], "The winner keeps its place."),
    on_a_tie(
        &[Pop, Delete],
        "Each root in turn links with a visited root of its degree, for as long as there is \
         one. On a tie, the tree whose turn it is wins.",
    ),
    always("A * is a mark, lost only when its node is cut or becomes a child."),
    when(&[Delete], "A delete cuts the node, with any cascade, and then pops it."),
    INSERTS,
];

const EVERY_FOREST: &[Rule] = &[
    when(&[Worsening], "A key that gets worse is deleted and then inserted."),
    when(&[Merge], "Keys that are listed for a meld are inserted one by one, from the left."),
];

const TEXT_FORM: &[Rule] = &[always("In text, a node is followed by its children in parentheses.")];
const BINARY_TEXT_FORM: &[Rule] = &[always(
    "In text, a node is followed by its children in parentheses, with - for a missing one.",
)];

/// Under `fifo`, where equal keys leave in order of arrival, these replace every other rule for ties.
const ARRIVALS: &[Rule] = &[
    when(&[Change], "A changed key keeps its time of arrival."),
    when(&[Meld], "Melded keys arrive last, from the left, and each node before its children."),
];

fn all(settings: Settings) -> Vec<Rule> {
    let is_weiss = settings.like == Library::Weiss;
    let join_ties = if is_weiss { WEISS_JOIN_TIES } else { JOIN_TIES };
    let parts: &[&[Rule]] = match settings.kind {
        Kind::Binary => &[BINARY],
        Kind::MinMax => &[MIN_MAX],
        Kind::Leftist => &[LEFTIST, JOINS, join_ties, EVERY_FOREST, BINARY_TEXT_FORM],
        Kind::Skew => &[SKEW, JOINS, join_ties, EVERY_FOREST, BINARY_TEXT_FORM],
        Kind::SkewWholePath => &[WHOLE_PATH, JOINS, join_ties, EVERY_FOREST, BINARY_TEXT_FORM],
        Kind::Pairing => &[PAIRING, EVERY_FOREST, TEXT_FORM],
        Kind::Binomial if is_weiss => &[WEISS_BINOMIAL, EVERY_BINOMIAL, EVERY_FOREST, TEXT_FORM],
        Kind::Binomial => &[BINOMIAL, EVERY_BINOMIAL, EVERY_FOREST, TEXT_FORM],
        Kind::Fibonacci => &[FIBONACCI, EVERY_FIBONACCI, EVERY_FOREST, TEXT_FORM],
        Kind::FibonacciAppend => &[APPENDING_FIBONACCI, EVERY_FIBONACCI, EVERY_FOREST, TEXT_FORM],
        // Worksheets have no problems on these kinds, which are not heaps.
        Kind::BinaryTree | Kind::Unsorted | Kind::Sorted => &[],
    };
    parts.concat()
}

/// The rules that apply to the operations and keys in `matters`, in the order in which they are printed.
pub fn of(settings: Settings, matters: &Matters) -> impl Iterator<Item = &'static str> {
    let arrivals = if matters.has_ties && settings.fifo { ARRIVALS } else { &[] };
    let has_open_ties = matters.has_ties && !settings.fifo;
    let bears = move |rule: &Rule| {
        (has_open_ties || !rule.is_for_ties)
            && (rule.matters.is_empty() || matters.has_any(rule.matters))
    };
    arrivals.iter().copied().chain(all(settings)).filter(bears).map(|rule| rule.words)
}
