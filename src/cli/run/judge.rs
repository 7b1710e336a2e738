//! The fast path of `heapstep run`, and the only code that is written for speed.
//!
//! An online judge's input is long and has one fixed format. It runs here on small items that borrow their
//! text from the input, through the same sifts as everything else. Each function returns `None` at the first
//! line in any other format, and the normal script parser then takes the whole file. So nothing here reports
//! an error, and the output must be exactly what the normal path would print.

use std::cmp::Reverse;
use std::fmt::Write;
use std::ops::Range;

use crate::common::direction::Direction;
use crate::common::limits::{ITEMS, KEY_CHARS};
use crate::common::settings::Settings;
use crate::heap::Kind;
use crate::heap::array::Sift;
use crate::script::formats::homework::{self, HOMEWORK};
use crate::script::formats::messages::MESSAGES;
use crate::script::formats::students::STUDENTS;
use crate::script::is_blank_or_comment;

/// The most bytes of output that the fast path buffers. Beyond that, the script is run the normal way.
const MOST_OUTPUT: usize = 64 << 20;

/// Runs a file that is in exactly an online judge's format. `None` if it must be run the normal way.
pub fn run(text: &str, start: Settings) -> Option<String> {
    let mut input = JudgeInput { text, at: 0, lines: 0 };
    input.skip_idle_lines();
    let has_header = input.eat("OPERATION_COUNT=");
    let count = if has_header || input.byte().is_ascii_digit() {
        Some(input.integer(b'\n')?)
    } else {
        None
    };
    input.skip_idle_lines();
    let first = text.get(input.at..)?;
    let mut out = String::with_capacity(text.len());
    match first.get(..3)? {
        _ if has_header => homework(&mut input, &mut out)?,
        "ins" | "new" if count.is_none() && start.kind == Kind::Binary => {
            integers(&mut input, start, &mut out)?;
        }
        "PUT" | "GET" => messages(&mut input, &mut out)?,
        "ENT" | "SER" => students(&mut input, &mut out)?,
        // Ordinary scripts have `peek()` and `print()` too, so only `addItem(` identifies the homework format.
        _ => homework(&mut input, &mut out)
            .filter(|()| text.lines().any(|line| line.starts_with("addItem(")))?,
    }
    count.is_none_or(|count| count == input.lines).then_some(out)
}

fn messages(input: &mut JudgeInput<'_>, out: &mut String) -> Option<()> {
    // Each item is one `i64`: the priority in the high half, and the message's offset in the input in the low
    // half, which orders equal priorities by arrival.
    let mut queue = MaxQueue(Vec::new());
    while input.has_line() {
        if input.eat("PUT ") {
            let start = u32::try_from(input.at).ok()?;
            input.name()?;
            input.integer(b' ')?;
            let priority = i32::try_from(input.integer(b'\n')?).ok()?;
            queue.insert(Reverse(i64::from(priority) << 32 | i64::from(start)))?;
        } else if !input.eat_line("GET") {
            return None;
        } else if let Some(Reverse(first)) = queue.pop() {
            let message = &input.text[usize::try_from(first & 0xffff_ffff).ok()?..];
            let end = memchr::memchr_iter(b' ', message.as_bytes()).nth(1)?;
            print(out, &message[..end])?;
        } else {
            print(out, MESSAGES.empty)?;
        }
    }
    Some(())
}

fn students(input: &mut JudgeInput<'_>, out: &mut String) -> Option<()> {
    let mut queue = MaxQueue(Vec::new());
    while input.has_line() {
        if input.eat("ENTER ") {
            let (name, cgpa) = (input.name()?, input.hundredths()?);
            // The id is skipped: it only orders students of the same name, and only names are printed.
            input.integer(b'\n')?;
            // Pack the name's first eight bytes into an integer, which decides most comparisons quickly.
            let start = name
                .bytes()
                .chain([0; 8])
                .take(8)
                .fold(0, |start, byte| start << 8 | u64::from(byte));
            queue.insert((cgpa, Reverse((start, name))))?;
        } else if input.eat_line("SERVED") {
            queue.pop();
        } else {
            return None;
        }
    }
    if queue.0.is_empty() {
        print(out, STUDENTS.empty)?;
    }
    queue.0.sort_unstable();
    queue.0.iter().rev().try_for_each(|(_, Reverse((_, name)))| print(out, name))
}

