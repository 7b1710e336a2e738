//! What a line can ask for.

use std::cmp::Ordering;
use std::ops::Range;
use std::rc::Rc;

use strum::{IntoStaticStr, VariantArray};

use super::lexer::Token;
use super::{
    CodeChoice, ForestLiteral, HeapLiteral, JudgeFormat, RecordedCall, Result, ScriptError,
};
use crate::common::direction::Direction;
use crate::common::graph::Graph;
use crate::common::item::{Item, Key};
use crate::common::random::Seed;
use crate::common::settings::Changes;
use crate::common::symbols::Symbols;
use crate::heap::Operation;
use crate::heap::array::Mistake;

#[derive(Clone, Debug)]
pub enum Command {
    Configure(Configure),
    Mutate(Mutation),
    Query(Query),
    Judge(JudgeCommand),
    Show(Show),
    Control(Box<Control>),
    /// A line with this error in it, which is kept so that it can be corrected.
    Unreadable(ScriptError),
}

/// Says which heaps there are, and what rules they follow.
#[derive(Clone, Debug)]
pub enum Configure {
    New(Changes),
    /// `new … as NAME`.
    Add(Changes, Rc<str>),
    /// One heap, or several that each command then goes to in turn.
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

/// Changes what a heap holds, or where.
#[derive(Clone, Debug, IntoStaticStr)]
pub enum Mutation {
    Insert(Vec<Item>),
    Build(Vec<Item>),
    Load(Vec<Item>),
    /// A `load` whose text may be a forest's.
    LoadTrees(Box<HeapLiteral>),
    Merge(Vec<Item>),
    Meld(Box<HeapLiteral>),
    Random {
        count: usize,
        seed: Option<u64>,
    },
    Replace(Item),
    PushPop(Item),
    /// `end` is the one that `extract-min` or `extract-max` insists on.
    Pop {
        count: usize,
        end: Option<Direction>,
    },
    /// With the order that a name such as `BUILD-MIN-HEAP` is for.
    Heapify(Option<Direction>),
    /// So many rounds, or all.
    Sort(Option<usize>),
    SiftUp(Box<NodeRef>),
    /// With the order that a name such as `MIN-HEAPIFY` is for.
    SiftDown(Box<NodeRef>, Option<Direction>),
    Swap(Box<[NodeRef; 2]>),
    /// With how `increase-key` or `decrease-key` says that the new key stands to the old.
    Update(Box<NodeRef>, Item, Option<Ordering>),
    Delete(Box<NodeRef>),
    Move(Rc<str>, Rc<str>),
    Counterexample(Option<Operation>),
    Ran(Rc<RecordedCall>),
    Apply(Rc<Application>),
}

/// An algorithm that a heap is for.
#[derive(Debug)]
pub enum Application {
    /// With the vertex to start from, and the bytes of the line that name it.
    Search(Search, Rc<str>, Range<usize>),
    Huffman(Rc<Symbols>),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Search {
    Dijkstra(Queueing),
    Prim,
}

/// How a search keeps its heap up to date.
#[derive(Clone, Copy, Debug, PartialEq, Eq, IntoStaticStr)]
#[strum(serialize_all = "lowercase")]
pub enum Queueing {
    /// A vertex is inserted when it is first reached, and its key is then decreased.
    Decrease,
    /// A vertex is inserted again for each better way, and its stale entries are skipped.
    Lazy,
    /// Every vertex is inserted at the start, at ∞.
    All,
}

/// Prints or checks something, and leaves the heaps as they are.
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
    Cost(Operation),
    CostKinds,
    CostQueues,
    Walk(Box<WalkOrder>),
    Range(Box<NodeRef>),
    Expect(String),
}

#[derive(Clone, Debug)]
pub enum JudgeCommand {
    Request(&'static JudgeFormat, JudgeRequest),
    Drain,
    /// `drain off`: the queue stays as it is at the end of the file.
    KeepQueue,
}

/// Directs the lecture, and neither changes a heap nor prints.
#[derive(Clone, Debug)]
pub enum Show {
    Say(String),
    Pace(Pace),
    Present(bool),
    View(View),
    Annotate(Annotation),
    Code(CodeChoice),
    /// Lights this line of the listing, counting from 1.
    CodeLine(usize),
    Highlight(Option<Box<HighlightTarget>>),
    Look(Box<NodeRef>),
    Slide(Rc<str>),
    Note(Option<Rc<str>>),
    Ask,
    Quiz(bool),
    Practice(Box<Assignment>),
}

impl Command {
    /// Whether a queue that is drained at the end of its file still awaits that after this command.
    /// `None` if the command makes no difference.
    pub fn awaits_drain(&self) -> Option<bool> {
        use Mutation::{
            Build, Counterexample, Insert, Load, LoadTrees, Meld, Merge, PushPop, Random,
        };
        match self {
            Self::Judge(JudgeCommand::Request(judge, _)) => Some(judge.drains),
            Self::Judge(JudgeCommand::Drain | JudgeCommand::KeepQueue)
            | Self::Configure(
                Configure::New(_) | Configure::Add(..) | Configure::Use(_) | Configure::Clear,
            )
            | Self::Mutate(
                Build(_)
                | Load(_)
                | Insert(_)
                | LoadTrees(_)
                | Merge(_)
                | Meld(_)
                | PushPop(_)
                | Random { .. }
                | Counterexample(_)
                | Mutation::Apply(_),
            ) => Some(false),
            Self::Configure(_)
            | Self::Mutate(_)
            | Self::Query(_)
            | Self::Show(_)
            | Self::Control(_)
            | Self::Unreadable(_) => None,
        }
    }

