//! A cursor over one line, which knows where it is so that errors can point there.

use strum::VariantArray;

use super::error::Remark;
use super::token::{CLOSERS, OPENERS, SEPARATORS, Token, is_quote, outside_quotes, quoted_part};
use super::{Result, number};
use crate::common::named::{Named, letters, nearest, same_word};
use crate::common::sentence::sentence;
use crate::common::text::{grouped, series};

#[derive(Clone, Debug)]
pub struct Scanner<'a> {
    line: &'a str,
    rest: Token<'a>,
    /// The command word as it was typed.
    pub head: Token<'a>,
    /// Whether the arguments stood in parentheses, as in `insert(20)`.
    pub called: bool,
    /// Guesses that the user should hear about.
    pub remarks: Vec<Remark>,
}

impl<'a> Scanner<'a> {
    pub fn new(line: &'a str) -> Self {
        Self {
            line,
            rest: Token { text: line, start: 0, ..Token::default() },
            head: Token::default(),
            called: false,
            remarks: Vec::new(),
        }
    }

    /// Starts after the command word.
    pub fn after_head(line: &'a str) -> Self {
        Self::new(line).with_head()
    }

    /// Takes the next word as the command word.
    pub fn with_head(self) -> Self {
        let mut scanner = self;
        scanner.skip_spaces();
        let bytes = scanner.rest.text.as_bytes();
        let in_word = |at: usize| match bytes[at] {
            b'-' | b'_' => at > 0 && bytes.get(at + 1).is_some_and(u8::is_ascii_alphabetic),
            byte => byte.is_ascii_alphanumeric(),
        };
        let len = (0..bytes.len()).find(|&at| !in_word(at)).unwrap_or(bytes.len());
        scanner.head = scanner.advance(len);
        scanner
    }

