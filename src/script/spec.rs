//! What a row of the table of commands holds.

use super::{Command, Result, Tokens};

type Parser = fn(&mut Tokens<'_>) -> Result<Command>;

#[derive(Debug)]
pub struct Spec {
    pub name: &'static str,
    /// The arguments, as help shows them.
    usage: &'static str,
    pub takes: Takes,
    /// The keywords among the command's arguments, which are the lower-case words of `usage`.
    pub words: &'static [&'static str],
    pub summary: &'static str,
    /// The longer description that `help NAME` shows.
    pub details: &'static str,
    pub synonyms: Vec<&'static str>,
    /// Whether `parse` gets the rest of the line untouched, comment and parentheses included.
    pub(super) verbatim: bool,
    /// Whether only the prompt knows the command. In a file its word may be a key or start a title.
    pub(super) is_unknown_to_files: bool,
    pub(super) parse: Parser,
}

/// What a command's arguments are, for the reader and for the prompt's help.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Takes {
    Other,
    Keys,
    /// Free text, up to the end of the line.
    Text,
    Nodes,
    Settings,
    Command,
    File,
    FileOrSample,
}

impl Spec {
    pub fn new(
        name: &'static str,
        usage: &'static str,
        summary: &'static str,
        parse: Parser,
    ) -> Self {
        let words =
            usage.split([' ', '|', '[', ']']).filter(|word| word.starts_with(char::is_lowercase));
        Self {
            name,
            usage,
            takes: Takes::Other,
            // Leaking is harmless: the table is built once and lasts as long as the program.
            words: words.collect::<Vec<_>>().leak(),
            summary,
            details: "",
            synonyms: Vec::new(),
            verbatim: false,
            is_unknown_to_files: false,
            parse,
        }
    }

    /// Adds the command's synonyms, given as one string with spaces between them.
    pub fn also(self, synonyms: &'static str) -> Self {
        Self { synonyms: synonyms.split(' ').collect(), ..self }
    }

    pub fn takes(self, takes: Takes) -> Self {
        Self { takes, ..self }
    }

    pub fn details(self, details: &'static str) -> Self {
        Self { details, ..self }
    }

    pub fn verbatim(self) -> Self {
        Self { verbatim: true, ..self }
    }

    /// Marks a new command as prompt-only, so that its word cannot change what an existing file means.
    pub fn unknown_to_files(self) -> Self {
        Self { is_unknown_to_files: true, ..self }
    }

    /// The command with its arguments as help shows it, such as `insert ITEM…` or `addItem(KEY)`.
    pub fn synopsis(&self) -> String {
        let gap =
            if self.usage.is_empty() || self.usage.starts_with(['(', '=']) { "" } else { " " };
        format!("{}{gap}{}", self.name, self.usage)
    }

    pub fn spellings(&self) -> impl Iterator<Item = &'static str> {
        std::iter::once(self.name).chain(self.synonyms.iter().copied())
    }
}
