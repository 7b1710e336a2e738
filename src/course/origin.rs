//! Working out which student a file belongs to, from the name that Canvas or Moodle gave it.
//!
//! Canvas names a file `NAME[_LATE]_USERID_FILEID_ORIGINAL`, where the name may be a group's. With
//! anonymous grading it is `[LATE_]anon_CODE_FILEID_ORIGINAL`. A name that the student has used before
//! gets `-N` or a UUID before its ending.
//!
//! Moodle names a folder `OWNER_assignsubmission_file`, or puts that before a file's name. The owner is
//! `Full Name_ID`, or `Group_ID` with the group's own id, or only `Default group`. Older versions have
//! `Group-Full Name_ID`.

use std::path::{Path, PathBuf};

use itertools::Itertools;

const UUID_CHARS: usize = 36;

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Author {
    pub name: String,
    pub id: String,
    pub is_late: bool,
    /// The site whose gradebook uses this id. `None` under anonymous grading, or if no site named the file.
    pub site: Option<Site>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Site {
    Canvas,
    Moodle,
}

/// The student who submitted a file, and the file's name before the course site renamed it.
pub struct Provenance {
    pub student: Author,
    /// Canvas's id for the file. Of a student's two files with the same name, the higher id is used.
    pub serial: u64,
    pub path: PathBuf,
}

pub fn named_by_site(name: &str) -> Option<Provenance> {
    by_moodle(name).or_else(|| by_canvas(name))
}

fn is_number(part: &str) -> bool {
    !part.is_empty() && part.bytes().all(|byte| byte.is_ascii_digit())
}

/// Keeps only the last path component, since the name is untrusted and must not lead to another folder.
fn plain(name: &str) -> PathBuf {
    Path::new(name).file_name().map(PathBuf::from).unwrap_or_default()
}

fn by_moodle(name: &str) -> Option<Provenance> {
    let (owner, rest) = name.split_once("_assignsubmission_")?;
    let owner = owner.trim_start_matches("Default group-").trim_end_matches('_');
    let (name, id) = owner.rsplit_once('_').filter(|(_, id)| is_number(id)).unwrap_or((owner, ""));
    let student =
        Author { name: name.into(), id: id.into(), is_late: false, site: Some(Site::Moodle) };
    Some(Provenance {
        student,
        serial: 0,
        path: plain(rest.split_once('_').map_or("", |(_, own)| own)),
    })
}

fn by_canvas(name: &str) -> Option<Provenance> {
    let parts = name.split('_').collect_vec();
    let is_late = |at: usize| parts[at].eq_ignore_ascii_case("late");
    // Canvas's id for the file, or 0 for a submission that was typed in as text or a link.
    let serial = |at: usize| match parts.get(at..)? {
        ["text.html" | "link.html"] | ["text" | "link", _, ..] => Some(0),
        [number, _, ..] => number.parse::<u64>().ok(),
        _ => None,
    };
    let code = 1 + usize::from(is_late(0));
    let (student, at) = if parts.get(code - 1) == Some(&"anon") && serial(code + 1).is_some() {
        let (name, id) = (format!("anon_{}", parts[code]), parts[code].into());
        (Author { name, id, is_late: is_late(0), site: None }, code)
    } else {
        // A group's name may end in a number, and a file's name may start with one. Canvas's file ids are far
        // larger than either, so the largest number is the file id and the one before it is the user id.
        let places =
            (1..parts.len()).filter(|&at| is_number(parts[at]) && serial(at + 1).is_some());
        let at = places.rev().max_by_key(|&at| (is_late(at - 1), serial(at + 1)))?;
        let is_late = at > 1 && is_late(at - 1);
        let name = parts[..at - usize::from(is_late)].join("_");
        (Author { name, id: parts[at].into(), is_late, site: Some(Site::Canvas) }, at)
    };
    let original = parts[at + 2..].join("_");
    let (stem, ending) = original.rsplit_once('.').unwrap_or((&original, ""));
    let path = plain(&format!("{}.{ending}", without_copy_mark(stem)));
    Some(Provenance { student, serial: serial(at + 1)?, path })
}

fn without_copy_mark(stem: &str) -> &str {
    let is_uuid = |mark: &str| {
        mark.split('-').map(str::len).eq([0, 8, 4, 4, 4, 12])
            && mark.chars().all(|c| c == '-' || c.is_ascii_hexdigit())
    };
    let by_uuid = stem.len().checked_sub(UUID_CHARS + 1).and_then(|at| stem.split_at_checked(at));
    let by_number = || stem.rsplit_once('-').filter(|(_, mark)| is_number(mark));
    let parts = by_uuid.filter(|(_, mark)| is_uuid(mark)).or_else(by_number);
    parts.map(|(own, _)| own).filter(|own| !own.is_empty()).unwrap_or(stem)
}

#[cfg(test)]
mod tests {
    use super::named_by_site;

    #[test]
    fn a_name_gives_the_student_and_their_own_name_for_the_file() {
        for (name, due) in [
            ("orrtess_41_9001_heap.py", "orrtess|41||heap.py"),
            ("orr_tess_LATE_41_9001_min_heap-2.py", "orr_tess|41|late|min_heap.py"),
            ("orrtess_41_9001_2_heap.py", "orrtess|41||2_heap.py"),
            (
                "orrtess_41_9001_Heap-0b7e1c52-9d3a-4f60-8a11-5c2e7d904f13.java",
                "orrtess|41||Heap.java",
            ),
            ("orrtess_41_text.html", "orrtess|41||"),
            ("team_7_41_9001_heap.py", "team_7|41||heap.py"),
            ("7_41_9001_heap.py", "7|41||heap.py"),
            ("anon_Xk3Pq_9001_heap.py", "anon_Xk3Pq|Xk3Pq||heap.py"),
            ("LATE_anon_48213_9001_heap-1.py", "anon_48213|48213|late|heap.py"),
            ("Tess Orr_41_assignsubmission_file_", "Tess Orr|41||"),
            ("Tess Orr_41__assignsubmission_file_min_heap.py", "Tess Orr|41||min_heap.py"),
            ("Default group-Tess Orr_41_assignsubmission_file_", "Tess Orr|41||"),
            ("Default group_assignsubmission_file", "Default group|||"),
        ] {
            let origin = named_by_site(name).unwrap();
            let (student, path) = (origin.student, origin.path.display().to_string());
            let late = if student.is_late { "late" } else { "" };
            assert_eq!([&student.name, &student.id, late, &path].join("|"), due, "{name}");
        }
        for name in ["heap.py", "hw_3_heap.py", "late", "anon_heap.py", ""] {
            assert!(named_by_site(name).is_none(), "{name}");
        }
    }
}
