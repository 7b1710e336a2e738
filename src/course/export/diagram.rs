//! Laying out a graph or Huffman trees as a figure.

use super::drawing::{Drawing, Element, label, text_width};
use super::figure::{Figure, FigureNode, PHONE_WIDTH};
use super::graph_edges::{self, Outline};
use super::metrics::{Coordinates, NOTE_SIZE};
use crate::common::cells::width;
use crate::common::graph::Placement;
use crate::scene::Mark;
use crate::scene::application::{Diagram, Link};

/// The height left above the vertices for the figure's title.
const HEADING: usize = 34;
/// The gap between two levels of a Huffman tree, and the offset of a 0 or 1 label from its child's top.
const LEVEL_GAP: usize = 24;
const BIT_OFFSET: Coordinates = (7, 9);

impl Figure {
    pub(super) fn draw_diagram(&self, diagram: &Diagram) -> Drawing<'_> {
        let (metrics, placement) = (self.metrics, self.placement(diagram));
        let (mut outlines, (own, height)) = self.outlines(diagram, placement);
        let table =
            metrics.mono_width(self.working.iter().map(|line| width(line)).max().unwrap_or(0));
        // The vertices show their distances, so a table that would widen the figure is left out.
        let has_table = self.nodes.is_empty() || table <= own.max(metrics.width).max(PHONE_WIDTH);
        let (table, working) = if has_table { (table, &self.working[..]) } else { (0, &[][..]) };
        let across = own.max(table).max(120) + 2 * metrics.margin;
        for outline in &mut outlines {
            outline.centre.0 += (across - own) / 2;
        }
        let mut shapes = if diagram.is_forest() {
            diagram.links.iter().flat_map(|link| branch(link, &outlines)).collect()
        } else {
            graph_edges::draw(&diagram.links, &outlines)
        };
        shapes.extend(self.nodes.iter().zip(outlines).map(|(node, Outline { centre, size })| {
            Element::Item { centre, size, is_round: !diagram.is_forest(), node }
        }));
        let top = HEADING + if self.nodes.is_empty() { 0 } else { height + 24 };
        let leading = metrics.mono_size + 5;
        // Each word is placed by itself, because a font may give `✓` or `∞` a width of its own.
        let lines = (top..).step_by(leading).zip(working).flat_map(|(y, line)| {
            words(line).map(move |(column, text)| Element::Line {
                start: ((across - table) / 2 + metrics.mono_width(column), y),
                text,
            })
        });
        let mut under: Vec<_> =
            [label((across / 2, 10), &self.name, Mark::Plain)].into_iter().chain(lines).collect();
        if self.nodes.is_empty() {
            shapes.append(&mut under);
        }
        Drawing { size: (across, top + working.len() * leading), shapes, under, metrics }
    }

    /// Picks the arrangement of vertices that suits a phone best. It is used at every width and step, so that
    /// no vertex moves when a page changes from one drawing to another.
    fn placement<'a>(&self, diagram: &'a Diagram) -> &'a Placement {
        let mut probe = self.clone().tightened(PHONE_WIDTH);
        probe.room.note = diagram.note_width;
        let mut tried = Vec::new();
        for placement in diagram.placements() {
            let (outlines, (across, _)) = probe.outlines(diagram, placement);
            let hidden = graph_edges::hidden_stretches(&diagram.links, &outlines);
            let faults = (hidden, across.saturating_sub(PHONE_WIDTH));
            if faults == (0, 0) {
                return placement;
            }
            tried.push((faults, placement));
        }
        tried.into_iter().min_by_key(|&(faults, _)| faults).expect("a diagram has a placement").1
    }

    /// Each vertex's bounding box, with x measured from the diagram's left edge, and the diagram's size.
    fn outlines(&self, diagram: &Diagram, placement: &Placement) -> (Vec<Outline>, Coordinates) {
        let (metrics, [node, _]) = (self.metrics, self.sizes());
        let [columns, rows] = [placement.size.0, placement.size.1].map(|all| all.saturating_sub(1));
        let pitch = if diagram.is_forest() {
            (node.0.midpoint(metrics.gap.0), node.1 + LEVEL_GAP)
        } else {
            let weights = text_width(diagram.links.iter().map(|link| &link.label), 0, NOTE_SIZE);
            let widest = metrics.width.saturating_sub(node.0 + 2 * metrics.margin) / columns.max(1);
            let across = (node.0 + 3 * metrics.gap.1).min(widest);
            (across.max(node.0 + (weights + 4).max(24)), node.1 + metrics.gap.1 + 22)
        };
        let outline = |(vertex, &(column, row)): (&FigureNode, &Coordinates)| {
            // A short name gets a shorter outline, which leaves its edges more room.
            let name = text_width([&vertex.main].into_iter(), 0, metrics.key_size);
            let text = name.max(text_width([].into_iter(), self.room.note, NOTE_SIZE));
            let across = (text + metrics.diameter / 2).max(node.1).min(node.0);
            Outline {
                centre: (node.0 / 2 + column * pitch.0, HEADING + node.1 / 2 + row * pitch.1),
                size: (if diagram.is_forest() { node.0 } else { across }, node.1),
            }
        };
        let outlines = self.nodes.iter().zip(&placement.cells).map(outline).collect();
        (outlines, (columns * pitch.0 + node.0, rows * pitch.1 + node.1))
    }
}

