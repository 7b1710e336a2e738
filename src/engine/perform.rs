//! Doing what a task says.

use itertools::Itertools;

use super::index::Index;
use super::recording::Track;
use super::{
    Cause, Change, Edit, Engine, Exhibit, Heap, HeapId, Purpose, Recording, Reply, Report, Setup,
    Step, Task,
};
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
    /// Does one task, into an empty recording if it is given one, and gives the work that it took.
    /// Tasks must be performed in the order that they were planned.
    pub fn perform(&mut self, task: &Task, mut recording: Option<&mut Recording>) -> Counts {
        if let Task::Compare(contents) = task {
            self.compare(contents, recording);
            return Counts::NONE;
        }
        let mut track = recording.as_deref_mut().map(|recording| recording.track(0));
        for edit in self.rearrangement(task, track.is_some()) {
            self.edit(edit, track.as_deref_mut());
        }
        let (id, task) = match task {
            Task::Within(nth, task) => (HeapId::Own(*nth), &**task),
            _ => (HeapId::Own(self.current), task),
        };
        let before = self.get(id).work();
        self.perform_on(id, task, track);
        recording.map(Recording::finish);
        if task.operation().is_some() { self.get(id).work() - before } else { Counts::NONE }
    }

    /// What a task changes of which heaps there are and of what is on view, before it acts on one.
    fn rearrangement(&self, task: &Task, is_seen: bool) -> Vec<Edit> {
        let exhibit = match task {
            Task::Cost(cost) => Some(Exhibit::Cost(cost.clone())),
            Task::Slide(text) => Some(Exhibit::Slide(text.clone())),
            Task::Point(point) if is_seen => {
                point.figure.map(|figure| Exhibit::Heaps(vec![figure.heap()]))
            }
            _ => None,
        };
        let changes_view = exhibit.is_some()
            || match self.exhibit {
                // A slide's own caption comes before it, so one that follows is about the heap.
                Some(Exhibit::Slide(_)) => !task.is_aside() || matches!(task, Task::Say(_)),
                Some(_) => !task.is_aside(),
                None => false,
            };
        let mut edits = Vec::from_iter(changes_view.then_some(Edit::Exhibit(exhibit)));
        match *task {
            Task::Use(nth) => edits.push(Edit::Current(nth)),
            Task::Reset(setup, Cause::New)
                if self.heaps.len() > 1 || self.heap().name.is_some() =>
            {
                edits
                    .extend([Edit::Current(0), Edit::Heaps(0, vec![Heap::new(setup, Vec::new())])]);
            }
            Task::Add(setup, ref name) => {
                let mut heap = Heap::new(setup, Vec::new());
                heap.name = Some(name.clone());
                // The heap that a script starts with makes way, unless it has been used.
                let is_spare = |heap: &Heap| heap.name.is_none() && heap.array.array().is_empty();
                let spare = (self.heaps.len() == 1 && is_spare(self.heap())).then_some(0);
                edits.extend(match self.position(name).or(spare) {
                    Some(nth) => [Edit::Heap(HeapId::Own(nth), heap.into()), Edit::Current(nth)],
                    None => {
                        [Edit::Heaps(self.heaps.len(), vec![heap]), Edit::Current(self.heaps.len())]
                    }
                });
            }
            // A mistake is in the algorithms, whichever heap they run on.
            Task::Configure(Setup { mistake, .. }, Change::Mistake) => {
                let setups = self.heaps.iter().map(|heap| Setup { mistake, ..heap.setup() });
                edits.extend(
                    setups.enumerate().map(|(nth, setup)| Edit::Setup(HeapId::Own(nth), setup)),
                );
            }
            _ => {}
        }
        edits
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
            Task::DropSorted => heap.drop_sorted(),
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
            Task::Highlight(highlight) => self.edit(Edit::Highlight(id, highlight.clone()), track),
            Task::Point(point) => point.answer.iter().for_each(|answer| self.output.print(answer)),
            Task::Add(..)
            | Task::Use(_)
            | Task::Within(..)
            | Task::Look(_)
            | Task::Slide(_)
            | Task::Note(_)
            | Task::Pace(_)
            | Task::Present(_)
            | Task::Compare(_)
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
        let (heap, output) = (&self.heaps[self.current], &mut self.output);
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
            Report::Work(work) => output.print(work.in_words(", ")),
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
            Reply::Silent | Reply::Moved => {}
        }
    }
}
