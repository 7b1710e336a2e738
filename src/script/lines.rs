//! A text as numbered lines, without its blank lines and comments.

use super::lexer::TokenKind::{Close, Open};
use super::lexer::is_comment;
use super::tokens::Tokens;
use super::{ScriptError, block};

/// A line of a source.
#[derive(Clone, Copy, Debug)]
pub struct Line<'a> {
    pub number: usize,
    pub text: &'a str,
}

impl Line<'_> {
    /// Whether the line is a table's horizontal rule, or the `sep=,` that tells Excel the delimiter.
    pub fn is_decoration(self) -> bool {
        let text = self.text.trim_matches(['"', ' ']);
        let is_rule = text.len() > 2 && text.chars().all(|c| "|-:+= ".contains(c));
        is_rule || text.strip_prefix("sep=").is_some_and(|delimiter| delimiter.len() <= 1)
    }

    /// For a multi-line command: the line that the error points into, and the error relative to that line.
    pub fn holding(self, error: ScriptError) -> (Self, ScriptError) {
        let span = error.span_in(self.text);
        let above = &self.text[..self.text[..span.start].rfind('\n').map_or(0, |end| end + 1)];
        let text = self.text[above.len()..].lines().next().unwrap_or_default();
        let span = span.start - above.len()..(span.end - above.len()).min(text.len());
        (Self { number: self.number + above.lines().count(), text }, error.at(span))
    }
}

/// An iterator over a text's lines that skips blank lines, comments and code fences.
#[derive(Clone)]
pub struct Lines<'a> {
    rest: &'a str,
    number: usize,
    /// Whether a block such as a `slide` is yielded as a single `Line`, from its opener to its `end`.
    joins_blocks: bool,
}

impl<'a> Lines<'a> {
    pub fn new(text: &'a str) -> Self {
        Self { rest: text, number: 0, joins_blocks: false }
    }

    pub fn joining_blocks(&self) -> Self {
        Self { joins_blocks: true, ..self.clone() }
    }

    pub fn peek(&self) -> Option<Line<'a>> {
        self.clone().next()
    }

    /// The next line, joined with the following ones until its brackets are closed.
    pub fn next_wrapped(&mut self) -> Option<Line<'a>> {
        let depth_after = |depth: usize, line: Line<'_>| {
            Tokens::new(line.text).ahead().fold(depth, |depth, token| match token.kind {
                Open => depth + 1,
                Close => depth.saturating_sub(1),
                _ => depth,
            })
        };
        let mut depth = 0;
        self.take_through(|line, _| {
            depth = depth_after(depth, line);
            depth == 0
        })
    }

    /// Joins the lines up to and including the first that `is_last`, which also sees the lines after it.
    pub fn take_through(
        &mut self,
        mut is_last: impl FnMut(Line<'a>, &Self) -> bool,
    ) -> Option<Line<'a>> {
        let (text, first) = (self.rest, self.next()?);
        let mut last = first;
        while !is_last(last, self)
            && let Some(line) = self.next()
        {
            last = line;
        }
        let offset = |line: Line<'_>| line.text.as_ptr().addr() - text.as_ptr().addr();
        Some(Line {
            number: first.number,
            text: &text[offset(first)..offset(last) + last.text.len()],
        })
    }
}

impl<'a> Iterator for Lines<'a> {
    type Item = Line<'a>;

    fn next(&mut self) -> Option<Line<'a>> {
        while !self.rest.is_empty() {
            let end = memchr::memchr(b'\n', self.rest.as_bytes()).unwrap_or(self.rest.len());
            let block = if self.joins_blocks && block::opens_block(&self.rest[..end]) {
                block::length(self.rest)
            } else {
                None
            };
            let end = block.unwrap_or(end);
            let line = Line { number: self.number + 1, text: &self.rest[..end] };
            self.number += block.map_or(1, |_| line.text.lines().count());
            self.rest = self.rest.get(end + 1..).unwrap_or_default();
            if !is_blank_or_comment(line.text) {
                return Some(line);
            }
        }
        None
    }
}

pub fn is_blank_or_comment(line: &str) -> bool {
    if line.as_bytes().first().is_some_and(u8::is_ascii_alphanumeric) {
        return false;
    }
    let line = line.trim_start_matches([' ', ',', ';']);
    let is_fence = line.starts_with("```") || line.starts_with("~~~");
    // A spreadsheet writes `""` for an empty cell that is alone in its row.
    line.is_empty() || line == "\"\"" || is_fence || is_comment(line)
}
