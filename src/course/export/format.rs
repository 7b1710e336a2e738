//! The description of an export format: its file ending, layout and limits.

use super::frame::Limits;
use super::{Document, Frame};
use crate::script::Pace;

/// A kind of file. Each has one module, and one place in `FORMATS`.
pub struct Format {
    pub ending: &'static str,
    pub layout: FileLayout,
    pub limits: Limits,
    /// How it writes a worksheet, if it can.
    pub document: Option<fn(&[Document]) -> String>,
}

pub enum FileLayout {
    /// One file of many frames: the default pace, and the function that renders a title and the frames.
    Sequence(Pace, fn(&str, &[Frame]) -> String),
    /// A file for each frame.
    Single(fn(&Frame) -> String),
    /// This and those below are pictures, of one size for all the frames.
    Svg,
    #[cfg(not(target_family = "wasm"))]
    Png,
    /// One file for all the frames.
    #[cfg(not(target_family = "wasm"))]
    Gif,
}

impl Format {
    /// The default pace of the frames in one file. `None` if a file holds a single frame.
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
