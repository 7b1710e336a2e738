//! Exported lessons and worksheets in Chromium. These run only under `cargo test -- --ignored`.

use std::fs;

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use serde_json::{Value, json};
use tempfile::TempDir;

use crate::common::browser::{Browser, END, PAGE_DOWN, PAGE_UP};
use crate::common::handouts::{AWKWARD, folder_with, heapstep, run};

/// The text of a page's printout, with a form feed after each sheet.
fn printed(browser: &Browser, folder: &TempDir, name: &str) -> String {
    browser.open(folder, name);
    let pdf = browser.devtools("Page.printToPDF", &json!({}));
    fs::write(folder.path().join("a.pdf"), STANDARD.decode(pdf["data"].as_str().unwrap()).unwrap())
        .unwrap();
    run(folder, "pdftotext", "a.pdf -")
}

fn visible(browser: &Browser) -> Value {
    browser.ask("[...document.querySelectorAll('section')].filter(s => s.offsetHeight).map(s => s.id).join()")
}

#[test]
#[ignore = "needs Chromium and chromedriver"]
fn keys_buttons_and_links_step_through_a_lesson() {
    let [home, left, up, right, down] =
        ["\u{e011}", "\u{e012}", "\u{e013}", "\u{e014}", "\u{e015}"];
    let folder = folder_with(AWKWARD);
    heapstep(&folder, "export a.heap -o a.html");
    heapstep(&folder, "export a.heap --step 2 -o a.svg");
    let browser = Browser::start(&folder);
    browser.open(&folder, "a.html");
    assert_eq!(browser.ask("document.title"), "a");
    assert_eq!(
        browser.ask("document.querySelector('.shown .caption').textContent"),
        AWKWARD.lines().next().unwrap()["say ".len()..]
    );
    // The caption is step 1, and comes with the heap of step 2.
    let last = 1 + browser.ask("document.querySelectorAll('section').length").as_u64().unwrap();
    for (key, step) in [
        (left, 2),
        (right, 3),
        (PAGE_DOWN, 4),
        (" ", 5),
        (PAGE_UP, 4),
        (down, 5),
        (up, 4),
        (END, last),
        (right, last),
        (home, 2),
    ] {
        browser.press(key);
        assert_eq!(
            [visible(&browser), browser.ask("location.hash.slice(1)")],
            [0; 2].map(|_| json!(format!("step-{step}")))
        );
    }
    browser.ask("document.getElementById('next').click()");
    assert_eq!(
        [visible(&browser), browser.ask("document.getElementById('slider').value")],
        ["step-3", "1"]
    );

    browser.open(&folder, "a.svg");
    assert_eq!(
        browser.ask(
            "document.documentElement.tagName + document.querySelectorAll('parsererror, b').length"
        ),
        "svg0"
    );
    browser.open(&folder, "a.html#step-3");
    assert_eq!(visible(&browser), "step-3");
    assert!(
        browser
            .ask("document.querySelector('[role=status]').textContent")
            .as_str()
            .unwrap()
            .contains("comes out of the root")
    );

    assert!(text(&browser, "#spoken").contains("Output: "));

    // Space presses the button that has the focus, and a link that is stepped away from hands the focus on.
    for (focused, step, heir) in [("#back", "step-2", "#back"), (".shown a", "step-4", "#next")] {
        browser.open(&folder, "a.html#step-3");
        browser.ask(&format!("document.querySelector('{focused}').focus()"));
        browser.press(" ");
        assert_eq!(visible(&browser), step);
        assert_eq!(browser.ask(&format!("document.activeElement.matches('{heir}')")), true);
    }
    assert_eq!(text(&browser, ".shown a"), format!("step 4 of {last}"));
    assert_eq!(browser.violations(), json!([]));
    browser.open(&folder, "a.html#step-1");
    browser.wait_until("document.querySelector('.shown').id == 'step-2'");
    assert_eq!(text(&browser, "#feedback"), "");
    browser.open(&folder, "a.html#step-999");
    assert!(text(&browser, "#feedback").starts_with("This page has no step 999"));
}

