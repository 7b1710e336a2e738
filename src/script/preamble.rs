//! What a file's first lines say about it: where its titles end, and whether it holds commands or
//! bare keys.

use super::keys::{self, ParensMean};
use super::lexer::is_missing_value;
use super::{
    Command, Line, Lines, Mutation, Scanner, Show, bare, format_one, notation, number, parse_line,
};
use crate::common::item::{Item, Key};

/// More lines of prose than this mean that the file is not a script at all.
const MOST_TITLES: usize = 5;
/// In bytes. A longer line is taken for data without being read.
const LONGEST_TITLE: usize = 10_000;

pub struct Preamble<'a> {
    pub titles: Vec<Line<'a>>,
    pub body: Lines<'a>,
    pub kind: Body,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Body {
    Commands,
    Keys,
    /// Keys and stars, with no command word.
    Stars,
}

impl<'a> Preamble<'a> {
    pub fn of(all: &Lines<'a>) -> Self {
        let any = |test: fn(&str) -> bool| all.clone().any(|line| test(line.text));
        if heads_a_column(all.clone()) {
            return Self::split(all, false, true);
        }
        let script = || Self::split(&all.joining_blocks(), true, false);
        let is_command =
            |line: &str| (format_one::is_command(line) && !is_declaration(line)) || is_call(line);
        if all.joining_blocks().any(|line| is_application(line.text))
            || all.clone().any(|line| is_command(line.text))
        {
            return script();
        }
        let keys = Self::split(all, false, false);
        if keys.body.clone().any(|line| notation::has_star(line.text))
            && !any(super::block::opens_text)
        {
            return Self { kind: Body::Stars, ..keys };
        }
        // A file of words that is a list of keys stays one, though a word has since become a command.
        let is_list = || {
            keys.kind == Body::Keys && bare::read(&keys.body, keys.titles.last().copied()).is_ok()
        };
        if any(notation::is_command) && !is_list() { script() } else { keys }
    }

    fn split(all: &Lines<'a>, has_commands: bool, heads_column: bool) -> Self {
        let starts_body =
            |line: Line<'_>| is_data(line.text) || (has_commands && may_lead(line.text));
        let start = all.clone().take(MOST_TITLES + 1).position(starts_body);
        let is_slip = |line: &str| {
            (looks_like_a_command(line) || super::grammar::looks_like_code(line))
                && !notation::is_data(line)
        };
        let titles: Vec<_> = (all.clone().take(start.unwrap_or(0)))
            .take_while(|line| heads_column || !is_slip(line.text))
            .collect();
        let mut body = all.clone();
        body.by_ref().take(titles.len()).for_each(drop);
        let starts_with_slip = body.clone().next().is_none_or(|line| {
            looks_like_a_command(line.text) && !notation::is_data(line.text)
                || start.is_some_and(|start| start > titles.len())
        });
        // A word or two is a mistyped command far more often than it is a heap of words.
        let is_short = start.is_none()
            && body.clone().flat_map(|line| line.text.split([' ', ',', ';'])).nth(2).is_none();
        let is_keys = !has_commands && !starts_with_slip && !is_short;
        Self { titles, body, kind: if is_keys { Body::Keys } else { Body::Commands } }
    }
}

/// Whether it is a whole `graph` or a `huffman`, either of which makes a file a script.
fn is_application(line: &str) -> bool {
    match line.split_once('\n') {
        Some((opener, _)) => super::block::opens_graph(opener),
        None => line.starts_with("huffman ") && parse_line(line).is_ok(),
    }
}

fn is_call(line: &str) -> bool {
    notation::is_in_a_notation(line) && !notation::has_star(line)
}

/// `new int[]{3, 1}` is one, though it starts with a command word.
fn is_declaration(line: &str) -> bool {
    notation::is_data(line) && parse_line(line).is_err()
}

