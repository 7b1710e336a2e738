//! The command line, as clap reads it.

use std::ffi::OsString;
use std::ops::RangeBounds;
use std::path::PathBuf;

use clap::builder::{PossibleValue, PossibleValuesParser, RangedU64ValueParser, TypedValueParser};
use clap::{Args, Parser, Subcommand, ValueHint};
use strum::VariantArray;

use super::CliError;
use super::loading::LoadingFlags;
use super::tally::TallyArgs;
use crate::common::direction::Direction;
use crate::common::limits::QUESTIONS;
use crate::common::named::Named;
use crate::common::random::Seed;
use crate::common::settings::{Base, Changes, Settings};
use crate::course::export::{Scope, Style, Variant, View};
use crate::course::grade::{Check, Keys, Points};
use crate::course::worksheet::Topic;
use crate::heap::array::{Arity, Library};
use crate::heap::{Kind, Operation};
use crate::script::{Language, PRACTICE_TOPICS, Pace};
use crate::ui::{Appearance, Palette};

/// Watch every comparison and swap of a heap, in the tree and in the array.
#[derive(Parser)]
#[command(name = "heapstep", version, after_help = "Start with: heapstep tour")]
pub struct Cli {
    /// A script to step through. Without one, heapstep opens on an empty heap
    #[arg(value_name = "FILE|SAMPLE", value_hint = ValueHint::FilePath)]
    pub script: Option<PathBuf>,
    /// Reopen a draft of what was typed and not saved [default: the latest]
    #[arg(long, conflicts_with = "script", value_name = "ID")]
    #[expect(
        clippy::option_option,
        reason = "it is how clap spells a flag whose value is optional"
    )]
    pub recover: Option<Option<String>>,
    /// List the drafts, with their ids
    #[arg(long, exclusive = true)]
    pub drafts: bool,
    /// Delete these drafts, or all
    #[arg(long, exclusive = true, num_args = 1.., value_name = "ID|all")]
    pub discard: Vec<String>,
    /// Write the manual pages into a folder, for those who package heapstep
    #[arg(long, hide = true, exclusive = true, value_name = "FOLDER")]
    pub man_pages: Option<PathBuf>,
    #[command(subcommand)]
    pub action: Option<CliCommand>,
    #[command(flatten)]
    pub heap: HeapFlags,
    #[command(flatten)]
    pub screen: ScreenFlags,
}

