//! Measured comparisons against n, and for `build` the swaps of each level.
//!
//! ```text
//!  compares to build n keys                    nodes  can sink  swaps
//!  ▲ worst  ● random  ▼ best  ╌ n  · n log n       1         9      9 █
//!  3000│     ·         ▲                           2         8     16 ██
//!      │   ·     ▲     ●
//!     0╰────────────────
//! ```

use crate::engine::{Case, Cost};
use crate::settings::Named;
use crate::ui::canvas::{Canvas, Point};

const AXIS: usize = 7;
const MARGIN: usize = 6;
const LEVELS_WIDTH: usize = 33;

pub fn draw(canvas: &mut Canvas<'_>, cost: &Cost) {
    let has_levels = !cost.levels.is_empty() && canvas.width() >= 2 * LEVELS_WIDTH;
    let width = (canvas.width() - if has_levels { LEVELS_WIDTH } else { 0 }).min(100);
    draw_plot(canvas, cost, width);
    if has_levels {
        draw_levels(canvas, cost, width + 1);
    }
}

fn draw_plot(canvas: &mut Canvas<'_>, cost: &Cost, width: usize) {
    let theme = canvas.theme;
    let (Some(columns), Some(rows), Some(last)) =
        (width.checked_sub(AXIS + MARGIN), canvas.height().checked_sub(5), cost.rows.last())
    else {
        return;
    };
    // Scaled to the measurements: a curve that dwarfs them leaves by the top.
    let top = last.counts(Case::Worst).compares.next_multiple_of(1000).max(1);
    let floor = rows + 2;
    let point = |n: usize, count: usize| {
        (count <= top)
            .then(|| (AXIS + n * columns / last.n, floor - (count * rows + top / 2) / top))
    };

    canvas.put((1, 0), &format!("compares to {}", cost.subject()), theme.accent);
    for y in 2..=floor {
        canvas.put((AXIS - 1, y), "│", theme.lines);
    }
    canvas.put((AXIS - 1, floor + 1), &format!("╰{}", "─".repeat(columns + 1)), theme.lines);
    for count in [0, top / 2, top] {
        canvas.put((0, point(0, count).map_or(0, |(_, y)| y)), &format!("{count:>6}"), theme.faint);
    }
    for (n, label) in [
        (0, "0".into()),
        (last.n / 2, (last.n / 2).to_string()),
        (last.n, format!("n = {}", last.n)),
    ] {
        canvas.centred((AXIS + n * columns / last.n, floor + 2), &label, theme.faint);
    }

    let sizes = || (1..=columns).map(|column| (column * last.n).div_ceil(columns));
    for at in sizes().filter_map(|n| point(n, Cost::n_log_n(n))) {
        canvas.glyph(at, '·', theme.page);
    }
    for at in sizes().filter_map(|n| point(n, n)) {
        canvas.glyph(at, '╌', theme.faint);
    }
    let mut taken: Vec<Point> = Vec::new();
    let mut legend = 1;
    let stride = if columns < 5 * cost.rows.len() { 2 } else { 1 };
    for (case, glyph, style) in [
        (Case::Worst, '▲', theme.bad),
        (Case::Random, '●', theme.accent),
        (Case::Best, '▼', theme.good),
    ] {
        for (x, y) in cost
            .rows
            .iter()
            .rev()
            .step_by(stride)
            .filter_map(|row| point(row.n, row.counts(case).compares))
        {
            // Counts that share a cell stand side by side, rather than hide each other.
            let at = (0..=x).rev().map(|x| (x, y)).find(|at| !taken.contains(at)).unwrap_or((x, y));
            canvas.glyph(at, glyph, style);
            taken.push(at);
        }
        legend = canvas.put((legend, 1), &format!("{glyph} {}", case.name()), style) + 2;
    }
    canvas.put((legend, 1), "╌ n  · n log n", theme.faint);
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
