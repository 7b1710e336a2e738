//! What a lesson is doing, and what its prompt is waiting for.

use std::ops::Range;

use serde::{Deserialize, Serialize};

use super::{Move, Practice};
use crate::common::files::Files;
use crate::common::random::Seed;
use crate::common::sentence::Sentence;

/// What is on view, and takes the keys that step.
#[derive(Default)]
pub enum Mode {
    #[default]
    Script,
    /// The timeline is on its way to a link's step, where this attempt is to be taken up.
    Restoring(Attempt),
    /// A problem is shown in place of the timeline. The attempt is how it came to stand as it does.
    Practice(Box<dyn Practice>, Attempt),
}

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

/// A practice problem with the moves made in it. Links hold this as JSON.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Attempt {
    /// The `practice` command.
    pub(super) line: String,
    pub(super) seed: Seed,
    pub(super) moves: Vec<Move>,
}
