//! `run --json`: a line for each step. The names are a promise, and `docs/json.md` lists them.

use std::io::{self, Write};

use serde_json::{Value, json};

use crate::engine::{Moment, Setup, Task};
use crate::heap::{Contest, Step};
use crate::item::Item;
use crate::settings::Named;

pub fn moment(
    out: &mut impl Write,
    line: usize,
    moment: &Moment<'_>,
    printed: &str,
) -> io::Result<()> {
    match (moment.step(), moment.task) {
        (Some(step), _) => write(out, line, &of_step(step, moment.setup))?,
        (None, Task::Reset(..) | Task::Load(_)) => {
            settings(out, line, moment.setup)?;
            let items: Vec<&str> = moment.heap.items().iter().map(Item::text).collect();
            write(out, line, &json!({"step": "load", "items": items}))?;
        }
        (None, Task::Configure(_)) => settings(out, line, moment.setup)?,
        (None, Task::Say(text)) => write(out, line, &json!({"step": "say", "text": **text}))?,
        (None, Task::Expect(expectation)) => {
            write(
                out,
                line,
                &json!({"step": "expect", "text": expectation.wanted, "ok": expectation.failure.is_none()}),
            )?;
        }
        (None, _) => {}
    }
    printed.lines().try_for_each(|text| write(out, line, &json!({"step": "output", "text": text})))
}

pub fn settings(out: &mut impl Write, line: usize, setup: Setup) -> io::Result<()> {
    let settings = setup.settings();
    let step = json!({
        "step": "settings",
        "order": settings.direction.name(),
        "base": settings.index(0),
        "arity": settings.arity.get(),
        "fifo": settings.fifo,
        "like": settings.like.name(),
        "mistake": setup.mistake.map(Named::name),
    });
    write(out, line, &step)
}

fn of_step(step: &Step<Item>, setup: Setup) -> Value {
    let settings = setup.settings();
    let (name, at, item) = match *step {
        Step::Begin { at } => ("sift", vec![at], None),
        Step::Compare { challenger, holder, contest: Contest::Rising, .. } => {
            ("compare", vec![challenger, holder], None)
        }
        Step::Compare { challenger, holder, .. } => ("compare", vec![holder, challenger], None),
        Step::Swap { from, to, .. } => ("swap", vec![from, to], None),
        Step::Settle { at, .. } => ("settle", vec![at], None),
        Step::Place { at, ref item } => ("place", vec![at], Some(item)),
        Step::Take { at, ref item } => ("take", vec![at], Some(item)),
        Step::Move { from, to } => ("move", vec![from, to], None),
        Step::Rekey { at, ref new, .. } => ("update", vec![at], Some(new)),
        Step::Offer { ref item, .. } => ("offer", vec![0], Some(item)),
        Step::Retire { at } => ("sorted", vec![at], None),
    };
    let at: Vec<usize> = at.into_iter().map(|at| settings.index(at)).collect();
    match item {
        Some(item) => json!({"step": name, "at": at, "item": item.text()}),
        None => json!({"step": name, "at": at}),
    }
}

/// Writes the object with `line` as its first member.
fn write(out: &mut impl Write, line: usize, step: &Value) -> io::Result<()> {
    writeln!(out, "{{\"line\":{line},{}", &step.to_string()[1..])
}
