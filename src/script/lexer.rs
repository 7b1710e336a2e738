//! The one lexer. Commands, lists, graphs and pasted code are all cut into these tokens.
//!
//! Tokens are small, so `-3.5` is four of them. A reader joins those that touch into the word or
//! the number that it wants. Spaces, line breaks and comments lie between tokens.

use std::ops::Range;

use super::{Result, ScriptError};
use crate::common::limits::KEY_CHARS;
use crate::common::sentence::{Sentence, quoted, sentence};
use crate::common::text::grouped;

pub const DOUBLE_QUOTES: [char; 6] = ['"', '“', '”', '„', '«', '»'];
const SINGLE_QUOTES: [char; 4] = ['\'', '‘', '’', '‚'];
/// Opening brackets. Each is closed by the bracket at the same index in [`CLOSERS`].
pub const OPENERS: [char; 8] = ['(', '[', '{', '⟨', '〈', '\u{2329}', '（', '【'];
pub const CLOSERS: [char; 8] = [')', ']', '}', '⟩', '〉', '\u{232a}', '）', '】'];
pub const SEPARATORS: [char; 6] = [' ', ',', ';', '，', '；', '、'];

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum TokenKind {
    /// Letters, digits and underscores, of which the first is no digit.
    Name,
    /// Letters, digits and underscores, of which the first is a digit.
    Digits,
    /// Text with its quotation marks.
    Quoted,
    /// A quotation mark with no partner, and the rest of its line.
    Unclosed,
    Open,
    Close,
    /// A comma or a semicolon.
    Separator,
    /// A single character that fits no other kind of token, such as `-` or `=`.
    Sign,
    End,
    /// Several adjacent tokens that a parser has joined into one.
    #[default]
    Run,
}

/// A piece of a line, and the byte at which it starts.
#[derive(Clone, Copy, Debug, Default)]
pub struct Token<'a> {
    pub kind: TokenKind,
    pub text: &'a str,
    pub start: usize,
}

/// The first token of `line` from the byte `start` on.
pub fn lex(line: &str, mut start: usize) -> Token<'_> {
    let bytes = line.as_bytes();
    loop {
        match bytes.get(start) {
            None => return Token { kind: TokenKind::End, text: "", start },
            Some(b' ' | b'\n') => start += 1,
            Some(b'#' | b'/') if starts_comment(line, start) => start += line_of(line, start).len(),
            Some(_) => break,
        }
    }
    let rest = &line[start..];
    let first = rest.chars().next().unwrap_or_default();
    let (kind, len) = match first {
        _ if is_in_name(first) => {
            let kind = if first.is_numeric() { TokenKind::Digits } else { TokenKind::Name };
            (kind, name_length(rest))
        }
        _ if is_quote(first) && opens_quotation(&line[..start]) => quotation(first, rest),
        _ if OPENERS.contains(&first) => (TokenKind::Open, first.len_utf8()),
        _ if CLOSERS.contains(&first) => (TokenKind::Close, first.len_utf8()),
        _ if SEPARATORS.contains(&first) => (TokenKind::Separator, first.len_utf8()),
        _ => (TokenKind::Sign, first.len_utf8()),
    };
    Token { kind, text: &rest[..len], start }
}

fn is_in_name(c: char) -> bool {
    c.is_alphanumeric() || c == '_'
}

fn name_length(text: &str) -> usize {
    // Nearly every name is ASCII, which needs no decoding.
    let ascii = text.bytes().take_while(u8::is_ascii_alphanumeric).count();
    match text.as_bytes().get(ascii) {
        None | Some(b' ') => ascii,
        Some(_) => text[ascii..].find(|c| !is_in_name(c)).map_or(text.len(), |more| ascii + more),
    }
}

pub fn is_quote(c: char) -> bool {
    DOUBLE_QUOTES.contains(&c) || SINGLE_QUOTES.contains(&c)
}

/// From `start` to the next line break.
fn line_of(text: &str, start: usize) -> &str {
    text[start..].split('\n').next().unwrap_or_default()
}

/// A `#` or a `//` in the middle of a word, as in `C#` or in a web address, is part of the word.
fn starts_comment(line: &str, start: usize) -> bool {
    let is_apart = line[..start].chars().next_back().is_none_or(|c| " \n;)]".contains(c));
    is_apart && is_comment(line_of(line, start))
}

