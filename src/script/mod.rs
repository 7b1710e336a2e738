//! Bytes to text to commands: the language, the exercise formats, and errors that point.

mod bare;
mod command;
mod diagnostic;
mod formats;
mod keys;
mod language;
mod number;
mod preamble;
mod reader;
mod scanner;
mod source;
mod table;
#[cfg(test)]
mod tests;

pub use command::{Assignment, Command, Control, Form, Node, Request, Target};
pub use diagnostic::{Diagnostic, Parsed, Problem, Severity, quoted};
pub use formats::{Exercise, Records};
pub use keys::unlike;
pub use language::{PRACTICE_TOPICS, SPEEDS};
pub use preamble::is_command;
pub use reader::{Reader, Statement};
pub use scanner::Scanner;
use scanner::Token;
use source::Lines;
pub use source::{Line, Source, says_something};
pub use table::{Spec, groups, lookup, parse_line, specs, suggestion};

use crate::limits::SCREEN_LINES;
use crate::text::grouped;

/// A source read to its end, for stepping through.
#[derive(Clone, Debug)]
pub struct Script {
    pub source: Source,
    pub statements: Vec<Statement<'static>>,
    pub remarks: Vec<Diagnostic>,
}

impl Script {
    /// The script, or its first syntax errors.
    pub fn parse(source: Source) -> Result<Self, Vec<Diagnostic>> {
        let mut reader = Reader::new(&source);
        let mut statements = Vec::new();
        while let Some(next) = reader.next() {
            match next {
                Ok(statement) if statements.len() < SCREEN_LINES => {
                    statements.push(statement.into_owned())
                }
                Ok(statement) => {
                    let message = format!(
                        "a script to step through has at most {} commands",
                        grouped(SCREEN_LINES)
                    );
                    let problem = Problem::new(message).help("`heapstep run` takes more");
                    return Err(vec![Diagnostic::new(
                        Severity::Error,
                        &source.name,
                        statement.line(),
                        problem,
                    )]);
                }
                Err(error) => return Err([*error].into_iter().chain(reader.errors()).collect()),
            }
        }
        let remarks = reader.remarks;
        Ok(Self { source, statements, remarks })
    }
}

/// The nodes that an answer names, as in `@4 90` or `swap 4, 9`.
pub fn parse_nodes(line: &str) -> Parsed<Vec<Node>> {
    let mut scanner = Scanner::new(line);
    scanner.eat_word("swap");
    scanner.arguments();
    let mut nodes = vec![language::node(&mut scanner)?];
    while !scanner.is_done() {
        if !(scanner.eat_word("and") || scanner.eat_word("with")) {
            nodes.push(language::node(&mut scanner)?);
        }
    }
    Ok(nodes)
}
