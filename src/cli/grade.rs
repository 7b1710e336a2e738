//! `heapstep grade`: a batch of submissions in, and reports out.

use std::collections::HashSet;
use std::fs;
use std::io::{self, Write};
use std::iter::once;
use std::num::NonZero;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::mpsc;
use std::thread;

use itertools::Itertools;

use super::CliError;
use super::arguments::{GradeArgs, PROGRAM_CHECKS};
use super::streams::{refuse_existing, refuse_named_twice, table, tell};
use crate::cli::run::Status;
use crate::common::files::{self, Files};
use crate::common::named::Named;
use crate::common::settings::Changes;
use crate::common::text::{counted, series};
use crate::course::grade::gradebook::Gradebook;
use crate::course::grade::handin;
use crate::course::grade::runner::{self, Runner};
use crate::course::grade::{
    Author, Check, Given, GradeReport, Points, Requirements, Submission, Verdict, sheets,
};
use crate::host::system::System;
use crate::lesson::Host;

/// The most characters in a feedback file's stem. Even at four bytes each, the name fits in 255 bytes.
const NAME_CHARS: usize = 56;

pub fn grade(arguments: GradeArgs, settings: Changes) -> Result<Status, CliError> {
    let submissions = submissions(&arguments)?;
    let notes = arguments.feedback.as_deref().map(|folder| note_names(folder, &submissions));
    check_outputs(&arguments, &submissions, notes.as_deref().unwrap_or_default())?;
    let (checks, gradebook) = (program_checks(&arguments)?, gradebook(&arguments)?);
    let GradeArgs { loading, keys, points, allow_library, output, csv, gradescope, .. } = arguments;
    let rules =
        Requirements { keys: keys.unwrap_or_default(), points, allows_library: allow_library };
    runner::catch_interrupts()?;
    let runner = loading.runner(false).map_err(CliError::Unconfinable)?;
    check_toolchains(&submissions, &runner)?;
    let given = Given {
        checks,
        rivals: arguments.files.iter().flat_map(fs::canonicalize).collect(),
        ..loading.given(settings, rules, runner)?
    };
    if let Some(folder) = &arguments.feedback {
        fs::create_dir_all(folder).map_err(CliError::unusable(folder))?;
    }
    let reports = all(&submissions, &given);
    if runner::is_interrupted() {
        return Ok(Status::Interrupted);
    }
    let shown = show(&reports, arguments.json);
    let lesson = output.and_then(|path| {
        let lesson = reports[0].lesson();
        if lesson.is_none() {
            let path = files::display(&path);
            tell(&format!("note: there is no failure to show, so {path} is not written"));
        }
        Some((path, lesson?))
    });
    let marks = || {
        let Some(gradebook) = gradebook else { return sheets::csv(&reports) };
        let (sheet, notes) = gradebook.filled(&reports);
        for note in notes {
            tell(&format!("note: {note}"));
        }
        sheet
    };
    let sheets = [
        csv.map(|path| (path, marks())),
        gradescope.map(|path| (path, sheets::gradescope(&reports))),
        lesson,
    ];
    let notes = notes.into_iter().flatten().zip(&reports).flat_map(|([text, lesson], report)| {
        [Some((text, report.to_string())), Some(lesson).zip(report.lesson())]
    });
    let feedback = arguments.feedback.map(|folder| (folder, notes.flatten().collect()));
    write_all(sheets.into_iter().flatten().collect(), feedback, arguments.force)?;
    match shown {
        Err(error) if error.kind() != io::ErrorKind::BrokenPipe => Err(error.into()),
        _ => Ok(reports.iter().map(status).max().unwrap_or(Status::Success)),
    }
}

/// Writes the output files named on the command line, and those of the `--feedback` folder.
fn write_all(
    mut files: Files,
    feedback: Option<(PathBuf, Files)>,
    force: bool,
) -> Result<(), CliError> {
    let mut names = files.paths().map(files::display).collect_vec();
    if let Some((folder, notes)) = feedback {
        names.push(format!(
            "{} in {}",
            counted(notes.contents.len(), "file"),
            files::display(&folder)
        ));
        files.contents.extend(notes.contents);
    }
    if !names.is_empty() {
        refuse_existing(files.paths(), force)?;
        System::default().write(&files)?;
        tell(&format!("wrote {}", series(names, "and")));
    }
    Ok(())
}

fn gradebook(arguments: &GradeArgs) -> Result<Option<Gradebook>, CliError> {
    let Some(path) = &arguments.gradebook else { return Ok(None) };
    let refuse = |cause| CliError::Gradebook { file: files::display(path), cause };
    Gradebook::read(&table(path)?, arguments.column.as_deref()).map(Some).map_err(refuse)
}

fn submissions(arguments: &GradeArgs) -> Result<Vec<Submission>, CliError> {
    if !arguments.program.is_empty() {
        return Ok(vec![Submission::Program(arguments.program.clone())]);
    }
    let of_path = |path: &PathBuf| {
        if !handin::is_download(path) {
            return Ok(vec![Submission::File(path.clone())]);
        }
        let handins =
            handin::gather(path, arguments.gradescope.is_some()).map_err(CliError::Refused)?;
        Ok(handins.into_iter().map(Submission::Handin).collect())
    };
    arguments.files.iter().map(of_path).flatten_ok().collect()
}

