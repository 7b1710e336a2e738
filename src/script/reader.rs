//! A whole source as a stream of statements, with what only the whole file can tell: titles,
//! counts, whose form `print()` answers in, and when a queue is drained.

use std::borrow::Cow;
use std::collections::VecDeque;

use super::preamble::Preamble;
use super::{
    Command, Diagnostic, Exercise, Form, Line, Lines, Problem, Request, Scanner, Severity, Source,
    bare, parse_line, quoted,
};
use crate::limits::REPORTS;
use crate::text::counted;

/// A command with the line that it came from. Commands that a file only implies are spelled out.
#[derive(Clone, Debug)]
pub struct Statement<'a> {
    pub number: usize,
    pub text: Cow<'a, str>,
    pub command: Command,
    pub origin: Origin,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Origin {
    Script,
    Typed,
    /// A later line of a paste, undone with the one before it.
    Pasted,
}

impl<'a> Statement<'a> {
    pub fn new(number: usize, text: impl Into<Cow<'a, str>>, command: Command) -> Self {
        Self { number, text: text.into(), command, origin: Origin::Script }
    }

    pub fn caption(&self) -> Option<&str> {
        if let Command::Say(text) = &self.command { Some(text) } else { None }
    }

    /// The command word, as it was typed.
    pub fn word(&self) -> &str {
        Scanner::after_head(&self.text).head.text
    }

    pub fn line(&self) -> Line<'_> {
        Line { number: self.number, text: &self.text }
    }

    pub fn into_owned(self) -> Statement<'static> {
        Statement { text: self.text.into_owned().into(), ..self }
    }
}

/// Yields each statement, or the error in its place. Holds no more than one line at a time.
#[derive(Clone)]
pub struct Reader<'a> {
    name: &'a str,
    lines: Lines<'a>,
    /// What goes out before the next line is read.
    queued: VecDeque<Result<Statement<'a>, Box<Diagnostic>>>,
    last_number: usize,
    /// The exercise whose commands have been seen, or will be.
    exercise: Option<&'static Exercise>,
    looked_ahead: bool,
    /// A count line or header, and the operations seen since.
    announced: Option<(Line<'a>, usize)>,
    operations: usize,
    drain: Drain,
    /// Notes and warnings so far.
    pub remarks: Vec<Diagnostic>,
}

/// Whether the end of the file must drain a queue.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Drain {
    No,
    AtEnd,
    /// Nothing has been printed since the queue changed, so a closing `expect` means the drain.
    BeforeExpect,
}

impl<'a> Reader<'a> {
    pub fn new(source: &'a Source) -> Self {
        let Preamble { titles, body, is_bare_keys } = Preamble::of(&source.text);
        let mut reader = Self {
            name: &source.name,
            lines: body,
            queued: VecDeque::new(),
            last_number: 0,
            exercise: None,
            looked_ahead: false,
            announced: None,
            operations: 0,
            drain: Drain::No,
            remarks: Vec::new(),
        };
        for &title in &titles {
            let problem = Problem::new(format!("skipped {} as a title", quoted(title.text.trim())));
            reader.remark(Severity::Note, title, problem);
        }
        if is_bare_keys {
            reader.queue_bare_keys(titles.last().copied());
        }
        reader
    }

    /// Reads to the end, keeping only the first errors.
    pub fn errors(&mut self) -> Vec<Diagnostic> {
        self.filter_map(Result::err).map(|error| *error).take(REPORTS + 1).collect()
    }

    fn queue_bare_keys(&mut self, heading: Option<Line<'_>>) {
        let Some(first) = self.lines.next() else { return };
        let rest = std::mem::replace(&mut self.lines, Lines::new(""));
        match bare::read(first, &rest, heading) {
            Ok(keys) => {
                let build = (format!("build {}", keys.spelling), Command::Build(keys.items));
                for (text, command) in [build, ("print".into(), Command::Print(Form::Plain))] {
                    self.queued.push_back(Ok(Statement::new(first.number, text, command)));
                }
                if let Some((severity, line, problem)) = keys.remark {
                    self.remark(severity, line, problem);
                }
            }
            Err((line, problem)) => self.queued.push_back(self.error(line, problem)),
        }
    }

    fn error(&self, line: Line<'_>, problem: Problem) -> <Self as Iterator>::Item {
        Err(Diagnostic::new(Severity::Error, self.name, line, problem).into())
    }

