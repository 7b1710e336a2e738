//! The commands whose planning takes more than a line or two.

use std::cmp::Ordering;
use std::iter::repeat_n;

use super::Planner;
use crate::engine::{
    Cause, Change, Engine, Heap, Purpose, Reply, Report, Setup, Task, counterexample,
};
use crate::heap::Operation;
use crate::item::{Item, numbered};
use crate::script::{Exercise, Node, Parsed, Problem, Request};
use crate::settings::{Changes, Direction, Named};

impl Planner<'_> {
    pub(super) fn set(&mut self, changes: Changes) -> Parsed<()> {
        let wanted = self.setup.settings().with(changes)?;
        let mut setup = Setup { chosen: self.setup.chosen.with(changes)?, ..self.setup };
        if setup.settings() != wanted {
            self.require_plain()?;
            setup.exercise = None;
        }
        self.setup = setup;
        self.push(Task::Configure(setup, Change::Settings));
        let (array, settings) = (&self.engine.heap.array, setup.settings());
        if (0..array.len()).any(|at| array.would_break(at, settings.into(), settings.arity)) {
            self.heapify(self.items().len());
        }
        Ok(())
    }

    pub(super) fn insert(&mut self, items: &[Item]) -> Parsed<()> {
        self.admit(items, items.len())?;
        self.assume_order();
        self.bring(items, Task::Insert);
        Ok(())
    }

    pub(super) fn exchange(
        &mut self,
        item: &Item,
        operation: Operation,
        task: fn(Item) -> Task,
    ) -> Parsed<()> {
        let items = std::slice::from_ref(item);
        self.admit(items, 0)?;
        self.rely_on(operation);
        self.bring(items, task);
        Ok(())
    }

    pub(super) fn pop(&mut self, count: usize, end: Option<Direction>) -> Parsed<()> {
        let direction = self.setup.settings().direction;
        if let Some(end) = end.filter(|&end| end != direction && self.setup.records().is_none()) {
            let problem = Problem::new(format!(
                "a {}-heap cannot give its {} item",
                direction.name(),
                end.best()
            ));
            return Err(problem.help(format!("use `pop`, or `set {}` first", end.name())));
        }
        self.assume_order();
        self.plan.tasks.extend(repeat_n(Task::Pop(Reply::Plain), count));
        Ok(())
    }

    pub(super) fn sort(&mut self) {
        let len = self.items().len();
        if self.engine.heap.find_break().is_some() {
            self.heapify(len);
        }
        self.note_if_missing(Operation::Sort);
        self.plan.tasks.extend(repeat_n(Task::Extract, len));
        self.push(Task::Report(Report::Sorted));
    }

    pub(super) fn swap(&mut self, [first, second]: &[Node; 2]) -> Parsed<()> {
        let (a, b) = (self.find(first)?, self.find(second)?);
        if a == b {
            return Err(Problem::new("this is the same node twice").at(second.span.clone()));
        }
        self.push(Task::Swap(a, b));
        Ok(())
    }

    pub(super) fn update(
        &mut self,
        node: &Node,
        key: &Item,
        claim: Option<Ordering>,
    ) -> Parsed<()> {
        let at = self.find(node)?;
        self.admit(std::slice::from_ref(key), 0)?;
        self.rely_on(Operation::Update);
        if let Some(way) =
            claim.map(Ordering::reverse).filter(|&way| way == key.key().cmp(self.items()[at].key()))
        {
            self.warn(format!(
                "this {} the key instead",
                if way.is_gt() { "increases" } else { "decreases" }
            ));
        }
        self.push(Task::Update(at, self.items()[at].rekeyed(key)));
        Ok(())
    }

    pub(super) fn drain(&mut self) {
        self.assume_order();
        let reply = self.setup.exercise.map_or(Reply::Plain, Reply::Judge);
        self.plan.tasks.extend(repeat_n(Task::Pop(reply), self.items().len().max(1)));
    }

    pub(super) fn exercise(
        &mut self,
        exercise: &'static Exercise,
        request: &Request,
    ) -> Parsed<()> {
        if self.setup.exercise != Some(exercise) || self.has_sorted_tail() {
            if !self.items().is_empty() {
                return Err(self.occupied(exercise, "starts empty, but the heap"));
            }
            self.reset(Setup { exercise: Some(exercise), ..self.setup }, Cause::Exercise);
            if let Request::Announce(_) = request {
                return Ok(());
            }
        }
        self.assume_order();
        match request {
            Request::Enter(item) if exercise.records.is_none() => {
                self.insert(std::slice::from_ref(item))?;
            }
            Request::Enter(item) => {
                self.room_for(1, 0)?;
                let item = self.stamped(item);
                self.push(Task::Insert(item));
            }
            Request::Serve => self.push(Task::Pop(Reply::Judge(exercise))),
            Request::ServeSilently => self.push(Task::Pop(Reply::Silent)),
            Request::Size => self.push(Task::Report(Report::Size)),
            Request::IsEmpty => self.push(Task::Report(Report::IsEmpty)),
            Request::Announce(_) => {
                self.push(Task::Remark("More operations follow, on the same queue."));
            }
        }
        Ok(())
    }

    pub(super) fn counterexample(&mut self, operation: Option<Operation>) -> Parsed<()> {
        let found = counterexample::smallest(self.plain(), operation)?;
        self.load(&found.items, Purpose::Counterexample(found.spelling));
        // The rest is planned as if the items were loaded already.
        let mut loaded = Engine::with(Heap::new(self.setup, numbered(&found.items)));
        Planner::new(&mut loaded, self.plan).command(&found.command)?;
        self.push(Task::Report(Report::Check));
        Ok(())
    }
}
