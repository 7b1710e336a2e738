//! The commands that a line of input can be parsed into.

use std::cmp::Ordering;
use std::ops::Range;
use std::rc::Rc;

use strum::{IntoStaticStr, VariantArray};

use super::looking::InspectRequest;
use super::node::NodeRef;
use super::{CodeChoice, ForestLiteral, HeapLiteral, JudgeFormat, RecordedCall, ScriptError};
use crate::common::direction::Direction;
use crate::common::graph::Graph;
use crate::common::item::Item;
use crate::common::random::Seed;
use crate::common::settings::Changes;
use crate::common::symbols::Symbols;
use crate::heap::array::Mistake;
use crate::heap::{Kind, Operation};

#[derive(Clone, Debug)]
pub enum Command {
    Configure(Configure),
    Mutate(Mutation),
    Query(Query),
    Judge(JudgeCommand),
    Show(Show),
    Control(Box<Control>),
    /// A line that could not be read, with its error. The line stays in the script, to be edited.
    Unreadable(ScriptError),
}

/// A command that creates, selects or empties a heap, or changes its settings.
#[derive(Clone, Debug)]
pub enum Configure {
    New(Changes),
    /// `new … as NAME`, which adds a named heap.
    Add(Changes, Rc<str>),
    /// The heaps to select. With several, each later command runs on each of them in turn.
    Use(Vec<Rc<str>>),
    Set {
        changes: Changes,
        /// Whether the items stay where they are, even if they are then out of order.
        is_as_is: bool,
    },
    Clear,
    Mistake(Option<Mistake>),
    Graph(Rc<Graph>),
}

/// A command that changes a heap's items or their positions.
#[derive(Clone, Debug, IntoStaticStr)]
pub enum Mutation {
    Insert(Vec<Item>),
    Build(Vec<Item>),
    Load(Vec<Item>),
    /// A `load` whose argument may be written as trees and not as an array.
    LoadTrees(Box<HeapLiteral>),
    Merge(Vec<Item>),
    Meld(Box<HeapLiteral>),
    Random {
        count: usize,
        seed: Option<u64>,
    },
    Replace(Item),
    PushPop(Item),
    /// Pops `count` items. `end` is the order implied by a name such as `extract-min` or `extract-max`.
    Pop {
        count: usize,
        end: Option<Direction>,
    },
    /// Holds the order that a name such as `BUILD-MIN-HEAP` implies.
    Heapify(Option<Direction>),
    /// Heapsort, with how many items to move to the sorted tail, or `None` for all.
    Sort(Option<usize>),
    SiftUp(Box<NodeRef>),
    /// Holds the order that a name such as `MIN-HEAPIFY` implies.
    SiftDown(Box<NodeRef>, Option<Direction>),
    Swap(Box<[NodeRef; 2]>),
    /// The `Ordering` is of the new key to the old, as `increase-key` or `decrease-key` claims it.
    Update(Box<NodeRef>, Item, Option<Ordering>),
    Delete(Box<NodeRef>),
    Move(Rc<str>, Rc<str>),
    Counterexample(Option<Operation>),
    Ran(Rc<RecordedCall>),
    Apply(Rc<Application>),
}

/// An algorithm that uses a heap.
#[derive(Debug)]
pub enum Application {
    /// Holds the start vertex, and the bytes of the line that name it.
    Search(Search, Rc<str>, Range<usize>),
    Huffman(Rc<Symbols>),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Search {
    Dijkstra(Queueing),
    Prim,
}

/// How Dijkstra's or Prim's algorithm keeps its heap up to date.
#[derive(Clone, Copy, Debug, PartialEq, Eq, IntoStaticStr)]
#[strum(serialize_all = "lowercase")]
pub enum Queueing {
    /// A vertex is inserted when it is first reached, and its key is then decreased.
    Decrease,
    /// A vertex is inserted again whenever its key improves, and its stale entries are skipped.
    Lazy,
    /// Every vertex is inserted at the start, at ∞.
    All,
}

/// A command that prints or checks something, and leaves the heaps as they are.
#[derive(Clone, Debug)]
pub enum Query {
    Peek(CallStyle, Option<Direction>),
    Print(CallStyle),
    Size,
    IsEmpty,
    Check,
    CheckTree(Rc<ForestLiteral>),
    Exam(ExamQuestion),
    Counts,
    Compare(Vec<Item>),
    /// The three `cost` commands each hold the largest heap size to measure, if one was given.
    Cost(Operation, Option<usize>),
    CostKinds(Option<usize>),
    CostQueues(Option<usize>),
    Inspect(Box<InspectRequest>),
    Expect(String),
}

#[derive(Clone, Debug)]
pub enum JudgeCommand {
    Request(&'static JudgeFormat, JudgeRequest),
    Drain,
    /// `drain off`: the queue stays as it is at the end of the file.
    KeepQueue,
}

impl JudgeFormat {
    pub(super) fn request(&'static self, request: JudgeRequest) -> Command {
        Command::Judge(JudgeCommand::Request(self, request))
    }
}

/// A command that changes the presentation, and neither changes a heap nor prints.
#[derive(Clone, Debug)]
pub enum Show {
    Say(Rc<str>),
    Pace(Pace),
    Present(bool),
    View(View),
    Annotate(Annotation),
    Code(CodeChoice),
    /// Highlights this line of the code listing, counting from 1.
    CodeLine(usize),
    Highlight(Option<Box<HighlightTarget>>),
    Look(Box<NodeRef>),
    Slide(Rc<str>),
    Note(Option<Rc<str>>),
    Ask,
    Quiz(bool),
    Practice(Box<Assignment>),
}

/// How far one key press advances the lesson, or how far apart the frames of an export are.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, IntoStaticStr, VariantArray,
)]
#[strum(serialize_all = "lowercase")]
pub enum Pace {
    #[default]
    Step,
    /// Stops at each swap, and at the end of each script line.
    Swap,
    /// Stops at the end of each sift, and at the end of each script line.
    Sift,
    Line,
}

