//! Moving through the timeline: by key, by the clock, and by answering a question.

use std::time::Duration;

use super::App;
use crate::engine::Task;
use crate::heap::Shape;
use crate::scene::{Mark, Scene, View};
use crate::script::{Assignment, Parsed, SPEEDS};
use crate::study::{Answer, Feedback, Practice};
use crate::ui::keys::{Action, Way};

impl App {
    /// A step key takes over from whatever is playing.
    pub(super) fn step(&mut self, action: Action) {
        self.calm();
        if let Some(practice) = self.practice.as_mut().filter(|practice| !practice.is_finished()) {
            return if action == Action::Forward { practice.reveal() } else { practice.retry() };
        }
        self.practice = None;
        match action {
            Action::Forward => self.forward(),
            Action::Back => _ = self.timeline.back(),
            Action::LineBack => self.timeline.back_a_line(),
            Action::Start => self.timeline.home(),
            Action::Finish => self.timeline.end(),
            _ => self.finish_line(),
        }
    }

    /// One step, or past a question to its answer.
    fn forward(&mut self) {
        let distance = self.question().map_or(1, |question| question.distance);
        if (0..distance).all(|_| self.timeline.forward()) {
            self.arrive();
        } else if self.timeline.name().is_some() {
            let next = if self.timeline.is_on_detour() {
                "resume returns to the script"
            } else {
                "Home goes to the start"
            };
            self.message = Some(Feedback::neutral(format!(
                "That was the last step. Type a command to go on; {next}."
            )));
        }
    }

    /// Starts what the step just reached calls for.
    fn arrive(&mut self) {
        let moves =
            |(_, scene): (_, &Scene<'_>)| scene.link.is_some_and(|link| link.mark != Mark::Compare);
        let keys_move = View::of(&self.timeline).scenes().into_iter().any(moves);
        self.player.set_off(keys_move);
        if let Some(Task::Practice(assignment)) =
            self.timeline.moment().map(|moment| moment.task.clone())
            && let Err(problem) = self.practise(&assignment)
        {
            self.message = Some(Feedback::wrong(&problem.to_string()));
        }
    }

    pub fn practise(&mut self, assignment: &Assignment) -> Parsed<()> {
        self.practice = Some(Practice::new(assignment, self.timeline.setup().chosen)?);
        self.calm();
        Ok(())
    }

    /// Finishes the current line or runs the next, but never skips a question.
    fn finish_line(&mut self) {
        let reveals = self.question().is_some();
        self.forward();
        if !self.timeline.is_asked() {
            if !self.timeline.at_line_end() {
                self.timeline.finish_line();
                self.player.stop();
            }
            return;
        }
        while !reveals && self.question().is_none() && !self.timeline.at_line_end() {
            self.forward();
        }
    }

    pub(super) fn toggle_play(&mut self) {
        let was_playing = self.player.is_playing();
        self.calm();
        if was_playing || self.practice.is_some() {
            return;
        }
        if self.question().is_none() {
            self.forward();
        }
        self.play_through(usize::MAX);
    }

    /// Plays on to the end of a line, unless that is reached or something needs the teacher.
    pub(super) fn play_through(&mut self, line: usize) {
        let timeline = &self.timeline;
        let has_failed = timeline.moment().is_some_and(|moment| moment.task.failure().is_some());
        let is_through =
            timeline.at_end() || (timeline.at_line_end() && timeline.place().line >= line);
        if is_through || has_failed || self.practice.is_some() {
            self.player.finish();
        } else {
            self.player.play_through(line);
        }
    }

    /// Lets time pass, and plays a step if one is due.
    pub fn tick(&mut self, now: Duration) {
        self.player.set_time(now);
        if let Some(line) = self.player.due().filter(|_| !self.takes_clicks()) {
            // An error about what is still in the prompt stays until that is dealt with.
            self.message = self
                .message
                .take()
                .filter(|_| self.prompt.blamed().is_some() || self.is_confirming());
            self.look = None;
            self.forward();
            self.play_through(line);
        }
    }

    /// Starts on lines that were just entered.
    pub(super) fn play_entered(&mut self) {
        self.calm();
        self.practice = None;
        self.arrive();
        self.play_through(self.timeline.lines().len());
    }

    pub(super) fn set_speed(&mut self, speed: u8) {
        self.player.speed = speed.clamp(1, SPEEDS);
        self.message = Some(Feedback::neutral(format!(
            "Speed {} of {SPEEDS}. F6 is slower and F7 faster.",
            self.player.speed
        )));
    }

    pub(super) fn answer_question(&mut self, answer: Answer) {
        let Some(question) = self.question() else { return };
        if let Err(fault) = question.grade(answer) {
            self.message = Some(Feedback::wrong(&fault.to_string()));
            return;
        }
        self.forward();
        self.player.linger();
        let why = self.timeline.moment().map(|moment| Scene::at(&moment).sentence);
        self.message = Some(Feedback::right(&format!("Right: {}", why.unwrap_or_default())));
    }

    pub(super) fn look_around(&mut self, way: Way) {
        let (View::Heap(scene), None) = (View::of(&self.timeline), &self.practice) else { return };
        let (at, arity) =
            (self.look.or(scene.focus().map(|[at, _]| at)).unwrap_or(0), scene.settings.arity);
        let next = match way {
            Way::Parent => arity.parent(at),
            Way::Child => Some(arity.first_child(at)),
            Way::Previous => at.checked_sub(1),
            Way::Next => Some(at + 1),
        };
        let look = next.into_iter().chain([at, 0]).find(|&at| at < scene.slots.len());
        self.calm();
        self.look = look;
    }
}
