//! Collects the commands that one line is read as.

use std::borrow::Cow;

use super::context::{Context, HeapUse};
use super::declaration::DeclaredList;
use super::lexer::{Token, is_quote};
use super::parse::{parse_line, read_as};
use super::{Command, Configure, Result, ScriptError, Spec, Tokens, lookup, setting_words};
use crate::common::direction::Direction;
use crate::common::named::Named;
use crate::common::sentence::{quoted, sentence};
use crate::common::settings::Changes;
use crate::heap::Kind;

pub struct LineReader<'a> {
    /// The whole line. All spans count from its start.
    pub line: Tokens<'a>,
    /// The context for the next line, updated as commands are added.
    pub context: Context,
    /// The commands read so far, each with its heapstep spelling, which is what is traced and saved.
    pub commands: Vec<(Cow<'a, str>, Command)>,
    /// Notes to the user about input that was skipped.
    pub notes: Vec<ScriptError>,
}

impl<'a> LineReader<'a> {
    pub fn new(line: &'a str, context: &Context) -> Self {
        let (commands, notes) = Default::default();
        Self { line: Tokens::new(line), context: context.clone(), commands, notes }
    }

    pub fn push(&mut self, spelling: impl Into<Cow<'a, str>>, command: Command) {
        self.context.note(&command);
        self.commands.push((spelling.into(), command));
    }

    /// Reads the tokens that follow a command's word.
    pub fn command(
        &mut self,
        spelling: &'a str,
        spec: &Spec,
        tokens: &mut Tokens<'a>,
    ) -> Result<()> {
        self.push(spelling, read_as(spec, tokens)?);
        self.notes.append(&mut tokens.notes);
        Ok(())
    }

    /// Reads a part of the line as the arguments of the command `word`.
    pub fn apply(&mut self, word: &str, arguments: Token<'a>) -> Result<()> {
        let spec = lookup(word).expect("an importer names only commands of the table");
        let mut tokens = self.line.within(arguments);
        let command = tokens.whole_as(spec.parse)?;
        self.notes.append(&mut tokens.notes);
        // A list may go on over several lines, but its command is saved on one.
        let lines = arguments.text.lines().map(|line| Tokens::new(line).rest().text);
        let joint = if arguments.text.contains(',') { ", " } else { " " };
        let joined = lines.filter(|line| !line.is_empty()).collect::<Vec<_>>().join(joint);
        self.push(format!("{word} {joined}"), command);
        Ok(())
    }

    /// Adds the command `word`, which takes no arguments.
    pub fn plain(&mut self, word: &'static str) {
        self.push(word, parse_line(word).expect("an importer names only commands of the table"));
    }

    /// Passes a declared list to the command `word`, and records its variable as the heap's name.
    pub fn declare(&mut self, word: &str, declared: DeclaredList<'a>) -> Result<()> {
        let program = &self.context.program;
        let is_elsewhere = program.receiver.is_some()
            && !program.is_list
            && !declared.variable.is_some_and(|name| program.is_receiver(name.text));
        if is_elsewhere || (declared.variable.is_none() && self.context.usage == HeapUse::Ordered) {
            let error = declared
                .list
                .error("this list could be new contents for the heap, or something else");
            return Err(error.help("write `load` before it, or leave it out"));
        }
        declared.refuse_octal(&self.line)?;
        // The list replaces the contents, so earlier uses of the heap no longer fix its order.
        self.context.usage = HeapUse::Untouched;
        self.heed_name(declared.title)?;
        // Bare names in a list are keys, unless a library or a quoted string shows that they are variables.
        let has_strings = declared.variable.is_some() && declared.list.text.contains(is_quote);
        self.line.is_code = has_strings || self.context.program.library.is_some();
        let is_empty = declared.list.text == "()";
        if is_empty {
            self.plain("load []");
        } else {
            self.apply(word, declared.list)?;
        }
        self.line.is_code = false;
        self.notes.extend(declared.note());
        let program = self.context.program_mut();
        program.receiver = declared.variable.map(|name| name.text.into());
        program.is_typed = declared.is_typed();
        (program.is_list, program.is_reversed) = (true, None);
        Ok(())
    }

    /// A name such as `minHeap` says which order the heap has, unless a library does.
    pub fn heed_name(&mut self, name: Token<'a>) -> Result<()> {
        match setting_words::orders(name.text)[..] {
            [order] if self.context.program.library.is_none() => self.require_order(order, name),
            _ => Ok(()),
        }
    }

    pub fn require_order(&mut self, order: Direction, cause: Token<'_>) -> Result<()> {
        self.require(Changes { direction: Some(order), ..Changes::default() }, cause)
    }

    /// Applies the settings that `cause` assumes, from this line on. If the user has chosen settings, or
    /// earlier lines have relied on them, nothing changes and a conflicting order is an error.
    pub fn require(&mut self, changes: Changes, cause: Token<'_>) -> Result<()> {
        let Context { settings: Some(settings), is_chosen, usage, .. } = self.context else {
            return Ok(());
        };
        if !is_chosen && usage < HeapUse::Ordered {
            if settings.with(changes).ok() != Some(settings) {
                let is_as_is = usage == HeapUse::Unordered;
                let spelling = format!("set {changes}{}", if is_as_is { " as-is" } else { "" });
                self.push(spelling, Command::Configure(Configure::Set { changes, is_as_is }));
                self.context.is_chosen = false;
            }
            return Ok(());
        }
        match changes.direction {
            Some(order) if order != settings.direction && settings.kind != Kind::MinMax => {
                let message = sentence!(
                    "{} is for a {}-heap, and here is {}",
                    quoted(cause.text),
                    order.name(),
                    settings.a_title()
                );
                Err(cause.error(message).help(sentence!("start with `new {}`", order.name())))
            }
            _ => Ok(()),
        }
    }
}
