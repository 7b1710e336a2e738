//! Doing what a task says.

use itertools::Itertools;

use super::index::Index;
use super::recording::Track;
use super::{Edit, Engine, Exhibit, Heap, HeapId, Purpose, Recording, Reply, Report, Step, Task};
use crate::heap::{Counts, Observer, Operation, Work, array};
use crate::item::{Item, Listed};
use crate::script::Exercise;

/// Counts a heap's work, and passes on to its track what happens, if there is one.
struct Recorder<'a> {
    heap: HeapId,
    work: &'a mut Counts,
    index: &'a mut Index,
    track: Option<&'a mut Track>,
}

impl Observer<Step, array::Edit<Item>> for Recorder<'_> {
    fn edited(&mut self, undo: array::Edit<Item>) {
        if self.index.is_kept() {
            undo.slots().for_each(|at| self.index.touch(at));
        }
        if let Some(track) = &mut self.track {
            track.edited(Edit::Array(self.heap, undo));
        }
    }

    fn stepped(&mut self, step: Step) {
        *self.work += step.work();
        if let Some(track) = &mut self.track {
            track.stepped(step);
        }
    }
}

impl Engine {
    /// Does one task, into an empty recording if it is given one. Tasks must be performed in the
    /// order that they were planned.
    pub fn perform(&mut self, task: &Task, mut recording: Option<&mut Recording>) {
        if let Task::Compare(contents) = task {
            return self.compare(contents, recording);
        }
        let mut track = recording.as_deref_mut().map(|recording| recording.track(0));
        if let Task::Cost(cost) = task {
            self.edit(Edit::Exhibit(Some(Exhibit::Cost(cost.clone()))), track.as_deref_mut());
        } else if self.exhibit.is_some() && !task.is_aside() {
            self.edit(Edit::Exhibit(None), track.as_deref_mut());
        }
        self.perform_on(HeapId::Own, task, track);
        recording.map(Recording::finish);
    }

    pub(super) fn perform_on(&mut self, id: HeapId, task: &Task, mut track: Option<&mut Track>) {
        if let Some(track) = &mut track {
            track.begin(id, task);
            track.edited(Edit::Tally(id, self.get(id).tally.clone()));
        }
        self.get_mut(id).account_for(task);
        self.carry_out(id, task, track.as_deref_mut());
        track.map(Track::end);
    }

    pub(super) fn edit(&mut self, mut edit: Edit, track: Option<&mut Track>) {
        self.apply(&mut edit);
        if let Some(track) = track {
            track.edited(edit);
        }
    }

    fn carry_out(&mut self, id: HeapId, task: &Task, mut track: Option<&mut Track>) {
        let Heap { array, tally, index, .. } = self.get_mut(id);
        let (work, index) = (&mut tally.work, index.get_mut());
        let mut heap =
            array.observed(Recorder { heap: id, work, index, track: track.as_deref_mut() });
        match task {
            Task::Insert(item) => heap.insert(item.clone()),
            Task::Append(item) => heap.append(item.clone()),
            Task::Update(at, item) => heap.update(*at, item.clone()),
            &Task::SiftUp(at) => heap.raise(at),
            &(Task::SiftDown(at) | Task::Heapify(at)) => heap.sift(at, Operation::Heapify),
            &Task::Swap(a, b) => heap.exchange(a, b),
            Task::Extract => heap.sort_round(),
            &Task::Pop(reply) => {
                let root = heap.pop();
                self.print_item(root.as_ref(), reply);
            }
            &Task::Delete(at) => {
                let item = heap.delete(at);
                self.output.print(item);
            }
            Task::Replace(item) => {
                let root = heap.replace(item.clone());
                self.output.print(root);
            }
            Task::PushPop(item) => {
                let best = heap.push_pop(item.clone());
                self.output.print(best);
            }
            &Task::Reset(setup, _) => self.refill(id, Heap::new(setup, Vec::new()), track),
            &Task::Configure(setup, _) => self.edit(Edit::Setup(id, setup), track),
            Task::Load(contents) => {
                if let Purpose::Counterexample(command) = &contents.purpose {
                    let items = contents.items.iter().format(" ");
                    self.output.print(format_args!("counterexample: load {items}, then {command}"));
                }
                self.refill(id, Heap::new(contents.setup, contents.items.clone()), track);
            }
            &Task::Report(report) => self.report(report),
            Task::Cost(cost) => self.output.print(cost),
            Task::Compare(_)
            | Task::Say(_)
            | Task::Expect(_)
            | Task::Remark(_)
            | Task::Practice
            | Task::Fail(_) => {}
        }
    }

    /// Puts another heap under the same name.
    fn refill(&mut self, id: HeapId, mut heap: Heap, track: Option<&mut Track>) {
        heap.name.clone_from(&self.get(id).name);
        self.edit(Edit::Heap(id, heap.into()), track);
    }

    fn report(&mut self, report: Report) {
        let Self { heap, output, .. } = self;
        let array = &heap.array;
        match report {
            Report::Root(reply) => {
                let root = array.items().first().cloned();
                self.print_item(root.as_ref(), reply);
            }
            Report::Array(Reply::Judge(Exercise { listing: Some(listing), .. })) => {
                output.print(listing(array.items()));
            }
            Report::Array(_) => output.print(Listed(array.items())),
            Report::Size => output.print(array.len()),
            Report::IsEmpty => output.print(array.is_empty()),
            Report::Sorted => output.print(Listed(array.array())),
            Report::Check => match heap.broken_pairs() {
                Some(pairs) => output.print(format_args!("invalid: {pairs}")),
                None => output.print("valid"),
            },
        }
    }

    fn print_item(&mut self, item: Option<&Item>, reply: Reply) {
        match reply {
            Reply::Plain => self.output.print(item.map_or("EMPTY", Item::text)),
            Reply::Judge(exercise) => {
                self.output.print(item.map_or(exercise.empty, exercise.reply));
            }
            Reply::Silent => {}
        }
    }
}
