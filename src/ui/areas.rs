//! Dividing the screen among its panes and panels.
//!
//! ```text
//! header
//! caption
//! stage: tree and array     │ side panes
//! story
//! output
//! prompt
//! ```

use itertools::Itertools;
use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::{Flex, Layout, Position, Rect};

use super::canvas::{Vec2, wrap};
use super::panes::{self, side};
use super::stage::{Below, Space, Stage};
use super::{App, array_stage, board_stage, forest_stage};
use crate::common::cells::width;
use crate::lesson::{Input, Pane};
use crate::scene::{HeapPanel, Panel, Role, Scene};

/// The least and greatest width of the side panes, which otherwise take a third of the screen.
const SIDE_WIDTH: [u16; 2] = [40, 64];
/// The columns kept for the heaps beside a note or a listing, or half of the width if that is less.
const HEAP_WIDTH: u16 = 36;
/// Replaces `HEAP_WIDTH` beside a graph or Huffman trees, where the heap is small and the diagram needs room.
const SMALL_HEAP_WIDTH: u16 = 30;
/// Side panes are shown by default only if they leave at least this many columns for the heap.
const STAGE_WIDTH: u16 = 80;
/// The rows that are enough for a built-in listing.
const CODE_ROWS: usize = 8;
/// The columns that a heap's title needs in addition to its name.
const TITLE_WIDTH: usize = 28;
/// The least panel height at which the title gets its own row. Otherwise it shares the root's row.
pub const TITLED_HEIGHT: u16 = 10;
/// The width of the margin that labels a min-max heap's levels `min` and `max`.
pub const LEVEL_NAMES: u16 = 4;
const CAPTION_ROWS: std::ops::RangeInclusive<usize> = 2..=4;

pub(super) struct Areas {
    pub header: Rect,
    pub caption: Rect,
    pub stage: Rect,
    /// One rectangle for each panel of the scene, all inside `stage`.
    pub panels: Vec<Rect>,
    pub story: Rect,
    pub prompt: Rect,
    pub side: Vec<(Pane, Rect)>,
}

/// Which of the heaps that the current script line does not use are collapsed to one line.
#[derive(Clone, Copy)]
enum Folding {
    /// Only empty linked heaps, which have no array and so nothing to show.
    EmptyForests,
    Empty,
    All,
}

impl Folding {
    fn folds(self, heap: &HeapPanel<'_>) -> bool {
        heap.role == Role::Idle
            && match self {
                Self::EmptyForests => heap.slots() == 0 && !heap.has_array(),
                Self::Empty => heap.slots() == 0,
                Self::All => true,
            }
    }
}

/// Whether the heap is collapsed to a one-line summary when it is given this area.
pub fn is_line(heap: &HeapPanel<'_>, area: Rect) -> bool {
    heap.role == Role::Idle && area.height <= 1
}

pub fn size(area: Rect) -> Vec2 {
    (area.width.into(), area.height.into())
}

