//! The diagram and table of a graph, showing how far Dijkstra's or Prim's algorithm has come.

use std::rc::Rc;

use rust_decimal::Decimal;

use super::board::LISTED;
use super::{Board, Cell, Diagram, Link, Row, Subject, Vertex};
use crate::common::cells::width;
use crate::common::graph::{Graph, MOST_EDGES, MOST_VERTICES, Obstacle};
use crate::engine::application::{Event, FoundPath, NextDecision, Progress, Ways};
use crate::scene::Mark;
use crate::script::Search;

/// The most edges listed for one vertex. The list skips ahead if need be, to include the highlighted edge.
const NEIGHBOURS: usize = 24;
const SETTLED: &str = "✓";

pub fn at_rest(graph: &Rc<Graph>) -> Board {
    let rows = (0..graph.len().min(LISTED)).map(|vertex| {
        [
            vec![Cell::new(graph.name(vertex), Mark::Plain)],
            neighbours(graph, vertex, None, |_| Mark::Plain),
        ]
        .concat()
    });
    let diagram = diagram(graph, |_| (String::new(), Mark::Plain), |_| Mark::Plain);
    Board {
        title: "graph",
        table: Vec::new(),
        list: [Cell::headings(&["vertex", "edges"])].into_iter().chain(rows).collect(),
        focus: 0,
        cell_width: diagram.as_ref().map_or(0, cell_width),
        diagram,
    }
}

/// Builds a graph's diagram. `of_vertex` gives the text shown with a vertex's name, and its highlighting.
fn diagram(
    graph: &Rc<Graph>,
    of_vertex: impl Fn(usize) -> (String, Mark),
    of_edge: impl Fn(usize) -> Mark,
) -> Result<Diagram, String> {
    if let Some(obstacle) = graph.obstacle() {
        return Err(format!("Not drawn: {}.", in_words(obstacle, graph)));
    }
    let vertices = graph.names().enumerate().map(|(vertex, name)| {
        let (note, mark) = of_vertex(vertex);
        Vertex { name: name.into(), note, mark }
    });
    let links = graph.edges().iter().enumerate().map(|(nth, edge)| Link {
        ends: [edge.from, edge.to],
        label: edge.weight.to_string(),
        is_directed: edge.is_directed,
        mark: of_edge(nth),
    });
    Ok(Diagram {
        vertices: vertices.collect(),
        links: links.collect(),
        subject: Subject::Graph(graph.clone()),
        name_width: graph.names().map(width).max().unwrap_or(0),
        note_width: key_width(graph) + width(SETTLED),
        is_asked: false,
    })
}

fn in_words(obstacle: Obstacle, graph: &Graph) -> String {
    match obstacle {
        Obstacle::TooManyVertices => format!("it has more than {MOST_VERTICES} vertices"),
        Obstacle::TooManyEdges => format!("it has more than {MOST_EDGES} edges"),
        Obstacle::Loop(vertex) => format!("an edge leads from {} to itself", graph.name(vertex)),
        Obstacle::Parallel([a, b]) => {
            format!("more than two edges join {} and {}", graph.name(a), graph.name(b))
        }
        Obstacle::Tangle => "its edges are too tangled".into(),
    }
}

/// An upper bound on the width of a search's keys: each is one weight or a sum of distinct edges' weights.
fn key_width(graph: &Graph) -> usize {
    let weights = || graph.edges().iter().map(|edge| edge.weight);
    let sum = weights().fold(Decimal::ZERO, |sum, weight| sum.saturating_add(weight.abs()));
    weights().chain([sum]).map(|key| key.to_string().len()).max().unwrap_or(1)
}

fn cell_width(diagram: &Diagram) -> usize {
    (diagram.name_width + width(SETTLED)).max(diagram.note_width - width(SETTLED)).max(3)
}

fn neighbours(
    graph: &Graph,
    vertex: usize,
    lit: Option<usize>,
    mark: impl Fn(usize) -> Mark,
) -> Row {
    let skipped =
        lit.and_then(|lit| graph.leaving(vertex).position(|(edge, ..)| edge == lit)).unwrap_or(0)
            / 3
            * 3;
    let cells =
        graph.leaving(vertex).skip(skipped).take(NEIGHBOURS).map(|(edge, to, weight)| {
            Cell::new(format!("{}({weight})", graph.name(to)), mark(edge))
        });
    (skipped > 0).then(|| Cell::new("…", Mark::Folded)).into_iter().chain(cells).collect()
}

pub struct Searched<'a> {
    pub graph: &'a Rc<Graph>,
    pub search: Search,
    pub ways: &'a Ways,
    pub progress: &'a Progress,
    pub is_at_event: bool,
    pub asked: Option<NextDecision<'a>>,
}

