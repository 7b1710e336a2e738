//! Quiz questions on what Dijkstra's, Prim's or Huffman's algorithm does next with its heap.

use super::diagnosis::WrongMove;
use super::{Answer, Word};
use crate::common::sentence::{Sentence, Span, sentence};
use crate::engine::Heap;
use crate::engine::algorithms::owner;
use crate::engine::application::NextDecision;
use crate::engine::timeline::Timeline;

/// A question on a graph or Huffman algorithm's next decision, asked at the step before that decision.
pub struct ApplicationQuestion<'a> {
    next: NextDecision<'a>,
    heap: &'a Heap,
}

impl<'a> ApplicationQuestion<'a> {
    pub fn at(timeline: &'a Timeline) -> Option<Self> {
        let question = Self { next: timeline.next_decision()?, heap: timeline.heap() };
        (question.heap.store.len() > 1 || question.edge().is_some()).then_some(question)
    }

    /// The graph edge that the question is about, if any.
    fn edge(&self) -> Option<usize> {
        if let NextDecision::Edge { edge, .. } = self.next { Some(edge) } else { None }
    }

    /// The heap node that will be popped next.
    pub fn best(&self) -> Option<usize> {
        self.heap.store.best()
    }

    pub fn text(&self) -> Sentence {
        match self.next {
            NextDecision::Edge { graph, edge, to, .. } => {
                let edge = graph.edges()[edge];
                let [from, to] =
                    [edge.other(to), to].map(|vertex| Span::Key(graph.name(vertex).into()));
                sentence!(
                    "Does the edge from {} to {}, of weight {}, improve {}'s key?",
                    from,
                    to,
                    edge.weight.to_string(),
                    to
                )
            }
            NextDecision::Vertex => "Which vertex leaves the heap next?".into(),
            NextDecision::Tree => "Which item leaves the heap next?".into(),
        }
    }

    pub fn words(&self) -> &'static [Word] {
        if self.edge().is_some() { &[Word::Yes, Word::No] } else { &[] }
    }

    /// Turns a clicked vertex into its heap entry. Of several entries, the one that leaves next is preferred.
    pub fn read_vertex(&self, vertex: usize) -> Result<Answer, &'static str> {
        let store = &self.heap.store;
        let mut nodes = self.best().into_iter().chain(store.nodes());
        match (self.next, nodes.find(|&at| store.get(at).and_then(owner) == Some(vertex))) {
            (NextDecision::Edge { .. }, _) => Err("Answer yes or no."),
            (_, Some(at)) => Ok(Answer::Node(at)),
            (NextDecision::Vertex, None) => Err("That vertex is not in the heap."),
            (NextDecision::Tree, None) => Err("That tree is not in the heap."),
        }
    }

    pub fn grade(&self, answer: Answer) -> Result<(), WrongMove> {
        Err(WrongMove::plain(match (self.next, answer) {
            (NextDecision::Edge { improves, .. }, Answer::Word(word @ (Word::Yes | Word::No))) => {
                if improves == (word == Word::Yes) {
                    return Ok(());
                }
                "work out the key that this edge offers. It must be strictly less than the one in the table."
            }
            (NextDecision::Edge { .. }, _) => "answer yes or no.",
            (_, Answer::Node(at)) if Some(at) == self.best() => return Ok(()),
            (NextDecision::Tree, Answer::Node(_)) => {
                "the lightest leaves first, and of equals the one that came first."
            }
            (_, Answer::Node(_)) => {
                "the smallest key leaves first, and of equals the first by name."
            }
            _ => "name one item of the heap.",
        }))
    }
}
