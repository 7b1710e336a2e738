//! Reads an input's bytes and decodes them into text.

use std::io::{self, Read};

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{Encoding, UTF_8};
use thiserror::Error;

use crate::common::limits::INPUT_BYTES;

/// Each variant holds the name of the input that could not be read.
#[derive(Debug, Error)]
pub enum ReadError {
    #[error("{0} is a folder; name a script in it")]
    Folder(String),
    #[error("cannot read {0}: {1}")]
    Io(String, io::Error),
    #[error("{0} is over {most} MiB, the most that heapstep reads", most = INPUT_BYTES >> 20)]
    TooLarge(String),
    #[error("{0} is not plain text; save it as UTF-8")]
    NotText(String),
}

pub struct Decoded {
    pub text: String,
    /// The encoding, where it is not Unicode and so had to be guessed.
    pub guess: Option<Guess>,
}

/// A guessed text encoding. The user is told of it, since the guess may be wrong.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Guess(&'static Encoding);

impl Guess {
    pub fn note(self) -> String {
        format!("read as {}; if letters look wrong, save it as UTF-8", self.0.name())
    }
}

/// Reads to the end, or to just past the limit. `expected` is the size, if it is known.
pub fn read_text(name: &str, reader: impl Read, expected: usize) -> Result<Decoded, ReadError> {
    let mut bytes = Vec::with_capacity(expected.min(INPUT_BYTES) + 1);
    let mut reader = reader.take(INPUT_BYTES as u64 + 1);
    reader.read_to_end(&mut bytes).map_err(|error| ReadError::Io(name.into(), error))?;
    if bytes.len() > INPUT_BYTES {
        return Err(ReadError::TooLarge(name.into()));
    }
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(&bytes, true);
    // The detector needs a Western country as a hint, or it mistakes non-breaking spaces for Chinese.
    let (text, encoding, is_malformed) =
        detector.guess(Some(b"fr"), Utf8Detection::Allow).decode(&bytes);
    if is_malformed || text.contains('\0') {
        return Err(ReadError::NotText(name.into()));
    }
    let is_unicode = encoding.output_encoding() == UTF_8;
    Ok(Decoded { text: text.into_owned(), guess: (!is_unicode).then_some(Guess(encoding)) })
}
