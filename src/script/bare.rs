//! Files of keys with no command: a row, a column, a count above a row, or indices above values.

use itertools::Itertools;

use super::declaration::DeclaredList;
use super::form::Form;
use super::lexer::{CLOSERS, OPENERS, Token};
use super::lines::Lines;
use super::list::{self, List, ParensMean};
use super::reading::LineReader;
use super::text_form::spelled_in_tree;
use super::{Command, Mutation, Result, Tokens, index_row, item, number};
use crate::common::item::{Item, Key};
use crate::common::sentence::{quoted, sentence};
use crate::common::text::counted;

/// Reads all the lines of `reading` as one list. If the list `is_alone` in its file it becomes a `build`,
/// and otherwise a `load` for the commands that follow. `heading` is the line above it, if any.
pub fn read(reading: &mut LineReader<'_>, is_alone: bool, heading: Option<&str>) -> Result<()> {
    let (all, word) = (reading.line.clone(), if is_alone { "build" } else { "load" });
    let mut lines = Lines::new(all.verbatim().text);
    let part = |text| all.within(all.token(text));
    let give = |reading: &mut LineReader<'_>, items: Vec<Item>| {
        let spelling = format!("{word} {}", items.iter().map(spelled_in_tree).format("; "));
        let mutation = if is_alone { Mutation::Build(items) } else { Mutation::Load(items) };
        reading.push(spelling, Command::Mutate(mutation));
    };
    if let Some(cells) = index_row::values(&all) {
        let mut list = table_row(&all, &cells?)?;
        reading.notes.extend(list.trim(true)?);
        give(reading, list.into_one_kind()?);
        return Ok(());
    }
    let rows =
        lines.clone().filter(|line| !line.is_decoration()).map(|line| content(part(line.text)));
    let first = content(part(lines.next_wrapped().expect("a list has a first line").text));
    match (DeclaredList::of(&all.within(first)), lines.peek()) {
        (Some(declared), None) => reading.declare(word, declared),
        (Some(_), Some(second)) => Err(all
            .token(second.text)
            .error("the list has ended already")
            .help("a file holds one list")),
        (None, None) if heading.is_none() || !number::has_decimal_comma(first.text) => {
            reading.apply(word, first)
        }
        _ if is_wrapped(all.verbatim().text) => reading.apply(word, all.rest()),
        _ => {
            let rows = rows.collect_vec();
            let has_one_heading =
                heading.is_some_and(|heading| !heading.trim_matches([',', ' ']).contains(','));
            if let Some(keys) = counted_rows(&all, &rows, has_one_heading)? {
                return reading.apply(word, keys);
            }
            give(reading, column(&all, &rows, heading.is_some(), has_one_heading)?);
            Ok(())
        }
    }
}

