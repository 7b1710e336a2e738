//! Reading the files of a zip or a folder into memory, within limits.

use std::fs::File;
use std::io::{Cursor, Read, Seek};
use std::path::{Path, PathBuf};

use walkdir::WalkDir;
use zip::ZipArchive;

use crate::common::files::{display, ending};
use crate::common::limits::{DOWNLOAD_BYTES, DOWNLOAD_FILES};
use crate::common::text::grouped;

pub struct ArchivedFile {
    /// The path inside the folder or zip. It is relative and contains no `..`.
    pub path: PathBuf,
    /// The contents, or why they could not be read. Empty for a file that `most_bytes` says to skip.
    pub bytes: Result<Vec<u8>, String>,
}

/// How many more files and bytes may be read from one folder or zip of submissions.
pub struct Budget {
    files: usize,
    bytes: u64,
    /// Gives the size limit for a file from its name, or `None` if its contents are not to be read.
    most_bytes: fn(&Path) -> Option<u64>,
}

pub fn is_archive(path: &Path) -> bool {
    ending(path) == "zip"
}

/// Whether a file or folder was left by a tool or the system, and is not the student's work.
fn is_clutter(name: &std::ffi::OsStr) -> bool {
    let name = name.to_string_lossy();
    name.starts_with('.') || ["__MACOSX", "__pycache__", "venv", "site-packages"].contains(&&*name)
}

impl Budget {
    pub fn new(most_bytes: fn(&Path) -> Option<u64>) -> Self {
        Self { files: DOWNLOAD_FILES, bytes: DOWNLOAD_BYTES, most_bytes }
    }

    /// The files of a folder or a zip.
    pub fn download(&mut self, path: &Path) -> Result<Vec<ArchivedFile>, String> {
        let entries = match File::open(path) {
            _ if path.is_dir() => self.folder(path),
            Ok(file) => self.zip(file),
            Err(error) => Err(error.to_string()),
        };
        entries.map_err(|cause| format!("cannot read {}: {cause}", display(path)))
    }

    /// Reads every file under a folder, without following symbolic links.
    fn folder(&mut self, folder: &Path) -> Result<Vec<ArchivedFile>, String> {
        let walk = WalkDir::new(folder).sort_by_file_name().min_depth(1).into_iter();
        let mut entries = Vec::new();
        for found in walk.filter_entry(|found| !is_clutter(found.file_name())) {
            let found = found.map_err(|error| error.to_string())?;
            if let (true, Ok(path)) =
                (found.file_type().is_file(), found.path().strip_prefix(folder))
            {
                entries.push(self.read(path.into(), File::open(found.path()))?);
            }
        }
        Ok(entries)
    }

    fn zip(&mut self, archive: impl Read + Seek) -> Result<Vec<ArchivedFile>, String> {
        let mut archive = ZipArchive::new(archive).map_err(|error| error.to_string())?;
        let mut entries = Vec::new();
        for nth in 0..archive.len() {
            let found = archive.by_index_raw(nth).map_err(|error| error.to_string())?;
            let outside = || {
                format!(
                    "the path {} leads outside the archive",
                    display(&found.mangled_name().unwrap_or_default())
                )
            };
            let (is_file, inside) = (found.is_file(), found.enclosed_name().ok_or_else(outside)?);
            drop(found);
            let path: PathBuf = inside.iter().filter(|&part| part != "." && part != "..").collect();
            if is_file && !path.iter().any(is_clutter) {
                entries.push(self.read(path, archive.by_index(nth).map_err(Into::into))?);
            }
        }
        Ok(entries)
    }

    /// Reads the files of a zip that is already in memory, such as a student's zip inside the class's.
    pub fn inner_zip(&mut self, bytes: &[u8]) -> Result<Vec<ArchivedFile>, String> {
        self.zip(Cursor::new(bytes))
    }

    /// Reads one file, stopping at the size limit, since the sizes that a zip declares cannot be trusted.
    pub fn read(
        &mut self,
        path: PathBuf,
        file: std::io::Result<impl Read>,
    ) -> Result<ArchivedFile, String> {
        let too_many = || format!("a download has at most {} files", grouped(DOWNLOAD_FILES));
        self.files = self.files.checked_sub(1).ok_or_else(too_many)?;
        let Some(most) = (self.most_bytes)(&path).map(|most| most.min(self.bytes)) else {
            return Ok(ArchivedFile { path, bytes: Ok(Vec::new()) });
        };
        let mut bytes = Vec::new();
        let read = file.and_then(|file| file.take(most + 1).read_to_end(&mut bytes));
        let too_large = || format!("a download unpacks to at most {} MiB", DOWNLOAD_BYTES >> 20);
        self.bytes = self.bytes.checked_sub(bytes.len() as u64).ok_or_else(too_large)?;
        let bytes = match read {
            Ok(length) if length as u64 > most => {
                Err(format!("{} is over {} MiB", display(&path), most >> 20))
            }
            Ok(_) => Ok(bytes),
            Err(error) => Err(format!("cannot read {}: {error}", display(&path))),
        };
        Ok(ArchivedFile { path, bytes })
    }
}
