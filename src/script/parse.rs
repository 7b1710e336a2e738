//! How a line finds its row of the table of commands.

use std::sync::LazyLock;

use super::lexer::{OPENERS, SEPARATORS, refuse_comment_mark};
use super::table::LANGUAGE;
use super::{Command, HelpTopic, Result, ScriptError, Spec, Tokens, number};
use crate::common::named::{nearest, same_word};
use crate::common::sentence::{Span, quoted, sentence};

pub fn groups() -> impl Iterator<Item = (&'static str, &'static [Spec])> {
    LANGUAGE.iter().map(|(_, heading, specs)| (*heading, &specs[..]))
}

pub fn groups_under(topic: HelpTopic) -> impl Iterator<Item = (&'static str, &'static [Spec])> {
    let under = LANGUAGE.iter().filter(move |group| group.0 == topic);
    under.map(|(_, heading, specs)| (*heading, &specs[..]))
}

pub fn specs() -> impl Iterator<Item = &'static Spec> {
    groups().flat_map(|(_, specs)| specs)
}

/// The command that a word names at the prompt, including the prompt-only commands.
pub fn typed_spec(word: &str) -> Option<&'static Spec> {
    lookup(word).or_else(|| specs().find(|spec| same_word(spec.name, word)))
}

/// The command that a typed line starts with.
pub fn typed_spec_of(line: &str) -> Option<&'static Spec> {
    typed_spec(Tokens::new(line).name().text)
}

/// The command that a word names in a file.
pub fn lookup(word: &str) -> Option<&'static Spec> {
    /// Every spelling, grouped by first letter, because a long script does a lookup on every line.
    static BY_INITIAL: LazyLock<[Vec<(&str, &Spec)>; 26]> = LazyLock::new(|| {
        let known = || specs().filter(|spec| !spec.is_unknown_to_files);
        let all = || known().flat_map(|spec| spec.spellings().map(move |word| (word, spec)));
        std::array::from_fn(|nth| all().filter(|(word, _)| initial(word) == Some(nth)).collect())
    });
    let mut spellings = BY_INITIAL[initial(word)?].iter();
    spellings.find(|&&(known, _)| known == word || same_word(known, word)).map(|&(_, spec)| spec)
}

/// The place of the word's first letter in the alphabet.
fn initial(word: &str) -> Option<usize> {
    let first = word.bytes().next().filter(u8::is_ascii_alphabetic)?;
    Some((first.to_ascii_lowercase() - b'a').into())
}

/// The command word that `word` is probably a typo for.
pub fn suggestion(word: &str) -> Option<&'static str> {
    let glued =
        || lookup(word.trim_end_matches(|c: char| c.is_ascii_digit())).map(|spec| spec.name);
    nearest(word, specs().flat_map(Spec::spellings)).or_else(glued)
}

/// The command whose word starts the line.
pub fn spec_of(line: &str) -> Option<&'static Spec> {
    lookup(Tokens::new(line).name().text)
}

/// Reads one line of the language.
pub fn parse_line(line: &str) -> Result<Command> {
    read_command(&mut Tokens::new(line))
}

/// Reads all the tokens as one command.
pub fn read_command(tokens: &mut Tokens<'_>) -> Result<Command> {
    let whole = tokens.verbatim();
    tokens.head = tokens.name();
    read_as(lookup(tokens.head.text).ok_or_else(|| unknown(tokens.within(whole)))?, tokens)
}

/// Reads all the tokens that follow a command's word.
pub fn read_as(spec: &Spec, tokens: &mut Tokens<'_>) -> Result<Command> {
    if !spec.verbatim {
        enter_arguments(tokens);
    }
    let form = || sentence!("the form is {}", Span::Command(spec.synopsis()));
    tokens.whole_as(spec.parse).map_err(|error| error.or_help(form))
}

/// Drops a closing comment, and steps past a colon or into a call's parentheses.
pub fn enter_arguments(tokens: &mut Tokens<'_>) {
    tokens.trim();
    if tokens.is("(") {
        // After a space, parentheses start a tuple, unless they hold only one field.
        let inside = tokens.rest().inside().text.trim();
        tokens.called = (tokens.is_glued() || !inside.contains(SEPARATORS)) && tokens.enter(&['(']);
    } else if tokens.verbatim().text.starts_with(": ") {
        tokens.take();
    }
}

/// Why a line that starts with no command word is refused.
pub fn unknown(mut tokens: Tokens<'_>) -> ScriptError {
    let line = tokens.rest();
    if let Err(error) = refuse_comment_mark(line) {
        return error;
    }
    let word = tokens.run(|at| at.is_glued() && at.is("(") && at.peek().start > line.start);
    if number::starts_like_one(word.text.trim_start_matches(OPENERS)) {
        let fix = quoted(&format!("insert {}", line.text));
        return word.unexpected("a command").help(sentence!("did you mean {}?", fix));
    }
    if typed_spec(word.text).is_some_and(|spec| spec.is_unknown_to_files) {
        return word.error(sentence!("{} works only at the prompt", quoted(word.text)));
    }
    let error = word.error(sentence!("unknown command {}", quoted(word.text)));
    // A name in an assignment is a variable and not a typo, so suggest no command for it.
    let nearest = suggestion(word.text).filter(|_| !line.text.contains('='));
    error.help("expected one such as insert, pop or build").suggest(nearest)
}
