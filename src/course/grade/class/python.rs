//! Getting a Python file ready to run, with the modules that it imports.

use std::fs;
use std::path::{Path, PathBuf};

use itertools::Itertools;

use super::driver::Driver;
use super::source::{self, SourceFile};
use crate::course::grade::Given;
use crate::course::grade::runner::{Job, private_folder};
use crate::course::grade::subject::Graded;

/// The most neighbouring modules, imported directly or not, that are copied with a submission.
const MOST_HELPERS: usize = 100;

pub fn driver(file: &SourceFile, given: &Given) -> Graded<Driver> {
    let program = include_str!("../../../../assets/drivers/heapstep_driver.py");
    Ok(Driver::new(job(program, file, given)?, false))
}

/// A job that runs the Python source `program`, with the student's file and the course's folders as
/// arguments. The file's cleaned text is written next to `program`.
pub fn job(program: &str, file: &SourceFile, given: &Given) -> Graded<Job> {
    let [drivers, copies, loose, scratch] = [(); 4].map(|()| private_folder());
    let (drivers, copies, loose, scratch) = (drivers?, copies?, loose?, scratch?);
    for (name, text) in [
        ("heapstep_driver.py", program),
        ("heapstep_tracer.py", include_str!("../../../../assets/drivers/heapstep_tracer.py")),
        ("heapstep_barrier.py", include_str!("../../../../assets/drivers/heapstep_barrier.py")),
        ("heapstep_source.py", include_str!("../../../../assets/drivers/heapstep_source.py")),
        ("heapstep_submission.txt", &file.text),
    ] {
        fs::write(drivers.path().join(name), text)?;
    }
    let is_among_others = given.runner.is_confined() && file.own_folder.is_none();
    let path = if is_among_others { copy(file, copies.path(), given)? } else { file.path.clone() };
    let places = source::places(given, loose.path())?;
    let mut job = given.runner.python()?.job(&given.runner, scratch.path());
    job = job.with([drivers.path().join("heapstep_driver.py"), path]).with(&places);
    job.readable.extend([drivers.path().into(), copies.path().into()]);
    job.readable.extend(places.into_iter().chain(file.own_folder.clone()));
    job.temporary = vec![drivers, copies, loose, scratch];
    Ok(job)
}

/// Copies the file, and the neighbouring modules that it imports, into `folder`. Returns the copy's path.
fn copy(file: &SourceFile, folder: &Path, given: &Given) -> Graded<PathBuf> {
    let root = file.path.parent().unwrap_or(&file.path);
    let mut files =
        vec![(PathBuf::from(file.path.file_name().unwrap_or_default()), file.text.clone())];
    let mut next = 0;
    while let Some((name, text)) = files.get(next).cloned() {
        let package = name.parent().unwrap_or(Path::new(""));
        fs::create_dir_all(folder.join(package))?;
        fs::write(folder.join(&name), with_own_encoding(&text))?;
        for module in imports(&text, package) {
            for name in [module.with_extension("py"), module.join("__init__.py")] {
                if files.len() <= MOST_HELPERS && files.iter().all(|(known, _)| *known != name) {
                    files.extend(source::helper(root, &name, given).map(|text| (name, text)));
                }
            }
        }
        next += 1;
    }
    Ok(folder.join(&files[0].0))
}

/// Blanks a `# coding:` comment in the first two lines, since the text has been converted to UTF-8.
fn with_own_encoding(text: &str) -> String {
    let is_stale = |nth, line: &str| nth < 2 && line.starts_with('#') && line.contains("coding");
    text.lines()
        .enumerate()
        .map(|(nth, line)| if is_stale(nth, line) { "" } else { line })
        .join("\n")
        + "\n"
}

/// Every path, without extension, that an import in the text may refer to. `package` is the text's folder.
fn imports(text: &str, package: &Path) -> Vec<PathBuf> {
    let mut modules = Vec::new();
    for statement in text.split(['\n', ';', ':']) {
        let mut words = statement.split([' ', ',', '(', ')']).filter(|word| !word.is_empty());
        let start = match words.next() {
            Some("import") => PathBuf::new(),
            Some("from") => module(words.next().unwrap_or_default(), package),
            _ => continue,
        };
        let named = words.take_while(|word| !word.starts_with('#'));
        for path in named.map(|name| start.join(module(name, Path::new("")))) {
            modules
                .extend(path.ancestors().filter(|path| path.file_name().is_some()).map(Into::into));
        }
    }
    modules
}

/// Converts a module name to a path: `a.b` to `a/b`. Leading dots start from `package` or a folder above it.
fn module(name: &str, package: &Path) -> PathBuf {
    let dots = name.len() - name.trim_start_matches('.').len();
    let start = dots.checked_sub(1).and_then(|up| package.ancestors().nth(up));
    let parts =
        name.split(|c: char| !c.is_alphanumeric() && c != '_').filter(|part| !part.is_empty());
    start.unwrap_or(Path::new("")).join(parts.collect::<PathBuf>())
}
