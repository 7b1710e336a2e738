//! The lines of a `graph`, in the notations that people commonly use.
//!
//! ```text
//! graph     = [ count ] [ title… heading ] row…
//! count     = "4 5", the vertices and the edges, on one line or on two
//! heading   = "from,to,weight", or such words in any order
//! row       = edge | vertex | adjacency | [ name "=" ] "[" edge… "]" [ ", n = 4" ]
//! edge      = "S A 7" | "S,A,7" | "S-A: 7" | "S -> A 7" | "(S, A, 7)" | "(7, S, A)"
//! adjacency = "1  2,9  3,4", a vertex and then its neighbours with their weights
//! ```

mod builder;
mod heading;
mod row;
#[cfg(test)]
mod tests;

use std::collections::{BTreeMap, BTreeSet};

use builder::Builder;
use heading::Heading;
use itertools::Itertools;
use row::{Connector, FORMS, GraphRow};

use super::lexer::Token;
use super::lexer::TokenKind::Open;
use super::lines::{Line, Lines};
use super::syntax::Assigned;
use super::tokens::Tokens;
use super::{Result, ScriptError, number, setting_words};
use crate::common::graph::Graph;
use crate::common::limits::TITLES;
use crate::common::sentence::{quoted, sentence};

const LACKS_A_CELL: &str = "an edge needs two ends and a weight";

/// Reads a graph from `text`, which must be a slice of the line that `tokens` covers.
pub fn read<'a>(tokens: &mut Tokens<'a>, text: &'a str, is_directed: bool) -> Result<Graph> {
    let mut lines = Lines::new(text);
    let mut reader = GraphReader { is_directed, ..GraphReader::default() };
    let titles = lines.clone().take(TITLES + 1).map(|line| only_row(line.text));
    let titles = titles.take_while(|row| !row.as_ref().is_some_and(is_edge));
    let heading = titles.enumerate().find(|(_, row)| row.as_ref().is_some_and(heading::is_one));
    let last_title = heading.and_then(|(nth, _)| lines.clone().take(nth).last());
    while let Some(line) = lines.next_wrapped() {
        let mut cells = tokens.within(tokens.token(line.text));
        let is_count = || only_row(line.text).is_some_and(|row| row.counts().is_some());
        if last_title.is_some_and(|last| line.number <= last.number) && !is_count() {
            let title = cells.rest();
            if setting_words::says_directed(title.text) && !is_directed {
                return Err(title
                    .error("this could be a title or a setting")
                    .help("start with `graph directed`"));
            }
            tokens.notes.push(title.error(sentence!("skipped {} as a title", quoted(title.text))));
        } else if !line.is_decoration() {
            reader.skip_declaration(&mut cells, tokens)?;
            row::rows(&mut cells)?.into_iter().try_for_each(|row| reader.add(row, tokens))?;
        }
    }
    reader.finish(tokens.head)
}

/// Whether these lines, in a file with no `graph` command, can only be a graph's edges.
pub fn starts_one(lines: Lines<'_>) -> bool {
    let mut lines = lines.filter(|line| !line.is_decoration());
    // An edge or a heading is short, and a row of a million keys need not be cut into cells.
    let is_short = |line: &Line<'_>| Tokens::new(line.text).ahead().nth(200).is_none();
    let is_bare = |line: &Line<'_>| Tokens::new(line.text).peek().kind != Open && is_short(line);
    let Some(first) = lines.next().filter(is_bare).and_then(|line| only_row(line.text)) else {
        return false;
    };
    let second = lines.clone().next().and_then(|line| only_row(line.text));
    let has_edge_below = second.as_ref().is_some_and(is_edge);
    let is_name = |cell: &Token<'_>| cell.text.starts_with(char::is_alphabetic);
    let is_named =
        |row: &GraphRow<'_>| is_edge(row) && row.cells.iter().filter(|it| is_name(it)).count() == 2;
    match first.counts().as_deref() {
        Some(&[_, edges]) => has_edge_below && edges <= lines.count(),
        _ if first.link == Some(Connector::Arrow) => is_edge(&first),
        _ => {
            heading::names_ends(&first)
                || (is_named(&first) && second.is_some_and(|it| is_named(&it)))
        }
    }
}

/// Whether a heading that names both ends of the edges stands among the first lines.
pub fn is_headed(lines: Lines<'_>) -> bool {
    lines
        .take(TITLES + 1)
        .filter_map(|line| only_row(line.text))
        .any(|row| heading::names_ends(&row))
}

