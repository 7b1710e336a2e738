//! One item: a number, a word or a tuple, and perhaps a label.

use itertools::Itertools;

use super::lexer::TokenKind::{Close, End, Open, Separator, Unclosed};
use super::lexer::{Token, refuse_comment_mark};
use super::tokens::{Tokens, closes};
use super::{Result, ScriptError, number};
use crate::common::item::{Item, Key};
use crate::common::limits::TUPLE_DEPTH;
use crate::common::sentence::{quoted, sentence};

/// Reads an item where only one can stand, so that a comma between digits is a decimal comma.
pub fn single(tokens: &mut Tokens<'_>) -> Result<Item> {
    tokens.skip_separators();
    let run = numeric_run(tokens);
    if number::has_thousands(run.text) {
        return Err(number::ambiguous_comma(run));
    }
    if number::has_decimal_comma(run.text) {
        let key = number::alone(take_run(tokens, run), "a key")?;
        return labelled(key, tokens);
    }
    read(tokens)
}

/// A key, with its label if it has one.
pub fn read(tokens: &mut Tokens<'_>) -> Result<Item> {
    let key = key(tokens, 0)?;
    labelled(key, tokens)
}

fn labelled(mut item: Item, tokens: &mut Tokens<'_>) -> Result<Item> {
    if tokens.is_glued() && tokens.eat(":") {
        if !tokens.is_glued() || ends_word(tokens) && tokens.peek().kind != Unclosed {
            let end = tokens.verbatim();
            return Err(end.with_text("").unexpected("a label right after the colon, as in 7:a"));
        }
        item = Item::new(item.key().clone(), item.key_text(), label(tokens)?.text);
    }
    if tokens.is_glued() && tokens.peek().kind != Separator && !item.text().ends_with(')') {
        let stray = tokens.peek().unexpected("a space or a comma");
        return Err(stray.help("a word with a bracket or a quotation mark in it needs quotes"));
    }
    Ok(item)
}

pub fn label<'a>(tokens: &mut Tokens<'a>) -> Result<Token<'a>> {
    let label = tokens.quotation()?.unwrap_or_else(|| tokens.run(ends_word));
    if label.text.is_empty() {
        return Err(label.unexpected("a label"));
    }
    label.within_limit()
}

fn ends_word(tokens: &Tokens<'_>) -> bool {
    matches!(tokens.peek().kind, Separator | Open | Close | Unclosed)
}

fn key(tokens: &mut Tokens<'_>, depth: usize) -> Result<Item> {
    refuse_comment_mark(tokens.onward())?;
    if let Some(inside) = tokens.quotation()? {
        return quoted_key(inside, tokens.is_code);
    }
    if tokens.peek().kind == Open {
        return tuple(tokens, depth);
    }
    let token = tokens.run(|at| ends_word(at) || at.peek().text == ":");
    if token.text.is_empty() {
        return Err(tokens.run(|_| false).unexpected("a key"));
    }
    if let Some(number) = number::read(token)?.or_else(|| infinity(token, tokens)) {
        return if tokens.is_code {
            number::refuse_octal(token).map(|()| number)
        } else {
            Ok(number)
        };
    }
    if number::is_in_another_notation(token.text) {
        Err(ordered_as_word(token))
    } else if tokens.is_code && !["None", "null", "nil"].contains(&token.text) {
        let error = token
            .error(sentence!("heapstep does not work out the value of {}", quoted(token.text)));
        Err(error.help("write the key itself, and a word in quotes"))
    } else {
        Ok(word(token.text))
    }
}

/// The error for a word that was most likely meant as a number.
pub fn ordered_as_word(token: Token<'_>) -> ScriptError {
    let advice = number::near_miss(token.text).unwrap_or_else(|| "write a plain number".into());
    let error = token.error(sentence!("{} would be ordered as a word", quoted(token.text)));
    error.help(advice + ", or put a word in quotes")
}

