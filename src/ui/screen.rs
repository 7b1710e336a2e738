//! The whole screen, as a pure function of the app's state.
//!
//! ```text
//! header
//! caption
//! stage: tree and array     │ side panes
//! story
//! output
//! prompt
//! ```

use ratatui::Frame;
use ratatui::buffer::Buffer;
use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::{Layout, Position, Rect};

use super::canvas::{Canvas, Point, wrap};
use super::panes::{self, Picture, side};
use super::stage::Stage;
use super::{App, pen};
use crate::lesson::Pane;
use crate::scene::{HeapPanel, Panel, Scene, Story};

const SIDE_WIDTH: u16 = 40;
/// Side panes appear by themselves only if this much is left for the heap.
const STAGE_WIDTH: u16 = 80;
const CAPTION_ROWS: std::ops::RangeInclusive<usize> = 2..=4;

pub(super) struct Screen {
    header: Rect,
    caption: Rect,
    pub stage: Rect,
    story: Rect,
    prompt: Rect,
    side: Vec<(Pane, Rect)>,
}

pub fn size(area: Rect) -> Point {
    (area.width.into(), area.height.into())
}

impl App {
    pub(super) fn stage(&self, heap: &HeapPanel<'_>, area: Rect) -> Stage {
        Stage::fit(heap, self.lesson.focus().filter(|_| heap.is_current), size(area))
    }

    pub(super) fn screen(&self, scene: &Scene<'_>) -> Screen {
        let area = self.area;
        // Room for the script's longest caption, so that the heap stays put when it comes.
        let rows =
            |text| wrap(text, usize::from(area.width).saturating_sub(2), *CAPTION_ROWS.end()).len();
        let wanted = rows(self.lesson.caption())
            .max(rows(self.lesson.timeline.longest_caption()))
            .max(*CAPTION_ROWS.start());
        let (caption, story) = match area.height {
            0..12 => (0, 2),
            12..20 => (
                u16::from(
                    !self.lesson.caption().is_empty()
                        || !self.lesson.timeline.longest_caption().is_empty(),
                ),
                3,
            ),
            _ => (u16::try_from(wanted).unwrap_or(0), 3),
        };
        let prompt = if area.height < 8 { 1 } else { 2 };
        let rows = [
            Length(u16::from(area.height > 3)),
            Length(caption),
            Fill(1),
            Length(story.min(area.height.saturating_sub(prompt))),
            Length(prompt),
        ];
        let [header, caption, middle, story, prompt] = area.layout(&Layout::vertical(rows));

        let [narrowed, column] =
            middle.layout(&Layout::horizontal([Fill(1), Length(SIDE_WIDTH.min(area.width / 2))]));
        let costs_nothing = narrowed.width >= STAGE_WIDTH
            && scene.current().is_some_and(|heap| {
                self.stage(heap, narrowed).quality() == self.stage(heap, middle).quality()
            });
        let by_default = costs_nothing && self.lesson.practice.is_none();
        let panes: Vec<Pane> = side::PANES
            .into_iter()
            .filter(|&pane| self.toggled[pane as usize].unwrap_or(by_default))
            .collect();
        let areas =
            Layout::vertical(panes.iter().map(|pane| Fill(side::weight(*pane)))).split(column);
        let stage = if panes.is_empty() { middle } else { narrowed };
        Screen {
            header,
            caption,
            stage,
            story,
            prompt,
            side: panes.into_iter().zip(areas.iter().copied()).collect(),
        }
    }

    pub(super) fn shows(&self, pane: Pane) -> bool {
        self.screen(&self.lesson.scene()).side.iter().any(|&(shown, _)| shown == pane)
    }

    /// The node of the current heap that is drawn at a place on the screen, in the tree or the array.
    pub(super) fn node_at(&self, place: Position) -> Option<usize> {
        let scene = self.lesson.scene();
        let (heap, area) = (scene.current()?, self.screen(&scene).stage);
        let point = (place.x.checked_sub(area.x)?.into(), place.y.checked_sub(area.y)?.into());
        self.stage(heap, area).slot_at(point, heap.slots())
    }

