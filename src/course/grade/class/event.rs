//! The events that the Python or Java driver reports while it traces a call of a student's method.

use std::collections::BTreeMap;

use serde::Deserialize;

use crate::course::grade::call::Slots;

/// The state just before a line runs, or at a return. The last event of a call has no frames.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default)]
pub struct TraceEvent {
    pub is_return: bool,
    /// The call stack's depth, counting only functions in the student's file.
    pub depth: usize,
    /// The innermost stack frames, starting with the function that the event is in.
    pub frames: Vec<StackFrame>,
    /// The heap's array, or `None` if it cannot be read at this point.
    pub array: Option<Slots>,
    /// The current contents of the list that was passed to the call as an argument.
    pub given: Option<Slots>,
    /// The values of the heap's requested integer fields, keyed by field path.
    pub fields: BTreeMap<String, i64>,
}

#[derive(Clone, Debug, Deserialize)]
pub struct StackFrame {
    pub function: String,
    /// The line number of the function's declaration, or of its first statement.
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
