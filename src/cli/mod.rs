//! The command-line entry point: parses the arguments, runs the subcommand and returns the exit status.

mod arguments;
mod drafts;
mod failure;
mod grade;
mod handouts;
mod loading;
pub mod run;
mod session;
mod shared_flags;
mod streams;
mod tally;
mod watch;

use std::io::{self, BufWriter, IsTerminal, Write};
use std::process::ExitCode;

use arguments::{Cli, CliCommand};
use clap::FromArgMatches;
use failure::CliError;
use itertools::Itertools;
use run::{Detail, Options, Status};
use session::Session;
use streams::{source, tell};

use crate::common::files;
use crate::course::grade::runner::confine;
use crate::host::system::fresh_seed;
use crate::script::samples::{GROUPS, Sample};

/// Runs the `heapstep` program with the arguments of this process.
#[must_use]
pub fn main() -> ExitCode {
    if let Some(status) = confine::serve() {
        return status;
    }
    // Only panics use color-eyre. It writes colour codes even into a pipe, so ordinary errors bypass it.
    let _ = color_eyre::install();
    let matches = shared_flags::command().get_matches();
    let cli = Cli::from_arg_matches(&matches).unwrap_or_else(|error| error.exit());
    let status = match shared_flags::refuse_idle(&matches).and_then(|()| cli.execute()) {
        Ok(status) => status,
        Err(CliError::Output(error)) if error.kind() == io::ErrorKind::BrokenPipe => {
            Status::Success
        }
        Err(failure) => {
            let label = if matches!(failure, CliError::Syntax(_)) { "" } else { "error: " };
            tell(&format!("{label}{failure}"));
            Status::BadInput
        }
    };
    ExitCode::from(status as u8)
}

impl Cli {
    fn execute(self) -> Result<Status, CliError> {
        let start = self.heap.start()?;
        let session = || Session::new(start, &self.screen);
        let mut out = BufWriter::new(io::stdout());
        if let (Some(script), Some(_)) = (&self.script, &self.action) {
            return Err(CliError::ScriptFirst(files::display(script)));
        }
        if let Some(folder) = &self.man_pages {
            clap_mangen::generate_to(shared_flags::command(), folder)?;
            return Ok(Status::Success);
        }
        match self.action {
            None if self.drafts => drafts::list(&mut out)?,
            None if !self.discard.is_empty() => drafts::discard(&self.discard, &mut out)?,
            None => match self.recover {
                Some(id) => Session::recover(id.as_deref(), start, &self.screen)?,
                None => session().open(self.script)?,
            },
            Some(CliCommand::Practice { topic, items, seed }) => {
                let seed = seed.map(|seed| format!("seed {seed}"));
                let mut words =
                    ["practice".into()].into_iter().chain(topic).chain(items).chain(seed);
                session().practise(&words.join(" "), self.heap.changes().direction)?;
            }
            Some(CliCommand::Export(arguments)) => {
                return handouts::export(&arguments, start, &self.screen);
            }
            Some(CliCommand::Grade(arguments)) => {
                return grade::grade(arguments, self.heap.changes());
            }
            Some(CliCommand::Tally(arguments)) => return tally::tally(arguments, start),
            Some(CliCommand::Watch(arguments)) => {
                return watch::watch(arguments, self.heap.changes(), &self.screen);
            }
            Some(CliCommand::Worksheet(arguments)) => handouts::worksheet(arguments, start)?,
            Some(CliCommand::Run { script, trace, json }) => {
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
            Some(CliCommand::Samples { name: Some(name) }) => {
                out.write_all(Sample::named(&name)?.text.as_bytes())?;
            }
            Some(CliCommand::Samples { name: None }) => {
                // Leave out the headings when piped, so that a program reading the list gets one lesson a line.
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
            Some(CliCommand::Completions { shell }) => {
                // `clap_complete` panics if a write fails, so it writes to a buffer and not to stdout.
                let mut script = Vec::new();
                clap_complete::generate(
                    shell,
                    &mut shared_flags::command(),
                    "heapstep",
                    &mut script,
                );
                out.write_all(&script)?;
            }
        }
        out.flush()?;
        Ok(Status::Success)
    }
}
