//! A figure laid out as shapes with coordinates, which the SVG and `TikZ` writers only have to serialize.
//! Lengths are in CSS pixels, from the top left.

use itertools::Itertools;
use unicode_width::UnicodeWidthChar;

use super::figure::{Figure, FigureNode, LONGEST_KEY, NOTE_COLUMNS, NOTE_LINES};
use super::metrics::{Coordinates, Metrics, NOTE_SIZE};
use crate::common::cells::width;
use crate::scene::{Fold, Mark, Placed, spread};

const NOTE_LEADING: usize = 13;
const TAG_GAP: usize = 8;
const LEVEL_NAME: usize = 26;
/// The height of a line above the tree, for the figure's title or for the position of a partly shown tree.
const HEADING: usize = 20;

/// Estimates the width of the widest text, or of `cells` characters. It errs high, as fonts vary by reader.
pub(super) fn text_width<'a>(
    texts: impl Iterator<Item = &'a String>,
    cells: usize,
    size: usize,
) -> usize {
    let thirtieths = |c: char| match c {
        'W' | 'M' | 'w' | 'm' | '@' | '%' | '—' | '…' => 32,
        _ if c.is_uppercase() => 25,
        _ => 20 * c.width().unwrap_or(0),
    };
    let widest = texts.map(|text| text.chars().map(thirtieths).sum()).fold(20 * cells, usize::max);
    widest * size / 30
}

/// A figure's size and shapes. The shapes are listed in the order in which they are painted.
pub struct Drawing<'a> {
    pub size: Coordinates,
    pub shapes: Vec<Element<'a>>,
    /// Shapes that a small window may omit: the array under a tree, or a graph's name and table.
    pub under: Vec<Element<'a>>,

    pub metrics: Metrics,
}

pub enum Element<'a> {
    /// A line. `nodes` are the ids of the nodes that it joins, if its ends follow them in an animation.
    Edge {
        ends: [Coordinates; 2],
        mark: Mark,
        nodes: Option<[usize; 2]>,
    },
    Item {
        centre: Coordinates,
        size: Coordinates,
        is_round: bool,
        node: &'a FigureNode,
    },
    /// `node` is the node that the label follows in an animation.
    Label {
        centre: Coordinates,
        text: String,
        mark: Mark,
        node: Option<usize>,
    },
    /// A line of monospaced text, positioned by its left end.
    Line {
        start: Coordinates,
        text: &'a str,
    },
    /// A U-shaped bracket under the array, joining two cells that are compared or swapped.
    Bracket {
        ends: [Coordinates; 2],
        depth: usize,
        mark: Mark,
    },
}

impl Element<'_> {
    pub fn points(&mut self) -> impl Iterator<Item = &mut Coordinates> {
        match self {
            Self::Edge { ends, .. } | Self::Bracket { ends, .. } => ends.iter_mut(),
            Self::Item { centre: point, .. }
            | Self::Label { centre: point, .. }
            | Self::Line { start: point, .. } => std::slice::from_mut(point).iter_mut(),
        }
    }
}

impl<'a> Drawing<'a> {
    pub fn all(&self) -> impl Iterator<Item = &Element<'a>> {
        self.shapes.iter().chain(&self.under)
    }
    /// The top left and the size of the bounding box of `shapes`, which leaves out `under`.
    pub fn core(&self) -> [Coordinates; 2] {
        const OUTLINE: usize = 3;
        let around = |(x, y): Coordinates, (width, height): Coordinates| {
            let (across, down) = (width / 2 + OUTLINE, height / 2 + OUTLINE);
            [(x.saturating_sub(across), y.saturating_sub(down)), (x + across, y + down)]
        };
        let corners = self.shapes.iter().flat_map(|shape| match *shape {
            Element::Edge { ends, .. } => ends,
            Element::Item { centre, size, .. } => around(centre, size),
            Element::Label { centre, ref text, .. } => {
                around(centre, (text_width([text].into_iter(), 0, NOTE_SIZE) * 5 / 6, NOTE_SIZE))
            }
            Element::Line { start: (x, y), text } => {
                let across = self.metrics.mono_width(width(text));
                around((x + across / 2, y), (across, self.metrics.mono_size))
            }
            Element::Bracket { ends: [from, (x, y)], depth, .. } => [from, (x, y + depth)],
        });
        let (columns, rows): (Vec<_>, Vec<_>) = corners.unzip();
        let [(left, right), (top, bottom)] =
            [columns, rows].map(|all| all.into_iter().minmax().into_option().unwrap_or((0, 1)));
        [(left, top), (right - left, bottom - top)]
    }
}

