//! Routes each input (a key, a click, a paste and so on) to the code that handles it.

use tui_input::InputRequest;

use super::keys::{self, KeyAction};
use super::{
    Feedback, Input, KeyCode, Lesson, Modifier, Page, PageRow, PromptMode, SideEffect,
    SystemRequest,
};
use crate::common::item::Item;
use crate::script::{EditRequest, Result, Source};

/// The command that a step forward plays when nothing has been typed or opened yet.
pub const STARTER: &str = "insert 20 50 30 40 90";

impl Lesson {
    pub fn handle(&mut self, input: &Input) -> Option<SideEffect> {
        self.playback.set_time(self.host.now());
        let asked = self.open_question();
        let outcome = self.try_handle(input);
        // If a click or a key has answered the question, clear a typed "yes" or "no" so it is not reused.
        let is_answer = || ["y", "n", "yes", "no"].contains(&self.prompt.text().trim());
        if asked.is_some() && is_answer() && asked != self.open_question() {
            self.prompt.clear();
        }
        let effect = self.show_error(outcome);
        self.work();
        effect
    }

    /// Identifies the unanswered question, if any: whether it is an overwrite question, and the step number.
    fn open_question(&self) -> Option<(bool, usize)> {
        let is_about_file = self.prompt.is_confirming();
        (is_about_file || self.takes_clicks())
            .then(|| (is_about_file, self.timeline.cursor().step_number()))
    }

    fn try_handle(&mut self, input: &Input) -> Result<Option<SideEffect>> {
        match *input {
            Input::Key(modifier, key) => match self.action(modifier, key) {
                Some(KeyAction::Forward) if self.is_blank() && !self.prompt.takes_text() => {
                    return self.run_line(STARTER);
                }
                action => return Ok(action.and_then(|action| self.act(action))),
            },
            Input::Paste(_) if self.is_locked() => {}
            Input::Paste(ref text) => return self.paste(text),
            Input::Pick(at) => self.pick_node(at),
            Input::PickVertex(vertex) => {
                self.message = None;
                match self.question().map(|question| question.read_vertex(vertex)) {
                    Some(Ok(answer)) => self.answer_question(answer),
                    Some(Err(objection)) => self.tell(objection),
                    None => {}
                }
            }
            Input::Say(ref line) => {
                // Stop playback on an error, or the next step would clear the error message.
                return self.run_line(line).inspect_err(|_| self.playback.stop());
            }
            Input::Present(on) => self.typed.is_presenting = Some(on),
            Input::Speed(speed) => _ = self.playback.set_speed(speed),
            Input::Text(ref text) => {
                self.prompt.set(String::new());
                self.prompt.insert(&Source::new("", text).text);
            }
            Input::Seek(_) if self.study.is_solving() => {
                self.tell(Feedback::info("Finish this problem, or choose stop to leave it."));
            }
            Input::Seek(step) => {
                self.return_to_script();
                self.timeline.seek_step(step);
            }
            Input::Edit(line, ref text) => {
                self.edit(EditRequest {
                    line: Some(line),
                    text: Some((Source::new("", text).text, 0)),
                })?;
            }
            // Picking the open file again is a reload, which keeps the user's place in it.
            Input::File(ref name) if self.workspace.name() == Some(name.as_ref()) => {
                return self.reload();
            }
            Input::File(ref name) => self.open(name.as_ref())?,
            Input::Restore(ref snapshot) => self.restore((**snapshot).clone())?,
        }
        Ok(None)
    }

    /// Unwraps `outcome`. An error is shown to the user, and the default value is returned.
    pub(super) fn show_error<T: Default>(&mut self, outcome: Result<T>) -> T {
        outcome.unwrap_or_else(|error| {
            self.tell(Feedback::error(error.sentence()));
            T::default()
        })
    }

