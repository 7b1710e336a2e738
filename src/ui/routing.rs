//! Routing a graph's edges through cells. Each takes the cheapest path round the vertices and the edges
//! already routed, and has its weight written on it.

use itertools::Itertools;
use pathfinding::prelude::astar;

use super::canvas::Vec2;
use super::pen::{self, ACROSS, DOWN, LEFT, RIGHT, UP, UPRIGHT};
use crate::common::cells::width;
use crate::scene::application::Link;

// The costs of a route. A vertical step costs double, since a cell is about twice as high as it is wide.
const STEP: [usize; 2] = [1, 2];
const BEND: usize = 5;
const BESIDE_A_VERTEX: usize = 4;
const OFF_CENTRE: usize = 4;
const CROSSING: usize = 150;

/// The most orderings of the edges to try, in search of a routing with no crossings.
const ORDERS: usize = 8;

pub struct EdgeRoute {
    /// The cells that the edge runs through, from a cell inside one vertex to a cell inside the other.
    pub cells: Vec<Vec2>,
    /// Where the weight's text starts.
    pub label: Vec2,
    pub crossings: usize,
    /// Whether the weight touches a vertex or a bend.
    pub is_cramped: bool,
}

/// The cells that a vertex covers.
#[derive(Clone, Copy)]
pub struct Block {
    pub corner: Vec2,
    pub size: Vec2,
}

/// The area in which edges are routed: its size, and the rectangles of the vertices in it.
pub struct Field<'a> {
    pub blocks: &'a [Block],
    pub size: Vec2,
}

/// For each cell that is taken, by column and row, the directions in which it may still be crossed.
type Taken = Vec<Vec<Option<usize>>>;

impl Block {
    /// The middle cell of the vertex's first row.
    pub fn centre(self) -> Vec2 {
        (self.corner.0 + self.size.0 / 2, self.corner.1)
    }

    pub fn contains(self, cell: Vec2) -> bool {
        self.gap_to(cell) == (0, 0)
    }

    fn cells(self) -> impl Iterator<Item = Vec2> {
        let Self { corner: (x, y), size } = self;
        (x..x + size.0).cartesian_product(y..y + size.1)
    }

    /// The distance in columns and rows from the given cell to the nearest cell of the vertex.
    fn gap_to(self, (x, y): Vec2) -> Vec2 {
        let gap = |at: usize, first: usize, count: usize| {
            first.saturating_sub(at).max((at + 1).saturating_sub(first + count))
        };
        (gap(x, self.corner.0, self.size.0), gap(y, self.corner.1, self.size.1))
    }

    /// The cost for an edge to attach at this cell in direction `way`, or `None` if it cannot. Vertical edges
    /// may use only every second column, so that they stay apart.
    fn port(self, cell: Vec2, way: usize) -> Option<usize> {
        let offset = cell.0.abs_diff(self.centre().0);
        match (way & ACROSS != 0, offset) {
            _ if !self.contains(cell) => None,
            (true, _) => Some(cell.1 - self.corner.1),
            (false, 0) => Some(0),
            (false, _) => offset.is_multiple_of(2).then_some(OFF_CENTRE),
        }
    }
}

