//! A lesson's contents in both pages. This runs only under `cargo test -- --ignored`.

use serde_json::json;

use crate::common::browser::PAGE_DOWN;
use crate::common::handouts::heapstep;
use crate::common::student::Student;

#[test]
#[ignore = "needs Chromium, chromedriver and Rust for WebAssembly"]
fn the_contents_open_at_the_topic_in_hand_and_back_returns_from_a_pick() {
    let student = Student::new();
    let browser = &student.browser;
    heapstep(&student.folder, "export clrs -o lesson.html");
    for page in ["page.html#sample=clrs&step=41", "lesson.html#step-41"] {
        student.leaves().browser.resize(360, 640);
        browser.open(&student.folder, page);
        student.sees("step 41 of").clicks("Contents").sees("Close");
        assert!(
            browser
                .text_of("dialog [aria-current] :last-child")
                .contains("That leaves the parents")
        );
        assert_eq!(browser.violations(), json!([]), "{page}");

        // The list has scrolled, and its heading still covers what passes behind Close.
        let behind = "(({x, y}) => document.elementFromPoint(x - 9, y + 9).id)\
            (document.getElementById('close').getBoundingClientRect())";
        browser.wait_until("document.querySelector('dialog').scrollTop > 0");
        assert_eq!(browser.ask(behind), "dialog-title", "{page}");

        student.types(&PAGE_DOWN.repeat(2)).types("\n").sees("step 72 of").sees("Building takes");
        student.clicks("Back").sees("step 41 of");
    }
}
