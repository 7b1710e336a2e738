//! Measured comparisons against n, and for `build` the swaps of each level.
//!
//! ```text
//!  compares to build n keys                    level nodes sink swaps
//!  3000│        ·n log n                           0     1    9 █ 9
//!      │      ·            ▲ worst                 1     2    8 █ 16
//!      │    ·     ▲  ●     ● random
//!     0└──────────────────
//! ```

use ratatui::style::Style;

use crate::engine::{Case, Cost};
use crate::ui::canvas::{Canvas, Point};

const AXIS: usize = 7;
const LEGEND: usize = 10;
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
        (width.checked_sub(AXIS + LEGEND + 2), canvas.height().checked_sub(4), cost.rows.last())
    else {
        return;
    };
    // Scaled to the measurements: a curve that dwarfs them leaves by the top.
    let top = (last.counts(Case::Worst).compares * 5 / 4).next_multiple_of(1000).max(1);
    let floor = rows + 1;
    let point = |n: usize, count: usize| {
        (count <= top)
            .then(|| (AXIS + n * columns / last.n, floor - (count * rows + top / 2) / top))
    };

    canvas.put((1, 0), &format!("compares to {}", cost.subject()), theme.accent);
    for y in 1..=floor {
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

    let mut labels: Vec<(Point, &str, Style)> = Vec::new();
    let mut plot = |canvas: &mut Canvas<'_>, points: Vec<Point>, glyph, name, style| {
        for &at in &points {
            canvas.glyph(at, glyph, style);
        }
        labels.extend(points.last().map(|&at| (at, name, style)));
    };
    let sizes = || (1..=columns).map(|column| (column * last.n).div_ceil(columns));
    plot(
        canvas,
        sizes().filter_map(|n| point(n, Cost::n_log_n(n))).collect(),
        '·',
        "n log n",
        theme.faint,
    );
    plot(canvas, sizes().filter_map(|n| point(n, n)).collect(), '╌', "n", theme.faint);
    for (case, glyph, style) in [
        (Case::Best, '▼', theme.good),
        (Case::Random, '●', theme.accent),
        (Case::Worst, '▲', theme.bad),
    ] {
        // Side by side within their n, so that close counts do not hide each other.
        let sparse = if columns < 5 * cost.rows.len() { 2 } else { 1 };
        let points = cost
            .rows
            .iter()
            .skip(sparse - 1)
            .step_by(sparse)
            .filter_map(|row| point(row.n, row.counts(case).compares));
        plot(
            canvas,
            points.map(|(x, y)| (x + case as usize - 1, y)).collect(),
            glyph,
            case.name(),
            style,
        );
    }
    // Each curve is named at its end, on the nearest free row.
    for ((x, y), name, style) in labels.into_iter().rev() {
        let x = if x + 2 >= AXIS + columns { AXIS + columns + 1 } else { x };
        let rows = [y, y + 1, y.saturating_sub(1), y + 2].into_iter();
        let free =
            rows.filter(|&y| (1..=floor).contains(&y)).find(|&y| canvas.is_blank((x + 2, y)));
        canvas.put((x + 2, free.unwrap_or(y)), name, style);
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
