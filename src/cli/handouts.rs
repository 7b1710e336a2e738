//! `heapstep export` and `heapstep worksheet`.

use std::path::Path;

use super::CliError;
use super::arguments::{ExportArgs, ScreenFlags, WorksheetArgs};
use super::run::Status;
use super::streams::{progress, rehearse, source, table, tell, write};
use crate::common::files;
use crate::common::random::Seed;
use crate::common::settings::Settings;
use crate::course::export::{self, ExportError, Style};
use crate::course::roster::{self, RosterEntry};
use crate::course::worksheet::{QuestionSource, Worksheet};
use crate::host::system::{System, is_same_file, is_standard_input};
use crate::lesson::Host;

pub fn export(
    arguments: &ExportArgs,
    start: Settings,
    screen: &ScreenFlags,
) -> Result<Status, CliError> {
    let source = source(Some(&arguments.script))?;
    let Some((status, mut timeline)) = rehearse(source, start)? else {
        return Ok(Status::BadInput);
    };
    timeline.language = screen.code.unwrap_or_default();
    let style = Style { palette: screen.theme, progress, ..arguments.style() };
    let files = export::export(&mut timeline, &arguments.output, arguments.scope(), style)?;
    if let Some(path) =
        files.paths().find(|path| is_source(path, &arguments.script, timeline.path()))
    {
        return Err(ExportError::OverScript(path.into()).into());
    }
    write(&files, arguments.force)?;
    export::leftovers(&files, &arguments.output, |folder| System::default().list(folder))
        .inspect(|warning| tell(&format!("warning: {warning}")));
    Ok(status)
}

/// Whether `path` is the input script. `name` is the argument, and `found` the file it named, if any.
fn is_source(path: &Path, name: &Path, found: Option<&Path>) -> bool {
    match found {
        Some(script) => is_same_file(script, path),
        None => name == Path::new("-") && is_standard_input(path),
    }
}

pub fn worksheet(arguments: WorksheetArgs, start: Settings) -> Result<(), CliError> {
    let WorksheetArgs { seed, questions, topics, from, roster, output, answers, duplex, force } =
        arguments;
    if answers.as_ref().is_some_and(|answers| is_same_file(answers, &output)) {
        return Err(CliError::SheetIsKey);
    }
    if duplex && !["html", "tex"].contains(&files::ending(&output).as_str()) {
        return Err(CliError::Refused("--duplex is for .html and .tex, which have pages".into()));
    }
    let script = from.as_deref().map(|name| source(Some(name))).transpose()?;
    let is_input = |path: &&Path| {
        let found = script.as_ref().and_then(|script| script.path.as_deref());
        from.as_ref().is_some_and(|name| is_source(path, name, found))
            || roster.as_ref().is_some_and(|roster| is_same_file(roster, path))
    };
    if let Some(path) = [output.as_path()].into_iter().chain(answers.as_deref()).find(is_input) {
        return Err(CliError::NamedTwice(files::display(path)));
    }
    if matches!(seed, Some(Seed::Number(_))) && script.is_none() && roster.is_none() {
        tell(
            "note: a number as the seed gives problems that are all of one shape; a word, as in --seed week3, varies them",
        );
    }
    let worksheet = Worksheet {
        seed: seed.unwrap_or_default(),
        start,
        origin: script.map_or(QuestionSource::Topics(topics), QuestionSource::Script),
        questions,
        roster: roster.as_deref().map(students).transpose()?,
        is_duplex: duplex,
    };
    let (files, notes) = worksheet.files(&output, answers.as_deref())?;
    for note in notes {
        tell(&format!("note: {note}"));
    }
    write(&files, force)
}

fn students(path: &Path) -> Result<Vec<RosterEntry>, CliError> {
    let name = files::display(path);
    let roster = roster::read(&name, &table(path)?).map_err(CliError::Refused)?;
    tell(&format!("note: {}", roster.account));
    Ok(roster.students)
}
