//! The live page in Chromium, by mouse, touch and keys. It needs Rust for WebAssembly too, so these
//! run only under `cargo test -- --ignored`.

use std::fs;
use std::time::{Duration, Instant};

use serde_json::json;

use crate::common::browser::{END, PAGE_DOWN, PAGE_UP, TAB, UP};
use crate::common::handouts::run;
use crate::common::student::Student;

fn download(student: &Student, name: &str) -> String {
    let deadline = Instant::now() + Duration::from_secs(60);
    loop {
        match fs::read_to_string(student.folder.path().join(name)) {
            Ok(text) if !text.is_empty() => return text,
            _ => assert!(Instant::now() < deadline, "no {name}"),
        }
        std::thread::sleep(Duration::from_millis(20));
    }
}

#[test]
#[ignore = "needs Chromium, chromedriver and Rust for WebAssembly"]
fn a_mouse_is_enough_and_the_first_swap_is_one_click_away() {
    let student = Student::new();
    student.visit("").clicks("Insert").sees("so they swap").sees("the sift stops");
    assert_eq!(student.array(), "[90, 60, 80, 20, 40, 70]");
    student.clicks("Back").sees("step 6 of 7").clicks("Pop").sees("Output: 90");
    student.clicks("Random").sees("build ").clicks("Practise").sees("Which two swap first");
    student.clicks("hint").sees("Hint: Compare").clicks("stop");
    student
        .clicks("Lessons")
        .clicks("sift-down")
        .sees("Next begins")
        .clicks("Play")
        .sees("step 3 ");
    student.clicks("Pause").browser.point_at("document.getElementById('slider')", "mouse", 1);
    let place =
        "(({value, max}) => Math.round(4 * value / max))(document.getElementById('slider'))";
    assert_eq!(student.browser.ask(place), 2);
    assert_eq!(student.browser.ask("performance.getEntriesByType('resource').length"), 0);
}

#[test]
#[ignore = "needs Chromium, chromedriver and Rust for WebAssembly"]
fn a_student_types_steps_answers_reloads_shares_and_downloads() {
    let student = Student::new();
    student
        .visit("?token=secret")
        .types("load 90 50 70\nask\ninsert 95\n")
        .sees("Which node swaps with 95");
    student
        .clicks("70")
        .clicks("95")
        .sees("✗")
        .clicks("95")
        .clicks("50")
        .sees("✓ Right: 95 is larger than its parent 50");
    assert!(student.browser.text_of("#spoken").starts_with("Right: 95 is larger"));
    student.types(PAGE_UP).clicks("Next").sees("so they swap");
    student.reloads().sees("95 is larger than its parent 50, so they swap");

    let link = student.types("share\n").sees("A link to this step").browser.text_of("#link");
    assert!(link.contains("/page.html#lesson="), "{link}");
    student.clicks("Close").types(END).types("save mine\nexport mine.html\n");
    assert!(download(&student, "mine.heap").ends_with("load 90 50 70\nask\ninsert 95\n"));
    assert!(download(&student, "mine.html").contains("<svg"));

    let fragment = &link[link.find('#').unwrap()..];
    student.leaves().visit(fragment).sees("95 is larger than its parent 50, so they swap");
    student.visit(&fragment[..fragment.len() - 9]).sees("this link is damaged");
}

#[test]
#[ignore = "needs Chromium, chromedriver and Rust for WebAssembly"]
fn the_field_takes_text_as_soon_as_a_dialog_is_closed() {
    let student = Student::new();
    student.visit("").types("share\n").sees("A link to this step");
    // The text goes in during the click that closes the dialog, so no frame can come between the two.
    student
        .browser
        .ask("addEventListener('click', () => document.execCommand('insertText', false, 'pop'))");
    assert_eq!(student.clicks("Close").browser.text_of("#typed"), "pop");
}