fn text(browser: &Browser, selector: &str) -> String {
    browser
        .ask(&format!("document.querySelector('{selector}').textContent"))
        .as_str()
        .unwrap()
        .into()
}

#[test]
#[ignore = "needs Chromium and chromedriver"]
fn questions_and_practice_take_clicks_and_keys() {
    let folder = folder_with(
        "load 90 50 70\nask\ninsert 95\npractice pop 9 7 8 1\nnew leftist\nload 1\nask\nmeld 2",
    );
    heapstep(&folder, "export a.heap -o a.html");
    let browser = Browser::start(&folder);
    browser.open(&folder, "a.html#step-3");

    for (answer, reply) in [
        ("70", "Swap 70 with which node?"),
        ("95", "✗ "),
        ("done\n", "✗ "),
        ("95\n", "Swap 95 with which node?"),
        ("50", "✓ Right: 95 is larger than its parent 50"),
        ("constructor\n", "That is no answer here. Name a node, or type done."),
        ("@1\n", "✓ Right: 95 is larger than its parent 90"),
        ("done\n", "✓ Right: 95 is at the root"),
        (PAGE_DOWN, ""),
        ("hint\n", "Hint: Compare 1 with its larger child"),
        ("hint\n", "Hint: Swap 1 and 8."),
        ("1 7\n", "✗ "),
        ("1", "Swap 1 with which node?"),
        ("8", "✓ Right: 1 is smaller than its larger child 8"),
        ("done\n", "✓ Right: everything is in order. Finished: 1 of 2 right first time."),
        (&PAGE_DOWN.repeat(2), ""),
        ("2", "✗ "),
        ("what\n", "That is no answer here. Name a node."),
        ("1\n", "✓ Right: "),
    ] {
        if answer.parse::<u8>().is_ok() {
            browser.wait_until("!document.querySelector('[style*=translate]')");
            browser.click(answer);
        } else {
            browser.press(answer);
        }
        let said = text(&browser, "#feedback");
        assert!(said.starts_with(reply), "{answer} at {}: {said}", visible(&browser));
    }
}

#[test]
#[ignore = "needs Chromium and chromedriver"]
fn a_typed_answer_gets_the_reply_that_the_program_gives() {
    let sift = "load 90 66 70 5 66:b\nask\ninsert 75";
    let link = "new pairing\nload 11\nask\nmeld 15";
    let flip = "new leftist\nload 1\nask\nmeld 2";
    let folder = folder_with("");
    let browser = Browser::start(&folder);
    for (script, skipped, answers) in [
        (
            sift,
            0,
            "75 70|70 75|swap 75, 70|75 and 70|(@6 @3)|70.0|@3|75|90 5|66|b|stay|DONE|y|none|75 75|75 70 90|71",
        ),
        (link, 0, "11|15|11 15|15 11|done|y"),
        (flip, 1, "y|Yes|swap|n|no|stay|1|cut"),
    ] {
        fs::write(folder.path().join("a.heap"), script).unwrap();
        heapstep(&folder, "export a.heap -o a.html --force");
        for answer in answers.split('|') {
            browser.post("/url", &json!({"url": "about:blank"}));
            browser.open(&folder, "a.html");
            let nth = format!("document.querySelectorAll('[data-asked]')[{skipped}].id");
            let id = browser.ask(&format!("location.hash = {nth}"));
            browser.wait_until(&format!("document.querySelector('.shown').id == {id}"));
            browser.press(&format!("{answer}\n"));

            let place =
                format!("[...document.querySelectorAll('section')].findIndex(it => it.id == {id})");
            let presses = 1 + usize::try_from(browser.ask(&place).as_u64().unwrap()).unwrap();
            let mut program = assert_cmd::Command::new(crate::HEAPSTEP);
            let questions = program
                .current_dir(&folder)
                .env("XDG_STATE_HOME", folder.path())
                .args(["--linear", "a.heap"])
                .write_stdin("\n".repeat(presses));
            let before = questions.output().unwrap().stdout.len();
            let all =
                program.write_stdin("\n".repeat(presses) + answer + "\n").output().unwrap().stdout;
            let spoken = String::from_utf8(all[before..].into()).unwrap();
            let tone = if spoken.starts_with("Right") {
                "right"
            } else if ["Error", "Swap 75 with", "Name a node", "Answer "]
                .iter()
                .any(|it| spoken.starts_with(it))
            {
                "neutral"
            } else {
                "wrong"
            };
            assert_eq!(
                browser.ask("document.getElementById('feedback').className"),
                tone,
                "{answer}: {spoken}"
            );
            if tone != "neutral" {
                let reply =
                    text(&browser, "#feedback").replace(['✓', '✗'], "").replace('@', "slot ");
                assert!(
                    spoken.to_lowercase().contains(&reply.trim().to_lowercase()),
                    "{answer}: {reply} is not {spoken}"
                );
            }
        }
    }
}

