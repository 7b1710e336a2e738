//! The properties of a task that code outside the engine needs, so that it never has to match on `Task`.

use super::application::Event;
use super::{Arrange, Demo, Effect, LoadReason, Op, Report, ResetReason, Task};
use crate::script::{Pace, Show};

#[derive(Clone, Copy, Default)]
#[expect(clippy::struct_excessive_bools, reason = "each is a separate question about a task")]
pub struct Facts {
    pub role: TaskRole,
    /// The task adds, moves or removes items.
    pub changes_a_heap: bool,
    /// Output from before the task describes a different heap, and so is stale.
    pub starts_afresh: bool,
    /// The task's output describes the heap, and goes stale when the heap changes.
    pub describes: bool,
    /// The task joins two Huffman trees, which counts as movement although no heap takes a step.
    pub moves_trees: bool,
    /// `counts` reports the work of the command that the task belongs to.
    pub is_counted: bool,
    /// The task only comments on what is shown, so a slide or a chart that covers the heap stays up.
    pub keeps_the_view: bool,
    /// The task changes the picture, even if it has no steps.
    pub is_new_picture: bool,
    /// The task's sentence makes no sense without the array, so a trace prints the array too.
    pub shows_array: bool,
    /// Stepping at this pace or a finer one always pauses at the task, whatever its steps are.
    pub stops: Option<Pace>,
}

/// The part that a task plays in a lesson, which tells the screen and the exports how to treat it.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum TaskRole {
    #[default]
    Other,
    /// An item goes in by the heap's own insert.
    Insert,
    /// The sift-down of one parent in a heapify.
    Heapify,
    /// One round of heapsort.
    SortRound,
    /// A line of a student's code.
    Recorded,
    /// A claim in the answer to an exam's question.
    Argument,
    Caption,
    /// A slide or a note, where it first appears.
    Text,
    /// A task that only changes how later lines are shown, as `ask` does.
    Aside,
    /// Meant for the teacher only, such as `expect`. No handout shows it.
    Private,
}

impl Task {
    #[inline]
    pub fn facts(&self) -> Facts {
        let none = Facts::default();
        let picture = Facts { is_new_picture: true, ..none };
        match self {
            Self::Op(op) => Facts {
                role: match op {
                    Op::Insert(_) => TaskRole::Insert,
                    Op::Heapify(_) => TaskRole::Heapify,
                    Op::Extract => TaskRole::SortRound,
                    _ => TaskRole::Other,
                },
                changes_a_heap: true,
                is_counted: op.operation().is_some(),
                shows_array: matches!(op, Op::DropSorted),
                ..none
            },
            Self::Within(..) => {
                Facts { changes_a_heap: true, is_counted: self.operation().is_some(), ..none }
            }
            Self::Arrange(arrange) => of_arrangement(arrange),
            Self::Report(report) => {
                Facts { describes: true, is_new_picture: matches!(report, Report::Check), ..none }
            }
            Self::Demo(Demo::Cost(_) | Demo::KindCosts(_)) => Facts { describes: true, ..none },
            Self::Demo(Demo::Compare(_)) => Facts { describes: true, ..picture },
            Self::Demo(Demo::Reasoning(_)) => Facts {
                role: TaskRole::Argument,
                describes: true,
                stops: Some(Pace::Sift),
                ..picture
            },
            Self::Demo(Demo::Inspect(inspection, _)) => Facts {
                describes: true,
                is_counted: inspection.is_counted(),
                stops: Some(Pace::Sift),
                ..picture
            },
            Self::Ran(line) => {
                let writes = !matches!(line.effect, Effect::Nothing | Effect::Resize);
                let stops = writes.then_some(Pace::Swap);
                Facts {
                    role: TaskRole::Recorded,
                    changes_a_heap: true,
                    shows_array: writes,
                    stops,
                    ..picture
                }
            }
            Self::Event(progress) => Facts {
                starts_afresh: true,
                describes: true,
                moves_trees: matches!(progress.event(), Event::Join(_)),
                stops: Some(if progress.is_echoed() { Pace::Swap } else { Pace::Sift }),
                ..picture
            },
            Self::Show(show) => of_direction(show),
            Self::Highlight(Some(_)) => Facts { shows_array: true, ..picture },
            Self::Highlight(None) => Facts { role: TaskRole::Aside, ..none },
            Self::Look(_) => picture,
            Self::Expect(expectation) => Facts {
                role: TaskRole::Private,
                keeps_the_view: expectation.failure.is_none(),
                ..none
            },
            Self::NoOp(_) | Self::Fail(_) => none,
        }
    }
}

fn of_arrangement(arrange: &Arrange) -> Facts {
    let none = Facts::default();
    let afresh = Facts { starts_afresh: true, shows_array: true, ..none };
    match arrange {
        Arrange::Load(contents) => Facts {
            changes_a_heap: true,
            is_counted: contents.reason == LoadReason::Build,
            is_new_picture: true,
            ..afresh
        },
        Arrange::Reset(_, reason) => {
            Facts { changes_a_heap: *reason == ResetReason::Clear, ..afresh }
        }
        Arrange::Add(..) => afresh,
        Arrange::Graph(_) => Facts { is_new_picture: true, ..none },
        Arrange::Use(_) | Arrange::Group(_) | Arrange::Turn { .. } | Arrange::Configure(..) => none,
    }
}

fn of_direction(show: &Show) -> Facts {
    let of = |role| Facts { role, ..Facts::default() };
    let remark = |role| Facts { keeps_the_view: true, ..of(role) };
    match show {
        Show::Say(_) => remark(TaskRole::Caption),
        Show::Pace(_) | Show::Present(_) => remark(TaskRole::Private),
        Show::CodeLine(_) => remark(TaskRole::Aside),
        Show::View(_) => Facts { is_new_picture: true, ..remark(TaskRole::Other) },
        Show::Annotate(_) => Facts { is_new_picture: true, ..of(TaskRole::Other) },
        Show::Ask | Show::Quiz(_) | Show::Code(_) | Show::Note(None) => of(TaskRole::Aside),
        Show::Slide(_) | Show::Note(Some(_)) => of(TaskRole::Text),
        Show::Practice(_) => of(TaskRole::Other),
        Show::Highlight(_) | Show::Look(_) => unreachable!("the planner has found their nodes"),
    }
}
