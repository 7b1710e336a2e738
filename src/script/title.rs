//! The lines above a file's commands, keys or edges that say nothing to the heap.
//!
//! A title is a leading line that does not start with a command word as the manual spells it,
//! cannot run as the first command, and holds neither keys nor an order that the heap lacks.

use itertools::Itertools;

use super::context::Context;
use super::form::Form;
use super::lexer::TokenKind::{Digits, Open};
use super::lexer::{Token, is_missing_value};
use super::lines::Lines;
use super::{
    Command, Line, Mutation, Result, ScriptError, Spec, Takes, Tokens, block, index_row, number,
    order_words, parse, parse_line,
};
use crate::common::direction::Direction;
use crate::common::item::Key;
use crate::common::named::Named;
use crate::common::sentence::{quoted, sentence};

/// Whether the next of these lines is a title. An error if it is neither that nor a line to read.
pub fn is_next(lines: &Lines<'_>, context: &Context) -> Result<bool> {
    let mut below = lines.clone();
    let Some(line) = below.next().filter(|line| !index_row::is_labelled(line.text)) else {
        return Ok(false);
    };
    let (tokens, form) = (Tokens::new(line.text), Form::of_line(line.text));
    let opens_closed_block = lines.joining_blocks().next().is_some_and(|it| it.text.contains('\n'));
    match form {
        _ if !opens_closed_block && heads_a_column(line, below.clone()) => Ok(true),
        Form::Command(spec) => {
            Ok(!is_meant(spec, lines, context) && listed_keys(&tokens).is_none())
        }
        Form::Prose => {
            let is_repeated = below.next().is_some_and(|next| {
                Tokens::new(next.text).name().text == tokens.clone().name().text
            });
            if is_slip(&tokens, is_repeated) {
                // Above keys alone it is a bad key, and not a bad command.
                let has_commands = lines.clone().any(|line| Form::of_line(line.text).is_command());
                return if has_commands { Err(parse::unknown(tokens)) } else { Ok(false) };
            }
            listed_keys(&tokens).map_or(Ok(true), |keys| {
                let error = ScriptError::new("this line could be a title or hold keys").at(keys);
                Err(error
                    .help("put a `#` before a title, or `load` or `insert` before the keys alone"))
            })
        }
        Form::Code | Form::Stars | Form::Declared(_) | Form::Keys => Ok(false),
    }
}

/// Whether a line that starts with a command word is that command, and not a title.
fn is_meant(spec: &Spec, lines: &Lines<'_>, context: &Context) -> bool {
    let Some(line) = lines.joining_blocks().next() else { return false };
    let (mut tokens, word) = (Tokens::new(line.text), Tokens::new(line.text).name().text);
    let has_number = || tokens.ahead().any(|token| token.kind == Digits);
    if word.starts_with(char::is_lowercase)
        || word == spec.name
        || (spec.takes == Takes::Keys && has_number())
    {
        return true;
    }
    if line.text.contains('\n') {
        return !has_borrowed_its_end(line, lines);
    }
    parse::read_command(&mut tokens)
        .is_ok_and(|command| context.has_commands || command.may_come_first())
}

/// Whether the title `Note` or `Graph` only seems to open a block: commands follow it, and the
/// `end` below them is another block's, or the one that closes a judge's file.
fn has_borrowed_its_end(block: Line<'_>, lines: &Lines<'_>) -> bool {
    let inside = || Lines::new(block.text).skip(1);
    let is_last = lines.joining_blocks().nth(1).is_none();
    (is_last || inside().any(|line| block::opens_block(line.text)))
        && inside().any(|line| {
            parse_line(line.text).is_ok_and(|command| !matches!(command, Command::Control(_)))
        })
}

/// One word over a column of numbers is its heading, even if it is `size`, `cost` or `x`.
fn heads_a_column(line: Line<'_>, mut below: Lines<'_>) -> bool {
    let is_number = |line: Line<'_>| {
        let cell = line.text.trim_start_matches(|c: char| !c.is_alphanumeric());
        (number::starts_like_one(cell) || is_missing_value(line.text))
            && !Form::of_line(line.text).is_command()
    };
    let is_one_word = !line.text.trim().contains([' ', '(', '['])
        || (!Form::of_line(line.text).is_command() && line.text.trim().len() == 1);
    let is_words = || {
        is_one_word
            || matches!(Form::of_line(line.text), Form::Command(_))
                && parse_line(line.text).is_err()
    };
    line.text.contains(char::is_alphabetic)
        && !line.text.contains(char::is_numeric)
        && !is_missing_value(line.text)
        && below.clone().take(2).filter(|&line| is_number(line)).count() == 2
        && is_words()
        && below.all(|line| !Form::of_line(line.text).is_command())
}

