//! The lock on the prompt, for clickers that send ↑, ↓, `b` or `.`.

use tui_input::InputRequest;

use super::keys::{self, KeyAction};
use super::{KeyCode, Lesson, Modifier, PromptMode};
use crate::common::item::Item;

impl Lesson {
    pub fn is_presenting(&self) -> bool {
        self.typed
            .is_presenting
            .or_else(|| self.timeline.is_presenting())
            .unwrap_or(self.options.present)
    }

    pub fn is_locked(&self) -> bool {
        self.is_presenting() && matches!(self.prompt.mode(), PromptMode::Command)
    }

    /// What a key means at this moment.
    pub fn action(&self, modifier: Modifier, key: KeyCode) -> Option<KeyAction> {
        let is_empty = self.prompt.text().is_empty();
        if !self.is_locked() {
            let is_for_text = self.prompt.takes_text() || self.is_presenting();
            return keys::action(modifier, key, is_empty && !is_for_text);
        }
        match (modifier, key) {
            (Modifier::Bare, KeyCode::Down | KeyCode::Right) => Some(KeyAction::Forward),
            (Modifier::Bare, KeyCode::Up | KeyCode::Left) => Some(KeyAction::Back),
            (Modifier::Bare, KeyCode::Char(':')) if is_empty => Some(KeyAction::Unlock),
            _ => keys::action(modifier, key, is_empty).filter(|action| match action {
                // A clicker's button for blanking the screen sends a `b`.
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
