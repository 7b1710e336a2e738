//! The hints shown on an empty prompt.

use super::KeyCode::{self, Char, Enter, Esc, F, Left, PageDown, PageUp, Tab};
use super::prompt::PromptMode;
use super::{Input, Lesson, Modifier};
use crate::common::named::Named;
use crate::script::{CodeChoice, Language};

#[derive(Clone)]
pub struct Hint {
    /// The name of a key to press, or the text to type.
    pub input: &'static str,
    pub meaning: &'static str,
    /// The input that a click on the hint sends.
    pub click: Option<Input>,
    /// Whether the hint may be left out in a narrow window.
    pub is_extra: bool,
}

const fn key(input: &'static str, meaning: &'static str, code: KeyCode) -> Hint {
    Hint { input, meaning, click: Some(Input::Key(Modifier::Bare, code)), is_extra: false }
}

fn button(input: &'static str, meaning: &'static str) -> Hint {
    Hint { input, meaning, click: Some(Input::Say(input.into())), is_extra: false }
}

const fn advice(input: &'static str, meaning: &'static str) -> Hint {
    Hint { input, meaning, click: None, is_extra: false }
}

const fn extra(mut hint: Hint) -> Hint {
    hint.is_extra = true;
    hint
}

const TWO_NODES: Hint = advice("NODE NODE", "or two clicks");
const HELP: Hint = key("?", "help", Char('?'));
const QUIT: Hint = Hint {
    input: "Ctrl-C",
    meaning: "quit",
    click: Some(Input::Key(Modifier::Ctrl, Char('c'))),
    is_extra: true,
};

/// The hints to show on an empty prompt in the lesson's current state, the most useful first.
pub fn hints(lesson: &Lesson) -> Vec<Hint> {
    let answers = lesson.question().map(|question| {
        let node =
            if question.pairing().is_some() { TWO_NODES } else { advice("NODE", "or a click") };
        let node = question.takes_nodes().then_some(node);
        node.into_iter()
            .chain(question.words().iter().map(|word| button(word.name(), "")))
            .collect::<Vec<_>>()
    });
    let back = lesson.is_where_it_jumped().then_some(key("PageUp", "returns", PageUp));
    let contents = lesson.has_contents().then_some(key("F8", "contents", F(8)));
    match (lesson.prompt().mode(), lesson.practice(), answers) {
        _ if lesson.is_busy() => vec![key("Esc", "stop", Esc)],
        (PromptMode::Confirming(writing), ..) if writing.keeps_both() => {
            vec![button("y", "keeps both"), button("replace", ""), key("Esc", "cancel", Esc)]
        }
        (PromptMode::Confirming(_), ..) => {
            vec![button("y", "replaces it"), key("Esc", "keeps it", Esc)]
        }
        (PromptMode::Editing(_), ..) => {
            vec![key("Enter", "removes the line", Enter), key("Esc", "keeps it", Esc)]
        }
        (PromptMode::Composing(_), ..) => {
            vec![advice("end", "finishes it"), key("Esc", "cancel", Esc)]
        }
        (_, Some(practice), _) if practice.progress().is_finished && lesson.mix().is_some() => {
            let again = button("again", "or Enter, the next problem");
            vec![again, button("progress", ""), button("stop", ""), HELP, QUIT]
        }
        (_, Some(practice), _) if practice.progress().is_finished => {
            vec![key("Enter", "go on", Enter), button("again", "a new problem"), HELP, QUIT]
        }
        (_, Some(practice), _) if practice.has_wrong_swap() => {
            vec![key("Enter", "retry", Enter), button("hint", ""), button("stop", "")]
        }
        (_, Some(_), answers) => {
            let answers = answers.unwrap_or(vec![TWO_NODES, button("done", "")]);
            let show_me = key("PageDown", "show me", PageDown);
            let skip = Vec::from_iter(lesson.mix().map(|_| button("again", "skips")));
            [answers, vec![button("hint", "")], skip, vec![button("stop", ""), show_me]].concat()
        }
        (_, None, Some(answers)) => {
            [answers, vec![key("PageDown", "reveals", PageDown), HELP]].concat()
        }
        (PromptMode::Unlocked, ..) => {
            vec![key("Enter", "runs one line", Enter), key("Esc", "locks again", Esc)]
        }
        _ if lesson.is_locked() => {
            let keys = [extra(key("arrows", "step", PageDown)), key(":", "prompt", Char(':'))];
            back.into_iter().chain(keys).chain(contents).chain([HELP, QUIT]).collect()
        }
        _ if lesson.timeline().lines().is_empty() => {
            vec![key("Space", "play", PageDown), key("Tab", "complete", Tab), HELP, QUIT]
        }
        _ => {
            let code = match lesson.timeline().code().0 {
                _ if lesson.timeline().engine().companion().is_some() => None,
                CodeChoice::Named(Language::Off) => Some(button("code python", "")),
                CodeChoice::Named(_) => Some(button("code off", "")),
                CodeChoice::Own(_) => None,
            };
            // The hint offers `=` and not F5, because browsers and VS Code intercept F5.
            let play =
                key("=", if lesson.playback().is_playing() { "pause" } else { "play" }, Char('='));
            let steps = [
                key("Space", "next", PageDown),
                extra(key("←", "back", Left)),
                extra(key("Enter", "line", Enter)),
                extra(play),
            ];
            back.into_iter()
                .chain(steps)
                .chain(contents.or(code.map(extra)))
                .chain([HELP, QUIT])
                .collect()
        }
    }
}
