//! The code in which a student hands in their first answers.
//!
//! After `heapstep:` come the version, the lesson's number, a token for each question, a `z` and a checksum.
//! Only digits and consonants are used, so that autocorrect leaves it alone, and the `z` marks the end even
//! if mail has wrapped the code. `assets/page/recorded.js` writes the same code.

use super::{Answer, Word};

/// What the student is told with their code.
pub const ADVICE: &str = "This code holds your first answers, and nothing about you. Copy all of it, \
    and paste it where your teacher has asked.";
pub const UNSEEDED: &str = "A problem that has no seed comes by chance, and is not handed in.";

pub const PREFIX: &str = "heapstep:";
pub const VERSION: char = '1';
pub const LESSON_DIGITS: usize = 9;
pub const CHECKSUM_DIGITS: usize = 6;
/// The token of a question that was shown or never reached.
pub const BLANK: char = 'b';
/// A node's token is this letter and its number. A second node follows after `SECOND`.
pub const NODE: char = 'k';
pub const SECOND: char = 'w';
pub const END: char = 'z';

impl Word {
    pub fn token(self) -> char {
        match self {
            Self::Done => 'd',
            Self::None => 'f',
            Self::Yes => 'j',
            Self::No => 'n',
            Self::Cut => 'c',
            Self::Marked => 'm',
            Self::Neither => 'h',
        }
    }
}

impl Answer {
    pub fn token(self) -> String {
        match self {
            Self::Word(word) => word.token().into(),
            Self::Node(at) => format!("{NODE}{at}"),
            Self::Swap(a, b) => format!("{NODE}{a}{SECOND}{b}"),
        }
    }
}

/// The text as a base-256 number, modulo a prime. It detects any one changed character, and any swap of two
/// neighbouring characters.
pub fn checksum(text: &str) -> u32 {
    text.bytes().fold(0, |sum, byte| (sum * 256 + u32::from(byte)) % 999_983)
}

/// How every code for this lesson starts, after the prefix.
pub fn opening(lesson: u64) -> String {
    format!("{VERSION}{lesson:0LESSON_DIGITS$}")
}

pub fn code(lesson: u64, answers: &[Option<Answer>]) -> String {
    let mut body = opening(lesson);
    body.extend(answers.iter().map(|answer| answer.map_or(BLANK.into(), Answer::token)));
    body.push(END);
    format!("{PREFIX}{body}{:0CHECKSUM_DIGITS$}", checksum(&body))
}
