//! Folding a large forest: the nodes near the current step are shown, and the rest are replaced by counts.

use std::collections::VecDeque;

use super::LARGEST_WHOLE;
use super::layout::Drawn;
use crate::common::item::ItemForest;
use crate::heap::forest::Shape;
use crate::scene::Layout;

/// The most nodes that a folded forest shows, however large the screen.
const MOST_NODES: usize = 96;

/// Lays out the whole forest if it fits, with its trees in several rows if need be. Otherwise lays out as
/// many nodes as fit around the two nodes in `focus`.
pub fn folded(
    forest: &ItemForest,
    focus: [usize; 2],
    (columns, levels): (usize, usize),
) -> Option<Layout> {
    let shape = forest.shape();
    let near = nearest(shape, focus);
    let fits = |layout: &Layout| layout.columns <= columns && layout.levels <= levels;
    if !near.is_empty() && near.len() == forest.len() {
        let whole = Drawn::of(forest, |_| true).in_rows(columns);
        if fits(&whole) {
            return Some(whole);
        }
    }
    let layout = |shown: &[usize]| {
        let mut is_shown = vec![false; shape.capacity()];
        for &node in shown {
            is_shown[node] = true;
        }
        Drawn::of(forest, |node| is_shown[node]).in_rows(usize::MAX)
    };
    let counts: Vec<usize> = (1..=near.len()).collect();
    let (shown, rest) =
        near.split_at(counts.partition_point(|&count| fits(&layout(&near[..count]))));
    let mut shown = shown.to_vec();
    // A node that does not fit must not exclude a farther node that does, so try the rest one by one.
    for &node in rest.iter().filter(|_| forest.len() <= LARGEST_WHOLE) {
        if shape.parent(node).is_some_and(|parent| shown.contains(&parent)) {
            shown.push(node);
            if !fits(&layout(&shown)) {
                shown.pop();
            }
        }
    }
    (!shown.is_empty()).then(|| layout(&shown)).filter(fits)
}

/// Nodes in order of priority for display: those in `focus`, their roots, then the rest, nearest first.
fn nearest(shape: &Shape, focus: [usize; 2]) -> Vec<usize> {
    let focus = focus.into_iter().filter(|&node| shape.place(node).is_some());
    let roots = focus.clone().filter_map(|node| shape.path_to_root(node).last());
    let mut queue: VecDeque<usize> = focus.chain(roots).collect();
    if queue.is_empty() {
        queue.extend(shape.first_root());
    }
    let mut near = Vec::new();
    while let Some(node) = queue.pop_front().filter(|_| near.len() < MOST_NODES) {
        if !near.contains(&node) {
            near.push(node);
            let links = [
                shape.parent(node),
                shape.first_child(node),
                shape.next(node),
                shape.previous(node),
            ];
            queue.extend(links.into_iter().flatten());
        }
    }
    near
}
