//! Where a lesson stands, as data that a link or a reloaded page can start from.

use serde::{Deserialize, Serialize};

use super::attempt::Attempt;
use super::{Effect, Lesson, Page};
use crate::script::{Script, Source};

/// Links hold this as JSON, so a field may be added but never changed.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Snapshot {
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub name: Option<String>,
    pub script: String,
    #[serde(default)]
    pub step: usize,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub practice: Option<Attempt>,
}

impl Lesson {
    pub fn snapshot(&self) -> Snapshot {
        Snapshot {
            name: self.timeline.name().map(Into::into),
            script: self.timeline.to_copy(),
            step: self.timeline.cursor().step_number(),
            practice: self.practice.as_ref().map(|_| self.attempt.clone()),
        }
    }

    /// If its script has errors, the effect shows them, and nothing else has changed.
    pub(super) fn restore(&mut self, snapshot: Snapshot) -> Option<Effect> {
        let Snapshot { name, script, step, practice } = snapshot;
        if !script.is_empty() {
            let source = Source::new(name.as_deref().unwrap_or("typed.heap"), script);
            match Script::parse(source, || self.host.seed()) {
                Ok(script) => self.load(script, None),
                Err(errors) => return Some(self.show(Page::errors(&errors))),
            }
            self.timeline.seek_step(step);
        }
        self.awaited = practice;
        None
    }
}
