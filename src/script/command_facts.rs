//! What is known about a command before it is planned.

use super::{
    Annotation, Application, Command, Configure, ExamQuestion, JudgeCommand, JudgeRequest,
    Mutation, Query, Show,
};
use crate::common::item::{Item, Key};

impl Command {
    /// Whether, after this command, the queue must still be drained at the end of the file. `None` if the
    /// command does not change that.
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

    /// Whether the command can run first in a script, on an empty heap that has no name.
    pub fn may_come_first(&self) -> bool {
        use Mutation::{
            Apply, Counterexample, Delete, Meld, Move, Replace, SiftDown, SiftUp, Swap, Update,
        };
        match self {
            Self::Mutate(Apply(application)) => matches!(**application, Application::Huffman(_)),
            // Words after `meld` would name other heaps, and none exists before the first command.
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
                    | Query::Inspect(_)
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

    /// Whether the command only prepares the lesson, so a list after it is still the heap's first contents.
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

    /// Whether the command's wording could be wrong or ambiguous, depending on the heap that it runs on.
    pub fn may_be_misworded(&self) -> bool {
        match self {
            Self::Mutate(Mutation::Pop { end, .. }) | Self::Query(Query::Peek(_, end)) => {
                end.is_some()
            }
            Self::Mutate(Mutation::Update(node, _, claim)) => node.is_argument || claim.is_some(),
            Self::Mutate(
                Mutation::SiftUp(node) | Mutation::SiftDown(node, _) | Mutation::Delete(node),
            ) => node.is_argument,
            Self::Query(Query::Inspect(request)) => {
                request.node().is_some_and(|node| node.is_argument)
            }
            Self::Mutate(Mutation::Swap(nodes)) => nodes[0].is_argument,
            _ => false,
        }
    }

    /// Whether the command prints what a program's call would return: an item, a size or the array.
    pub fn prints_a_value(&self) -> bool {
        use Mutation::{Pop, PushPop, Replace};
        matches!(
            self,
            Self::Mutate(Pop { .. } | Replace(_) | PushPop(_))
                | Self::Query(Query::Peek(..) | Query::Print(_) | Query::Size | Query::IsEmpty)
                | Self::Judge(JudgeCommand::Request(_, JudgeRequest::Serve))
        )
    }

    /// Whether the command works on keys already in the heap, and adds none of its own.
    pub fn needs_keys(&self) -> bool {
        use Mutation::{Heapify, Pop, Sort};
        use Query::{Check, Inspect, IsEmpty, Peek, Print, Size};
        matches!(
            self,
            Self::Mutate(Pop { .. } | Sort(_) | Heapify(_))
                | Self::Query(Peek(..) | Print(_) | Size | IsEmpty | Check | Inspect(_))
        )
    }

    /// Whether the command only changes how the lesson is presented, and so may be typed at any step.
    pub fn is_staging(&self) -> bool {
        matches!(self, Self::Show(Show::Pace(_) | Show::Present(_) | Show::View(_) | Show::Code(_)))
    }

    /// Whether the command only sets the lesson up. In a script it needs no key press and is not narrated.
    pub fn is_housekeeping(&self) -> bool {
        match self {
            Self::Configure(change) => {
                !matches!(change, Configure::Mistake(_) | Configure::Graph(_))
            }
            Self::Show(show) => matches!(
                show,
                Show::Pace(_)
                    | Show::Present(_)
                    | Show::View(_)
                    | Show::Code(_)
                    | Show::CodeLine(_)
                    | Show::Ask
                    | Show::Quiz(_)
                    | Show::Highlight(None)
                    | Show::Note(None)
                    | Show::Annotate(Annotation::Off)
            ),
            Self::Query(Query::Expect(_)) | Self::Judge(JudgeCommand::KeepQueue) => true,
            _ => false,
        }
    }

    /// Whether the command starts a new part of the lesson, by replacing the heap or showing a slide.
    pub fn changes_the_topic(&self) -> bool {
        matches!(
            self,
            Self::Configure(Configure::New(_) | Configure::Add(..) | Configure::Clear)
                | Self::Mutate(Mutation::Load(_) | Mutation::LoadTrees(_))
                | Self::Show(Show::Slide(_))
        )
    }

    /// Whether the command changes the picture at once, so that a caption just above it describes the result.
    pub fn sets_the_scene(&self) -> bool {
        matches!(
            self,
            Self::Configure(Configure::New(_) | Configure::Add(..) | Configure::Graph(_))
                | Self::Mutate(Mutation::Load(_) | Mutation::LoadTrees(_))
                | Self::Query(Query::Cost(..) | Query::CostKinds(_) | Query::CostQueues(_))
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

    /// Whether the command runs on each heap in turn when several are in use.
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
                    | Query::Inspect(_)
            ),
            Self::Judge(_) => true,
            Self::Show(_) | Self::Control(_) | Self::Unreadable(_) => false,
        }
    }

    /// The items given as the command's arguments.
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

    /// The items given as the mutation's arguments.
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
