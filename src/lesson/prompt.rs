//! The prompt: the line being typed, the mode that decides how it is interpreted, and the history.

use std::mem;
use std::ops::Range;

use tui_input::{Input, InputRequest};

use super::composing::OpenBlock;
use super::editing::EditedLine;
use super::saving::Writing;
use super::study::Feedback;
use super::{Host, completion};
use crate::common::sentence::{Span, sentence};
use crate::common::text::counted;
use crate::script::Source;

#[derive(Default)]
pub struct Prompt {
    input: Input,
    mode: PromptMode,
    history: Vec<String>,
    /// While browsing the history: the entry on view, and the line that was being typed.
    browsing: Option<(usize, String)>,
    /// The byte range of the prompt's text that the last error points at. Cleared when the text is edited.
    blamed: Option<Range<usize>>,
}

/// How the next typed line will be interpreted.
#[derive(Default)]
pub enum PromptMode {
    /// A command or an answer. While presenting, the prompt is locked.
    #[default]
    Command,
    /// One command, typed while presenting, after the user pressed `:` to unlock the prompt.
    Unlocked,
    /// The next line of a multi-line block, such as a slide, that is being typed.
    Composing(OpenBlock),
    /// A yes or no to whether these files may replace existing ones.
    Confirming(Writing),
    /// The new text for a lesson line that is being edited.
    Editing(EditedLine),
}

impl Prompt {
    pub fn text(&self) -> &str {
        self.input.value()
    }

    /// The cursor's position in the prompt's text, as a byte offset.
    pub fn cursor(&self) -> usize {
        self.text().char_indices().nth(self.input.cursor()).map_or(self.text().len(), |(at, _)| at)
    }

    pub fn blamed(&self) -> Option<Range<usize>> {
        self.blamed.clone()
    }

    pub fn blame(&mut self, span: Range<usize>) {
        self.blamed = Some(span);
    }

    pub fn edit(&mut self, request: InputRequest) {
        if let InputRequest::InsertChar(typed) = request {
            // `Source::new` sanitizes the typed character, as it does all other input.
            self.insert(&Source::new("", typed).text);
        } else if self.input.handle(request).is_some_and(|changed| changed.value) {
            self.blamed = None;
        }
    }

    /// Inserts already sanitized text at the cursor, with line breaks turned into spaces.
    pub fn insert(&mut self, text: &str) {
        let (before, after) = self.text().split_at(self.cursor());
        let before = before.to_owned() + &text.replace('\n', " ");
        let cursor = before.chars().count();
        (self.input, self.blamed) = (Input::new(before + after).with_cursor(cursor), None);
    }

    pub fn set(&mut self, text: String) {
        (self.input, self.blamed) = (Input::new(text), None);
    }

    pub fn clear(&mut self) {
        self.set(String::new());
        self.browsing = None;
    }

    /// Adds a line that ran successfully to the history, and resets the prompt for the next line.
    pub fn accept(&mut self, line: String) {
        if self.history.last() != Some(&line) {
            self.history.push(line);
        }
        self.browsing = None;
        // After an `edit` command the prompt holds the line to be edited, which must not be cleared.
        if self.edited_line().is_none() {
            self.clear();
        }
        self.relock();
    }

    /// Extends the last word to the candidates' common prefix, and lists the candidates if there are several.
    pub fn complete(&mut self, host: &dyn Host) -> Option<Feedback> {
        let (line, candidates) = completion::complete(self.text(), host);
        self.set(line);
        (candidates.len() > 1).then(|| Feedback::info(candidates.join("  ")))
    }

    pub fn older(&mut self) {
        let (nth, draft) =
            self.browsing.clone().unwrap_or_else(|| (self.history.len(), self.text().into()));
        if let Some(older) = nth.checked_sub(1) {
            self.set(self.history[older].clone());
            self.browsing = Some((older, draft));
        }
    }

    pub fn newer(&mut self) {
        let Some((nth, draft)) = self.browsing.take() else { return };
        match self.history.get(nth + 1) {
            Some(newer) => {
                self.set(newer.clone());
                self.browsing = Some((nth + 1, draft));
            }
            None => self.set(draft),
        }
    }

    pub fn mode(&self) -> &PromptMode {
        &self.mode
    }

    /// Whether Enter on an empty prompt submits an empty line instead of stepping.
    pub fn takes_text(&self) -> bool {
        matches!(self.mode, PromptMode::Composing(_) | PromptMode::Editing(_))
    }

    /// Whether the prompt holds work that a reload would lose.
    pub fn is_in_use(&self) -> bool {
        match &self.mode {
            PromptMode::Command | PromptMode::Unlocked => false,
            PromptMode::Editing(line) => line.text != self.text(),
            PromptMode::Composing(_) | PromptMode::Confirming(_) => true,
        }
    }

    /// `message`, or instructions for the user if a multi-line block or a line edit is in progress.
    pub fn with_directions(&self, message: Option<Feedback>) -> Option<Feedback> {
        match (&self.mode, message) {
            (PromptMode::Composing(block), None) => {
                let (lines, keys) = (counted(block.len(), "line"), Span::Keys(" Esc cancels."));
                Some(Feedback::info(sentence!(
                    "{} so far. Type the next line, or end.{}",
                    lines,
                    keys
                )))
            }
            (PromptMode::Editing(line), message) => {
                let Feedback { kind, sentence } = message
                    .unwrap_or_else(|| Feedback::info(format!("Editing line {}.", line.number)));
                let keys = Span::Keys(" Enter replaces the line, and Esc keeps it.");
                Some(kind.says(sentence!("{}{}", sentence, keys)))
            }
            (_, message) => message,
        }
    }

    /// Switches the prompt's mode, and keeps the typed text.
    pub fn set_mode(&mut self, mode: PromptMode) {
        self.mode = mode;
    }

    /// Locks the prompt again, if a colon had opened it.
    pub fn relock(&mut self) {
        if let PromptMode::Unlocked = self.mode {
            self.mode = PromptMode::Command;
        }
    }

    pub fn block(&self) -> Option<&OpenBlock> {
        if let PromptMode::Composing(block) = &self.mode { Some(block) } else { None }
    }

    /// Ends the typing of a multi-line block, if one is in progress, and returns the block.
    pub fn stop_composing(&mut self) -> Option<OpenBlock> {
        match mem::take(&mut self.mode) {
            PromptMode::Composing(block) => return Some(block),
            other => self.mode = other,
        }
        None
    }

    pub fn edited_line(&self) -> Option<&EditedLine> {
        if let PromptMode::Editing(line) = &self.mode { Some(line) } else { None }
    }

    pub fn start_editing(&mut self, line: EditedLine) {
        self.set(line.text.clone());
        self.mode = PromptMode::Editing(line);
    }

    pub fn stop_editing(&mut self) {
        if self.edited_line().is_some() {
            self.mode = PromptMode::Command;
            self.clear();
        }
    }

    pub fn is_confirming(&self) -> bool {
        matches!(self.mode, PromptMode::Confirming(_))
    }

    /// Withdraws the overwrite question, if one is pending, and returns the files that it was about.
    pub fn stop_confirming(&mut self) -> Option<Writing> {
        match mem::take(&mut self.mode) {
            PromptMode::Confirming(writing) => return Some(writing),
            other => self.mode = other,
        }
        None
    }
}
