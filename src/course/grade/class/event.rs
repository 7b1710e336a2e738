//! What a driver reports while it traces a call.

use std::collections::BTreeMap;

use serde::Deserialize;

use crate::course::grade::call::Slots;

/// The state just before a line runs, or at a return. The last event of a call has no frames.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default)]
pub struct TraceEvent {
    pub is_return: bool,
    /// How many functions of the student's file are running.
    pub depth: usize,
    /// The innermost stack frames, starting with the function that the event is in.
    pub frames: Vec<StackFrame>,
    /// `None` if it cannot be seen just now.
    pub array: Option<Slots>,
    /// The list that the call was given.
    pub given: Option<Slots>,
    /// The heap's integer fields that were asked for, by their paths.
    pub fields: BTreeMap<String, i64>,
}

#[derive(Clone, Debug, Deserialize)]
pub struct StackFrame {
    pub function: String,
    /// The line of its heading, or of its first statement.
    pub start: usize,
    pub line: usize,
    pub numbers: Vec<Number>,
}

/// An integer variable.
#[derive(Clone, Debug, Deserialize)]
pub struct Number {
    pub name: String,
    pub value: i64,
    pub is_parameter: bool,
}

impl TraceEvent {
    /// The frame at this call depth, where 1 is the outermost, if that function is still running.
    pub fn frame_at(&self, depth: usize) -> Option<&StackFrame> {
        self.frames.get(self.depth.checked_sub(depth)?)
    }
}
