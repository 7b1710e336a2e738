//! The open script, its file, its recovery draft (an autosave), and earlier scripts kept for `undo`.

use std::collections::{BTreeMap, HashSet};
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};
use std::path::{Path, PathBuf};
use std::rc::Rc;
use std::{io, mem};

use super::study::Marks;
use super::{Host, PathKind, find_script};
use crate::common::cells::width;
use crate::common::files::{self, Files};
use crate::common::sentence::{Sentence, sentence};
use crate::common::settings::Settings;
use crate::engine::timeline::Timeline;
use crate::script::{
    self, Command, Context, Result, Script, ScriptError, Show, Source, Stamp, Statement,
    SyntaxErrors,
};

pub struct Workspace {
    host: Rc<dyn Host>,
    /// The settings that every script starts with.
    start: Settings,
    open: OpenScript,
    /// What `open` and `reload` have replaced, for `undo` to bring back.
    replaced: Vec<ClosedScript>,
    /// How many scripts have been opened.
    loads: usize,
    /// For each script with unsaved lines, keyed by script number: the result of writing its recovery draft.
    drafts: BTreeMap<usize, io::Result<()>>,
}

/// The state kept about an open script, apart from its timeline.
#[derive(Default)]
struct OpenScript {
    /// The name that `reload` opens.
    name: Option<PathBuf>,
    /// A serial number that identifies the script and its recovery draft. No number is used twice.
    number: usize,
    longest_caption: String,
    has_notes: bool,
    /// The version of the script's file that was last loaded, saved or rejected.
    handled: Option<Stamp>,
    /// The version of the script's file that the last poll found.
    seen: Option<Stamp>,
    /// Whether the script's text is in no file, as for a recovered draft.
    is_unsaved: bool,
    is_recovered: bool,
    /// The files that the script was read from or saved to, each with a hash of its text at that time.
    files: Vec<(PathBuf, u64)>,
    /// Runs typed commands on a student's code, if the open file was opened by `heapstep watch`.
    watcher: Option<Box<dyn Watcher>>,
}

/// A script that was replaced by opening another, kept as the user left it so that `undo` can restore it.
pub struct ClosedScript {
    pub timeline: Timeline,
    marks: Marks,
    script: OpenScript,
}