/// Splits `n = 3, edges = [[1, 2, 5]]` into its list assignments and the others. `None` if it has no list.
fn inputs<'a>(line: &Tokens<'a>) -> Option<(Vec<Assigned<'a>>, Vec<Assigned<'a>>)> {
    line.verbatim().text.contains('=').then_some(())?;
    let line = line.within(line.rest());
    let inputs: Vec<_> =
        line.parts(",").map(|part| Assigned::of(&line.within(part))).collect::<Option<_>>()?;
    let is_list = |input: &Assigned<'_>| input.value.text.starts_with(['[', '{']);
    inputs.iter().any(is_list).then(|| inputs.into_iter().partition(is_list))
}

fn only_row(line: &str) -> Option<GraphRow<'_>> {
    let mut tokens = Some(Tokens::new(line)).filter(|tokens| inputs(tokens).is_none())?;
    row::rows(&mut tokens).ok()?.into_iter().exactly_one().ok()
}

fn is_edge(row: &GraphRow<'_>) -> bool {
    row.cells.iter().filter(|cell| !cell.text.is_empty()).count() == 3
        && row.is_numeric(row.cells.len() - 1)
}

#[derive(Default)]
struct GraphReader<'a> {
    is_directed: bool,
    builder: Builder<'a>,
    heading: Option<Heading<'a>>,
    /// The first few rows, kept to check whether they could be a matrix, a count line or a title.
    top: Vec<GraphRow<'a>>,
    /// The first edge of an adjacency row, if there is one.
    listed: Option<Token<'a>>,
    /// The delimiters of the rows so far.
    delimiters: BTreeSet<&'static str>,
    /// For each mark, the first row that would lack a cell if that mark were the delimiter.
    short_rows: BTreeMap<&'static str, Token<'a>>,
    /// Whether a weight or a semicolon has shown that the comma is the decimal mark.
    has_decimal_commas: bool,
    /// The error for the first weight such as `1.200`, raised only if commas turn out to be decimal marks.
    thousands_point: Option<ScriptError>,
}

impl<'a> GraphReader<'a> {
    /// Narrows `times = [[1, 2, 5]], n = 3, k = 1` to its list. `n` counts the vertices.
    fn skip_declaration(&mut self, line: &mut Tokens<'a>, all: &mut Tokens<'a>) -> Result<()> {
        let Some((lists, others)) = inputs(line) else { return Ok(()) };
        if let Some(second) = lists.get(1) {
            return Err(second.value.error("a graph is one list of edges").help(FORMS));
        }
        for Assigned { variable, value, .. } in others {
            let is_count =
                variable.text.eq_ignore_ascii_case("n") && self.builder.counts.is_empty();
            if is_count && let Ok(count) = value.text.parse() {
                self.builder.counts.push((count, value));
                self.builder.counts_vertices = true;
            } else {
                let note = sentence!("skipped `{} = {}`", variable.text, value.text);
                all.notes.push(variable.error(note));
            }
        }
        line.narrow(lists[0].value);
        Ok(())
    }

