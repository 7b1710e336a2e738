//! Drawing a graph's edges in cells: each takes the cheapest way round the vertices and the edges
//! before it, with its weight written on it.

use std::collections::HashMap;

use itertools::Itertools;
use pathfinding::prelude::astar;

use super::canvas::Vec2;
use super::pen::{self, ACROSS, DOWN, LEFT, RIGHT, UP, UPRIGHT};
use crate::common::cells::width;
use crate::scene::application::Link;

// What a way costs. A cell is about twice as high as it is wide.
const STEP: [usize; 2] = [1, 2];
const BEND: usize = 5;
const BESIDE_A_VERTEX: usize = 8;
const CROSSING: usize = 150;

/// The orders in which the edges are tried, while any two cross.
const ORDERS: usize = 8;

pub struct EdgeRoute {
    /// From a cell of one vertex to a cell of the other.
    pub cells: Vec<Vec2>,
    /// Where the weight's text starts.
    pub label: Vec2,
    pub crossings: usize,
}

/// The vertices' centres, how far each reaches to either side, and the room that there is.
pub struct Field<'a> {
    pub centres: &'a [Vec2],
    pub reach: usize,
    pub size: Vec2,
}

/// For each cell that is taken, the directions in which it may still be crossed.
type Taken = HashMap<Vec2, usize>;

impl Field<'_> {
    /// A route for each link, or `None` if one has no room.
    pub fn routes(&self, links: &[Link]) -> Option<Vec<EdgeRoute>> {
        let length = |&nth: &usize| {
            let [from, to] = links[nth].ends.map(|end| self.centres[end]);
            (from.0 != to.0 && from.1 != to.1, distance(from, to))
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
        self.centres
            .iter()
            .flat_map(|&(x, y)| (x - self.reach..=x + self.reach).map(move |x| ((x, y), 0)))
            .collect()
    }

    /// Whether an edge may join the vertex at `centre` in this cell of it, going this way.
    fn is_port(&self, centre: Vec2, (x, y): Vec2, way: usize) -> bool {
        let offset = x.abs_diff(centre.0);
        y == centre.1
            && offset <= self.reach
            && (way & ACROSS != 0 || offset == 0 || offset == self.reach)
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
        let [from, to] = link.ends.map(|end| self.centres[end]);
        let off_centre = |cell: Vec2, centre: Vec2, way| {
            if way & UPRIGHT != 0 { cell.0.abs_diff(centre.0) * 2 } else { 0 }
        };
        // A state is a cell and the way that it was entered. Way 0 is within the first vertex.
        let successors = |&(cell, came): &(Vec2, usize)| {
            let ends = [from.0 - self.reach, from.0 + self.reach].map(|x| (((x, from.1), 0), 0));
            let steps = [LEFT, RIGHT, UP, DOWN].into_iter().filter_map(|way| {
                let next = self.next_to(cell, way)?;
                let is_bend = came != 0 && way != came;
                let is_blocked = is_bend
                    && (taken.contains_key(&cell) || matches!(way | came, ACROSS | UPRIGHT));
                let is_beside = |centre: &Vec2| {
                    next.1.abs_diff(centre.1) <= 1 && next.0.abs_diff(centre.0) <= self.reach + 1
                };
                let cost = match taken.get(&next) {
                    _ if is_blocked => return None,
                    // The cell before a vertex is kept straight, for an arrowhead.
                    _ if self.is_port(to, next, way) && !is_bend => off_centre(next, to, way),
                    Some(open) if open & way != 0 && came != 0 => CROSSING,
                    Some(_) => return None,
                    None if came == 0 => off_centre(cell, from, way),
                    None => BESIDE_A_VERTEX * usize::from(self.centres.iter().any(is_beside)),
                };
                Some((
                    (next, way),
                    cost + STEP[usize::from(way & UPRIGHT != 0)] + BEND * usize::from(is_bend),
                ))
            });
            steps.chain(ends.into_iter().filter(|_| came == 0)).collect_vec()
        };
        let remaining = |&(cell, _): &(Vec2, usize)| distance(cell, to).saturating_sub(self.reach);
        let (states, _) =
            astar(&(from, 0), successors, remaining, |&(cell, way)| self.is_port(to, cell, way))?;
        let start = states.iter().rposition(|&(_, way)| way == 0)?;
        let cells = states[start..].iter().map(|&(cell, _)| cell).collect_vec();
        let label = self.label(&cells, link, taken)?;
        let mut crossings = 0;
        for (&before, &cell, &after) in cells.iter().tuple_windows() {
            let open = match pen::way(cell, before) | pen::way(cell, after) {
                ACROSS => UPRIGHT,
                UPRIGHT => ACROSS,
                _ => 0,
            };
            taken
                .entry(cell)
                .and_modify(|open| (*open, crossings) = (0, crossings + 1))
                .or_insert(open);
        }
        taken.extend((label.0..label.0 + width(&link.label)).map(|x| ((x, label.1), 0)));
        Some(EdgeRoute { cells, label, crossings })
    }

    /// The straight stretch nearest the middle that has room for the weight.
    fn label(&self, cells: &[Vec2], link: &Link, taken: &Taken) -> Option<Vec2> {
        let (wide, last) = (width(&link.label), cells.len() - 1 - usize::from(link.is_directed));
        let fits = |nth: usize| {
            let (x, y) = cells[nth];
            let left = x.checked_sub(wide / 2).filter(|left| left + wide <= self.size.0)?;
            let is_upright = cells[nth - 1].0 == cells[nth + 1].0;
            let is_free = |x| {
                !taken.contains_key(&(x, y)) && (is_upright || cells[1..last].contains(&(x, y)))
            };
            (left.saturating_sub(1)..=left + wide).all(is_free).then_some((left, y))
        };
        (1..last).sorted_by_key(|nth| (2 * nth + 1).abs_diff(cells.len())).find_map(fits)
    }
}

fn distance(a: Vec2, b: Vec2) -> usize {
    STEP[0] * a.0.abs_diff(b.0) + STEP[1] * a.1.abs_diff(b.1)
}