fn homework(input: &mut JudgeInput<'_>, out: &mut String) -> Option<()> {
    let mut queue = MaxQueue(Vec::new());
    let print_key = |out: &mut String, key: Option<i64>| match key {
        Some(key) => writeln!(out, "{key}").ok(),
        None => print(out, HOMEWORK.empty),
    };
    while input.has_line() {
        if input.eat("addItem(") {
            queue.insert(input.integer(b')').filter(|_| input.eat_line(""))?)?;
        } else if input.eat_line("removeItem()") {
            print_key(out, queue.pop())?;
        } else if input.eat_line("peek()") {
            print_key(out, queue.0.first().copied())?;
        } else if input.eat_line("getSize()") {
            writeln!(out, "{}", queue.0.len()).ok()?;
        } else if input.eat_line("isEmpty()") {
            writeln!(out, "{}", queue.0.is_empty()).ok()?;
        } else if input.eat_line("print()") {
            print(out, &homework::listing(&queue.0))?;
        } else {
            return None;
        }
    }
    Some(())
}

/// Runs a script of only `insert`, `pop` and `peek` on integers. Equal keys are indistinguishable and the
/// array is never printed, so the only setting that matters is min or max.
fn integers(input: &mut JudgeInput<'_>, start: Settings, out: &mut String) -> Option<()> {
    let named = [("new min", Direction::Min), ("new max", Direction::Max)]
        .into_iter()
        .find(|(line, _)| input.eat_line(line));
    let sign =
        if named.map_or(start.direction, |(_, order)| order) == Direction::Max { 1 } else { -1 };
    let mut queue = MaxQueue(Vec::new());
    while input.has_line() {
        let root = if input.eat("insert ") {
            queue.insert(sign * input.integer(b'\n')?)?;
            continue;
        } else if input.eat_line("pop") {
            queue.pop()
        } else {
            input.eat_line("peek").then(|| queue.0.first().copied())?
        };
        writeln!(out, "{}", sign * root?).ok()?;
    }
    Some(())
}

fn print(out: &mut String, line: &str) -> Option<()> {
    out.push_str(line);
    out.push('\n');
    (out.len() < MOST_OUTPUT).then_some(())
}

/// A plain binary max-heap, with no step recording and no variants.
struct MaxQueue<T>(Vec<T>);

impl<T: Ord> MaxQueue<T> {
    fn insert(&mut self, item: T) -> Option<()> {
        self.0.push(item);
        self.sift_up(self.0.len() - 1);
        (self.0.len() <= ITEMS).then_some(())
    }

    fn pop(&mut self) -> Option<T> {
        let root = (!self.0.is_empty()).then(|| self.0.swap_remove(0));
        self.sift_down(0);
        root
    }
}

impl<T: Ord> Sift for MaxQueue<T> {
    fn parent(&self, at: usize) -> Option<usize> {
        Some(at.checked_sub(1)? / 2)
    }

    fn children(&self, at: usize) -> Range<usize> {
        2 * at + 1..self.0.len().min(2 * at + 3)
    }

    fn outranks(&mut self, a: usize, b: usize) -> bool {
        self.0[a] > self.0[b]
    }

    fn swap(&mut self, a: usize, b: usize) {
        self.0.swap(a, b);
    }