    /// Whether it can run with no line before it, on an empty heap that has no name.
    pub fn may_come_first(&self) -> bool {
        use Mutation::{
            Apply, Counterexample, Delete, Meld, Move, Replace, SiftDown, SiftUp, Swap, Update,
        };
        match self {
            Self::Mutate(Apply(application)) => matches!(**application, Application::Huffman(_)),
            // Words after `meld` are names of heaps, of which there are none yet.
            Self::Mutate(Meld(literal)) => {
                literal.items().first().is_some_and(|item| !matches!(item.key(), Key::Word(_)))
            }
            Self::Mutate(mutation) => !matches!(
                mutation,
                SiftUp(_)
                    | SiftDown(..)
                    | Swap(_)
                    | Update(..)
                    | Delete(_)
                    | Replace(_)
                    | Move(..)
                    | Counterexample(_)
            ),
            Self::Query(query) => !matches!(
                query,
                Query::Counts
                    | Query::Walk(_)
                    | Query::Range(_)
                    | Query::Exam(
                        ExamQuestion::Where { len: None, .. } | ExamQuestion::LastInserted
                    )
            ),
            Self::Show(show) => !matches!(show, Show::Highlight(_) | Show::Look(_)),
            Self::Configure(change) => !matches!(change, Configure::Use(_)),
            Self::Judge(_) => true,
            Self::Control(_) | Self::Unreadable(_) => false,
        }
    }

    /// Whether it only sets the stage, so that a list after it is still the heap's first contents.
    pub fn is_preparation(&self) -> bool {
        match self {
            Self::Configure(change) => !matches!(change, Configure::Use(_) | Configure::Clear),
            Self::Show(show) => {
                !matches!(show, Show::Highlight(_) | Show::Look(_) | Show::Ask | Show::Practice(_))
            }
            Self::Mutate(_)
            | Self::Query(_)
            | Self::Judge(_)
            | Self::Control(_)
            | Self::Unreadable(_) => false,
        }
    }

    /// Whether only the heap that it meets can show if its wording has one reading.
    pub fn may_be_misworded(&self) -> bool {
        match self {
            Self::Mutate(Mutation::Pop { end, .. }) | Self::Query(Query::Peek(_, end)) => {
                end.is_some()
            }
            Self::Mutate(Mutation::Update(node, _, claim)) => node.is_argument || claim.is_some(),
            Self::Mutate(
                Mutation::SiftUp(node) | Mutation::SiftDown(node, _) | Mutation::Delete(node),
            )
            | Self::Query(Query::Range(node)) => node.is_argument,
            Self::Mutate(Mutation::Swap(nodes)) => nodes[0].is_argument,
            _ => false,
        }
    }

    /// Whether it prints what a program's call would return: an item, a size or the array.
    pub fn prints_a_value(&self) -> bool {
        use Mutation::{Pop, PushPop, Replace};
        matches!(
            self,
            Self::Mutate(Pop { .. } | Replace(_) | PushPop(_))
                | Self::Query(Query::Peek(..) | Query::Print(_) | Query::Size | Query::IsEmpty)
                | Self::Judge(JudgeCommand::Request(_, JudgeRequest::Serve))
        )
    }

    /// Whether it changes how the lesson is given and nothing else, and so may be typed at any step.
    pub fn is_staging(&self) -> bool {
        matches!(self, Self::Show(Show::Pace(_) | Show::Present(_) | Show::View(_) | Show::Code(_)))
    }

    /// Whether it puts something new on view at once, which a caption just before it speaks of.
    pub fn sets_the_scene(&self) -> bool {
        matches!(
            self,
            Self::Configure(Configure::New(_) | Configure::Add(..) | Configure::Graph(_))
                | Self::Mutate(Mutation::Load(_) | Mutation::LoadTrees(_))
                | Self::Query(Query::Cost(_) | Query::CostKinds | Query::CostQueues)
                | Self::Show(
                    Show::Highlight(_)
                        | Show::Look(_)
                        | Show::Slide(_)
                        | Show::Note(_)
                        | Show::View(_)
                        | Show::Annotate(_)
                        | Show::Code(_)
                )
        )
    }

