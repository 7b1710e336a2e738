//! Grading results in formats for other programs: JSON, CSV and Gradescope.

use itertools::Itertools;
use rust_decimal::Decimal;
use rust_decimal::prelude::ToPrimitive;
use serde_json::{Value, json};
use strum::VariantArray;

use super::check::{Check, CheckOutcome};
use super::failure::{Defect, Failure};
use super::judge::Fault;
use super::{GradeReport, Verdict};
use crate::common::named::Named;
use crate::course::spreadsheet;

pub fn json(report: &GradeReport) -> Value {
    let failure = report.failure();
    let case = failure.map(Failure::case);
    let seen = failure.filter(|failure| failure.convention.view.is_some());
    json!({
        "submission": report.name,
        "verdict": report.word(),
        "mistake": report.mistake(),
        "script": failure.map(Failure::script),
        "message": report.summary(),
        "assumed": report.assumed,
        "checks": report.checks.all().map(|(check, outcome)| (check.name(), outcome.name())).collect::<Value>(),
        "remarks": report.remarks,
        "student": report.student.name,
        "id": report.student.id,
        "late": report.student.is_late,
        "score": report.score().map(number),
        "max_score": number(report.max_score()),
        "unrecognised": report.unrecognised,
        "failures": report.flaws().iter().map(|(check, flaw)| json!({
            "check": check.name(),
            "fault": kind(flaw),
            "message": flaw.summary(*check),
            "script": if let Defect::Wrong(failure) = flaw { Some(failure.script()) } else { None },
        })).collect::<Value>(),
        "fault": report.flaws().first().map(|(_, flaw)| kind(flaw)),
        "line": if let Some(Fault::Stopped(stop)) = failure.map(Failure::fault) { stop.line } else { None },
        "parting_line": failure.and_then(Failure::parting).map(|line| line.number),
        "breaking_line": failure.and_then(Failure::breaking).map(|line| line.number),
        "order": failure.map(|failure| failure.convention.settings.direction.name()),
        "before": seen.map(|failure| &failure.case().before),
        "after": case.map(|case| &case.after),
        "right": seen.map(|failure| failure.case().right_result(&failure.convention)),
    })
}

fn kind(flaw: &Defect) -> &'static str {
    match flaw {
        Defect::Missing => "missing",
        Defect::Library(_) => "library",
        Defect::Full(..) | Defect::Oversized(_) => "full",
        Defect::Wrong(failure) => match failure.fault() {
            Fault::Stopped(stop) if stop.exception.is_none() => "hang",
            Fault::Stopped(_) => "exception",
            fault => fault.into(),
        },
    }
}

/// Converts points to JSON, writing a whole number as `3` and not `3.0`.
fn number(points: Decimal) -> Value {
    if points.is_integer() { points.to_u64().into() } else { points.to_f64().into() }
}

/// The reports as CSV, with a row for each. `reports` must not be empty.
pub fn csv(reports: &[GradeReport]) -> String {
    let heading = cells(&reports[0]).into_iter().map(|(heading, _)| heading.into()).collect_vec();
    let row = |report| cells(report).into_iter().map(|(_, cell)| cell).collect_vec();
    spreadsheet::write([heading].into_iter().chain(reports.iter().map(row)))
}

/// A submission's row, with the heading of each cell.
fn cells(report: &GradeReport) -> Vec<(&'static str, String)> {
    let script = report.failure().map(Failure::script).unwrap_or_default();
    let outcome = |check: Check| (check.name(), report.checks.of(check).name().into());
    let mut cells = vec![
        ("submission", report.name.clone()),
        ("verdict", report.word().into()),
        ("mistake", report.mistake().unwrap_or_default().into()),
        ("script", script.trim_end().replace('\n', "; ")),
        ("message", report.summary().replace('\n', " ")),
        ("assumed", report.assumed.join("; ")),
        ("student", report.student.name.clone()),
        ("id", report.student.id.clone()),
        ("late", if report.student.is_late { "yes" } else { "no" }.into()),
    ];
    // The `grows` column comes after `remarks`, so that the columns before it keep their positions.
    cells.extend(
        Check::VARIANTS.iter().copied().filter(|&check| check != Check::Grows).map(outcome),
    );
    cells.extend([
        ("remarks", report.remarks.join(" ")),
        outcome(Check::Grows),
        ("score", report.score().map(|score| score.to_string()).unwrap_or_default()),
        ("max_score", report.max_score().to_string()),
    ]);
    cells
}

/// Gradescope's results file: a test for each submission, then one for each method. The methods carry the
/// score if `--points` was given, and otherwise the submission does. Output is marked as plain text, so that
/// Gradescope interprets no markup in it.
pub fn gradescope(reports: &[GradeReport]) -> String {
    let test =
        |name: String, output: String, outcome: CheckOutcome, points: Option<[Decimal; 2]>| {
            let mut test = json!({
                "name": name,
                "name_format": "text",
                "output": output,
                "output_format": "text",
                "visibility": "visible",
            });
            if outcome != CheckOutcome::NotChecked {
                test["status"] = outcome.name().into();
            }
            if let Some(points) = points {
                [test["score"], test["max_score"]] = points.map(number);
            }
            test
        };
    let score = |report: &GradeReport| report.score().unwrap_or_default();
    let mut tests = Vec::new();
    for report in reports {
        let outcome = if matches!(report.verdict, Verdict::Pass { .. }) {
            CheckOutcome::Passed
        } else {
            CheckOutcome::Failed
        };
        let points = report.points.is_none().then(|| [score(report), Decimal::ONE]);
        tests.push(test(report.name.clone(), report.to_string(), outcome, points));
    }
    for report in reports {
        for (check, outcome) in report.checks.all() {
            let mut shares = report.points.iter().flat_map(|points| points.earned(&report.checks));
            let points =
                shares.find(|share| share.check == check).map(|share| [share.earned, share.worth]);
            let flaw = report.flaws().iter().find(|flaw| flaw.0 == check);
            let output = flaw.map_or(outcome.name().into(), |(_, flaw)| flaw.summary(check));
            tests.push(test(format!("{}: {}", report.name, check.name()), output, outcome, points));
        }
    }
    format!("{:#}\n", json!({"score": number(reports.iter().map(score).sum()), "tests": tests}))
}
