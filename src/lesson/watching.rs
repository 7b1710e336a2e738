//! A lesson whose commands are run by someone's own code, which the command line has named.

use std::path::Path;

use super::study::Feedback;
use super::{Lesson, Watcher};
use crate::common::files;
use crate::engine::timeline::Bookmark;
use crate::script::{Result, Script};

/// The `new` and the listing that a recording opens with.
const HEADING_LINES: usize = 2;

impl Lesson {
    /// Shows a recording at its first command. Its source has the path of the file that is watched.
    pub fn watch(&mut self, recording: Script, watcher: Box<dyn Watcher>) {
        let name = recording.source.path.clone();
        self.load(recording, name);
        self.workspace.set_watcher(watcher);
        self.timeline.go_at_once(Bookmark::end_of(HEADING_LINES));
    }

    /// Runs every command again, and returns to the same place. If the file cannot be run, nothing changes.
    pub(super) fn run_again(&mut self, name: &Path) -> Result<()> {
        let recording = self.workspace.record_again(&self.timeline)?;
        let place = if self.timeline.at_end() {
            Bookmark::end_of(recording.statements.len())
        } else {
            self.timeline.bookmark()
        };
        self.workspace.drop_draft();
        let old = self.replace_script(recording, Some(name.into()));
        self.workspace.inherit_watcher(old);
        self.timeline.go_at_once(place);
        self.tell(Feedback::success(format!("Ran {} again.", files::display(name))));
        Ok(())
    }
}