/// The colours and line style for a node's `Mark`. Weight and dashes differ too, for black-and-white print.
pub struct Ink {
    pub fill: &'static str,
    pub stroke: &'static str,
    pub weight: usize,
    pub is_dashed: bool,
}

impl From<Mark> for Ink {
    fn from(mark: Mark) -> Self {
        let (fill, stroke, weight, is_dashed) = match mark {
            Mark::Plain => ("FFFFFF", "444444", 1, false),
            Mark::Trail => ("FFF6E5", "A8752A", 1, false),
            Mark::Highlight => ("FFF39A", "6B5D00", 3, false),
            Mark::Active => ("F6E3F0", "8E3A78", 2, false),
            Mark::Compare => ("D9EDFA", "0063A0", 2, true),
            Mark::Swap => ("FFD28A", "B04E00", 3, false),
            Mark::Displaced => ("A9D6F5", "0063A0", 3, false),
            Mark::Settled => ("D8F3E8", "007354", 2, false),
            Mark::Sorted => ("E4E4E4", "666666", 1, false),
            Mark::Hole | Mark::Folded | Mark::Stale => ("FFFFFF", "666666", 1, true),
            Mark::RuledOut => ("FBE3E3", "C00020", 1, true),
            Mark::Broken => ("FFFFFF", "C00020", 3, true),
        };
        Self { fill, stroke, weight, is_dashed }
    }
}

impl Figure {
    /// The size of a node in the tree, and of a cell in the array.
    pub(super) fn sizes(&self) -> [Coordinates; 2] {
        let Metrics { key_size, diameter, cell: [padding, least], .. } = self.metrics;
        let (keys, notes) = (
            self.nodes.iter().map(|node| &node.main),
            self.nodes.iter().flat_map(|node| &node.note),
        );
        let text = text_width(keys, self.room.main.min(LONGEST_KEY), key_size).max(text_width(
            notes,
            self.room.note.min(NOTE_COLUMNS),
            NOTE_SIZE,
        ));
        let note_lines = self.nodes.iter().map(|node| node.note.len());
        let note_lines =
            note_lines.fold(self.room.note.div_ceil(NOTE_COLUMNS).min(NOTE_LINES), usize::max);
        let height = diameter + note_lines * NOTE_LEADING;
        let across = if text <= 2 * key_size { diameter } else { text + diameter / 2 };
        let across = if note_lines > 0 { across.max(diameter + 10) } else { across };
        [(across, height), ((text + padding).max(least), height - 4)]
    }

    fn level_names_width(&self) -> usize {
        if self.nodes.iter().any(|node| node.level.is_some()) { 2 * LEVEL_NAME } else { 0 }
    }

    /// How many nodes fit side by side in a figure `width` pixels wide.
    pub(super) fn columns_within(&self, width: usize) -> usize {
        let Metrics { margin, gap, .. } = self.metrics;
        (width - 2 * margin - self.level_names_width()) / (self.sizes()[0].0 + gap.0)
    }

    pub fn draw(&self) -> Drawing<'_> {
        if let Some(diagram) = &self.diagram {
            return self.draw_diagram(diagram);
        }
        let metrics @ Metrics { gap, margin, .. } = self.metrics;
        let [node, cell] = self.sizes();
        let (levels, leaves) =
            if self.has_tree() { (self.tree.levels, self.tree.columns) } else { (0, 1) };
        let is_named = !self.name.is_empty();
        let is_airy = leaves <= 8
            && leaves * (node.0 + 2 * gap.0) + self.level_names_width()
                <= metrics.width - 2 * margin;
        let tree_width = leaves * (node.0 + if is_airy { 2 * gap.0 } else { gap.0 });
        let cells = (self.room.len + usize::from(self.slot_zero.is_some())).max(1);
        let rows = cells.div_ceil((tree_width.max(metrics.width - 2 * margin) / cell.0).max(1));
        let columns = cells.div_ceil(rows);
        let working =
            metrics.mono_width(self.working.iter().map(|line| width(line)).max().unwrap_or(0));
        let below = if self.has_array() { columns * cell.0 } else { working };
        let path = self.path();
        let heading = text_width([&self.name, &path].into_iter(), 0, NOTE_SIZE);
        let width =
            (tree_width + self.level_names_width()).max(below).max(heading).max(120) + 2 * margin;
        let top = 16
            + margin / 3
            + HEADING * (usize::from(is_named) + usize::from(self.is_folded && self.is_array));
        let level_pitch = node.1 + gap.1;
        let array_top = top + levels * level_pitch + if self.is_folded { 16 } else { 4 };
        let row_pitch = cell.1 + metrics.row_gap;

