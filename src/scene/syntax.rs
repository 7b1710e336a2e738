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

/// Whether `rest` is a comment, given the code `before` it on its line. Python divides with `//`, so that
/// starts a comment only where a statement has ended, or after a wide gap.
fn is_comment(before: &str, rest: &str) -> bool {
    let has_ended =
        || before.trim_end().chars().next_back().is_none_or(|last| ";{}".contains(last));
    (rest.starts_with("//") && (has_ended() || before.ends_with("  ")))
        || (rest.starts_with('#') && !rest.starts_with("#include") && !rest.starts_with("#define"))
        || rest.starts_with("/*")
}

/// Splits a line into pieces, each with its kind of syntax.
pub fn coloured(line: &str) -> Vec<(Syntax, &str)> {
    let (mut pieces, mut rest) = (Vec::new(), line);
    while let Some(first) = rest.chars().next() {
        let word = rest.find(|c: char| !c.is_alphanumeric() && c != '_').unwrap_or(rest.len());
        let (syntax, length) = match first {
            _ if is_comment(&line[..line.len() - rest.len()], rest) => {
                (Syntax::Comment, rest.len())
            }
            '"' | '\'' => {
                (Syntax::Literal, rest[1..].find(first).map_or(rest.len(), |end| end + 2))
            }
            '0'..='9' => (Syntax::Literal, word),
            _ if KEYWORDS.split_whitespace().any(|keyword| keyword == &rest[..word]) => {
                (Syntax::Keyword, word)
            }
            _ => (Syntax::Plain, word.max(first.len_utf8())),
        };
        pieces.push((syntax, &rest[..length]));
        rest = &rest[length..];
    }
    pieces
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn code_is_never_dimmed_as_a_comment() {
        for (line, comment) in [
            ("parent = (i - 1) // d", None),
            ("p = i//self.arity  # up", Some("# up")),
            ("#include <vector>", None),
            ("i = p; // 1 level up", Some("// 1 level up")),
            ("    // sift up", Some("// sift up")),
            ("largest = l  // so far", Some("// so far")),
        ] {
            let found = coloured(line).into_iter().find(|piece| piece.0 == Syntax::Comment);
            assert_eq!(found.map(|piece| piece.1), comment, "{line}");
        }
    }
}
