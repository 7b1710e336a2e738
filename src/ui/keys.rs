//! Every key, once. Dispatch and help both read this table.

use crossterm::event::KeyCode::{
    self, Backspace, Char, Delete, Down, End, Enter, Esc, F, Home, Left, PageDown, PageUp, Right,
    Tab, Up,
};
use crossterm::event::{KeyEvent, KeyEventKind, KeyModifiers};
use tui_input::InputRequest as Edit;

use super::App;
use super::panes::side::Pane;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Action {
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
    Edit(Edit),
    Help,
    Dismiss,
    Redraw,
    Suspend,
    Quit,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Way {
    Parent,
    Child,
    Previous,
    Next,
}

/// One row of help, and the keys that it stands for.
pub struct Binding {
    /// Empty for keys that help leaves out.
    pub name: &'static str,
    pub summary: &'static str,
    /// Whether the keys act only on an empty prompt, and otherwise edit it.
    needs_empty_prompt: bool,
    keys: &'static [(KeyModifiers, KeyCode, Action)],
}

const BARE: KeyModifiers = KeyModifiers::NONE;
const CTRL: KeyModifiers = KeyModifiers::CONTROL;
const ALT: KeyModifiers = KeyModifiers::ALT;
const SHIFT: KeyModifiers = KeyModifiers::SHIFT;

const fn always(
    name: &'static str,
    summary: &'static str,
    keys: &'static [(KeyModifiers, KeyCode, Action)],
) -> Binding {
    Binding { name, summary, needs_empty_prompt: false, keys }
}

const fn when_empty(
    name: &'static str,
    summary: &'static str,
    keys: &'static [(KeyModifiers, KeyCode, Action)],
) -> Binding {
    Binding { name, summary, needs_empty_prompt: true, keys }
}

/// The first match wins.
pub const BINDINGS: &[Binding] = &[
    always(
        "PageDown, PageUp",
        "one step forward or back (a clicker)",
        &[(BARE, PageDown, Action::Forward), (BARE, PageUp, Action::Back)],
    ),
    when_empty(
        "Space or →, ←",
        "the same, on an empty prompt",
        &[
            (BARE, Char(' '), Action::Forward),
            (BARE, Right, Action::Forward),
            (BARE, Left, Action::Back),
        ],
    ),
    always(
        "Enter",
        "runs the prompt, or else finishes the line",
        &[(BARE, Enter, Action::Submit), (CTRL, Char('j'), Action::Submit)],
    ),
    when_empty(
        "Ctrl-←, Ctrl-→",
        "one line back or forward",
        &[
            (CTRL, Left, Action::LineBack),
            (ALT, Left, Action::LineBack),
            (CTRL, Right, Action::Submit),
            (ALT, Right, Action::Submit),
        ],
    ),
    when_empty(
        "Home, End",
        "the start, the end",
        &[(BARE, Home, Action::Start), (BARE, End, Action::Finish)],
    ),
    always("F5", "plays or pauses", &[(BARE, F(5), Action::Play), (SHIFT, F(5), Action::Play)]),
    always(
        "F6, F7",
        "slower, faster",
        &[(BARE, F(6), Action::Slower), (BARE, F(7), Action::Faster)],
    ),
    always(
        "F2, F3, F4",
        "shows or hides script, pseudocode, output",
        &[
            (BARE, F(2), Action::Toggle(Pane::Script)),
            (BARE, F(3), Action::Toggle(Pane::Code)),
            (BARE, F(4), Action::Toggle(Pane::Output)),
        ],
    ),
    always(
        "Shift-arrows",
        "looks at the parent, a child or a neighbour",
        &[
            (SHIFT, Up, Action::Look(Way::Parent)),
            (SHIFT, Down, Action::Look(Way::Child)),
            (SHIFT, Left, Action::Look(Way::Previous)),
            (SHIFT, Right, Action::Look(Way::Next)),
        ],
    ),
    always(
        "↑ ↓, Tab",
        "earlier commands, completion",
        &[
            (BARE, Up, Action::Older),
            (CTRL, Char('p'), Action::Older),
            (BARE, Down, Action::Newer),
            (CTRL, Char('n'), Action::Newer),
            (BARE, Tab, Action::Complete),
        ],
    ),
    always("F1, or ?", "this help", &[(BARE, F(1), Action::Help)]),
    always("Esc", "closes, pauses or clears; never quits", &[(BARE, Esc, Action::Dismiss)]),
    always("Ctrl-C, or Ctrl-D", "quits", &[(CTRL, Char('c'), Action::Quit)]),
    // A clicker's "blank the screen" button sends a full stop.
    when_empty(
        "",
        "",
        &[
            (BARE, Char('?'), Action::Help),
            (CTRL, Char('d'), Action::Quit),
            (BARE, Char('.'), Action::Edit(Edit::GoToEnd)),
        ],
    ),
    always("", "", &[(CTRL, Char('l'), Action::Redraw), (CTRL, Char('z'), Action::Suspend)]),
];

/// The usual line-editing keys.
const EDITS: &[(KeyModifiers, &[KeyCode], Edit)] = &[
    (BARE, &[Left], Edit::GoToPrevChar),
    (BARE, &[Right], Edit::GoToNextChar),
    (BARE, &[Home], Edit::GoToStart),
    (BARE, &[End], Edit::GoToEnd),
    (BARE, &[Backspace], Edit::DeletePrevChar),
    (BARE, &[Delete], Edit::DeleteNextChar),
    (SHIFT, &[Backspace], Edit::DeletePrevChar),
    (CTRL, &[Char('a')], Edit::GoToStart),
    (CTRL, &[Char('e')], Edit::GoToEnd),
    (CTRL, &[Char('b')], Edit::GoToPrevChar),
    (CTRL, &[Char('f')], Edit::GoToNextChar),
    (CTRL, &[Left], Edit::GoToPrevWord),
    (CTRL, &[Right], Edit::GoToNextWord),
    (CTRL, &[Char('h')], Edit::DeletePrevChar),
    (CTRL, &[Char('d')], Edit::DeleteNextChar),
    (CTRL, &[Char('w'), Backspace], Edit::DeletePrevWord),
    (CTRL, &[Char('k')], Edit::DeleteTillEnd),
    (CTRL, &[Char('u')], Edit::DeleteLine),
    (ALT, &[Char('b'), Left], Edit::GoToPrevWord),
    (ALT, &[Char('f'), Right], Edit::GoToNextWord),
    (ALT, &[Char('d')], Edit::DeleteNextWord),
    (ALT, &[Backspace], Edit::DeletePrevWord),
];

pub fn action(key: KeyEvent, prompt_is_empty: bool) -> Option<Action> {
    // Windows reports releases too.
    if key.kind == KeyEventKind::Release {
        return None;
    }
    // A character has its Shift built in, and AltGr arrives as Ctrl and Alt together.
    let modifiers = match key.code {
        Char(_) if key.modifiers.contains(CTRL | ALT) => BARE,
        Char(_) => key.modifiers - SHIFT,
        _ => key.modifiers,
    };
    let bindings = BINDINGS.iter().filter(|binding| prompt_is_empty || !binding.needs_empty_prompt);
    let bound = bindings
        .flat_map(|binding| binding.keys)
        .find(|&&(held, code, _)| (held, code) == (modifiers, key.code));
    let edit = || match key.code {
        Char(c) if modifiers == BARE => Some(Edit::InsertChar(c)),
        code => EDITS
            .iter()
            .find(|(held, codes, _)| *held == modifiers && codes.contains(&code))
            .map(|&(.., edit)| edit),
    };
    bound.map(|&(.., action)| action).or_else(|| edit().map(Action::Edit))
}

/// What an empty prompt offers, most useful first.
pub fn hints(app: &App) -> Vec<(&'static str, &'static str)> {
    let (help, quit) = (("?", "help"), ("Ctrl-C", "quit"));
    match &app.practice {
        _ if app.is_confirming() => vec![("y", "replaces it"), ("Esc", "keeps it")],
        Some(practice) if practice.is_finished() => {
            vec![("Enter", "go on"), ("again", "a new problem"), help, quit]
        }
        Some(practice) if practice.is_astray() => {
            vec![("Enter", "retry"), ("hint", ""), ("stop", "")]
        }
        Some(_) => vec![
            ("NODE NODE", "or two clicks swap"),
            ("done", ""),
            ("hint", ""),
            ("stop", ""),
            ("PageDown", "show me"),
        ],
        None if app.question().is_some() => {
            vec![("NODE", "or a click swaps"), ("done", "stays"), ("PageDown", "reveals"), help]
        }
        None if app.timeline.lines().is_empty() => vec![("Tab", "complete"), help, quit],
        None => {
            let play = ("F5", if app.player.is_playing() { "pause" } else { "play" });
            vec![("Space", "next"), ("←", "back"), ("Enter", "finish line"), play, help, quit]
        }
    }
}
