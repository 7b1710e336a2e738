//! The parsers of `code` and `ran`.

use super::{
    CodeChoice, Command, Cue, Language, ListedLine, Mutation, RecordedCall, RecordedStep, Result,
    ScriptError, Show, Tokens, presenting,
};
use crate::common::limits::{LISTING_LINES, WATCHED_SLOTS, WATCHED_STEPS};
use crate::common::named::{Named, nearest};
use crate::common::sentence::{quoted, sentence};

pub fn code(tokens: &mut Tokens<'_>) -> Result<Command> {
    let show = |choice| Ok(Command::Show(Show::Code(choice)));
    if !tokens.verbatim().text.contains('\n') {
        if tokens.eat_word("line") {
            return Ok(Command::Show(Show::CodeLine(tokens.whole("a line", 1, LISTING_LINES)?)));
        }
        let word = tokens.word();
        let language = Language::named(&word.text.replace("pp", "++"));
        let expected = || {
            word.unexpected(
                "python, java, c++, clrs, pseudo or off, or lines of your own and then end",
            )
        };
        return show(CodeChoice::Named(language.ok_or_else(expected)?));
    }
    let text = presenting::block_text(tokens)?;
    if text.lines().count() > LISTING_LINES {
        return Err(tokens.head.error(sentence!("a listing has at most {} lines", LISTING_LINES)));
    }
    let is_verbatim = text.lines().all(|line| line.starts_with('|'));
    let read = |line| match line {
        _ if is_verbatim => Ok(ListedLine {
            text: str::get(line, 2..).unwrap_or_default().into(),
            ..ListedLine::default()
        }),
        _ => ListedLine::read(line).map_err(|word| unknown_cue(tokens, word)),
    };
    show(CodeChoice::Own(text.lines().map(read).collect::<Result<_>>()?))
}

fn unknown_cue<'a>(tokens: &Tokens<'a>, word: &'a str) -> ScriptError {
    let error = tokens.token(word).error(sentence!("unknown cue {}", quoted(word)));
    let usual =
        "the usual ones are @compare-up, @swap-up, @pick-child, @compare-down and @swap-down";
    error.help(usual).suggest(nearest(&word[1..], Cue::names()).map(|cue| format!("@{cue}")))
}

pub fn ran(tokens: &mut Tokens<'_>) -> Result<Command> {
    let command = tokens.verbatim().text.lines().next().unwrap_or_default().trim().into();
    let text = presenting::block_text(tokens)?;
    let step = |line| {
        let refuse = |cause: String| {
            tokens.token(line).error(cause).help("`heapstep watch -o` writes these lines")
        };
        let step: RecordedStep =
            serde_json::from_str(line).map_err(|error| refuse(error.to_string()))?;
        if step.size > step.array.len() || step.array.len() > WATCHED_SLOTS {
            return Err(refuse(format!("an array has from `size` to {WATCHED_SLOTS} slots")));
        }
        Ok(step.cleaned())
    };
    let steps = text.lines().map(step).collect::<Result<Vec<_>>>()?;
    if !(1..=WATCHED_STEPS).contains(&steps.len()) {
        return Err(tokens.head.error(sentence!("a call has from 1 to {} steps", WATCHED_STEPS)));
    }
    Ok(Command::Mutate(Mutation::Ran(RecordedCall { command, steps }.into())))
}
