//! What `heapstep grade` requires of a heap, what it lets pass, and what it tells the student.

use std::fs;

use serde_json::{Value, json};

use crate::HEAPSTEP;
use crate::grade::{PYTHON, graded, graded_text, handed_in, heapstep};

/// A right min-heap in Java with room for 16 keys, to which methods can be added.
const JAVA: &str = "
class Heap {
    int[] a = new int[16];
    int n;
    void insert(int key) {
        int at = n;
        for (a[n++] = key; at > 0 && a[at] < a[(at - 1) / 2]; at = (at - 1) / 2) swap(at, (at - 1) / 2);
    }
    int pop() {
        swap(0, --n);
        for (int at = 0, child; (child = 2 * at + 1) < n; at = child) {
            if (child + 1 < n && a[child + 1] < a[child]) child++;
            if (a[at] <= a[child]) break;
            swap(at, child);
        }
        return a[n];
    }
    private void swap(int i, int j) { int held = a[i]; a[i] = a[j]; a[j] = held; }
}";

fn python(text: &str, flags: &str) -> Value {
    graded_text("heap.py", text, &flags.split_whitespace().collect::<Vec<_>>())
}

fn java(text: &str, flags: &str) -> Value {
    graded_text("Heap.java", text, &flags.split_whitespace().collect::<Vec<_>>())
}

/// The verdict, and the check and the fault of each failure.
fn outcome(report: &Value) -> String {
    let failures = report["failures"].as_array().unwrap().iter();
    let words = failures.flat_map(|failure| [&failure["check"], &failure["fault"]]);
    let words = [&report["verdict"]].into_iter().chain(words).map(|word| word.as_str().unwrap());
    words.collect::<Vec<_>>().join(" ")
}

#[test]
#[ignore = "needs Python"]
fn python_that_leaves_the_work_to_a_library_fails_unless_that_is_allowed() {
    for (start, insert, pop, library) in [
        ("[]", "push(self.a, -key)", "return -heapq.heappop(self.a)", "`heapq`"),
        ("queue.PriorityQueue()", "self.a.put(key)", "return self.a.get()", "`heapq`"),
        (
            "collections.Counter()",
            "self.a[key] += 1",
            "key = min(self.a); self.a -= {key: 1}; return key",
            "`Counter`",
        ),
    ] {
        let text = format!(
            "import collections, heapq, queue\nfrom heapq import heappush as push\nclass Heap:\n  \
             def __init__(self): self.a = {start}\n  def insert(self, key): {insert}\n  def pop(self): {pop}\n"
        );
        let report = python(&text, "");
        assert_eq!(outcome(&report), "fail insert library", "{text}");
        assert!(report["message"].as_str().unwrap().contains(library), "{report}");
        assert!(!outcome(&python(&text, "--allow-library")).contains("library"), "{text}");
    }
    let places = PYTHON
        .replace("= []", "= []; self.seen = {}")
        .replace("append(key)", "append(key); self.seen[key] = 0");
    assert_eq!(outcome(&python(&format!("import heapq{places}"), "")), "pass");
    let build = "    def build(self, keys): self.a = keys; heapq.heapify(keys)";
    assert_eq!(outcome(&python(&format!("import heapq{PYTHON}{build}"), "")), "fail build library");
}

#[test]
#[ignore = "needs a JDK"]
fn java_that_leaves_the_work_to_a_library_fails_and_its_own_nodes_pass() {
    let counts = "TreeMap<Integer, Integer> m = new TreeMap<>(); void add(int k) { m.merge(k, 1, Integer::sum); }
        int poll() { int k = m.firstKey(); m.compute(k, (x, n) -> n == 1 ? null : n - 1); return k; }";
    let queue = "Queue<Integer> q = new PriorityQueue<>(); void add(int k) { q.add(k); } int poll() { return q.poll(); }";
    let skew = "static class Node { int key; Node left, right; } Node root; Set<Integer> seen = new HashSet<>();
        Node join(Node a, Node b) {
            if (a == null || b == null) return a == null ? b : a;
            if (b.key < a.key) return join(b, a);
            Node joined = join(a.right, b); a.right = a.left; a.left = joined; return a;
        }
        void add(int k) { seen.add(k); Node node = new Node(); node.key = k; root = join(root, node); }
        int poll() { int k = root.key; root = join(root.left, root.right); return k; }";
    for (body, due) in
        [(counts, "fail insert library"), (queue, "fail insert library"), (skew, "pass")]
    {
        assert_eq!(
            outcome(&java(&format!("import java.util.*; class Heap {{ {body} }}"), "")),
            due,
            "{body}"
        );
    }
}

