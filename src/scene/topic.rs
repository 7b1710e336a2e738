//! The entries of a lesson's table of contents: its slides' titles and its captions.

use crate::common::cells::clip;
use crate::script::{Command, Show, Statement};

/// The most terminal columns that an entry in the table of contents may take. Longer text is clipped.
const WIDTH: usize = 160;

#[derive(Clone)]
pub struct Topic {
    pub text: String,
    /// Whether this is a slide's title, under which the captions that follow are listed.
    pub is_title: bool,
}

impl Topic {
    pub fn of(line: &Statement<'_>) -> Option<Self> {
        let (text, is_title) = match &line.command {
            Command::Show(Show::Slide(text)) => (text, true),
            Command::Show(Show::Say(text)) => (text, false),
            _ => return None,
        };
        let first = text.lines().map(str::trim).find(|line| !line.is_empty())?;
        Some(Self { text: clip(first, WIDTH).into(), is_title })
    }
}
