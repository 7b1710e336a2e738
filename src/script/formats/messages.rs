//! The message queue of HDU 1509 and ZOJ 2724: `PUT name parameter priority` and `GET`.

use compact_str::{CompactString, format_compact};

use super::record;
use crate::common::direction::Direction;
use crate::common::item::{Face, Item, Key};
use crate::common::settings::Settings;
use crate::script::lexer::Token;
use crate::script::{
    Command, JudgeFormat, JudgeRequest, Records, Result, Spec, Takes, Tokens, number,
};

pub static MESSAGES: JudgeFormat = JudgeFormat {
    name: "Message queue",
    rule: "The smallest priority goes first, and equal priorities in order of arrival (#).",
    arrange: |settings| Settings { direction: Direction::Min, fifo: true, ..settings },
    first: Direction::Min,
    reply: |message| &message.text()[..message.text().len() - message.key_text().len() - 1],
    empty: "EMPTY QUEUE!",
    drains: false,
    slot_zero: None,
    listing: None,
    records: Some(Records { face, reason }),
};

pub fn commands() -> Vec<Spec> {
    vec![
        Spec::new("PUT", "NAME PARAMETER PRIORITY", "queues a message", put)
            .takes(Takes::Keys)
            .verbatim()
            .details("A message with - for its parameter has none, and GET prints only its name."),
        Spec::new("GET", "", "prints the most urgent message and removes it", |_| {
            Ok(MESSAGES.request(JudgeRequest::Serve))
        }),
    ]
}

fn put(tokens: &mut Tokens<'_>) -> Result<Command> {
    message(record::fields(tokens)?)
}

fn message([name, parameter, priority]: [Token<'_>; 3]) -> Result<Command> {
    let name = name.within_limit()?.text;
    // The judge reads the parameter as a number, so `004` comes back as `4`.
    let parameter = match parameter.text {
        "-" => CompactString::default(),
        _ => format_compact!(" {}", number::integer(parameter, "an integer parameter")?),
    };
    let key = number::integer(priority.within_limit()?, "an integer priority")?;
    let text = format_compact!("{name}{parameter} {}", priority.text);
    let key_text = text.len() - priority.text.len()..text.len();
    let message = Item::spelled(Key::Integer(key), text, key_text, 0..name.len());
    Ok(MESSAGES.request(JudgeRequest::Enter(message)))
}

/// Reads PTA's `PUT name priority`, and returns it with its three-field spelling.
pub fn without_parameter(mut tokens: Tokens<'_>) -> Option<(String, Result<Command>)> {
    tokens.name().text.eq_ignore_ascii_case("PUT").then_some(())?;
    let [name, priority, third] = tokens.whole_as(record::fields).ok()?;
    (!priority.text.is_empty() && third.text.is_empty()).then(|| {
        let spelling = format!("PUT {} - {}", name.text, priority.text);
        (spelling, message([name, name.with_text("-"), priority]))
    })
}

fn face(message: &Item) -> Face {
    Face {
        main: format!("{} #{}", message.key_text(), message.arrival()),
        note: message.label().into(),
    }
}

fn reason(first: &Item, second: &Item) -> String {
    let order = format!("{} before {}", first.label(), second.label());
    if first.key() == second.key() {
        format!("both priority {}, so by arrival: {order}", first.key_text())
    } else {
        format!("by priority, {} < {}: {order}", first.key_text(), second.key_text())
    }
}
