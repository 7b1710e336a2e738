//! From a subject to a verdict: try each of its methods, and explain the first failure.

use super::bug::Bug;
use super::check::{Check, Outcome};
use super::judge::Case;
use super::report::{Failure, GradeReport, Verdict};
use super::shrink::{self, Witness};
use super::subject::{Explore, Graded, TestBench};
use super::survey::Survey;
use super::trials::Trials;
use super::{Convention, Keys, cost, diagnosis};
use crate::common::direction::Direction;
use crate::common::settings::{Base, Changes};

/// Adds what it finds to the report, and gives the verdict. `likely` breaks a tie about the order.
pub fn examine(
    subject: &mut impl Explore,
    keys: Keys,
    given: Changes,
    likely: Direction,
    report: &mut GradeReport,
) -> Graded<Verdict> {
    let mut bench = TestBench::new(subject, keys);
    let Survey { mut convention, mut trials, extras } = Survey::of(&mut bench, given, likely)?;
    report.assumed.extend([bench.subject.assumptions(), convention.in_words()].concat());
    let bench = &mut bench.settled();

    let is_sound = trials.witness(&convention).is_none();
    let slow = if is_sound { cost::linear_calls(bench, &convention)? } else { Vec::new() };
    trials.add(bench, &extras)?;

    let mut checks = trials.checks(&convention);
    for witness in &slow {
        checks.note(witness.case.call.check(), Outcome::Failed);
    }
    if checks.all().any(|found| found == (Check::Build, Outcome::Passed)) {
        report.remarks.extend(cost::remark_on_build(bench, &convention)?);
    }
    checks.all().for_each(|(check, outcome)| report.checks.note(check, outcome));

    let (witness, bug) = match (slow.into_iter().next(), trials.witness(&convention)) {
        (None, None) => return Ok(Verdict::Pass { calls: trials.calls() }),
        (Some(slow), _) => (slow, None),
        (None, Some(first)) => {
            let witness = shrink::shrink(bench, &convention, first, trials.pace)?;
            let knows_base = given.base.is_some() || !bench.subject.is_program();
            let bug = name(&trials, &witness, &mut convention, knows_base);
            (witness, bug)
        }
    };
    Ok(Verdict::Fail(Box::new(Failure { convention, witness, bug, quote: None, replay: None })))
}

/// A program need not print its unused slot 0, so its base may be learned only from its mistake.
fn name(
    trials: &Trials,
    witness: &Witness,
    convention: &mut Convention,
    knows_base: bool,
) -> Option<Bug> {
    let sifts = |case: &Case| {
        !matches!(case.call.check(), Check::Peek | Check::Size | Check::IsEmpty | Check::Heapsort)
    };
    if !sifts(&witness.case) {
        return None;
    }
    if witness.case.call.check().is_basic() && trials.is_always_sorted(convention) {
        return Some(Bug::SortedList);
    }
    let mut cases = [trials.cases(convention), vec![witness.case.clone()]].concat();
    cases.retain(sifts);
    let base = convention.settings.base;
    let bases = if knows_base { vec![base] } else { vec![base, Base::One] };
    if let Some((mistake, base)) = diagnosis::name(&cases, convention.settings, &bases) {
        convention.settings.base = base;
        return Some(Bug::Mistake(mistake));
    }
    // Another method may have the same bug in a form of its own, and that is not held against the name.
    let is_alike =
        |case: &&Case| case.fault.is_some() && case.call.check() == witness.case.call.check();
    Bug::among(&cases.iter().filter(is_alike).collect::<Vec<_>>(), convention)
}
