//! A lesson's serializable state, from which a shared link or a reloaded web page restores the lesson.

use serde::{Deserialize, Serialize};

use super::composing::OpenBlock;
use super::study::{Attempt, Marks};
use super::{Lesson, PromptMode};
use crate::engine::timeline::DetourCopy;
use crate::script::{self, Command, Result, Source, Statement};

/// The name of a script that was typed and has none of its own.
const UNNAMED: &str = "typed.heap";

/// Shared links and browser storage hold a snapshot as JSON, so a field may be added but never changed.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Snapshot {
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub name: Option<String>,
    pub script: String,
    /// The current step number. If typed commands have interrupted the script, the step they interrupted.
    #[serde(default)]
    pub step: usize,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub detour: Option<DetourCopy>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub practice: Option<Attempt>,
    /// Whether presenting is on, if the user has set that by hand and not through the script.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub present: Option<bool>,
    /// Whether `name` is the name of a file, which `reload` can read again.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub is_file: bool,
    /// A slide or another block that is being typed.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub block: Option<OpenBlock>,
    #[serde(flatten)]
    pub marks: Marks,
}

impl Lesson {
    /// The lesson's title, or else its file's name.
    #[cfg(any(test, target_family = "wasm"))]
    pub fn title(&self) -> Option<&str> {
        self.timeline.title().filter(|&title| title != UNNAMED)
    }

    pub fn snapshot(&self) -> Snapshot {
        let (script, step, detour) = self.timeline.to_copy();
        Snapshot {
            name: self.timeline.name().map(Into::into),
            script,
            step,
            detour,
            practice: self.study.attempt().cloned(),
            present: self.typed.is_presenting,
            is_file: self.timeline.path().is_some(),
            block: self.prompt.block().cloned(),
            marks: self.study.marks().clone(),
        }
    }

    pub(super) fn restore(&mut self, snapshot: Snapshot) -> Result<()> {
        let Snapshot { name, script, step, detour, practice, present, is_file, block, mut marks } =
            snapshot;
        if !script.is_empty() {
            let name = name.as_deref().unwrap_or(UNNAMED);
            let path = is_file.then(|| name.into());
            let source = Source { path: path.clone(), ..Source::new(name, script) };
            self.load(self.workspace.parse_leniently(source)?, path);
            self.timeline.seek_step(step);
        }
        self.typed.is_presenting = present;
        marks.migrate(practice.as_ref(), &self.timeline);
        *self.study.marks_mut() = marks;
        if let Some(DetourCopy { fork, lines, step }) = detour {
            self.settle();
            let left_at = self.timeline.place();
            self.timeline.seek_step(fork);
            self.settle();
            for line in lines {
                let line = Source::new("", line).text;
                let statements =
                    script::read_typed(&line, &self.context()).unwrap_or_else(|error| {
                        vec![Statement::new(1, line, Command::Unreadable(error))]
                    });
                self.timeline.enter_again(statements);
            }
            self.timeline.set_way_back(left_at);
            self.timeline.seek_step(step);
        }
        if let Some(block) = block {
            self.prompt.set_mode(PromptMode::Composing(block));
            return Ok(());
        }
        if let Some(attempt) = practice {
            self.study.defer(attempt);
            return Ok(());
        }
        self.offer_bad_line().map(drop)
    }
}
