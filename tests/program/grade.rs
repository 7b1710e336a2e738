//! `heapstep grade`, on real programs. Each wrong heap is a right one of `submissions/` with one
//! change. Those in Python and Java run only under `cargo test -- --ignored`.

use std::fs;
use std::process::{Command, Output};

use serde_json::{Value, json};
use tempfile::TempDir;

use crate::HEAPSTEP;

/// On Linux the tests insist on confinement. Elsewhere it may not be had.
pub fn heapstep(folder: &TempDir, arguments: &[&str]) -> Output {
    let (subcommand, rest) = arguments.split_at(1);
    let flag = (subcommand == ["grade"] && !cfg!(target_os = "linux")).then_some("--unconfined");
    let mut command = Command::new(HEAPSTEP);
    command.current_dir(folder).args(subcommand).args(flag).args(rest).output().unwrap()
}

/// The report of one submission, whose status must be its verdict's.
pub fn graded(folder: &TempDir, arguments: &[&str]) -> Value {
    let output = heapstep(folder, &[&["grade", "--json"], arguments].concat());
    let report: Value = serde_json::from_slice(&output.stdout).unwrap();
    let status = ["pass", "fail", "error"].iter().position(|verdict| report["verdict"] == *verdict);
    assert_eq!(output.status.code(), status.map(|status| status.try_into().unwrap()), "{report}");
    report
}

pub fn handed_in(file: &str, right: &str, wrong: &str) -> TempDir {
    let text =
        fs::read_to_string(format!("{}/tests/submissions/{file}", env!("CARGO_MANIFEST_DIR")))
            .unwrap();
    assert!(text.contains(right), "{file} has no {right}");
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join(file), text.replace(right, wrong)).unwrap();
    folder
}

/// Each row has a change, the verdict with the mistake, and something that the report says.
fn check(file: &str, rows: &[(&str, &str, &str, &str)]) {
    for &(right, wrong, verdict, said) in rows {
        let folder = handed_in(file, right, wrong);
        let report = graded(&folder, &[file, "-o", "bug.heap"]);
        let words =
            [&report["verdict"], &report["mistake"]].map(|word| word.as_str().unwrap_or_default());
        assert_eq!(words.join(" ").trim(), verdict, "{wrong}: {report}");
        assert!(report.to_string().contains(said), "{wrong}: {report}");
        if verdict.starts_with("fail") {
            assert!(report["script"].as_str().unwrap().lines().count() <= 8, "{wrong}: {report}");
            assert!(heapstep(&folder, &["run", "bug.heap"]).status.success());
        }
    }
}

#[test]
fn heapstep_itself_passes_in_every_convention() {
    let folder = tempfile::tempdir().unwrap();
    for flags in ["", "--min --base 0 --like python", "--like rust", "--like libc++", "--arity 4"] {
        let command = ["--", HEAPSTEP, "run"].into_iter().chain(flags.split_whitespace());
        assert_eq!(graded(&folder, &command.collect::<Vec<_>>())["verdict"], "pass", "{flags}");
    }
    assert_eq!(graded(&folder, &["--min", "--", HEAPSTEP, "run"])["verdict"], "fail");
}

#[test]
fn a_batch_goes_on_and_its_sheets_are_safe() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("=cmd.txt"), "x").unwrap();
    let batch =
        ["grade", "=cmd.txt", "gone.py", "--csv", "marks.csv", "--gradescope", "results.json"];
    let output = heapstep(&folder, &batch);
    assert_eq!(output.status.code(), Some(2));
    assert!(String::from_utf8_lossy(&output.stderr).contains("[2/2]"));
    let marks = fs::read_to_string(folder.path().join("marks.csv")).unwrap();
    assert!(
        marks.contains("\n\"'=cmd.txt\",\"error\"") && marks.contains("\n\"gone.py\",\"error\""),
        "{marks}"
    );
    let results: Value =
        serde_json::from_slice(&fs::read(folder.path().join("results.json")).unwrap()).unwrap();
    assert_eq!([&results["score"], &results["tests"][1]["status"]], [&json!(0), &json!("failed")]);
    for (arguments, refusal) in [
        (&batch[..], "marks.csv exists"),
        (&["grade", "=cmd.txt", "--csv", "=cmd.txt", "--force"], "would be written over"),
        (&["grade", "a.py", "b.py", "-o", "bug.heap"], "for one submission"),
        (&["grade", "--", "./no-such-program"], "cannot run"),
        (&["grade", "--", HEAPSTEP, "samples"], "does not speak the protocol"),
    ] {
        let output = heapstep(&folder, arguments);
        let said = String::from_utf8_lossy(&output.stderr);
        assert!(output.status.code() == Some(2) && said.contains(refusal), "{said}");
    }
}

