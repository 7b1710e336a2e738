//! Lists of items, in the notations of slides, textbooks and programs.

use itertools::Either;

use super::declaration::DeclaredList;
use super::lexer::TokenKind::{Digits, End, Name, Separator};
use super::lexer::{OPENERS, SEPARATORS, Token, is_quote};
use super::syntax::Assigned;
use super::tokens::Tokens;
use super::{Result, ScriptError, item, number};
use crate::common::item::{Item, Key};
use crate::common::limits::{ITEMS, TUPLE_FIELDS};
use crate::common::sentence::{quoted, sentence};
use crate::common::text::grouped;

/// What `(3, 1, 5)` means when it is the whole argument.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum ParensMean {
    Tuple,
    List,
}

/// The items read so far, each with its token so that an error can point at it.
#[derive(Default)]
pub struct List<'a> {
    pub items: Vec<Item>,
    pub tokens: Vec<Token<'a>>,
    fields: usize,
}

/// Reads the rest of the line as a list, perhaps empty, of items that can share a heap.
pub fn read(tokens: &mut Tokens<'_>, parens: ParensMean) -> Result<Vec<Item>> {
    // Most lines of a long script have one whole number, which needs none of the checks below.
    if let (Ok(key), End, false) =
        (tokens.peek().text.parse(), tokens.second().kind, tokens.is_code)
    {
        return Ok(vec![Item::new(Key::Integer(key), tokens.take().within_limit()?.text, "")]);
    }
    skip_declaration(tokens)?;
    let openers = if parens == ParensMean::List { &OPENERS[..] } else { &OPENERS[1..] };
    let is_bracketed = tokens.enter(openers) || enter_angles(tokens) || enter_quotes(tokens);
    let mut list = List::default();
    list.read(tokens, is_bracketed || tokens.called)?;
    if let [first, .., and @ Token { text: "and" | "or", .. }, _] = list.tokens[..]
        && tokens.since(first.start).text.contains(',')
        && tokens.since(and.start).text[and.text.len()..].starts_with(' ')
    {
        return Err(and
            .error("this could be a key, or only join two")
            .help("write a comma, or put the word in quotes"));
    }
    if parens == ParensMean::List {
        if let [sign @ Token { text: "-", .. }, next, ..] = list.tokens[..]
            && !tokens.since(sign.start).text[..next.start - sign.start].contains([',', ';'])
        {
            return Err(sign.error("this could be a minus sign or an unused slot 0").help(
                sentence!(
                    "write {} for a negative key, or `null` for the slot",
                    quoted(&format!("-{}", next.text))
                ),
            ));
        }
        tokens.notes.extend(list.trim(is_bracketed)?);
    } else if tokens.called
        && !is_bracketed
        && let Some(item) = list.pair(tokens)?
    {
        return Ok(vec![item]);
    }
    list.into_one_kind()
}

/// Steps to the list in `A[1..n] = 3 1` or in a program's declaration.
fn skip_declaration(tokens: &mut Tokens<'_>) -> Result<()> {
    if tokens.peek().kind != Name && tokens.second().text != "]" {
        return Ok(());
    }
    if let Some(declared) = DeclaredList::of(tokens) {
        declared.refuse_octal(tokens)?;
        tokens.notes.extend(declared.note());
        tokens.narrow(declared.list);
    } else if let Some(Assigned { declaration, value, .. }) = Assigned::of(tokens) {
        // `t=3`, with no spaces, is read as an item and not as an assignment.
        let is_item = value.start == declaration.span().end + 1 && !value.text.starts_with(OPENERS);
        if !is_item && !declaration.text.contains([',', ':']) {
            tokens.narrow(value);
        }
    }
    Ok(())
}

/// Steps inside `<3, 1, 5>`, but not inside the word `<b>`.
fn enter_angles(tokens: &mut Tokens<'_>) -> bool {
    let whole = tokens.is("<").then(|| tokens.rest()).filter(|rest| rest.text.ends_with('>'));
    let is_list = |inside: &Token<'_>| {
        !inside.text.contains(['<', '>'])
            && (inside.text.contains(SEPARATORS) || number::starts_like_one(inside.text))
    };
    whole.map(Token::inside).filter(is_list).map(|inside| tokens.narrow(inside)).is_some()
}

