//! A forest as one line, which `load` reads back: `3(10 8(17 -)) 18*(39)`.

use std::fmt::{self, Write};

use super::ItemForest;
use crate::heap::forest::{Side, Visit};
use crate::script::spelled_in_tree;

/// `brackets` gives what is to stand on either side of a node's item.
pub fn write(
    forest: &ItemForest,
    out: &mut impl Write,
    brackets: impl Fn(usize) -> [&'static str; 2],
) -> fmt::Result {
    let shape = forest.shape();
    if forest.len() == 0 {
        return out.write_str("()");
    }
    for visit in shape.walk(shape.first_root()) {
        match visit {
            Visit::Enter(node) => {
                let lead = match (shape.previous(node), shape.parent(node), shape.side(node)) {
                    (Some(_), ..) => " ",
                    (None, Some(_), Side::Left) => "(",
                    (None, Some(_), Side::Right) => "(- ",
                    (None, None, _) => "",
                };
                let item = forest.get(node).map(spelled_in_tree).unwrap_or_default();
                let ([open, close], mark) =
                    (brackets(node), if shape.is_marked(node) { "*" } else { "" });
                write!(out, "{lead}{open}{item}{mark}{close}")?;
            }
            Visit::Leave(node) if shape.degree(node) == 0 => {}
            Visit::Leave(node) => {
                let lacks_right =
                    forest.kind().has_sides() && shape.child(node, Side::Right).is_none();
                out.write_str(if lacks_right { " -)" } else { ")" })?;
            }
        }
    }
    Ok(())
}
