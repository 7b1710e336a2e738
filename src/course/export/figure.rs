//! A figure: one heap as an export shows it, with methods that make it narrower.

use itertools::Itertools;

use super::metrics::{Metrics, ROOMY, TIGHT};
use crate::common::cells::{clip, width};
use crate::common::item::Item;
use crate::engine::timeline::Extent;
use crate::scene::application::{Board, Diagram, Vertex, plain};
use crate::scene::{HeapPanel, Layout, Mark, Pair, Role, Spacing};
use crate::script::View;

pub const LONGEST_KEY: usize = 26;
pub const NOTE_COLUMNS: usize = 14;
pub const NOTE_LINES: usize = 3;
/// The widest figure, in CSS pixels, that prints on A4 or Letter with no text smaller than 7 points.
pub const PAGE_WIDTH: usize = 780;
/// The width of a phone's window in CSS pixels, minus the page's margins.
pub const PHONE_WIDTH: usize = 344;
/// The width for each of two figures side by side on a phone.
pub const SHARED_WIDTH: usize = PHONE_WIDTH / 2 - 2;
/// The most levels drawn of a tree that is too large to show whole.
const FOLDED_LEVELS: usize = 6;
/// The characters that fit a line on a phone, when a graph or Huffman trees are listed as text.
const LIST_COLUMNS: usize = 48;

#[derive(Clone)]
pub struct Figure {
    /// The figure's title. Empty unless it is one of several figures.
    pub name: String,
    /// The heap's name and a space, to go before its array in text. Empty for an unnamed or demonstration heap.
    pub prefix: String,
    /// A one-line summary that may be shown in place of a heap that the current command does not touch.
    pub brief: Option<String>,
    pub tree: Layout,
    /// The tree's layout for plain-text output, in which the nodes of each level are evenly spaced.
    pub even_tree: Layout,
    /// The nodes, including any that `within` has hidden from `tree`. For an array they are in slot order.
    pub nodes: Vec<FigureNode>,
    /// The array as text, for screen readers and text formats.
    pub array_text: String,
    pub is_array: bool,
    pub parts: View,
    /// Lines of text drawn under a forest.
    pub working: Vec<String>,
    /// The ids of the two nodes that must stay visible if only part of the tree fits.
    pub focus: [usize; 2],
    pub is_folded: bool,
    pub role: Role,
    /// The graph or Huffman trees drawn in place of a heap. The table that goes with them is in `working`.
    pub diagram: Option<Diagram>,
    pub(super) pair: Option<Pair>,
    pub(super) slot_zero: Option<&'static str>,
    pub(super) room: Extent,
    pub(super) metrics: Metrics,
}

#[derive(Clone, Default)]
pub struct FigureNode {
    pub id: usize,
    pub index: usize,
    /// The item's arrival number, which identifies it as it moves between slots.
    pub arrival: Option<u32>,
    /// The label above the node in the tree: its index, its null path length, or a pointer's name.
    pub tag: String,
    /// The names of the code's variables that point at this node. In an array heap, `tag` includes them.
    pub markers: String,
    /// `min` or `max`, in a min-max heap.
    pub level: Option<&'static str>,
    /// The item's full text. `main` and `note` may be clipped.
    pub text: String,
    pub main: String,
    pub note: Vec<String>,
    pub mark: Mark,
    pub edge: Option<Mark>,
}

impl Figure {
    /// A figure of the panel's heap, laid out for at least the node count and key width in `room`.
    pub fn new(panel: &HeapPanel<'_>, room: Extent) -> Self {
        let own = Extent::of(panel.heap.store.items(), panel.heap.setup());
        let room = room.union(own.with_len(panel.shown()));
        let tree = panel.layout(room.len, panel.printed_spacing());
        let even_tree = if panel.has_array() {
            panel.layout(panel.shown(), Spacing::Even)
        } else {
            tree.clone()
        };
        Self { even_tree, ..Self::of_tree(panel, room, tree) }
    }

