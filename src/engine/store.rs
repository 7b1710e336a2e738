//! A heap's storage, an array or a forest, behind one interface.

use std::collections::HashMap;
use std::fmt;

use itertools::Either;

use super::Setup;
use crate::common::item::{Item, ItemArray, ItemForest, Listed};
use crate::heap::array::{self, ArrayHeap};
use crate::heap::forest::{self, Forest, ParentLink};
use crate::script::text_form;

/// A heap's array or linked nodes. Nodes are known by number, which in an array is the slot, from 0.
#[derive(Clone, Debug)]
pub enum Store {
    Array(ItemArray),
    Forest(ItemForest),
}

#[derive(Debug)]
pub enum StoreEdit {
    Array(array::ArrayEdit<Item>),
    Forest(forest::ForestEdit<Item>),
}

impl StoreEdit {
    /// The nodes whose items the edit changes.
    pub fn nodes(&self) -> impl Iterator<Item = usize> + use<> {
        match self {
            Self::Array(edit) => Either::Left(edit.slots()),
            Self::Forest(edit) => Either::Right(edit.nodes()),
        }
    }
}

impl Store {
    /// Stores the items as given. In a linked heap, an item with no parent link is a root.
    pub fn new(setup: Setup, items: Vec<Item>, links: &[ParentLink]) -> Self {
        let (kind, order) = (setup.settings().kind, setup.settings().into());
        if kind.is_forest() {
            let links = links.iter().copied().chain(std::iter::repeat(ParentLink::default()));
            Self::Forest(Forest::new(
                items.into_iter().zip(links),
                order,
                kind,
                setup.settings().like,
            ))
        } else {
            Self::Array(ArrayHeap::new(items, order, setup.method()))
        }
    }

    pub fn array(&self) -> Option<&ItemArray> {
        if let Self::Array(array) = self { Some(array) } else { None }
    }

    pub fn forest(&self) -> Option<&ItemForest> {
        if let Self::Forest(forest) = self { Some(forest) } else { None }
    }

    pub fn apply(&mut self, edit: &mut StoreEdit) {
        match (self, edit) {
            (Self::Array(array), StoreEdit::Array(edit)) => array.apply(edit),
            (Self::Forest(forest), StoreEdit::Forest(edit)) => forest.apply(edit),
            _ => unreachable!("an edit is only given to the store that it came from"),
        }
    }

    /// The number of nodes in the heap, counting a hole but not the sorted tail.
    pub fn len(&self) -> usize {
        match self {
            Self::Array(array) => array.len(),
            Self::Forest(forest) => forest.len(),
        }
    }

    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// The number of items in the heap: its nodes, less any hole.
    pub fn count(&self) -> usize {
        self.array().map_or(self.len(), ItemArray::count)
    }

    /// How many items are in heapsort's sorted tail.
    pub fn sorted(&self) -> usize {
        self.array().map_or(0, ItemArray::sorted)
    }

    /// The number of nodes, including heapsort's sorted tail.
    pub fn slots(&self) -> usize {
        self.len() + self.sorted()
    }

    /// Every node, sorted ones included, each before its children.
    pub fn nodes(&self) -> impl Iterator<Item = usize> {
        match self {
            Self::Array(_) => Either::Left(0..self.slots()),
            Self::Forest(forest) => Either::Right(forest.shape().preorder()),
        }
    }

    /// Whether `at` is one of the `nodes`.
    pub fn has(&self, at: usize) -> bool {
        self.forest().map_or(at < self.slots(), |forest| forest.shape().place(at).is_some())
    }

    pub fn get(&self, at: usize) -> Option<&Item> {
        match self {
            Self::Array(array) => array.get(at),
            Self::Forest(forest) => forest.get(at),
        }
    }

    pub fn items(&self) -> impl Iterator<Item = &Item> {
        self.nodes().filter_map(|at| self.get(at))
    }

    /// The parent link of each of the `items`. Empty for an array.
    pub fn links(&self) -> Vec<ParentLink> {
        let Some(shape) = self.forest().map(ItemForest::shape) else { return Vec::new() };
        let places: HashMap<usize, usize> = shape.preorder().zip(0..).collect();
        let link = |node| ParentLink {
            parent: shape.parent(node).map(|parent| places[&parent]),
            side: shape.side(node),
            is_marked: shape.is_marked(node),
        };
        shape.preorder().map(link).collect()
    }

    /// The node that a pop takes.
    pub fn best(&self) -> Option<usize> {
        match self {
            Self::Array(array) => array.best(),
            Self::Forest(forest) => forest.best(),
        }
    }

    /// The array, unless it is a plain queue, whose items have no parents or children.
    fn array_with_tree(&self) -> Option<&ItemArray> {
        self.array().filter(|array| !array.method.kind.is_plain_queue())
    }

    pub fn roots(&self) -> impl Iterator<Item = usize> {
        match self {
            Self::Array(array) => Either::Left(
                0..self.array_with_tree().map_or(array.len(), |array| array.len().min(1)),
            ),
            Self::Forest(forest) => Either::Right(forest.shape().roots()),
        }
    }

    pub fn parent(&self, at: usize) -> Option<usize> {
        match self {
            Self::Array(_) => self.array_with_tree()?.parent(at),
            Self::Forest(forest) => forest.shape().parent(at),
        }
    }

    pub fn children(&self, at: usize) -> impl Iterator<Item = usize> + Clone {
        match self {
            Self::Array(_) => {
                Either::Left(self.array_with_tree().map_or(0..0, |array| array.children(at)))
            }
            Self::Forest(forest) => Either::Right(forest.shape().children(at)),
        }
    }

    /// `at`, then each of its ancestors up to the root.
    pub fn path_to_root(&self, at: usize) -> impl Iterator<Item = usize> {
        std::iter::successors(Some(at), |&at| self.parent(at))
    }

    /// The nodes level by level, starting with `top`, each level from left to right.
    pub fn levels(&self, top: Vec<usize>) -> impl Iterator<Item = Vec<usize>> {
        let below =
            |level: &Vec<usize>| Some(level.iter().flat_map(|&at| self.children(at)).collect());
        std::iter::successors(Some(top), below).take_while(|level| !level.is_empty())
    }

    pub fn breaks_order(&self, at: usize) -> bool {
        match self {
            Self::Array(array) => array.breaks_order(at),
            Self::Forest(forest) => forest.breaks_order(at),
        }
    }
}

/// What `print` writes: a list, or the text form of a forest.
impl fmt::Display for Store {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Array(array) => Listed(array.items()).fmt(f),
            Self::Forest(forest) => text_form::write(forest, f, |_| ["", ""]),
        }
    }
}
