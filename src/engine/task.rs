//! The pieces that commands are made of. A task holds one sift at most, so its steps are few
//! however large the heap, and can be made when they are wanted.

use std::ops::Range;
use std::rc::Rc;

use super::application::{Progress, Run};
use super::counterexample::Trial;
use super::expectation::Expectation;
use super::refusal::Refusal;
use super::{Claim, Cost, Heap, Highlight, Inspection, RanLine, ReasoningStep, Setup};
use crate::common::graph::Graph;
use crate::common::item::Item;
use crate::heap::array::Method;
use crate::heap::forest::ParentLink;
use crate::heap::{Counts, Operation};
use crate::script::{JudgeFormat, Show};

#[derive(Clone, Debug)]
pub enum Task {
    Op(Op),
    Arrange(Arrange),
    Report(Report),
    Demo(Demo),
    /// A presentation command. One that names nodes becomes a `Highlight` or a `Look` instead.
    Show(Show),
    Highlight(Option<Rc<Highlight>>),
    Look(usize),
    Expect(Rc<Expectation>),
    NoOp(NoOp),
    Ran(Rc<RanLine>),
    /// Something that happens in an algorithm that uses the heap. Its first event empties the heap.
    Event(Progress),
    /// A task for another heap than the current one.
    Within(usize, Rc<Task>),
    /// A line of a script that could not run. It changes nothing.
    Fail(Rc<Refusal>),
}

/// One operation on a heap, with at most one sift.
#[derive(Clone, Debug)]
pub enum Op {
    Insert(Item),
    Append(Item),
    Pop(Reply),
    /// Pops the extreme of a min-max heap that is not at its root.
    PopFarEnd,
    Meld(MeldSource),
    /// One round of building a linked heap, which melds the first two trees of a queue.
    JoinFront,
    Delete(usize),
    Update(usize, Item),
    Replace(Item),
    PushPop(Item),
    SiftUp(usize),
    SiftDown(usize),
    /// The sift-down of one parent in a heapify.
    Heapify(usize),
    /// Removes the last item before a heapify. It is inserted again afterwards, as libc++ 22 does.
    SetAside,
    Swap(usize, usize),
    /// One round of heapsort.
    Extract,
    /// Drops the sorted tail of a sort that stopped early.
    DropSorted,
}

/// Replaces a heap or its setup as a whole, with no algorithm run.
#[derive(Clone, Debug)]
pub enum Arrange {
    /// Empties the heap, and gives it this kind, order and other settings.
    Reset(Setup, ResetReason),
    /// Starts an empty heap of this name beside the others, and makes it the current one.
    Add(Setup, Rc<str>),
    Use(usize),
    /// Sends the commands that follow to each of these heaps.
    Group(Rc<[usize]>),
    /// One heap of the group is about to run the command.
    Turn {
        heap: usize,
        is_counted: bool,
    },
    /// Takes on a setup and keeps the items.
    Configure(Setup, ConfigureReason),
    Load(Rc<Contents>),
    Graph(Rc<Graph>),
}

/// Shows and prints something that is worked out apart from the user's heaps.
#[derive(Clone, Debug)]
pub enum Demo {
    /// Builds these items in two ways, on heaps of their own.
    Compare(Rc<Contents>),
    Cost(Rc<Cost>),
    /// The table of all the kinds' costs.
    KindCosts(Rc<str>),
    Reasoning(Rc<ReasoningStep>),
    /// One step, by index, of a `walk` or a `range`.
    Inspect(Rc<Inspection>, usize),
}

/// Why a command has nothing for the heaps to do.
#[derive(Clone, Copy, Debug)]
pub enum NoOp {
    NothingToSift,
    KeepsQueue,
    /// A judged exercise's count line has come while its queue is already in use.
    MoreOperations,
    /// The heap that `compare` fills by inserts is about to start.
    InsertsFollow,
}

/// The forest that is melded in.
#[derive(Clone, Debug)]
pub enum MeldSource {
    /// One of the user's heaps, which is left empty.
    Named(usize),
    Written(Rc<Heap>),
}

/// Why the array is emptied.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ResetReason {
    New,
    Clear,
    /// An empty heap is changed to another kind or order.
    Settings,
    Exercise,
    /// The heap's items have been melded into another heap.
    Meld,
    /// The next command adds keys, so what heapsort has left, or a judge's empty queue, is cleared first.
    MakeWay,
}