        let in_tree = |placed: &Placed| {
            (
                (width - tree_width) / 2 + placed.across.of(tree_width),
                top + placed.level * level_pitch + node.1 / 2,
            )
        };
        let in_array = |slot: usize| {
            let x = (width - columns * cell.0) / 2 + cell.0 / 2 + slot % columns * cell.0;
            (x, array_top + slot / columns * row_pitch + cell.1 / 2)
        };
        let mut shapes = vec![
            label((width / 2, 10), &self.name, Mark::Plain),
            label((width / 2, top.saturating_sub(HEADING + 4)), &path, Mark::Folded),
        ];
        if self.nodes.is_empty() {
            shapes.push(label((width / 2, top), "empty", Mark::Sorted));
        }
        if self.has_tree() {
            self.draw_tree(&mut shapes, node, in_tree);
            for placed in self.tree.nodes.iter().unique_by(|placed| placed.level) {
                let name = self.node(placed.id).and_then(|node| node.level).unwrap_or_default();
                shapes.push(label((margin + LEVEL_NAME / 2, in_tree(placed).1), name, Mark::Plain));
            }
        }
        let mut under = Vec::new();
        let height = if self.has_array() {
            self.draw_array(&mut under, cell, in_array);
            array_top + rows * row_pitch - 10
        } else {
            let leading = metrics.mono_size + 5;
            let lines = (array_top..).step_by(leading).zip(&self.working);
            under.extend(
                lines.map(|(y, text)| Element::Line { start: ((width - below) / 2, y), text }),
            );
            array_top + self.working.len() * leading
        };
        if self.nodes.iter().any(|node| !node.markers.is_empty()) {
            spread_tags(if self.has_tree() { &mut shapes } else { &mut under }, width);
        }
        let is_wanted =
            |shape: &Element<'_>| !matches!(shape, Element::Label { text, .. } if text.is_empty());
        shapes.retain(is_wanted);
        under.retain(is_wanted);
        if !self.has_tree() {
            shapes.append(&mut under);
        }
        Drawing { size: (width, height), shapes, under, metrics }
    }

    /// The heading for a tree that is only partly shown, which says where that part is in the whole tree.
    fn path(&self) -> String {
        let aside: usize = self.tree.path.iter().map(|&(_, others)| others + 1).sum();
        let parent = self.tree.path.last().and_then(|&(parent, _)| self.node(parent));
        parent
            .map(|parent| format!("under {}, with {aside} nodes above and beside", parent.main))
            .unwrap_or_default()
    }

    fn draw_tree<'a>(
        &'a self,
        shapes: &mut Vec<Element<'a>>,
        size: Coordinates,
        place: impl Fn(&Placed) -> Coordinates,
    ) {
        let find = |id| self.tree.node(id).map(&place);
        let above = |placed: &Placed| find(placed.parent?.0);
        let nodes =
            || self.tree.nodes.iter().filter_map(|placed| Some((placed, self.node(placed.id)?)));
        for (placed, node) in nodes() {
            let mark = if placed.fold == Fold::None { node.edge } else { Some(Mark::Folded) };
            let Some((mark, parent)) = mark.zip(above(placed)) else { continue };
            let [(x, y), (parent_x, parent_y)] = [place(placed), parent];
            // A "+N" label for hidden nodes has no circle to cover its edge's end, so the edge stops short.
            let end = if placed.fold == Fold::Count { y - 9 } else { y };
            let nodes = placed.parent.map(|(parent, _)| [placed.id, parent]);
            shapes.push(Element::Edge { ends: [(x, end), parent], mark, nodes });
            if mark == Mark::Broken {
                shapes.push(label((x.midpoint(parent_x), y.midpoint(parent_y) - 12), "✗", mark));
            }
        }
        for (placed, node) in nodes() {
            let centre @ (x, y) = place(placed);
            if placed.hidden > 0 {
                let y = if placed.fold == Fold::Count { y } else { y + size.1 / 2 + 8 };
                shapes.push(label((x, y), &format!("+{}", placed.hidden), Mark::Folded));
            }
            if placed.fold == Fold::Count {
                continue;
            }
            shapes.push(Element::Item { centre, size, is_round: true, node });
            // A node's tag goes above it, on the side away from the edge to its parent.
            let aside = match above(placed) {
                None => x,
                Some((parent_x, _)) if x < parent_x => x - size.0 / 3,
                Some(_) => x + size.0 / 3,
            };
            let (centre, text) = ((aside, y - size.1 / 2 - 7), node.tag.clone());
            shapes.push(Element::Label { centre, text, mark: Mark::Sorted, node: Some(node.id) });
        }
    }

    fn draw_array<'a>(
        &'a self,
        shapes: &mut Vec<Element<'a>>,
        size: Coordinates,
        slot: impl Fn(usize) -> Coordinates,
    ) {
        let place = |at| slot(at + usize::from(self.slot_zero.is_some()));
        let over = |(x, y): Coordinates| (x, y - size.1 / 2 - 9);
        let index = |cell, index: usize| label(over(cell), &index.to_string(), Mark::Sorted);
        if let Some(text) = self.slot_zero {
            shapes.extend([index(slot(0), 0), label(slot(0), text, Mark::Plain)]);
        }
        let mut nodes: Vec<_> = self.nodes.iter().enumerate().collect();
        // Adjacent cells share a border, so the heavier outline is drawn last, on top.
        nodes.sort_by_key(|(_, node)| Ink::from(node.mark).weight);
        for (at, node) in nodes {
            shapes.push(Element::Item { centre: place(at), size, is_round: false, node });
            shapes.push(if self.has_tree() || self.nodes.iter().all(|it| it.markers.is_empty()) {
                index(place(at), node.index)
            } else {
                let (centre, text) = (over(place(at)), node.tag.clone());
                Element::Label { centre, text, mark: Mark::Sorted, node: Some(node.id) }
            });
        }
        let foot = |at| (place(at).0, place(at).1 + size.1 / 2);
        let caption = |(x, y): Coordinates, text, mark| label((x, y + 19), text, mark);
        match self.pair.map(|pair| (pair, foot(pair.from), foot(pair.to))) {
            Some((pair, from, to)) if from.1 == to.1 => shapes.extend([
                Element::Bracket { ends: [from, to], depth: 10, mark: pair.mark },
                caption((from.0.midpoint(to.0), from.1), pair.word(), pair.mark),
            ]),
            Some((pair, from, to)) => {
                shapes.extend([from, to].map(|(x, y)| caption((x, y - 8), pair.word(), pair.mark)));
            }
            None => {
                let first = self.nodes.iter().position(|node| node.mark == Mark::Sorted).map(foot);
                shapes.extend(first.map(|(x, y)| caption((x, y - 8), "sorted", Mark::Sorted)));
            }
        }
    }
}

