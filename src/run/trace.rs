//! `run --trace`: every step as a sentence, and the array after each change.

use std::io::{self, Write};

use crate::engine::{Moment, Task};
use crate::scene::{HeapPanel, Story};
use crate::script::Statement;
use crate::text::clip;

pub fn heading(out: &mut impl Write, statement: &Statement<'_>) -> io::Result<()> {
    writeln!(out, "line {}: {}", statement.number, clip(statement.text.trim(), 400))
}

pub fn moment(
    out: &mut impl Write,
    statement: &Statement<'_>,
    moment: Moment<'_>,
) -> io::Result<()> {
    let story = Story::of(&moment, Some(statement));
    if !story.sentence.is_empty() {
        writeln!(out, "  {}", story.narration())?;
    }
    let is_change = match moment.step() {
        Some(step) => step.is_change(),
        None => matches!(moment.task, Task::Load(_) | Task::Reset(..)),
    };
    if is_change {
        writeln!(out, "    {}", HeapPanel::at(moment).array_text())?;
    }
    Ok(())
}

pub fn output(out: &mut impl Write, line: &str) -> io::Result<()> {
    writeln!(out, "  output: {line}")
}