#[test]
#[ignore = "needs Python"]
fn a_method_that_is_not_written_fails_only_if_it_has_points() {
    for (method, check) in [
        ("def peek(self): pass", "peek"),
        ("def peek(self): print(self.a[0])", "peek"),
        ("def size(self):\n        'To do.'", "size"),
        ("def build_heap(self, keys): ...", "build"),
        ("def delete(self, key): return None", "delete"),
        ("def decrease_key(self, i, key): raise NotImplementedError", "change-priority"),
        ("def heap_sort(self): pass", "heapsort"),
        ("", "is-empty"),
    ] {
        let text = format!("{PYTHON}    {method}\n");
        let report = python(&text, "");
        assert_eq!(
            [&report["verdict"], &report["checks"][check]],
            ["pass", "not checked"],
            "{report}"
        );
        let report = python(&text, &format!("--points insert=3,{check}=2"));
        assert_eq!(
            (outcome(&report), &report["score"]),
            (format!("fail {check} missing"), &json!(3))
        );
    }
}

#[test]
#[ignore = "needs Python"]
fn each_method_earns_its_own_points_and_gets_its_own_example() {
    let whole = format!("{PYTHON}    def peek(self): return self.a[0]\n");
    let wrong_pop = whole.replace("self.down(0)", "pass");
    for (text, due, score) in [
        (whole.clone(), "pass", json!(10.5)),
        (whole.replace("return self.a[0]", "return self.a[-1]"), "fail peek wrong-key", json!(8)),
        (wrong_pop.clone(), "fail pop order", json!(5.5)),
        (
            whole.replace("self.down(0)", "while len(self.a) == 3: pass"),
            "fail pop hang",
            json!(5.5),
        ),
        (
            wrong_pop.replace("return self.a[0]", "return self.a[-1]"),
            "fail pop order peek wrong-key",
            json!(3),
        ),
    ] {
        let report = python(&text, "--points insert=3,pop=5,peek=2.5");
        assert_eq!((outcome(&report).as_str(), &report["score"]), (due, &score), "{report}");
        let mut scripts =
            report["failures"].as_array().unwrap().iter().map(|failure| &failure["script"]);
        assert!(scripts.all(|script| script.as_str().unwrap().lines().count() <= 5), "{report}");
    }
}

#[test]
fn points_reach_every_sheet_and_bad_ones_are_refused() {
    let folder = tempfile::tempdir().unwrap();
    let flags =
        "grade --min --points insert=3,pop=5,size=2 --csv marks.csv --gradescope results.json --";
    let arguments: Vec<_> = flags.split(' ').chain([HEAPSTEP, "run", "--min"]).collect();
    let said = String::from_utf8(heapstep(&folder, &arguments).stdout).unwrap();
    assert!(said.contains("Score: 10 of 10 (insert 3 of 3, pop 5 of 5, size 2 of 2)."), "{said}");
    let read = |name| fs::read_to_string(folder.path().join(name)).unwrap();
    assert!(read("marks.csv").ends_with(",\"10\",\"10\"\n"));
    let results: Value = serde_json::from_str(&read("results.json")).unwrap();
    let scores =
        results["tests"].as_array().unwrap().iter().filter_map(|test| test["max_score"].as_u64());
    assert_eq!((&results["score"], scores.collect()), (&json!(10), vec![3, 5, 2]));
    for (points, cause) in [
        ("insert", "is not like insert=3"),
        ("push=1", "there is no check `push`"),
        ("pop=-1", "is not a number from 0"),
        ("pop=1,5", "`5` is not like"),
        ("pop=1,pop=2", "pop is given twice"),
        ("heapsort=1", "a program has no line for heapsort"),
    ] {
        let output = heapstep(&folder, &["grade", "--points", points, "--", HEAPSTEP]);
        assert!(String::from_utf8_lossy(&output.stderr).contains(cause), "{output:?}");
    }
}

#[test]
#[ignore = "needs Python"]
fn unusual_names_are_listed_and_can_be_given() {
    let text = format!(
        "{PYTHON}    def load_all(self, keys): self.a = keys\n    def best(self): return self.a[0]\n"
    );
    let report = python(&text, "");
    assert_eq!(
        (outcome(&report).as_str(), &report["unrecognised"]),
        ("pass", &json!(["best", "down", "less", "load_all", "up"]))
    );
    let report = python(&text, "--build load_all --peek best");
    assert_eq!(
        (outcome(&report).as_str(), &report["checks"]["peek"]),
        ("fail build order", &json!("passed"))
    );
    // With a pop that returns nothing, the peek is found by what it gives.
    let report = python(&text.replace("return top", "pass"), "");
    assert!(outcome(&report) == "pass" && report.to_string().contains("after `best`"), "{report}");
}

