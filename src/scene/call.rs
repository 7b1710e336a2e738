//! Chooses the function that the code pane shows, both while an operation runs and between operations.

use crate::engine::timeline::Timeline;
use crate::engine::{Op, Task};
use crate::heap::Operation;
use crate::script::{Command, JudgeCommand, JudgeRequest, Mutation, Query, Statement};

/// How many script lines before and after the current one are searched for a heap operation to show code for.
const SEARCHED_LINES: usize = 200;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Call {
    Of(Operation),
    SiftUp,
    SiftDown,
}

impl Call {
    /// The function that `task` runs. `None` if it runs no heap algorithm.
    pub fn of_task(task: &Task) -> Option<Self> {
        Some(match task {
            Task::Op(Op::SiftUp(_)) => Self::SiftUp,
            Task::Op(Op::SiftDown(_)) => Self::SiftDown,
            Task::Op(Op::JoinFront) => Self::Of(Operation::Heapify),
            _ => Self::Of(task.operation()?),
        })
    }

    fn of_line(line: &Statement<'_>) -> Option<Self> {
        let mutation = match &line.command {
            Command::Mutate(mutation) => mutation,
            Command::Judge(JudgeCommand::Request(_, JudgeRequest::Enter(_))) => {
                return Some(Self::Of(Operation::Insert));
            }
            Command::Judge(JudgeCommand::Request(_, JudgeRequest::Announce(_))) => return None,
            Command::Judge(JudgeCommand::Request(..) | JudgeCommand::Drain) => &Mutation::POP,
            _ => return None,
        };
        Some(Self::Of(match mutation {
            Mutation::SiftUp(_) => return Some(Self::SiftUp),
            Mutation::SiftDown(..) => return Some(Self::SiftDown),
            Mutation::Insert(_) => Operation::Insert,
            Mutation::Pop { .. } | Mutation::Move(..) => Operation::Pop,
            Mutation::Build(_) | Mutation::Heapify(_) | Mutation::Random { .. } => {
                Operation::Heapify
            }
            Mutation::Merge(_) | Mutation::Meld(_) => Operation::Meld,
            Mutation::Replace(_) => Operation::Replace,
            Mutation::PushPop(_) => Operation::PushPop,
            Mutation::Sort(_) => Operation::Sort,
            Mutation::Update(..) => Operation::Update,
            Mutation::Delete(_) => Operation::Delete,
            Mutation::Load(_)
            | Mutation::LoadTrees(_)
            | Mutation::Swap(_)
            | Mutation::Counterexample(_)
            | Mutation::Ran(_)
            | Mutation::Apply(_) => return None,
        }))
    }

    /// The function to show at a step that runs no algorithm: the operation that directly follows, or else
    /// the last one since the topic changed, or else the next one, or else insert. `None` for an exam
    /// question and for the caption that introduces one.
    pub fn nearest(timeline: &Timeline) -> Option<Self> {
        let (before, after) = timeline.lines().split_at(timeline.place().line);
        let mut ahead = after.iter().take(SEARCHED_LINES);
        let current = before.last().and_then(Self::of_line);
        let next = ahead.clone().find(|line| !line.command.is_housekeeping());
        let subject = before.last().and_then(|line| line.caption().map_or(Some(line), |_| next));
        if subject.is_some_and(|line| matches!(line.command, Command::Query(Query::Exam(_)))) {
            return None;
        }
        let introduced = || Self::of_line(next?);
        let last = || {
            let earlier = before.iter().rev().take(SEARCHED_LINES);
            earlier.take_while(|line| !line.command.changes_the_topic()).find_map(Self::of_line)
        };
        let found = current.or_else(introduced).or_else(last);
        found.or_else(|| ahead.find_map(Self::of_line)).or(Some(Self::Of(Operation::Insert)))
    }

    /// The operation that decides which sifts this call uses.
    pub fn operation(self) -> Operation {
        match self {
            Self::Of(operation) => operation,
            Self::SiftUp => Operation::Insert,
            Self::SiftDown => Operation::Heapify,
        }
    }
}
