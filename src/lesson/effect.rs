//! What a lesson asks of whoever shows it.

use super::{Page, Pane};
use crate::script::ThemeName;

/// What the lesson cannot do by itself.
pub enum SideEffect {
    /// Hand in the same input again, once the long work that it waits for is done.
    Again,
    Show(Page),
    Toggle(Pane),
    Theme(ThemeName),
    System(SystemRequest),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SystemRequest {
    Quit,
    Suspend,
    Redraw,
}
