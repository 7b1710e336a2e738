//! `.svg`: one figure, styled by attributes alone so that slide programs take it as it is.

use itertools::Itertools;
use maud::{Markup, html};

use super::drawing::{Drawing, Element, Ink};
use super::figure::{Figure, FigureNode};
use super::frame::Limits;
use super::metrics::{Coordinates, Metrics, NOTE_SIZE};
use super::{FileLayout, Format, Frame};
use crate::common::cells::width;
use crate::course::xml;
use crate::scene::Mark;

pub const FORMAT: Format = Format {
    ending: "svg",
    layout: FileLayout::Single(|frame| file(frame, "")),
    limits: Limits { frames: 500, nodes: 127, steady: true, widths: &[] },
    document: None,
};

pub const CAPTIONED: Format = Format {
    layout: FileLayout::Single(|frame| {
        let words = frame.words();
        file(frame, if words.is_empty() { &frame.caption } else { &words })
    }),
    ..FORMAT
};

const CAPTION_SIZE: usize = 15;
const CAPTION_LEADING: usize = 20;
/// The rows that every captioned figure has, so that those of a series are mostly one size.
const CAPTION_ROWS: usize = 2;
const LEAST_CAPTION_WIDTH: usize = 480;

fn file(frame: &Frame, caption: &str) -> String {
    picture(&frame.figures().cloned().collect_vec(), &frame.text(), caption)
}

/// A file with the figures side by side, then some lines of text, and a caption under them all.
pub fn picture(figures: &[Figure], text: &str, caption: &str) -> String {
    let (mut placed, mut across, mut down) = (Vec::new(), 0, 0);
    for drawing in figures.iter().map(Figure::draw) {
        let shapes = shapes(&drawing);
        placed.push(html! { g transform={ "translate(" (across) ")" } { (shapes) } });
        (across, down) = (across + drawing.size.0, down.max(drawing.size.1));
    }
    if figures.is_empty() || !text.is_empty() {
        placed.push(lines(text, across + 12));
        let columns = text.lines().map(width).max().unwrap_or(0);
        (across, down) = (across + 8 * columns + 24, down.max(text.lines().count() * 18 + 12));
    }
    let mut body = html! { @for part in placed { (part) "\n" } };
    if !caption.is_empty() {
        let margin = LEAST_CAPTION_WIDTH.saturating_sub(across) / 2;
        across += 2 * margin;
        let rows = textwrap::wrap(caption, across * 5 / (3 * CAPTION_SIZE));
        body = html! {
            g transform={ "translate(" (margin) ")" } { (body) }
            @for (y, row) in (down + CAPTION_LEADING / 2..).step_by(CAPTION_LEADING).zip(&rows) {
                text x=(across / 2) y=(baseline(y, CAPTION_SIZE)) font-size=(CAPTION_SIZE) { (row) } "\n"
            }
        };
        down += rows.len().max(CAPTION_ROWS) * CAPTION_LEADING + 8;
    }
    let description = if figures.is_empty() { text.into() } else { description(figures) };
    xml::file(&canvas((across, down), &description, &body))
}

/// An `svg` element for a page that has no script.
pub fn in_page(figure: &Figure) -> Markup {
    let drawing = figure.draw();
    canvas(drawing.size, &description(std::slice::from_ref(figure)), &shapes(&drawing))
}

pub fn description(figures: &[Figure]) -> String {
    let mut arrays = figures.iter().map(|figure| format!("{} {}", figure.name, figure.array_text));
    format!(
        "{}: {}",
        match &figures[0] {
            Figure { diagram: Some(_), .. } => "Diagram",
            Figure { is_array: true, .. } => "Tree and array",
            _ => "Trees",
        },
        arrays.join("; ").trim()
    )
}

