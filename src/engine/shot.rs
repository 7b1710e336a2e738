//! Tasks kept with a copy of the heap. For a small heap that is simpler than a way back.

use super::{Engine, ItemHeap, Moment, Setup, Task};
use crate::heap::{Counts, Step};
use crate::item::Item;

pub struct Shot {
    pub task: Task,
    pub steps: Vec<Step<Item>>,
    /// After the task.
    pub heap: ItemHeap,
    /// By this task and those before it.
    pub spent: Counts,
    setup: Setup,
}

impl Shot {
    pub fn film(engine: &mut Engine, tasks: impl IntoIterator<Item = Task>) -> Vec<Self> {
        let mut spent = Counts::default();
        let shoot = |task| {
            let mut steps = Vec::new();
            engine.perform(&task, &mut steps);
            spent = spent + Counts::of(&steps);
            Self { task, steps, heap: engine.heap.clone(), spent, setup: engine.setup() }
        };
        tasks.into_iter().map(shoot).collect()
    }

    pub fn moment(&self, cursor: usize) -> Moment<'_> {
        let Self { task, steps, heap, spent, setup } = self;
        Moment { heap, setup: *setup, line: "", task, steps, cursor, spent: *spent }
    }
}
