//! The input to a lesson, in a form that is the same for every host.

use super::Snapshot;

#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(not(any(test, target_family = "wasm")), allow(dead_code, reason = "some need a page"))]
pub enum Input {
    Key(Modifier, KeyCode),
    Paste(String),
    /// The user clicked this node of the current heap.
    Pick(usize),
    /// The user clicked this vertex of the graph, or this node of a Huffman tree.
    PickVertex(usize),
    /// The user clicked a word or a button that stands for this command line.
    Say(String),
    /// The new contents of the prompt, from a host that has its own text field.
    Text(String),
    /// A button has turned presenting on or off. Unlike typing `present`, this adds no line to the lesson.
    Present(bool),
    /// The user set the playback speed with an on-screen control.
    Speed(u8),
    /// A slider was moved to the step of this number.
    Seek(usize),
    /// The script line with this number was edited in place.
    Edit(usize, String),
    /// The user picked or dropped a file, which the host can now read by this name.
    File(String),
    /// A snapshot of the lesson to restore, as after the host has restarted.
    Restore(Box<Snapshot>),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Modifier {
    Bare,
    Shift,
    Ctrl,
    Alt,
}

impl Modifier {
    /// The single modifier that these held keys amount to. `None` for a combination, since no
    /// binding takes two.
    pub fn of(key: KeyCode, shift: bool, ctrl: bool, alt: bool) -> Option<Self> {
        // Shift is already reflected in a character, so it is ignored. AltGr arrives as Ctrl plus Alt.
        let is_character = matches!(key, KeyCode::Char(_));
        match (shift && !is_character, ctrl, alt) {
            (false, false, false) => Some(Self::Bare),
            (false, true, true) if is_character => Some(Self::Bare),
            (true, false, false) => Some(Self::Shift),
            (false, true, false) => Some(Self::Ctrl),
            (false, false, true) => Some(Self::Alt),
            _ => None,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum KeyCode {
    Char(char),
    Enter,
    Tab,
    Esc,
    Backspace,
    Delete,
    Left,
    Right,
    Up,
    Down,
    Home,
    End,
    PageUp,
    PageDown,
    F(u8),
}