#[cfg(unix)]
#[test]
fn a_program_that_crashes_with_its_output_held_back_is_shrunk() {
    let folder = tempfile::tempdir().unwrap();
    let crashes =
        format!("cat > in; [ $(grep -c pop in) -lt 3 ] || kill -SEGV $$; '{HEAPSTEP}' run in");
    let report = graded(&folder, &["--with", HEAPSTEP, "--", "sh", "-c", &crashes]);
    assert_eq!(report["script"].as_str().unwrap().matches("pop\n").count(), 3, "{report}");
    assert!(report["message"].as_str().unwrap().contains("SIGSEGV"), "{report}");
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 0);
}

#[cfg(unix)]
#[test]
fn ctrl_c_ends_the_program_and_its_children_and_removes_its_folder() {
    use std::io::{BufRead, BufReader, Read};
    let folder = tempfile::tempdir().unwrap();
    let pipe = folder.path().join("pipe");
    assert!(Command::new("mkfifo").arg(&pipe).status().unwrap().success());
    let waits = format!("exec 3> '{}'; sleep 600 & pwd >&3; wait", pipe.display());
    // Confined, it could not open the pipe by which it is observed.
    let arguments = ["grade", "--unconfined", "--", "sh", "-c", &waits];
    let mut grader = Command::new(HEAPSTEP).args(arguments).spawn().unwrap();
    let (mut pipe, mut scratch) = (BufReader::new(fs::File::open(pipe).unwrap()), String::new());
    pipe.read_line(&mut scratch).unwrap();
    Command::new("kill").args(["-INT", &grader.id().to_string()]).status().unwrap();
    // The pipe ends only once the child that holds it has.
    pipe.read_to_end(&mut Vec::new()).unwrap();
    assert_eq!(grader.wait().unwrap().code(), Some(130));
    assert!(!fs::exists(scratch.trim()).unwrap());
}

