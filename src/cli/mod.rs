//! Arguments in, exit status out.

mod arguments;
mod failure;
mod grade;
mod session;

use std::io::{self, BufWriter, IsTerminal, Write};
use std::path::Path;
use std::process::ExitCode;

use arguments::{Action, Cli, ExportArgs, WorksheetArgs};
use clap::{CommandFactory, Parser};
use failure::Failure;
use itertools::Itertools;
use session::Session;
use strum::VariantArray;

use crate::export::{self, ExportError, Scope, Topic, Worksheet};
use crate::files::{self, Files};
use crate::host::{System, fresh_seed, is_standard_input};
use crate::lesson::{Host, find_script};
use crate::run::{self, Detail, Options, Status};
use crate::samples::{GROUPS, Sample};
use crate::script::{Script, Source};
use crate::settings::{Changes, Settings};
use crate::timeline::Timeline;

/// Runs the `heapstep` program with the arguments of this process.
#[must_use]
pub fn main() -> ExitCode {
    // For bugs only: it writes colour codes even into a pipe, so users' errors go round it.
    let _ = color_eyre::install();
    let status = match Cli::parse().execute() {
        Ok(status) => status,
        Err(Failure::Output(error)) if error.kind() == io::ErrorKind::BrokenPipe => Status::Success,
        Err(failure) => {
            let label = if matches!(failure, Failure::Syntax(_)) { "" } else { "error: " };
            tell(&format!("{label}{failure}"));
            Status::BadInput
        }
    };
    ExitCode::from(status as u8)
}

impl Cli {
    fn execute(self) -> Result<Status, Failure> {
        let start = self.heap.settings()?;
        let session = || Session::new(start, &self.screen);
        let mut out = BufWriter::new(io::stdout());
        if let (Some(script), Some(_)) = (&self.script, &self.action) {
            return Err(Failure::ScriptFirst(files::display(script)));
        }
        match self.action {
            None if self.recover => session().recover()?,
            None => session().open(self.script)?,
            Some(Action::Practice { topic, items, seed }) => {
                let seed = seed.map(|seed| format!("seed {seed}"));
                let mut words = ["practice".into(), topic].into_iter().chain(items).chain(seed);
                session().practise(&words.join(" "))?;
            }
            Some(Action::Export(arguments)) => return export(&arguments, start),
            Some(Action::Grade(_)) if start != start.binary() || start.fifo => {
                return Err(Failure::GradeKind);
            }
            Some(Action::Grade(arguments)) => {
                return grade::grade(arguments, Changes { like: None, ..self.heap.changes() });
            }
            Some(Action::Worksheet(arguments)) => worksheet(arguments, start)?,
            Some(Action::Run { script, trace, json }) => {
                let detail = if json {
                    Detail::Json
                } else if trace {
                    Detail::Trace
                } else {
                    Detail::Output
                };
                let options = Options { start, detail, seed: fresh_seed };
                return Ok(run::run(&source(script.as_deref())?, options, out, io::stderr())?);
            }
            Some(Action::Samples { name: Some(name) }) => {
                out.write_all(Sample::named(&name)?.text.as_bytes())?;
            }
            Some(Action::Samples { name: None }) => {
                // A program that reads the list gets one lesson a line, and nothing else.
                let has_headings = io::stdout().is_terminal();
                for (heading, samples) in GROUPS {
                    if has_headings {
                        writeln!(out, "{heading}")?;
                    }
                    for sample in *samples {
                        writeln!(
                            out,
                            "{}{}",
                            if has_headings { "  " } else { "" },
                            sample.listing()
                        )?;
                    }
                }
            }
            Some(Action::Completions { shell }) => {
                // The generator panics if a write fails, so it is given memory to write to.
                let mut script = Vec::new();
                clap_complete::generate(shell, &mut Self::command(), "heapstep", &mut script);
                out.write_all(&script)?;
            }
        }
        out.flush()?;
        Ok(Status::Success)
    }
}

/// Writes a line to standard error, which may have been closed.
fn tell(line: &str) {
    let _ = writeln!(io::stderr(), "{line}");
}

/// The named script, or standard input for none or `-`.
fn source(name: Option<&Path>) -> Result<Source, Failure> {
    if let Some(name) = name.filter(|&name| name != Path::new("-")) {
        return Ok(find_script(&System::default(), name)?);
    }
    if io::stdin().is_terminal() {
        tell("note: reading the script from the keyboard; Ctrl-D ends it");
    }
    Ok(Source::read("<stdin>", io::stdin().lock(), 0)?)
}

fn export(arguments: &ExportArgs, start: Settings) -> Result<Status, Failure> {
    let source = source(Some(&arguments.script))?;
    // A run reports errors, warnings and failed expectations just as `heapstep run` does.
    let options = Options { start, detail: Detail::Output, seed: fresh_seed };
    let status = run::run(&source, options, io::sink(), io::stderr())?;
    if status != Status::BadInput {
        let mut timeline = Timeline::of_script(Script::parse(source, fresh_seed)?, start);
        let scope = Scope::Script { step: arguments.step, each: arguments.each };
        let (system, files) =
            (System::default(), export::export(&mut timeline, &arguments.output, scope)?);
        let is_script = |path: &&Path| match timeline.path() {
            Some(script) => system.is_same_file(script, path),
            None => arguments.script == Path::new("-") && is_standard_input(path),
        };
        if let Some(path) = files.paths().find(is_script) {
            return Err(ExportError::OverScript(path.into()).into());
        }
        write(&files, arguments.force)?;
        export::leftovers(&files, &arguments.output, |folder| system.list(folder))
            .inspect(|warning| tell(&format!("warning: {warning}")));
    }
    Ok(status)
}

fn worksheet(arguments: WorksheetArgs, settings: Settings) -> Result<(), Failure> {
    let WorksheetArgs { seed, questions, topics, output, answers, force } = arguments;
    if settings != settings.binary() {
        return Err(Failure::WorksheetKind);
    }
    if answers.as_ref().is_some_and(|answers| System::default().is_same_file(answers, &output)) {
        return Err(Failure::SheetIsKey);
    }
    let topics = if topics.is_empty() { Topic::VARIANTS.into() } else { topics };
    let worksheet =
        Worksheet { seed, questions: questions.unwrap_or(topics.len()), topics, settings };
    write(&worksheet.files(&output, answers.as_deref())?, force)
}

fn refuse_existing<'a>(
    mut paths: impl Iterator<Item = &'a Path>,
    force: bool,
) -> Result<(), Failure> {
    let existing = paths.find(|path| path.symlink_metadata().is_ok() && !force);
    existing.map_or(Ok(()), |path| Err(Failure::Exists(files::display(path))))
}

fn write(files: &Files, force: bool) -> Result<(), Failure> {
    refuse_existing(files.paths(), force)?;
    System::default().write(files)?;
    tell(&format!("wrote {}", files.names()));
    Ok(())
}
