//! `heapstep watch`, on the classes of `submissions/` and on programs that use `heapq`.

use std::fs;

use itertools::Itertools;
use serde_json::{Value, json};
use tempfile::TempDir;

use crate::cli::heapstep;
use crate::grade::handed_in;

/// The status, and the JSON steps of one kind.
fn watched(folder: &TempDir, file: &str, input: &str, kind: &str) -> (i32, Vec<Value>) {
    let (status, out, _) = heapstep(folder.path(), &format!("watch --json {file}"), input);
    let steps = out.lines().map(|line| serde_json::from_str::<Value>(line).unwrap());
    (status, steps.filter(|step| step["step"] == kind).collect())
}

/// Each array that differs from the one before, with the line that made it.
fn changes(steps: &[Value]) -> Vec<String> {
    let keys = |step: &Value| {
        step["array"].as_array().unwrap().iter().map(|key| key.as_str().unwrap()).join(" ")
    };
    let changed = steps.iter().dedup_by(|a, b| a["array"] == b["array"]);
    changed.map(|step| format!("{}: {}", step["source_line"], keys(step))).collect()
}

fn with_file(name: &str, text: &str) -> TempDir {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join(name), text).unwrap();
    folder
}

#[test]
#[ignore = "needs Python"]
fn each_line_of_python_is_a_step_with_the_array_that_it_left() {
    let (status, steps) =
        watched(&handed_in("swapping.py", "", ""), "swapping.py", "insert 5 3", "code");
    let lines = steps.iter().map(|step| &step["source_line"]).join(" ");
    assert_eq!((status, lines.as_str()), (0, "11 12 13 36 11 12 13 36 37 38 40 41 36"));
    assert_eq!(changes(&steps), ["11: ", "12: 5", "12: 5 3", "40: 3 5"]);
    assert_eq!(steps[10]["variables"], json!({"i": 1, "parent": 0}));
}

#[test]
#[ignore = "needs Python"]
fn a_hole_shows_its_key_twice_and_a_slot_that_is_given_up_is_stale() {
    let (_, steps) =
        watched(&handed_in("holes.py", "", ""), "holes.py", "insert 9 5 3\npop", "code");
    let changes = changes(&steps);
    assert_eq!(changes[changes.len() - 3..], ["16: 9 5", "21: 5 5", "28: 5 3"]);
    assert_eq!(steps.last().unwrap()["stale"], json!(["3"]));
}

#[test]
#[ignore = "needs a JDK"]
fn java_shows_a_swap_line_by_line_and_its_recursion() {
    let folder = handed_in("MaxQueue.java", "", "");
    let (status, steps) = watched(&folder, "MaxQueue.java", "insert 9 5 3 1\npop", "code");
    let changes = changes(&steps);
    assert_eq!(
        (status, &changes[changes.len() - 2..]),
        (0, &["62: 5 5 3", "63: 5 1 3"].map(String::from)[..])
    );
    assert!(steps.iter().any(|step| step["calls"] == json!(["remove()", "sink(1)", "sink(2)"])));
}

#[test]
#[ignore = "needs Python"]
fn an_exception_and_an_endless_loop_stop_at_their_lines() {
    for (right, wrong, lines, cause) in [
        ("(i - 1) // 2", "i + 1", 38..39, "IndexError"),
        (
            "                return\n            self.heap[i], self.heap[p",
            "                continue\n            self.heap[i], self.heap[p",
            36..40,
            "endless loop",
        ),
    ] {
        let (status, stops) =
            watched(&handed_in("swapping.py", right, wrong), "swapping.py", "insert 1 2 3", "stop");
        assert_eq!((status, stops.len()), (1, 1), "{wrong}");
        assert!(lines.contains(&stops[0]["source_line"].as_u64().unwrap()), "{}", stops[0]);
        assert!(stops[0]["text"].as_str().unwrap().contains(cause), "{}", stops[0]);
    }
}

#[test]
#[ignore = "needs Python"]
fn a_recording_plays_without_its_file_and_a_wrong_heap_stays_wrong() {
    let folder = handed_in("swapping.py", "[child + 1] <= self", "[child + 1] >= self");
    let script = "insert 5 9 3 7 1\npop\nprint\npop";
    assert_eq!(heapstep(folder.path(), "watch swapping.py -o lesson.heap", script).0, 0);
    fs::remove_file(folder.path().join("swapping.py")).unwrap();
    assert_eq!(heapstep(folder.path(), "run lesson.heap", "").1, "1\n[5, 3, 7, 9]\n5\n");
    assert_eq!(heapstep(folder.path(), "export lesson.heap -o lesson.html", "").0, 0);
    assert!(
        fs::read_to_string(folder.path().join("lesson.html")).unwrap().contains("self.heap[child]")
    );
}

