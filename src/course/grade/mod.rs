//! `heapstep grade`: finding the smallest input that breaks a student's heap, and naming the mistake.
//! Nothing else in heapstep runs a program, and so `watch` is here too.

mod barrier;
mod bug;
mod call;
mod check;
mod class;
mod convention;
mod cost;
mod diagnosis;
mod examination;
mod failure;
mod finder;
pub mod gradebook;
pub mod handin;
mod inputs;
mod judge;
mod keys;
mod language;
mod lesson;
mod parting;
mod points;
mod program;
mod report;
pub mod runner;
pub mod sheets;
mod shrink;
mod storage;
mod subject;
mod survey;
#[cfg(test)]
mod tests;
mod trials;
mod voting;
pub mod watch;
#[cfg(test)]
mod wrong_heap;

use std::ffi::OsString;
use std::path::PathBuf;

pub use check::Check;
use check::CheckOutcome;
use class::SourceFile;
use convention::Convention;
use examination::examine;
use failure::Defect;
pub use finder::Names;
use finder::{Finder, Opened};
use handin::Handin;
use itertools::Itertools;
pub use keys::Keys;
use language::ClassLanguage;
pub use points::Points;
pub use report::{GradeReport, Verdict};
use runner::{Runner, private_folder};
use subject::{Graded, Ungradable};

use crate::common::cells::printable;
use crate::common::direction::Direction;
use crate::common::files;
use crate::common::settings::Changes;
pub use crate::course::origin::Author;

pub enum Submission {
    /// A source file that has a Python or a Java class.
    File(PathBuf),
    /// All the files that one student has handed in.
    Handin(Handin),
    /// The command line of a program that is graded through its standard input and output.
    Program(Vec<OsString>),
}

/// The teacher's options. Whatever they leave open is detected from the submission.
pub struct Given {
    pub settings: Changes,
    pub names: Names,
    pub rules: Requirements,
    /// The files, folders and jars that `--with` makes available to every submission.
    pub with: Vec<PathBuf>,
    /// The commands that a student's program accepts besides `insert`, `pop` and `print`.
    pub checks: Vec<Check>,
    /// The canonical paths of all files being graded, so that one submission cannot import another.
    pub rivals: Vec<PathBuf>,
    pub runner: Runner,
}

/// What the assignment asks of a heap.
#[derive(Default)]
pub struct Requirements {
    pub keys: Keys,
    pub points: Option<Points>,
    pub allows_library: bool,
}

impl Requirements {
    pub fn required(&self) -> impl Iterator<Item = Check> {
        self.points.iter().flat_map(Points::required)
    }
}

impl Submission {
    pub fn name(&self) -> String {
        match self {
            Self::File(path) => files::display(path),
            Self::Handin(handin) => printable(&handin.student.name),
            Self::Program(words) => printable(&words.iter().map(|word| word.display()).join(" ")),
        }
    }

    pub fn student(&self) -> Author {
        match self {
            Self::File(path) => handin::student_of(path).unwrap_or_default(),
            Self::Handin(handin) => handin.student.clone(),
            Self::Program(_) => Author::default(),
        }
    }

    /// One entry for each toolchain that the submission needs: why it does not work, or `None` if it does.
    pub fn toolchain_faults(&self, runner: &Runner) -> Vec<Option<String>> {
        let languages = match self {
            Self::File(path) => ClassLanguage::of(path).into_iter().collect(),
            Self::Handin(handin) => handin.languages().unique().collect(),
            Self::Program(_) => Vec::new(),
        };
        let fault = |language| match language {
            ClassLanguage::Python => runner.python().err(),
            ClassLanguage::Java => runner.jdk().err(),
        };
        languages.into_iter().map(|language| Some(fault(language)?.0)).collect()
    }

    pub fn grade(&self, given: &Given) -> GradeReport {
        let mut report = GradeReport::new(self.name(), self.student(), given.rules.points.clone());
        let verdict = self
            .verdict(given, &mut report)
            .map(|verdict| with_missing(verdict, &given.rules, &mut report));
        if verdict.is_err() {
            report.checks = check::Checks::default();
        }
        GradeReport { verdict: verdict.unwrap_or_else(|cause| Verdict::Error(cause.0)), ..report }
    }

    fn verdict(&self, given: &Given, report: &mut GradeReport) -> Graded<Verdict> {
        let folder = private_folder()?;
        let candidates = match self {
            Self::Program(words) => {
                let program = &mut program::StudentProgram::open(words, given)?;
                return examine(program, &given.rules, given.settings, Direction::Max, report);
            }
            Self::File(path) => vec![handin::with_its_helpers(path, folder.path())?],
            Self::Handin(handin) => handin.unpack(folder.path())?,
        };
        let mut first_refusal = None;
        for path in candidates {
            match Finder::open(&SourceFile::open(&path, Some(folder.path()))?, given)? {
                Opened::NoHeap(refusal) => _ = first_refusal.get_or_insert(refusal),
                Opened::Heap(mut finder) => {
                    if let Self::Handin(_) = self {
                        let name = path.strip_prefix(folder.path()).unwrap_or(&path);
                        report.assumed.push(format!("the file is {}", files::display(name)));
                    }
                    let mut verdict = grade_classes(&mut finder, given, report)?;
                    report.unrecognised = finder.unrecognised();
                    if let Verdict::Fail(flaws) = &mut verdict {
                        report.remarks.extend(lesson::follow(flaws, finder.class, &given.runner)?);
                    }
                    return Ok(verdict);
                }
            }
        }
        let foreign = if let Self::Handin(handin) = self { handin.foreign_refusal() } else { None };
        let causes = foreign.into_iter().chain(first_refusal).map(|cause| cause.0);
        Err(Ungradable(
            causes.pad_using(1, |_| "there is no Python or Java file".into()).join("\n"),
        ))
    }
}

/// Fails each required check that never ran, unless a failed insert or pop may be why it did not run.
fn with_missing(verdict: Verdict, rules: &Requirements, report: &mut GradeReport) -> Verdict {
    let checks = &mut report.checks;
    let missing = rules
        .required()
        .filter(|&check| checks.of(check) == CheckOutcome::NotChecked)
        .collect_vec();
    if missing.is_empty()
        || [Check::Insert, Check::Pop].iter().any(|&check| checks.of(check) == CheckOutcome::Failed)
    {
        return verdict;
    }
    let mut flaws = if let Verdict::Fail(flaws) = verdict { flaws } else { Vec::new() };
    for check in missing {
        checks.note(check, CheckOutcome::Failed);
        flaws.push((check, Defect::Missing));
    }
    Verdict::Fail(flaws)
}

/// Grades the heap class and, if it passes, the priority queue class that is built on it.
fn grade_classes(finder: &mut Finder, given: &Given, report: &mut GradeReport) -> Graded<Verdict> {
    let mut all = 0;
    loop {
        let (settings, likely) = (finder.settled(given.settings), finder.likely_order());
        match examine(finder, &given.rules, settings, likely, report)? {
            Verdict::Pass { calls } if finder.turn_to_queue()? => all += calls,
            Verdict::Pass { calls } => return Ok(Verdict::Pass { calls: all + calls }),
            verdict if all > 0 => {
                report.remarks.push(
                    "The heap is right. The failure is in the queue that is built on it.".into(),
                );
                return Ok(verdict);
            }
            verdict => return Ok(verdict),
        }
    }
}
