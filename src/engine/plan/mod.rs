//! From a command to its tasks. Everything that can go wrong with a command is found here, before
//! the heap changes.

mod commands;
mod guards;

use std::rc::Rc;

use super::expectation::Expectation;
use super::task::Contents;
use super::{Cause, Cost, Engine, Purpose, Race, Reply, Report, Setup, Task};
use crate::heap::Operation;
use crate::item::Item;
use crate::random::Random;
use crate::script::{Command, Form, Node, Parsed, Problem};

/// What planning remembers from one command to the next.
#[derive(Clone, Copy, Debug, Default)]
pub struct Ledger {
    arrivals: u64,
    /// Of the tuples among those arrivals.
    fields: usize,
    /// Set while heap order may be broken: where to start looking.
    doubt: Option<usize>,
    quiz: bool,
    ask: bool,
}

impl Ledger {
    pub(super) fn for_items(items: &[Item]) -> Self {
        let arrivals = items.iter().map(Item::arrival).max();
        Self { arrivals: arrivals.unwrap_or(0), doubt: arrivals.map(|_| 0), ..Self::default() }
    }
}

#[derive(Default)]
pub struct Plan {
    /// Planning appends at least one.
    pub tasks: Vec<Task>,
    /// A warning about the command last planned.
    pub notice: Option<Problem>,
    /// Whether the class is to predict that command's swaps.
    pub asked: bool,
}

impl Engine {
    /// Adds the command's tasks to `plan`. An error leaves both the plan and the engine as they
    /// were.
    #[inline(always)]
    pub fn plan(&mut self, command: &Command, plan: &mut Plan) -> Parsed<()> {
        let first = plan.tasks.len();
        plan.notice = None;
        let mut planner = Planner { engine: self, ledger: self.ledger, setup: self.setup, plan };
        let outcome = match command {
            // Taken apart from the rest, so that it is inlined into the loop over a judge's file.
            Command::Exercise(exercise, request) => planner.exercise(exercise, request),
            _ => planner.command(command),
        };
        if let Err(problem) = outcome {
            plan.tasks.truncate(first);
            return Err(problem);
        }
        self.ledger = planner.ledger;
        let sifts = || plan.tasks[first..].iter().any(|task| task.operation().is_some());
        if self.setup.mistake.is_some() && sifts() {
            self.ledger.doubt.get_or_insert(0);
        }
        plan.asked = (self.ledger.quiz || self.ledger.ask) && sifts();
        self.ledger.ask &= !plan.asked;
        Ok(())
    }
}

struct Planner<'a> {
    engine: &'a Engine,
    ledger: Ledger,
    /// The setup once the tasks so far are done.
    setup: Setup,
    plan: &'a mut Plan,
}

