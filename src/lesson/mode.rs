//! What a lesson is doing, and what its prompt is waiting for.

use std::ops::Range;

use crate::common::files::Files;
use crate::common::sentence::Sentence;

#[derive(Clone)]
pub struct EditedLine {
    pub number: usize,
    pub text: String,
    /// Its statements among the timeline's lines, if it was typed. Otherwise it is in the file.
    pub(super) typed: Option<Range<usize>>,
}

pub struct Writing {
    pub files: Files,
    /// For the saved script, whose draft can then go: what to say of its comments.
    pub saved: Option<Sentence>,
}
