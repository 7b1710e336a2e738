//! Placing a small graph's vertices on a grid, so that straight edges cross as seldom as they can.

use itertools::{Itertools, iproduct};

use super::Edge;
use crate::common::random::Random;

pub const MOST_VERTICES: usize = 12;
pub const MOST_EDGES: usize = 20;
/// The grid sizes that are tried, as (columns, rows), the widest first.
pub(super) const GRIDS: [GridPoint; 3] = [(5, 3), (4, 3), (3, 4)];
/// How many placements are kept for each grid, in case the best leaves no room to draw an edge.
const KEPT: usize = 4;
/// How many random layouts the search starts from. The seed is fixed, so a graph always looks the same.
const STARTS: usize = 40;

// Penalties that are added to a layout's base cost, the sum of its squared edge lengths.
const CROSSING: i32 = 200;
const THROUGH_A_VERTEX: i32 = 10_000;

type GridPoint = (i32, i32);

#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Placement {
    /// The column and the row of each vertex.
    pub cells: Vec<(usize, usize)>,
    /// The number of columns and of rows.
    pub size: (usize, usize),
}

/// Why a graph cannot be drawn at any size.
#[derive(Clone, Copy, Debug)]
pub enum Obstacle {
    TooManyVertices,
    TooManyEdges,
    /// An edge leads from this vertex back to it.
    Loop(usize),
    /// Three edges or more join these vertices.
    Parallel([usize; 2]),
    /// In every placement that was found, a straight edge passes through a vertex.
    Tangle,
}

impl Obstacle {
    /// Finds the obstacles that can be detected without placing the graph.
    pub(super) fn of(vertices: usize, edges: &[Edge]) -> Option<Self> {
        if vertices > MOST_VERTICES {
            return Some(Self::TooManyVertices);
        }
        if edges.len() > MOST_EDGES {
            return Some(Self::TooManyEdges);
        }
        edges.iter().map(pair).sorted().dedup_with_count().find_map(|(count, [a, b])| {
            if a == b { Some(Self::Loop(a)) } else { (count > 2).then_some(Self::Parallel([a, b])) }
        })
    }
}

fn pair(edge: &Edge) -> [usize; 2] {
    [edge.from.min(edge.to), edge.from.max(edge.to)]
}

impl Placement {
    /// The best placements found on a grid of this size, best first. There are none if the grid is
    /// needlessly wide for the graph. A small graph uses only three rows.
    pub(super) fn best(vertices: usize, edges: &[Edge], (columns, rows): GridPoint) -> Vec<Self> {
        let rows = match (vertices, columns) {
            (0..=5, 4..) | (6..=9, 5..) => return Vec::new(),
            (0..=7, _) => 3,
            _ => rows,
        };
        let first = edges.first().map_or(0, |edge| edge.from);
        let grid = Grid { vertices, first, edges: edges.iter().map(pair).unique().collect() };
        let mut points = iproduct!(0..columns, 0..rows).collect_vec();
        let mut random = Random::new(0);
        let tries = (0..STARTS).map(|_| {
            random.shuffle(&mut points);
            (grid.improve(&mut points), points.clone())
        });
        let clear = tries.filter(|&(cost, _)| cost < THROUGH_A_VERTEX).sorted();
        clear.filter_map(|(_, points)| Self::of(&points[..vertices])).unique().take(KEPT).collect()
    }

    /// A placement of the points, shifted so that the leftmost column and the top row are 0.
    fn of(points: &[GridPoint]) -> Option<Self> {
        let (left, right) = points.iter().map(|at| at.0).minmax().into_option()?;
        let (top, bottom) = points.iter().map(|at| at.1).minmax().into_option()?;
        let cell =
            |&(x, y): &GridPoint| Some(((x - left).try_into().ok()?, (y - top).try_into().ok()?));
        let cells = points.iter().map(cell).collect::<Option<_>>()?;
        Some(Self { cells, size: cell(&(right + 1, bottom + 1))? })
    }
}

/// The graph to place. In a list of the grid's points, vertex `n` stands at the `n`th point.
struct Grid {
    vertices: usize,
    /// The first vertex in the input. Layouts that put it on the left, where readers look first, cost less.
    first: usize,
    edges: Vec<[usize; 2]>,
}

impl Grid {
    /// Swaps pairs of points until no swap lowers the cost, and returns the final cost.
    fn improve(&self, points: &mut [GridPoint]) -> i32 {
        let mut best = self.cost(points);
        loop {
            let before = best;
            for (a, b) in (0..points.len()).tuple_combinations().filter(|&(a, _)| a < self.vertices)
            {
                points.swap(a, b);
                match self.cost(points) {
                    cost if cost < best => best = cost,
                    _ => points.swap(a, b),
                }
            }
            if best == before {
                return best;
            }
        }
    }

    fn cost(&self, points: &[GridPoint]) -> i32 {
        let mut cost = 3 * points[self.first].0;
        for (nth, &[a, b]) in self.edges.iter().enumerate() {
            let (a, b) = (points[a], points[b]);
            cost += (a.0 - b.0).pow(2) + (a.1 - b.1).pow(2);
            for &c in &points[..self.vertices] {
                let is_between = (a.0 - c.0) * (b.0 - c.0) + (a.1 - c.1) * (b.1 - c.1) < 0;
                cost += if is_between && turn(a, b, c) == 0 { THROUGH_A_VERTEX } else { 0 };
            }
            for &[c, d] in &self.edges[..nth] {
                let (c, d) = (points[c], points[d]);
                let crosses =
                    turn(a, b, c) * turn(a, b, d) < 0 && turn(c, d, a) * turn(c, d, b) < 0;
                cost += if crosses { CROSSING } else { 0 };
            }
        }
        cost
    }
}

/// Positive if `c` is on one side of the line from `a` to `b`, negative on the other, and 0 on it.
fn turn(a: GridPoint, b: GridPoint, c: GridPoint) -> i32 {
    (b.0 - a.0) * (c.1 - a.1) - (b.1 - a.1) * (c.0 - a.0)
}
