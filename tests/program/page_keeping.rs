//! What the live page keeps between visits. These run only under `cargo test -- --ignored`.

use serde_json::json;

use crate::common::browser::{END, PAGE_DOWN};
use crate::common::student::Student;

fn earlier_work(student: &Student) -> Vec<String> {
    let titles = "[...document.querySelectorAll('#earlier button')].map(it => it.textContent.split(/ ·|,/)[0])";
    serde_json::from_value(student.browser.ask(titles)).unwrap()
}

#[test]
#[ignore = "needs Chromium, chromedriver and Rust for WebAssembly"]
fn the_latest_work_is_listed_on_every_visit_and_none_is_dropped() {
    let student = Student::new();
    student.visit("").browser.ask("localStorage.setItem('heapstep-draft', 'load 3 1\\n')");
    student.leaves().visit("").types("open recovered\n").types(END);
    assert_eq!(
        (student.array(), student.browser.ask("localStorage['heapstep-draft']")),
        ("[3, 1]".into(), json!(null))
    );

    student.leaves().visit("").types("insert 1\n").leaves().visit("").types("insert 2\n");
    student.leaves().visit("").types("practice pop 9 7 8 1\n1 8\n");
    let listed = ["practice pop 9 7 8 1", "insert 2", "insert 1", "recovered.heap"];
    assert_eq!(earlier_work(student.leaves().visit("#sample=tour")), listed);
    assert_eq!(earlier_work(student.reloads()), listed);
    student.clicks("practice pop").types("done\n").sees("Score: 2 of 2");

    // Two tabs take up one piece of work, and neither loses its own.
    let first = student.opens_a_tab();
    student.visit("").clicks("insert 2").opens_a_tab();
    student
        .visit("")
        .clicks("insert 2")
        .types("insert 4\n")
        .browser
        .post("/url", &json!({"url": "about:blank"}));
    student.browser.post("/window", &first);
    student.types("insert 3\n").leaves().visit("").types("insert 5\n");
    let listed = earlier_work(student.leaves().visit(""));
    assert_eq!(listed, ["insert 5", "insert 3", "insert 4", "practice pop 9 7 8 1", "insert 1"]);

    // Problems that were only looked at are no work, and the oldest piece is still under Lessons.
    student.clicks("Practise").types("again\nagain\n").leaves().visit("").clicks("Lessons");
    let rows = "document.querySelectorAll('.work').length";
    assert_eq!(student.sees("recovered.heap").browser.ask(rows), 6);
    assert_eq!(student.browser.violations(), json!([]));
    student
        .clicks("Delete")
        .sees("Delete for good")
        .clicks("Delete for good")
        .sees("Deleted insert 5");
    assert_eq!(earlier_work(student.leaves().visit(""))[0], "insert 3");
}

#[test]
#[ignore = "needs Chromium, chromedriver and Rust for WebAssembly"]
fn when_the_room_is_full_the_page_says_so_and_drops_nothing() {
    let student = Student::new();
    let fill = "localStorage.setItem('heapstep-work-1', JSON.stringify({id: '1', time: 1, title: 'Thesis', \
        snapshot: JSON.stringify({script: '#'.repeat(1_999_900)})}))";
    student.visit("").browser.ask(fill);
    student.types("insert 1\n").sees("The room for your work is full");
    assert_eq!(earlier_work(student.leaves().visit("")), ["Thesis"]);
}

