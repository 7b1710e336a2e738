//! A program's print statements. Each printed value becomes a command, and literal text is dropped.

use super::value;
use crate::script::lexer::Token;
use crate::script::lexer::TokenKind::Quoted;
use crate::script::reading::LineReader;
use crate::script::syntax::{CallExpr, Path};
use crate::script::{Result, Tokens};

/// The operands of `print(a, b)` or `cout << a << b`, if the tokens are such a statement.
pub fn operands<'a>(tokens: &Tokens<'a>) -> Option<Vec<Token<'a>>> {
    let mut stream = tokens.clone();
    if Path::read(&mut stream)?.name.text == "cout" && stream.eat("<<") {
        return Some(stream.parts("<<").collect());
    }
    let call = CallExpr::of(tokens, tokens.rest())?;
    let name = call.name().to_lowercase();
    let is_printer = name == "log" || name.starts_with("print") || name.starts_with("write");
    // With no arguments, `print` is the heap's method. An empty `println()` is still a print statement.
    let is_method = name == "print" && call.arguments(tokens).is_empty();
    (is_printer && !is_method).then(|| call.arguments(tokens))
}

pub fn read<'a>(operands: &[Token<'a>], reading: &mut LineReader<'a>) -> Result<()> {
    for &operand in operands {
        let parts: Vec<_> = reading.line.within(operand).parts("+").collect();
        // A `+` joins text only if there is text on one side of it. Otherwise it adds.
        if parts.iter().take(2).any(|&part| text_of(&reading.line, part).is_some()) {
            parts.into_iter().try_for_each(|part| read_operand(part, reading))?;
        } else {
            read_operand(operand, reading)?;
        }
    }
    Ok(())
}

/// The string literal at the start of this part of the line, and the tokens after it.
fn text_of<'a>(line: &Tokens<'a>, part: Token<'a>) -> Option<(Token<'a>, Tokens<'a>)> {
    let mut tokens = line.within(part);
    // Skip the `f` or `$` that marks an interpolated string in Python or C#.
    _ = tokens.eat("f") || tokens.eat("$");
    Some((tokens.take_if(Quoted)?.inside(), tokens))
}

fn read_operand<'a>(operand: Token<'a>, reading: &mut LineReader<'a>) -> Result<()> {
    let line = reading.line.clone();
    if let Some((text, mut after)) = text_of(&line, operand) {
        placeholders(&line, text).into_iter().try_for_each(|value| value::read(value, reading))?;
        let rest = after.rest();
        let format = after.eat(".").then(|| CallExpr::of(&line, after.rest())).flatten();
        return match format.filter(|call| call.name() == "format") {
            Some(call) => {
                call.arguments(&line).into_iter().try_for_each(|it| value::read(it, reading))
            }
            None if rest.text.is_empty() => Ok(()),
            None => Err(value::not_worked_out(rest)),
        };
    }
    let mut tokens = line.within(operand);
    let is_layout = (tokens.eat("end") || tokens.eat("sep"))
        && tokens.eat("=")
        && tokens.take_if(Quoted).is_some();
    if (is_layout && tokens.is_done()) || ["endl", "std::endl"].contains(&operand.text) {
        return Ok(());
    }
    let as_text = CallExpr::of(&line, operand).filter(|call| {
        ["str", "Arrays.toString", "String.valueOf"].contains(&call.path.whole.text)
    });
    value::read(as_text.map_or(operand, |call| call.brackets.inside()), reading)
}

/// The expressions interpolated in a string, as in `"{h[0]}"`, `"${q.poll()}"` or `"$q"`.
fn placeholders<'a>(line: &Tokens<'a>, text: Token<'a>) -> Vec<Token<'a>> {
    let (mut found, mut rest) = (Vec::new(), text.text);
    while let Some(at) = rest.find(['{', '$']) {
        let (is_braced, after) = (rest[at..].starts_with('{'), &rest[at + 1..]);
        let ends = |c: char| if is_braced { "}:".contains(c) } else { !c.is_alphanumeric() };
        let value;
        (value, rest) = after.split_at(after.find(ends).unwrap_or(after.len()));
        // `{}` and `{0}` stand for the arguments that follow the string.
        found.extend(value.contains(char::is_alphabetic).then(|| line.token(value)));
    }
    found
}
