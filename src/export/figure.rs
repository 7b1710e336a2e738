//! A scene laid out for print: shapes with coordinates, which SVG and `TikZ` only have to spell.

use crate::heap::{Arity, Shape as _};
use crate::scene::{Link, Mark, Packed, Scene, Spot};
use crate::text::{clip, width};
use crate::timeline::Extent;

// Lengths are in CSS pixels, from the top left.
pub const KEY_SIZE: usize = 15;
pub const NOTE_SIZE: usize = 11;
pub const NOTE_LEADING: usize = 13;
/// Generous widths of a character, since the reader's fonts are not known.
const KEY_CHAR: usize = 10;
const NOTE_CHAR: usize = 7;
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
    /// Empty but for one of a pair, which is also drawn narrower.
    pub name: &'static str,
    pub arity: Arity,
    pub nodes: Vec<Node>,
    /// The array in words, for those who cannot see it.
    pub array_text: String,
    /// A worksheet's rows of working need no tree.
    pub has_tree: bool,
    link: Option<Link>,
    slot_zero: Option<&'static str>,
    room: Extent,
}

#[derive(Clone)]
pub struct Node {
    pub index: usize,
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
            Mark::Active => ("F6E3F0", "8E3A78", 2, false),
            Mark::Compare => ("D9EDFA", "0063A0", 2, true),
            Mark::Swap => ("FFD28A", "B04E00", 3, false),
            Mark::Settled => ("D8F3E8", "007354", 2, false),
            Mark::Sorted => ("E4E4E4", "666666", 1, false),
            Mark::Hole => ("FFFFFF", "666666", 1, true),
            Mark::Broken => ("FFFFFF", "C00020", 3, true),
        };
        Self { fill, stroke, weight, is_dashed }
    }
}

impl Figure {
    /// The scene, in at least this much room.
    pub fn new(scene: &Scene<'_>, name: &'static str, room: Extent) -> Self {
        let node = |at| {
            let face = scene.face(at);
            Node {
                index: scene.settings.index(at),
                text: scene.slots.get(at).map(ToString::to_string).unwrap_or_default(),
                main: clip(&face.main, LONGEST_KEY).into(),
                note: wrapped(&face.note),
                mark: scene.mark(at),
                edge: scene.edge(at),
            }
        };
        Self {
            name,
            arity: scene.settings.arity,
            nodes: (0..scene.shown()).map(node).collect(),
            array_text: scene.array_text(),
            has_tree: true,
            link: scene.link,
            slot_zero: scene.setup.exercise.and_then(|exercise| exercise.slot_zero),
            room: room.union(
                Extent::of(scene.slots.iter().flatten(), scene.setup).with_len(scene.shown()),
            ),
        }
    }

    /// The same tree and array, to fill in by hand.
    pub fn blank(mut self) -> Self {
        for (at, node) in self.nodes.iter_mut().enumerate() {
            let (text, main, note) = Default::default();
            *node = Node {
                index: node.index,
                text,
                main,
                note,
                mark: Mark::Plain,
                edge: (at > 0).then_some(Mark::Plain),
            };
        }
        Self { link: None, array_text: format!("{} empty slots", self.nodes.len()), ..self }
    }

    pub fn named(self, name: &'static str) -> Self {
        Self { name, ..self }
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

        let levels = if self.has_tree { self.arity.levels(self.room.len) } else { 0 };
        // The last level of a wide tree is mostly gaps, which would shrink the figure to dots.
        let packed = (self.arity != Arity::BINARY && self.has_tree)
            .then(|| Packed::new(self.room.len, self.arity));
        let leaves = packed.as_ref().map_or(1 << levels.saturating_sub(1), |packed| packed.columns);
        let is_paired = !self.name.is_empty();
        let tree_width = leaves * (node.0 + if leaves <= 8 && !is_paired { 22 } else { 11 });
        let cells = (self.room.len + usize::from(self.slot_zero.is_some())).max(1);
        let rows = cells.div_ceil(
            (tree_width.max(if is_paired { ARRAY_WIDTH / 2 } else { ARRAY_WIDTH }) / cell.0).max(1),
        );
        let columns = cells.div_ceil(rows);
        let width = tree_width.max(columns * cell.0).max(120) + 2 * MARGIN;
        let (level_pitch, row_pitch) = (node.1 + 28, cell.1 + if self.has_tree { 40 } else { 16 });
        let top = MARGIN + 6 + if is_paired { 22 } else { 0 };
        let array_top = top + levels * level_pitch + 4;

        let in_tree = |at| {
            let spot = Spot::of(at, self.arity);
            (
                (width - tree_width) / 2
                    + packed
                        .as_ref()
                        .and_then(|packed| packed.centre(at, tree_width))
                        .unwrap_or(spot.centre(tree_width)),
                top + spot.level * level_pitch + node.1 / 2,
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
            shapes.push(label((width / 2, MARGIN), self.name, Mark::Plain));
        }
        if self.nodes.is_empty() {
            shapes.push(label((width / 2, top), "empty", Mark::Sorted));
        }
        if self.has_tree {
            self.draw_tree(&mut shapes, node, in_tree);
        }
        self.draw_array(&mut shapes, cell, in_array);
        Drawing { size: (width, array_top + rows * row_pitch - 10), shapes }
    }

    /// The other end of this step's swap or move, if `at` has just arrived from there.
    fn origin(&self, at: usize) -> Option<usize> {
        let link = self.link.filter(|link| link.mark != Mark::Compare && link.touches(at))?;
        Some(link.from + link.to - at)
    }

    fn draw_tree<'a>(
        &'a self,
        shapes: &mut Vec<Shape<'a>>,
        size: Point,
        place: impl Fn(usize) -> Point,
    ) {
        for (at, node) in self.nodes.iter().enumerate() {
            let Some((mark, parent)) = node.edge.zip(self.arity.parent(at)) else { continue };
            let ends @ [(x, y), (parent_x, parent_y)] = [place(at), place(parent)];
            shapes.push(Shape::Edge { ends, mark });
            if mark == Mark::Broken {
                shapes.push(label((x.midpoint(parent_x), y.midpoint(parent_y) - 12), "✗", mark));
            }
        }
        for (at, node) in self.nodes.iter().enumerate() {
            let centre @ (x, y) = place(at);
            shapes.push(Shape::Item {
                centre,
                size,
                is_round: true,
                node,
                origin: self.origin(at).map(&place),
            });
            // Above the node, on the side away from its edge.
            let is_left = self.arity.parent(at).is_some_and(|parent| x < place(parent).0);
            let aside = if at == 0 {
                x
            } else if is_left {
                x - size.0 / 3
            } else {
                x + size.0 / 3
            };
            shapes.push(label((aside, y - size.1 / 2 - 7), &node.index.to_string(), Mark::Sorted));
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
        match self.link.map(|link| (link, foot(link.from), foot(link.to))) {
            Some((link, from, to)) if from.1 == to.1 => shapes.extend([
                Shape::Bracket { ends: [from, to], depth: 10, mark: link.mark },
                caption((from.0.midpoint(to.0), from.1), link.word(), link.mark),
            ]),
            Some((link, from, to)) => {
                shapes.extend([from, to].map(|(x, y)| caption((x, y - 8), link.word(), link.mark)));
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