    /// Whether each of several heaps in use does it in turn.
    pub fn goes_to_each(&self) -> bool {
        match self {
            Self::Configure(change) => matches!(change, Configure::Set { .. } | Configure::Clear),
            Self::Mutate(mutation) => !matches!(mutation, Mutation::Move(..)),
            Self::Query(query) => matches!(
                query,
                Query::Peek(..)
                    | Query::Print(_)
                    | Query::Size
                    | Query::IsEmpty
                    | Query::Check
                    | Query::Counts
                    | Query::Walk(_)
                    | Query::Range(_)
            ),
            Self::Judge(_) => true,
            Self::Show(_) | Self::Control(_) | Self::Unreadable(_) => false,
        }
    }

    /// The items written in it.
    pub fn items(&self) -> &[Item] {
        match self {
            Self::Mutate(mutation) => mutation.items(),
            Self::Query(Query::Compare(items)) => items,
            Self::Query(Query::CheckTree(tree)) => &tree.items,
            Self::Judge(JudgeCommand::Request(_, JudgeRequest::Enter(item))) => {
                std::slice::from_ref(item)
            }
            Self::Configure(_)
            | Self::Query(_)
            | Self::Judge(_)
            | Self::Show(_)
            | Self::Control(_)
            | Self::Unreadable(_) => &[],
        }
    }
}

impl Mutation {
    pub const POP: Self = Self::Pop { count: 1, end: None };

    /// The items written in it.
    pub fn items(&self) -> &[Item] {
        match self {
            Self::Insert(items) | Self::Build(items) | Self::Load(items) | Self::Merge(items) => {
                items
            }
            Self::Replace(item) | Self::PushPop(item) | Self::Update(_, item, _) => {
                std::slice::from_ref(item)
            }
            Self::LoadTrees(literal) | Self::Meld(literal) => literal.items(),
            Self::Random { .. }
            | Self::Pop { .. }
            | Self::Heapify(_)
            | Self::Sort(_)
            | Self::SiftUp(_)
            | Self::SiftDown(..)
            | Self::Swap(_)
            | Self::Delete(_)
            | Self::Move(..)
            | Self::Counterexample(_)
            | Self::Ran(_)
            | Self::Apply(_) => &[],
        }
    }
}

/// How far one press goes, or how far apart the frames of an export are.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "lowercase")]
pub enum Pace {
    #[default]
    Step,
    /// To each swap, and to the end of each line.
    Swap,
    /// To the end of each sift, and of each line.
    Sift,
    Line,
}

/// Which of a heap's two pictures are shown.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "lowercase")]
pub enum View {
    Tree,
    /// For a forest, its text form.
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

#[derive(Clone, Debug)]
pub enum WalkOrder {
    Preorder,
    Inorder,
    Postorder,
    Levels,
    /// In preorder, the keys that belong above this one.
    Above(Item),
}

/// What `highlight` names.
#[derive(Clone, Debug)]
pub enum HighlightTarget {
    Nodes(Vec<NodeRef>),
    Level(usize),
    Leaves,
    Parents,
    Subtree(NodeRef),
    Path(NodeRef),
}

/// An exam's question, which is answered by reasoning.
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
    /// With parentheses: in the judge's form if the queue is an exercise's that has one.
    Call,
}

/// A line of an exercise format.
#[derive(Clone, Debug)]
pub enum JudgeRequest {
    /// A header saying how many lines follow.
    Announce(usize),
    Enter(Item),
    Serve,
    ServeSilently,
}

/// What `practice` was asked to pose.
#[derive(Clone, Debug)]
pub struct Assignment {
    pub operation: Operation,
    /// Empty to have them generated.
    pub items: Vec<Item>,
    pub seed: Option<Seed>,
}

/// Commands about the screen rather than the heap. Scripts cannot hold them.
#[derive(Clone, Debug)]
pub enum Control {
    /// With no name, where files are picked rather than named.
    Open(Option<String>),
    Samples,
    Reload,
    Save(String),
    Export(String),
    Share,
    Describe(Option<NodeRef>),
    Edit(Edit),
    Undo,
    Resume,
    Speed(Option<u8>),
    Motion(bool),
    Theme(ThemeName),
    Help(String),
    Quit,
}

#[derive(Clone, Debug)]
pub struct Edit {
    /// With none, it is the line on view.
    pub line: Option<usize>,
    /// The new text, and the byte of the command that it starts at. With none, it is asked for.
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

/// A way of naming one item of the heap.
#[derive(Clone, Debug)]
pub struct NodeRef {
    pub target: Target,
    pub span: Range<usize>,
    /// Whether it is the argument of a call, where programs write an index.
    pub is_argument: bool,
}

#[derive(Clone, Debug)]
pub enum Target {
    /// The number that its heap knows it by. Only a generated problem names a node so.
    Id(usize),
    Index(usize),
    /// A key, a label, or both.
    Name(Item),
}

impl NodeRef {
    /// Of the digits of an index.
    pub(super) fn by_index(digits: Token<'_>) -> Result<Self> {
        let index = digits.text.parse().map_err(|_| digits.unexpected("an index"))?;
        Ok(Self { target: Target::Index(index), span: digits.span(), is_argument: false })
    }
    pub fn by_id(id: usize) -> Self {
        Self { target: Target::Id(id), span: 0..0, is_argument: false }
    }
}
