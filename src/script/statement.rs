//! A command, with the line that it came from.

use std::borrow::Cow;
use std::rc::Rc;

use super::{Command, Context, Diagnostic, Line, Mutation, ScriptError, Severity, Show, Tokens};
use crate::common::random::Seed;
use crate::common::settings::Settings;

/// A command with the line that it came from. Commands that a file only implies are spelled out.
#[derive(Clone, Debug)]
pub struct Statement<'a> {
    pub number: usize,
    /// The command in heapstep's own language, even if the line was pasted code.
    pub text: Cow<'a, str>,
    /// The line as written, if it differs from `text`. The command's spans count from its start.
    pub written: Option<Rc<WrittenLine>>,
    pub command: Command,
    pub origin: Origin,
    /// What was skipped in reading a typed line, to be shown while it runs.
    pub note: Option<ScriptError>,
    /// Whether the command's seed was chosen at random, because its text gives none.
    pub has_fresh_seed: bool,
}

#[derive(Debug)]
pub struct WrittenLine {
    pub text: String,
    /// The context for reading the next line.
    context: Context,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Origin {
    Script,
    Typed,
    /// A line of a paste other than the first. Undo removes it together with the line before.
    Pasted,
    /// Typed, and inserted between two lines of a script.
    Interjected,
}

impl<'a> Statement<'a> {
    pub fn new(number: usize, text: impl Into<Cow<'a, str>>, command: Command) -> Self {
        Self {
            number,
            text: text.into(),
            written: None,
            command,
            origin: Origin::Script,
            note: None,
            has_fresh_seed: false,
        }
    }

    /// The commands that a line has been read as.
    pub(super) fn of_line<'c>(
        line: Line<'a>,
        commands: &'c mut Vec<(Cow<'a, str>, Command)>,
        context: &Context,
    ) -> impl Iterator<Item = Self> + use<'a, 'c> {
        let is_verbatim = matches!(&commands[..], [(text, _)] if text == line.text);
        let written = (!is_verbatim)
            .then(|| Rc::new(WrittenLine { text: line.text.into(), context: context.clone() }));
        commands.drain(..).map(move |(text, command)| Self {
            written: written.clone(),
            ..Self::new(line.number, text, command)
        })
    }

    /// The context for reading a line that follows these statements.
    pub fn context_after(statements: &[Self], start: Settings) -> Context {
        let last = statements
            .iter()
            .enumerate()
            .rev()
            .find_map(|(nth, each)| Some((nth + 1, each.written.as_ref()?)));
        let (known, mut context) =
            last.map_or((0, Context::new(start)), |(known, line)| (known, line.context.clone()));
        statements[known..].iter().for_each(|statement| context.note(&statement.command));
        context
    }

    /// Gives a seed to a command that needs one and names none, so that it replays the same.
    pub fn fix_seed(&mut self, fresh: impl FnOnce() -> u64) {
        match &mut self.command {
            Command::Mutate(Mutation::Random { seed: seed @ None, .. }) => *seed = Some(fresh()),
            Command::Show(Show::Practice(assignment)) if assignment.seed.is_none() => {
                assignment.seed = Some(Seed::by_chance(fresh()));
            }
            _ => return,
        }
        self.has_fresh_seed = true;
    }

    pub fn is_unreadable(&self) -> bool {
        matches!(self.command, Command::Unreadable(_))
    }

    /// The statement's syntax error, with its position in `file`, if it could not be read.
    pub fn error_in(&self, file: &str) -> Option<Diagnostic> {
        let Command::Unreadable(error) = &self.command else { return None };
        Some(Diagnostic::new(Severity::Error, file, self.line(), error.clone()))
    }

    pub fn caption(&self) -> Option<&str> {
        if let Command::Show(Show::Say(text)) = &self.command { Some(text) } else { None }
    }

    /// The first line of the statement's text, without its indent.
    pub fn first_line(&self) -> &str {
        self.text.lines().next().unwrap_or_default().trim()
    }

    /// How many source lines the statement takes, which is more than one for a block such as a slide.
    pub fn height(&self) -> usize {
        self.line().text.lines().count().max(1)
    }

    /// The command word, as it was typed.
    pub fn word(&self) -> &str {
        Tokens::new(&self.text).name().text
    }

    /// The source line as it was written.
    pub fn line(&self) -> Line<'_> {
        Line {
            number: self.number,
            text: self.written.as_ref().map_or(&self.text, |line| &line.text),
        }
    }

    pub fn into_owned(self) -> Statement<'static> {
        Statement { text: self.text.into_owned().into(), ..self }
    }
}
