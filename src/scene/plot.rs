//! The curves and axes of a plot of costs, as data that does not depend on how they are drawn.

use itertools::Itertools;

use super::Mark;
use crate::common::text::grouped;
use crate::engine::{Cost, Guide};

pub struct Plot {
    pub title: String,
    /// The curves in painting order: the reference curves (such as n log n), and then the measured ones.
    pub curves: Vec<Curve>,
    /// The ends of the axes: the largest n, and a round count that no measured curve exceeds. A reference
    /// curve far above the measured ones runs off the top of the plot.
    pub most: (usize, usize),
}

pub struct Curve {
    pub name: &'static str,
    pub mark: Mark,
    /// The character that a terminal draws the curve with, so that curves differ by more than colour.
    pub glyph: char,
    /// The curve's points as (n, number of comparisons), starting at (0, 0).
    pub points: Vec<(usize, usize)>,
}

impl Curve {
    fn end(&self) -> usize {
        self.points.last().map_or(0, |&(_, count)| count)
    }

    /// The text at the end of the curve.
    pub fn label(&self) -> String {
        format!("{} {}", self.name, grouped(self.end()))
    }
}

impl Plot {
    pub fn of(cost: &Cost) -> Self {
        let curve = |name, mark, glyph, count: &dyn Fn(usize) -> usize| {
            let points = cost.rows.iter().enumerate().map(|(nth, row)| (row.n, count(nth)));
            Curve { name, mark, glyph, points: [(0, 0)].into_iter().chain(points).collect() }
        };
        let measured = [(0, Mark::Settled, '+'), (2, Mark::Swap, 'x'), (1, Mark::Compare, 'o')]
            .map(|(series, mark, glyph)| {
                let compares = |nth: usize| cost.rows[nth].counts[series].compares;
                curve(cost.series[series], mark, glyph, &compares)
            });
        let guides = [(cost.upper_guide(), '.'), (Guide::Linear, '-')].map(|(guide, glyph)| {
            curve(guide.name(), Mark::Folded, glyph, &|nth| guide.at(cost.rows[nth].n))
        });
        let [upper, linear] = guides.each_ref().map(Curve::end);
        let top = measured.iter().map(Curve::end).fold(linear, usize::max);
        // Extend the y axis to a reference curve that ends only a little higher, or labels would be crowded.
        let top = if upper <= top + top / 5 { top.max(upper) } else { top };
        let top = top.next_multiple_of(match top {
            ..100 => 10,
            100..500 => 50,
            500..100_000 => 500,
            _ => 10_000,
        });
        Self {
            title: format!("compares to {}", cost.subject()),
            curves: guides.into_iter().chain(measured).collect(),
            most: (cost.rows.last().map_or(1, |row| row.n), top),
        }
    }

    /// The distance from the top of a plot of this `height` down to the value `count`.
    pub fn depth(&self, count: usize, height: usize) -> usize {
        self.most.1.saturating_sub(count) * height / self.most.1
    }

    /// A reference curve that runs off the top of the plot, and the n at which it does. Its label goes there,
    /// because at the right edge it would seem to name the worst-case curve.
    pub fn runaway(&self) -> Option<(&Curve, usize)> {
        self.curves.iter().find_map(|curve| {
            let mut segments = curve.points.iter().tuple_windows();
            let (&(from, low), &(to, high)) = segments.find(|(_, end)| end.1 > self.most.1)?;
            Some((curve, from + (to - from) * (self.most.1 - low) / (high - low)))
        })
    }

    /// Each curve that ends inside the plot, with its label's distance from the top (normally its end's).
    /// Working from the lowest up, a label is raised to stay at least `leading` above the previous one.
    pub fn labels(&self, height: usize, leading: usize) -> impl Iterator<Item = (&Curve, usize)> {
        let inside = self.curves.iter().filter(|curve| curve.end() <= self.most.1);
        let by_end = inside.sorted_by_key(|curve| curve.end());
        let counts_above = (0..by_end.len()).rev();
        let with_count_above = by_end.zip(counts_above);
        with_count_above.scan(height + leading, move |below, (curve, above)| {
            *below = self.depth(curve.end(), height).min(*below - leading).max(above * leading);
            Some((curve, *below))
        })
    }
}
