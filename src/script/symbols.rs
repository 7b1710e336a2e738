//! Parses the argument of `huffman`: a text, or symbols with their weights.

use itertools::Itertools;
use unicode_segmentation::UnicodeSegmentation;

use super::lexer::TokenKind::{Close, Open, Quoted, Separator};
use super::lexer::{OPENERS, Token};
use super::{Application, Command, Mutation, Result, Tokens, number};
use crate::common::limits::SYMBOLS;
use crate::common::sentence::{quoted, sentence};
use crate::common::symbols::Symbols;
use crate::common::text::grouped;

const FORMS: &str =
    "write each symbol with its weight, as in a:45, 45:a or a:0.5, or a text in quotes";

/// A name, and its weight as a numerator and a denominator.
type WeightedSymbol = (String, (i64, i64));

pub fn huffman(tokens: &mut Tokens<'_>) -> Result<Command> {
    let whole = tokens.rest();
    let (symbols, has_fractions) =
        if tokens.peek().kind == Quoted && tokens.peek().text == whole.text {
            (letters(tokens.take().inside().text), false)
        } else {
            weighted(tokens)?
        };
    let (names, weights): (Vec<String>, Vec<_>) = symbols.into_iter().unzip();
    if !(1..=SYMBOLS).contains(&names.len()) {
        return Err(whole.error(sentence!("a code has from 1 to {} symbols", grouped(SYMBOLS))));
    }
    let symbols = Symbols::new(names, &weights, has_fractions)
        .ok_or_else(|| whole.error("these weights are too large or too fine to add exactly"))?;
    Ok(Command::Mutate(Mutation::Apply(Application::Huffman(symbols.into()).into())))
}

/// The letters of a text in the order that they first appear, with how often they do.
fn letters(text: &str) -> Vec<WeightedSymbol> {
    let counts = text.graphemes(true).counts();
    let count = |letter| (counts[letter].try_into().expect("the input is limited"), 1);
    text.graphemes(true).unique().map(|letter| (letter.replace(' ', "␣"), count(letter))).collect()
}

/// Reads symbols with weights, and says whether any weight is a fraction. All pairs put the weight on the same
/// side, which is taken to be the side with more numbers.
fn weighted(tokens: &mut Tokens<'_>) -> Result<(Vec<WeightedSymbol>, bool)> {
    tokens.enter(&OPENERS);
    let mut pairs = Vec::new();
    while !tokens.is_done() && pairs.len() <= SYMBOLS {
        pairs.push(pair(tokens)?);
    }
    let numbers = |side: usize| {
        let is_number =
            |token: &Token<'_>| token.kind != Quoted && number::starts_like_one(token.text);
        pairs.iter().filter(|pair| is_number(&pair[side])).count()
    };
    if let Some([left, right]) = pairs.first().filter(|_| numbers(0).min(numbers(1)) == pairs.len())
    {
        let error = tokens
            .between(left.start, right.span().end)
            .error("either of these numbers could be the weight");
        let (left, right) = (left.text, right.text);
        let [first, second] =
            [format!("\"{left}\":{right}"), format!("{left}:\"{right}\"")].map(|it| quoted(&it));
        return Err(error.help(sentence!("put the symbol in quotes: {} or {}", first, second)));
    }
    let side = usize::from(numbers(1) > numbers(0));
    let has_fractions = pairs.iter().any(|pair| pair[side].text.contains('/'));
    let mut symbols = Vec::<WeightedSymbol>::new();
    for pair in pairs {
        let name = pair[1 - side].within_limit()?;
        let name = if name.kind == Quoted { name.inside() } else { name };
        let symbol = if name.text == " " { "␣" } else { name.text };
        if symbol.is_empty() {
            return Err(name.unexpected("a symbol").help(FORMS));
        }
        if symbols.iter().any(|(known, _)| known == symbol) {
            return Err(name.error(sentence!("{} has a weight already", quoted(symbol))));
        }
        let weight = weight(tokens, pair[side]).map_err(|error| error.or_help(|| FORMS.into()))?;
        symbols.push((symbol.into(), weight));
    }
    Ok((symbols, has_fractions))
}

/// Reads `a:45`, `a: 45`, `a = 45` or `(a, 45)`. A quoted side is returned with its quotes.
fn pair<'a>(tokens: &mut Tokens<'a>) -> Result<[Token<'a>; 2]> {
    let is_tuple = tokens.eat("(");
    let ends = |at: &Tokens<'_>| matches!(at.peek().kind, Separator | Open | Close);
    tokens.clone().quotation()?;
    let left = tokens
        .take_if(Quoted)
        .unwrap_or_else(|| tokens.run(|at| ends(at) || at.is(":") || at.is("=")));
    if !(tokens.eat(":") || tokens.eat("=") || (is_tuple && tokens.eat(","))) {
        let what = if number::starts_like_one(left.text) {
            "this weight has no symbol"
        } else {
            "this symbol has no weight"
        };
        return Err(left.error(what).help(FORMS));
    }
    tokens.clone().quotation()?;
    let right = tokens.take_if(Quoted).unwrap_or_else(|| tokens.run(ends));
    if is_tuple && !tokens.eat(")") {
        return Err(tokens.peek().unexpected("`)`").help(FORMS));
    }
    Ok([left, right])
}

fn weight<'a>(tokens: &Tokens<'a>, token: Token<'a>) -> Result<(i64, i64)> {
    let ratio = if let Some((over, under)) = token.text.split_once('/') {
        let whole = |text| number::integer(tokens.token(text), "a whole number");
        Some((whole(over)?, whole(under)?))
    } else {
        let decimal = number::weight(token)?.key().as_decimal();
        decimal.and_then(|decimal| {
            i64::try_from(decimal.mantissa()).ok().zip(10_i64.checked_pow(decimal.scale()))
        })
    };
    ratio
        .filter(|&(over, under)| over >= 0 && under > 0)
        .ok_or_else(|| token.unexpected("a weight of 0 or more, of up to 18 digits"))
}
