//! The message queue of HDU 1509 and ZOJ 2724: `PUT name parameter priority` and `GET`.

use compact_str::format_compact;

use super::{Exercise, Records, record};
use crate::item::{Face, Item, Key};
use crate::script::{Command, Parsed, Request, Scanner, Spec, number};
use crate::settings::{Direction, Settings};

pub static MESSAGES: Exercise = Exercise {
    name: "Message queue",
    rule: "The smallest priority goes first, and equal priorities in order of arrival (#).",
    commands: &[
        Spec::new("PUT", "NAME PARAMETER PRIORITY", "queues a message", put).verbatim(),
        Spec::new("GET", "", "prints the most urgent message and removes it", |_| {
            Ok(Command::Exercise(&MESSAGES, Request::Serve { aloud: true }))
        }),
    ],
    arrange: |settings| Settings { direction: Direction::Min, fifo: true, ..settings },
    reply: |message| &message.text()[..message.text().len() - message.key_text().len() - 1],
    empty: "EMPTY QUEUE!",
    drains: false,
    slot_zero: None,
    listing: None,
    records: Some(Records { face, reason }),
};

fn put(scanner: &mut Scanner<'_>) -> Parsed<Command> {
    let line = scanner.line();
    record(scanner, |[name, parameter, priority]| {
        name.within_limit()?;
        let value = number::integer(parameter, "an integer parameter")?;
        let key = Key::Integer(number::integer(priority, "an integer priority")?);
        let typed = &line[name.start..priority.span().end];
        let is_tidy = typed.len()
            == name.text.len() + parameter.text.len() + priority.text.len() + 2
            && [name, parameter].iter().all(|field| line.as_bytes()[field.span().end] == b' ')
            && matches!(
                parameter.text.as_bytes(),
                [b'1'..=b'9', .., b'0'..=b'9'] | [b'-', b'1'..=b'9', ..] | [b'0'..=b'9']
            );
        // The judge reads the parameter as a number, so `004` comes back as `4`.
        let text = if is_tidy {
            typed.into()
        } else {
            format_compact!("{} {value} {}", name.text, priority.text)
        };
        let key_text = text.len() - priority.text.len()..text.len();
        Ok(Command::Exercise(
            &MESSAGES,
            Request::Enter(Item::spelled(key, text, key_text, 0..name.text.len())),
        ))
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
