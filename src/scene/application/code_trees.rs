//! The trees of a Huffman code as they grow. Their roots stand in a row, at first in the order that
//! the symbols were given. At a join, the second tree comes to the side of the first, and both go down
//! a level. So a leaf's depth is the length of its code so far.

use itertools::Itertools;

use super::board::LISTED;
use super::{Board, Cell, Diagram, Link, Subject, Vertex};
use crate::common::cells::width;
use crate::common::graph::Placement;
use crate::engine::application::{CodeTrees, Event, Progress};
use crate::scene::Mark;

const DRAWN_SYMBOLS: usize = 32;

pub fn board(code: &CodeTrees, progress: &Progress) -> Board {
    let (symbols, leaves) = (&code.symbols, code.symbols.names.len());
    let so_far = &progress.run.events[..=progress.now];
    let made = leaves + so_far.iter().filter(|event| matches!(event, Event::Join(_))).count();
    let taken = so_far
        .iter()
        .rev()
        .map_while(|event| if let Event::Take(tree) = event { Some(*tree) } else { None })
        .collect_vec();
    let mark = |tree| match progress.event() {
        Event::Join(new) if new == tree => Mark::Swap,
        Event::Join(new) if code.trees[new].children.is_some_and(|two| two.contains(&tree)) => {
            Mark::Compare
        }
        _ if taken.contains(&tree) => Mark::Compare,
        _ => Mark::Plain,
    };
    let codes = code.codes(made);
    let bits = |leaf: usize| {
        Cell::new(if codes[leaf].is_empty() { "-" } else { &codes[leaf] }, Mark::Settled)
    };
    let name = |leaf: usize| Cell::new(&symbols.names[leaf], mark(leaf));
    let focus = taken.iter().copied().find(|&tree| tree < leaves).unwrap_or(0);
    let first = focus.saturating_sub(LISTED / 2);
    let list = (first..leaves).take(LISTED).map(|leaf| {
        vec![name(leaf), Cell::new(symbols.spelling(symbols.weights[leaf]), mark(leaf)), bits(leaf)]
    });
    Board {
        title: "code trees",
        diagram: (leaves <= DRAWN_SYMBOLS)
            .then(|| diagram(code, made, mark))
            .ok_or_else(|| format!("Not drawn: there are more than {DRAWN_SYMBOLS} symbols.")),
        table: Vec::new(),
        list: [Cell::headings(&["symbol", "weight", "code so far"])]
            .into_iter()
            .chain(list)
            .collect(),
        focus: 1 + focus - first,
        cell_width: 0,
    }
}

fn diagram(code: &CodeTrees, made: usize, mark: impl Fn(usize) -> Mark) -> Diagram {
    let symbols = &code.symbols;
    let vertex = |tree: usize| Vertex {
        name: symbols.spelling(code.trees[tree].weight),
        note: symbols.names.get(tree).cloned().unwrap_or_default(),
        mark: mark(tree),
    };
    let links = |parent: usize| {
        let mark = if mark(parent) == Mark::Swap { Mark::Swap } else { Mark::Plain };
        let children = code.trees[parent].children.into_iter().flatten().zip(["0", "1"]);
        children.map(move |(child, bit)| Link {
            ends: [parent, child],
            label: bit.into(),
            is_directed: false,
            mark,
        })
    };
    let all = || (0..code.trees.len()).map(vertex);
    Diagram {
        name_width: all().map(|tree| width(&tree.name)).max().unwrap_or(0),
        note_width: all().map(|tree| width(&tree.note)).max().unwrap_or(0),
        vertices: (0..made).map(vertex).collect(),
        links: (0..made).flat_map(links).collect(),
        subject: Subject::Trees(placement(code, made)),
        is_asked: false,
    }
}

/// Lays out the first `made` nodes of a Huffman code on a grid that is already as tall as the final tree.
fn placement(code: &CodeTrees, made: usize) -> Placement {
    let leaves = code.symbols.names.len();
    let joins = || code.trees[leaves..made].iter().filter_map(|tree| tree.children);
    // For each tree: its position in the row (that of its leftmost leaf), and its leaves from the left.
    let mut trees = (0..leaves).map(|leaf| (leaf, vec![leaf])).collect_vec();
    for [left, right] in joins() {
        let both = [left, right].map(|child| std::mem::take(&mut trees[child].1)).concat();
        trees.push((trees[left].0, both));
    }
    let mut columns = vec![0; leaves];
    for (nth, leaf) in trees.into_iter().sorted().flat_map(|(_, leaves)| leaves).enumerate() {
        columns[leaf] = 2 * nth;
    }
    for [left, right] in joins() {
        columns.push(usize::midpoint(columns[left], columns[right]));
    }
    // The only symbol of an alphabet has a one-bit code but no parent, so its depth is capped at 0.
    let depths = |count| code.codes(count).into_iter().map(|bits| bits.len().min(leaves - 1));
    let rows = 1 + depths(code.trees.len()).max().unwrap_or(0);
    Placement {
        cells: columns.into_iter().zip(depths(made)).collect(),
        size: (2 * leaves - 1, rows),
    }
}
