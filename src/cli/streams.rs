//! Helpers that the subcommands share for the standard streams and for reading and writing files.

use std::fs::File;
use std::io::{self, IsTerminal, Write};
use std::path::Path;

use super::CliError;
use super::run::{self, Detail, Options, Status};
use crate::common::files::{self, Files};
use crate::common::settings::Settings;
use crate::engine::timeline::Timeline;
use crate::host::system::{System, fresh_seed, is_same_file};
use crate::lesson::{Host, find_script};
use crate::script::{Context, Decoded, ReadError, Script, Source, read_text};

/// Writes a line to standard error, which may have been closed.
pub fn tell(line: &str) {
    let _ = writeln!(io::stderr(), "{line}");
}

/// Shows a frame counter on standard error if that is a terminal, and clears it when the work is done.
pub fn progress(done: usize, all: usize) {
    let count =
        if done < all { format!("drawing frame {} of {all}", done + 1) } else { String::new() };
    if io::stderr().is_terminal() {
        let _ = write!(io::stderr(), "\r{count:32}\r{count}");
    }
}

/// Reads the named script, or standard input if there is no name or the name is `-`.
pub fn source(name: Option<&Path>) -> Result<Source, CliError> {
    if let Some(name) = name.filter(|&name| name != Path::new("-")) {
        return Ok(find_script(&System::default(), name)?);
    }
    if io::stdin().is_terminal() {
        tell("note: reading the script from the keyboard; Ctrl-D ends it");
    }
    Ok(Source::read("<stdin>", io::stdin().lock(), 0)?)
}

/// Runs a script silently, so that errors, warnings and failed expectations are reported just as by
/// `heapstep run`. Returns that run's status and the script's timeline, or `None` if it cannot run.
pub fn rehearse(source: Source, start: Settings) -> Result<Option<(Status, Timeline)>, CliError> {
    let options = Options { start, detail: Detail::Output, seed: fresh_seed };
    let status = run::run(&source, options, io::sink(), io::stderr())?;
    if status == Status::BadInput {
        return Ok(None);
    }
    let script = Script::parse(source, Context::new(start), fresh_seed)?;
    Ok(Some((status, Timeline::of_script(script, start))))
}

/// Reads a spreadsheet's text. Unlike in a script, tabs are kept, since they may separate cells.
pub fn table(path: &Path) -> Result<String, CliError> {
    let name = files::display(path);
    let file = File::open(path).map_err(|error| ReadError::Io(name.clone(), error))?;
    let Decoded { text, guess } = read_text(&name, file, 0).map_err(|error| match error {
        ReadError::NotText(_) => {
            CliError::Refused(format!("{name} is not plain text; save the sheet as CSV in UTF-8"))
        }
        other => other.into(),
    })?;
    guess.inspect(|guess| tell(&format!("note: {name}: {}", guess.note())));
    Ok(text)
}

/// Fails if writing to `output` would write over one of the `others`.
pub fn refuse_named_twice(
    output: &Path,
    others: impl IntoIterator<Item = impl AsRef<Path>>,
) -> Result<(), CliError> {
    if others.into_iter().any(|other| is_same_file(output, other.as_ref())) {
        return Err(CliError::NamedTwice(files::display(output)));
    }
    Ok(())
}

pub fn refuse_existing(
    paths: impl IntoIterator<Item = impl AsRef<Path>>,
    force: bool,
) -> Result<(), CliError> {
    let existing =
        paths.into_iter().find(|path| path.as_ref().symlink_metadata().is_ok() && !force);
    existing.map_or(Ok(()), |path| Err(CliError::Exists(files::display(path.as_ref()))))
}

pub fn write(files: &Files, force: bool) -> Result<(), CliError> {
    refuse_existing(files.paths(), force)?;
    System::default().write(files)?;
    tell(&format!("wrote {}", files.names()));
    files.warning.iter().for_each(|warning| tell(&format!("warning: {warning}")));
    Ok(())
}
