//! Turning a call's trace events into lesson steps. An event is sent before its line runs, but a step shows
//! the state after the line, so each step takes its array from the next event.

use std::collections::BTreeSet;

use itertools::Itertools;

use super::sizing::Sizing;
use crate::common::cells::clip;
use crate::course::grade::class::event::{StackFrame, TraceEvent};
use crate::script::RecordedStep;

/// The most terminal cells of a source line that a step quotes.
const QUOTED_CELLS: usize = 120;
/// How many lines are searched, upwards from a function's first statement, for its declaration.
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
    /// `trials` are traces of calls made with `keys`, which exceed any index and so reveal the key variables.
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

    /// Converts a call's events to steps, starting from the state `before`. Also returns the final state.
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
        // The last event is paired with itself, since an endless call has no event after its last line.
        for (event, next) in events.iter().zip(events.iter().skip(1).chain(events.last())) {
            let after = self.sizing.state(next, &state);
            // A change seen just after a return belongs to the caller's line, one level up the stack.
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

    /// Adds to `step` the source line that `frame` is on, and the values of the variables in `latest`.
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

/// The variable names that the source uses as a whole subscript, as in `a[i]`, or as a whole argument.
fn subscripts(text: &str) -> BTreeSet<String> {
    let pieces = text.split(['[', '(', ',']).skip(1);
    let alone =
        pieces.filter_map(|piece| piece.split([']', ')']).next()?.trim().rsplit('.').next());
    alone
        .filter(|name| name.chars().all(|c| c.is_alphanumeric() || c == '_'))
        .map(String::from)
        .collect()
}
