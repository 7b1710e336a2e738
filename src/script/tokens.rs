//! The tokens of a line, as a reader takes them. Each keeps its place, so that an error can point
//! there, and [`Tokens::finish`] refuses any that the reader has left over.

use strum::VariantArray;

use super::lexer::TokenKind::{self, Close, End, Name, Open, Quoted, Separator, Sign, Unclosed};
use super::lexer::{CLOSERS, OPENERS, SEPARATORS, Token, lex};
use super::{Result, ScriptError, number};
use crate::common::named::{Named, letters, nearest, same_word};
use crate::common::sentence::{quoted, sentence};
use crate::common::text::{grouped, series};

#[derive(Clone, Debug)]
pub struct Tokens<'a> {
    /// The line's text, cut off at the end of the part that is being read.
    line: &'a str,
    /// The byte offset at which the last consumed token ends.
    at: usize,
    next: Token<'a>,
    /// The command word as it was typed.
    pub head: Token<'a>,
    /// Whether the arguments stood in parentheses, as in `insert(20)`.
    pub called: bool,
    /// Whether the tokens are program code, where a bare name is a variable and a quoted number is text.
    pub is_code: bool,
    /// Notes to the user about input that was skipped.
    pub notes: Vec<ScriptError>,
}

impl<'a> Tokens<'a> {
    pub fn new(line: &'a str) -> Self {
        Self::starting(line, 0)
    }

    fn starting(line: &'a str, at: usize) -> Self {
        let (head, notes) = Default::default();
        Self { line, at, next: lex(line, at), head, called: false, is_code: false, notes }
    }

    /// The tokens of only this part of the line.
    pub fn within(&self, part: Token<'a>) -> Self {
        Self { is_code: self.is_code, ..Self::starting(&self.line[..part.span().end], part.start) }
    }

    /// Makes a token, with its byte offset, from a slice of this line.
    pub fn token(&self, slice: &'a str) -> Token<'a> {
        let start = slice.as_ptr().addr() - self.line.as_ptr().addr();
        Token { kind: TokenKind::Run, text: slice, start }
    }

    /// Restricts the remaining tokens to this part of the line.
    pub fn narrow(&mut self, part: Token<'a>) {
        self.line = &self.line[..part.span().end];
        self.seek(part.start);
    }

    fn seek(&mut self, at: usize) {
        (self.at, self.next) = (at, lex(self.line, at));
    }

    pub fn peek(&self) -> Token<'a> {
        self.next
    }

