//! The arguments of the language's commands.

use std::cmp::Ordering;
use std::str::FromStr;

use itertools::Itertools;
use strum::VariantArray;

use super::lexer::TokenKind;
use super::list::{self, ParensMean};
use super::{
    Assignment, CallStyle, Command, Configure, Control, EditRequest, Mutation, NodeRef, Query,
    Result, Show, Target, Tokens, item, number, stars,
};
use crate::common::direction::Direction;
use crate::common::item::Item;
use crate::common::limits::{COMPARE_ITEMS, INPUT_BYTES, ITEMS, MEASURED_KEYS, PRACTICE_ITEMS};
use crate::common::named::{Named, letters, same_word};
use crate::common::sentence::{quoted, sentence};
use crate::common::settings::{Base, Changes};
use crate::common::text::series;
use crate::heap::array::{Arity, Mistake};
use crate::heap::{Kind, Operation};

pub const SPEEDS: u8 = 9;
pub const PRACTICE_TOPICS: [Operation; 6] = [
    Operation::Insert,
    Operation::Pop,
    Operation::Heapify,
    Operation::Delete,
    Operation::Sort,
    Operation::Meld,
];

/// Reads a list of items, and fails if it is empty.
pub fn items(tokens: &mut Tokens<'_>, parens: ParensMean) -> Result<Vec<Item>> {
    let items = list::read(tokens, parens)?;
    if items.is_empty() { Err(tokens.rest().unexpected("a key")) } else { Ok(items) }
}

/// The new contents of the heap. An empty list must be written `[]`, so that a typo cannot empty the heap.
pub fn contents(tokens: &mut Tokens<'_>) -> Result<Vec<Item>> {
    if tokens.is_done() {
        Err(tokens.rest().unexpected("a key"))
    } else if stars::has_star(tokens) {
        let error = tokens.rest().error("a `*` here could be a key or a pop");
        Err(error.help("write \"*\" for a key, or start with `insert` to pop at each star"))
    } else {
        list::read(tokens, ParensMean::List)
    }
}

/// The one item of `replace` or `pushpop`, where `replace(2, wash)` is a tuple.
pub fn one_item(tokens: &mut Tokens<'_>) -> Result<Item> {
    if !tokens.called {
        return item::single(tokens);
    }
    let all = tokens.rest();
    let items = items(tokens, ParensMean::Tuple)?;
    items.into_iter().exactly_one().map_err(|_| all.unexpected("one key"))
}

pub fn is_on(tokens: &mut Tokens<'_>) -> Result<bool> {
    Ok(tokens.one_of(&["on", "off"], |word| word)? == "on")
}

pub fn changes(tokens: &mut Tokens<'_>) -> Result<Changes> {
    const WORDS: [&str; 7] = ["min", "max", "base", "arity", "fifo", "nofifo", "like"];
    let mut changes = Changes::default();
    while !tokens.is_done() && !["as", "as-is"].iter().any(|word| tokens.clone().eat_word(word)) {
        let start = tokens.peek().start;
        if let Some(kind) = kind(tokens) {
            if changes.kind.replace(kind).is_some() {
                return Err(tokens.since(start).error("a heap is of one kind"));
            }
            continue;
        }
        let word = if tokens.eat_word("min-heap") {
            "min"
        } else if tokens.eat_word("max-heap") {
            "max"
        } else {
            tokens.one_of(&WORDS, |word| word).map_err(|error| {
                error.or_help(|| sentence!("or a kind: {}", series(Kind::names(), "or")))
            })?
        };
        let is_repeat = match word {
            "min" | "max" => {
                tokens.eat_word("heap");
                std::mem::replace(&mut changes.direction, Direction::named(word)).is_some()
            }
            "base" => changes.base.replace(Base::VARIANTS[tokens.whole("a base", 0, 1)?]).is_some(),
            "arity" => changes.arity.replace(arity(tokens)?).is_some(),
            "like" => changes.like.replace(tokens.choice()?).is_some(),
            _ => changes.fifo.replace(word == "fifo" && !tokens.eat_word("off")).is_some(),
        };
        if is_repeat {
            return Err(tokens.since(start).error("this setting is given twice"));
        }
    }
    Ok(changes)
}

