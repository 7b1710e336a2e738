//! What an empty prompt offers.

use super::KeyCode::{self, Char, Enter, Esc, Left, PageDown, Tab};
use super::prompt::PromptMode;
use super::{Input, Lesson, Modifier};
use crate::common::named::Named;
use crate::script::{CodeChoice, Language};

#[derive(Clone, Copy)]
pub struct Hint {
    /// A key, or what to type.
    pub input: &'static str,
    pub meaning: &'static str,
    pub click: Click,
}

/// What a click on a hint does.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Click {
    Nothing,
    Presses(Modifier, KeyCode),
    /// It is a word, which is typed and entered.
    Types,
}

impl Hint {
    pub fn clicked(self) -> Option<Input> {
        match self.click {
            Click::Nothing => None,
            Click::Presses(modifier, key) => Some(Input::Key(modifier, key)),
            Click::Types => Some(Input::Say(self.input.into())),
        }
    }
}

const fn key(input: &'static str, meaning: &'static str, code: KeyCode) -> Hint {
    Hint { input, meaning, click: Click::Presses(Modifier::Bare, code) }
}

const fn button(input: &'static str, meaning: &'static str) -> Hint {
    Hint { input, meaning, click: Click::Types }
}

const fn advice(input: &'static str, meaning: &'static str) -> Hint {
    Hint { input, meaning, click: Click::Nothing }
}

const HELP: Hint = key("?", "help", Char('?'));
const QUIT: Hint =
    Hint { input: "Ctrl-C", meaning: "quit", click: Click::Presses(Modifier::Ctrl, Char('c')) };
const HINT_AND_STOP: [Hint; 2] = [button("hint", ""), button("stop", "")];

impl Lesson {
    /// The most useful first.
    pub fn hints(&self) -> Vec<Hint> {
        let answers = self.question().map(|question| {
            let node = question.takes_nodes().then_some(advice("NODE", "or a click"));
            node.into_iter()
                .chain(question.words().iter().map(|word| button(word.name(), "")))
                .collect::<Vec<_>>()
        });
        match (self.prompt.mode(), self.practice(), answers) {
            _ if self.is_busy() => vec![key("Esc", "stop", Esc)],
            (PromptMode::Confirming(_), ..) => {
                vec![button("y", "replaces it"), key("Esc", "keeps it", Esc)]
            }
            (PromptMode::Editing(_), ..) => {
                vec![key("Enter", "removes the line", Enter), key("Esc", "keeps it", Esc)]
            }
            (PromptMode::Composing(_), ..) => vec![advice("end", "finishes it")],
            (_, Some(practice), _) if practice.progress().is_finished => {
                vec![key("Enter", "go on", Enter), button("again", "a new problem"), HELP, QUIT]
            }
            (_, Some(practice), _) if practice.has_wrong_swap() => {
                [&[key("Enter", "retry", Enter)], &HINT_AND_STOP[..]].concat()
            }
            (_, Some(_), answers) => {
                let answers = answers
                    .unwrap_or(vec![advice("NODE NODE", "or two clicks swap"), button("done", "")]);
                [&answers[..], &HINT_AND_STOP, &[key("PageDown", "show me", PageDown)]].concat()
            }
            (_, None, Some(answers)) => {
                [answers, vec![key("PageDown", "reveals", PageDown), HELP]].concat()
            }
            (PromptMode::Unlocked, ..) => {
                vec![key("Enter", "runs one line", Enter), key("Esc", "locks again", Esc)]
            }
            _ if self.is_locked() => {
                vec![
                    key("arrows", "step", PageDown),
                    key(":", "opens the prompt", Char(':')),
                    HELP,
                    QUIT,
                ]
            }
            _ if self.timeline.lines().is_empty() => {
                vec![key("Space", "play", PageDown), key("Tab", "complete", Tab), HELP, QUIT]
            }
            _ => {
                let code = match self.timeline.code().0 {
                    _ if self.timeline.engine().companion().is_some() => None,
                    CodeChoice::Named(Language::Off) => Some(button("code python", "")),
                    CodeChoice::Named(_) => Some(button("code off", "")),
                    CodeChoice::Own(_) => None,
                };
                // A browser keeps F5 for itself, as VS Code does.
                let play =
                    key("=", if self.playback.is_playing() { "pause" } else { "play" }, Char('='));
                let steps = [
                    key("Space", "next", PageDown),
                    key("←", "back", Left),
                    key("Enter", "line", Enter),
                    play,
                ];
                steps.into_iter().chain(code).chain([HELP, QUIT]).collect()
            }
        }
    }
}
