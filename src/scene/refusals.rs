//! The engine's refusals and warnings, in words.

use crate::common::cells::clip;
use crate::common::limits::{HEAPS, QUEUE_ITEMS, SCREEN_NODES, SHIFTED_ITEMS};
use crate::common::named::Named;
use crate::common::sentence::{Sentence, Span, quoted, sentence};
use crate::common::text::{counted, grouped, ordinal, series};
use crate::engine::{GraphFault, Lacks, Limit, Misnomer, NodeFault, Refusal, Warning};
use crate::heap::Operation;
use crate::script::{JudgeFormat, ScriptError};

impl From<Box<Refusal>> for ScriptError {
    fn from(refusal: Box<Refusal>) -> Self {
        refusal.explain()
    }
}

fn advised(message: impl Into<Sentence>, help: impl Into<Sentence>) -> ScriptError {
    ScriptError::new(message).help(help)
}

impl Refusal {
    pub fn explain(&self) -> ScriptError {
        let occupied = |judge: &JudgeFormat, conflict, len| {
            let name = judge.name.to_lowercase();
            advised(
                sentence!("a {} {} holds {}", name, conflict, counted(len, "item")),
                "`clear` first",
            )
        };
        let no_heap = |name| sentence!("there is no heap called {}", quoted(name));
        match self {
            Self::Literal(error) => error.clone(),
            &Self::Settings(conflict) => conflict.into(),
            Self::Node(fault, span) => of_node(fault).at(span.clone()),
            &Self::NotForKind(kind, lacks) => of_kind(&kind.a_title(), lacks),
            &Self::QueueNotEmpty(judge, len) => occupied(judge, "starts empty, but the heap", len),
            &Self::QueueIsFixed(judge, len) => {
                occupied(judge, "fixes its own keys and order, and this one", len)
            }
            &Self::Misnomer(misnomer) => of_misnomer(misnomer),
            Self::WrongOrder(settings) => {
                let order = settings.direction.opposite().name();
                advised(
                    sentence!("this is for a {}-heap, and here is {}", order, settings.a_title()),
                    sentence!("start with `new {}`", order),
                )
            }
            Self::NoRootToReplace => {
                ScriptError::new("the heap is empty, so there is no root to replace")
            }
            &Self::NoSuchLevel { level, levels } => advised(
                sentence!("there is no level {}", level),
                sentence!("the heap has {}, and the root's is 0", counted(levels, "level")),
            ),
            &Self::NoSuchRank { rank, len, order } => advised(
                sentence!(
                    "the heap holds {}, so it has no {} {}",
                    counted(len, "item"),
                    ordinal(rank),
                    order.best()
                ),
                sentence!("give a size, as in `where {} of {}`", rank, rank.max(15)),
            ),
            Self::NotMadeByInserts(flaw) => ScriptError::new(sentence!(
                "no insert leaves this array, which is not a heap: {}",
                flaw.clone().clipped(60)
            )),
            Self::NoSuchHeap { name, others } if others.is_empty() => {
                advised(no_heap(name), sentence!("`new as {}` makes one", &**name))
            }
            Self::NoSuchHeap { name, others } => {
                advised(no_heap(name), sentence!("there are {}", series(others, "and")))
            }
            Self::NeitherHeapNorKey { name, as_key } => as_key.explain().help(no_heap(name)),
            Self::NotForSeveral => {
                advised("this goes to one heap, and several are in use", "`use` one of them first")
            }
            Self::MeldIntoItself => {
                advised("a heap cannot be melded into itself", "`use` the other one first")
            }
            Self::ShapesDiffer { name, ours, theirs } => advised(
                sentence!(
                    "{} is a {}, whose shape does not fit a {}",
                    quoted(name),
                    theirs.title(),
                    ours.title()
                ),
                "`move` takes its items over one at a time",
            ),
            Self::SameHeapTwice => ScriptError::new("this is the same heap twice"),
            Self::NothingToMove(name) => {
                ScriptError::new(sentence!("{} is empty, so it has nothing to move", quoted(name)))
            }
            Self::Graph(fault) => of_graph(fault),
            Self::NoMistake => {
                advised("the right algorithms have no counterexample", "choose a `mistake` first")
            }
            Self::NoCounterexample(mistake, operation) => ScriptError::new(sentence!(
                "{} does not break {}",
                mistake.name(),
                operation.map_or("anything", Operation::name)
            )),
            &Self::OverLimit(limit) => of_limit(limit),
            Self::OnlyAtThePrompt => ScriptError::new("this works only at the prompt"),
            Self::Unexpected { wanted, printed } => {
                let found = printed.as_ref().map_or("nothing has been printed".into(), |line| {
                    sentence!("the last line printed is {}", Span::Command(clip(line, 200).into()))
                });
                ScriptError::new(sentence!("expected {}, but {}", quoted(wanted), found))
            }
        }
    }
}

fn of_misnomer(misnomer: Misnomer) -> ScriptError {
    match misnomer {
        Misnomer::WrongEnd(order) => advised(
            sentence!("a {}-heap cannot give its {} item", order.name(), order.opposite().best()),
            sentence!("start with `new {}`, or use `pop` or `peek`", order.opposite().name()),
        ),
        Misnomer::NotFirstInLine(end) => advised(
            sentence!("this queue gives the first in line, and not the {}", end.best()),
            "use `pop` or `peek`",
        ),
        Misnomer::WrongWay(way) => advised(
            sentence!("this would {} the key", if way.is_gt() { "increase" } else { "decrease" }),
            "give the new key and not the difference; `update` changes a key either way",
        ),
    }
}

