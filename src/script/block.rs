//! `slide`, `note`, `code`, `graph` and `ran`, whose lines up to an `end` are text and not commands.

use super::Scanner;
use crate::common::cells::width;

const TAB_STOP: usize = 8;

fn is_alone(line: &str, word: &str) -> bool {
    let mut scanner = Scanner::after_head(line);
    scanner.head.text.eq_ignore_ascii_case(word) && {
        scanner.trim_ending();
        scanner.is_done()
    }
}

fn indent(line: &str) -> usize {
    line.len() - line.trim_start().len()
}

pub fn opens_text(line: &str) -> bool {
    is_alone(line, "slide") || is_alone(line, "note")
}

/// `Graph` may be an older file's title, so only the word in lower case opens one.
pub fn opens_graph(line: &str) -> bool {
    line.trim_start().strip_prefix("graph").is_some_and(|rest| {
        is_alone(line, "graph") || (rest.starts_with(' ') && is_alone(rest, "directed"))
    })
}

/// `Code` is the title of many an older file, so only the word in lower case opens a listing.
pub fn opens_block(line: &str) -> bool {
    opens_text(line)
        || opens_graph(line)
        || (line.trim_start().starts_with("code") && is_alone(line, "code"))
}

/// Whether a block may start here, which only the lines below can settle.
pub fn may_open(line: &str) -> bool {
    opens_block(line) || line.starts_with("ran ")
}

/// In an older file, `code` or `graph` may be a title or a key, and `end` a judge's last line.
fn is_block(opener: &str, mut body: std::str::Split<'_, char>) -> bool {
    let is_command =
        |line: &str| super::format_one::is_command(line) && super::parse_line(line).is_ok();
    let is_older = |line: &str| {
        line.trim().is_empty() || line.trim().parse::<f64>().is_ok() || is_command(line)
    };
    let inside = || body.clone().take_while(|line| !ends_block(opener, line));
    match opener {
        _ if opens_text(opener) => true,
        _ if opens_graph(opener) => {
            inside().any(|line| line.contains(char::is_numeric)) && !inside().any(is_command)
        }
        _ if opens_block(opener) => !inside().all(is_older),
        _ => body.next().is_some_and(|first| first.starts_with('{')),
    }
}

/// An `end` that is indented further than the `opener` is text, as it is in pseudocode.
pub fn ends_block(opener: &str, line: &str) -> bool {
    is_alone(line, "end") && indent(line) <= indent(opener)
}

/// The length of the block that `text` starts with, if it does. One that runs into the start of
/// another has lost its `end`, and is none.
pub fn length(text: &str) -> Option<usize> {
    let mut lines = text.split('\n');
    let opener = lines.next().filter(|line| may_open(line) && is_block(line, lines.clone()))?;
    let mut length = opener.len();
    for line in lines.take_while(|line| !(opens_text(line) && indent(line) <= indent(opener))) {
        length += 1 + line.len();
        if ends_block(opener, line) {
            return Some(length);
        }
    }
    None
}

/// Turns tabs into spaces: in a block as many as keep its columns, and elsewhere one.
pub fn without_tabs(text: &str) -> String {
    let (plain, mut spaced) = (text.replace('\t', " "), String::new());
    let (mut start, mut block_end) = (0, 0);
    for line in text.split_inclusive('\n') {
        if start >= block_end {
            block_end = start + length(&plain[start..]).unwrap_or(0);
        }
        let mut column = 0;
        for (nth, part) in line.split('\t').enumerate() {
            let gap = if nth == 0 {
                0
            } else if start < block_end {
                TAB_STOP - column % TAB_STOP
            } else {
                1
            };
            spaced.extend(std::iter::repeat_n(" ", gap).chain([part]));
            column += gap + width(part);
        }
        start += line.len();
    }
    spaced
}
