//! Steps as JSON, one per line. The names are a stable interface, listed in `docs/json.md`.

mod application;
mod forest;

use std::collections::BTreeMap;
use std::io::{self, Write};
use std::rc::Rc;

use serde::Serialize;

use super::Beat;
use super::claims;
use crate::common::item::Item;
use crate::common::named::Named;
use crate::engine::{
    Arrange, Demo, Engine, ExampleTree, Heap, MeldSource, Op, RanLine, ResetReason, Step, Task,
};
use crate::heap::Kind;
use crate::heap::array::{ArrayStep, Comparison};
use crate::script::{CodeChoice, Show};

#[derive(Serialize)]
struct Object<'a, S> {
    line: usize,
    #[serde(flatten)]
    step: S,
    #[serde(skip_serializing_if = "Option::is_none")]
    heap: Option<&'a str>,
}

#[derive(Serialize)]
#[serde(tag = "step", rename_all = "kebab-case")]
enum Json<'a> {
    Load { items: Vec<&'a str> },
    Place { at: [usize; 1], item: &'a str },
    Take { at: [usize; 1], item: &'a str },
    Move { at: [usize; 2] },
    Swap { at: [usize; 2] },
    Update { at: [usize; 1], item: &'a str },
    Sorted { at: [usize; 1] },
    Sift { at: [usize; 1] },
    Compare { at: [usize; 2] },
    Offer { at: [usize; 1], item: &'a str },
    Settle { at: [usize; 1] },
    Use,
    Drop,
    Highlight { at: Vec<usize> },
    Look { at: [usize; 1] },
    Reason { text: String, at: Vec<usize> },
    Slide { text: &'a str },
    Note { text: Option<&'a str> },
    Pace { pace: &'a str },
    Present { on: bool },
    View { view: &'a str },
    Show { show: &'a str },
    Listing { language: &'a str },
    Stop { source_line: Option<usize>, text: &'a str },
    Output { text: &'a str },
    Say { text: &'a str },
    Expect { text: &'a str, ok: bool },
}

#[derive(Serialize)]
#[serde(tag = "step", rename = "settings")]
struct SettingsJson {
    order: &'static str,
    base: usize,
    arity: usize,
    fifo: bool,
    like: &'static str,
    mistake: Option<&'static str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    kind: Option<&'static str>,
}

#[derive(Default, Serialize)]
#[serde(tag = "step", rename = "code")]
struct CodeJson<'a> {
    source_line: usize,
    array: Vec<&'a str>,
    stale: Vec<&'a str>,
    calls: &'a [String],
    variables: BTreeMap<&'a str, i64>,
}

#[derive(Default)]
pub struct JsonWriter {
    /// The number of the current script line, or 0 before the first.
    line: usize,
    /// The names of the heaps written so far. The script's `new` command writes a `Drop` step for each.
    names: Vec<Rc<str>>,
    /// The listing line chosen by `code line`, held until the next command that changes a heap.
    lit: Option<usize>,
}

impl JsonWriter {
    /// Moves on to script line `line`. The first call also writes the initial settings.
    pub fn start(&mut self, out: &mut impl Write, line: usize, heap: &Heap) -> io::Result<()> {
        let is_first = std::mem::replace(&mut self.line, line) == 0;
        if is_first { self.write(out, None, [of_settings(heap)]) } else { Ok(()) }
    }

    pub fn beat(
        &mut self,
        out: &mut impl Write,
        engine: &Engine,
        beat: Option<Beat<'_>>,
        printed: &str,
    ) -> io::Result<()> {
        if let Some(Beat { moment, .. }) = beat {
            match moment.task {
                Task::Arrange(Arrange::Add(_, name)) if !self.names.contains(name) => {
                    self.names.push(name.clone());
                }
                &Task::Show(Show::CodeLine(line)) => self.lit = Some(line),
                Task::Arrange(Arrange::Reset(_, ResetReason::New)) => {
                    let names = std::mem::take(&mut self.names);
                    names.iter().try_for_each(|name| self.write(out, Some(name), [Json::Drop]))?;
                }
                &Task::Op(Op::Meld(MeldSource::Named(nth))) if moment.cursor == 0 => {
                    let source = engine.heaps()[nth].name.as_deref();
                    self.write(out, source, [Json::Load { items: Vec::new() }])?;
                }
                _ => {}
            }
            let (heap, name) = (moment.heap, moment.heap.name.as_deref());
            match moment.step() {
                Some(Step::Array(step)) => self.write(out, name, [of_step(step, heap)])?,
                Some(&Step::Forest(step)) => self.write(out, name, forest::of_step(step, heap))?,
                None => self.task(out, moment.task, heap)?,
            }
        }
        self.write(out, None, printed.lines().map(|text| Json::Output { text }))
    }

    /// Call after a command has changed a heap. Reports the line chosen by `code line` as having run.
    pub fn end_mutation(&mut self, out: &mut impl Write, heap: &Heap) -> io::Result<()> {
        let Some(source_line) = self.lit.take() else { return Ok(()) };
        let step = CodeJson { source_line, array: texts(heap), ..CodeJson::default() };
        self.write(out, heap.name.as_deref(), [step])
    }

    fn write(
        &self,
        out: &mut impl Write,
        heap: Option<&str>,
        steps: impl IntoIterator<Item = impl Serialize>,
    ) -> io::Result<()> {
        for step in steps {
            serde_json::to_writer(&mut *out, &Object { line: self.line, step, heap })?;
            writeln!(out)?;
        }
        Ok(())
    }

    /// Writes the JSON for a task that has no algorithm steps, such as loading a heap or showing a slide.
    fn task(&self, out: &mut impl Write, task: &Task, heap: &Heap) -> io::Result<()> {
        let (name, array) = (heap.name.as_deref(), heap.store.array());
        let index = |at| if array.is_some() { heap.settings().index(at) } else { at };
        let indices = |slots: &[usize]| slots.iter().map(|&at| index(at)).collect();
        let look = |at| Json::Look { at: [index(at)] };
        let load = || Json::Load {
            items: array.iter().flat_map(|array| array.items()).map(Item::text).collect(),
        };
        let step = match task {
            Task::Arrange(Arrange::Reset(..) | Arrange::Load(_) | Arrange::Add(..)) => {
                self.write(out, name, [of_settings(heap)])?;
                self.write(out, name, [load()])?;
                return self.write(out, name, forest::contents(heap));
            }
            Task::Op(Op::DropSorted) => load(),
            Task::Event(_) if task.starts().is_some() => {
                self.write(out, name, [of_settings(heap)])?;
                load()
            }
            Task::Event(progress) => return self.write(out, name, application::of_event(progress)),
            Task::Arrange(Arrange::Graph(graph)) => {
                return self.write(out, name, [application::of_graph(graph)]);
            }
            Task::Arrange(Arrange::Configure(..)) => {
                return self.write(out, name, [of_settings(heap)]);
            }
            Task::Arrange(Arrange::Use(_) | Arrange::Group(_) | Arrange::Turn { .. }) => Json::Use,
            Task::Demo(Demo::Inspect(inspection, nth)) => {
                return self.write(out, name, inspection.node(*nth).map(look));
            }
            Task::Show(Show::Annotate(annotation)) => Json::Show { show: annotation.name() },
            Task::Highlight(None) => Json::Highlight { at: Vec::new() },
            Task::Highlight(Some(marks)) => {
                Json::Highlight { at: indices(&marks.nodes(&heap.store)) }
            }
            &Task::Look(at) => look(at),
            Task::Demo(Demo::Reasoning(step)) => {
                // A tree written out as the argument of `check` has no node numbers, so `at` is left empty.
                let is_given = matches!(step.figure, Some(ExampleTree::Given(_)));
                Json::Reason {
                    text: claims::sentence(&step.claim, heap).to_string(),
                    at: if is_given { Vec::new() } else { indices(&step.marked) },
                }
            }
            Task::Show(Show::Slide(text)) => Json::Slide { text },
            Task::Show(Show::Note(text)) => Json::Note { text: text.as_deref() },
            Task::Show(Show::Pace(pace)) => Json::Pace { pace: pace.name() },
            &Task::Show(Show::Present(on)) => Json::Present { on },
            Task::Show(Show::Code(CodeChoice::Named(language))) => {
                Json::Listing { language: language.name() }
            }
            Task::Show(Show::Code(CodeChoice::Own(_))) => Json::Listing { language: "own" },
            Task::Ran(ran) => match &ran.step.stop {
                Some(text) => Json::Stop { source_line: ran.step.line, text },
                None => return self.write(out, name, of_ran(ran, heap)),
            },
            Task::Show(Show::View(view)) => Json::View { view: view.name() },
            Task::Show(Show::Say(text)) => Json::Say { text },
            Task::Expect(expectation) => {
                Json::Expect { text: &expectation.wanted, ok: expectation.failure.is_none() }
            }
            Task::Op(_)
            | Task::Report(_)
            | Task::Within(..)
            | Task::Fail(_)
            | Task::Demo(Demo::Compare(_) | Demo::Cost(_) | Demo::KindCosts(_))
            | Task::NoOp(_)
            | Task::Show(_) => return Ok(()),
        };
        self.write(out, name, [step])
    }
}

fn texts(heap: &Heap) -> Vec<&str> {
    heap.store.items().map(Item::text).collect()
}

fn of_ran<'a>(ran: &'a RanLine, heap: &'a Heap) -> Option<CodeJson<'a>> {
    let variables = ran.step.indices.iter().chain(&ran.step.numbers);
    Some(CodeJson {
        source_line: ran.step.line?,
        array: texts(heap),
        stale: ran.stale().iter().map(Item::text).collect(),
        calls: &ran.step.calls,
        variables: variables.map(|(name, value)| (name.as_str(), *value)).collect(),
    })
}

fn of_settings(heap: &Heap) -> SettingsJson {
    let settings = heap.settings();
    SettingsJson {
        order: settings.direction.name(),
        base: settings.index(0),
        arity: settings.arity.get(),
        fifo: settings.fifo,
        like: settings.like.name(),
        mistake: heap.setup().mistake.map(Named::name),
        kind: (settings.kind != Kind::Binary).then(|| settings.kind.name()),
    }
}

fn of_step<'a>(step: &'a ArrayStep<Item>, heap: &'a Heap) -> Json<'a> {
    let one = |at| [heap.settings().index(at)];
    let two = |a, b| [a, b].map(|at| heap.settings().index(at));
    let item_at = |at| heap.store.get(at).expect("the step has just filled it").text();
    match *step {
        ArrayStep::Begin { at } => Json::Sift { at: one(at) },
        ArrayStep::Compare {
            challenger,
            holder,
            kind: Comparison::WithParent | Comparison::WithNewParent,
            ..
        } => Json::Compare { at: two(challenger, holder) },
        ArrayStep::Compare { challenger, holder, .. } => {
            Json::Compare { at: two(holder, challenger) }
        }
        ArrayStep::Swap { from, to, .. } => Json::Swap { at: two(from, to) },
        ArrayStep::Settle { at, .. } => Json::Settle { at: one(at) },
        ArrayStep::Place { at } => Json::Place { at: one(at), item: item_at(at) },
        ArrayStep::Take { at, ref item } => Json::Take { at: one(at), item: item.text() },
        ArrayStep::Move { from, to } => Json::Move { at: two(from, to) },
        ArrayStep::Shift => Json::Load { items: texts(heap) },
        ArrayStep::Rekey { at, .. } => Json::Update { at: one(at), item: item_at(at) },
        ArrayStep::Offer { ref item, .. } => Json::Offer { at: one(0), item: item.text() },
        ArrayStep::Retire { at } => Json::Sorted { at: one(at) },
    }
}