    /// A figure of only the nodes around `focus` that fit `width`, so that a large heap is as cheap to draw.
    pub fn excerpt(panel: &HeapPanel<'_>, focus: [usize; 2], width: usize) -> Self {
        let room = panel.room.line.with_len(panel.room.line.len.max(panel.shown()));
        let bare = Self::of_tree(panel, room, Layout::default()).tightened(width);
        // `room` ignores min-max level names and wide letters, so only 5/6 of the width is used.
        let size = (bare.columns_within(width * 5 / 6).max(panel.fewest_columns()), FOLDED_LEVELS);
        let tree = if bare.is_array {
            panel.folded(room.len, focus, size)
        } else {
            panel.folded_forest(focus, size)
        };
        let mut figure = Self::of_tree(panel, room, tree.unwrap_or_default()).tightened(width);
        figure.is_folded = true;
        Self { focus, ..figure.with_array_as_text() }
    }

    /// Replaces the drawn cells of the array with the array as text.
    pub fn with_array_as_text(self) -> Self {
        Self { working: self.text_form(), parts: View::Tree, ..self }
    }

    fn of_tree(panel: &HeapPanel<'_>, room: Extent, tree: Layout) -> Self {
        let node = |at| {
            let face = panel.face(at);
            FigureNode {
                id: at,
                index: panel.index(at),
                arrival: panel.item(at).map(Item::arrival),
                tag: match (panel.npl(at), panel.pointer()) {
                    _ if panel.has_array() => {
                        format!("{} {}", panel.marker(at), panel.index(at)).trim().into()
                    }
                    (Some(length), _) => length.to_string(),
                    (_, Some((best, name))) if best == at => name.into(),
                    _ => String::new(),
                },
                markers: panel.marker(at),
                level: panel.level_name(at),
                text: panel.item(at).map(ToString::to_string).unwrap_or_default(),
                main: clip(&face.main, LONGEST_KEY).into(),
                note: wrapped(&face.note),
                mark: panel.look(at).mark,
                edge: panel.edge(at),
            }
        };
        let above = tree.path.last().map(|&(parent, _)| parent);
        let current = match panel.work {
            Some(work) => format!(": {}", work.in_words(", ")),
            None => if panel.is_current { " (current)" } else { "" }.into(),
        };
        let own_title = panel.title.filter(|_| panel.role != Role::Exhibit);
        Self {
            nodes: tree.nodes.iter().map(|placed| placed.id).chain(above).map(node).collect(),
            name: panel.title.map(|title| format!("{title}{current}")).unwrap_or_default(),
            prefix: own_title.map(|title| format!("{title} ")).unwrap_or_default(),
            brief: own_title
                .filter(|_| panel.role == Role::Idle)
                .map(|title| format!("{title}: {}", panel.in_brief())),
            even_tree: Layout::default(),
            tree,
            array_text: panel.array_text(),
            is_array: panel.has_array(),
            parts: View::Both,
            working: panel.working(),
            focus: panel.centre_of_interest(),
            is_folded: false,
            role: panel.role,
            diagram: None,
            pair: panel.pair,
            slot_zero: panel.slot_zero(),
            room,
            metrics: ROOMY,
        }
    }

    /// A figure of a graph or Huffman trees. If they cannot be drawn, it says why and lists them as text.
    pub fn of_board(board: &Board) -> Self {
        let diagram = board.diagram.as_ref().ok();
        let node = |(id, vertex): (usize, &Vertex)| FigureNode {
            id,
            index: id,
            arrival: id.try_into().ok(),
            text: vertex.name.clone(),
            main: vertex.name.clone(),
            note: wrapped(&vertex.note),
            mark: vertex.mark,
            ..FigureNode::default()
        };
        let list = plain(&board.list_lines());
        let working = match &board.diagram {
            Ok(_) => plain(&board.table_lines()),
            Err(reason) => {
                let lines = list.iter().map(|line| clip(line, LIST_COLUMNS));
                textwrap::wrap(reason, LIST_COLUMNS).into_iter().chain(lines).map_into().collect()
            }
        };
        let has_notes = |diagram: &&Diagram| diagram.vertices.iter().any(|it| !it.note.is_empty());
        Self {
            name: board.title.into(),
            prefix: String::new(),
            brief: None,
            tree: Layout::default(),
            even_tree: Layout::default(),
            nodes: diagram.iter().flat_map(|it| &it.vertices).enumerate().map(node).collect(),
            array_text: list.join("\n"),
            is_array: false,
            parts: View::Tree,
            working,
            focus: [0; 2],
            is_folded: false,
            role: Role::Exhibit,
            room: Extent {
                len: 0,
                main: diagram.map_or(0, |diagram| diagram.name_width),
                note: diagram.filter(has_notes).map_or(0, |diagram| diagram.note_width),
            },
            diagram: Some(diagram.cloned().unwrap_or_default()),
            pair: None,
            slot_zero: None,
            metrics: ROOMY,
        }
    }

