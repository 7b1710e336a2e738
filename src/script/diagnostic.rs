//! Errors and warnings that point at their place.

use std::fmt;
use std::ops::Range;

use annotate_snippets::{AnnotationKind, Group, Level, Renderer, Snippet};

use super::Line;
use crate::text::clip;

/// What is wrong within one line. Boxed, to keep the parsers' results small.
#[derive(Clone, Debug)]
pub struct Problem(Box<Details>);

#[derive(Clone, Debug)]
struct Details {
    /// Bytes of the line; `None` blames all of it.
    span: Option<Range<usize>>,
    message: String,
    help: Option<String>,
}

pub type Parsed<T> = Result<T, Problem>;

impl Problem {
    pub fn new(message: impl Into<String>) -> Self {
        Self(Box::new(Details { span: None, message: message.into(), help: None }))
    }

    pub fn at(mut self, span: Range<usize>) -> Self {
        self.0.span = Some(span);
        self
    }

    pub fn help(mut self, help: impl Into<String>) -> Self {
        self.0.help = Some(help.into());
        self
    }

    /// Adds help unless something more specific is there.
    pub fn or_help(mut self, help: impl FnOnce() -> String) -> Self {
        self.0.help.get_or_insert_with(help);
        self
    }

    pub fn span_in(&self, line: &str) -> Range<usize> {
        let whole = || line.len() - line.trim_start().len()..line.len();
        self.0.span.clone().filter(|span| line.get(span.clone()).is_some()).unwrap_or_else(whole)
    }
}

/// The message and the help, as one line.
impl fmt::Display for Problem {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0.message)?;
        self.0.help.iter().try_for_each(|help| write!(f, "; {help}"))
    }
}

/// Users' text as a message quotes it.
pub fn quoted(text: &str) -> String {
    format!("`{}`", clip(text, 32))
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Severity {
    Note,
    Warning,
    Error,
}

/// A problem with its file, line and column.
#[derive(Clone, Debug)]
pub struct Diagnostic {
    pub severity: Severity,
    pub problem: Problem,
    file: String,
    pub line: usize,
    column: usize,
    /// The part of the line around the problem, since a line can be megabytes long.
    excerpt: String,
    marked: Range<usize>,
}

impl Diagnostic {
    pub fn new(severity: Severity, file: &str, line: Line<'_>, problem: Problem) -> Self {
        const CONTEXT: usize = 36;
        let span = problem.span_in(line.text);
        let before = &line.text[..span.start];
        let mut excerpt = match before.char_indices().rev().nth(CONTEXT) {
            Some((start, _)) => format!("…{}", &before[start..]),
            None => before.to_owned(),
        };
        let start = excerpt.len();
        excerpt += &clip(&line.text[span.clone()], 2 * CONTEXT);
        let marked = start..excerpt.len();
        excerpt += &clip(&line.text[span.end..], CONTEXT);
        let column = before.chars().count() + 1;
        Self { severity, problem, file: file.into(), line: line.number, column, excerpt, marked }
    }

    fn place(&self) -> String {
        format!("{}:{}:{}", self.file, self.line, self.column)
    }

    pub fn one_line(&self) -> String {
        format!("{}: {}", self.place(), self.problem)
    }
}

impl fmt::Display for Diagnostic {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let level = match self.severity {
            Severity::Note => return write!(f, "note: {}", self.one_line()),
            Severity::Warning => Level::WARNING,
            Severity::Error => Level::ERROR,
        };
        let Details { message, help, .. } = &*self.problem.0;
        let caret = AnnotationKind::Primary.span(self.marked.clone());
        let report = Group::with_title(level.primary_title(format!("{}: {message}", self.place())))
            .element(Snippet::source(&self.excerpt).line_start(self.line).annotation(caret))
            .elements(help.iter().map(|help| Level::HELP.message(help)));
        f.write_str(&Renderer::plain().term_width(400).render(&[report]))
    }
}
