//! Why a command cannot run, or needs a warning. `scene/refusals.rs` puts each into words.

use std::cmp::Ordering;
use std::ops::Range;
use std::rc::Rc;

use super::Setup;
use crate::common::direction::Direction;
use crate::common::item::Item;
use crate::common::sentence::Sentence;
use crate::common::settings::{Conflict, Settings};
use crate::heap::array::{Library, Mistake};
use crate::heap::{Kind, Operation};
use crate::script::{JudgeFormat, ScriptError};

pub type Planned<T = ()> = Result<T, Box<Refusal>>;

#[derive(Clone, Debug)]
pub enum Refusal {
    /// The line is malformed, or its keys or trees are written in a form that this heap cannot take.
    Literal(ScriptError),
    Settings(Conflict),
    /// The range is the bytes of the line that name the node.
    Node(NodeFault, Range<usize>),
    NotForKind(Kind, Lacks),
    /// A judge's queue must start empty, but the heap holds this many items.
    QueueNotEmpty(&'static JudgeFormat, usize),
    /// The heap holds this many items of a judged exercise, whose keys and order cannot be changed.
    QueueIsFixed(&'static JudgeFormat, usize),
    Misnomer(Misnomer),
    /// The command's name, such as `MIN-HEAPIFY`, implies the opposite order to these settings.
    WrongOrder(Settings),
    NoRootToReplace,
    NoSuchLevel {
        level: usize,
        levels: usize,
    },
    NoSuchRank {
        rank: usize,
        len: usize,
        order: Direction,
    },
    /// `last-inserted` needs a valid heap, and the array has this flaw.
    NotMadeByInserts(Sentence),
    /// No heap has the given name. `others` lists the names that exist.
    NoSuchHeap {
        name: Rc<str>,
        others: Vec<String>,
    },
    /// The word after `meld` names no heap, and fails as a key too.
    NeitherHeapNorKey {
        name: Rc<str>,
        as_key: Box<Refusal>,
    },
    MeldIntoItself,
    /// The command cannot be sent to each of the heaps in use.
    NotForSeveral,
    ShapesDiffer {
        name: String,
        ours: Setup,
        theirs: Setup,
    },
    SameHeapTwice,
    NothingToMove(Rc<str>),
    Graph(GraphFault),
    NoMistake,
    NoCounterexample(Mistake, Option<Operation>),
    OverLimit(Limit),
    OnlyAtThePrompt,
    /// An `expect` has failed.
    Unexpected {
        wanted: String,
        printed: Option<String>,
    },
}

impl Refusal {
    /// Whether the command's wording is at fault, so that rewording the line is the only fix.
    pub fn is_of_wording(&self) -> bool {
        matches!(self, Self::Misnomer(_) | Self::Node(NodeFault::KeyOrIndex(_), _))
    }
}

/// A synonym that promises something other than what its command would do.
#[derive(Clone, Copy, Debug)]
pub enum Misnomer {
    /// A heap of this order was asked for its other end.
    WrongEnd(Direction),
    /// A judged exercise's queue was asked for its minimum or maximum, but it serves the other end.
    NotFirstInLine(Direction),
    /// `increase-key` or `decrease-key` would move the key the opposite way, which is the one given here.
    WrongWay(Ordering),
}

/// Why a named node was not found. Indices are as shown, and `slots` are an array's first and last.
#[derive(Clone, Debug)]
pub enum NodeFault {
    EmptyHeap,
    NoIndices(Kind),
    NoSuchIndex {
        index: usize,
        slots: [usize; 2],
    },
    NoSuchName {
        name: Item,
        slots: Option<[usize; 2]>,
    },
    /// Several nodes match the name. `indices` is empty for a linked heap, whose nodes have none.
    Ambiguous {
        name: Item,
        count: usize,
        indices: Vec<usize>,
    },
    Twice,
    /// A call's argument is a key, and also the index of another node.
    KeyOrIndex(usize),
}

/// Why a search cannot run. An edge is given as a script writes it.
#[derive(Clone, Debug)]
pub enum GraphFault {
    NoGraph,
    NoSuchVertex { name: Rc<str>, near: Option<Rc<str>>, span: Range<usize> },
    Negative(String),
    Directed(String),
}

#[derive(Clone, Copy, Debug)]
pub enum Limit {
    Heaps,
    Shifts,
    /// The limit on a linked heap's nodes in a lesson that is stepped through.
    Nodes(Kind),
    Queue,
    History,
}

/// What a command needs, and a kind of heap does not have.
#[derive(Clone, Copy, Debug)]
pub enum Lacks {
    Array,
    Heapsort,
    OneSiftExchange,
    Tree,
    /// Distinct left and right children.
    Sides,
    Indices,
    BinaryShape,
}

#[derive(Clone, Debug)]
pub enum Warning {
    NotAHeap {
        flaw: Sentence,
        kind: Kind,
    },
    UnlikePython(Settings),
    MeasuresWithoutMistake(Mistake),
    /// `compare` always builds binary heaps, though the current heap is of this other kind.
    RacesBinaryHeaps(Kind),
    LibraryLacks(Library, Operation),
    /// A slide is too wide: its longest line has this many columns.
    WideSlide(usize),
}

impl From<ScriptError> for Box<Refusal> {
    fn from(error: ScriptError) -> Self {
        Refusal::Literal(error).into()
    }
}

impl From<Conflict> for Box<Refusal> {
    fn from(conflict: Conflict) -> Self {
        Refusal::Settings(conflict).into()
    }
}

impl From<GraphFault> for Box<Refusal> {
    fn from(fault: GraphFault) -> Self {
        Refusal::Graph(fault).into()
    }
}

impl From<Misnomer> for Box<Refusal> {
    fn from(misnomer: Misnomer) -> Self {
        Refusal::Misnomer(misnomer).into()
    }
}