/// Whether all of this text, which is the end of a line, is a comment.
pub fn is_comment(text: &str) -> bool {
    let after_closer = || Some(text.strip_prefix("/*")?.split_once("*/")?.1);
    (text.starts_with('#') && !is_missing_value(text))
        || text.starts_with("//")
        || after_closer().is_some_and(|after| after.trim().is_empty())
}

/// Fails if the text starts with the mark of a comment that may go on to other lines. Each line is read by
/// itself, so those lines would run.
pub fn refuse_comment_mark(text: Token<'_>) -> Result<()> {
    let mut marks = ["/*", "*/", "\"\"\"", "'''"].into_iter();
    let Some(mark) = marks.find(|mark| text.text.starts_with(mark)) else { return Ok(()) };
    let error = text.error(sentence!("heapstep does not skip this {} comment", quoted(mark)));
    Err(error.help("write `#` or `//` before each line of it, or move it to the end of the line"))
}

/// Whether the line is a spreadsheet's marker for a missing number, such as `#N/A`. Skipping one as a
/// comment or a title would silently drop a row.
pub fn is_missing_value(line: &str) -> bool {
    const MARKS: &str =
        "nan inf infinity ∞ na n/a null none #n/a #div/0! #name? #null! #num! #ref! #value!";
    let cell = line.trim_matches([' ', ',', ';', '"', '-', '+']);
    MARKS.split(' ').any(|mark| cell.eq_ignore_ascii_case(mark))
}

/// After a letter a quotation mark is an apostrophe, except after the lone `f` of a Python f-string.
fn opens_quotation(before: &str) -> bool {
    !before.strip_suffix('f').unwrap_or(before).ends_with(char::is_alphanumeric)
}

/// Scans a quotation. A mark followed by a letter is an apostrophe, so `'O'Brien'` is one word.
fn quotation(opener: char, text: &str) -> (TokenKind, usize) {
    let family: &[char] =
        if DOUBLE_QUOTES.contains(&opener) { &DOUBLE_QUOTES } else { &SINGLE_QUOTES };
    for (at, c) in text.char_indices().skip(1) {
        let end = at + c.len_utf8();
        if c == '\n' {
            return (TokenKind::Unclosed, at);
        } else if family.contains(&c) && !text[end..].starts_with(char::is_alphanumeric) {
            return (TokenKind::Quoted, end);
        }
    }
    (TokenKind::Unclosed, text.len())
}

impl Token<'_> {
    pub fn span(self) -> Range<usize> {
        self.start..self.start + self.text.len()
    }

    /// A copy of the token with the same kind and position but different text.
    pub fn with_text(self, text: &str) -> Token<'_> {
        Token { kind: self.kind, text, start: self.start }
    }

    /// The token without its first and last characters, which are quotes or brackets.
    pub fn inside(self) -> Self {
        let mut chars = self.text.chars();
        let opener = chars.next().map_or(0, char::len_utf8);
        chars.next_back();
        Self { kind: TokenKind::Run, text: chars.as_str(), start: self.start + opener }
    }

    pub fn error(self, message: impl Into<Sentence>) -> ScriptError {
        ScriptError::new(message).at(self.span())
    }

    pub fn unexpected(self, wanted: &str) -> ScriptError {
        self.error(match self.text {
            "" => format!("expected {wanted}"),
            found => format!("expected {wanted}, found {}", quoted(found)),
        })
    }

    /// The error for a bracket that has no partner.
    pub fn unclosed(self) -> ScriptError {
        self.error(sentence!("this {} is never closed", quoted(self.text)))
    }

    pub fn out_of_range(self, help: impl Into<Sentence>) -> ScriptError {
        self.error(sentence!("{} is out of range", quoted(self.text))).help(help)
    }

    /// Fails if the token is too long to be a key or a label.
    pub fn within_limit(self) -> Result<Self> {
        if self.text.len() > KEY_CHARS && self.text.chars().count() > KEY_CHARS {
            let limit = grouped(KEY_CHARS);
            return Err(self.error(sentence!("a key or label has at most {} characters", limit)));
        }
        Ok(self)
    }
}
