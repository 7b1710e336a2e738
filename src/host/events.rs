//! From the terminal's events to the screen's.

use crossterm::event::{
    self as terminal, KeyCode, KeyEvent, KeyEventKind, KeyModifiers, MouseButton, MouseEventKind,
};

use crate::lesson::{Input, Key, Modifier};
use crate::ui::Event;

/// `None` for what heapstep has no use for.
pub fn translate(event: terminal::Event) -> Option<Event> {
    match event {
        terminal::Event::Key(key) => keystroke(key).map(Event::Input),
        terminal::Event::Paste(text) => Some(Event::Input(Input::Paste(text))),
        terminal::Event::Mouse(mouse) if mouse.kind == MouseEventKind::Down(MouseButton::Left) => {
            Some(Event::Click { column: mouse.column, row: mouse.row })
        }
        terminal::Event::Resize(..) => Some(Event::Resize),
        _ => None,
    }
}

fn keystroke(event: KeyEvent) -> Option<Input> {
    // Windows reports releases too.
    if event.kind == KeyEventKind::Release {
        return None;
    }
    let key = match event.code {
        KeyCode::Char(c) => Key::Char(c),
        KeyCode::F(number) => Key::F(number),
        KeyCode::Enter => Key::Enter,
        KeyCode::Tab => Key::Tab,
        KeyCode::Esc => Key::Esc,
        KeyCode::Backspace => Key::Backspace,
        KeyCode::Delete => Key::Delete,
        KeyCode::Left => Key::Left,
        KeyCode::Right => Key::Right,
        KeyCode::Up => Key::Up,
        KeyCode::Down => Key::Down,
        KeyCode::Home => Key::Home,
        KeyCode::End => Key::End,
        KeyCode::PageUp => Key::PageUp,
        KeyCode::PageDown => Key::PageDown,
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

    #[test]
    fn windows_key_releases_are_ignored_and_altgr_types() {
        let (x, at) = (KeyCode::Char('x'), KeyCode::Char('@'));
        let release = KeyEvent::new_with_kind(x, KeyModifiers::NONE, KeyEventKind::Release);
        assert_eq!(keystroke(release), None);
        let altgr = KeyEvent::new(at, KeyModifiers::CONTROL | KeyModifiers::ALT);
        assert_eq!(keystroke(altgr), Some(Input::Key(Modifier::Bare, Key::Char('@'))));
    }
}
