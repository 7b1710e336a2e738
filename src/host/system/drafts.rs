//! Unsaved work, kept in the user's state folder until it is saved or discarded.

use std::io::{self, Write};
use std::path::PathBuf;
use std::time::{SystemTime, UNIX_EPOCH};
use std::{env, fs, process};

use itertools::Itertools;

use crate::common::random::Random;

const PREFIX: &str = "unsaved-";

pub struct DraftFolder {
    folder: Option<PathBuf>,
    /// No other running copy has the same.
    prefix: String,
}

pub struct Draft {
    /// What the user calls it by. Unlike its place in the list, this stays as other drafts come and go.
    pub id: String,
    pub path: PathBuf,
    pub written: SystemTime,
}

impl Default for DraftFolder {
    fn default() -> Self {
        let named = |name| env::var_os(name).map(PathBuf::from).filter(|path| path.is_absolute());
        let state = named("XDG_STATE_HOME")
            .or_else(|| named("LOCALAPPDATA").filter(|_| cfg!(windows)))
            .or_else(|| Some(env::home_dir()?.join(".local/state")));
        Self::at(state.map(|state| state.join("heapstep")))
    }
}

impl DraftFolder {
    pub fn at(folder: Option<PathBuf>) -> Self {
        let started = SystemTime::now().duration_since(UNIX_EPOCH).unwrap_or_default().as_nanos();
        Self { folder, prefix: format!("{PREFIX}{started}-{}", process::id()) }
    }

    /// Writes one of this copy's drafts, or with no text removes it.
    pub fn keep(&self, number: usize, text: Option<&str>) -> io::Result<()> {
        let folder =
            self.folder.as_ref().ok_or_else(|| io::Error::other("there is no home folder"))?;
        let path = folder.join(format!("{}-{number}.heap", self.prefix));
        let Some(text) = text else { return fs::remove_file(path) };
        fs::create_dir_all(folder)?;
        // Not synced: it must outlive the process, and a key press must not wait for the disk.
        let mut draft = tempfile::NamedTempFile::new_in(folder)?;
        draft.write_all(text.as_bytes())?;
        draft.persist(&path)?;
        Ok(())
    }

    /// The drafts of all copies.
    pub fn newest_first(&self) -> Vec<Draft> {
        let entries = self.folder.iter().flat_map(fs::read_dir).flatten().flatten();
        let draft = |entry: fs::DirEntry| {
            let name = entry.file_name().into_string().ok().filter(|it| it.starts_with(PREFIX))?;
            let file = entry.metadata().ok().filter(fs::Metadata::is_file)?;
            let id = format!("{:06x}", Random::of_text(&name).next_u64() >> 40);
            Some(Draft { id, path: entry.path(), written: file.modified().ok()? })
        };
        let by_age = entries.filter_map(draft).sorted_by_key(|it| (it.written, it.path.clone()));
        by_age.rev().collect()
    }
}