/// Why a heap's setup is changed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ConfigureReason {
    Settings,
    /// A change of settings that leaves the items where they are, even if out of order.
    SettingsAsIs,
    Mistake,
}

#[derive(Debug)]
pub struct Contents {
    pub items: Vec<Item>,
    /// Each item's parent link, if the items form trees.
    pub links: Vec<ParentLink>,
    pub setup: Setup,
    pub reason: LoadReason,
}

impl Contents {
    pub fn new(items: Vec<Item>, setup: Setup, reason: LoadReason) -> Self {
        Self { items, links: Vec::new(), setup, reason }
    }
}

#[derive(Debug, PartialEq, Eq)]
pub enum LoadReason {
    Load,
    Build,
    /// A counterexample's items were loaded, and this command is about to go wrong on them.
    Counterexample(Trial),
}

/// How an item that leaves the heap is printed.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Reply {
    Plain,
    Judge(&'static JudgeFormat),
    Silent,
    /// Not printed, because the item goes into another heap.
    Moved,
}

/// Something printed about the heap, which stays as it is.
#[derive(Clone, Copy, Debug)]
pub enum Report {
    Root(Reply),
    FarEnd,
    Array(Reply),
    Size,
    IsEmpty,
    Sorted,
    Check,
    Work(Counts),
}

impl Task {
    /// The heap operation that this task performs, if any.
    pub fn operation(&self) -> Option<Operation> {
        match self {
            Self::Op(op) => op.operation(),
            Self::Within(_, task) => task.operation(),
            _ => None,
        }
    }

    /// The work of a task that takes no steps.
    pub fn own_work(&self) -> Counts {
        if let Self::Demo(Demo::Inspect(inspection, nth)) = self {
            inspection.work(*nth)
        } else {
            Counts::NONE
        }
    }

    /// The item that this task brings into the heap.
    pub fn newcomer(&self) -> Option<&Item> {
        match self {
            Self::Op(
                Op::Insert(item)
                | Op::Append(item)
                | Op::Update(_, item)
                | Op::Replace(item)
                | Op::PushPop(item),
            ) => Some(item),
            _ => None,
        }
    }

    /// The algorithm's run, if this task is its first event.
    pub fn starts(&self) -> Option<&Run> {
        if let Self::Event(Progress { run, now: 0 }) = self { Some(run) } else { None }
    }

    /// The index ranges that this task gives as the answer to a `where`.
    pub fn places(&self) -> Option<&[Range<usize>]> {
        let Self::Demo(Demo::Reasoning(step)) = self else { return None };
        if let Claim::PlacesLeft { runs, .. } = &step.claim { Some(runs) } else { None }
    }

    /// The error or the failed `expect` that this task stands for.
    pub fn failure(&self) -> Option<&Refusal> {
        match self {
            Self::Fail(refusal) => Some(refusal),
            Self::Expect(expectation) => expectation.failure.as_ref(),
            _ => None,
        }
    }
}

impl Op {
    pub fn operation(&self) -> Option<Operation> {
        Some(match self {
            Self::Insert(_) | Self::SiftUp(_) => Operation::Insert,
            Self::Pop(_) | Self::PopFarEnd => Operation::Pop,
            Self::Meld(_) | Self::JoinFront => Operation::Meld,
            Self::Delete(_) => Operation::Delete,
            Self::Update(..) => Operation::Update,
            Self::Replace(_) => Operation::Replace,
            Self::PushPop(_) => Operation::PushPop,
            Self::SiftDown(_) | Self::Heapify(_) => Operation::Heapify,
            Self::Extract => Operation::Sort,
            Self::Append(_) | Self::SetAside | Self::Swap(..) | Self::DropSorted => return None,
        })
    }

    /// The operations that heapify `len` items, of which `last` is in the last slot.
    pub fn heapify(method: Method, len: usize, last: Option<&Item>) -> impl Iterator<Item = Self> {
        let aside = last.filter(|item| method.sets_last_aside(len) && item.is_bare_number());
        let sifts = method.heapify_order(len - aside.iter().len()).map(Self::Heapify);
        aside
            .map(|_| Self::SetAside)
            .into_iter()
            .chain(sifts)
            .chain(aside.cloned().map(Self::Insert))
    }
}

macro_rules! into_task {
($($variant:ident($group:ty)),*) => {$(
impl From<$group> for Task {
fn from(task: $group) -> Self {
Self::$variant(task)
}
}
)*};
}
into_task!(Op(Op), Arrange(Arrange), Report(Report), Demo(Demo), NoOp(NoOp));
