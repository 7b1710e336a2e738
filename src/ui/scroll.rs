//! Scrolling a slide or a note that does not fit.

use super::App;
use super::areas::size;
use super::canvas::Vec2;
use super::panes::text::{self, NOTE_MARGIN};
use crate::engine::TaskRole;
use crate::lesson::keys::KeyAction;
use crate::scene::{Panel, Way};

/// The number of columns that one key press scrolls a wide slide or note by.
const SIDEWAYS: usize = 16;

impl App {
    /// How far the slide or note on view has been scrolled. The offset resets when the text changes.
    pub(super) fn scroll_offset(&self) -> Vec2 {
        self.scrolled.filter(|&(text, _)| text == self.text_on_view()).unwrap_or_default().1
    }

    /// Identifies the slide or note on view, by the number of its script and of its line.
    fn text_on_view(&self) -> [usize; 2] {
        [self.lesson.script_number(), self.lesson.timeline().text_line()]
    }

    /// Scrolls the slide or note, and returns whether that consumed the action. Forward and Back scroll only
    /// at the step that shows the text, up to its end, so a slide remote pages through it and then moves on.
    pub(super) fn scroll_text(&mut self, action: KeyAction) -> bool {
        let is_own_step = self.lesson.timeline().facts().role == TaskRole::Text;
        let may_turn = is_own_step && matches!(action, KeyAction::Forward | KeyAction::Back);
        if !may_turn && !matches!(action, KeyAction::Look(_)) {
            return false;
        }
        let scene = self.lesson.scene();
        let (text, margin) = match scene.panels.last() {
            Some(&Panel::Slide(text)) => (text, 0),
            Some(&Panel::Note(text)) => (text, NOTE_MARGIN),
            _ => return false,
        };
        let area = *self.screen(&scene).panels.last().expect("every panel has an area");
        let window = text::window(text, size(area), margin);
        let (most, (x, y)) = (text::overflow(text, window), self.scroll_offset());
        let (x, y, page) = (x.min(most.0), y.min(most.1), window.1.saturating_sub(1).max(1));
        let (new_x, new_y) = match action {
            KeyAction::Forward => (x, y + page),
            KeyAction::Back => (x, y.saturating_sub(page)),
            KeyAction::Look(Way::Child) => (x, y + 1),
            KeyAction::Look(Way::Parent) => (x, y.saturating_sub(1)),
            KeyAction::Look(Way::Next) => (x + SIDEWAYS, y),
            _ => (x.saturating_sub(SIDEWAYS), y),
        };
        let offset = (new_x.min(most.0), new_y.min(most.1));
        self.scrolled = Some((self.text_on_view(), offset));
        offset != (x, y) || (!may_turn && most != (0, 0))
    }
}
