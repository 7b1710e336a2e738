//! Escaping text for pdflatex, using no package but `TikZ` and only the fonts that every installation has.

use itertools::Itertools;
use unicode_normalization::UnicodeNormalization;

use crate::common::cells::printable;

/// Each entry is a character followed by its command in math mode.
const MATHEMATICS: &str = r"«\langle »\rangle ›\rangle ‹\langle ⟨\langle ⟩\rangle ✓\surd √\surd ✗\times ×\times
    ÷\div ·\cdot ⋅\cdot •\bullet −- ±\pm ∓\mp ≤\le ≥\ge ≠\ne ≈\approx ≡\equiv ∼\sim ∝\propto ≪\ll ≫\gg
    ←\gets →\to ↑\uparrow ↓\downarrow ↔\leftrightarrow ⇒\Rightarrow ⇐\Leftarrow ⇔\Leftrightarrow ↦\mapsto
    ∑\sum ∏\prod ∫\int ∞\infty ∂\partial ⌊\lfloor ⌋\rfloor ⌈\lceil ⌉\rceil °^\circ ′' ⋯\cdots
    ∈\in ∉\notin ⊂\subset ⊆\subseteq ⊃\supset ⊇\supseteq ∪\cup ∩\cap ∅\emptyset ∀\forall ∃\exists ¬\neg
    ∧\wedge ∨\vee ⊕\oplus ∗\ast ℓ\ell §\mathsection ¶\mathparagraph †\dagger ½\frac12 ¼\frac14 ¾\frac34
    ⅓\frac13 ⅔\frac23 ℕ\mathbf{N} ℤ\mathbf{Z} ℝ\mathbf{R} ª^a º^o
    α\alpha β\beta γ\gamma δ\delta ε\varepsilon ϵ\epsilon ζ\zeta η\eta θ\theta ι\iota κ\kappa λ\lambda μ\mu µ\mu
    ν\nu ξ\xi οo π\pi ρ\rho σ\sigma ς\varsigma τ\tau υ\upsilon φ\varphi ϕ\phi χ\chi ψ\psi ω\omega
    Γ\Gamma Δ\Delta ∆\Delta Θ\Theta Λ\Lambda Ξ\Xi Π\Pi Σ\Sigma Υ\Upsilon Φ\Phi Ψ\Psi Ω\Omega ΟO";

/// Each entry is a character followed by its command in text mode.
const TEXT: &str = r"…\dots ¿?` ¡!` ‘` ’' “`` ”'' „,, ‚, –-- —--- ‐- ‑- ß\ss æ\ae Æ\AE œ\oe Œ\OE ø\o Ø\O ł\l Ł\L
    ı\i ĳij ĲIJ £\fontfamily{cmr}\itshape\char36 €\ooalign{C\crcr\kern-.1em=} ©(c) ŀl$\cdot$ ĿL$\cdot$
    đ\rlap{\kern.1em\raise.35em\hbox{-}}d ð\rlap{\kern.1em\raise.35em\hbox{-}}$\partial$
    Đ\rlap{\raise.12em\hbox{-}}D Ð\rlap{\raise.12em\hbox{-}}D ħ\rlap{\raise.35em\hbox{-}}h
    Ħ\rlap{\raise.25em\hbox{--\kern-.25em--}}H þ\rlap{b}p Þ\rlap{I}\raise-.15em\hbox{P}";

/// The Unicode combining accents that TeX's standard fonts have, each with its command.
const ACCENTS: [(char, &str); 14] = [
    ('\u{300}', r"\`"),
    ('\u{301}', r"\'"),
    ('\u{302}', r"\^"),
    ('\u{303}', r"\~"),
    ('\u{304}', r"\="),
    ('\u{306}', r"\u"),
    ('\u{307}', r"\."),
    ('\u{308}', "\\\""),
    ('\u{30a}', r"\r"),
    ('\u{30b}', r"\H"),
    ('\u{30c}', r"\v"),
    ('\u{323}', r"\d"),
    ('\u{326}', r"\textcommabelow"),
    ('\u{327}', r"\c"),
];

const SUPERSCRIPTS: &str = "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁼⁽⁾ⁿⁱᵏʰᵈ";
const SUBSCRIPTS: &str = "₀₁₂₃₄₅₆₇₈₉₊₋₌₍₎ₙᵢⱼₖₕ";

/// Escapes text for LaTeX. A character that cannot be typeset is left for [`with_code_points`] to replace.
pub fn escape(text: &str) -> String {
    text.nfc().map(|c| ascii(c).unwrap_or_else(|| other(c))).collect()
}

