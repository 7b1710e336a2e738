//! The state of the program, and how events change it. Time is an input, so tests need no sleep.

mod control;
mod stepping;
mod submit;

use std::path::PathBuf;
use std::time::Duration;

use crossterm::event::{Event, MouseButton, MouseEventKind};
use ratatui::layout::{Position, Rect};
use tui_input::InputRequest;

use super::keys::{self, Action};
use super::panes::help;
use super::panes::overlay::Page;
use super::player::Player;
use super::prompt::Prompt;
use super::{Look, completion, screen};
use crate::export::Files;
use crate::samples::SAMPLES;
use crate::script::{Control, Script};
use crate::settings::Settings;
use crate::study::{Answer, Feedback, Practice, Question};
use crate::timeline::Timeline;

pub struct App {
    /// The size of the terminal.
    pub(super) area: Rect,
    pub(super) look_and_feel: Look,
    /// Side panes that the user has shown or hidden. The others show if there is room.
    pub(super) toggled: [Option<bool>; 3],
    start: Settings,

    pub(super) timeline: Timeline,
    /// The name that `reload` opens.
    opened: Option<PathBuf>,
    /// What `open` or `reload` replaced, for `undo`.
    replaced: Vec<(Timeline, Option<PathBuf>)>,
    pub(super) player: Player,
    /// A node that the user has moved the view to.
    pub(super) look: Option<usize>,
    /// While there is one, it is shown in place of the timeline.
    pub(super) practice: Option<Practice>,

    pub(super) prompt: Prompt,
    /// Shown in place of the narration until the next step.
    pub(super) message: Option<Feedback>,
    pub(super) page: Option<Page>,
    /// Files that wait for leave to replace what is there.
    unconfirmed: Option<Files>,
}

/// What only the terminal can do.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Wish {
    Quit,
    Suspend,
    Redraw,
}

impl App {
    pub fn new(start: Settings, look_and_feel: Look) -> Self {
        Self {
            area: Rect::ZERO,
            look_and_feel,
            toggled: [None; 3],
            start,
            timeline: Timeline::new(start),
            opened: None,
            replaced: Vec::new(),
            player: Player::default(),
            look: None,
            practice: None,
            prompt: Prompt::default(),
            message: None,
            page: None,
            unconfirmed: None,
        }
    }

    /// Shows a script at its start. `name` is how to find it again.
    pub fn load(&mut self, script: Script, name: Option<PathBuf>) {
        self.calm();
        self.practice = None;
        self.mention(&script.remarks);
        let old = std::mem::replace(&mut self.timeline, Timeline::of_script(script, self.start));
        let old_name = std::mem::replace(&mut self.opened, name);
        self.replaced.extend((!old.lines().is_empty()).then_some((old, old_name)));
    }

    pub(super) fn question(&self) -> Option<Question<'_>> {
        Question::at(&self.timeline).filter(|_| self.practice.is_none())
    }

    pub(super) fn is_confirming(&self) -> bool {
        self.unconfirmed.is_some()
    }

    pub fn takes_clicks(&self) -> bool {
        self.practice.is_some() || self.question().is_some()
    }

    /// When the screen next changes with no key pressed, if it does.
    pub fn next_change(&self) -> Option<Duration> {
        self.player.next_change(self.takes_clicks())
    }

    pub fn handle(&mut self, event: &Event, now: Duration) -> Option<Wish> {
        self.player.set_time(now);
        match event {
            &Event::Key(key) => {
                return self
                    .act(keys::action(key, self.prompt.text().is_empty() || self.page.is_some())?);
            }
            Event::Paste(text) => self.paste(text),
            Event::Mouse(mouse)
                if mouse.kind == MouseEventKind::Down(MouseButton::Left) && self.page.is_none() =>
            {
                let at = self.slot_at(Position::new(mouse.column, mouse.row))?;
                self.message = None;
                match &mut self.practice {
                    Some(practice) => practice.pick(at),
                    None => self.answer_question(Answer::Node(at)),
                }
            }
            _ => {}
        }
        None
    }

    fn act(&mut self, action: Action) -> Option<Wish> {
        if self.page.is_some() && self.act_on_page(action) {
            return None;
        }
        match action {
            Action::Quit => return Some(Wish::Quit),
            Action::Suspend => return Some(Wish::Suspend),
            Action::Redraw => return Some(Wish::Redraw),
            Action::Submit if !self.prompt.text().trim().is_empty() => return self.submit(),
            Action::Submit
            | Action::Forward
            | Action::Back
            | Action::LineBack
            | Action::Start
            | Action::Finish => self.step(action),
            Action::Play => self.toggle_play(),
            Action::Faster => self.set_speed(self.player.speed + 1),
            Action::Slower => self.set_speed(self.player.speed - 1),
            Action::Look(way) => self.look_around(way),
            Action::Toggle(pane) => self.toggled[pane as usize] = Some(!self.shows(pane)),
            Action::Older => self.prompt.older(),
            Action::Newer => self.prompt.newer(),
            Action::Edit(request) => self.prompt.edit(request),
            Action::Complete => {
                let (line, candidates) = completion::complete(self.prompt.text());
                self.prompt.set(line);
                self.message =
                    (candidates.len() > 1).then(|| Feedback::neutral(candidates.join("  ")));
            }
            Action::Help => self.show(help::everything()),
            Action::Dismiss => self.dismiss(),
        }
        None
    }

    /// False if the key is not the page's. Typing closes the page, so it is never a mode.
    fn act_on_page(&mut self, action: Action) -> bool {
        let Some(page) = &mut self.page else { return false };
        let size = screen::size(self.area);
        let leaf = if page.is_picker {
            1
        } else {
            isize::try_from(self.area.height).unwrap_or(0).saturating_sub(3).max(1)
        };
        match action {
            Action::Newer => page.scroll(1, size),
            Action::Older => page.scroll(-1, size),
            Action::Forward => page.scroll(leaf, size),
            Action::Back => page.scroll(-leaf, size),
            Action::Start => page.scroll(isize::MIN, size),
            Action::Finish => page.scroll(isize::MAX, size),
            Action::Submit | Action::Play if page.is_picker => {
                let name = SAMPLES[page.cursor].name;
                self.page = None;
                if let Err(problem) = self.control(Control::Open(name.into())) {
                    self.message = Some(Feedback::wrong(&problem.to_string()));
                }
            }
            Action::Submit | Action::Dismiss | Action::Help => self.page = None,
            Action::Edit(InputRequest::InsertChar(_)) => {
                self.page = None;
                return false;
            }
            Action::Quit | Action::Suspend | Action::Redraw => return false,
            _ => {}
        }
        true
    }

    fn show(&mut self, page: Page) {
        self.player.stop();
        self.page = Some(page);
    }

    /// Esc never costs any work, since clickers send it.
    fn dismiss(&mut self) {
        if !self.player.is_playing() || self.takes_clicks() {
            self.prompt.clear();
        }
        self.calm();
    }

    /// Drops whatever belonged to the step on view.
    fn calm(&mut self) {
        self.player.stop();
        (self.message, self.look, self.unconfirmed) = (None, None, None);
    }
}
