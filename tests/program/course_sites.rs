//! `heapstep grade` between a course site's download and its gradebook.

use std::fs;

use crate::grade::{PYTHON, heapstep, zipped};

#[test]
#[ignore = "needs Python"]
fn a_whole_class_gets_a_row_and_a_note_for_each_student() {
    let needs_helper = format!(
        "from starter import *\nfrom store import new\n{}",
        PYTHON.replace("= []", "= new(START)")
    );
    let wrong = PYTHON.replace("self.down(0)", "pass");
    let download = zipped(&[
        ("adams_LATE_11_501_heap-1.py", needs_helper.as_bytes()),
        ("adams_LATE_11_502_store-1.py", b"def new(keys): return list(keys)"),
        ("adams_LATE_11_503_test_heap-1.py", b"class Heap:\n  def push(s, k): 0\n  def pop(s): 0"),
        ("baker_12_504_work.zip", &zipped(&[("work/heap.py", wrong.as_bytes())])),
        ("clark_13_505_report.pdf", b"%PDF"),
        ("Dora Diaz_14_assignsubmission_file_/main.py", PYTHON.as_bytes()),
        ("evans_15_506_work.zip", &zipped(&[("../../heap.py", PYTHON.as_bytes())])),
    ]);
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("class.zip"), download).unwrap();
    fs::write(folder.path().join("starter.py"), "START = []").unwrap();
    heapstep(
        &folder,
        &[
            "grade",
            "class.zip",
            "--csv",
            "marks.csv",
            "--feedback",
            "notes",
            "--with",
            "starter.py",
        ],
    );
    let mut marks = csv::Reader::from_path(folder.path().join("marks.csv")).unwrap();
    let rows: Vec<String> =
        marks.records().flatten().map(|row| [6, 7, 8, 1].map(|at| &row[at]).join(" ")).collect();
    let wanted = [
        "Dora Diaz 14 no pass",
        "adams 11 yes pass",
        "baker 12 no fail",
        "clark 13 no error",
        "evans 15 no error",
    ];
    assert_eq!(rows, wanted);
    assert_eq!(fs::read_dir(folder.path().join("notes")).unwrap().count(), 6);
    assert!(heapstep(&folder, &["run", "notes/baker_12.heap"]).status.success());
}

#[test]
fn a_download_that_cannot_be_read_is_refused_with_its_cause() {
    let folder = tempfile::tempdir().unwrap();
    for (bytes, cause) in [
        (b"no zip".to_vec(), "cannot read"),
        (zipped(&[("../a.py", b"")]), "leads outside"),
        (zipped(&[]), "no submissions"),
    ] {
        fs::write(folder.path().join("class.zip"), bytes).unwrap();
        let output = heapstep(&folder, &["grade", "class.zip"]);
        assert!(
            output.status.code() == Some(2)
                && String::from_utf8_lossy(&output.stderr).contains(cause),
            "{output:?}"
        );
    }
}

/// What is written back for this class and this sheet, and what is said on standard error.
fn entered(class: &[(&str, &[u8])], sheet: &str, flags: &str) -> (String, String) {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("class.zip"), zipped(class)).unwrap();
    fs::write(folder.path().join("book.csv"), sheet).unwrap();
    let start = "grade class.zip --gradebook book.csv --csv marks.csv".split(' ');
    let output = heapstep(&folder, &start.chain(flags.split_whitespace()).collect::<Vec<_>>());
    let marks = fs::read_to_string(folder.path().join("marks.csv")).unwrap_or_default();
    (marks, String::from_utf8(output.stderr).unwrap())
}

#[test]
#[ignore = "needs Python"]
fn canvas_gets_its_gradebook_back_with_one_column_filled() {
    let wrong = PYTHON.replace("self.down(0)", "pass");
    let class: &[(&str, &[u8])] = &[
        ("orrtess_41_9001_heap.py", PYTHON.as_bytes()),
        ("finnabel_LATE_42_9002_heap.py", wrong.as_bytes()),
        ("marrzoé_43_9003_heap.cpp", b"int main() {}"),
        ("nobody_99_9004_heap.py", PYTHON.as_bytes()),
        ("anon_00044_9005_heap.py", PYTHON.as_bytes()),
    ];
    let sheet = |[tess, abel]: [&str; 2], odd: &str| {
        format!(
            "\u{feff}Student,ID,Section,Heaps II (78),Heaps (77)\n    Points Possible,,,5.00,8.00\n\
             \"Orr, Tess\",41,A,-1.5,{tess}\n\"Finn, Abel\",42,A,EX,{abel}\n\"Marr, Zoé\",43,A,,\n{odd},00044,A,,EX\n"
        )
    };
    let (marks, said) =
        entered(class, &sheet(["", ""], "=1+1"), "--column Heaps --points insert=2.5,pop=5.5");
    assert_eq!(marks, sheet(["8", "2.5"], "'=1+1"));
    for note in [
        "nobody matches nobody",
        "marrzoé could not be graded",
        "entered 2 grades under `Heaps (77)`",
    ] {
        assert!(said.contains(note), "{said}");
    }
    // Without points, a pass is worth all that the column is out of.
    assert_eq!(
        entered(class, &sheet(["", ""], "Odd"), "--column heaps").0,
        sheet(["8", "0"], "Odd")
    );
}

