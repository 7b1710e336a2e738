//! Algorithms that use a heap. Each runs to completion during planning, on a private heap, and yields
//! tasks that replay the same operations on the user's heap.

mod dijkstra;
mod huffman;
mod prim;
mod queue;
mod search;
#[cfg(test)]
mod tests;

use std::rc::Rc;

use queue::Queue;
pub use queue::owner;
use search::Frontier;

use super::application::{Event, Problem, Run};
use super::{Op, Setup};
use crate::common::graph::Graph;
use crate::common::symbols::Symbols;
use crate::script::{Queueing, Search};

/// One entry in the log of an algorithm's run: a heap operation, or an event to explain.
pub enum Action {
    Op(Op),
    /// Marks the place of the next event in `Run::events`.
    Event,
}

pub fn search(graph: &Rc<Graph>, search: Search, start: usize, setup: Setup) -> (Run, Vec<Action>) {
    let queueing =
        if let Search::Dijkstra(queueing) = search { queueing } else { Queueing::Decrease };
    let mut frontier = Frontier::new(graph, queueing, Queue::new(setup));
    match search {
        Search::Dijkstra(_) => dijkstra::dijkstra(graph, start, &mut frontier),
        Search::Prim => prim::prim(graph, start, &mut frontier),
    }
    let (mut queue, ways) = frontier.finish();
    for vertex in (0..graph.len()).filter(|&vertex| ways.settled_at(vertex).is_none()) {
        if queueing != Queueing::All {
            queue.tell(Event::Unreachable(vertex));
        }
    }
    queue.finish(Problem::Search { graph: graph.clone(), search, start, ways })
}

pub fn code(symbols: &Rc<Symbols>, setup: Setup) -> (Run, Vec<Action>) {
    let mut forest = huffman::CodeForest::new(symbols, Queue::new(setup));
    huffman::huffman(symbols, &mut forest);
    forest.finish()
}
