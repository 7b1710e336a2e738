mod handing_in;
mod picks;
mod scores;

use std::time::Duration;

use itertools::Itertools;
use proptest::prelude::*;
use serde_json::{Value, json};

use super::{BrowserTab, PageRequest, PageUpdate};
use crate::common::named::Named;
use crate::heap::Kind;
use crate::script::samples;
use crate::testing::{any_script, seeded};

struct PageVisit {
    tab: BrowserTab,
    update: PageUpdate,
    speech: String,
    requests: Vec<PageRequest>,
}

impl PageVisit {
    fn new(seed: u64) -> Self {
        let (mut tab, (speech, requests)) =
            (BrowserTab::new(|| Duration::ZERO, seed), Default::default());
        Self { update: tab.update(), tab, speech, requests }
    }

    fn following(fragment: &str) -> Self {
        let mut visit = Self::new(2);
        visit.send(json!({"is": "link", "fragment": fragment}));
        visit
    }

    fn opening(script: &str) -> Self {
        let mut visit = Self::new(1);
        visit.tab.receive("a.heap".into(), script.into());
        visit.next(0);
        visit
    }

    fn restoring(snapshot: &str) -> Self {
        let mut visit = Self::new(2);
        visit.send(json!({"is": "restore", "snapshot": snapshot}));
        visit
    }

    fn reloaded(&self) -> Self {
        Self::restoring(&self.tab.snapshot())
    }

    fn send(&mut self, message: Value) -> bool {
        let is_taken = self.tab.take(serde_json::from_value(message).unwrap());
        self.refresh();
        is_taken
    }

    fn refresh(&mut self) -> &mut Self {
        self.update = self.tab.update();
        self.requests.append(&mut self.update.requests);
        self.speech = self.update.speech.take().unwrap_or(std::mem::take(&mut self.speech));
        self
    }

    fn enter(&mut self, lines: &str) -> &mut Self {
        for line in lines.split('\n') {
            self.send(json!({"is": "text", "text": line}));
            self.send(json!({"is": "enter"}));
        }
        self
    }

    fn next(&mut self, steps: usize) -> &mut Self {
        (0..steps).for_each(|_| _ = self.send(json!({"is": "next"})));
        self.refresh()
    }

    fn link(&mut self) -> String {
        match self.enter("share").requests.pop() {
            Some(PageRequest::Share { fragment }) => fragment,
            other => panic!("{other:?} with {}", self.reply()),
        }
    }

    fn reply(&self) -> &str {
        self.update.view.reply.as_ref().map_or("", |(_, html)| html)
    }

    /// The heaps, the step's number and what has been printed.
    fn standing(&self) -> (String, usize, String) {
        let timeline = self.tab.lesson.timeline();
        let heaps = timeline.engine().heaps().iter().map(|heap| &heap.store).join(" ");
        (heaps, timeline.cursor().step_number(), timeline.output().into())
    }
}

#[test]
fn the_browser_and_the_text_field_keep_their_own_keys() {
    let takes = |text: &str, name: &str| {
        let (held, key) = name.split_once('-').unwrap_or(("", name));
        let [shift, ctrl, alt] = ["Shift", "Ctrl", "Alt"].map(|modifier| held.contains(modifier));
        let mut visit = PageVisit::new(1);
        visit.send(json!({"is": "text", "text": text}));
        visit.send(json!({"is": "key", "key": key, "shift": shift, "ctrl": ctrl, "alt": alt}))
    };
    for (text, theirs, ours) in [
        (
            "",
            "F5 F11 F12 Ctrl-r Ctrl-l Ctrl-c Ctrl-v Ctrl-PageDown Tab Shift-Tab Alt-ArrowLeft Dead a é",
            "Enter F1 PageDown ArrowLeft Home ? = . Shift-ArrowUp Ctrl-ArrowLeft Escape",
        ),
        ("ins", "ArrowLeft Home ? . Backspace Shift-ArrowLeft", "Tab ArrowUp PageDown Escape"),
        ("insert 3", "Tab", "PageUp"),
    ] {
        assert_eq!(theirs.split(' ').find(|key| takes(text, key)), None, "{text}");
        assert_eq!(ours.split(' ').find(|key| !takes(text, key)), None, "{text}");
    }
}

