//! Prim's minimum spanning tree.

use super::Frontier;
use crate::common::graph::Graph;

/// The lightest edge that leaves the tree is always safe to add. So a vertex's key is the weight of one
/// edge, whereas in Dijkstra's algorithm it is the weight of a whole path.
pub fn prim(graph: &Graph, start: usize, frontier: &mut Frontier<'_>) {
    frontier.start_at(start);
    while let Some((vertex, _)) = frontier.settle_nearest() {
        for (edge, neighbour, weight) in graph.leaving(vertex) {
            frontier.relax(edge, neighbour, weight);
        }
    }
}
