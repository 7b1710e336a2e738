//! A verdict, told plainly.

use std::fmt::{self, Write};

use itertools::Itertools;
use strum::VariantArray;
use textwrap::{Options, WordSplitter};

use super::Convention;
use super::bug::Bug;
use super::call::{Call, Crash, Value, listed};
use super::check::{Checks, Outcome};
use super::handin::Student;
use super::judge::{Case, Fault};
use super::shrink::Witness;
use crate::common::cells::{clip, printable};
use crate::common::item::Item;
use crate::common::named::Named;
use crate::common::sentence::{Sentence, quoted};
use crate::common::text::{counted, grouped, series};
use crate::course::export::text_tree;
use crate::engine::Heap;

use crate::scene::HeapPanel;

/// A larger heap is too wide to draw.
const DRAWN: usize = 15;

pub struct GradeReport {
    pub name: String,
    pub student: Student,
    pub assumed: Vec<String>,
    pub checks: Checks,
    /// What is worth saying, and fails nobody.
    pub remarks: Vec<String>,
    pub verdict: Verdict,
}

pub enum Verdict {
    Pass {
        calls: usize,
    },
    Fail(Box<Failure>),
    /// It could not be graded, for this cause.
    Error(String),
}

pub struct Failure {
    pub(super) convention: Convention,
    pub(super) witness: Witness,
    pub(super) bug: Option<Bug>,
    /// The student's line that an exception or a hang is on.
    pub(super) quote: Option<String>,
    /// The student's own code on the shrunk calls, if it could be recorded.
    pub(super) replay: Option<Replay>,
}

pub struct Replay {
    pub source: String,
    /// Each as the `ran` block of a lesson.
    pub calls: Vec<String>,
    /// The number and the text of the line at which the last call parts from every right one.
    pub parting: Option<(usize, String)>,
}

impl GradeReport {
    pub(super) fn new(name: String, student: Student) -> Self {
        let (assumed, checks, remarks) = Default::default();
        Self { name, student, assumed, checks, remarks, verdict: Verdict::Pass { calls: 0 } }
    }

    /// `Passed: insert and pop. Not checked: build.`
    fn checks_in_words(&self) -> String {
        let group = |&outcome: &Outcome| {
            let names =
                self.checks.all().filter(|found| found.1 == outcome).map(|(check, _)| check.name());
            let names = Some(series(names, "and")).filter(|names| !names.is_empty())?;
            Some(format!("{}: {names}.", Sentence::from(outcome.name()).capitalized()))
        };
        Outcome::VARIANTS.iter().rev().filter_map(group).join(" ")
    }

    pub fn word(&self) -> &'static str {
        match self.verdict {
            Verdict::Pass { .. } => "pass",
            Verdict::Fail(_) => "fail",
            Verdict::Error(_) => "error",
        }
    }

    pub fn failure(&self) -> Option<&Failure> {
        if let Verdict::Fail(failure) = &self.verdict { Some(failure) } else { None }
    }

    pub fn mistake(&self) -> Option<&'static str> {
        self.failure()?.bug.map(Bug::name)
    }

    /// What happened, in a sentence or for an error in a few lines.
    pub fn summary(&self) -> String {
        match &self.verdict {
            &Verdict::Pass { calls } => format!("All {} operations were right.", grouped(calls)),
            Verdict::Fail(failure) => failure.summary(),
            Verdict::Error(cause) => {
                cause.lines().map(|line| printable(&clip(line, 300))).join("\n")
            }
        }
    }
}

impl fmt::Display for GradeReport {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut body = self.summary() + "\n";
        if let Some(failure) = self.failure() {
            failure.explain(&mut body)?;
        }
        let checks = (!matches!(self.verdict, Verdict::Error(_))).then(|| self.checks_in_words());
        let assumed =
            (!self.assumed.is_empty()).then(|| format!("Assumed: {}.", self.assumed.join("; ")));
        for paragraph in self.remarks.iter().chain(&checks).chain(&assumed) {
            let whole_words = Options::new(76).word_splitter(WordSplitter::NoHyphenation);
            writeln!(body, "{}", textwrap::fill(&printable(paragraph), whole_words))?;
        }
        let mistake = self.mistake().map(|name| format!(" ({name})")).unwrap_or_default();
        write!(f, "{}: {}{mistake}\n{}", self.name, self.word(), textwrap::indent(&body, "  "))
    }
}

impl Failure {
    /// The shrunk calls, a line each.
    pub fn script(&self) -> String {
        self.witness.calls.iter().map(Call::script).join("")
    }

    pub fn parting(&self) -> Option<&(usize, String)> {
        self.replay.as_ref()?.parting.as_ref()
    }

    pub(super) fn case(&self) -> &Case {
        &self.witness.case
    }

    pub(super) fn summary(&self) -> String {
        let mut calls = self.witness.calls.clone();
        let needs_negative = calls.iter_mut().flat_map(Call::keys_mut).any(|key| *key < 0);
        let advice = "\nThis takes a negative key; if the heap need not hold those, grade it with --keys 0..1000.";
        match self.bug {
            Some(Bug::SortedList) => {
                "This keeps its array sorted, so it is a sorted list and not a heap.".into()
            }
            _ => self.fault_in_words() + if needs_negative { advice } else { "" },
        }
    }