#[test]
fn a_refused_line_stays_in_the_field_with_its_fault_marked() {
    let mut visit = PageVisit::new(1);
    let update = &visit.enter("new\ninsert 優 😀 (").update;
    assert_eq!((&update.text, update.blamed), (&None, Some([12, 13])));
    assert_eq!(visit.enter("insert 1").update.text.as_deref(), Some(""));
}

#[test]
fn a_buttons_error_is_not_played_over() {
    let mut visit = PageVisit::new(1);
    for line in ["insert 99", "insert abc"] {
        visit.send(json!({"is": "run", "line": line}));
    }
    assert!(visit.reply().contains("abc") && visit.update.wait.is_none(), "{}", visit.reply());
}

#[test]
fn every_kind_can_be_chosen_for_the_first_heap() {
    for kind in Kind::names() {
        let mut visit = PageVisit::new(1);
        visit.send(json!({"is": "run", "line": format!("set {kind}")}));
        assert_eq!((visit.update.view.kind, visit.reply()), (kind, ""));
    }
}

#[test]
fn a_pasted_script_does_not_meet_the_first_heap() {
    let mut visit = PageVisit::new(1);
    visit.send(json!({"is": "paste", "text": "heappush(h, 3)\nheappush(h, 1)"}));

    visit.send(json!({"is": "seek", "step": 99}));
    assert_eq!(visit.standing().0, "[1, 3]");
}

#[test]
fn no_two_pieces_of_work_get_one_number() {
    let mut visit = PageVisit::new(1);
    let worked_on = visit.enter("insert 1").tab.lesson.script_number();
    visit.enter("undo").send(json!({"is": "paste", "text": "insert 2\npop"}));
    let pasted = visit.tab.lesson.script_number();
    let opened = visit.enter("open tour").tab.lesson.script_number();
    assert!([worked_on, pasted, opened].iter().all_unique());
}

#[test]
fn a_link_opens_every_sample_on_the_picture_that_it_was_made_on() {
    for sample in samples::all() {
        let mut visit = PageVisit::following(&format!("sample={}", sample.name));
        visit.next(17).tab.lesson.complete_press();
        let slide = visit.refresh().update.view.slide.clone();
        assert_eq!(PageVisit::following(&visit.link()).update.view.slide, slide);
    }
}

#[test]
fn a_link_holds_a_practice_problem_and_its_moves() {
    let mut visit = PageVisit::new(1);
    let reply =
        visit.enter("new min\npractice build\nhint").next(1).enter("@1 @7").reply().to_owned();
    assert!(reply.contains('✗'), "{reply}");
    let linked = PageVisit::following(&visit.link());
    assert_eq!((linked.reply(), &linked.update.view.slide), (&*reply, &visit.update.view.slide));
}

/// Links are posted on course pages, and so must open in every later release.
#[test]
fn a_released_link_opens() {
    let visit = PageVisit::following(include_str!("../../../../tests/released/link.txt").trim());
    assert_eq!(visit.standing(), ("[5, 3]".into(), 3, String::new()));
    assert!(visit.reply().contains("1 of 2 moves right"), "{}", visit.reply());
}

fn released(name: &str) -> String {
    let path = format!("{}/tests/released/browser/{name}", env!("CARGO_MANIFEST_DIR"));
    std::fs::read_to_string(path).unwrap().trim().into()
}

/// The page keeps a snapshot as a string inside its own record.
fn released_work(name: &str) -> PageVisit {
    let work: Value = serde_json::from_str(&released(name)).unwrap();
    PageVisit::restoring(work["snapshot"].as_str().unwrap())
}

