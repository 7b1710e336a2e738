//! What the tests of several modules share.

mod released;

use std::cell::{Cell, OnceCell, RefCell};
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::time::Duration;

use itertools::Itertools;
use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::{Config, RngSeed};
use tempfile::TempDir;

use crate::cli::run::{self, Detail, Options, Status};
use crate::common::files::{Files, WriteError};
use crate::common::settings::Settings;
use crate::course::export::export_on_view;
use crate::engine::timeline::Timeline;
use crate::host::system::{StateFolder, System};
use crate::lesson::study::RecordStore;
use crate::lesson::{Host, PathKind};
use crate::script::{Context, ReadError, Script, ScriptError, Source, Stamp};

/// Real files, but a clock that moves only when it is told to, one seed, drafts in memory, and
/// records in a folder of its own.
#[derive(Default)]
pub struct TestHost {
    system: System,
    now: Cell<Duration>,
    /// How far the clock moves each time that it is read.
    pub tick: Cell<Duration>,
    pub drafts: RefCell<BTreeMap<usize, String>>,
    records: OnceCell<(TempDir, StateFolder)>,
}

impl TestHost {
    pub fn wait(&self, milliseconds: u64) {
        self.now.update(|now| now + Duration::from_millis(milliseconds));
    }
}

impl Host for TestHost {
    fn now(&self) -> Duration {
        self.now.update(|now| now + self.tick.get());
        self.now.get()
    }

    fn seed(&self) -> u64 {
        1
    }

    fn expand(&self, typed: &str) -> PathBuf {
        self.system.expand(typed)
    }

    fn entry(&self, path: &Path) -> PathKind {
        self.system.entry(path)
    }

    fn list(&self, folder: &Path) -> Vec<String> {
        self.system.list(folder)
    }

    fn read(&self, path: &Path) -> Result<Source, ReadError> {
        self.system.read(path)
    }

    fn stamp(&self, path: &Path) -> Option<Stamp> {
        self.system.stamp(path)
    }

    fn export(&self, timeline: &mut Timeline, path: &Path) -> Result<Files, ScriptError> {
        export_on_view(timeline, path)
    }

    fn is_same_file(&self, a: &Path, b: &Path) -> bool {
        self.system.is_same_file(a, b)
    }

    fn keep_draft(&self, number: usize, text: Option<&str>) -> std::io::Result<()> {
        let mut drafts = self.drafts.borrow_mut();
        let _ = match text {
            Some(text) => drafts.insert(number, text.into()),
            None => drafts.remove(&number),
        };
        Ok(())
    }

    fn records(&self) -> &dyn RecordStore {
        let (_, records) = self.records.get_or_init(|| {
            let folder = tempfile::tempdir().unwrap();
            let records = StateFolder::at(Some(folder.path().into()));
            (folder, records)
        });
        records
    }

    fn write(&self, files: &Files) -> Result<(), WriteError> {
        self.system.write(files)
    }
}

/// The same cases on every run.
pub fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() }
}

pub fn options(detail: Detail) -> Options {
    Options { start: Settings::default(), detail, seed: || 1 }
}

