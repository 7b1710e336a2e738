//! Sedgewick's exercises: `P R I O * R`, where a key is an insert and a star is a pop.

use super::lexer::Token;
use super::lexer::TokenKind::Separator;
use super::{Result, Tokens};
use crate::common::limits::COMMANDS_A_LINE;
use crate::common::sentence::sentence;
use crate::common::text::grouped;

/// Splits the rest of the line at spaces, commas and semicolons.
fn fields<'a>(tokens: &Tokens<'a>) -> impl Iterator<Item = Token<'a>> + use<'a> {
    tokens.pieces(|left| left.run(|at| at.peek().kind == Separator))
}

fn is_stars(field: Token<'_>) -> bool {
    field.text.bytes().all(|byte| byte == b'*')
}

/// Whether a star stands by itself among the tokens.
pub fn has_star(tokens: &Tokens<'_>) -> bool {
    tokens.verbatim().text.contains('*') && fields(tokens).any(is_stars)
}

/// In order, the runs of keys to insert, and a `None` for each pop.
pub fn operations<'a>(tokens: &Tokens<'a>) -> Result<Vec<Option<Token<'a>>>> {
    let (mut operations, mut stars) = (Vec::<Option<Token<'a>>>::new(), 0);
    for field in fields(tokens) {
        match operations.last_mut() {
            _ if is_stars(field) => {
                stars += field.text.len();
                if stars > COMMANDS_A_LINE {
                    let most = grouped(COMMANDS_A_LINE);
                    return Err(field.error(sentence!("a line has at most {} stars", most)));
                }
                operations.extend(std::iter::repeat_n(None, field.text.len()));
            }
            Some(Some(keys)) => *keys = tokens.between(keys.start, field.span().end),
            _ => operations.push(Some(field)),
        }
    }
    Ok(operations)
}
