//! Runs commands on the heap. A command is first planned as [`Task`]s, which is where it can fail;
//! performing a task cannot, and yields steps and output.

mod cost;
mod counterexample;
mod expectation;
mod moment;
mod output;
mod plan;
mod race;
mod setup;
mod shot;
mod task;
#[cfg(test)]
mod tests;

use itertools::Itertools;

pub use cost::{Case, Cost};
pub use moment::{Moment, Slots, moment_of_printing};
pub use output::Output;
pub use plan::{Ledger, Plan};
pub use race::Race;
pub use setup::{ItemHeap, Setup};
pub use shot::Shot;
pub use task::{Cause, Purpose, Reply, Report, Task};

use crate::heap::{Observer, Shape};
use crate::item::{Item, Listed};
use crate::script::Exercise;
use crate::settings::Settings;

pub struct Engine {
    /// What `new` falls back on.
    pub start: Settings,
    setup: Setup,
    pub heap: ItemHeap,
    pub ledger: Ledger,
    pub output: Output,
}

impl Engine {
    pub fn new(start: Settings) -> Self {
        Self::with(start.into(), Vec::new())
    }

    /// Starts on these items, as given.
    pub fn with(setup: Setup, items: Vec<Item>) -> Self {
        let (ledger, output) = (Ledger::for_items(&items), Output::default());
        Self { start: setup.chosen, setup, heap: setup.heap(items), ledger, output }
    }

    pub fn setup(&self) -> Setup {
        self.setup
    }

    pub fn configure(&mut self, setup: Setup) {
        self.setup = setup;
        self.heap.order = setup.settings().into();
        self.heap.method = setup.method();
    }

    /// Does one task. Tasks must be performed in the order that they were planned.
    #[inline(always)]
    pub fn perform(&mut self, task: &Task, observer: &mut impl Observer<Item>) {
        let Self { heap, output, .. } = self;
        match task {
            &Task::Reset(setup, _) => (self.setup, self.heap) = (setup, setup.heap(Vec::new())),
            &Task::Configure(setup) => self.configure(setup),
            Task::Load(contents) => {
                if let Purpose::Counterexample(command) = &contents.purpose {
                    output.print(format_args!(
                        "counterexample: load {}, then {command}",
                        contents.items.iter().join(" ")
                    ));
                }
                (self.setup, self.heap) =
                    (contents.setup, contents.setup.heap(contents.items.clone()));
            }
            Task::Insert(item) => heap.insert(item.clone(), observer),
            Task::Append(item) => heap.append(item.clone(), observer),
            &Task::Pop(reply) => print_item(output, heap.pop(observer).as_ref(), reply),
            &Task::Delete(at) => output.print(heap.delete(at, observer)),
            Task::Update(at, item) => heap.update(*at, item.clone(), observer),
            Task::Replace(item) => output.print(heap.replace(item.clone(), observer)),
            Task::PushPop(item) => output.print(heap.push_pop(item.clone(), observer)),
            &Task::SiftUp(at) => heap.sift_up(at, observer),
            &(Task::SiftDown(at) | Task::Heapify(at)) => heap.sift_down(at, observer),
            &Task::Swap(a, b) => heap.swap(a, b, observer),
            Task::Extract => heap.extract(observer),
            &Task::Report(report) => self.report(report),
            Task::Race(race) => output.print(race),
            Task::Cost(cost) => output.print(cost),
            Task::Say(_)
            | Task::Expect(_)
            | Task::Remark(_)
            | Task::Practice(_)
            | Task::Fail(_) => {}
        }
    }

    fn report(&mut self, report: Report) {
        let Self { heap, output, .. } = self;
        match report {
            Report::Root(reply) => print_item(output, heap.items().first(), reply),
            Report::Array(Reply::Judge(Exercise { listing: Some(listing), .. })) => {
                output.print(listing(heap.items()));
            }
            Report::Array(_) => output.print(Listed(heap.items())),
            Report::Size => output.print(heap.len()),
            Report::IsEmpty => output.print(heap.is_empty()),
            Report::Sorted => output.print(Listed(heap.array())),
            Report::Check if heap.is_valid() => output.print("valid"),
            Report::Check => {
                let broken = (0..self.heap.len()).filter(|&at| self.heap.breaks_order(at));
                let pairs = broken.map(|at| self.broken_pair(at)).join(", ");
                self.output.print(format_args!("invalid: {pairs}"));
            }
        }
    }

    /// `3 (@1) above 5 (@2)`.
    fn broken_pair(&self, child: usize) -> String {
        let settings = self.setup.settings();
        let node = |at: usize| format!("{} (@{})", self.heap.items()[at], settings.index(at));
        format!("{} above {}", node(settings.arity.parent(child).unwrap_or(0)), node(child))
    }
}

#[inline]
fn print_item(output: &mut Output, item: Option<&Item>, reply: Reply) {
    match reply {
        Reply::Plain => output.print_str(item.map_or("EMPTY", Item::text)),
        Reply::Judge(exercise) => output.print_str(item.map_or(exercise.empty, exercise.reply)),
        Reply::Silent => {}
    }
}
