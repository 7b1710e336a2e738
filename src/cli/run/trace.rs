//! `run --trace`: every step as a sentence, and the array after each change.

use std::io::{self, Write};

use crate::common::cells::clip;
use crate::scene::Beat;
use crate::script::Statement;

pub fn heading(out: &mut impl Write, statement: &Statement<'_>) -> io::Result<()> {
    writeln!(out, "line {}: {}", statement.number, clip(statement.first_line(), 400))
}

pub fn beat(out: &mut impl Write, beat: Option<Beat<'_>>, printed: &str) -> io::Result<()> {
    if let Some(beat) = beat {
        let story = beat.story();
        if !story.sentence.is_empty() {
            writeln!(out, "  {}", story.narration())?;
        }
        beat.text().unwrap_or_default().lines().try_for_each(|line| writeln!(out, "  | {line}"))?;
        beat.changed_heap().iter().try_for_each(|heap| writeln!(out, "    {heap}"))?;
    }
    printed.lines().try_for_each(|line| writeln!(out, "  output: {line}"))
}