    /// Notes the size of the terminal, which clicks and scrolling need, and draws.
    pub fn render(&mut self, frame: &mut Frame<'_>) {
        self.area = frame.area();
        self.draw(frame);
    }

    fn draw(&self, frame: &mut Frame<'_>) {
        let theme = self.appearance.palette.theme();
        let buffer = frame.buffer_mut();
        buffer.set_style(self.area, theme.page);
        let cursor = if let Some(page) = &self.overlay {
            page.draw(&mut Canvas::new(buffer, self.area, theme));
            None
        } else {
            self.draw_panes(buffer)
        };
        if self.appearance.ascii {
            for cell in &mut buffer.content {
                cell.symbol().chars().next().and_then(pen::ascii).map(|plain| cell.set_char(plain));
            }
        }
        if let Some(cursor) = cursor.filter(|&cursor| self.area.contains(cursor)) {
            frame.set_cursor_position(cursor);
        }
    }

    /// Returns where the cursor goes.
    fn draw_panes(&self, buffer: &mut Buffer) -> Option<Position> {
        let (lesson, theme) = (&self.lesson, self.appearance.palette.theme());
        let scene = lesson.scene();
        let screen = self.screen(&scene);
        panes::header::draw(&mut Canvas::new(buffer, screen.header, theme), lesson, &scene);
        let caption = &mut Canvas::new(buffer, screen.caption, theme);
        caption.paragraph(0, caption.height(), lesson.caption(), theme.caption);
        if lesson.practice.is_none() && lesson.timeline.place().line == 0 {
            panes::welcome::draw(&mut Canvas::new(buffer, screen.stage, theme), lesson);
        } else {
            let areas = columns(screen.stage, scene.panels.len());
            for (nth, (panel, area)) in scene.panels.iter().zip(areas).enumerate() {
                self.draw_panel(buffer, panel, scene.stories.get(nth), area);
            }
        }
        for &(pane, area) in &screen.side {
            side::draw(&mut Canvas::new(buffer, area, theme), pane, lesson, &scene);
        }
        if scene.story().is_some() || lesson.message.is_some() {
            panes::story::draw(&mut Canvas::new(buffer, screen.story, theme), lesson, &scene);
        } else {
            for (story, area) in
                scene.stories.iter().zip(columns(screen.story, scene.stories.len()))
            {
                panes::story::draw_beside_others(&mut Canvas::new(buffer, area, theme), story);
            }
        }
        let (x, y) =
            panes::prompt::draw(&mut Canvas::new(buffer, screen.prompt, theme), lesson, &scene);
        Some(Position::new(x.try_into().ok()?, screen.prompt.y + u16::try_from(y).ok()?))
    }

    fn draw_panel(
        &self,
        buffer: &mut Buffer,
        panel: &Panel<'_>,
        story: Option<&Story>,
        mut area: Rect,
    ) {
        let theme = self.appearance.palette.theme();
        let heap = match panel {
            Panel::Cost(cost) => {
                return panes::cost::draw(&mut Canvas::new(buffer, area, theme), cost);
            }
            Panel::Heap(heap) => heap,
        };
        if let Some(name) = &heap.heap.name {
            let title;
            [title, area] = area.layout(&Layout::vertical([Length(1), Fill(1)]));
            let canvas = &mut Canvas::new(buffer, title, theme);
            let x = canvas.put((1, 0), name, theme.accent);
            canvas.put((x + 2, 0), &story.map(Story::counters).unwrap_or_default(), theme.strong);
        }
        let picture = Picture { heap, travel: self.lesson.playback.travel() };
        picture.draw(&mut Canvas::new(buffer, area, theme), &self.stage(heap, area));
    }
}

fn columns(area: Rect, count: usize) -> Vec<Rect> {
    Layout::horizontal(vec![Fill(1); count]).split(area).to_vec()
}
