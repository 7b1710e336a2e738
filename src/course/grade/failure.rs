//! What is wrong with one method of a student's heap, and the text that explains it.

use std::fmt::{self, Write};

use itertools::Itertools;

use super::bug::Bug;
use super::call::{Crash, MethodCall, Value, keys_in, listed};
use super::judge::{self, Case, Fault};
use super::shrink::Witness;
use super::{Check, Convention};
use crate::common::cells::{clip, printable};
use crate::common::item::Item;
use crate::common::named::Named;
use crate::common::sentence::quoted;
use crate::common::text::{counted, grouped, series};
use crate::course::export::text_tree;
use crate::engine::Heap;
use crate::scene::{HeapPanel, changed_keys};

/// The most keys for which a report draws the tree. A larger heap is too wide.
const DRAWN: usize = 15;

/// Why a check has failed.
pub enum Defect {
    Wrong(Box<Failure>),
    /// `--points` requires the method, and it was not found or is only a stub.
    Missing,
    /// The named library, or library container, does the work in place of the student's code.
    Library(String),
    /// The heap refuses an insert once it holds this many items. The crash is `None` if it failed silently.
    Full(usize, Option<Crash>),
    /// The heap starts with an array of this many slots, too many for the growth check to fill.
    Oversized(usize),
}

impl Defect {
    pub fn summary(&self, check: Check) -> String {
        let name = check.name();
        match self {
            Self::Wrong(failure) => failure.summary(),
            Self::Missing => format!(
                "{name} is required, and could not be checked: it is missing, is not written yet, or has \
                 an unusual name. A teacher can give that name with --{name}."
            ),
            Self::Library(library) => format!(
                "{} is left to {}, and not written by hand. If the assignment allows that, add \
                 --allow-library.",
                if check.is_basic() { "The heap" } else { name },
                quoted(library)
            ),
            Self::Full(held, None) => format!(
                "The heap does not grow: after {} inserts, a pop does not give the best key, which came last.",
                grouped(*held)
            ),
            Self::Full(0, Some(stop)) => {
                format!(
                    "The heap does not grow: it stops when it is given many items.\n{}",
                    stop.in_words()
                )
            }
            Self::Full(held, Some(stop)) => format!(
                "The heap does not grow: it takes {}, and the next stops. It should make room.\n{}",
                counted(*held, "insert"),
                stop.in_words()
            ),
            Self::Oversized(slots) => format!(
                "The heap is not seen to grow, since it starts with an array of {} slots.",
                grouped(*slots)
            ),
        }
    }
}

pub struct Failure {
    pub(super) convention: Convention,
    pub(super) witness: Witness,
    pub(super) bug: Option<Bug>,
    /// The text of the student's source line on which the exception or the hang occurred.
    pub(super) quote: Option<String>,
    /// A line-by-line recording of the student's code on the minimized input, if one could be made.
    pub(super) replay: Option<Replay>,
}

pub struct Replay {
    pub source: String,
    /// Each recorded call as script text: a `ran` block that lists the lines executed.
    pub calls: Vec<String>,
    /// The line at which the last call first diverges from every correct implementation.
    pub parting: Option<Quote>,
    /// The line whose write first broke the order, or lost a key.
    pub breaking: Option<Quote>,
}

#[derive(Clone)]
pub struct Quote {
    pub number: usize,
    pub text: String,
}

impl Failure {
    /// The minimized failing input as a script, with one call on each line.
    pub fn script(&self) -> String {
        self.witness.calls.iter().map(MethodCall::script).join("")
    }

    pub fn parting(&self) -> Option<&Quote> {
        self.replay.as_ref()?.parting.as_ref()
    }

    pub fn breaking(&self) -> Option<&Quote> {
        self.replay.as_ref()?.breaking.as_ref()
    }

    pub(super) fn case(&self) -> &Case {
        &self.witness.case
    }

    pub(super) fn fault(&self) -> &Fault {
        self.case().fault.as_ref().expect("a witness ends in a call that fails")
    }