/// What `heapstep run` gives: the status, standard output and standard error.
pub fn run_with(detail: Detail, script: impl AsRef<[u8]>) -> (Status, String, String) {
    let (mut out, mut err) = (Vec::new(), Vec::new());
    let status = match Source::from_bytes("t", script.as_ref()) {
        Ok(source) => run::run(&source, options(detail), &mut out, &mut err).unwrap(),
        Err(refusal) => return (Status::BadInput, String::new(), refusal.to_string()),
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

/// Lines are separated by ` / `, in the script and in the output.
#[track_caller]
pub fn assert_prints(cases: &[(&str, &str)]) {
    for (script, printed) in cases {
        assert_eq!(output(script.replace(" / ", "\n")).replace('\n', " / "), *printed, "{script}");
    }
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
    Timeline::of_script(
        Script::parse(Source::new("t", script), Context::default(), || 1).unwrap(),
        Settings::default(),
    )
}

/// The whole array on view, with spaces between the items.
pub fn array(timeline: &Timeline) -> String {
    timeline.heap().store.items().join(" ")
}

/// Each `K` stands for a digit.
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
    "mistake wrong-parent",
    "mistake skips-last",
    "mistake shifts-array",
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
    "new min as a",
    "new as b",
    "use a",
    "use main",
    "move a b",
    "move main a",
    "sort 2",
    "counts",
    "highlight @K",
    "highlight leaves",
    "highlight path @K",
    "where 2 of 1K",
    "last-inserted",
    "count-heaps K",
    "pace sift",
    "slide\nK\nend",
    "note\n K\nend",
    "note off",
    "new leftist",
    "new skew whole-path",
    "new pairing max",
    "new binomial as a",
    "new fibonacci",
    "new minmax",
    "set skew",
    "set fibonacci",
    "meld K(K K)",
    "meld a",
    "pop-max",
    "update K K.5",
    "delete K",
    "highlight subtree K",
    "check K(K(- K) K)",
    "new unsorted",
    "new sorted as a",
    "set sorted",
    "use main a",
    "walk inorder",
    "walk above K",
    "range @K",
    "show height",
    "show positions",
    "graph\nS A K\nS B K\nB A K\nend",
    "dijkstra S",
    "dijkstra S lazy",
    "prim A",
    "huffman 1K:a 1K:b 1K:c",
];

/// A line that parses, though it may not fit the heap that it meets.
pub fn any_line() -> impl Strategy<Value = String> {
    (select(LINES), prop::array::uniform9(0..10_u8)).prop_map(|(line, keys)| {
        keys.iter().fold(line.to_owned(), |line, key| line.replacen('K', &key.to_string(), 1))
    })
}

pub fn any_script() -> impl Strategy<Value = String> {
    prop::collection::vec(any_line(), 1..16).prop_map(|lines| lines.join("\n"))
}

/// A script for a heap of linked nodes, none of whose lines fails.
pub fn any_forest_script() -> impl Strategy<Value = String> {
    const KINDS: [&str; 6] =
        ["leftist", "skew", "skew whole-path", "pairing", "binomial", "fibonacci"];
    let lines = prop::collection::vec((0..6, 0..12), 1..12);
    (select(&KINDS[..]), select(&["min", "max"][..]), lines).prop_map(|(kind, order, lines)| {
        let line = |(nth, (operation, key)): (usize, (i32, i32))| match operation {
            0 => "pop".into(),
            1 => format!("insert 5:n{nth} 20\nupdate n{nth} {key}"),
            2 => format!("insert 7:n{nth} 2 30\nmove a b\ninsert 7:m{nth}\ndelete m{nth}"),
            3 => "meld b".into(),
            4 => format!("meld {key}({key})"),
            _ => format!("use b\nbuild 3 {key} 8 1\nuse a"),
        };
        let lines = lines.into_iter().enumerate().map(line).join("\n");
        format!("new {kind} {order} as b\nnew {kind} {order} as a\nrandom 9 seed 1\npop\n{lines}")
    })
}

/// A recorded line at which four variables point at three neighbouring slots.
pub const CROWDED_MARKERS: &str = r#"new max base 0
code
| def pop():
|   largest = left
end
load 1 14 10 8 7 9 3 2 4
ran pop
{"line":2,"array":[1,14,10,8,7,9,3,2,4],"size":9,"indices":[["index",6],["left",7],["largest",7],["rightmost",8]]}
end"#;

/// Real names of 4 to 11 letters, none of which holds another.
const TOWNS: &str = "Bath York Leeds Derby Oxford London Bristol Swindon Coventry Brighton Cambridge \
    Sheffield Nottingham Birmingham Manchester Northampton Southampton Bournemouth Scarborough";

pub struct Towns {
    pub names: Vec<&'static str>,
    /// Each road's ends and its length.
    pub roads: Vec<(usize, usize, usize)>,
    /// It searches from the first town.
    pub script: String,
}

/// A connected graph of ten towns and twelve roads. The lengths are all different and have three digits.
pub fn towns(seed: u64) -> Towns {
    let mut random = fastrand::Rng::with_seed(seed);
    let mut names: Vec<_> = TOWNS.split(' ').collect();
    random.shuffle(&mut names);
    names.truncate(10);
    let mut ends: Vec<_> = (1..10).map(|town| (random.usize(..town), town)).collect();
    while ends.len() < 12 {
        let far = random.usize(1..10);
        let road = (random.usize(..far), far);
        ends.extend(Some(road).filter(|road| !ends.contains(road)));
    }
    let length = |nth: usize| 101 + 7 * nth + random.usize(..7);
    let roads: Vec<_> =
        ends.into_iter().zip((0..).map(length)).map(|((a, b), miles)| (a, b, miles)).collect();
    let lines = roads.iter().map(|&(a, b, miles)| format!("{} {} {miles}\n", names[a], names[b]));
    let script = format!("graph\n{}end\ndijkstra {}", lines.collect::<Vec<_>>().concat(), names[0]);
    Towns { names, roads, script }
}
