//! A row of indices over a row of values, plain or as a Markdown table.

use crate::common::sentence::sentence;
use crate::common::text::counted;
use crate::script::lexer::SEPARATORS;
use crate::script::{Lines, Result, Tokens, number};

const LABELS: [&str; 8] = ["index", "indices", "idx", "i", "k", "position", "pos", "slot"];

/// The cells of a row, starting with its label if a colon or a bar sets one off.
fn cells(line: &str) -> Vec<&str> {
    let line = line.trim();
    if line.contains('|') {
        let inside = line.strip_prefix('|').unwrap_or(line);
        inside
            .strip_suffix('|')
            .unwrap_or(inside)
            .split('|')
            .map(|cell| cell.trim_matches([' ', '*', '`']))
            .collect()
    } else {
        let (label, rest) =
            line.split_once(": ").map_or((None, line), |(label, rest)| (Some(label), rest));
        let cells = rest.split(SEPARATORS).filter(|cell| !cell.is_empty());
        label.into_iter().chain(cells).collect()
    }
}

/// Reads a row of consecutive indices, as its optional label, its first index and its length.
fn indices(line: &str) -> Option<(Option<&str>, usize, usize)> {
    let cells = cells(line);
    let index = |cell: &str| cell.trim_matches(['[', ']']).parse::<usize>().ok();
    let label = cells.first().copied().filter(|&first| index(first).is_none());
    let cells = &cells[usize::from(label.is_some())..];
    let first = index(cells.first()?).filter(|&first| first <= 1)?;
    let counts_up = cells.iter().zip(first..).all(|(cell, due)| index(cell) == Some(due));
    (counts_up && cells.len() > 2).then_some((label, first, cells.len()))
}

/// Whether this row counts up as indices do, after a label of any kind.
pub fn is_labelled(line: &str) -> bool {
    is_named(line) || (line.contains(['|', ':']) && matches!(indices(line), Some((Some(_), ..))))
}

/// Whether this is a row of indices with a label such as `index`.
pub fn is_named(line: &str) -> bool {
    let label = indices(line).and_then(|(label, ..)| label);
    label.is_some_and(|label| LABELS.iter().any(|known| label.eq_ignore_ascii_case(known)))
}

/// The cells of the value row, if the lines are a row of indices over a row of values.
pub fn values<'a>(all: &Tokens<'a>) -> Option<Result<Vec<&'a str>>> {
    let mut lines = Lines::new(all.verbatim().text);
    let (label, first, count) = indices(lines.next()?.text)?;
    let mut rows = lines.filter(|line| !line.is_decoration());
    let row = rows.next().filter(|_| rows.next().is_none())?;
    let mut cells = cells(row.text);
    let has_label =
        label.is_some() && (cells.len() > count || !number::starts_like_one(cells.first()?));
    cells.drain(..usize::from(has_label));
    // An unused slot 0 may have no value under it.
    if cells.len() != count && (first, cells.len() + 1) != (0, count) {
        let message = sentence!("{} indices stand over {}", count, counted(cells.len(), "value"));
        return Some(Err(all.token(row.text).error(message)));
    }
    Some(Ok(cells))
}
