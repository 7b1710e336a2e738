//! Folding a large forest: the nodes near the current step are shown, and the rest are replaced by counts.

use std::collections::VecDeque;

use super::LARGEST_WHOLE;
use super::layout::Drawn;
use crate::common::item::ItemForest;
use crate::heap::forest::{Shape, Visit};
use crate::scene::{Fold, Layout, Placed};

/// The most nodes that a folded forest shows, however large the screen.
const MOST_NODES: usize = 96;

/// The whole forest if it fits, with its trees in several rows if need be. Otherwise as many nodes as fit
/// around the two in `focus`.
pub fn folded(
    forest: &ItemForest,
    focus: [usize; 2],
    (columns, levels): (usize, usize),
) -> Option<Layout> {
    let (shape, is_binary) = (forest.shape(), forest.kind().has_sides());
    let near = nearest(shape, focus);
    let fits = |layout: &Layout| layout.columns <= columns && layout.levels <= levels;
    let whole =
        (near.len() == forest.len()).then(|| drawn(shape, &near).in_rows(is_binary, columns));
    if let whole @ Some(_) = whole.filter(|layout| !near.is_empty() && fits(layout)) {
        return whole;
    }
    let layout = |shown: &[usize]| drawn(shape, shown).packed(is_binary);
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

/// The nodes in `focus`, their roots, and then the other nodes by their distance in links.
fn nearest(shape: &Shape, focus: [usize; 2]) -> Vec<usize> {
    let mut queue = VecDeque::from(focus);
    queue.retain(|&node| shape.place(node).is_some());
    let roots: Vec<usize> =
        queue.iter().filter_map(|&node| shape.path_to_root(node).last()).collect();
    queue.extend(
        roots
            .into_iter()
            .chain(shape.first_root().filter(|_| queue.is_empty()))
            .collect::<Vec<_>>(),
    );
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

/// Attaches each shown node, and one count for each run of hidden nodes, to its nearest shown ancestor.
fn drawn(shape: &Shape, shown: &[usize]) -> Drawn {
    let mut is_shown = vec![false; shape.capacity()];
    for &node in shown {
        is_shown[node] = true;
    }
    let (mut drawn, mut ancestors, mut count) = (Drawn::default(), Vec::new(), None);
    for visit in shape.walk(shape.first_root()) {
        let owner = ancestors.last().copied();
        match visit {
            Visit::Enter(node) if is_shown[node] => {
                let skips = shape.parent(node).is_some_and(|parent| !is_shown[parent]);
                let fold = if skips { Fold::Above } else { Fold::None };
                ancestors.push(drawn.add(
                    Placed { id: node, fold, ..Placed::default() },
                    owner,
                    shape.side(node),
                ));
                count = None;
            }
            Visit::Leave(node) if is_shown[node] => {
                ancestors.pop();
                count = None;
            }
            Visit::Enter(node) => {
                let placed = Placed { id: node, fold: Fold::Count, ..Placed::default() };
                let nth = *count.get_or_insert_with(|| drawn.add(placed, owner, shape.side(node)));
                drawn.nodes[nth].hidden += 1;
            }
            Visit::Leave(_) => {}
        }
    }
    drawn
}