impl Searched<'_> {
    pub fn board(&self) -> Board {
        let (graph, key) = (self.graph, if self.search == Search::Prim { "key" } else { "dist" });
        let of_vertex = |vertex| (self.key(vertex) + self.tick(vertex), self.vertex_mark(vertex));
        let diagram = diagram(graph, of_vertex, |edge| self.edge_mark(edge));
        let current = self.current().unwrap_or(0);
        let first = current.saturating_sub(LISTED / 2);
        let listed = first..graph.len().min(first + LISTED);
        let in_list = |vertex| {
            let lit = self.relaxed().map(|(edge, _)| edge).filter(|_| vertex == current);
            [self.row(vertex), neighbours(graph, vertex, lit, |edge| self.edge_mark(edge))].concat()
        };
        // Pad each heading to the widest that its column will get, so that columns do not shift between steps.
        let ways = || listed.clone().flat_map(|vertex| self.ways.all(vertex));
        let keys = ways().map(|way| way.key.to_string().len()).max().unwrap_or(0);
        let ends = ways().filter_map(|way| way.edge).map(|edge| graph.edges()[edge]);
        let shown = listed.clone().chain(ends.flat_map(|edge| [edge.from, edge.to]));
        let names = shown.map(|vertex| width(graph.name(vertex))).max().unwrap_or(0);
        let ticked = names + width(SETTLED);
        let [name, distance, via] = [("vertex", ticked), (key, keys), ("via", names)]
            .map(|(heading, cells)| format!("{heading:cells$}"));
        let table = [Cell::headings(&["", key, "via"])]
            .into_iter()
            .chain(listed.clone().map(|vertex| self.row(vertex)));
        Board {
            title: "graph",
            table: table.filter(|_| diagram.is_ok()).collect(),
            list: [Cell::headings(&[&name, &distance, &via, "edges"])]
                .into_iter()
                .chain(listed.clone().map(in_list))
                .collect(),
            focus: 1 + current - first,
            cell_width: diagram.as_ref().map_or(0, cell_width),
            diagram,
        }
    }

    /// The edge that a question asks about, or else the one being relaxed, and the vertex it leads to.
    fn relaxed(&self) -> Option<(usize, usize)> {
        match (self.asked, self.progress.event()) {
            (Some(NextDecision::Edge { edge, to, .. }), _) | (_, Event::Relax { edge, to, .. }) => {
                Some((edge, to))
            }
            _ => None,
        }
    }

    /// The vertex that has just left the heap, or whose edges are being relaxed.
    fn current(&self) -> Option<usize> {
        match self.progress.event() {
            Event::Settle(vertex) | Event::Stale(vertex) | Event::Unreachable(vertex) => {
                Some(vertex)
            }
            Event::Relax { edge, to, .. } => Some(self.graph.edges()[edge].other(to)),
            Event::Start | Event::Finish | Event::Take(_) | Event::Join(_) => None,
        }
    }

    fn is_settled(&self, vertex: usize) -> bool {
        self.ways.settled_at(vertex).is_some_and(|event| event <= self.progress.now)
    }

    /// The best path to `vertex` so far. A better path shows only once the heap has been updated, so that the
    /// table and the heap agree. The start vertex has its path from the first step.
    fn way(&self, vertex: usize) -> Option<FoundPath> {
        self.ways.before(vertex, (self.progress.now + usize::from(!self.is_at_event)).max(1))
    }

    fn key(&self, vertex: usize) -> String {
        self.way(vertex).map_or("∞".into(), |way| way.key.to_string())
    }

    fn tick(&self, vertex: usize) -> &'static str {
        if self.is_settled(vertex) { SETTLED } else { "" }
    }

    fn vertex_mark(&self, vertex: usize) -> Mark {
        match self.relaxed() {
            _ if self.current() == Some(vertex) => Mark::Swap,
            Some((_, to)) if to == vertex => Mark::Compare,
            _ if self.is_settled(vertex) => Mark::Settled,
            _ => Mark::Plain,
        }
    }

    fn edge_mark(&self, nth: usize) -> Mark {
        let edge = self.graph.edges()[nth];
        let leads_to = |vertex| {
            self.is_settled(vertex) && self.way(vertex).is_some_and(|way| way.edge == Some(nth))
        };
        match self.relaxed() {
            Some((relaxed, _)) if relaxed == nth => Mark::Swap,
            _ if leads_to(edge.from) || leads_to(edge.to) => Mark::Settled,
            _ => Mark::Plain,
        }
    }

    fn row(&self, vertex: usize) -> Row {
        let (graph, way, mark) = (self.graph, self.way(vertex), self.vertex_mark(vertex));
        let via = way
            .and_then(|way| way.edge)
            .map_or("-", |edge| graph.name(graph.edges()[edge].other(vertex)));
        [format!("{}{}", graph.name(vertex), self.tick(vertex)), self.key(vertex), via.into()]
            .map(|text| Cell::new(text, mark))
            .into()
    }
}
