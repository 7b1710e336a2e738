//! The `Host` trait, through which a lesson reaches files, the clock and random seeds.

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
    /// The time elapsed since an arbitrary, fixed starting point.
    fn now(&self) -> Duration;

    /// A fresh random seed, short enough to read out to a class.
    fn seed(&self) -> u64;

    /// Turns text typed at the prompt into a path. It expands `~/`, since no shell has done so.
    fn expand(&self, typed: &str) -> PathBuf;

    fn entry(&self, path: &Path) -> PathKind;

    /// The names of a folder's entries. A subfolder's name ends in `/`.
    fn list(&self, folder: &Path) -> Vec<String>;

    fn read(&self, path: &Path) -> Result<Source, ReadError>;

    /// Identifies the file's current version. `None` if it is missing, or this host's files never change.
    fn stamp(&self, _path: &Path) -> Option<Stamp> {
        None
    }

    /// Writes every file completely, or leaves them all as they were.
    fn write(&self, files: &Files) -> Result<(), WriteError>;

    /// Renders the lesson in the format given by the path's extension. Nothing is written yet.
    fn export(&self, timeline: &mut Timeline, path: &Path) -> Result<Files, ScriptError>;

    /// Whether writing to this path would overwrite something.
    fn would_replace(&self, path: &Path) -> bool {
        matches!(self.entry(path), PathKind::File | PathKind::DanglingLink)
    }

    /// Whether the two paths refer to the same file, or would once it is written.
    fn is_same_file(&self, a: &Path, b: &Path) -> bool;

    /// Stores unsaved work for crash recovery, as draft `number`. If `text` is `None`, removes that draft.
    fn keep_draft(&self, number: usize, text: Option<&str>) -> io::Result<()>;

    fn records(&self) -> &dyn RecordStore;

    /// Opens a file picker, whose result arrives as [`super::Input::File`]. False if this host has no picker
    /// and files are typed by name.
    fn pick_file(&self) -> bool {
        false
    }

    /// Gives the user the web page's URL with `fragment` after the `#`. False if this host has no URL.
    fn share(&self, _fragment: &str) -> bool {
        false
    }
}

/// The kind of file system entry found at a path.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PathKind {
    Nothing,
    File,
    Folder,
    /// A symbolic link whose target does not exist.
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

/// Reads the script file `name` or `name.heap`, or else the built-in sample of that name. A sample wins over
/// a folder of the same name, since names such as `build` are common for both.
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
