//! Planning the commands that print or check something, and leave the heaps as they are.

use crate::engine::Task;

use super::Planner;
use crate::common::item::numbered;
use crate::common::settings::Settings;
use crate::engine::expectation::Expectation;
use crate::engine::refusal::{Lacks, Planned, Warning};
use crate::engine::task::Contents;
use crate::engine::{
    Cost, Demo, LoadReason, ReasoningStep, Reply, Report, Setup, kind_costs, reasoning,
};
use crate::heap::{Kind, Operation};
use crate::script::{CallStyle, Query};

impl Planner<'_> {
    pub(super) fn query(&mut self, query: &Query) -> Planned {
        match *query {
            Query::Peek(_, end) if self.is_far_end(end) => self.push(Report::FarEnd),
            Query::Peek(style, end) => {
                self.require_end(end)?;
                self.warn_of_flaw(self.heap);
                self.push(Report::Root(self.reply(style)));
            }
            Query::Print(style) => self.push(Report::Array(self.reply(style))),
            Query::Size => self.push(Report::Size),
            Query::IsEmpty => self.push(Report::IsEmpty),
            Query::Check => self.push(Report::Check),
            Query::Counts if self.engine.group().len() > 1 => {
                self.push(Report::Work(self.heap.work() - self.heap.tally.before_turn));
            }
            Query::Counts => self.push(Report::Work(self.plan.last_work)),
            Query::Inspect(ref request) => self.inspect(request)?,
            Query::CostQueues(keys) => self.push(Demo::Cost(Cost::of_queues(keys).into())),
            Query::CheckTree(ref tree) => {
                self.reason(reasoning::about_tree(tree, self.setup.settings().direction));
            }
            Query::Exam(question) => {
                self.require_binary(Lacks::BinaryShape)?;
                self.reason(reasoning::answer(question, self.heap)?);
            }
            Query::Compare(ref items) => {
                self.warn_if_mistaken();
                if self.kind() != Kind::Binary {
                    self.warn(Warning::RacesBinaryHeaps(self.kind()));
                }
                let setup = Setup::from(self.setup.chosen.binary());
                let keys = Contents::new(numbered(items), setup, LoadReason::Build);
                self.push(Demo::Compare(keys.into()));
            }
            Query::Cost(operation, keys) => self.cost(operation, keys)?,
            Query::CostKinds(keys) => self.push(Demo::KindCosts(kind_costs::table(keys))),
            Query::Expect(ref wanted) => {
                let expectation = Expectation::new(wanted, self.engine.output.last_line());
                self.push(Task::Expect(expectation.into()));
            }
        }
        Ok(())
    }

    fn reason(&mut self, steps: Vec<ReasoningStep>) {
        self.plan.tasks.extend(steps.into_iter().map(|step| Demo::Reasoning(step.into()).into()));
    }

    fn reply(&self, style: CallStyle) -> Reply {
        match (style, self.setup.judge) {
            (CallStyle::Call, Some(judge)) if judge.listing.is_some() => Reply::Judge(judge),
            _ => Reply::Plain,
        }
    }

    fn cost(&mut self, operation: Operation, keys: Option<usize>) -> Planned {
        if operation == Operation::Sort {
            self.require_binary(Lacks::Heapsort)?;
            self.warn_if_library_lacks(operation);
        }
        self.warn_if_mistaken();
        let settings = Settings { kind: self.kind(), ..self.setup.chosen };
        self.push(Demo::Cost(Cost::measure(operation, settings, keys).into()));
        Ok(())
    }

    /// Warns that measurements ignore the active mistake and run the correct algorithms.
    fn warn_if_mistaken(&mut self) {
        if let Some(mistake) = self.setup.mistake {
            self.warn(Warning::MeasuresWithoutMistake(mistake));
        }
    }
}