/// A line without the empty cells on either side, and without a Markdown table's bars.
fn content(mut tokens: Tokens<'_>) -> Token<'_> {
    tokens.skip_separators();
    let rest = tokens.rest();
    tokens.token(rest.text.trim_matches(['|', ' ']))
}

/// Whether the first line ends in the middle of a list, as `3, 1,` does.
fn is_wrapped(text: &str) -> bool {
    let first = text.lines().next().unwrap_or_default().trim_end();
    first.strip_suffix(',').is_some_and(|keys| {
        keys.contains(", ") && !keys.contains(OPENERS) && !keys.contains(CLOSERS)
    })
}

/// The cells of a table's row as a list. An empty cell is an empty slot.
fn table_row<'a>(all: &Tokens<'a>, cells: &[&'a str]) -> Result<List<'a>> {
    let mut list = List::default();
    for token in cells.iter().map(|cell| all.token(cell)) {
        let item = match token.text {
            "" => item::word("null"),
            _ => all.within(token).whole_as(item::single)?,
        };
        list.push(item, token)?;
    }
    Ok(list)
}

/// The keys, if the rows are a count followed by several keys to a row. A tree drawn level by level, rows
/// of pairs and a judge's opcodes start the same way, and are refused.
fn counted_rows<'a>(
    all: &Tokens<'a>,
    rows: &[Token<'a>],
    has_one_heading: bool,
) -> Result<Option<Token<'a>>> {
    let [first, second, others @ ..] = rows else { return Ok(None) };
    let Ok(count) = first.text.parse::<usize>() else { return Ok(None) };
    let is_opcode = |row: &Token<'_>| {
        let fields = row.text.split_whitespace().collect_vec();
        fields.len() <= 3
            && fields.first().is_some_and(|it| it.len() == 1)
            && fields.iter().all(|it| number::starts_like_one(it))
    };
    if rows.len() - 1 == count
        && rows[1..].iter().all(is_opcode)
        && rows.iter().any(|row| row.text.contains(' '))
        && count > 1
    {
        let error = second.error("these rows are ragged: they look like a judge's opcodes, which mean something else in each exercise");
        return Err(error.help("write each row as its command, such as `insert 14` or `pop`"));
    }
    let is_one_key = all.within(*second).whole_as(item::single).is_ok();
    if is_one_key && (has_one_heading || !others.is_empty() || !second.text.contains(',')) {
        return Ok(None);
    }
    let keys = all.between(second.start, rows[rows.len() - 1].span().end);
    let found = all.within(keys).whole_as(|tokens| list::read(tokens, ParensMean::List))?.len();
    let is_pair = matches!(Form::of(&all.within(*second)), Form::Keys)
        && second.text.split([' ', ',']).filter(|it| !it.is_empty()).count() == 2;
    match others.first() {
        None if found == count => Ok(Some(keys)),
        Some(_) if found == count && !is_pair => Ok(Some(keys)),
        None if !is_pair => {
            let message =
                sentence!("this could be a count or a key, and {} follow", counted(found, "key"));
            Err(first
                .error(message)
                .help(sentence!("write {} for a count, or put all the keys on one row", found)))
        }
        third => {
            let error = third
                .unwrap_or(second)
                .error("these rows are ragged, so they are not one list of keys");
            Err(error.help("write the keys on one row, a tree's level by level"))
        }
    }
}

fn column<'a>(
    all: &Tokens<'a>,
    rows: &[Token<'a>],
    has_heading: bool,
    has_one_heading: bool,
) -> Result<Vec<Item>> {
    let commas_are_decimal = has_one_heading || rows.iter().any(|row| !row.text.contains(','));
    let mut list = List::default();
    for &row in rows {
        list.push(cell(all.within(row), commas_are_decimal)?, row)?;
    }
    let (items, first) = (list.into_one_kind()?, rows[0]);
    if !has_heading && first.text.parse() == Ok(items.len() - 1) {
        let error = first.error("this could be a key, or the count of the keys below");
        return Err(
            error.help("take it out if it is a count, or put a heading such as `key` above it")
        );
    }
    if matches!(items[0].key(), Key::Word(word) if word.chars().nth(1).is_some()) {
        let error =
            first.error(sentence!("{} could be a heading or the first key", quoted(first.text)));
        return Err(error.help("write the keys on one row after `build`, without any heading"));
    }
    Ok(items)
}

fn cell(mut tokens: Tokens<'_>, commas_are_decimal: bool) -> Result<Item> {
    let whole = tokens.rest();
    if whole.text.trim_start_matches('"').starts_with('#') {
        return Err(whole.error("expected a key, found a spreadsheet's error"));
    }
    if !commas_are_decimal && number::has_decimal_comma(whole.text) {
        let error = whole.error("this could be a decimal comma or two columns");
        return Err(error.help("write decimals with a point, or keep one column"));
    }
    let item = item::single(&mut tokens)?;
    if !tokens.is_done() {
        let error = tokens.rest().unexpected("one key a line");
        return Err(error.help("a file of keys is one row or one column, and a table of edges needs the heading from,to,weight"));
    }
    Ok(item)
}