/// Steps inside `"3, 1, 5"`, but not inside `"two words"` or `"3,5"`.
fn enter_quotes(tokens: &mut Tokens<'_>) -> bool {
    let mut ahead = tokens.clone();
    let is_list = |inside: &Token<'_>| {
        inside.text.contains(SEPARATORS)
            && !number::has_decimal_comma(inside.text)
            && !number::has_thousands(inside.text)
            && inside.text.chars().all(|c| number::is_numeric_char(c) || SEPARATORS.contains(&c))
    };
    let inside = ahead.quotation().ok().flatten().filter(|_| ahead.is_done() && !tokens.is_code);
    inside.filter(is_list).map(|inside| tokens.narrow(inside)).is_some()
}

/// Takes `1..31` or `9..1` if that stands next, and gives its two ends.
fn range(tokens: &mut Tokens<'_>) -> Option<(i64, i64)> {
    let is_near = tokens.second().text == "." || (tokens.is("-") && tokens.second().kind == Digits);
    let mut ahead = Some(&*tokens).filter(|_| is_near)?.clone();
    let (first, last) = ahead.run(|at| at.peek().kind == Separator).text.split_once("..")?;
    let ends = first.parse().ok().zip(last.parse().ok())?;
    *tokens = ahead;
    Some(ends)
}

impl<'a> List<'a> {
    pub fn push(&mut self, item: Item, token: Token<'a>) -> Result<()> {
        self.fields += item.key().fields();
        check_size(self.items.len() + 1, self.fields).map_err(|error| error.at(token.span()))?;
        self.items.push(item);
        self.tokens.push(token);
        Ok(())
    }

    /// `is_enclosed` says that the list is in brackets, where programs write `[1,500]` for two keys.
    fn read(&mut self, tokens: &mut Tokens<'a>, is_enclosed: bool) -> Result<()> {
        let text = tokens.verbatim().text;
        let (has_commas, has_ranges) = (text.contains(','), text.contains(".."));
        // Semicolons separate the keys where the comma is the decimal mark.
        let has_semicolons = has_commas && tokens.ahead().any(|token| token.text == ";");
        let (mut has_marks, mut spaced_thousands) = (false, None);
        loop {
            let gap = tokens.skip_separators();
            let start = tokens.peek().start;
            if tokens.peek().kind == End {
                break;
            }
            if has_ranges && let Some((first, last)) = range(tokens) {
                let token = tokens.since(start);
                let count = usize::try_from(first.abs_diff(last)).unwrap_or(usize::MAX);
                check_size(count.saturating_add(1), 0).map_err(|error| error.at(token.span()))?;
                let keys = if first <= last {
                    Either::Left(first..=last)
                } else {
                    Either::Right((last..=first).rev())
                };
                keys.into_iter().try_for_each(|key| self.push(key.into(), token))?;
                continue;
            }
            // The commas of a run such as `3,1,5` are checked once, at its first key.
            let is_judged = !has_commas || (!self.items.is_empty() && gap.text.ends_with(','));
            let is_decimal =
                !is_judged && self.is_decimal_comma(tokens, gap, is_enclosed, has_semicolons)?;
            let item = if is_decimal { item::single(tokens) } else { item::read(tokens) }?;
            let token = tokens.since(start);
            has_marks |= !self.items.is_empty() && gap.text.contains([',', ';']);
            if let Some(last) = self
                .tokens
                .last()
                .filter(|last| gap.text == " " && groups_thousands(last.text, token.text))
            {
                spaced_thousands.get_or_insert(tokens.since(last.start));
                // `1 000` is surely one number, whereas `100 050` could be two zero-padded keys.
                has_marks |= token.text.starts_with('0') && last.text.len() < 3;
            }
            self.push(item, token)?;
        }
        spaced_thousands.filter(|_| has_marks).map_or(Ok(()), |both| {
            let [one, two] = ["", ", "].map(|joint| quoted(&both.text.replace(' ', joint)));
            let error = both.error(sentence!("{} is ambiguous", quoted(both.text)));
            Err(error.help(sentence!("write {} for one key, or {}", one, two)))
        })
    }