/// Typesets monospaced text. Non-ASCII characters use the normal font, as the monospaced one lacks some.
pub fn typewritten(text: &str) -> String {
    let set = |c| ascii(c).unwrap_or_else(|| format!("\\textnormal{{{}}}", other(c)));
    format!("\\texttt{{{}}}", text.nfc().map(set).format(""))
}

/// Replaces each non-ASCII character of a file with its printed code point, and adds it to `unset`.
pub fn with_code_points(tex: &str, unset: &mut Vec<char>) -> String {
    unset.extend(tex.chars().filter(|c| !c.is_ascii()));
    let set = |c: char| {
        if c.is_ascii() {
            c.into()
        } else {
            format!("{{\\scriptsize(U+{:04X})}}\\allowbreak{{}}", u32::from(c))
        }
    };
    tex.chars().map(set).collect()
}

pub fn warning(unset: &[char]) -> Option<String> {
    let all = unset.iter().copied().unique().collect_vec();
    let mut named =
        all.iter().take(8).map(|&c| printable(&format!("{c} (U+{:04X})", u32::from(c))));
    let more = if all.len() > 8 { format!(" and {} more", all.len() - 8) } else { String::new() };
    (!all.is_empty()).then(|| {
        format!("pdflatex cannot set {}{more}, so the code points are printed", named.join(", "))
    })
}

fn ascii(c: char) -> Option<String> {
    Some(match c {
        '&' | '%' | '#' | '_' => format!("\\{c}"),
        // Only TeX's monospaced font has these characters at their ASCII codes.
        '\\' | '{' | '}' | '^' | '~' | '$' | '"' | '<' | '>' | '|' => {
            format!("\\texttt{{\\char{}}}", u32::from(c))
        }
        '`' => "\\texttt{\\char18}".into(),
        // Braces stop `--` becoming a dash, and `[` being read as an option.
        '-' | '[' | ']' => format!("{{{c}}}"),
        ' '..='~' => c.into(),
        _ => return None,
    })
}

fn other(c: char) -> String {
    let find =
        |table: &'static str| table.split_whitespace().find_map(|entry| entry.strip_prefix(c));
    let script = |all: &str, sign| {
        all.contains(c).then(|| format!("${sign}{{{}}}$", c.nfkc().format("")).replace('−', "-"))
    };
    (find(TEXT).map(|command| format!("\\mbox{{{command}}}")))
        .or_else(|| find(MATHEMATICS).map(|command| format!("${{{command}}}$")))
        .or_else(|| script(SUPERSCRIPTS, '^'))
        .or_else(|| script(SUBSCRIPTS, '_'))
        .or_else(|| accented(c))
        .unwrap_or_else(|| c.into())
}

/// A Latin letter with its accents. Accents that the fonts lack are built from other glyphs.
fn accented(c: char) -> Option<String> {
    let mut parts = c.nfd();
    let letter = parts.next().filter(char::is_ascii_alphabetic)?;
    let over = |base: &str, mark: &str| {
        format!("\\mbox{{\\protect\\ooalign{{{base}\\crcr\\hidewidth{mark}\\hidewidth}}}}")
    };
    let (mut set, mut marks_above) = (String::from(letter), u8::from(letter.is_uppercase()));
    for mark in parts {
        let is_above = !matches!(mark, '\u{323}' | '\u{326}'..='\u{328}' | '\u{31b}');
        let lift = 22 * marks_above;
        set = match (mark, ACCENTS.iter().find(|&&(known, _)| known == mark)) {
            ('\u{328}', _) => over(&set, r"\kern.2em\reflectbox{\char24}"),
            ('\u{31b}', _) => {
                format!("\\mbox{{{set}\\kern-.12em\\raise-.1em\\hbox{{'}}\\kern-.1em}}")
            }
            ('\u{309}', _) => over(&set, &format!("\\raise.{:02}em\\hbox{{'}}", lift + 5)),
            (_, Some((_, accent))) if is_above && set.len() > 1 => {
                over(&set, &format!("\\raise.{lift:02}em\\hbox{{{accent}{{}}}}"))
            }
            (_, Some((_, accent))) if is_above && "ij".contains(&set) => {
                format!("{accent}{{\\{set}}}")
            }
            (_, Some((_, accent))) => format!("{accent}{{{set}}}"),
            (_, None) => return None,
        };
        marks_above += u8::from(is_above);
    }
    Some(set)
}

pub fn environment(name: &str, options: &str, body: &str) -> String {
    format!("\\begin{{{name}}}{options}\n{body}\n\\end{{{name}}}")
}
