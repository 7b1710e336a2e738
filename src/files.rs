//! Writing files so that nothing is lost.

use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use crate::text::printable;

/// Writes all of `contents` or nothing: a full disk or a crash leaves the old file as it was.
pub fn write(path: &Path, contents: &str) -> Result<(), String> {
    replace(path, contents).map_err(|error| {
        // The operating system's words, less the name of the temporary file.
        let cause = error.to_string();
        format!(
            "cannot write {}: {}",
            display(path),
            cause.split(" at path ").next().unwrap_or(&cause)
        )
    })
}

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
    let mut draft = tempfile::Builder::new().make_in(folder, |name| fs::File::create_new(name))?;
    draft.write_all(contents.as_bytes())?;
    if let Some(old) = existing {
        draft.as_file().set_permissions(old.permissions())?;
    }
    draft.as_file().sync_all()?;
    draft.persist(path)?;
    Ok(())
}

/// A path as a message may show it.
pub fn display(path: &Path) -> String {
    printable(&path.display().to_string())
}

/// A path typed at the prompt, where no shell is there to read `~/`.
pub fn expand(typed: &str) -> PathBuf {
    let in_home = typed.strip_prefix("~/").and_then(|rest| Some(std::env::home_dir()?.join(rest)));
    in_home.unwrap_or_else(|| typed.into())
}
