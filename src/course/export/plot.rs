//! An SVG line chart of measured comparison counts against the number of items, n.

use itertools::Itertools;
use maud::{Markup, html};

use super::metrics::{Coordinates, NOTE_SIZE};
use super::svg::stroke;
use crate::common::palette::Palette;
use crate::common::text::grouped;
use crate::scene::{Curve, Mark, Plot};

/// The chart's margins, which hold the y-axis labels, the title, the curves' names and the x-axis labels.
const LEFT: usize = 46;
const TOP: usize = 28;
const RIGHT: usize = 104;
const BOTTOM: usize = 22;
const LEADING: usize = 14;
/// Each character past this many in the largest y-axis label adds `CHAR_WIDTH` to the left and right margins.
const COUNT_CHARS: usize = 6;
const CHAR_WIDTH: usize = 7;

pub fn shapes(plot: &Plot, (width, height): Coordinates, palette: Palette) -> Markup {
    let more = CHAR_WIDTH * grouped(plot.most.1).len().saturating_sub(COUNT_CHARS);
    let (left, right) = (LEFT + more, RIGHT + more);
    let ((last, most), across, down) = (plot.most, width - left - right, height - TOP - BOTTOM);
    let point =
        |&(n, count): &(usize, usize)| format!("{},-{}", n * across / last, count * down / most);
    let points = |curve: &Curve| curve.points.iter().map(point).join(" ");
    html! {
        g font-size=(NOTE_SIZE) {
            text x=(width / 2) y="14" font-size="13" font-weight="bold" { (plot.title) }
            path d={ "M" (left) " " (TOP) "v" (down) "h" (across) } fill="none" stroke=(stroke(Mark::Plain, palette).0) {}
            @for half in 0..=2 {
                text x=(left - 4) y=(TOP + plot.depth(most * half / 2, down) + 4) text-anchor="end" { (grouped(most * half / 2)) }
                text x=(left + across * half / 2) y=(height - 7) { (grouped(last * half / 2)) }
            }
            svg x=(left) y=(TOP) width=(across) height=(down) viewBox={ "0 -" (down) " " (across) " " (down) } {
                @for curve in &plot.curves {
                    @let (colour, weight, dashes) = stroke(curve.mark, palette);
                    polyline points=(points(curve)) fill="none" stroke=(colour) stroke-width=(weight) stroke-dasharray=[dashes] {}
                }
            }
            @if let Some((curve, n)) = plot.runaway() {
                text x=(left + n * across / last + 6) y=(TOP + 10) text-anchor="start" fill=(stroke(curve.mark, palette).0) { (curve.name) }
            }
            @for (curve, y) in plot.labels(down, LEADING) {
                text x=(left + across + 6) y=(TOP + y + 4) text-anchor="start" fill=(stroke(curve.mark, palette).0) { (curve.label()) }
            }
        }
    }
}
