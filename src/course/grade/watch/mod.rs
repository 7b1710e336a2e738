//! `heapstep watch`: a student's own code, recorded as a lesson.

mod commands;
mod heapq;
pub(super) mod recorder;
mod session;
mod sizing;
mod steps;

use std::fs;
use std::path::PathBuf;

use itertools::Itertools;
use recorder::heading;
use session::{History, WatchSession};
use thiserror::Error;

use super::Given;
use super::class::SourceFile;
use super::finder::{Finder, Opened};
use super::subject::Ungradable;
use crate::common::files;
use crate::common::limits::LISTING_LINES;
use crate::common::settings::Changes;
use crate::lesson::Watcher;
use crate::script::{
    self, Command, Configure, Context, Diagnostic, Mutation, Script, ScriptError, Severity, Show,
    Source, Stamp, Statement, SyntaxErrors,
};

pub struct Watch {
    path: PathBuf,
    given: Given,
    /// The script of calls to make on a heap class, or the standard input for a `heapq` program.
    input: Source,
    /// The loaded heap class. `None` if the file is a `heapq` program, which is run from start to end.
    session: Option<WatchSession>,
    /// Whether the latest recording has a call that did not return, or is of a program that did not end.
    pub has_stopped: bool,
    /// Why the recording of a `heapq` program was cut short, if it was.
    pub early_end: Option<String>,
}

#[derive(Debug, Error)]
pub enum WatchError {
    #[error(transparent)]
    Script(#[from] SyntaxErrors),
    #[error("cannot watch {0}")]
    File(String),
}

impl Watch {
    pub fn new(path: PathBuf, given: Given, input: Source) -> Self {
        Self { path, given, input, session: None, has_stopped: false, early_end: None }
    }

    /// Records the input as a lesson. With `is_whole`, the calls after a crash are kept, marked as not run.
    pub fn start(&mut self, is_whole: bool) -> Result<Source, WatchError> {
        let input = self.input.clone();
        self.lesson(|session| {
            let start = session.abilities.settings;
            let script = Script::parse(input, Context::new(start), || 0)?;
            let (mut lines, mut history) = (Vec::new(), History::default());
            for line in &script.statements {
                let at_line = |error| {
                    SyntaxErrors(vec![Diagnostic::new(
                        Severity::Error,
                        &script.source.name,
                        line.line(),
                        error,
                    )])
                };
                lines.extend(session.run(line, &mut history).map_err(at_line)?);
                if let Some(stop) = lines.iter().position(is_stopped).filter(|_| !is_whole) {
                    lines.truncate(stop + 1);
                    break;
                }
            }
            Ok(lines)
        })
    }

    /// Reloads the file and records it as a lesson. If loading or `calls` fails, the previous class is kept.
    fn lesson(
        &mut self,
        calls: impl FnOnce(&mut WatchSession) -> Result<Vec<Statement<'static>>, WatchError>,
    ) -> Result<Source, WatchError> {
        let name = files::display(&self.path);
        let refuse = |cause: Ungradable| WatchError::File(format!("{name}: {cause}"));
        let stamp = fs::metadata(&self.path).ok().as_ref().and_then(Stamp::of);
        let file = SourceFile::open(&self.path, None).map_err(refuse)?;
        let title = format!(
            "A recorded run of {}",
            files::display(self.path.file_name().unwrap_or_default().as_ref())
        );
        let text = if let Some(mut session) = self.load(&file).map_err(refuse)? {
            let lines = calls(&mut session)?;
            let start = format!("new {}", session.abilities.settings);
            (self.session, self.has_stopped) = (Some(session), lines.iter().any(is_stopped));
            heading(&title, &start, &file.text)
                + &lines.iter().map(|line| format!("{}\n", line.text)).join("")
        } else {
            let Changes { direction, base, arity, .. } = self.given.settings;
            if (direction, base, arity) != (None, None, None) {
                let cause =
                    "--min, --max, --base and --arity are for a heap class, and it has none";
                return Err(refuse(Ungradable(cause.into())));
            }
            let run = heapq::run(&file, &self.input.text, &self.given).map_err(refuse)?;
            (self.session, self.has_stopped, self.early_end) = (None, run.stop.is_some(), run.stop);
            heading(&title, "new min base 0 like python", &file.text) + &run.lines.join("\n") + "\n"
        };
        Ok(Source { path: Some(self.path.clone()), stamp, ..Source::new(&name, text) })
    }

    /// Loads the file's heap class. `None` if the file is instead to be run whole, as a `heapq` program.
    fn load(&self, file: &SourceFile) -> Result<Option<WatchSession>, Ungradable> {
        let source = &file.text;
        if source.lines().count() > LISTING_LINES {
            return Err(Ungradable(format!("a watched file has at most {LISTING_LINES} lines")));
        }
        let uses_heapq = files::ending(&self.path) == "py" && source.contains("heapq");
        if uses_heapq && !source.contains("class ") {
            return Ok(None);
        }
        match Finder::open(file, &self.given)? {
            Opened::Heap(finder) => WatchSession::new(*finder, &self.given).map(Some),
            Opened::NoHeap(_) if uses_heapq => Ok(None),
            Opened::NoHeap(refusal) => Err(refusal),
        }
    }

    /// The message that invites the user to type a first command for the loaded class.
    pub fn greeting(&self) -> Option<String> {
        let WatchSession { abilities, has_array, .. } = self.session.as_ref()?;
        let unseen = if *has_array { "" } else { " Its array was not found; --array names it." };
        let how = if self.given.runner.is_confined() { "" } else { " unconfined" };
        Some(format!("Type insert 5 or pop, and {} runs it{how}.{unseen}", abilities.name))
    }
}

fn is_stopped(line: &Statement<'_>) -> bool {
    matches!(&line.command, Command::Mutate(Mutation::Ran(call)) if call.stop().is_some())
}

impl Watcher for Watch {
    fn run(
        &mut self,
        earlier: &[Statement<'static>],
        typed: Vec<Statement<'static>>,
    ) -> script::Result<Vec<Statement<'static>>> {
        let Some(session) = &mut self.session else { return Ok(typed) };
        let mut history = session.history(earlier)?;
        typed.iter().map(|line| session.run(line, &mut history)).flatten_ok().collect()
    }

    fn repeats_commands(&self) -> bool {
        self.session.is_some()
    }

    fn run_again(&mut self, lines: &[&Statement<'static>]) -> script::Result<Source> {
        let is_heading = |line: &&&Statement<'_>| {
            matches!(
                line.command,
                Command::Configure(Configure::New(_)) | Command::Show(Show::Code(_))
            )
        };
        let calls = |session: &mut WatchSession| {
            let mut history = History::default();
            let lines = lines
                .iter()
                .filter(|line| !is_heading(line))
                .map(|line| session.run(line, &mut history));
            lines
                .flatten_ok()
                .try_collect()
                .map_err(|error: ScriptError| WatchError::File(error.to_string()))
        };
        self.lesson(calls).map_err(|error| match error {
            WatchError::File(cause) => ScriptError::new(cause.replace('\n', " ")),
            WatchError::Script(errors) => errors.into(),
        })
    }
}
