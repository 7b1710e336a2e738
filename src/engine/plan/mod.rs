//! From a command to its tasks. Everything that can go wrong with a command is found here, before
//! the heap changes.

mod application;
mod configure;
mod filling;
mod guards;
mod judge;
mod looking;
mod mutate;
mod query;
mod show;

use super::refusal::{Limit, Planned, Refusal, Warning};
use super::{Arrange, Engine, Heap, NoOp, Op, ResetReason, Setup, Task};
use crate::common::item::Item;
use crate::common::limits::SHIFTED_ITEMS;
use crate::common::settings::Settings;
use crate::heap::array::Mistake;
use crate::heap::{Counts, Kind};
use crate::script::{Command, Mutation, check_size};

#[derive(Default)]
pub struct Plan {
    /// The tasks planned so far. Each command appends at least one.
    pub tasks: Vec<Task>,
    /// A warning about the last command planned.
    pub warning: Option<Warning>,
    /// The work of the last command that `counts` reports. The code that performs the tasks updates it.
    pub last_work: Counts,
    /// The largest forest to allow, if that is less than the limit on all items.
    pub most_nodes: Option<usize>,
}

impl Plan {
    /// Stores `work` as `last_work` if the planned command is one that `counts` reports.
    pub fn note_work(&mut self, work: Counts) {
        if self.tasks.iter().any(|task| task.facts().is_counted) {
            self.last_work = work;
        }
    }
}

impl Engine {
    /// Adds the command's tasks to `plan`, or on an error leaves it as it was.
    pub fn plan(&self, command: &Command, plan: &mut Plan) -> Planned {
        let first = plan.tasks.len();
        plan.warning = None;
        let outcome = if self.group().is_empty() || !command.goes_to_each() {
            Planner::new(self, self.heap(), plan).command(command)
        } else {
            self.plan_for_each(command, plan)
        };
        outcome
            .and_then(|()| self.check_shift_limit(&plan.tasks[first..]))
            .inspect_err(|_| plan.tasks.truncate(first))?;
        // Every line needs a step, but a heapify of fewer than two items yields no task.
        if plan.tasks.len() == first {
            plan.tasks.push(NoOp::NothingToSift.into());
        }
        Ok(())
    }

    /// Plans the command for each heap of the group. They are independent, so each plan can use the
    /// present state.
    fn plan_for_each(&self, command: &Command, plan: &mut Plan) -> Planned {
        let growth = match command {
            &Command::Mutate(Mutation::Random { count, .. }) => count,
            Command::Mutate(Mutation::Meld(literal))
                if literal.name.as_ref().is_some_and(|name| self.position(name).is_some()) =>
            {
                return Err(Refusal::NotForSeveral.into());
            }
            Command::Mutate(Mutation::Ran(_) | Mutation::Counterexample(_)) => {
                return Err(Refusal::NotForSeveral.into());
            }
            _ => command.items().len(),
        };
        check_size(
            self.heaps().iter().map(|heap| heap.store.len()).sum::<usize>()
                + growth * self.group().len(),
            0,
        )?;
        let mut arrivals = 0;
        for &heap in self.group() {
            let turn = plan.tasks.len();
            let mut planner = Planner::new(self, &self.heaps()[heap], plan);
            (planner.arrivals, planner.earlier_turns) = (planner.arrivals.max(arrivals), arrivals);
            planner.command(command)?;
            arrivals = planner.arrivals;
            let is_counted = plan.tasks[turn..].iter().any(|task| task.facts().is_counted);
            plan.tasks.insert(turn, Arrange::Turn { heap, is_counted }.into());
        }
        Ok(())
    }

    fn check_shift_limit(&self, tasks: &[Task]) -> Planned {
        let is_slow = |heap: &Heap| {
            heap.setup().mistake == Some(Mistake::ShiftsArray) && heap.store.len() > SHIFTED_ITEMS
        };
        let pops = || tasks.iter().any(|task| matches!(task, Task::Op(Op::Pop(_))));
        if self.heaps().iter().any(is_slow) && pops() {
            Err(Refusal::OverLimit(Limit::Shifts).into())
        } else {
            Ok(())
        }
    }
}