impl App {
    /// Each heap of the scene with the area that it is drawn in, and how it fits there.
    pub(super) fn stages<'a>(
        &self,
        scene: &'a Scene<'a>,
        areas: &[Rect],
    ) -> impl Iterator<Item = (&'a HeapPanel<'a>, Rect, Stage)> {
        let count = scene.heaps().count();
        let note = areas.get(count).copied().filter(|_| scene.board().is_none());
        let beside = areas.get(count).copied().unwrap_or_default();
        let lent = note.map_or(0, |note| usize::from(note.width));
        scene.heaps().zip(areas).map(move |(heap, &area)| {
            let (aside, lent) =
                if area.intersects(beside) { (beside.width, 0) } else { (0, lent / count) };
            let (area, stage) = self.stage(heap, area, aside, lent);
            (heap, area, stage)
        })
    }

    pub(super) fn allows_big_type(&self) -> bool {
        self.lesson.is_presenting() && !self.appearance.ascii
    }

    fn stage(&self, heap: &HeapPanel<'_>, area: Rect, aside: u16, lent: usize) -> (Rect, Stage) {
        if is_line(heap, area) {
            return (area, Stage { tree: None, below: Below::NOTHING });
        }
        let has_row = area.height >= TITLED_HEIGHT || heap.work.is_some();
        let title = u16::from(heap.title.is_some() && has_row);
        let [_, area] = area.layout(&Layout::vertical([Length(title), Fill(1)]));
        let [area, _] =
            area.layout(&Layout::vertical([Fill(1), Length(heap.positions().is_some().into())]));
        let margin = if heap.level_name(0).is_some() { LEVEL_NAMES } else { 0 };
        let [_, area] = area.layout(&Layout::horizontal([Length(margin), Fill(1)]));
        let focus = self.lesson.focus().filter(|_| heap.role == Role::Acting);
        let space = Space {
            width: area.width.into(),
            height: area.height.into(),
            aside: aside.into(),
            lent,
            allows_big_type: self.allows_big_type(),
            focus: focus.unwrap_or_else(|| heap.centre_of_interest()),
        };
        let fit = if heap.has_array() { array_stage::fit } else { forest_stage::fit };
        (area, fit(heap, space))
    }

    /// Divides `stage` among the panels. Unused heaps shrink to a line: empty ones if a heap in use lacks
    /// room, and all if it would hide nodes. Room is measured per operation, so this is stable during one.
    fn panel_areas(&self, scene: &Scene<'_>, stage: Rect) -> Vec<Rect> {
        let suits = |areas: &Vec<Rect>, is_enough: fn(&Stage) -> bool| {
            scene.heaps().all(|heap| heap.role != Role::Idle)
                || self
                    .stages(scene, areas)
                    .all(|(heap, _, stage)| heap.role == Role::Idle || is_enough(&stage))
        };
        let areas = |folding| self.areas_with(scene, stage, folding);
        Some(areas(Folding::EmptyForests))
            .filter(|areas| suits(areas, Stage::is_roomy))
            .or_else(|| {
                Some(areas(Folding::Empty)).filter(|areas| suits(areas, |it| !it.is_cramped()))
            })
            .unwrap_or_else(|| areas(Folding::All))
    }

    /// The panels' areas. A note short enough to fit beside the tree leaves the array the whole width.
    fn areas_with(&self, scene: &Scene<'_>, stage: Rect, folding: Folding) -> Vec<Rect> {
        let mut areas = side_by_side(scene, stage, folding);
        let open = scene.heaps().enumerate().filter(|(_, heap)| !folding.folds(heap));
        if let Ok((nth, heap)) = open.exactly_one()
            && let Some((_, height)) = scene.panels.last().and_then(|it| size_beside(it, stage))
        {
            let (last, wide) = (areas.len() - 1, Rect { width: stage.width, ..areas[nth] });
            let (area, fitted) = self.stage(heap, wide, areas[last].width, 0);
            let rows = fitted.array().map_or(0, |array| usize::from(area.y - stage.y) + array.top);
            // Keep the row above the array free for the names of a code listing's variables.
            let rows = rows.saturating_sub(scene.code().is_some().into());
            if fitted.tree.is_some() && rows >= height.max(1) {
                areas[last].height = rows.try_into().expect("the array starts on the screen");
                areas[nth] = wide;
            }
        }
        areas
    }

    pub(super) fn screen(&self, scene: &Scene<'_>) -> Areas {
        let area = self.area;
        // Reserve rows for the script's longest caption, so that the heap does not shift when it appears.
        let rows =
            |text| wrap(text, usize::from(area.width).saturating_sub(2), *CAPTION_ROWS.end()).len();
        let (own, longest) = (self.lesson.caption(), self.lesson.workspace().longest_caption());
        let wanted = rows(&own).max(rows(longest)).max(*CAPTION_ROWS.start());
        let (caption, story) = match area.height {
            0..12 => (0, 2),
            12..20 => (u16::from(!own.is_empty() || !longest.is_empty()), 3),
            _ => (u16::try_from(wanted).expect("a caption has few rows"), 3),
        };
        // A slide also takes the rows of the caption and of the narration while those are empty.
        let is_slide = matches!(scene.panels[..], [Panel::Slide(_)]);
        let caption = if is_slide && own.is_empty() { 0 } else { caption };
        let story = if is_slide && self.lesson.feedback().is_none() { 0 } else { story };
        let prompt = if area.height < 8 || story == 0 { 1 } else { 2 };
        let rows = [
            Length(u16::from(area.height > 3)),
            Length(caption),
            Fill(1),
            Length(story.min(area.height.saturating_sub(prompt))),
            Length(prompt),
        ];
        let [header, caption, middle, story, prompt] = area.layout(&Layout::vertical(rows));

        let side_width = (area.width / 3).clamp(SIDE_WIDTH[0], SIDE_WIDTH[1]).min(area.width / 2);
        let [narrowed, column] = middle.layout(&Layout::horizontal([Fill(1), Length(side_width)]));
        // Compare only array heaps' fit: a forest's changes with each step, and would make the panes flicker.
        let qualities = |stage| {
            let areas = side_by_side(scene, stage, Folding::EmptyForests);
            let arrays = scene.heaps().zip(areas).filter(|(heap, _)| heap.has_array());
            arrays.map(|(heap, area)| self.stage(heap, area, 0, 0).1.quality()).collect::<Vec<_>>()
        };
        // Side panes are off by default when presenting, where the script would reveal the coming
        // lines, and when a note, a listing, a graph or Huffman trees need their place.
        let lesson = &self.lesson;
        let by_default = !(lesson.is_presenting()
            || lesson.workspace().has_notes()
            || lesson.timeline().note().is_some()
            || scene.code().is_some()
            || scene.board().is_some()
            || lesson.practice().is_some())
            && narrowed.width >= STAGE_WIDTH
            && scene.current().is_some()
            && qualities(narrowed) == qualities(middle);
        let panes: Vec<Pane> = side::PANES
            .into_iter()
            .filter(|&pane| self.toggled[pane as usize].unwrap_or(by_default))
            .collect();
        let areas =
            Layout::vertical(panes.iter().map(|pane| Fill(side::weight(*pane)))).split(column);
        let stage = if panes.is_empty() { middle } else { narrowed };
        Areas {
            header,
            caption,
            stage,
            panels: self.panel_areas(scene, stage),
            story,
            prompt,
            side: panes.into_iter().zip(areas.iter().copied()).collect(),
        }
    }

    pub(super) fn shows(&self, pane: Pane) -> bool {
        self.screen(&self.lesson.scene()).side.iter().any(|&(shown, _)| shown == pane)
    }

    /// The input for a click at `place`: it picks a node of the current heap, in the tree or the array, or
    /// else a graph's vertex or a node of a Huffman tree.
    pub(super) fn pick_at(&self, place: Position) -> Option<Input> {
        let scene = self.lesson.scene();
        let areas = self.screen(&scene).panels;
        let within = |area: Rect| {
            Some((place.x.checked_sub(area.x)?.into(), place.y.checked_sub(area.y)?.into()))
        };
        let (heap, area, stage) =
            self.stages(&scene, &areas).find(|(heap, ..)| heap.role == Role::Acting)?;
        let node =
            within(area).and_then(|point| stage.slot_at(point, |at| heap.heap.store.has(at)));
        node.map(Input::Pick).or_else(|| {
            let area = *areas.last()?;
            let stage = self.boards.fit(scene.board()?, size(area))?;
            stage.vertex_at(within(area)?).map(Input::PickVertex)
        })
    }
}

