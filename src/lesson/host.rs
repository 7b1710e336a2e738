//! All that a lesson needs of the world outside it.

use std::io;
use std::path::{Path, PathBuf};
use std::time::Duration;

use thiserror::Error;

use super::study::RecordStore;
use crate::common::files::{Files, WriteError};
use crate::engine::timeline::Timeline;
use crate::script::samples::{NoSample, Sample};
use crate::script::{ReadError, ScriptError, Source, Stamp};

pub trait Host {
    /// The time since some fixed moment.
    fn now(&self) -> Duration;

    /// A fresh random seed, short enough to read out to a class.
    fn seed(&self) -> u64;

    /// Turns text typed at the prompt into a path. It expands `~/`, since no shell has done so.
    fn expand(&self, typed: &str) -> PathBuf;

    fn entry(&self, path: &Path) -> PathKind;

    /// The names in a folder, those of folders ending in `/`.
    fn list(&self, folder: &Path) -> Vec<String>;

    fn read(&self, path: &Path) -> Result<Source, ReadError>;

    /// Identifies the file's current version. `None` if it is missing, or this host's files never change.
    fn stamp(&self, _path: &Path) -> Option<Stamp> {
        None
    }

    /// Writes every file completely, or leaves them all as they were.
    fn write(&self, files: &Files) -> Result<(), WriteError>;

    /// The timeline in the format that the path's ending names, ready to be written.
    fn export(&self, timeline: &mut Timeline, path: &Path) -> Result<Files, ScriptError>;

    /// Whether writing to this path would overwrite something.
    fn would_replace(&self, path: &Path) -> bool {
        matches!(self.entry(path), PathKind::File | PathKind::DanglingLink)
    }

    /// Whether the two are one file, or would be once written.
    fn is_same_file(&self, a: &Path, b: &Path) -> bool;

    /// Stores unsaved work as the draft with this number. With no text, removes that draft.
    fn keep_draft(&self, number: usize, text: Option<&str>) -> io::Result<()>;

    fn records(&self) -> &dyn RecordStore;

    /// Opens a file picker, whose result arrives as [`super::Input::File`]. False if this host has no picker
    /// and files are typed by name.
    fn pick_file(&self) -> bool {
        false
    }

    /// Gives the user a link to the program that ends in `fragment`. False if this host has no URL.
    fn share(&self, _fragment: &str) -> bool {
        false
    }
}

/// What stands at a path.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PathKind {
    Nothing,
    File,
    Folder,
    /// A symbolic link to nothing.
    DanglingLink,
    /// A device or a pipe.
    Special,
    /// The path cannot be inspected.
    Hidden,
}

#[derive(Debug, Error)]
pub enum FindError {
    #[error("there is no file or sample {}; {}", .0.name, .0.hint)]
    Missing(NoSample),
    #[error(transparent)]
    Unreadable(#[from] ReadError),
}

/// Reads the file of this name, or else the sample. A sample comes before a folder of the same
/// name, since names such as `build` are common for both.
pub fn find_script(host: &dyn Host, name: &Path) -> Result<Source, FindError> {
    let mut with_ending = name.as_os_str().to_owned();
    with_ending.push(".heap");
    let with_ending = Path::new(&with_ending);
    match (host.entry(name), Sample::named(&name.to_string_lossy())) {
        (PathKind::File, _) => Ok(host.read(name)?),
        _ if host.entry(with_ending) == PathKind::File => Ok(host.read(with_ending)?),
        (_, Ok(sample)) => Ok(sample.source()),
        (PathKind::Nothing, Err(missing)) if name.components().count() == 1 => {
            Err(FindError::Missing(missing))
        }
        _ => Ok(host.read(name)?),
    }
}