    fn add(&mut self, mut row: GraphRow<'a>, all: &mut Tokens<'a>) -> Result<()> {
        self.refuse_short_row(&row)?;
        let is_at_top = self.builder.names.is_empty();
        if is_at_top
            && self.builder.counts.len() + row.cells.len() <= 2
            && let Some(counts) = row.counts()
        {
            self.builder.counts.extend(counts.into_iter().zip(row.cells));
            return Ok(());
        }
        if is_at_top && self.heading.is_none() && heading::is_one(&row) {
            self.heading = Some(Heading::read(row, &mut all.notes)?);
            return Ok(());
        }
        let width = self.heading.as_ref().map_or(3, |heading| heading.row.cells.len());
        if self.heading.is_none() {
            row.cells.drain(..row.cells.iter().take_while(|cell| cell.text.is_empty()).count());
        }
        let says_directed = row.cells.iter().find(|it| it.text.eq_ignore_ascii_case("directed"));
        if let Some(cell) = says_directed.filter(|_| width > 3 && !self.is_directed) {
            return Err(cell
                .error("this edge is directed, and the graph is not")
                .help("start with `graph directed`"));
        }
        let leads_with_weight = row.is_numeric(0) && !row.is_numeric(1) && !row.is_numeric(2);
        let columns = match (&self.heading, row.link) {
            (Some(heading), _) if texts(&heading.row).eq(texts(&row)) => return Ok(()),
            (Some(heading), None) => heading.columns,
            (None, None) if leads_with_weight => [1, 2, 0],
            _ => [0, 1, 2],
        };
        let filled =
            |nth| row.cells.get(nth).copied().filter(|cell: &Token<'_>| !cell.text.is_empty());
        match (&row.cells[..], columns.map(filled)) {
            (&[name], _) if row.link.is_none() && !name.text.contains('-') => {
                self.builder.vertex(name)?;
            }
            (cells, _) if cells.len() > width => {
                return Err(row.error("this is more than two ends and a weight"));
            }
            (_, [Some(from), Some(to), Some(weight)]) => {
                self.has_decimal_commas |=
                    weight.text.rfind(',') > weight.text.rfind('.') || row.whole.text.contains(';');
                self.thousands_point = self
                    .thousands_point
                    .take()
                    .or_else(|| number::refuse_thousands_point(weight).err());
                let is_directed = self.is_directed || row.link == Some(Connector::Arrow);
                self.builder.edge([from, to, weight], is_directed)?;
            }
            _ => return Err(row.error(LACKS_A_CELL)),
        }
        self.listed = self.listed.or((row.link == Some(Connector::Listed)).then_some(row.whole));
        if self.top.len() < 4 {
            self.top.push(row);
        }
        Ok(())
    }

    /// Refuses `Depot,Gate 2` among rows such as `Depot,Gate 1,5`, whichever of them comes first.
    fn refuse_short_row(&mut self, row: &GraphRow<'a>) -> Result<()> {
        self.delimiters.extend(row.delimiter);
        if let Some(mark) = row.lone_mark() {
            self.short_rows.entry(mark).or_insert(row.whole);
        }
        let short_row = self.delimiters.iter().find_map(|mark| self.short_rows.get(mark));
        short_row.map_or(Ok(()), |row| Err(row.error(LACKS_A_CELL).help(FORMS)))
    }

    fn finish(mut self, opener: Token<'a>) -> Result<Graph> {
        if self.builder.names.is_empty() && self.builder.counts.is_empty() {
            return Err(opener.error("this graph has no edges").help(FORMS));
        }
        if self.heading.is_none() {
            self.refuse_other_readings()?;
        }
        if let Some(error) = self.thousands_point.filter(|_| self.has_decimal_commas) {
            return Err(error);
        }
        if let Some(place) = self.listed.filter(|_| !self.is_directed) {
            self.builder.pair_up(place)?;
        }
        self.builder.finish()
    }

    /// The first rows may have the form of an edge or a vertex, and yet be a matrix, a count line
    /// or a title.
    fn refuse_other_readings(&self) -> Result<()> {
        let (Builder { names, edges, counts, .. }, top) = (&self.builder, &self.top);
        let Some(first) = top.first() else { return Ok(()) };
        let has_diagonal = |mark: &str| {
            let is_on_it = |(nth, row): (usize, &GraphRow<'_>)| {
                row.link.is_none() && row.cells.len() == 3 && row.cells[nth].text == mark
            };
            top.len() == 3 && top.iter().enumerate().all(is_on_it)
        };
        if ["0", "0.0", "-1"].into_iter().any(has_diagonal) {
            return Err(first
                .whole
                .error("these rows could be an adjacency matrix or three edges")
                .help(sentence!("head edges `from to weight`; {}", FORMS)));
        }
        let others = || edges.iter().skip(1).flat_map(|edge| [edge.from, edge.to]).unique().count();
        if let (Some(&[vertices, count, _]), []) = (first.counts().as_deref(), &counts[..])
            && !first.is_bracketed
            && count > 0
            && count + 1 == edges.len()
            && vertices >= others()
        {
            return Err(first.whole.error("this could be a count line or an edge").help(
                "for a count line, keep only its first two numbers; for an edge, put the heading `from to weight` above it",
            ));
        }
        let is_alone = !edges.is_empty() && edges.iter().all(|edge| edge.from != 0 && edge.to != 0);
        if first.cells.len() == 1 && is_alone && names[0].text.chars().count() > 2 {
            return Err(first.whole.error("this could be a title or a vertex with no edges").help(
                sentence!("put a `#` before a title, and such a vertex below the edges; {}", FORMS),
            ));
        }
        Ok(())
    }
}

fn texts<'a>(row: &GraphRow<'a>) -> impl Iterator<Item = &'a str> {
    row.cells.iter().map(|cell| cell.text)
}