impl<'a> Planner<'a> {
    fn command(&mut self, command: &Command) -> Parsed<()> {
        match command {
            Command::Exercise(exercise, request) => self.exercise(exercise, request)?,
            &Command::New(changes) => {
                let chosen = self.engine.start.with(changes).map_err(Problem::new)?;
                self.reset(Setup { chosen, ..self.plain() }, Cause::New);
            }
            &Command::Set(changes) => self.set(changes)?,
            Command::Clear => self.reset(self.plain(), Cause::Clear),
            Command::Insert(items) => self.insert(items)?,
            &Command::Random { count, seed } => {
                self.room_for(count)?;
                self.insert(
                    &Random::new(seed).keys(count).into_iter().map(Item::from).collect::<Vec<_>>(),
                )?;
            }
            Command::Load(items) => self.load(items, Purpose::Load),
            Command::Build(items) => {
                self.load(items, Purpose::Build);
                self.heapify(items.len());
            }
            Command::Merge(items) => {
                self.admit(items, items.len())?;
                self.bring(items, Task::Append);
                self.heapify(self.items().len() + items.len());
            }
            Command::Replace(_) if self.items().is_empty() => {
                return Err(Problem::new("the heap is empty, so there is no root to replace"));
            }
            Command::Replace(item) => self.exchange(item, Operation::Replace, Task::Replace)?,
            Command::PushPop(item) => self.exchange(item, Operation::PushPop, Task::PushPop)?,
            &Command::Pop { count, end } => self.pop(count, end)?,
            &Command::Peek(form) => {
                self.assume_order();
                self.push(Task::Report(Report::Root(self.reply(form))));
            }
            &Command::Print(form) => self.push(Task::Report(Report::Array(self.reply(form)))),
            Command::Size => self.push(Task::Report(Report::Size)),
            Command::Check => self.push(Task::Report(Report::Check)),
            Command::Heapify if self.items().len() < 2 => self.push(Task::Remark(
                "The heap has fewer than two items, so there is nothing to sift.",
            )),
            Command::Heapify => self.heapify(self.items().len()),
            Command::Sort => self.sort(),
            Command::SiftUp(node) => self.push(Task::SiftUp(self.find(node)?)),
            Command::SiftDown(node) => self.push(Task::SiftDown(self.find(node)?)),
            Command::Swap(nodes) => self.swap(nodes)?,
            Command::Update(node, key, claim) => self.update(node, key, *claim)?,
            Command::Delete(node) => {
                self.push(Task::Delete(self.find(node)?));
                self.rely_on(Operation::Delete);
            }
            Command::Drain => self.drain(),
            Command::KeepQueue => {
                self.push(Task::Remark("The queue will stay as it is when the script ends."));
            }
            Command::Say(text) => self.push(Task::Say(text.as_str().into())),
            Command::Expect(wanted) => self.push(Task::Expect(
                Expectation::new(wanted, self.engine.output.last_line()).into(),
            )),
            Command::Ask => {
                self.ledger.ask = true;
                self.push(Task::Remark("Your turn: predict each swap of the next command."));
            }
            &Command::Quiz(on) => {
                self.ledger.quiz = on;
                self.push(Task::Remark(if on {
                    "Quiz on: predict each swap from here on."
                } else {
                    "Quiz off."
                }));
            }
            Command::Practice(assignment) => {
                self.push(Task::Practice(Rc::new((**assignment).clone())));
            }
            &Command::Mistake(mistake) => {
                self.push(Task::Configure(Setup { mistake, ..self.setup }));
            }
            &Command::Counterexample(operation) => self.counterexample(operation)?,
            Command::Compare(items) => {
                let race = Race::new(items, self.measured());
                self.push(Task::Race(race.into()));
            }
            &Command::Cost(operation) => {
                let cost = Cost::measure(operation, self.measured().chosen);
                self.push(Task::Cost(cost.into()));
            }
            Command::Control(_) => return Err(Problem::new("this works only at the prompt")),
        }
        Ok(())
    }

    fn items(&self) -> &'a [Item] {
        self.engine.heap.items()
    }

    fn plain(&self) -> Setup {
        Setup { exercise: None, ..self.setup }
    }

    fn find(&self, node: &Node) -> Parsed<usize> {
        node.find(self.items().iter().map(Some), self.setup.settings())
    }

    fn reply(&self, form: Form) -> Reply {
        match (form, self.setup.exercise) {
            (Form::Judge(exercise), _) => Reply::Judge(exercise),
            (Form::Call, Some(exercise)) if exercise.listing.is_some() => Reply::Judge(exercise),
            _ => Reply::Plain,
        }
    }

    #[inline(always)]
    fn push(&mut self, task: Task) {
        self.plan.tasks.extend([task]);
    }

    #[inline]
    fn stamped(&mut self, item: &Item) -> Item {
        self.ledger.arrivals += 1;
        item.arriving(self.ledger.arrivals)
    }

    #[inline]
    fn bring(&mut self, items: &[Item], task: impl Fn(Item) -> Task) {
        for item in items {
            let item = self.stamped(item);
            self.push(task(item));
        }
    }

    fn reset(&mut self, setup: Setup, cause: Cause) {
        self.setup = setup;
        self.ledger = Ledger { arrivals: 0, fields: 0, doubt: None, ..self.ledger };
        self.push(Task::Reset(setup, cause));
    }

    fn load(&mut self, items: &[Item], purpose: Purpose) {
        self.setup = self.plain();
        self.ledger = Ledger { arrivals: 0, fields: fields(items), doubt: Some(0), ..self.ledger };
        let items = items.iter().map(|item| self.stamped(item)).collect();
        self.push(Task::Load(Contents { items, setup: self.setup, purpose }.into()));
    }

    fn heapify(&mut self, len: usize) {
        self.ledger.doubt = None;
        self.plan.tasks.extend(self.setup.method().heapify_order(len).map(Task::Heapify));
    }
}

fn fields(items: &[Item]) -> usize {
    items.iter().map(|item| item.key().fields()).sum()
}
