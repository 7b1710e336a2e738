//! Opening a script, and reading it again when its file changes.

use std::mem;
use std::path::{Path, PathBuf};

use super::study::{Feedback, Marks};
use super::{Effect, Lesson, OpenScript, Page, find_script};
use crate::common::cells::width;
use crate::common::files;
use crate::common::sentence::{Sentence, sentence};
use crate::engine::timeline::Timeline;
use crate::script::samples::Sample;
use crate::script::{
    Command, Configure, Context, Diagnostic, Result, Script, ScriptError, Show, Source, Statement,
    SyntaxErrors,
};

impl Lesson {
    /// Reads a script that stands by itself.
    pub fn parse(&self, source: Source) -> Result<Script, SyntaxErrors> {
        Script::parse(source, Context::new(self.options.start), || self.host.seed())
    }

    /// The same, but a line with an error is kept, so that it can be corrected here.
    pub fn parse_leniently(&self, source: Source) -> Result<Script> {
        let script =
            Script::parse_leniently(source, Context::new(self.options.start), || self.host.seed());
        script.map_err(|mut errors| errors.0.swap_remove(0).error)
    }

    /// Shows a script at its start. `name` is how to find it again.
    pub fn load(&mut self, script: Script, name: Option<PathBuf>) {
        self.leave_step();
        self.prompt.stop_editing();
        self.study.stop_practice();
        self.mention(&script.remarks);
        self.loads += 1;
        self.typed.view = None;
        let captions = script.statements.iter().filter_map(Statement::caption);
        let longest_caption = captions.max_by_key(|text| width(text)).unwrap_or_default().into();
        let (number, stamp) = (self.loads, script.source.stamp);
        let is_note = |line: &Statement<'_>| {
            matches!(line.command, Command::Show(Show::Note(_) | Show::Code(_)))
        };
        let has_notes = script.statements.iter().any(is_note);
        let opened = OpenScript {
            name,
            number,
            longest_caption,
            has_notes,
            handled: stamp,
            seen: stamp,
            ..OpenScript::default()
        };
        let mut timeline = Timeline::of_script(script, self.options.start).gradual();
        timeline.language = self.options.language;
        let old = (
            mem::replace(&mut self.timeline, timeline),
            mem::replace(&mut self.opened, opened),
            self.study.replace_marks(Marks::default()),
        );
        self.replaced.extend((!old.0.lines().is_empty()).then_some(old));
    }

    /// Leaves no script at all. Its number is not used again, since a host may keep work under it.
    #[cfg(any(test, target_family = "wasm"))]
    pub fn close_script(&mut self) {
        self.leave_step();
        self.loads += 1;
        self.timeline = Timeline::new(self.options.start).gradual();
        self.study.replace_marks(Marks::default());
        self.opened = OpenScript { number: self.loads, ..OpenScript::default() };
    }

    /// Opens a lesson that was picked from the list.
    pub fn open_sample(&mut self, sample: &Sample) -> Option<Effect> {
        self.show_error(|lesson| lesson.open_source(sample.source(), None).map(|()| None))
    }

    pub(super) fn open(&mut self, name: &Path) -> Result<()> {
        self.open_source(find_script(&*self.host, name)?, Some(name.into()))
    }

    /// A line with an error is offered for editing, and the rest of the script opens all the same.
    pub fn open_source(&mut self, source: Source, name: Option<PathBuf>) -> Result<()> {
        self.load(self.parse_leniently(source)?, name);
        if let Some(bad_line) = self.offer_bad_line()? {
            self.timeline.seek(bad_line);
        } else if let [Statement { command: Command::Configure(Configure::Graph(_)), .. }] =
            self.timeline.lines()
        {
            // A file of edges has nothing to step through, and is opened to be searched.
            self.timeline.forward();
        }
        Ok(())
    }

    /// Opens a file that was picked or dropped. The one that is open already keeps its place.
    pub(super) fn receive(&mut self, name: &Path) -> Result<Option<Effect>> {
        if self.opened.name.as_deref() == Some(name) {
            return self.reload();
        }
        self.open(name).map(|()| None)
    }

    /// Shows the gravest of a script's notes and warnings.
    pub(super) fn mention(&mut self, remarks: &[Diagnostic]) {
        let gravest = remarks.iter().max_by_key(|remark| remark.severity);
        self.message = gravest.map(|remark| Feedback::info(remark.one_line()));
    }

    /// If the file has errors, the effect shows them, and nothing else has changed.
    pub(super) fn reload(&mut self) -> Result<Option<Effect>> {
        let nothing = || ScriptError::new("no file is open").help("`open` one first");
        let name = self.opened.name.clone().ok_or_else(nothing)?;
        if self.opened.watcher.is_some() {
            return self.run_again(&name).map(|()| None);
        }
        match self.parse(find_script(&*self.host, &name)?) {
            Ok(script) => self.load_in_place(script, &name),
            Err(errors) => return Ok(Some(self.show(Page::errors(&errors)))),
        }
        Ok(None)
    }

    fn load_in_place(&mut self, mut script: Script, name: &Path) {
        let (was_typed_in, kept) = (self.timeline.is_changed(), self.replaced.len());
        script.keep_seeds(self.timeline.all_lines());
        self.load(script, Some(name.into()));
        if let Some((old, ..)) = self.replaced.get(kept) {
            self.timeline.seek(old.place_in(&self.timeline));
        }
        let typed =
            if was_typed_in { " The typed lines are gone; undo brings them back." } else { "" };
        self.message.get_or_insert_with(|| {
            Feedback::success(format!("Reloaded {}.{typed}", files::display(name)))
        });
    }

    /// Whether the lesson has a file that can change, and so [`Lesson::poll_file`] is to be called.
    pub fn is_watching(&self) -> bool {
        self.timeline.source().is_some_and(|source| source.stamp.is_some())
    }

    /// Follows a change to the file once two polls in a row have seen it, by when whoever is writing
    /// it has most likely finished. True if there is something new to show.
    pub fn poll_file(&mut self) -> bool {
        let stamp = self.timeline.path().and_then(|path| self.host.stamp(path));
        mem::replace(&mut self.opened.seen, stamp) == stamp && self.follow_file()
    }

    /// Reloads the file if it has changed, or says why not. True if there is something new to show.
    pub fn follow_file(&mut self) -> bool {
        let (Some(path), Some(name)) = (self.timeline.path(), self.opened.name.clone()) else {
            return false;
        };
        let stamp = self.host.stamp(path);
        if !self.is_watching()
            || self.is_occupied()
            || mem::replace(&mut self.opened.handled, stamp) == stamp
        {
            return false;
        }
        if self.opened.watcher.is_some() {
            if let Err(error) = self.run_again(&name) {
                self.tell(Feedback::info(sentence!("Not run again: {}", error.sentence())));
            }
            return true;
        }
        match self.changed_script(path) {
            Ok(script) => {
                // An editor may write the file all day, and has an undo of its own.
                let kept = self.replaced.len() + usize::from(self.timeline.is_changed());
                self.load_in_place(script, &name);
                self.replaced.truncate(kept);
            }
            Err(reason) => self.tell(Feedback::info(sentence!("Not reloaded: {}", reason))),
        }
        true
    }

    /// Whether a reload would interrupt something, and so must wait.
    fn is_occupied(&self) -> bool {
        self.study.is_solving() || self.prompt.is_in_use()
    }

    fn changed_script(&self, path: &Path) -> Result<Script, Sentence> {
        let name = files::display(path);
        if self.drafts.contains_key(&self.opened.number) {
            return Err(sentence!(
                "{} has changed, but what you typed is not saved. `reload` opens it anyway.",
                name
            ));
        }
        let source = self.host.read(path).map_err(|error| error.to_string())?;
        match self.parse(source) {
            Ok(script) if script.statements.is_empty() => {
                Err(sentence!("{} has no commands.", name))
            }
            Ok(script) => Ok(script),
            Err(errors) => Err(errors.0[0].in_brief()),
        }
    }
}