#[derive(Args)]
#[command(next_help_heading = "The starting heap")]
pub struct HeapFlags {
    /// The kind of heap; all but binary are min-heaps unless --max is given [default: binary]
    #[arg(long, global = true, value_parser = by_name::<Kind>())]
    kind: Option<Kind>,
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

#[derive(Args)]
#[command(next_help_heading = "The screen")]
pub struct ScreenFlags {
    /// The colours [default: dark, or mono under `NO_COLOR`; in an export, light]
    #[arg(long, global = true, value_parser = by_name::<Palette>())]
    pub theme: Option<Palette>,
    /// Draw with ASCII characters only
    #[arg(long, global = true)]
    ascii: bool,
    /// How far one press goes [default: step]
    #[arg(long, global = true, value_parser = by_name::<Pace>())]
    pub pace: Option<Pace>,
    /// Show the running code beside the heap
    #[arg(long, global = true, value_name = "LANGUAGE", value_parser = by_name::<Language>())]
    pub code: Option<Language>,
    /// Lock the prompt, so that every arrow steps and letters do nothing
    #[arg(long, global = true)]
    pub present: bool,
    /// Speak in plain lines with no screen, for a screen reader [default under `TERM=dumb`]
    #[arg(long, global = true)]
    linear: bool,
}

#[derive(Subcommand)]
pub enum CliCommand {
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
    /// Pose a problem in which you make every swap
    #[command(alias = "practise")]
    Practice {
        /// With no topic, or after a kind of heap, min or max, the problems come as a mixed set
        #[arg(value_parser = first_words_of_practice(), ignore_case = true)]
        topic: Option<String>,
        /// Keys of your own, or `seed S` for a repeatable problem
        #[arg(value_name = "ITEM", allow_negative_numbers = true)]
        items: Vec<String>,
        /// The same as `seed S`
        #[arg(long, value_name = "S")]
        seed: Option<Seed>,
    },
    /// Write a script as slides, figures or notes
    Export(ExportArgs),
    /// Write a sheet of problems, and its answer key
    Worksheet(WorksheetArgs),
    /// Mark the answers that a class has handed in, and show what it got wrong
    Tally(TallyArgs),
    /// Test a student's own heap, and show where it goes wrong
    Grade(GradeArgs),
    /// Step through your own heap's code, line by line
    Watch(WatchArgs),
    /// List the built-in lessons, or print one
    Samples { name: Option<String> },
    /// Print a completion script for a shell
    Completions { shell: clap_complete::Shell },
}

#[derive(Args)]
#[expect(clippy::struct_excessive_bools, reason = "they are flags")]
pub struct ExportArgs {
    #[arg(value_name = "FILE|SAMPLE", value_hint = ValueHint::FilePath)]
    pub script: PathBuf,
    /// The file to write: .html, .svg, .png, .gif, .md, .tex or .dot
    #[arg(short, long, value_name = "OUT")]
    pub output: PathBuf,
    /// Only this step, counting from 1 through the whole script
    #[arg(long, value_name = "N", conflicts_with = "each", value_parser = within(1..))]
    step: Option<usize>,
    /// Start at this step
    #[arg(long, value_name = "N", conflicts_with = "step", value_parser = within(1..))]
    from: Option<usize>,
    /// End at this step
    #[arg(long, value_name = "N", conflicts_with = "step", value_parser = within(1..))]
    to: Option<usize>,
    /// A frame for each of these; numbered files for .svg, .png and .dot
    #[arg(long, value_parser = by_name::<Pace>())]
    each: Option<Pace>,
    /// For .tex: frames to \input into a beamer talk
    #[arg(long, group = "variant")]
    beamer: bool,
    /// For .tex: bare pictures
    #[arg(long, group = "variant")]
    fragment: bool,
    /// For .svg and .png: put the step's sentence under the figure
    #[arg(long, group = "variant")]
    caption: bool,
    /// For .png and .gif: the pixels across [default: 1600 and 960, or more for a wide heap]
    #[arg(long, value_name = "PIXELS", value_parser = clap::value_parser!(u32).range(200..))]
    width: Option<u32>,
    /// Draw only the tree
    #[arg(long, conflicts_with = "no_tree")]
    no_array: bool,
    /// Draw only the array
    #[arg(long)]
    no_tree: bool,
    /// Replace files that exist
    #[arg(long)]
    pub force: bool,
}

#[derive(Args)]
pub struct WorksheetArgs {
    /// A word, such as week3; the same seed gives the same sheet
    #[arg(long, value_name = "S", required_unless_present = "from")]
    pub seed: Option<Seed>,
    /// From 1 to 100 [default: one for each topic]
    #[arg(long, value_name = "N", value_parser = within(1..=QUESTIONS as u64))]
    pub questions: Option<usize>,
    /// Asked in turn [default: insert to index, or with --kind, meld and pop]
    #[arg(long, value_delimiter = ',', num_args = 1.., value_parser = topic())]
    pub topics: Vec<Topic>,
    /// Take the problems from a script of your own
    #[arg(long, value_name = "FILE|SAMPLE", conflicts_with = "topics", value_hint = ValueHint::FilePath)]
    pub from: Option<PathBuf>,
    /// Make a different sheet for each student of a class list
    #[arg(long, value_name = "CSV")]
    pub roster: Option<PathBuf>,
    /// The sheet: .md, .html or .tex; or a quiz: .xml for Moodle, .zip for Canvas
    #[arg(short, long, value_name = "SHEET")]
    pub output: PathBuf,
    /// The answer key: .md, .html, .tex or .csv
    #[arg(long, value_name = "KEY")]
    pub answers: Option<PathBuf>,
    /// Start each student on a front page, for printing on both sides
    #[arg(long)]
    pub duplex: bool,
    /// Replace files that exist
    #[arg(long)]
    pub force: bool,
}

#[derive(Args)]
pub struct GradeArgs {
    /// Python or Java files, each with a heap's class, or a zip or folder of a whole class's
    #[arg(value_name = "FILE", required_unless_present = "program")]
    pub files: Vec<PathBuf>,
    /// Or a program that reads `insert K`, `pop` and `print`, and answers the last two
    #[arg(last = true, conflicts_with_all = ["files", "name"])]
    pub program: Vec<OsString>,
    /// The least and the greatest key to try, as in 0..1000
    #[arg(long, value_name = "LOW..HIGH", allow_hyphen_values = true)]
    pub keys: Option<Keys>,
    /// What each check is worth, as in insert=3,pop=5,peek=2; those that are named are required
    #[arg(long, value_name = "LIST")]
    pub points: Option<Points>,
    /// Pass a class that leaves the work to a library's queue or map
    #[arg(long, conflicts_with = "program")]
    pub allow_library: bool,
    /// The program also reads these lines, or with no list, all four
    #[arg(long, value_name = "LIST", requires = "program", num_args = 0..=1, value_delimiter = ',')]
    #[arg(default_missing_values = PROGRAM_CHECKS, value_parser = program_check())]
    pub checks: Vec<Check>,
    /// Write each student's report, and a lesson for each failure, into this folder
    #[arg(long, value_name = "FOLDER")]
    pub feedback: Option<PathBuf>,
    /// Write a lesson that steps through the failure
    #[arg(short, long, value_name = "LESSON")]
    pub output: Option<PathBuf>,
    /// Print a line of JSON for each submission
    #[arg(long)]
    pub json: bool,
    /// Write a row for each submission
    #[arg(long, value_name = "FILE")]
    pub csv: Option<PathBuf>,
    /// Canvas's gradebook or Moodle's grading worksheet, which --csv then gets with the scores filled in
    #[arg(long, value_name = "FILE", requires = "csv")]
    pub gradebook: Option<PathBuf>,
    /// The assignment's column in the gradebook
    #[arg(long, value_name = "NAME", requires = "gradebook")]
    pub column: Option<String>,
    /// Write Gradescope's results.json
    #[arg(long, value_name = "FILE")]
    pub gradescope: Option<PathBuf>,
    /// Replace files that exist
    #[arg(long)]
    pub force: bool,
    #[command(flatten)]
    pub loading: LoadingFlags,
}

#[derive(Args)]
pub struct WatchArgs {
    /// A Python or Java file with a heap's class, or a Python program that uses heapq
    #[arg(value_name = "FILE", value_hint = ValueHint::FilePath)]
    pub file: PathBuf,
    /// Commands for the class, or the program's input; it may also be piped in
    #[arg(value_name = "SCRIPT", value_hint = ValueHint::FilePath)]
    pub script: Option<PathBuf>,
    /// Write the run as a lesson, which plays with no Python or Java
    #[arg(short, long, value_name = "LESSON")]
    pub output: Option<PathBuf>,
    /// Print every line that runs as a line of JSON
    #[arg(long)]
    pub json: bool,
    /// Replace a file that exists
    #[arg(long)]
    pub force: bool,
    #[command(flatten)]
    pub loading: LoadingFlags,
}

pub const PROGRAM_CHECKS: [&str; 4] = ["peek", "size", "build", "delete"];

fn program_check() -> impl TypedValueParser<Value = Check> {
    PossibleValuesParser::new(PROGRAM_CHECKS)
        .try_map(|name| Check::named(&name).ok_or("unknown name"))
}

/// Parses a worksheet topic. Some topics also accept the name of the matching script command.
fn topic() -> impl TypedValueParser<Value = Topic> {
    let aliases = |topic| match topic {
        Topic::Heapsort => &["sort"][..],
        Topic::Swaps => &["counts", "count-swaps"],
        _ => &[],
    };
    let topics = Topic::VARIANTS
        .iter()
        .map(|&topic| PossibleValue::new(topic.name()).aliases(aliases(topic)));
    PossibleValuesParser::new(topics).try_map(move |name| {
        let is_it =
            |&topic: &Topic| topic.name() == name || aliases(topic).contains(&name.as_str());
        Topic::VARIANTS.iter().copied().find(is_it).ok_or("unknown topic")
    })
}

fn by_name<T: Named + VariantArray + Send + Sync>() -> impl TypedValueParser<Value = T> {
    PossibleValuesParser::new(T::names()).try_map(|name| T::named(&name).ok_or("unknown name"))
}

fn within(range: impl RangeBounds<u64>) -> RangedU64ValueParser<usize> {
    RangedU64ValueParser::new().range(range)
}

fn arity(text: &str) -> Result<Arity, &'static str> {
    text.parse().ok().and_then(Arity::new).ok_or("expected a number from 2 to 8")
}

