//! `.png` and `.gif`: the pictures that `.svg` draws, as pixels.

use std::path::PathBuf;
use std::rc::Rc;

use super::composition::Composition;
use super::film::Film;
use super::raster::Rasterizer;
use super::{Encoding, ExportError, FileLayout, Format, Frame, Style, svg};
use crate::common::files::{Contents, Files};
use crate::common::limits::{GIF_WIDTH, PNG_WIDTH};

pub const PNG: Format =
    Format { ending: "png", layout: FileLayout::Picture(Encoding::Png), ..svg::FORMAT };
pub const GIF: Format =
    Format { ending: "gif", layout: FileLayout::Picture(Encoding::Gif), ..svg::FORMAT };

/// The smallest default widths in pixels: a PNG suits a projector, and a GIF a forum post.
const USUAL_PNG_WIDTH: u32 = 1_600;
const USUAL_GIF_WIDTH: u32 = 960;

/// Each picture is drawn as its file is written.
pub fn stills(
    paths: Vec<PathBuf>,
    frames: Vec<Frame>,
    composition: Composition,
    style: Style,
) -> Result<Files, ExportError> {
    let composition = composition.widened();
    let size = size(&composition, style.width, [USUAL_PNG_WIDTH, PNG_WIDTH], 2)?;
    let shared = Rc::new((rasterizer(&frames, &composition)?, frames, composition));
    let file = |(nth, path)| {
        let shared = Rc::clone(&shared);
        let painter = Box::new(move |file: &mut dyn std::io::Write| {
            let (rasterizer, frames, composition) = &*shared;
            let pixels = rasterizer.draw(&composition.still(&frames[nth]), size);
            (style.progress)(nth + 1, frames.len());
            file.write_all(&pixels.encode_png()?)
        });
        (path, Contents::Painted(painter))
    };
    Ok(paths.into_iter().enumerate().map(file).collect())
}

pub fn film(
    path: PathBuf,
    frames: Vec<Frame>,
    composition: Composition,
    style: Style,
) -> Result<Files, ExportError> {
    let composition = composition.widened();
    let size = size(&composition, style.width, [USUAL_GIF_WIDTH, GIF_WIDTH], 1)?;
    let rasterizer = rasterizer(&frames, &composition)?;
    let film = Film { frames, composition, rasterizer, size, progress: style.progress };
    Ok(Files::from_iter([(path, Contents::Painted(Box::new(move |file| film.write(file))))]))
}

fn rasterizer(frames: &[Frame], composition: &Composition) -> Result<Rasterizer, ExportError> {
    let characters = |frame| composition.still(frame).chars().collect::<Vec<_>>();
    Rasterizer::for_text(frames.iter().flat_map(characters))
}

/// The size in pixels. Without `asked`, the width is `sharpness` times the figure's, within `usual..=most`.
fn size(
    composition: &Composition,
    asked: Option<u32>,
    [usual, most]: [u32; 2],
    sharpness: u32,
) -> Result<[u32; 2], ExportError> {
    let [across, down] = <[usize; 2]>::from(composition.size).map(|side| side as u64);
    let sharp = u32::try_from(across).map_or(most, |across| across.saturating_mul(sharpness));
    let width = asked.unwrap_or(sharp.clamp(usual, most));
    if width > most {
        return Err(ExportError::TooWide { most });
    }
    let height = (down * u64::from(width)).div_ceil(across);
    Ok([width, height.try_into().expect("it is no higher than it is wide")])
}
