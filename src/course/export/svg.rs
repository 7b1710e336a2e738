//! `.svg`: one figure, styled by attributes and not CSS, so that presentation programs import it unchanged.

use itertools::Itertools;
use maud::{Markup, html};

use super::colours::{PAPER, TEXT, colour};
use super::drawing::{Drawing, Element, Ink};
use super::figure::{Figure, FigureNode};
use super::frame::Limits;
use super::metrics::{Coordinates, Metrics, NOTE_SIZE};
use super::{FileLayout, Format};
use crate::common::palette::Palette;
use crate::course::xml;
use crate::scene::Mark;

pub const FORMAT: Format = Format {
    ending: "svg",
    layout: FileLayout::Svg,
    limits: Limits { frames: 500, nodes: 127, steady: true, widths: &[] },
    document: None,
};

/// A file with the figures side by side.
pub fn side_by_side(figures: &[Figure]) -> String {
    let (mut placed, mut across, mut down) = (Vec::new(), 0, 0);
    for drawing in figures.iter().map(Figure::draw) {
        let shapes = shapes(&drawing, Palette::Light);
        placed.push(html! { g transform={ "translate(" (across) ")" } { (shapes) } });
        (across, down) = (across + drawing.size.0, down.max(drawing.size.1));
    }
    let body = html! { @for part in placed { (part) "\n" } };
    xml::file(&canvas((across, down), &description(figures), &body, Palette::Light))
}

/// A figure as a static `svg` element, to embed in HTML that has no JavaScript.
pub fn in_page(figure: &Figure) -> Markup {
    let drawing = figure.draw();
    canvas(
        drawing.size,
        &description(std::slice::from_ref(figure)),
        &shapes(&drawing, Palette::Light),
        Palette::Light,
    )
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

pub(super) fn canvas(
    (width, height): Coordinates,
    description: &str,
    body: &Markup,
    palette: Palette,
) -> Markup {
    html! {
        svg xmlns="http://www.w3.org/2000/svg" width=(width) height=(height)
            viewBox={ "0 0 " (width) " " (height) } role="img" aria-label=(description)
            font-family="Helvetica, Arial, sans-serif" text-anchor="middle"
            fill=[(palette != Palette::Light).then(|| colour(TEXT, palette))]
        {
            rect width=(width) height=(height) fill=(colour(PAPER, palette)) {} "\n"
            (body)
        }
    }
}

/// The SVG `stroke`, `stroke-width` and `stroke-dasharray` for a node or edge with this `Mark`.
pub(super) fn stroke(mark: Mark, palette: Palette) -> (String, String, Option<&'static str>) {
    let Ink { stroke, weight, is_dashed, .. } = mark.into();
    (colour(stroke, palette), format!("{weight}.2"), is_dashed.then_some("5 3"))
}

/// The baseline for text centred on `y`. Not every SVG viewer supports `dominant-baseline`.
pub(super) fn baseline(y: usize, size: usize) -> usize {
    y + size * 7 / 20
}

pub(super) fn shapes(drawing: &Drawing<'_>, palette: Palette) -> Markup {
    html! { @for shape in drawing.all() { (element(shape, drawing.metrics, palette)) "\n" } }
}

pub(super) fn element(shape: &Element<'_>, metrics: Metrics, palette: Palette) -> Markup {
    let mono_size = metrics.mono_size;
    match *shape {
        Element::Edge { ends: [(x1, y1), (x2, y2)], mark, .. } => {
            let (outline, weight, dashes) = stroke(mark, palette);
            html! { line x1=(x1) y1=(y1) x2=(x2) y2=(y2) stroke=(outline) stroke-width=(weight) stroke-dasharray=[dashes] {} }
        }
        Element::Bracket { ends: [(x1, y), (x2, _)], depth, mark } => {
            let ((outline, weight, dashes), path) =
                (stroke(mark, palette), format!("M{x1} {y}v{depth}H{x2}V{y}"));
            html! { path d=(path) fill="none" stroke=(outline) stroke-width=(weight) stroke-dasharray=[dashes] {} }
        }
        Element::Label { centre: (x, y), ref text, mark, .. } => html! {
            text x=(x) y=(baseline(y, NOTE_SIZE)) font-size=(NOTE_SIZE) fill=(stroke(mark, palette).0) { (text) }
        },
        Element::Line { start: (x, y), text } => html! {
            text x=(x) y=(baseline(y, mono_size)) font-size=(mono_size) font-family="monospace"
                text-anchor="start" xml:space="preserve" { (text) }
        },
        Element::Item { centre, size, is_round, node } => {
            item(centre, size, is_round, node, metrics.key_size, palette)
        }
    }
}

fn item(
    (x, y): Coordinates,
    (width, height): Coordinates,
    is_round: bool,
    node: &FigureNode,
    key_size: usize,
    palette: Palette,
) -> Markup {
    let (ink, (outline, weight, dashes)) = (Ink::from(node.mark), stroke(node.mark, palette));
    let fill = colour(ink.fill, palette);
    html! {
        @if node.text != node.main { title { (node.text) } }
        @if is_round && width == height {
            circle cx=(x) cy=(y) r=(width / 2) fill=(fill)
                stroke=(outline) stroke-width=(weight) stroke-dasharray=[dashes] {}
        } @else {
            rect x=(x - width / 2) y=(y - height / 2) width=(width) height=(height)
                rx=(if is_round { key_size } else { 0 }) fill=(fill)
                stroke=(outline) stroke-width=(weight) stroke-dasharray=[dashes] {}
        }
        @for (line, y, size) in node.lines(y, key_size) {
            text x=(x) y=(baseline(y, size)) font-size=(size)
                font-weight=[(ink.weight > 1 && size == key_size).then_some("bold")] { (line) }
        }
    }
}
