//! The ways of naming one item of a heap.

use std::ops::Range;

use super::Result;
use super::lexer::Token;
use crate::common::item::Item;

#[derive(Clone, Debug)]
pub struct NodeRef {
    pub target: Target,
    pub span: Range<usize>,
    /// Whether the node was named inside a call's parentheses, where a number may mean an index.
    pub is_argument: bool,
}

#[derive(Clone, Debug)]
pub enum Target {
    /// The heap's internal node number. Only generated commands name a node this way.
    Id(usize),
    Index(usize),
    /// A node named by its key, its label, or both.
    Name(Item),
}

impl NodeRef {
    /// The node whose index these digits spell.
    pub(super) fn by_index(digits: Token<'_>) -> Result<Self> {
        let index = digits.text.parse().map_err(|_| digits.unexpected("an index"))?;
        Ok(Self { target: Target::Index(index), span: digits.span(), is_argument: false })
    }
    pub fn by_id(id: usize) -> Self {
        Self { target: Target::Id(id), span: 0..0, is_argument: false }
    }
}