#[test]
#[ignore = "needs Chromium and chromedriver"]
fn a_double_click_answers_once_and_a_shown_move_does_not_score() {
    let folder = folder_with("practice insert 5 4 3\nnew leftist\npractice insert seed 1");
    heapstep(&folder, "export a.heap -o a.html");
    let browser = Browser::start(&folder);
    browser.open(&folder, "a.html");
    browser.point_at(&Browser::labelled("done"), "mouse", 2);
    assert_eq!(visible(&browser), "step-1-1");
    assert!(text(&browser, "#feedback").contains("3 has been appended"));
    browser.press(&format!("{PAGE_DOWN}{PAGE_UP}done\n"));
    assert!(text(&browser, "#feedback").ends_with("1 of 2 right first time."));
    assert!(text(&browser, "main").contains("Next operation: insert 42."));
}

#[test]
#[ignore = "needs Chromium and chromedriver"]
fn a_printout_has_the_questions_and_no_buttons() {
    let folder = folder_with("say First\nload 9 5 7\nsay Second\nask\npop");
    heapstep(&folder, "export a.heap -o a.html");
    let text = printed(&Browser::start(&folder), &folder, "a.html");
    assert!(text.contains("Which node swaps"), "{text}");
    assert!(!text.contains("Hand in") && !text.contains("Contents"), "{text}");
}

#[test]
#[ignore = "needs Chromium and chromedriver"]
fn a_printed_step_stays_on_one_page() {
    let keys = (10..137)
        .rev()
        .map(|key| format!("{key}:\"label number {key}\""))
        .collect::<Vec<_>>()
        .join(" ");
    let heaps =
        ["a", "b", "c", "d"].map(|name| format!("new as {name}\nrandom 31 seed 1\n")).concat();
    let (folder, scripts) =
        (folder_with(""), [format!("load {keys}\npop"), heaps + "code python\npop"]);
    let browser = Browser::start(&folder);
    for script in scripts {
        fs::write(folder.path().join("a.heap"), script).unwrap();
        heapstep(&folder, "export a.heap -o a.html --each line --force");
        let pages = printed(&browser, &folder, "a.html");
        let starts_a_step = |page: &str| page.lines().take(3).any(|line| line.starts_with("step "));
        assert!(pages.split_terminator('\u{c}').all(starts_a_step), "{pages}");
    }
}

/// Steps through a page, and gives what is wrong with any step.
const FAULTS: &str = "[...document.querySelectorAll('section')].flatMap((slide) => {
    
    const box = (element) => element.getBoundingClientRect();
    const [frame, figure] = [slide, slide.querySelector('figure')].map(box);
    const inside = (a, b) => a.left >= b.left - 1 && a.right <= b.right + 1 && a.top >= b.top - 1 && a.bottom <= b.bottom + 1;
    const isOnPaper = matchMedia('print').matches;
    const texts = [...slide.querySelectorAll('svg text')].filter((text) => box(text).width);
    const scale = (text) => box(text.ownerSVGElement).width / text.ownerSVGElement.viewBox.baseVal.width;
    const outline = (text) => text.parentNode.querySelector(':scope > circle, :scope > rect[rx]');
    const checks = {
        small: texts.some((text) => parseFloat(getComputedStyle(text).fontSize) * scale(text) < (isOnPaper ? 9.34 : 10.99)),
        overflows: texts.some((text) => outline(text) && box(text).width > box(outline(text)).width),
        hidden: !isOnPaper && [...slide.querySelectorAll('.chosen .lit')].some((node) => !inside(box(node), figure)),
        controls: !isOnPaper && box(document.getElementById('next')).bottom > innerHeight,
        cut: isOnPaper && [...slide.querySelectorAll('.heap > svg, pre')].some((part) => box(part).width && !inside(box(part), frame)),
        wide: document.documentElement.scrollWidth > innerWidth,
    };
    document.getElementById('next').click();
    return Object.keys(checks).filter((check) => checks[check]).map((check) => `${slide.id} ${check}`);
})";