/// Runs commands on a file of source code, and returns script lines that replay what the code did.
pub trait Watcher {
    /// Runs the `typed` lines, which follow the `earlier` ones, and returns the lines that replay them.
    fn run(
        &mut self,
        earlier: &[Statement<'static>],
        typed: Vec<Statement<'static>>,
    ) -> Result<Vec<Statement<'static>>>;
    /// Runs the same commands on the code file's current contents, and returns the whole new script.
    fn run_again(&mut self, lines: &[&Statement<'static>]) -> Result<Source>;
    /// Whether `run_again` repeats the typed commands. False for a program that makes its own calls.
    fn repeats_commands(&self) -> bool;
}

impl OpenScript {
    fn of(script: &Script, name: Option<PathBuf>) -> Self {
        let captions = script.statements.iter().filter_map(Statement::caption);
        let is_note = |line: &Statement<'_>| {
            matches!(line.command, Command::Show(Show::Note(_) | Show::Code(_)))
        };
        Self {
            name,
            longest_caption: captions.max_by_key(|text| width(text)).unwrap_or_default().into(),
            has_notes: script.statements.iter().any(is_note),
            handled: script.source.stamp,
            seen: script.source.stamp,
            files: Vec::from_iter(script.source.path.clone().map(|it| (it, hash(&script.source)))),
            ..Self::default()
        }
    }
}

impl Workspace {
    pub fn new(host: Rc<dyn Host>, start: Settings) -> Self {
        let (open, replaced, drafts) = Default::default();
        Self { host, start, open, replaced, loads: 0, drafts }
    }

    pub fn name(&self) -> Option<&Path> {
        self.open.name.as_deref()
    }

    /// A number that is different for each script that has been opened.
    pub fn script_number(&self) -> usize {
        self.open.number
    }

    pub fn longest_caption(&self) -> &str {
        &self.open.longest_caption
    }

    /// Whether any line of the script shows a note or a listing.
    pub fn has_notes(&self) -> bool {
        self.open.has_notes
    }

    /// Parses a whole script, independently of the lines on view.
    pub fn parse(&self, source: Source) -> Result<Script, SyntaxErrors> {
        Script::parse(source, Context::new(self.start), || self.host.seed())
    }

    /// Like `parse`, but keeps a line that has an error, so that the user can correct it.
    pub fn parse_leniently(&self, source: Source) -> Result<Script> {
        let script = Script::parse_leniently(source, Context::new(self.start), || self.host.seed());
        script.map_err(|mut errors| errors.0.swap_remove(0).error)
    }

    /// Parses a typed line that follows the `earlier` ones, and picks a random seed where it gives none.
    pub fn read_typed(
        &self,
        line: &str,
        earlier: &[Statement<'static>],
    ) -> Result<Vec<Statement<'static>>> {
        let mut statements =
            script::read_typed(line, &Statement::context_after(earlier, self.start))?;
        for statement in &mut statements {
            statement.fix_seed(|| self.host.seed());
        }
        Ok(statements)
    }

    /// Replaces `timeline` with a new one for `script`. Returns the old script, with `marks` as its scores.
    pub fn open(
        &mut self,
        script: Script,
        name: Option<PathBuf>,
        timeline: &mut Timeline,
        marks: Marks,
    ) -> ClosedScript {
        self.loads += 1;
        let open = OpenScript { number: self.loads, ..OpenScript::of(&script, name) };
        let timeline = mem::replace(timeline, Timeline::of_script(script, self.start).gradual());
        ClosedScript { timeline, marks, script: mem::replace(&mut self.open, open) }
    }

    /// Closes the script and opens no other.
    #[cfg(any(test, target_family = "wasm"))]
    pub fn close(&mut self, timeline: &mut Timeline) {
        self.loads += 1;
        self.open = OpenScript { number: self.loads, ..OpenScript::default() };
        *timeline = Timeline::new(self.start).gradual();
    }

    pub fn keep_for_undo(&mut self, closed: ClosedScript) {
        if !closed.timeline.lines().is_empty() {
            self.replaced.push(closed);
        }
    }

    /// Goes back to the script that was replaced last, if there is one.
    pub fn undo(&mut self) -> Option<(Timeline, Marks)> {
        let ClosedScript { timeline, marks, mut script } = self.replaced.pop()?;
        // When undoing to an earlier recording of the same code, keep watching that code.
        if script.name == self.open.name && script.watcher.is_none() {
            script.watcher = self.open.watcher.take();
        }
        self.open = script;
        Some((timeline, marks))
    }

    /// Writes unsaved work to the recovery draft. A failure is reported only on quitting, so that it does not
    /// interrupt a lecture.
    pub fn keep_draft(&mut self, timeline: &Timeline, block: Option<String>) {
        let is_due = self.open.is_unsaved || block.is_some();
        let text = timeline.to_draft().or_else(|| is_due.then(|| timeline.to_script(|_| false)));
        let Some(mut text) = text else { return self.drop_draft(self.open.number) };
        if let Some(block) = block {
            text.extend(["\n", &block, "\n"]);
        }
        let number = self.open.number;
        self.drafts.insert(number, self.host.keep_draft(number, Some(&text)));
    }

    /// Marks the script as a draft recovered from an earlier run. False if it could not be stored again.
    pub fn take_up_draft(&mut self, timeline: &Timeline) -> bool {
        self.open.is_recovered = true;
        self.keep_as_draft(timeline)
    }

    /// Counts the script's own text as unsaved work. False if no draft of it could be kept.
    fn keep_as_draft(&mut self, timeline: &Timeline) -> bool {
        self.open.is_unsaved = true;
        self.keep_draft(timeline, None);
        self.drafts[&self.open.number].is_ok()
    }

    fn drop_draft(&mut self, number: usize) {
        if self.drafts.remove(&number).is_some() {
            // The error is ignored because no work is lost if the draft stays.
            let _ = self.host.keep_draft(number, None);
        }
    }

    /// What to say on quitting, if anything is unsaved.
    pub fn exit_message(&self) -> Option<String> {
        Some(match self.drafts.values().next_back()? {
            Ok(()) => "What you typed is kept: `heapstep --recover` reopens it.".into(),
            Err(error) => format!("What you typed could not be kept for --recover: {error}"),
        })
    }

    /// Records that the lesson has been saved to these files, and removes its recovery draft.
    pub fn note_saved(&mut self, files: &Files, timeline: &Timeline) {
        self.open.is_unsaved = false;
        self.drop_draft(self.open.number);
        for (path, script) in &files.contents {
            self.open.files.retain(|(known, _)| !self.host.is_same_file(known, path));
            let saved = Source::new("", script.text());
            self.open.files.push((path.clone(), hash(&saved)));
        }
        // If the save overwrote the open file, record its new version so that it does not trigger a reload.
        if let Some(open) = timeline.path()
            && files.paths().any(|path| self.host.is_same_file(open, path))
        {
            self.open.handled = self.host.stamp(open);
        }
    }

    /// Why saving `script` over this file would lose someone's work, if it would.
    pub fn conflict(&self, path: &Path, script: &str) -> Option<&'static str> {
        let known = self.open.files.iter().find(|(known, _)| self.host.is_same_file(known, path));
        if (known.is_none() && !self.open.is_recovered) || self.host.entry(path) != PathKind::File {
            return None;
        }
        let file = self.host.read(path);
        if let Some(&(_, was)) = known {
            let is_same = file.is_ok_and(|file| hash(&file) == was);
            return (!is_same).then_some("has changed outside heapstep");
        }
        // A recovered draft has no hash of its file, so check that it contains every line of the file.
        let lines: HashSet<&str> =
            script.lines().map(|line| line.trim_start_matches("# ")).collect();
        let is_kept = |line: &str| line.is_empty() || lines.contains(line.trim_start_matches("# "));
        let is_covered = file.is_ok_and(|file| file.text.lines().all(is_kept));
        (!is_covered).then_some("has lines that this lesson lacks")
    }

    /// Reads a script file or a built-in sample during a session. Pipes and devices are rejected.
    pub fn find(&self, name: &Path) -> Result<Source> {
        // Reading a pipe waits for whoever writes to it, and until then no key would work.
        if self.host.entry(name) == PathKind::Special {
            let name = files::display(name);
            return Err(ScriptError::new(sentence!("{} is not a regular file", name)));
        }
        Ok(find_script(&*self.host, name)?)
    }

    /// Polls the open file. True if the last poll found the same version.
    pub fn is_file_steady(&mut self, timeline: &Timeline) -> bool {
        let stamp = timeline.path().and_then(|path| self.host.stamp(path));
        mem::replace(&mut self.open.seen, stamp) == stamp
    }

    /// Whether the open file has changed since it was last handled. Marks the change as handled.
    pub fn take_change(&mut self, path: &Path) -> bool {
        let stamp = self.host.stamp(path);
        mem::replace(&mut self.open.handled, stamp) != stamp
    }

    /// The new version of the open file, or the reason why it should not be loaded automatically.
    pub fn changed_script(&self, path: &Path) -> Result<Script, Sentence> {
        let name = files::display(path);
        if self.drafts.contains_key(&self.open.number) {
            return Err(sentence!(
                "{} has changed, but what you typed is not saved. `reload` opens it anyway.",
                name
            ));
        }
        let source = self.find(path).map_err(|error| error.sentence())?;
        match self.parse(source) {
            Ok(script) if script.statements.is_empty() => {
                Err(sentence!("{} has no commands.", name))
            }
            Ok(script) => Ok(script),
            Err(errors) => Err(errors.0[0].in_brief()),
        }
    }

    pub fn runs_own_code(&self) -> bool {
        self.open.watcher.is_some()
    }

    pub fn set_watcher(&mut self, watcher: Box<dyn Watcher>) {
        self.open.watcher = Some(watcher);
    }

    /// Runs the timeline's commands on the current version of the student's code, and returns the new script.
    pub fn record_again(&mut self, timeline: &Timeline) -> Result<Script> {
        let watcher = self.open.watcher.as_mut().expect("only watched code is recorded again");
        let source = watcher.run_again(&timeline.all_lines().collect::<Vec<_>>())?;
        self.parse_leniently(source)
    }

    /// After the student's code is run again, moves the watcher from the `old` script to the new, and the draft
    /// too. Returns false if typed lines were not repeated; `old` and its draft are then kept for `undo`.
    pub fn succeed(&mut self, mut old: ClosedScript, timeline: &Timeline) -> bool {
        self.open.watcher = old.script.watcher.take();
        let repeats = self.open.watcher.as_ref().is_some_and(|it| it.repeats_commands());
        if !repeats && old.timeline.is_changed() {
            self.keep_for_undo(old);
            return false;
        }
        if self.drafts.contains_key(&old.script.number) && self.keep_as_draft(timeline) {
            self.drop_draft(old.script.number);
        }
        true
    }

    /// If a student's code is being watched, the recording of it running `typed`; otherwise `typed` itself.
    pub fn as_watched(
        &mut self,
        typed: Vec<Statement<'static>>,
        timeline: &Timeline,
    ) -> Result<Vec<Statement<'static>>> {
        match &mut self.open.watcher {
            Some(watcher) => watcher.run(&timeline.lines()[..timeline.fork()], typed),
            None => Ok(typed),
        }
    }
}

fn hash(source: &Source) -> u64 {
    BuildHasherDefault::<DefaultHasher>::default().hash_one(&source.text)
}
