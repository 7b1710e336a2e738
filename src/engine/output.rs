//! What a script has printed.

use std::cell::Cell;
use std::fmt::{Display, Write as _};
use std::io::{self, Write};

#[derive(Default)]
pub struct Output {
    /// The printed text, which always ends at a line break.
    text: String,
    /// How many leading bytes of `text` have already been written out, and are kept only for `expect`.
    sent: usize,
    /// Where the last line starts, once it has been looked for.
    last_start: Cell<Option<usize>>,
}

impl Output {
    pub fn print(&mut self, line: impl Display) {
        self.last_start.take();
        let _ = writeln!(self.text, "{line}");
    }

    /// The same as `print`, without the cost of formatting, for the line that each pop prints.
    pub fn print_text(&mut self, line: &str) {
        self.last_start.take();
        self.text.extend([line, "\n"]);
    }

    pub fn last_line(&self) -> Option<&str> {
        let lines = self.text.strip_suffix('\n')?;
        let start =
            self.last_start.get().unwrap_or_else(|| lines.rfind('\n').map_or(0, |at| at + 1));
        self.last_start.set(Some(start));
        Some(&lines[start..])
    }

    /// What has been printed but not yet written out.
    pub fn text(&self) -> &str {
        &self.text[self.sent..]
    }

    pub fn truncate(&mut self, bytes: usize) {
        if bytes < self.text().len() {
            self.last_start.take();
            self.text.truncate(self.sent + bytes);
        }
    }

    /// Counts everything as sent, and forgets all but the last line.
    pub fn mark_sent(&mut self) {
        if !self.text().is_empty() {
            let last = self.last_line().map_or(0, |line| line.len() + 1);
            self.text.drain(..self.text.len() - last);
            self.sent = last;
            self.last_start.take();
        }
    }

    pub fn send(&mut self, to: &mut impl Write) -> io::Result<()> {
        to.write_all(self.text().as_bytes())?;
        self.mark_sent();
        Ok(())
    }
}

/// The last `count` lines, oldest first.
pub fn recent_lines(text: &str, count: usize) -> Vec<&str> {
    let mut end = text.len().saturating_sub(1);
    let starts = memchr::memrchr_iter(b'\n', &text.as_bytes()[..end])
        .map(|at| at + 1)
        .chain((!text.is_empty()).then_some(0));
    let mut lines: Vec<&str> = starts
        .take(count)
        .map(|start| &text[start..std::mem::replace(&mut end, start.saturating_sub(1))])
        .collect();
    lines.reverse();
    lines
}
