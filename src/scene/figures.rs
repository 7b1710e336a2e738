//! The numbers that the `show` command puts on each node: its height, its depth or its subtree's size.

use std::collections::HashMap;

use itertools::Itertools;

use crate::common::item::ItemForest;
use crate::script::Annotation;

#[derive(Clone, Default)]
pub struct Figures {
    pub annotation: Annotation,
    /// The height, depth or size of each node of a forest, computed in one pass because node by node is slow.
    pub of_forest: HashMap<usize, usize>,
    /// Whether the items already have a second line of text under their keys, apart from what `show` adds.
    pub has_notes: bool,
}

pub fn of_forest(forest: &ItemForest, annotation: Annotation) -> HashMap<usize, usize> {
    let (shape, mut figures) = (forest.shape(), HashMap::new());
    let mut nodes = shape.preorder().collect_vec();
    if annotation != Annotation::Depth {
        nodes.reverse();
    }
    for node in nodes {
        let below = shape.children(node).map(|child| figures[&child]);
        let figure = match annotation {
            Annotation::Depth => shape.parent(node).map_or(0, |parent| figures[&parent] + 1),
            Annotation::Height => below.max().map_or(0, |height: usize| height + 1),
            _ => 1 + below.sum::<usize>(),
        };
        figures.insert(node, figure);
    }
    figures
}
