//! The diagram and table shown beside a heap, as data that does not depend on how they are drawn.

use std::rc::Rc;

use itertools::{Either, Itertools};

use crate::common::cells::width;
use crate::common::graph::{Graph, Placement};
use crate::scene::Mark;

/// The most vertices or symbols in a board's text list. Those around the current step's row are kept.
pub const LISTED: usize = 60;

#[derive(Clone)]
pub struct Board {
    pub title: &'static str,
    /// The picture, or a sentence that says why there is none.
    pub diagram: Result<Diagram, String>,
    /// The table under a graph: a row of headings, and then a row for each vertex.
    /// It is drawn transposed, so that each vertex gets a column.
    pub table: Vec<Row>,
    /// The diagram's content as rows of text, shown when the diagram cannot be drawn.
    pub list: Vec<Row>,
    /// The index of the row of `list` to keep in view.
    pub focus: usize,
    /// The widest that a cell of the table will get, so that its columns stay put.
    pub cell_width: usize,
}

pub type Row = Vec<Cell>;

#[derive(Clone)]
pub struct Cell {
    pub text: String,
    pub mark: Mark,
}

#[derive(Clone, Default)]
pub struct Diagram {
    pub vertices: Vec<Vertex>,
    pub links: Vec<Link>,
    pub subject: Subject,
    /// The width of the widest vertex name at any step.
    pub name_width: usize,
    /// The width to reserve for the text shown with a vertex's name, such as its distance, at any step.
    pub note_width: usize,
    /// Whether a question is open that the user can answer by clicking a vertex.
    pub is_asked: bool,
}

#[derive(Clone)]
pub enum Subject {
    /// A graph, whose vertices stay in place from step to step.
    Graph(Rc<Graph>),
    /// The trees of a Huffman code, with links from parent to child. Nodes move between steps, but the grid
    /// keeps its size. Neighbouring leaves have a free column between them, over which their parent may stand.
    Trees(Placement),
}

#[derive(Clone)]
pub struct Vertex {
    pub name: String,
    /// The text shown with the name: a distance, or a leaf's symbol.
    pub note: String,
    pub mark: Mark,
}

#[derive(Clone)]
pub struct Link {
    pub ends: [usize; 2],
    pub label: String,
    pub is_directed: bool,
    pub mark: Mark,
}

impl Cell {
    pub fn new(text: impl Into<String>, mark: Mark) -> Self {
        Self { text: text.into(), mark }
    }

    pub fn headings(headings: &[&str]) -> Row {
        headings.iter().map(|&heading| Self::new(heading, Mark::Folded)).collect()
    }
}

impl Default for Subject {
    fn default() -> Self {
        Self::Trees(Placement::default())
    }
}

impl Diagram {
    pub fn is_forest(&self) -> bool {
        matches!(self.subject, Subject::Trees(_))
    }

    /// The nodes of the left (`side` 0) or right (`side` 1) of the two Huffman trees that this step joins.
    /// Empty at any other step. The right tree is the one that was moved next to the other.
    pub fn joined(&self, side: usize) -> Vec<usize> {
        let branch = self.links.iter().nth_back(1 - side);
        let branch = branch.filter(|link| self.is_forest() && link.mark == Mark::Swap);
        let mut nodes = Vec::from_iter(branch.map(|link| link.ends[1]));
        // A parent's links are stored after its children's, so one pass in reverse reaches every descendant.
        for link in self.links.iter().rev() {
            nodes.extend(nodes.contains(&link.ends[0]).then_some(link.ends[1]));
        }
        nodes
    }

    /// The alternative layouts of the vertices on a grid, widest first. There is at least one.
    pub fn placements(&self) -> impl Iterator<Item = &Placement> {
        match &self.subject {
            Subject::Graph(graph) => Either::Left(graph.placements()),
            Subject::Trees(placement) => Either::Right([placement].into_iter()),
        }
    }
}

impl Board {
    /// The table, transposed, with each cell padded to the width of its column.
    pub fn table_lines(&self) -> Vec<Row> {
        let columns = self.table.first().map_or(0, Vec::len);
        let turned =
            (0..columns).map(|nth| self.table.iter().map(|row| row[nth].clone()).collect());
        aligned(turned.collect(), self.cell_width, usize::MAX)
    }

    /// The rows of `list`, with the cells of every column but the last padded so that they line up.
    pub fn list_lines(&self) -> Vec<Row> {
        aligned(self.list.clone(), 0, self.list.first().map_or(0, |headings| headings.len() - 1))
    }

    /// Marks the diagram as waiting for the user to answer a question by clicking a vertex.
    pub fn ask_about(&mut self) {
        if let Ok(diagram) = &mut self.diagram {
            diagram.is_asked = true;
        }
    }
}

fn aligned(mut rows: Vec<Row>, least: usize, columns: usize) -> Vec<Row> {
    for column in 0..columns.min(rows.first().map_or(0, Vec::len)) {
        let widest = rows
            .iter()
            .filter_map(|row| Some(width(&row.get(column)?.text)))
            .fold(least, usize::max);
        for cell in rows.iter_mut().filter_map(|row| row.get_mut(column)) {
            cell.text += &" ".repeat(widest - width(&cell.text));
        }
    }
    rows
}

/// Rows as plain text.
pub fn plain(rows: &[Row]) -> Vec<String> {
    rows.iter().map(|row| row.iter().map(|cell| &cell.text).join(" ").trim_end().into()).collect()
}
