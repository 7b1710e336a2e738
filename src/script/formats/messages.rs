//! The message queue of HDU 1509 and ZOJ 2724: `PUT name parameter priority` and `GET`.

use compact_str::{CompactString, format_compact};

use super::{Exercise, Records, record};
use crate::item::{Face, Item, Key};
use crate::limits::KEY_CHARS;
use crate::script::{Command, Parsed, Request, Scanner, Spec, number};
use crate::settings::{Direction, Settings};

pub static MESSAGES: Exercise = Exercise {
    name: "Message queue",
    rule: "The smallest priority goes first, and equal priorities in order of arrival (#).",
    commands: &[
        Spec::new("PUT", "NAME PARAMETER PRIORITY", "queues a message", put).verbatim(),
        Spec::new("GET", "", "prints the most urgent message and removes it", |_| {
            Ok(Command::Exercise(&MESSAGES, Request::Serve))
        }),
    ],
    exact: Some(exact),
    arrange: |settings| Settings { direction: Direction::Min, fifo: true, ..settings },
    reply: |message| &message.text()[..message.text().len() - message.key_text().len() - 1],
    empty: "EMPTY QUEUE!",
    drains: false,
    slot_zero: None,
    listing: None,
    records: Some(Records { face, reason }),
};

fn put(scanner: &mut Scanner<'_>) -> Parsed<Command> {
    record(scanner, |[name, parameter, priority]| {
        let name = name.within_limit()?.text;
        // The judge reads the parameter as a number, so `004` comes back as `4`.
        let parameter = number::integer(parameter, "an integer parameter")?;
        let key = number::integer(priority.within_limit()?, "an integer priority")?;
        let text = format_compact!("{name} {parameter} {}", priority.text);
        Ok(Command::Exercise(&MESSAGES, message(text, name.len(), priority.text.len(), key)))
    })
}

/// `text` starts with the name and ends with the priority, which are so many bytes long.
#[inline(always)]
fn message(text: CompactString, name: usize, priority: usize, key: i64) -> Request {
    let key_text = text.len() - priority..text.len();
    Request::Enter(Item::spelled(Key::Integer(key), text, key_text, 0..name))
}

#[inline]
fn exact(text: &str) -> Option<(Request, usize)> {
    if text.starts_with("GET\n") {
        return Some((Request::Serve, "GET".len()));
    }
    let fields = text.strip_prefix("PUT ")?;
    let bytes = fields.as_bytes();
    let name = bytes[..bytes.len().min(KEY_CHARS)].iter().position(|&byte| byte <= b' ')?;
    if !bytes[0].is_ascii_alphanumeric() || bytes[name] != b' ' {
        return None;
    }
    let (_, parameter_end) = tidy_integer(bytes, name + 1, b' ')?;
    let (key, end) = tidy_integer(bytes, parameter_end + 1, b'\n')?;
    Some((message(fields[..end].into(), name, end - parameter_end - 1, key), "PUT ".len() + end))
}

/// An integer at `start` that is written as it would be printed, and where its `terminator` is.
#[inline(always)]
fn tidy_integer(bytes: &[u8], start: usize, terminator: u8) -> Option<(i64, usize)> {
    let is_negative = *bytes.get(start)? == b'-';
    let first = start + usize::from(is_negative);
    let (mut end, mut value) = (first, 0_i64);
    while let digit @ 0..=9 = bytes.get(end)?.wrapping_sub(b'0') {
        (end, value) = (end + 1, value.wrapping_mul(10).wrapping_add(digit.into()));
    }
    // Eighteen digits cannot have overflowed.
    let is_tidy = (1..=18).contains(&(end - first)) && (bytes[first] != b'0' || end == start + 1);
    (is_tidy && bytes[end] == terminator).then(|| (if is_negative { -value } else { value }, end))
}

fn face(message: &Item) -> Face {
    Face {
        main: format!("{} #{}", message.key_text(), message.arrival()),
        note: message.label().into(),
    }
}

fn reason(first: &Item, second: &Item) -> String {
    let order = format!("{} before {}", first.label(), second.label());
    if first.key() == second.key() {
        format!("both priority {}, so by arrival: {order}", first.key_text())
    } else {
        format!("by priority, {} < {}: {order}", first.key_text(), second.key_text())
    }
}