/// Spreads out the labels above each row of nodes, since variable names can make them long enough to overlap.
fn spread_tags(shapes: &mut [Element<'_>], width: usize) {
    let tags = shapes.iter_mut().filter_map(|shape| match shape {
        Element::Label { centre, text, node: Some(_), .. } => {
            Some((centre, text_width([&*text].into_iter(), 0, NOTE_SIZE) * 5 / 6))
        }
        _ => None,
    });
    let mut tags = tags.sorted_by_key(|(centre, _)| (centre.1, centre.0)).collect_vec();
    for row in tags.chunk_by_mut(|a, b| a.0.1 == b.0.1) {
        let wanted = row.iter().map(|(centre, width)| (centre.0, *width)).collect_vec();
        for ((centre, width), start) in row.iter_mut().zip(spread(&wanted, TAG_GAP, width)) {
            centre.0 = start + *width / 2;
        }
    }
}

pub(super) fn label(centre: Coordinates, text: &str, mark: Mark) -> Element<'static> {
    Element::Label { centre, text: text.into(), mark, node: None }
}

impl FigureNode {
    /// The item's lines of text, each with its centre y and font size, for an item centred at `y`.
    pub fn lines(&self, y: usize, key_size: usize) -> impl Iterator<Item = (&str, usize, usize)> {
        let top = y - self.note.len() * NOTE_LEADING / 2;
        let notes = (1..)
            .zip(&self.note)
            .map(move |(nth, line)| (line.as_str(), top + 1 + nth * NOTE_LEADING, NOTE_SIZE));
        [(self.main.as_str(), top, key_size)]
            .into_iter()
            .chain(notes)
            .filter(|(text, ..)| !text.is_empty())
    }
}
