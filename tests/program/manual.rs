//! Holds the manual's example outputs, figures and links to the program. `docs/architecture.md` says
//! how a page asks for one.

use std::fs;

use assert_cmd::Command;
use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use itertools::Itertools;
use serde_json::json;

use crate::common::manual::{self, Page, assert_current};
use crate::common::student::Student;

/// Runs each `$ heapstep` line of the page's console blocks, among the files that the page shows.
fn check_sessions(page: &Page) {
    let folder = tempfile::tempdir().unwrap();
    for (name, text) in page.files() {
        fs::write(folder.path().join(name), text).unwrap();
    }
    let run = |line: &str| {
        let (arguments, input) = line.split_once(" < ").unwrap_or((line, ""));
        let mut command = Command::new(crate::HEAPSTEP);
        command.current_dir(&folder).env("XDG_STATE_HOME", folder.path());
        command.args(arguments.split(' ').skip(2));
        command.write_stdin(page.files().find(|&(name, _)| name == input).unwrap_or_default().1);
        let output = command.output().unwrap();
        format!("{line}\n{}", String::from_utf8([output.stdout, output.stderr].concat()).unwrap())
    };
    let mut blocks = page.text.split("```").map(|block| match block.strip_prefix("console\n") {
        Some(session) => format!(
            "console\n{}",
            session.lines().filter(|line| line.starts_with("$ heapstep ")).map(run).join("")
        ),
        None => block.into(),
    });
    assert_current(&page.path, &blocks.join("```"));
    for file in fs::read_dir(&folder).unwrap().map(Result::unwrap) {
        let link = format!("pictures/{}", file.file_name().display());
        if page.text.contains(&format!("({link})")) {
            assert_current(
                &page.path.with_file_name(link),
                &fs::read_to_string(file.path()).unwrap(),
            );
        }
    }
}

fn has_python(page: &Page) -> bool {
    page.text.contains("```python ")
}

#[test]
fn the_manuals_outputs_are_the_programs() {
    let has_session = |page: &Page| page.text.contains("```console") && !has_python(page);
    assert!(manual::all().filter(has_session).inspect(check_sessions).count() > 5);
}

#[test]
#[ignore = "needs Python"]
fn the_manuals_outputs_for_python_files_are_the_programs() {
    assert!(manual::all().filter(has_python).inspect(check_sessions).count() > 0);
}

/// Pixels depend on the machine's fonts, so what is compared is the text of the page.
#[test]
#[ignore = "needs Chromium, chromedriver and Rust for WebAssembly"]
fn the_manuals_pictures_of_the_page_are_the_pages() {
    let student = Student::new();
    for (name, width, height, link) in
        [("page", 1280, 720, ""), ("phone", 360, 640, "#sample=predict&step=5")]
    {
        student.browser.resize(width, height);
        let path = manual::root().join(format!("docs/pictures/{name}.txt"));
        let text = student.visit(link).browser.text_of("body").split_whitespace().join(" ") + "\n";
        if manual::is_updating() {
            let picture = student.browser.devtools("Page.captureScreenshot", &json!({}));
            fs::write(
                path.with_extension("png"),
                STANDARD.decode(picture["data"].as_str().unwrap()).unwrap(),
            )
            .unwrap();
        }
        assert_current(&path, &text);
    }
}

#[test]
fn the_manuals_links_lead_somewhere_and_its_readme_is_short() {
    let anchor = |heading: &str| {
        let heading = heading.trim_start_matches('#').trim().to_lowercase();
        heading.replace(' ', "-").replace(|c: char| !c.is_alphanumeric() && c != '-', "")
    };
    for page in manual::all() {
        let prose = page.text.split("```").step_by(2).join("");
        for link in prose.split("](").skip(1).map(|rest| rest.split(')').next().unwrap()) {
            let (file, part) = link.split_once('#').unwrap_or((link, ""));
            let target =
                if file.is_empty() { page.path.clone() } else { page.path.with_file_name(file) };
            let has_part = || {
                let text = fs::read_to_string(&target).unwrap();
                text.lines().any(|line| line.starts_with('#') && anchor(line) == part)
            };
            let is_sound = link.starts_with("https://")
                || (target.exists() && (part.is_empty() || has_part()));
            assert!(is_sound, "{}: {link}", page.path.display());
        }
    }
    assert!(include_str!("../../README.md").lines().count() < 80);
}
