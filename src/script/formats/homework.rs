//! The max priority queue homework: `OPERATION_COUNT=N`, then calls such as `addItem(20)`.

use std::fmt::{Display, Write};

use crate::common::direction::Direction;
use crate::common::item::{Item, Key};
use crate::common::named::same_word;
use crate::common::sentence::{quoted, sentence};
use crate::common::settings::{Base, Settings};
use crate::heap::Kind;
use crate::heap::array::{Arity, Library};
use crate::script::{
    Command, JudgeFormat, JudgeRequest, Query, Result, Spec, Takes, Tokens, item, number,
};

pub static HOMEWORK: JudgeFormat = JudgeFormat {
    name: "Max priority queue",
    rule: "It is a max-heap from index 1, and slot 0 holds an unused X.",
    // The judge compares whole arrays, so every setting is fixed.
    arrange: |_| Settings {
        kind: Kind::Binary,
        direction: Direction::Max,
        base: Base::One,
        arity: Arity::BINARY,
        fifo: false,
        like: Library::Textbook,
    },
    first: Direction::Max,
    reply: Item::text,
    empty: "QUEUE_IS_EMPTY",
    drains: false,
    slot_zero: Some("X"),
    listing: Some(listing),
    records: None,
};

pub fn commands() -> Vec<Spec> {
    vec![
        Spec::new("addItem", "(KEY)", "inserts a number", |tokens| {
            Ok(HOMEWORK.request(JudgeRequest::Enter(number(tokens)?)))
        })
        .takes(Takes::Keys),
        Spec::new("removeItem", "()", "prints the largest and removes it", |_| {
            Ok(HOMEWORK.request(JudgeRequest::Serve))
        }),
        Spec::new("getSize", "()", "prints the number of items", |_| {
            Ok(Command::Query(Query::Size))
        }),
        Spec::new("isEmpty", "()", "prints true or false", |_| Ok(Command::Query(Query::IsEmpty))),
        Spec::new("OPERATION_COUNT", "=N", "says how many calls follow", |tokens| {
            Ok(HOMEWORK.request(JudgeRequest::Announce(tokens.whole(
                "a count",
                0,
                1_000_000_000,
            )?)))
        }),
    ]
}

/// Whether the line is one of the homework's read-only calls, which ordinary scripts may use too.
pub fn is_question(line: &str) -> bool {
    let mut tokens = Tokens::new(line);
    let name = tokens.name().text;
    let is_called = tokens.eat("(") && tokens.eat(")");
    let is_among = |names: [&str; 2]| names.iter().any(|known| same_word(known, name));
    tokens.is_done()
        && (is_among(["getSize", "isEmpty"]) || (is_called && is_among(["peek", "print"])))
}

fn number(tokens: &mut Tokens<'_>) -> Result<Item> {
    let written = tokens.rest();
    let item = item::single(tokens)?;
    match *item.key() {
        // The judge parses the number, so `+7` or `007` is printed as `7`.
        Key::Integer(key)
            if item.label().is_empty() && item.text().starts_with(['0', '+', '-']) =>
        {
            let plain = Item::from(key);
            let note = || written.error(sentence!("{} is read as {}", quoted(item.text()), key));
            tokens.notes.extend((plain.text() != item.text()).then(note));
            Ok(plain)
        }
        _ if item.key().is_number() => Ok(item),
        _ => number::alone(written, "a number"),
    }
}

pub fn listing(items: &[impl Display]) -> String {
    let mut text = format!("{{ size: {}, elements: [X", items.len());
    for item in items {
        let _ = write!(text, ", {item}");
    }
    text + "] }"
}
