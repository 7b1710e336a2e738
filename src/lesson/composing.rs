//! Typing a multi-line block (a slide, a note, a code listing or a graph) at the prompt, a line at a time.

use itertools::Itertools;
use serde::{Deserialize, Serialize};

use super::workspace::Workspace;
use crate::engine::timeline::Timeline;
use crate::script::{self, Line, Result, ScriptError};

/// A block with more lines than this is parsed only at its `end`; parsing after every line would be slow.
const CHECKED_LINES: usize = 200;

/// A multi-line block being typed: its opening line and the lines so far. Snapshots store it as JSON.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct OpenBlock {
    opener: String,
    lines: Vec<String>,
}

impl OpenBlock {
    pub fn new(opener: &str) -> Self {
        Self { opener: opener.into(), lines: Vec::new() }
    }

    /// The number of lines after the opening line.
    pub fn len(&self) -> usize {
        self.lines.len()
    }

    /// Whether the block is short enough to be parsed, and saved as a draft, after each line.
    pub fn is_short(&self) -> bool {
        self.len() <= CHECKED_LINES
    }

    pub fn is_ended_by(&self, line: &str) -> bool {
        script::ends_block(&self.opener, line)
    }

    /// The whole block, with `end` as its last line.
    pub fn closed_by(&self, end: &str) -> String {
        let lines = self.lines.iter().map(String::as_str);
        [&*self.opener].into_iter().chain(lines).chain([end.trim_end()]).join("\n")
    }

    /// Adds the line to the block, unless the line has an error. Errors in other lines, and an unclosed `[`
    /// list, are tolerated because a later line may fix them.
    pub fn add(&mut self, line: &str, workspace: &Workspace, timeline: &Timeline) -> Result<()> {
        if script::interrupts_block(&self.opener, line) {
            let error = ScriptError::new("this starts another block, and the first has no `end`");
            return Err(error.help("indent it to have it as text"));
        }
        self.lines.push(line.into());
        if !self.is_short() {
            return Ok(());
        }
        let (whole, earlier) = (self.closed_by("end"), &timeline.lines()[..timeline.fork()]);
        let Err(error) = workspace.read_typed(&whole, earlier) else { return Ok(()) };
        let (culprit, error) = Line { number: 0, text: &whole }.holding(error);
        let is_open = whole.matches('[').count() > whole.matches(']').count();
        if culprit.number != self.len() || is_open {
            return Ok(());
        }
        self.lines.pop();
        Err(error)
    }

    /// Removes the line that an error in the `whole` block points at, unless that is the opening line or the
    /// `end`. Returns the removed line, and the error with its span relative to that line.
    pub fn take_out(&mut self, whole: &str, error: ScriptError) -> (Option<String>, ScriptError) {
        let (Line { number, .. }, error) = Line { number: 0, text: whole }.holding(error);
        ((1..=self.len()).contains(&number).then(|| self.lines.remove(number - 1)), error)
    }
}