/// The extra commands that a graded program must accept: those in `--checks` and those in `--points`.
fn program_checks(arguments: &GradeArgs) -> Result<Vec<Check>, CliError> {
    let required = arguments
        .points
        .iter()
        .flat_map(Points::required)
        .filter(|_| !arguments.program.is_empty());
    let methods = required.filter(|&check| !check.is_basic() && check != Check::Grows);
    let checks = methods.chain(arguments.checks.clone()).sorted().dedup().collect_vec();
    match checks.iter().find(|check| !PROGRAM_CHECKS.contains(&check.name())) {
        Some(check) => Err(CliError::NoLineFor(check.name())),
        None => Ok(checks),
    }
}

/// The paths of each submission's report and lesson. Names are unique even where letter case is ignored.
fn note_names(folder: &Path, submissions: &[Submission]) -> Vec<[PathBuf; 2]> {
    let mut taken = HashSet::new();
    let names = submissions.iter().map(|submission| {
        let Author { name, id, .. } = submission.student();
        let whole = if name.is_empty() { submission.name() } else { format!("{name} {id}") };
        let words =
            whole.split(|c: char| !c.is_alphanumeric() && c != '-').filter(|word| !word.is_empty());
        let stem: String =
            words.pad_using(1, |_| "student").join("_").chars().take(NAME_CHARS).collect();
        let numbered = (2..).map(|nth| format!("{stem}_{nth}"));
        let mut stems = once(stem.clone()).chain(numbered);
        let stem =
            stems.find(|stem| taken.insert(stem.to_lowercase())).expect("numbers are endless");
        ["txt", "heap"].map(|ending| folder.join(&stem).with_extension(ending))
    });
    names.collect()
}

/// Rejects unusable output paths up front, so that the error does not come after a whole class is graded.
fn check_outputs(
    arguments: &GradeArgs,
    submissions: &[Submission],
    notes: &[[PathBuf; 2]],
) -> Result<(), CliError> {
    let GradeArgs { files, program, output, csv, gradescope, gradebook, force, .. } = arguments;
    if output.is_some() && submissions.len() > 1 {
        return Err(CliError::OneLesson);
    }
    let outputs = [output, csv, gradescope].into_iter().flatten();
    refuse_existing(notes.iter().flatten().chain(outputs.clone()), *force)?;
    for output in outputs.clone() {
        refuse_named_twice(output, files.iter().chain(gradebook))?;
        refuse_named_twice(output, program)?;
    }
    outputs.tuple_combinations().try_for_each(|(first, second)| refuse_named_twice(first, [second]))
}

/// Reports each missing or broken Python or Java toolchain once. Fails only if no submission can be graded.
fn check_toolchains(submissions: &[Submission], runner: &Runner) -> Result<(), CliError> {
    let states =
        submissions.iter().flat_map(|each| each.toolchain_faults(runner)).unique().collect_vec();
    let faults = states.iter().flatten().join(", and ");
    if faults.is_empty() {
        Ok(())
    } else if states.contains(&None) {
        tell(&format!("error: some submissions will not be graded, since {faults}"));
        Ok(())
    } else {
        Err(CliError::Toolchain(faults))
    }
}

/// Grades the submissions on one thread per processor, and returns the reports in the original order.
fn all(submissions: &[Submission], given: &Given) -> Vec<GradeReport> {
    let (next, (sender, graded)) = (&AtomicUsize::new(0), mpsc::channel());
    thread::scope(|scope| {
        for sender in vec![sender; thread::available_parallelism().map_or(1, NonZero::get)] {
            scope.spawn(move || {
                let turns = std::iter::repeat_with(|| next.fetch_add(1, Ordering::Relaxed));
                let mut turns =
                    turns.take_while(|&nth| nth < submissions.len() && !runner::is_interrupted());
                turns.try_for_each(|nth| sender.send((nth, submissions[nth].grade(given))).ok())
            });
        }
        let progress = |(done, (nth, report)): (usize, (usize, GradeReport))| {
            if submissions.len() > 1 && !runner::is_interrupted() {
                tell(&format!("[{done}/{}] {}: {}", submissions.len(), report.name, report.word()));
            }
            (nth, report)
        };
        (1..)
            .zip(graded)
            .map(progress)
            .sorted_by_key(|&(nth, _)| nth)
            .map(|(_, report)| report)
            .collect()
    })
}

fn show(reports: &[GradeReport], as_json: bool) -> io::Result<()> {
    let mut out = io::stdout().lock();
    if as_json {
        return reports.iter().try_for_each(|report| writeln!(out, "{}", sheets::json(report)));
    }
    if let [only] = reports {
        return if status(only) == Status::BadInput {
            write!(io::stderr(), "{only}")
        } else {
            write!(out, "{only}")
        };
    }
    let count = |wanted| reports.iter().filter(|report| status(report) == wanted).count();
    let [passed, failed, errors] = [Status::Success, Status::Failed, Status::BadInput].map(count);
    writeln!(
        out,
        "{}\n{passed} passed, {failed} failed, {errors} could not be graded.",
        reports.iter().format("\n")
    )
}

fn status(report: &GradeReport) -> Status {
    match report.verdict {
        Verdict::Pass { .. } => Status::Success,
        Verdict::Fail(_) => Status::Failed,
        Verdict::Error(_) => Status::BadInput,
    }
}
