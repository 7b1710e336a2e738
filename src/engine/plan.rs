//! From a command to its tasks. Everything that can go wrong with a command is found here, before
//! the heap changes.

use std::iter::repeat_n;
use std::rc::Rc;

use super::expectation::Expectation;
use super::task::Contents;
use super::{Cause, Cost, Engine, Purpose, Race, Reply, Report, Setup, Task, counterexample};
use crate::heap::{Operation, Order, Shape};
use crate::item::{Item, Ranking};

use crate::random::Random;
use crate::script::{
    Command, Exercise, Form, Node, Parsed, Problem, Request, check_size, parse_line, unlike,
};
use crate::settings::{Changes, Direction, Named, Settings};
use crate::text::{clip, counted};

/// What planning remembers from one command to the next.
#[derive(Clone, Copy, Debug, Default)]
pub struct Ledger {
    arrivals: u64,
    /// Of the tuples among those arrivals.
    fields: usize,
    /// Set while heap order may be broken: where to start looking. A sound heap is never searched.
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
    /// Adds the command's tasks to `plan`. An error leaves both the plan and the engine as they were.
    #[inline(always)]
    pub fn plan(&mut self, command: &Command, plan: &mut Plan) -> Parsed<()> {
        let first = plan.tasks.len();
        plan.notice = None;
        let mut planner = Planner { engine: self, ledger: self.ledger, setup: self.setup, plan };
        let planned = match command {
            // Taken apart from the rest, so that it is inlined into the loop over a judge's file.
            Command::Exercise(exercise, request) => planner.exercise(exercise, request),
            _ => planner.command(command),
        };
        if let Err(problem) = planned {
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
            Command::Heapify if self.items().len() < 2 => {
                self.push(Task::Remark("No node has a child, so there is nothing to sift."))
            }
            Command::Heapify => self.heapify(self.items().len()),
            Command::Sort => self.sort(),
            Command::SiftUp(node) => self.push(Task::SiftUp(self.find(node)?)),
            Command::SiftDown(node) => self.push(Task::SiftDown(self.find(node)?)),
            Command::Swap(nodes) => self.swap(nodes)?,
            Command::Update(node, key) => self.update(node, key)?,
            Command::Delete(node) => {
                self.push(Task::Delete(self.find(node)?));
                self.rely_on(Operation::Delete);
            }
            Command::Drain => self.drain(),
            Command::KeepQueue => {
                self.push(Task::Remark("The queue will stay as it is when the script ends."))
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
                self.push(Task::Practice(Rc::new((**assignment).clone())))
            }
            &Command::Mistake(mistake) => {
                self.push(Task::Configure(Setup { mistake, ..self.setup }))
            }
            &Command::Counterexample(operation) => self.counterexample(operation)?,
            Command::Compare(items) => self.push(Task::Race(Race::new(items, self.plain()).into())),
            &Command::Cost(operation) => {
                self.push(Task::Cost(Cost::measure(operation, self.setup.settings()).into()))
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
        node.find(self.items().iter(), self.setup.settings())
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

    fn set(&mut self, changes: Changes) -> Parsed<()> {
        let wanted = self.setup.settings().with(changes).map_err(Problem::new)?;
        let mut setup =
            Setup { chosen: self.setup.chosen.with(changes).map_err(Problem::new)?, ..self.setup };
        if setup.settings() != wanted {
            self.require_plain()?;
            setup.exercise = None;
        }
        self.setup = setup;
        self.push(Task::Configure(setup));
        if first_break(self.items(), setup.settings(), 0).is_some() {
            self.heapify(self.items().len());
        }
        Ok(())
    }

    /// Fails if the heap holds an exercise's items.
    fn require_plain(&self) -> Parsed<()> {
        match self.setup.exercise.filter(|_| !self.items().is_empty()) {
            Some(exercise) => {
                Err(self.occupied(&format!("the {} holds", exercise.name.to_lowercase())))
            }
            None => Ok(()),
        }
    }

    #[cold]
    fn occupied(&self, subject: &str) -> Problem {
        let items = counted(self.items().len(), "item");
        Problem::new(format!("{subject} {items} of another kind")).help("`clear` first")
    }

    #[inline]
    fn room_for(&self, count: usize) -> Parsed<()> {
        check_size(self.items().len() + count, self.ledger.fields)
    }

    fn has_sorted_tail(&self) -> bool {
        self.engine.heap.array().len() > self.items().len()
    }

    /// Readies the heap for ordinary items, of one kind, that make it `growth` larger.
    fn admit(&mut self, items: &[Item], growth: usize) -> Parsed<()> {
        self.ledger.fields += fields(items);
        self.room_for(growth)?;
        if self.setup.records().is_some() {
            self.require_plain()?;
        }
        if self.setup.records().is_some() || self.has_sorted_tail() {
            self.reset(self.plain(), Cause::MakeWay);
        }
        let Some(usual) = self.items().first() else { return Ok(()) };
        match items.iter().find(|item| !item.key().is_like(usual.key())) {
            Some(odd) => Err(unlike(odd, usual)),
            None => Ok(()),
        }
    }

    fn insert(&mut self, items: &[Item]) -> Parsed<()> {
        self.admit(items, items.len())?;
        self.assume_order();
        self.bring(items, Task::Insert);
        Ok(())
    }

    fn exchange(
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

    fn pop(&mut self, count: usize, end: Option<Direction>) -> Parsed<()> {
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

    fn sort(&mut self) {
        let len = self.items().len();
        if self.find_break().is_some() {
            self.heapify(len);
        }
        self.note_if_missing(Operation::Sort);
        self.plan.tasks.extend(repeat_n(Task::Extract, len));
        self.push(Task::Report(Report::Sorted));
    }

    fn swap(&mut self, [first, second]: &[Node; 2]) -> Parsed<()> {
        let (a, b) = (self.find(first)?, self.find(second)?);
        if a == b {
            return Err(Problem::new("this is the same node twice").at(second.span.clone()));
        }
        self.ledger.doubt = Some(a.min(b));
        self.push(Task::Swap(a, b));
        Ok(())
    }

    fn update(&mut self, node: &Node, key: &Item) -> Parsed<()> {
        let at = self.find(node)?;
        self.admit(std::slice::from_ref(key), 0)?;
        self.rely_on(Operation::Update);
        self.push(Task::Update(at, self.items()[at].rekeyed(key)));
        Ok(())
    }

    fn drain(&mut self) {
        self.assume_order();
        let reply = self.setup.exercise.map_or(Reply::Plain, Reply::Judge);
        self.plan.tasks.extend(repeat_n(Task::Pop(reply), self.items().len().max(1)));
    }

    #[inline(always)]
    fn exercise(&mut self, exercise: &'static Exercise, request: &Request) -> Parsed<()> {
        if self.setup.exercise != Some(exercise) || self.has_sorted_tail() {
            if !self.items().is_empty() {
                return Err(self.occupied(&format!(
                    "a {} starts empty, but the heap holds",
                    exercise.name.to_lowercase()
                )));
            }
            self.reset(Setup { exercise: Some(exercise), ..self.setup }, Cause::Exercise);
            if let Request::Announce(_) = request {
                return Ok(());
            }
        }
        self.assume_order();
        match request {
            Request::Enter(item) if exercise.records.is_none() => {
                self.insert(std::slice::from_ref(item))?
            }
            Request::Enter(item) => {
                self.room_for(1)?;
                let item = self.stamped(item);
                self.push(Task::Insert(item));
            }
            Request::Serve => self.push(Task::Pop(Reply::Judge(exercise))),
            Request::ServeSilently => self.push(Task::Pop(Reply::Silent)),
            Request::Size => self.push(Task::Report(Report::Size)),
            Request::IsEmpty => self.push(Task::Report(Report::IsEmpty)),
            Request::Announce(_) => {
                self.push(Task::Remark("More operations follow, on the same queue."))
            }
        }
        Ok(())
    }

    fn counterexample(&mut self, operation: Option<Operation>) -> Parsed<()> {
        let found = counterexample::smallest(self.plain(), operation)?;
        let script = parse_line(&found.command)?;
        self.load(&found.items, Purpose::Counterexample(found.command));
        // The rest is planned as if the items were loaded already.
        let loaded = Engine::with(self.setup, found.items);
        Planner { engine: &loaded, ledger: self.ledger, setup: self.setup, plan: self.plan }
            .command(&script)?;
        self.ledger.arrivals += 1;
        self.push(Task::Report(Report::Check));
        Ok(())
    }

    /// A child that outranks its parent, if there is one.
    #[inline]
    fn find_break(&mut self) -> Option<usize> {
        self.ledger.doubt = first_break(self.items(), self.setup.settings(), self.ledger.doubt?);
        self.ledger.doubt
    }

    #[inline]
    fn assume_order(&mut self) {
        if self.ledger.doubt.is_some()
            && let Some(child) = self.find_break()
        {
            let pair = clip(&self.engine.broken_pair(child), 60).into_owned();
            self.plan.notice =
                Some(Problem::new(format!("not a heap: {pair}")).help("`heapify` mends it"));
        }
    }

    fn note_if_missing(&mut self, operation: Operation) {
        let library = self.setup.settings().like;
        if !library.has(operation) {
            let message = format!(
                "{} has no {}, so this is the textbook's",
                library.title(),
                operation.name()
            );
            self.plan.notice = Some(Problem::new(message));
        }
    }

    fn rely_on(&mut self, operation: Operation) {
        self.note_if_missing(operation);
        self.assume_order();
    }
}

fn fields(items: &[Item]) -> usize {
    items.iter().map(|item| item.key().fields()).sum()
}

/// The first item from `start` on, wrapping around, that outranks its parent.
fn first_break(items: &[Item], settings: Settings, start: usize) -> Option<usize> {
    let ranking = Ranking::from(settings);
    let breaks = |&at: &usize| {
        settings.arity.parent(at).is_some_and(|parent| ranking.outranks(&items[at], &items[parent]))
    };
    (start..items.len()).chain(0..start.min(items.len())).find(breaks)
}
