//! Splitting a zip or a folder of a whole class's submissions into each student's files.
//!
//! Where Canvas or Moodle has not named the files, each top-level folder or file is one student's.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::fs::{self, File};
use std::path::{Path, PathBuf};

use itertools::Itertools;

use super::language::{ClassLanguage, is_foreign};
use super::subject::{Graded, Ungradable};
use crate::common::files::display;
use crate::common::limits::{DOWNLOAD_BYTES, SUBMISSION_BYTES};
use crate::common::named::letters;
use crate::course::archive::{ArchivedFile, Budget, is_archive};
use crate::course::origin::{Author, Provenance, named_by_site};

#[derive(Default)]
pub struct Handin {
    pub student: Author,
    /// The student's source files, under the names that the student gave them.
    files: BTreeMap<PathBuf, Vec<u8>>,
    /// One of the student's files in a language that heapstep cannot load.
    foreign: Option<PathBuf>,
    /// An error message for each of the student's files that could not be read.
    faults: Vec<String>,
}

fn is_code(path: &Path) -> bool {
    ClassLanguage::of(path).is_ok()
}

/// The size limit for reading a file. `None` for anything but Python, Java or a zip, which is skipped.
fn most_bytes(path: &Path) -> Option<u64> {
    is_code(path).then_some(SUBMISSION_BYTES).or(is_archive(path).then_some(DOWNLOAD_BYTES))
}

pub fn is_download(path: &Path) -> bool {
    path.is_dir() || is_archive(path)
}

/// Splits a zip or a folder into one `Handin` for each student, sorted by name. With `expects_one`,
/// everything belongs to one student unless a course site has named the files.
pub fn gather(path: &Path, expects_one: bool) -> Result<Vec<Handin>, String> {
    let budget = &mut Budget::new(most_bytes);
    let mut entries = budget.download(path)?;
    let is_from_site = |entry: &ArchivedFile| {
        entry.path.iter().any(|name| named_by_site(&name.to_string_lossy()).is_some())
    };
    if expects_one && !entries.iter().any(is_from_site) {
        let name = path.file_stem().unwrap_or("submission".as_ref());
        for entry in &mut entries {
            entry.path = Path::new(name).join(&entry.path);
        }
    } else {
        drop_wrapping_folder(&mut entries);
    }
    let owned = entries.into_iter().filter_map(|entry| Some((origin(&entry.path)?, entry)));
    let handins = sort_out(owned, budget);
    Some(handins)
        .filter(|all| !all.is_empty())
        .ok_or_else(|| format!("{} has no submissions", display(path)))
}

/// The student that Canvas or Moodle has named this file for.
pub fn student_of(path: &Path) -> Option<Author> {
    Some(named_by_site(path.file_name()?.to_str()?)?.student)
}

/// If a course site named the file, copies it and the same student's other files into `folder` under their
/// original names, so that imports work, and returns the copy's path. Otherwise returns `path`.
pub fn with_its_helpers(path: &Path, folder: &Path) -> Graded<PathBuf> {
    let from_site =
        |path: &Path| named_by_site(path.file_name()?.to_str()?).filter(|_| is_code(path));
    let Some(own) = from_site(path).filter(|_| path.is_file()) else { return Ok(path.into()) };
    let (budget, mut files) = (&mut Budget::new(most_bytes), Vec::new());
    for beside in fs::read_dir(std::path::absolute(path)?.parent().unwrap_or(path))? {
        let beside = beside?.path();
        let is_theirs = |origin: &Provenance| {
            (&origin.student.name, &origin.student.id) == (&own.student.name, &own.student.id)
                && origin.path != own.path
        };
        if let Some(origin) =
            from_site(&beside).filter(|origin| is_theirs(origin) && beside.is_file())
        {
            files.push((
                origin,
                budget.read(beside.clone(), File::open(beside)).map_err(Ungradable)?,
            ));
        }
    }
    let restored = folder.join(&own.path);
    files.push((own, budget.read(path.into(), File::open(path)).map_err(Ungradable)?));
    sort_out(files.into_iter(), budget)
        .iter()
        .try_for_each(|handin| handin.unpack(folder).map(drop))?;
    Ok(restored)
}

