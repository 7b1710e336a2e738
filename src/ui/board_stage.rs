//! Fitting a graph or Huffman trees into a rectangle.
//!
//! When room is short, a graph first drops its table, and then uses a narrower grid. The result depends only
//! on the graph and the room, so nothing jumps during a search.

use std::cell::RefCell;
use std::rc::Rc;

use itertools::{Itertools, iproduct};

use super::canvas::Vec2;
use super::routing::{Block, EdgeRoute, Field};
use crate::common::cells::width;
use crate::common::graph::{Graph, Placement};
use crate::scene::application::{Board, Diagram, Subject, Vertex};

/// The columns for the vertical line between the heap and a graph or Huffman trees, and a space.
pub const MARGIN: usize = 2;
const LIST_WIDTH: usize = 42;
const TABLE_ROWS: usize = 3;
/// The gaps between a graph's vertices: horizontal in columns, and then vertical in rows.
const GAPS: [Gaps; 2] =
    [Gaps { tightest: 3, roomy: 5, widest: 15 }, Gaps { tightest: 2, roomy: 3, widest: 6 }];
const USUAL_GAP: usize = 7;
/// The margin left on each side of a graph, if there is room, for edges routed round the outside.
const LANE: usize = 2;

struct Gaps {
    tightest: usize,
    roomy: usize,
    widest: usize,
}

pub struct BoardStage {
    /// The diagram's top left corner within its panel. `blocks` and `routes` are relative to it.
    pub corner: Vec2,
    /// The rectangle that each vertex covers.
    pub blocks: Vec<Block>,
    /// The path of each edge of a graph. Empty for Huffman trees.
    pub routes: Vec<EdgeRoute>,
    /// The top left corner of the graph's table within the panel. `None` if there is no room for it.
    pub table: Option<Vec2>,
}

/// Caches the layout of the latest graph, because routing its edges is too slow to do for every frame.
#[derive(Default)]
pub struct BoardFitter(RefCell<Option<Fitted>>);

struct Fitted {
    graph: Rc<Graph>,
    size: Vec2,
    stage: Option<Rc<BoardStage>>,
}

impl BoardFitter {
    /// Lays out the board's graph or Huffman trees. `None` if it has no diagram, or that exceeds `size`.
    pub fn fit(&self, board: &Board, size: Vec2) -> Option<Rc<BoardStage>> {
        let diagram = board.diagram.as_ref().ok()?;
        let room = (size.0.checked_sub(MARGIN)?, size.1);
        let graph = match &diagram.subject {
            Subject::Trees(placement) => return fit_trees(diagram, placement, room).map(Rc::new),
            Subject::Graph(graph) => graph,
        };
        let mut latest = self.0.borrow_mut();
        latest.take_if(|fitted| !Rc::ptr_eq(&fitted.graph, graph) || fitted.size != size);
        let fit = || {
            let stage = fit_graph(diagram, table_width(board, diagram), room).map(Rc::new);
            Fitted { graph: graph.clone(), size, stage }
        };
        latest.get_or_insert_with(fit).stage.clone()
    }
}

impl BoardStage {
    /// Converts a point from the diagram's coordinates to those of its panel.
    pub fn place(&self, (x, y): Vec2) -> Vec2 {
        (self.corner.0 + x, self.corner.1 + y)
    }

    pub fn vertex_at(&self, (x, y): Vec2) -> Option<usize> {
        let point = (x.checked_sub(self.corner.0)?, y.checked_sub(self.corner.1)?);
        self.blocks.iter().position(|block| block.contains(point))
    }

    /// How bad a graph's layout is: first its edge crossings, then its weights that touch a vertex or bend.
    fn faults(&self) -> [usize; 2] {
        let crossings = self.routes.iter().map(|route| route.crossings).sum();
        [crossings, self.routes.iter().filter(|route| route.is_cramped).count()]
    }
}

/// The preferred width of a graph's or Huffman trees' panel, which shares `all` columns with the heap.
pub fn wanted_width(board: &Board, all: usize) -> usize {
    let of_diagram = |diagram: &Diagram| {
        let columns = diagram.placements().next().map_or(0, |placement| placement.size.0);
        if diagram.is_forest() {
            return MARGIN + (columns + 1) * reach(diagram).max(3);
        }
        let vertex = diagram.name_width + diagram.note_width + 3;
        let graph = (columns * (vertex + USUAL_GAP) + 2 * LANE).saturating_sub(USUAL_GAP);
        (MARGIN + graph.max(table_width(board, diagram))).min(all * 5 / 8)
    };
    board.diagram.as_ref().map_or(MARGIN + LIST_WIDTH, of_diagram).max(all / 2)
}

