//! `.gif`: an animation of the frames, with extra pictures that move the keys from each frame to the next.

use std::collections::HashMap;
use std::io::{self, Write};
use std::{iter, thread};

use gif::{DisposalMethod, Encoder, Repeat};
use itertools::Itertools;
use resvg::tiny_skia::Pixmap;
use strum::VariantArray;

use super::colours::{PAPER, TEXT, channels};
use super::composition::Composition;
use super::drawing::Ink;
use super::raster::Rasterizer;
use super::{Frame, travel};
use crate::common::palette::Palette;
use crate::scene::Mark;
use crate::scene::motion::WHOLE_WAY;

/// The number of in-between pictures that animate the move from one frame to the next.
const ON_THE_WAY: usize = 11;
/// Delays in hundredths of a second: for an in-between picture, for any frame, for each character of its text
/// (at 200 words a minute), and before the loop starts again.
const TICK: usize = 5;
const GLANCE: usize = 80;
const CHARACTER: usize = 5;
const REST: usize = 300;
/// The transparent colour index, for a pixel that is the same as in the previous picture.
const UNCHANGED: u8 = u8::MAX;

pub struct Film {
    pub frames: Vec<Frame>,
    pub composition: Composition,
    pub rasterizer: Rasterizer,
    pub size: [u32; 2],
    /// Called with the number of frames done, and the total.
    pub progress: fn(usize, usize),
}

impl Film {
    /// Writes frame `nth` as a PNG, with no animation in progress.
    pub fn write_still(&self, nth: usize, file: &mut dyn Write) -> io::Result<()> {
        let pixels = self.rasterizer.draw(&self.composition.still(&self.frames[nth]), self.size);
        (self.progress)(nth + 1, self.frames.len());
        file.write_all(&pixels.encode_png()?)
    }

    /// Writes the GIF one frame at a time, so that only that frame's pictures are in memory.
    pub fn write(&self, file: &mut dyn Write) -> io::Result<()> {
        let mut writer =
            GifWriter::new(io::BufWriter::new(file), self.size, self.composition.palette)?;
        for (nth, frame) in self.frames.iter().enumerate() {
            (self.progress)(nth, self.frames.len());
            let before = nth.checked_sub(1).map(|nth| &self.frames[nth]);
            let on_the_way = (1..=ON_THE_WAY).map_while(|tick| {
                let time = WHOLE_WAY * tick / (ON_THE_WAY + 1);
                travel::between(&self.composition, [before?, frame], time)
            });
            let pictures = on_the_way.chain([self.composition.still(frame)]).collect_vec();
            let rest = if nth + 1 == self.frames.len() { REST } else { 0 };
            let stays = iter::repeat_n(TICK, pictures.len() - 1);
            let stays = stays.chain([reading_time(before, frame) + rest]);
            for (pixels, stay) in self.draw(&pictures).iter().zip(stays) {
                writer.add(pixels, stay)?;
            }
        }
        (self.progress)(self.frames.len(), self.frames.len());
        writer.encoder.into_inner().map_err(io::Error::other)?.flush()
    }

    fn draw(&self, pictures: &[String]) -> Vec<Pixmap> {
        let (rasterizer, size) = (&self.rasterizer, self.size);
        let cores = thread::available_parallelism().map_or(1, usize::from);
        thread::scope(|scope| {
            let threads = pictures.chunks(pictures.len().div_ceil(cores)).map(|share| {
                scope
                    .spawn(move || share.iter().map(|svg| rasterizer.draw(svg, size)).collect_vec())
            });
            let threads = threads.collect_vec();
            threads.into_iter().flat_map(|it| it.join().expect("drawing does not fail")).collect()
        })
    }
}

/// How long a frame stays on view. A caption, slide or note adds time only where it first appears.
fn reading_time(before: Option<&Frame>, frame: &Frame) -> usize {
    let texts = |frame: &Frame| [frame.caption.clone(), frame.text()];
    let known = before.map(texts).unwrap_or_default();
    let news = texts(frame).into_iter().filter(|text| !known.contains(text)).chain([frame.words()]);
    let characters = |text: String| text.split_whitespace().join(" ").chars().count();
    GLANCE + CHARACTER * news.map(characters).sum::<usize>()
}

