//! A whole source as a stream of statements.
//!
//! Titles are skipped, the [`Dialect`] is detected, and each line then goes to [`line::read`]. A dialect
//! may imply lines of its own, such as the `print` under a list of keys. Those are statements like any
//! other, so they are traced and saved.

use std::borrow::Cow;
use std::cell::LazyCell;
use std::collections::VecDeque;
use std::mem;

use super::context::{Context, HeapUse};
use super::dialect::{self, Dialect};
use super::exercise::Exercise;
use super::form::Form;
use super::formats::homework::{self, HOMEWORK};
use super::formats::messages::{self, MESSAGES};
use super::reading::LineReader;
use super::title::Opening;
use super::{
    Command, Configure, Diagnostic, JudgeCommand, JudgeRequest, Line, Lines, Result, ScriptError,
    Severity, Source, Statement, Tokens, bare, block, graph, index_row, line, parse, title,
};
use crate::common::direction::Direction;
use crate::common::limits::{REPORTS, TITLES};
use crate::common::sentence::{quoted, sentence};

/// Iterates over a source's statements. A line with an error is yielded as a [`Command::Unreadable`].
#[derive(Clone)]
pub struct Reader<'a> {
    name: &'a str,
    lines: Lines<'a>,
    context: Context,
    /// The kind of file. `None` while every line so far has been only a caption or a setting.
    dialect: Option<Dialect>,
    /// The last title line, which serves as the heading if a column of keys follows.
    heading: Option<&'a str>,
    exercise: Exercise<'a>,
    /// Statements to yield before the next line is read.
    queued: VecDeque<Statement<'a>>,
    /// An empty buffer for a line's commands, reused so that each line need not allocate one.
    spare: Vec<(Cow<'a, str>, Command)>,
    last_number: usize,
    /// Notes and warnings so far.
    pub remarks: Vec<Diagnostic>,
}

impl<'a> Reader<'a> {
    pub fn new(source: &'a Source, context: Context) -> Self {
        let mut reader = Self {
            name: &source.name,
            lines: Lines::new(&source.text),
            context,
            dialect: None,
            heading: None,
            exercise: Exercise::default(),
            queued: VecDeque::new(),
            spare: Vec::new(),
            last_number: 0,
            remarks: Vec::new(),
        };
        if let Some(guess) = source.guess {
            let first = source.text.lines().zip(1..).find(|(text, _)| !text.is_ascii());
            let (text, number) = first.unwrap_or(("", 1));
            reader.remark(Severity::Note, Line { number, text }, ScriptError::new(guess.note()));
        }
        let titles = reader.take_titles();
        reader.lines = reader.lines.joining_blocks();
        reader.skip_titles(&titles);
        reader
    }

    /// Reads to the end, keeping only the first errors.
    pub fn errors(&mut self) -> Vec<Diagnostic> {
        let name = self.name;
        self.filter_map(|statement| statement.error_in(name)).take(REPORTS + 1).collect()
    }

