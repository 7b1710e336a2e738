//! The argument of `load`, `meld` and `check`: a heap written out.
//!
//! A line is read before its heap is known, and `(1, 2)` is two keys to an array but one to a forest.
//! So both readings are kept, and the kind of the heap chooses.

use std::borrow::Cow;
use std::ops::Range;
use std::rc::Rc;

use super::{Result, ScriptError};
use crate::common::item::Item;
use crate::common::sentence::sentence;
use crate::heap::Kind;
use crate::heap::forest::ParentLink;

/// No binomial heap within the item limit has more trees than this, or more children of one node.
const WIDEST_BINOMIAL: usize = 64;

/// What stands after `load` or `meld`, in each way that it can be read.
#[derive(Clone, Debug)]
pub struct HeapLiteral {
    pub name: Option<Rc<str>>,
    pub list: Result<Vec<Item>>,
    /// The argument read as trees. `None` if it is plain keys, each of which is then a tree of one node.
    pub forest: Option<ForestLiteral>,
}

/// Trees as the user wrote them, not yet checked against the rules of any kind of heap.
#[derive(Clone, Debug, Default)]
pub struct ForestLiteral {
    /// The nodes in an order that puts each parent before its children.
    pub items: Vec<Item>,
    pub links: Vec<ParentLink>,
    /// Where each notation that some kind of heap rejects first occurs, so that an error can point there.
    pub(super) dash: Option<Range<usize>>,
    pub(super) star: Option<Range<usize>>,
    pub(super) third_child: Option<Range<usize>>,
    pub(super) second_tree: Option<Range<usize>>,
    /// The largest number of roots, or of children under one node.
    pub(super) widest: usize,
}

impl HeapLiteral {
    /// With no `links`, the items are an array's contents, or in a forest one tree each.
    pub fn new(items: Vec<Item>, links: Vec<ParentLink>) -> Self {
        let forest = (!links.is_empty()).then(|| ForestLiteral {
            items: items.clone(),
            links,
            ..ForestLiteral::default()
        });
        Self { name: None, list: Ok(items), forest }
    }
    /// The trees, if a heap of this kind can have them.
    pub fn trees(&self, kind: Kind) -> Result<Cow<'_, ForestLiteral>> {
        let forest = match &self.forest {
            Some(forest) => Cow::Borrowed(forest),
            None => Cow::Owned(ForestLiteral::of_roots(self.list.clone()?)),
        };
        forest.suit(kind)?;
        Ok(forest)
    }

    pub fn items(&self) -> &[Item] {
        self.forest
            .as_ref()
            .map_or(self.list.as_deref().unwrap_or_default(), |forest| &forest.items)
    }
}

impl ForestLiteral {
    pub fn of_roots(items: Vec<Item>) -> Self {
        Self { widest: items.len(), items, ..Self::default() }
    }

    /// Fails unless a heap of this kind can have these trees.
    pub(super) fn suit(&self, kind: Kind) -> Result<()> {
        let what = format!(
            "a {} {}",
            kind.title(),
            if kind == Kind::BinaryTree { "tree" } else { "heap" }
        );
        let refuse = |span: &Option<Range<usize>>, is_allowed: bool, cause: &str| match span {
            Some(span) if !is_allowed => {
                Err(ScriptError::new(sentence!("{} {}", what, cause)).at(span.clone()))
            }
            _ => Ok(()),
        };
        refuse(&self.dash, kind.has_sides(), "has no left and right, so no child is missing")?;
        refuse(&self.star, kind.is_lazy(), "has no marks")?;
        refuse(&self.third_child, !kind.has_sides(), "has at most two children a node")?;
        let advice = "write children in parentheses, as in 3(5 4), or `build` from plain keys";
        refuse(&self.second_tree, kind.has_many_trees(), "is one tree")
            .map_err(|error| error.help(advice))?;
        match self.widest {
            2.. if self.links.is_empty() && !kind.has_many_trees() => {
                Err(ScriptError::new(sentence!("{} is one tree", what)).help(advice))
            }
            widest if widest > WIDEST_BINOMIAL && kind == Kind::Binomial => Err(ScriptError::new(
                sentence!("{} cannot have {} trees side by side", what, widest),
            )
            .help(advice)),
            _ => Ok(()),
        }
    }
}
