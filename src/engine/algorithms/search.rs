//! The vertices that a search has reached and not settled, kept in a heap in one of three ways.

use rust_decimal::Decimal;

use super::queue::{Handle, Queue};
use crate::common::graph::Graph;
use crate::common::item::Key;
use crate::engine::application::{Event, FoundPath, Ways};
use crate::script::Queueing;

pub struct Frontier<'a> {
    graph: &'a Graph,
    queueing: Queueing,
    queue: Queue,
    handles: Vec<Option<Handle>>,
    ways: Ways,
}

impl<'a> Frontier<'a> {
    pub fn new(graph: &'a Graph, queueing: Queueing, queue: Queue) -> Self {
        Self {
            graph,
            queueing,
            queue,
            handles: vec![None; graph.len()],
            ways: Ways::new(graph.len()),
        }
    }

    pub fn start_at(&mut self, start: usize) {
        self.reach(start, FoundPath { key: Decimal::ZERO, edge: None, since: 0 });
        for vertex in (0..self.graph.len())
            .filter(|&vertex| vertex != start && self.queueing == Queueing::All)
        {
            self.handles[vertex] =
                Some(self.queue.insert(vertex, Key::Infinity("∞"), "∞", self.graph.name(vertex)));
        }
    }

    /// Pops until a reached but unsettled vertex comes out, settles it, and returns it with its key.
    pub fn settle_nearest(&mut self) -> Option<(usize, Decimal)> {
        loop {
            let vertex = self.queue.peek()?;
            let (event, key) = match self.ways.best(vertex) {
                None => (Event::Unreachable(vertex), None),
                Some(_) if self.ways.settled_at(vertex).is_some() => (Event::Stale(vertex), None),
                Some(way) => (Event::Settle(vertex), Some(way.key)),
            };
            let now = self.queue.tell(event);
            self.queue.pop();
            self.handles[vertex] = None;
            if let Some(key) = key {
                self.ways.settle(vertex, now);
                return Some((vertex, key));
            }
        }
    }

    /// Relaxes an edge to `to`. An undirected edge is relaxed only once, from the end that is settled first.
    pub fn relax(&mut self, edge: usize, to: usize, key: Decimal) {
        let is_settled = self.ways.settled_at(to).is_some();
        if is_settled && !self.graph.edges()[edge].is_directed {
            return;
        }
        let key = key.normalize();
        let improves = !is_settled && self.ways.best(to).is_none_or(|old| key < old.key);
        let since = self.queue.tell(Event::Relax { edge, to, key, improves });
        if improves {
            self.reach(to, FoundPath { key, edge: Some(edge), since });
        }
    }

    fn reach(&mut self, vertex: usize, way: FoundPath) {
        self.ways.add(vertex, way);
        let (key, spelling, name) =
            (Key::Decimal(way.key), way.key.to_string(), self.graph.name(vertex));
        match self.handles[vertex].filter(|_| self.queueing != Queueing::Lazy) {
            Some(handle) => self.queue.decrease(handle, key, &spelling, name),
            None => self.handles[vertex] = Some(self.queue.insert(vertex, key, &spelling, name)),
        }
    }

    pub fn finish(self) -> (Queue, Ways) {
        (self.queue, self.ways)
    }
}