impl Field<'_> {
    /// Routes every edge of the graph. `None` if some edge cannot be routed.
    pub fn routes(&self, links: &[Link]) -> Option<Vec<EdgeRoute>> {
        let length = |&nth: &usize| {
            let [from, to] = links[nth].ends.map(|end| self.blocks[end].centre());
            (from.0 != to.0 && from.1 != to.1, cost((from.0.abs_diff(to.0), from.1.abs_diff(to.1))))
        };
        let mut order = (0..links.len()).sorted_by_key(length).collect_vec();
        let mut tried = Vec::new();
        for _ in 0..ORDERS {
            let mut taken = self.vertices();
            let routes = order
                .iter()
                .map_while(|&nth| Some((nth, self.route(&links[nth], &mut taken)?)))
                .collect_vec();
            let mut worst = Some(routes.len());
            if routes.len() == links.len() {
                worst = routes.iter().position(|(_, route)| route.crossings > 0);
                let by_link = routes.into_iter().sorted_by_key(|&(nth, _)| nth);
                tried.push(by_link.map(|(_, route)| route).collect_vec());
            }
            // The first edge that had no route, or had to cross another, is routed first next time.
            let Some(worst) = worst else { break };
            order[..=worst].rotate_right(1);
        }
        tried
            .into_iter()
            .min_by_key(|routes| routes.iter().map(|route| route.crossings).sum::<usize>())
    }

    fn vertices(&self) -> Taken {
        let mut taken = vec![vec![None; self.size.1]; self.size.0];
        for (x, y) in self.blocks.iter().flat_map(|block| block.cells()) {
            taken[x][y] = Some(0);
        }
        taken
    }

    fn next_to(&self, (x, y): Vec2, way: usize) -> Option<Vec2> {
        let next = match way {
            LEFT => (x.checked_sub(1)?, y),
            RIGHT => (x + 1, y),
            UP => (x, y.checked_sub(1)?),
            _ => (x, y + 1),
        };
        (next.0 < self.size.0 && next.1 < self.size.1).then_some(next)
    }

    fn route(&self, link: &Link, taken: &mut Taken) -> Option<EdgeRoute> {
        let cells = self.cheapest_way(link, taken)?;
        let roomy = self.label(&cells, link, taken, 1);
        let label = roomy.or_else(|| self.label(&cells, link, taken, 0))?;
        let mut crossings = 0;
        for (&before, &(x, y), &after) in cells.iter().tuple_windows() {
            let is_crossed = taken[x][y].is_some();
            crossings += usize::from(is_crossed);
            taken[x][y] = Some(match pen::way((x, y), before) | pen::way((x, y), after) {
                ACROSS if !is_crossed => UPRIGHT,
                UPRIGHT if !is_crossed => ACROSS,
                _ => 0,
            });
        }
        // Block the cells around the weight, so that it cannot be read as belonging to another edge.
        let columns = taken.iter_mut().take(label.0 + width(&link.label) + 1);
        columns.skip(label.0.saturating_sub(1)).for_each(|column| column[label.1] = Some(0));
        Some(EdgeRoute { cells, label, crossings, is_cramped: roomy.is_none() })
    }

    fn cheapest_way(&self, link: &Link, taken: &Taken) -> Option<Vec<Vec2>> {
        let [from, to] = link.ends.map(|end| self.blocks[end]);
        // An A* state is a cell and the direction it was entered in, which is 0 inside the start vertex.
        let step = |(cell, came): (Vec2, usize), way: usize| {
            let next = self.next_to(cell, way)?;
            let is_bend = came != 0 && way != came;
            if is_bend
                && (taken[cell.0][cell.1].is_some() || matches!(way | came, ACROSS | UPRIGHT))
            {
                return None;
            }
            let is_beside = |block: &Block| matches!(block.gap_to(next), (0..=1, 0..=1));
            let toll = match taken[next.0][next.1] {
                // A directed edge may not bend just before its target vertex, where the arrowhead goes.
                _ if to.contains(next) && !(is_bend && link.is_directed) => to.port(next, way)?,
                Some(open) if open & way != 0 && came != 0 => CROSSING,
                Some(_) => return None,
                None if came == 0 => from.port(cell, way)?,
                None => BESIDE_A_VERTEX * usize::from(self.blocks.iter().any(is_beside)),
            };
            let length = STEP[usize::from(way & UPRIGHT != 0)];
            Some(((next, way), toll + length + BEND * usize::from(is_bend)))
        };
        let start = (from.centre(), 0);
        let successors = |&state: &(Vec2, usize)| {
            let within = (state == start).then(|| from.cells().map(|cell| ((cell, 0), 0)));
            let steps = [LEFT, RIGHT, UP, DOWN].map(|way| step(state, way));
            steps.into_iter().flatten().chain(within.into_iter().flatten())
        };
        let remaining =
            |&(cell, way): &(Vec2, usize)| if way == 0 { 0 } else { cost(to.gap_to(cell)) };
        let (states, _) = astar(&start, successors, remaining, |&(cell, _)| to.contains(cell))?;
        let first = states.iter().rposition(|&(_, way)| way == 0)?;
        Some(states[first..].iter().map(|&(cell, _)| cell).collect())
    }

    /// Where the weight goes: on the straight stretch nearest the middle that has room for it and for
    /// `margin` cells on either side. The weight never covers the whole line.
    fn label(&self, cells: &[Vec2], link: &Link, taken: &Taken, margin: usize) -> Option<Vec2> {
        let (wide, last) = (width(&link.label), cells.len() - 1 - usize::from(link.is_directed));
        let fits = |nth: usize| {
            let (x, y) = cells[nth];
            let left = x.checked_sub(wide / 2).filter(|left| left + wide <= self.size.0)?;
            let is_upright = cells[nth - 1].0 == cells[nth + 1].0;
            let is_straight = is_upright || cells[nth - 1].1 == cells[nth + 1].1;
            let margin = if is_upright { 1 } else { margin };
            let is_free = |x: usize| {
                taken.get(x).is_none_or(|column| column[y].is_none())
                    && (is_upright || cells[1..last].contains(&(x, y)))
            };
            let is_seen = cells.len() > 2 + if is_upright { 1 } else { wide };
            let is_clear = (left.saturating_sub(margin)..left + wide + margin).all(is_free);
            (is_straight && is_seen && is_clear).then_some((left, y))
        };
        (1..last).sorted_by_key(|nth| (2 * nth + 1).abs_diff(cells.len())).find_map(fits)
    }
}

/// The routing cost of travelling the given numbers of columns and rows, with no bends or crossings.
fn cost((columns, rows): Vec2) -> usize {
    STEP[0] * columns + STEP[1] * rows
}