#[test]
#[ignore = "needs Chromium, chromedriver and Rust for WebAssembly"]
fn a_click_on_another_line_of_the_script_takes_the_edit_and_goes_on_there() {
    let student = Student::new();
    let browser = &student.browser;
    let lines = "[...document.querySelectorAll('[data-line]')].map(it => it.innerText)";
    let edit = |nth: usize, keys: &str| {
        browser.point_at(&format!("document.querySelectorAll('[data-line]')[{nth}]"), "mouse", 1);
        student.types(END).types(keys);
    };
    student.visit("").types("insert 1\ninsert 2\n").clicks("Script");
    edit(1, " 5");
    edit(2, " 6 x:");
    // A line that is refused keeps the focus.
    edit(1, "\u{e003}\u{e003}\u{e003}\n");
    assert_eq!(browser.ask(lines), json!(["load 80 60 70 20 40", "insert 1 5", "insert 2 6"]));
    assert_eq!((browser.text_of("#typed"), browser.text_of("#refusal")), Default::default());
}

#[test]
#[ignore = "needs Chromium, chromedriver and Rust for WebAssembly"]
fn a_reload_keeps_the_detour_the_theme_and_presenting() {
    let student = Student::new();
    student.visit("#sample=sift-up").types(PAGE_DOWN);
    let left = student.array();
    student.types("insert 77\ntheme dark\npresent on\n").reloads().sees("resume");
    assert!(student.array().contains("77") && !left.contains("77"));
    let state = "[getComputedStyle(document.body).backgroundColor, document.getElementById('typed').hidden]";
    assert_eq!(student.browser.ask(state), json!(["rgb(17, 20, 25)", true]));
    assert_eq!(student.clicks("resume").array(), left);
}

#[test]
#[ignore = "needs Chromium, chromedriver and Rust for WebAssembly"]
fn blocked_storage_is_mentioned_once_and_holds_nobody_back() {
    let student = Student::new();
    let block = "if (location.pathname.endsWith('page.html')) for (const name of ['localStorage', 'sessionStorage']) \
        Object.defineProperty(window, name, {get() { throw new DOMException('', 'SecurityError') }})";
    student.browser.devtools("Page.addScriptToEvaluateOnNewDocument", &json!({"source": block}));
    student
        .visit("")
        .types("insert 1\n")
        .sees("not keeping your work")
        .types("insert 2\n")
        .types(END);
    let later = "new Promise(done => setTimeout(() => done(document.body.innerText.includes('not keeping')), 900))";
    assert_eq!(student.browser.ask(later), false);
    assert_eq!(
        student.browser.ask("dispatchEvent(new Event('beforeunload', {cancelable: true}))"),
        true
    );
}

#[test]
#[ignore = "needs Chromium, chromedriver and Rust for WebAssembly"]
fn work_that_an_earlier_release_kept_is_listed_and_opens() {
    let student = Student::new();
    let work = json!(include_str!("../released/browser/work-detour.json"));
    let store = format!("localStorage.setItem('heapstep-work-3583569828-1213432227', {work})");
    student.visit("").browser.ask(&store);
    student.leaves().visit("").clicks("Insert: append the key").sees("random 2 seed 8987");
    assert_eq!(student.array(), "[99, 88, 98, 72, 85, 83, 57, 6, 48, 60, 73, 42, 38, 48]");
}

#[test]
#[ignore = "needs Chromium, chromedriver and Rust for WebAssembly"]
fn progress_adds_up_over_tabs_and_a_reload_keeps_a_mixed_problem() {
    let student = Student::new();
    let first = student.opens_a_tab();
    student.visit("").types("practice pop 9 7 8 1\n1 8\n").opens_a_tab();
    student.visit("").types("practice pop 9 7 8 1\n1 7\n").sees("wrong child");
    student.browser.post("/window", &first);
    student.types("done\n").reloads().sees("Score: 2 of 2").clicks("Practise").clicks("again");
    let problem = student.sees("Pop the root of this min-heap").array();
    assert_eq!(student.reloads().sees("problem 2").array(), problem);
    student.clicks("More").clicks("Progress").sees("2 of 3 moves right first time");
    assert_eq!(student.sees("wrong child, 1 time").browser.violations(), json!([]));
    student.clicks("progress clear").sees("Press again").clicks("progress clear").sees("cleared");
    student.leaves().visit("").types("progress\n").sees("No move has been counted yet");
}