    /// Whether the run of digits and commas that starts here is one number. An error if that is ambiguous.
    fn is_decimal_comma(
        &self,
        tokens: &Tokens<'a>,
        gap: Token<'_>,
        is_enclosed: bool,
        has_semicolons: bool,
    ) -> Result<bool> {
        let run = item::numeric_run(tokens);
        let after = item::after(tokens, run);
        let is_padded =
            run.text.split(',').skip(1).any(|group| group.len() > 1 && group.starts_with('0'));
        let is_ambiguous = if number::has_thousands(run.text) {
            let is_alone = self.items.is_empty() && after.trim_matches([' ', '\n', ',']).is_empty();
            let is_even = run.text.len() > "100,200".len()
                && run.text.split(',').all(|group| group.len() == 3);
            is_padded || !(is_alone && (is_enclosed || is_even))
        } else if number::has_decimal_comma(run.text) {
            if has_semicolons {
                return Ok(true);
            }
            let is_spaced_before = !self.items.is_empty() && !gap.text.contains(',');
            let is_spaced_after = after.starts_with(' ')
                && !matches!(after.trim_start().chars().next(), None | Some(','));
            (is_padded && !run.text.starts_with('0')) || is_spaced_before || is_spaced_after
        } else {
            false
        };
        if is_ambiguous { Err(number::ambiguous_comma(run)) } else { Ok(false) }
    }

    /// The one item that a call's two arguments make: `("Zoe", 1)` gives `1:Zoe`, and `(2, wash)` a
    /// tuple. An error if both are of one type, since they could then be two keys.
    fn pair(&self, line: &Tokens<'a>) -> Result<Option<Item>> {
        let ([first, second], &[one, two]) = (&self.items[..], &self.tokens[..]) else {
            return Ok(None);
        };
        let both = line.since(one.start);
        let is_plain = |item: &Item| item.label().is_empty() && item.key().fields() == 0;
        let is_slip =
            |item: &Item| !item.key().is_number() && number::starts_like_one(item.key_text());
        if !both.text.contains(',')
            || self.items.iter().any(|item| !is_plain(item) || is_slip(item))
        {
            return Ok(None);
        }
        match (first.key(), one.text.starts_with(is_quote), two.text.starts_with(is_quote)) {
            _ if first.key().is_like(second.key()) => {
                let (word, one, two) = (line.head.text, one.text, two.text);
                let [keys, second, first] =
                    [format!("{one} {two}"), format!("{two}:{one}"), format!("{one}:{two}")]
                        .map(|arguments| quoted(&format!("{word} {arguments}")));
                let help = sentence!(
                    "write {} for two keys, {} if the second is the priority, or {}",
                    keys,
                    second,
                    first
                );
                Err(both.error("this could be two keys, or an item and its priority").help(help))
            }
            (Key::Word(_), true, false) => {
                Ok(Some(Item::new(second.key().clone(), second.key_text(), first.text())))
            }
            (Key::Word(_), false, _) => {
                let [key, tuple] = [two.text.to_owned(), format!("(\"{first}\", {})", two.text)]
                    .map(|text| quoted(&text));
                Err(one
                    .error(sentence!("{} could be the heap's name or a word", quoted(one.text)))
                    .help(sentence!(
                        "give the command {} alone, or {} after a space for a tuple",
                        key,
                        tuple
                    )))
            }
            _ => Ok(Some(item::tuple_of(&self.items))),
        }
    }

