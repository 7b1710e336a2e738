//! The heading of a table of edges, which says what each column holds.

use itertools::Itertools;

use super::row::GraphRow;
use crate::common::sentence::{quoted, sentence};
use crate::script::lexer::Token;
use crate::script::{Result, ScriptError};

const FROM: &str = "from source src start origin tail u von de desde da";
const TO: &str = "to target dst dest destination end head v nach vers hasta";
const WEIGHT: &str = "w wt weight cost distance dist length km miles time minutes price value \
    gewicht kosten poids coût peso";
/// Headings of a column that gives each edge's direction. Skipping it would change the graph.
const DIRECTION: &str = "directed direction oneway bidirectional";

pub struct Heading<'a> {
    pub row: GraphRow<'a>,
    /// The column indices of an edge's two ends and its weight.
    pub columns: [usize; 3],
}

/// The columns whose headings hold one of these words, as `from_city` and `Cost (€)` do.
fn named(row: &GraphRow<'_>, names: &str) -> Vec<usize> {
    let is_name = |word: &str| names.split(' ').any(|name| word.to_lowercase() == name);
    let has_name = |cell: &Token<'_>| cell.text.split(|c: char| !c.is_alphabetic()).any(is_name);
    row.cells.iter().positions(has_name).collect()
}

/// Whether the row is a heading: it has no number, and names the weight column or an end's column.
pub fn is_one(row: &GraphRow<'_>) -> bool {
    row.cells.len() >= 3
        && row.link.is_none()
        && !(0..row.cells.len()).any(|nth| row.is_numeric(nth))
        && [FROM, TO, WEIGHT].iter().any(|names| !named(row, names).is_empty())
}

/// Whether the heading names both ends, which shows that the table is one of edges.
pub fn names_ends(row: &GraphRow<'_>) -> bool {
    is_one(row) && [FROM, TO].iter().all(|names| !named(row, names).is_empty())
}

impl<'a> Heading<'a> {
    /// Maps a heading's cells to columns. An edge's end or weight that is not named takes the leftmost free
    /// one.
    pub fn read(row: GraphRow<'a>, notes: &mut Vec<ScriptError>) -> Result<Self> {
        let advice = "keep three columns, and head them from, to and weight";
        let weights = named(&row, WEIGHT);
        let [from, to] = [FROM, TO].map(|names| {
            named(&row, names).into_iter().filter(|nth| !weights.contains(nth)).collect_vec()
        });
        let all = [from, to, weights];
        let is_named = |nth: &usize| all.iter().any(|found| found.contains(nth));
        let filled = row.cells.iter().positions(|cell| !cell.text.is_empty());
        let others = filled.filter(|nth| !is_named(nth)).collect_vec();
        let missing = all.iter().filter(|found| found.is_empty()).count();
        if all.iter().any(|found| found.len() > 1)
            || !all.iter().flatten().all_unique()
            || (missing > 0 && others.len() != missing)
            || !named(&row, DIRECTION).is_empty()
        {
            let error = row.whole.error("this heading does not say which columns make an edge");
            return Err(error.help(advice));
        }
        let mut others = others.into_iter();
        let columns = all.map(|found| {
            found.first().copied().or_else(|| others.next()).expect("enough are left over")
        });
        for cell in others.map(|nth| row.cells[nth]) {
            notes.push(cell.error(sentence!("skipped the column {}", quoted(cell.text))));
        }
        Ok(Self { row, columns })
    }
}
