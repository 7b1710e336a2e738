//! Numbers as people type and paste them.

use compact_str::CompactString;
use rust_decimal::Decimal;

use super::lexer::Token;
use super::{Result, ScriptError};
use crate::common::item::{Item, Key};
use crate::common::sentence::{quoted, sentence};

/// Maps to ASCII the signs and digits that PDFs, word processors and East Asian keyboards produce.
fn plain(c: char) -> char {
    match c {
        '\u{2010}'..='\u{2015}' | '−' | '﹣' | '－' => '-',
        '０'..='９' => char::from_digit(u32::from(c) - u32::from('０'), 10).unwrap_or(c),
        '．' => '.',
        _ => c,
    }
}

fn is_digits(text: &str) -> bool {
    text.bytes().all(|byte| byte.is_ascii_digit())
}

fn unsigned(text: &str) -> &str {
    text.strip_prefix(|c| matches!(plain(c), '-' | '+')).unwrap_or(text)
}

pub fn starts_like_one(text: &str) -> bool {
    unsigned(text).trim_start_matches('.').starts_with(|c| plain(c).is_ascii_digit())
}

/// Whether `c` can be part of a number written with commas.
pub fn is_numeric_char(c: char) -> bool {
    matches!(plain(c), '0'..='9' | '-' | '+' | '.' | ',')
}

/// Infinity, as people and programs write it.
pub fn infinity(text: &str) -> Option<Item> {
    const SPELLINGS: &str = "inf -inf +inf Inf -Inf +Inf INF -INF +INF infinity -infinity +infinity \
                             Infinity -Infinity +Infinity ∞ -∞ +∞ math.inf -math.inf";
    if !text.ends_with(['f', 'F', 'y', '∞']) {
        return None;
    }
    let text: CompactString = text.chars().map(plain).collect();
    let spelling = SPELLINGS.split(' ').find(|spelling| *spelling == text)?;
    Some(Item::new(Key::Infinity(spelling), spelling, ""))
}

/// The number that the token spells, or `None` if it is not shaped like one.
pub fn read(token: Token<'_>) -> Result<Option<Item>> {
    if let Ok(integer) = token.within_limit()?.text.parse() {
        return Ok(Some(Item::new(Key::Integer(integer), token.text, "")));
    }
    if !starts_like_one(token.text) {
        return Ok(None);
    }
    let text: CompactString = token.text.chars().map(plain).collect();
    let text = text.strip_suffix('.').unwrap_or(&text);
    let (mantissa, exponent) =
        text.split_once(['e', 'E']).map_or((text, None), |(m, e)| (m, Some(e)));
    let (whole, fraction) = unsigned(mantissa).split_once('.').unwrap_or((unsigned(mantissa), ""));
    let exponent_is_sound = exponent.map(unsigned).is_none_or(|e| !e.is_empty() && is_digits(e));
    if !(is_digits(whole) && is_digits(fraction) && exponent_is_sound) {
        return Ok(None);
    }
    let key = if exponent.is_none() && fraction.is_empty() {
        let range = || sentence!("integers go from {} to {}", i64::MIN, i64::MAX);
        Key::Integer(text.parse().map_err(|_| token.out_of_range(range()))?)
    } else {
        let decimal = decimal(mantissa, exponent.unwrap_or("0"));
        Key::Decimal(decimal.ok_or_else(|| token.out_of_range("a decimal has at most 28 digits"))?)
    };
    Ok(Some(Item::new(key, text, "")))
}

/// Exactly `mantissa` × 10^`exponent`, or `None` if that does not fit: rounding could misorder keys.
fn decimal(mantissa: &str, exponent: &str) -> Option<Decimal> {
    let mantissa = Decimal::from_str_exact(mantissa).ok()?;
    let scale = i64::from(mantissa.scale()) - i64::from(exponent.parse::<i32>().ok()?);
    let shift = 10_i128.checked_pow(u32::try_from(-scale.min(0)).ok()?)?;
    let digits = mantissa.mantissa().checked_mul(shift)?;
    Decimal::try_from_i128_with_scale(digits, u32::try_from(scale.max(0)).ok()?).ok()
}

/// A number in a place where only one can stand, so that a comma in it is a decimal comma.
pub fn alone(token: Token<'_>, what: &str) -> Result<Item> {
    let pointed = token.text.replacen(',', ".", 1);
    let number = read(Token { text: &pointed, ..token })?;
    number.ok_or_else(|| not_a_number(token, what))
}

pub fn integer(token: Token<'_>, what: &str) -> Result<i64> {
    token.text.parse().or_else(|_| match read(token)?.as_ref().map(Item::key) {
        Some(&Key::Integer(integer)) => Ok(integer),
        _ => Err(not_a_number(token, what)),
    })
}

fn not_a_number(token: Token<'_>, what: &str) -> ScriptError {
    let error = token.unexpected(what);
    match near_miss(token.text) {
        Some(cause) => error.help(cause),
        None => error,
    }
}

