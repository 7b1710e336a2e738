//! Both pages on a phone: what can be read, what the keyboard leaves in view, and answering by
//! touch. These run only under `cargo test -- --ignored`.

use itertools::iproduct;
use serde_json::json;

use crate::common::handouts::heapstep;
use crate::common::student::Student;

/// Goes to every step by the slider, and gives the text that is under 11 pixels or is cut with no sign.
const FAULTS: &str = "(slider => [...Array(+slider.max + 1).keys()].flatMap((step) => {
    slider.value = step;
    slider.dispatchEvent(new Event('input'));
    const box = (it) => it.getBoundingClientRect();
    const isShown = (it) => box(it).width > 1;
    const all = [...document.querySelectorAll('body, :is(header, .shown, footer), :is(header, .shown, footer) *, main')].filter(isShown);
    const hasText = (it) => [...it.childNodes].some((node) => node instanceof Text && node.data.trim());
    const size = (it) => parseFloat(getComputedStyle(it).fontSize) * (it.getScreenCTM?.().a ?? 1);
    const hides = (it) => getComputedStyle(it).overflow != 'visible' && Math.max(it.scrollWidth - it.clientWidth, it.scrollHeight - it.clientHeight) > 1;
    const isShaded = (it) => getComputedStyle(it).backgroundAttachment.includes('local');
    const faults = {
        small: all.filter((it) => hasText(it) && size(it) < 10.99),
        cut: all.filter((it) => it instanceof HTMLElement && hides(it) && !isShaded(it)),
        out: all.filter((it) => hasText(it) && !it.closest('.overfull, [tabindex]:not([role])') && (box(it).left < -1 || box(it).right > innerWidth + 1)),
        missing: [...document.querySelectorAll('.shown > p:not(.narration) :is(samp, span:not(:empty))')].filter((it) => !isShown(it)),
    };
    return Object.entries(faults).filter(([, found]) => found.length).map(([fault, [it]]) => `${step} ${fault} ${it.outerHTML.slice(0, 80)}`);
}))(document.getElementById('slider'))";

/// Opens a sample in the live page or as an exported lesson, at this step.
fn open(student: &Student, is_live: bool, sample: &str, step: usize) {
    if is_live {
        student.visit(&format!("#sample={sample}&step={step}"));
    } else {
        heapstep(&student.folder, &format!("export {sample} -o {sample}.html --force"));
        student.browser.open(&student.folder, &format!("{sample}.html#step-{step}"));
    }
}

fn on_a_phone() -> Student {
    let student = Student::new();
    let features = json!([{"name": "prefers-reduced-motion", "value": "reduce"}]);
    student.browser.devtools("Emulation.setEmulatedMedia", &json!({"features": features}));
    student.browser.be_a_phone(360, 640);
    student
}

#[test]
#[ignore = "needs Chromium, chromedriver and Rust for WebAssembly"]
fn no_text_is_under_11_pixels_or_cut_with_no_sign() {
    let student = on_a_phone();
    let samples = ["huffman", "dijkstra", "clrs", "compare", "fibonacci", "students"];
    for (is_live, sample) in iproduct!([true, false], samples) {
        open(&student, is_live, sample, 1);
        for (width, height) in [(360, 640), (640, 360)] {
            student.browser.be_a_phone(width, height);
            assert_eq!(
                student.browser.ask(FAULTS),
                json!([]),
                "{sample} at {width}, live: {is_live}"
            );
        }
    }
}

#[test]
#[ignore = "needs Chromium, chromedriver and Rust for WebAssembly"]
fn output_is_whole_or_says_that_there_was_more() {
    let student = on_a_phone();
    student
        .visit("#sample=huffman&step=999")
        .sees("Output: a 0 b 1110 c 110 d 1111 e 10 total 120");
    student.visit("").types("build 1..9\npop 9\n\u{e010}").sees("Output: … 8 7 6 5 4 3 2 1");
}

#[test]
#[ignore = "needs Chromium, chromedriver and Rust for WebAssembly"]
fn the_keyboard_leaves_the_question_in_view() {
    // Chrome makes the window shorter, and Safari only the part of it that is in view.
    let cover = "(Object.defineProperty(visualViewport, 'height', {value: 300}), visualViewport.dispatchEvent(new Event('resize')))";
    let is_in_view = "['.shown .question', '#typed', '.shown .chosen .lit'].every((selector) => {
        const [it, box] = [document.querySelector(selector), document.querySelector(selector).getBoundingClientRect()];
        return box.bottom <= 300 && [box.top + 4, box.bottom - 4].every((y) => it.contains(document.elementFromPoint(box.x + box.width / 2, y)));
    })";
    let student = on_a_phone();
    for (is_live, is_laid_over) in iproduct!([true, false], [false, true]) {
        student.browser.be_a_phone(360, 640);
        open(&student, is_live, "predict", 5);
        student.browser.point_at("document.getElementById('typed')", "touch", 1);
        if is_laid_over {
            student.browser.ask(cover);
        } else {
            student.browser.be_a_phone(360, 300);
        }
        student.browser.wait_until(is_in_view);
        student.types("66\n").sees("✓ Right").browser.wait_until(is_in_view);
    }
}

#[test]
#[ignore = "needs Chromium, chromedriver and Rust for WebAssembly"]
fn two_taps_in_either_order_answer_one_question() {
    let student = on_a_phone();
    for is_live in [true, false] {
        open(&student, is_live, "predict", 5);
        student.taps("75").sees("Swap 75 with which node?").taps("66");
        student.sees("✓ Right: 75 is larger than its parent 66");
        student.taps("71").sees("Swap 71 with which node?").taps("75");
        student.sees("✓ Right: 75 is larger than its parent 71");
        assert_eq!(student.browser.ask("document.querySelectorAll('.shown .picked').length"), 0);
    }
}
