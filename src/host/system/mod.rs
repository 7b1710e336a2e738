//! The `Host` backed by the operating system: its files, clock and random seeds.

mod drafts;
mod records;
mod state;
mod writing;

use std::fs;
use std::hash::{BuildHasher, RandomState};
use std::io;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

pub use drafts::Draft;
pub use state::StateFolder;
pub use writing::{is_same_file, is_standard_input};

use crate::common::files::{Files, WriteError};
use crate::common::random::FRESH_SEEDS;
use crate::course::export::export_on_view;
use crate::engine::timeline::Timeline;
use crate::lesson::study::RecordStore;
use crate::lesson::{Host, PathKind};
use crate::script::{ReadError, ScriptError, Source, Stamp};

pub struct System {
    started: Instant,
    state: StateFolder,
    keeps_drafts: bool,
}

impl Default for System {
    fn default() -> Self {
        Self::new(StateFolder::default(), true)
    }
}

impl System {
    pub fn new(state: StateFolder, keeps_drafts: bool) -> Self {
        Self { started: Instant::now(), state, keeps_drafts }
    }
}

pub fn fresh_seed() -> u64 {
    RandomState::new().hash_one(()) % FRESH_SEEDS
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

    fn entry(&self, path: &Path) -> PathKind {
        match fs::metadata(path) {
            Ok(found) if found.is_file() => PathKind::File,
            Ok(found) if found.is_dir() => PathKind::Folder,
            Err(_) if path.is_symlink() => PathKind::DanglingLink,
            Err(error) if error.kind() == io::ErrorKind::NotFound => PathKind::Nothing,
            Ok(_) => PathKind::Special,
            Err(_) => PathKind::Hidden,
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
        Source::open(path)
    }

    fn stamp(&self, path: &Path) -> Option<Stamp> {
        Stamp::of(&fs::metadata(path).ok()?)
    }

    fn write(&self, files: &Files) -> Result<(), WriteError> {
        writing::write(files)
    }

    fn export(&self, timeline: &mut Timeline, path: &Path) -> Result<Files, ScriptError> {
        export_on_view(timeline, path)
    }

    fn is_same_file(&self, a: &Path, b: &Path) -> bool {
        is_same_file(a, b)
    }

    fn keep_draft(&self, number: usize, text: Option<&str>) -> io::Result<()> {
        if self.keeps_drafts { self.state.keep_draft(number, text) } else { Ok(()) }
    }

    fn records(&self) -> &dyn RecordStore {
        &self.state
    }
}
