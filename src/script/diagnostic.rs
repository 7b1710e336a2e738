//! Errors and warnings that point at their place.

use std::fmt;
use std::ops::Range;

use annotate_snippets::{Annotation, AnnotationKind, Group, Level, Padding, Renderer, Snippet};
use itertools::Itertools;
use thiserror::Error;

use super::{Line, ScriptError, Severity};
use crate::common::cells::clip;
use crate::common::limits::REPORTS;
use crate::common::named::Named;
use crate::common::sentence::{Sentence, sentence};

/// A problem with its file, line and column.
#[derive(Clone, Debug)]
pub struct Diagnostic {
    pub severity: Severity,
    pub error: ScriptError,
    file: String,
    pub line: usize,
    column: usize,
    /// The part of the line around the problem, since a line can be megabytes long.
    excerpt: String,
    marked: Range<usize>,
}

impl Diagnostic {
    pub fn new(severity: Severity, file: &str, line: Line<'_>, error: ScriptError) -> Self {
        const CONTEXT: usize = 36;
        let (line, error) = line.holding(error);
        let span = error.span_in(line.text);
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
        Self { severity, error, file: file.into(), line: line.number, column, excerpt, marked }
    }

    fn place(&self) -> String {
        format!("{}:{}:{}", self.file, self.line, self.column)
    }

    /// The report's first line, such as `error: a.heap:3:8: expected a key`.
    pub fn heading(&self) -> Sentence {
        sentence!("{}: {}", self.severity.name(), self.in_brief())
    }

    pub fn help(&self) -> Option<&Sentence> {
        self.error.advice()
    }

    /// The line with a caret under the fault.
    pub fn snippet(&self) -> String {
        let group = Group::with_level(Level::ERROR).element(self.annotated());
        render(group.elements(self.help().map(|_| Padding)))
    }

    fn annotated(&self) -> Snippet<'_, Annotation<'_>> {
        let caret = AnnotationKind::Primary.span(self.marked.clone());
        Snippet::source(&self.excerpt).line_start(self.line).annotation(caret)
    }

    /// The error's position and message, without the help text.
    pub fn in_brief(&self) -> Sentence {
        sentence!("{}: {}", self.place(), self.error.message())
    }

    pub fn one_line(&self) -> Sentence {
        sentence!("{}: {}", self.place(), self.error.sentence())
    }
}

impl fmt::Display for Diagnostic {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let level = match self.severity {
            Severity::Note => return write!(f, "note: {}", self.one_line()),
            Severity::Warning => Level::WARNING,
            Severity::Error => Level::ERROR,
        };
        let (message, help) = (self.error.message(), self.help());
        let report = Group::with_title(level.primary_title(format!("{}: {message}", self.place())))
            .element(self.annotated())
            .elements(help.map(|help| Level::HELP.message(help.to_string())));
        f.write_str(&render(report))
    }
}

fn render(group: Group<'_>) -> String {
    Renderer::plain().term_width(400).render(&[group])
}

/// A script's first syntax errors. There is at least one.
#[derive(Debug, Error)]
pub struct SyntaxErrors(pub Vec<Diagnostic>);

impl SyntaxErrors {
    pub fn shown(&self) -> impl Iterator<Item = &Diagnostic> {
        self.0.iter().take(REPORTS)
    }

    /// The line to print after the shown errors, if there were more than `REPORTS`.
    pub fn overflow(&self) -> Option<String> {
        (self.0.len() > REPORTS).then(|| format!("error: stopped after {REPORTS} errors"))
    }
}

impl fmt::Display for SyntaxErrors {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let reports = self.shown().map(Diagnostic::to_string).chain(self.overflow());
        write!(f, "{}", reports.format("\n\n"))
    }
}
