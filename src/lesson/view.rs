//! Read-only access to a lesson's state, for the code that displays it.

use std::time::Duration;

use super::{Feedback, Lesson, Playback, Practice, Prompt, PromptMode, Question, Workspace};
use crate::common::sentence::{Span, sentence};
use crate::common::text::{counted, grouped};
use crate::engine::timeline::Timeline;
use crate::engine::{Heap, Warning};
use crate::scene::{Beat, Mark, Scene, Story};
use crate::script::{Command, Pace, Query, ScriptError, Show};

impl Lesson {
    pub fn timeline(&self) -> &Timeline {
        &self.timeline
    }

    #[cfg(test)]
    pub fn timeline_mut(&mut self) -> &mut Timeline {
        &mut self.timeline
    }

    pub fn prompt(&self) -> &Prompt {
        &self.prompt
    }

    pub fn playback(&self) -> &Playback {
        &self.playback
    }

    pub fn workspace(&self) -> &Workspace {
        &self.workspace
    }

    /// What to say on quitting, if anything is unsaved.
    pub fn exit_message(&self) -> Option<String> {
        self.workspace.exit_message()
    }

    pub fn message(&self) -> Option<&Feedback> {
        self.message.as_ref()
    }

    pub fn viewpoint(&self) -> Option<usize> {
        self.viewpoint
    }

    pub fn practice(&self) -> Option<&dyn Practice> {
        self.study.practice()
    }

    /// Whether no step has been taken, so that there is no heap to show yet.
    pub fn is_at_start(&self) -> bool {
        self.practice().is_none() && self.timeline.place().line == 0
    }

    /// Whether this is the first screen, with nothing typed and nothing open.
    pub fn is_blank(&self) -> bool {
        self.is_at_start() && self.timeline.lines().is_empty()
    }

    /// The script's length for the title screen, such as `12 commands. `. Empty when presenting.
    pub fn length_in_words(&self) -> String {
        let opens_presenting = self
            .timeline
            .lines()
            .iter()
            .take_while(|line| line.command.is_staging())
            .any(|line| matches!(line.command, Command::Show(Show::Present(true))));
        if self.is_presenting() || opens_presenting {
            return String::new();
        }
        format!("{}. ", counted(self.timeline.lines().len(), "command"))
    }

    /// A number that is different for each script that has been opened.
    pub fn script_number(&self) -> usize {
        self.workspace.script_number()
    }

    /// The open script's serial number and the current step number, which together identify a position.
    pub fn whereabouts(&self) -> (usize, usize) {
        (self.script_number(), self.timeline.cursor().step_number())
    }

    /// The scene to draw: the current step or practice problem, with any question and selected node.
    pub fn scene(&self) -> Scene<'_> {
        let mut scene = match self.practice() {
            Some(practice) => Scene::of_one(practice.panel(), Story::default()),
            None => Scene::of(&self.timeline),
        };
        if let (Some(told), [story]) = (self.whole_sift(), &mut scene.stories[..]) {
            story.sentence = told.sentence;
        }
        if let Some(question) = self.question() {
            question.put_to(&mut scene);
        }
        if let Some(view) = self.typed.view {
            scene.show(view);
        }
        if let Some(panel) = scene.current_mut() {
            let pointed_at = self.picked.or(self.viewpoint);
            panel.spotlight = pointed_at.map(|at| (at, Mark::Active)).or(panel.spotlight);
            panel.pair.take_if(|_| self.picked.is_some());
        }
        scene
    }

    /// Nodes to scroll into view instead of the step's own: the one the user moved to, or the question's.
    pub fn focus(&self) -> Option<[usize; 2]> {
        self.viewpoint.map(|at| [at; 2]).or_else(|| self.question()?.focus())
    }

    /// The heap that typed answers are about.
    pub fn heap(&self) -> &Heap {
        self.practice().map_or(self.timeline.heap(), |practice| practice.heap())
    }

    pub fn caption(&self) -> String {
        match self.practice() {
            Some(practice) => practice.progress().caption().to_string(),
            None => self.timeline.caption().unwrap_or_default().into(),
        }
    }

    /// A warning about the current line, from running it or from reading it.
    pub fn warning(&self) -> Option<ScriptError> {
        let of_reading = || self.timeline.statement()?.note.clone();
        self.timeline.warning().map(Warning::explain).or_else(of_reading)
    }

    pub fn question(&self) -> Option<Question<'_>> {
        match self.practice() {
            Some(practice) => practice.question(),
            None => Question::at(&self.timeline),
        }
    }

    /// Whether line `nth`, which has yet to run, would reveal the answer to the current question.
    pub fn gives_away(&self, nth: usize) -> bool {
        let timeline = &self.timeline;
        (timeline.is_asked() || timeline.asked_check().is_some())
            && nth >= timeline.place().line
            && matches!(
                timeline.lines()[nth].command,
                Command::Query(Query::Expect(_)) | Command::Show(Show::Say(_))
            )
    }

    pub fn takes_clicks(&self) -> bool {
        self.practice().is_some() || self.question().is_some()
    }

    /// How long until the scene changes with no key pressed, if it does.
    pub fn time_until_redraw(&self) -> Option<Duration> {
        if self.is_busy() {
            return Some(Duration::ZERO);
        }
        Some(self.playback.next_change(self.takes_clicks())?.saturating_sub(self.host.now()))
    }

    pub fn is_presenting(&self) -> bool {
        self.typed
            .is_presenting
            .or_else(|| self.timeline.is_presenting())
            .unwrap_or(self.options.present)
    }

    pub fn is_locked(&self) -> bool {
        self.is_presenting() && matches!(self.prompt.mode(), PromptMode::Command)
    }

    /// The message to show in place of the current step's explanation, if any.
    pub fn feedback(&self) -> Option<Feedback> {
        let (timeline, practice) = (&self.timeline, self.practice());
        if self.is_busy() {
            let (line, lines) = (grouped(timeline.place().line), grouped(timeline.lines().len()));
            let steps = grouped(timeline.cursor().step_number());
            return Some(Feedback::info(sentence!(
                "Working: command {} of {}, {} steps so far.{}",
                line,
                lines,
                steps,
                Span::Keys(" Esc stops.")
            )));
        }
        let message = self.prompt.with_directions(self.message.clone());
        message.or_else(|| Some(practice?.progress().feedback.clone()))
    }

    /// When one key press plays a whole sift, the summary of that sift to show at its last step.
    fn whole_sift(&self) -> Option<Story> {
        let is_told = self.pace() == Pace::Sift && self.practice().is_none();
        let moment = self.timeline.moment().filter(|moment| is_told && moment.step().is_some())?;
        Some(Beat::of_line(moment, self.timeline.statement()).story_of_sift())
    }

    #[cfg(any(test, target_family = "wasm"))]
    pub fn study(&self) -> &super::StudyState {
        &self.study
    }

    /// Whether the user has changed the script, tried a question or begun a block, so there is work to keep.
    #[cfg(any(test, target_family = "wasm"))]
    pub fn is_work(&self) -> bool {
        self.timeline.is_changed() || self.study.marks().len() > 0 || self.prompt.block().is_some()
    }
}
