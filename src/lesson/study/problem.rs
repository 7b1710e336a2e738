//! A heap and some commands to carry out on it. Practice, exported lessons and worksheets all pose
//! this, and all get its solution from the timeline that steps a script.

use crate::engine::timeline::Timeline;
use crate::engine::{Heap, Moment, Setup};
use crate::script::{Command, Mutation, Result};

#[derive(Clone)]
pub struct HeapProblem {
    pub start: Heap,
    /// A node is named by its id, so equal keys cannot be confused.
    pub commands: Vec<Mutation>,
}

impl HeapProblem {
    pub fn new(start: Heap, command: Mutation) -> Self {
        Self { start, commands: vec![command] }
    }

    /// The same problem with another setup.
    pub fn with_setup(&self, setup: Setup) -> Self {
        Self { start: self.start.reloaded(setup), commands: self.commands.clone() }
    }

    /// A timeline at the starting heap. A command that cannot run is a failed line, as in a script.
    pub fn timeline(&self) -> Timeline {
        Timeline::starting_from(
            self.start.clone(),
            self.commands.iter().cloned().map(Command::Mutate),
        )
    }

    /// Runs the commands, calls `visit` at each moment, and returns the final heap.
    pub fn solve(&self, mut visit: impl FnMut(Moment<'_>)) -> Result<Heap> {
        let mut timeline = self.timeline();
        while timeline.forward() {
            if let Some(refusal) = timeline.failure() {
                return Err(refusal.explain());
            }
            timeline.activity().for_each(&mut visit);
        }
        Ok(timeline.heap().clone())
    }

    /// The heap that is to be melded in, if one is.
    pub fn other_heap(&self) -> Result<Option<Heap>> {
        for command in &self.commands {
            if let Mutation::Meld(other) = command {
                let empty = Heap::new(self.start.setup(), Vec::new());
                return Self::new(empty, Mutation::LoadTrees(other.clone()))
                    .solve(|_| {})
                    .map(Some);
            }
        }
        Ok(None)
    }
}
