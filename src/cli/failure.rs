//! The errors that end the program early, with exit status 2.

use std::io;
use std::path::Path;

use thiserror::Error;

use crate::common::files::{self, WriteError};
use crate::common::settings::Conflict;
use crate::course::export::ExportError;
use crate::course::grade::watch::WatchError;
use crate::course::worksheet::WorksheetError;
use crate::lesson::FindError;
use crate::script::samples::NoSample;
use crate::script::{ReadError, SyntaxErrors};

#[derive(Debug, Error)]
pub enum CliError {
    /// Syntax errors print their own `error:` label, so `main` does not add one.
    #[error(transparent)]
    Syntax(#[from] SyntaxErrors),
    #[error(transparent)]
    Find(#[from] FindError),
    #[error(transparent)]
    Read(#[from] ReadError),
    #[error(transparent)]
    Write(#[from] WriteError),
    #[error(transparent)]
    Export(#[from] ExportError),
    #[error(transparent)]
    Sample(#[from] NoSample),
    #[error(transparent)]
    Settings(#[from] Conflict),
    #[error("--min and --max cannot both be given")]
    MinAndMax,
    #[error("put {0} after the subcommand")]
    ScriptFirst(String),
    #[error("the sheet and the answers need different names, and these are one file")]
    SheetIsKey,
    /// An error whose message is already formatted for the user.
    #[error("{0}")]
    Refused(String),
    #[error(
        "submissions cannot be confined on this computer: {0}\nTo run them with all your own rights, \
         add --unconfined. Do that in a container or a spare account."
    )]
    Unconfinable(String),
    #[error("a program has no line for {0}, so that cannot have points")]
    NoLineFor(&'static str),
    #[error("nothing was graded, since {0}")]
    Toolchain(String),
    #[error("cannot use {path}: {cause}")]
    Unusable { path: String, cause: io::Error },
    #[error("cannot open {file}: {cause}")]
    Unopened { file: String, cause: String },
    #[error("cannot fill {file}: {cause}")]
    Gradebook { file: String, cause: String },
    #[error("-o writes the lesson for one submission; for several there is --csv")]
    OneLesson,
    #[error("{0} is named twice, and would be written over")]
    NamedTwice(String),
    #[error("--{flag} does nothing {cause}; leave it out")]
    IdleFlag { flag: String, cause: String },
    #[error("there is no unsaved work to recover")]
    NothingToRecover,
    #[error("there is no draft {0}; `heapstep --drafts` lists them")]
    NoSuchDraft(String),
    #[error("cannot delete {0}: {1}")]
    Undiscarded(String, io::Error),
    #[error("{0} exists; add --force to replace it")]
    Exists(String),
    #[error("there is no terminal to draw on; {advice}")]
    NoTerminal { advice: String },
    #[error("cannot use the terminal: {0}; `heapstep run` needs none")]
    Terminal(io::Error),
    #[error("cannot write the output: {0}")]
    Output(#[from] io::Error),
}

impl CliError {
    pub fn unusable(path: &Path) -> impl Fn(io::Error) -> Self {
        |cause| Self::Unusable { path: files::display(path), cause }
    }
}

impl From<WatchError> for CliError {
    fn from(error: WatchError) -> Self {
        match error {
            WatchError::Script(errors) => Self::Syntax(errors),
            WatchError::File(_) => Self::Refused(error.to_string()),
        }
    }
}

impl From<WorksheetError> for CliError {
    fn from(error: WorksheetError) -> Self {
        match error {
            WorksheetError::Syntax(errors) => Self::Syntax(errors),
            WorksheetError::Refused(cause) => Self::Refused(cause),
        }
    }
}