struct Planner<'a> {
    engine: &'a Engine,
    heap: &'a Heap,
    /// The heap's setup once the tasks so far are done.
    setup: Setup,
    /// The highest arrival number in any heap, once the tasks so far are done. Numbering across all heaps
    /// keeps `fifo` order correct after a meld.
    arrivals: u32,
    /// The highest arrival number reached while planning this command for earlier heaps of the group.
    earlier_turns: u32,
    plan: &'a mut Plan,
}

impl<'a> Planner<'a> {
    fn new(engine: &'a Engine, heap: &'a Heap, plan: &'a mut Plan) -> Self {
        let arrivals = engine.heaps().iter().map(|heap| heap.tally.arrivals).max().unwrap_or(0);
        Self { setup: heap.setup(), arrivals, earlier_turns: 0, engine, heap, plan }
    }

    fn command(&mut self, command: &Command) -> Planned {
        match command {
            Command::Configure(change) => self.configure(change),
            Command::Mutate(mutation) => self.mutate(mutation),
            Command::Query(query) => self.query(query),
            Command::Judge(command) => self.judge(command),
            Command::Show(show) => self.show(show),
            Command::Control(_) => Err(Refusal::OnlyAtThePrompt.into()),
            Command::Unreadable(error) => Err(error.clone().into()),
        }
    }

    fn len(&self) -> usize {
        self.heap.store.len()
    }

    fn kind(&self) -> Kind {
        self.setup.settings().kind
    }

    /// The heap's setup with the user's own settings, and no exercise's overrides.
    fn plain(&self) -> Setup {
        Setup { judge: None, ..self.setup }
    }

    /// A setup with these settings and no exercise. A deliberate mistake is kept only for a binary heap.
    fn plain_with(&self, chosen: Settings) -> Setup {
        let mistake = self.setup.mistake.filter(|_| chosen.kind == Kind::Binary);
        Setup { chosen, judge: None, mistake }
    }

    fn push(&mut self, task: impl Into<Task>) {
        self.plan.tasks.push(task.into());
    }

    fn repeat(&mut self, op: Op, count: usize) {
        self.plan.tasks.extend(std::iter::repeat_n(op.into(), count));
    }

    fn warn(&mut self, warning: Warning) {
        self.plan.warning = Some(warning);
    }

    /// Gives each item its arrival number, and a task that brings it in.
    fn bring(&mut self, items: &[Item], op: impl Fn(Item) -> Op) {
        for item in items {
            self.arrivals += 1;
            self.push(op(item.arriving(self.arrivals)));
        }
    }

    /// Copies of the items with new arrival numbers, given from left to right.
    fn number(&mut self, items: &[Item]) -> Vec<Item> {
        let arrive = |item: &Item| {
            self.arrivals += 1;
            item.arriving(self.arrivals)
        };
        items.iter().map(arrive).collect()
    }

    /// Numbers items that replace this heap's contents, continuing from the other heaps' arrivals only.
    fn number_afresh(&mut self, items: &[Item]) -> Vec<Item> {
        let others = self.engine.heaps().iter().filter(|&heap| !std::ptr::eq(heap, self.heap));
        self.arrivals = others.map(|heap| heap.tally.arrivals).fold(self.earlier_turns, u32::max);
        self.number(items)
    }

    fn reset(&mut self, setup: Setup, reason: ResetReason) {
        self.setup = setup;
        self.number_afresh(&[]);
        self.push(Arrange::Reset(setup, reason));
    }

    /// Plans a heapify of `len` slots. `last` is the item that will then be in the last slot.
    fn heapify(&mut self, len: usize, last: Option<&Item>) {
        self.plan.tasks.extend(Op::heapify(self.setup.method(), len, last).map(Task::Op));
    }

    /// Heapifies what the heap holds already.
    fn heapify_in_place(&mut self) {
        let last = self.len().checked_sub(1).and_then(|at| self.heap.store.get(at));
        self.heapify(self.len(), last);
    }

    /// Plans for another heap than the current one.
    fn within(&mut self, nth: usize, plan: impl FnOnce(&mut Planner<'_>) -> Planned) -> Planned {
        let first = self.plan.tasks.len();
        plan(&mut Planner::new(self.engine, &self.engine.heaps()[nth], self.plan))?;
        for task in &mut self.plan.tasks[first..] {
            *task = Task::Within(nth, task.clone().into());
        }
        Ok(())
    }
}
