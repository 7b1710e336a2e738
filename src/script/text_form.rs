//! A forest as one line, which `load` reads back: `3(10 8(17 -)) 18*(39)`.

use std::borrow::Cow;
use std::fmt::{self, Write};

use itertools::Itertools;

use super::lexer::{CLOSERS, DOUBLE_QUOTES, OPENERS, SEPARATORS, is_quote};
use super::list::name_and_number;
use super::trees::DASHES;
use crate::common::item::{Item, ItemForest, Key};
use crate::heap::forest::{Side, Visit};

/// Writes a forest as one line. `brackets` gives the text to put before and after each node's item.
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
                let item = spelled_in_tree(forest.get(node).expect("a visited node has an item"));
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

/// The item as it is printed, but with quotes wherever this reader would need them.
pub fn spelled_in_tree(item: &Item) -> Cow<'_, str> {
    fn needs_quotes(word: &str) -> bool {
        let is_special =
            |c| SEPARATORS.contains(&c) || OPENERS.contains(&c) || CLOSERS.contains(&c);
        word.contains(is_special)
            || word.starts_with(is_quote)
            || word.starts_with(['#', '/'])
            || word.ends_with('*')
            || DASHES.contains(&word)
    }
    fn quote(word: &str) -> String {
        if word.contains(DOUBLE_QUOTES) { format!("'{word}'") } else { format!("\"{word}\"") }
    }
    /// The key in quotes, or `None` if it would be read back correctly without them.
    fn quoted_key(key: &Key) -> Option<String> {
        match key {
            Key::Word(word) => {
                (needs_quotes(word) || word.contains(':') || !word.starts_with(char::is_alphabetic))
                    .then(|| quote(word))
            }
            Key::Tuple(fields) if fields.iter().any(|field| quoted_key(field).is_some()) => {
                let field = |field| quoted_key(field).unwrap_or_else(|| Key::to_string(field));
                Some(format!("({})", fields.iter().map(field).format(", ")))
            }
            _ => None,
        }
    }
    let is_word = matches!(item.key(), Key::Word(_));
    let plain_word =
        || (is_word && name_and_number(item.text()).is_some()).then(|| quote(item.key_text()));
    match (quoted_key(item.key()).or_else(plain_word), item.label()) {
        (None, label) if !needs_quotes(label) => item.text().into(),
        (Some(key), "") => key.into(),
        (key, label) => {
            let label = if needs_quotes(label) { quote(label) } else { label.into() };
            format!("{}:{label}", key.as_deref().unwrap_or(item.key_text())).into()
        }
    }
}
