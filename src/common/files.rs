//! File contents and paths that are ready to be written. The terminal or browser host does the writing.

use std::borrow::Cow;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use thiserror::Error;

use super::cells::printable;

pub struct Files {
    pub contents: Vec<(PathBuf, Contents)>,
    /// A warning about content that the file format could not represent.
    pub warning: Option<String>,
}

/// A function that generates a file's bytes straight into a writer.
pub type Painter = Box<dyn Fn(&mut dyn Write) -> io::Result<()>>;

pub enum Contents {
    Bytes(Vec<u8>),
    /// Generated while the file is written. Used for pictures, which are slow to make and large to hold.
    Painted(Painter),
}

impl Contents {
    pub fn write_to(&self, file: &mut dyn Write) -> io::Result<()> {
        match self {
            Self::Bytes(bytes) => file.write_all(bytes),
            Self::Painted(paint) => paint(file),
        }
    }

    /// The contents as text. Panics for a picture.
    pub fn text(&self) -> Cow<'_, str> {
        let Self::Bytes(bytes) = self else { unreachable!("a picture is not read as text") };
        String::from_utf8_lossy(bytes)
    }
}

impl<T: Into<Vec<u8>>> From<T> for Contents {
    fn from(bytes: T) -> Self {
        Self::Bytes(bytes.into())
    }
}

#[derive(Debug, Error)]
#[error("cannot write {}: {cause}", display(path))]
pub struct WriteError {
    pub path: PathBuf,
    pub cause: io::Error,
}

impl<T: Into<Contents>> FromIterator<(PathBuf, T)> for Files {
    fn from_iter<I: IntoIterator<Item = (PathBuf, T)>>(files: I) -> Self {
        Self {
            contents: files.into_iter().map(|(path, bytes)| (path, bytes.into())).collect(),
            warning: None,
        }
    }
}

impl Files {
    pub fn one(path: PathBuf, contents: String) -> Self {
        Self::from_iter([(path, contents)])
    }

    pub fn paths(&self) -> impl Iterator<Item = &Path> {
        self.contents.iter().map(|(path, _)| path.as_path())
    }

    /// The files' names for a message, such as `a.svg` or `a-01.svg to a-12.svg`.
    pub fn names(&self) -> String {
        match &self.contents[..] {
            [(first, _), (second, _)] => format!("{} and {}", display(first), display(second)),
            [(first, _), .., (last, _)] => format!("{} to {}", display(first), display(last)),
            all => all.iter().map(|(only, _)| display(only)).collect(),
        }
    }
}

/// The path's extension, in lower case and without the dot.
pub fn ending(path: &Path) -> String {
    path.extension().unwrap_or_default().to_string_lossy().to_ascii_lowercase()
}

/// The path with its control characters replaced, for use in a message.
pub fn display(path: &Path) -> String {
    printable(&path.display().to_string())
}
