//! One line of a graph, cut into its cells.

use itertools::Itertools;

use crate::script::lexer::Token;
use crate::script::lexer::TokenKind::{End, Open, Quoted, Separator};
use crate::script::tokens::Tokens;
use crate::script::{Result, ScriptError, number};

const ARROWS: [&str; 4] = ["-->", "->", "→", "=>"];
/// Signs that join the ends of an undirected edge. A hyphen does too, but may also be part of a name.
const DASHES: [&str; 5] = ["<->", "↔", "--", "–", "—"];
/// The marks that separate the cells of a table. A tab has become a wide gap by the time that it is read.
const DELIMITERS: [&str; 3] = ["|", ";", ","];
const WIDE_GAP: &str = "  ";
pub const FORMS: &str =
    "an edge is written S A 7, S,A,7, S-A: 7, S -> A 7 or (S, A, 7), and two as S A,7 B,2";

/// The names and numbers of one edge, vertex, heading or count, without their quotes.
#[derive(Clone, Default)]
pub struct GraphRow<'a> {
    pub cells: Vec<Token<'a>>,
    /// The arrow or the dash between the row's first two cells, if there is one.
    pub link: Option<Connector>,
    pub whole: Token<'a>,
    pub is_bracketed: bool,
    /// The mark between the cells, if the row shows that its table's names may contain spaces.
    pub delimiter: Option<&'static str>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Connector {
    Arrow,
    Dash,
    /// The edge is one of several that an adjacency row lists.
    Listed,
}

impl GraphRow<'_> {
    pub fn is_numeric(&self, nth: usize) -> bool {
        self.cells.get(nth).is_some_and(|cell| number::starts_like_one(cell.text))
    }

    /// The row's cells as numbers, if it could be a count line: whole numbers with no arrow or dash between.
    pub fn counts(&self) -> Option<Vec<usize>> {
        self.cells
            .iter()
            .map(|cell| cell.text.parse().ok().filter(|_| self.link.is_none()))
            .collect()
    }

    /// The mark that would cut this row into two cells, as the comma does `Depot,Gate 2`. In a table with
    /// that delimiter, the row lacks a cell, and its last word is no weight.
    pub fn lone_mark(&self) -> Option<&'static str> {
        if self.delimiter.is_some() || self.link.is_some() || self.cells.len() <= 2 {
            return None;
        }
        let halves =
            |mark: &&str| self.whole.text.split(mark).filter(|it| !it.is_empty()).count() == 2;
        DELIMITERS.into_iter().chain([WIDE_GAP]).find(halves)
    }

    pub fn error(&self, message: &str) -> ScriptError {
        self.whole.error(message).help(FORMS)
    }
}

/// The rows on one line of a graph. Only a list in brackets and an adjacency row hold several.
pub fn rows<'a>(line: &mut Tokens<'a>) -> Result<Vec<GraphRow<'a>>> {
    line.trim();
    if line.peek().kind == Open {
        line.enter(&['[', '{']).then(|| line.trim());
        if line.second().text == ":" {
            let error = line.peek().error("heapstep reads no dictionary of neighbours");
            return Err(error.help(FORMS));
        }
        return if line.peek().kind == Open { tuples(line) } else { Ok(vec![plain(line)?]) };
    }
    adjacent(line).map_or_else(|| Ok(vec![plain(line)?]), Ok)
}

/// Reads edges written as tuples, such as `(S, A, 7), (S, B, 2)`.
fn tuples<'a>(line: &mut Tokens<'a>) -> Result<Vec<GraphRow<'a>>> {
    let mut rows = Vec::new();
    while !line.is_done() {
        if line.peek().kind != Open {
            return Err(line.rest().unexpected("an edge in brackets").help(FORMS));
        }
        let inside = line.group()?.inside();
        rows.push(GraphRow { is_bracketed: true, ..plain(&mut line.within(inside))? });
    }
    Ok(rows)
}

/// Reads an adjacency row such as `1  2,9  3,4`: a vertex, then two or more neighbours with their weights.
fn adjacent<'a>(line: &Tokens<'a>) -> Option<Vec<GraphRow<'a>>> {
    let (mut line, mut rows) = (line.clone(), Vec::new());
    let word = |line: &mut Tokens<'a>| line.run(|at| at.is(",") || at.is(":"));
    let from = word(&mut line);
    line.eat(":");
    while line.peek().kind != End {
        let (is_apart, to) = (!line.is_glued(), word(&mut line));
        let is_pair = is_apart && line.is_glued() && line.eat(",") && line.is_glued();
        let weight =
            Some(word(&mut line)).filter(|it| is_pair && number::starts_like_one(it.text))?;
        let (cells, whole) = (vec![from, to, weight], line.since(to.start));
        rows.push(GraphRow { cells, link: Some(Connector::Listed), whole, ..GraphRow::default() });
    }
    (rows.len() > 1).then_some(rows)
}