    /// Returns the items, or an error if their keys are of mixed types, such as numbers and words.
    pub fn into_one_kind(mut self) -> Result<Vec<Item>> {
        let is_quoted = |token: &Token<'_>| token.text.starts_with(is_quote);
        let is_word = |item: &Item| matches!(item.key(), Key::Word(_));
        if self.items.iter().any(is_word) {
            let all = || self.items.iter().zip(&self.tokens);
            if let Some(error) = all().filter(|(item, _)| is_word(item)).find_map(named_number) {
                return Err(error);
            }
            if self.tokens.iter().all(|token| number::starts_like_one(token.text))
                && self.items.iter().all(is_word)
            {
                return Err(item::ordered_as_word(self.tokens[0]));
            }
            if all().all(|(item, token)| !item.key().is_number() || is_quoted(token)) {
                for item in self.items.iter_mut().filter(|item| item.key().is_number()) {
                    *item =
                        Item::new(Key::Word(item.key_text().into()), item.key_text(), item.label());
                }
            }
        }
        if self.tokens.iter().any(|token| number::has_decimal_comma(token.text.trim_matches('"'))) {
            self.tokens.iter().copied().try_for_each(number::refuse_thousands_point)?;
        }
        match odd_one_out(&self.items) {
            None => Ok(self.items),
            Some((odd, usual)) => {
                Err(unlike(&self.items[odd], usual.key()).at(self.tokens[odd].span()))
            }
        }
    }
}

/// Whether the space between these two numbers could be a thousands separator, as in `1 250`.
fn groups_thousands(first: &str, second: &str) -> bool {
    let digits = second.split(['.', ',']).next().unwrap_or_default();
    digits.len() == 3
        && digits.bytes().all(|byte| byte.is_ascii_digit())
        && number::leads_thousands(first)
}

/// The name and the number of `wash:4` or `wash=4`. Either could be meant as the key.
pub fn name_and_number(text: &str) -> Option<(&str, &str)> {
    let (name, value) = text.split_once([':', '='])?;
    (name.starts_with(char::is_alphabetic) && number::starts_like_one(value))
        .then_some((name, value))
}

fn named_number((item, token): (&Item, &Token<'_>)) -> Option<ScriptError> {
    let (name, value) = name_and_number(token.text)?;
    let as_word =
        if item.label().is_empty() { format!("\"{item}\"") } else { format!("\"{name}\":{value}") };
    let error = token
        .error(sentence!("{} could be ordered by its name or by its number", quoted(token.text)));
    Some(error.help(sentence!(
        "write {} for the number, or {} for the name",
        quoted(&format!("{value}:{name}")),
        quoted(&as_word)
    )))
}

/// The index of the first item whose key type differs from the rest, and one of the rest. If at least half are
/// numbers, the odd one is the first that is not.
fn odd_one_out(items: &[Item]) -> Option<(usize, &Item)> {
    let numbers = || items.iter().filter(|item| item.key().is_number());
    let decided = || items.iter().filter(|item| !item.key().is_undecided());
    let usual = if numbers().count() * 2 >= decided().count() {
        numbers().next()
    } else {
        decided().next()
    };
    let usual = usual.or(items.first())?;
    Some((items.iter().position(|item| !item.key().is_like(usual.key()))?, usual))
}

pub fn unlike(odd: &Item, usual: &Key) -> ScriptError {
    let (text, kind, usual_kind) = (quoted(odd.key_text()), odd.key().kind(), usual.kind());
    let cause = number::near_miss(odd.key_text()).filter(|_| matches!(odd.key(), Key::Word(_)));
    ScriptError::new(sentence!("{} is a {} among {}s", text, kind, usual_kind))
        .help(cause.unwrap_or_else(|| "a heap holds one kind of key".into()))
}

/// Fails if a heap with this many items and tuple fields would exceed the limits.
pub fn check_size(items: usize, fields: usize) -> Result<()> {
    let (most, what) = match (items, fields) {
        (0..=ITEMS, 0..=TUPLE_FIELDS) => return Ok(()),
        (0..=ITEMS, _) => (TUPLE_FIELDS, "tuple fields"),
        _ => (ITEMS, "items"),
    };
    Err(ScriptError::new(sentence!("a heap takes at most {} {}", grouped(most), what)))
}
