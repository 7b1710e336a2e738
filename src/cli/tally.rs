//! `heapstep tally`: grades the answers that a class has handed in, and summarizes them.

use std::io::{self, Write};
use std::path::PathBuf;

use clap::{Args, ValueHint};

use super::CliError;
use super::run::Status;
use super::streams::{refuse_existing, refuse_named_twice, rehearse, source, tell, write};
use crate::common::files::{self, Files};
use crate::common::settings::Settings;
use crate::course::tally::{self, Tally, report, review};

#[derive(Args)]
pub struct TallyArgs {
    /// The script or the sample that the class answered
    #[arg(value_hint = ValueHint::FilePath)]
    lesson: PathBuf,
    /// Files, a folder, a course site's zip or a form's CSV, with the codes that `hand-in` gave
    #[arg(required = true, value_hint = ValueHint::AnyPath)]
    answers: Vec<PathBuf>,
    /// Print a line of JSON for each question
    #[arg(long)]
    json: bool,
    /// Write a row for each student, or with no FILE, print them
    #[arg(long, value_name = "FILE")]
    #[expect(
        clippy::option_option,
        reason = "it is how clap spells a flag whose value is optional"
    )]
    csv: Option<Option<PathBuf>>,
    /// Write a lesson that asks again what most got wrong
    #[arg(short, long, value_name = "REVIEW")]
    output: Option<PathBuf>,
    /// Replace files that exist
    #[arg(long)]
    force: bool,
}

pub fn tally(arguments: TallyArgs, start: Settings) -> Result<Status, CliError> {
    let TallyArgs { lesson, answers, json, csv, output, force } = arguments;
    if json && csv == Some(None) {
        return Err(CliError::Refused("with --json, --csv needs the name of a file".into()));
    }
    let source = source(Some(&lesson))?;
    let outputs: Vec<_> = csv.iter().flatten().chain(&output).collect();
    for (nth, path) in outputs.iter().enumerate() {
        let others = answers.iter().chain(&source.path).chain(outputs[..nth].iter().copied());
        refuse_named_twice(path, others)?;
    }
    refuse_existing(outputs, force)?;
    let name = source.name.clone();
    let Some((_, lesson)) = rehearse(source, start)? else { return Ok(Status::BadInput) };
    let tally = Tally::of(&lesson, tally::gather(&answers).map_err(CliError::Refused)?)
        .map_err(|error| CliError::Refused(format!("cannot tally {name}: {}", error.sentence())))?;
    for warning in report::warnings(&tally) {
        tell(&format!("warning: {warning}"));
    }
    if tally.counted() == 0 {
        return Err(CliError::Refused(format!("there is no code for {name} to count")));
    }

    let printed = match csv {
        Some(None) => report::csv(&tally),
        _ if json => report::json(&tally).map(|line| line.to_string() + "\n").collect(),
        _ => tally.to_string(),
    };
    // A failure to print, such as a closed pipe, is reported only after the files have been written.
    let shown = io::stdout().write_all(printed.as_bytes());
    let review = output.and_then(|path| {
        let script = review::script(&tally, &lesson);
        if script.is_none() {
            tell(&format!("note: no answer is wrong, so {} is not written", files::display(&path)));
        }
        Some((path, script?))
    });
    let sheet = csv.flatten().map(|path| (path, report::csv(&tally)));
    let files: Files = sheet.into_iter().chain(review).collect();
    if !files.contents.is_empty() {
        write(&files, force)?;
    }
    shown?;
    Ok(Status::Success)
}