/// Whether a word is surely meant as a number: `$5`, `10%`, `1_000`, `1/2`, `0x1f`.
pub fn is_in_another_notation(word: &str) -> bool {
    let word = unsigned(word).trim_start_matches(['$', '€', '£', '¥']);
    starts_like_one(word) && (word.starts_with("0x") || !word.contains(char::is_alphabetic))
}

/// Why a word that was probably meant as a number is not one.
pub fn near_miss(word: &str) -> Option<String> {
    if !word.contains(|c: char| c.is_ascii_digit()) {
        return None;
    }
    let mut strays = word.chars().filter(|&c| !is_numeric_char(c));
    match (strays.next(), strays.next()) {
        (Some(c @ ('O' | 'o')), _) => {
            Some(format!("it has the letter {c} where a zero may be meant"))
        }
        (Some(c @ ('l' | 'I')), None) => {
            Some(format!("it has the letter {c} where a one may be meant"))
        }
        (Some(c), _) if c.is_whitespace() => Some("leave out the thousands separators".into()),
        (Some(c), None) => Some(format!("`{c}` cannot be part of a number")),
        (None, _) if word.ends_with('-') => Some("a minus sign goes in front".into()),
        (None, _) if has_thousands(word) => Some("leave out the thousands separators".into()),
        _ => None,
    }
}

/// Whether the text has commas as thousands separators, like `1,000` or `12,345,678.9`.
pub fn has_thousands(text: &str) -> bool {
    let whole = unsigned(text).split('.').next().unwrap_or_default();
    let Some((first, rest)) = whole.split_once(',') else { return false };
    leads_thousands(first) && rest.split(',').all(|group| group.len() == 3 && is_digits(group))
}

/// Whether the text could be the digits before a number's first thousands separator.
pub fn leads_thousands(text: &str) -> bool {
    let text = unsigned(text);
    (1..=3).contains(&text.len()) && is_digits(text) && !text.starts_with('0')
}

/// Whether the text could be a number with a decimal comma, like `3,75`.
pub fn has_decimal_comma(text: &str) -> bool {
    let halves = unsigned(text).split_once(',');
    halves.is_some_and(|(whole, part)| {
        [whole, part].iter().all(|half| !half.is_empty() && is_digits(half))
    })
}

/// Where the comma is the decimal mark, the point in `1.200` may mark thousands.
pub fn refuse_thousands_point(token: Token<'_>) -> Result<()> {
    if token.text.contains(',') || !has_thousands(&token.text.replace('.', ",")) {
        return Ok(());
    }
    let [whole, decimal] =
        [token.text.replace('.', ""), format!("{}0", token.text)].map(|it| quoted(&it));
    let error = token.error(sentence!("the point in {} is ambiguous", quoted(token.text)));
    Err(error.help(sentence!("write {} or {}", whole, decimal)))
}

/// In a program, `010` is 8 or 10, depending on the language.
pub fn refuse_octal(token: Token<'_>) -> Result<()> {
    let digits = unsigned(token.text);
    if digits.starts_with('0') && is_digits(digits) && digits.trim_start_matches('0').len() > 1 {
        let error = token.error("a leading zero makes this octal in Java, C++ and Go");
        return Err(error.help("write the key in decimal, without the zero"));
    }
    Ok(())
}

/// The number without its thousands separators, if they can be nothing else: they are spaces, or a
/// different mark starts the fraction.
fn ungrouped(text: &str) -> Option<String> {
    let separator = text.chars().find(|c| matches!(c, ' ' | '.' | ','))?;
    let point = text.find(|c| matches!(c, '.' | ',') && c != separator);
    let (whole, fraction) = text.split_at(point.or((separator == ' ').then_some(text.len()))?);
    has_thousands(&whole.replace(separator, ",")).then(|| whole.replace(separator, "") + fraction)
}

/// The weight of an edge or a symbol. `1 500` and `1.500,0` are 1500, but `1,500` is refused, since it
/// could be 1.5 too.
pub fn weight(token: Token<'_>) -> Result<Item> {
    if let Some(text) = ungrouped(token.text) {
        return alone(token.with_text(&text), "a weight");
    }
    if has_thousands(token.text) {
        let [whole, decimal] = ["", "."].map(|mark| quoted(&token.text.replace(',', mark)));
        return Err(ambiguous_comma(token).help(sentence!("write {} or {}", whole, decimal)));
    }
    alone(token, "a weight")
}

pub fn ambiguous_comma(token: Token<'_>) -> ScriptError {
    let text = token.text;
    let joined = text.replace(',', if has_thousands(text) { "" } else { "." });
    token.error(sentence!("the comma in {} is ambiguous", quoted(text))).help(sentence!(
        "write {} for one key, or {}",
        quoted(&joined),
        quoted(&text.replace(',', ", "))
    ))
}
