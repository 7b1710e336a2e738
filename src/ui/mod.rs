//! A lesson as cells on a screen, drawn with ratatui. It does no terminal I/O and no heap arithmetic.

mod animation;
mod areas;
mod array_stage;
mod board_stage;
mod canvas;
mod chip;
mod forest_stage;
mod overlay;
mod panes;
mod pen;
mod routing;
mod screen;
mod scroll;
mod shape;
mod stage;
mod strip;
#[cfg(test)]
mod tests;
mod theme;

use animation::Animator;
use board_stage::BoardFitter;
use canvas::Vec2;
use overlay::Overlay;
use panes::welcome;
use ratatui::layout::{Position, Rect};
pub use theme::Appearance;
use tui_input::InputRequest;

pub use crate::common::palette::Palette;
use crate::lesson::keys::{self, KeyAction};
use crate::lesson::{Input, InputQueue, Lesson, PageRow, SideEffect, SystemRequest};
use crate::script::samples;

pub struct App {
    pub lesson: Lesson,
    area: Rect,
    pub appearance: Appearance,
    /// For each side pane, whether the user has turned it on or off. With `None`, it shows if there is room.
    toggled: [Option<bool>; 3],
    pub overlay: Option<Overlay>,
    /// The slide or note that has been scrolled, as `text_on_view` identifies it, and its offset.
    scrolled: Option<([usize; 2], Vec2)>,
    waiting: InputQueue<UiEvent>,
    animator: Animator,
    boards: BoardFitter,
    has_clicked: bool,
}

#[derive(Clone, Debug)]
pub enum UiEvent {
    Input(Input),
    Click {
        column: u16,
        row: u16,
    },
    /// Triggers a new frame. The new size is read when the frame is drawn.
    Resize,
}

impl App {
    pub fn new(lesson: Lesson, appearance: Appearance) -> Self {
        Self {
            lesson,
            area: Rect::ZERO,
            appearance,
            toggled: [None; 3],
            overlay: None,
            scrolled: None,
            waiting: InputQueue::new(),
            animator: Animator::default(),
            boards: BoardFitter::default(),
            has_clicked: false,
        }
    }

    /// Advances the clock, and handles any queued input.
    pub fn tick(&mut self) -> Option<SystemRequest> {
        self.lesson.tick();
        self.catch_up()
    }

    pub fn handle(&mut self, event: &UiEvent) -> Option<SystemRequest> {
        let action = match *event {
            UiEvent::Input(Input::Key(modifier, key)) => keys::action(modifier, key, false),
            _ => None,
        };
        // Suspend and redraw concern only the terminal, so they skip the lesson's queue of waiting input.
        if let Some(KeyAction::Suspend | KeyAction::Redraw) = action {
            return self.dispatch(event);
        }
        let cancels = matches!(action, Some(KeyAction::Dismiss | KeyAction::Quit));
        self.waiting.push(event.clone(), cancels, &mut self.lesson);
        self.catch_up()
    }

    fn catch_up(&mut self) -> Option<SystemRequest> {
        while let Some(event) = self.waiting.pop(&self.lesson) {
            if let Some(request) = self.dispatch(&event) {
                return Some(request);
            }
        }
        None
    }

    fn dispatch(&mut self, event: &UiEvent) -> Option<SystemRequest> {
        let effect = match *event {
            UiEvent::Input(Input::Key(modifier, key)) if self.overlay.is_some() => {
                self.act_on_overlay(keys::action(modifier, key, true)?)
            }
            UiEvent::Input(Input::Key(modifier, key))
                if self
                    .lesson
                    .action(modifier, key)
                    .is_some_and(|action| self.scroll_text(action)) =>
            {
                None
            }
            UiEvent::Input(ref input) => {
                self.overlay = None;
                self.lesson.handle(input)
            }
            UiEvent::Click { column, row } => {
                self.has_clicked = true;
                self.click(Position::new(column, row))
            }
            UiEvent::Resize => None,
        };
        match effect? {
            SideEffect::Again => self.waiting.push_front(event.clone()),
            SideEffect::Show(page) => self.overlay = Some(Overlay::new(page)),
            SideEffect::Toggle(pane) => self.toggled[pane as usize] = Some(!self.shows(pane)),
            SideEffect::Theme(name) => self.appearance.set(name),
            SideEffect::System(request) => return Some(request),
        }
        None
    }