    /// Which child is larger is unpredictable, so add the comparison's result to the index and avoid a branch.
    fn best_child(&mut self, at: usize) -> Option<usize> {
        let left = 2 * at + 1;
        match self.0.get(left..)? {
            [] => None,
            [_] => Some(left),
            [first, second, ..] => Some(left + usize::from(second > first)),
        }
    }
}

/// A single-pass scanner over the input's bytes. The end of the text counts as the end of a line.
struct JudgeInput<'a> {
    text: &'a str,
    at: usize,
    /// The number of operation lines begun so far, to check against the count in the header.
    lines: i64,
}

impl<'a> JudgeInput<'a> {
    fn byte(&self) -> u8 {
        self.text.as_bytes().get(self.at).copied().unwrap_or(b'\n')
    }

    fn eat_byte(&mut self, byte: u8) -> bool {
        let is_there = self.byte() == byte;
        self.at += usize::from(is_there);
        is_there
    }

    /// Steps over blank lines and comments.
    fn skip_idle_lines(&mut self) {
        while self.at < self.text.len() && matches!(self.byte(), b'\n' | b'#' | b'/') {
            let line = self.text[self.at..].split('\n').next().unwrap_or_default();
            if !is_blank_or_comment(line) {
                return;
            }
            self.at += line.len() + 1;
        }
    }

    /// Skips blank lines and comments, and returns whether an operation line follows, which it counts.
    fn has_line(&mut self) -> bool {
        self.skip_idle_lines();
        self.lines += i64::from(self.at < self.text.len());
        self.at < self.text.len()
    }

    fn eat(&mut self, word: &str) -> bool {
        let is_there = self
            .text
            .as_bytes()
            .get(self.at..)
            .is_some_and(|rest| rest.starts_with(word.as_bytes()));
        self.at += if is_there { word.len() } else { 0 };
        is_there
    }

    fn eat_line(&mut self, line: &str) -> bool {
        let start = self.at;
        let is_there = self.eat(line) && self.eat_byte(b'\n');
        self.at = if is_there { self.at } else { start };
        is_there
    }

    /// Reads a name that starts with an ASCII letter or digit, and the space after it.
    fn name(&mut self) -> Option<&'a str> {
        let (start, is_plain) = (self.at, self.byte().is_ascii_alphanumeric());
        while self.byte() > b' ' {
            self.at += 1;
        }
        let name = self.text.get(start..self.at)?;
        (is_plain && name.len() <= KEY_CHARS && self.eat_byte(b' ')).then_some(name)
    }

    /// Reads 1 to 18 digits, which cannot overflow an `i64`. Returns their value and how many there were.
    fn digits(&mut self) -> Option<(i64, usize)> {
        let (start, mut value) = (self.at, 0_i64);
        while let digit @ 0..=9 = self.byte().wrapping_sub(b'0') {
            (self.at, value) = (self.at + 1, value.wrapping_mul(10).wrapping_add(digit.into()));
        }
        (1..=18).contains(&(self.at - start)).then_some((value, self.at - start))
    }

    /// Reads an integer and then the byte `end`. Rejects leading zeros and `-0`, which would print differently.
    fn integer(&mut self, end: u8) -> Option<i64> {
        let is_negative = self.eat_byte(b'-');
        let starts_with_zero = self.byte() == b'0';
        let (value, digits) = self.digits()?;
        let is_padded = starts_with_zero && (is_negative || digits > 1);
        (!is_padded && self.eat_byte(end)).then_some(if is_negative { -value } else { value })
    }

    /// Reads an unsigned number with at most two decimal places, then a space. Returns it in hundredths.
    fn hundredths(&mut self) -> Option<i64> {
        let whole = self.digits()?.0.checked_mul(100)?;
        let fraction = match if self.eat_byte(b'.') { self.digits()? } else { (0, 2) } {
            (tenths, 1) => 10 * tenths,
            (hundredths, 2) => hundredths,
            _ => return None,
        };
        whole.checked_add(fraction).filter(|_| self.eat_byte(b' '))
    }
}