fn kind(tokens: &mut Tokens<'_>) -> Option<Kind> {
    let kind = Kind::VARIANTS.iter().copied().find(|kind| tokens.eat_word(kind.name()))?;
    Some(match kind {
        Kind::Skew if tokens.eat_word("whole-path") => Kind::SkewWholePath,
        Kind::Fibonacci if tokens.eat_word("append") => Kind::FibonacciAppend,
        _ => kind,
    })
}

fn arity(tokens: &mut Tokens<'_>) -> Result<Arity> {
    let (least, most) = Arity::RANGE.into_inner();
    let children = tokens.whole("an arity", least.into(), most.into())?;
    Ok(u8::try_from(children).ok().and_then(Arity::new).expect("it is within the range"))
}

pub fn set(tokens: &mut Tokens<'_>) -> Result<Command> {
    if tokens.is_done() {
        return Err(tokens.rest().unexpected("a setting"));
    }
    let changes = changes(tokens)?;
    Ok(Command::Configure(Configure::Set { changes, is_as_is: tokens.eat_word("as-is") }))
}

/// The heap order implied by a command's name, such as min for `extract-min`.
pub fn claimed_end(word: &str) -> Option<Direction> {
    // `pop` and `peek` are the most frequent words and name no order, so short words skip the search.
    let word = (word.len() > 4).then(|| letters(word))?;
    let ends = [
        ("min", Direction::Min),
        ("smallest", Direction::Min),
        ("max", Direction::Max),
        ("largest", Direction::Max),
    ];
    ends.into_iter().find(|(name, _)| word.contains(name)).map(|(_, end)| end)
}

/// How the new key should compare with the old, according to a name such as `decrease-key`.
pub fn claimed_change(word: &str) -> Option<Ordering> {
    let ways = [("increase-key", Ordering::Greater), ("decrease-key", Ordering::Less)];
    ways.into_iter().find(|(name, _)| same_word(name, word)).map(|(_, way)| way)
}

pub fn insert(tokens: &mut Tokens<'_>) -> Result<Command> {
    items(tokens, ParensMean::Tuple).map(Mutation::Insert).map(Command::Mutate)
}

pub fn peek(tokens: &mut Tokens<'_>) -> Result<Command> {
    let rest = tokens.rest();
    if number::starts_like_one(rest.text) && claimed_end(tokens.head.text).is_some() {
        let message = sentence!(
            "{} takes no argument, so {} looks like its result in a log",
            quoted(tokens.head.text),
            quoted(rest.text)
        );
        return Err(rest.error(message).help(sentence!(
            "to check the result, write {} on the next line",
            quoted(&format!("expect {}", rest.text))
        )));
    }
    Ok(Command::Query(Query::Peek(form(tokens), claimed_end(tokens.head.text))))
}

/// Reads `delete`. Java's `remove()` with no argument is a pop.
pub fn delete(tokens: &mut Tokens<'_>) -> Result<Command> {
    if tokens.called && tokens.is_done() && same_word(tokens.head.text, "remove") {
        return Ok(Command::Mutate(Mutation::POP));
    }
    Ok(Command::Mutate(Mutation::Delete(node(tokens)?.into())))
}

pub fn pop(tokens: &mut Tokens<'_>) -> Result<Command> {
    let mut ends = Direction::VARIANTS.iter().copied();
    let end = claimed_end(tokens.head.text).or_else(|| {
        ends.find(|end| tokens.peek().kind == TokenKind::Name && tokens.eat_word(end.name()))
    });
    if tokens.called && !tokens.is_done() {
        let argument = tokens.rest();
        let error = argument.error("this could be a count, an index or a key");
        let text = argument.text;
        return Err(error.help(format!("write `pop {text}`, `delete @{text}` or `delete {text}`")));
    }
    let count = if tokens.is_done() { 1 } else { tokens.whole("a count", 1, ITEMS)? };
    Ok(Command::Mutate(Mutation::Pop { count, end }))
}

