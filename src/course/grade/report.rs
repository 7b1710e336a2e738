//! The result of grading one submission, and its text for a person to read.

use std::fmt::{self, Write};

use itertools::Itertools;
use rust_decimal::Decimal;
use strum::VariantArray;
use textwrap::{Options, WordSplitter};

use super::check::{Check, CheckOutcome, Checks};
use super::failure::{Defect, Failure};
use super::points::Points;
use crate::common::cells::{clip, printable};
use crate::common::named::Named;
use crate::common::sentence::Sentence;
use crate::common::text::{grouped, series};
use crate::course::origin::Author;

pub struct GradeReport {
    pub name: String,
    pub student: Author,
    pub assumed: Vec<String>,
    /// The public methods that were not matched to any check.
    pub unrecognised: Vec<String>,
    pub checks: Checks,
    pub points: Option<Points>,
    /// Notes for the reader that do not affect the verdict.
    pub remarks: Vec<String>,
    pub verdict: Verdict,
}

pub enum Verdict {
    Pass {
        calls: usize,
    },
    /// Each failed check with its cause, the most informative first.
    Fail(Vec<(Check, Defect)>),
    /// The submission could not be graded, for this reason.
    Error(String),
}

impl GradeReport {
    pub(super) fn new(name: String, student: Author, points: Option<Points>) -> Self {
        let (assumed, unrecognised, checks, remarks) = Default::default();
        let verdict = Verdict::Pass { calls: 0 };
        Self { name, student, assumed, unrecognised, checks, points, remarks, verdict }
    }

    /// The points earned: 1 or 0 if `--points` was not given. `None` if the submission could not be graded.
    pub fn score(&self) -> Option<Decimal> {
        match (&self.verdict, &self.points) {
            (Verdict::Error(_), _) => None,
            (_, Some(points)) => Some(
                points.earned(&self.checks).map(|share| share.earned).sum::<Decimal>().normalize(),
            ),
            (verdict, None) => Some(u8::from(matches!(verdict, Verdict::Pass { .. })).into()),
        }
    }

    pub fn max_score(&self) -> Decimal {
        self.points.as_ref().map_or(Decimal::ONE, Points::total)
    }

    /// The score as text, such as `Score: 3 of 8 (insert 3 of 3, pop 0 of 5).`
    fn score_in_words(&self) -> Option<String> {
        let shares = self.points.as_ref()?.earned(&self.checks);
        let shares = shares
            .map(|share| format!("{} {} of {}", share.check.name(), share.earned, share.worth));
        Some(format!("Score: {} of {} ({}).", self.score()?, self.max_score(), shares.format(", ")))
    }

    /// The checks grouped by outcome, such as `Passed: insert and pop. Not checked: build.`
    fn checks_in_words(&self) -> String {
        let group = |&outcome: &CheckOutcome| {
            let names =
                self.checks.all().filter(|found| found.1 == outcome).map(|(check, _)| check.name());
            let names = Some(series(names, "and")).filter(|names| !names.is_empty())?;
            Some(format!("{}: {names}.", Sentence::from(outcome.name()).capitalized()))
        };
        CheckOutcome::VARIANTS.iter().rev().filter_map(group).join(" ")
    }

    pub fn word(&self) -> &'static str {
        match self.verdict {
            Verdict::Pass { .. } => "pass",
            Verdict::Fail(_) => "fail",
            Verdict::Error(_) => "error",
        }
    }

    pub fn flaws(&self) -> &[(Check, Defect)] {
        if let Verdict::Fail(flaws) = &self.verdict { flaws } else { &[] }
    }

    /// The first failed check's details, if it has a failing input to show.
    pub fn failure(&self) -> Option<&Failure> {
        if let (_, Defect::Wrong(failure)) = self.flaws().first()? { Some(failure) } else { None }
    }

    pub fn mistake(&self) -> Option<&'static str> {
        self.failure()?.bug.map(Named::name)
    }

    /// The verdict in brief: that every call was right, the first failure, or why grading was impossible.
    pub fn summary(&self) -> String {
        match &self.verdict {
            &Verdict::Pass { calls } => format!("All {} operations were right.", grouped(calls)),
            Verdict::Fail(flaws) => flaws[0].1.summary(flaws[0].0),
            Verdict::Error(cause) => {
                cause.lines().map(|line| printable(&clip(line, 300))).join("\n")
            }
        }
    }
}

impl fmt::Display for GradeReport {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut body = if self.flaws().is_empty() { self.summary() + "\n" } else { String::new() };
        for (check, flaw) in self.flaws() {
            writeln!(body, "{}", flaw.summary(*check))?;
            if let Defect::Wrong(failure) = flaw {
                failure.explain(&mut body)?;
            } else {
                writeln!(body)?;
            }
        }
        let checks = (!matches!(self.verdict, Verdict::Error(_))).then(|| self.checks_in_words());
        let assumed =
            (!self.assumed.is_empty()).then(|| format!("Assumed: {}.", self.assumed.join("; ")));
        let names = series(self.unrecognised.iter().map(|name| format!("`{name}`")), "and");
        let unrecognised = (!names.is_empty())
            .then(|| format!("Public methods that were not recognised: {names}."));
        let closing = [checks, self.score_in_words(), assumed, unrecognised];
        for paragraph in self.remarks.iter().chain(closing.iter().flatten()) {
            let whole_words = Options::new(76).word_splitter(WordSplitter::NoHyphenation);
            writeln!(body, "{}", textwrap::fill(&printable(paragraph), whole_words))?;
        }
        let mistake = self.mistake().map(|name| format!(" ({name})")).unwrap_or_default();
        write!(f, "{}: {}{mistake}\n{}", self.name, self.word(), textwrap::indent(&body, "  "))
    }
}
