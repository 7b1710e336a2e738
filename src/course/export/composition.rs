//! One layout for the panels and text of a series of frames, so that all the pictures have the same size and
//! each panel keeps its place.

use itertools::Itertools;
use maud::{Markup, html};

use super::metrics::Coordinates;
use super::part::{Part, PartBody};
use super::{Frame, svg};
use crate::common::palette::Palette;
use crate::course::xml;
use crate::scene::Mark;

const WORDS_SIZE: usize = 15;
const LEADING: usize = 20;
/// The fewest rows of text reserved for the narration under the picture.
const LEAST_ROWS: usize = 2;
/// The largest factor, in tenths, by which a text slide or a plot is enlarged to fill the picture.
const MOST_GROWTH: usize = 18;

/// Which text is drawn around the figures in an exported picture.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Lettering {
    None,
    /// One text under the figure: the step's narration, or the script's caption if there is no narration.
    Sentence,
    /// The script's caption above the figure and the step's narration below it, as in the terminal.
    Both,
}

pub struct Composition {
    pub size: Coordinates,
    pub palette: Palette,
    lettering: Lettering,
    /// The width reserved for each panel, from left to right.
    slots: Vec<usize>,
    /// The y coordinates of the top and the bottom of the panels.
    band: [usize; 2],
    /// The width in characters at which text wraps.
    columns: usize,
}

impl Composition {
    pub fn of(frames: &[Frame], lettering: Lettering, palette: Palette) -> Self {
        let (mut slots, mut across, mut down) = (Vec::new(), 0, 0);
        for frame in frames {
            for (nth, panel) in frame.panels.iter().enumerate() {
                let (width, height) = Part::of(panel, palette).size;
                down = down.max(height);
                if frame.has_figure() {
                    slots.resize(slots.len().max(nth + 1), 0);
                    slots[nth] = width.max(slots[nth]);
                } else {
                    across = width.max(across);
                }
            }
        }
        let least = match lettering {
            Lettering::None => 0,
            Lettering::Sentence => 480,
            Lettering::Both => 660,
        };
        let across = across.max(slots.iter().sum()).max(least);
        let columns = across * 5 / (3 * WORDS_SIZE);
        let height = |side: usize, least: usize| {
            let rows = |frame| wrapped(&lettering.words(frame)[side], columns).len();
            frames
                .iter()
                .map(rows)
                .max()
                .filter(|&rows| rows > 0)
                .map_or(0, |rows| rows.max(least) * LEADING + 8)
        };
        let band = [height(0, 1), height(0, 1) + down];
        let size = (across, band[1] + height(1, LEAST_ROWS));
        Self { size, palette, lettering, slots, band, columns }
    }

    /// Adds side margins, if needed, to make the picture at least as wide as it is high.
    pub fn widened(self) -> Self {
        Self { size: (self.size.0.max(self.size.1), self.size.1), ..self }
    }

    /// Positions a frame's panels. A figure is centred in its reserved width, a slide or plot in the picture.
    pub fn parts<'a>(&self, frame: &'a Frame) -> Vec<Part<'a>> {
        let mut left = (self.size.0 - self.slots.iter().sum::<usize>()) / 2;
        let place = |(nth, panel)| {
            let part = Part::of(panel, self.palette);
            let ([top, bottom], (width, height)) = (self.band, part.size);
            if !frame.has_figure() {
                let tenths = (10 * self.size.0 / width).min(10 * (bottom - top) / height);
                let part = part.scaled(tenths.min(MOST_GROWTH));
                let (width, height) = part.size;
                return Part {
                    at: ((self.size.0 - width) / 2, (top + bottom - height) / 2),
                    ..part
                };
            }
            let slot: usize = self.slots[nth];
            let inset = if let PartBody::Figure(..) = part.body { (slot - width) / 2 } else { 0 };
            left += slot;
            Part { at: (left - slot + inset, top), ..part }
        };
        frame.panels.iter().enumerate().map(place).collect()
    }

    /// Renders a frame as an SVG file, with no animation in progress.
    pub fn still(&self, frame: &Frame) -> String {
        self.file(frame, &self.parts(frame), &Markup::default())
    }

    /// Renders `parts` and the frame's text as an SVG file. The markup `above` is drawn on top of them.
    pub fn file(&self, frame: &Frame, parts: &[Part<'_>], above: &Markup) -> String {
        let [caption, sentence] = self.lettering.words(frame);
        let rows = |text: &str, top: usize, fill: Option<String>| {
            html! {
                @for (y, row) in (top + LEADING / 2..).step_by(LEADING).zip(wrapped(text, self.columns)) {
                    text x=(self.size.0 / 2) y=(svg::baseline(y, WORDS_SIZE)) font-size=(WORDS_SIZE) fill=[&fill] { (row) } "\n"
                }
            }
        };
        let body = html! {
            (rows(&caption, 6, Some(svg::stroke(Mark::Compare, self.palette).0)))
            @for part in parts { (part.markup(self.palette)) "\n" }
            (rows(&sentence, self.band[1], None))
            (above)
        };
        let figures = frame.figures().cloned().collect_vec();
        let description =
            if figures.is_empty() { frame.text() } else { svg::description(&figures) };
        xml::file(&svg::canvas(self.size, &description, &body, self.palette))
    }
}

impl Lettering {
    /// The text above the panels, and the text below them.
    fn words(self, frame: &Frame) -> [String; 2] {
        match (self, frame.words()) {
            (Self::None, _) => Default::default(),
            (Self::Sentence, words) if words.is_empty() => [words, frame.caption.clone()],
            (Self::Sentence, words) => [String::new(), words],
            (Self::Both, words) => [format!("{}\n{}", frame.banner, frame.caption), words],
        }
    }
}

fn wrapped(text: &str, columns: usize) -> Vec<String> {
    textwrap::wrap(text, columns).into_iter().filter(|row| !row.is_empty()).map_into().collect()
}
