//! Draws a plot of measured comparisons against n, and for `build` a table of the swaps at each level.
//!
//! ```text
//!  compares to build n keys                      nodes  can sink  swaps
//!  2,000│  ..       xxxx x worst 1,985               1         9      9 █
//!       │ ..   xxxxoooo  o random 1,871              2         8     16 ██
//!       │..xxoo++++++++  + best 999
//! ```

use ratatui::layout::Alignment;
use ratatui::symbols::Marker;
use ratatui::widgets::{Axis, Chart, Dataset, GraphType};

use crate::common::text::grouped;
use crate::engine::Cost;
use crate::scene::{Curve, Mark, Plot};
use crate::ui::canvas::Canvas;

/// The fewest columns for the names at the ends of the curves.
const NAMES_WIDTH: usize = 18;
const LEVELS_WIDTH: usize = 33;

pub fn draw(canvas: &mut Canvas<'_>, cost: &Cost) {
    let has_levels = !cost.levels.is_empty() && canvas.width() >= 2 * LEVELS_WIDTH;
    let width = (canvas.width() - if has_levels { LEVELS_WIDTH } else { 0 }).min(130);
    draw_plot(canvas, &Plot::of(cost), width);
    if has_levels {
        draw_levels(canvas, cost, width + 1);
    }
}

#[expect(clippy::cast_precision_loss, reason = "the counts are small")]
fn real(count: usize) -> f64 {
    count as f64
}

fn draw_plot(canvas: &mut Canvas<'_>, plot: &Plot, width: usize) {
    let theme = canvas.theme;
    let names =
        plot.curves.iter().map(|curve| curve.label().len() + 3).fold(NAMES_WIDTH, usize::max);
    let (Some(right), Some(rows @ 5..)) =
        (width.checked_sub(names), canvas.height().checked_sub(3))
    else {
        return;
    };
    let style = |curve: &Curve| match curve.mark {
        Mark::Settled => theme.good,
        Mark::Swap => theme.bad,
        Mark::Compare => theme.compare.lines,
        _ => theme.faint,
    };
    let axis = |most: usize| {
        let labels = [0, most / 2, most].map(grouped);
        Axis::default().bounds([0.0, real(most)]).labels(labels).style(theme.faint)
    };
    let points = |curve: &Curve| curve.points.iter().map(|&(n, y)| (real(n), real(y))).collect();
    let points: Vec<Vec<_>> = plot.curves.iter().map(points).collect();
    let lines = plot.curves.iter().zip(&points).map(|(curve, points)| {
        let line = Dataset::default().graph_type(GraphType::Line).data(points);
        line.marker(Marker::Custom(curve.glyph)).style(style(curve))
    });
    let chart = Chart::new(lines.collect())
        .x_axis(axis(plot.most.0))
        .y_axis(axis(plot.most.1).labels_alignment(Alignment::Right));
    canvas.put((1, 0), &plot.title, theme.accent);
    canvas.widget(chart.style(theme.page), (0, 1), (right, canvas.height()));
    canvas.put((right + 1, rows + 2), "keys", theme.faint);
    if let Some((curve, n)) = plot.runaway() {
        let axis = grouped(plot.most.1).len() + 1;
        let x = axis + n * right.saturating_sub(axis) / plot.most.0;
        // Near the right edge, put the curve's name on its left, so that it does not run into another label.
        let is_crowded = x + 3 + curve.name.len() + 4 > right;
        let left = if is_crowded { x.saturating_sub(curve.name.len() + 5) } else { x + 3 };
        canvas.put((left, 1), curve.name, style(curve));
    }
    for (curve, y) in plot.labels(rows, 1) {
        canvas.put((right + 1, 1 + y), &format!("{} {}", curve.glyph, curve.label()), style(curve));
    }
}

fn draw_levels(canvas: &mut Canvas<'_>, cost: &Cost, left: usize) {
    let theme = canvas.theme;
    let most = cost.levels.iter().map(|level| level.swaps).max().unwrap_or(0).max(1);
    canvas.put((left, 0), "worst case, level by level", theme.accent);
    canvas.put((left, 2), "nodes  can sink  swaps", theme.faint);
    for (y, level) in (3..).zip(&cost.levels) {
        let x = canvas.put(
            (left, y),
            &format!("{:>5}{:>10}{:>7} ", level.nodes, level.height, level.swaps),
            theme.page,
        );
        canvas.put((x, y), &"█".repeat((level.swaps * 8).div_ceil(most)), theme.lines);
    }
    let (nodes, swaps) = cost.totals();
    canvas.put(
        (left, 3 + cost.levels.len()),
        &format!("{nodes:>5}{:>10}{swaps:>7}", "in all"),
        theme.strong,
    );
}
