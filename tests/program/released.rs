//! The exit statuses and the seeded problems that have been released. Each line of these files is
//! `ARGUMENTS < INPUT => RESULT`, where ` / ` parts the lines of the input.

use std::fs;
use std::path::Path;

use itertools::Itertools;

use crate::cli::heapstep;

/// Runs each case in a folder of its own. `observe` is given the folder, the status and the output.
fn assert_released(cases: &str, observe: fn(&Path, i32, &str) -> String) {
    for case in cases.lines() {
        let (command, released) = case.split_once(" => ").unwrap();
        let (arguments, input) = command.split_once(" < ").unwrap_or((command, ""));
        let folder = tempfile::tempdir().unwrap();
        let (status, out, _) = heapstep(folder.path(), arguments, &input.replace(" / ", "\n"));
        assert_eq!(observe(folder.path(), status, &out), released, "{command}");
    }
}

#[test]
fn exit_statuses_stay() {
    assert_released(include_str!("../released/statuses.txt"), |_, status, _| status.to_string());
}

#[test]
fn a_seed_keeps_its_worksheets_answers() {
    assert_released(include_str!("../released/answers.txt"), |folder, _, _| {
        let key = fs::read_to_string(folder.join("key.csv")).unwrap();
        let mut rows = key.lines().map(|row| row.trim_end_matches('"').split("\",\""));
        let columns = rows.next().unwrap().zip(rows.next().unwrap());
        columns
            .filter(|(heading, _)| heading.starts_with("question"))
            .map(|(_, cell)| cell)
            .join(" | ")
    });
}

/// Only the keys are compared, so the sentences around them can be reworded.
#[test]
fn a_seed_keeps_its_practice_problem() {
    assert_released(include_str!("../released/practice.txt"), |_, _, out| {
        let numbers = out.split(|c: char| !c.is_ascii_digit() && c != '@');
        numbers.filter(|number| number.len() > 1 && !number.starts_with('@')).join(" ")
    });
}

#[test]
fn a_stored_script_with_a_line_that_is_now_refused_opens_at_that_line() {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/released/refused");
    for (file, correction, printed) in [
        ("index-or-key.heap", "edit 2 sink @2", "[20, 11, 15, 2, 4]"),
        ("draft-pair.heap", "edit 2 insert 12 3", "[60, 50, 12, 3, 40]"),
        ("matrix.heap", "edit 3 0 -> 6 12", "6 3 via 0"),
    ] {
        assert_eq!(heapstep(&folder, &format!("run {file}"), "").0, 2, "{file}");
        let (status, out, _) =
            heapstep(&folder, &format!("--linear {file}"), &format!("{correction}\nend\n"));
        let opening = format!("The file is open at line {},", &correction[5..6]);
        assert!(status == 0 && out.starts_with(&opening), "{out}");
        assert!(out.contains(printed), "{out}");
    }
}