#[test]
#[ignore = "needs Python"]
fn python_classes() {
    let fill = "last = self.heap.pop()\n        if self.heap:\n            self.heap[0] = last";
    check(
        "swapping.py",
        &[
            ("", "", "pass", "build is `build_heap`\",\"delete is `delete`, by index"),
            ("(i - 1) // 2", "i // 2", "fail wrong-parent", "smaller than its parent"),
            ("i = parent", "return", "fail one-swap", "insert"),
            ("i = child", "return", "fail one-swap", ""),
            ("child += 1", "pass", "fail left-child", ""),
            ("end = len(self.heap)", "end = len(self.heap) - 1", "fail skips-last", ""),
            ("child + 1 < end", "child + 2 < end", "fail skips-last", ""),
            (fill, "self.heap.pop(0)\n        if self.heap:", "fail shifts-array", ""),
            ("reversed(range(len(keys) // 2))", "range(len(keys) // 2)", "fail top-down", "build"),
            ("self.rise(i)  # after a delete", "", "fail no-sift-up", "delete"),
            (
                "self.rise(len(self.heap) - 1)",
                "self.heap.sort()",
                "fail sorted-list",
                "a sorted list and not a heap",
            ),
            (
                "if child + 1 < end and",
                "if self.heap[child + 1 : child + 2] == [self.heap[child]]: return\n            if child + 1 < end and",
                "fail equal-children",
                "",
            ),
            (
                "last = self.heap.pop()\n        if self.heap:",
                "last = self.heap.pop()\n        if not self.heap: self.heap.append(last)\n        else:",
                "fail stale-slot",
                "",
            ),
            ("child + 1 < end and ", "", "fail", "on line 46 with: IndexError"),
            (
                "return top",
                "while len(self.heap) == 3: pass\n        return top",
                "fail",
                "hangs on line 21",
            ),
            ("print(\"inserting\", key)", "if not key: return", "fail", "insert 0"),
            ("return top", "return", "fail", "gives nothing"),
            ("def rise", "def def", "error", "line 35: SyntaxError"),
            ("def insert", "def place", "error", "--insert"),
        ],
    );
    check(
        "holes.py",
        &[
            ("", "", "pass", "a max-heap\",\"the array is `_Queue__slots`, from slot 1"),
            ("hole // 2", "(hole - 1) // 2", "fail", "from slot 1"),
            ("hole > 1 and ", "hole > 0 and ", "fail", "has lost"),
        ],
    );
    check("wrapped.py", &[("import heapq", "import heapqq", "error", "No module named 'heapqq'")]);
    let report = graded(&handed_in("wrapped.py", "", ""), &["wrapped.py", "--allow-library"]);
    assert!(report["verdict"] == "pass" && report.to_string().contains("after `top`"), "{report}");
    check("linked.py", &[("", "", "pass", "only the pops are graded")]);
    let sorted_copy = "def to_list(self):\n        keys = lambda n: [n.key, *keys(n.left), *keys(n.right)] if n else []\n        \
                       return sorted(keys(self.root))\n\n    def add(self, key):";
    let add = "def add(self, key: int) -> None:\n        self.log.append(key)";
    check("linked.py", &[(add, sorted_copy, "pass", "only the pops are graded")]);
}

#[test]
#[ignore = "needs Python"]
fn flags_settle_names() {
    let folder = handed_in("swapping.py", "def insert", "def place");
    let verdict = |flags: &str| {
        let arguments: Vec<_> =
            "swapping.py --insert place".split(' ').chain(flags.split(' ')).collect();
        graded(&folder, &arguments)["verdict"].clone()
    };
    let flags = [
        "--class MinHeap --pop extract_min --array heap --min",
        "--max",
        "--class Other",
        "--array keys",
    ];
    assert_eq!(flags.map(verdict), ["pass", "fail", "error", "error"]);
}

#[test]
#[ignore = "needs a JDK"]
fn java_classes() {
    check(
        "MaxQueue.java",
        &[
            ("", "", "pass", "build is the constructor"),
            ("class MaxQueue", "class MaxQueue /* public class Other */", "pass", ""),
            (
                "public T remove() {",
                "public java.util.Optional<T> poll() { return java.util.Optional.of(out()); } T out() {",
                "pass",
                "`poll`",
            ),
            ("sink(child);", "", "fail one-swap", ""),
            ("k / 2", "(k - 1) / 2", "fail wrong-parent", "NullPointerException"),
            ("int k = size / 2; k >= 1; k--", "int k = 1; k <= size / 2; k++", "fail top-down", ""),
            (
                "size + 1 == backingArray",
                "size == backingArray",
                "fail",
                "on line 31 with: ArrayIndexOut",
            ),
            ("sink(1);", "sink(1); while (size == 2) sink(1);", "fail", "`pop` hangs"),
            ("return top;", "return top", "error", "MaxQueue.java:42: error: ';' expected"),
        ],
    );
    check(
        "Ternary.java",
        &[
            ("", "", "pass", "with 3 children a node"),
            ("if (count == pq.length)", "if (count < 0)", "pass", "`Ternary(600)`"),
            ("return top;", "System.exit(0); return top;", "fail", "ended early"),
        ],
    );
}

