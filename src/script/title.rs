//! Titles: lines above a file's commands, keys or edges that are skipped.
//!
//! A title is a leading line that does not start with a command word as the manual spells it,
//! cannot run as the first command, and holds neither keys nor a setting that the heap lacks.

use std::ops::Deref;

use itertools::Itertools;

use super::context::Context;
use super::form::Form;
use super::lexer::TokenKind::{Digits, Open};
use super::lexer::{Token, is_missing_value};
use super::lines::Lines;
use super::{
    Command, Configure, Line, Mutation, Result, ScriptError, Spec, Takes, Tokens, block, index_row,
    number, parse, parse_line, setting_words,
};
use crate::common::item::Key;
use crate::common::sentence::{quoted, sentence};
use crate::common::settings::{Changes, Settings};

/// Whether the next of these lines is a title. An error if it may be a mistyped command or hold keys.
pub fn is_next(lines: &Lines<'_>, context: &Context) -> Result<bool> {
    let mut below = lines.clone();
    let Some(line) = below.next().filter(|line| !index_row::is_labelled(line.text)) else {
        return Ok(false);
    };
    let (tokens, form) = (Tokens::new(line.text), line.form());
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
                // In a file with no commands, leave the line to be reported as a bad key.
                let has_commands = lines.clone().any(Line::is_command);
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
    let line = lines.joining_blocks().next().expect("the command's line is among them");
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

/// Whether a title such as `Note` or `Graph` only seems to open a block: commands follow it, and the
/// `end` below them belongs to another block or closes a judge's file.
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
        (number::starts_like_one(cell) || is_missing_value(line.text)) && !line.is_command()
    };
    let is_one_word = !line.text.trim().contains([' ', '(', '[']);
    let is_bad_command =
        || matches!(line.form(), Form::Command(_)) && parse_line(line.text).is_err();
    line.text.contains(char::is_alphabetic)
        && !line.text.contains(char::is_numeric)
        && !is_missing_value(line.text)
        && below.clone().take(2).filter(|&line| is_number(line)).count() == 2
        && (is_one_word || is_bad_command())
        && !below.any(Line::is_command)
}

/// Whether the line may be a mistyped command, which skipping it would hide. `Week 3` is not one: it is
/// one letter from `peek 3`, but that is not a valid command either.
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
    let may_run = (is_lower_case || has_number) && spec.takes != Takes::Text;
    is_glued
        || (may_run && parse::read_as(spec, &mut arguments).is_ok_and(|it| it.may_come_first()))
}

/// The byte range of a list of keys in the line: numbers in a row or in brackets, or three words between
/// commas.
fn listed_keys(tokens: &Tokens<'_>) -> Option<std::ops::Range<usize>> {
    let fields = tokens.pieces(Tokens::word).collect_vec();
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
    // A lone number is a key if the word before says so, as in `Step 1: insert 20` or `Start with 50`.
    let takes_keys = |word: &str| {
        ["with", "key", "keys"].contains(&&*word.to_lowercase())
            || parse::lookup(word).is_some_and(|spec| spec.takes == Takes::Keys)
    };
    let mut pairs = fields.iter().tuple_windows();
    if let Some((_, key)) = pairs.find(|(word, next)| takes_keys(word.text) && is_number(next.text))
    {
        return Some(key.span());
    }
    let is_bracketed = tokens.ahead().any(|token| token.kind == Open && token.text != "(");
    let cells = tokens.parts(",").filter(|cell| !cell.text.is_empty()).collect_vec();
    let is_row = cells.len() > 2 && cells.iter().all(|cell| !cell.text.contains(' '));
    (is_bracketed && tokens.rest().text.contains(',') || is_row).then(|| tokens.rest().span())
}

/// Facts about the start of the lesson, which decide whether the titles above it can be skipped.
pub struct Opening {
    /// The heap's settings when something first depends on them.
    pub settings: Option<Settings>,
    pub first: Option<Command>,
    /// Whether the file is only a list of keys, which is built into a heap.
    pub is_only_keys: bool,
}

/// An error if skipping this title could hide a setting or keys that the lesson needs.
///
/// Finding the `opening` can mean reading a million keys, so each rule looks at the title's own words first.
pub fn conflict(
    title: Line<'_>,
    titles: &[Line<'_>],
    opening: &impl Deref<Target = Opening>,
) -> Option<ScriptError> {
    let ambiguous = |what: String| {
        let error = ScriptError::new(sentence!(
            "{} could be a title or a setting",
            quoted(title.text.trim())
        ));
        Some(error.help(sentence!(
            "write {} for the setting, or put a `#` before the title",
            quoted(&what)
        )))
    };
    let (orders, shape) = (setting_words::orders(title.text), setting_words::shape(title.text));
    if (!orders.is_empty() || shape != Changes::default())
        && let Some(settings) = opening.settings
    {
        let lacked = Changes {
            direction: orders.first().copied().filter(|_| !orders.contains(&settings.direction)),
            kind: shape.kind.filter(|kind| kind.family() != settings.kind.family()),
            arity: shape.arity.filter(|&arity| arity != settings.arity),
            base: shape.base.filter(|&base| base != settings.base),
            ..shape
        };
        if lacked != Changes::default() {
            return ambiguous(format!("new {lacked}"));
        }
    }
    if setting_words::says_directed(title.text)
        && let Some(Command::Configure(Configure::Graph(graph))) = &opening.first
        && !graph.edges().iter().any(|edge| edge.is_directed)
    {
        return ambiguous("graph directed".into());
    }
    if setting_words::says_inserted(title.text) && opening.is_only_keys {
        let error = ScriptError::new("this line asks for inserts, but keys alone are heapified");
        return Some(error.help("write `insert` or `build` before the keys"));
    }
    could_be_keys(titles, opening).then(|| {
        let error = ScriptError::new("these words could be a title or the heap's first keys");
        error.help("put a `#` before a title, or `load` before keys, as in `load 4:wash 2:cook`")
    })
}

/// Whether the titles could be the keys that the lesson's first command works on.
fn could_be_keys(titles: &[Line<'_>], opening: &impl Deref<Target = Opening>) -> bool {
    let lines = || titles.iter().map(|title| title.text.trim_matches([' ', ',', ';']));
    let words = || lines().flat_map(str::split_whitespace);
    let is_run_of = |is_like: fn(&str) -> bool| words().count() > 2 && words().all(is_like);
    let is_lower_case = is_run_of(|word| word.chars().all(char::is_lowercase));
    let is_capitalized = is_run_of(|word| word.starts_with(char::is_uppercase));
    let ending_in_number = |gaps: &'static [char]| {
        let rows = lines().filter_map(move |line| line.rsplit_once(gaps));
        rows.filter(|(_, last)| number::starts_like_one(last)).count()
    };
    let is_table = ending_in_number(&[' ', ':', '=']) > 1;
    let is_column = titles.len() > 1 && words().count() == titles.len();
    // A line such as `Wash,4` is a spreadsheet's row, and never a title.
    if ending_in_number(&[',', ';']) > 0 {
        return true;
    }
    (is_lower_case || is_capitalized || is_table || is_column)
        && match &opening.first {
            None => is_table,
            Some(Command::Mutate(Mutation::Insert(items))) => {
                is_lower_case && items.iter().all(|item| matches!(item.key(), Key::Word(_)))
            }
            Some(command) => command.needs_keys(),
        }
}
