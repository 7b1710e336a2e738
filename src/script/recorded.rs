//! `ran`: one call of a student's code, as `heapstep watch` has recorded it.
//!
//! ```text
//! ran insert 5
//! {"line":4,"text":"self.a.append(key)","array":[3,5],"size":2}
//! {"array":[3,5],"size":2}
//! end
//! ```
//!
//! Each line is a step, and the last tells how the call ended. Playing it runs no program.

use std::fmt;
use std::rc::Rc;

use serde::{Deserialize, Serialize};

#[derive(Debug)]
pub struct RecordedCall {
    /// The heapstep command that the call corresponds to, such as `insert 5`.
    pub command: Rc<str>,
    pub steps: Vec<RecordedStep>,
}

/// A line of the source that has run, with the array and the variables as it left them.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct RecordedStep {
    /// The source line, counting from 1. A call's final step has none, unless the call was stopped at a line.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub line: Option<usize>,
    #[serde(skip_serializing_if = "String::is_empty")]
    pub text: String,
    /// The source line on which the running function starts.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub function: Option<usize>,
    /// The array, root first. The slots after the first `size` are stale.
    pub array: Vec<Option<i64>>,
    pub size: usize,
    /// The calls that are under way, the outermost first.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub calls: Vec<String>,
    /// The local integer variables, split into those that index the array and the rest.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub indices: Vec<(String, i64)>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub numbers: Vec<(String, i64)>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub output: Option<String>,
    /// Why the call stopped without returning.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub stop: Option<String>,
}

impl RecordedCall {
    /// The step at which the call stopped, if it did not return.
    pub fn stop(&self) -> Option<&RecordedStep> {
        self.steps.last().filter(|last| last.stop.is_some())
    }
}

impl fmt::Display for RecordedCall {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "ran {}", self.command)?;
        for step in &self.steps {
            writeln!(f, "{}", serde_json::to_string(step).map_err(|_| fmt::Error)?)?;
        }
        f.write_str("end")
    }
}

impl RecordedStep {
    /// Replaces control characters, which JSON escapes can smuggle past the cleaning of the source text.
    pub fn cleaned(mut self) -> Self {
        let names = self.indices.iter_mut().chain(&mut self.numbers).map(|(name, _)| name);
        let texts = self.calls.iter_mut().chain(&mut self.output).chain(&mut self.stop);
        for text in texts.chain(names).chain([&mut self.text]) {
            *text = crate::common::cells::printable(text);
        }
        self
    }
}