/// The preferred columns and required rows of a panel that goes beside the heaps. `None` for other panels.
fn size_beside(panel: &Panel<'_>, stage: Rect) -> Option<Vec2> {
    match panel {
        Panel::Board(board) => {
            Some((board_stage::wanted_width(board, stage.width.into()), usize::MAX))
        }
        Panel::Note(text) => Some(panes::text::size(text))
            .map(|(width, height)| (width + panes::text::NOTE_MARGIN + 1, height)),
        Panel::Code(code) => Some((panes::code::wanted_width(code), code.height.max(CODE_ROWS))),
        Panel::Heap(_) | Panel::Cost(_) | Panel::Slide(_) => None,
    }
}

/// An area for each panel. A note goes to the right of the heaps. Heaps that are collapsed to one line go in
/// the top row, which they share with the open heap's title if there is room.
fn side_by_side(scene: &Scene<'_>, stage: Rect, folding: Folding) -> Vec<Rect> {
    let note = scene.panels.last().and_then(|panel| size_beside(panel, stage));
    let count = scene.panels.len() - usize::from(note.is_some());
    let wanted = note.map_or(0, |(width, _)| width);
    let left = if scene.board().is_some() { SMALL_HEAP_WIDTH } else { HEAP_WIDTH };
    let most = stage.width.saturating_sub(left).max(stage.width / 2);
    let most = if scene.code().is_some() { most.min((stage.width / 2).max(48)) } else { most };
    let cells = |cells: usize| u16::try_from(cells).unwrap_or(u16::MAX);
    let [heaps, beside] =
        stage.layout(&Layout::horizontal([Fill(1), Length(cells(wanted).min(most))]));

    let is_folded = |panel: &Panel<'_>| matches!(panel, Panel::Heap(heap) if folding.folds(heap));
    let open = scene.panels[..count].iter().filter(|panel| !is_folded(panel)).collect_vec();
    let folded = scene.heaps().filter(|heap| folding.folds(heap));
    let lines = folded
        .map(|heap| width(heap.title.unwrap_or_default()) + width(&heap.in_brief()) + 4)
        .collect_vec();
    let shares_row = matches!(open[..], [Panel::Heap(HeapPanel { title: Some(title), .. })]
        if heaps.height >= TITLED_HEIGHT
            && width(title) + TITLE_WIDTH + lines.iter().sum::<usize>() <= heaps.width.into());
    let row = Length(u16::from(!(lines.is_empty() || shares_row)));
    let [_, under] = heaps.layout(&Layout::vertical([row, Fill(1)]));
    let lines = Layout::horizontal(lines.into_iter().map(|line| Length(cells(line))));
    let lines = lines.flex(Flex::End).split(Rect { height: heaps.height.min(1), ..heaps });
    let open = shared(&open, under);
    let mut areas = [open.iter().copied(), lines.iter().copied()];
    let panels = scene.panels[..count].iter();
    let areas = panels.filter_map(|panel| areas[usize::from(is_folded(panel))].next());
    areas.chain(note.map(|_| beside)).collect()
}