#[test]
#[ignore = "needs Chromium, chromedriver and Rust for WebAssembly"]
fn every_control_works_by_keyboard() {
    let student = Student::new();
    let (browser, field) = (&student.browser, || student.browser.text_of("#typed"));
    let focuses = |selector: &str| {
        let has_it =
            || browser.ask(&format!("document.activeElement.matches('{selector}')")) == true;
        assert!(
            (0..40).any(|_| has_it() || (student.types(TAB), false).1),
            "Tab does not reach {selector}"
        );
    };
    student.visit("").types("ins").types(TAB);
    assert_eq!(field(), "insert ");
    student.types("5\n").types(END).types(UP);
    assert_eq!((field(), student.array()), ("insert 5".into(), "[80, 60, 70, 20, 40, 5]".into()));
    student.types("\u{e00c}");

    focuses("#back");
    student
        .types(" ")
        .sees("step 3 of 4")
        .types("\n")
        .sees("step 2 of 4")
        .types(PAGE_DOWN)
        .sees("step 3 of 4");
    focuses("#order");
    student.types("mi").sees("set min").browser.ask("document.activeElement.blur()");
    student.types(END);
    focuses("header [data-script]");
    student.types("\n");
    focuses("[data-line]");
    student.types(UP).types(END).types(" (\n").sees("✗");
    assert_ne!(browser.text_of("#refusal"), "");
    student.types("\u{e003}1\n").sees("Line 2 is now");
    assert_eq!(student.array(), "[1, 20, 5, 60, 40, 80, 70]");

    student.visit("#sample=predict&step=5").sees("Which node swaps with 75");
    focuses("[data-seat=\"4\"]");
    student.types(" ").sees("Swap 66 with which node?");
    focuses("[data-seat=\"10\"]");
    student.types(" ").sees("✓ Right");

    // A locked prompt leaves every key to the clicker.
    student
        .visit("#sample=sift-up")
        .types("present on\n")
        .types("b.\u{e015}\u{e015}")
        .types(UP)
        .sees("Back");
    assert_eq!(
        (field(), browser.ask("document.getElementById('answer').hidden")),
        (String::new(), json!(true))
    );

    let wide = format!("slide\n{}\nend\n", "wide   slide\n".repeat(80));
    student.visit("").types(&wide);
    focuses("figure");
    student.types("\u{e015}").browser.wait_until("document.querySelector('figure').scrollTop > 0");
}

#[test]
#[ignore = "needs Chromium, chromedriver and Rust for WebAssembly"]
fn pasted_picked_and_dropped_text_stays_text() {
    let student = Student::new();
    let browser = &student.browser;
    let send = |event: &str, field: &str, fill: &str| {
        let data = format!("(data => ({fill}, data))(new DataTransfer())");
        let event = format!("new {event}, {{{field}: {data}, bubbles: true}})");
        browser.ask(&format!("document.body.dispatchEvent({event})"));
    };
    student.visit("").clicks("Script");
    send(
        "ClipboardEvent('paste'",
        "clipboardData",
        r"data.setData('text/plain', 'say <img src=x>\r\ninsert <img>')",
    );
    assert_eq!(
        student.sees("<img src=x>").sees("insert <img>:").browser.ask("document.images.length"),
        0
    );
    send(
        "DragEvent('drop'",
        "dataTransfer",
        r"data.items.add(new File(['# Dropped\npop'], 'd.heap'))",
    );
    student.sees("Dropped");

    let path = student.folder.path().join("picked.heap");
    fs::write(&path, b"# Caf\xe9\npop").unwrap();
    let picker = browser.ask("document.getElementById('picker')");
    let picker = picker.as_object().unwrap().values().next().unwrap().as_str().unwrap();
    browser.post(&format!("/element/{picker}/value"), &json!({"text": path}));
    student.sees("Café").types("insert ");

    // The Enter that confirms an input method's text comes with the key code 229.
    browser.devtools(
        "Input.imeSetComposition",
        &json!({"text": "ゆ", "selectionStart": 1, "selectionEnd": 1}),
    );
    browser.devtools(
        "Input.dispatchKeyEvent",
        &json!({"type": "rawKeyDown", "key": "Enter", "windowsVirtualKeyCode": 229}),
    );
    browser.devtools("Input.insertText", &json!({"text": "優"}));
    assert_eq!(browser.text_of("#typed"), "insert 優");
    assert_eq!(student.types("\n").array(), "[優]");
}

