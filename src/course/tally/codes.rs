//! Finding a student's hand-in code, the `heapstep:…` string that encodes their answers, in text that
//! a course site, a form or an email program may have mangled.

use std::sync::LazyLock;

use itertools::Itertools;
use regex_lite::Regex;
use strum::VariantArray;
use thiserror::Error;

use crate::lesson::study::hand_in::{
    BLANK, CHECKSUM_DIGITS, END, LESSON_DIGITS, NODE, PREFIX, SECOND, VERSION, checksum,
};
use crate::lesson::study::{Answer, Word};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Code {
    pub lesson: u64,
    pub answers: Vec<Option<Answer>>,
}

/// Why a student's file or spreadsheet row is left out of the count of answers.
#[derive(Clone, Debug, PartialEq, Eq, Error)]
pub enum Uncounted {
    #[error("it has no code")]
    Missing,
    #[error("its code is damaged, perhaps cut short")]
    Damaged,
    #[error("it has more than one code, and they differ")]
    Several,
    #[error("its code is from a later heapstep")]
    Later,
    #[error("its code is for another lesson, or for this one with other questions")]
    OtherLesson,
    #[error("{0}")]
    Unreadable(String),
}

fn pattern(text: &str) -> Regex {
    Regex::new(text).expect("the pattern is valid")
}

/// A soft line break of quoted-printable email: `=` at the end of a line. It can occur even inside an HTML tag.
static SOFT_BREAK: LazyLock<Regex> = LazyLock::new(|| pattern(r"=[ \t]*(\r\n?|\n)"));
/// The colon as it is encoded in email, HTML or a URL, or typed on an East Asian keyboard.
static COLON: LazyLock<Regex> = LazyLock::new(|| pattern("=3a|%3a|&#0*58;|&#x0*3a;|&colon;|："));
/// What mail or a site may insert into a student's `heapstep:…` string: HTML tags and entities, email escapes,
/// `>` quote marks, spaces, and the invisible characters at which a line may break.
static FILLER: LazyLock<Regex> = LazyLock::new(|| {
    pattern(concat!(
        r"</?[a-z][a-z0-9]*(:[a-z]+)?([\s/][^<>]*)?>|&#?\w+;|=[0-9a-f]{2}|",
        r"[\s>\xa0\xad\x{2000}-\x{200d}\x{202f}\x{2060}\x{feff}]"
    ))
});

/// Lower-cases the text and removes line breaks and markup, so that each `heapstep:…` string is unbroken.
fn joined(text: &str) -> String {
    let text = text.to_ascii_lowercase();
    FILLER.replace_all(&COLON.replace_all(&SOFT_BREAK.replace_all(&text, ""), ":"), "").into()
}

/// Finds and decodes the text's `heapstep:…` string. Copies of it, as in a multipart email, must all agree.
pub fn find(text: &str) -> Result<Code, Uncounted> {
    let text = joined(text);
    let after = text.split(PREFIX).skip(1).collect_vec();
    // Ordinary prose may contain `heapstep:` too, but only encoded answers have five digits after it.
    let is_code = |text: &&&str| text.bytes().take(5).filter(u8::is_ascii_digit).count() == 5;
    match after.iter().filter(is_code).map(|text| read(text)).all_equal_value() {
        Ok(code) => code,
        Err(Some(_)) => Err(Uncounted::Several),
        Err(None) if after.iter().any(|text| text.starts_with(VERSION)) => Err(Uncounted::Damaged),
        Err(None) => Err(Uncounted::Missing),
    }
}

/// Verifies and decodes the answers at the start of `text`, which is what followed `heapstep:`.
fn read(text: &str) -> Result<Code, Uncounted> {
    let parts = text.find(END).and_then(|end| {
        let (body, rest) = text.split_at(end + 1);
        let sum = format!("{:0CHECKSUM_DIGITS$}", checksum(body));
        rest.starts_with(&sum).then(|| &body[..end])
    });
    let body = parts.ok_or(Uncounted::Damaged)?.strip_prefix(VERSION).ok_or(Uncounted::Later)?;
    parse(body).ok_or(Uncounted::Damaged)
}

fn parse(body: &str) -> Option<Code> {
    let (lesson, mut rest) = body.split_at_checked(LESSON_DIGITS)?;
    let mut answers = Vec::new();
    while let Some(token) = rest.chars().next() {
        rest = &rest[token.len_utf8()..];
        answers.push(match token {
            BLANK => None,
            NODE => Some(match (node(&mut rest)?, rest.strip_prefix(SECOND)) {
                (at, None) => Answer::Node(at),
                (first, Some(second)) => {
                    rest = second;
                    Answer::Swap(first, node(&mut rest)?)
                }
            }),
            _ => Some(Answer::Word(*Word::VARIANTS.iter().find(|word| word.token() == token)?)),
        });
    }
    Some(Code { lesson: lesson.parse().ok()?, answers })
}

/// Takes a node's number from the start of the text.
fn node(text: &mut &str) -> Option<usize> {
    let digits;
    (digits, *text) = text.split_at(text.bytes().take_while(u8::is_ascii_digit).count());
    digits.parse().ok()
}
