//! A student's source file, and which of the files around it are theirs too.

use std::fs;
use std::path::{self, Path, PathBuf};

use crate::common::limits::SUBMISSION_BYTES;
use crate::course::grade::Given;
use crate::course::grade::language::ClassLanguage;
use crate::course::grade::subject::{Graded, Ungradable};
use crate::script::Source;

pub struct SourceFile {
    /// An absolute path.
    pub path: PathBuf,
    /// The file's text, with its line endings and unusual characters normalized by `Source`.
    pub text: String,
    /// A folder that contains this file and only the same student's other files.
    pub own_folder: Option<PathBuf>,
}

impl SourceFile {
    pub fn open(path: &Path, own_folder: Option<&Path>) -> Graded<Self> {
        let own_folder = own_folder.filter(|folder| path.starts_with(folder)).map(Into::into);
        Ok(Self { text: read(path)?, path: path::absolute(path)?, own_folder })
    }
}

/// Reads a file under `root` that a submission imports. When sandboxed, returns `None` for another
/// student's submission and for a link that leads out of `root`.
pub fn helper(root: &Path, name: &Path, given: &Given) -> Option<String> {
    let path = fs::canonicalize(root.join(name)).ok()?;
    let is_inside = path.starts_with(fs::canonicalize(root).ok()?);
    let is_allowed = !given.runner.is_confined() || (is_inside && !given.rivals.contains(&path));
    read(&path).ok().filter(|_| is_allowed)
}

/// The folders and jars that `--with` names. Single source files are copied into `loose`, so that the
/// submission cannot read the files next to them.
pub fn places(given: &Given, loose: &Path) -> Graded<Vec<PathBuf>> {
    let mut places = vec![loose.into()];
    for place in &given.with {
        match place.file_name().filter(|_| ClassLanguage::of(place).is_ok()) {
            Some(name) => _ = fs::copy(place, loose.join(name))?,
            None => places.push(place.clone()),
        }
    }
    Ok(places)
}

fn read(path: &Path) -> Graded<String> {
    let is_odd = |found: fs::Metadata| !found.is_file() || found.len() > SUBMISSION_BYTES;
    if fs::metadata(path).is_ok_and(is_odd) {
        return Err(Ungradable(format!(
            "a submission is a file of at most {} MiB",
            SUBMISSION_BYTES >> 20
        )));
    }
    Source::open(path).map(|source| source.text).map_err(|error| Ungradable(error.to_string()))
}
