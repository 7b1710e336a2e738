//! Classifies a line by its shape alone. The form decides which reader gets the line.

use super::declaration::DeclaredList;
use super::lexer::TokenKind::{End, Name, Open, Quoted, Separator, Sign};
use super::lexer::{SEPARATORS, is_missing_value};
use super::syntax::{self, CallExpr};
use super::{Line, Spec, Takes, Tokens, lookup, number, padding, spec_of, stars};

#[derive(Clone, Copy)]
pub enum Form<'a> {
    /// The line starts with this command's word.
    Command(&'static Spec),
    /// A line of a program.
    Code,
    /// Keys and stars, as in `P R I O * R`.
    Stars,
    /// A list of keys with a name or a type, as in `int[] a = {3, 1}`.
    Declared(DeclaredList<'a>),
    /// A bare list of keys, or one row of such a list.
    Keys,
    /// A line with none of the other shapes, such as a title or a typo.
    Prose,
}

impl<'a> Form<'a> {
    pub fn of(tokens: &Tokens<'a>) -> Self {
        Self::take(&mut tokens.clone())
    }

    /// Like [`Self::of`], but a command's word is taken from the tokens.
    pub fn take(tokens: &mut Tokens<'a>) -> Self {
        let whole = tokens.verbatim();
        tokens.head = tokens.name();
        let spec = lookup(tokens.head.text).filter(|spec| is_used_as_command(spec, tokens));
        if let Some(spec) = spec {
            let has_pops = spec.name == "insert" && stars::has_star(tokens);
            return if has_pops { Self::Stars } else { Self::Command(spec) };
        }
        *tokens = tokens.within(whole);
        match DeclaredList::of(tokens) {
            Some(declared) if syntax::control(tokens).is_none() => Self::Declared(declared),
            _ if syntax::is_code(tokens) => Self::Code,
            _ if !is_keys(tokens) => Self::Prose,
            _ if stars::has_star(tokens) => Self::Stars,
            _ => Self::Keys,
        }
    }
}

/// False if the word is a name in pasted code, or a procedure called with an array as its argument.
fn is_used_as_command(spec: &Spec, after: &Tokens<'_>) -> bool {
    let next = after.peek();
    match next.kind {
        _ if spec.takes == Takes::Text => true,
        Name if spec.name == "new" => {
            let is_typed = ["[", "<"].contains(&after.second().text);
            !is_typed && CallExpr::read(&mut after.clone()).is_none()
        }
        Name if spec.name == "use" => !after.rest().text.contains("::"),
        Open if next.text == "(" && !spec.verbatim => {
            let first = after.second();
            let is_named = first.kind == Name || first.text == "&";
            !((is_named && after.is_glued()) || (spec.name == "print" && first.text != ")"))
        }
        Sign if next.text == "=" || after.is(":=") => {
            spec.takes == Takes::Keys || spec.synopsis().contains('=')
        }
        Sign if after.is_glued() => {
            let mut ahead = after.clone();
            let is_joined = [".", "->", "::", "<", "!"].iter().any(|joint| ahead.eat(joint));
            !(is_joined && (ahead.peek().kind == Name || ahead.is("(")))
        }
        _ => true,
    }
}

/// Whether the line starts like a list of keys: with a number, a bracket, single letters or quoted words.
fn is_keys(tokens: &Tokens<'_>) -> bool {
    let text = tokens.rest().text;
    let mut fields = text.split(SEPARATORS).filter(|field| !field.is_empty());
    let is_letter = |field: &str| field.trim_matches('*').chars().count() <= 1;
    if fields.clone().all(is_letter) && text.contains(char::is_alphanumeric) {
        return true;
    }
    let (first, second) = (fields.next().unwrap_or_default(), fields.next().unwrap_or_default());
    let is_number = |field: &str| {
        number::starts_like_one(field.trim_start_matches(|c: char| !c.is_alphanumeric()))
            || is_missing_value(field)
    };
    // Titles such as `1. Heaps` and `2024 autumn` start with a number too, but a word follows it.
    let is_word =
        second.chars().take_while(|c| c.is_alphabetic()).count() > 2 && !is_number(second);
    let mut at = tokens.clone();
    at.skip_separators();
    match at.peek().kind {
        Open => text.contains(',') || is_number(first) || at.second().kind != Name,
        Quoted if !is_number(first) => {
            at.second().kind != End
                && at.ahead().all(|it| matches!(it.kind, Quoted | Separator))
                && at.rest().text != at.peek().text
        }
        _ => (is_number(first) && !is_word) || (padding::is_slot_zero(first) && is_number(second)),
    }
}

impl<'a> Line<'a> {
    pub(super) fn form(self) -> Form<'a> {
        if after_prompt(self.text).is_some() {
            Form::Code
        } else {
            Form::of(&Tokens::new(self.text))
        }
    }

    /// Whether the line tells the heap to do something.
    pub(super) fn is_command(self) -> bool {
        matches!(self.form(), Form::Command(_) | Form::Code | Form::Stars)
    }

    /// Whether the line starts with a command word, or is program code.
    pub(super) fn is_worded(self) -> bool {
        matches!(self.form(), Form::Command(_) | Form::Code)
    }

    /// Whether the line's first word is a spelling of one of these commands.
    pub(super) fn names(self, commands: &[&str]) -> bool {
        spec_of(self.text).is_some_and(|spec| commands.contains(&spec.name))
    }
}

/// What follows `>>>`, `...` or Jupyter's `In [3]:`, in a line that was copied from Python.
pub fn after_prompt(line: &str) -> Option<&str> {
    let line = line.trim_ascii_start();
    let numbered = || Some(line.strip_prefix("In [")?.split_once("]:")?.1);
    line.strip_prefix(">>>").or_else(|| line.strip_prefix("...")).or_else(numbered)
}
