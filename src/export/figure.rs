//! A scene laid out for print: shapes with coordinates, which SVG and `TikZ` only have to spell.

use itertools::Itertools;

use crate::scene::{HeapPanel, Layout, Mark, Pair, Placed, Role, Spacing};
use crate::text::{clip, width};
use crate::timeline::Extent;

// Lengths are in CSS pixels, from the top left.
pub const KEY_SIZE: usize = 15;
pub const NOTE_SIZE: usize = 11;
pub const NOTE_LEADING: usize = 13;
/// Generous widths of a character, since the reader's fonts are not known.
const KEY_CHAR: usize = 10;
const NOTE_CHAR: usize = 7;
pub const MONO_SIZE: usize = 13;
const MONO_CHAR: usize = 8;
const MONO_LEADING: usize = 18;
const LEVEL_NAME: usize = 26;
const DIAMETER: usize = 36;
const MARGIN: usize = 14;
/// The array wraps rather than grow wider than this, or than the tree.
const ARRAY_WIDTH: usize = 560;
const LONGEST_KEY: usize = 26;
const NOTE_COLUMNS: usize = 14;
const NOTE_LINES: usize = 3;

pub type Point = (usize, usize);

#[derive(Clone)]
pub struct Figure {
    /// Empty but for one of several, which is also drawn narrower.
    pub name: String,
    /// The name of one of the user's own heaps, with a space after it.
    pub prefix: String,
    pub tree: Layout,
    /// The same tree for plain text, where every level is divided evenly.
    pub even_tree: Layout,
    /// In the order of the tree's.
    pub nodes: Vec<Node>,
    /// The array in words, for those who cannot see it.
    pub array_text: String,
    /// A worksheet's rows of working need no tree.
    pub has_tree: bool,
    pub has_array: bool,
    /// What stands under a forest.
    pub working: Vec<String>,
    pair: Option<Pair>,
    slot_zero: Option<&'static str>,
    room: Extent,
}

#[derive(Clone)]
pub struct Node {
    pub id: usize,
    pub index: usize,
    /// What stands over it in the tree: its index, its null path length, or a pointer's name.
    pub tag: String,
    /// `min` or `max`, in a min-max heap.
    pub level: Option<&'static str>,
    /// The whole item, however it is shortened below.
    pub text: String,
    pub main: String,
    pub note: Vec<String>,
    pub mark: Mark,
    pub edge: Option<Mark>,
}

/// In painting order.
pub struct Drawing<'a> {
    pub size: Point,
    pub shapes: Vec<Shape<'a>>,
}

pub enum Shape<'a> {
    Edge {
        ends: [Point; 2],
        mark: Mark,
    },
    /// `origin` is where the item was before this step.
    Item {
        centre: Point,
        size: Point,
        is_round: bool,
        node: &'a Node,
        origin: Option<Point>,
    },
    Label {
        centre: Point,
        text: String,
        mark: Mark,
    },
    /// Typewritten text, from its left end.
    Line {
        start: Point,
        text: &'a str,
    },
    /// Down from one cell, across, and up to another.
    Bracket {
        ends: [Point; 2],
        depth: usize,
        mark: Mark,
    },
}

/// How a mark prints. Weight and dashes carry the meaning too, for black and white.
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
            Mark::Settled => ("D8F3E8", "007354", 2, false),
            Mark::Sorted => ("E4E4E4", "666666", 1, false),
            Mark::Hole | Mark::Folded => ("FFFFFF", "666666", 1, true),
            Mark::Broken => ("FFFFFF", "C00020", 3, true),
        };
        Self { fill, stroke, weight, is_dashed }
    }
}

impl Figure {
    /// The heap, in at least this much room.
    pub fn new(panel: &HeapPanel<'_>, room: Extent) -> Self {
        let node = |at| {
            let face = panel.face(at);
            Node {
                id: at,
                index: panel.index(at),
                tag: match (panel.npl(at), panel.pointer()) {
                    _ if panel.has_array() => panel.index(at).to_string(),
                    (Some(length), _) => length.to_string(),
                    (_, Some((best, name))) if best == at => name.into(),
                    _ => String::new(),
                },
                level: panel.level_name(at),
                text: panel.item(at).map(ToString::to_string).unwrap_or_default(),
                main: clip(&face.main, LONGEST_KEY).into(),
                note: wrapped(&face.note),
                mark: panel.mark(at),
                edge: panel.edge(at),
            }
        };
        let own = Extent::of(panel.heap.store.items(), panel.heap.setup());
        let room = room.union(own.with_len(panel.shown()));
        let tree = panel.layout(room.len, panel.printed_spacing());
        Self {
            nodes: tree.nodes.iter().map(|placed| node(placed.id)).collect(),
            name: panel
                .title
                .map(|title| format!("{title}{}", if panel.is_current { " (current)" } else { "" }))
                .unwrap_or_default(),
            prefix: panel
                .title
                .filter(|_| panel.role != Role::Exhibit)
                .map(|title| format!("{title} "))
                .unwrap_or_default(),
            tree,
            even_tree: panel.layout(panel.shown(), Spacing::Even),
            array_text: panel.array_text(),
            has_tree: true,
            has_array: panel.has_array(),
            working: panel.working(),
            pair: panel.pair,
            slot_zero: panel.slot_zero(),
            room,
        }
    }