    pub fn rest(&self) -> Token<'a> {
        self.rest
    }

    pub fn tokens(&self) -> super::tokens::Tokens<'a> {
        let mut tokens = super::tokens::Tokens::new(self.line);
        tokens.head = self.head;
        tokens
    }

    /// Goes back to an earlier [`Scanner::rest`].
    pub fn rewind(&mut self, rest: Token<'a>) {
        self.rest = rest;
    }

    /// A scanner of only this part of the line.
    pub fn within(&self, part: Token<'a>) -> Self {
        Self { rest: part, ..Self::new(self.line) }
    }

    /// A slice of the line, with its place.
    pub fn token(&self, slice: &'a str) -> Token<'a> {
        Token {
            text: slice,
            start: slice.as_ptr().addr() - self.line.as_ptr().addr(),
            ..Token::default()
        }
    }

    /// A scanner of only this slice of the line.
    pub fn of_slice(&self, slice: &'a str) -> Self {
        self.within(self.token(slice))
    }

    /// What has been read since `start`.
    pub fn since(&self, start: usize) -> Token<'a> {
        Token { text: &self.line[start..self.rest.start], start, ..Token::default() }
    }

    pub fn peek(&self) -> Option<char> {
        self.rest.text.chars().next()
    }

    pub fn advance(&mut self, bytes: usize) -> Token<'a> {
        let (text, rest) = self.rest.text.split_at(bytes);
        let token = Token { text, start: self.rest.start, ..Token::default() };
        self.rest = Token { text: rest, start: token.start + bytes, ..Token::default() };
        token
    }

    /// Gives up all but the first `bytes` of what is left.
    pub fn truncate(&mut self, bytes: usize) {
        self.rest.text = self.rest.text[..bytes].trim_end();
    }

    pub fn take_while(&mut self, keep: impl Fn(char) -> bool) -> Token<'a> {
        self.advance(self.rest.text.find(|c| !keep(c)).unwrap_or(self.rest.text.len()))
    }

    pub fn eat(&mut self, any_of: &[char]) -> bool {
        let found = self.peek().filter(|c| any_of.contains(c));
        found.is_some_and(|c| !self.advance(c.len_utf8()).text.is_empty())
    }

    pub fn skip_spaces(&mut self) {
        self.advance(self.rest.text.bytes().take_while(|&byte| byte == b' ').count());
    }

    pub fn skip_separators(&mut self) -> Token<'a> {
        self.take_while(|c| SEPARATORS.contains(&c))
    }

    pub fn is_done(&mut self) -> bool {
        self.skip_separators();
        self.rest.text.is_empty()
    }

    /// Everything up to the next space. Empty at the end of the line.
    pub fn field(&mut self) -> Token<'a> {
        self.skip_spaces();
        self.advance(self.rest.text.bytes().take_while(|&byte| byte != b' ').count())
    }

    /// A word of the language, such as a setting. Empty at the end of the line.
    pub fn word(&mut self) -> Token<'a> {
        self.take_while(|c| c == '=' || SEPARATORS.contains(&c));
        self.take_while(|c| c != '=' && !SEPARATORS.contains(&c))
    }

    /// Reads the next word if it is this one.
    pub fn eat_word(&mut self, word: &str) -> bool {
        let mut ahead = self.clone();
        let found = same_word(ahead.word().text, word);
        if found {
            *self = ahead;
        }
        found
    }

    /// One of some words, with the nearest suggested for a slip.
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
        choices.iter().copied().find(|&choice| same_word(name(choice), spelling)).ok_or_else(|| {
            let names = choices.iter().map(|&choice| name(choice));
            let error = word.unexpected(&series(names.clone(), "or"));
            match nearest(word.text, names) {
                Some(name) => error.help(sentence!("did you mean `{}`?", name)),
                None => error,
            }
        })
    }

    pub fn choice<T: Named + VariantArray>(&mut self) -> Result<T> {
        self.one_of(T::VARIANTS, T::name)
    }

    /// A whole number from `least` to `most`.
    pub fn whole(&mut self, what: &str, least: usize, most: usize) -> Result<usize> {
        self.take_while(|c| c == ' ' || c == '=');
        let token = self.field();
        let token = Token { text: token.text.trim_end_matches(SEPARATORS), ..token };
        let value = number::integer(token, what).ok().and_then(|value| usize::try_from(value).ok());
        value.filter(|value| (least..=most).contains(value)).ok_or_else(|| {
            token.unexpected(&format!("{what} from {} to {}", grouped(least), grouped(most)))
        })
    }

    /// The inside of the quotes that start here, if any do.
    pub fn quotation(&mut self) -> Result<Option<Token<'a>>> {
        let Some(opener) = self.peek().filter(|&c| is_quote(c)) else { return Ok(None) };
        let Some(inside) = quoted_part(self.rest.text) else {
            let quote = self.advance(opener.len_utf8());
            return Err(quote.error("this quote is never closed"));
        };
        self.advance(inside.start);
        let token = self.advance(inside.len());
        self.advance(self.peek().map_or(0, char::len_utf8));
        Ok(Some(token))
    }

    /// Drops a trailing comment and `;`.
    pub fn trim_ending(&mut self) {
        let text = self.rest.text;
        let is_comment = |&(at, c): &(usize, char)| {
            let glued = text[..at].chars().next_back().is_some_and(|c| !" ;)]".contains(c));
            !glued && (c == '#' || text[at..].starts_with("//"))
        };
        let comment = text.contains(['#', '/']).then(|| outside_quotes(text).find(is_comment));
        let end = comment.flatten().map_or(text.len(), |(at, _)| at);
        self.truncate(text[..end].trim_end_matches(SEPARATORS).len());
    }

    /// Steps inside the brackets, if one pair holds all that is left.
    pub fn enter_brackets(&mut self, openers: &[char]) -> bool {
        let text = self.rest.text;
        let Some(opener) = self.peek().filter(|c| openers.contains(c)) else { return false };
        let mut depth = 0_usize;
        let closer = outside_quotes(text).find(|(_, c)| {
            depth = depth + usize::from(OPENERS.contains(c)) - usize::from(CLOSERS.contains(c));
            depth == 0
        });
        // A list copied from a sentence may bring its full stop.
        let last = closer.filter(|(at, c)| matches!(&text[at + c.len_utf8()..], "" | "."));
        let Some((end, _)) = last else { return false };
        self.truncate(end);
        self.advance(opener.len_utf8());
        true
    }

    /// Prepares the arguments of an ordinary command: no ending, and no call parentheses.
    pub fn arguments(&mut self) {
        if self.rest.text.is_empty() {
            return;
        }
        self.trim_ending();
        // After a space, parentheses are a tuple's, unless they hold too little to be one.
        let inside = self.rest.text.trim_start().strip_prefix('(');
        if inside.is_some_and(|inside| !inside.trim_end_matches(')').trim().contains(SEPARATORS)) {
            self.skip_spaces();
        }
        self.called = self.enter_brackets(&['(']);
        if self.rest.text.starts_with(": ") {
            self.advance(1);
        }
        self.skip_spaces();
    }

    /// Reads with `read`, which must leave nothing over.
    pub fn whole_as<T>(&mut self, read: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        let value = read(self)?;
        self.finish().map(|()| value)
    }

    pub fn finish(&mut self) -> Result<()> {
        if self.rest.text.is_empty() || self.is_done() {
            return Ok(());
        }
        Err(self.rest.unexpected("the end of the line"))
    }
}
