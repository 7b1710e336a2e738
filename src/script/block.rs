//! `slide`, `note`, `code`, `graph` and `ran`, whose lines up to an `end` are text and not commands.

use super::Tokens;
use super::lexer::TokenKind::Name;
use crate::common::cells::width;
use crate::common::named::letters;

const TAB_STOP: usize = 8;

#[derive(Clone, Copy, PartialEq, Eq)]
enum BlockKind {
    /// A `slide` or `note` block, which holds prose.
    Text,
    Listing,
    Graph,
    Recording,
}

/// The kind of block that this line opens, if any.
fn opened_by(line: &str) -> Option<BlockKind> {
    // A line is lexed only if it starts with the first letter of `slide`, `note`, `code`, `graph` or `ran`.
    let first = line.trim_ascii_start().bytes().next()?.to_ascii_lowercase();
    let mut tokens = b"sncgr".contains(&first).then(|| Tokens::new(line))?;
    let block = match letters(tokens.name().text).as_str() {
        "slide" | "note" => BlockKind::Text,
        "code" => BlockKind::Listing,
        "graph" => BlockKind::Graph,
        "ran" if tokens.peek().kind == Name => return Some(BlockKind::Recording),
        _ => return None,
    };
    if block == BlockKind::Graph && !tokens.eat_word("directed") {
        tokens.eat_word("undirected");
    }
    tokens.is_done().then_some(block)
}

pub fn opens_block(line: &str) -> bool {
    opened_by(line).is_some()
}

fn indent(line: &str) -> usize {
    line.len() - line.trim_start().len()
}

pub fn is_end(line: &str) -> bool {
    let after = line
        .trim_ascii_start()
        .split_at_checked(3)
        .filter(|(word, _)| word.eq_ignore_ascii_case("end"));
    after.is_some_and(|(_, rest)| Tokens::new(rest).is_done())
}

/// An `end` that is indented further than the `opener` is text, as it is in pseudocode.
pub fn ends_block(opener: &str, line: &str) -> bool {
    indent(line) <= indent(opener) && is_end(line)
}

/// Whether the line opens a slide, a note or another block of the opener's kind, which shows that the
/// opener's `end` is missing.
pub fn interrupts_block(opener: &str, line: &str) -> bool {
    // Inside a graph, a line that starts with `note` names a vertex and opens no block.
    let interrupts =
        |(other, block)| other == block || (other == BlockKind::Text && block != BlockKind::Graph);
    opened_by(line).and_then(|other| Some((other, opened_by(opener)?))).is_some_and(interrupts)
        && indent(line) <= indent(opener)
}

/// The length in bytes of the block that `text` starts with. `None` if there is none, or it lacks its `end`.
pub fn length(text: &str) -> Option<usize> {
    let (opener, lines) = text.split_once('\n').filter(|(opener, _)| opens_block(opener))?;
    let mut length = opener.len();
    for line in lines.split('\n').take_while(|line| !interrupts_block(opener, line)) {
        length += 1 + line.len();
        if ends_block(opener, line) {
            return Some(length);
        }
    }
    None
}

/// A line's role in the blocks of a text.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum BlockPart {
    Outside,
    Opener,
    /// The first line of a block whose `end` is missing.
    Unended,
    Inside,
    End,
}

/// For each line of the text, whether it opens, continues or closes a block.
pub fn block_parts(text: &str) -> Vec<BlockPart> {
    let (mut start, mut block_end) = (0, 0);
    let part = |line: &str| {
        let at = start;
        start += line.len();
        match length(&text[at..]).filter(|_| at >= block_end) {
            _ if at < block_end && start >= block_end => BlockPart::End,
            _ if at < block_end => BlockPart::Inside,
            Some(length) => {
                block_end = at + length;
                BlockPart::Opener
            }
            None if opens_block(line.trim_end()) => BlockPart::Unended,
            None => BlockPart::Outside,
        }
    };
    text.split_inclusive('\n').map(part).collect()
}

/// Turns tabs into spaces. In a slide, a note or a listing they expand to tab stops, to keep the columns.
/// Elsewhere each becomes two spaces, which still separate cells that contain single spaces.
pub fn without_tabs(text: &str) -> String {
    let (plain, mut spaced) = (text.replace('\t', " "), String::new());
    let (mut start, mut block_end) = (0, 0);
    for line in text.split_inclusive('\n') {
        let shows_text = || {
            matches!(
                opened_by(&plain[start..start + line.len()]),
                Some(BlockKind::Text | BlockKind::Listing)
            )
        };
        if start >= block_end && shows_text() {
            block_end = start + length(&plain[start..]).unwrap_or(0);
        }
        let mut column = 0;
        for (nth, part) in line.split('\t').enumerate() {
            let gap = match nth {
                0 => 0,
                _ if start < block_end => TAB_STOP - column % TAB_STOP,
                _ => 2,
            };
            spaced.extend(std::iter::repeat_n(" ", gap).chain([part]));
            column += gap + width(part);
        }
        start += line.len();
    }
    spaced
}
