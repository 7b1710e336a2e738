//! Grading one heap: testing each of its methods, and explaining each failure.

use super::bug::Bug;
use super::check::{Check, CheckOutcome};
use super::failure::{Defect, Failure};
use super::judge::Case;
use super::report::{GradeReport, Verdict};
use super::shrink::{self, Witness};
use super::subject::{Explore, Graded, TestBench};
use super::survey::Survey;
use super::trials::Trials;
use super::{Convention, Requirements, cost, diagnosis, inputs, storage};
use crate::common::direction::Direction;
use crate::common::settings::{Base, Changes};
use crate::common::text::counted;

const UNSEEN: &str = "With no array to see, a wrong pop may come of a wrong insert. So insert is not \
    passed, and a method that goes wrong after either is not checked.";

/// Runs every check, records the outcomes in `report`, and returns the verdict. `likely` is the order to
/// assume if the heap's behaviour fits min and max equally well.
pub fn examine(
    subject: &mut impl Explore,
    rules: &Requirements,
    given: Changes,
    likely: Direction,
    report: &mut GradeReport,
) -> Graded<Verdict> {
    let mut bench = TestBench::new(subject, rules.keys);
    let mut survey = Survey::of(&mut bench, given, likely)?;
    let room = bench
        .room
        .map(|room| format!("it holds at most {}, so it is given no more", counted(room, "item")));
    report.assumed.extend(bench.subject.assumptions().into_iter().chain(room));
    report.assumed.extend(survey.convention.in_words());
    let bench = &mut bench.settled();

    if !rules.allows_library
        && let Some(library) = storage::library(bench)?
    {
        report.checks.note(Check::Insert, CheckOutcome::Failed);
        report.checks.note(Check::Pop, CheckOutcome::Failed);
        return Ok(Verdict::Fail(vec![(Check::Insert, Defect::Library(library))]));
    }
    let knows_base = given.base.is_some() || !bench.subject.is_program();
    let mut flaws = wrong_methods(bench, &mut survey, knows_base)?;
    let Survey { convention, trials, extras } = &survey;
    let mut tried = trials.tried(convention);
    let is_right = |flaws: &[(Check, Defect)], check| flaws.iter().all(|flaw| flaw.0 != check);
    let must_be_own = !rules.allows_library && !bench.has_hung;
    for &check in extras.checks.iter().filter(|_| must_be_own) {
        // The fifth test input is short enough for a heap that was created with its smallest capacity.
        let calls = bench.keys.fit(inputs::of(check, extras).swap_remove(4));
        let library = storage::queue_used(bench, &calls)?.filter(|_| is_right(&flaws, check));
        flaws.extend(library.map(|library| (check, Defect::Library(library))));
    }
    if rules.required().any(|check| check == Check::Grows)
        && tried.contains(&Check::Insert)
        && is_right(&flaws, Check::Insert)
    {
        let growth =
            storage::growth(bench, convention.settings.direction, is_right(&flaws, Check::Pop))?;
        flaws.extend(growth.map(|flaw| (Check::Grows, flaw)));
        tried.push(Check::Grows);
    }
    if convention.view.is_none() && !is_right(&flaws, Check::Pop) {
        report.remarks.push(UNSEEN.into());
    }
    if tried.contains(&Check::Build) && is_right(&flaws, Check::Build) {
        report.remarks.extend(cost::remark_on_build(bench, convention)?);
    }
    for check in tried {
        report.checks.note(check, CheckOutcome::Passed);
    }
    for &(check, _) in &flaws {
        report.checks.note(check, CheckOutcome::Failed);
    }
    Ok(if flaws.is_empty() {
        Verdict::Pass { calls: trials.calls() }
    } else {
        Verdict::Fail(flaws)
    })
}

/// Tries every method, and gives a small failing input for each that is wrong or slow.
fn wrong_methods(
    bench: &mut TestBench<'_>,
    survey: &mut Survey,
    knows_base: bool,
) -> Graded<Vec<(Check, Defect)>> {
    let Survey { convention, trials, extras } = survey;
    let can_time = trials.is_sound(convention) && bench.room.is_none();
    let slow = if can_time { cost::linear_calls(bench, convention)? } else { Vec::new() };
    trials.add(bench, extras)?;
    let mut found: Vec<_> =
        slow.into_iter().map(|slow| (slow.case.call.check(), slow, None)).collect();
    for (check, first) in trials.witnesses(convention) {
        let witness = shrink::shrink(bench, convention, first, trials.pace)?;
        // A named bug has to explain every failure, so only the first failure found is labelled with a bug.
        let bug =
            found.is_empty().then(|| name(trials, &witness, convention, knows_base)).flatten();
        found.push((check, witness, bug));
    }
    let flaw = |(check, witness, bug)| {
        let failure =
            Failure { convention: convention.clone(), witness, bug, quote: None, replay: None };
        (check, Defect::Wrong(failure.into()))
    };
    Ok(found.into_iter().map(flaw).collect())
}

/// Names the bug behind the failures. A program may count from 1 without printing slot 0, so unless
/// `knows_base`, 1-based indexing is tried too. `convention` gets the base under which a mistake fits.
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
    // Only this method's failures must fit the bug, since another method may show it in a different form.
    let is_alike =
        |case: &&Case| case.fault.is_some() && case.call.check() == witness.case.call.check();
    Bug::among(&cases.iter().filter(is_alike).collect::<Vec<_>>(), convention)
}
