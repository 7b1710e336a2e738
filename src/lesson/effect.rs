//! The requests that a lesson makes of the host that displays it.

use super::{Page, Pane};
use crate::script::ThemeName;

/// What the lesson cannot do by itself.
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
