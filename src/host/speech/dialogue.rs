//! The line-by-line interface of `--linear`: takes one line of input, and returns the lines to print.

use super::aloud::feedback_aloud;
use super::{Speaker, read_out};
use crate::lesson::keys::KeyAction;
use crate::lesson::study::{Practice, Tone};
use crate::lesson::{Lesson, PageRow, SideEffect, SystemRequest};
use crate::script::{self, Takes};

/// The word that is typed in place of each stepping key, with its action and its help text.
const WORDS: [(&str, KeyAction, &str); 5] = [
    ("next", KeyAction::Forward, "takes a step, as an empty line does"),
    ("back", KeyAction::Back, "goes back a step"),
    ("finish", KeyAction::Submit, "finishes the command"),
    ("home", KeyAction::Start, "goes to the start"),
    ("end", KeyAction::Finish, "goes to the end"),
];

const INVITATION: &str = "heapstep. Type a command, such as insert 20 50 30. An empty line takes \
    a step, back goes back, describe reads the heap, and help lists the rest.";

const EDITING: &str = "Type the new line. An empty line removes it, and cancel keeps it.";

const COMPOSING: &str = "Type its lines, and then end. Escape and then Enter cancels it.";

/// The visible symbol that the Escape character becomes when input is sanitized.
const ESCAPE: &str = "␛";

pub struct Dialogue {
    /// Whether a person is typing the input, and so can follow instructions and correct an error.
    is_typed: bool,
    pub lesson: Lesson,
    speaker: Speaker,
    pub is_over: bool,
    /// Whether the last line was refused.
    pub has_refused: bool,
}

impl Dialogue {
    pub fn new(lesson: Lesson) -> Self {
        let mut speaker = Speaker::default();
        speaker.new_output(&lesson);
        Self { is_typed: false, lesson, speaker, is_over: false, has_refused: false }
    }

    /// The lines to print at startup. Instructions are left out unless somebody `is_typing`.
    pub fn begin(&mut self, is_typing: bool) -> Vec<String> {
        self.is_typed = is_typing;
        self.lesson.settle();
        let mut lines = Vec::from_iter(is_typing.then(|| INVITATION.into()));
        if let Some(edited) = self.lesson.prompt().edited_line() {
            lines.push(open_at(edited.number));
            lines.extend(self.lesson.message().map(feedback_aloud));
            self.lesson.stop_editing();
        } else if !self.lesson.timeline().lines().is_empty() || self.lesson.practice().is_some() {
            lines.extend(self.speaker.tell(&self.lesson));
        }
        lines
    }

    pub fn reply(&mut self, line: &str) -> Vec<String> {
        let mut lines = Vec::new();
        if self.lesson.follow_file() {
            self.lesson.settle();
            self.speaker.new_output(&self.lesson);
            lines.extend(self.lesson.message().map(feedback_aloud));
        }
        lines.extend(self.answer(line));
        lines
    }

    fn answer(&mut self, line: &str) -> Vec<String> {
        self.has_refused = false;
        if self.lesson.prompt().edited_line().is_some()
            && line.trim().eq_ignore_ascii_case("cancel")
        {
            self.lesson.stop_editing();
            return vec!["The line is as it was.".into()];
        }
        if line.trim() == ESCAPE && self.lesson.cancel_block() {
            return Vec::from_iter(self.lesson.message().map(feedback_aloud));
        }
        if let Some(action) = self.key_for(line) {
            return self.press(action);
        }
        if !self.lesson.prompt().takes_text() && script::is_blank_or_comment(line) {
            return Vec::new();
        }
        let (before, was_practising) =
            (self.lesson.whereabouts(), self.lesson.practice().is_some());
        let is_end = self.lesson.prompt().block().is_some_and(|block| block.is_ended_by(line));
        let effect;
        (effect, self.has_refused) = self.lesson.enter(self.with_indexes(line));
        self.lesson.settle();
        if let Some(edited) = self.lesson.prompt().edited_line() {
            return vec![format!("Line {} is: {}", edited.number, edited.text), EDITING.into()];
        }
        match (effect, self.lesson.message().cloned()) {
            (Some(SideEffect::Show(page)), _) => {
                let words = WORDS.map(|(word, _, what)| PageRow::Entry(word.into(), what.into()));
                read_out(&page, &[&[PageRow::Heading("Stepping".into())], &words[..]].concat())
            }
            (Some(SideEffect::System(SystemRequest::Quit)), _) => {
                self.is_over = true;
                Vec::new()
            }
            (Some(SideEffect::Theme(_)), _) => vec!["Plain lines have no theme.".into()],
            (_, None) if self.lesson.prompt().block().is_some() => {
                let is_new = self.lesson.prompt().block().is_some_and(|block| block.len() == 0);
                Vec::from_iter((self.is_typed && is_new).then(|| COMPOSING.into()))
            }
            (_, Some(error)) if self.has_refused && is_end && self.is_typed => {
                vec![
                    feedback_aloud(&error),
                    "The block is still open, with any line at fault left out.".into(),
                ]
            }
            // Piped input assumes that the block has ended, so cancel the block before it takes more lines.
            (_, Some(error)) if self.has_refused && is_end => {
                self.lesson.cancel_block();
                vec![feedback_aloud(&error)]
            }
            (_, Some(error)) if self.has_refused && before.0 != self.lesson.script_number() => {
                vec![open_at(self.lesson.timeline().line_number()), feedback_aloud(&error)]
            }
            (_, Some(error)) if self.has_refused => vec![feedback_aloud(&error)],
            // If the lesson has not moved, the step is not read out again after the reply.
            (_, Some(reply))
                if reply.kind.tone() != Tone::Wrong
                    && !was_practising
                    && before == self.lesson.whereabouts() =>
            {
                let output = self.speaker.new_output(&self.lesson).lines().map(Into::into);
                [feedback_aloud(&reply)].into_iter().chain(output).collect()
            }
            _ => self.speaker.tell(&self.lesson),
        }
    }

