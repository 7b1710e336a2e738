//! Writes a set of files all or nothing: either every file is written completely, or none is changed.

use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};

use tempfile::{Builder, TempPath};

use crate::common::files::{self, Contents, Files, WriteError};

/// The most symbolic links to follow, which is Linux's own limit.
const MOST_LINKS: usize = 40;

/// The path at which a file is to be written, and the file that it replaces, if any.
struct Destination {
    target: PathBuf,
    /// A temporary hard link to the file being replaced, so that the file can be restored.
    old: Option<TempPath>,
    is_replacement: bool,
}

pub fn write(files: &Files) -> Result<(), WriteError> {
    let blame = |path: &Path, cause| WriteError { path: path.into(), cause };
    let staged = files
        .contents
        .iter()
        .map(|(path, contents)| stage(path, contents).map_err(|cause| blame(path, cause)));
    let staged: Vec<_> = staged.collect::<Result<_, _>>()?;
    let mut done: Vec<Destination> = Vec::new();
    for ((new, to), path) in staged.into_iter().zip(files.paths()) {
        // On a case-insensitive file system two new names can be one file, so a new file must not clobber.
        let outcome = if to.is_replacement {
            new.persist(&to.target)
        } else {
            new.persist_noclobber(&to.target)
        };
        if let Err(refusal) = outcome {
            let left = done.into_iter().filter_map(|written| written.take_back().err());
            let cause = left
                .fold(refusal.error, |cause, left| io::Error::other(format!("{cause}; {left}")));
            return Err(blame(path, cause));
        }
        done.push(to);
    }
    Ok(())
}

impl Destination {
    /// Undoes the write. On failure, the error says what state the file is left in.
    fn take_back(self) -> Result<(), String> {
        let name = files::display(&self.target);
        match self.old {
            Some(old) => old.persist(&self.target).map_err(|mut failure| {
                failure.path.disable_cleanup(true);
                format!("the old {name} is now {}", files::display(&failure.path))
            }),
            None if self.is_replacement => Err(format!("{name} has been replaced")),
            None => fs::remove_file(&self.target).map_err(|_| format!("{name} has been written")),
        }
    }
}

/// Writes the contents to a temporary file in the destination's folder, ready to be renamed into place.
fn stage(path: &Path, contents: &Contents) -> io::Result<(TempPath, Destination)> {
    let target = destination(path)?;
    let existing = fs::metadata(&target).ok();
    match &existing {
        Some(old) if !old.is_file() => {
            return Err(io::Error::other("it is not a regular file"));
        }
        Some(old) if old.permissions().readonly() => {
            return Err(io::Error::other("it is read-only"));
        }
        _ => {}
    }
    let folder = target.parent().unwrap_or(&target);
    // Create the temporary file with `File::create_new`, so that it gets the user's default permissions.
    let mut new = Builder::new().make_in(folder, |name| File::create_new(name))?;
    contents.write_to(new.as_file_mut())?;
    if let Some(old) = &existing {
        new.as_file().set_permissions(old.permissions())?;
    }
    new.as_file().sync_all()?;
    let old = Builder::new().make_in(folder, |name| fs::hard_link(&target, name)).ok();
    let old = old.map(tempfile::NamedTempFile::into_temp_path);
    Ok((new.into_temp_path(), Destination { target, old, is_replacement: existing.is_some() }))
}

/// The file that writing to `path` creates or replaces. Symbolic links are followed, even dangling ones.
fn destination(path: &Path) -> io::Result<PathBuf> {
    let mut path = std::path::absolute(path)?;
    for _ in 0..MOST_LINKS {
        let (Some(folder), Some(name)) = (path.parent(), path.file_name()) else { return Ok(path) };
        let folder = folder.canonicalize()?;
        match fs::read_link(folder.join(name)) {
            Ok(target) => path = folder.join(target),
            Err(_) => return Ok(folder.join(name)),
        }
    }
    Err(io::Error::other("its links lead in a circle"))
}

/// Whether the two paths refer to the same file, or would once it is written.
pub fn is_same_file(a: &Path, b: &Path) -> bool {
    let have_one_destination = destination(a).is_ok_and(|a| destination(b).is_ok_and(|b| a == b));
    // Only regular files are opened to compare them, since opening a pipe would wait.
    have_one_destination
        || (a.is_file() && b.is_file() && same_file::is_same_file(a, b).unwrap_or(false))
}

/// Whether standard input comes from this file.
pub fn is_standard_input(path: &Path) -> bool {
    let is_same =
        || Some(same_file::Handle::stdin().ok()? == same_file::Handle::from_path(path).ok()?);
    path.is_file() && is_same().unwrap_or(false)
}
