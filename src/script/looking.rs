//! `walk` and `range`, which inspect a heap without changing it.

use super::node::NodeRef;
use crate::common::item::Item;

#[derive(Clone, Debug)]
pub enum InspectRequest {
    Walk(WalkOrder),
    Range(NodeRef),
}

#[derive(Clone, Debug)]
pub enum WalkOrder {
    Preorder,
    Inorder,
    Postorder,
    Levels,
    /// Lists, in preorder, the keys that would outrank this one.
    Above(Item),
}

impl InspectRequest {
    /// The node given as an argument, if there is one.
    pub fn node(&self) -> Option<&NodeRef> {
        if let Self::Range(node) = self { Some(node) } else { None }
    }
}