pub fn form(tokens: &Tokens<'_>) -> CallStyle {
    if tokens.called { CallStyle::Call } else { CallStyle::Plain }
}

pub fn node(tokens: &mut Tokens<'_>) -> Result<NodeRef> {
    if tokens.is_done() {
        return Err(tokens.rest().unexpected("a node: @INDEX, a key or a label"));
    }
    let start = tokens.peek().start;
    let target = if tokens.eat("@") {
        let index = tokens.word();
        Target::Index(index.text.parse().map_err(|_| index.unexpected("an index after @"))?)
    } else {
        Target::Name(item::read(tokens)?)
    };
    Ok(NodeRef { target, span: tokens.since(start).span(), is_argument: tokens.called })
}

pub fn update(tokens: &mut Tokens<'_>) -> Result<Command> {
    let claim = claimed_change(tokens.head.text);
    Ok(Command::Mutate(Mutation::Update(node(tokens)?.into(), item::single(tokens)?, claim)))
}

pub fn random(tokens: &mut Tokens<'_>) -> Result<Command> {
    let count = tokens.whole("a count", 1, ITEMS)?;
    Ok(Command::Mutate(Mutation::Random { count, seed: seed(tokens, "a whole number")? }))
}

pub fn seed<T: FromStr>(tokens: &mut Tokens<'_>, wanted: &str) -> Result<Option<T>> {
    if tokens.is_done() {
        return Ok(None);
    }
    tokens.one_of(&["seed"], |word| word)?;
    let seed = tokens.word();
    seed.text.parse().map(Some).map_err(|_| seed.unexpected(&format!("{wanted} as the seed")))
}

/// Takes the rest of the line as text, including any `#`, without quotes or parentheses around the whole.
pub fn text(tokens: &mut Tokens<'_>) -> String {
    if tokens.verbatim().text.starts_with('(') {
        tokens.enter(&['(']);
    }
    let whole = tokens.take_verbatim();
    let first = tokens.within(whole).peek();
    let is_quoted = first.kind == TokenKind::Quoted
        && first.text == whole.text.trim().trim_end_matches([';', ',']);
    if is_quoted { first.inside().text.trim_end() } else { whole.text.trim() }.into()
}

pub fn expect(tokens: &mut Tokens<'_>) -> Result<Command> {
    let mut after = tokens.clone();
    if after.is_glued() && after.is("(") && after.group().is_ok() && after.is(".") {
        let error = tokens.rest().error("heapstep cannot check this assertion");
        return Err(error.help("write the call, and `expect` with its result on the next line"));
    }
    Ok(Command::Query(Query::Expect(required_text(tokens, "the text to expect")?)))
}

pub fn path(tokens: &mut Tokens<'_>) -> Result<String> {
    required_text(tokens, "a file name")
}

fn required_text(tokens: &mut Tokens<'_>, wanted: &str) -> Result<String> {
    let rest = tokens.rest();
    Some(text(tokens)).filter(|text| !text.is_empty()).ok_or_else(|| rest.unexpected(wanted))
}

pub fn edit(tokens: &mut Tokens<'_>) -> Result<Command> {
    let line = tokens.optional(|tokens| tokens.whole("a line number", 1, INPUT_BYTES))?;
    let rest = tokens.take_verbatim();
    let rest = tokens.token(rest.text.trim_start());
    let text = match rest.text.trim_end() {
        "" => None,
        "\"\"" => Some(""),
        text => Some(text),
    };
    Ok(Control::Edit(EditRequest { line, text: text.map(|text| (text.into(), rest.start)) }).into())
}

