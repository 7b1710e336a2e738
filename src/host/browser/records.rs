//! A copy of the student's saved practice progress, as `web/revising.js` last read it from browser storage.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::io;
use std::path::{Path, PathBuf};

use serde::Deserialize;

use crate::lesson::study::RecordStore;

#[derive(Default)]
pub struct PageRecords {
    pub stored: RefCell<StoredRecords>,
    /// The changes that the page has yet to write to storage. `None` removes the key.
    pub changes: RefCell<BTreeMap<PathBuf, Option<String>>>,
}

#[derive(Default, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct StoredRecords {
    /// The storage key of the progress record that this tab writes.
    own: PathBuf,
    texts: BTreeMap<PathBuf, String>,
    /// Whether the browser has failed to store a progress record, as when its storage is full or off.
    is_refused: bool,
}

impl RecordStore for PageRecords {
    fn own(&self) -> PathBuf {
        self.stored.borrow().own.clone()
    }

    fn names(&self) -> io::Result<Vec<PathBuf>> {
        Ok(self.stored.borrow().texts.keys().cloned().collect())
    }

    fn read(&self, name: &Path) -> io::Result<Option<Vec<u8>>> {
        Ok(self.stored.borrow().texts.get(name).cloned().map(String::into_bytes))
    }

    fn write(&self, name: &Path, text: Option<&str>) -> io::Result<()> {
        let mut stored = self.stored.borrow_mut();
        match text {
            Some(_) if stored.is_refused => {
                return Err(io::Error::other("the browser's storage is full or turned off"));
            }
            Some(text) => stored.texts.insert(name.into(), text.into()),
            None => stored.texts.remove(name),
        };
        self.changes.borrow_mut().insert(name.into(), text.map(Into::into));
        Ok(())
    }
}
