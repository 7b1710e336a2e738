//! Several commands on a line: `insert 5 3; pop`. A `;` also separates keys, so it ends a command only
//! where another starts.

use super::form::Form;
use super::lexer::Token;
use super::lexer::TokenKind::{Name, Quoted};
use super::{Result, Takes, Tokens};
use crate::common::limits::COMMANDS_A_LINE;
use crate::common::sentence::{quoted, sentence};
use crate::common::text::grouped;

/// The commands of the line, if it has more than one.
pub fn split<'a>(line: &Tokens<'a>) -> Result<Option<Vec<Token<'a>>>> {
    let all = line.verbatim();
    if !all.text.bytes().any(|byte| byte == b';') || all.text.contains('\n') {
        return Ok(None);
    }
    let from = |start, end| line.token(line.between(start, end).text.trim_end());
    let (mut commands, mut is_verbatim) = (Vec::<Token<'a>>::new(), false);
    for part in line.parts(";").filter(|part| !part.text.is_empty()) {
        let form = Form::of(&line.within(part));
        // A name in a judge's command may contain a `;`, so there only `;` and a space ends the command.
        let is_apart = !is_verbatim || from(all.start, part.start).span().end < part.start;
        let is_own = is_apart
            && (matches!(form, Form::Command(_) | Form::Code | Form::Declared(_))
                || part.text.starts_with("insert"));
        if let Some(last) = commands.last_mut().filter(|_| !is_own) {
            *last = from(last.start, part.span().end);
            continue;
        }
        if commands.len() == COMMANDS_A_LINE {
            return Err(
                part.error(sentence!("a line has at most {} commands", grouped(COMMANDS_A_LINE)))
            );
        }
        is_verbatim = matches!(form, Form::Command(spec) if spec.verbatim);
        if matches!(form, Form::Command(spec) if spec.takes == Takes::Text) {
            commands.push(from(part.start, all.span().end));
            break;
        }
        commands.push(part);
    }
    let [first, second, ..] = commands[..] else { return Ok(None) };
    if could_be_keys(line, first, second) {
        let word = line.within(second).peek();
        let error =
            word.error(sentence!("{} could be a command or one more key", quoted(word.text)));
        return Err(error.help("put a command on a line of its own, and a key in quotes"));
    }
    Ok(Some(commands))
}

/// Whether the first command takes words, and only single words follow it: `insert a; top; b`.
fn could_be_keys<'a>(line: &Tokens<'a>, first: Token<'a>, second: Token<'a>) -> bool {
    let mut first = line.within(first);
    let takes_keys = matches!(Form::of(&first), Form::Command(spec) if spec.takes == Takes::Keys && !spec.verbatim);
    first.name();
    let mut later = line.parts(";").filter(|part| part.start >= second.start);
    takes_keys
        && first.ahead().all(|token| matches!(token.kind, Name | Quoted) || token.text == ";")
        && later.all(|part| !part.text.contains([' ', '(']))
}
