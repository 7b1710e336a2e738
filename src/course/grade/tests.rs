//! Heaps in memory stand in for students here. `tests/program/grade.rs` runs real programs.

use itertools::{Itertools, iproduct};
use strum::VariantArray;

use super::call::{CallResult, Crash, MethodCall, Transcript, Value};
use super::subject::{Explore, Extras, Graded, Subject, Timeout};
use super::wrong_heap::WrongHeap;
use super::{Check, GradeReport, Requirements, Verdict, examine};
use crate::common::direction::Direction;
use crate::common::named::Named;
use crate::common::settings::Changes;
use crate::heap::array::{ArrayHeap, Library, Method, Mistake};
use crate::testing::output;

struct Author {
    direction: Direction,
    /// For inserts, and for the rest.
    methods: [Method; 2],
    shows_array: bool,
    /// How many runs seem to hang unless they are given long.
    stalls: usize,
}

impl Author {
    fn new(direction: Direction, method: Method) -> Self {
        Self { direction, methods: [method; 2], shows_array: true, stalls: 0 }
    }

    fn mistaken(mistake: Mistake) -> Self {
        Self::new(
            Direction::Min,
            Method { mistake: Some(mistake), counts_from_zero: true, ..Method::default() },
        )
    }

    fn report(self) -> GradeReport {
        report_on(self)
    }
}

fn report_on(mut subject: impl Explore) -> GradeReport {
    let mut report = GradeReport::new("heap.py".into(), super::Author::default(), None);
    let verdict = examine(
        &mut subject,
        &Requirements::default(),
        Changes::default(),
        Direction::Max,
        &mut report,
    )
    .unwrap();
    GradeReport { verdict, ..report }
}

impl Explore for Author {
    fn extras(&mut self) -> Graded<Extras> {
        let checks = if self.shows_array { vec![Check::Build, Check::Delete] } else { Vec::new() };
        Ok(Extras { checks, deletes_one_copy: true, ..Extras::default() })
    }
}

impl Subject for Author {
    fn run(&mut self, calls: &[MethodCall], timeout: Timeout) -> Graded<Transcript> {
        if timeout == Timeout::Short && self.stalls > 0 {
            self.stalls -= 1;
            return Ok(Transcript { replies: Vec::new(), stop: Some(Crash::HANG) });
        }
        let mut keys = Vec::new();
        let reply = |call: &MethodCall| {
            let value = keys.first().copied().filter(|_| *call == MethodCall::Pop).map(Value::Key);
            let at = keys.iter().rposition(|&key| *call == MethodCall::Delete(key)).unwrap_or(0);
            let start = if let MethodCall::Build(all) = call { all.clone() } else { keys.clone() };
            let method = self.methods[usize::from(!matches!(call, MethodCall::Insert(_)))];
            let mut heap = ArrayHeap::new(start, self.direction, method);
            call.make(&mut heap, at, |key| key);
            keys = heap.items().into();
            let unused = (!method.counts_from_zero).then_some(None);
            let slots = unused.into_iter().chain(keys.iter().copied().map(Some)).collect();
            CallResult {
                value,
                arrays: self.shows_array.then(|| ("heap".into(), slots)).into_iter().collect(),
                ..CallResult::default()
            }
        };
        Ok(Transcript { replies: calls.iter().map(reply).collect(), stop: None })
    }

    fn is_program(&self) -> bool {
        false
    }
}

#[test]
fn every_library_passes_in_both_orders() {
    for (&library, &direction) in iproduct!(Library::VARIANTS, Direction::VARIANTS) {
        let report = Author::new(direction, Method { library, ..Method::default() }).report();
        assert!(matches!(report.verdict, Verdict::Pass { .. }), "{report}");
    }
}

#[test]
fn every_mistake_is_named_and_its_lesson_ends_on_the_students_array() {
    for (&mistake, (is_min, root)) in iproduct!(Mistake::VARIANTS, [(true, 0), (false, 1)]) {
        let report = report_on(WrongHeap::new(mistake, is_min, root));
        assert_eq!(report.mistake(), Some(mistake.name()), "{report}");
        let (failure, lesson) = (report.failure().unwrap(), report.lesson().unwrap());
        assert!(failure.witness.calls.len() <= 8 && lesson.contains("\nmistake "), "{report}");
        let printed = output(lesson + "print");
        let [check, array] = printed.lines().tail(2).collect_array().unwrap();
        assert!(check.starts_with("invalid"), "{report}");
        assert_eq!(array, format!("{:?}", failure.case().keys_after().unwrap()));
    }
}

#[test]
fn two_mistakes_are_not_named_as_one() {
    for (first, second) in
        [(Mistake::WrongParent, Mistake::LeftChild), (Mistake::OneSwap, Mistake::SkipsLast)]
    {
        let methods = [first, second].map(|mistake| Author::mistaken(mistake).methods[0]);
        let report = Author { methods, ..Author::mistaken(first) }.report();
        assert_eq!((report.word(), report.mistake()), ("fail", None), "{report}");
    }
}

#[test]
fn with_no_array_the_pops_show_a_wrong_parent() {
    let report = Author { shows_array: false, ..Author::mistaken(Mistake::WrongParent) }.report();
    assert!(report.summary().starts_with("`pop` gives") && report.mistake().is_none(), "{report}");
    assert!(report.to_string().contains("only the pops"));
    assert!(!output(report.lesson().unwrap()).is_empty());
}

#[test]
fn a_busy_machine_fails_nobody() {
    let student = Author { stalls: 5, ..Author::new(Direction::Min, Method::default()) };
    assert_eq!(student.report().word(), "pass");
}

#[test]
fn a_failure_is_told_plainly() {
    insta::assert_snapshot!(Author::mistaken(Mistake::WrongParent).report());
}
