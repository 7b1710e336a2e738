//! What is wrong with a line, or worth a remark, and where in the line.

use std::fmt;
use std::ops::Range;

use strum::IntoStaticStr;

use crate::common::sentence::{Sentence, sentence};

/// What is wrong within one line. Boxed, to keep the parsers' results small.
#[derive(Clone, Debug)]
pub struct ScriptError(Box<Details>);

#[derive(Clone, Debug)]
struct Details {
    /// The byte range of the line that is at fault. `None` means the whole line.
    span: Option<Range<usize>>,
    message: Sentence,
    help: Option<Sentence>,
}

pub type Result<T, E = ScriptError> = std::result::Result<T, E>;

impl ScriptError {
    pub fn new(message: impl Into<Sentence>) -> Self {
        Self(Box::new(Details { span: None, message: message.into(), help: None }))
    }

    pub fn at(mut self, span: Range<usize>) -> Self {
        self.0.span = Some(span);
        self
    }

    /// Moves the span right by `by`, for an error in a `text` that starts that many bytes into the line.
    pub fn shifted(self, text: &str, by: usize) -> Self {
        let span = self.span_in(text);
        self.at(span.start + by..span.end + by)
    }

    pub fn help(mut self, help: impl Into<Sentence>) -> Self {
        self.0.help = Some(help.into());
        self
    }

    /// Replaces any help with "did you mean `word`?", if there is a word.
    pub fn suggest(self, word: Option<impl fmt::Display>) -> Self {
        let Some(word) = word else { return self };
        self.help(sentence!("did you mean `{}`?", word.to_string()))
    }

    /// Adds help unless something more specific is there.
    pub fn or_help(mut self, help: impl FnOnce() -> Sentence) -> Self {
        self.0.help.get_or_insert_with(help);
        self
    }

    pub fn message(&self) -> &Sentence {
        &self.0.message
    }

    pub fn advice(&self) -> Option<&Sentence> {
        self.0.help.as_ref()
    }

    /// The message and the help, as one line.
    pub fn sentence(&self) -> Sentence {
        Sentence::join([self.message()].into_iter().chain(self.advice()), "; ")
    }

    pub fn span_in(&self, line: &str) -> Range<usize> {
        let whole = || line.len() - line.trim_start().len()..line.len();
        self.0.span.clone().filter(|span| line.get(span.clone()).is_some()).unwrap_or_else(whole)
    }
}

impl<E: std::error::Error> From<E> for ScriptError {
    fn from(error: E) -> Self {
        Self::new(error.to_string())
    }
}

impl fmt::Display for ScriptError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.sentence().fmt(f)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, IntoStaticStr)]
#[strum(serialize_all = "lowercase")]
pub enum Severity {
    Note,
    Warning,
    Error,
}
