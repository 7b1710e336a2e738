//! Reads one line, from a file or the prompt. Its `Form` picks one reader, and no other is tried.

use super::context::HeapUse;
use super::form::{Form, after_prompt};
use super::lexer::TokenKind::End;
use super::reading::LineReader;
use super::{
    Command, Line, Result, ScriptError, Tokens, code, parse, semicolon, stars, suggestion,
};

pub fn read(reading: &mut LineReader<'_>) -> Result<()> {
    let mut tokens = reading.line.clone();
    let line = tokens.verbatim().text;
    if reading.context.awaits_reply && is_reply(line) {
        return Ok(());
    }
    let typed = after_prompt(line);
    if let Some(typed) = typed {
        tokens.narrow(tokens.token(typed));
    }
    match semicolon::split(&tokens)? {
        Some(parts) => {
            parts.into_iter().try_for_each(|part| read_part(tokens.within(part), reading))?;
        }
        None if tokens.peek().kind == End => {}
        None => read_part(tokens, reading)?,
    }
    let prints = |(_, command): &(_, Command)| command.prints_a_value();
    reading.context.awaits_reply = typed.is_some() && reading.commands.last().is_some_and(prints);
    Ok(())
}

/// Whether a line under a `>>>` line is the Python interpreter's reply, and not more input.
fn is_reply(line: &str) -> bool {
    match (Line { number: 1, text: line }).form() {
        Form::Keys => true,
        Form::Declared(declared) => declared.variable.is_none(),
        Form::Prose => suggestion(Tokens::new(line).name().text).is_none(),
        // Jupyter's `Out[3]:` has the shape of code.
        Form::Command(_) | Form::Code | Form::Stars => line.trim_start().starts_with("Out["),
    }
}

fn read_part<'a>(mut tokens: Tokens<'a>, reading: &mut LineReader<'a>) -> Result<()> {
    let spelling = tokens.verbatim().text;
    match Form::take(&mut tokens) {
        Form::Command(spec) => reading.command(spelling, spec, &mut tokens),
        Form::Code => code::read(tokens, reading),
        Form::Stars => read_stars(&tokens, reading),
        Form::Declared(declared) => reading.declare("load", declared),
        Form::Keys | Form::Prose if code::is_about_the_heap(&tokens, &reading.context) => {
            code::read(tokens, reading)
        }
        // A lone number is not loaded, since it could be a count or a key whose `insert` was forgotten.
        Form::Keys
            if reading.context.usage == HeapUse::Untouched
                && tokens.rest().text.contains([' ', ',', ';', '[']) =>
        {
            let note = "keys by themselves are loaded as they stand, where `insert` or `build` would sift them";
            reading.notes.push(ScriptError::new(note));
            reading.apply("load", tokens.rest())
        }
        Form::Keys | Form::Prose => Err(parse::unknown(tokens)),
    }
}

pub fn read_stars<'a>(tokens: &Tokens<'a>, reading: &mut LineReader<'a>) -> Result<()> {
    for operation in stars::operations(tokens)? {
        match operation {
            Some(keys) => reading.apply("insert", keys)?,
            None => reading.plain("pop"),
        }
    }
    Ok(())
}
