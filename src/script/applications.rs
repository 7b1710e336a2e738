//! The parsers of `graph`, `dijkstra`, `prim` and `huffman`.

use itertools::Itertools;
use unicode_segmentation::UnicodeSegmentation;

use super::token::{OPENERS, SEPARATORS, Token};
use super::{
    Application, Command, Configure, Mutation, Queueing, Result, Scanner, Search, Severity, graph,
    keys, number, presenting,
};
use crate::common::limits::SYMBOLS;
use crate::common::sentence::{quoted, sentence};
use crate::common::symbols::Symbols;
use crate::common::text::grouped;

pub fn graph(scanner: &mut Scanner<'_>) -> Result<Command> {
    let opener = scanner.rest().text.lines().next().unwrap_or_default();
    let is_directed =
        opener.trim().get(..8).is_some_and(|word| word.eq_ignore_ascii_case("directed"));
    if is_directed {
        scanner.advance(opener.len());
    }
    let text = presenting::block_text(scanner)?;
    let mut tokens = scanner.tokens();
    let graph = graph::read(&mut tokens, text, is_directed)?;
    scanner.remarks.extend(tokens.notes.into_iter().map(|note| (Severity::Note, note)));
    Ok(Command::Configure(Configure::Graph(graph.into())))
}

pub fn dijkstra(scanner: &mut Scanner<'_>) -> Result<Command> {
    let start = vertex(scanner)?;
    let queueing = if scanner.is_done() {
        Queueing::Decrease
    } else {
        scanner.one_of(&[Queueing::Lazy, Queueing::All], Into::into)?
    };
    Ok(search(Search::Dijkstra(queueing), start))
}

pub fn prim(scanner: &mut Scanner<'_>) -> Result<Command> {
    Ok(search(Search::Prim, vertex(scanner)?))
}

fn search(search: Search, start: Token<'_>) -> Command {
    Command::Mutate(Mutation::Apply(
        Application::Search(search, start.text.into(), start.span()).into(),
    ))
}

fn vertex<'a>(scanner: &mut Scanner<'a>) -> Result<Token<'a>> {
    scanner.skip_separators();
    let name = scanner.quotation()?.unwrap_or_else(|| scanner.word());
    if name.text.is_empty() { Err(name.unexpected("the vertex to start from")) } else { Ok(name) }
}

pub fn huffman(scanner: &mut Scanner<'_>) -> Result<Command> {
    let whole = scanner.rest();
    let (names, weights): (Vec<String>, Vec<_>) = match scanner.quotation()? {
        Some(text) => letters(text.text),
        None => weighted(scanner)?,
    }
    .into_iter()
    .unzip();
    if !(1..=SYMBOLS).contains(&names.len()) {
        return Err(whole.error(sentence!("a code has from 1 to {} symbols", grouped(SYMBOLS))));
    }
    let has_fractions = weights.iter().any(|weight| weight.is_fraction);
    let weights = weights.iter().map(|weight| weight.ratio).collect_vec();
    let symbols = Symbols::new(names, &weights, has_fractions)
        .ok_or_else(|| whole.error("these weights are too large or too fine to add exactly"))?;
    Ok(Command::Mutate(Mutation::Apply(Application::Huffman(symbols.into()).into())))
}

struct Weight {
    ratio: (i64, i64),
    is_fraction: bool,
}

/// The letters of a text in the order that they first appear, with how often they do.
fn letters(text: &str) -> Vec<(String, Weight)> {
    let counts = text.graphemes(true).counts();
    let count = |letter| Weight {
        ratio: (counts[letter].try_into().unwrap_or(i64::MAX), 1),
        is_fraction: false,
    };
    text.graphemes(true).unique().map(|letter| (letter.replace(' ', "␣"), count(letter))).collect()
}

fn weighted(scanner: &mut Scanner<'_>) -> Result<Vec<(String, Weight)>> {
    const FORM: &str = "write a weight and then a symbol, as in 45:a, or a text in quotes";
    scanner.enter_brackets(&OPENERS);
    let mut symbols = Vec::<(String, Weight)>::new();
    while !scanner.is_done() && symbols.len() <= SYMBOLS {
        let token = scanner.take_while(|c| c != ':' && !SEPARATORS.contains(&c));
        let weight = weight(scanner, token).map_err(|error| error.help(FORM))?;
        if !scanner.eat(&[':']) {
            return Err(token.error("this weight has no symbol").help(FORM));
        }
        let name = keys::label(scanner)?;
        if symbols.iter().any(|(known, _)| known == name.text) {
            return Err(name.error(sentence!("{} has a weight already", quoted(name.text))));
        }
        symbols.push((name.text.into(), weight));
    }
    Ok(symbols)
}

fn weight<'a>(scanner: &Scanner<'a>, token: Token<'a>) -> Result<Weight> {
    let fraction = token.text.split_once('/');
    let ratio = if let Some((over, under)) = fraction {
        Some((
            number::integer(scanner.token(over), "a whole number")?,
            number::integer(scanner.token(under), "a whole number")?,
        ))
    } else {
        let decimal = number::weight(token)?.key().as_decimal();
        decimal.and_then(|decimal| {
            i64::try_from(decimal.mantissa()).ok().zip(10_i64.checked_pow(decimal.scale()))
        })
    };
    let ratio = ratio
        .filter(|&(over, under)| over >= 0 && under > 0)
        .ok_or_else(|| token.unexpected("a weight of 0 or more, of up to 18 digits"))?;
    Ok(Weight { ratio, is_fraction: fraction.is_some() })
}
