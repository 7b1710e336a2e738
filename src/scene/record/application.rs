//! The JSON steps of `graph`, `dijkstra`, `prim` and `huffman`. None of them changes a heap.

use serde::Serialize;

use crate::common::graph::Graph;
use crate::engine::application::{Event, Problem, Progress};

#[derive(Serialize)]
#[serde(tag = "step", rename_all = "kebab-case")]
pub enum ApplicationJson<'a> {
    Graph { vertices: usize, edges: usize },
    SettleVertex { vertex: &'a str },
    Stale { vertex: &'a str },
    Relax { from: &'a str, to: &'a str, key: String, improves: bool },
    Join { left: String, right: String, weight: String },
}

pub fn of_graph(graph: &Graph) -> ApplicationJson<'_> {
    ApplicationJson::Graph { vertices: graph.len(), edges: graph.edges().len() }
}

pub fn of_event(progress: &Progress) -> Option<ApplicationJson<'_>> {
    Some(match (&progress.run.problem, progress.event()) {
        (Problem::Search { graph, .. }, Event::Settle(vertex)) => {
            ApplicationJson::SettleVertex { vertex: graph.name(vertex) }
        }
        (Problem::Search { graph, .. }, Event::Stale(vertex)) => {
            ApplicationJson::Stale { vertex: graph.name(vertex) }
        }
        (Problem::Search { graph, .. }, Event::Relax { edge, to, key, improves }) => {
            let from = graph.name(graph.edges()[edge].other(to));
            ApplicationJson::Relax { from, to: graph.name(to), key: key.to_string(), improves }
        }
        (Problem::Code(code), Event::Join(tree)) => {
            let weight = |tree: usize| code.symbols.spelling(code.trees[tree].weight);
            let [left, right] = code.trees[tree].children?.map(weight);
            ApplicationJson::Join { left, right, weight: weight(tree) }
        }
        _ => return None,
    })
}