    /// The same tree and array, to fill in by hand.
    pub fn blank(mut self) -> Self {
        for (at, node) in self.nodes.iter_mut().enumerate() {
            let (text, main, note) = Default::default();
            *node = Node {
                tag: std::mem::take(&mut node.tag),
                text,
                main,
                note,
                mark: Mark::Plain,
                edge: (at > 0).then_some(Mark::Plain),
                ..*node
            };
        }
        Self { pair: None, array_text: format!("{} empty slots", self.nodes.len()), ..self }
    }

    pub fn node(&self, id: usize) -> Option<&Node> {
        self.nodes.iter().find(|node| node.id == id)
    }

    pub fn named(self, name: &str) -> Self {
        Self { name: name.into(), ..self }
    }

    pub fn without_tree(self) -> Self {
        Self { has_tree: false, ..self }
    }

    pub fn draw(&self) -> Drawing<'_> {
        let note_lines = self
            .nodes
            .iter()
            .map(|node| node.note.len())
            .chain([self.room.note.div_ceil(NOTE_COLUMNS).min(NOTE_LINES)])
            .max();
        let text = (self.room.main.min(LONGEST_KEY) * KEY_CHAR)
            .max(self.room.note.min(NOTE_COLUMNS) * NOTE_CHAR);
        let height = DIAMETER + note_lines.unwrap_or(0) * NOTE_LEADING;
        let node = (
            if text <= 3 * KEY_CHAR { DIAMETER } else { text + 18 }.max(if height > DIAMETER {
                46
            } else {
                0
            }),
            height,
        );
        let cell = ((text + 10).max(DIAMETER), height - 4);

        let (levels, leaves) =
            if self.has_tree { (self.tree.levels, self.tree.columns) } else { (0, 1) };
        let is_paired = !self.name.is_empty();
        let tree_width = leaves * (node.0 + if leaves <= 8 && !is_paired { 22 } else { 11 });
        let level_names =
            if self.nodes.iter().any(|node| node.level.is_some()) { 2 * LEVEL_NAME } else { 0 };
        let working = self.working.iter().map(|line| width(line) * MONO_CHAR).max().unwrap_or(0);
        let cells = (self.room.len + usize::from(self.slot_zero.is_some())).max(1);
        let rows = cells.div_ceil(
            (tree_width.max(if is_paired { ARRAY_WIDTH / 2 } else { ARRAY_WIDTH }) / cell.0).max(1),
        );
        let columns = cells.div_ceil(rows);
        let below = if self.has_array { columns * cell.0 } else { working };
        let width = (tree_width + level_names).max(below).max(120) + 2 * MARGIN;
        let (level_pitch, row_pitch) = (node.1 + 28, cell.1 + if self.has_tree { 40 } else { 16 });
        let top = MARGIN + 6 + if is_paired { 22 } else { 0 };
        let array_top = top + levels * level_pitch + 4;