    /// Call at the end of the input. Finishes the last command, and returns what it had yet to print.
    pub fn end(&mut self) -> Vec<String> {
        if self.lesson.prompt().block().is_some() {
            return vec!["Error: the input ended before the `end` of the block.".into()];
        }
        if self.is_over {
            return Vec::new();
        }
        self.lesson.skip_to_line_end();
        self.speaker.new_output(&self.lesson).lines().map(Into::into).collect()
    }

    /// The stepping action for a word such as `next`. `None` if the word is an answer, like a node named `end`.
    fn key_for(&self, line: &str) -> Option<KeyAction> {
        let (lesson, word) = (&self.lesson, line.trim());
        if lesson.prompt().takes_text() || lesson.names_nodes(word) {
            return None;
        }
        if word.is_empty() {
            let has_wrong_swap = lesson.practice().is_some_and(Practice::has_wrong_swap);
            return Some(if has_wrong_swap { KeyAction::Back } else { KeyAction::Forward });
        }
        WORDS.iter().find(|(known, ..)| known.eq_ignore_ascii_case(word)).map(|&(_, key, _)| key)
    }

    /// Performs a stepping action, and repeats it over steps that print nothing, such as `ask`, because a
    /// screen reader's user would take silence for a hang.
    fn press(&mut self, action: KeyAction) -> Vec<String> {
        loop {
            let before = self.lesson.whereabouts();
            self.lesson.act(action);
            self.lesson.complete_press();
            self.lesson.settle();
            let has_moved = before != self.lesson.whereabouts() || self.lesson.practice().is_some();
            if !has_moved && matches!(action, KeyAction::Forward | KeyAction::Submit) {
                return vec!["That was the last step. Type a command to go on.".into()];
            }
            let lines = self.speaker.tell(&self.lesson);
            match action {
                _ if !lines.is_empty() => return lines,
                KeyAction::Forward | KeyAction::Back if has_moved => {}
                _ => return vec![format!("Line {}.", self.lesson.timeline().line_number())],
            }
        }
    }

    /// Rewrites `slot 3` as `@3` wherever a node is expected, so that slots can be typed as they are said.
    fn with_indexes(&self, line: &str) -> String {
        let takes_nodes = script::typed_spec_of(line)
            .map_or(self.lesson.takes_clicks(), |spec| spec.takes == Takes::Nodes);
        if !takes_nodes || self.lesson.prompt().block().is_some() {
            return line.into();
        }
        let mut words = line.split(' ').peekable();
        let mut typed = String::new();
        while let Some(word) = words.next() {
            let is_number = |next: &&str| next.starts_with(|c: char| c.is_ascii_digit());
            let is_slot = word.eq_ignore_ascii_case("slot") && words.peek().is_some_and(is_number);
            typed.extend(if is_slot { ["@", ""] } else { [word, " "] });
        }
        typed.trim_end().into()
    }
}

fn open_at(bad_line: usize) -> String {
    format!("The file is open at line {bad_line}, which edit {bad_line} corrects.")
}