#[test]
#[ignore = "needs Chromium and chromedriver"]
fn every_step_can_be_read_on_a_phone_a_projector_and_paper() {
    let keys =
        (10..41).map(|key| format!("{key}:\"label number {key}\"")).collect::<Vec<_>>().join(" ");
    let folder = folder_with(&format!("load {keys}\npop\ninsert 99\nload WWW MMMMMM\npop"));
    let browser = Browser::start(&folder);
    for script in ["a.heap", "students", "build", "fibonacci", "median", "compare --each swap"] {
        heapstep(&folder, &format!("export {script} -o a.html --force"));
        // A4 is 703 pixels wide within the page's margins.
        for (width, height, media) in [
            (360, 700, "screen"),
            (1024, 700, "screen"),
            (1920, 1000, "screen"),
            (703, 1000, "print"),
        ] {
            browser.resize(width, height);
            let features = json!([{"name": "prefers-reduced-motion", "value": "reduce"}]);
            browser.devtools(
                "Emulation.setEmulatedMedia",
                &json!({"media": media, "features": features}),
            );
            browser.open(&folder, "a.html");
            assert_eq!(browser.ask(FAULTS), json!([]), "{script} at {width}");
        }
    }
}

#[test]
#[ignore = "needs Chromium and chromedriver"]
fn a_sheet_and_its_key_print_on_three_pages_a_student() {
    let folder = folder_with("a\nb\nc\nd\ne\nf\ng\nh\ni\nj");
    heapstep(&folder, "worksheet --seed week3 --roster a.heap -o sheets.html --answers keys.html");
    let browser = Browser::start(&folder);
    for name in ["sheets.html", "keys.html"] {
        let pages = printed(&browser, &folder, name);
        let starts = pages.split('\u{c}').enumerate().filter(|(_, page)| page.contains("Name: "));
        assert!(starts.map(|(nth, _)| nth).eq((0..30).step_by(3)), "{name}");
    }
}

#[test]
#[ignore = "needs Chromium and chromedriver"]
fn a_tap_on_a_vertex_answers_and_code_trees_travel() {
    let folder = folder_with("graph\nSale Avon 7\nSale Bath 2\nend\nask\ndijkstra Sale");
    heapstep(&folder, "export a.heap -o a.html");
    heapstep(&folder, "export huffman -o code.html");
    let browser = Browser::start(&folder);
    browser.be_a_phone(375, 667);
    let go_to = |words: &str| {
        for _ in 0..60 {
            if browser.text_of(".shown").contains(words) {
                return;
            }
            browser.press(PAGE_DOWN);
        }
        panic!("no {words}");
    };
    browser.open(&folder, "a.html");
    go_to("Which vertex leaves");
    for (town, reply) in [("Sale", "not in the heap"), ("Avon", "Not quite"), ("Bath", "Right")] {
        browser.point_at(&Browser::labelled(town), "touch", 1);
        browser.wait_until(&format!("feedback.textContent.includes('{reply}')"));
    }

    browser.open(&folder, "code.html");
    go_to("becomes 0");
    let moving = "(back.click(), [...document.querySelectorAll('.shown .exhibit [data-key][style*=translate]')]
        .map((it) => it.textContent).join())";
    let moving = browser.ask(moving);
    assert!(["4b", "7d"].iter().all(|leaf| moving.as_str().unwrap().contains(leaf)), "{moving}");
}
