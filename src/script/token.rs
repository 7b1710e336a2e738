//! A piece of a line, and the characters that quote, bracket and separate such pieces.

use std::ops::Range;

pub use super::lexer::{CLOSERS, OPENERS, SEPARATORS, Token, is_quote};

const DOUBLE_QUOTES: [char; 6] = ['"', '“', '”', '„', '«', '»'];
const SINGLE_QUOTES: [char; 4] = ['\'', '‘', '’', '‚'];

/// The bytes between the quote that starts `text` and its partner. A quote with a letter right
/// after it is an apostrophe, so `'O'Brien'` is one word.
pub fn quoted_part(text: &str) -> Option<Range<usize>> {
    let opener = text.chars().next()?;
    let family: &[char] =
        if DOUBLE_QUOTES.contains(&opener) { &DOUBLE_QUOTES } else { &SINGLE_QUOTES };
    let closes = |&(at, c): &(usize, char)| {
        family.contains(&c) && !text[at + c.len_utf8()..].starts_with(char::is_alphanumeric)
    };
    let (end, _) = text.char_indices().skip(1).find(closes)?;
    Some(opener.len_utf8()..end)
}

/// The characters that are not quoted, with their offsets. An unclosed quote takes the rest.
pub fn outside_quotes(text: &str) -> impl Iterator<Item = (usize, char)> {
    let (mut closer, mut previous) = (None, ' ');
    text.char_indices().filter(move |&(at, c)| {
        if closer.is_none_or(|closer| at > closer) && is_quote(c) && !previous.is_alphanumeric() {
            closer = Some(quoted_part(&text[at..]).map_or(text.len(), |inside| at + inside.end));
        }
        previous = c;
        closer.is_none_or(|closer| at > closer)
    })
}
