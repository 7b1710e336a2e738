//! Both pages in a course site's frame. These run only under `cargo test -- --ignored`.

use std::fs;

use serde_json::{Value, json};

use crate::common::browser::PAGE_DOWN;
use crate::common::handouts::heapstep;
use crate::common::student::Student;

/// Opens a site that speaks the SPLICE protocol, and has kept this state.
fn embed(student: &Student, frame: &str, state: &Value) {
    let site = format!(
        "<!doctype html><body style=margin:0><iframe width=900 height=600 style=border:0 {frame}></iframe><input id=own autofocus><script>
        const reports = [];
        var kept = {state};
        addEventListener('message', ({{data, source}}) => {{
            if (data.subject == 'SPLICE.reportScoreAndState') reports.push(data);
            if (data.subject == 'SPLICE.getState')
                source.postMessage({{subject: 'SPLICE.getState.response', message_id: data.message_id, state: kept}}, '*');
        }});
        </script>"
    );
    fs::write(student.folder.path().join("site.html"), site).unwrap();
    student.leaves().browser.resize(1280, 720);
    student.browser.open(&student.folder, "site.html");
    student.browser.enter_frame(Some(0));
}

#[test]
#[ignore = "needs Chromium, chromedriver and Rust for WebAssembly"]
fn a_frame_may_start_hidden_and_takes_the_keyboard_only_after_a_click() {
    let student = Student::new();
    let browser = &student.browser;
    embed(&student, "src=page.html hidden", &Value::Null);
    browser.wait_until("document.querySelector('.shown')");
    browser.enter_frame(None);
    browser.ask("document.querySelector('iframe').hidden = false");
    browser.wait_until("document.activeElement.id == 'own'");
    assert_eq!(student.types("mine").browser.text_of("#own"), "mine");

    browser.enter_frame(Some(0));
    browser.wait_until("document.querySelector('.chosen')?.getBoundingClientRect().height > 200");
    browser.point_at("document.querySelector('figure')", "mouse", 1);
    student.types("peek\n").sees("Output: 80");
}

#[test]
#[ignore = "needs Chromium, chromedriver and Rust for WebAssembly"]
fn where_scripts_or_webassembly_are_blocked_the_pages_say_what_to_do() {
    let student = Student::new();
    heapstep(&student.folder, "export predict -o lesson.html");
    let page = fs::read_to_string(student.folder.path().join("page.html")).unwrap();
    fs::write(student.folder.path().join("strict.html"), page.replacen(" 'unsafe-eval'", "", 1))
        .unwrap();
    for frame in ["src=page.html sandbox", "src=strict.html", "src=lesson.html sandbox"] {
        embed(&student, frame, &Value::Null);
        student.sees("open it in a new tab");
    }
    // Without its script, an exported lesson is a storyboard.
    student.sees("step 5 of").sees("step 6 of");
}

#[test]
#[ignore = "needs Chromium, chromedriver and Rust for WebAssembly"]
fn both_pages_report_their_score_and_go_on_from_the_sites_state() {
    let student = Student::new();
    for address in both_pages(&student) {
        // Of four questions, the first is answered at once and the second is shown.
        let frame = format!("src='{address}'");
        embed(&student, &frame, &Value::Null);
        student
            .sees("Which node swaps with 60")
            .clicks("50")
            .clicks("60")
            .sees("Right")
            .clicks("Show")
            .sees("so 60 stays");
        student.types(PAGE_DOWN).sees("Which node swaps with 1 ");
        let state = reported(&student, 0.25);

        embed(&student, &frame, &state);
        student.sees("Which node swaps with 1 ").clicks("done").sees("Right");
        reported(&student, 0.5);
    }
}

#[test]
#[ignore = "needs Chromium, chromedriver and Rust for WebAssembly"]
fn both_pages_go_on_from_a_state_that_an_earlier_release_gave_the_site() {
    let student = Student::new();
    let script = "load 90 50 70\nask\ninsert 60\nask\ninsert 1\nask\ninsert 2\n";
    fs::write(student.folder.path().join("a.heap"), script).unwrap();
    heapstep(&student.folder, "export a.heap -o lesson.html");
    for (frame, state) in [
        ("src=page.html", include_str!("../released/browser/state-live.json")),
        ("src=lesson.html", include_str!("../released/browser/state-exported.json")),
    ] {
        embed(&student, frame, &serde_json::from_str(state).unwrap());
        assert_eq!(student.sees("Which node swaps with 60").array(), "[90, 60, 70, 50]");
    }
}

#[test]
#[ignore = "needs Chromium, chromedriver and Rust for WebAssembly"]
fn a_state_that_names_a_step_without_a_slide_opens_after_it_with_its_marks() {
    let student = Student::new();
    both_pages(&student);
    // Step 8 is the second `ask`.
    let state = json!({"slide": "step-8", "marks": {"step-3": true, "step-5": true}});
    embed(&student, "src=lesson.html", &state);
    reported(student.sees("Which node swaps with 1 ").clicks("done"), 0.75);
}

/// The addresses of both pages at the first of four questions.
fn both_pages(student: &Student) -> [String; 2] {
    let script = "load 90 50 70\nask\ninsert 60\nask\ninsert 1\nask\ninsert 2\n";
    fs::write(student.folder.path().join("a.heap"), script).unwrap();
    heapstep(&student.folder, "export a.heap -o lesson.html");
    student.visit("").browser.ask(&format!(
        "(data => (data.setData('text/plain', {}), document.body.dispatchEvent(new ClipboardEvent('paste', {{clipboardData: data, bubbles: true}}))))(new DataTransfer())",
        json!(script)
    ));
    let link = student.sees("Which node").types("share\n").sees("A link").browser.text_of("#link");
    [link, "lesson.html#step-3".into()]
}

