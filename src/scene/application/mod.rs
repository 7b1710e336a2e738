//! What is shown beside the heap while Dijkstra's, Prim's or Huffman's algorithm uses it: the graph or the
//! code's trees, a table, and a text list for when the picture does not fit.

mod board;
mod code_trees;
mod graph;
mod narration;

pub use board::{Board, Cell, Diagram, Link, Row, Subject, Vertex, plain};
pub use narration::{sentence, subject};

use crate::engine::Companion;
use crate::engine::application::{NextDecision, Problem};

/// `is_at_event` means that the step on view is the algorithm's latest event, which the heap does not yet
/// reflect. `asked` is the decision that the student is asked to predict.
pub fn board(companion: &Companion, is_at_event: bool, asked: Option<NextDecision<'_>>) -> Board {
    match companion {
        Companion::Graph(graph) => graph::at_rest(graph),
        Companion::Run(progress) => match &progress.run.problem {
            Problem::Search { graph, search, ways, .. } => {
                graph::Searched { graph, search: *search, ways, progress, is_at_event, asked }
                    .board()
            }
            Problem::Code(code) => code_trees::board(code, progress),
        },
    }
}
