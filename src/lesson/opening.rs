//! Opening a script, and reading it again when its file changes.

use std::path::{Path, PathBuf};

use itertools::Itertools;

use super::editing::EditedLine;
use super::rehearsal::{self, FailedLine};
use super::study::Feedback;
use super::workspace::ClosedScript;
use super::{KeyAction, Lesson, Page, SideEffect, Watcher};
use crate::common::files;
use crate::common::sentence::{Span, sentence};
use crate::common::text::counted;
use crate::engine::timeline::Bookmark;
use crate::script::samples::Sample;
use crate::script::{
    Command, Configure, Diagnostic, Result, Script, ScriptError, Source, Statement, SyntaxErrors,
};

/// How many lines precede the first command in a script made by `heapstep watch`: a `new` and the code.
const HEADING_LINES: usize = 2;
const TYPED_LINES_GONE: &str = " The typed lines are gone; undo brings them back.";

impl Lesson {
    /// Parses a whole script, independently of the lines on view.
    pub fn parse(&self, source: Source) -> Result<Script, SyntaxErrors> {
        self.workspace.parse(source)
    }

    /// Shows a script at its start. `name` is what `reload` will open.
    pub fn load(&mut self, script: Script, name: Option<PathBuf>) {
        let old = self.replace_script(script, name);
        self.workspace.keep_for_undo(old);
    }

    fn replace_script(&mut self, script: Script, name: Option<PathBuf>) -> ClosedScript {
        self.return_to_script();
        self.prompt.stop_editing();
        // A half-typed multi-line block leaves the prompt, but stays in the old script's recovery draft.
        self.prompt.stop_composing();
        self.mention(&script.remarks);
        self.typed.view = None;
        let marks = std::mem::take(self.study.marks_mut());
        let old = self.workspace.open(script, name, &mut self.timeline, marks);
        self.timeline.language = self.options.language;
        old
    }

    /// Closes the script and opens no other. This cannot be undone, so it panics if the user has work here.
    #[cfg(any(test, target_family = "wasm"))]
    pub fn close_script(&mut self) {
        assert!(!self.is_work(), "closing would lose the user's work");
        self.leave_step();
        self.workspace.close(&mut self.timeline);
    }

    /// Opens a built-in sample lesson, and shows any error to the user.
    pub fn open_sample(&mut self, sample: &Sample) {
        let opened = self.open_source(sample.source(), None);
        self.show_error(opened);
    }

    pub(super) fn open(&mut self, name: &Path) -> Result<()> {
        self.open_source(self.workspace.find(name)?, Some(name.into()))
    }

    /// Opens a script even if it has syntax errors, and then puts the first bad line in the prompt to edit.
    pub fn open_source(&mut self, source: Source, name: Option<PathBuf>) -> Result<()> {
        self.load(self.workspace.parse_leniently(source)?, name);
        if let Some(bad_line) = self.offer_bad_line()? {
            self.timeline.seek(bad_line);
        } else if let [Statement { command: Command::Configure(Configure::Graph(_)), .. }] =
            self.timeline.lines()
        {
            // A file that holds only a graph has nothing to step through, so show the graph at once.
            self.timeline.forward();
        }
        Ok(())
    }

    /// Treats the open script as unsaved work recovered from an earlier run. `others` is how many more drafts
    /// there are, to tell the user. Returns true if the script is now stored as a draft of this run.
    pub fn take_up_draft(&mut self, others: usize) -> bool {
        if self.prompt.edited_line().is_none() {
            self.act(KeyAction::Finish);
        }
        if others > 0 {
            let first = self.message.take().unwrap_or_else(|| Feedback::info("Recovered."));
            let (others, list) = (counted(others, "other draft"), "heapstep --drafts".into());
            let rest = sentence!("You have {}, which {} lists.", others, Span::Command(list));
            self.tell(first.kind.says(sentence!("{} {}", first.sentence, rest)));
        }
        self.workspace.take_up_draft(&self.timeline)
    }

    /// Shows the most severe of a script's notes and warnings.
    pub(super) fn mention(&mut self, remarks: &[Diagnostic]) {
        let gravest = remarks.iter().max_by_key(|remark| remark.severity);
        self.message = gravest.map(|remark| Feedback::info(remark.one_line()));
    }

    /// Reads the open file again. If it has errors, returns a page that lists them and changes nothing.
    pub(super) fn reload(&mut self) -> Result<Option<SideEffect>> {
        let nothing = || ScriptError::new("no file is open").help("`open` one first");
        let name = self.workspace.name().ok_or_else(nothing)?.to_owned();
        if self.workspace.runs_own_code() {
            return self.run_again(&name).map(|()| None);
        }
        match self.parse(self.workspace.find(&name)?) {
            Ok(script) => {
                let old = self.load_in_place(script, &name);
                self.workspace.keep_for_undo(old);
            }
            Err(errors) => return Ok(Some(self.show(Page::errors(&errors)))),
        }
        Ok(None)
    }

