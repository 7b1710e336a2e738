//! How the nodes of a forest are linked. It knows nothing of their items.
//!
//! Nodes are known by number. Siblings form a doubly linked list, and so do the roots, so any subtree
//! moves in O(1). A tree can be as deep as it is large, so nothing here recurses.

use std::iter::successors;
use std::mem;

#[derive(Clone, Debug, Default)]
pub struct Shape {
    pub(super) nodes: Vec<NodeLinks>,
    roots: Siblings,
    len: usize,
    /// The root with the best key (the leftmost, in a tie). Only a Fibonacci heap keeps this pointer.
    min: Option<usize>,
    /// Whether `positions` is up to date.
    pub(super) is_numbered: bool,
    /// Indexed by node: a number that grows from left to right among the roots. See `root_order.rs`.
    pub(super) positions: Vec<u64>,
}

/// One node's links, packed into half a cache line because cache misses dominate a large forest's run time.
#[derive(Clone, Debug, Default)]
#[repr(align(32))]
pub(super) struct NodeLinks {
    /// `None` while the node is not in the forest.
    side: Option<Side>,
    parent: PackedNode,
    previous: PackedNode,
    next: PackedNode,
    children: Siblings,
    npl: i32,
    is_marked: bool,
}

#[derive(Clone, Copy, Debug, Default)]
struct Siblings {
    first: PackedNode,
    last: PackedNode,
    len: u32,
}

/// A node's number or none, in four bytes.
#[derive(Clone, Copy, Debug, Default)]
struct PackedNode(u32);

impl PackedNode {
    #[expect(
        clippy::cast_possible_truncation,
        reason = "the limits keep a forest far under 2^32 nodes"
    )]
    fn to(node: Option<usize>) -> Self {
        Self(node.map_or(0, |node| node as u32 + 1))
    }

    fn get(self) -> Option<usize> {
        (self.0 as usize).checked_sub(1)
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Place {
    pub parent: Option<usize>,
    /// The next sibling (or root) to the right of the node. `None` if the node is the last.
    pub before: Option<usize>,
    pub side: Side,
}

/// Whether a node is a left or a right child. In trees that are not binary, every node counts as `Left`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Side {
    #[default]
    Left,
    Right,
}

/// Every way in which the links change. Applying an edit turns it into the edit that undoes it.
#[derive(Clone, Debug)]
pub enum Relink {
    /// Moves a node and its subtree. A `None` place is outside the forest; only a leaf moves to or from there.
    Move(usize, Option<Place>),
    /// A node's left and right children change sides.
    Flip(usize),
    Npl(usize, i32),
    Mark(usize, bool),
    Min(Option<usize>),
}

/// An event of a depth-first walk: a node is entered before its subtrees are walked, and left after them.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Visit {
    Enter(usize),
    Leave(usize),
}

impl Place {
    pub fn root(before: Option<usize>) -> Self {
        Self { before, ..Self::default() }
    }
}

impl Shape {
    pub fn len(&self) -> usize {
        self.len
    }

    /// The number of nodes allocated, used or not. Every node number is below it.
    pub fn capacity(&self) -> usize {
        self.nodes.len()
    }

    pub fn place(&self, node: usize) -> Option<Place> {
        let NodeLinks { side, parent, next, .. } = self.nodes.get(node)?;
        Some(Place { parent: parent.get(), before: next.get(), side: (*side)? })
    }

    pub fn parent(&self, node: usize) -> Option<usize> {
        self.place(node)?.parent
    }

    /// The sibling to the right of `node`, or for a root, the next root.
    pub fn next(&self, node: usize) -> Option<usize> {
        self.place(node)?.before
    }

    pub fn previous(&self, node: usize) -> Option<usize> {
        self.nodes[node].previous.get()
    }

    pub fn trees(&self) -> usize {
        self.roots.len as usize
    }

    pub fn first_root(&self) -> Option<usize> {
        self.roots.first.get()
    }

    pub fn first_child(&self, node: usize) -> Option<usize> {
        self.nodes[node].children.first.get()
    }

    /// `first`, and the siblings to its right.
    pub fn siblings_from(&self, first: Option<usize>) -> impl Iterator<Item = usize> + Clone {
        successors(first, |&node| self.next(node))
    }

    pub fn roots(&self) -> impl Iterator<Item = usize> + Clone {
        self.siblings_from(self.first_root())
    }

    pub fn children(&self, node: usize) -> impl Iterator<Item = usize> + Clone {
        self.siblings_from(self.first_child(node))
    }

    pub fn child(&self, node: usize, side: Side) -> Option<usize> {
        self.children(node).find(|&child| self.side(child) == side)
    }

    pub fn side(&self, node: usize) -> Side {
        self.place(node).unwrap_or_default().side
    }

    /// `node`, then each of its ancestors up to the root.
    pub fn path_to_root(&self, node: usize) -> impl Iterator<Item = usize> {
        successors(Some(node), |&node| self.parent(node))
    }

    pub fn right_path(&self, node: usize) -> impl Iterator<Item = usize> {
        successors(Some(node), |&node| self.child(node, Side::Right))
    }

    pub fn degree(&self, node: usize) -> usize {
        self.nodes[node].children.len as usize
    }

    /// The null path length: the distance to the nearest node with a missing child. −1 for `None`.
    pub fn npl(&self, node: Option<usize>) -> i32 {
        node.map_or(-1, |node| self.nodes[node].npl)
    }

    /// The null path lengths of the left and the right child.
    pub fn npls_below(&self, node: usize) -> [i32; 2] {
        [Side::Left, Side::Right].map(|side| self.npl(self.child(node, side)))
    }