    fn remark(&mut self, severity: Severity, line: Line<'_>, problem: Problem) {
        if self.remarks.len() < REPORTS {
            self.remarks.push(Diagnostic::new(severity, self.name, line, problem));
        }
    }

    /// The exercise that the file is written for, looking ahead if none has shown itself yet.
    fn file_exercise(&mut self) -> Option<&'static Exercise> {
        if self.exercise.is_none() && !std::mem::replace(&mut self.looked_ahead, true) {
            self.exercise = self.lines.clone().find_map(|line| match parse_line(line.text) {
                Ok(Command::Exercise(exercise, _)) => Some(exercise),
                _ => None,
            });
        }
        self.exercise
    }

    /// Takes the line as the count before an exercise's commands, if it is one.
    fn take_count(&mut self, line: Line<'a>) -> bool {
        let mut scanner = Scanner::new(line.text);
        scanner.trim_ending();
        let Ok(count) = scanner.rest().text.trim().parse() else { return false };
        let is_count =
            self.operations == 0 && self.announced.is_none() && self.file_exercise().is_some();
        if is_count {
            self.announced = Some((line, count));
        }
        is_count
    }

    fn check_count(&mut self) {
        let operations = std::mem::take(&mut self.operations);
        if let Some((line, count)) = self.announced.take().filter(|&(_, count)| count != operations)
        {
            let found = counted(operations, "operation");
            let problem = Problem::new(format!("the count says {count}, but the file has {found}"));
            self.remark(Severity::Warning, line, problem.help("all of them run"));
        }
    }

    fn count(&mut self, line: Line<'a>, exercise: &'static Exercise, request: &Request) {
        (self.exercise, self.last_number) = (Some(exercise), line.number);
        self.drain = if exercise.drains { Drain::BeforeExpect } else { Drain::No };
        if let Request::Announce(count) = *request {
            self.check_count();
            self.announced = Some((line, count));
        } else {
            self.operations += 1;
        }
    }

    /// Notes what a command means for the rest of the file. True if the drain must come first.
    fn track(&mut self, line: Line<'a>, command: &mut Command) -> bool {
        match command {
            Command::Exercise(exercise, request) => self.count(line, exercise, request),
            Command::Peek(form @ Form::Call) | Command::Print(form @ Form::Call) => {
                if let Some(exercise) =
                    self.file_exercise().filter(|exercise| exercise.listing.is_some())
                {
                    *form = Form::Judge(exercise);
                    self.operations += 1;
                }
            }
            Command::Say(_) => {}
            Command::Expect(_) if self.drain == Drain::BeforeExpect => {
                let is_remark = |line: Line<'_>| {
                    matches!(parse_line(line.text), Ok(Command::Say(_) | Command::Expect(_)))
                };
                self.drain = Drain::AtEnd;
                return self.lines.clone().all(is_remark);
            }
            command if command.awaits_drain() == Some(false) => self.drain = Drain::No,
            _ if self.drain == Drain::BeforeExpect => self.drain = Drain::AtEnd,
            _ => {}
        }
        false
    }

    fn implied_drain(&mut self) -> Statement<'a> {
        self.drain = Drain::No;
        Statement::new(self.last_number, "drain", Command::Drain)
    }
}

impl<'a> Iterator for Reader<'a> {
    type Item = Result<Statement<'a>, Box<Diagnostic>>;

    fn next(&mut self) -> Option<Self::Item> {
        if !self.queued.is_empty() {
            return self.queued.pop_front();
        }
        while let Some(line) = self.lines.next() {
            self.last_number = line.number;
            let mut command = match parse_line(line.text) {
                Ok(Command::Control(_)) => {
                    let head = Scanner::after_head(line.text).head;
                    let problem =
                        head.problem(format!("{} works only at the prompt", quoted(head.text)));
                    return Some(self.error(line, problem));
                }
                Ok(command) => command,
                Err(_) if self.take_count(line) => continue,
                Err(problem) => return Some(self.error(line, problem)),
            };
            let drain_first = self.track(line, &mut command);
            let statement = Statement::new(line.number, line.text, command);
            if drain_first {
                self.queued.push_back(Ok(statement));
                return Some(Ok(self.implied_drain()));
            }
            return Some(Ok(statement));
        }
        self.check_count();
        (self.drain != Drain::No).then(|| Ok(self.implied_drain()))
    }
}
