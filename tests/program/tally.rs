//! Students hand in their answers, and a teacher tallies them.

use std::fs;
use std::io::Write;

use assert_cmd::Command;
use itertools::Itertools;
use serde_json::{Value, json};
use tempfile::TempDir;

use crate::HEAPSTEP;
use crate::common::browser::PAGE_DOWN;
use crate::common::handouts::{folder_with, heapstep, run};
use crate::common::student::Student;

const LESSON: &str = "load 90 50 70 20 40\nask\npop\nask\ncheck\npractice build 1 2 3 4 5\n";
/// What students type once the heap is loaded, where an empty line is a step.
const ALL_RIGHT: &str = "\n\n70\ndone\n\nyes\n\n2 5\n1 5\n1 4\ndone\n";
const MISTAKEN: &str = "\n\n50\n70\n\n\nno\nyes\n\n2 5\n1 5\ndone\n1 4\n";
/// The code for those mistaken answers. Students have codes like it, so it must stay readable.
const MISTAKEN_CODE: &str = "heapstep:1273307370k0w1bnk1w4k0w1dbz977855";

fn code_in(text: &str) -> String {
    text.split_whitespace().find(|word| word.starts_with("heapstep:")).expect(text).into()
}

/// All that `--linear` says to a student who types this and then hands in.
fn transcript(folder: &TempDir, lesson: &str, typed: &str) -> String {
    let mut command = Command::new(HEAPSTEP);
    command.current_dir(folder).env("XDG_STATE_HOME", folder.path()).args(["--linear", lesson]);
    let output = command.write_stdin(format!("{typed}hand-in\n")).output().unwrap();
    String::from_utf8(output.stdout).unwrap()
}

fn handed_in(folder: &TempDir, lesson: &str, typed: &str) -> String {
    code_in(&transcript(folder, lesson, typed))
}

/// The exit status, and the two streams.
fn tally(folder: &TempDir, arguments: &str) -> (i32, String, String) {
    let mut command = Command::new(HEAPSTEP);
    let output = command.current_dir(folder).arg("tally").args(arguments.split(' ')).output();
    let output = output.unwrap();
    let [out, err] = [output.stdout, output.stderr].map(|it| String::from_utf8(it).unwrap());
    (output.status.code().unwrap(), out, err)
}

fn zipped(files: &[(&str, String)]) -> Vec<u8> {
    let mut zip = zip::ZipWriter::new(std::io::Cursor::new(Vec::new()));
    for (name, text) in files {
        zip.start_file(*name, zip::write::SimpleFileOptions::default()).unwrap();
        zip.write_all(text.as_bytes()).unwrap();
    }
    zip.finish().unwrap().into_inner()
}