fn lines(text: &str, left: usize) -> Markup {
    html! {
        g font-family="monospace" font-size="13" text-anchor="start" {
            @for (y, line) in (18..).step_by(18).zip(text.lines()) {
                text x=(left) y=(y) xml:space="preserve" { (line) } "\n"
            }
        }
    }
}

fn canvas((width, height): Coordinates, description: &str, body: &Markup) -> Markup {
    html! {
        svg xmlns="http://www.w3.org/2000/svg" width=(width) height=(height)
            viewBox={ "0 0 " (width) " " (height) } role="img" aria-label=(description)
            font-family="Helvetica, Arial, sans-serif" text-anchor="middle"
        {
            rect width=(width) height=(height) fill="#FFFFFF" {} "\n"
            (body)
        }
    }
}

/// A mark's `stroke`, `stroke-width` and `stroke-dasharray`.
pub(super) fn stroke(mark: Mark) -> (String, String, Option<&'static str>) {
    let Ink { stroke, weight, is_dashed, .. } = mark.into();
    (format!("#{stroke}"), format!("{weight}.2"), is_dashed.then_some("5 3"))
}

/// For text whose middle is at `y`. Not every program knows `dominant-baseline`.
fn baseline(y: usize, size: usize) -> usize {
    y + size * 7 / 20
}

fn shapes(drawing: &Drawing<'_>) -> Markup {
    html! { @for shape in drawing.all() { (element(shape, drawing.metrics)) "\n" } }
}

pub(super) fn element(shape: &Element<'_>, metrics: Metrics) -> Markup {
    let mono_size = metrics.mono_size;
    match *shape {
        Element::Edge { ends: [(x1, y1), (x2, y2)], mark, .. } => {
            let (colour, weight, dashes) = stroke(mark);
            html! { line x1=(x1) y1=(y1) x2=(x2) y2=(y2) stroke=(colour) stroke-width=(weight) stroke-dasharray=[dashes] {} }
        }
        Element::Bracket { ends: [(x1, y), (x2, _)], depth, mark } => {
            let ((colour, weight, dashes), path) =
                (stroke(mark), format!("M{x1} {y}v{depth}H{x2}V{y}"));
            html! { path d=(path) fill="none" stroke=(colour) stroke-width=(weight) stroke-dasharray=[dashes] {} }
        }
        Element::Label { centre: (x, y), ref text, mark, .. } => html! {
            text x=(x) y=(baseline(y, NOTE_SIZE)) font-size=(NOTE_SIZE) fill=(stroke(mark).0) { (text) }
        },
        Element::Line { start: (x, y), text } => html! {
            text x=(x) y=(baseline(y, mono_size)) font-size=(mono_size) font-family="monospace"
                text-anchor="start" xml:space="preserve" { (text) }
        },
        Element::Item { centre, size, is_round, node } => {
            item(centre, size, is_round, node, metrics.key_size)
        }
    }
}

fn item(
    (x, y): Coordinates,
    (width, height): Coordinates,
    is_round: bool,
    node: &FigureNode,
    key_size: usize,
) -> Markup {
    let (ink, (colour, weight, dashes)) = (Ink::from(node.mark), stroke(node.mark));
    html! {
        @if node.text != node.main { title { (node.text) } }
        @if is_round && width == height {
            circle cx=(x) cy=(y) r=(width / 2) fill={ "#" (ink.fill) }
                stroke=(colour) stroke-width=(weight) stroke-dasharray=[dashes] {}
        } @else {
            rect x=(x - width / 2) y=(y - height / 2) width=(width) height=(height)
                rx=(if is_round { key_size } else { 0 }) fill={ "#" (ink.fill) }
                stroke=(colour) stroke-width=(weight) stroke-dasharray=[dashes] {}
        }
        @for (line, y, size) in node.lines(y, key_size) {
            text x=(x) y=(baseline(y, size)) font-size=(size)
                font-weight=[(ink.weight > 1 && size == key_size).then_some("bold")] { (line) }
        }
    }
}
