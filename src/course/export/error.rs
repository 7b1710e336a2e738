//! Why a lesson cannot be exported.

use std::collections::BTreeSet;
use std::path::PathBuf;

use itertools::Itertools;
use thiserror::Error;

use crate::common::files;
use crate::common::limits::PAGE_BYTES;
use crate::common::sentence::Sentence;
use crate::common::text::grouped;
use crate::script::Pace;

/// The command-line options to suggest when an export has too many frames.
fn narrower(each: Pace) -> &'static str {
    match each {
        Pace::Step => "--each swap, --each line, --step N, or --from N and --to N",
        Pace::Swap => "--each sift, --each line, --step N, or --from N and --to N",
        Pace::Sift => "--each line, --step N, or --from N and --to N",
        Pace::Line => "--step N, or --from N and --to N",
    }
}

/// Lists the first five characters, each with its code point in case the terminal cannot show it either.
fn named(characters: &BTreeSet<char>) -> String {
    let names = characters.iter().take(5).map(|&c| format!("{c} (U+{:04X})", u32::from(c)));
    let more = characters.len().checked_sub(5).filter(|&more| more > 0);
    names.chain(more.map(|more| format!("and {more} more"))).join(", ")
}

#[derive(Debug, Error)]
pub enum ExportError {
    #[error("cannot tell what to write to {}; end its name in {endings}", files::display(path))]
    Ending { path: PathBuf, endings: Sentence },
    #[error("{} is the script itself; export to another name", files::display(.0))]
    OverScript(PathBuf),
    #[error("there are no commands to export")]
    Empty,
    #[error(
        "there is no heap to draw here, only text; pick another step with --step N, or export to .svg"
    )]
    NothingToDraw,
    #[error("line {line}: {cause}")]
    Practice { line: usize, cause: String },
    #[error("{flag} is for {endings} files")]
    NotFor { flag: &'static str, endings: Sentence },
    #[error("no font on this machine has {}; install one that does, or export to .svg", named(.0))]
    NoFont(BTreeSet<char>),
    #[error("this format is at most {} pixels wide", grouped(*most as usize))]
    TooWide { most: u32 },
    #[error("--from {from} comes after --to {to}")]
    BackwardRange { from: usize, to: usize },
    #[error("a GIF takes a while to make, so it is not made at the prompt")]
    FilmAtPrompt,
    #[error("there is no step {step}; the last is {last}")]
    NoSuchStep { step: usize, last: usize },
    #[error("this would take over {} frames; narrow it with {}", grouped(*most), narrower(*each))]
    TooManyFrames { most: usize, each: Pace },
    #[error("with a heap of this size the page would take over {} MiB; narrow it with {}", PAGE_BYTES >> 20, narrower(*each))]
    TooManyBytes { each: Pace },
    #[error(
        "a heap of {} items is too large for this format, which takes {}; pick a moment with a \
         smaller one by --step N",
        grouped(*nodes),
        grouped(*most)
    )]
    TooManyNodes { nodes: usize, most: usize },
}