/// A GIF encoder that writes only the rectangle in which each picture differs from the previous one.
struct GifWriter<W: Write> {
    encoder: Encoder<W>,
    width: usize,
    colours: Vec<[u8; 3]>,
    nearest: HashMap<[u8; 3], u8>,
    /// For each pixel on view, its exact colour and its index in `colours`.
    shown: Vec<([u8; 3], u8)>,
}

impl<W: Write> GifWriter<W> {
    fn new(file: W, size: [u32; 2], palette: Palette) -> io::Result<Self> {
        let [width, height] = size.map(|side| u16::try_from(side).expect("within the limit"));
        let mut colours = colours(palette);
        let known = colours.len();
        colours.resize(usize::from(UNCHANGED) + 1, [0; 3]);
        let mut encoder =
            Encoder::new(file, width, height, colours.as_flattened()).map_err(io::Error::other)?;
        encoder.set_repeat(Repeat::Infinite).map_err(io::Error::other)?;
        colours.truncate(known);
        let shown = vec![([0; 3], UNCHANGED); usize::from(width) * usize::from(height)];
        Ok(Self { encoder, width: width.into(), colours, nearest: HashMap::new(), shown })
    }

    fn add(&mut self, picture: &Pixmap, stay: usize) -> io::Result<()> {
        let mut indices = vec![UNCHANGED; self.shown.len()];
        let (mut columns, mut rows) = ([usize::MAX, 0], [usize::MAX, 0]);
        for (at, (pixel, shown)) in picture.pixels().iter().zip(&mut self.shown).enumerate() {
            let colour = [pixel.red(), pixel.green(), pixel.blue()];
            if colour == shown.0 && shown.1 != UNCHANGED {
                continue;
            }
            let index =
                *self.nearest.entry(colour).or_insert_with(|| nearest(&self.colours, colour));
            if std::mem::replace(shown, (colour, index)).1 != index {
                indices[at] = index;
                for (span, place) in [(&mut columns, at % self.width), (&mut rows, at / self.width)]
                {
                    *span = [span[0].min(place), span[1].max(place)];
                }
            }
        }
        // If nothing has changed, a single transparent pixel is written to carry the delay.
        let [[left, right], [top, bottom]] = [columns, rows].map(|[from, to]| [from.min(to), to]);
        let cut = indices.chunks(self.width).take(bottom + 1).skip(top);
        let short = |number: usize| u16::try_from(number).unwrap_or(u16::MAX);
        let frame = gif::Frame {
            delay: short(stay),
            dispose: DisposalMethod::Keep,
            transparent: Some(UNCHANGED),
            left: short(left),
            top: short(top),
            width: short(right + 1 - left),
            height: short(bottom + 1 - top),
            buffer: cut.flat_map(|row| &row[left..=right]).copied().collect(),
            ..gif::Frame::default()
        };
        self.encoder.write_frame(&frame).map_err(io::Error::other)
    }
}

/// The GIF's colour table: every colour of a figure, and blends between them for anti-aliasing. One table for
/// the whole animation keeps flat colours from flickering.
fn colours(palette: Palette) -> Vec<[u8; 3]> {
    let ramp = |ends: [&str; 2], steps: u16| {
        let [from, to] = ends.map(|digits| channels(digits, palette));
        (0..=steps).map(move |step| {
            let blend = |at: usize| u16::from(from[at]) * (steps - step) + u16::from(to[at]) * step;
            [0, 1, 2].map(|at| u8::try_from(blend(at) / steps).expect("between two bytes"))
        })
    };
    let inks = Mark::VARIANTS.iter().map(|&mark| Ink::from(mark));
    let pairs =
        inks.flat_map(|ink| [[ink.stroke, PAPER], [ink.stroke, ink.fill], [TEXT, ink.fill]]);
    let colours = ramp([TEXT, PAPER], 15).chain(pairs.flat_map(|ends| ramp(ends, 6)));
    let colours = colours.unique().collect_vec();
    assert!(colours.len() <= usize::from(UNCHANGED), "a GIF has 256 colours");
    colours
}

fn nearest(colours: &[[u8; 3]], wanted: [u8; 3]) -> u8 {
    let distance = |colour: &[u8; 3]| -> u32 {
        colour.iter().zip(wanted).map(|(own, other)| u32::from(own.abs_diff(other)).pow(2)).sum()
    };
    (0..).zip(colours).min_by_key(|(_, colour)| distance(colour)).expect("there are colours").0
}