/// Whether a line at the top of a script is a command rather than a title. A word that format 1
/// lacks starts many a title, so it counts only in lower case and in a command that can come first.
fn may_lead(line: &str) -> bool {
    let is_lower_case = line.trim_start().starts_with(char::is_lowercase);
    format_one::is_command(line)
        || line.lines().count() > 2
        || notation::is_in_a_notation(line)
        || (is_lower_case && parse_line(line).is_ok_and(|command| command.may_come_first()))
}

/// Whether a file of just these commands is sure to be read as commands from its first line.
pub fn can_open_a_file<'a>(mut commands: impl Iterator<Item = &'a str> + Clone) -> bool {
    commands
        .clone()
        .next()
        .is_none_or(|first| may_lead(first) && commands.any(format_one::is_command))
}

/// Whether the line starts a list of keys.
pub fn is_data(line: &str) -> bool {
    let is_bracketed = || line.trim_start().starts_with(['[', '{']) && line.contains(',');
    is_numeric(line) || notation::is_data(line) || is_bracketed()
}

/// Whether the line starts with a number, or is a list of numbers or tuples.
fn is_numeric(line: &str) -> bool {
    let start = line.trim_start_matches(|c: char| !c.is_alphanumeric());
    let is_list = || {
        let mut scanner = Scanner::new(line);
        scanner.trim_ending();
        let items = keys::list(&mut scanner, ParensMean::List).unwrap_or_default();
        let mut decided =
            items.iter().map(Item::key).filter(|key| !matches!(key, Key::Infinity(_)));
        !items.is_empty() && !matches!(decided.next(), Some(Key::Word(_)))
    };
    line.len() > LONGEST_TITLE
        || number::starts_like_one(start)
        || is_missing_value(line)
        || line.trim_end().ends_with(['[', '{'])
        || is_list()
}

/// A heading over a column of numbers is one even if it reads like a command: `cost`, `size`.
fn heads_a_column(mut lines: Lines<'_>) -> bool {
    let is_heading = |line: &str| {
        let has_arguments =
            line.trim().contains(' ') && format_one::is_command(line) && parse_line(line).is_ok();
        !has_arguments
            && !line.contains(|c: char| c.is_ascii_digit())
            && !notation::is_in_a_notation(line)
    };
    lines.next().is_some_and(|first| is_heading(first.text))
        && lines.clone().nth(1).is_some()
        && lines.all(|line| {
            is_numeric(line.text)
                && !format_one::is_command(line.text)
                && !notation::is_in_a_notation(line.text)
        })
}

/// Whether skipping this line as a title could hide a mistyped command.
fn looks_like_a_command(line: &str) -> bool {
    let mut scanner = Scanner::after_head(line);
    scanner.trim_ending();
    let (word, rest) = (scanner.head.text, scanner.rest().text);
    if !word.starts_with(|c: char| c.is_ascii_alphabetic()) || rest.starts_with(char::is_alphabetic)
    {
        return false;
    }
    let fields = || rest.split([' ', ',', ';']).filter(|field| !field.is_empty());
    let is_number =
        |field: &&str| number::starts_like_one(field.trim_start_matches(['[', '{', '(', '@']));
    let numbers = fields().filter(is_number).count();
    let is_capitalized = word.starts_with(char::is_uppercase) && word.contains(char::is_lowercase);
    if let Some(meant) = format_one::suggestion(word) {
        // `Week 3` is one letter from `peek 3`, but that would be no command either.
        let would_run = parse_line(&format!("{meant}{rest}")).is_ok_and(|command| {
            !matches!(
                command,
                Command::Control(_)
                    | Command::Show(Show::Look(_))
                    | Command::Mutate(Mutation::Sort(Some(_)))
            )
        });
        return would_run || !is_capitalized;
    }
    let all_numbers = numbers > 0 && numbers == fields().count();
    rest.starts_with('(') || (all_numbers && (numbers > 1 || !is_capitalized) && !is_numeric(line))
}
