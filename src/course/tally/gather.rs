//! Reading each student's handed-in answers from files, folders, zips and spreadsheets.

use std::fs::File;
use std::path::{Path, PathBuf};

use itertools::Itertools;

use super::codes::{self, Code, Uncounted};
use crate::common::files::{display, ending};
use crate::common::limits::{DOWNLOAD_BYTES, INPUT_BYTES, SUBMISSION_BYTES};
use crate::course::archive::{ArchivedFile, Budget, is_archive};
use crate::course::origin::named_by_site;
use crate::course::roster::{self, RosterEntry};
use crate::script::read_text;

/// What one student handed in: a file, or a row of a spreadsheet.
pub struct Reply {
    /// The file's path, followed by the line number if this is a row of a spreadsheet.
    pub place: String,
    /// The student's name and id. Both are empty if neither the file's name nor a column gives them.
    pub student: RosterEntry,
    pub code: Result<Code, Uncounted>,
}

fn is_sheet(path: &Path) -> bool {
    ["csv", "tsv"].contains(&&*ending(path))
}

/// Whether the file is a zip, which includes `.docx` and `.odt` documents.
fn is_packed(path: &Path) -> bool {
    is_archive(path) || ["docx", "odt"].contains(&&*ending(path))
}

fn most_bytes(path: &Path) -> u64 {
    if is_sheet(path) {
        INPUT_BYTES as u64
    } else if is_packed(path) {
        DOWNLOAD_BYTES
    } else {
        SUBMISSION_BYTES
    }
}

/// Reads what each student handed in from these files, folders and zips.
pub fn gather(paths: &[PathBuf]) -> Result<Vec<Reply>, String> {
    let (mut budget, mut replies) = (Budget::new(|path| Some(most_bytes(path))), Vec::new());
    for path in paths.iter().unique() {
        let files = if path.is_dir() || is_archive(path) {
            let within = |file: ArchivedFile| ArchivedFile { path: path.join(file.path), ..file };
            budget.download(path)?.into_iter().map(within).collect()
        } else {
            let file = File::open(path);
            let file = file.map_err(|error| format!("cannot read {}: {error}", display(path)))?;
            vec![budget.read(path.clone(), Ok(file))?]
        };
        for file in files {
            match text_of(&file, &mut budget) {
                Ok(text) if is_sheet(&file.path) => replies.extend(rows(&file.path, &text)?),
                text => replies.push(Reply {
                    place: display(&file.path),
                    student: owner(&file.path),
                    code: text.map_err(Uncounted::Unreadable).and_then(|text| codes::find(&text)),
                }),
            }
        }
    }
    Ok(replies)
}

fn text_of(file: &ArchivedFile, budget: &mut Budget) -> Result<String, String> {
    let decode = |bytes: &[u8]| read_text("it", bytes, bytes.len()).map(|decoded| decoded.text);
    let bytes = file.bytes.as_ref()?;
    if ["xlsx", "xls", "ods"].contains(&&*ending(&file.path)) {
        return Err("it is not plain text; save the sheet as CSV".into());
    }
    if !is_packed(&file.path) {
        return decode(bytes).map_err(|error| error.to_string());
    }
    // Files in the zip that are not text, such as pictures, are skipped.
    let inside = budget.inner_zip(bytes)?.into_iter();
    Ok(inside.filter_map(|file| decode(&file.bytes.ok()?).ok()).join("."))
}

/// The student, from the file's name (Canvas) or its folder's name (Moodle).
fn owner(path: &Path) -> RosterEntry {
    let named = path.iter().rev().take(2).find_map(|name| named_by_site(&name.to_string_lossy()));
    named.map(|it| RosterEntry { name: it.student.name, id: it.student.id }).unwrap_or_default()
}

fn rows(path: &Path, text: &str) -> Result<Vec<Reply>, String> {
    let code_in = |cells: &[String]| codes::find(&cells.join(","));
    let rows = roster::replies(text, |cells| code_in(cells) != Err(Uncounted::Missing))
        .map_err(|cause| format!("cannot read {}: {cause}", display(path)))?;
    if rows.is_empty() {
        let code = Err(Uncounted::Missing);
        return Ok(vec![Reply { place: display(path), student: owner(path), code }]);
    }
    let reply = |((line, cells), student): ((u64, Vec<String>), RosterEntry)| Reply {
        place: format!("{}:{line}", display(path)),
        student,
        code: code_in(&cells),
    };
    Ok(rows.into_iter().map(reply).collect())
}