/// Goes to every step by the slider, and gives what is wrong with any.
const FAULTS: &str = "(slider => [...Array(+slider.max + 1).keys()].flatMap((step) => {
    slider.value = step;
    slider.dispatchEvent(new Event('input'));
    const all = (selector) => [...document.querySelectorAll(selector)].filter((it) => it.getClientRects().length);
    const box = (element) => element.getBoundingClientRect();
    const isOut = (it) => it.left < -1 || it.top < -1 || it.right > innerWidth + 1 || it.bottom > innerHeight + 1;
    const [slide] = all('.shown');
    const checks = {
        scrolls: all('.overfull').length > 0,
        cut: slide.scrollHeight > slide.clientHeight + 1 || all('button').some((it) => it.scrollWidth > it.clientWidth),
        out: all('button, input, select, .shown > p, .chosen .lit').some((it) => isOut(box(it))),
        small: all('button, input, select').some((it) => Math.min(box(it).width, box(it).height) < 44),
        root: all('.heap').length == 2 && all('.chosen.folded').length > 0,
    };
    return Object.keys(checks).filter((check) => checks[check]).map((check) => `${step} ${check}`);
}))(document.getElementById('slider'))";

#[test]
#[ignore = "needs Chromium, chromedriver and Rust for WebAssembly"]
fn a_phone_shows_every_step_of_the_lessons_whole() {
    let student = Student::new();
    let samples = run(&student.folder, crate::HEAPSTEP, "samples");
    // Two heaps of 15 nodes are folded, and at some steps scroll.
    let names =
        samples.lines().filter_map(|line| line.split(' ').next()).filter(|&name| name != "compare");
    for (width, height) in [(360, 640), (640, 360)] {
        student.browser.be_a_phone(width, height);
        assert_eq!(student.visit("").browser.ask(FAULTS), json!([]), "the first heap at {width}");
        for name in names.clone() {
            student.browser.ask(&format!("location.hash = 'sample={name}'"));
            assert_eq!(
                student.sees("Next begins").browser.ask(FAULTS),
                json!([]),
                "{name} at {width}"
            );
        }
    }
}

#[test]
#[ignore = "needs Chromium, chromedriver and Rust for WebAssembly"]
fn a_finger_is_enough_and_is_told_of_no_keys() {
    let student = Student::new();
    student.browser.be_a_phone(360, 640);
    student.visit("").types("practice pop 9 7 8 1\n").taps("1").taps("7").sees("✗");
    student.types("done\n").sees("Take it back first: type retry.");
    student.taps("retry").browser.wait_until("!document.querySelector('[style*=translate]')");
    student.taps("1").taps("8").taps("done").sees("Score: 1 of 2").taps("go on");
    student.visit("#sample=sift-up&step=999").taps("Next").sees("Type a command to go on.");
    student.taps("Pop").sees("Output: ").taps("More").taps("Present").taps("More").taps("Share");
    let link = student.sees("A link to this step").browser.text_of("#link");
    student.visit(&link[link.find('#').unwrap()..]).sees("Lessons");
    student.taps("More").taps("Help").sees("Start with these");
    assert!(!student.browser.text_of("dialog").contains("PageDown"));
}

#[test]
#[ignore = "needs Chromium, chromedriver, axe-core and Rust for WebAssembly"]
fn axe_finds_nothing_wrong() {
    let student = Student::new();
    for (scheme, width) in [("light", 1280), ("dark", 360)] {
        let features = json!([{"name": "prefers-color-scheme", "value": scheme}]);
        student.browser.devtools("Emulation.setEmulatedMedia", &json!({"features": features}));
        student.browser.resize(width, 640);
        for (link, buttons) in [
            ("", &["Practise", "More", "Help", "Close", "Lessons"][..]),
            ("#sample=predict&step=5", &["done", "More", "Script"]),
            ("#sample=clrs&step=74", &[]),
            ("#sample=clrs&step=30", &[]),
            ("#sample=dijkstra&step=20", &["More", "Share"]),
        ] {
            assert_eq!(student.visit(link).browser.violations(), json!([]), "{link}");
            for button in buttons {
                assert_eq!(
                    student.clicks(button).browser.violations(),
                    json!([]),
                    "{link} {button}"
                );
            }
        }
    }
}