/// Whether a heap is drawn as a tree, as an array, or both.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "lowercase")]
pub enum View {
    Tree,
    /// A linked heap has no array, so its one-line text form is shown instead.
    Array,
    #[default]
    Both,
}

/// What `show` adds to the picture.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "lowercase")]
pub enum Annotation {
    Height,
    Depth,
    Size,
    Positions,
    #[default]
    Off,
}

/// The part of a heap that a `highlight` command points at.
#[derive(Clone, Debug)]
pub enum HighlightTarget {
    Nodes(Vec<NodeRef>),
    Level(usize),
    Leaves,
    Parents,
    Subtree(NodeRef),
    Path(NodeRef),
}

/// An exam-style question about a heap, whose answer heapstep works out and prints.
#[derive(Clone, Copy, Debug)]
pub enum ExamQuestion {
    Where { rank: usize, len: Option<usize> },
    LastInserted,
    CountHeaps(usize),
}

/// How `peek` or `print` was written, which decides the form of the answer.
#[derive(Clone, Copy, Debug)]
pub enum CallStyle {
    Plain,
    /// Written with parentheses. During a judged exercise the answer then uses that judge's output format.
    Call,
}

/// A line of input to one of the three judged exercises, such as `PUT` or `SERVED`.
#[derive(Clone, Debug)]
pub enum JudgeRequest {
    /// A header saying how many lines follow.
    Announce(usize),
    Enter(Item),
    Serve,
    ServeSilently,
}

/// The arguments of `practice`, which describe the problem to pose.
#[derive(Clone, Debug)]
pub struct Assignment {
    pub operation: Operation,
    /// The keys to use. If empty, they are generated.
    pub items: Vec<Item>,
    pub seed: Option<Seed>,
    /// How many keys to generate. With none, the seed decides.
    pub len: Option<usize>,
}

/// The arguments that narrow a mixed set of practice problems.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Mix {
    /// The kind of heap to practise on. `None` means the kind now on screen.
    pub kind: Option<Kind>,
    pub direction: Option<Direction>,
    pub topic: Option<Operation>,
    pub seed: Option<Seed>,
}

/// Commands about the screen rather than the heap. Scripts cannot hold them.
#[derive(Clone, Debug)]
pub enum Control {
    /// `None` opens a file picker, on a host that has one.
    Open(Option<String>),
    Samples,
    Reload,
    Save(String),
    Export(String),
    Share,
    HandIn,
    Describe(Option<NodeRef>),
    Edit(EditRequest),
    Undo,
    /// The number or the words of a topic to jump to. If empty, the contents are listed.
    Goto(String),
    Resume,
    Practice(Mix),
    Progress,
    ClearProgress,
    Speed(Option<u8>),
    Motion(bool),
    Theme(ThemeName),
    Help(String),
    Quit,
}

#[derive(Clone, Debug)]
pub struct EditRequest {
    /// The script line to edit. `None` means the current one.
    pub line: Option<usize>,
    /// The new text, and its byte offset in the command. With `None` the user is prompted for it.
    pub text: Option<(String, usize)>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "lowercase")]
pub enum ThemeName {
    Dark,
    Light,
    Mono,
    Ascii,
    Unicode,
}
