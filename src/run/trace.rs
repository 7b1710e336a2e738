//! `run --trace`: every step as a sentence, and the array after each change.

use std::io::{self, Write};

use itertools::Itertools;

use crate::engine::{Moment, Task};
use crate::heap::Step;
use crate::scene::{Mark, Scene};
use crate::script::Statement;
use crate::text::clip;

/// Of a longer array, only the ends and the changed slots are written.
const WHOLE_ARRAY: usize = 64;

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
        writeln!(out, "    {}", array(&scene))?;
    }
    printed.lines().try_for_each(|line| writeln!(out, "  output: {line}"))
}

/// `[50, «90», _ | 95]`: a swapped item, a hole and the sorted tail.
fn array(scene: &Scene<'_>) -> String {
    let len = scene.slots.len();
    let shown: Vec<usize> = if len <= WHOLE_ARRAY {
        (0..len).collect()
    } else {
        let changed = scene.focus().into_iter().flatten().filter(|&at| at < len);
        changed.chain([0, len - 1]).sorted().dedup().collect()
    };
    let mut text = String::from("[");
    for (nth, &at) in shown.iter().enumerate() {
        let skips = nth > 0 && shown[nth - 1] + 1 < at;
        text += if skips { ", …" } else { "" };
        text += match nth {
            0 => "",
            _ if at == scene.slots.live => " | ",
            _ => ", ",
        };
        let item = scene.slots.get(at).map_or("_", |item| item.text());
        text += &if scene.mark(at) == Mark::Swap { format!("«{item}»") } else { item.into() };
    }
    text + "]"
}
