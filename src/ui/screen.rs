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
use super::panes::side::Pane;
use super::panes::{self, Picture};
use super::stage::{Room, Stage};
use super::{App, pen};
use crate::scene::{Mark, Scene, View};
use crate::timeline::Extent;

const SIDE_WIDTH: u16 = 40;
/// Side panes appear by themselves only if this much is left for the heap.
const STAGE_WIDTH: u16 = 80;
const CAPTION_ROWS: std::ops::RangeInclusive<usize> = 2..=4;

struct Screen {
    header: Rect,
    caption: Rect,
    stage: Rect,
    story: Rect,
    prompt: Rect,
    side: Vec<(Pane, Rect)>,
}

pub fn size(area: Rect) -> Point {
    (area.width.into(), area.height.into())
}

impl App {
    fn view(&self) -> View<'_> {
        let mut view = match &self.practice {
            Some(practice) => View::Heap(practice.scene().into()),
            None => View::of(&self.timeline),
        };
        if let View::Heap(scene) = &mut view {
            // A marked edge would show where the next swap is.
            scene.shows_broken &= self.question().is_none();
            scene.spotlight = self.look.map(|at| (at, Mark::Active)).or(scene.spotlight);
        }
        view
    }

    fn stage(&self, scene: &Scene<'_>, area: Rect) -> Stage {
        let room = match &self.practice {
            Some(practice) => Room { script: Some(practice.extent), line: Extent::default() },
            None => {
                Room { script: self.timeline.script_extent(), line: self.timeline.line_extent() }
            }
        };
        let focus = self.look.map(|at| [at; 2]).or_else(|| Some(self.question()?.focus()));
        Stage::fit(scene, room, focus, size(area))
    }

    fn caption(&self) -> &str {
        self.practice
            .as_ref()
            .map(|practice| practice.task.as_str())
            .or(self.timeline.caption())
            .unwrap_or_default()
    }

    fn screen(&self, view: &View<'_>) -> Screen {
        let area = self.area;
        // Room for the script's longest caption, so that the heap stays put when it comes.
        let rows =
            |text| wrap(text, usize::from(area.width).saturating_sub(2), *CAPTION_ROWS.end()).len();
        let wanted = rows(self.caption())
            .max(rows(self.timeline.longest_caption()))
            .max(*CAPTION_ROWS.start());
        let (caption, story) = match area.height {
            0..12 => (0, 2),
            12..20 => (
                u16::from(
                    !self.caption().is_empty() || !self.timeline.longest_caption().is_empty(),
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
            && match view {
                View::Heap(scene) => {
                    self.stage(scene, narrowed).quality() == self.stage(scene, middle).quality()
                }
                View::Race(..) | View::Cost(..) => false,
            };
        let by_default = costs_nothing && self.practice.is_none();
        let panes: Vec<Pane> = Pane::ALL
            .into_iter()
            .filter(|&pane| self.toggled[pane as usize].unwrap_or(by_default))
            .collect();
        let areas = Layout::vertical(panes.iter().map(|pane| Fill(pane.weight()))).split(column);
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
        self.screen(&self.view()).side.iter().any(|&(shown, _)| shown == pane)
    }

    /// The slot that is drawn at a place on the screen, in the tree or the array.
    pub(super) fn slot_at(&self, place: Position) -> Option<usize> {
        let view = self.view();
        let (View::Heap(scene), area) = (&view, self.screen(&view).stage) else { return None };
        let point = (place.x.checked_sub(area.x)?.into(), place.y.checked_sub(area.y)?.into());
        self.stage(scene, area).slot_at(point, scene.slots.len())
    }

    /// Notes the size of the terminal, which clicks and scrolling need, and draws.
    pub fn render(&mut self, frame: &mut Frame<'_>) {
        self.area = frame.area();
        self.draw(frame);
    }

    fn draw(&self, frame: &mut Frame<'_>) {
        let theme = self.look_and_feel.palette.theme();
        let buffer = frame.buffer_mut();
        buffer.set_style(self.area, theme.page);
        let cursor = if let Some(page) = &self.page {
            page.draw(&mut Canvas::new(buffer, self.area, theme));
            None
        } else {
            self.draw_panes(buffer)
        };
        if self.look_and_feel.ascii {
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
        let theme = self.look_and_feel.palette.theme();
        let view = self.view();
        let screen = self.screen(&view);
        panes::header::draw(&mut Canvas::new(buffer, screen.header, theme), self, &view);
        Canvas::new(buffer, screen.caption, theme).paragraph(
            0,
            screen.caption.height.into(),
            self.caption(),
            theme.caption,
        );
        let canvas = &mut Canvas::new(buffer, screen.stage, theme);
        match &view {
            _ if self.practice.is_none() && self.timeline.place().line == 0 => {
                panes::welcome::draw(canvas, self);
            }
            View::Heap(scene) => Picture { scene, travel: self.player.travel() }
                .draw(canvas, &self.stage(scene, screen.stage)),
            View::Cost(cost, _) => panes::cost::draw(canvas, cost),
            View::Race(lanes, extent) => self.draw_race(buffer, &screen, lanes, *extent),
        }
        for &(pane, area) in &screen.side {
            pane.draw(&mut Canvas::new(buffer, area, theme), self, &view);
        }
        panes::story::draw(&mut Canvas::new(buffer, screen.story, theme), self, &view);
        let (x, y) =
            panes::prompt::draw(&mut Canvas::new(buffer, screen.prompt, theme), self, &view);
        Some(Position::new(x.try_into().ok()?, screen.prompt.y + u16::try_from(y).ok()?))
    }

    fn draw_race(
        &self,
        buffer: &mut Buffer,
        screen: &Screen,
        lanes: &[(&str, Scene<'_>); 2],
        extent: Extent,
    ) {
        let theme = self.look_and_feel.palette.theme();
        let halves = Layout::horizontal([Fill(1); 2]);
        let areas =
            screen.stage.layout::<2>(&halves).into_iter().zip(screen.story.layout::<2>(&halves));
        for ((name, scene), (area, story)) in lanes.iter().zip(areas) {
            let [title, area] = area.layout(&Layout::vertical([Length(1), Fill(1)]));
            let canvas = &mut Canvas::new(buffer, title, theme);
            let x = canvas.put((1, 0), name, theme.accent);
            canvas.put((x + 2, 0), &scene.counters(), theme.strong);
            let stage =
                Stage::fit(scene, Room { script: Some(extent), line: extent }, None, size(area));
            Picture { scene, travel: self.player.travel() }
                .draw(&mut Canvas::new(buffer, area, theme), &stage);
            if self.message.is_none() {
                let (columns, rows) = size(story);
                let words = wrap(&scene.narration(), columns.saturating_sub(2), rows);
                panes::story::sentence(
                    &mut Canvas::new(buffer, story, theme),
                    0,
                    &scene.subject,
                    &words,
                    theme.strong,
                );
            }
        }
    }
}
