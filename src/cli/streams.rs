//! What every subcommand needs of the standard streams and of files.

use std::io::{self, IsTerminal, Write};
use std::path::Path;

use super::CliError;
use crate::common::files;
use crate::common::files::Files;
use crate::host::system::System;
use crate::lesson::{Host, find_script};
use crate::script::{Decoded, ReadError, Source};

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

/// The named script, or standard input for none or `-`.
pub fn source(name: Option<&Path>) -> Result<Source, CliError> {
    if let Some(name) = name.filter(|&name| name != Path::new("-")) {
        return Ok(find_script(&System::default(), name)?);
    }
    if io::stdin().is_terminal() {
        tell("note: reading the script from the keyboard; Ctrl-D ends it");
    }
    Ok(Source::read("<stdin>", io::stdin().lock(), 0)?)
}

/// Reads a spreadsheet's text. Unlike in a script, tabs are kept, since they may separate cells.
pub fn table(path: &Path) -> Result<String, CliError> {
    let name = files::display(path);
    let Decoded { text, guess } = System::read_table(path).map_err(|error| match error {
        ReadError::NotText(_) => {
            CliError::Refused(format!("{name} is not plain text; save the sheet as CSV in UTF-8"))
        }
        other => other.into(),
    })?;
    guess.inspect(|guess| tell(&format!("note: {name}: {}", guess.note())));
    Ok(text)
}

pub fn refuse_existing<'a>(
    mut paths: impl Iterator<Item = &'a Path>,
    force: bool,
) -> Result<(), CliError> {
    let existing = paths.find(|path| path.symlink_metadata().is_ok() && !force);
    existing.map_or(Ok(()), |path| Err(CliError::Exists(files::display(path))))
}

pub fn write(files: &Files, force: bool) -> Result<(), CliError> {
    refuse_existing(files.paths(), force)?;
    System::default().write(files)?;
    tell(&format!("wrote {}", files.names()));
    files.warning.iter().for_each(|warning| tell(&format!("warning: {warning}")));
    Ok(())
}
