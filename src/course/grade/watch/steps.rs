//! From a call's events to the steps of a lesson. An event comes before its line, and a step shows
//! what the line has left, so each step has the array of the event after its own.

use std::collections::BTreeSet;

use itertools::Itertools;

use super::sizing::Sizing;
use crate::common::cells::clip;
use crate::course::grade::class::event::{StackFrame, TraceEvent};
use crate::script::RecordedStep;

/// The most terminal cells of a source line that a step quotes.
const QUOTED_CELLS: usize = 120;
/// How many lines are searched, upwards from a function's first statement, for its heading.
const HEADING_LINES: usize = 6;

/// Turns one class's trace events into lesson steps.
pub struct EventReader {
    lines: Vec<String>,
    pub sizing: Sizing,
    /// The variables that the source uses as an index or an argument, and so may name a slot.
    subscripts: BTreeSet<String>,
    /// The variables that have been seen to hold a key, each with its function.
    key_holders: BTreeSet<(String, String)>,
}

impl EventReader {
    /// `trials` are the events of calls whose `keys` are far larger than any index.
    pub fn new(text: &str, sizing: Sizing, trials: &[TraceEvent], keys: &[i64]) -> Self {
        let frames = trials.iter().flat_map(|event| &event.frames);
        let variables =
            frames.flat_map(|frame| frame.numbers.iter().map(move |number| (frame, number)));
        let key_holders = variables
            .filter(|(_, number)| keys.contains(&number.value))
            .map(|(frame, number)| (frame.function.clone(), number.name.clone()));
        Self {
            lines: text.lines().map(String::from).collect(),
            sizing,
            subscripts: subscripts(text),
            key_holders: key_holders.collect(),
        }
    }

    /// The steps of a call that starts from `before`, and the state in which it ends, which has no line.
    pub fn steps(
        &self,
        events: &[TraceEvent],
        before: &RecordedStep,
    ) -> (Vec<RecordedStep>, RecordedStep) {
        let mut steps = Vec::new();
        let mut state = RecordedStep {
            array: before.array.clone(),
            size: before.size,
            ..RecordedStep::default()
        };
        // An endless call's last line has no event after it.
        for (event, next) in events.iter().zip(events.iter().skip(1).chain(events.last())) {
            let after = self.sizing.state(next, &state);
            // What changes after a return is the work of the line that made the call.
            let depth = event.depth - usize::from(event.is_return).min(event.depth);
            if let Some(frame) =
                event.frame_at(depth).filter(|_| !event.is_return || after != state)
            {
                let latest = next.frame_at(depth).filter(|later| later.start == frame.start);
                let step = RecordedStep { calls: calls(event, depth), ..after.clone() };
                steps.push(self.at_line(frame, latest.unwrap_or(frame), next, step));
            }
            state = after;
        }
        (steps, state)
    }

    /// The step with the line that `frame` is on, and the variables of `latest`.
    fn at_line(
        &self,
        frame: &StackFrame,
        latest: &StackFrame,
        next: &TraceEvent,
        step: RecordedStep,
    ) -> RecordedStep {
        let locals = latest.numbers.iter().map(|number| (number.name.clone(), number.value));
        let variables =
            locals.chain(self.sizing.variable(next)).unique_by(|(name, _)| name.clone());
        let (indices, numbers) = variables.partition(|(name, _)| {
            self.subscripts.contains(name)
                && !self.key_holders.contains(&(frame.function.clone(), name.clone()))
        });
        let mut heading = (1..=frame.start).rev().take(HEADING_LINES);
        let heading = heading.find(|&line| self.line(line).contains(&frame.function));
        RecordedStep {
            line: Some(frame.line),
            text: clip(self.line(frame.line), QUOTED_CELLS).into(),
            function: heading.or(Some(frame.start)),
            indices,
            numbers,
            ..step
        }
    }

    fn line(&self, number: usize) -> &str {
        number.checked_sub(1).and_then(|nth| self.lines.get(nth)).map_or("", |line| line.trim())
    }
}

/// The call stack down to `depth`, outermost first: `["pop()", "sink(1)", "sink(3)"]`.
fn calls(event: &TraceEvent, depth: usize) -> Vec<String> {
    let call = |frame: &StackFrame| {
        let arguments = frame.numbers.iter().filter(|number| number.is_parameter);
        format!("{}({})", frame.function, arguments.map(|number| number.value).join(", "))
    };
    let hidden = (event.depth > event.frames.len()).then(|| "…".into());
    hidden.into_iter().chain(event.frames[event.depth - depth..].iter().rev().map(call)).collect()
}

/// The names that stand alone between brackets, or as an argument.
fn subscripts(text: &str) -> BTreeSet<String> {
    let pieces = text.split(['[', '(', ',']).skip(1);
    let alone =
        pieces.filter_map(|piece| piece.split([']', ')']).next()?.trim().rsplit('.').next());
    alone
        .filter(|name| name.chars().all(|c| c.is_alphanumeric() || c == '_'))
        .map(String::from)
        .collect()
}