#[test]
#[ignore = "needs Chromium, chromedriver and Rust for WebAssembly"]
fn keys_travel_with_their_edges_unless_motion_is_reduced_and_then_nothing_runs() {
    let student = Student::new();
    let browser = &student.browser;
    // Just after a press, the keys that are away from their places, and the edges that have left their ends.
    let pressed = |button: &str| {
        browser.ask(&format!(
            "(document.getElementById('{button}').click(), [
                [...document.querySelectorAll('.chosen [data-key^=t][style*=translate]')].map(it => it.textContent).sort().join(),
                [...document.querySelectorAll('.chosen [data-ends]')].filter((edge) => {{
                    const node = document.querySelector(`.chosen [data-seat='${{edge.dataset.ends.split(' ')[0]}}']`).getBoundingClientRect();
                    const end = new DOMPoint(edge.firstChild.x1.baseVal.value, edge.firstChild.y1.baseVal.value).matrixTransform(edge.getScreenCTM());
                    return Math.hypot(node.x + node.width / 2 - end.x, node.y + node.height / 2 - end.y) > 2;
                }}).length,
            ])"
        ))
    };
    let landed = || browser.wait_until("!document.querySelector('[style*=translate]')");
    student.visit("").types("load 1 2 3\nswap 1 3\n").types(END).sees("swap 1 3");
    landed();
    assert_eq!(pressed("back")[0], "1,3");

    student.types(END).types("new leftist\nload 1(2(3 -) -)\nmeld 4(5(6 -) 7)\n").types(END);
    let mut glides = Vec::new();
    while browser.text_of("main h2").contains("meld") {
        landed();
        glides.push(pressed("back"));
    }
    assert!(glides.iter().any(|moved| moved[0].as_str().unwrap().contains("5,6")), "{glides:?}");
    assert!(glides.iter().all(|moved| moved[1] == 0), "{glides:?}");

    let features = json!([{"name": "prefers-reduced-motion", "value": "reduce"}]);
    browser.devtools("Emulation.setEmulatedMedia", &json!({"features": features}));
    student.visit("").types("load 1 2 3\nswap 1 3\n").types(END);
    assert_eq!(pressed("back")[0], "");

    let calls = "new Promise((done) => { let calls = 0; const later = setTimeout;
        later(() => { for (const name of ['setTimeout', 'setInterval', 'requestAnimationFrame']) window[name] = () => calls++; }, 600);
        later(() => done(calls), 2000) })";
    assert_eq!(browser.ask(calls), 0);
}

#[test]
#[ignore = "needs Chromium, chromedriver and Rust for WebAssembly"]
fn the_speed_control_and_the_command_are_one_setting() {
    let student = Student::new();
    student.visit("").types("speed 3\n").sees("Speed 3 of 9");
    assert_eq!(student.browser.text_of("#speed"), "3");
    student.browser.ask("document.getElementById('speed').focus()");
    student.types(UP).browser.ask("document.getElementById('typed').focus()");
    student.types("speed\n").sees("Speed 2 of 9");
}

#[test]
#[ignore = "needs Chromium, chromedriver and Rust for WebAssembly"]
fn a_tap_on_a_vertex_answers_a_question() {
    let student = Student::new();
    student.browser.be_a_phone(375, 667);
    student
        .visit("")
        .types("pace line\ngraph\nSale Avon 7\nSale Bath 2\nend\nask\ndijkstra Sale\n");
    student.sees("from Sale to Avon").taps("yes").sees("from Sale to Bath, of weight");
    student.taps("yes").sees("Which vertex leaves");
    student.taps("Sale").sees("not in the heap").taps("Avon").sees("the smallest key leaves first");
    student.taps("Bath").sees("Right: Bath is the nearest");
}

#[test]
#[ignore = "needs Chromium, chromedriver and Rust for WebAssembly"]
fn the_picture_on_view_is_saved_and_copied_as_a_png() {
    let student = Student::new();
    let width_of = |name: &str| {
        let (path, deadline) =
            (student.folder.path().join(name), Instant::now() + Duration::from_secs(60));
        while fs::metadata(&path).map_or(true, |file| file.len() == 0) {
            assert!(Instant::now() < deadline, "no {name}");
            std::thread::sleep(Duration::from_millis(20));
        }
        let png = fs::read(path).unwrap();
        assert!(png.starts_with(b"\x89PNG"));
        u32::from_be_bytes(png[16..20].try_into().unwrap())
    };
    student.visit("").clicks("More").clicks("Save picture").sees("Saved the picture as heap.png");
    student.types("export mine.png\n").sees("mine.png");
    assert_eq!([width_of("heap.png"), width_of("mine.png")], [1600; 2]);

    let allow = json!({"permissions": ["clipboardReadWrite", "clipboardSanitizedWrite"]});
    student.browser.devtools("Browser.grantPermissions", &allow);
    student.clicks("More").clicks("Copy picture").sees("The picture has been copied");
    assert_eq!(
        student.browser.ask("navigator.clipboard.read().then(([it]) => it.types)"),
        json!(["image/png"])
    );
}
