//! The fast path, and the only code that is written for speed.
//!
//! A judge's file is long and is spelled in one way. It runs here on small items that borrow their
//! text from the input, through the same sifts as everything else. Each function gives `None` at
//! the first line that is in any other spelling, and the general reader then takes the whole file.
//! So nothing here reports an error, and whatever it prints the general reader would have printed.

use std::cmp::Reverse;
use std::fmt::Write;
use std::iter::Peekable;

use crate::heap::Largest;
use crate::heap::array::{ArrayHeap, Method};
use crate::limits::{ITEMS, KEY_CHARS};
use crate::script::formats::homework::{self, HOMEWORK};
use crate::script::formats::messages::MESSAGES;
use crate::script::formats::students::STUDENTS;

/// Output is held until the last line has been read. The general reader holds none.
const MOST_OUTPUT: usize = 64 << 20;

/// The output of a file that is spelled exactly as one of the judges spells it.
pub fn run(text: &str) -> Option<String> {
    let mut lines = lines(text).peekable();
    let count = lines.next_if(|line| line.starts_with(|c: char| c.is_ascii_digit() || c == 'O'));
    let is_homework = count.is_some_and(|line| line.starts_with("OPERATION_COUNT="));
    let count = match count {
        Some(line) => Some(integer(line.strip_prefix("OPERATION_COUNT=").unwrap_or(line))?),
        None => None,
    };
    let (mut out, mut operations) = (String::new(), 0);
    let format = Format::of(&mut lines, is_homework)?;
    let lines = lines.inspect(|_| operations += 1);
    match format {
        Format::Messages => messages(text, lines, &mut out)?,
        Format::Students => students(lines, &mut out)?,
        Format::Homework => homework(lines, &mut out)?,
    }
    count.is_none_or(|count| count == operations).then_some(out)
}

enum Format {
    Messages,
    Students,
    Homework,
}

impl Format {
    fn of<'a>(
        lines: &mut Peekable<impl Iterator<Item = &'a str>>,
        has_header: bool,
    ) -> Option<Self> {
        match lines.peek()?.split([' ', '(']).next()? {
            word if has_header || word == "addItem" => Some(Self::Homework),
            "PUT" | "GET" => Some(Self::Messages),
            "ENTER" | "SERVED" => Some(Self::Students),
            _ => None,
        }
    }
}

fn messages<'a>(
    text: &'a str,
    lines: impl Iterator<Item = &'a str>,
    out: &mut String,
) -> Option<()> {
    // One word an item: the priority, then where the message stands in the input, which orders
    // equal priorities by arrival.
    let mut queue = ArrayHeap::new(Vec::new(), Largest, Method::default());
    for line in lines {
        if let Some(message) = line.strip_prefix("PUT ") {
            let [_, parameter, priority] = record(message)?;
            integer(parameter)?;
            let priority = i32::try_from(integer(priority)?).ok()?;
            let start = u32::try_from(message.as_ptr().addr() - text.as_ptr().addr()).ok()?;
            room(queue.len())?;
            queue.unobserved().insert(Reverse(i64::from(priority) << 32 | i64::from(start)));
        } else if line != "GET" {
            return None;
        } else if let Some(Reverse(first)) = queue.unobserved().pop() {
            let message = &text[usize::try_from(first & 0xffff_ffff).ok()?..];
            let (name, rest) = field(message)?;
            print(out, &message[..name.len() + 1 + field(rest)?.0.len()])?;
        } else {
            print(out, MESSAGES.empty)?;
        }
    }
    Some(())
}

