//! One step of one task, with the array as it stood then.

use super::{ItemHeap, Setup, Task};
use crate::heap::{Counts, Step};
use crate::item::Item;

#[derive(Clone, Copy)]
pub struct Moment<'a> {
    /// The heap once the whole task is done.
    pub heap: &'a ItemHeap,
    pub setup: Setup,
    /// The line that the task is part of.
    pub line: &'a str,
    pub task: &'a Task,
    /// Empty for a task that is one moment, such as `print`.
    pub steps: &'a [Step<Item>],
    pub cursor: usize,
    /// The line's work once the whole task is done.
    pub spent: Counts,
}

impl<'a> Moment<'a> {
    pub fn step(&self) -> Option<&'a Step<Item>> {
        self.steps.get(self.cursor)
    }

    pub fn steps_before(&self) -> &'a [Step<Item>] {
        self.steps.get(..self.cursor).unwrap_or_default()
    }

    pub fn steps_after(&self) -> &'a [Step<Item>] {
        self.steps.get(self.cursor + 1..).unwrap_or_default()
    }

    /// The line's work up to this step.
    pub fn counts(&self) -> Counts {
        self.spent - Counts::of(self.steps_after())
    }

    /// The array at this step. Costs the task's steps, whatever the size of the heap.
    pub fn slots(&self) -> Slots<'a> {
        let mut slots = Slots::from(self.heap);
        for step in self.steps_after().iter().rev() {
            slots.undo(step);
        }
        slots
    }
}

/// The step at which a task's output appears: when the item comes out, or else at its end.
pub fn moment_of_printing(steps: &[Step<Item>], moments: usize) -> usize {
    steps.iter().position(|step| matches!(step, Step::Take { .. })).unwrap_or(moments - 1)
}

/// An array seen through a few changes. Unlike a heap it may have a hole.
#[derive(Clone)]
pub struct Slots<'a> {
    array: &'a [Item],
    /// Later ones win.
    patches: Vec<(usize, Option<&'a Item>)>,
    /// The slots of the heap, a hole included.
    pub live: usize,
    /// The slots of the sorted tail after them.
    pub sorted: usize,
}

impl<'a> From<&'a ItemHeap> for Slots<'a> {
    fn from(heap: &'a ItemHeap) -> Self {
        Self::new(heap.array(), heap.len())
    }
}

impl<'a> Slots<'a> {
    pub fn new(array: &'a [Item], live: usize) -> Self {
        Self { array, patches: Vec::new(), live, sorted: array.len() - live }
    }

    pub fn len(&self) -> usize {
        self.live + self.sorted
    }

    /// `None` in a hole and past the end.
    pub fn get(&self, at: usize) -> Option<&'a Item> {
        match self.patches.iter().rfind(|&&(patched, _)| patched == at) {
            _ if at >= self.len() => None,
            Some(&(_, item)) => item,
            None => self.array.get(at),
        }
    }

    pub fn iter(&self) -> impl ExactSizeIterator<Item = Option<&'a Item>> {
        (0..self.len()).map(|at| self.get(at))
    }

    /// The number of items in the heap.
    pub fn count(&self) -> usize {
        let has_hole = self.patches.iter().any(|&(at, _)| at < self.live && self.get(at).is_none());
        self.live - usize::from(has_hole)
    }

    fn undo(&mut self, step: &'a Step<Item>) {
        match *step {
            Step::Swap { from, to, .. } => {
                self.patches.extend([(from, self.get(to)), (to, self.get(from))]);
            }
            Step::Place { at, .. } if at + 1 == self.live => self.live -= 1,
            Step::Place { at, .. } => self.patches.push((at, None)),
            Step::Take { at, ref item } | Step::Rekey { at, old: ref item, .. } => {
                self.live = self.live.max(at + 1);
                self.patches.push((at, Some(item)));
            }
            Step::Move { from, to } => {
                self.patches.extend([(from, self.get(to)), (to, None)]);
                self.live += 1;
            }
            Step::Retire { .. } => (self.live, self.sorted) = (self.live + 1, self.sorted - 1),
            Step::Begin { .. }
            | Step::Compare { .. }
            | Step::Settle { .. }
            | Step::Offer { .. } => {}
        }
    }
}