#[test]
fn a_download_a_folder_and_a_form_are_marked_and_counted() {
    let folder = folder_with(LESSON);
    let [right, wrong] = [ALL_RIGHT, MISTAKEN].map(|typed| handed_in(&folder, "a.heap", typed));
    assert_eq!(wrong, MISTAKEN_CODE);
    let write = |name: &str, bytes: &[u8]| fs::write(folder.path().join(name), bytes).unwrap();
    let download = [
        ("one_41_text.html", format!("<p>{right}</p>")),
        ("Two_42_assignsubmission_onlinetext_/onlinetext.html", format!("<p>{wrong}.</p>")),
        ("three_43_text.html", handed_in(&folder, "predict", "")),
    ];
    write("site.zip", &zipped(&download));
    fs::create_dir(folder.path().join("mail")).unwrap();
    write("mail/cut.eml", &wrong.as_bytes()[..30]);
    write("mail/four.docx", &zipped(&[("word/document.xml", format!("<w:t>{wrong}</w:t>"))]));
    let form = format!("Name;Your heapstep: code\n=1+1;{wrong}\nSix;\nSeven;{right} {wrong}\n");
    write("form.csv", form.as_bytes());

    let (status, lines, warnings) =
        tally(&folder, "a.heap site.zip mail form.csv --json --csv marks.csv -o review.heap");
    let counts = lines.lines().map(|line| serde_json::from_str::<Value>(line).unwrap());
    let counts = counts.map(|it| json!([it["answered"], it["right"], it["mistakes"]]));
    let wanted = json!([
        [4, 1, {"swapped with the wrong child": 3}],
        [1, 1, {}],
        [4, 1, {}],
        [4, 4, {}],
        [4, 4, {}],
        [4, 1, {"stopped after one swap": 3}],
        [1, 1, {}],
    ]);
    assert_eq!((status, counts.collect::<Value>()), (0, wanted));
    assert_eq!(
        warnings.replace('\\', "/").lines().collect_vec(),
        [
            "warning: site.zip/three_43_text.html is not counted: its code is for another lesson, or for this one with other questions",
            "warning: mail/cut.eml is not counted: its code is damaged, perhaps cut short",
            "warning: form.csv:3 is not counted: it has no code",
            "warning: form.csv:4 is not counted: it has more than one code, and they differ",
            "wrote marks.csv and review.heap",
        ]
    );
    let read = |name: &str| fs::read_to_string(folder.path().join(name)).unwrap();
    let rows = read("marks.csv").replace('"', "");
    assert_eq!(rows.lines().count(), 9);
    assert!(rows.contains("one_41_text.html,one,41,7,7,,,1,1,1,1,1,1,1\n"), "{rows}");
    let mistakes = "swapped with the wrong child; stopped after one swap";
    assert!(rows.contains(&format!("form.csv:2,'=1+1,,5,2,{mistakes},,0,,0,1,1,0,\n")), "{rows}");
    assert!(!["Two", "=1+1", "site.zip"].iter().any(|name| read("review.heap").contains(name)));
    assert_eq!(run(&folder, HEAPSTEP, "run review.heap"), "90\nvalid\n");

    for (arguments, cause) in [
        ("a.heap form.csv --csv form.csv --force", "form.csv is named twice"),
        ("a.heap form.csv -o a.heap --force", "a.heap is named twice"),
        ("a.heap form.csv -o review.heap", "review.heap exists"),
        ("a.heap nothing.txt", "cannot read nothing.txt"),
        ("your-turn form.csv", "there is no code for"),
        ("sift-up form.csv", "this lesson has no questions"),
    ] {
        let (status, out, err) = tally(&folder, arguments);
        assert!(status == 2 && out.is_empty() && err.contains(cause), "{arguments}: {err}");
    }
}

#[test]
fn a_reply_of_the_wrong_kind_is_not_handed_in() {
    let folder = folder_with(LESSON);
    let muddled = ALL_RIGHT.replace("70\ndone\n\nyes", "70\nyes\nno\ndone\n\ndone\n50 70\nyes");
    let [plain, muddled] =
        [ALL_RIGHT, &muddled].map(|typed| handed_in(&folder, "a.heap", &format!("\n{typed}")));
    assert_eq!(muddled, plain);
}

#[test]
fn asking_for_a_hint_at_a_question_is_answered_and_costs_nothing() {
    let folder = folder_with(LESSON);
    let typed = format!("\n{}", ALL_RIGHT.replacen("70", "Hint\n70", 1));
    let said = transcript(&folder, "a.heap", &typed);
    let reply = "Only a practice problem has hints. Name a node, or type done.";
    assert!(said.contains(reply), "{said}");
    assert_eq!(code_in(&said), handed_in(&folder, "a.heap", &format!("\n{ALL_RIGHT}")));
}

