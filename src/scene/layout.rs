//! Where the nodes of a tree stand, in no particular unit. Every picture of a tree is one of these
//! layouts, scaled to cells, pixels or characters.

use std::collections::HashMap;

use itertools::Itertools;

use super::HeapPanel;
use crate::heap::array::Arity;

#[derive(Clone, Default)]
pub struct Layout {
    /// The nodes in view, with parents before their children and siblings from left to right.
    pub nodes: Vec<Placed>,
    pub levels: usize,
    /// The width of the layout, in nodes side by side.
    pub columns: usize,
    /// The horizontal position of the root, which is defined even when the tree is empty.
    pub top: Across,
    /// Whether no node has more than a left and a right child.
    pub is_binary: bool,
    /// If only a subtree is shown, its ancestors from the heap's root down. Each comes with the number of
    /// hidden nodes in its other branches.
    pub path: Vec<(usize, usize)>,
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Placed {
    pub id: usize,
    /// The node's level in the picture, where the top level drawn is 0.
    pub level: usize,
    pub across: Across,
    /// The number of equal columns that this node's level is divided into.
    pub peers: usize,
    /// The parent, if it is in view, and which of the parent's child positions this node takes.
    pub parent: Option<(usize, usize)>,
    /// How many children the node can have. 0 if children have no fixed positions.
    pub places: usize,
    /// The number of hidden nodes that are shown as a count at this node.
    pub hidden: usize,
    pub fold: Fold,
}

/// How a node relates to hidden nodes, when a forest is too large to draw in full.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Fold {
    #[default]
    None,
    /// Nodes are hidden between this node and the ancestor that it is drawn under.
    Above,
    /// The node is drawn as a count of hidden nodes, itself included.
    Count,
}

/// A horizontal position, as a fraction of the picture's width: numerator, then denominator.
#[derive(Clone, Copy, Debug, Default)]
pub struct Across(pub(super) usize, pub(super) usize);

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Spacing {
    /// Each level is divided evenly, so a node stays put while the heap grows and shrinks.
    Even,
    /// A column for each leaf, and none for the gaps in the last level. This is much narrower when
    /// that level has only begun, but nodes move as the heap grows.
    Packed,
}

impl Across {
    pub fn of(self, width: usize) -> usize {
        self.0 * width / self.1.max(1)
    }
}

impl Layout {
    pub fn node(&self, id: usize) -> Option<&Placed> {
        self.nodes.iter().find(|node| node.id == id)
    }

    /// Whether some of the heap's nodes are left out.
    pub fn hides_nodes(&self) -> bool {
        !self.path.is_empty() || self.nodes.iter().any(|node| node.hidden > 0)
    }

    /// Cuts the nodes in `is_shown` off from the rest of the tree. Those that map to `false` are removed, and
    /// counted as hidden under their nearest shown ancestor.
    pub fn detach(&mut self, is_shown: &HashMap<usize, bool>) {
        for nth in (0..self.nodes.len()).rev() {
            let Placed { id, parent, hidden, .. } = self.nodes[nth];
            let Some((&shown, (parent, _))) = is_shown.get(&id).zip(parent) else { continue };
            if !is_shown.contains_key(&parent) {
                self.nodes[nth].parent = None;
            } else if !shown {
                self.nodes.remove(nth);
                for node in self.nodes.iter_mut().filter(|node| node.id == parent) {
                    node.hidden += hidden + 1;
                }
            }
        }
    }

    /// The children in view, from the left.
    pub fn children(&self, id: usize) -> impl Iterator<Item = &Placed> {
        self.nodes.iter().filter(move |node| node.parent.is_some_and(|(parent, _)| parent == id))
    }
}

