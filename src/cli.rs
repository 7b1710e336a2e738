//! Arguments in, exit status out.

use std::fmt::Display;
use std::io::{self, BufWriter, IsTerminal, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use clap::builder::{PossibleValuesParser, TypedValueParser};
use clap::{Args, CommandFactory, Parser, Subcommand, ValueHint};

use crate::heap::{Arity, Library};
use crate::run::{self, Detail, Status};
use crate::samples::{self, SAMPLES, Sample};
use crate::script::Source;
use crate::settings::{Base, Changes, Direction, Named, Settings};

/// Watch every comparison and swap of a heap, in the tree and in the array.
#[derive(Parser)]
#[command(name = "heapstep", version, after_help = "Start with: heapstep tour")]
struct Cli {
    /// A script to step through. Without one, heapstep opens on an empty heap
    #[arg(value_name = "FILE|SAMPLE", value_hint = ValueHint::FilePath)]
    script: Option<PathBuf>,
    #[command(subcommand)]
    action: Option<Action>,
    #[command(flatten)]
    heap: HeapFlags,
}

#[derive(Args)]
#[command(next_help_heading = "The starting heap")]
struct HeapFlags {
    /// Keep the smallest key at the root
    #[arg(long, global = true, conflicts_with = "max")]
    min: bool,
    /// Keep the largest key at the root (the default)
    #[arg(long, global = true)]
    max: bool,
    /// The index of the root [default: 1]
    #[arg(long, global = true, value_parser = by_name::<Base>())]
    base: Option<Base>,
    /// Children a node, from 2 to 8 [default: 2]
    #[arg(long, global = true, value_name = "N", value_parser = arity)]
    arity: Option<Arity>,
    /// Of equal keys, let the earlier arrival win
    #[arg(long, global = true)]
    fifo: bool,
    /// Give the arrays that a language's own heap gives
    #[arg(long, global = true, value_name = "LIBRARY", value_parser = by_name::<Library>())]
    like: Option<Library>,
}

#[derive(Subcommand)]
enum Action {
    /// Run a script with no screen, and print its output
    Run {
        /// Standard input by default
        #[arg(value_name = "FILE|SAMPLE|-", value_hint = ValueHint::FilePath)]
        script: Option<PathBuf>,
        /// Print every step as a sentence, and the array after each change
        #[arg(long, conflicts_with = "json")]
        trace: bool,
        /// Print every step as a line of JSON
        #[arg(long)]
        json: bool,
    },
    /// List the built-in lessons, or print one
    Samples { name: Option<String> },
    /// Print a completion script for a shell
    Completions { shell: clap_complete::Shell },
}

fn by_name<T: Named + Send + Sync>() -> impl TypedValueParser<Value = T> {
    PossibleValuesParser::new(T::names()).try_map(|name| T::named(&name).ok_or("unknown name"))
}

fn arity(text: &str) -> Result<Arity, &'static str> {
    text.parse().ok().and_then(Arity::new).ok_or("expected a number from 2 to 8")
}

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
        let mut out = BufWriter::new(io::stdout());
        match self.action {
            None => return Err(String::from("use `heapstep run`").into()),
            Some(Action::Run { script, trace, json }) => {
                let detail = if json {
                    Detail::Json
                } else if trace {
                    Detail::Trace
                } else {
                    Detail::Output
                };
                return Ok(run::run(
                    &source(script.as_deref())?,
                    start,
                    detail,
                    out,
                    io::stderr(),
                )?);
            }
            Some(Action::Samples { name: Some(name) }) => {
                out.write_all(Sample::named(&name)?.text.as_bytes())?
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

impl HeapFlags {
    fn settings(&self) -> Result<Settings, String> {
        let Self { min, max, base, arity, fifo, like } = *self;
        // clap lets the two through when they stand on either side of a subcommand.
        if min && max {
            return Err("--min and --max cannot both be given".into());
        }
        Settings::default().with(Changes {
            direction: min.then_some(Direction::Min),
            base,
            arity,
            fifo: Some(fifo),
            like,
        })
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