/// Waits for the site to have this score, and gives the state that came with it.
fn reported(student: &Student, score: f64) -> Value {
    student.browser.enter_frame(None);
    student.browser.wait_until(&format!("reports.at(-1)?.score == {score}"));
    let state = student.browser.ask("reports.at(-1).state");
    student.browser.enter_frame(Some(0));
    state
}

#[test]
#[ignore = "needs Chromium, chromedriver and Rust for WebAssembly"]
fn a_frame_keeps_its_place_and_its_marks_through_a_reload_where_the_site_keeps_nothing() {
    let student = Student::new();
    for address in both_pages(&student) {
        embed(&student, &format!("src='{address}'"), &Value::Null);
        student.sees("Which node swaps with 60").clicks("50").clicks("60").sees("Right");
        student.browser.post("/refresh", &json!({}));
        student.browser.enter_frame(Some(0));
        assert_eq!(student.sees("Which node swaps with 60").array(), "[90, 60, 70, 50]");
        student.clicks("done");
        reported(&student, 0.5);
    }
}

#[test]
#[ignore = "needs Chromium, chromedriver and Rust for WebAssembly"]
fn no_slip_gives_a_question_away_and_the_slider_does_not_earn_one() {
    let student = Student::new();
    let browser = &student.browser;
    let slide = |by: i32| {
        browser.ask(&format!(
            "(slider.valueAsNumber += {by}, slider.dispatchEvent(new Event('input')))"
        ));
    };
    for address in both_pages(&student) {
        // Without `allow-forms` no form is ever submitted.
        embed(
            &student,
            &format!("src='{address}' sandbox='allow-scripts allow-same-origin'"),
            &Value::Null,
        );
        student.sees("Which node swaps with 60").clicks("Back");
        browser.point_at("document.querySelector('#next')", "mouse", 2);
        student.types(" 50\n").sees("Right");
        reported(&student, 0.25);
        student.clicks("done").sees("Right").types(PAGE_DOWN);
        student.sees("Which node swaps with 1 ").types("  ").sees("Which node swaps with 1 ");
        reported(&student, 0.5);
        slide(1);
        slide(-1);
        student.sees("Which node swaps with 1 ").clicks("done").sees("Right");
        student.types(PAGE_DOWN).sees("Which node swaps with 2 ").clicks("done");
        reported(&student, 0.75);
    }
}

#[test]
#[ignore = "needs Chromium, chromedriver and Rust for WebAssembly"]
fn only_the_embedded_lesson_reports() {
    let student = Student::new();
    let [link, _] = both_pages(&student);
    embed(
        &student,
        &format!("src='{link}' sandbox='allow-scripts allow-same-origin'"),
        &Value::Null,
    );
    student.sees("Which node swaps with 60").clicks("50").clicks("60").sees("Right");
    let state = reported(&student, 0.25);
    student.clicks("Lessons").clicks("Close").clicks("Lessons").clicks("predict");
    student.types(&PAGE_DOWN.repeat(12)).sees("This is not scored");
    assert_eq!(reported(&student, 0.25), state);
    student.browser.post("/refresh", &json!({}));
    student.browser.enter_frame(Some(0));
    student.sees("This is not scored").clicks("Back to the assignment").clicks("done");
    reported(&student, 0.5);
}

#[test]
#[ignore = "needs Chromium, chromedriver and Rust for WebAssembly"]
fn an_exported_lesson_keeps_a_mark_with_its_question_through_an_edit_and_a_reload() {
    let student = Student::new();
    let export = |script: &str| {
        fs::write(student.folder.path().join("a.heap"), script).unwrap();
        heapstep(&student.folder, "export a.heap -o lesson.html --force");
    };
    export("load 90 50 70\nask\ninsert 1\n");
    embed(&student, "src=lesson.html#step-3", &Value::Null);
    let state = reported(student.clicks("done"), 1.0);
    export("load 9 5 7\nask\ninsert 2\nload 90 50 70\nask\ninsert 1\n");
    embed(&student, "src=lesson.html#step-3", &json!({"marks": state["marks"]}));
    reported(student.sees("Which node swaps with 2 ").clicks("done"), 1.0);

    export("practice pop 9 7 8 1\n");
    student.leaves().browser.open(&student.folder, "lesson.html");
    student
        .types("1 7\n1 8\n")
        .sees("Right")
        .reloads()
        .clicks("done")
        .sees("1 of 2 right first time");
}

#[test]
#[ignore = "needs Chromium, chromedriver and Rust for WebAssembly"]
fn a_tab_that_comes_back_into_view_takes_the_marks_of_another() {
    let student = Student::new();
    for address in both_pages(&student) {
        let frame = format!("src='{address}'");
        embed(&student, &frame, &Value::Null);
        let state =
            reported(student.sees("Which node swaps with 60").clicks("50").clicks("60"), 0.25);
        embed(&student, &frame, &Value::Null);
        student.sees("Which node swaps with 60").browser.enter_frame(None);
        student.browser.ask(&format!("kept = {state}"));
        student.browser.enter_frame(Some(0));
        student.browser.ask("document.dispatchEvent(new Event('visibilitychange'))");
        reported(student.clicks("Show").clicks("done"), 0.5);
    }
}