impl HeapPanel<'_> {
    fn arity(&self) -> Arity {
        self.heap.settings().arity
    }

    /// Rounds `len` up to the number of nodes in a tree whose last level is full.
    pub fn rounded_up(&self, len: usize) -> usize {
        self.arity().capacity(self.arity().levels(len))
    }

    /// The spacing for printed trees: packed unless binary, as even spacing would shrink the nodes to dots.
    pub fn printed_spacing(&self) -> Spacing {
        if self.arity() == Arity::BINARY { Spacing::Even } else { Spacing::Packed }
    }

    /// The whole tree, with room for `len` nodes.
    pub fn layout(&self, len: usize, spacing: Spacing) -> Layout {
        if let Some(layout) = self.forest_layouts().into_iter().nth(1) {
            return layout;
        }
        let mut layout = self.subtree(0, self.arity().levels(len));
        if spacing == Spacing::Packed {
            let mut packing = Packing { centres: vec![0; len.max(1)], columns: 0 };
            packing.place(0, self.arity());
            let across = |at: usize| Across(packing.centres[at], 16 * packing.columns);
            for node in &mut layout.nodes {
                (node.across, node.peers) = (across(node.id), packing.columns);
            }
            (layout.top, layout.columns) = (across(0), packing.columns);
        }
        layout
    }

    /// Lays out the whole tree in at most `columns` columns: evenly spaced if that fits, otherwise packed.
    pub fn layout_within(&self, len: usize, columns: usize) -> Option<Layout> {
        if self.leaves(self.arity().levels(len)) <= columns {
            return Some(self.layout(len, Spacing::Even));
        }
        // At least half of the nodes are leaves and each leaf needs a column, so a larger tree cannot fit.
        let packed = (len < 2 * columns).then(|| self.layout(len, Spacing::Packed));
        packed.filter(|layout| layout.columns <= columns)
    }

    /// Lays out as much as fits of a tree of `len` nodes, around the two nodes in `focus`. The view moves by
    /// pages of several levels, which overlap by one level so that a parent and its child always share a page.
    pub fn folded(
        &self,
        len: usize,
        focus: [usize; 2],
        (columns, levels): (usize, usize),
    ) -> Option<Layout> {
        let (arity, deepest) = (self.arity(), focus[0].max(focus[1]));
        let all = arity.levels(len);
        let levels = (2..=all.min(levels)).rfind(|&levels| self.leaves(levels) <= columns)?;
        let depth = arity.depth(deepest);
        let root_depth = (depth.saturating_sub(1) / (levels - 1) * (levels - 1)).min(all - levels);
        let root = arity.path_to_root(deepest).nth(depth - root_depth).expect("an ancestor");
        let size = |at| arity.subtree_size(at, self.heap.store.len());
        let aside = |(child, parent)| (parent, size(parent).saturating_sub(size(child) + 1));
        let mut path = arity.path_to_root(root).tuple_windows().map(aside).collect_vec();
        path.reverse();
        Some(Layout { path, ..self.subtree(root, levels) })
    }

    /// The fewest columns in which a parent can be shown with its children.
    pub fn fewest_columns(&self) -> usize {
        self.arity().get()
    }

    /// The number of leaves in a full tree of `levels` levels.
    fn leaves(&self, levels: usize) -> usize {
        (1..levels).fold(1_usize, |leaves, _| leaves.saturating_mul(self.arity().get()))
    }

    fn subtree(&self, root: usize, levels: usize) -> Layout {
        let arity = self.arity();
        let below = |at| arity.subtree_size(at, self.heap.store.len()).saturating_sub(1);
        let mut nodes = Vec::new();
        for (level, row) in arity.subtree(root, self.shown()).take(levels).enumerate() {
            let peers = self.leaves(level + 1);
            nodes.extend(row.enumerate().map(|(column, id)| Placed {
                id,
                level,
                across: Across(2 * column + 1, 2 * peers),
                peers,
                parent: arity.parent(id).filter(|_| level > 0).zip(Some(column % arity.get())),
                places: arity.get(),
                hidden: if level + 1 == levels { below(id) } else { 0 },
                fold: Fold::None,
            }));
        }
        Layout {
            nodes,
            levels,
            columns: self.leaves(levels),
            top: Across(1, 2),
            is_binary: arity == Arity::BINARY,
            path: Vec::new(),
        }
    }
}

struct Packing {
    /// The horizontal centre of each node, in sixteenths of a column.
    centres: Vec<usize>,
    columns: usize,
}

impl Packing {
    fn place(&mut self, at: usize, arity: Arity) {
        let children = arity.children(at, self.centres.len());
        for child in children.clone() {
            self.place(child, arity);
        }
        // An only child gets an empty column beside it, so that it still hangs to the left.
        self.columns += usize::from(children.len() < 2);
        self.centres[at] = match children.len() {
            0 => 16 * self.columns - 8,
            1 => self.centres[children.start] + 8,
            _ => self.centres[children.start].midpoint(self.centres[children.end - 1]),
        };
    }
}
