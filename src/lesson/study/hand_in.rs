//! The hand-in code: a short text that encodes a student's first answer to each question, for the teacher.
//!
//! After `heapstep:` come the version, a hash of the questions, a token for each answer, `z` and a checksum.
//! Only digits and consonants are used, so that autocorrect leaves it alone, and the `z` marks the end even
//! if mail has wrapped the code. `assets/page/recorded.js` writes the same code.

use super::{Answer, Word};

/// The instructions shown to the student with the encoded answers.
pub const ADVICE: &str = "This code holds your first answers, and nothing about you. Copy all of it, \
    and paste it where your teacher has asked.";
pub const UNSEEDED: &str = "A problem that has no seed comes by chance, and is not handed in.";

pub const PREFIX: &str = "heapstep:";
pub const VERSION: char = '1';
pub const LESSON_DIGITS: usize = 9;
pub const CHECKSUM_DIGITS: usize = 6;
/// The token for an unanswered question: its answer was revealed, or it was never reached.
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

/// The version and the lesson's id, with which every hand-in code for the lesson starts after `PREFIX`.
pub fn opening(lesson: u64) -> String {
    format!("{VERSION}{lesson:0LESSON_DIGITS$}")
}

pub fn code(lesson: u64, answers: &[Option<Answer>]) -> String {
    let mut body = opening(lesson);
    body.extend(answers.iter().map(|answer| answer.map_or(BLANK.into(), Answer::token)));
    body.push(END);
    format!("{PREFIX}{body}{:0CHECKSUM_DIGITS$}", checksum(&body))
}
