//! What a file's first lines say about it: where its titles end, and whether it holds commands or
//! bare keys.

use super::keys::{self, Lone};
use super::source::is_missing_value;
use super::table::{lookup, parse_line, suggestion};
use super::{Command, Line, Lines, Scanner, number};
use crate::item::Key;

/// More lines of prose than this mean that the file is not a script at all.
const MOST_TITLES: usize = 5;

pub struct Preamble<'a> {
    pub titles: Vec<Line<'a>>,
    pub body: Lines<'a>,
    pub is_bare_keys: bool,
}

impl<'a> Preamble<'a> {
    pub fn of(text: &'a str) -> Self {
        let all = Lines::new(text);
        let heads_column = heads_a_column(all.clone());
        let has_commands = !heads_column && all.clone().any(|line| is_command(line.text));
        let is_data =
            |line: &Line<'_>| is_numeric(line.text) || (has_commands && is_command(line.text));
        let data = all.clone().take(MOST_TITLES + 1).position(|line| is_data(&line));
        let titles: Vec<_> = (all.clone().take(data.unwrap_or(0)))
            .take_while(|line| heads_column || !looks_like_a_command(line.text))
            .collect();
        let mut body = all;
        body.by_ref().take(titles.len()).for_each(drop);
        let starts_with_slip =
            body.clone().next().is_none_or(|line| looks_like_a_command(line.text));
        // A word or two is a mistyped command far more often than it is a heap of words.
        let is_short = data.is_none()
            && body.clone().flat_map(|line| line.text.split([' ', ',', ';'])).nth(2).is_none();
        Self { titles, body, is_bare_keys: !has_commands && !starts_with_slip && !is_short }
    }
}

/// Whether the line starts with a command word.
pub fn is_command(line: &str) -> bool {
    lookup(Scanner::after_head(line).head.text).is_some()
}

/// Whether the line starts with a number, or is a list of numbers or tuples.
fn is_numeric(line: &str) -> bool {
    let start = line.trim_start_matches(|c: char| !c.is_alphanumeric());
    let is_list = || {
        let mut scanner = Scanner::new(line);
        scanner.trim_ending();
        let items = keys::list(&mut scanner, Lone::List).unwrap_or_default();
        items.first().is_some_and(|item| !matches!(item.key(), Key::Word(_)))
    };
    number::starts_like_one(start)
        || is_missing_value(line)
        || line.trim_end().ends_with(['[', '{'])
        || is_list()
}

/// A heading over a column of numbers is one even if it reads like a command: `cost`, `size`.
fn heads_a_column(mut lines: Lines<'_>) -> bool {
    let is_heading = |line: &str| {
        let has_arguments = line.trim().contains(' ') && parse_line(line).is_ok();
        !has_arguments && !line.contains(|c: char| c.is_ascii_digit())
    };
    lines.next().is_some_and(|first| is_heading(first.text))
        && lines.clone().nth(1).is_some()
        && lines.all(|line| is_numeric(line.text) && !is_command(line.text))
}

/// Whether skipping this line as a title could hide a mistyped command. `sep=,` is Excel's.
fn looks_like_a_command(line: &str) -> bool {
    let mut scanner = Scanner::after_head(line);
    scanner.trim_ending();
    let (word, rest) = (scanner.head.text, scanner.rest().text);
    if !word.starts_with(|c: char| c.is_ascii_alphabetic())
        || rest.starts_with(char::is_alphabetic)
        || word == "sep"
    {
        return false;
    }
    let fields = || rest.split([' ', ',', ';']).filter(|field| !field.is_empty());
    let is_number =
        |field: &&str| number::starts_like_one(field.trim_start_matches(['[', '{', '(', '@']));
    let numbers = fields().filter(is_number).count();
    let is_capitalized = word.starts_with(char::is_uppercase) && word.contains(char::is_lowercase);
    if let Some(meant) = suggestion(word) {
        // `Week 3` is one letter from `peek 3`, but that would be no command either.
        let would_run = parse_line(&format!("{meant}{rest}"))
            .is_ok_and(|command| !matches!(command, Command::Control(_)));
        return would_run || !is_capitalized;
    }
    let all_numbers = numbers > 0 && numbers == fields().count();
    rest.starts_with('(') || (all_numbers && (numbers > 1 || !is_capitalized) && !is_numeric(line))
}
