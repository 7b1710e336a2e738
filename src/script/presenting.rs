//! The arguments of the commands for a lecture: pointing, several heaps, and exam questions.

use std::rc::Rc;

use super::language::{self, changes, node, one_item};
use super::looking::{InspectRequest, WalkOrder};
use super::{
    Command, Configure, ExamQuestion, HighlightTarget, Mutation, Query, Result, Show, Tokens,
};
use crate::common::limits::{BLOCK_BYTES, COUNTED_HEAP, HEAPS, HIGHLIGHTED, ITEMS, NAME_CHARS};
use crate::common::sentence::sentence;
use crate::common::text::grouped;

pub fn highlight(tokens: &mut Tokens<'_>) -> Result<Command> {
    let marked = if tokens.eat_word("off") {
        return Ok(Command::Show(Show::Highlight(None)));
    } else if tokens.eat_word("level") {
        HighlightTarget::Level(tokens.whole("a level", 0, ITEMS)?)
    } else if tokens.eat_word("leaves") {
        HighlightTarget::Leaves
    } else if tokens.eat_word("parents") {
        HighlightTarget::Parents
    } else if tokens.eat_word("subtree") {
        HighlightTarget::Subtree(node(tokens)?)
    } else if tokens.eat_word("path") {
        HighlightTarget::Path(node(tokens)?)
    } else {
        let mut nodes = vec![node(tokens)?];
        while !tokens.is_done() {
            if nodes.len() == HIGHLIGHTED {
                return Err(tokens
                    .rest()
                    .error(sentence!("this takes at most {} nodes", HIGHLIGHTED)));
            }
            nodes.push(node(tokens)?);
        }
        HighlightTarget::Nodes(nodes)
    };
    Ok(Command::Show(Show::Highlight(Some(marked.into()))))
}

/// Reads a heap's name.
pub fn name(tokens: &mut Tokens<'_>) -> Result<Rc<str>> {
    let word = tokens.word();
    let is_name = word.text.starts_with(char::is_alphabetic)
        && word.text.chars().all(|c| c.is_alphanumeric() || c == '-' || c == '_')
        && word.text.chars().count() <= NAME_CHARS;
    let wanted = || format!("a heap's name, of up to {NAME_CHARS} letters and digits");
    is_name.then(|| word.text.into()).ok_or_else(|| word.unexpected(&wanted()))
}

pub fn use_heaps(tokens: &mut Tokens<'_>) -> Result<Command> {
    let mut names = vec![name(tokens)?];
    while !tokens.is_done() && names.len() < HEAPS {
        names.push(name(tokens)?);
    }
    Ok(Command::Configure(Configure::Use(names)))
}

pub fn walk(tokens: &mut Tokens<'_>) -> Result<Command> {
    let order = match tokens
        .one_of(&["preorder", "inorder", "postorder", "levels", "above"], |word| word)?
    {
        "preorder" => WalkOrder::Preorder,
        "inorder" => WalkOrder::Inorder,
        "postorder" => WalkOrder::Postorder,
        "levels" => WalkOrder::Levels,
        _ => WalkOrder::Above(one_item(tokens)?),
    };
    Ok(Command::Query(Query::Inspect(InspectRequest::Walk(order).into())))
}

pub fn range(tokens: &mut Tokens<'_>) -> Result<Command> {
    Ok(Command::Query(Query::Inspect(InspectRequest::Range(node(tokens)?).into())))
}

pub fn new(tokens: &mut Tokens<'_>) -> Result<Command> {
    let changes = changes(tokens)?;
    if tokens.eat_word("as") {
        Ok(Command::Configure(Configure::Add(changes, name(tokens)?)))
    } else {
        Ok(Command::Configure(Configure::New(changes)))
    }
}

pub fn where_is(tokens: &mut Tokens<'_>) -> Result<Command> {
    let rank = tokens.whole("a rank", 1, ITEMS)?;
    let len = tokens.eat_word("of").then(|| tokens.whole("a size", rank, ITEMS)).transpose()?;
    Ok(Command::Query(Query::Exam(ExamQuestion::Where { rank, len })))
}

pub fn count_heaps(tokens: &mut Tokens<'_>) -> Result<Command> {
    let len = tokens.whole("a size", 0, COUNTED_HEAP)?;
    Ok(Command::Query(Query::Exam(ExamQuestion::CountHeaps(len))))
}

pub fn sort(tokens: &mut Tokens<'_>) -> Result<Command> {
    let rounds = tokens.optional(|tokens| tokens.whole("a number of rounds", 0, ITEMS))?;
    Ok(Command::Mutate(Mutation::Sort(rounds)))
}

pub fn slide(tokens: &mut Tokens<'_>) -> Result<Command> {
    text(tokens).map(Show::Slide).map(Command::Show)
}

pub fn note(tokens: &mut Tokens<'_>) -> Result<Command> {
    if !tokens.verbatim().text.contains('\n') && tokens.eat_word("off") {
        return Ok(Command::Show(Show::Note(None)));
    }
    text(tokens).map(|text| Command::Show(Show::Note(Some(text))))
}

/// The text of a block: the lines between its opener and its `end`.
pub fn block_text<'a>(tokens: &mut Tokens<'a>) -> Result<&'a str> {
    let head = tokens.head;
    let Some((_, lines)) = tokens.verbatim().text.split_once('\n') else {
        let unended = || head.error(sentence!("this {} has no `end`", head.text));
        let error = tokens.finish().err().unwrap_or_else(unended);
        return Err(error.help("its text goes on the lines below, and then a line that says end"));
    };
    tokens.take_verbatim();
    Ok(lines.rsplit_once('\n').map_or("", |(text, _)| text))
}

pub fn say(tokens: &mut Tokens<'_>) -> Result<Command> {
    Ok(Command::Show(Show::Say(limited(&language::text(tokens), "caption", tokens)?)))
}

fn text(tokens: &mut Tokens<'_>) -> Result<Rc<str>> {
    limited(block_text(tokens)?, tokens.head.text, tokens)
}

fn limited(text: &str, kind: &str, tokens: &Tokens<'_>) -> Result<Rc<str>> {
    if text.len() > BLOCK_BYTES {
        let message = format!("a {kind} has at most {} bytes", grouped(BLOCK_BYTES));
        return Err(tokens.head.error(message));
    }
    Ok(text.into())
}