#[test]
#[ignore = "needs Python"]
fn a_command_that_the_class_lacks_is_refused_with_its_place() {
    let folder = handed_in("holes.py", "", "");
    for (script, cause) in [
        ("insert 1\ndelete 1", "no method of Queue"),
        ("insert 1\ninsert 2.5", "whole numbers"),
        ("new binary arity 2 base 1\nset base 0", "root at index 1"),
        ("insert 5\nincrease-key 5 3", "this would decrease"),
        ("insert 1\nset arity 3", "Queue is a max-heap"),
        ("insert 1\nnew pairing max", "Queue is a max-heap"),
    ] {
        let (status, _, said) = heapstep(folder.path(), "watch holes.py --json", script);
        assert!(status == 2 && said.contains(cause) && said.contains(":2"), "{said}");
    }
}

#[test]
#[ignore = "needs Python"]
fn a_program_that_uses_heapq_is_stepped_with_each_list_as_a_heap() {
    let program = "from heapq import *\nlow, high = [], [7, 4]\nheapify(high)\nfor word in input().split():\n    \
        heappush(low, (int(word), 'x'))\nprint(heappop(low), heappop(high))\n";
    let folder = with_file("two.py", program);
    let (status, steps) = watched(&folder, "two.py", "3 1", "code");
    assert_eq!(
        (status, steps.iter().map(|step| step["heap"].as_str().unwrap()).join(" ")),
        (0, "high low low low high".into())
    );
    assert_eq!(changes(&steps), ["3: 4 7", "5: (3, x)", "5: (1, x) (3, x)", "6: (3, x)", "6: 7"]);
    let (_, outputs) = watched(&folder, "two.py", "3 1", "output");
    assert_eq!(
        outputs.iter().map(|step| step["text"].as_str().unwrap()).collect_vec(),
        ["(1, x)", "4"]
    );
}

#[cfg(unix)]
#[test]
#[ignore = "needs Python"]
fn typed_commands_run_again_when_the_file_is_mended() {
    let folder = handed_in("swapping.py", "while i > 0", "while i > 2");
    let path = folder.path().join("swapping.py");
    let state = format!("XDG_STATE_HOME={}", folder.path().display());
    let command = ["env", &state, crate::HEAPSTEP, "watch", path.to_str().unwrap()];
    let mut pty = crate::common::pty::Pty::spawn(&command);
    pty.wait_for("MinHeap runs it");
    pty.press("speed 9\rinsert 5 3\r");
    pty.wait_for("this is no heap: 5 (@0) above 3 (@1)");
    fs::write(&path, include_str!("../submissions/swapping.py").to_owned() + "\n").unwrap();
    pty.wait_for("again.");
    let drafts = fs::read_dir(folder.path().join("heapstep")).unwrap();
    let drafts: Vec<_> = drafts.map(|it| fs::read_to_string(it.unwrap().path()).unwrap()).collect();
    assert!(matches!(&drafts[..], [draft] if draft.contains("ran insert 3")), "{drafts:?}");
    pty.press("print\r");
    pty.wait_for("[3, 5]");
    pty.press(&format!("save {}\r", path.display()));
    pty.wait_for("watched");
}

#[cfg(unix)]
#[test]
#[ignore = "needs Python"]
fn lines_typed_after_a_program_of_heapq_outlast_its_next_run() {
    let program = "import heapq\nh = []\nheapq.heappush(h, 3)\n";
    let folder = with_file("p.py", program);
    let (path, state) =
        (folder.path().join("p.py"), format!("XDG_STATE_HOME={}", folder.path().display()));
    let mut pty = crate::common::pty::Pty::spawn(&[
        "env",
        &state,
        crate::HEAPSTEP,
        "watch",
        path.to_str().unwrap(),
    ]);
    pty.wait_for("p.py");
    pty.press("\x1b[Finsert 888\r");
    pty.wait_for("888 goes");
    fs::write(&path, format!("{program}# More\n")).unwrap();
    pty.wait_for("again.");
    let mut drafts = fs::read_dir(folder.path().join("heapstep")).unwrap();
    assert!(
        drafts.any(|it| fs::read_to_string(it.unwrap().path()).unwrap().contains("insert 888"))
    );
    pty.press("undo\r");
    pty.wait_for("888");
}

#[test]
#[ignore = "needs Python"]
fn a_call_that_loses_a_key_or_gives_the_wrong_one_says_so() {
    for (right, wrong, closing) in [
        ("", "", "it gives 1, and the array is a heap."),
        (
            "self.heap[0] = last",
            "self.heap[0] = self.heap[-1]",
            "but the array has lost 3, and has gained 2.",
        ),
        ("return top", "return last", "it gives 3, but the smallest key was 1."),
    ] {
        let folder = handed_in("swapping.py", right, wrong);
        heapstep(folder.path(), "watch swapping.py -o run.heap", "insert 1 2 3\npop");
        let (_, trace, _) = heapstep(folder.path(), "run --trace run.heap", "");
        assert!(trace.lines().rev().take(2).any(|line| line.contains(closing)), "{trace}");
    }
}

