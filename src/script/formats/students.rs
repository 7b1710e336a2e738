//! The "Java Priority Queue" exercise: a count, then `ENTER name cgpa id` and `SERVED`.

use compact_str::format_compact;

use super::record;
use crate::common::direction::Direction;
use crate::common::item::{Face, Item, Key};
use crate::common::settings::Settings;
use crate::script::{
    Command, JudgeCommand, JudgeFormat, JudgeRequest, Records, Result, Spec, Takes, Tokens, number,
};

pub static STUDENTS: JudgeFormat = JudgeFormat {
    name: "Student queue",
    rule: "The highest CGPA goes first, then the name (A to Z, capitals first), then the smallest \
           id.",
    arrange: |settings| Settings { direction: Direction::Min, ..settings },
    first: Direction::Max,
    reply: Item::label,
    empty: "EMPTY",
    drains: true,
    slot_zero: None,
    listing: None,
    records: Some(Records { face, reason }),
};

pub fn commands() -> Vec<Spec> {
    vec![
        Spec::new("ENTER", "NAME CGPA ID", "queues a student", enter).takes(Takes::Keys).verbatim(),
        Spec::new("SERVED", "", "removes the first student, silently", |_| {
            Ok(STUDENTS.request(JudgeRequest::ServeSilently))
        }),
        Spec::new("drain", "[off]", "serves everyone, printing the names", |tokens| {
            let is_off = tokens.eat_word("off");
            Ok(Command::Judge(if is_off { JudgeCommand::KeepQueue } else { JudgeCommand::Drain }))
        })
        .details(
            "A file of ENTER and SERVED lines is drained at its end, unless it says drain off.",
        ),
    ]
}

fn enter(tokens: &mut Tokens<'_>) -> Result<Command> {
    let [name, cgpa, id] = record::fields(tokens)?;
    let name = name.within_limit()?.text;
    let cgpa = number::alone(cgpa, "a CGPA such as 3.75")?;
    let id = number::integer(id, "an integer id")?;
    // With the CGPA negated, all three fields ascend and the queue is a plain min-heap.
    let negated = -cgpa.key().as_decimal().expect("a CGPA is a finite number");
    let key = Key::Tuple([Key::Decimal(negated), Key::Word(name.into()), Key::Integer(id)].into());
    let key_text = name.len() + 1..name.len() + 1 + cgpa.text().len();
    let student =
        Item::spelled(key, format_compact!("{name} {cgpa} {id}"), key_text, 0..name.len());
    Ok(STUDENTS.request(JudgeRequest::Enter(student)))
}

/// The fields of a student's key: the negated CGPA, the name and the id.
fn fields(student: &Item) -> &[Key] {
    if let Key::Tuple(fields) = student.key() { fields } else { &[] }
}

fn id(student: &Item) -> String {
    fields(student).last().map(Key::to_string).unwrap_or_default()
}

fn face(student: &Item) -> Face {
    Face {
        main: format!("{} {}", student.key_text(), student.label()),
        note: format!("id {}", id(student)),
    }
}

fn reason(first: &Item, second: &Item) -> String {
    let (grade, name) = (first.key_text(), first.label());
    if fields(first).first() != fields(second).first() {
        format!("by CGPA, {grade} > {}: {name} before {}", second.key_text(), second.label())
    } else if name != second.label() {
        format!("both {grade}, so by name: {name} before {}", second.label())
    } else if id(first) != id(second) {
        format!("both {grade} and both {name}, so by id: {} before {}", id(first), id(second))
    } else {
        "CGPA, name and id are all equal".into()
    }
}
