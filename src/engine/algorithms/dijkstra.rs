//! Dijkstra's shortest paths.

use super::Frontier;
use crate::common::graph::Graph;

/// No weight is negative, so the distance of the nearest unsettled vertex is final. The search costs one
/// pop for each vertex, and at most one change of key for each edge.
pub fn dijkstra(graph: &Graph, start: usize, frontier: &mut Frontier<'_>) {
    frontier.start_at(start);
    while let Some((vertex, distance)) = frontier.settle_nearest() {
        for (edge, neighbour, weight) in graph.leaving(vertex) {
            frontier.relax(edge, neighbour, distance + weight);
        }
    }
}
