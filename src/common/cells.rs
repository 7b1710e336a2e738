//! Measuring text in terminal cells, and keeping it safe to show there.

use std::borrow::Cow;

use unicode_segmentation::UnicodeSegmentation;
use unicode_width::UnicodeWidthStr;

pub fn width(text: &str) -> usize {
    text.width()
}

/// Cuts the text to at most `cells` wide. Cut text ends in an ellipsis, so it is not mistaken for the whole.
pub fn clip(text: &str, cells: usize) -> Cow<'_, str> {
    let (mut used, mut keep) = (0, 0);
    for (start, grapheme) in text.grapheme_indices(true) {
        if used < cells {
            keep = start;
        }
        used += width(grapheme);
        if used > cells {
            return if cells == 0 { "".into() } else { format!("{}…", head(text, keep)).into() };
        }
    }
    text.into()
}

/// The text before byte `end`. If `end` would split a number that follows a space, the whole number is
/// dropped, since "6…" could be read as 6.
fn head(text: &str, end: usize) -> &str {
    let is_digit = |c: char| c.is_ascii_digit();
    let (head, rest) = text.split_at(end);
    let whole = head.trim_end_matches(is_digit);
    if rest.starts_with(is_digit) && whole.ends_with(' ') { whole } else { head }
}

/// The number of decimal digits in `number`.
pub fn digits(number: usize) -> usize {
    number.checked_ilog10().map_or(1, |log| log as usize + 1)
}

/// The text with its control characters replaced, so that it is safe to print to a terminal.
pub fn printable(text: &str) -> String {
    text.chars().map(visible).collect()
}

/// A visible stand-in for a control character, a change of writing direction, or one of the two
/// code points that XML cannot hold.
pub fn visible(c: char) -> char {
    match c {
        '\t' | '\u{b}' | '\u{c}' => ' ',
        '\0'..='\u{1f}' => char::from_u32(0x2400 + u32::from(c)).unwrap_or('\u{fffd}'),
        '\u{7f}'..='\u{9f}'
        | '\u{202a}'..='\u{202e}'
        | '\u{2066}'..='\u{2069}'
        | '\u{fffe}'
        | '\u{ffff}' => '\u{fffd}',
        _ => c,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn clipping_counts_cells_and_shows_that_it_cut() {
        assert_eq!(clip("1234", 4), "1234");
        assert_eq!(clip("12345", 4), "123…");
        assert_eq!(clip("above 60, and", 8), "above …");
        assert_eq!(clip("優先度", 4), "優…");
        assert_eq!(clip("e\u{301}e\u{301}e\u{301}", 2), "e\u{301}…");
        assert_eq!(clip("abc", 0), "");
    }
}
