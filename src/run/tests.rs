use itertools::Itertools;
use proptest::prelude::*;
use serde_json::Value;

use super::{Detail, Status};
use crate::samples::SAMPLES;
use crate::testing::{any_script, run_with, seeded, timeline};

/// Follows `docs/json.md`, and returns the array and the output.
fn replay(json: &str) -> (Vec<String>, String) {
    let (mut array, mut output, mut base) = (Vec::new(), String::new(), usize::MAX);
    let text = |value: &Value| value.as_str().unwrap().to_owned();
    let number = |value: &Value| usize::try_from(value.as_u64().unwrap()).unwrap();
    for step in json.lines().map(|line| serde_json::from_str::<Value>(line).unwrap()) {
        let at = step["at"]
            .as_array()
            .into_iter()
            .flatten()
            .map(|index| number(index) - base)
            .collect_vec();
        match step["step"].as_str().unwrap() {
            "settings" => base = number(&step["base"]),
            "load" => array = step["items"].as_array().unwrap().iter().map(text).collect(),
            "place" if at[0] == array.len() => array.push(text(&step["item"])),
            "place" | "update" => array[at[0]] = text(&step["item"]),
            "take" if at[0] + 1 == array.len() => {
                assert_eq!(array.pop(), Some(text(&step["item"])));
            }
            "take" => assert_eq!(std::mem::take(&mut array[at[0]]), text(&step["item"])),
            "move" => _ = array.swap_remove(at[1]),
            "swap" => array.swap(at[0], at[1]),
            "output" => output += &(text(&step["text"]) + "\n"),
            _ => {}
        }
    }
    (array, output)
}

proptest! {
    #![proptest_config(seeded(600))]

    #[test]
    fn json_steps_rebuild_the_array_and_the_output(script in any_script()) {
        let (status, printed, _) = run_with(Detail::Output, &script);
        let (array, output) = replay(&run_with(Detail::Json, &script).1);
        // Both `run` and End stop at the first line that fails.
        let mut timeline = timeline(&script);
        timeline.end();
        prop_assert_eq!(array, timeline.slots().iter().flatten().map(ToString::to_string).collect_vec());
        prop_assert_eq!(&output, &printed);
        prop_assert_eq!(timeline.output(), &printed);
        prop_assert_eq!(status == Status::BadInput, timeline.moment().unwrap().task.failure().is_some());
    }
}

#[test]
fn json_is_spelled_as_promised() {
    insta::assert_snapshot!(
        run_with(
            Detail::Json,
            "say \"hi\" \\\nload 5 3\ninsert 9\npushpop 1\nupdate 3 4\nsort\nexpect [1, 4, 5]"
        )
        .1
    );
}

#[test]
fn a_trace_tells_every_step_and_why() {
    insta::assert_snapshot!(
        run_with(
            Detail::Trace,
            "build 1 5 5 4\ninsert 5:x\ndelete @2\nsort\nENTER Dan 3.95 2\nENTER Anik 3.95 7\nclear"
        )
        .1
    );
}

#[test]
fn every_sample_is_a_lesson_that_checks_itself() {
    let files = std::fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/assets/samples")).unwrap();
    assert_eq!(files.count(), SAMPLES.len());
    for sample in SAMPLES {
        let (status, _, err) = run_with(Detail::Output, sample.text);
        assert_eq!((status, err.as_str()), (Status::Success, ""), "{}", sample.name);
        assert!(
            sample.text.contains("\nsay ")
                && sample.text.lines().last().unwrap().starts_with("expect "),
            "{}",
            sample.name
        );
    }
}