#[test]
#[ignore = "needs Python"]
fn moodle_gets_its_worksheet_back_and_a_groups_id_is_no_students() {
    let class: &[(&str, &[u8])] = &[
        ("Team B_41_assignsubmission_file\\work\\heap.py", PYTHON.as_bytes()),
        ("Ida Voss_44_assignsubmission_file/heap.py", PYTHON.as_bytes()),
    ];
    for (headings, flags, [between, point]) in [
        ("Identifier,Full name,Group,Grade,Maximum Grade", "--column Heaps", [",", "."]),
        ("Identifiant,Nom complet,Groupe,Note,Note maximale", "--column Note", [";", ","]),
    ] {
        let sheet = |grade: &str| {
            let rows = format!(
                "{headings}\nParticipant 41,Tess Orr,Team A,,1.50\nParticipant 42,Abel Finn,Team B,{grade},1.50\n\
                 Participant 43,Max Holt,Team B,{grade},1.50\nParticipant 44,Ida Voss,,{grade},1.50\n"
            );
            rows.replace(',', between).replace('.', point)
        };
        assert_eq!(entered(class, &sheet(""), flags).0, sheet("1.5"));
    }
}

#[test]
fn a_gradebook_that_cannot_be_filled_is_refused_before_any_grading() {
    for (sheet, flags, cause) in [
        ("Name,Mark\nTess Orr,", "", "neither Canvas's headings"),
        ("", "", "neither Canvas's headings"),
        (
            "Student,ID,Section,Heaps (77)",
            "",
            "--column must name the one to fill; its columns are `Heaps (77)`",
        ),
        ("Student,ID,Section,Heaps (77)", "--column Section", "it has no column `Section`"),
        (
            "Student,ID,Heaps (77),Heaps (78)",
            "--column Heaps",
            "both `Heaps (77)` and `Heaps (78)`",
        ),
        ("Student,ID,Heaps (77)\nOrr, Tess,41,3", "--column Heaps", "row 2 has more cells"),
    ] {
        let (marks, said) = entered(&[("a_1_11_heap.py", b"")], sheet, flags);
        assert!(marks.is_empty() && said.contains(cause), "{said}");
    }
}

#[test]
fn another_language_is_told_so_and_windows_names_are_read() {
    let folder = tempfile::tempdir().unwrap();
    let mut class =
        zipped(&[("class\\Zo? Marr\\src\\heap.cpp", b""), ("class\\Abel Finn\\heap.ipynb", b"")]);
    // Windows writes a name in its old code page, in which this byte is an e with an acute accent.
    for at in 0..class.len() {
        if class[at..].starts_with(b"Zo? ") {
            class[at + 2] = 0x82;
        }
    }
    fs::write(folder.path().join("class.zip"), class).unwrap();
    let output =
        heapstep(&folder, &["grade", "class.zip", "--csv", "marks.csv", "--feedback", "notes"]);
    let [out, said] = [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
    assert!(
        out.contains("Zoé Marr: error")
            && out.contains("cannot load C or C++, only Python and Java"),
        "{out}"
    );
    assert!(out.contains("export it as a .py file"), "{out}");
    assert!(said.ends_with("wrote marks.csv and 2 files in notes\n"), "{said}");
}

/// Writes the manual's block of this name into the folder, with the folder in place of Gradescope's own.
#[cfg(unix)]
fn script_of_the_manual(name: &str, root: &tempfile::TempDir) -> std::path::PathBuf {
    let manual = include_str!("../../docs/grading.md");
    let text =
        manual.split_once(&format!("```sh {name}\n")).unwrap().1.split_once("```").unwrap().0;
    let path = root.path().join(name);
    fs::write(&path, text.replace("/autograder/", &format!("{}/", root.path().display()))).unwrap();
    path
}

#[cfg(unix)]
#[test]
#[ignore = "needs Python"]
fn the_manuals_autograder_grades_one_submission_of_several_files() {
    let root = tempfile::tempdir().unwrap();
    for name in ["source", "submission", "results"] {
        fs::create_dir(root.path().join(name)).unwrap();
    }
    fs::write(root.path().join("source/heapstep"), fs::read(crate::HEAPSTEP).unwrap()).unwrap();
    let heap = format!("from start import START{}", PYTHON.replace("= []", "= list(START)"));
    fs::write(root.path().join("submission/heap.py"), heap).unwrap();
    fs::write(root.path().join("submission/start.py"), "START = []").unwrap();
    for name in ["setup.sh", "run_autograder"] {
        let mut bash = std::process::Command::new("bash");
        // The packages are here already, so apt-get is a function that does nothing.
        bash.args(["-c", "apt-get() { :; }; source \"$0\""]).arg(script_of_the_manual(name, &root));
        assert!(bash.current_dir(&root).status().unwrap().success(), "{name}");
    }
    let results = fs::read(root.path().join("results/results.json")).unwrap();
    let results: serde_json::Value = serde_json::from_slice(&results).unwrap();
    // It has no peek, which is worth 2 of the 10.
    assert_eq!(results["score"], 8, "{results}");
}
