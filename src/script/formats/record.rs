//! A name and two numbers, as the judges' lines have them.

use crate::script::lexer::TokenKind::{Quoted, Separator};
use crate::script::lexer::{SEPARATORS, Token};
use crate::script::{Result, Tokens};

/// The fields of `PUT paint 10 5`, or as people also write them: with commas, quotes or
/// parentheses. A field that is missing is empty.
pub fn fields<'a>(tokens: &mut Tokens<'a>) -> Result<[Token<'a>; 3]> {
    // A judge allows any character but a space in a name. So a comma at the end of the name is a
    // delimiter only if the fields after it are delimited too.
    let mut ahead = tokens.clone();
    let [first, second] = [ahead.field(), ahead.field()].map(|field| field.text);
    let is_delimited = second.is_empty()
        || (first.ends_with(SEPARATORS) && (second.ends_with(SEPARATORS) || ahead.is_done()));
    let is_plain = !tokens.is_glued() && tokens.peek().kind != Quoted && !is_delimited;
    if is_plain {
        let name = tokens.field();
        tokens.trim();
        return Ok([name, field(tokens, None)?, field(tokens, None)?]);
    }
    tokens.trim();
    tokens.called = tokens.enter(&['(']);
    let marked = tokens.ahead().find(|token| token.kind == Separator).map(|mark| mark.text);
    let name = field(tokens, marked)?;
    if name.text.is_empty() {
        return Err(name.unexpected("a name"));
    }
    // Where the commas between fields have spaces after them, one without is a decimal comma.
    let delimiter = marked.filter(|_| !tokens.rest().text.contains(", "));
    Ok([name, field(tokens, delimiter)?, field(tokens, delimiter)?])
}

fn field<'a>(tokens: &mut Tokens<'a>, delimiter: Option<&str>) -> Result<Token<'a>> {
    tokens.skip_separators();
    let ends = |at: &Tokens<'_>| at.is(";") || delimiter.is_some_and(|mark| at.is(mark));
    let field = tokens.quotation()?.unwrap_or_else(|| tokens.run(ends));
    Ok(field.with_text(field.text.trim_end_matches(SEPARATORS)))
}
