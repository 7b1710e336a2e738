//! Arguments in, exit status out.

mod arguments;

use std::fmt::Display;
use std::io::{self, BufWriter, IsTerminal, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use arguments::{Action, Cli, ExportArgs, WorksheetArgs};
use clap::{CommandFactory, Parser};

use crate::export::{self, Files, Scope, Topic, Worksheet};
use crate::files;
use crate::run::{self, Detail, Status};
use crate::samples::{self, SAMPLES, Sample};
use crate::script::{self, Command, Diagnostic, Line, Problem, Script, Severity, Source};
use crate::settings::{Named, Settings};
use crate::timeline::Timeline;
use crate::ui::{self, App};

/// What ends the program early. Either way the exit status is 2, but for a closed pipe.
enum Failure {
    /// Ready to print.
    Report(String),
    Output(io::Error),
}

impl From<io::Error> for Failure {
    fn from(error: io::Error) -> Self {
        Self::Output(error)
    }
}

impl From<String> for Failure {
    fn from(message: String) -> Self {
        Self::Report(format!("error: {message}"))
    }
}

/// Runs the `heapstep` program with the arguments of this process.
#[must_use]
pub fn main() -> ExitCode {
    // For bugs only: it writes colour codes even into a pipe, so users' errors go round it.
    let _ = color_eyre::install();
    let complain = |report: &dyn Display| {
        let _ = writeln!(io::stderr(), "{report}");
        Status::BadInput
    };
    let status = match Cli::parse().execute() {
        Ok(status) => status,
        Err(Failure::Output(error)) if error.kind() == io::ErrorKind::BrokenPipe => Status::Success,
        Err(Failure::Output(error)) => {
            complain(&format_args!("error: cannot write the output: {error}"))
        }
        Err(Failure::Report(report)) => complain(&report),
    };
    ExitCode::from(status as u8)
}

impl Cli {
    fn execute(self) -> Result<Status, Failure> {
        let start = self.heap.settings()?;
        let app = || App::new(start, self.look.look());
        let mut out = BufWriter::new(io::stdout());
        if let (Some(script), Some(_)) = (&self.script, &self.action) {
            return Err(format!("put {} after the subcommand", files::display(script)).into());
        }
        match self.action {
            None => open(app(), self.script)?,
            Some(Action::Practice { topic, items, seed }) => {
                let seed = seed.map(|seed| format!("seed {seed}"));
                practise(
                    app(),
                    &["practice".into(), topic]
                        .into_iter()
                        .chain(items)
                        .chain(seed)
                        .collect::<Vec<_>>()
                        .join(" "),
                )?;
            }
            Some(Action::Export(arguments)) => return export(&arguments, start),
            Some(Action::Worksheet(arguments)) => worksheet(arguments, start)?,
            Some(Action::Run { script, trace, json }) => {
                let detail = if json {
                    Detail::Json
                } else if trace {
                    Detail::Trace
                } else {
                    Detail::Output
                };
                let (status, engine) =
                    run::run(&source(script.as_deref())?, start, detail, out, io::stderr())?;
                // The process is about to end, and freeing each item takes a tenth of a long run.
                std::mem::forget(engine);
                return Ok(status);
            }
            Some(Action::Samples { name: Some(name) }) => {
                out.write_all(Sample::named(&name)?.text.as_bytes())?;
            }
            Some(Action::Samples { name: None }) => {
                for sample in SAMPLES {
                    writeln!(out, "{:<15}{}", sample.name, sample.summary())?;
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

/// The named script, or standard input for none or `-`.
fn source(name: Option<&Path>) -> Result<Source, String> {
    if let Some(name) = name.filter(|&name| name != Path::new("-")) {
        return samples::find(name);
    }
    if io::stdin().is_terminal() {
        let _ =
            writeln!(io::stderr(), "note: reading the script from the keyboard; Ctrl-D ends it");
    }
    Source::from_stdin()
}

fn parse(source: Source) -> Result<Script, Failure> {
    Script::parse(source).map_err(|errors| Failure::Report(run::report(&errors)))
}

fn require_terminal(advice: &str) -> Result<(), String> {
    if io::stdout().is_terminal() {
        Ok(())
    } else {
        Err(format!("there is no terminal to draw on{advice}"))
    }
}

fn show(app: App) -> Result<(), Failure> {
    ui::run(app).map_err(|error| {
        format!("cannot use the terminal: {error}; `heapstep run` needs none").into()
    })
}

/// Opens the screen on the named script, on one that is piped in, or on an empty heap.
fn open(mut app: App, name: Option<PathBuf>) -> Result<(), Failure> {
    let named = name.as_deref().map_or("FILE".into(), files::display);
    require_terminal(&format!("; use `heapstep run {named}` to print a script's output"))?;
    ui::prefer_small_pages();
    if name.is_some() || !io::stdin().is_terminal() {
        app.load(parse(source(name.as_deref())?)?, name.filter(|name| name != Path::new("-")));
    }
    show(app)
}

fn practise(mut app: App, words: &str) -> Result<(), Failure> {
    let source = Source::new("arguments", words.replace('\n', " "));
    let line = Line { number: 1, text: &source.text };
    let refuse = |problem: Problem| {
        Failure::Report(Diagnostic::new(Severity::Error, &source.name, line, problem).to_string())
    };
    if let Command::Practice(assignment) = script::parse_line(line.text).map_err(refuse)? {
        app.practise(&assignment).map_err(refuse)?;
    }
    require_terminal("; `heapstep worksheet` writes problems to a file")?;
    show(app)
}

fn export(arguments: &ExportArgs, start: Settings) -> Result<Status, Failure> {
    let source = source(Some(&arguments.script))?;
    // A run reports errors, warnings and failed expectations just as `heapstep run` does.
    let status = run::run(&source, start, Detail::Output, io::sink(), io::stderr())?.0;
    if status != Status::BadInput {
        let mut timeline = Timeline::of_script(parse(source)?, start);
        let scope = Scope::Script { step: arguments.step, each: arguments.each };
        write(&export::export(&mut timeline, &arguments.output, scope)?, arguments.force)?;
    }
    Ok(status)
}

fn worksheet(arguments: WorksheetArgs, settings: Settings) -> Result<(), String> {
    let WorksheetArgs { seed, questions, topics, output, answers, force } = arguments;
    if answers.as_ref().is_some_and(|answers| {
        std::path::absolute(answers).ok() == std::path::absolute(&output).ok()
    }) {
        return Err("the sheet and the answers need different names".into());
    }
    let topics = if topics.is_empty() { Topic::CHOICES.into() } else { topics };
    let worksheet =
        Worksheet { seed, questions: questions.unwrap_or(topics.len()), topics, settings };
    write(&worksheet.files(&output, answers.as_deref())?, force)
}

fn write(files: &Files, force: bool) -> Result<(), String> {
    if let Some(path) = files.existing().filter(|_| !force) {
        return Err(format!("{} exists; add --force to replace it", files::display(path)));
    }
    files.write()?;
    let _ = writeln!(io::stderr(), "wrote {}", files.names());
    Ok(())
}
