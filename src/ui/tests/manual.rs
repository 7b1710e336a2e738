//! Holds the manual's screens and its table of commands to the program. `docs/architecture.md` says
//! how a page asks for one.

use std::fmt::Write;
use std::fs;

use itertools::Itertools;
use ratatui::buffer::Buffer;

use super::{Classroom, screenshot};
use crate::common::sentence::Sentence;
use crate::lesson::{KeyCode, Lesson, LessonOptions};
use crate::script::{self, Source};

#[path = "../../../tests/program/common/manual.rs"]
mod pages;

/// Between the frames of a film, in milliseconds.
const FRAME: u16 = 60;

/// Carries out the actions, and gives a frame for every moment of them.
fn perform(actions: &str, page: &pages::Page) -> Vec<Buffer> {
    let (mut class, mut frames) = (Classroom::at(80, 24), Vec::new());
    let mut film = |class: &mut Classroom, count: usize| {
        frames.extend((0..count).map(|_| class.wait(FRAME.into()).buffer().clone()));
    };
    for action in actions.split(" | ") {
        match action.split_once(' ').unwrap_or((action, "")) {
            ("@start", _) => {}
            ("@open", name) => {
                let (_, text) = page.files().find(|&(file, _)| file == name).unwrap();
                let script = class.app.lesson.parse(Source::new(name, text)).unwrap();
                class.app.lesson.load(script, None);
            }
            ("@size", size) => {
                let (columns, rows) =
                    size.split('x').map(|side| side.parse().unwrap()).collect_tuple().unwrap();
                class.resize(columns, rows);
            }
            ("@next", presses) => {
                for _ in 0..presses.parse().unwrap() {
                    class.press(KeyCode::PageDown).app.lesson.complete_press();
                }
            }
            ("@back", presses) => {
                (0..presses.parse().unwrap()).for_each(|_| _ = class.press(KeyCode::PageUp));
            }
            ("@question", _) => {
                assert!((0..99).any(|_| class.step(1).app.lesson.question().is_some()));
            }
            ("@present", _) => {
                class.app.lesson = Lesson::new(
                    class.host.clone(),
                    LessonOptions { present: true, ..LessonOptions::default() },
                );
            }
            ("@end", _) => _ = class.press(KeyCode::End),
            ("@quietly", line) => _ = class.enter(line).press(KeyCode::End),
            ("@play", _) => {
                while class.app.lesson.time_until_redraw().is_some() {
                    film(&mut class, 1);
                }
                film(&mut class, 15);
            }
            _ => {
                action.chars().for_each(|c| film(class.write(&c.to_string()), 1));
                class.press(KeyCode::Enter);
            }
        }
    }
    class.app.lesson.land();
    frames.push(class.wait(0).buffer().clone());
    frames
}

#[test]
fn the_manuals_screens_are_the_programs() {
    let mut shown = Vec::new();
    for page in pages::all() {
        for (comment, image) in page.text.lines().tuple_windows() {
            let directive = comment
                .strip_prefix("<!-- ")
                .and_then(|it| it.strip_suffix(" -->")?.split_once(": "));
            let Some((kind @ ("screen" | "film"), actions)) = directive else { continue };
            let frames = perform(actions, &page);
            let first = if kind == "film" { 0 } else { frames.len() - 1 };
            let path =
                page.path.with_file_name(image.rsplit_once('(').unwrap().1.trim_end_matches(')'));
            pages::assert_current(&path, &screenshot::svg(&frames[first..], FRAME.into()));
            shown.push(path);
        }
    }
    assert!(shown.len() > 10 && shown.iter().all_unique(), "{shown:?}");
}

#[test]
fn the_manuals_table_of_commands_is_the_programs() {
    let cell = |text: &str| text.replace('|', "\\|");
    let mut table = String::new();
    for (heading, specs) in script::groups() {
        let _ = writeln!(table, "\n### {heading}\n\n| command | what it does |\n| --- | --- |");
        for spec in specs {
            let summary = Sentence::from(spec.summary).capitalized();
            let text = format!("{summary}. {}", spec.details).replace('*', "\\*");
            let _ = writeln!(table, "| `{}` | {} |", cell(&spec.synopsis()), cell(text.trim_end()));
        }
    }
    let path = pages::root().join("docs/commands.md");
    let page = fs::read_to_string(&path).unwrap();
    let [opening, closing] = ["<!-- commands -->\n", "\n<!-- end of commands -->"];
    let (before, after) =
        (page.split_once(opening).unwrap().0, page.split_once(closing).unwrap().1);
    pages::assert_current(&path, &[before, opening, &table, closing, after].concat());
}
