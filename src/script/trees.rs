//! The text form of a forest, as `load`, `meld` and `check` read it: `3(10 8(17 -)) 18*(39)`.

use itertools::Itertools;

use super::lexer::Token;
use super::lexer::TokenKind::{Close, Digits, Name, Quoted, Separator};
use super::list::{List, ParensMean};
use super::{
    Command, ForestLiteral, HeapLiteral, Mutation, Query, Result, ScriptError, Tokens, item,
    language, presenting,
};
use crate::common::item::Item;
use crate::heap::Kind;
use crate::heap::forest::{ParentLink, Side};

pub fn load(tokens: &mut Tokens<'_>) -> Result<Command> {
    let written = written(tokens, language::contents)?;
    Ok(if written.forest.is_some() {
        Command::Mutate(Mutation::LoadTrees(written.into()))
    } else {
        Command::Mutate(Mutation::Load(written.list?))
    })
}

pub fn meld(tokens: &mut Tokens<'_>) -> Result<Command> {
    let mut ahead = tokens.clone();
    let name = presenting::name(&mut ahead).ok().filter(|_| ahead.is_done());
    let written = match written(tokens, |tokens| language::items(tokens, ParensMean::Tuple)) {
        // A heap's name need not be a valid key, so keep the error until the name has been looked up.
        Err(error) if name.is_some() => {
            *tokens = ahead;
            HeapLiteral { name, list: Err(error), forest: None }
        }
        written => HeapLiteral { name, ..written? },
    };
    Ok(Command::Mutate(Mutation::Meld(written.into())))
}

pub fn check(tokens: &mut Tokens<'_>) -> Result<Command> {
    if tokens.is_done() {
        return Ok(Command::Query(Query::Check));
    }
    let tree = forest(tokens)?;
    tree.suit(Kind::BinaryTree)?;
    Ok(Command::Query(Query::CheckTree(tree.into())))
}

fn written(
    tokens: &mut Tokens<'_>,
    as_list: fn(&mut Tokens<'_>) -> Result<Vec<Item>>,
) -> Result<HeapLiteral> {
    let (text, all, mut as_trees) = (tokens.rest().text, tokens.clone(), tokens.clone());
    let list = tokens.whole_as(as_list);
    let has_children = || {
        let is_opened = |(node, next): (Token<'_>, Token<'_>)| {
            let is_node = matches!(node.kind, Name | Digits | Quoted | Close) || node.text == "*";
            is_node && next.text == "(" && next.start == node.span().end
        };
        all.ahead().tuple_windows().any(is_opened)
    };
    let may_be_trees = text.contains(['(', '*']) || (text.is_empty() && tokens.called);
    let (list, forest) = match (list, may_be_trees.then(|| forest(&mut as_trees))) {
        (Ok(list), forest) => (Ok(list), forest.and_then(Result::ok)),
        (Err(mut error), Some(Ok(forest))) => {
            *tokens = as_trees;
            if has_children() {
                error = ScriptError::new("this is a tree, and this heap is an array")
                    .help("`check TREE` judges a binary tree, and `new leftist` can load one");
            }
            (Err(error), Some(forest))
        }
        (Err(_), Some(Err(error))) if has_children() => return Err(error),
        (Err(error), _) => return Err(error),
    };
    Ok(HeapLiteral { name: None, list, forest })
}

/// A node whose `(` has been read, and whose `)` has not yet.
struct Unclosed<'a> {
    node: usize,
    bracket: Token<'a>,
    /// How many children have been read, counting each `-` for a missing one.
    places: usize,
}

fn forest(tokens: &mut Tokens<'_>) -> Result<ForestLiteral> {
    let (mut forest, mut nodes, mut open) =
        (ForestLiteral::default(), List::default(), Vec::<Unclosed<'_>>::new());
    let mut roots = 0;
    while !tokens.is_done() {
        if tokens.is(")") {
            let closer = tokens.take();
            match open.pop() {
                None => return Err(closer.error("this `)` closes nothing")),
                Some(Unclosed { places: 0, .. }) => return Err(closer.unexpected("a child")),
                Some(_) => continue,
            }
        }
        let token = node_token(tokens);
        let has_children = tokens.is_glued() && tokens.is("(");
        let places = open.last_mut().map_or(&mut roots, |parent| &mut parent.places);
        *places += 1;
        let (place, parent) = (*places, open.last().map(|parent| parent.node));
        forest.widest = forest.widest.max(place);
        match (parent, place) {
            (None, 2) => _ = forest.second_tree.get_or_insert(token.span()),
            (Some(_), 3) => _ = forest.third_child.get_or_insert(token.span()),
            _ => {}
        }
        if DASHES.contains(&token.text) && parent.is_some() && !has_children {
            forest.dash.get_or_insert(token.span());
            continue;
        }
        let (item, is_marked) = item_of(tokens, token)?;
        if is_marked {
            forest.star.get_or_insert(token.span());
        }
        let side = if parent.is_some() && place == 2 { Side::Right } else { Side::Left };
        if has_children {
            open.push(Unclosed { node: nodes.items.len(), bracket: tokens.take(), places: 0 });
        }
        nodes.push(item, token)?;
        forest.links.push(ParentLink { parent, side, is_marked });
    }
    if let Some(Unclosed { bracket, .. }) = open.pop() {
        return Err(bracket.error("this `(` is never closed"));
    }
    forest.items = nodes.into_one_kind()?;
    Ok(forest)
}

pub const DASHES: [&str; 3] = ["-", "−", "–"];

/// Takes one node's text, with any `*` mark: up to a space or a parenthesis outside quotes and tuples.
fn node_token<'a>(tokens: &mut Tokens<'a>) -> Token<'a> {
    let start = tokens.peek().start;
    let is_tuple = tokens.is("(");
    if is_tuple {
        // An unclosed tuple is reported later, when the token is read as an item.
        _ = tokens.group();
    }
    if !is_tuple || tokens.is_glued() {
        tokens.run(|at| at.peek().kind == Separator || at.is("(") || at.is(")"));
    }
    tokens.since(start)
}

/// Reads an already taken token as an item, and says whether it has the `*` mark.
fn item_of<'a>(tokens: &Tokens<'a>, token: Token<'a>) -> Result<(Item, bool)> {
    let unmarked = token.text.strip_suffix('*').filter(|text| !text.is_empty());
    if DASHES.contains(&token.text) {
        return Err(token.unexpected("a key").help("`-` stands for a missing child"));
    }
    let mut alone = tokens.within(token.with_text(unmarked.unwrap_or(token.text)));
    Ok((alone.whole_as(item::read)?, unmarked.is_some()))
}