    pub fn act(&mut self, action: KeyAction) -> Option<SideEffect> {
        match action {
            KeyAction::Quit => return Some(SideEffect::System(SystemRequest::Quit)),
            KeyAction::Suspend => return Some(SideEffect::System(SystemRequest::Suspend)),
            KeyAction::Redraw => return Some(SideEffect::System(SystemRequest::Redraw)),
            KeyAction::Toggle(pane) => return Some(SideEffect::Toggle(pane)),
            KeyAction::Help => return Some(self.show(Page::help())),
            KeyAction::Contents => {
                let listed = self.goto("");
                return self.show_error(listed);
            }
            KeyAction::Submit
                if self.prompt.takes_text() || !self.prompt.text().trim().is_empty() =>
            {
                return self.submit();
            }
            KeyAction::Unlock => self.prompt.set_mode(PromptMode::Unlocked),
            KeyAction::Submit if matches!(self.prompt.mode(), PromptMode::Unlocked) => {
                self.prompt.relock();
            }
            KeyAction::Submit
            | KeyAction::Forward
            | KeyAction::Back
            | KeyAction::LineBack
            | KeyAction::Start
            | KeyAction::Finish => self.step(action),
            KeyAction::Play => self.toggle_play(),
            KeyAction::Faster => self.set_speed(self.playback.speed() + 1),
            KeyAction::Slower => self.set_speed(self.playback.speed() - 1),
            KeyAction::Look(way) => self.look_around(way),
            KeyAction::Older => self.prompt.older(),
            KeyAction::Newer => self.prompt.newer(),
            KeyAction::Edit(request) => self.prompt.edit(request),
            KeyAction::Complete => self.message = self.prompt.complete(&*self.host),
            KeyAction::Dismiss => self.dismiss(),
            KeyAction::Blank => {}
        }
        None
    }

    /// Opens the sample, or jumps to the chapter, that the user has picked from a list.
    pub fn pick(&mut self, row: &PageRow) {
        match row {
            PageRow::Sample(sample) => self.open_sample(sample),
            PageRow::Chapter(chapter) => {
                let jumped = self.jump(chapter);
                self.show_error(jumped);
            }
            _ => unreachable!("no other row can be picked"),
        }
    }

    pub(super) fn show(&mut self, page: Page) -> SideEffect {
        self.playback.stop();
        SideEffect::Show(page)
    }

    /// Handles Esc, which never quits or undoes a line, because some presentation remotes send that key.
    fn dismiss(&mut self) {
        // Esc cancels a multi-line block only on an empty prompt; otherwise it clears just the current line.
        if self.prompt.text().is_empty() && self.cancel_block() {
            return;
        }
        self.complete_press();
        self.prompt.stop_editing();
        if !self.playback.is_playing() || self.takes_clicks() {
            self.prompt.clear();
            self.prompt.relock();
        }
        self.leave_step();
    }

    /// The action that a key triggers in the lesson's current state, if any.
    pub fn action(&self, modifier: Modifier, key: KeyCode) -> Option<KeyAction> {
        let is_empty = self.prompt.text().is_empty();
        // In practice, Space would reveal the answer, so a stray space on an empty prompt is ignored.
        if key == KeyCode::Char(' ') && is_empty && self.is_practising() && !self.is_presenting() {
            return None;
        }
        if !self.is_locked() {
            let is_for_text = self.prompt.takes_text() || self.is_presenting();
            return keys::action(modifier, key, is_empty && !is_for_text);
        }
        match (modifier, key) {
            (Modifier::Bare, KeyCode::Down | KeyCode::Right) => Some(KeyAction::Forward),
            (Modifier::Bare, KeyCode::Up | KeyCode::Left) => Some(KeyAction::Back),
            (Modifier::Bare, KeyCode::Char(':')) if is_empty => Some(KeyAction::Unlock),
            _ => keys::action(modifier, key, is_empty).filter(|action| match action {
                // A remote's blank-screen button sends `b`. Type it only if a node's name starts with it.
                KeyAction::Edit(InputRequest::InsertChar(b @ ('b' | 'B'))) if is_empty => {
                    let begins = |item: &Item| {
                        item.key_text().starts_with(*b) || item.label().starts_with(*b)
                    };
                    self.takes_clicks() && self.heap().store.items().any(begins)
                }
                KeyAction::Edit(InputRequest::InsertChar(_)) => self.takes_clicks(),
                KeyAction::Older | KeyAction::Newer | KeyAction::Complete => false,
                _ => true,
            }),
        }
    }
}
