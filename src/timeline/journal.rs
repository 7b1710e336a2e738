//! The way back. Only what cannot be worked out again is kept: a few words for each task.

use crate::engine::{Engine, Setup, Task};
use crate::heap::{Motive, Shape, Step};
use crate::item::Item;

#[derive(Default)]
pub struct Journal {
    changes: Vec<Change>,
    tasks: usize,
}

enum Change {
    /// Starts each task's changes, with the length of the output before it.
    Task {
        printed: usize,
    },
    /// All the swaps of one sift: the path between two nodes of a tree says what they were.
    Sift {
        from: usize,
        at: usize,
    },
    Swap(usize, usize),
    Placed(usize),
    Took(usize, Item),
    Rekeyed(usize, Item),
    Retired,
    Setup(Setup),
    /// A replaced array, and the length of its sorted tail.
    Contents(Box<(Vec<Item>, usize)>),
}

impl Journal {
    /// Forgets everything, and makes room for so many ordinary tasks.
    pub fn reset(&mut self, tasks: usize) {
        self.changes.clear();
        self.changes.reserve(4 * tasks);
        self.tasks = 0;
    }

    /// The number of tasks performed.
    pub fn len(&self) -> usize {
        self.tasks
    }

    /// The length of the output before the latest task.
    pub fn printed_before(&self) -> usize {
        let printed = |change: &Change| {
            if let Change::Task { printed } = *change { Some(printed) } else { None }
        };
        self.changes.iter().rev().find_map(printed).unwrap_or(0)
    }

    /// Performs a task, and leaves its steps in `steps`.
    pub fn perform(&mut self, engine: &mut Engine, task: &Task, steps: &mut Vec<Step<Item>>) {
        self.tasks += 1;
        self.changes.push(Change::Task { printed: engine.output.text().len() });
        if let Task::Reset(..) | Task::Load(_) | Task::Configure(_) = task {
            self.changes.push(Change::Setup(engine.setup()));
        }
        if let Task::Reset(..) | Task::Load(_) = task {
            let (items, sorted) = engine.heap.parts_mut();
            self.changes
                .push(Change::Contents((std::mem::take(items), std::mem::take(sorted)).into()));
        }
        steps.clear();
        engine.perform(task, steps);
        self.changes.extend(steps.iter().filter_map(Change::of));
    }

    /// Takes back the latest task.
    pub fn undo(&mut self, engine: &mut Engine) {
        let arity = engine.heap.method.arity;
        while let Some(change) = self.changes.pop() {
            let (items, sorted) = engine.heap.parts_mut();
            match change {
                Change::Task { printed } => {
                    engine.output.truncate(printed);
                    self.tasks -= 1;
                    return;
                }
                Change::Sift { from, at } => {
                    for node in arity.lineage(from.max(at)).take_while(|&node| node != from.min(at))
                    {
                        // An item that sank climbs back. One that rose trades with each node
                        // of the path from the bottom up, which moves them all up by one.
                        let other = if at > from { arity.parent(node).unwrap_or(from) } else { at };
                        items.swap(node, other);
                    }
                }
                Change::Swap(a, b) => items.swap(a, b),
                Change::Placed(at) => _ = items.swap_remove(at),
                Change::Took(at, item) => {
                    let last = items.len();
                    items.push(item);
                    items.swap(at, last);
                }
                Change::Rekeyed(at, old) => items[at] = old,
                Change::Retired => *sorted -= 1,
                Change::Setup(setup) => engine.configure(setup),
                Change::Contents(old) => (*items, *sorted) = *old,
            }
        }
    }
}

impl Change {
    fn of(step: &Step<Item>) -> Option<Self> {
        Some(match *step {
            Step::Settle { from, at, .. } if from != at => Self::Sift { from, at },
            Step::Swap { from, to, motive: Motive::Extract | Motive::Asked } => {
                Self::Swap(from, to)
            }
            Step::Place { at, .. } => Self::Placed(at),
            Step::Take { at, ref item } => Self::Took(at, item.clone()),
            Step::Rekey { at, ref old, .. } => Self::Rekeyed(at, old.clone()),
            Step::Retire { .. } => Self::Retired,
            _ => return None,
        })
    }
}