    /// The token after the next.
    pub fn second(&self) -> Token<'a> {
        lex(self.line, self.next.span().end)
    }

    pub fn take(&mut self) -> Token<'a> {
        let token = self.next;
        if token.kind != End {
            self.seek(token.span().end);
        }
        token
    }

    pub fn take_if(&mut self, kind: TokenKind) -> Option<Token<'a>> {
        (self.next.kind == kind).then(|| self.take())
    }

    /// The remaining tokens, without taking them.
    pub fn ahead(&self) -> impl Iterator<Item = Token<'a>> + Clone + use<'a> {
        let line = self.line;
        let all = std::iter::successors(Some(self.next), |last| Some(lex(line, last.span().end)));
        all.take_while(|token| token.kind != End)
    }

    /// Whether the next token touches the last that was taken.
    pub fn is_glued(&self) -> bool {
        self.next.start == self.at && self.next.kind != End
    }

    /// Whether `text` comes next, as one token or as a run of signs such as `->`.
    #[inline]
    pub fn is(&self, text: &str) -> bool {
        self.next.text == text
            || (self.next.kind == Sign && self.line[self.next.start..].starts_with(text))
    }

    pub fn eat(&mut self, text: &str) -> bool {
        let is_there = self.is(text);
        if is_there {
            self.seek(self.next.start + text.len());
        }
        is_there
    }

    /// The text consumed since the byte offset `start`, as one token.
    pub fn since(&self, start: usize) -> Token<'a> {
        Token { kind: TokenKind::Run, text: &self.line[start..self.at.max(start)], start }
    }

    /// The part of the line between these bytes.
    pub fn between(&self, start: usize, end: usize) -> Token<'a> {
        self.token(&self.line[start..end])
    }

    /// Takes adjacent tokens as one, until a space or a token at which `stops` holds.
    pub fn run(&mut self, stops: impl Fn(&Self) -> bool) -> Token<'a> {
        let start = self.next.start;
        while self.next.kind != End && !stops(self) {
            self.take();
            if !self.is_glued() {
                break;
            }
        }
        self.since(start)
    }

    /// Everything up to the next space, for a judge's names, in which no character is special.
    pub fn field(&mut self) -> Token<'a> {
        let rest = self.line[self.at..].trim_start_matches(' ');
        let field = self.token(rest.split(' ').next().unwrap_or_default());
        self.seek(field.span().end);
        field
    }

    /// The rest of the line as it is written, with any comment.
    pub fn verbatim(&self) -> Token<'a> {
        self.token(&self.line[self.at..])
    }

    /// Like [`Self::verbatim`], but from the next token on.
    pub fn onward(&self) -> Token<'a> {
        self.token(&self.line[self.next.start..])
    }

    /// Takes the rest of the line as it is written.
    pub fn take_verbatim(&mut self) -> Token<'a> {
        let rest = self.verbatim();
        self.seek(self.line.len());
        rest
    }

    /// The tokens that are left, less the separators after the last.
    pub fn rest(&self) -> Token<'a> {
        let text = self.onward().text;
        // If the text cannot hold a comment, its end is found without lexing it.
        let len = if text.bytes().any(|byte| matches!(byte, b'#' | b'/' | b'\n')) {
            let last = self.ahead().filter(|token| token.kind != Separator).last();
            last.map_or(0, |last| last.span().end - self.next.start)
        } else {
            text.trim_end_matches(SEPARATORS).len()
        };
        self.token(&text[..len])
    }

    /// Drops a closing comment and `;`.
    pub fn trim(&mut self) {
        let end = self.rest().span().end;
        if end < self.line.len() {
            self.line = &self.line[..end];
            self.seek(self.at);
        }
    }

    /// Returns the skipped text, with the spaces on either side.
    pub fn skip_separators(&mut self) -> Token<'a> {
        let start = self.at;
        while self.take_if(Separator).is_some() {}
        self.token(&self.line[start..self.next.start])
    }

    pub fn is_done(&mut self) -> bool {
        self.skip_separators();
        self.next.kind == End
    }

    /// Reads an argument that may be left out.
    pub fn optional<T>(&mut self, read: impl FnOnce(&mut Self) -> Result<T>) -> Result<Option<T>> {
        (!self.is_done()).then(|| read(self)).transpose()
    }

    /// The remaining text, split by calling `take` repeatedly. `self` is not advanced.
    pub fn pieces(
        &self,
        take: fn(&mut Self) -> Token<'a>,
    ) -> impl Iterator<Item = Token<'a>> + use<'a> {
        let mut left = self.clone();
        std::iter::from_fn(move || (!left.is_done()).then(|| take(&mut left)))
    }

    /// Takes a name that may have hyphens in it, such as `extract-max`. Empty if none stands next.
    pub fn name(&mut self) -> Token<'a> {
        let start = self.next.start;
        while self.take_if(Name).is_some() && self.is_glued() && self.is("-") {
            let after = self.second();
            if after.kind != Name || after.start != self.at + 1 {
                break;
            }
            self.take();
        }
        self.since(start)
    }

    /// Takes one keyword, such as a setting or its value. It is empty at the end of the line.
    pub fn word(&mut self) -> Token<'a> {
        while self.take_if(Separator).is_some() || self.eat("=") {}
        self.run(|at| at.next.kind == Separator || at.is("="))
    }

    /// Takes the next word if it is this one.
    pub fn eat_word(&mut self, word: &str) -> bool {
        let mut ahead = self.clone();
        let is_there = is_spelling(ahead.word().text, word);
        if is_there {
            *self = ahead;
        }
        is_there
    }

    /// Reads one of these words. On a typo the error suggests the nearest.
    pub fn one_of<T: Copy>(
        &mut self,
        choices: &[T],
        name: impl Fn(T) -> &'static str,
    ) -> Result<T> {
        let word = self.word();
        let spelling = match letters(word.text).as_str() {
            "c++" | "libstdc++" | "msvc" => "cpp",
            "libcxx" => "libc++",
            _ => word.text,
        };
        let found = choices.iter().copied().find(|&choice| is_spelling(spelling, name(choice)));
        found.ok_or_else(|| {
            let names = choices.iter().map(|&choice| name(choice));
            word.unexpected(&series(names.clone(), "or")).suggest(nearest(word.text, names))
        })
    }

    pub fn choice<T: Named + VariantArray>(&mut self) -> Result<T> {
        self.one_of(T::VARIANTS, T::name)
    }

    /// Reads a whole number from `least` to `most`.
    pub fn whole(&mut self, what: &str, least: usize, most: usize) -> Result<usize> {
        self.eat("=");
        let token = self.run(|_| false);
        let token = token.with_text(token.text.trim_end_matches(SEPARATORS));
        let value = number::integer(token, what).ok().and_then(|value| usize::try_from(value).ok());
        value.filter(|value| (least..=most).contains(value)).ok_or_else(|| {
            token.unexpected(&format!("{what} from {} to {}", grouped(least), grouped(most)))
        })
    }

    /// Takes a quotation, if one stands next, and gives what is inside it.
    pub fn quotation(&mut self) -> Result<Option<Token<'a>>> {
        if self.next.kind == Unclosed {
            let mark = self.next.text.chars().next().map_or(0, char::len_utf8);
            return Err(self.token(&self.next.text[..mark]).error("this quote is never closed"));
        }
        Ok(self.take_if(Quoted).map(Token::inside))
    }

    /// Takes the bracket that stands next and all up to its partner, and gives them as one.
    pub fn group(&mut self) -> Result<Token<'a>> {
        let (opener, mut depth) = (self.take(), 1_usize);
        while depth > 0 {
            self.clone().quotation()?;
            let token = self.take();
            match token.kind {
                Open => depth += 1,
                Close if depth == 1 && !closes(opener, token) => {
                    let message = sentence!("this does not close {}", quoted(opener.text));
                    return Err(token.error(message));
                }
                Close => depth -= 1,
                End => return Err(opener.unclosed()),
                _ => {}
            }
        }
        Ok(self.since(opener.start))
    }

    /// If a pair of these brackets encloses all the remaining tokens, narrows to its contents and returns true.
    pub fn enter(&mut self, openers: &[char]) -> bool {
        if self.next.kind != Open || !self.next.text.starts_with(openers) {
            return false;
        }
        let mut ahead = self.clone();
        let Ok(group) = ahead.group() else { return false };
        // A list copied from a sentence may be followed by its full stop.
        ahead.eat(".");
        let holds_all = ahead.is_done();
        if holds_all {
            self.narrow(group.inside());
        }
        holds_all
    }

    /// Splits the remaining tokens at each `joint` outside brackets. A part may be empty.
    pub fn parts(&self, joint: &'a str) -> impl Iterator<Item = Token<'a>> + use<'a> {
        let mut left = Some(self.clone()).filter(|tokens| tokens.next.kind != End);
        std::iter::from_fn(move || {
            let tokens = left.as_mut()?;
            let (start, mut depth) = (tokens.next.start, 0_usize);
            while tokens.next.kind != End && (depth > 0 || !tokens.is(joint)) {
                match tokens.take().kind {
                    Open => depth += 1,
                    Close => depth = depth.saturating_sub(1),
                    _ => {}
                }
            }
            let part = tokens.since(start);
            if !tokens.eat(joint) {
                left = None;
            }
            Some(part)
        })
    }

    /// Reads with `read`, which must leave nothing over.
    pub fn whole_as<T>(&mut self, read: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        let value = read(self)?;
        self.finish().map(|()| value)
    }

    pub fn finish(&mut self) -> Result<()> {
        if self.is_done() { Ok(()) } else { Err(self.rest().unexpected("the end of the line")) }
    }
}

/// Whether `typed` spells `word`, ignoring inner hyphens. One at either end could be a minus sign, so it fails.
fn is_spelling(typed: &str, word: &str) -> bool {
    same_word(typed, word) && typed.trim_matches('-') == typed
}

pub fn closes(opener: Token<'_>, closer: Token<'_>) -> bool {
    let place =
        |token: Token<'_>, all: [char; 8]| all.iter().position(|&c| token.text.starts_with(c));
    place(opener, OPENERS) == place(closer, CLOSERS)
}
