//! `run --trace`: every step as a sentence, and the array after each change.

use std::io::{self, Write};

use crate::engine::{Moment, Task};
use crate::heap::Step;
use crate::scene::Scene;
use crate::script::Statement;
use crate::text::clip;

pub fn heading(out: &mut impl Write, statement: &Statement<'_>) -> io::Result<()> {
    writeln!(out, "line {}: {}", statement.number, clip(statement.text.trim(), 400))
}

pub fn moment(out: &mut impl Write, moment: &Moment<'_>, printed: &str) -> io::Result<()> {
    let scene = Scene::at(moment);
    if !scene.sentence.is_empty() {
        writeln!(out, "  {}", scene.narration())?;
    }
    let changes = match moment.step() {
        Some(step) => !matches!(
            step,
            Step::Begin { .. } | Step::Compare { .. } | Step::Settle { .. } | Step::Offer { .. }
        ),
        None => matches!(moment.task, Task::Load(_) | Task::Reset(..)),
    };
    if changes {
        writeln!(out, "    {}", scene.array_text())?;
    }
    printed.lines().try_for_each(|line| writeln!(out, "  output: {line}"))
}