    /// Capturing the mouse prevents selecting text, so it is captured only while there is something to click
    /// on, or once the user has clicked.
    pub fn wants_mouse(&self) -> bool {
        let is_picking = self.overlay.as_ref().map(Overlay::is_picker);
        // Release the mouse on a page with text to copy, so that the terminal can select it.
        let is_copying = self.overlay.as_ref().is_some_and(Overlay::is_to_copy);
        (self.has_clicked && !is_copying)
            || is_picking.unwrap_or(self.lesson.is_at_start() || self.lesson.takes_clicks())
    }

    fn click(&mut self, place: Position) -> Option<SideEffect> {
        let (size, (x, y)) = (areas::size(self.area), (place.x.into(), place.y.into()));
        let is_footer = y + 1 == size.1;
        match &self.overlay {
            Some(overlay) if is_footer => self.act_on_overlay(overlay.action_at(x, size.0)?),
            Some(overlay) => {
                let choice = overlay.choice_at(y, size)?;
                self.pick(&choice)
            }
            // A click on a key hint in the bottom row is dispatched like that key, because it may scroll a
            // slide instead of stepping.
            None if is_footer => {
                let input = panes::prompt::input_at(&self.lesson, size.0, x)?;
                self.dispatch(&UiEvent::Input(input)).map(SideEffect::System)
            }
            None if self.lesson.is_blank() => {
                let stage = self.screen(&self.lesson.scene()).stage;
                let text =
                    welcome::offer_at(areas::size(stage), (x, y.checked_sub(stage.y.into())?))?;
                match samples::all().find(|sample| sample.name == text) {
                    Some(sample) => self.pick(&PageRow::Sample(sample)),
                    None => self.lesson.handle(&Input::Say(text.into())),
                }
            }
            None => self.lesson.handle(&self.pick_at(place)?),
        }
    }

    fn pick(&mut self, choice: &PageRow) -> Option<SideEffect> {
        self.overlay = None;
        self.lesson.pick(choice);
        None
    }

    /// Handles a key while an overlay is open. Typed text closes the overlay and goes to the prompt.
    fn act_on_overlay(&mut self, action: KeyAction) -> Option<SideEffect> {
        let (overlay, size) =
            (self.overlay.as_mut().expect("a page is open"), areas::size(self.area));
        match (action, overlay.chosen()) {
            (KeyAction::Newer, _) => overlay.scroll(1, size),
            (KeyAction::Older, _) => overlay.scroll(-1, size),
            (KeyAction::Forward, _) => overlay.turn(1, size),
            (KeyAction::Back, _) => overlay.turn(-1, size),
            (KeyAction::Start, _) => overlay.scroll(isize::MIN, size),
            (KeyAction::Finish, _) => overlay.scroll(isize::MAX, size),
            (KeyAction::Submit | KeyAction::Play | KeyAction::Blank, Some(choice)) => {
                return self.pick(&choice);
            }
            (KeyAction::Edit(InputRequest::InsertChar('b' | 'B')), Some(choice))
                if self.lesson.is_locked() =>
            {
                return self.pick(&choice);
            }
            (KeyAction::Submit | KeyAction::Dismiss | KeyAction::Help | KeyAction::Contents, _) => {
                self.overlay = None;
            }
            (KeyAction::Edit(InputRequest::InsertChar(_)), _) => {
                self.overlay = None;
                if !self.lesson.is_locked() {
                    return self.lesson.act(action);
                }
            }
            (KeyAction::Quit | KeyAction::Suspend | KeyAction::Redraw, _) => {
                return self.lesson.act(action);
            }
            _ => {}
        }
        None
    }
}
