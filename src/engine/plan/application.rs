//! Planning `dijkstra`, `prim` and `huffman`.

use std::ops::Range;
use std::rc::Rc;

use super::Planner;
use crate::common::direction::Direction;
use crate::common::limits::SHIFTED_ITEMS;
use crate::common::named::nearest;
use crate::common::settings::Settings;
use crate::engine::algorithms::{self, Action};
use crate::engine::application::{Progress, Run};
use crate::engine::refusal::{GraphFault, Limit, Planned, Refusal};
use crate::engine::{Op, Task};
use crate::heap::array::Mistake;
use crate::script::{Application, Queueing, Search};

impl Planner<'_> {
    pub(super) fn apply(&mut self, application: &Application) -> Planned {
        self.setup = self.plain_with(Settings { direction: Direction::Min, ..self.setup.chosen });
        let (run, actions) = match application {
            Application::Search(search, start, span) => self.search(*search, start, span)?,
            Application::Huffman(symbols) => {
                self.check_slow_pops(symbols.names.len())?;
                algorithms::code(symbols, self.setup)
            }
        };
        self.room_in_place(run.most_items)?;
        let actions = self.renumber(actions);
        let (run, mut events) = (Rc::new(run), 0..);
        self.plan.tasks.extend(actions.into_iter().map(|action| match action {
            Action::Op(op) => Task::Op(op),
            Action::Event => {
                Task::Event(Progress { run: run.clone(), now: events.next().unwrap_or(0) })
            }
        }));
        Ok(())
    }

    /// Shifts the items' arrival numbers past those used in the other heaps.
    fn renumber(&mut self, mut actions: Vec<Action>) -> Vec<Action> {
        self.number_afresh(&[]);
        let before = self.arrivals;
        for action in &mut actions {
            if let Action::Op(Op::Insert(item) | Op::Update(_, item)) = action {
                *item = item.arriving(before + item.arrival());
                self.arrivals = self.arrivals.max(item.arrival());
            }
        }
        actions
    }

    fn search(
        &self,
        search: Search,
        start: &Rc<str>,
        span: &Range<usize>,
    ) -> Planned<(Run, Vec<Action>)> {
        let graph = self.engine.graph.as_ref().ok_or(GraphFault::NoGraph)?;
        let start = graph.names().position(|name| name == &**start).ok_or_else(|| {
            let near = graph
                .names()
                .find(|name| name.eq_ignore_ascii_case(start))
                .or_else(|| nearest(start, graph.names().take(1000)));
            GraphFault::NoSuchVertex {
                name: start.clone(),
                near: near.map(Into::into),
                span: span.clone(),
            }
        })?;
        for edge in graph.edges() {
            match search {
                Search::Prim if edge.is_directed => {
                    return Err(GraphFault::Directed(graph.spelling(edge)).into());
                }
                Search::Dijkstra(_) if edge.weight.is_sign_negative() => {
                    return Err(GraphFault::Negative(graph.spelling(edge)).into());
                }
                _ => {}
            }
        }
        let is_lazy = search == Search::Dijkstra(Queueing::Lazy);
        self.check_slow_pops(graph.len().max(if is_lazy { graph.edges().len() } else { 0 }))?;
        Ok(algorithms::search(graph, search, start, self.setup))
    }

    /// Fails if the heap's operations take linear time and `items` is over the limit for such a heap.
    fn check_slow_pops(&self, items: usize) -> Planned {
        if self.setup.mistake == Some(Mistake::ShiftsArray) && items > SHIFTED_ITEMS {
            return Err(Refusal::OverLimit(Limit::Shifts).into());
        }
        if self.kind().is_plain_queue() { self.check_node_limit(items) } else { Ok(()) }
    }
}
