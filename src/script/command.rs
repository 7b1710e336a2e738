//! What a line can ask for.

use std::cmp::Ordering;
use std::ops::Range;

use strum::{IntoStaticStr, VariantArray};

use super::{Exercise, Parsed, Problem, quoted};
use crate::heap::Operation;
use crate::heap::array::Mistake;
use crate::item::Item;
use crate::settings::{Changes, Direction, Settings};
use crate::text::series;

#[derive(Clone, Debug)]
pub enum Command {
    New(Changes),
    Set(Changes),
    Clear,
    Insert(Vec<Item>),
    Build(Vec<Item>),
    Load(Vec<Item>),
    Merge(Vec<Item>),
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
    Peek(Form),
    Print(Form),
    Size,
    Check,
    Heapify,
    Sort,
    SiftUp(Box<Node>),
    SiftDown(Box<Node>),
    Swap(Box<[Node; 2]>),
    /// With how `increase-key` or `decrease-key` says that the new key stands to the old.
    Update(Box<Node>, Item, Option<Ordering>),
    Delete(Box<Node>),
    Say(String),
    Expect(String),
    Exercise(&'static Exercise, Request),
    Drain,
    /// `drain off`: the queue stays as it is at the end of the file.
    KeepQueue,
    Ask,
    Quiz(bool),
    Practice(Box<Assignment>),
    Mistake(Option<Mistake>),
    Counterexample(Option<Operation>),
    Compare(Vec<Item>),
    Cost(Operation),
    Control(Box<Control>),
}

impl Command {
    /// Whether a queue that is drained at the end of its file still awaits that after this command.
    /// `None` if the command makes no difference.
    pub fn awaits_drain(&self) -> Option<bool> {
        match self {
            Self::Exercise(exercise, _) => Some(exercise.drains),
            Self::Drain
            | Self::KeepQueue
            | Self::New(_)
            | Self::Clear
            | Self::Build(_)
            | Self::Load(_)
            | Self::Insert(_)
            | Self::Merge(_)
            | Self::PushPop(_)
            | Self::Random { .. }
            | Self::Counterexample(_) => Some(false),
            _ => None,
        }
    }

    /// Gives a seed to a command that needs one and names none, so that it replays the same.
    pub fn fix_seed(&mut self, fresh: impl FnOnce() -> u64) {
        let seed = match self {
            Self::Random { seed, .. } => seed,
            Self::Practice(assignment) => &mut assignment.seed,
            _ => return,
        };
        seed.get_or_insert_with(fresh);
    }

    /// The items written in it.
    pub fn items(&self) -> &[Item] {
        match self {
            Self::Insert(items)
            | Self::Build(items)
            | Self::Load(items)
            | Self::Merge(items)
            | Self::Compare(items) => items,
            Self::Replace(item)
            | Self::PushPop(item)
            | Self::Update(_, item, _)
            | Self::Exercise(_, Request::Enter(item)) => std::slice::from_ref(item),
            _ => &[],
        }
    }
}

/// How `peek` or `print` was written, which decides the form of the answer.
#[derive(Clone, Copy, Debug)]
pub enum Form {
    Plain,
    /// With parentheses: in the judge's form if the queue is an exercise's that has one.
    Call,
    /// With parentheses, in this exercise's file.
    Judge(&'static Exercise),
}

/// A line of an exercise format.
#[derive(Clone, Debug)]
pub enum Request {
    /// A header saying how many lines follow.
    Announce(usize),
    Enter(Item),
    Serve,
    ServeSilently,
    Size,
    IsEmpty,
}

/// What `practice` was asked to pose.
#[derive(Clone, Debug)]
pub struct Assignment {
    pub operation: Operation,
    /// Empty to have them generated.
    pub items: Vec<Item>,
    pub seed: Option<u64>,
}

/// Commands about the screen rather than the heap. Scripts cannot hold them.
#[derive(Clone, Debug)]
pub enum Control {
    Open(String),
    Samples,
    Reload,
    Save(String),
    Export(String),
    Undo,
    Resume,
    Look(Node),
    Speed(Option<u8>),
    Theme(ThemeName),
    Help(String),
    Quit,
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
pub struct Node {
    pub target: Target,
    pub span: Range<usize>,
}

#[derive(Clone, Debug)]
pub enum Target {
    Index(usize),
    /// A key, a label, or both.
    Name(Item),
}

impl Node {
    /// The position of the one item that this names, in an array that may have a hole.
    pub fn find<'a>(
        &self,
        items: impl ExactSizeIterator<Item = Option<&'a Item>>,
        settings: Settings,
    ) -> Parsed<usize> {
        let problem = |message: String| Problem::new(message).at(self.span.clone());
        let len = items.len();
        let Some(last) = len.checked_sub(1) else {
            return Err(problem("the heap is empty".into()));
        };
        let range = || format!("nodes go from @{} to @{}", settings.index(0), settings.index(last));
        let name = match &self.target {
            Target::Name(name) => name,
            &Target::Index(index) => {
                let at = settings.position(index).filter(|&at| at < len);
                return at
                    .ok_or_else(|| problem(format!("there is no node @{index}")).help(range()));
            }
        };
        let is_named = |item: &Item| match name.label() {
            "" => {
                item.key() == name.key() || [item.label(), item.key_text()].contains(&name.text())
            }
            label => item.key() == name.key() && item.label() == label,
        };
        let found: Vec<usize> = items
            .enumerate()
            .filter(|(_, item)| item.is_some_and(is_named))
            .map(|(at, _)| at)
            .collect();
        let name = quoted(name.text());
        match found[..] {
            [at] => Ok(at),
            [] => Err(problem(format!("no item has the key or label {name}")).help(range())),
            _ => {
                let forms = found.iter().take(6).map(|&at| format!("@{}", settings.index(at)));
                let problem = problem(format!("{name} names {} items", found.len()));
                Err(problem.help(format!("say which: {}", series(forms, "or"))))
            }
        }
    }
}