/// Whether skipping the line could hide a mistyped command. `Week 3` is one letter from `peek 3`,
/// but that would be no command either.
pub fn is_slip(tokens: &Tokens<'_>, is_repeated: bool) -> bool {
    let mut arguments = tokens.clone();
    let word = arguments.name().text;
    let is_lower_case = word.starts_with(char::is_lowercase);
    let has_number = tokens.rest().text.contains(char::is_numeric);
    if (is_lower_case || is_repeated)
        && has_number
        && !arguments.rest().text.contains(char::is_alphabetic)
        && !word.ends_with(char::is_numeric)
    {
        return true;
    }
    let Some(spec) = parse::suggestion(word).and_then(parse::lookup) else { return false };
    let is_glued = word.ends_with(char::is_numeric) && spec.takes == Takes::Keys;
    let would_run =
        || parse::read_as(spec, &mut arguments).is_ok_and(|command| command.may_come_first());
    is_glued || ((is_lower_case || has_number) && spec.takes != Takes::Text && { would_run }())
}

/// Where the line holds a list: numbers in a row or in brackets, or three words between commas.
fn listed_keys(tokens: &Tokens<'_>) -> Option<std::ops::Range<usize>> {
    let mut at = tokens.clone();
    let fields = std::iter::from_fn(|| (!at.is_done()).then(|| at.word())).collect_vec();
    let bare = |text: &str| text.trim_matches(|c: char| !c.is_alphanumeric()).to_owned();
    let is_number =
        |text: &str| text.contains(char::is_numeric) && bare(text).parse::<f64>().is_ok();
    let runs =
        fields.chunk_by(|a, b| [a, b].iter().all(|it| is_number(it.text) || it.text == "and"));
    let is_list = |run: &&[Token<'_>]| {
        // Two numbers may be a date, as in `3, 2024`, or those of `Lectures 3 and 4`.
        let is_dated = run
            .iter()
            .any(|it| bare(it.text).parse().is_ok_and(|year: u16| (1900..2100).contains(&year)));
        let numbers = run.iter().filter(|it| is_number(it.text)).count();
        numbers > 2 || (numbers == 2 && run.len() == 2 && !is_dated)
    };
    if let Some(run) = runs.into_iter().find(is_list) {
        return Some(run[0].start..run[run.len() - 1].span().end);
    }
    let is_bracketed = tokens.ahead().any(|token| token.kind == Open && token.text != "(");
    let cells = tokens.parts(",").filter(|cell| !cell.text.is_empty()).collect_vec();
    let is_row = cells.len() > 2 && cells.iter().all(|cell| !cell.text.contains(' '));
    (is_bracketed && tokens.rest().text.contains(',') || is_row).then(|| tokens.rest().span())
}

/// Why this title cannot be skipped, given how the lesson under it starts: with a heap of this
/// `order`, and by doing `first` to it.
pub fn conflict(
    title: Line<'_>,
    titles: &[Line<'_>],
    order: Option<Direction>,
    first: Option<&Command>,
) -> Option<ScriptError> {
    let named = order_words::orders(title.text);
    if let (Some(order), Some(named)) =
        (order.filter(|order| !named.contains(order)), named.first())
    {
        let error = ScriptError::new(sentence!(
            "{} could be a title or ask for a {}-heap",
            quoted(title.text.trim()),
            named.name()
        ));
        return Some(error.help(sentence!(
            "write `new {}` for that, or put a `#` before the line to keep the {}-heap",
            named.name(),
            order.name()
        )));
    }
    let could_have_words = match first? {
        Command::Mutate(Mutation::Insert(items)) => {
            items.iter().all(|item| matches!(item.key(), Key::Word(_)))
        }
        command => command.prints_a_value(),
    };
    (could_have_words && are_plain_words(titles)).then(|| {
        let error = ScriptError::new("these words could be a title or the heap's first keys");
        error.help("put a `#` before a title, or `load` before keys")
    })
}

/// Whether there can be a [`conflict`], so that the lesson's start must be read ahead to tell.
pub fn is_in_doubt(titles: &[Line<'_>]) -> bool {
    are_plain_words(titles)
        || titles.iter().any(|title| !order_words::orders(title.text).is_empty())
}

/// Whether the titles are three or more words in lower case, and nothing else.
fn are_plain_words(titles: &[Line<'_>]) -> bool {
    let words = || titles.iter().flat_map(|title| title.text.split_whitespace());
    words().count() > 2 && words().all(|word| word.chars().all(char::is_lowercase))
}
