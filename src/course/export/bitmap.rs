//! `.png` and `.gif`: the pictures that `.svg` draws, as pixels.

use std::path::PathBuf;
use std::rc::Rc;

use super::film::Film;
use super::raster::Rasterizer;
use super::{ExportError, FileLayout, Format, Frame, Style, svg};
use crate::common::files::{Contents, Files};
use crate::common::limits::{GIF_WIDTH, PNG_WIDTH};

pub const PNG: Format = Format { ending: "png", layout: FileLayout::Png, ..svg::FORMAT };
pub const GIF: Format = Format { ending: "gif", layout: FileLayout::Gif, ..svg::FORMAT };

/// The smallest default widths in pixels: a PNG suits a projector, and a GIF a forum post.
const USUAL_PNG_WIDTH: u32 = 1_600;
const USUAL_GIF_WIDTH: u32 = 960;

/// One PNG for each frame. Each is rasterized only when its file is written, to save memory.
pub fn stills(paths: Vec<PathBuf>, frames: Vec<Frame>, style: Style) -> Result<Files, ExportError> {
    let film = Rc::new(prepare(frames, &PNG, style)?);
    let still = |(nth, path)| {
        let film = Rc::clone(&film);
        (path, Contents::Painted(Box::new(move |file| film.write_still(nth, file))))
    };
    Ok(paths.into_iter().enumerate().map(still).collect())
}

pub fn film(path: PathBuf, frames: Vec<Frame>, style: Style) -> Result<Files, ExportError> {
    let film = prepare(frames, &GIF, style)?;
    Ok(Files::from_iter([(path, Contents::Painted(Box::new(move |file| film.write(file))))]))
}

/// Prepares frames for rasterizing. The default pixel width is the SVG's times `sharpness`, in `usual..=most`.
fn prepare(frames: Vec<Frame>, format: &Format, style: Style) -> Result<Film, ExportError> {
    let (usual, most, sharpness) = if format.is_film() {
        (USUAL_GIF_WIDTH, GIF_WIDTH, 1)
    } else {
        (USUAL_PNG_WIDTH, PNG_WIDTH, 2)
    };
    let composition = style.composition(&frames, format).widened();
    let [across, down] = <[usize; 2]>::from(composition.size).map(|side| side as u64);
    let sharp = u32::try_from(across).map_or(most, |across| across.saturating_mul(sharpness));
    let width = style.width.unwrap_or(sharp.clamp(usual, most));
    if width > most {
        return Err(ExportError::TooWide { most });
    }
    let height = (down * u64::from(width)).div_ceil(across);
    let size = [width, height.try_into().expect("it is no higher than it is wide")];
    let characters = |frame| composition.still(frame).chars().collect::<Vec<_>>();
    let rasterizer = Rasterizer::for_text(frames.iter().flat_map(characters))?;
    Ok(Film { frames, composition, rasterizer, size, progress: style.progress })
}
