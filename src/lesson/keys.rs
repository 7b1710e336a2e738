//! The one table of key bindings, which both dispatch and help read.

use tui_input::InputRequest as Edit;

use super::KeyCode::{
    Backspace, Char, Delete, Down, End, Enter, Esc, F, Home, Left, PageDown, PageUp, Right, Tab, Up,
};
use super::Modifier::{Alt, Bare, Ctrl, Shift};
use super::{KeyCode, Modifier};
use crate::scene::Way;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum KeyAction {
    Forward,
    Back,
    Submit,
    LineBack,
    Start,
    Finish,
    Play,
    Faster,
    Slower,
    Look(Way),
    Toggle(Pane),
    Older,
    Newer,
    Complete,
    /// Unlocks the prompt for one command. The prompt is locked while presenting.
    Unlock,
    Edit(Edit),
    /// A presentation remote's blank-screen button. It selects the highlighted list entry, if there is one.
    Blank,
    Contents,
    Help,
    Dismiss,
    Redraw,
    Suspend,
    Quit,
}

type KeyMap = &'static [(Modifier, KeyCode, KeyAction)];

/// A group of key bindings that share one row in the help.
pub struct Binding {
    /// The keys' name in the help. Empty for bindings that the help does not list.
    name: &'static str,
    pub summary: &'static str,
    /// Whether the binding applies only on an empty prompt. Otherwise its keys edit the prompt's text.
    needs_empty_prompt: bool,
    keys: KeyMap,
}

impl Binding {
    /// The keys' name in help, if they are listed. In a browser F5 reloads the page and there is no quit.
    pub fn name(&self, in_browser: bool) -> Option<&'static str> {
        match self.keys[0].2 {
            KeyAction::Quit if in_browser => None,
            KeyAction::Play if in_browser => Some("="),
            _ => Some(self.name).filter(|name| !name.is_empty()),
        }
    }
}

const fn always(name: &'static str, summary: &'static str, keys: KeyMap) -> Binding {
    Binding { name, summary, needs_empty_prompt: false, keys }
}

const fn when_empty(name: &'static str, summary: &'static str, keys: KeyMap) -> Binding {
    Binding { name, summary, needs_empty_prompt: true, keys }
}

/// The key bindings. If a key appears more than once, the first binding that applies wins.
pub const BINDINGS: &[Binding] = &[
    always(
        "PageDown, PageUp",
        "one step forward or back (a clicker)",
        &[(Bare, PageDown, KeyAction::Forward), (Bare, PageUp, KeyAction::Back)],
    ),
    when_empty(
        "Space or →, ←",
        "the same, on an empty prompt",
        &[
            (Bare, Char(' '), KeyAction::Forward),
            (Bare, Right, KeyAction::Forward),
            (Bare, Left, KeyAction::Back),
        ],
    ),
    always(
        "Enter",
        "runs the prompt, or else finishes the line",
        &[(Bare, Enter, KeyAction::Submit), (Ctrl, Char('j'), KeyAction::Submit)],
    ),
    when_empty(
        "Ctrl-←, Ctrl-→",
        "one line back or forward",
        &[
            (Ctrl, Left, KeyAction::LineBack),
            (Alt, Left, KeyAction::LineBack),
            (Alt, Char('b'), KeyAction::LineBack),
            (Alt, Char('f'), KeyAction::Submit),
            (Ctrl, Right, KeyAction::Submit),
            (Alt, Right, KeyAction::Submit),
        ],
    ),
    when_empty(
        "Home, End",
        "the start, the end",
        &[(Bare, Home, KeyAction::Start), (Bare, End, KeyAction::Finish)],
    ),
    always(
        "F5, or =",
        "plays or pauses",
        &[(Bare, F(5), KeyAction::Play), (Shift, F(5), KeyAction::Play)],
    ),
    always(
        "F6, F7",
        "slower, faster",
        &[(Bare, F(6), KeyAction::Slower), (Bare, F(7), KeyAction::Faster)],
    ),
    always(
        "F2, F3, F4",
        "shows or hides script, pseudocode, output",
        &[
            (Bare, F(2), KeyAction::Toggle(Pane::Script)),
            (Bare, F(3), KeyAction::Toggle(Pane::Code)),
            (Bare, F(4), KeyAction::Toggle(Pane::Output)),
        ],
    ),
    always(
        "Shift-arrows, or ^ _ < >",
        "looks at the parent, a child or a neighbour",
        &[
            (Shift, Up, KeyAction::Look(Way::Parent)),
            (Shift, Down, KeyAction::Look(Way::Child)),
            (Shift, Left, KeyAction::Look(Way::Previous)),
            (Shift, Right, KeyAction::Look(Way::Next)),
        ],
    ),
    always(
        "↑ ↓, Tab",
        "earlier commands, completion",
        &[
            (Bare, Up, KeyAction::Older),
            (Ctrl, Char('p'), KeyAction::Older),
            (Bare, Down, KeyAction::Newer),
            (Ctrl, Char('n'), KeyAction::Newer),
            (Bare, Tab, KeyAction::Complete),
        ],
    ),
    always("F8", "the lesson's contents", &[(Bare, F(8), KeyAction::Contents)]),
    always("F1, or ?", "this help", &[(Bare, F(1), KeyAction::Help)]),
    always("Esc", "closes, pauses or clears; never quits", &[(Bare, Esc, KeyAction::Dismiss)]),
    always("Ctrl-C, or Ctrl-D", "quits", &[(Ctrl, Char('c'), KeyAction::Quit)]),
    // Alternative keys, since VS Code intercepts F5 and Terminal.app drops the Shift from ↑ and ↓. A
    // presentation remote's blank-screen button sends `.`.
    when_empty(
        "",
        "",
        &[
            (Bare, Char('?'), KeyAction::Help),
            (Bare, Char('='), KeyAction::Play),
            (Bare, Char('^'), KeyAction::Look(Way::Parent)),
            (Bare, Char('_'), KeyAction::Look(Way::Child)),
            (Bare, Char('<'), KeyAction::Look(Way::Previous)),
            (Bare, Char('>'), KeyAction::Look(Way::Next)),
            (Ctrl, Char('d'), KeyAction::Quit),
            (Bare, Char('.'), KeyAction::Blank),
        ],
    ),
    always("", "", &[(Ctrl, Char('l'), KeyAction::Redraw), (Ctrl, Char('z'), KeyAction::Suspend)]),
];