/// Each word of a line of monospaced text, with the column that it starts in.
fn words(line: &str) -> impl Iterator<Item = (usize, &str)> {
    let placed = line
        .split(' ')
        .scan(0, |column, word| Some((std::mem::replace(column, *column + width(word) + 1), word)));
    placed.filter(|(_, word)| !word.is_empty())
}

/// The edge from a parent's bottom to its child's top, and its 0 or 1 label. The label goes above the child,
/// on the side away from the edge, where it cannot overlap a node.
fn branch(link: &Link, outlines: &[Outline]) -> [Element<'static>; 2] {
    let [Outline { centre: parent, size: (_, height) }, Outline { centre: child, .. }] =
        link.ends.map(|end| outlines[end]);
    let ([above, below], mark) = (link.ends, link.mark);
    let (foot, top) = ((parent.0, parent.1 + height / 2), (child.0, child.1 - height / 2));
    let x = if top.0 < foot.0 { top.0 - BIT_OFFSET.0 } else { top.0 + BIT_OFFSET.0 };
    let (centre, text) = ((x, top.1 - BIT_OFFSET.1), link.label.clone());
    [
        Element::Edge { ends: [top, foot], mark, nodes: Some([below, above]) },
        Element::Label { centre, text, mark, node: Some(below) },
    ]
}

#[cfg(test)]
mod tests {
    use itertools::{Itertools, iproduct};

    use super::super::drawing::Element;
    use super::super::figure::{Figure, PHONE_WIDTH};
    use crate::scene::Scene;
    use crate::testing::{timeline, towns};

    /// The graph or Huffman figure at the end of the script, at full size and narrowed for a phone.
    fn figures(script: &str) -> [Figure; 2] {
        let mut timeline = timeline(script);
        while timeline.forward() {}
        let figure = Figure::of_board(Scene::of(&timeline).board().unwrap());
        [figure.clone(), figure.tightened(PHONE_WIDTH)]
    }

    #[test]
    fn no_weight_or_bit_touches_a_box() {
        let codes =
            ["21:a 4:b 9:c 7:d 14:e", "1:a 1:b 1:c 1:d", "1/2:often 1/4:seldom 1/8:x 1/8:y"];
        let codes = codes.map(|symbols| format!("huffman {symbols}"));
        for script in (0..12).map(|seed| towns(seed).script).chain(codes) {
            for figure in figures(&script) {
                let shapes = figure.draw().shapes;
                let mut pairs = 0;
                for pair in iproduct!(&shapes, &shapes) {
                    let (
                        Element::Label { centre: at, text, .. },
                        Element::Item { centre, size, .. },
                    ) = pair
                    else {
                        continue;
                    };
                    // A digit is 7 pixels wide and 9 high at most.
                    let is_clear = 2 * at.0.abs_diff(centre.0) >= size.0 + 7 * text.len()
                        || 2 * at.1.abs_diff(centre.1) >= size.1 + 9;
                    assert!(is_clear, "{text} at {at:?} in\n{script}");
                    pairs += 1;
                }
                assert!(pairs >= 6 * 7);
            }
        }
    }

    #[test]
    fn a_tick_moves_no_cell_of_the_table() {
        for figure in figures("graph\nS A 7\nS B 2\nB A 3\nend\ndijkstra S") {
            let drawing = figure.draw();
            let column = |wanted: &str| {
                drawing.under.iter().find_map(|shape| match *shape {
                    Element::Line { start, text } if text == wanted => Some(start.0),
                    _ => None,
                })
            };
            for cells in [["A✓", "5", "B"], ["B✓", "2", "S"], ["S✓", "0", "-"]] {
                assert!(cells.map(|cell| column(cell).unwrap()).iter().all_equal(), "{cells:?}");
            }
        }
    }

    #[test]
    fn a_list_starts_with_its_reason() {
        let [figure, _] = figures("graph\nA A 1\nend");
        assert_eq!(figure.working[0], "Not drawn: an edge leads from A to itself.");
    }
}
