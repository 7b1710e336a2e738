//! The `Host` of a web page. It keeps files in memory, and sends the page requests for everything else.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::io;
use std::path::{Path, PathBuf};
use std::time::Duration;

use serde::Serialize;

use super::records::PageRecords;
use crate::common::files::{self, Files, WriteError};
use crate::common::random::{FRESH_SEEDS, Random};
use crate::course::export::{export_on_view, figure_on_view};
use crate::engine::timeline::Timeline;
use crate::lesson::study::RecordStore;
use crate::lesson::{Host, PathKind};
use crate::script::{ReadError, ScriptError, Source};

/// An action that the WebAssembly module asks the web page's JavaScript to carry out.
#[derive(Debug, PartialEq, Eq, Serialize)]
#[serde(tag = "is", rename_all = "lowercase")]
pub enum PageRequest {
    Pick,
    Download {
        name: String,
        text: String,
    },
    /// The browser turns the SVG into a PNG, and saves it under `name`, or with no name, copies it.
    Picture {
        name: Option<String>,
        svg: String,
    },
    Share {
        fragment: String,
    },
    /// Show a dialog, such as the help, the list of lessons or a script's errors.
    Dialog {
        html: String,
    },
    Theme {
        name: &'static str,
    },
}

pub struct PageHost {
    clock: fn() -> Duration,
    random: RefCell<Random>,
    files: RefCell<BTreeMap<PathBuf, Vec<u8>>>,
    pub records: PageRecords,
    pub requests: RefCell<Vec<PageRequest>>,
}

impl PageHost {
    pub fn new(clock: fn() -> Duration, seed: u64) -> Self {
        let (files, records, requests) = Default::default();
        Self { clock, random: Random::new(seed).into(), files, records, requests }
    }

    pub fn hold(&self, name: &str, bytes: Vec<u8>) {
        self.files.borrow_mut().insert(name.into(), bytes);
    }

    pub fn ask(&self, request: PageRequest) {
        self.requests.borrow_mut().push(request);
    }
}

impl Host for PageHost {
    fn now(&self) -> Duration {
        (self.clock)()
    }

    fn seed(&self) -> u64 {
        self.random.borrow_mut().next_u64() % FRESH_SEEDS
    }

    fn expand(&self, typed: &str) -> PathBuf {
        typed.into()
    }

    fn entry(&self, path: &Path) -> PathKind {
        if self.files.borrow().contains_key(path) { PathKind::File } else { PathKind::Nothing }
    }

    fn list(&self, _folder: &Path) -> Vec<String> {
        self.files.borrow().keys().map(|path| files::display(path)).collect()
    }

    fn read(&self, path: &Path) -> Result<Source, ReadError> {
        let name = files::display(path);
        let Some(bytes) = self.files.borrow().get(path).cloned() else {
            let cause = "a page reads only files that are dropped on it, or picked with `open`";
            return Err(ReadError::Io(name, io::Error::other(cause)));
        };
        Ok(Source { path: Some(path.into()), ..Source::from_bytes(&name, &bytes)? })
    }

    fn write(&self, files: &Files) -> Result<(), WriteError> {
        for (path, contents) in &files.contents {
            let name = files::display(path.file_name().map_or(path, Path::new));
            let text = contents.text().into_owned();
            self.ask(if files::ending(path) == "png" {
                PageRequest::Picture { name: Some(name), svg: text }
            } else {
                self.hold(&name, text.clone().into());
                PageRequest::Download { name, text }
            });
        }
        Ok(())
    }

    /// A download never overwrites a file, because the browser picks a free name.
    fn would_replace(&self, _path: &Path) -> bool {
        false
    }

    fn export(&self, timeline: &mut Timeline, path: &Path) -> Result<Files, ScriptError> {
        match &*files::ending(path) {
            "png" => Ok(Files::one(path.into(), figure_on_view(timeline)?)),
            "gif" => Err(ScriptError::new("a page cannot make a GIF")
                .help("`save` the lesson, and give it to `heapstep export`")),
            _ => export_on_view(timeline, path),
        }
    }

    fn is_same_file(&self, _a: &Path, _b: &Path) -> bool {
        false
    }

    /// Does nothing, because the page stores whole snapshots instead of drafts.
    fn keep_draft(&self, _number: usize, _text: Option<&str>) -> io::Result<()> {
        Ok(())
    }

    fn records(&self) -> &dyn RecordStore {
        &self.records
    }

    fn pick_file(&self) -> bool {
        self.ask(PageRequest::Pick);
        true
    }

    fn share(&self, fragment: &str) -> bool {
        self.ask(PageRequest::Share { fragment: fragment.into() });
        true
    }
}
