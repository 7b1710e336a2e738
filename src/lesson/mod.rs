//! The state of an interactive session, updated by each input. It does not depend on a terminal, and reaches
//! files, the clock and random seeds only through its [`Host`].
//!
//! `Prompt`, `Playback`, `Workspace` and `StudyState` each keep their own state private. The methods of
//! [`Lesson`] coordinate them with the timeline.

mod answering;
pub mod completion;
mod composing;
mod contents;
mod control;
mod dispatch;
mod editing;
mod effect;
mod handing_in;
mod help;
mod hints;
mod host;
mod input;
pub mod keys;
pub mod link;
mod opening;
mod page;
mod picking;
mod playback;
mod progress;
mod prompt;
mod queue;
mod rehearsal;
mod revising;
#[cfg(test)]
mod revising_tests;
mod saving;
mod snapshot;
mod stepping;
pub mod study;
mod submit;
#[cfg(test)]
mod tests;
mod view;
mod workspace;

use std::rc::Rc;

use contents::Jump;
pub use dispatch::STARTER;
pub use effect::{SideEffect, SystemRequest};
pub use hints::{Hint, hints};
pub use host::{FindError, Host, PathKind, find_script};
pub use input::{Input, KeyCode, Modifier};
use keys::KeyAction;
pub use keys::Pane;

pub use page::{Chapter, Page, PageRow};
use playback::Playback;
pub use playback::{Travel, TravelDirection};
use prompt::{Prompt, PromptMode};
pub use queue::InputQueue;
pub use rehearsal::failures;
pub use snapshot::Snapshot;
use study::{Answer, Feedback, Move, Practice, Question, StudyState};
pub use workspace::Watcher;
use workspace::Workspace;

use crate::common::sentence::Sentence;
use crate::common::settings::Settings;
use crate::engine::timeline::Timeline;
use crate::script::{Context, Language, Pace, Statement, View};

pub struct Lesson {
    host: Rc<dyn Host>,
    options: LessonOptions,
    timeline: Timeline,
    workspace: Workspace,
    study: StudyState,
    prompt: Prompt,
    playback: Playback,
    typed: TypedStaging,
    jump: Option<Jump>,
    /// A node that the user has moved the view to.
    viewpoint: Option<usize>,
    /// The first node clicked of a two-node answer. The answer is incomplete, so links do not store it.
    picked: Option<usize>,
    /// A message to the user, shown in place of the step's explanation until the next step.
    message: Option<Feedback>,
    /// Why the latest practice move could not be saved in the progress record, if it could not.
    unkept: Option<Sentence>,
}

/// The options from the command line. A script can override them.
#[derive(Clone, Copy, Default)]
pub struct LessonOptions {
    pub start: Settings,
    pub pace: Pace,
    pub present: bool,
    pub language: Language,
}

/// Settings from a typed `present` or `view`. They stay in force whichever step the user moves to.
#[derive(Clone, Copy, Default)]
struct TypedStaging {
    is_presenting: Option<bool>,
    view: Option<View>,
}

impl Lesson {
    pub fn new(host: Rc<dyn Host>, options: LessonOptions) -> Self {
        let mut timeline = Timeline::new(options.start).gradual();
        timeline.language = options.language;
        Self {
            workspace: Workspace::new(host.clone(), options.start),
            host,
            options,
            timeline,
            study: StudyState::default(),
            prompt: Prompt::default(),
            playback: Playback::default(),
            typed: TypedStaging::default(),
            jump: None,
            viewpoint: None,
            picked: None,
            message: None,
            unkept: None,
        }
    }

    /// The context for parsing a typed line, given the lines up to the one on view.
    fn context(&self) -> Context {
        Statement::context_after(&self.timeline.lines()[..self.timeline.fork()], self.options.start)
    }

    /// Shows a message to the user, in place of the current step's explanation.
    pub fn tell(&mut self, message: Feedback) {
        self.message = Some(message);
    }

    fn keep_draft(&mut self) {
        let block = self.prompt.block().map(|block| block.closed_by("end"));
        self.workspace.keep_draft(&self.timeline, block);
    }

    /// Stops playback, and clears the message, the selected nodes and any pending overwrite question.
    fn leave_step(&mut self) {
        self.playback.stop();
        (self.message, self.viewpoint, self.picked) = (None, None, None);
        self.prompt.stop_confirming();
    }

    /// Like `leave_step`, and also leaves any practice problem.
    fn return_to_script(&mut self) {
        self.leave_step();
        self.study.stop_practice();
    }

    /// Shows a message and stops playing, since the next step would take the message away.
    fn pause_and_tell(&mut self, message: Feedback) {
        self.playback.stop();
        self.tell(message);
    }
}
