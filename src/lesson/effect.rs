//! The requests that a lesson makes of the host that displays it.

use super::{Page, Pane};
use crate::script::ThemeName;

/// An action that the lesson asks its host (the terminal, `--linear` or the browser) to carry out.
pub enum SideEffect {
    /// Send the same input again once the lesson is no longer busy.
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