#[test]
#[ignore = "needs Python"]
fn the_max_functions_of_heapq_are_watched() {
    let program = "import heapq\nnamed = lambda name: getattr(heapq, name, None) or getattr(heapq, '_' + name)\n\
        a = [1, 3, 2]\nnamed('heapify_max')(a)\nnamed('heappop_max')(a)\nheapq.heapify(a)\n";
    let (status, steps) = watched(&with_file("max.py", program), "max.py", "", "code");
    assert_eq!((status, changes(&steps).join(", ")), (0, "4: 3 1 2, 5: 2 1, 6: 1 2".into()));
}

/// The array that each line of a script's last command leaves, where it differs from the one before.
fn arrays(folder: &TempDir, file: &str, script: &str) -> String {
    let (status, steps) = watched(folder, file, script, "code");
    assert_eq!(status, 0, "{script}");
    changes(&steps).iter().map(|change| change.split_once(": ").unwrap().1).join(" / ")
}

#[test]
#[ignore = "needs Python"]
fn python_starts_from_the_very_array_that_is_loaded() {
    let folder = handed_in("swapping.py", "", "");
    let heap = "insert 99\nclear\nload 1 5 2 7\ninsert 3";
    assert!(arrays(&folder, "swapping.py", heap).ends_with(" / 1 5 2 7 / 1 5 2 7 3 / 1 3 2 7 5"));
    assert_eq!(arrays(&folder, "swapping.py", "load 9 5 9 1\ndelete @3"), "9 5 9");
    // This insert would not leave the keys in the order that they come in.
    let wrong = handed_in("swapping.py", "(i - 1) // 2", "i // 2");
    assert_eq!(arrays(&wrong, "swapping.py", "load 1 5 2\ninsert 6"), "1 5 2 / 1 5 2 6");
    let holes = handed_in("holes.py", "", "");
    assert!(arrays(&holes, "holes.py", "load 1 2 3\ninsert 0").ends_with("1 2 3 0"));
    let library = handed_in("wrapped.py", "", "");
    assert_eq!(arrays(&library, "wrapped.py", "load 4 2 3\ninsert 9"), "4 2 3 9");
}

#[test]
#[ignore = "needs a JDK"]
fn java_starts_from_the_array_that_is_loaded_and_stops_at_no_closing_brace() {
    let folder = handed_in("MaxQueue.java", "", "");
    let script = "load 1 2 3 4 5\ninsert 0\nload 9 5 7\ninsert 6";
    let (_, steps) = watched(&folder, "MaxQueue.java", script, "code");
    let changes = changes(&steps);
    assert_eq!(changes[..3], ["27: 1 2 3 4 5", "31: 1 2 3 4 5 0", "27: 9 5 7"]);
    assert_eq!(changes.last().unwrap(), "63: 9 6 7 5");
    let source = include_str!("../submissions/MaxQueue.java").lines().collect_vec();
    for line in steps.iter().map(|step| step["source_line"].to_string()) {
        assert_ne!(source[line.parse::<usize>().unwrap() - 1].trim(), "}", "line {line}");
    }
}

#[test]
#[ignore = "needs Python"]
fn an_array_that_the_class_cannot_be_given_is_refused_with_the_cause() {
    let append = "self.heap.append(key)";
    for (right, wrong, cause) in [
        (append, "self.heap.append(key + (key == 2))", "its inserts give [1, 3, 3]"),
        (
            append,
            "self.heap.append(key + 0 // (key - 2))",
            "its insert of 2 does not return: line 12",
        ),
        ("print(\"inserting\", key)", "vars(self).setdefault('at', {})[key] = 0", "array or map"),
    ] {
        let folder = handed_in("swapping.py", right, wrong);
        let (status, out, said) = heapstep(folder.path(), "watch swapping.py --json", "load 3 2 1");
        assert!(status == 2 && out.is_empty() && said.contains(cause), "{said}");
    }
    let folder = handed_in("linked.py", "self.log.append(key)", "key += 1");
    let (_, _, said) = heapstep(folder.path(), "watch linked.py --json", "load 1");
    assert!(said.contains("its array was not found"), "{said}");
}

#[test]
#[ignore = "needs Python"]
fn a_heap_of_linked_nodes_is_refused_whether_or_not_it_keeps_a_list() {
    for log in ["self.log.append(key)", ""] {
        let folder = handed_in("linked.py", "self.log.append(key)", log);
        let (status, out, said) = heapstep(folder.path(), "watch linked.py --json", "insert 1");
        assert!(status == 2 && out.is_empty() && said.contains("no array was found"), "{said}");
    }
}

#[test]
#[ignore = "needs Python"]
fn a_program_of_heapq_starts_from_its_own_list_and_takes_a_typed_load() {
    let folder = with_file("p.py", "import heapq\nh = [1, 5, 2]\nheapq.heappush(h, 3)\n");
    assert_eq!(arrays(&folder, "p.py", ""), "1 3 2 5");
    let (_, said, _) =
        heapstep(folder.path(), "--linear watch p.py", "end\nload 2 4 3\npop\nend\nprint");
    assert!(said.contains("3, 4"), "{said}");
    let (status, _, said) = heapstep(folder.path(), "watch p.py --max --json", "");
    assert!(status == 2 && said.contains("are for a heap class"), "{said}");
}
