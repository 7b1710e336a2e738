//! A problem: a starting heap and commands to run on it. Practice, exported lessons and worksheets all use
//! this type, and all solve it with the same `Timeline` that runs scripts.

use crate::engine::timeline::Timeline;
use crate::engine::{Heap, Moment, Setup};
use crate::script::{Command, Mutation, Result};

#[derive(Clone)]
pub struct HeapProblem {
    pub start: Heap,
    /// The commands to run. They refer to nodes by id, so nodes with equal keys cannot be confused.
    pub commands: Vec<Mutation>,
}

impl HeapProblem {
    pub fn new(start: Heap, command: Mutation) -> Self {
        Self { start, commands: vec![command] }
    }

    /// The same problem, with the starting heap reloaded under different settings.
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

    /// Runs the commands, calls `visit` with the state at each step, and returns the final heap.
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

    /// The second heap of the problem's meld command, if it has one.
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
