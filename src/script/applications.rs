//! The parsers of `graph`, `dijkstra` and `prim`.

use super::lexer::Token;
use super::{
    Application, Command, Configure, Mutation, Queueing, Result, Search, Tokens, graph, presenting,
};

pub fn graph(tokens: &mut Tokens<'_>) -> Result<Command> {
    let opener = tokens.verbatim().text.split('\n').next().unwrap_or_default();
    let is_said = |word| tokens.within(tokens.token(opener)).eat_word(word);
    let is_directed = is_said("directed");
    if is_directed || is_said("undirected") {
        tokens.take();
    }
    let text = presenting::block_text(tokens)?;
    Ok(Command::Configure(Configure::Graph(graph::read(tokens, text, is_directed)?.into())))
}

pub fn dijkstra(tokens: &mut Tokens<'_>) -> Result<Command> {
    let start = vertex(tokens)?;
    let queueing =
        tokens.optional(|tokens| tokens.one_of(&[Queueing::Lazy, Queueing::All], Into::into))?;
    Ok(search(Search::Dijkstra(queueing.unwrap_or(Queueing::Decrease)), start))
}

pub fn prim(tokens: &mut Tokens<'_>) -> Result<Command> {
    Ok(search(Search::Prim, vertex(tokens)?))
}

fn search(search: Search, start: Token<'_>) -> Command {
    Command::Mutate(Mutation::Apply(
        Application::Search(search, start.text.into(), start.span()).into(),
    ))
}

fn vertex<'a>(tokens: &mut Tokens<'a>) -> Result<Token<'a>> {
    tokens.skip_separators();
    let name = tokens.quotation()?.unwrap_or_else(|| tokens.word());
    if name.text.is_empty() { Err(name.unexpected("the vertex to start from")) } else { Ok(name) }
}