#[test]
fn a_forms_rows_keep_their_lines_and_names() {
    let folder = folder_with(LESSON);
    for ending in ["\n", "\r\n", "\r"] {
        for heading in ["Your name", "What is your full name?", "Name (first and last)"] {
            let top = format!("Time,Name,{heading},Code");
            let rows = [top, format!("1,,Ann,{MISTAKEN_CODE}"), String::new(), "2,,Bo,none".into()];
            fs::write(folder.path().join("f.csv"), rows.join(ending)).unwrap();
            let (_, out, _) = tally(&folder, "a.heap f.csv --csv");
            assert!(
                out.contains(r#""f.csv:2","Ann""#) && out.contains(r#""f.csv:4","Bo""#),
                "{out}"
            );
        }
    }
}

#[cfg(unix)]
#[test]
fn the_screen_gives_the_same_code_after_a_reload_and_lets_it_be_selected() {
    let folder = folder_with(LESSON);
    let path = folder.path().join("a.heap");
    let mut pty = crate::common::pty::Pty::spawn(&[HEAPSTEP, path.to_str().unwrap()]);
    pty.wait_for("a.heap");
    for line in [""].into_iter().chain(MISTAKEN.lines()) {
        pty.press(&if line.is_empty() { "\x1b[6~".into() } else { format!("{line}\r") });
    }
    // After a click the program keeps the mouse, except while there is something to copy.
    pty.press("\x1b[<0;2;3M\x1b[<0;2;3mreload\rhand-in\r");
    pty.wait_for(MISTAKEN_CODE);
    pty.wait_until("the mouse given back", |screen| {
        screen.mouse_protocol_mode() == vt100::MouseProtocolMode::None
    });
}

fn drop_on_page(student: &Student, script: &str) {
    let file = format!("new File([{}], 'a.heap')", json!(script));
    student.browser.ask(&format!(
        "(dataTransfer => (dataTransfer.items.add({file}), dispatchEvent(new DragEvent('drop', {{dataTransfer}}))))(new DataTransfer())"
    ));
}

#[test]
#[ignore = "needs Chromium, chromedriver and Rust for WebAssembly"]
fn the_live_page_and_an_exported_one_give_the_same_code_after_a_reload() {
    let student = Student::new();
    fs::write(student.folder.path().join("a.heap"), LESSON).unwrap();
    heapstep(&student.folder, "export a.heap -o a.html");
    let answers = |student: &Student| {
        for line in MISTAKEN.lines() {
            student.types(&if line.is_empty() { PAGE_DOWN.into() } else { format!("{line}\n") });
        }
        student.reloads().clicks("Hand in").sees("You have answered 5 of 7 questions.");
        assert_eq!(student.browser.text_of("textarea"), MISTAKEN_CODE);
        assert_eq!(student.browser.violations(), json!([]));
        student
            .clicks("Copy")
            .browser
            .wait_until("document.querySelector('.to-copy span').innerText");
        student.clicks("Close");
    };
    student.visit("");
    drop_on_page(&student, LESSON);
    answers(student.sees("Next begins").types(PAGE_DOWN));
    // An exported lesson opens on its first step.
    student.browser.open(&student.folder, "a.html");
    answers(&student);
}

#[test]
#[ignore = "needs Chromium, chromedriver and Rust for WebAssembly"]
fn a_question_that_was_only_jumped_past_can_still_be_handed_in() {
    const SCRIPT: &str = "say First\nload 90 50 70\nask\npop\nsay Last\n";
    let student = Student::new();
    fs::write(student.folder.path().join("a.heap"), SCRIPT).unwrap();
    heapstep(&student.folder, "export a.heap -o a.html");
    let answers = |student: &Student| {
        student.clicks("Contents").clicks("2").clicks("Contents").clicks("1");
        student.types(PAGE_DOWN).types(PAGE_DOWN).sees("Which node").types("yes\n");
        student.sees("Name a node").types("done\n");
        student.clicks("Hand in").sees("You have answered 1 of 1 question");
        student.browser.text_of("textarea")
    };
    student.visit("");
    drop_on_page(&student, SCRIPT);
    let live = answers(student.sees("Next begins"));
    student.browser.open(&student.folder, "a.html");
    assert_eq!(answers(&student), live);
    assert_eq!(live, handed_in(&student.folder, "a.heap", "\n\n\ndone\n"));
}
