//! Draws the whole screen from the app's state, animating keys from their positions in earlier frames.

use itertools::Itertools;
use ratatui::Frame;
use ratatui::layout::{Position, Rect};

use super::areas::{LEVEL_NAMES, TITLED_HEIGHT, columns, is_line, size};
use super::canvas::{Canvas, Vec2};
use super::chip::Chip;
use super::panes::{self, Picture, side};
use super::shape::{Nodes, Tree};
use super::stage::{Below, Stage};
use super::{App, animation, pen};
use crate::scene::application::Board;
use crate::scene::{HeapPanel, Panel, Role, Scene, Story};

impl App {
    /// Draws a frame, and notes its size, which clicks and scrolling need.
    pub fn render(&mut self, frame: &mut Frame<'_>) {
        let buffer = frame.buffer_mut();
        self.area = buffer.area;
        let theme = self.appearance.palette.theme();
        buffer.set_style(self.area, theme.page);
        let canvas = &mut Canvas::new(buffer, self.area, theme);
        let cursor = if let Some(page) = &self.overlay {
            page.draw(canvas);
            None
        } else {
            let (cursor, is_at_rest) = self.draw_panes(canvas);
            if is_at_rest {
                self.lesson.land();
            }
            cursor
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

    /// Draws every pane. Returns the cursor's position, and whether all keys have stopped moving.
    fn draw_panes(&mut self, canvas: &mut Canvas<'_>) -> (Option<Position>, bool) {
        let (lesson, theme) = (&self.lesson, canvas.theme);
        let scene = lesson.scene();
        let screen = self.screen(&scene);
        let stages: Vec<_> = self.stages(&scene, &screen.panels).collect();
        let mut pose = animation::pose(&stages, self.area.width.into());
        let board = scene.board().zip(screen.panels.last());
        let board = board.map(|(board, &area)| (board, area, self.boards.fit(board, size(area))));
        if let Some((Board { diagram: Ok(diagram), .. }, area, Some(stage))) = &board {
            animation::add_code_trees(&mut pose, stages.len(), diagram, *area, stage);
        }
        // A key that is moved from heap to heap waits between them, under their names.
        let carried = lesson.timeline().carried().filter(|_| lesson.practice().is_none());
        let between =
            (pose.width.min(screen.stage.width.into()) / 2, usize::from(screen.stage.y) + 2);
        pose.entrance = carried.map(|_| between);
        let output = panes::prompt::newest_output(lesson, pose.width);
        pose.exit = pose.entrance.or(output.map(|x| (x, screen.prompt.y.into())));
        let traffic = self.animator.advance(pose, lesson.playback().travel());

        panes::header::draw(&mut canvas.at(screen.header), lesson, &scene);
        let caption = &mut canvas.at(screen.caption);
        caption.paragraph(0, caption.height(), &lesson.caption(), theme.caption);
        if lesson.is_at_start() {
            panes::welcome::draw(&mut canvas.at(screen.stage), lesson);
        } else {
            self.draw_titles_and_texts(canvas, &scene, &screen.panels);
            if let Some((board, area, stage)) = board {
                let within = |(node, (x, y)): (usize, Vec2)| {
                    (node, (x.saturating_sub(area.x.into()), y.saturating_sub(area.y.into())))
                };
                let gliding = traffic.gliding(stages.len()).into_iter().map(within).collect();
                panes::board::draw(&mut canvas.at(area), board, stage.as_deref(), &gliding);
            }
            // Draw the heap that the step acts on last, since its moving nodes may pass over the other heaps.
            for (panel, (heap, area, stage)) in
                stages.iter().enumerate().sorted_by_key(|(_, (heap, ..))| heap.role == Role::Acting)
            {
                draw_heap(canvas, Picture { heap, panel, traffic: &traffic }, *area, stage);
                // Variable names and indices compete for blank cells. Indices win if the array has the names.
                if stage.array().is_some() {
                    panes::tree::draw_bare_indices(&mut canvas.at(*area), heap, stage);
                    panes::markers::draw(&mut canvas.at(*area), heap, stage);
                } else {
                    panes::markers::draw(&mut canvas.at(*area), heap, stage);
                    panes::tree::draw_bare_indices(&mut canvas.at(*area), heap, stage);
                }
                if let Some(positions) = heap.positions().filter(|_| !is_line(heap, *area)) {
                    let row = Rect { y: area.bottom(), height: 1, ..*area };
                    panes::markers::draw_positions(&mut canvas.at(row), &positions);
                }
            }
        }
        for &(pane, area) in &screen.side {
            side::draw(&mut canvas.at(area), pane, lesson, &scene);
        }
        if scene.story().is_some() || lesson.message().is_some() {
            panes::story::draw(&mut canvas.at(screen.story), lesson, &scene);
        } else {
            for (story, area) in
                scene.stories.iter().zip(columns(screen.story, scene.stories.len()))
            {
                panes::story::draw_beside_others(&mut canvas.at(area), story);
            }
        }
        let cursor = panes::prompt::draw(&mut canvas.at(screen.prompt), lesson, &scene);

        if let Some((item, true)) = carried.filter(|_| !traffic.has_stray) {
            Chip::outside(lesson.heap().setup().face(item, false)).draw(canvas, between);
        }
        for (at, chip) in &traffic.flying {
            chip.draw(canvas, *at);
        }
        let on_screen = |(x, y): Vec2| {
            Some(Position::new(x.try_into().ok()?, screen.prompt.y + u16::try_from(y).ok()?))
        };
        (cursor.and_then(on_screen), traffic.is_empty())
    }

    fn draw_titles_and_texts(&self, canvas: &mut Canvas<'_>, scene: &Scene<'_>, areas: &[Rect]) {
        let scroll = self.scroll_offset();
        for (nth, (panel, &area)) in scene.panels.iter().zip(areas).enumerate() {
            let canvas = &mut canvas.at(area);
            match panel {
                Panel::Cost(cost) => panes::cost::draw(canvas, cost),
                Panel::Code(code) => panes::code::draw(canvas, code),
                Panel::Slide(text) => {
                    panes::text::draw_slide(canvas, text, scroll, self.allows_big_type());
                }
                Panel::Note(text) => panes::text::draw_note(canvas, text, scroll),
                Panel::Heap(heap) => draw_title(canvas, heap, area, scene.stories.get(nth)),
                Panel::Board(_) => {}
            }
        }
    }
}

/// Draws a heap's title. A demonstration heap's title also shows the counters from its `story`.
fn draw_title(canvas: &mut Canvas<'_>, heap: &HeapPanel<'_>, area: Rect, story: Option<&Story>) {
    let (Some(title), theme) = (heap.title, canvas.theme) else { return };
    let is_current = heap.is_current && !is_line(heap, area);
    let (mark, style) = if is_current { ("▸ ", theme.current_line) } else { ("", theme.accent) };
    let x = canvas.put((1, 0), &format!("{mark}{title}"), style);
    if is_line(heap, area) {
        canvas.put((x, 0), &format!(": {}", heap.in_brief()), theme.faint);
    } else if let Some(story) = story.filter(|_| heap.role == Role::Exhibit) {
        canvas.put((x + 2, 0), &story.counters(), theme.strong);
    } else if let Some(work) = heap.work {
        canvas.put((x + 2, 0), &work.in_words(" · "), theme.strong);
    } else if x + 16 < canvas.width() / if area.height >= TITLED_HEIGHT { 1 } else { 2 } {
        canvas.put((x + 2, 0), &heap.heap.setup().title(), theme.faint);
    }
}

fn draw_heap(canvas: &mut Canvas<'_>, picture: Picture<'_>, area: Rect, stage: &Stage) {
    let theme = canvas.theme;
    let gliding = picture.traffic.gliding(picture.panel);
    let passing = || picture.traffic.passing(picture.panel);
    // Hide the text under a forest while a subtree that is being animated reaches down into it.
    let lowest =
        passing().filter(|&(.., is_shown)| is_shown).map(|(node, ..)| gliding[&node].1).max();
    let depth = stage.tree.as_ref().map_or(0, Tree::depth);
    let is_reached = |top| lowest.is_some_and(|row| row + depth + 1 >= usize::from(area.y) + top);
    if !matches!(stage.below, Below::Text(top, _) if is_reached(top)) {
        picture.draw_below(&mut canvas.at(area), &stage.below);
    }
    let Some(tree) = &stage.tree else { return };
    if tree.nodes != Nodes::Folded {
        picture.draw_legend(&mut canvas.at(area));
    }
    if gliding.is_empty() || tree.layout.hides_nodes() {
        panes::tree::draw(&mut canvas.at(area), picture, tree);
    } else {
        // Draw on the whole screen, since a node may be moving in from another panel.
        let mut tree = tree.gliding((area.x.into(), area.y.into()), gliding);
        tree.layout.detach(&passing().map(|(node, _, is_shown)| (node, is_shown)).collect());
        let heap = &picture.heap.with_marks(passing().map(|(node, mark, _)| (node, mark)));
        panes::tree::draw(canvas, Picture { heap, ..picture }, &tree);
    }
    let margin = Rect { x: area.x.saturating_sub(LEVEL_NAMES), width: LEVEL_NAMES, ..area };
    for node in &tree.layout.nodes {
        let name = picture.heap.level_name(node.id).unwrap_or_default();
        canvas.at(margin).put((1, tree.place(node).1), name, theme.accent);
    }
}
