//! Translates crossterm's events into heapstep's own `UiEvent`s.

use crossterm::event::{
    self as terminal, KeyCode as TerminalKey, KeyEvent, KeyEventKind, KeyModifiers, MouseButton,
    MouseEventKind,
};

use crate::lesson::{Input, KeyCode, Modifier};
use crate::ui::UiEvent;

#[derive(Default)]
pub struct EventTranslator {
    /// The character keys that are held down. Only meaningful if the terminal reports releases.
    held: Vec<char>,
}

impl EventTranslator {
    /// Drops events that heapstep does not use. `pending` returns the next event if one is already waiting.
    pub fn translate(
        &mut self,
        event: terminal::Event,
        mut pending: impl FnMut() -> Option<terminal::Event>,
    ) -> Vec<UiEvent> {
        let mut events = vec![event];
        // Terminal.app sends Option-← as `ESC ESC [ D`, which arrives as Esc, `[` and `D`.
        let is = |event: &terminal::Event, code| {
            event.as_key_press_event().is_some_and(|key| key.code == code)
        };
        for (nth, code) in [TerminalKey::Esc, TerminalKey::Char('[')].into_iter().enumerate() {
            if events.get(nth).is_some_and(|event| is(event, code)) {
                events.extend(pending());
            }
        }
        let arrows =
            [('A', KeyCode::Up), ('B', KeyCode::Down), ('C', KeyCode::Right), ('D', KeyCode::Left)];
        let arrow = events
            .get(2)
            .and_then(|third| arrows.into_iter().find(|&(c, _)| is(third, TerminalKey::Char(c))));
        match arrow {
            Some((_, key)) => vec![UiEvent::Input(Input::Key(Modifier::Alt, key))],
            None => events.into_iter().filter_map(|event| self.one(event)).collect(),
        }
    }

    fn one(&mut self, event: terminal::Event) -> Option<UiEvent> {
        match event {
            terminal::Event::Key(key) => self.key(key).map(UiEvent::Input),
            terminal::Event::Paste(text) => Some(UiEvent::Input(Input::Paste(text))),
            terminal::Event::Mouse(mouse)
                if mouse.kind == MouseEventKind::Down(MouseButton::Left) =>
            {
                Some(UiEvent::Click { column: mouse.column, row: mouse.row })
            }
            terminal::Event::Resize(..) => Some(UiEvent::Resize),
            _ => None,
        }
    }

    /// Windows reports key releases too. A pasted symbol that the keyboard lacks, such as `−`, arrives only
    /// as a release, so a non-ASCII release with no matching press counts as typed.
    fn key(&mut self, event: KeyEvent) -> Option<Input> {
        match (event.kind, event.code) {
            (KeyEventKind::Release, TerminalKey::Char(c)) => {
                // If Shift goes up first, the released character differs from the pressed one; use the latest.
                match self
                    .held
                    .iter()
                    .position(|&held| held == c)
                    .or(self.held.len().checked_sub(1))
                {
                    Some(pressed) => _ = self.held.remove(pressed),
                    None if !c.is_ascii() => {
                        return Some(Input::Key(Modifier::Bare, KeyCode::Char(c)));
                    }
                    None => {}
                }
                None
            }
            (KeyEventKind::Release, _) => None,
            (_, TerminalKey::Char(c)) if !self.held.contains(&c) => {
                self.held.push(c);
                keystroke(event)
            }
            _ => keystroke(event),
        }
    }
}

fn keystroke(event: KeyEvent) -> Option<Input> {
    let key = match event.code {
        TerminalKey::Char(c) => KeyCode::Char(c),
        TerminalKey::F(number) => KeyCode::F(number),
        TerminalKey::Enter => KeyCode::Enter,
        TerminalKey::Tab => KeyCode::Tab,
        TerminalKey::Esc => KeyCode::Esc,
        TerminalKey::Backspace => KeyCode::Backspace,
        TerminalKey::Delete => KeyCode::Delete,
        TerminalKey::Left => KeyCode::Left,
        TerminalKey::Right => KeyCode::Right,
        TerminalKey::Up => KeyCode::Up,
        TerminalKey::Down => KeyCode::Down,
        TerminalKey::Home => KeyCode::Home,
        TerminalKey::End => KeyCode::End,
        TerminalKey::PageUp => KeyCode::PageUp,
        TerminalKey::PageDown => KeyCode::PageDown,
        _ => return None,
    };
    let held = |modifier| event.modifiers.contains(modifier);
    let [shift, ctrl, alt] =
        [KeyModifiers::SHIFT, KeyModifiers::CONTROL, KeyModifiers::ALT].map(held);
    Modifier::of(key, shift, ctrl, alt).map(|modifier| Input::Key(modifier, key))
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The text that a sequence of key events types. A `^` makes the next character a key release.
    fn typed(strokes: &str) -> String {
        let (mut translator, mut kind) = (EventTranslator::default(), KeyEventKind::Press);
        let mut text = String::new();
        for c in strokes.chars() {
            if c == '^' {
                kind = KeyEventKind::Release;
                continue;
            }
            let kind = std::mem::replace(&mut kind, KeyEventKind::Press);
            let event = KeyEvent::new_with_kind(TerminalKey::Char(c), KeyModifiers::NONE, kind);
            if let Some(Input::Key(_, KeyCode::Char(c))) = translator.key(event) {
                text.push(c);
            }
        }
        text
    }

    #[test]
    fn on_windows_a_release_types_only_a_symbol_that_was_never_pressed() {
        assert_eq!(typed("^x1^1^−5^5"), "1−5");
        assert_eq!(typed("éé^éaè^a^è2^é"), "ééaè2");
    }

    #[test]
    fn altgr_types() {
        let altgr =
            KeyEvent::new(TerminalKey::Char('@'), KeyModifiers::CONTROL | KeyModifiers::ALT);
        assert_eq!(keystroke(altgr), Some(Input::Key(Modifier::Bare, KeyCode::Char('@'))));
    }
}
