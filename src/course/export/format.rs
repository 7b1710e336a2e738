//! What each kind of file says about itself.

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
    /// One file of many frames, which are by default these.
    Sequence(Pace, fn(&str, &[Frame]) -> String),
    /// A file for each frame.
    Single(fn(&Frame) -> String),
    /// The frames as pictures of one size.
    Picture(Encoding),
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Encoding {
    Svg,
    #[cfg(not(target_family = "wasm"))]
    Png,
    /// One file for all the frames.
    #[cfg(not(target_family = "wasm"))]
    Gif,
}

impl Format {
    /// The frames that one file of it has by default. `None` if a file has only one.
    pub fn usual_pace(&self) -> Option<Pace> {
        match self.layout {
            FileLayout::Sequence(pace, _) => Some(pace),
            FileLayout::Picture(_) if self.is_film() => Some(Pace::Step),
            FileLayout::Single(_) | FileLayout::Picture(_) => None,
        }
    }

    pub fn is_film(&self) -> bool {
        self.ending == "gif"
    }
}
