//! Clean text. Files, standard input, the prompt and pastes all come through here, so that nothing
//! later meets a carriage return or a control character.

use std::fs::{File, Metadata};
use std::io::Read;
use std::ops::Range;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use unicode_normalization::UnicodeNormalization;

use super::decode::Guess;
use super::{Decoded, ReadError, block, read_text};
use crate::common::cells::{printable, visible};
use crate::common::files;

/// Text whose lines end in `\n`, and the name that errors call it by.
#[derive(Clone, Debug)]
pub struct Source {
    pub name: String,
    pub text: String,
    /// The file that the text was read from. No export may overwrite it.
    pub path: Option<PathBuf>,
    /// The file's version just before it was read.
    pub stamp: Option<Stamp>,
    pub guess: Option<Guess>,
}

/// Tells one version of a file from the next, without reading it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Stamp(SystemTime, u64);

impl Stamp {
    /// A file's modification time and size. `None` for a pipe or a device, which cannot be read again.
    pub fn of(file: &Metadata) -> Option<Self> {
        file.is_file().then_some(Self(file.modified().ok()?, file.len()))
    }
}

impl Source {
    pub fn new(name: &str, text: impl Into<String>) -> Self {
        Self {
            name: printable(name),
            text: clean(text.into()),
            path: None,
            stamp: None,
            guess: None,
        }
    }

    /// `expected` is the size in bytes, if it is known.
    pub fn read(name: &str, reader: impl Read, expected: usize) -> Result<Self, ReadError> {
        let Decoded { text, guess } = read_text(name, reader, expected)?;
        Ok(Self { guess, ..Self::new(name, text) })
    }

    pub fn open(path: &Path) -> Result<Self, ReadError> {
        let name = files::display(path);
        if path.is_dir() {
            return Err(ReadError::Folder(name));
        }
        let file = File::open(path).map_err(|error| ReadError::Io(name.clone(), error))?;
        let metadata = file.metadata().map_err(|error| ReadError::Io(name.clone(), error))?;
        let size = metadata.len();
        let source = Self::read(&name, file, usize::try_from(size).unwrap_or(usize::MAX))?;
        Ok(Self { path: Some(path.into()), stamp: Stamp::of(&metadata), ..source })
    }

    /// A copy with `text` in place of these lines, which count from 1. Empty text deletes them.
    pub fn with_lines(&self, lines: &Range<usize>, text: &str) -> Self {
        let all = || self.text.lines();
        let kept = all().take(lines.start - 1).chain(text.lines()).chain(all().skip(lines.end - 1));
        Self { text: kept.flat_map(|line| [line, "\n"]).collect(), guess: None, ..self.clone() }
    }

    pub fn from_bytes(name: &str, bytes: &[u8]) -> Result<Self, ReadError> {
        Self::read(name, bytes, bytes.len())
    }
}

fn clean(text: String) -> String {
    // Each chunk is checked with no early exit, so that the compiler can vectorize the loop.
    let plain = |block: &[u8]| {
        block.iter().fold(true, |all, byte| all & matches!(byte, b'\n' | b' '..=b'~'))
    };
    if text.as_bytes().chunks(4096).all(plain) {
        return text;
    }
    let is_digit = |c: char| c.is_ascii_digit();
    let mut cleaned = String::with_capacity(text.len());
    // Ctrl-Z is the end-of-file mark of old Windows tools. Composing the accents makes the two
    // spellings of `é` one.
    let mut chars = text.trim_end_matches('\u{1a}').nfc().peekable();
    while let Some(c) = chars.next() {
        match c {
            ' '..='~' | '\t' => cleaned.push(c),
            '\r' if chars.peek() == Some(&'\n') => {}
            '\n' | '\r' | '\u{b}' | '\u{85}' | '\u{2028}' | '\u{2029}' => cleaned.push('\n'),
            '\u{ad}' | '\u{200b}' | '\u{200e}' | '\u{200f}' | '\u{2060}' | '\u{feff}' => {}
            // A thin space between digits marks thousands. A plain space would split the number in two.
            '\u{2009}' | '\u{202f}'
                if cleaned.ends_with(is_digit) && chars.peek().copied().is_some_and(is_digit) =>
            {
                cleaned.push(c);
            }
            _ if c.is_whitespace() => cleaned.push(' '),
            _ => cleaned.push(visible(c)),
        }
    }
    if cleaned.contains('\t') { block::without_tabs(&cleaned) } else { cleaned }
}
