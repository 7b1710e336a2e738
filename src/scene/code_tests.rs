//! Which listing is shown, and which of its lines is lit.

use itertools::Itertools;

use super::{Code, Scene};
use crate::testing::{assert_prints, assert_refused, timeline};

/// The line that is lit at each step of a script's last line, with the markers by their positions.
fn lit_lines(script: &str) -> Vec<String> {
    let mut timeline = timeline(script);
    timeline.end();
    timeline.back_a_line();
    let mut lit = Vec::new();
    while timeline.forward() {
        let Code { lines, current, markers, .. } = Scene::of(&timeline).code().unwrap().clone();
        let markers = markers.iter().map(|(name, at)| format!(" {name}@{at}")).join("");
        lit.push(format!("{}{markers}", current.map_or("", |nth| lines[nth].trim())));
    }
    lit
}

#[test]
fn an_own_listing_lights_the_line_of_each_cue_and_hides_the_cues() {
    let listing =
        "code\nswim(k):\n  while less(k/2, k):  # @compare-up\n    exch(k/2, k)  // @swap-up\nend";
    assert_eq!(
        lit_lines(&format!("{listing}\nload 9 2 5 1\ninsert 3")),
        [
            "",
            "while less(k/2, k): k@4",
            "exch(k/2, k) k@4",
            "while less(k/2, k): k@1",
            "while less(k/2, k): k@1"
        ]
    );
}

#[test]
fn a_built_in_listing_marks_its_variables() {
    assert_eq!(
        lit_lines("code java\nnew min base 0\nload 1 5 2 7\npop")[2..5],
        [
            "a[child+1] < a[child]) i@0",
            "if (a[child] >= a[i]) break; i@0 child@2",
            "swap(i, child); i@0 child@2"
        ]
    );
}

#[test]
fn where_no_listing_is_true_the_pseudocode_says_so() {
    for (start, is_true) in [
        ("new min base 0", true),
        ("new skew", false),
        ("new like python", false),
        ("new arity 3", false),
        ("new fifo", false),
        ("mistake one-swap", false),
    ] {
        let mut timeline = timeline(&format!("code python\n{start}\ninsert 1 2"));
        timeline.end();
        let code = Scene::of(&timeline).code().unwrap().clone();
        assert_eq!(
            (code.notice.is_none(), code.lines[0].starts_with("def")),
            (is_true, is_true),
            "{start}"
        );
    }
}

#[test]
fn bad_listings_and_recordings_are_refused_and_older_files_open() {
    assert_refused(&[
        ("new\ncode\nf(k): # @swap-upp\nend", "did you mean `@swap-up`?"),
        ("new\ncode ruby", "python, java, c++"),
        ("new\nran pop\n{\"array\":[1],\"size\":2}\nend", "slots"),
        ("new\nran pop\n{print(1)\nend", "watch -o"),
    ]);
    assert_prints(&[
        ("Code / insert 1 2 / print", "[2, 1]"),
        ("Code for week 3 / insert 1 2 / print", "[2, 1]"),
        (r#"new / ran pop / {"array":[4,9,7],"size":2,"output":"1"} / end / print"#, "1 / [4, 9]"),
    ]);
}

#[test]
fn an_own_function_is_lit_only_while_its_operation_runs() {
    let listing = "code
class Heap:
  def add(x):
    a.append(x)  # @place
    while up: swap  # @swap-up
  def poll():
    x = a[0]  # @take
    a[0] = a.pop()  # @move
  def build():
    for i in parents: sink(i)  # @begin
  def sink(i):
    while down: swap  # @swap-down
  def sort():
    swap root, last  # @extract
end
load 9 7 8 3 4";
    for (command, wanted) in [
        ("insert 10", &["a.append(x)", "while up: swap"][..]),
        ("pop", &["x = a[0]", "a[0] = a.pop()", "while down: swap i@0"]),
        ("replace 5", &["while down: swap i@0"]),
        ("delete 9", &["while down: swap i@0"]),
        ("update 3 10", &[]),
        ("siftdown 9", &[]),
        ("swap 9 4", &[]),
        ("heapify", &["for i in parents: sink(i)"]),
        ("set binomial\nupdate 3 10", &[]),
    ] {
        let lit = lit_lines(&format!("{listing}\n{command}"));
        let lit = lit.iter().filter(|line| !line.is_empty());
        let lit = lit.map(|line| line.split(" x@").next().unwrap()).dedup().collect_vec();
        assert_eq!(lit, wanted, "{command}");
    }
}

#[test]
fn a_cue_on_two_lines_lights_neither() {
    let listing = "code\nsink(i):\n  if left: swap # @swap-down\n  else: swap # @swap-down\nend";
    assert!(lit_lines(&format!("{listing}\nload 9 2 5 1\npop")).iter().all(String::is_empty));
}

#[test]
fn a_line_that_is_lit_by_its_number_stands_for_one_operation() {
    let lit = |script: String| lit_lines(&script).into_iter().dedup().collect_vec();
    let plain = "code\npush(h, 1)\npop(h)\nend\nload 5\ncode line 1\ninsert 1";
    assert_eq!(lit(plain.into()), ["push(h, 1)"]);
    assert_eq!(lit(format!("{plain}\npop")), [""]);
    let cued = "code\nadd():\n  grow\n  put # @place\nend\nload 5\ncode line 2\ninsert 1";
    assert_eq!(lit(cued.into()), ["put", ""]);
}

#[test]
fn between_operations_the_listing_is_the_one_that_the_lesson_is_about() {
    let lines = [
        ("code clrs", "MAX-HEAPIFY"),
        ("load 1 9 8", "MAX-HEAPIFY"),
        ("siftdown 1", "MAX-HEAPIFY"),
        ("say That took one swap.", "MAX-HEAPIFY"),
        ("say Now a whole array.", "MAX-HEAPIFY"),
        ("load 1 2 3 4", "BUILD-MAX-HEAP"),
        ("highlight leaves", "BUILD-MAX-HEAP"),
        ("heapify", "BUILD-MAX-HEAP"),
        ("counts", "BUILD-MAX-HEAP"),
        ("say Take the largest.", "MAX-HEAP-EXTRACT-MAX"),
        ("ask", "MAX-HEAP-EXTRACT-MAX"),
        ("pop", "MAX-HEAP-EXTRACT-MAX"),
        ("print", "MAX-HEAP-EXTRACT-MAX"),
    ];
    let mut timeline = timeline(&lines.map(|(line, _)| line).join("\n"));
    while timeline.forward() {
        let (line, wanted) = lines[timeline.place().line - 1];
        let scene = Scene::of(&timeline);
        let code = scene.code().unwrap();
        assert_eq!(code.lines[0].split('(').next(), Some(wanted), "{line}");
        assert_eq!(code.current.is_some(), timeline.moment().unwrap().step().is_some(), "{line}");
    }
}
