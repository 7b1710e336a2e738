//! Running an algorithm on a heap, and keeping what it reports.

use std::mem;

use super::index::Index;
use super::recording::Track;
use super::{Arrange, Edit, Heap, HeapId, Op, Step, Store, StoreEdit, Task};
use crate::common::item::Item;
use crate::heap::array::ArrayStep;
use crate::heap::forest::ForestStep;
use crate::heap::{Counts, Observer, Operation, Work, array, forest};

/// An observer that counts a heap's work, updates its index, and records to `track` if there is one.
struct WorkCounter<'a> {
    heap: HeapId,
    work: &'a mut Counts,
    index: &'a mut Index,
    track: Option<&'a mut Track>,
}

impl WorkCounter<'_> {
    #[inline]
    fn keep_edit(&mut self, undo: StoreEdit) {
        if self.index.is_kept() {
            undo.nodes().for_each(|at| self.index.touch(at));
        }
        if let Some(track) = &mut self.track {
            track.edited(Edit::Store(self.heap, undo));
        }
    }

    #[inline]
    fn keep_step<S: Work>(&mut self, step: S, wrap: fn(S) -> Step) {
        *self.work += step.work();
        if let Some(track) = &mut self.track {
            track.stepped(wrap(step));
        }
    }
}

impl Observer<ArrayStep<Item>, array::ArrayEdit<Item>> for WorkCounter<'_> {
    fn edited(&mut self, undo: array::ArrayEdit<Item>) {
        self.keep_edit(StoreEdit::Array(undo));
    }

    fn stepped(&mut self, step: ArrayStep<Item>) {
        self.keep_step(step, Step::Array);
    }
}

impl Observer<ForestStep, forest::ForestEdit<Item>> for WorkCounter<'_> {
    fn edited(&mut self, undo: forest::ForestEdit<Item>) {
        self.keep_edit(StoreEdit::Forest(undo));
    }

    fn stepped(&mut self, step: ForestStep) {
        self.keep_step(step, Step::Forest);
    }
}

impl Heap {
    fn recorded<'a>(
        &'a mut self,
        id: HeapId,
        track: Option<&'a mut Track>,
    ) -> (&'a mut Store, WorkCounter<'a>) {
        (
            &mut self.store,
            WorkCounter {
                heap: id,
                work: &mut self.tally.work,
                index: self.index.get_mut(),
                track,
            },
        )
    }

    /// Brings the tally up to date for an operation that is about to run.
    pub(super) fn account_for(&mut self, task: &Task) {
        let (setup, tally) = (self.setup(), &mut self.tally);
        if self.store.is_empty() {
            tally.key_type = None;
        }
        match task.newcomer() {
            // A judge's item has a few fixed fields, which the item limit already bounds.
            Some(item) if setup.records().is_some() => tally.arrivals = item.arrival(),
            Some(item) => tally.count(item),
            None => {}
        }
        match task {
            Task::Arrange(Arrange::Turn { is_counted: true, .. }) => tally.before_turn = tally.work,
            Task::Demo(_) => tally.work += task.own_work(),
            Task::Op(Op::Swap(..)) => tally.may_be_broken = true,
            Task::Arrange(Arrange::Configure(new, _))
                if self.store.len() > 1 && !new.settings().orders_like(setup.settings()) =>
            {
                tally.may_be_broken = true;
            }
            // A heapify's tasks are always performed all together, so heap order holds once they are done.
            Task::Op(Op::Heapify(_)) => tally.may_be_broken = false,
            _ => {}
        }
        tally.may_be_broken |= setup.mistake.is_some() && task.operation().is_some();
    }

    /// Runs an operation that was planned for this kind of heap, and gives the item that comes out.
    pub(super) fn operate(
        &mut self,
        id: HeapId,
        op: &Op,
        track: Option<&mut Track>,
    ) -> Option<Item> {
        // If no steps are recorded and no index is kept, a counting-only observer lets the edits compile away.
        if track.is_none() && !self.index.get_mut().is_kept() {
            return self.store.operate(op, &mut self.tally.work);
        }
        let (store, recorder) = self.recorded(id, track);
        store.operate(op, recorder)
    }
}

