//! A graph with weighted edges.

mod placement;

use std::cell::OnceCell;
use std::rc::Rc;

use itertools::Itertools;
use placement::GRIDS;
pub use placement::{MOST_EDGES, MOST_VERTICES, Obstacle, Placement};
use rust_decimal::Decimal;

/// A weighted graph. Vertices are numbered in order of name, so comparing their numbers compares their names.
#[derive(Debug)]
pub struct Graph {
    names: Vec<Rc<str>>,
    edges: Vec<Edge>,
    /// For each vertex, the edges that lead away from it, in the order given.
    leaving: Vec<Vec<usize>>,
    placements: [OnceCell<Vec<Placement>>; GRIDS.len()],
}

#[derive(Clone, Copy, Debug)]
pub struct Edge {
    pub from: usize,
    pub to: usize,
    pub weight: Decimal,
    pub is_directed: bool,
}

impl Edge {
    /// The edge's other endpoint, given that `vertex` is one of its two endpoints.
    pub fn other(&self, vertex: usize) -> usize {
        self.from + self.to - vertex
    }
}

impl Graph {
    /// `edges` refer to vertices by index in `names`. Vertices are renumbered: integers by value, then words.
    pub fn new(names: &[&str], mut edges: Vec<Edge>) -> Self {
        let order = (0..names.len())
            .sorted_by_cached_key(|&nth| {
                names[nth].parse::<i64>().map(|value| (value, names[nth])).map_err(|_| names[nth])
            })
            .collect_vec();
        let (mut numbers, mut leaving) = (vec![0; names.len()], vec![Vec::new(); names.len()]);
        for (number, &nth) in order.iter().enumerate() {
            numbers[nth] = number;
        }
        for (nth, edge) in edges.iter_mut().enumerate() {
            (edge.from, edge.to) = (numbers[edge.from], numbers[edge.to]);
            leaving[edge.from].push(nth);
            if !edge.is_directed && edge.to != edge.from {
                leaving[edge.to].push(nth);
            }
        }
        let names = order.into_iter().map(|nth| names[nth].into()).collect();
        Self { names, edges, leaving, placements: Default::default() }
    }

    pub fn len(&self) -> usize {
        self.names.len()
    }

    pub fn name(&self, vertex: usize) -> &str {
        &self.names[vertex]
    }

    pub fn names(&self) -> impl Iterator<Item = &str> + Clone {
        self.names.iter().map(|name| &**name)
    }

    pub fn edges(&self) -> &[Edge] {
        &self.edges
    }

    /// Each edge that leads away from a vertex: its number, its far end and its weight.
    pub fn leaving(&self, vertex: usize) -> impl Iterator<Item = (usize, usize, Decimal)> {
        self.leaving[vertex]
            .iter()
            .map(move |&nth| (nth, self.edges[nth].other(vertex), self.edges[nth].weight))
    }

    /// An edge in script syntax, such as `A B 4` or `A -> B 4`.
    pub fn spelling(&self, edge: &Edge) -> String {
        let arrow = if edge.is_directed { " ->" } else { "" };
        format!("{}{arrow} {} {}", self.name(edge.from), self.name(edge.to), edge.weight)
    }

    /// Why the graph cannot be drawn, or `None` if it can.
    pub fn obstacle(&self) -> Option<Obstacle> {
        Obstacle::of(self.len(), &self.edges)
            .or_else(|| self.placements().next().is_none().then_some(Obstacle::Tangle))
    }

    /// Candidate layouts of the vertices, on ever narrower grids. Each grid is searched lazily, and the
    /// search is quick only for a graph with no `Obstacle`.
    pub fn placements(&self) -> impl Iterator<Item = &Placement> {
        self.placements.iter().zip(GRIDS).flat_map(|(placements, grid)| {
            placements.get_or_init(|| Placement::best(self.len(), &self.edges, grid))
        })
    }
}
