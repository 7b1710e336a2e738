//! Who gets the room in an exported lesson, and what stays still there. The live page has the same
//! scripts. These run only under `cargo test -- --ignored`.

use serde_json::{Value, json};

use crate::common::browser::Browser;
use crate::common::handouts::{folder_with, heapstep};

const MELD: &str = "new leftist as a\nload 3(10(21 14(23 -)) 8(17(26 -) -))\n\
                    new leftist as b\nload 6(12(18 24(33 -)) 7(37 19))\nuse a\nmeld b";

/// What `look` gives at each step in a window of this size. It is given the slide, and the pose of the one before.
fn at_every_step(script: &str, (width, height): (u32, u32), look: &str) -> Vec<Value> {
    let folder = folder_with(script);
    heapstep(&folder, "export a.heap -o a.html");
    let browser = Browser::start(&folder);
    browser.resize(width, height);
    let features = json!([{"name": "prefers-reduced-motion", "value": "reduce"}]);
    browser.devtools("Emulation.setEmulatedMedia", &json!({"features": features}));
    browser.open(&folder, "a.html");
    let all = format!(
        "[...document.querySelectorAll('section')].slice(1).map(() => {{
            const before = poseOf(document.querySelector('.shown'));
            document.getElementById('next').click();
            return ({look})(document.querySelector('.shown'), before);
        }}).filter((it) => it !== null)"
    );
    browser.ask(&all).as_array().unwrap().clone()
}

#[test]
#[ignore = "needs Chromium and chromedriver"]
fn an_idle_heap_folds_to_a_line_only_for_the_sake_of_the_one_at_work() {
    let look = "(slide) => [slide.querySelector('.brief.chosen')?.textContent, !!slide.querySelector('.chosen.folded')]";
    let last = |script, size| at_every_step(script, size, look).pop().unwrap();
    assert_eq!(last(MELD, (1024, 700)), json!(["b: empty", false]));
    let uneven = "new as small\nbuild 1..15\nnew as large\nbuild 1..15\ninsert 99";
    assert_eq!(last(uneven, (1400, 900)), json!([null, false]));
    assert_eq!(last(uneven, (640, 480)), json!(["small: 15 items, 15 on top", false]));
    assert_eq!(
        last("new as low\ninsert 1 2 3\nnew as high\ninsert 4 5 6", (360, 700)),
        json!([null, false])
    );
}

#[test]
#[ignore = "needs Chromium and chromedriver"]
fn subtrees_that_change_places_have_two_colours_and_never_meet() {
    let look = "(slide, before) => {
        const sides = [0, 1].map((side) => [...slide.querySelectorAll(`.chosen [data-side='${side}'] > circle`)]);
        if (!sides[1].length) return null;
        const [movers, meetings] = [moversBetween(before, poseOf(slide)), []];
        for (let left = 100; left >= 0; left--) {
            for (const mover of movers) mover(left / 100);
            const [ones, others] = sides.map((side) => side.map((node) => node.getBoundingClientRect()));
            const meet = (a, b) => a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;
            if (ones.some((one) => others.some((other) => meet(one, other)))) meetings.push(left);
        }
        return [new Set(sides.flat().map((node) => node.getAttribute('fill'))).size, meetings];
    }";
    for script in [MELD, "new skew\nrandom 12 seed 1\npop 3"] {
        for size in [(1024, 700), (400, 800)] {
            let swaps = at_every_step(script, size, look);
            assert!(
                !swaps.is_empty() && swaps.iter().all(|swap| *swap == json!([2, []])),
                "{swaps:?}"
            );
        }
    }
}

#[test]
#[ignore = "needs Chromium and chromedriver"]
fn code_trees_that_change_sides_never_meet() {
    let look = "(slide, before) => {
        const nodes = [...slide.querySelectorAll('.exhibit .chosen [data-key] > rect')];
        const [movers, meetings] = [moversBetween(before, poseOf(slide)), []];
        if (!slide.querySelector('.exhibit [data-side]')) return null;
        for (let left = 100; left >= 0; left--) {
            for (const mover of movers) mover(left / 100);
            const [ones, others] = ['0', '1'].map((side) => nodes.filter((it) => it.parentNode.dataset.side == side).map((it) => it.getBoundingClientRect()));
            const meet = (a, b) => a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;
            if (ones.some((one) => others.some((other) => meet(one, other)))) meetings.push(left);
        }
        return meetings;
    }";
    for size in [(1024, 700), (400, 800)] {
        let joins = at_every_step("huffman 21:a 4:b 9:c 7:d 14:e", size, look);
        assert!(joins.len() >= 4 && joins.iter().all(|join| *join == json!([])), "{joins:?}");
    }
}

#[test]
#[ignore = "needs Chromium and chromedriver"]
fn a_listing_stays_where_it_is_from_one_function_to_the_next() {
    let look = "(slide) => (it => it ? [it.x, it.y, it.width].map(Math.round) : null)(slide.querySelector('.listing')?.getBoundingClientRect())";
    let script = "load 9 8 7 6 5 4 3\ncode python\ninsert 10\nupdate 8 1\nheapify";
    let mut places = at_every_step(script, (1280, 720), look);
    places.dedup();
    assert_eq!(places.len(), 1, "{places:?}");
}
