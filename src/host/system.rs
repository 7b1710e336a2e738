//! The operating system's files, clock and chance.

use std::fs::{self, File};
use std::hash::{BuildHasher, RandomState};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use crate::files::{self, Files, WriteError};
use crate::lesson::{Entry, Host};
use crate::script::{ReadError, Source};

pub struct System {
    started: Instant,
}

impl Default for System {
    fn default() -> Self {
        Self { started: Instant::now() }
    }
}

pub fn fresh_seed() -> u64 {
    RandomState::new().hash_one(()) % 10_000
}

impl Host for System {
    fn now(&self) -> Duration {
        self.started.elapsed()
    }

    fn seed(&self) -> u64 {
        fresh_seed()
    }

    fn expand(&self, typed: &str) -> PathBuf {
        let in_home = |rest| Some(std::env::home_dir()?.join(rest));
        typed.strip_prefix("~/").and_then(in_home).unwrap_or_else(|| typed.into())
    }

    fn entry(&self, path: &Path) -> Entry {
        match fs::metadata(path) {
            Ok(found) if found.is_file() => Entry::File,
            Ok(found) if found.is_dir() => Entry::Folder,
            Err(error) if error.kind() == io::ErrorKind::NotFound => Entry::Nothing,
            _ => Entry::Other,
        }
    }

    fn list(&self, folder: &Path) -> Vec<String> {
        let name = |entry: fs::DirEntry| {
            let slash = if entry.path().is_dir() { "/" } else { "" };
            Some(entry.file_name().into_string().ok()? + slash)
        };
        folder.read_dir().into_iter().flatten().flatten().filter_map(name).collect()
    }

    fn read(&self, path: &Path) -> Result<Source, ReadError> {
        let name = files::display(path);
        if path.is_dir() {
            return Err(ReadError::Folder(name));
        }
        let file = File::open(path).map_err(|error| ReadError::Io(name.clone(), error))?;
        let size = file.metadata().map_or(0, |metadata| metadata.len());
        Source::read(&name, file, usize::try_from(size).unwrap_or(usize::MAX))
    }

    fn write(&self, files: &Files) -> Result<(), WriteError> {
        files.0.iter().try_for_each(|(path, contents)| {
            replace(path, contents).map_err(|cause| WriteError { path: path.clone(), cause })
        })
    }
}

/// Writes all of `contents` or nothing: a full disk or a crash leaves the old file as it was.
fn replace(path: &Path, contents: &str) -> io::Result<()> {
    // Renaming onto a symbolic link would replace the link rather than its target.
    let path = &fs::canonicalize(path).unwrap_or_else(|_| path.into());
    let existing = fs::metadata(path).ok();
    match &existing {
        Some(old) if !old.is_file() => return Err(io::Error::other("it is not a regular file")),
        Some(old) if old.permissions().readonly() => {
            return Err(io::Error::other("it is read-only"));
        }
        _ => {}
    }
    let folder =
        path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."));
    // Made as any new file is, so that it gets the user's usual permissions.
    let mut draft = tempfile::Builder::new().make_in(folder, |name| File::create_new(name))?;
    draft.as_file_mut().write_all(contents.as_bytes())?;
    if let Some(old) = existing {
        draft.as_file().set_permissions(old.permissions())?;
    }
    draft.as_file().sync_all()?;
    draft.persist(path)?;
    Ok(())
}