/// A right min-heap in Python, to which methods can be added.
pub const PYTHON: &str = "
class MinHeap:
    def __init__(self): self.a = []
    def insert(self, key):
        self.a.append(key)
        self.up(len(self.a) - 1)
    def pop(self):
        self.a[0], self.a[-1] = self.a[-1], self.a[0]
        top = self.a.pop()
        self.down(0)
        return top
    def less(self, i, j): return self.a[i] < self.a[j]
    def up(self, i):
        while i and self.less(i, (i - 1) // 2):
            self.a[i], self.a[(i - 1) // 2] = self.a[(i - 1) // 2], self.a[i]
            i = (i - 1) // 2
    def down(self, i):
        for child in (2 * i + 2, 2 * i + 1):
            is_best = child < len(self.a) and (child % 2 or self.less(child, child - 1))
            if is_best and self.less(child, i):
                self.a[i], self.a[child] = self.a[child], self.a[i]
                return self.down(child)
";

pub fn graded_text(file: &str, text: &str, flags: &[&str]) -> Value {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join(file), text).unwrap();
    let report = graded(&folder, &[&[file, "-o", "bug.heap"], flags].concat());
    assert!(report["script"].is_null() || heapstep(&folder, &["run", "bug.heap"]).status.success());
    report
}

#[test]
#[ignore = "needs Python"]
fn every_method_passes_when_right_and_fails_when_wrong() {
    // Each has a check, a right method, and a change that breaks it.
    for (check, method, right, wrong) in [
        ("peek", "    def get_min(self): return self.a[0]", "[0]", "[-1]"),
        ("size", "    def __len__(self): return len(self.a)", "a)", "a) + 1"),
        ("is-empty", "    def is_empty(self): return len(self.a) == 0", "== 0", "<= 1"),
        (
            "build",
            "    def build(self, keys):\n        self.a = keys\n        for i in range(len(keys), -1, -1): self.down(i)",
            "-1, -1",
            "-1",
        ),
        (
            "delete",
            "    def delete(self, i):\n        self.a[i] = -9999; self.up(i); self.pop()",
            "; self.pop()",
            "",
        ),
        (
            "change-priority",
            "    def decrease_key(self, i, key):\n        self.a[i] = key; self.up(i)",
            "up",
            "down",
        ),
        (
            "heapsort",
            "def heap_sort(keys):\n    h = MinHeap()\n    for key in keys: h.insert(key)\n    return [h.pop() for _ in keys]",
            "_ in keys",
            "_ in keys[1:]",
        ),
    ] {
        for (method, outcome, verdict) in
            [(method.into(), "passed", "pass"), (method.replace(right, wrong), "failed", "fail")]
        {
            let report = graded_text("heap.py", &format!("{PYTHON}{method}\n"), &[]);
            assert_eq!(
                [&report["checks"][check], &report["verdict"]],
                [outcome, verdict],
                "{report}"
            );
            assert_eq!([&report["checks"]["insert"], &report["checks"]["pop"]], ["passed"; 2]);
        }
    }
}

#[test]
#[ignore = "needs Python"]
fn costs_names_and_loading() {
    let slow_build = format!(
        "{PYTHON}    def build_heap(self, keys):\n        for key in keys: self.insert(key)\n"
    );
    let job = "class Job:\n    def __init__(self, name, rank): self.name, self.rank = name, rank\n";
    let pairs = PYTHON.replace("key):\n        self.a.append(key)", "item, priority):\n        assert all(item != held for _, held in self.a)\n        self.a.append((priority, item))");
    for (text, verdict, said) in [
        (
            PYTHON.replace("self.down(0)", "for i in range(len(self.a), -1, -1): self.down(i)"),
            "fail",
            "which is O(n)",
        ),
        (slow_build, "pass", "which is O(n log n)"),
        (PYTHON.replace("self.a[i] < self.a[j]", "self.a[i] > self.a[j]"), "fail", "a min-heap"),
        (
            PYTHON.replace("child < len(self.a) and", "child < len(self.a) and self.a[child] and"),
            "fail",
            "zero-child",
        ),
        (
            format!("{job}{}", PYTHON.replace("[i] < self.a[j]", "[i].rank < self.a[j].rank")),
            "pass",
            "an item is a `Job`",
        ),
        (pairs.replace("return top", "return top[1]"), "pass", "an item and a priority"),
        (
            format!("LOUD = input()\n{}", PYTHON.replace("return top", "return LOUD and top")),
            "error",
            "which sets LOUD",
        ),
    ] {
        let report = graded_text("heap.py", &text, &[]);
        assert!(
            report["verdict"] == verdict && report.to_string().contains(said),
            "{text}\n{report}"
        );
    }
    let unsigned = PYTHON.replace("append(key)", "append(abs(key))");
    assert!(graded_text("heap.py", &unsigned, &[])["message"].as_str().unwrap().contains("--keys"));
    assert_eq!(graded_text("heap.py", &unsigned, &["--keys", "0..99"])["verdict"], "pass");
}

#[test]
#[ignore = "needs a JDK"]
fn java_with_tests_inside_and_the_homeworks_two_classes() {
    let homework = "import org.junit.Test;\nimport edu.course.StdOut;\n
        class BinaryHeap {
            java.util.PriorityQueue<String> words = new java.util.PriorityQueue<>(java.util.Collections.reverseOrder());
            void add(String word) { words.add(word); }
            String remove() { return words.poll(); }
            @Test(expected = Error.class) public void test() { StdOut.print('}'); }
        }
        class MaxPriorityQueue {
            BinaryHeap heap = new BinaryHeap();
            void addItem(String word) { heap.add(word); }
            String removeItem() { return heap.remove(); }
            int getSize() { return heap.words.size(); }
            public static void main(String[] arguments) { StdOut.print(\"{\"); }
        }";
    for (right, wrong, verdict) in [
        ("", "", "pass"),
        ("words.size()", "words.size() + 1", "fail"),
        ("reverseOrder()", "reverseOrder(java.util.Collections.<String>reverseOrder())", "fail"),
    ] {
        let report =
            graded_text("Solution.java", &homework.replace(right, wrong), &["--allow-library"]);
        assert_eq!(report["verdict"], verdict, "{report}");
    }
}

pub fn zipped(files: &[(&str, &[u8])]) -> Vec<u8> {
    let mut zip = zip::ZipWriter::new(std::io::Cursor::new(Vec::new()));
    for (name, bytes) in files {
        zip.start_file(*name, zip::write::SimpleFileOptions::default()).unwrap();
        std::io::Write::write_all(&mut zip, bytes).unwrap();
    }
    zip.finish().unwrap().into_inner()
}

#[test]
fn a_program_takes_more_lines_with_checks() {
    let report = graded(
        &tempfile::tempdir().unwrap(),
        &["--checks", "--keys", "5..200", "--", HEAPSTEP, "run"],
    );
    let outcomes =
        ["peek", "size", "build", "delete", "heapsort"].map(|check| &report["checks"][check]);
    assert_eq!(outcomes, ["passed", "passed", "passed", "passed", "not checked"], "{report}");
}

#[test]
#[ignore = "needs Python and a JDK"]
fn a_failure_quotes_the_line_where_it_parts_and_its_lesson_plays_the_students_code() {
    for (file, right, wrong) in [
        ("swapping.py", "[child + 1] <= self", "[child + 1] >= self"),
        ("swapping.py", "(i - 1) // 2", "i // 2"),
        ("swapping.py", "while i > 0", "while i > 2"),
        ("MaxQueue.java", "child <= size && less(k", "child < size && less(k"),
    ] {
        let folder = handed_in(file, right, wrong);
        let source = fs::read_to_string(folder.path().join(file)).unwrap();
        let (line, text) =
            (1..).zip(source.lines()).find(|(_, text)| text.contains(wrong)).unwrap();
        assert_eq!(graded(&folder, &[file, "-o", "bug.heap"])["parting_line"], line, "{wrong}");
        let steps =
            String::from_utf8(heapstep(&folder, &["run", "--json", "bug.heap"]).stdout).unwrap();
        assert!(steps.contains(&format!("\"source_line\":{line},")), "{steps}");
        let report = String::from_utf8(heapstep(&folder, &["grade", file]).stdout).unwrap();
        assert!(report.contains(text.trim()), "{report}");
    }
}