/// Heaps stand side by side, or in two rows if they would be too narrow.
fn shared(panels: &[&Panel<'_>], heaps: Rect) -> Vec<Rect> {
    let count = panels.len();
    let is_crowded = count > 2 && usize::from(heaps.width) < count * usize::from(HEAP_WIDTH);
    let is_plain = |panel: &Panel<'_>| matches!(panel, Panel::Heap(heap) if heap.heap.settings().kind.is_plain_queue());
    let plain = panels.iter().filter(|panel| is_plain(panel)).count();
    if is_crowded && plain > 0 {
        // Sorted and unsorted queues need little height, so they share a column and the trees get the other.
        let halves = columns(heaps, if plain < count { 2 } else { 1 });
        let stack =
            |area, count| Layout::vertical(vec![Fill(1); count]).split(area).to_vec().into_iter();
        let mut stacks = [stack(halves[halves.len() - 1], count - plain), stack(halves[0], plain)];
        panels.iter().filter_map(|panel| stacks[usize::from(is_plain(panel))].next()).collect()
    } else if is_crowded {
        let rows = heaps.layout::<2>(&Layout::vertical([Fill(1); 2]));
        rows.into_iter().flat_map(|row| columns(row, 2)).take(count).collect()
    } else {
        columns(heaps, count)
    }
}

pub fn columns(area: Rect, count: usize) -> Vec<Rect> {
    Layout::horizontal(vec![Fill(1); count]).split(area).to_vec()
}