    fn take_titles(&mut self) -> Vec<Line<'a>> {
        let mut titles = Vec::new();
        let is_prose = |line: Line<'_>| matches!(line.form(), Form::Prose);
        while let Some(line) = self.lines.peek().filter(|_| titles.len() < TITLES) {
            if !line.is_decoration() {
                // If only prose follows, the words are the file's content and not its title.
                if dialect::is_edges(&self.lines)
                    || (!line.text.contains(char::is_numeric)
                        && self.lines.clone().all(is_prose)
                        && !graph::is_headed(self.lines.clone()))
                {
                    break;
                }
                match title::is_next(&self.lines, &self.context) {
                    Ok(true) => titles.push(line),
                    Err(error) if self.queued.len() < TITLES => self.refuse(line, error),
                    Ok(false) | Err(_) => break,
                }
            }
            self.lines.next();
        }
        while self.lines.peek().is_some_and(Line::is_decoration) {
            self.lines.next();
        }
        titles
    }

    /// Skips each title with a note, or refuses one that could be a setting or keys for the lesson below.
    fn skip_titles(&mut self, titles: &[Line<'a>]) {
        let Some(last) = titles.last() else { return };
        self.heading = Some(last.text);
        let ahead = self.clone();
        let opening = LazyCell::new(|| ahead.opening());
        for &title in titles {
            if let Some(error) = title::conflict(title, titles, &opening) {
                self.refuse(title, error);
            } else {
                let note = sentence!("skipped {} as a title", quoted(title.text.trim()));
                self.remark(Severity::Note, title, ScriptError::new(note));
            }
        }
        self.queued.make_contiguous().sort_by_key(|statement| statement.number);
    }

    fn opening(mut self) -> Opening {
        let first = self.next().map(|statement| statement.command);
        while self.context.usage < HeapUse::Ordered && self.next().is_some() {}
        let is_only_keys = self.dialect == Some(Dialect::Keys { is_alone: true });
        Opening { settings: self.context.settings, first, is_only_keys }
    }

    fn refuse(&mut self, line: Line<'a>, error: ScriptError) {
        self.queued.push_back(Statement::new(line.number, line.text, Command::Unreadable(error)));
    }

    fn remark(&mut self, severity: Severity, line: Line<'_>, error: ScriptError) {
        if self.remarks.len() < REPORTS {
            self.remarks.push(Diagnostic::new(severity, self.name, line, error));
        }
    }

    /// Reads the next line, or all the lines that the dialect takes as one. False at the end.
    fn advance(&mut self) -> bool {
        let dialect = self.dialect.unwrap_or_else(|| Dialect::of(&self.lines));
        let is_opening = self.dialect.is_none();
        let line = match dialect {
            Dialect::Keys { .. } if is_opening => {
                // The values under a row of indices may be labelled `A[i]`, as code would be.
                let indices = self.lines.peek().filter(|top| index_row::is_named(top.text));
                self.lines.take_through(|line, below| {
                    indices.is_none_or(|top| top.number != line.number)
                        && below.peek().is_none_or(Line::is_worded)
                })
            }
            Dialect::Edges if is_opening => {
                self.lines.take_through(|_, below| below.peek().is_none_or(dialect::ends_edges))
            }
            _ => dialect::next_line(&mut self.lines),
        };
        let Some(line) = line else { return false };
        self.last_number = line.number;
        let read = if is_opening { self.open(dialect, line) } else { self.read(dialect, line) };
        if let Err(error) = read {
            self.refuse(line, error);
        }
        let has_begun =
            dialect != Dialect::Script || self.queued.iter().any(|it| !it.command.is_preparation());
        if is_opening && has_begun {
            self.dialect = Some(dialect);
        }
        true
    }

    /// Reads the line at which the dialect was detected.
    fn open(&mut self, dialect: Dialect, line: Line<'a>) -> Result<()> {
        let mut reading = LineReader::new(line.text, &self.context);
        match dialect {
            Dialect::Keys { is_alone } => {
                bare::read(&mut reading, is_alone, self.heading)?;
                if is_alone {
                    reading.plain("print");
                }
            }
            Dialect::Edges => {
                let graph = graph::read(&mut reading.line, line.text, false)?;
                reading.notes.append(&mut reading.line.notes);
                let note = "these lines are a graph's edges, for `dijkstra` or `prim` to search";
                reading.notes.push(ScriptError::new(note));
                reading.push(
                    format!("graph\n{}\nend", line.text),
                    Command::Configure(Configure::Graph(graph.into())),
                );
            }
            Dialect::Counted { is_min } => {
                reading.notes.push(ScriptError::new("skipped the count of the commands below"));
                if is_min && !self.context.is_chosen {
                    reading.require_order(Direction::Min, reading.line.rest())?;
                }
            }
            Dialect::Exercise { judge, count } => {
                self.exercise.announce(judge, count.map(|count| (line, count)));
                let first = if count.is_some() { self.lines.peek() } else { Some(line) };
                if judge == &HOMEWORK && first.is_some_and(|it| homework::is_question(it.text)) {
                    self.imply_header(line.number, count);
                }
                return if count.is_some() { Ok(()) } else { self.read(dialect, line) };
            }
            Dialect::ShortMessages { count } => {
                self.exercise.announce(&MESSAGES, Some((line, count)));
            }
            Dialect::Script | Dialect::Stars => return self.read(dialect, line),
        }
        for note in reading.notes {
            self.remark(Severity::Note, line, note);
        }
        self.context = reading.context;
        let implied = reading
            .commands
            .into_iter()
            .map(|(text, command)| Statement::new(line.number, text, command));
        self.queued.extend(implied);
        Ok(())
    }

    /// Adds the homework's missing header. Without it, a query before the first `addItem` would not be
    /// answered in the homework's format.
    fn imply_header(&mut self, number: usize, count: Option<usize>) {
        let is_call =
            |line: &Line<'_>| parse::spec_of(line.text).is_some_and(|spec| !spec.verbatim);
        let count = count.unwrap_or_else(|| 1 + self.lines.clone().filter(is_call).count());
        let header = HOMEWORK.request(JudgeRequest::Announce(count));
        self.context.note(&header);
        self.queued.push_back(Statement::new(number, format!("OPERATION_COUNT={count}"), header));
    }

    fn read(&mut self, dialect: Dialect, line: Line<'a>) -> Result<()> {
        let mut reading = LineReader::new(line.text, &self.context);
        mem::swap(&mut reading.commands, &mut self.spare);
        let is_short = matches!(dialect, Dialect::ShortMessages { .. });
        match is_short.then(|| messages::without_parameter(reading.line.clone())).flatten() {
            Some((spelling, message)) => reading.push(spelling, message?),
            None if dialect == Dialect::Stars => {
                line::read_stars(&reading.line.clone(), &mut reading)?;
            }
            // Some judges' input files end with a line that says `end`.
            None if block::is_end(line.text)
                && self.dialect.is_some()
                && self.lines.peek().is_none() => {}
            None => line::read(&mut reading)?,
        }
        if let Some((text, _)) =
            reading.commands.iter().find(|(_, it)| matches!(it, Command::Control(_)))
        {
            let word = quoted(Tokens::new(text).name().text);
            return Err(Tokens::new(line.text)
                .name()
                .error(sentence!("{} works only at the prompt", word)));
        }
        self.spare = reading.commands;
        for note in reading.notes {
            self.remark(Severity::Note, line, note);
        }
        // A line with no command is not saved, so it must not change the context, or the saved
        // script would be read differently.
        if !self.spare.is_empty() {
            self.context = reading.context;
        }
        for statement in Statement::of_line(line, &mut self.spare, &self.context) {
            if self.exercise.follow(line, &statement, &self.lines) {
                self.queued.push_back(implied_drain(line.number));
            }
            self.queued.push_back(statement);
        }
        Ok(())
    }
}

fn implied_drain(number: usize) -> Statement<'static> {
    Statement::new(number, "drain", Command::Judge(JudgeCommand::Drain))
}

impl<'a> Iterator for Reader<'a> {
    type Item = Statement<'a>;

    fn next(&mut self) -> Option<Self::Item> {
        while self.queued.is_empty() {
            let has_ended = !self.advance();
            let is_drained = has_ended && self.exercise.finish();
            while let Some((line, warning)) = self.exercise.warnings.pop() {
                self.remark(Severity::Warning, line, warning);
            }
            if has_ended {
                return is_drained.then(|| implied_drain(self.last_number));
            }
        }
        self.queued.pop_front()
    }
}