#[test]
#[ignore = "needs a JDK"]
fn a_heap_has_to_grow_only_if_that_has_points() {
    let start = "int at = n;";
    let grows = JAVA
        .replace(start, "if (n == a.length) a = java.util.Arrays.copyOf(a, 2 * n); int at = n;");
    for (text, due) in [
        (grows, "pass"),
        (JAVA.into(), "fail grows full"),
        (JAVA.replace(start, "if (n == a.length) return; int at = n;"), "fail grows full"),
        (JAVA.replace("[16]", "[100000]"), "fail grows full"),
        (
            JAVA.replace("int n;", "int n; Heap() {} Heap(int room) { a = new int[room]; }"),
            "fail grows full",
        ),
    ] {
        assert_eq!(outcome(&java(&text, "")), "pass", "{text}");
        assert_eq!(outcome(&java(&text, "--points pop=1,grows=1")), due, "{text}");
    }
    assert_eq!(outcome(&java(&JAVA.replace("child++", ""), "")), "fail pop order");
    let unwritten = JAVA.replace(
        "int n;",
        "int n; Integer peek() { return null; /* To do */ } void buildHeap(int[] keys) {}",
    );
    assert_eq!(outcome(&java(&unwritten, "")), "pass");
}

#[test]
#[ignore = "needs Python"]
fn a_sift_that_never_stops_is_named_by_how_it_goes_and_its_write_is_quoted() {
    let stop = "            if self.heap[i] <= self.heap[child]:\n                return\n";
    for (file, right, wrong, mistake, write) in [
        ("swapping.py", stop, "", json!("always-sinks"), "self.heap[i], self.heap[child] ="),
        (
            "holes.py",
            "self.__settle(hole, last)",
            "slots[hole] = last",
            json!("fills-leaf"),
            "slots[hole], hole =",
        ),
        ("swapping.py", "self.sink(0)", "pass", json!(null), "self.heap[0] = last"),
        (
            "swapping.py",
            "self.rise(i)  # after a delete",
            "",
            json!("no-sift-up"),
            "self.heap[i] = last",
        ),
    ] {
        let folder = handed_in(file, right, wrong);
        let report = graded(&folder, &[file]);
        let source = fs::read_to_string(folder.path().join(file)).unwrap();
        let line = source.lines().position(|line| line.trim().starts_with(write)).unwrap() + 1;
        assert_eq!(
            [&report["mistake"], &report["breaking_line"]],
            [&mistake, &json!(line)],
            "{report}"
        );
    }
}

#[test]
#[ignore = "needs a JDK"]
fn java_finds_a_package_that_is_named_in_full_and_reads_any_encoding() {
    let folder = tempfile::tempdir().unwrap();
    let heap = JAVA.replace("swap(0, --n);", "if (n == 0) throw new errors.Empty(); swap(0, --n);");
    for (name, bytes) in [
        ("heaps/Heap.java", [b"// Ren\xe9e's caf\xe9\npackage heaps;", heap.as_bytes()].concat()),
        (
            "errors/Empty.java",
            b"package errors; public class Empty extends Error {} // d\xe9j\xe0 vide".into(),
        ),
    ] {
        let path = folder.path().join(name);
        fs::create_dir_all(path.parent().unwrap()).and(fs::write(path, bytes)).unwrap();
    }
    assert_eq!(outcome(&graded(&folder, &["heaps/Heap.java"])), "pass");
}

#[test]
#[ignore = "needs Python"]
fn an_insert_earns_nothing_without_evidence_and_lost_keys_are_no_capacity() {
    let starter = "class Heap:\n  def add(self, key): pass\n  def remove(self): pass\n";
    assert_eq!(python(starter, "--points insert=3,pop=5")["score"], 0);
    let copies = PYTHON.replace(
        "self.a[i], self.a[(i - 1) // 2] = self.a[(i - 1) // 2], self.a[i]",
        "self.a[i] = self.a[(i - 1) // 2]",
    );
    assert!(!python(&copies, "").to_string().contains("holds at most"));
}

#[test]
#[ignore = "needs Python"]
fn a_heapsort_may_sort_the_courses_own_array_class() {
    let sort = "class Array:\n    def __init__(self, keys): self.slots = list(keys)\n\
        def heapsort(keys: Array):\n    h = MinHeap()\n    for key in keys.slots: h.insert(key)\n    \
        keys.slots = [h.pop() for _ in keys.slots]\n";
    assert_eq!(python(&format!("{PYTHON}{sort}"), "--points heapsort=2")["score"], 2);
}

#[cfg(unix)]
#[test]
fn a_program_that_ignores_a_line_lacks_that_method() {
    let folder = tempfile::tempdir().unwrap();
    let program = ["--", "sh", "-c", "grep -v peek | \"$0\" run", HEAPSTEP];
    let report = graded(&folder, &[&["--points", "pop=1,peek=1"], &program[..]].concat());
    assert_eq!(outcome(&report), "fail peek missing");
    let report = graded(&folder, &[&["--checks", "peek"], &program[..]].concat());
    assert_eq!(report["message"], "the program printed nothing for `peek`");
}
