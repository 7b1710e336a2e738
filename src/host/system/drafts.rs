//! Unsaved work, kept in the user's state folder until it is saved or discarded.

use std::path::PathBuf;
use std::time::SystemTime;
use std::{fs, io};

use itertools::Itertools;

use super::state::StateFolder;
use crate::common::random::Random;

const PREFIX: &str = "unsaved-";

pub struct Draft {
    /// The id shown to the user. Unlike a position in the list, it is unaffected by other drafts.
    pub id: String,
    pub path: PathBuf,
    pub written: SystemTime,
}

impl StateFolder {
    /// Writes one of this process's drafts, or with no text removes it.
    pub(super) fn keep_draft(&self, number: usize, text: Option<&str>) -> io::Result<()> {
        self.keep(&self.path()?.join(format!("{PREFIX}{}-{number}.heap", self.run)), text)
    }

    /// The drafts of every run of heapstep, not only this one, with the newest first.
    pub fn drafts(&self) -> Vec<Draft> {
        let entries = self.path().and_then(fs::read_dir).into_iter().flatten().flatten();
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