    pub(super) fn summary(&self) -> String {
        let needs_negative = keys_in(&self.witness.calls).iter().any(|&key| key < 0);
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
        let place =
            |stop: &Crash| stop.line.map(|line| format!(" on line {line}")).unwrap_or_default();
        let words = match self.fault() {
            Fault::Stopped(stop) => match stop.cause() {
                Some(text) => format!("{call} stops{} with: {text}", place(stop)),
                None => format!("{call} hangs{}.", place(stop)),
            },
            Fault::WrongAnswer { given, right } => format!(
                "{call} gives {} for a heap of {}, and should give {right}.",
                answer(given),
                counted(case.before.len(), "item")
            ),
            Fault::NotSorted { given } => format!(
                "{call} gives {}, which is not those keys in order.",
                clip(&listed(given), 80)
            ),
            Fault::Slow { compares } => format!(
                "`{}` makes about {compares} comparisons in a heap of {} items, which is O(n). A sift makes O(log n).",
                case.call.check().name(),
                case.before.len()
            ),
            Fault::WrongKey { given } => {
                let given = answer(given);
                format!(
                    "{call} gives {given}, but the {} key is {}.",
                    settings.direction.best(),
                    case.before[0]
                )
            }
            Fault::KeysChanged => {
                let [lost, gained] = case.lost_and_gained(&self.convention);
                format!("After {call} the array {}.", changed_keys(&lost, &gained))
            }
            &Fault::Order { child } => {
                let after =
                    case.keys_after().expect("order is judged only with every key in place");
                let slot = |at: usize| format!("{} in slot {}", after[at], settings.index(at));
                let parent = settings.arity.parent(child).expect("the root is never out of order");
                format!(
                    "After {call}, {} is {} than its parent, {}.",
                    slot(child),
                    settings.direction.better(),
                    slot(parent)
                )
            }
            Fault::ManyPaths { changed } => format!(
                "{call} changes slots {}, but a heap changes only one path from the root.",
                clip(&series(changed.iter().map(|&at| settings.index(at)), "and"), 40)
            ),
        };
        words.lines().map(printable).join("\n")
    }

    pub(super) fn explain(&self, out: &mut String) -> fmt::Result {
        let (case, calls) = (self.case(), &self.witness.calls);
        if matches!(self.fault(), Fault::Slow { .. }) {
            return writeln!(out);
        }
        if let Some(line) = &self.quote {
            writeln!(out, "    {}", clip(line, 200))?;
        }
        let breaking = self.breaking();
        let is_other = |line: &&Quote| breaking.is_none_or(|write| write.number != line.number);
        if let Some(Quote { number, text }) = self.parting().filter(is_other) {
            writeln!(out, "It first parts from a right heap at line {number}:\n    {text}")?;
        }
        if let Some(Quote { number, text }) = breaking {
            let harm = if case.fault == Some(Fault::KeysChanged) {
                "lost the key"
            } else {
                "first broke the order"
            };
            writeln!(out, "The write that {harm} is on line {number}:\n    {text}")?;
        }
        writeln!(out, "\nIt takes {} on a new heap:", counted(calls.len(), "call"))?;
        let list = calls.iter().map(MethodCall::to_string).join(", ").replace("t ", "t\u{a0}");
        writeln!(
            out,
            "{}\n",
            textwrap::indent(&textwrap::fill(&list, 72), "    ").replace('\u{a0}', " ")
        )?;
        if let MethodCall::Sort(keys, order) = &case.call {
            return writeln!(out, "A right result: {:?}\n", judge::sorted(keys, *order));
        }
        if self.convention.view.is_some() && !matches!(case.call, MethodCall::Build(_)) {
            writeln!(out, "Your array before the last: {:?}", case.before)?;
        }
        if matches!(case.call, MethodCall::Peek | MethodCall::Size | MethodCall::IsEmpty)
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

    /// Draws the keys as a text tree, with an X on each edge that breaks heap order.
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