/// The usual line-editing keys.
const EDITS: &[(Modifier, &[KeyCode], Edit)] = &[
    (Bare, &[Left], Edit::GoToPrevChar),
    (Bare, &[Right], Edit::GoToNextChar),
    (Bare, &[Home], Edit::GoToStart),
    (Bare, &[End], Edit::GoToEnd),
    (Bare, &[Backspace], Edit::DeletePrevChar),
    (Bare, &[Delete], Edit::DeleteNextChar),
    (Shift, &[Backspace], Edit::DeletePrevChar),
    (Ctrl, &[Char('a')], Edit::GoToStart),
    (Ctrl, &[Char('e')], Edit::GoToEnd),
    (Ctrl, &[Char('b')], Edit::GoToPrevChar),
    (Ctrl, &[Char('f')], Edit::GoToNextChar),
    (Ctrl, &[Left], Edit::GoToPrevWord),
    (Ctrl, &[Right], Edit::GoToNextWord),
    (Ctrl, &[Char('h')], Edit::DeletePrevChar),
    (Ctrl, &[Char('d')], Edit::DeleteNextChar),
    (Ctrl, &[Char('w'), Backspace], Edit::DeletePrevWord),
    (Ctrl, &[Char('k')], Edit::DeleteTillEnd),
    (Ctrl, &[Char('u')], Edit::DeleteLine),
    (Alt, &[Char('b'), Left], Edit::GoToPrevWord),
    (Alt, &[Char('f'), Right], Edit::GoToNextWord),
    (Alt, &[Char('d')], Edit::DeleteNextWord),
    (Alt, &[Backspace], Edit::DeletePrevWord),
];

pub fn action(modifiers: Modifier, key: KeyCode, prompt_is_empty: bool) -> Option<KeyAction> {
    let bindings = BINDINGS.iter().filter(|binding| prompt_is_empty || !binding.needs_empty_prompt);
    let bound = bindings
        .flat_map(|binding| binding.keys)
        .find(|&&(held, code, _)| (held, code) == (modifiers, key));
    let edit = || match key {
        Char(c) if modifiers == Bare => Some(Edit::InsertChar(c)),
        code => EDITS
            .iter()
            .find(|(held, codes, _)| *held == modifiers && codes.contains(&code))
            .map(|&(.., edit)| edit),
    };
    bound.map(|&(.., action)| action).or_else(|| edit().map(KeyAction::Edit))
}

/// The panes that can be shown beside the heap.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Pane {
    Script,
    Code,
    Output,
}