    pub fn is_marked(&self, node: usize) -> bool {
        self.nodes[node].is_marked
    }

    pub fn min(&self) -> Option<usize> {
        self.min
    }

    /// A depth-first walk from `first` to the end of the forest.
    pub fn walk(&self, first: Option<usize>) -> impl Iterator<Item = Visit> {
        successors(first.map(Visit::Enter), |&visit| match visit {
            Visit::Enter(node) => {
                Some(self.first_child(node).map_or(Visit::Leave(node), Visit::Enter))
            }
            Visit::Leave(node) => {
                self.next(node).map(Visit::Enter).or_else(|| self.parent(node).map(Visit::Leave))
            }
        })
    }

    /// Every node, each before its children.
    pub fn preorder(&self) -> impl Iterator<Item = usize> {
        self.walk(self.first_root()).filter_map(Visit::entered)
    }

    /// `root` and its descendants, each before its children.
    pub fn subtree(&self, root: usize) -> impl Iterator<Item = usize> {
        let within = self.walk(Some(root)).take_while(move |&visit| visit != Visit::Leave(root));
        within.filter_map(Visit::entered)
    }

    /// The size of each node's subtree, indexed by node number.
    pub fn sizes(&self) -> Vec<usize> {
        let mut sizes = vec![0; self.capacity()];
        for node in self.walk(self.first_root()).filter_map(Visit::left) {
            sizes[node] = 1 + self.children(node).map(|child| sizes[child]).sum::<usize>();
        }
        sizes
    }

    pub fn apply(&mut self, edit: &mut Relink) {
        match edit {
            Relink::Move(node, place) => *place = self.move_to(*node, *place),
            &mut Relink::Flip(node) => {
                let [left, right] = [Side::Left, Side::Right].map(|side| self.child(node, side));
                for (child, side) in [(right, Side::Left), (left, Side::Right)] {
                    let Some(child) = child else { continue };
                    self.detach(child);
                    self.attach(child, Place { parent: Some(node), before: None, side });
                }
            }
            Relink::Npl(node, npl) => mem::swap(&mut self.nodes[*node].npl, npl),
            Relink::Mark(node, mark) => mem::swap(&mut self.nodes[*node].is_marked, mark),
            Relink::Min(min) => mem::swap(&mut self.min, min),
        }
    }

    /// Moves the node, or detaches it if `place` is `None`. Returns its old place.
    #[inline(always)]
    pub(super) fn move_to(&mut self, node: usize, place: Option<Place>) -> Option<Place> {
        let old = self.detach(node);
        if let Some(new) = place {
            self.attach(node, new);
        }
        old
    }

    /// Makes roots of all the children of `node`, to the left of `before` or else at the end. It is the same
    /// as moving each in turn, but joins the list only once.
    pub(super) fn raise_children(&mut self, node: usize, before: Option<usize>) {
        // The roots are about to be linked, so keeping their `positions` up to date would be wasted work.
        self.is_numbered = false;
        let Siblings { first, last, len } = mem::take(&mut self.nodes[node].children);
        let mut next = first.get();
        while let Some(child) = next {
            let links = &mut self.nodes[child];
            (links.side, links.parent) = (Some(Side::Left), PackedNode::to(None));
            next = links.next.get();
        }
        if len > 0 {
            let previous = before.map_or(self.roots.last.get(), |before| self.previous(before));
            self.join(None, previous, first.get());
            self.join(None, last.get(), before);
            self.roots.len += len;
        }
    }

    fn family(&mut self, parent: Option<usize>) -> &mut Siblings {
        match parent {
            Some(parent) => &mut self.nodes[parent].children,
            None => &mut self.roots,
        }
    }

    /// Makes `left` and `right` adjacent children of `parent`, or adjacent roots. `None` is a list's end.
    fn join(&mut self, parent: Option<usize>, left: Option<usize>, right: Option<usize>) {
        match left {
            Some(left) => self.nodes[left].next = PackedNode::to(right),
            None => self.family(parent).first = PackedNode::to(right),
        }
        match right {
            Some(right) => self.nodes[right].previous = PackedNode::to(left),
            None => self.family(parent).last = PackedNode::to(left),
        }
    }

    #[inline(always)]
    fn detach(&mut self, node: usize) -> Option<Place> {
        let place = self.place(node)?;
        self.nodes[node].side = None;
        self.join(place.parent, self.previous(node), place.before);
        self.family(place.parent).len -= 1;
        self.len -= 1;
        Some(place)
    }

    #[inline(always)]
    fn attach(&mut self, node: usize, place: Place) {
        let Siblings { first, last, .. } = *self.family(place.parent);
        let previous = match place.before {
            None => last.get(),
            // Inserting at the front is the usual case, and this arm saves it a load of the sibling's links.
            before if before == first.get() => None,
            Some(before) => self.previous(before),
        };
        (self.nodes[node].side, self.nodes[node].parent) =
            (Some(place.side), PackedNode::to(place.parent));
        self.join(place.parent, previous, Some(node));
        self.join(place.parent, Some(node), place.before);
        self.family(place.parent).len += 1;
        self.len += 1;
        if self.is_numbered && place.parent.is_none() {
            self.number(node);
        }
    }
}

impl Visit {
    pub fn entered(self) -> Option<usize> {
        if let Self::Enter(node) = self { Some(node) } else { None }
    }

    pub fn left(self) -> Option<usize> {
        if let Self::Leave(node) = self { Some(node) } else { None }
    }
}
