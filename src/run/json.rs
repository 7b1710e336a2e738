//! `run --json`: a line for each step. The names are a promise, and `docs/json.md` lists them.

use std::io::{self, Write};

use serde::Serialize;

use crate::engine::{Heap, Moment, Step, Task};
use crate::heap::array::Comparison;
use crate::item::Item;
use crate::settings::Named;

#[derive(Serialize)]
struct Line<'a> {
    line: usize,
    #[serde(flatten)]
    step: Json<'a>,
}

#[derive(Serialize)]
#[serde(tag = "step", rename_all = "kebab-case")]
enum Json<'a> {
    Settings {
        order: &'a str,
        base: usize,
        arity: usize,
        fifo: bool,
        like: &'a str,
        mistake: Option<&'a str>,
    },
    Load {
        items: Vec<&'a str>,
    },
    Place {
        at: [usize; 1],
        item: &'a str,
    },
    Take {
        at: [usize; 1],
        item: &'a str,
    },
    Move {
        at: [usize; 2],
    },
    Swap {
        at: [usize; 2],
    },
    Update {
        at: [usize; 1],
        item: &'a str,
    },
    Sorted {
        at: [usize; 1],
    },
    Sift {
        at: [usize; 1],
    },
    Compare {
        at: [usize; 2],
    },
    Offer {
        at: [usize; 1],
        item: &'a str,
    },
    Settle {
        at: [usize; 1],
    },
    Output {
        text: &'a str,
    },
    Say {
        text: &'a str,
    },
    Expect {
        text: &'a str,
        ok: bool,
    },
}

pub fn moment(out: &mut impl Write, line: usize, moment: &Moment<'_>) -> io::Result<()> {
    let heap = moment.heap;
    let steps = match (moment.step(), moment.task) {
        (Some(step), _) => vec![of_step(step, heap)],
        (None, Task::Reset(..) | Task::Load(_)) => {
            let items = heap.array.items().iter().map(Item::text).collect();
            vec![of_settings(heap), Json::Load { items }]
        }
        (None, Task::Configure(..)) => vec![of_settings(heap)],
        (None, Task::Say(text)) => vec![Json::Say { text }],
        (None, Task::Expect(expectation)) => {
            vec![Json::Expect { text: &expectation.wanted, ok: expectation.failure.is_none() }]
        }
        (None, _) => Vec::new(),
    };
    steps.into_iter().try_for_each(|step| write(out, line, step))
}

pub fn output(out: &mut impl Write, line: usize, text: &str) -> io::Result<()> {
    write(out, line, Json::Output { text })
}

pub fn settings(out: &mut impl Write, line: usize, heap: &Heap) -> io::Result<()> {
    write(out, line, of_settings(heap))
}

fn of_settings(heap: &Heap) -> Json<'static> {
    let settings = heap.settings();
    Json::Settings {
        order: settings.direction.name(),
        base: settings.index(0),
        arity: settings.arity.get(),
        fifo: settings.fifo,
        like: settings.like.name(),
        mistake: heap.setup().mistake.map(Named::name),
    }
}

fn of_step<'a>(step: &'a Step, heap: &'a Heap) -> Json<'a> {
    let one = |at| [heap.settings().index(at)];
    let two = |a, b| [a, b].map(|at| heap.settings().index(at));
    let item_at = |at| heap.array.get(at).map_or("", Item::text);
    match *step {
        Step::Begin { at } => Json::Sift { at: one(at) },
        Step::Compare { challenger, holder, kind: Comparison::WithParent, .. } => {
            Json::Compare { at: two(challenger, holder) }
        }
        Step::Compare { challenger, holder, .. } => Json::Compare { at: two(holder, challenger) },
        Step::Swap { from, to, .. } => Json::Swap { at: two(from, to) },
        Step::Settle { at, .. } => Json::Settle { at: one(at) },
        Step::Place { at } => Json::Place { at: one(at), item: item_at(at) },
        Step::Take { at, ref item } => Json::Take { at: one(at), item: item.text() },
        Step::Move { from, to } => Json::Move { at: two(from, to) },
        Step::Rekey { at, .. } => Json::Update { at: one(at), item: item_at(at) },
        Step::Offer { ref item, .. } => Json::Offer { at: one(0), item: item.text() },
        Step::Retire { at } => Json::Sorted { at: one(at) },
    }
}

fn write(out: &mut impl Write, line: usize, step: Json<'_>) -> io::Result<()> {
    serde_json::to_writer(&mut *out, &Line { line, step })?;
    writeln!(out)
}