fn plain<'a>(line: &mut Tokens<'a>) -> Result<GraphRow<'a>> {
    let whole = line.rest();
    let has_arrow = line.ahead().any(|token| [">", "→"].contains(&token.text));
    let is_delimiter = |mark: &&str| line.ahead().filter(|token| token.text == *mark).count() > 1;
    let (delimiter, cells) = match DELIMITERS.into_iter().find(is_delimiter) {
        Some(mark) if mark == "|" || !has_arrow => (Some(mark), line.parts(mark).collect()),
        _ => match spaced_out(line) {
            // Gaps alone may be there only to align the columns.
            Some(cells) => {
                (cells.iter().any(|it| it.text.contains(' ')).then_some(WIDE_GAP), cells)
            }
            None => return freehand(line),
        },
    };
    let unquoted = |cell: Token<'a>| {
        let mut tokens = line.within(cell);
        Ok(tokens.quotation()?.filter(|_| tokens.is_done()).unwrap_or(cell))
    };
    let mut cells: Vec<_> = cells.into_iter().map(unquoted).collect::<Result<_>>()?;
    while cells.pop_if(|cell| cell.text.is_empty()).is_some() {}
    Ok(GraphRow { cells, whole, delimiter, ..GraphRow::default() })
}

/// The three cells of `New York  Boston  7`, where tabs or wide gaps separate names that contain spaces.
fn spaced_out<'a>(line: &Tokens<'a>) -> Option<Vec<Token<'a>>> {
    let text = line.rest().text;
    let cells = text.split(WIDE_GAP).map(str::trim).filter(|cell| !cell.is_empty()).collect_vec();
    let is_name =
        |cell: &&str| cell.starts_with(char::is_alphabetic) && !cell.ends_with(['-', '>', ':']);
    let has_names = cells.len() == 3 && cells[..2].iter().all(is_name);
    let is_unquoted = || line.ahead().all(|token| token.kind != Quoted);
    (has_names && is_unquoted()).then(|| cells.into_iter().map(|cell| line.token(cell)).collect())
}

/// Reads an edge written as `S A 7`, `S-A: 7` or `S -> A (7)`.
fn freehand<'a>(line: &mut Tokens<'a>) -> Result<GraphRow<'a>> {
    let mut row = GraphRow { whole: line.rest(), ..GraphRow::default() };
    let is_link = |at: &Tokens<'_>| ARROWS.iter().chain(&DASHES).any(|sign| at.is(sign));
    while !line.is_done() {
        let (is_spaced, next) = (!line.is_glued(), line.peek());
        let follows_first = row.cells.len() == 1 && row.link.is_none();
        let has_both_ends = row.cells.len() > 1
            || (follows_first
                && row.cells[0].text.contains('-')
                && number::starts_like_one(line.rest().text));
        let is_between_ends = follows_first && !has_both_ends;
        if is_between_ends && ARROWS.iter().any(|arrow| line.eat(arrow)) {
            row.link = Some(Connector::Arrow);
        } else if is_between_ends && DASHES.iter().chain(&["-"]).any(|dash| line.eat(dash)) {
            if line.is_glued() && is_spaced && next.text == "-" {
                return Err(row.error("this `-` could be a dash or a minus sign"));
            }
            row.link = Some(Connector::Dash);
        } else if !row.cells.is_empty() && (line.eat(":") || line.eat("=")) {
        } else if let Some(name) = line.quotation()? {
            row.cells.push(name);
        } else if !has_both_ends {
            let name = line
                .run(|at| at.peek().kind == Separator || at.is(":") || at.is("=") || is_link(at));
            row.cells.push(
                Some(name).filter(|name| !name.text.is_empty()).unwrap_or_else(|| line.take()),
            );
        } else if line.is("(") {
            row.cells.push(line.group()?.inside());
        } else {
            row.cells.push(line.run(|_| false));
        }
    }
    // A hyphen is part of a name, unless the edge would then have only one end.
    if let ([ends, weight], None) = (&row.cells[..], row.link)
        && let Some((from, to)) = ends.text.split('-').collect_tuple()
        && !from.is_empty()
        && !to.is_empty()
    {
        (row.cells, row.link) =
            (vec![line.token(from), line.token(to), *weight], Some(Connector::Dash));
    }
    Ok(row)
}
