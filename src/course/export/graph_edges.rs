//! A graph's straight edges, with each weight placed so that it overlaps as little as possible.

#![expect(
    clippy::cast_precision_loss,
    clippy::cast_possible_truncation,
    clippy::cast_sign_loss,
    reason = "a figure is small, and has margins"
)]

use itertools::iproduct;

use super::drawing::{Element, label, text_width};
use super::metrics::{Coordinates, NOTE_SIZE};
use crate::scene::application::Link;

/// The distance from an edge to its weight label, and the sideways shift that separates parallel edges.
const LABEL_OFFSET: f64 = 10.0;
const PAIR_OFFSET: f64 = 5.0;
const ARROWHEAD: [f64; 2] = [9.0, 4.0];
/// The fractions of an edge's length at which its weight may be placed, best first.
const SHARES: [f64; 7] = [0.5, 0.36, 0.64, 0.25, 0.75, 0.14, 0.86];

/// The rectangle that a vertex or a weight covers.
#[derive(Clone, Copy)]
pub struct Outline {
    pub centre: Coordinates,
    pub size: Coordinates,
}

impl Outline {
    fn overlaps(self, other: Self) -> bool {
        2 * self.centre.0.abs_diff(other.centre.0) < self.size.0 + other.size.0
            && 2 * self.centre.1.abs_diff(other.centre.1) < self.size.1 + other.size.1
    }
}

/// An edge, from the middle of one vertex to the middle of the other.
struct Segment {
    ends: [Outline; 2],
    direction: (f64, f64),
    length: f64,
    /// How far the edge is shifted sideways, if another edge joins the same vertices.
    shift: Option<f64>,
}

impl Segment {
    fn all(links: &[Link], vertices: &[Outline]) -> Vec<Self> {
        let segment = |(nth, link): (usize, &Link)| {
            let ends @ [from, to] = link.ends.map(|end| vertices[end]);
            let dx = to.centre.0 as f64 - from.centre.0 as f64;
            let dy = to.centre.1 as f64 - from.centre.1 as f64;
            let twin = links.iter().enumerate().find(|&(other, twin)| {
                other != nth && twin.ends.iter().all(|end| link.ends.contains(end))
            });
            let shift = twin.map(|(other, twin)| {
                if twin.ends == link.ends && other < nth { -PAIR_OFFSET } else { PAIR_OFFSET }
            });
            let length = dx.hypot(dy);
            Self { ends, direction: (dx / length, dy / length), length, shift }
        };
        links.iter().enumerate().map(segment).collect()
    }

    fn point(&self, along: f64, aside: f64) -> Coordinates {
        let ((x, y), (dx, dy)) = (self.ends[0].centre, self.direction);
        let aside = aside + self.shift.unwrap_or(0.0);
        (
            (x as f64 + along * dx + aside * dy).round() as usize,
            (y as f64 + along * dy - aside * dx).round() as usize,
        )
    }

    /// The distances along the edge at which it leaves one vertex and enters the other. A vertex that is not
    /// a circle is a rounded rectangle, approximated by a superellipse.
    fn visible(&self) -> [f64; 2] {
        let [tail, head] = self.ends.map(|Outline { size: (wide, tall), .. }| {
            let power = if wide == tall { 2.0 } else { 4.0 };
            let part = |share: f64, side: usize| (2.0 * share / side as f64).abs().powf(power);
            (part(self.direction.0, wide) + part(self.direction.1, tall)).powf(-1.0 / power)
        });
        [tail, self.length - head]
    }

    fn crosses(&self, outline: Outline) -> bool {
        let ([left, top], [across, down]) = (
            [outline.centre.0, outline.centre.1].map(|at| at as f64),
            [outline.size.0, outline.size.1].map(|side| side as f64 / 2.0),
        );
        let (x, y) = self.point(0.0, 0.0);
        // The span of distances along the edge that lies within the rectangle's x range, or its y range.
        let within = |offset: f64, reach: f64, share: f64| {
            let [a, b] = [offset - reach, offset + reach].map(|edge| edge / share);
            (a.min(b), a.max(b))
        };
        let columns = within(left - x as f64, across, self.direction.0);
        let rows = within(top - y as f64, down, self.direction.1);
        columns.0.max(rows.0).max(0.0) < columns.1.min(rows.1).min(self.length)
    }

    /// The candidate positions for the edge's weight label, best first. Of two edges between the same
    /// vertices, each keeps its label on its own side.
    fn spots(&self, link: &Link) -> impl Iterator<Item = Outline> {
        let size = (text_width([&link.label].into_iter(), 0, NOTE_SIZE), NOTE_SIZE);
        let overhang = size.0.saturating_sub(NOTE_SIZE) as f64 / 2.0 * self.direction.1.abs();
        let upper = if self.direction.0 < 0.0 { -1.0 } else { 1.0 };
        let sides = self.shift.map_or([upper, -upper], |shift| [shift.signum(); 2]);
        let [start, end] = self.visible();
        iproduct!(SHARES, sides).map(move |(share, side)| Outline {
            centre: self.point(start + (end - start) * share, side * (LABEL_OFFSET + overhang)),
            size,
        })
    }
}

/// Counts the places where an edge passes under a vertex that is not one of its ends.
pub fn hidden_stretches(links: &[Link], vertices: &[Outline]) -> usize {
    let segments = Segment::all(links, vertices);
    iproduct!(links.iter().zip(&segments), vertices.iter().enumerate())
        .filter(|&((link, segment), (nth, &vertex))| {
            !link.ends.contains(&nth) && segment.crosses(vertex)
        })
        .count()
}

/// The shapes for each edge: its line, its weight label and, if it is directed, an arrowhead.
pub fn draw(links: &[Link], vertices: &[Outline]) -> Vec<Element<'static>> {
    let segments = Segment::all(links, vertices);
    let (mut shapes, mut covered) = (Vec::new(), vertices.to_vec());
    for (nth, (link, segment)) in links.iter().zip(&segments).enumerate() {
        let [_, tip] = segment.visible();
        let barbs = [ARROWHEAD[1], -ARROWHEAD[1]]
            .map(|aside| [segment.point(tip - ARROWHEAD[0], aside), segment.point(tip, 0.0)]);
        let strokes = [[segment.point(0.0, 0.0), segment.point(segment.length, 0.0)]]
            .into_iter()
            .chain(barbs.into_iter().filter(|_| link.is_directed));
        shapes.extend(strokes.map(|ends| Element::Edge { ends, mark: link.mark, nodes: None }));

        // A weight that is near another edge could be read as that edge's.
        let faults = |&spot: &Outline| {
            let near = Outline { size: (spot.size.0 + 8, spot.size.1 + 8), ..spot };
            let others = || segments.iter().enumerate().filter(|&(other, _)| other != nth);
            let crossing = |area| others().filter(|(_, other)| other.crosses(area)).count();
            let hiding = covered.iter().filter(|other| other.overlaps(spot)).count();
            (hiding, crossing(spot), crossing(near))
        };
        let spot = segment.spots(link).min_by_key(faults).expect("an edge has several spots");
        shapes.push(label(spot.centre, &link.label, link.mark));
        covered.push(spot);
    }
    shapes
}
