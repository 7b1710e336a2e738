//! The JSON steps of a heap of linked nodes. `docs/json.md` lists them.

use serde::Serialize;

use crate::common::item::ItemForest;
use crate::engine::Heap;
use crate::heap::forest::{CascadeOutcome, ForestStep, Pass, Side, Visit};

#[derive(Serialize)]
#[serde(tag = "step", rename_all = "kebab-case")]
pub enum ForestJson<'a> {
    Create {
        item: &'a str,
        #[serde(flatten)]
        place: NodePlace,
    },
    Link(NodePlace),
    Cut(NodePlace),
    Shift(NodePlace),
    Remove {
        node: usize,
    },
    Rekey {
        node: usize,
        item: &'a str,
    },
    SwapChildren {
        node: usize,
    },
    SwapKeys {
        nodes: [usize; 2],
    },
    Mark {
        node: usize,
    },
    CompareNodes {
        nodes: [usize; 2],
    },
    Visit {
        nodes: Vec<usize>,
    },
    Pass {
        pass: u8,
    },
    Done,
}

#[derive(Serialize)]
pub struct NodePlace {
    node: usize,
    parent: Option<usize>,
    before: Option<usize>,
    #[serde(skip_serializing_if = "Option::is_none")]
    side: Option<&'static str>,
    marked: bool,
}

fn place(forest: &ItemForest, node: usize) -> NodePlace {
    let shape = forest.shape();
    let (parent, side) =
        (shape.parent(node), if shape.side(node) == Side::Left { "left" } else { "right" });
    let side = (parent.is_some() && forest.kind().has_sides()).then_some(side);
    NodePlace { node, parent, before: shape.next(node), side, marked: shape.is_marked(node) }
}

fn text(forest: &ItemForest, node: usize) -> &str {
    forest.get(node).expect("a node of the forest holds an item").text()
}

/// `Create` steps for the trees from `first` on. Nodes are created in order, so none has a `before` sibling.
fn created(forest: &ItemForest, first: Option<usize>) -> Vec<ForestJson<'_>> {
    let create = |node| ForestJson::Create {
        item: text(forest, node),
        place: NodePlace { before: None, ..place(forest, node) },
    };
    forest.shape().walk(first).filter_map(Visit::entered).map(create).collect()
}

pub fn contents(heap: &Heap) -> Vec<ForestJson<'_>> {
    heap.store
        .forest()
        .map(|forest| created(forest, forest.shape().first_root()))
        .unwrap_or_default()
}

pub fn of_step(step: ForestStep, heap: &Heap) -> Vec<ForestJson<'_>> {
    let forest = heap.store.forest().expect("a forest made the step");
    let visit = |nodes: &[Option<usize>]| ForestJson::Visit {
        nodes: nodes.iter().flatten().copied().collect(),
    };
    vec![match step {
        ForestStep::Arrive { first } => return created(forest, Some(first)),
        ForestStep::Add { node } => {
            ForestJson::Create { item: text(forest, node), place: place(forest, node) }
        }
        ForestStep::Link { node, .. } => ForestJson::Link(place(forest, node)),
        ForestStep::Cut { node, .. } => ForestJson::Cut(place(forest, node)),
        ForestStep::Shift { node } => ForestJson::Shift(place(forest, node)),
        ForestStep::Remove { node, .. } => ForestJson::Remove { node },
        ForestStep::Rekey { node } => ForestJson::Rekey { node, item: text(forest, node) },
        ForestStep::Flip { node } => ForestJson::SwapChildren { node },
        ForestStep::Swap { child, parent, .. } => ForestJson::SwapKeys { nodes: [child, parent] },
        ForestStep::Cascade { node, outcome: CascadeOutcome::Marked } => ForestJson::Mark { node },
        ForestStep::Compare { winner, loser, .. } => {
            ForestJson::CompareNodes { nodes: [winner, loser] }
        }
        ForestStep::Choose { node, .. }
        | ForestStep::TestChildren { node, .. }
        | ForestStep::Cascade { node, .. } => visit(&[Some(node)]),
        ForestStep::Lookup { node, found, .. } => visit(&[Some(node), found]),
        ForestStep::Column { trees, .. } => visit(&trees),
        ForestStep::Sum { .. } => visit(&[]),
        ForestStep::Pass(pass) => {
            ForestJson::Pass { pass: if pass == Pass::First { 1 } else { 2 } }
        }
        ForestStep::Done => ForestJson::Done,
    }]
}