    fn fault_in_words(&self) -> String {
        let answer =
            |given: &Option<Value>| given.as_ref().map_or("nothing".into(), Value::to_string);
        let (case, settings) = (self.case(), self.convention.settings);
        let call = quoted(&case.call.to_string());
        let after = case.keys_after().unwrap_or_default();
        let slot = |at: usize| format!("{} in slot {}", after[at], settings.index(at));
        let place =
            |stop: &Crash| stop.line.map(|line| format!(" on line {line}")).unwrap_or_default();
        let words = match &case.fault {
            None => String::new(),
            Some(Fault::Stopped(stop)) => match stop.cause() {
                Some(text) => format!("{call} stops{} with: {text}", place(stop)),
                None => format!("{call} hangs{}.", place(stop)),
            },
            Some(Fault::WrongAnswer { given, right }) => format!(
                "{call} gives {} for a heap of {}, and should give {right}.",
                answer(given),
                counted(case.before.len(), "item")
            ),
            Some(Fault::NotSorted { given }) => format!(
                "{call} gives {}, which is not those keys in order.",
                clip(&listed(given), 80)
            ),
            Some(Fault::Slow { compares }) => format!(
                "`{}` makes about {compares} comparisons in a heap of {} items, which is O(n). A sift makes O(log n).",
                case.call.check().name(),
                case.before.len()
            ),
            Some(Fault::WrongKey { given }) => {
                let given = answer(given);
                format!(
                    "{call} gives {given}, but the {} key is {}.",
                    settings.direction.best(),
                    case.before[0]
                )
            }
            Some(Fault::KeysChanged) => format!("After {call} the array {}.", self.changed_keys()),
            &Some(Fault::Order { child }) => format!(
                "After {call}, {} is {} than its parent, {}.",
                slot(child),
                settings.direction.better(),
                slot(settings.arity.parent(child).unwrap_or(0))
            ),
            Some(Fault::ManyPaths { changed }) => format!(
                "{call} changes slots {}, but a heap changes only one path from the root.",
                clip(&series(changed.iter().map(|&at| settings.index(at)), "and"), 40)
            ),
        };
        words.lines().map(printable).join("\n")
    }

    /// `has lost 3, and has gained 5`.
    fn changed_keys(&self) -> String {
        let keys = self.case().lost_and_gained(&self.convention);
        let [lost, gained] = keys.map(|keys| clip(&series(keys, "and"), 40).into_owned());
        if gained.is_empty() {
            format!("has lost {lost}")
        } else {
            format!("has lost {lost}, and has gained {gained}")
        }
    }

    fn explain(&self, out: &mut String) -> fmt::Result {
        let (case, calls) = (self.case(), &self.witness.calls);
        if matches!(case.fault, Some(Fault::Slow { .. })) {
            return writeln!(out);
        }
        if let Some(line) = &self.quote {
            writeln!(out, "    {}", clip(line, 200))?;
        }
        if let Some((number, line)) = self.parting() {
            writeln!(out, "It first parts from a right heap at line {number}:\n    {line}")?;
        }
        writeln!(out, "\nIt takes {} on a new heap:", counted(calls.len(), "call"))?;
        let list = calls.iter().map(Call::to_string).join(", ").replace("t ", "t\u{a0}");
        writeln!(
            out,
            "{}\n",
            textwrap::indent(&textwrap::fill(&list, 72), "    ").replace('\u{a0}', " ")
        )?;
        if matches!(case.call, Call::Sort(..)) {
            return Ok(());
        }
        if self.convention.view.is_some() && !matches!(case.call, Call::Build(_)) {
            writeln!(out, "Your array before the last: {:?}", case.before)?;
        }
        if matches!(case.call, Call::Peek | Call::Size | Call::IsEmpty)
            && case.after.as_ref().is_none_or(|after| after.iter().flatten().eq(&case.before))
        {
            return writeln!(out);
        }
        if let Some(after) = &case.after {
            writeln!(out, "Your array after it:        {}", listed(after))?;
            out.extend(case.keys_after().map(|keys| self.tree(&keys)));
        }
        if self.convention.view.is_some() {
            let right = case.right_result(&self.convention);
            writeln!(
                out,
                "A right result:             {right:?}\n{}",
                self.tree(&right).trim_end_matches('\n')
            )?;
        }
        match self.bug {
            Some(mistake) => writeln!(
                out,
                "\nEvery failure fits the mistake {}: {}.\n",
                mistake.name(),
                mistake.summary()
            ),
            None => writeln!(out),
        }
    }

    /// With an X on each edge that breaks heap order.
    fn tree(&self, keys: &[i64]) -> String {
        if !(2..=DRAWN).contains(&keys.len()) {
            return String::new();
        }
        let heap = Heap::new(
            self.convention.settings.into(),
            keys.iter().copied().map(Item::from).collect(),
        );
        let mut panel = HeapPanel::still(&heap);
        panel.shows_broken = true;
        format!("\n{}\n", textwrap::indent(&text_tree::of_panel(&panel), "    "))
    }
}