fn of_node(fault: &NodeFault) -> ScriptError {
    let range = |[first, last]: [usize; 2]| {
        sentence!("nodes go from {} to {}", Span::Slot(first), Span::Slot(last))
    };
    match fault {
        NodeFault::EmptyHeap => ScriptError::new("the heap is empty"),
        NodeFault::NoIndices(kind) => advised(
            sentence!("a {} heap has no array, so its nodes have no index", kind.title()),
            "name one by its key or its label",
        ),
        &NodeFault::NoSuchIndex { index, slots } => {
            advised(sentence!("there is no node {}", Span::Slot(index)), range(slots))
        }
        NodeFault::NoSuchName { name, slots } => advised(
            sentence!("no item has the key or label {}", quoted(name.text())),
            slots.map_or("`print` shows the items".into(), range),
        ),
        NodeFault::Ambiguous { name, count, indices } => {
            let slots = Sentence::series(indices.iter().take(6).copied().map(Span::Slot), "or");
            let help = if indices.is_empty() {
                "tell them apart by labels, as in 7:a".into()
            } else {
                sentence!("say which: {}", slots)
            };
            advised(sentence!("{} names {} items", quoted(name.text()), count), help)
        }
        &NodeFault::KeyOrIndex(index) => advised(
            sentence!("{} could be the key {} or the index {}", index, index, index),
            sentence!(
                "write {} for the index, or the command without parentheses for the key",
                Span::Slot(index)
            ),
        ),
        NodeFault::Twice => ScriptError::new("this is the same node twice"),
    }
}

fn of_graph(fault: &GraphFault) -> ScriptError {
    match fault {
        GraphFault::NoGraph => advised(
            "there is no graph yet",
            "type `graph`, then edges such as S A 7, and then `end`",
        ),
        GraphFault::NoSuchVertex { name, near, span } => {
            let error = ScriptError::new(sentence!("the graph has no vertex {}", quoted(name)))
                .at(span.clone());
            near.iter()
                .fold(error, |error, near| error.help(sentence!("did you mean {}?", quoted(near))))
        }
        GraphFault::Negative(edge) => advised(
            sentence!("the edge {} has a negative weight", quoted(edge)),
            "Dijkstra takes a settled distance to be final, and such an edge could still lower it",
        ),
        GraphFault::Directed(edge) => advised(
            sentence!("the edge {} is directed", quoted(edge)),
            "Prim's tree is of an undirected graph",
        ),
    }
}

fn of_limit(limit: Limit) -> ScriptError {
    match limit {
        Limit::Heaps => advised(
            sentence!("there can be at most {} heaps", HEAPS),
            "a plain `new` goes back to one",
        ),
        Limit::Shifts => ScriptError::new(sentence!(
            "shifts-array pops from at most {} items",
            grouped(SHIFTED_ITEMS)
        )),
        Limit::Nodes(kind) => advised(
            format!(
                "on screen a {} heap takes at most {} nodes",
                kind.title(),
                grouped(SCREEN_NODES)
            ),
            "`heapstep run` takes more",
        ),
        Limit::Queue => advised(
            sentence!("an unsorted or sorted queue holds at most {} items", grouped(QUEUE_ITEMS)),
            "a heap takes more",
        ),
        Limit::History => {
            advised("this is more history than the screen can keep", "`heapstep run` keeps none")
        }
    }
}

fn of_kind(title: &str, lacks: Lacks) -> ScriptError {
    match lacks {
        Lacks::Array => advised(
            sentence!("{} has no array to sift or swap in", title),
            "`update` changes a key",
        ),
        Lacks::Tree => {
            advised(sentence!("{} has no tree", title), "`set binary` makes a heap of it")
        }
        Lacks::Sides => advised(
            "inorder needs a left and a right child, and this heap's nodes may have more",
            "use preorder, postorder or levels",
        ),
        Lacks::Indices => {
            ScriptError::new(sentence!("{} has no array, so its nodes have no index", title))
        }
        Lacks::Heapsort => advised(
            sentence!("heapsort works in a binary heap's array, and this is {}", title),
            "`pop N` takes the items out in order",
        ),
        Lacks::OneSiftExchange => advised(
            sentence!("only a binary heap does this in one sift, and this is {}", title),
            "use `pop` and `insert`",
        ),
        Lacks::BinaryShape => advised(
            sentence!("this is about binary heaps, and here is {}", title),
            "`new binary` starts one",
        ),
    }
}

impl Warning {
    pub fn explain(&self) -> ScriptError {
        ScriptError::new(match self {
            &Self::WideSlide(columns) => {
                let help = sentence!(
                    "a terminal of {} columns cuts it, so break its longest line",
                    crate::common::limits::SLIDE_COLUMNS
                );
                return advised(sentence!("this slide is {} columns wide", columns), help);
            }
            Self::NotAHeap { flaw, kind } => {
                let help = if kind.is_forest() {
                    "`check` names every fault"
                } else {
                    "`heapify` mends it"
                };
                return advised(sentence!("not a heap: {}", flaw.clone().clipped(60)), help);
            }
            Self::UnlikePython(settings) => {
                let message =
                    sentence!("this is {} from index {}", settings.a_title(), settings.base.name());
                return advised(message, "for Python's own, write `min base 0 like python`");
            }
            Self::MeasuresWithoutMistake(mistake) => {
                sentence!("this runs the right algorithms, not {}", mistake.name())
            }
            Self::RacesBinaryHeaps(kind) => {
                sentence!("this runs a binary heap, not {}", kind.a_title())
            }
            Self::LibraryLacks(library, operation) => sentence!(
                "{} has no {}, so this is the textbook's",
                library.title(),
                operation.name()
            ),
        })
    }
}
