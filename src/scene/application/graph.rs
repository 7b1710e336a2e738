//! A graph, and how far a search of it has come.

use super::board::LISTED;
use super::{Board, Cell, Diagram, Link, Row, Vertex};
use crate::common::cells::width;
use crate::common::graph::Graph;
use crate::engine::application::{Event, FoundPath, Progress, Ways};
use crate::scene::Mark;
use crate::script::Search;

/// The edges that a row of the list shows, from just before the one that is lit.
const NEIGHBOURS: usize = 24;

pub fn at_rest(graph: &Graph) -> Board {
    let rows = (0..graph.len().min(LISTED)).map(|vertex| {
        [
            vec![Cell::new(graph.name(vertex), Mark::Plain)],
            neighbours(graph, vertex, None, |_| Mark::Plain),
        ]
        .concat()
    });
    Board {
        title: "graph",
        diagram: diagram(graph, |_| Mark::Plain, |_| Mark::Plain),
        list: [Cell::headings(&["vertex", "edges"])].into_iter().chain(rows).collect(),
        ..Board::default()
    }
}

fn diagram(
    graph: &Graph,
    of_vertex: impl Fn(usize) -> Mark,
    of_edge: impl Fn(usize) -> Mark,
) -> Option<Diagram> {
    let cells = &graph.placement()?.cells;
    let vertices = cells.iter().enumerate().map(|(vertex, &cell)| Vertex {
        cell,
        name: graph.name(vertex).into(),
        note: String::new(),
        mark: of_vertex(vertex),
    });
    let links = graph.edges().iter().enumerate().map(|(nth, edge)| Link {
        ends: [edge.from, edge.to],
        label: edge.weight.to_string(),
        is_directed: edge.is_directed,
        mark: of_edge(nth),
    });
    let size =
        cells.iter().fold((0, 0), |size, cell| (size.0.max(cell.0 + 1), size.1.max(cell.1 + 1)));
    Some(Diagram {
        vertices: vertices.collect(),
        links: links.collect(),
        size,
        widest: graph.names().map(width).max()?,
        is_forest: false,
    })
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
    pub graph: &'a Graph,
    pub search: Search,
    pub ways: &'a Ways,
    pub progress: &'a Progress,
    pub is_at_event: bool,
}

impl Searched<'_> {
    pub fn board(&self) -> Board {
        let (graph, key) = (self.graph, if self.search == Search::Prim { "key" } else { "dist" });
        let diagram =
            diagram(graph, |vertex| self.vertex_mark(vertex), |edge| self.edge_mark(edge));
        let current = self.current().unwrap_or(0);
        let first = current.saturating_sub(LISTED / 2);
        let listed = first..graph.len().min(first + LISTED);
        let in_list = |vertex| {
            let lit = self.relaxed().map(|(edge, _)| edge).filter(|_| vertex == current);
            [self.row(vertex), neighbours(graph, vertex, lit, |edge| self.edge_mark(edge))].concat()
        };
        let widest = |vertex| {
            let first_way = self
                .ways
                .best(vertex)
                .map(|way| self.ways.before(vertex, way.since).unwrap_or(way));
            width(graph.name(vertex)).max(first_way.map_or(0, |way| way.key.to_string().len())) + 1
        };
        let table = [Cell::headings(&["", key, "via"])]
            .into_iter()
            .chain(listed.clone().map(|vertex| self.row(vertex)));
        Board {
            title: "graph",
            table: table.filter(|_| diagram.is_some()).collect(),
            list: [Cell::headings(&["vertex", key, "via", "edges"])]
                .into_iter()
                .chain(listed.clone().map(in_list))
                .collect(),
            focus: 1 + current - first,
            cell_width: listed.map(widest).fold(3, usize::max),
            diagram,
        }
    }

    /// The edge that is being relaxed, and its far end.
    fn relaxed(&self) -> Option<(usize, usize)> {
        if let Event::Relax { edge, to, .. } = self.progress.event() {
            Some((edge, to))
        } else {
            None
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

    /// A new way is taken up when the heap takes it up, so the two never disagree.
    fn way(&self, vertex: usize) -> Option<FoundPath> {
        self.ways.before(vertex, self.progress.now + usize::from(!self.is_at_event))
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
        let name =
            format!("{}{}", graph.name(vertex), if self.is_settled(vertex) { "✓" } else { "" });
        [name, way.map_or("∞".into(), |way| way.key.to_string()), via.into()]
            .map(|text| Cell::new(text, mark))
            .into()
    }
}