impl Store {
    pub(super) fn operate<W>(&mut self, op: &Op, observer: W) -> Option<Item>
    where
        W: Observer<ArrayStep<Item>, array::ArrayEdit<Item>>
            + Observer<ForestStep, forest::ForestEdit<Item>>,
    {
        match self {
            Self::Array(array) => {
                let mut heap = array.observed(observer);
                match op {
                    Op::Insert(item) => heap.insert(item.clone()),
                    Op::Append(item) => heap.append(item.clone()),
                    Op::Update(at, item) => heap.update(*at, item.clone()),
                    &Op::SiftUp(at) => heap.raise(at),
                    &(Op::SiftDown(at) | Op::Heapify(at)) => heap.sift(at, Operation::Heapify),
                    &Op::Swap(a, b) => heap.exchange(a, b),
                    Op::SetAside => _ = heap.delete(heap.len() - 1),
                    Op::Extract => heap.sort_round(),
                    Op::DropSorted => heap.drop_sorted(),
                    Op::Pop(_) => return heap.pop(),
                    Op::PopFarEnd => return heap.pop_far_end(),
                    &Op::Delete(at) => return Some(heap.delete(at)),
                    Op::Replace(item) => return Some(heap.replace(item.clone())),
                    Op::PushPop(item) => return Some(heap.push_pop(item.clone())),
                    Op::Meld(_) | Op::JoinFront => {
                        unreachable!("{op:?} is planned only for a forest")
                    }
                }
            }
            Self::Forest(forest) => {
                let mut heap = forest.observed(observer);
                match op {
                    Op::Insert(item) => heap.insert(item.clone()),
                    Op::Update(node, item) => heap.update(*node, item.clone()),
                    Op::JoinFront => heap.join_front(),
                    Op::Pop(_) => return heap.pop(),
                    &Op::Delete(node) => return heap.delete(node),
                    Op::Meld(_) => unreachable!("a meld takes two heaps, and goes through `meld`"),
                    Op::Append(_)
                    | Op::SiftUp(_)
                    | Op::SiftDown(_)
                    | Op::Heapify(_)
                    | Op::SetAside
                    | Op::Swap(..)
                    | Op::Extract
                    | Op::DropSorted
                    | Op::PopFarEnd
                    | Op::Replace(_)
                    | Op::PushPop(_) => unreachable!("{op:?} is planned only for an array"),
                }
            }
        }
        None
    }
}

impl Heap {
    /// Melds in a copy of another forest.
    pub(super) fn meld(&mut self, id: HeapId, other: &Self, track: Option<&mut Track>) {
        self.tally.add(&other.tally);
        let ((Store::Forest(ours), recorder), Some(theirs)) =
            (self.recorded(id, track), other.store.forest())
        else {
            unreachable!("a meld is planned only for two forests");
        };
        ours.observed(recorder).meld(theirs);
    }

    /// Like `meld`, for when no steps are recorded, which allows copying the smaller heap into the
    /// larger. Each node is then copied O(log n) times over any sequence of melds.
    pub(super) fn absorb(&mut self, id: HeapId, mut other: Self) {
        if other.store.len() <= self.store.len() || self.settings() != other.settings() {
            return self.meld(id, &other, None);
        }
        mem::swap(&mut self.store, &mut other.store);
        mem::swap(&mut self.index, &mut other.index);
        self.tally.add(&other.tally);
        let ((Store::Forest(theirs), recorder), Some(ours)) =
            (self.recorded(id, None), other.store.forest())
        else {
            unreachable!("a meld is planned only for two forests");
        };
        theirs.observed(recorder).meld_into(ours);
    }
}