pub fn speed(tokens: &mut Tokens<'_>) -> Result<Command> {
    let speed = tokens.optional(|tokens| tokens.whole("a speed", 1, SPEEDS.into()))?;
    Ok(Control::Speed(speed.map(|it| it.try_into().expect("it is at most SPEEDS"))).into())
}

pub fn quiz(tokens: &mut Tokens<'_>) -> Result<Command> {
    let on = tokens.is_done() || is_on(tokens)?;
    Ok(Command::Show(Show::Quiz(on)))
}

pub fn practice(tokens: &mut Tokens<'_>) -> Result<Command> {
    let operation = tokens.one_of(&PRACTICE_TOPICS, Operation::name)?;
    let (mut listed, start) = (tokens.clone(), tokens.peek().start);
    while !tokens.is_done() && !tokens.peek().text.eq_ignore_ascii_case("seed") {
        tokens.take();
    }
    listed.narrow(tokens.since(start));
    let items = few_items(&mut listed, PRACTICE_ITEMS)?;
    let seed = seed(tokens, "a word or a whole number")?;
    Ok(Command::Show(Show::Practice(Assignment { operation, items, seed, len: None }.into())))
}

pub fn progress(tokens: &mut Tokens<'_>) -> Result<Command> {
    let clear = tokens.optional(|tokens| tokens.one_of(&["clear"], |word| word))?;
    Ok(if clear.is_some() { Control::ClearProgress } else { Control::Progress }.into())
}

pub fn compare(tokens: &mut Tokens<'_>) -> Result<Command> {
    tokens.one_of(&[Operation::Heapify], Operation::name)?;
    let items = few_items(tokens, COMPARE_ITEMS)?;
    if items.is_empty() {
        Err(tokens.rest().unexpected("a key"))
    } else {
        Ok(Command::Query(Query::Compare(items)))
    }
}

fn few_items(tokens: &mut Tokens<'_>, most: usize) -> Result<Vec<Item>> {
    let all = tokens.rest();
    let items = list::read(tokens, ParensMean::List)?;
    if items.len() > most {
        let message = sentence!("this takes at most {} keys, and here are {}", most, items.len());
        return Err(all.error(message));
    }
    Ok(items)
}

pub fn mistake(tokens: &mut Tokens<'_>) -> Result<Command> {
    let choices: Vec<_> = Mistake::VARIANTS.iter().copied().map(Some).chain([None]).collect();
    let mistake = tokens.one_of(&choices, |mistake| mistake.map_or("none", Mistake::name))?;
    Ok(Command::Configure(Configure::Mistake(mistake)))
}

pub fn counterexample(tokens: &mut Tokens<'_>) -> Result<Command> {
    use Operation::{Delete, Heapify, Insert, Pop, Update};
    let choices = [Insert, Pop, Heapify, Delete, Update];
    let operation = tokens.optional(|tokens| tokens.one_of(&choices, Operation::name))?;
    Ok(Command::Mutate(Mutation::Counterexample(operation)))
}

pub fn cost(tokens: &mut Tokens<'_>) -> Result<Command> {
    use Operation::{Heapify, Insert, Pop, Sort};
    type OfSize = fn(Option<usize>) -> Query;
    let choices: [(&str, OfSize); 6] = [
        ("build", |keys| Query::Cost(Heapify, keys)),
        ("sort", |keys| Query::Cost(Sort, keys)),
        ("insert", |keys| Query::Cost(Insert, keys)),
        ("pop", |keys| Query::Cost(Pop, keys)),
        ("kinds", Query::CostKinds),
        ("queues", Query::CostQueues),
    ];
    let (_, query) = tokens.one_of(&choices, |choice| choice.0)?;
    let keys = tokens.optional(|tokens| tokens.whole("a number of keys", 2, MEASURED_KEYS))?;
    Ok(Command::Query(query(keys)))
}

impl From<Control> for Command {
    fn from(control: Control) -> Self {
        Self::Control(Box::new(control))
    }
}