impl ExportArgs {
    pub fn scope(&self) -> Scope {
        let Self { step, from, to, each, .. } = *self;
        match from.or(to) {
            Some(_) => Scope::Range { from: from.unwrap_or(1), to, each },
            None => Scope::Script { step, each },
        }
    }

    pub fn style(&self) -> Style {
        let parts = [(self.no_array, View::Tree), (self.no_tree, View::Array)];
        let variants = [
            (self.beamer, Variant::Beamer),
            (self.fragment, Variant::Fragment),
            (self.caption, Variant::Captioned),
        ];
        Style {
            parts: parts.into_iter().find(|&(is_given, _)| is_given).unwrap_or_default().1,
            variant: variants
                .into_iter()
                .find_map(|(is_given, variant)| is_given.then_some(variant)),
            width: self.width,
            ..Style::default()
        }
    }
}

impl HeapFlags {
    pub fn changes(&self) -> Changes {
        let Self { kind, min, max, base, arity, fifo, like } = *self;
        let direction = min.then_some(Direction::Min).or(max.then_some(Direction::Max));
        Changes { kind, direction, base, arity, fifo: Some(fifo), like }
    }

    pub fn start(&self) -> Result<Settings, CliError> {
        // clap's `conflicts_with` misses `--min` and `--max` on opposite sides of a subcommand.
        if self.min && self.max {
            return Err(CliError::MinAndMax);
        }
        let changes = self.changes();
        let settings = Settings::default().with(changes)?;
        if settings.is_unlike_python(changes) {
            super::tell("note: for Python's own heap, give --min --base 0 with --like python");
        }
        Ok(settings)
    }
}

impl ScreenFlags {
    pub fn is_linear(&self) -> bool {
        self.linear || std::env::var_os("TERM").is_some_and(|term| term == "dumb")
    }

    pub fn appearance(&self) -> Appearance {
        let has_no_color = std::env::var_os("NO_COLOR").is_some_and(|value| !value.is_empty());
        Appearance {
            palette: self.theme.unwrap_or(if has_no_color { Palette::Mono } else { Palette::Dark }),
            ascii: self.ascii,
        }
    }
}

/// The first words that `practice` accepts. Heap kinds and orders are valid, but hidden from the help.
fn first_words_of_practice() -> Vec<PossibleValue> {
    let hidden =
        Kind::names().chain(Direction::names()).map(|it| PossibleValue::new(it).hide(true));
    PRACTICE_TOPICS.map(Operation::name).map(PossibleValue::new).into_iter().chain(hidden).collect()
}