#[test]
fn released_links_to_graphs_and_recorded_runs_open_at_their_step() {
    let (_, step, output) = PageVisit::following(&released("link-graphs.txt")).standing();
    assert_eq!(step, 128);
    assert!(output.ends_with("S 0\nB 1 via S\nA 3 via B\nX unreachable\n"), "{output}");
    let run = PageVisit::following(&released("link-run.txt")).standing();
    assert_eq!(run, ("[7]".into(), 27, "4\n".into()));
}

#[test]
fn released_work_and_a_sites_state_open_whole() {
    let mut visit = released_work("work-detour.json");
    let heap = "[99, 88, 98, 72, 85, 83, 57, 6, 48, 60, 73, 42, 38, 48]";
    assert_eq!(visit.standing(), (heap.into(), 25, String::new()));
    assert_eq!(visit.enter("resume").standing().1, 4);

    let visit = PageVisit::restoring(&released("state-live.json"));
    assert_eq!(visit.standing(), ("[90, 60, 70, 50]".into(), 6, String::new()));
    // The mark of step 4 moves to its question's key, which stored work relies on from now on.
    let migrated = released("state-live.json").replace("\"4\"", "\"q47e1a98bbfd0\"");
    assert_eq!(visit.tab.snapshot(), migrated);
}

#[test]
fn released_work_with_a_line_that_is_now_refused_opens_with_that_line_to_edit() {
    for (mut visit, heap) in [
        (released_work("work-pair.json"), "[99, 88, 98, 72, 85, 42, 83, 6, 48, 60, 73, 12, 3, 57]"),
        (PageVisit::following(&released("link-pair.txt")), "[98, 80, 70, 60, 40, 12, 3, 20]"),
    ] {
        let update = &visit.update;
        assert_eq!((update.text.as_deref(), update.blamed), (Some("push(12, 3)"), Some([5, 10])));
        assert_eq!(visit.enter("insert 12 3").next(30).standing().0, heap);
    }
}

#[test]
fn a_bad_link_gets_a_message_and_changes_nothing() {
    let link = PageVisit::new(1).enter("insert 5 3 8").link();
    let changed = (7..link.len() - 1).map(|at| {
        let other = if &link[at..=at] == "A" { "Q" } else { "A" };
        format!("{}{other}{}", &link[..at], &link[at + 1..])
    });
    let [whole, first] =
        [PageVisit::following(&link), PageVisit::new(1)].map(|visit| visit.standing());
    for link in changed.chain((0..link.len()).map(|end| link[..end].into())) {
        let visit = PageVisit::following(&link);
        // The format has a few bits that mean nothing.
        let is_refused = visit.reply().contains("damaged") && visit.standing() == first;
        assert!(is_refused || visit.standing() == whole, "{link}");
    }
    assert!(
        PageVisit::following(&"x".repeat(32_001)).reply().contains("at most 32,000 characters")
    );
    assert!(PageVisit::following("sample=tuor").reply().contains("did you mean `tour`?"));
    assert!(PageVisit::following("sample=tour&step=x").reply().contains("damaged"));
    assert_eq!(PageVisit::following("sample=tour&step=9").standing().1, 9);
}

#[test]
fn a_script_too_large_for_a_link_is_refused() {
    let keys = crate::common::random::Random::new(1).keys(20_000).iter().join(" ");
    let mut visit = PageVisit::opening(&format!("load {keys}"));
    assert!(visit.enter("share").reply().contains("at most 32,000 characters"));
    assert_eq!(visit.requests, []);
}

#[test]
fn a_large_heap_of_any_kind_is_shown_in_part() {
    for kind in Kind::names() {
        let mut visit = PageVisit::opening(&format!("new {kind}\nrandom 900 seed 1\npop"));
        visit.send(json!({"is": "seek", "step": 10_000_000}));
        let slide = &visit.update.view.slide;
        assert!((1..300).contains(&slide.matches("data-key").count()), "{kind}: {slide}");
    }
}