    fn load_in_place(&mut self, mut script: Script, name: &Path) -> ClosedScript {
        script.keep_seeds(self.timeline.all_lines());
        // Scores and answers are keyed by the question's content, so they carry over to the reloaded script.
        let marks = self.study.marks().clone();
        let old = self.replace_script(script, Some(name.into()));
        *self.study.marks_mut() = marks;
        if !old.timeline.lines().is_empty() {
            self.timeline.seek(old.timeline.place_in(&self.timeline));
        }
        let typed = if old.timeline.is_changed() { TYPED_LINES_GONE } else { "" };
        self.message.get_or_insert_with(|| {
            Feedback::success(format!("Reloaded {}.{typed}", files::display(name)))
        });
        old
    }

    /// Whether the lesson has a file that can change, and so [`Lesson::poll_file`] is to be called.
    pub fn is_watching(&self) -> bool {
        self.timeline.source().is_some_and(|source| source.stamp.is_some())
    }

    /// Reloads a changed file once two polls in a row have seen the same version, so that a half-written file
    /// is unlikely to be read. True if there is something new to show.
    pub fn poll_file(&mut self) -> bool {
        self.workspace.is_file_steady(&self.timeline) && self.follow_file()
    }

    /// Reloads the file if it has changed, or tells the user why it cannot. True if a redraw is needed.
    pub fn follow_file(&mut self) -> bool {
        let name = self.workspace.name().map(Path::to_owned);
        let (Some(path), Some(name)) = (self.timeline.path(), name) else { return false };
        // A reload that would interrupt the user waits for a later call.
        let is_occupied = self.study.is_solving() || self.prompt.is_in_use();
        if !self.is_watching() || is_occupied || !self.workspace.take_change(path) {
            return false;
        }
        if self.workspace.runs_own_code() {
            if let Err(error) = self.run_again(&name) {
                self.tell(Feedback::info(sentence!("Not run again: {}", error.sentence())));
            }
            return true;
        }
        match self.workspace.changed_script(path) {
            Ok(script) => {
                let old = self.load_in_place(script, &name);
                // Every save in an editor is a reload, so the old version is kept for `undo` only
                // if something was typed into it.
                if old.timeline.is_changed() {
                    self.workspace.keep_for_undo(old);
                }
            }
            Err(reason) => self.tell(Feedback::info(sentence!("Not reloaded: {}", reason))),
        }
        true
    }

    /// If the script has a syntax or wording error, starts editing its first bad line, and returns its end.
    pub(super) fn offer_bad_line(&mut self) -> Result<Option<Bookmark>> {
        let lines = self.timeline.lines();
        // Finding failures runs the whole lesson, so skip it unless some line could have such an error.
        let is_in_doubt =
            lines.iter().any(|it| it.is_unreadable() || it.command.may_be_misworded());
        let failures = is_in_doubt.then(|| rehearsal::failures(&self.timeline));
        let refused = failures.into_iter().flatten().filter(|it| it.is_refused).collect_vec();
        if !refused.iter().any(|failure| failure.is_misworded) {
            return Ok(None);
        }
        let FailedLine { nth, error, .. } = refused[0].clone();
        let (line, error) = lines[nth].line().holding(error);
        let number = line.number;
        let others = match refused.len() - 1 {
            0 => String::new(),
            1 => " One later line has an error too.".into(),
            count => format!(" {count} later lines have errors too."),
        };
        self.offer(EditedLine::numbered(number, &self.timeline)?);
        self.prompt.blame(error.span_in(self.prompt.text()));
        self.tell(Feedback::error(sentence!("Line {}: {}.{}", number, error.sentence(), others)));
        Ok(Some(Bookmark::end_of(nth + 1)))
    }

    /// Opens a script recorded from a student's code, at its first command. Its path is the code file's.
    pub fn watch(&mut self, recording: Script, watcher: Box<dyn Watcher>) {
        let name = recording.source.path.clone();
        self.load(recording, name);
        self.workspace.set_watcher(watcher);
        self.timeline.go_at_once(Bookmark::end_of(HEADING_LINES));
    }

    /// Runs every command again on the student's code that is being watched, and returns to the same step. If
    /// the code cannot be run, nothing changes.
    fn run_again(&mut self, name: &Path) -> Result<()> {
        self.workspace.find(name)?;
        let recording = self.workspace.record_again(&self.timeline)?;
        let place = if self.timeline.at_end() {
            Bookmark::end_of(recording.statements.len())
        } else {
            self.timeline.bookmark()
        };
        let old = self.replace_script(recording, Some(name.into()));
        let typed = if self.workspace.succeed(old, &self.timeline) { "" } else { TYPED_LINES_GONE };
        self.timeline.go_at_once(place);
        self.tell(Feedback::success(format!("Ran {} again.{typed}", files::display(name))));
        Ok(())
    }
}
