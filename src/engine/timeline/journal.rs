//! The undo log: the edits of the most recent tasks.

use std::collections::VecDeque;

use crate::engine::{Edit, Engine};
use crate::heap::Counts;

/// Older edits are forgotten, so memory does not grow with the script. That is thousands of steps
/// back, and any step before them is reached by running forward from the start.
const KEPT_EDITS: usize = 60_000;

#[derive(Default)]
pub struct Journal {
    edits: VecDeque<Edit>,
    /// For each task, how many edits it made, and the totals before it.
    tasks: VecDeque<(usize, Totals)>,
}

impl Journal {
    /// How many tasks can be undone.
    pub fn reach(&self) -> usize {
        self.tasks.len()
    }

    /// Adds a task, whose edits `write` appends.
    pub fn add(&mut self, before: Totals, write: impl FnOnce(&mut VecDeque<Edit>)) {
        // Keep at least two tasks: stepping back into a task undoes both it and the one after it.
        while self.edits.len() > KEPT_EDITS && self.tasks.len() > 1 {
            let forgotten = self.tasks.pop_front().map_or(0, |(edits, _)| edits);
            self.edits.drain(..forgotten);
        }
        let older = self.edits.len();
        write(&mut self.edits);
        self.tasks.push_back((self.edits.len() - older, before));
    }

    /// Takes back the latest task, and gives the totals before it.
    pub fn undo(&mut self, engine: &mut Engine) -> Option<Totals> {
        let (edits, before) = self.tasks.pop_back()?;
        for mut edit in self.edits.drain(self.edits.len() - edits..).rev() {
            engine.apply(&mut edit);
        }
        engine.output.truncate(before.printed);
        Some(before)
    }
}

/// Running totals over the tasks performed so far.
#[derive(Clone, Copy, Default)]
pub struct Totals {
    pub tasks: usize,
    pub moments: usize,
    pub work: Counts,
    /// Bytes of output.
    pub printed: usize,
}