/// The width of a graph's table: a column for each vertex, and one for headings that may be a cell wider.
fn table_width(board: &Board, diagram: &Diagram) -> usize {
    (diagram.vertices.len() + 1) * (board.cell_width + 1)
}

/// Half the least distance, in columns, between the centres of two leaves of Huffman trees.
fn reach(diagram: &Diagram) -> usize {
    (diagram.name_width.max(diagram.note_width) / 2 + 1).max(2)
}

/// Lays out Huffman trees, leaving the first row for the title and the last for the deepest leaves' symbols.
fn fit_trees(diagram: &Diagram, placement: &Placement, room: Vec2) -> Option<BoardStage> {
    let (columns, rows) = placement.size;
    let unit = (room.0 / (columns + 1)).min(reach(diagram) + 3);
    let pitch = (room.1.checked_sub(3)? / (rows - 1).max(1)).min(3);
    let block = |&(column, row): &Vec2| Block {
        corner: (column * unit, row * pitch),
        size: (2 * unit - 1, 2),
    };
    (unit >= reach(diagram) && pitch >= 2).then(|| BoardStage {
        corner: (
            MARGIN + 1 + (room.0 - (columns + 1) * unit) / 2,
            1 + (room.1 - 3 - (rows - 1) * pitch).div_ceil(2),
        ),
        blocks: placement.cells.iter().map(block).collect(),
        routes: Vec::new(),
        table: None,
    })
}

fn fit_graph(diagram: &Diagram, table: usize, room: Vec2) -> Option<BoardStage> {
    let best = |room: Vec2, least: fn(&Gaps) -> usize| {
        let mut stages = Vec::new();
        for (placement, rows) in iproduct!(diagram.placements(), [1, 2]) {
            stages.extend(fit_placement(diagram, placement, rows, room, least));
            if stages.last().is_some_and(|(stage, _)| stage.faults() == [0, 0]) {
                break;
            }
        }
        stages.into_iter().min_by_key(|(stage, _)| stage.faults())
    };
    let over_table = || {
        let left = MARGIN + room.0.checked_sub(table)? / 2;
        let (stage, top) = best((room.0, room.1.checked_sub(TABLE_ROWS)?), |gaps| gaps.roomy)?;
        Some(BoardStage { table: Some((left, top)), ..stage })
    };
    over_table().or_else(|| Some(best(room, |gaps| gaps.tightest)?.0))
}

/// Lays out a graph on the given grid. A vertex's distance goes beside its name if `rows` is 1, and under it
/// if 2. Returns the layout and the first row under the graph.
fn fit_placement(
    diagram: &Diagram,
    placement: &Placement,
    rows: usize,
    room: Vec2,
    least: fn(&Gaps) -> usize,
) -> Option<(BoardStage, usize)> {
    let across = |vertex: &Vertex| match (width(&vertex.name), diagram.note_width) {
        (name, note) if rows == 1 => name + note + 3,
        (name, note) => name.max(note) + 2,
    };
    let vertices = || diagram.vertices.iter().map(across).zip(&placement.cells);
    let mut widths = vec![0; placement.size.0];
    for (across, &(column, _)) in vertices() {
        widths[column] = widths[column].max(across);
    }
    let (lefts, wide) = spread(&widths, room.0, &GAPS[0], least(&GAPS[0]))?;
    let (tops, tall) = spread(&vec![rows; placement.size.1], room.1, &GAPS[1], least(&GAPS[1]))?;
    let block = |(across, &(column, row)): (usize, &Vec2)| Block {
        corner: (lefts[column] + widths[column] / 2 - across / 2, tops[row]),
        size: (across, rows),
    };
    let blocks = vertices().map(block).collect_vec();
    let routes = Field { blocks: &blocks, size: (wide, tall) }.routes(&diagram.links)?;
    let corner = (MARGIN + (room.0 - wide) / 2, (room.1 - tall) / 2);
    Some((BoardStage { corner, blocks, routes, table: None }, corner.1 + tall))
}

/// Lays out items of these lengths in a row. Returns where each starts, and the total length with the
/// `LANE` margins, which shrink before the gaps do. `None` if a gap would be under `least`.
fn spread(
    lengths: &[usize],
    room: usize,
    gaps: &Gaps,
    least: usize,
) -> Option<(Vec<usize>, usize)> {
    let (count, own) = (lengths.len() - 1, lengths.iter().sum::<usize>());
    let free = room.checked_sub(own).filter(|&free| free >= count * least)?;
    let between =
        free.saturating_sub(2 * LANE).clamp(count * gaps.roomy, count * gaps.widest).min(free);
    let lanes = (free - between).min(2 * LANE);
    let start = |nth: usize| {
        lanes / 2 + lengths[..nth].iter().sum::<usize>() + between * nth / count.max(1)
    };
    Some(((0..=count).map(start).collect(), own + between + lanes))
}