/// Reads a quoted key. Spreadsheets quote numbers, so one is read as a number, but refused in program
/// code, where it would be a string.
fn quoted_key(inside: Token<'_>, is_code: bool) -> Result<Item> {
    let number = match inside.text {
        text if text.trim().is_empty() => return Err(inside.error("a key cannot be blank")),
        text if number::has_thousands(text) => return Err(number::ambiguous_comma(inside)),
        text if number::has_decimal_comma(text) => Some(number::alone(inside, "a key")?),
        _ => number::read(inside)?,
    };
    if is_code && number.is_some() {
        let message = sentence!(
            "the program orders {} as text, and heapstep as a number",
            quoted(inside.text)
        );
        return Err(inside
            .error(message)
            .help("leave out the quotes for a number, or add a letter for a word"));
    }
    Ok(number.unwrap_or_else(|| word(inside.text)))
}

/// Reads `inf`, or Python's `float('inf')`. `token` is the word `inf` or `float`, already taken.
fn infinity(token: Token<'_>, tokens: &mut Tokens<'_>) -> Option<Item> {
    let Some(sign) = token.text.strip_suffix("float").filter(|_| tokens.is("(")) else {
        return number::infinity(token.text);
    };
    let mut ahead = tokens.clone();
    let argument = ahead.group().ok()?.inside().text.trim_matches(['\'', '"']);
    let infinity = number::infinity(&format!("{sign}{argument}"))?;
    *tokens = ahead;
    Some(infinity)
}

pub fn word(text: &str) -> Item {
    Item::new(Key::Word(text.into()), text, "")
}

fn tuple(tokens: &mut Tokens<'_>, depth: usize) -> Result<Item> {
    let opener = tokens.take();
    if depth == TUPLE_DEPTH {
        return Err(opener.error(sentence!("tuples nest at most {} deep", TUPLE_DEPTH)));
    }
    let mut fields = Vec::new();
    loop {
        let gap = tokens.skip_separators();
        if tokens.peek().kind == End {
            return Err(opener.unclosed());
        }
        if !fields.is_empty() && closes(opener, tokens.peek()) {
            tokens.take();
            if fields.len() == 1 {
                let error = tokens.since(opener.start).error("a tuple needs two fields or more");
                return Err(
                    error.help("leave out the brackets, and write a negative number with a minus")
                );
            }
            return Ok(tuple_of(&fields));
        }
        // Commas separate the fields, unless semicolons do, as in `(2,5; wash)`.
        let run = numeric_run(tokens);
        let has_semicolon = gap.text.contains(';') || after(tokens, run).starts_with(';');
        if number::has_thousands(run.text) && (has_semicolon || run.text.contains(",0")) {
            return Err(number::ambiguous_comma(run));
        }
        fields.push(if has_semicolon && number::has_decimal_comma(run.text) {
            number::alone(take_run(tokens, run), "a key")?
        } else {
            key(tokens, depth + 1)?
        });
        tokens.since(opener.start).within_limit()?;
    }
}

pub fn tuple_of(fields: &[Item]) -> Item {
    let key = Key::Tuple(fields.iter().map(|field| field.key().clone()).collect());
    Item::new(key, &format!("({})", fields.iter().join(", ")), "")
}

/// The digits, signs, points and commas that stand next, less any commas at their end.
pub fn numeric_run<'a>(tokens: &Tokens<'a>) -> Token<'a> {
    let run = tokens.clone().run(|at| !at.peek().text.chars().all(number::is_numeric_char));
    run.with_text(run.text.trim_end_matches(','))
}

/// The text after `run`, which has not been taken yet.
pub fn after<'a>(tokens: &Tokens<'a>, run: Token<'a>) -> &'a str {
    let rest = tokens.verbatim();
    &rest.text[run.span().end - rest.start..]
}

fn take_run<'a>(tokens: &mut Tokens<'a>, run: Token<'a>) -> Token<'a> {
    tokens.run(|at| at.peek().start >= run.span().end)
}