    pub fn has_tree(&self) -> bool {
        self.parts != View::Array
    }

    pub fn has_array(&self) -> bool {
        self.is_array && self.parts != View::Tree
    }

    pub fn node(&self, id: usize) -> Option<&FigureNode> {
        self.nodes.iter().find(|node| node.id == id)
    }

    pub fn named(self, name: &str) -> Self {
        Self { name: name.into(), ..self }
    }

    pub fn with(self, parts: View) -> Self {
        let working = match parts {
            View::Array if !self.is_array => self.text_form(),
            View::Tree => Vec::new(),
            View::Both | View::Array => self.working.clone(),
        };
        Self { parts, working, ..self }
    }

    fn text_form(&self) -> Vec<String> {
        let columns = self.metrics.columns_of_text();
        textwrap::wrap(&self.array_text, columns).into_iter().map(Into::into).collect()
    }

    /// Erases the keys, leaving an empty tree and array for a student to fill in.
    pub fn blank(mut self) -> Self {
        for node in &mut self.nodes {
            (node.text, node.main, node.note) = Default::default();
            (node.mark, node.edge) = (Mark::Hole, node.edge.map(|_| Mark::Hole));
        }
        Self { pair: None, array_text: format!("{} empty slots", self.nodes.len()), ..self }
    }

    /// Wraps the array at half the page's width, for a figure that is one of several.
    pub fn halved(self) -> Self {
        Self { metrics: Metrics { width: PAGE_WIDTH / 2, ..self.metrics }, ..self }
    }

    /// Switches to smaller nodes and gaps, and wraps the array at `width`.
    pub fn tightened(self, width: usize) -> Self {
        Self { metrics: Metrics { width, ..TIGHT }, ..self }
    }

    /// Narrows the gap between the array's rows, for a heap with no swap or comparison to label.
    pub fn at_rest(self) -> Self {
        Self { metrics: Metrics { row_gap: 18, ..self.metrics }, ..self }
    }

    /// A copy with smaller nodes. If the tree is still wider than `width`, only the part around `focus` is
    /// shown. `panel` must be the panel that this figure was made from.
    pub fn within(&self, panel: &HeapPanel<'_>, width: usize) -> Self {
        let mut figure = self.clone().tightened(width);
        let columns = figure.columns_within(width).max(panel.fewest_columns());
        if figure.tree.columns <= columns || !self.has_tree() {
            return figure;
        }
        let (len, room) = (self.room.len, (columns, FOLDED_LEVELS));
        let whole = if self.is_array {
            panel.layout_within(len, columns)
        } else {
            panel.forest_layouts().pop().filter(|layout| layout.columns <= columns)
        };
        let folded = match whole {
            Some(_) => None,
            None if self.is_array => panel.folded(len, self.focus, room),
            None => panel.folded_forest(self.focus, room),
        };
        figure.is_folded = folded.as_ref().is_some_and(Layout::hides_nodes);
        figure.tree = whole.or(folded).unwrap_or(figure.tree);
        // A linked heap has no array in which to see the hidden nodes, so the whole heap is added as text.
        if figure.is_folded && !self.is_array {
            figure.working.extend(figure.text_form());
        }
        figure
    }
}

fn wrapped(note: &str) -> Vec<String> {
    let lines = textwrap::wrap(note, NOTE_COLUMNS).into_iter().filter(|line| width(line) > 0);
    let mut lines: Vec<String> = lines.map(Into::into).collect();
    if lines.len() > NOTE_LINES {
        let rest = lines.split_off(NOTE_LINES - 1).join(" ");
        lines.push(clip(&rest, NOTE_COLUMNS).into());
    }
    lines
}
