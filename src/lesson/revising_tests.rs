//! Mixed sets, and the record of practice.

use std::fs;
use std::path::Path;
use std::rc::Rc;

use itertools::Itertools;
use strum::VariantArray;

use super::keys::KeyAction;
use super::{Input, Lesson, LessonOptions, PageRow, SideEffect, link};
use crate::common::direction::Direction::{Max, Min};
use crate::common::named::Named;
use crate::heap::Kind;
use crate::heap::Operation::{self, Delete, Heapify, Insert, Pop, Sort};
use crate::host::system::{StateFolder, System};
use crate::testing::{assert_refused, remarks};

/// One window of a student whose state folder outlasts it.
struct Window(Lesson);

impl Window {
    fn on(folder: impl AsRef<Path>) -> Self {
        let system = System::new(StateFolder::at(Some(folder.as_ref().into())), false);
        Self(Lesson::new(Rc::new(system), LessonOptions::default()))
    }

    /// The lines are parted by `/`.
    #[track_caller]
    fn types(&mut self, lines: &str) -> &mut Self {
        for line in lines.split('/') {
            let (_, is_refused) = self.0.enter(line.into());
            assert!(!is_refused, "{line}: {}", self.reply());
        }
        self
    }

    fn is_shown_a_move(&mut self) -> &mut Self {
        self.0.act(KeyAction::Forward);
        self
    }

    fn reply(&self) -> String {
        self.0.feedback().unwrap().in_full().to_string()
    }

    fn topic(&self) -> Operation {
        self.0.practice().unwrap().progress().operation
    }

    fn problem(&self) -> (String, String) {
        (self.0.caption(), self.0.heap().store.items().join(" "))
    }

    #[track_caller]
    fn finds(&mut self, wanted: &[&str]) -> &mut Self {
        let (Some(SideEffect::Show(page)), _) = self.0.enter("progress".into()) else { panic!() };
        let rows = page.rows.iter().map(|row| match row {
            PageRow::Link(name, what) | PageRow::Entry(name, what) => format!("{name}: {what}"),
            PageRow::Text(text) => text.to_string(),
            _ => String::new(),
        });
        let text = rows.format("\n").to_string();
        for wanted in wanted {
            assert!(text.contains(wanted), "no {wanted:?} in\n{text}");
        }
        self
    }
}

/// In this problem 1 is at the root, over 7 and 8.
const POP: &str = "practice pop 9 7 8 1";

#[test]
fn skipping_goes_through_every_topic_in_both_orders_and_the_heaps_grow() {
    let folder = tempfile::tempdir().unwrap();
    for kind in Kind::VARIANTS.iter().filter(|kind| !kind.is_plain_queue()) {
        let mut window = Window::on(&folder);
        window.types(&format!("practice {} seed 1", kind.name()));
        let met = (0..16).map(|_| {
            let heap = window.0.heap();
            let met = (window.topic(), heap.settings(), heap.store.count());
            window.types("again");
            met
        });
        let met = met.collect_vec();
        assert!(met.iter().all(|(_, settings, _)| settings.kind == *kind));
        let pairs =
            met.iter().map(|(topic, settings, _)| (topic.name(), settings.direction.name()));
        assert_eq!(pairs.unique().count(), 10, "{kind:?}");
        let sizes = met.iter().filter(|(topic, ..)| *topic == Delete).map(|met| met.2);
        assert!(sizes.tuple_windows().all(|(a, b)| a < b), "{met:?}");
        window.finds(&["No move has been counted yet"]);
    }
}

#[test]
fn what_went_wrong_comes_back_after_one_other_problem() {
    let folder = tempfile::tempdir().unwrap();
    let met = |is_wrong: fn(usize) -> bool| {
        let mut window = Window::on(&folder);
        window.types("practice seed 1");
        let meet = |nth| {
            let met = (window.topic(), window.0.heap().settings().direction);
            if is_wrong(nth) {
                window.is_shown_a_move();
            }
            window.types("again");
            met
        };
        (0..10).map(meet).collect_vec()
    };
    let once = [(Insert, Max), (Pop, Min), (Heapify, Max), (Pop, Min), (Delete, Min), (Sort, Max)];
    assert_eq!(met(|nth| nth == 1)[..6], once);
    assert!(met(|_| true).contains(&(Sort, Max)));
}

