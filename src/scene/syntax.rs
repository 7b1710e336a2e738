//! Syntax colouring for a line of code. One list of keywords serves all the languages.

const KEYWORDS: &str = "and boolean break class const continue def do double downto elif else exchange false False for \
    from if import in int long new None not null or private public raise return self size_t static stop swap this \
    throw to true True void while with";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Syntax {
    Plain,
    Keyword,
    /// A number or a string.
    Literal,
    Comment,
}

/// Splits a line into pieces, each with its kind of syntax.
pub fn coloured(mut line: &str) -> Vec<(Syntax, &str)> {
    // In Python `//` is division, so `//` followed by a digit is not taken as a comment.
    let is_comment = |rest: &str| {
        let slashed = rest
            .strip_prefix("//")
            .is_some_and(|after| !after.trim_start().starts_with(|c: char| c.is_ascii_digit()));
        slashed || rest.starts_with('#') || rest.starts_with("/*")
    };
    let mut pieces = Vec::new();
    while let Some(first) = line.chars().next() {
        let word = line.find(|c: char| !c.is_alphanumeric() && c != '_').unwrap_or(line.len());
        let (syntax, length) = match first {
            _ if is_comment(line) => (Syntax::Comment, line.len()),
            '"' | '\'' => {
                (Syntax::Literal, line[1..].find(first).map_or(line.len(), |end| end + 2))
            }
            '0'..='9' => (Syntax::Literal, word),
            _ if KEYWORDS.split_whitespace().any(|keyword| keyword == &line[..word]) => {
                (Syntax::Keyword, word)
            }
            _ => (Syntax::Plain, word.max(first.len_utf8())),
        };
        pieces.push((syntax, &line[..length]));
        line = &line[length..];
    }
    pieces
}
