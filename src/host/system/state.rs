//! The folder for recovery drafts and practice progress, which all of a user's heapstep processes share.

use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::time::{SystemTime, UNIX_EPOCH};
use std::{env, fs, process};

pub struct StateFolder {
    folder: Option<PathBuf>,
    /// An id unique to this process, which goes into the names of its files.
    pub(super) run: String,
}

impl Default for StateFolder {
    fn default() -> Self {
        let named = |name| env::var_os(name).map(PathBuf::from).filter(|path| path.is_absolute());
        let state = named("XDG_STATE_HOME")
            .or_else(|| named("LOCALAPPDATA").filter(|_| cfg!(windows)))
            .or_else(|| Some(env::home_dir()?.join(".local/state")));
        Self::at(state.map(|state| state.join("heapstep")))
    }
}

impl StateFolder {
    pub fn at(folder: Option<PathBuf>) -> Self {
        let started = SystemTime::now().duration_since(UNIX_EPOCH).unwrap_or_default().as_nanos();
        Self { folder, run: format!("{started}-{}", process::id()) }
    }

    pub(super) fn path(&self) -> io::Result<&Path> {
        self.folder.as_deref().ok_or_else(|| io::Error::other("there is no home folder"))
    }

    /// Writes one of the folder's files, so that no reader sees only a part of it. With no text, removes it.
    pub(super) fn keep(&self, path: &Path, text: Option<&str>) -> io::Result<()> {
        let Some(text) = text else { return if_found(fs::remove_file(path)).map(drop) };
        fs::create_dir_all(self.path()?)?;
        // No fsync: the file need only outlive the process, and a key press must not wait for the disk.
        let mut file = tempfile::NamedTempFile::new_in(self.path()?)?;
        file.write_all(text.as_bytes())?;
        file.persist(path)?;
        Ok(())
    }
}

/// Turns "not found" into `None`, since another heapstep process may remove the files at any time.
pub(super) fn if_found<T>(outcome: io::Result<T>) -> io::Result<Option<T>> {
    match outcome {
        Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(None),
        outcome => outcome.map(Some),
    }
}
