//! An owned copy of a scene's panel, which a frame can keep after the timeline has moved on.

use std::fmt;

use itertools::Itertools;

use super::figure::Figure;
use crate::common::cells::{clip, digits};
use crate::engine::Cost;
use crate::scene::Code;

pub const CODE_LINES: usize = 18;
const CODE_COLUMNS: usize = 100;

#[derive(Clone)]
#[expect(clippy::large_enum_variant, reason = "a frame has five panels at most")]
pub enum FramePanel {
    /// A figure of a heap, graph or Huffman trees, and narrower versions for each format width that it exceeds.
    Figure(Figure, Vec<Figure>),
    Cost(Cost),
    Slide(String),
    Note(String),
    /// The source lines of the running function, and the listing's width in characters.
    Code(Vec<CodeLine>, usize),
}

#[derive(Clone, Default)]
pub struct CodeLine {
    pub is_running: bool,
    /// The line's prefix: its number and a space in a numbered listing, and otherwise empty.
    pub margin: String,
    pub text: String,
}

impl fmt::Display for CodeLine {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}", self.margin, self.text)
    }
}

impl FramePanel {
    /// A panel with the part of a code listing that fits beside a figure.
    pub fn of_code(code: &Code) -> Self {
        let lines = code.window(CODE_LINES, |line, _| vec![clip(line, CODE_COLUMNS).into()]);
        let digits = digits(code.lines.len());
        let lines = lines.into_iter().map(|(nth, text)| CodeLine {
            is_running: Some(nth) == code.current,
            margin: if code.is_numbered { format!("{:>digits$} ", nth + 1) } else { String::new() },
            text,
        });
        let notice = code
            .notice
            .map(|notice| CodeLine { text: format!("# {notice}"), ..CodeLine::default() });
        let margin = if code.is_numbered { digits + 1 } else { 0 };
        Self::Code(notice.into_iter().chain(lines).collect(), margin + code.width.min(CODE_COLUMNS))
    }

    /// The panel's text, if it is a table of costs, a slide or a note.
    pub fn text(&self) -> Option<String> {
        match self {
            Self::Cost(cost) => Some(cost.to_string()),
            Self::Slide(text) | Self::Note(text) => Some(text.clone()),
            Self::Figure(..) | Self::Code(..) => None,
        }
    }

    /// A code panel as plain text, with `>` before the line that is running.
    pub fn marked_code(&self) -> Option<String> {
        let Self::Code(lines, _) = self else { return None };
        let sign = |is_running| if is_running { '>' } else { ' ' };
        Some(lines.iter().map(|line| format!("{} {line}", sign(line.is_running))).join("\n"))
    }
}
