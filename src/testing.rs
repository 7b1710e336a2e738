//! What the tests of several modules share.

use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::{Config, RngSeed};

use crate::run::{self, Detail, Status};
use crate::script::{Script, Source};
use crate::settings::Settings;
use crate::timeline::Timeline;

/// The same cases on every run.
pub fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() }
}

/// What `heapstep run` gives: the status, standard output and standard error.
pub fn run_with(detail: Detail, script: impl AsRef<[u8]>) -> (Status, String, String) {
    let (mut out, mut err) = (Vec::new(), Vec::new());
    let status = match Source::from_bytes("t", script.as_ref().into()) {
        Ok(source) => run::run(&source, Settings::default(), detail, &mut out, &mut err).unwrap().0,
        Err(refusal) => return (Status::BadInput, String::new(), refusal),
    };
    (status, String::from_utf8(out).unwrap(), String::from_utf8(err).unwrap())
}

/// The output of a script that must succeed.
#[track_caller]
pub fn output(script: impl AsRef<[u8]>) -> String {
    let (status, out, err) = run_with(Detail::Output, script);
    assert_eq!(status, Status::Success, "{err}");
    out.trim_end().into()
}

/// What a script that must succeed says on standard error.
#[track_caller]
pub fn remarks(script: &str) -> String {
    let (status, _, err) = run_with(Detail::Output, script);
    assert_eq!(status, Status::Success, "{err}");
    err
}

/// Checks that each script is refused with a message that holds the given text.
#[track_caller]
pub fn assert_refused(cases: &[(&str, &str)]) {
    for (script, wanted) in cases {
        let (status, _, err) = run_with(Detail::Output, script);
        assert!(
            status == Status::BadInput && err.contains(wanted),
            "{script:?} gave {status:?}:\n{err}"
        );
    }
}

pub fn timeline(script: &str) -> Timeline {
    Timeline::of_script(Script::parse(Source::new("t", script)).unwrap(), Settings::default())
}

/// A line that parses, though it may not fit the heap that it meets.
pub fn any_line() -> impl Strategy<Value = String> {
    const LINES: &[&str] = &[
        "insert K",
        "insert K K:x K",
        "insert K K K K K",
        "pop",
        "pop 2",
        "peek",
        "print",
        "size",
        "check",
        "sort",
        "heapify",
        "clear",
        "build K K K K K K K K K",
        "load K K K K K K",
        "merge K K K",
        "replace K",
        "pushpop K",
        "delete @K",
        "update @K K.5",
        "swap @K @K",
        "siftup @K",
        "siftdown @K",
        "random K1 seed K",
        "say caption K",
        "set min",
        "set max",
        "set base 0",
        "set arity 3",
        "set arity 2",
        "set fifo",
        "set like python",
        "set like rust",
        "set like go",
        "new min",
        "new arity 5",
        "mistake one-swap",
        "mistake left-child",
        "mistake top-down",
        "mistake no-sift-up",
        "mistake none",
        "compare build K K K",
        "PUT m K K",
        "GET",
        "ENTER s 3.K K",
        "SERVED",
        "drain",
        "addItem(K)",
        "removeItem()",
        "print()",
        "ask",
        "quiz on",
    ];
    (select(LINES), prop::array::uniform9(0..10_u8)).prop_map(|(line, keys)| {
        keys.iter().fold(line.to_owned(), |line, key| line.replacen('K', &key.to_string(), 1))
    })
}

pub fn any_script() -> impl Strategy<Value = String> {
    prop::collection::vec(any_line(), 1..16).prop_map(|lines| lines.join("\n"))
}
