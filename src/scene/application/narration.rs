//! A sentence for each event of Dijkstra's, Prim's or Huffman's algorithm.

use crate::common::graph::Graph;
use crate::common::sentence::{Sentence, Span, sentence};
use crate::engine::Heap;
use crate::engine::application::{CodeTrees, Event, Problem, Progress, Ways};
use crate::script::{Queueing, Search};

pub fn subject(progress: &Progress) -> &'static str {
    match progress.run.problem {
        Problem::Search { search: Search::Prim, .. } => "prim",
        Problem::Search { .. } => "dijkstra",
        Problem::Code(_) => "huffman",
    }
}

pub fn sentence(progress: &Progress, heap: &Heap) -> Sentence {
    match &progress.run.problem {
        Problem::Search { graph, search, start, ways } => {
            of_search(graph, *search, *start, ways, progress)
        }
        Problem::Code(code) => of_code(code, progress.event(), heap),
    }
}

fn of_search(
    graph: &Graph,
    search: Search,
    start: usize,
    ways: &Ways,
    progress: &Progress,
) -> Sentence {
    let name = |vertex| Span::Key(graph.name(vertex).into());
    let key = |vertex| ways.before(vertex, progress.now).map(|way| way.key.to_string());
    let is_prim = search == Search::Prim;
    match progress.event() {
        Event::Start if search == Search::Dijkstra(Queueing::All) => {
            sentence!("every vertex goes into the heap at ∞, but for {} at 0.", name(start))
        }
        Event::Start if is_prim => sentence!(
            "the tree starts at {}. A key is the lightest edge that joins a vertex to the tree.",
            name(start)
        ),
        Event::Start => sentence!(
            "{} goes into the heap at 0. A key is the shortest way found so far.",
            name(start)
        ),
        Event::Settle(vertex) => match ways
            .best(vertex)
            .and_then(|way| way.edge)
            .map(|edge| graph.edges()[edge].other(vertex))
        {
            None => sentence!("{} is the start, so it leaves the heap first.", name(vertex)),
            Some(from) if is_prim => sentence!(
                "{} has the smallest key, {}, so its edge from {} joins the tree.",
                name(vertex),
                key(vertex),
                name(from)
            ),
            Some(_) => sentence!(
                "{} is the nearest in the heap. No other way can beat {}, so it is settled.",
                name(vertex),
                key(vertex)
            ),
        },
        Event::Stale(vertex) => sentence!(
            "{} was settled at {} already, so this entry is stale and is skipped.",
            name(vertex),
            key(vertex)
        ),
        Event::Unreachable(vertex) => {
            sentence!("no way leads from {} to {}.", name(start), name(vertex))
        }
        Event::Relax { edge, to, key: offered, improves } => {
            let (edge, offered) = (graph.edges()[edge], offered.to_string());
            let from = edge.other(to);
            let offer = if is_prim {
                sentence!("the edge from {} to {} weighs {}", name(from), name(to), offered)
            } else {
                sentence!(
                    "through {}, {} is {} + {} = {} away",
                    name(from),
                    name(to),
                    key(from),
                    edge.weight.to_string(),
                    offered
                )
            };
            let change = match (search, key(to)) {
                (Search::Dijkstra(Queueing::Lazy), Some(_)) => "it is inserted again",
                (Search::Dijkstra(Queueing::All), _) | (_, Some(_)) => "its key is decreased",
                (_, None) => "it is inserted",
            };
            match key(to) {
                Some(old) if improves => sentence!("{}. That beats {}, so {}.", offer, old, change),
                Some(old) => {
                    sentence!("{}. That does not beat {}, so nothing changes.", offer, old)
                }
                None => {
                    let way = if is_prim { "edge" } else { "way" };
                    sentence!(
                        "{}. That is the first {} to {}, so {}.",
                        offer,
                        way,
                        name(to),
                        change
                    )
                }
            }
        }
        Event::Finish if is_prim => {
            sentence!("the heap is empty, and the tree weighs {}.", ways.total().to_string())
        }
        Event::Finish => sentence!(
            "the heap is empty. The lit edges are the shortest ways from {}.",
            name(start)
        ),
        Event::Take(_) | Event::Join(_) => unreachable!("a search has no code trees"),
    }
}

fn of_code(code: &CodeTrees, event: Event, heap: &Heap) -> Sentence {
    let weight = |tree: usize| code.symbols.spelling(code.trees[tree].weight);
    let name = |tree: usize| {
        if let Some(name) = code.symbols.names.get(tree) {
            sentence!("{} ({})", Span::Key(name.clone()), weight(tree))
        } else {
            sentence!("the tree of {}", weight(tree))
        }
    };
    match event {
        Event::Start => {
            "each symbol goes into the heap with its weight, as a tree of one leaf.".into()
        }
        Event::Take(tree) if tree + 1 == code.trees.len() && heap.store.len() == 1 => {
            "one tree is left, and it is the code.".into()
        }
        Event::Take(tree) => sentence!("{} is the lightest in the heap.", name(tree)),
        Event::Join(tree) => {
            let [left, right] = code.trees[tree].children.expect("a joined tree has children");
            sentence!(
                "{} becomes 0 and {} becomes 1, in a new tree that weighs {}.",
                name(left),
                name(right),
                weight(tree)
            )
        }
        Event::Finish => sentence!(
            "a symbol's code is the way down to it. Weight times bits adds up to {}.",
            code.total()
        ),
        Event::Settle(_) | Event::Stale(_) | Event::Relax { .. } | Event::Unreachable(_) => {
            unreachable!("a code has no vertices")
        }
    }
}
