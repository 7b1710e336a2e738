//! Stores a student's practice progress as files in the user's state folder.

use std::fs::{self, File};
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use super::state::{StateFolder, if_found};
use crate::common::limits::RECORD_BYTES;
use crate::lesson::study::RecordStore;

const PREFIX: &str = "progress-";

impl RecordStore for StateFolder {
    fn own(&self) -> PathBuf {
        self.path().unwrap_or(Path::new("")).join(format!("{PREFIX}{}.json", self.run))
    }

    fn names(&self) -> io::Result<Vec<PathBuf>> {
        let mut names = Vec::new();
        for entry in if_found(fs::read_dir(self.path()?))?.into_iter().flatten() {
            let entry = entry?;
            // Opening anything but a regular file could wait for ever.
            if entry.file_name().to_string_lossy().starts_with(PREFIX) && entry.path().is_file() {
                names.push(entry.path());
            }
        }
        names.sort();
        Ok(names)
    }

    fn read(&self, name: &Path) -> io::Result<Option<Vec<u8>>> {
        let Some(file) = if_found(File::open(name))? else { return Ok(None) };
        let mut bytes = Vec::new();
        file.take(RECORD_BYTES as u64 + 1).read_to_end(&mut bytes)?;
        Ok(Some(bytes))
    }

    fn write(&self, name: &Path, text: Option<&str>) -> io::Result<()> {
        self.keep(name, text)
    }
}
