//! Doing what a task says.

use crate::engine::TaskRole;
use crate::script::Show;
use std::rc::Rc;

use super::heap::Tally;
use super::recording::Track;
use super::task::Contents;
use super::{
    Arrange, Companion, ConfigureReason, Demo, Edit, Engine, Exhibit, Heap, HeapId, LoadReason,
    MeldSource, Op, Recording, Reply, Report, ResetReason, Setup, Task,
};
use crate::common::item::{Item, ItemArray, Listed};
use crate::common::sentence::Sentence;
use crate::heap::{Counts, Kind};
use crate::script::{JudgeFormat, printed};

impl Engine {
    /// Does one task, into an empty recording if it is given one, and gives the work that it took.
    /// Tasks must be performed in the order that they were planned.
    pub fn perform(&mut self, task: &Task, mut recording: Option<&mut Recording>) -> Counts {
        if let Task::Demo(Demo::Compare(contents)) = task {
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
        if task.operation().is_some() { self.get(id).work() - before } else { task.own_work() }
    }

    /// The edits to make before a task acts on a heap: changes to the set of heaps and to what is on view.
    fn rearrangement(&self, task: &Task, is_seen: bool) -> Vec<Edit> {
        let facts = task.facts();
        let exhibit = match task {
            Task::Demo(Demo::Cost(cost)) => Some(Exhibit::Cost(cost.clone())),
            Task::Show(Show::Slide(text)) | Task::Demo(Demo::KindCosts(text)) => {
                Some(Exhibit::Slide(text.clone()))
            }
            Task::Demo(Demo::Reasoning(point)) if is_seen => {
                point.figure.as_ref().map(|figure| Exhibit::Heaps(vec![figure.heap()]))
            }
            _ => None,
        };
        let changes_view = exhibit.is_some()
            || match self.exhibit {
                // A slide's caption comes before it, so a later caption is about the heap and ends the slide.
                Some(Exhibit::Slide(_)) => !facts.keeps_the_view || facts.role == TaskRole::Caption,
                Some(_) => !facts.keeps_the_view,
                None => false,
            };
        let mut edits = Vec::from_iter(changes_view.then_some(Edit::Exhibit(exhibit)));
        let is_running =
            matches!(&self.companion, Some(Companion::Run(progress)) if !progress.is_finished());
        // Changing a heap hides the graph or run beside it. A reset only clears the run's marks.
        let is_new = matches!(task, Task::Arrange(Arrange::Reset(..)));
        if self.companion.is_some() && !is_running && (facts.changes_a_heap || is_new) {
            edits.push(Edit::Companion(
                self.companion
                    .clone()
                    .filter(|_| !facts.changes_a_heap)
                    .and_then(Companion::at_rest),
            ));
        }
        if !self.group.is_empty()
            && matches!(
                task,
                Task::Arrange(
                    Arrange::Use(_) | Arrange::Add(..) | Arrange::Reset(_, ResetReason::New)
                )
            )
        {
            edits.push(Edit::Group(Rc::default()));
        }
        match *task {
            Task::Arrange(Arrange::Group(ref group)) => {
                let afresh = |tally: &Tally| Tally { before_turn: tally.work, ..tally.clone() };
                edits.extend(
                    group
                        .iter()
                        .map(|&nth| Edit::Tally(HeapId::Own(nth), afresh(&self.heaps[nth].tally))),
                );
                edits.extend([Edit::Group(group.clone()), Edit::Current(group[group.len() - 1])]);
            }
            Task::Event(ref progress) => {
                edits.push(Edit::Companion(Some(Companion::Run(progress.clone()))));
            }
            Task::Arrange(Arrange::Graph(ref graph)) => edits.extend([
                Edit::Graph(Some(graph.clone())),
                Edit::Companion(Some(Companion::Graph(graph.clone()))),
            ]),
            Task::Arrange(Arrange::Use(nth) | Arrange::Turn { heap: nth, .. }) => {
                edits.push(Edit::Current(nth));
            }
            Task::Arrange(Arrange::Reset(setup, ResetReason::New))
                if self.heaps.len() > 1 || self.heap().name.is_some() =>
            {
                edits
                    .extend([Edit::Current(0), Edit::Heaps(0, vec![Heap::new(setup, Vec::new())])]);
            }
            Task::Arrange(Arrange::Add(setup, ref name)) => {
                let mut heap = Heap::new(setup, Vec::new());
                heap.name = Some(name.clone());
                // The unnamed heap that a script starts with is replaced, unless it has been used.
                let is_spare = |heap: &Heap| heap.name.is_none() && heap.store.slots() == 0;
                let spare = (self.heaps.len() == 1 && is_spare(self.heap())).then_some(0);
                edits.extend(match self.position(name).or(spare) {
                    Some(nth) => [Edit::Heap(HeapId::Own(nth), heap.into()), Edit::Current(nth)],
                    None => {
                        [Edit::Heaps(self.heaps.len(), vec![heap]), Edit::Current(self.heaps.len())]
                    }
                });
            }
            // A mistake applies to every binary heap, not only the current one.
            Task::Arrange(Arrange::Configure(Setup { mistake, .. }, ConfigureReason::Mistake)) => {
                let setups = self.heaps.iter().map(|heap| Setup {
                    mistake: mistake.filter(|_| heap.settings().kind == Kind::Binary),
                    ..heap.setup()
                });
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

    fn carry_out(&mut self, id: HeapId, task: &Task, track: Option<&mut Track>) {
        match task {
            Task::Op(op) => self.operate(id, op, track),
            &Task::Arrange(Arrange::Reset(setup, _)) => {
                self.refill(id, Heap::new(setup, Vec::new()), track);
            }
            &Task::Arrange(Arrange::Configure(setup, _)) => {
                self.edit(Edit::Setup(id, setup), track);
            }
            Task::Arrange(Arrange::Load(contents)) => {
                let Contents { items, links, setup, reason } = &**contents;
                if let LoadReason::Counterexample(trial) = reason {
                    self.output
                        .print(printed::counterexample(items, &trial.spelling(setup.settings())));
                }
                self.refill(id, Heap::shaped(*setup, items.clone(), links), track);
            }
            Task::Ran(line) => {
                line.step.output.iter().for_each(|text| self.output.print(text));
                let items = line.items[..line.step.size].to_vec();
                self.refill(id, Heap::new(self.get(id).setup(), items), track);
            }
            Task::Event(progress) => {
                if let Some(run) = task.starts() {
                    self.refill(id, Heap::new(run.setup, Vec::new()), track);
                }
                progress.printed().iter().for_each(|lines| self.output.print(lines));
            }
            &Task::Report(report) => self.report(report),
            Task::Demo(Demo::Cost(cost)) => self.output.print(cost),
            Task::Demo(Demo::Inspect(inspection, nth)) if nth + 1 == inspection.steps() => {
                self.output.print(inspection.printed(&self.get(id).store));
            }
            Task::Demo(Demo::KindCosts(table)) => self.output.print(table),
            Task::Demo(Demo::Reasoning(step)) => {
                step.answer.iter().for_each(|answer| self.output.print(answer));
            }
            Task::Highlight(highlight) => {
                self.edit(Edit::Highlight(id, highlight.clone()), track);
            }
            // The other tasks at most change the set of heaps or the view, which `rearrangement` covers.
            _ => {}
        }
    }

    fn operate(&mut self, id: HeapId, op: &Op, mut track: Option<&mut Track>) {
        match op {
            Op::Meld(MeldSource::Written(other)) => self.get_mut(id).meld(id, other, track),
            &Op::Meld(MeldSource::Named(nth)) => {
                let mut empty = Heap::new(self.heaps[nth].setup(), Vec::new());
                empty.name.clone_from(&self.heaps[nth].name);
                let other = std::mem::replace(&mut self.heaps[nth], empty);
                let Some(track) = &mut track else { return self.get_mut(id).absorb(id, other) };
                track.edited(Edit::Heap(HeapId::Own(nth), other.clone().into()));
                self.get_mut(id).meld(id, &other, Some(track));
            }
            _ => match (op, self.get_mut(id).operate(id, op, track)) {
                (&Op::Pop(reply), root) => self.print_item(root.as_ref(), reply),
                (_, Some(item)) => self.output.print(item),
                (_, None) => {}
            },
        }
    }

    /// Replaces a heap, keeping its name.
    fn refill(&mut self, id: HeapId, mut heap: Heap, track: Option<&mut Track>) {
        heap.name.clone_from(&self.get(id).name);
        self.edit(Edit::Heap(id, heap.into()), track);
    }

    fn report(&mut self, report: Report) {
        let (heap, output) = (&self.heaps[self.current], &mut self.output);
        let (store, array) = (&heap.store, heap.store.array());
        match report {
            Report::Root(reply) => {
                let root = store.best().and_then(|at| store.get(at)).cloned();
                self.print_item(root.as_ref(), reply);
            }
            Report::FarEnd => {
                let item = array.and_then(|array| array.get(array.far_end())).cloned();
                self.print_item(item.as_ref(), Reply::Plain);
            }
            Report::Array(reply) => match (reply, array) {
                (Reply::Judge(JudgeFormat { listing: Some(listing), .. }), Some(array)) => {
                    output.print(listing(array.items()));
                }
                _ => output.print(store),
            },
            Report::Work(work) => output.print(work.in_words(", ")),
            Report::Size => output.print(store.len()),
            Report::IsEmpty => output.print(store.is_empty()),
            Report::Sorted => output.print(Listed(array.map_or(&[], ItemArray::array))),
            Report::Check => {
                output.print(printed::verdict(&Sentence::join(heap.flaws(usize::MAX), ", ")));
            }
        }
    }

    fn print_item(&mut self, item: Option<&Item>, reply: Reply) {
        match reply {
            Reply::Plain => self.output.print_text(item.map_or("EMPTY", Item::text)),
            Reply::Judge(judge) => {
                self.output.print_text(item.map_or(judge.empty, judge.reply));
            }
            Reply::Silent | Reply::Moved => {}
        }
    }
}