fn students<'a>(lines: impl Iterator<Item = &'a str>, out: &mut String) -> Option<()> {
    let mut queue = ArrayHeap::new(Vec::new(), Largest, Method::default());
    for line in lines {
        if let Some(student) = line.strip_prefix("ENTER ") {
            let [name, cgpa, id] = record(student)?;
            // The id only orders students of one name, and only names are printed.
            integer(id)?;
            room(queue.len())?;
            queue.unobserved().insert((hundredths(cgpa)?, Reverse(Name::new(name))));
        } else if line == "SERVED" {
            queue.unobserved().pop();
        } else {
            return None;
        }
    }
    if queue.is_empty() {
        print(out, STUDENTS.empty)?;
    }
    while let Some((_, Reverse(name))) = queue.unobserved().pop() {
        print(out, name.whole)?;
    }
    Some(())
}

/// A name that is mostly compared without being read.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Name<'a> {
    start: u64,
    whole: &'a str,
}

impl<'a> Name<'a> {
    fn new(whole: &'a str) -> Self {
        let bytes = whole.bytes().chain([0; 8]).take(8);
        Self { start: bytes.fold(0, |start, byte| start << 8 | u64::from(byte)), whole }
    }
}

fn homework<'a>(lines: impl Iterator<Item = &'a str>, out: &mut String) -> Option<()> {
    let mut queue = ArrayHeap::new(Vec::new(), Largest, Method::default());
    let print_key = |out: &mut String, key: Option<i64>| match key {
        Some(key) => writeln!(out, "{key}").ok(),
        None => print(out, HOMEWORK.empty),
    };
    for line in lines {
        match line {
            "removeItem()" => print_key(out, queue.unobserved().pop())?,
            "peek()" => print_key(out, queue.items().first().copied())?,
            "getSize()" => writeln!(out, "{}", queue.len()).ok()?,
            "isEmpty()" => writeln!(out, "{}", queue.is_empty()).ok()?,
            "print()" => print(out, &homework::listing(queue.items()))?,
            _ => {
                let key = integer(line.strip_prefix("addItem(")?.strip_suffix(')')?)?;
                room(queue.len())?;
                queue.unobserved().insert(key);
            }
        }
    }
    Some(())
}

/// Those that are not empty.
fn lines(text: &str) -> impl Iterator<Item = &str> {
    let mut start = 0;
    let ends = memchr::memchr_iter(b'\n', text.as_bytes()).chain([text.len()]);
    ends.map(move |end| &text[std::mem::replace(&mut start, end + 1)..end])
        .filter(|line| !line.is_empty())
}

/// What stands before the first space, and what after.
fn field(text: &str) -> Option<(&str, &str)> {
    let space = text.bytes().position(|byte| byte == b' ')?;
    Some((&text[..space], &text[space + 1..]))
}

/// A plain name and two more fields.
fn record(text: &str) -> Option<[&str; 3]> {
    let (name, rest) = field(text)?;
    let (second, third) = field(rest)?;
    let is_plain = name.bytes().next()?.is_ascii_alphanumeric() && name.len() <= KEY_CHARS;
    is_plain.then_some([name, second, third])
}

/// An integer that is written as it would be printed.
fn integer(text: &str) -> Option<i64> {
    let is_padded = matches!(text.as_bytes(), [b'+', ..] | [b'-', b'0', ..] | [b'0', _, ..]);
    text.parse().ok().filter(|_| !is_padded)
}

/// A number with no sign and at most two decimal places, in hundredths.
fn hundredths(text: &str) -> Option<u32> {
    let (whole, fraction) = text.split_once('.').unwrap_or((text, "0"));
    if !(1..=4).contains(&whole.len()) || !(1..=2).contains(&fraction.len()) {
        return None;
    }
    let mut digits = whole.chars().chain(fraction.chars().chain(['0']).take(2));
    digits.try_fold(0, |value, digit| Some(10 * value + digit.to_digit(10)?))
}

fn room(items: usize) -> Option<()> {
    (items < ITEMS).then_some(())
}

fn print(out: &mut String, line: &str) -> Option<()> {
    out.push_str(line);
    out.push('\n');
    (out.len() < MOST_OUTPUT).then_some(())
}