#[test]
fn files_are_picked_and_downloaded_even_after_a_reload() {
    let mut visit = PageVisit::new(1);
    assert_eq!(visit.enter("open").requests, [PageRequest::Pick]);
    visit.tab.receive("mine.heap".into(), b"insert 1\r\ninsert 2\r\n".into());
    let mut visit = visit.next(3).reloaded();
    visit.enter("reload").enter("save mine");
    let saved =
        PageRequest::Download { name: "mine.heap".into(), text: "insert 1\ninsert 2\n".into() };
    assert_eq!(visit.requests, [PageRequest::Pick, saved]);
    visit.tab.receive("mine.heap".into(), b"insert 7\ninsert 2\n".into());
    assert_eq!(visit.standing(), ("[7, 2]".into(), 3, String::new()));
}

#[test]
fn a_reload_keeps_a_detour_and_presenting() {
    let mut visit = PageVisit::opening("load 5 3\npop\npop");
    let left = visit.next(2).standing();
    let mut visit = visit.enter("insert 9\npresent on").reloaded();
    assert_eq!((&*visit.standing().0, visit.update.view.is_presenting), ("[3, 9]", true));
    assert_eq!(visit.update.view.choices, ["resume"]);
    visit.send(json!({"is": "choose", "nth": 0}));
    assert_eq!(visit.standing(), left);
}

#[test]
fn the_script_is_edited_in_place_and_hides_answers() {
    let mut visit = PageVisit::opening("load 9 5 # <b>\nask\ninsert 7\nprint\nexpect [9, 5, 7]");
    visit.send(json!({"is": "script", "shown": true}));
    let script = visit.next(3).update.view.script.clone().unwrap();
    assert!(script.contains("load 9 5 # &lt;b&gt;") && !script.contains("expect"), "{script}");
    assert!(script.contains("aria-current=\"step\"><span aria-hidden=\"true\">3<"), "{script}");
    visit.send(json!({"is": "edit", "line": 1, "text": "load 8 6"}));
    assert_eq!(visit.standing().0, "[8, 6, 7]");
}

#[test]
fn the_live_region_has_each_step_once() {
    let mut visit = PageVisit::new(1);
    assert!(visit.enter("load 4 2\npop").speech.ends_with("leaves a hole.\n4"), "{}", visit.speech);
    assert_eq!(visit.tab.update().speech, None);
}

proptest! {
    #![proptest_config(seeded(96))]

    #[test]
    fn a_reload_returns_to_the_same_step(
        script in any_script(),
        turns in prop::collection::vec((0..20_usize, 0..4_usize, "(insert 4|random 3|pop|new|pace swap)?"), 1..3),
    ) {
        let mut visit = PageVisit::opening(&script);
        for (forward, back, typed) in &turns {
            visit.next(*forward);
            (0..*back).for_each(|_| _ = visit.send(json!({"is": "back"})));
            visit.enter(typed);
        }
        // A snapshot may open with a `new` of its own, so steps are counted from the end.
        let [reloaded, visit] = [visit.reloaded(), visit].map(|mut visit| {
            let (heaps, _, output) = visit.standing();
            let timeline = visit.tab.lesson.timeline_mut();
            (heaps, output, std::iter::from_fn(|| timeline.forward().then_some(())).count())
        });
        prop_assert_eq!(reloaded, visit);
    }
}

#[test]
fn a_reload_keeps_a_block_that_is_being_typed() {
    let mut visit = PageVisit::new(1);
    assert!(visit.enter("graph\nA B 1\nB C x").update.view.work.is_begun);
    let mut visit = visit.reloaded();
    assert_eq!(visit.update.view.choices, ["cancel"]);
    visit.enter("B C 2\nend");
    assert!(visit.tab.snapshot().contains(r"graph\nA B 1\nB C 2\nend\n"));
}

#[test]
fn a_paste_that_a_problem_refuses_leaves_the_first_heap_as_it_was() {
    let mut visit = PageVisit::new(1);
    visit.enter("practice pop").send(json!({"is": "paste", "text": "insert 1\npop\n"}));
    assert!(visit.reply().contains("type stop to leave"));
    assert_eq!(visit.enter("stop").standing().0, "[80, 60, 70, 20, 40]");
}
