//! Where the nodes of a tree stand, in no particular unit. Every picture of a tree is one of these
//! layouts, scaled to cells, pixels or characters.

use std::collections::HashMap;

use itertools::Itertools;

use super::HeapPanel;
use crate::heap::array::Arity;

#[derive(Clone, Default)]
pub struct Layout {
    /// Parents before their children, and siblings from the left.
    pub nodes: Vec<Placed>,
    pub levels: usize,
    /// The width of the layout, in nodes side by side.
    pub columns: usize,
    /// Where the root is or would be.
    pub top: Across,
    /// Whether no node has more than a left and a right child.
    pub is_binary: bool,
    /// In a folded tree, the ancestors of the nodes in view, from the root down. Each comes with the number
    /// of nodes in its other branches.
    pub path: Vec<(usize, usize)>,
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Placed {
    pub id: usize,
    /// Counts from 0 at the top of the picture.
    pub level: usize,
    pub across: Across,
    /// How many nodes' worth of width its level is divided into.
    pub peers: usize,
    /// The parent, if it is in view, and which of the parent's child positions this node takes.
    pub parent: Option<(usize, usize)>,
    /// The number of child positions, filled or not. 0 if children have no fixed positions.
    pub places: usize,
    /// The number of its descendants that are folded away.
    pub hidden: usize,
    pub fold: Fold,
}

/// What a folded forest leaves out at a node.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Fold {
    #[default]
    None,
    /// Nodes are hidden between this node and the ancestor that it is drawn under.
    Above,
    /// The node is drawn as a count of hidden nodes, itself included.
    Count,
}

/// A fraction of the picture's width.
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

    /// The nodes in a full tree with as many levels as `len` nodes need.
    pub fn rounded_up(&self, len: usize) -> usize {
        self.arity().capacity(self.arity().levels(len))
    }

    /// The spacing for print, where the gaps of a wide tree would shrink its nodes to dots.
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

    /// The whole tree in at most so many columns, evenly spaced if that fits.
    pub fn layout_within(&self, len: usize, columns: usize) -> Option<Layout> {
        if self.leaves(self.arity().levels(len)) <= columns {
            return Some(self.layout(len, Spacing::Even));
        }
        // At least half of the nodes are leaves and each leaf needs a column, so a larger tree cannot fit.
        let packed = (len < 2 * columns).then(|| self.layout(len, Spacing::Packed));
        packed.filter(|layout| layout.columns <= columns)
    }

    /// As much as fits of a tree of `len` nodes, around the two in `focus`. The view moves a page of levels
    /// at a time, and pages overlap by a level, so a parent and its child are always on the same page.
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

    /// The width of the last level of a full tree.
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
    /// In sixteenths of a column.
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