fn sort_out(
    files: impl Iterator<Item = (Provenance, ArchivedFile)>,
    budget: &mut Budget,
) -> Vec<Handin> {
    let mut handins = BTreeMap::<_, Handin>::new();
    for (Provenance { student, path, .. }, entry) in
        files.sorted_by_key(|(origin, _)| origin.serial)
    {
        let handin = handins.entry((student.name.clone(), student.id.clone())).or_default();
        handin.student = Author { is_late: student.is_late || handin.student.is_late, ..student };
        match entry.bytes {
            Ok(bytes) if is_archive(&path) => match budget.inner_zip(&bytes) {
                Ok(inside) => inside.into_iter().for_each(|entry| handin.add(entry)),
                Err(cause) => {
                    handin.faults.push(format!("cannot read {}: {cause}", display(&path)));
                }
            },
            bytes => handin.add(ArchivedFile { path, bytes }),
        }
    }
    handins.into_values().collect()
}

/// Strips a top folder that wraps the whole download, so that it is not mistaken for one student's.
fn drop_wrapping_folder(entries: &mut [ArchivedFile]) {
    let top = |entry: &ArchivedFile| Some(entry.path.iter().next()?.to_str()?.to_owned());
    let is_wrapped = entries.iter().all(|entry| entry.path.iter().count() > 1)
        && matches!(entries.iter().map(top).all_equal_value(), Ok(Some(name)) if named_by_site(&name).is_none());
    let names_students = |entry: &ArchivedFile| {
        let inner = entry.path.iter().nth(1).and_then(|name| name.to_str());
        entry.path.iter().count() > 2
            || inner.and_then(named_by_site).is_some()
            || is_archive(&entry.path)
    };
    if is_wrapped && entries.iter().any(names_students) {
        for entry in entries {
            entry.path = entry.path.iter().skip(1).collect();
        }
    }
}

/// Works out whose file this is. `None` for a top-level file that is not code, such as the site's class list.
fn origin(path: &Path) -> Option<Provenance> {
    let top = path.iter().next()?.to_string_lossy();
    let inside: PathBuf = path.iter().skip(1).collect();
    let is_loose = inside.as_os_str().is_empty();
    let (name, inside) = match named_by_site(&top) {
        Some(origin) if is_loose => return Some(origin),
        Some(origin) => return Some(Provenance { path: inside, ..origin }),
        None if !is_loose => (top.into(), inside),
        None if is_code(path) || is_foreign(path) || is_archive(path) => {
            (path.file_stem()?.to_string_lossy().into(), path.into())
        }
        None => return None,
    };
    Some(Provenance { student: Author { name, ..Author::default() }, serial: 0, path: inside })
}

impl Handin {
    fn add(&mut self, ArchivedFile { path, bytes }: ArchivedFile) {
        match bytes {
            Ok(bytes) if is_code(&path) => _ = self.files.insert(path, bytes),
            Ok(_) if is_foreign(&path) => _ = self.foreign.get_or_insert(path),
            Ok(_) => {}
            Err(fault) => self.faults.push(fault),
        }
    }

    pub(super) fn languages(&self) -> impl Iterator<Item = ClassLanguage> {
        self.files.keys().flat_map(|path| ClassLanguage::of(path))
    }

    /// An error that names the student's file in an unsupported language, if they submitted one.
    pub(super) fn foreign_refusal(&self) -> Option<Ungradable> {
        let path = self.foreign.as_ref()?;
        Some(Ungradable(format!("{}: {}", display(path), ClassLanguage::of(path).err()?)))
    }

    /// Writes the student's files into `folder`. Returns those that may define the heap, the likeliest first.
    pub(super) fn unpack(&self, folder: &Path) -> Graded<Vec<PathBuf>> {
        if !self.faults.is_empty() {
            return Err(Ungradable(self.faults.join("\n")));
        }
        for (path, bytes) in &self.files {
            let path = folder.join(path);
            fs::create_dir_all(path.parent().unwrap_or(folder))?;
            fs::write(path, bytes)?;
        }
        let stem = |path: &Path| letters(&path.file_stem().unwrap_or_default().to_string_lossy());
        let is_test = |path: &Path| {
            let stem = stem(path);
            stem.starts_with("test")
                || ["test", "tests", "tester"].iter().any(|end| stem.ends_with(end))
        };
        let unlikeliness = |&(path, bytes): &(&PathBuf, &Vec<u8>)| {
            let says = |words: &[&str]| words.iter().any(|word| stem(path).contains(word));
            (
                is_test(path),
                says(&["naive", "sorted"]),
                !says(&["heap"]),
                !says(&["pq", "queue"]),
                Reverse(bytes.len()),
            )
        };
        // A file that is named like a test is tried as the heap only if there are no other files.
        let has_others = self.files.keys().any(|path| !is_test(path));
        let candidates = self.files.iter().filter(|(path, _)| !has_others || !is_test(path));
        Ok(candidates.sorted_by_key(unlikeliness).map(|(path, _)| folder.join(path)).collect())
    }
}
