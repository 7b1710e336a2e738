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
    Arrange, Demo, Engine, ExampleTree, Heap, MeldSource, Op, ResetReason, Step, Task,
};
use crate::heap::Kind;
use crate::heap::array::{ArrayStep, Comparison};
use crate::script::{CodeChoice, RecordedStep, Show};
use application::ApplicationJson;
use forest::ForestJson;

#[derive(Serialize)]
struct Object<'a> {
    line: usize,
    #[serde(flatten)]
    step: Json<'a>,
    #[serde(skip_serializing_if = "Option::is_none")]
    heap: Option<&'a str>,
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
        #[serde(skip_serializing_if = "Option::is_none")]
        kind: Option<&'a str>,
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
    Use,
    Drop,
    Highlight {
        at: Vec<usize>,
    },
    Look {
        at: [usize; 1],
    },
    Reason {
        text: String,
        at: Vec<usize>,
    },
    Slide {
        text: &'a str,
    },
    Note {
        text: Option<&'a str>,
    },
    Pace {
        pace: &'a str,
    },
    Present {
        on: bool,
    },
    View {
        view: &'a str,
    },
    Show {
        show: &'a str,
    },
    Listing {
        language: &'a str,
    },
    Code {
        source_line: usize,
        array: Vec<&'a str>,
        stale: Vec<&'a str>,
        calls: &'a [String],
        variables: BTreeMap<&'a str, i64>,
    },
    Stop {
        source_line: Option<usize>,
        text: &'a str,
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
    #[serde(untagged)]
    Application(ApplicationJson<'a>),
    #[serde(untagged)]
    Forest(ForestJson<'a>),
}

#[derive(Default)]
pub struct JsonWriter {
    /// The script's line. 0 before the first.
    line: usize,
    /// The named heaps announced so far. `new` writes a `Drop` step for each.
    names: Vec<Rc<str>>,
    /// The listing line chosen by `code line`, held until the next command that changes a heap.
    lit: Option<usize>,
}

impl JsonWriter {
    /// Moves on to script line `line`. The first call also writes the initial settings.
    pub fn start(&mut self, out: &mut impl Write, line: usize, heap: &Heap) -> io::Result<()> {
        let is_first = std::mem::replace(&mut self.line, line) == 0;
        if is_first { self.write(out, None, of_settings(heap)) } else { Ok(()) }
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
                    names.iter().try_for_each(|name| self.write(out, Some(name), Json::Drop))?;
                }
                &Task::Op(Op::Meld(MeldSource::Named(nth))) if moment.cursor == 0 => {
                    self.write(
                        out,
                        engine.heaps()[nth].name.as_deref(),
                        Json::Load { items: Vec::new() },
                    )?;
                }
                _ => {}
            }
            let steps = match moment.step() {
                Some(Step::Array(step)) => vec![of_step(step, moment.heap)],
                Some(&Step::Forest(step)) => {
                    forest::of_step(step, moment.heap).into_iter().map(Json::Forest).collect()
                }
                None => of_task(moment.task, moment.heap),
            };
            steps
                .into_iter()
                .try_for_each(|step| self.write(out, moment.heap.name.as_deref(), step))?;
        }
        printed.lines().try_for_each(|text| self.write(out, None, Json::Output { text }))
    }

    /// Call after a command has changed a heap. Reports the line chosen by `code line` as having run.
    pub fn end_mutation(&mut self, out: &mut impl Write, heap: &Heap) -> io::Result<()> {
        let Some(source_line) = self.lit.take() else { return Ok(()) };
        let (array, variables) = (heap.store.items().map(Item::text).collect(), BTreeMap::new());
        let step = Json::Code { source_line, array, stale: Vec::new(), calls: &[], variables };
        self.write(out, heap.name.as_deref(), step)
    }

    fn write(&self, out: &mut impl Write, heap: Option<&str>, step: Json<'_>) -> io::Result<()> {
        serde_json::to_writer(&mut *out, &Object { line: self.line, step, heap })?;
        writeln!(out)
    }
}

fn of_task<'a>(task: &'a Task, heap: &'a Heap) -> Vec<Json<'a>> {
    let array = heap.store.array();
    let index = |at| if array.is_some() { heap.settings().index(at) } else { at };
    let indices = |slots: &[usize]| slots.iter().map(|&at| index(at)).collect();
    let load = || Json::Load {
        items: array.iter().flat_map(|array| array.items()).map(Item::text).collect(),
    };
    vec![match task {
        Task::Arrange(Arrange::Reset(..) | Arrange::Load(_) | Arrange::Add(..)) => {
            let nodes = forest::contents(heap).into_iter().map(Json::Forest);
            return [of_settings(heap), load()].into_iter().chain(nodes).collect();
        }
        Task::Op(Op::DropSorted) => load(),
        Task::Event(_) if task.starts().is_some() => return vec![of_settings(heap), load()],
        Task::Event(progress) => {
            return Vec::from_iter(application::of_event(progress).map(Json::Application));
        }
        Task::Arrange(Arrange::Graph(graph)) => Json::Application(application::of_graph(graph)),
        Task::Arrange(Arrange::Configure(..)) => of_settings(heap),
        Task::Arrange(Arrange::Use(_) | Arrange::Group(_) | Arrange::Turn { .. }) => Json::Use,
        Task::Demo(Demo::Inspect(inspection, nth)) => {
            return Vec::from_iter(inspection.node(*nth).map(|at| Json::Look { at: [index(at)] }));
        }
        Task::Show(Show::Annotate(annotation)) => Json::Show { show: annotation.name() },
        Task::Highlight(highlight) => Json::Highlight {
            at: indices(
                &highlight.as_ref().map(|marks| marks.nodes(&heap.store)).unwrap_or_default(),
            ),
        },
        &Task::Look(at) => Json::Look { at: [index(at)] },
        Task::Demo(Demo::Reasoning(step)) => {
            // The nodes of a tree that `check` is given have no numbers.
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
        Task::Ran(ran) => match (&ran.step, ran.step.line) {
            (RecordedStep { stop: Some(text), .. }, source_line) => {
                Json::Stop { source_line, text }
            }
            (RecordedStep { calls, indices, numbers, .. }, Some(source_line)) => Json::Code {
                source_line,
                array: heap.store.items().map(Item::text).collect(),
                stale: ran.stale().iter().map(Item::text).collect(),
                calls,
                variables: indices
                    .iter()
                    .chain(numbers)
                    .map(|(name, value)| (name.as_str(), *value))
                    .collect(),
            },
            (_, None) => return Vec::new(),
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
        | Task::Show(_) => {
            return Vec::new();
        }
    }]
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
        ArrayStep::Shift => Json::Load { items: heap.store.items().map(Item::text).collect() },
        ArrayStep::Rekey { at, .. } => Json::Update { at: one(at), item: item_at(at) },
        ArrayStep::Offer { ref item, .. } => Json::Offer { at: one(0), item: item.text() },
        ArrayStep::Retire { at } => Json::Sorted { at: one(at) },
    }
}
