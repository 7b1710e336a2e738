//! The description of an export format: its file ending, layout and limits.

use super::frame::Limits;
use super::{Document, Frame};
use crate::script::Pace;

/// An export format. Each has its own module and an entry in `FORMATS`.
pub struct Format {
    pub ending: &'static str,
    pub layout: FileLayout,
    pub limits: Limits,
    /// The function that writes worksheets in this format, if the format supports them.
    pub document: Option<fn(&[Document]) -> String>,
}

pub enum FileLayout {
    /// One file of many frames: the default pace, and the function that renders a title and the frames.
    Sequence(Pace, fn(&str, &[Frame]) -> String),
    /// A file for each frame.
    Single(fn(&Frame) -> String),
    /// An SVG file for each frame. As with `Png` and `Gif`, all the frames are drawn at one size.
    Svg,
    #[cfg(not(target_family = "wasm"))]
    Png,
    /// One animated GIF of all the frames.
    #[cfg(not(target_family = "wasm"))]
    Gif,
}

impl Format {
    /// How often a frame is taken by default (each step, each swap, …). `None` if a file holds a single frame.
    pub fn usual_pace(&self) -> Option<Pace> {
        match self.layout {
            FileLayout::Sequence(pace, _) => Some(pace),
            _ => self.is_film().then_some(Pace::Step),
        }
    }

    pub fn is_film(&self) -> bool {
        self.ending == "gif"
    }
}
