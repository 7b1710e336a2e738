//! Translates a browser's key events into the lesson's, leaving out those that the browser must handle.

use itertools::Itertools;
use serde::Deserialize;

use crate::lesson::keys::KeyAction;
use crate::lesson::{Host, Input, KeyCode, Lesson, Modifier, completion};

#[derive(Clone, Deserialize)]
pub struct Keystroke {
    /// The key's name, as given by the DOM's `KeyboardEvent.key`.
    key: String,
    shift: bool,
    ctrl: bool,
    alt: bool,
}

impl Keystroke {
    pub fn input(&self, lesson: &Lesson, host: &dyn Host) -> Option<Input> {
        let key = self.named()?;
        let modifier = Modifier::of(key, self.shift, self.ctrl, self.alt)?;
        let text = lesson.prompt().text();
        let is_ours = match (lesson.action(modifier, key)?, modifier, key) {
            // A presentation remote's blank-screen button sends `.`, so keep that out of an empty text field.
            (_, _, KeyCode::Char('.')) => text.is_empty() && !lesson.prompt().takes_text(),
            // Editing keys are left to the text field, and F5 to the browser, which reloads.
            (KeyAction::Edit(_), ..) | (_, _, KeyCode::F(5)) => false,
            // With nothing to complete, Tab is left to the browser, so that the focus is not trapped.
            (KeyAction::Complete, ..) => {
                !text.is_empty() && completion::complete(text, host).0 != text
            }
            (_, Modifier::Bare, _) => true,
            (
                _,
                Modifier::Shift | Modifier::Ctrl,
                KeyCode::Left | KeyCode::Right | KeyCode::Up | KeyCode::Down,
            ) => text.is_empty(),
            _ => false,
        };
        is_ours.then_some(Input::Key(modifier, key))
    }

    fn named(&self) -> Option<KeyCode> {
        Some(match self.key.as_str() {
            "Enter" => KeyCode::Enter,
            "Tab" => KeyCode::Tab,
            "Escape" => KeyCode::Esc,
            "ArrowLeft" => KeyCode::Left,
            "ArrowRight" => KeyCode::Right,
            "ArrowUp" => KeyCode::Up,
            "ArrowDown" => KeyCode::Down,
            "Home" => KeyCode::Home,
            "End" => KeyCode::End,
            "PageUp" => KeyCode::PageUp,
            "PageDown" => KeyCode::PageDown,
            name => match name.chars().exactly_one() {
                Ok(c) => KeyCode::Char(c),
                Err(_) => KeyCode::F(name.strip_prefix('F')?.parse().ok()?),
            },
        })
    }
}
