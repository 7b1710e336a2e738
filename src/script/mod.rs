//! Bytes to text to commands: the language, the exercise formats, and errors that point.

mod applications;
mod bare;
mod block;
mod code_blocks;
mod command;
mod declaration;
mod decode;
mod diagnostic;
mod error;
mod format_one;
pub mod formats;
mod grammar;
mod graph;
mod index_row;
mod judge_format;
mod keys;
mod language;
mod lexer;
mod lines;
mod listing;
mod literal;
mod notation;
mod number;
mod padding;
mod parse;
mod preamble;
mod presenting;
pub mod printed;
mod reader;
mod recorded;
pub mod samples;
mod scanner;
mod source;
mod spec;
mod statement;
mod table;
#[cfg(test)]
mod tests;
pub mod text_form;
mod token;
mod tokens;
mod trees;

use std::cell::LazyCell;

pub use block::{ends_block, opens_block};
pub use command::{
    Annotation, Application, Assignment, CallStyle, Command, Configure, Control, Edit,
    ExamQuestion, HighlightTarget, JudgeCommand, JudgeRequest, Mutation, NodeRef, Pace, Query,
    Queueing, Search, Show, Target, ThemeName, View, WalkOrder,
};
pub use decode::{Decoded, ReadError, read_text};
pub use diagnostic::{Diagnostic, SyntaxErrors};
pub use error::{Result, ScriptError, Severity};
use itertools::Itertools;
pub use judge_format::{JudgeFormat, Records};
pub use keys::{check_size, unlike};
pub use language::{PRACTICE_TOPICS, SPEEDS};
use lines::Lines;
pub use lines::{Line, is_blank_or_comment};
pub use listing::{CodeChoice, Cue, Language, ListedLine, Variable};
pub use literal::{ForestLiteral, HeapLiteral};
pub use notation::{Context, is_command};
use notation::{Notation, Reading};
pub use parse::{groups, lookup, parse_line, specs, suggestion};
pub use preamble::can_open_a_file;
pub use reader::Reader;
pub use recorded::{RecordedCall, RecordedStep};
pub use scanner::Scanner;
pub use source::{Source, Stamp};
pub use spec::{Spec, Takes};
pub use statement::{Origin, Statement};

use crate::common::limits::{INPUT_BYTES, SCREEN_KEYS, SCREEN_LINES};
use crate::common::sentence::sentence;
use crate::common::text::grouped;

/// A source read to its end, for stepping through.
#[derive(Clone, Debug)]
pub struct Script {
    pub source: Source,
    pub statements: Vec<Statement<'static>>,
    pub remarks: Vec<Diagnostic>,
}

impl Script {
    /// `seed` is asked for the seeds that the script leaves to chance.
    pub fn parse(
        source: Source,
        context: Context,
        seed: impl Fn() -> u64,
    ) -> Result<Self, SyntaxErrors> {
        Self::read(source, context, seed, false)
    }

    /// Keeps each line that has an error, as a command that fails. Only a limit refuses the script.
    pub fn parse_leniently(
        source: Source,
        context: Context,
        seed: impl Fn() -> u64,
    ) -> Result<Self, SyntaxErrors> {
        Self::read(source, context, seed, true)
    }

    /// Has each line that left its seed to chance keep the one that it had among the `earlier` lines.
    pub fn keep_seeds<'a>(&mut self, earlier: impl Iterator<Item = &'a Statement<'static>>) {
        let seeded = earlier.filter(|line| line.has_fresh_seed && line.origin == Origin::Script);
        let mut commands = seeded.map(|line| (&*line.text, &line.command)).into_group_map();
        for commands in commands.values_mut() {
            commands.reverse();
        }
        for line in self.statements.iter_mut().filter(|line| line.has_fresh_seed) {
            if let Some(command) = commands.get_mut(&*line.text).and_then(Vec::pop) {
                line.command = command.clone();
            }
        }
    }

    fn read(
        source: Source,
        context: Context,
        seed: impl Fn() -> u64,
        is_lenient: bool,
    ) -> Result<Self, SyntaxErrors> {
        let mut reader = Reader::new(&source, context);
        let texts = LazyCell::new(|| source.text.lines().collect_vec());
        // With one to spare for a drain. Growing would briefly hold everything twice.
        let lines = source.text.lines().take(SCREEN_LINES).count();
        let (mut statements, mut keys) = (Vec::with_capacity(lines + 1), 0);
        while let Some(next) = reader.next() {
            let mut statement = match next {
                Ok(statement) => statement,
                Err(found) if is_lenient => Statement::new(
                    found.line,
                    texts[found.line - 1],
                    Command::Unreadable(found.error),
                ),
                Err(found) => {
                    return Err(SyntaxErrors(
                        [*found].into_iter().chain(reader.errors()).collect(),
                    ));
                }
            };
            statement.fix_seed(&seed);
            keys +=
                statement.command.items().iter().map(|item| 1 + item.key().fields()).sum::<usize>();
            if statements.len() == SCREEN_LINES
                || keys > SCREEN_KEYS
                || source.text.len() > INPUT_BYTES
            {
                let (lines, keys) = (grouped(SCREEN_LINES), grouped(SCREEN_KEYS));
                let error = ScriptError::new(sentence!(
                    "a script to step through has at most {} commands, {} keys and {} MiB as UTF-8",
                    lines,
                    keys,
                    INPUT_BYTES >> 20
                ));
                let error = error.help("`heapstep run` takes more");
                let error = Diagnostic::new(Severity::Error, &source.name, statement.line(), error);
                return Err(SyntaxErrors(vec![error]));
            }
            statements.push(statement.into_owned());
        }
        let remarks = reader.remarks;
        drop(texts);
        Ok(Self { source, statements, remarks })
    }
}

/// What a line typed at the prompt comes to, in any notation. Any settings that it takes for
/// granted come first.
pub fn read_typed(line: &str, mut context: Context) -> Result<Vec<Statement<'static>>> {
    let mut notation = Notation::default();
    notation.first_list = Some("build");
    let assumed = notation.survey(&Lines::new(line), &mut context);
    let assumed = assumed.map(|settings| Statement::assuming(1, settings, &context));
    let mut reading = Reading::new(line, &mut context);
    notation.read(&mut reading)?;
    let Reading { mut commands, remarks, .. } = reading;
    for (text, _) in &mut commands {
        *text = text.trim().to_owned().into();
    }
    let remark = remarks.into_iter().max_by_key(|&(severity, _)| severity).map(|(_, error)| error);
    let statements = Statement::of_line(Line { number: 1, text: line }, commands, &context);
    Ok(assumed
        .into_iter()
        .chain(
            statements
                .map(|statement| Statement { remark: remark.clone(), ..statement.into_owned() }),
        )
        .collect())
}

/// The nodes that an answer names, as in `@4 90` or `swap 4, 9`.
pub fn parse_nodes(line: &str) -> Result<Vec<NodeRef>> {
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

/// Reads a line that must be a `practice` command.
pub fn parse_assignment(line: &str) -> Result<Assignment> {
    match parse_line(line)? {
        Command::Show(Show::Practice(assignment)) => Ok(*assignment),
        _ => Err(ScriptError::new("expected a practice problem")),
    }
}
