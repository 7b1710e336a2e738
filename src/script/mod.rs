//! Bytes to text to commands: the language, the exercise formats, and errors with their positions.

mod applications;
mod bare;
mod block;
mod code;
mod code_blocks;
mod command;
mod command_facts;
mod context;
mod declaration;
mod decode;
mod diagnostic;
mod dialect;
mod error;
mod exercise;
mod form;
pub mod formats;
mod graph;
mod help_topic;
mod index_row;
mod item;
mod judge_format;
mod language;
mod lexer;
mod libraries;
mod line;
mod lines;
mod list;
mod listing;
mod literal;
pub mod looking;
mod mix;
mod node;
mod number;
mod padding;
mod parse;
mod presenting;
pub mod printed;
mod reader;
mod reading;
mod recorded;
pub mod samples;
mod semicolon;
mod setting_words;
mod source;
mod spec;
mod stars;
mod statement;
mod symbols;
mod syntax;
mod table;
#[cfg(test)]
mod tests;
pub mod text_form;
mod title;
#[cfg(test)]
mod title_tests;
mod tokens;
mod trees;

pub use block::{BlockPart, block_parts, ends_block, interrupts_block, opens_block};
pub use command::{
    Annotation, Application, Assignment, CallStyle, Command, Configure, Control, EditRequest,
    ExamQuestion, HighlightTarget, JudgeCommand, JudgeRequest, Mix, Mutation, Pace, Query,
    Queueing, Search, Show, ThemeName, View,
};
pub use context::Context;
pub use decode::{Decoded, ReadError, read_text};
pub use diagnostic::{Diagnostic, SyntaxErrors};
pub use error::{Result, ScriptError, Severity};
pub use help_topic::HelpTopic;
use itertools::Itertools;
pub use judge_format::{JudgeFormat, Records};
pub use language::{PRACTICE_TOPICS, SPEEDS};
use lines::Lines;
pub use lines::{Line, is_blank_or_comment};
pub use list::{check_size, unlike};
pub use listing::{CodeChoice, Cue, Language, ListedLine, Variable};
pub use literal::{ForestLiteral, HeapLiteral};
pub use node::{NodeRef, Target};
#[cfg(test)]
pub use parse::groups;
pub use parse::{groups_under, parse_line, specs, suggestion, typed_spec, typed_spec_of};
use parse::{lookup, spec_of};
pub use reader::Reader;
pub use recorded::{RecordedCall, RecordedStep};
pub use source::{Source, Stamp};
pub use spec::{Spec, Takes};
pub use statement::{Origin, Statement};
use tokens::Tokens;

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
    /// `seed` supplies a seed for each command that needs one and names none.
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

    /// Gives each line without an explicit seed the seed it had in `earlier`, so that an edit keeps its keys.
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
        // Growing the vector would briefly double its memory. The extra place is for an implied `drain`.
        let lines = source.text.lines().take(SCREEN_LINES).count();
        let (mut statements, mut keys) = (Vec::with_capacity(lines + 1), 0);
        while let Some(mut statement) = reader.next() {
            if let Some(error) = statement.error_in(&source.name).filter(|_| !is_lenient) {
                return Err(SyntaxErrors([error].into_iter().chain(reader.errors()).collect()));
            }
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
        Ok(Self { source, statements, remarks })
    }
}

/// The statements that a line typed at the prompt is read as.
pub fn read_typed(line: &str, context: &Context) -> Result<Vec<Statement<'static>>> {
    if let Some(spec) = typed_spec_of(line).filter(|spec| spec.is_unknown_to_files) {
        let mut tokens = Tokens::new(line);
        tokens.head = tokens.name();
        return Ok(vec![Statement::new(1, line.to_owned(), parse::read_as(spec, &mut tokens)?)]);
    }
    if let Some(mix) = Mix::read(line)? {
        return Ok(vec![Statement::new(1, line.to_owned(), Control::Practice(mix).into())]);
    }
    let mut reading = reading::LineReader::new(line, context);
    line::read(&mut reading)?;
    for (text, _) in &mut reading.commands {
        *text = text.trim().to_owned().into();
    }
    let (line, note) = (Line { number: 1, text: line }, reading.notes.pop());
    let statements = Statement::of_line(line, &mut reading.commands, &reading.context);
    Ok(statements
        .map(|statement| Statement { note: note.clone(), ..statement.into_owned() })
        .collect())
}

/// Whether the line tells the heap to do something, in the language or in a program's words.
pub fn is_command(line: &str) -> bool {
    Line { number: 1, text: line }.is_command()
}

/// The nodes that an answer names, as in `@4 90` or `swap 4, 9`.
pub fn parse_nodes(line: &str) -> Result<Vec<NodeRef>> {
    let mut tokens = Tokens::new(line);
    tokens.eat_word("swap");
    parse::enter_arguments(&mut tokens);
    let mut nodes = vec![language::node(&mut tokens)?];
    while !tokens.is_done() {
        if !(tokens.eat_word("and") || tokens.eat_word("with")) {
            nodes.push(language::node(&mut tokens)?);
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
