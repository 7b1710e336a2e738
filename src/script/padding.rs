//! Slots that hold nothing: the unused slot 0 of `[None, 9, 7]`, and the room left at the end.

use crate::common::item::{Item, Key};
use crate::common::sentence::{quoted, sentence};
use crate::common::text::counted;
use crate::script::lexer::Token;
use crate::script::list::List;
use crate::script::{Result, ScriptError};

const NOTHING: [&str; 7] = ["", "None", "null", "NULL", "nil", "nullptr", "undefined"];
/// Marks for an empty slot among numbers only. Among words they could be keys.
const NOTHING_AMONG_NUMBERS: [&str; 2] = ["-", "_"];
const SLOT_ZERO: [&str; 3] = ["X", "x", "?"];

/// Whether a list of numbers may start with this word, in place of its slot 0.
pub fn is_slot_zero(word: &str) -> bool {
    NOTHING.iter().chain(&NOTHING_AMONG_NUMBERS).chain(&SLOT_ZERO).any(|&mark| mark == word)
}

impl List<'_> {
    /// Drops an empty slot 0 and empty slots at the end, with a note if any. Unbracketed words are left
    /// alone.
    pub fn trim(&mut self, is_bracketed: bool) -> Result<Option<ScriptError>> {
        let Self { items, tokens, .. } = self;
        let is_sign = |text: &str| NOTHING.contains(&text) || NOTHING_AMONG_NUMBERS.contains(&text);
        let is_key = |(item, token): &(&Item, &Token<'_>)| {
            !is_sign(token.text) && !item.key().is_undecided()
        };
        let first_key = items.iter().zip(&*tokens).skip(1).find(is_key);
        let first_key = first_key.map(|(item, _)| item).or(items.first());
        let among_words = first_key.is_none_or(|item| matches!(item.key(), Key::Word(_)));
        if among_words && !is_bracketed {
            return Ok(None);
        }
        let is_empty = |token: &Token<'_>| {
            if among_words { NOTHING.contains(&token.text) } else { is_sign(token.text) }
        };
        let is_unused =
            |first: &Token<'_>| is_empty(first) || (!among_words && is_slot_zero(first.text));
        let start = usize::from(tokens.first().is_some_and(is_unused));
        let end =
            tokens.iter().rposition(|token| !is_empty(token)).map_or(0, |last| last + 1).max(start);
        if let Some(gap) = tokens[start..end].iter().find(|token| is_empty(token)) {
            let what = if gap.text.is_empty() {
                sentence!("an empty cell")
            } else {
                sentence!("{}", quoted(gap.text))
            };
            let error = gap.error(sentence!("{} leaves a gap, and a heap's array has none", what));
            return Err(error.help("only slot 0 and the end can be empty; put a word in quotes"));
        }
        let padding = tokens.len() - end;
        let at_end = || format!("{} at the end", counted(padding, "empty slot"));
        let dropped = match (start, padding) {
            (0, 0) => return Ok(None),
            (_, 0) => "the unused slot 0".into(),
            (0, _) => at_end(),
            _ => format!("the unused slot 0, and {}", at_end()),
        };
        let place = tokens[if start == 1 { 0 } else { end }].span();
        *items = items.drain(start..end).collect();
        *tokens = tokens.drain(start..end).collect();
        Ok(Some(ScriptError::new(sentence!("dropped {}", dropped)).at(place)))
    }
}
