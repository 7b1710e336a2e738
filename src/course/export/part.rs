//! One panel of a frame, drawn for a picture file.

use maud::{Markup, html};

use super::colours::colour;
use super::drawing::{Drawing, Ink};
use super::figure::Figure;
use super::metrics::Coordinates;
use super::panel::{CodeLine, FramePanel};
use super::{plot, svg};
use crate::common::cells::width;
use crate::common::palette::Palette;
use crate::scene::{self, Mark, Plot};

/// The width and height of a monospaced character, in pixels.
const CELL: Coordinates = (8, 18);
const MARGIN: usize = 12;
const PLOT: Coordinates = (520, 300);
const HEADING_SIZE: usize = 20;

pub struct Part<'a> {
    /// The position of the panel's top left corner in the picture.
    pub at: Coordinates,
    pub size: Coordinates,
    pub body: PartBody<'a>,
}

pub enum PartBody<'a> {
    /// A figure keeps its shapes, and not finished markup, because an animation may move them.
    Figure(&'a Figure, Drawing<'a>),
    Still(Markup),
}

impl<'a> Part<'a> {
    pub fn of(panel: &'a FramePanel, palette: Palette) -> Self {
        let (size, markup) = match panel {
            FramePanel::Figure(figure, _) => {
                let drawing = figure.draw();
                let size = drawing.size;
                return Self { at: (0, 0), size, body: PartBody::Figure(figure, drawing) };
            }
            FramePanel::Cost(cost) => {
                let ((across, down), table) = typewritten(&cost.to_string());
                let plot = plot::shapes(&Plot::of(cost), PLOT, palette);
                let markup = html! { (plot) (shifted((PLOT.0, 0), &table)) };
                ((PLOT.0 + across, PLOT.1.max(down)), markup)
            }
            FramePanel::Slide(text) => slide(text, palette),
            FramePanel::Note(text) => typewritten(text),
            FramePanel::Code(lines, columns) => listing(lines, *columns, palette),
        };
        Self { at: (0, 0), size, body: PartBody::Still(markup) }
    }

    /// Scales a panel of text or a plot by `tenths` / 10. A figure is returned unchanged.
    pub fn scaled(self, tenths: usize) -> Self {
        let (PartBody::Still(markup), true) = (&self.body, tenths != 10) else { return self };
        let markup =
            html! { g transform={ "scale(" (tenths / 10) "." (tenths % 10) ")" } { (markup) } };
        let size = (self.size.0 * tenths / 10, self.size.1 * tenths / 10);
        Self { size, body: PartBody::Still(markup), ..self }
    }

    pub fn markup(&self, palette: Palette) -> Markup {
        match &self.body {
            PartBody::Figure(_, drawing) => shifted(self.at, &svg::shapes(drawing, palette)),
            PartBody::Still(markup) => shifted(self.at, markup),
        }
    }
}

fn shifted((x, y): Coordinates, body: &Markup) -> Markup {
    html! { g transform={ "translate(" (x) @if y > 0 { " " (y) } ")" } { (body) } }
}

fn typewritten(text: &str) -> (Coordinates, Markup) {
    let columns = text.lines().map(width).max().unwrap_or(0);
    let markup = html! {
        g font-family="monospace" font-size="13" text-anchor="start" {
            @for (y, line) in (CELL.1..).step_by(CELL.1).zip(text.lines()) {
                text x=(MARGIN) y=(y) xml:space="preserve" { (line) } "\n"
            }
        }
    };
    ((CELL.0 * columns + 2 * MARGIN, CELL.1 * text.lines().count() + MARGIN), markup)
}

fn slide(text: &str, palette: Palette) -> (Coordinates, Markup) {
    let Some(heading) = scene::heading(text) else { return typewritten(text) };
    let ((across, down), body) = typewritten(text.splitn(3, '\n').nth(2).unwrap_or_default());
    let top = 2 * HEADING_SIZE;
    let markup = html! {
        text x=(MARGIN) y=(MARGIN + HEADING_SIZE) font-size=(HEADING_SIZE) font-weight="bold"
            text-anchor="start" fill=(svg::stroke(Mark::Compare, palette).0) { (heading) }
        (shifted((0, top), &body))
    };
    ((across.max(width(heading) * HEADING_SIZE * 3 / 4 + 2 * MARGIN), top + down), markup)
}

fn listing(lines: &[CodeLine], columns: usize, palette: Palette) -> (Coordinates, Markup) {
    let text: String = lines.iter().map(|line| line.to_string() + "\n").collect();
    let ((across, down), text) = typewritten(&text);
    let across = across.max(CELL.0 * columns + 2 * MARGIN);
    let markup = html! {
        @if let Some(nth) = lines.iter().position(|line| line.is_running) {
            rect x=(MARGIN / 2) y=(nth * CELL.1 + 5) width=(across - MARGIN) height=(CELL.1)
                fill=(colour(Ink::from(Mark::Trail).fill, palette)) stroke=(svg::stroke(Mark::Swap, palette).0) {}
        }
        (text)
    };
    ((across, down), markup)
}