        let in_tree = |placed: &Placed| {
            (
                (width - tree_width) / 2 + placed.across.of(tree_width),
                top + placed.level * level_pitch + node.1 / 2,
            )
        };
        let in_array = |slot: usize| {
            (
                (width - columns * cell.0) / 2 + cell.0 / 2 + slot % columns * cell.0,
                array_top + slot / columns * row_pitch + cell.1 / 2,
            )
        };
        let mut shapes = Vec::new();
        if is_paired {
            shapes.push(label((width / 2, MARGIN), &self.name, Mark::Plain));
        }
        if self.nodes.is_empty() {
            shapes.push(label((width / 2, top), "empty", Mark::Sorted));
        }
        if self.has_tree {
            self.draw_tree(&mut shapes, node, in_tree);
            for (placed, node) in
                self.tree.nodes.iter().zip(&self.nodes).unique_by(|(placed, _)| placed.level)
            {
                shapes.extend(node.level.map(|name| {
                    label((MARGIN + LEVEL_NAME / 2, in_tree(placed).1), name, Mark::Plain)
                }));
            }
        }
        if !self.has_array {
            let lines = (array_top..).step_by(MONO_LEADING).zip(&self.working);
            shapes.extend(
                lines.map(|(y, text)| Shape::Line { start: ((width - below) / 2, y), text }),
            );
            return Drawing {
                size: (width, array_top + self.working.len() * MONO_LEADING),
                shapes,
            };
        }
        self.draw_array(&mut shapes, cell, in_array);
        Drawing { size: (width, array_top + rows * row_pitch - 10), shapes }
    }

    /// The other end of this step's swap or move, if `at` has just arrived from there.
    fn origin(&self, at: usize) -> Option<usize> {
        let pair = self.pair.filter(|pair| pair.mark != Mark::Compare && pair.touches(at))?;
        (self.has_array || pair.mark == Mark::Swap).then(|| pair.from + pair.to - at)
    }

    fn draw_tree<'a>(
        &'a self,
        shapes: &mut Vec<Shape<'a>>,
        size: Point,
        place: impl Fn(&Placed) -> Point,
    ) {
        let find = |id| self.tree.node(id).map(&place);
        let above = |placed: &Placed| find(placed.parent?.0);
        for (placed, node) in self.tree.nodes.iter().zip(&self.nodes) {
            let Some((mark, parent)) = node.edge.zip(above(placed)) else { continue };
            let ends @ [(x, y), (parent_x, parent_y)] = [place(placed), parent];
            shapes.push(Shape::Edge { ends, mark });
            if mark == Mark::Broken {
                shapes.push(label((x.midpoint(parent_x), y.midpoint(parent_y) - 12), "✗", mark));
            }
        }
        for (placed, node) in self.tree.nodes.iter().zip(&self.nodes) {
            let centre @ (x, y) = place(placed);
            shapes.push(Shape::Item {
                centre,
                size,
                is_round: true,
                node,
                origin: self.origin(placed.id).and_then(find),
            });
            // Above the node, on the side away from its edge.
            let aside = match above(placed) {
                None => x,
                Some((parent_x, _)) if x < parent_x => x - size.0 / 3,
                Some(_) => x + size.0 / 3,
            };
            shapes.push(label((aside, y - size.1 / 2 - 7), &node.tag, Mark::Sorted));
        }
    }

    fn draw_array<'a>(
        &'a self,
        shapes: &mut Vec<Shape<'a>>,
        size: Point,
        slot: impl Fn(usize) -> Point,
    ) {
        let place = |at| slot(at + usize::from(self.slot_zero.is_some()));
        let index = |(x, y): Point, index: usize| {
            label((x, y - size.1 / 2 - 9), &index.to_string(), Mark::Sorted)
        };
        if let Some(text) = self.slot_zero {
            shapes.extend([index(slot(0), 0), label(slot(0), text, Mark::Plain)]);
        }
        let mut nodes: Vec<_> = self.nodes.iter().enumerate().collect();
        // Neighbours share a side, and the heavier line must be the one on top.
        nodes.sort_by_key(|(_, node)| Ink::from(node.mark).weight);
        for (at, node) in nodes {
            shapes.push(Shape::Item {
                centre: place(at),
                size,
                is_round: false,
                node,
                origin: self.origin(at).map(place),
            });
            shapes.push(index(place(at), node.index));
        }
        let foot = |at| (place(at).0, place(at).1 + size.1 / 2);
        let caption = |(x, y): Point, text, mark| label((x, y + 19), text, mark);
        match self.pair.map(|pair| (pair, foot(pair.from), foot(pair.to))) {
            Some((pair, from, to)) if from.1 == to.1 => shapes.extend([
                Shape::Bracket { ends: [from, to], depth: 10, mark: pair.mark },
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

fn label(centre: Point, text: &str, mark: Mark) -> Shape<'static> {
    Shape::Label { centre, text: text.into(), mark }
}

fn wrapped(note: &str) -> Vec<String> {
    let mut lines: Vec<String> = textwrap::wrap(note, NOTE_COLUMNS)
        .into_iter()
        .filter(|line| width(line) > 0)
        .map(Into::into)
        .collect();
    if lines.len() > NOTE_LINES {
        let rest = lines.split_off(NOTE_LINES - 1).join(" ");
        lines.push(clip(&rest, NOTE_COLUMNS).into());
    }
    lines
}

impl Node {
    /// Each line of text with the height of its middle and its size, for an item centred at `y`.
    pub fn lines(&self, y: usize) -> impl Iterator<Item = (&str, usize, usize)> {
        let top = y - self.note.len() * NOTE_LEADING / 2;
        let notes =
            self.note.iter().enumerate().map(move |(nth, line)| {
                (line.as_str(), top + 2 + (nth + 1) * NOTE_LEADING, NOTE_SIZE)
            });
        [(self.main.as_str(), top, KEY_SIZE)]
            .into_iter()
            .chain(notes)
            .filter(|(text, ..)| !text.is_empty())
    }
}
