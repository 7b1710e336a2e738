//! Placing a small graph's vertices on a grid, so that straight edges cross as seldom as they can.

use itertools::{Itertools, iproduct};

use crate::common::random::Random;

const MOST_VERTICES: usize = 12;
const MOST_EDGES: usize = 20;
const ROWS: usize = 3;
/// The shuffles that the search starts from. It is seeded, so a graph always looks the same.
const STARTS: usize = 40;

// What each fault costs, beside the square of each edge's length.
const CROSSING: i32 = 200;
const THROUGH_A_VERTEX: i32 = 10_000;

type GridPoint = (i32, i32);

#[derive(Debug)]
pub struct Placement {
    /// The column and the row of each vertex.
    pub cells: Vec<(usize, usize)>,
}

impl Placement {
    /// `None` also for a loop, or for three edges between two vertices, which straight lines cannot show.
    pub fn of(vertices: usize, edges: impl ExactSizeIterator<Item = [usize; 2]>) -> Option<Self> {
        if vertices > MOST_VERTICES || edges.len() > MOST_EDGES {
            return None;
        }
        let edges = edges.collect_vec();
        let first = edges.first().map_or(0, |edge| edge[0]);
        let pairs = edges.iter().map(|&[a, b]| [a.min(b), a.max(b)]).counts();
        if pairs.iter().any(|(&[a, b], &count)| a == b || count > 2) {
            return None;
        }
        let grid = Grid { vertices, first, edges: pairs.into_keys().collect() };
        let columns = match vertices {
            0..=5 => 3,
            6..=9 => 4,
            _ => 5,
        };
        let mut points = iproduct!(0..columns, (0..).take(ROWS)).collect_vec();
        let mut random = Random::new(0);
        let tries = (0..STARTS).map(|_| {
            random.shuffle(&mut points);
            (grid.improve(&mut points), points.clone())
        });
        let (_, best) = tries.min().filter(|&(cost, _)| cost < THROUGH_A_VERTEX)?;
        let best = &best[..vertices];
        let (left, top) = (best.iter().map(|at| at.0).min()?, best.iter().map(|at| at.1).min()?);
        let cell =
            |&(x, y): &GridPoint| Some(((x - left).try_into().ok()?, (y - top).try_into().ok()?));
        Some(Self { cells: best.iter().map(cell).collect::<Option<_>>()? })
    }
}

/// The graph to place. In a list of the grid's points, vertex `n` stands at the `n`th point.
struct Grid {
    vertices: usize,
    /// The vertex that was named first, which a reader looks for at the left.
    first: usize,
    edges: Vec<[usize; 2]>,
}

impl Grid {
    /// Exchanges two points for as long as that helps, and gives the cost that is left.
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
