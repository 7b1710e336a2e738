//! What a lesson says in reply to the user.

use serde::Serialize;

use crate::common::sentence::{CROSS, Sentence, TICK, sentence};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Feedback {
    pub kind: FeedbackKind,
    /// The message, without the prefix (such as "✓ Right: ") that `in_full` adds.
    pub sentence: Sentence,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FeedbackKind {
    Info,
    Success,
    /// A command could not be carried out.
    Error,
    /// An answer is right, and the sentence says why.
    Right,
    /// An answer is wrong, and the sentence names the misconception.
    Wrong,
    /// An answer is wrong, but matches no known misconception.
    NotQuite,
    /// The student has finished one sift of a problem, and the sentence introduces the next sift.
    NextRound,
    Hint,
    /// A move has been made for the student.
    Shown,
}

/// How feedback is coloured.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Tone {
    Neutral,
    Right,
    Wrong,
}

impl FeedbackKind {
    pub fn says(self, sentence: impl Into<Sentence>) -> Feedback {
        Feedback { kind: self, sentence: sentence.into() }
    }

    pub fn tone(self) -> Tone {
        match self {
            Self::Info | Self::NextRound | Self::Hint | Self::Shown => Tone::Neutral,
            Self::Success | Self::Right => Tone::Right,
            Self::Error | Self::Wrong | Self::NotQuite => Tone::Wrong,
        }
    }
}

impl Feedback {
    pub fn info(sentence: impl Into<Sentence>) -> Self {
        FeedbackKind::Info.says(sentence)
    }

    pub fn success(sentence: impl Into<Sentence>) -> Self {
        FeedbackKind::Success.says(sentence)
    }

    pub fn error(sentence: impl Into<Sentence>) -> Self {
        FeedbackKind::Error.says(sentence)
    }

    /// The message with the prefix for its kind, such as "✓ Right: " or "Hint: ".
    pub fn in_full(&self) -> Sentence {
        let (mark, word) = match self.kind {
            FeedbackKind::Info => (None, ""),
            FeedbackKind::Success | FeedbackKind::NextRound => (Some(TICK), ""),
            FeedbackKind::Error | FeedbackKind::Wrong => (Some(CROSS), ""),
            FeedbackKind::Right => (Some(TICK), "Right: "),
            FeedbackKind::NotQuite => (Some(CROSS), "Not quite: "),
            FeedbackKind::Hint => (None, "Hint: "),
            FeedbackKind::Shown => (None, "Shown: "),
        };
        sentence!("{}{}{}", mark, word, self.sentence)
    }
}
