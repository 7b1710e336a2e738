//! Compiling a Java submission with the files that it needs.

use std::path::{self, Path, PathBuf};
use std::time::Duration;
use std::{env, fs};

use itertools::Itertools;
use walkdir::WalkDir;

use super::driver::Driver;
use super::java_source::JavaSource;
use super::source::{self, SourceFile};
use crate::common::files::ending;
use crate::course::grade::Given;
use crate::course::grade::runner::{Jdk, private_folder};
use crate::course::grade::subject::{Graded, Ungradable};

const COMPILING: Duration = Duration::from_secs(60);
/// The most lines of compiler errors to show.
const SHOWN_LINES: usize = 12;
/// The queue class of the homework in `docs/exercises.md`. It is compiled whenever `BinaryHeap` is.
const QUEUE: &str = "MaxPriorityQueue";

/// A Java source, with the class name that its file must be given for javac.
type NamedSource = (String, JavaSource);

pub fn driver(file: &SourceFile, given: &Given) -> Graded<Driver> {
    let (runner, jdk) = (&given.runner, given.runner.jdk()?);
    let (classes, loose, scratch) = (private_folder()?, private_folder()?, private_folder()?);
    let places = source::places(given, loose.path())?;
    let own = [jdk.drivers().into(), classes.path().into()];
    let readable = [&own[..], &places, &jars(&places), &inherited(given)].concat();
    let class_path = env::join_paths(&readable).map_err(|error| Ungradable(error.to_string()))?;

    // Compiles the files. The inner error holds javac's error messages.
    let build = |files: &[NamedSource]| -> Graded<Result<(), String>> {
        let mut javac = jdk.javac(runner, classes.path()).with(["-cp"]).with([&class_path]);
        javac.readable.extend(readable.clone());
        for (name, source) in files {
            let name = Path::new(".").join(name).with_extension("java");
            fs::write(classes.path().join(&name), &source.text)?;
            javac.arguments.push(name.into());
        }
        let (_, ending) = javac.start()?.finish(COMPILING)?;
        let lines = ending.errors.lines().take(SHOWN_LINES);
        let mut shown = lines.map(|line| line.trim_start_matches("./"));
        Ok(if ending.is_success() { Ok(()) } else { Err(shown.join("\n")) })
    };
    let mut files = needed(file, &places, given, &JavaSource::new);
    if let Err(complaints) = build(&files)? {
        // The errors may be only in the student's tests or `main`, which never run, so retry without those.
        let trimmed =
            needed(file, &places, given, &|text| JavaSource::new(text).without_trial_runs());
        let is_same = trimmed
            .iter()
            .map(|(_, source)| &source.text)
            .eq(files.iter().map(|(_, source)| &source.text));
        files = trimmed;
        let outcome = if is_same { Err(complaints) } else { build(&files)? };
        outcome.map_err(|complaints| Ungradable(format!("it does not compile:\n{complaints}")))?;
    }

    let mut job = jdk.java(runner, scratch.path()).with(["-cp"]).with([class_path]);
    job = job.with([Jdk::DRIVER, &format!("{}.java", files[0].0)]);
    job.readable.extend(readable);
    for (nth, (_, source)) in files.iter().enumerate() {
        let package = source.package().map(|package| format!("{package}.")).unwrap_or_default();
        let compiled = fs::read_dir(classes.path().join(package.replace('.', "/")))
            .into_iter()
            .flatten()
            .flatten();
        let compiled = compiled
            .filter_map(|file| Some(file.file_name().to_str()?.strip_suffix(".class")?.to_owned()));
        let compiled = compiled.sorted().collect_vec();
        for class in source.declared().unique() {
            let names = compiled.iter().filter(|name| name.rsplit('$').next() == Some(class));
            job = job.with(
                names.map(|name| format!("{}{package}{name}", if nth == 0 { "" } else { "+" })),
            );
        }
    }
    job.temporary = vec![classes, loose, scratch];
    Ok(Driver::new(job, true))
}

fn jars(places: &[PathBuf]) -> Vec<PathBuf> {
    let walk = |place| WalkDir::new(place).min_depth(1).max_depth(2).sort_by_file_name();
    let inside = places.iter().flat_map(walk).flatten().map(walkdir::DirEntry::into_path);
    inside.filter(|file| ending(file) == "jar").collect()
}

/// The entries of the user's `CLASSPATH`. A sandboxed submission gets only the jars, since a folder there
/// often holds the teacher's own files.
fn inherited(given: &Given) -> Vec<PathBuf> {
    let class_path = env::var_os("CLASSPATH").unwrap_or_default();
    let places = env::split_paths(&class_path).filter_map(|place| path::absolute(place).ok());
    let expanded = places.flat_map(|place| match place.parent().filter(|_| place.ends_with("*")) {
        Some(folder) => jars(&[folder.into()]),
        None => vec![place],
    });
    expanded.filter(|place| !given.runner.is_confined() || ending(place) == "jar").collect()
}

/// The submission and the sources that it refers to, found beside it, in imported packages or in `places`.
/// The submission comes first and is named after its public class, as javac requires.
fn needed(
    file: &SourceFile,
    places: &[PathBuf],
    given: &Given,
    open: &dyn Fn(&str) -> JavaSource,
) -> Vec<NamedSource> {
    let own = open(&file.text);
    let depth = own.package().map_or(0, |package| package.split('.').count());
    let mut folders = file.path.ancestors().skip(1).map(Path::to_path_buf);
    let beside = folders.next().unwrap_or_default();
    // The package's root may lie above the student's own folder, among other students' files.
    let is_own = |root: &PathBuf| match &file.own_folder {
        Some(own) => root.starts_with(own),
        None => own.package().is_some_and(|package| beside.ends_with(package.replace('.', "/"))),
    };
    let root = depth.checked_sub(1).and_then(|up| folders.nth(up)).filter(is_own);
    let roots = [beside].into_iter().chain(root).chain(places.to_vec()).collect_vec();

    let mut files = vec![(own.public_class().unwrap_or("Submission").to_owned(), own)];
    let (mut known, mut next) = (Vec::<String>::new(), 0);
    while let Some((_, source)) = files.get(next).cloned() {
        known.extend(source.declared().map(Into::into));
        let packages = [String::new()].into_iter().chain(source.packages_in_view()).collect_vec();
        let partner = source.declared().any(|class| class == "BinaryHeap").then_some(QUEUE);
        for word in source
            .words()
            .chain(partner)
            .unique()
            .filter(|word| word.starts_with(char::is_uppercase))
        {
            let read = |(root, package): (&PathBuf, &String)| {
                let name = Path::new(&package.replace('.', "/")).join(word).with_extension("java");
                source::helper(root, &name, given)
            };
            let is_new = !known.iter().any(|class| class == word);
            let mut found = roots.iter().cartesian_product(&packages).filter(|_| is_new);
            if let Some(text) = found.find_map(read) {
                known.push(word.into());
                files.push((word.into(), open(&text)));
            }
        }
        next += 1;
    }
    files
}