#[test]
fn a_set_keeps_to_what_it_names_and_a_lone_topic_starts_none() {
    let folder = tempfile::tempdir().unwrap();
    let mut window = Window::on(&folder);
    window.types("Practise max skew pop");
    for _ in 0..3 {
        assert_eq!(
            window.types("again").problem().0.split('.').next(),
            Some("In this skew max-heap, pop")
        );
    }
    assert!(window.types("practice pop/again").0.mix().is_none());
    for (line, wanted) in [
        ("practice leftist sort", "has no heapsort"),
        ("practice unsorted", "posed on heaps"),
        ("practice min 3 4", "expected insert, pop"),
        ("progress pop", "expected clear"),
    ] {
        assert!(window.0.enter(line.into()).1 && window.reply().contains(wanted), "{line}");
    }
}

#[test]
fn in_a_file_the_new_forms_mean_what_they_did() {
    for title in ["Practice", "Practice leftist", "Practice seed 3", "progress", "Progress clear"] {
        assert!(remarks(&format!("{title}\ninsert 1")).contains("as a title"), "{title}");
    }
    assert_refused(&[
        ("practice", "expected insert, pop"),
        ("insert 1\nprogress", "only at the prompt"),
    ]);
}

#[test]
fn a_link_brings_back_the_problem_and_its_set_and_counts_nothing() {
    let folder = tempfile::tempdir().unwrap();
    let mut first = Window::on(&folder);
    first.types("practice/again").is_shown_a_move().types("again");
    let fragment = link::fragment_of(&first.is_shown_a_move().0.snapshot()).unwrap();
    let mut second = Window::on(&folder);
    second.0.handle(&Input::Restore(link::snapshot_of(&fragment).unwrap().into()));
    second.finds(&["pop: 0 of 1 move ", "build: 0 of 1 move "]);
    for _ in 0..4 {
        assert_eq!(first.problem(), second.problem());
        first.types("again");
        second.types("again");
    }
}

#[test]
fn each_move_counts_once_and_only_an_unaided_first_try_is_right() {
    for (moves, wanted) in [
        ("1 8/done", &["pop: 2 of 2", "`practice binary insert`, which you have not"][..]),
        ("hint/1 8", &["pop: 1 of 1"]),
        ("hint/hint/1 8/done", &["pop: 1 of 2", "`practice binary pop`, which is your weakest"]),
        ("1 7/again", &["pop: 0 of 1", "where you swapped with the wrong child"]),
        ("1 7/retry/1 7/retry/1 8/done/done", &["pop: 1 of 2", "wrong child, 2 times"]),
        (
            "1 7/7 8",
            &["pop: 0 of 1 move right first time\n: swapped with each child in turn, 1 time\npr"],
        ),
    ] {
        let folder = tempfile::tempdir().unwrap();
        let mut window = Window::on(&folder);
        window.types(POP);
        for line in moves.split('/') {
            window.0.enter(line.into());
        }
        Window::on(&folder).finds(wanted);
    }
}

#[test]
fn two_windows_add_up_and_either_can_clear() {
    let folder = tempfile::tempdir().unwrap();
    let (mut first, mut second) = (Window::on(&folder), Window::on(&folder));
    first.types(POP).types("1 8");
    second.types(POP).is_shown_a_move();
    first.types("done").finds(&["pop: 2 of 3"]).types("progress clear");
    second.types("done");
    first.finds(&["pop: 1 of 1"]);
}

#[test]
fn a_record_that_cannot_be_read_is_named_and_left_as_it_is() {
    let score = |right| {
        let score = format!(r#"{{"right":{right},"moves":4,"misconceptions":{{"one-swap":1}}}}"#);
        format!(r#"{{"format":1,"scores":{{"binary":{{"pop":{score}}}}}}}"#)
    };
    for (text, why) in [
        (r#"{"format":2,"scores":7}"#.into(), "a newer heapstep wrote it, in format 2"),
        (r#"{"format":1,"sco"#.into(), "it is damaged"),
        (score(5), "it is damaged"),
        (score(3) + &" ".repeat(70_000), "it is damaged"),
    ] {
        let folder = tempfile::tempdir().unwrap();
        let bad = folder.path().join("progress-bad.json");
        fs::write(&bad, &text).unwrap();
        fs::write(folder.path().join("progress-good.json"), score(3)).unwrap();
        let wanted = ["progress-bad.json", why, "pop: 4 of 5", "stopped after one swap, 1 time"];
        Window::on(&folder).types(POP).types("1 8").finds(&wanted);
        assert_eq!(fs::read_to_string(bad).unwrap(), text);
    }
}

#[test]
fn a_record_that_cannot_be_written_is_mentioned_once() {
    let file = tempfile::NamedTempFile::new().unwrap();
    let mut window = Window::on(file.path().join("state"));
    let reply = window.types(POP).types("1 8").reply();
    assert!(reply.contains("Right: ") && reply.contains("progress is not being kept"), "{reply}");
    assert!(!window.types("done").reply().contains("not being kept"));
}
