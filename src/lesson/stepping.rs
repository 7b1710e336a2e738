//! Moving through the timeline, by key and by the clock. One key press goes to the next stop (a step at which
//! the current pace pauses), and plays the steps on the way quickly.

use std::time::Duration;

use super::keys::KeyAction;
use super::playback::Until;
use super::study::{Feedback, Move};
use super::{Lesson, Question, TravelDirection};
use crate::common::sentence::{Span, sentence};
use crate::engine::TaskRole;
use crate::engine::timeline::Bookmark;
use crate::scene::{Scene, Way};
use crate::script::{Command, Pace, Show, Statement};

/// How long a slow jump through the timeline runs before the screen is redrawn and input is checked.
const SLICE: Duration = Duration::from_millis(80);
/// When stepping by whole lines, a line with more tasks left than this is jumped over and not animated.
const PLAYED_TASKS: usize = 64;

impl Lesson {
    /// Whether a slow jump through the timeline is in progress. Input must wait for it, or cancel it.
    pub fn is_busy(&self) -> bool {
        self.timeline.is_seeking()
    }

    /// Continues a slow jump for one `SLICE`. Once it ends, replays any practice moves restored from a link.
    pub(super) fn work(&mut self) {
        if self.is_busy() {
            let deadline = self.host.now() + SLICE;
            while self.timeline.advance() && self.host.now() < deadline {}
        }
        if !self.is_busy()
            && let Some(attempt) = self.study.take_deferred()
        {
            let repeated = self.repeat(attempt);
            self.show_error(repeated);
        }
    }

    pub(super) fn stop_work(&mut self) {
        self.timeline.halt();
        self.study.take_deferred();
        self.leave_step();
        self.tell(Feedback::info(sentence!(
            "Stopped here.{}",
            Span::Keys(" End goes on, and Home goes to the start.")
        )));
    }

    /// Stops playback and runs any slow jump to its end, for a caller that cannot wait for clock ticks.
    pub fn settle(&mut self) {
        self.playback.stop();
        while self.is_busy() {
            self.tick();
        }
    }

    /// Runs the rest of the current line at once, without stopping at its questions.
    pub fn skip_to_line_end(&mut self) {
        self.timeline.seek(Bookmark::end_of(self.timeline.fork()));
        self.settle();
    }

    /// Handles a stepping key, which interrupts any playback.
    pub(super) fn step(&mut self, action: KeyAction) {
        // Finish playing the previous key press first, so that fast presses each move the usual distance.
        if matches!(action, KeyAction::Forward | KeyAction::Back) {
            self.complete_press();
        }
        if self.is_locked() {
            self.prompt.clear();
        }
        self.leave_step();
        if self.is_practising() {
            let made = if action == KeyAction::Forward { Move::Reveal } else { Move::Retry };
            return self.make_move(made);
        }
        if self.mix().is_some() && matches!(action, KeyAction::Forward | KeyAction::Submit) {
            let posed = self.practise_again();
            return self.show_error(posed);
        }
        self.study.stop_practice();
        match action {
            KeyAction::Forward => self.press_forward(),
            KeyAction::Back if self.is_where_it_jumped() => _ = self.jump_back(),
            KeyAction::Back => self.press_back(),
            KeyAction::LineBack => self.timeline.back_a_line(),
            KeyAction::Start => self.timeline.home(),
            KeyAction::Finish => self.timeline.end(),
            _ => self.finish_line(),
        }
    }

    /// Moves forward one step. At a question, moves to the answer, and scores it as missed if untried.
    pub(super) fn forward(&mut self) {
        let is_asked = self.question().is_some();
        if is_asked {
            self.study.mark(&self.timeline, None, false);
            Question::step_to_answer(&mut self.timeline);
        }
        let has_moved = is_asked || self.timeline.forward();
        if has_moved {
            self.pass_housekeeping();
        }
        // Steps with nothing to show are skipped, so stopping on one means that the lesson has ended.
        let is_over = !has_moved || (self.timeline.at_end() && self.timeline.is_idle());
        if is_over && self.timeline.name().is_some() {
            let next = if self.timeline.is_on_detour() {
                Span::Words("; resume returns to the script".into())
            } else {
                Span::Keys("; Home goes to the start")
            };
            let how = if self.is_locked() {
                "A colon opens the prompt"
            } else {
                "Type a command to go on"
            };
            self.tell(Feedback::info(sentence!("That was the last step. {}{}.", how, next)));
        }
    }

    /// Skips forward over steps that have nothing to show, such as setup commands.
    pub(super) fn pass_housekeeping(&mut self) {
        while self.timeline.merges_with_next() && self.timeline.forward() {}
        self.arrive();
    }

    /// Called on reaching a step. Starts the animation if heap keys may have moved, and starts the problem if
    /// the step is a `practice` line.
    fn arrive(&mut self) {
        if self.is_at_work() {
            self.playback.set_off(TravelDirection::Forward);
        } else {
            self.playback.land();
        }
        if let Some(Statement {
            command: Command::Show(Show::Practice(assignment)), text, ..
        }) = self.timeline.statement()
        {
            let (line, assignment) = (text.clone(), (**assignment).clone());
            let posed = match self.study.unfinished(&self.timeline) {
                Some(attempt) => self.repeat(attempt),
                None => self.pose(&line, assignment, false),
            };
            self.show_error(posed);
        }
    }

    /// Finishes the current line or runs the next, but never skips a question.
    fn finish_line(&mut self) {
        let reveals = self.question().is_some();
        self.forward();
        if !self.timeline.is_asked() {
            if !self.timeline.at_line_end() {
                self.timeline.finish_line();
                self.playback.stop();
            }
            return;
        }
        while !reveals && self.question().is_none() && !self.timeline.at_line_end() {
            self.forward();
        }
    }

    pub(super) fn toggle_play(&mut self) {
        let was_playing = self.playback.is_playing();
        self.leave_step();
        if was_playing || self.practice().is_some() {
            return;
        }
        if self.question().is_none() {
            self.forward();
        }
        self.play_through(usize::MAX);
    }

    /// Keeps playing to the end of `line`, unless it is reached, a line has failed or practice has begun.
    fn play_through(&mut self, line: usize) {
        let timeline = &self.timeline;
        let has_failed = timeline.failure().is_some();
        let is_through =
            timeline.at_end() || (timeline.at_line_end() && timeline.place().line >= line);
        if is_through || has_failed || self.practice().is_some() {
            self.playback.finish();
        } else {
            self.playback.play_through(line);
            // A step of a written explanation takes longer to read than a swap takes to watch.
            if timeline.facts().role == TaskRole::Argument {
                self.playback.linger();
            }
        }
    }

    /// Lets time pass, and plays a step if one is due.
    pub fn tick(&mut self) {
        self.playback.set_time(self.host.now());
        if self.is_busy() {
            return self.work();
        }
        if let Some(until) = self.playback.due().filter(|_| !self.takes_clicks()) {
            // Keep the message if it is an error about the prompt's text or a pending confirmation.
            self.message = self
                .message
                .take()
                .filter(|_| self.prompt.blamed().is_some() || self.prompt.is_confirming());
            self.viewpoint = None;
            self.forward();
            match until {
                Until::EndOfLine(line) => self.play_through(line),
                Until::NextStop(_) if self.is_at_stop() => self.playback.finish(),
                Until::NextStop(deadline) => self.hurry(deadline),
            }
        }
    }

    /// Starts playing the lines that the user has just typed or pasted.
    pub(super) fn play_entered(&mut self) {
        self.return_to_script();
        self.keep_draft();
        // If the class is to predict this `check`, go back a step, since the question is asked before it.
        if self.timeline.is_verdict() {
            self.timeline.go_at_once(Bookmark::end_of(self.timeline.place().line - 1));
        }
        self.pass_housekeeping();
        self.play_through(self.timeline.lines().len());
    }

    pub(super) fn set_speed(&mut self, speed: u8) {
        self.message = Some(self.playback.set_speed(speed));
    }

    /// Ends the animation early, for a host that has nothing to animate or does its own animation.
    pub fn land(&mut self) {
        self.playback.land();
    }

    pub(super) fn look_around(&mut self, way: Way) {
        let scene = Scene::of(&self.timeline);
        let (Some(panel), None) = (scene.current(), self.practice()) else { return };
        let from = self.viewpoint.or(panel.focus().map(|[at, _]| at));
        let viewpoint = panel.neighbour(from.or(panel.heap.store.best()).unwrap_or(0), way);
        self.leave_step();
        self.viewpoint = viewpoint;
    }

    pub fn pace(&self) -> Pace {
        self.timeline.pace().unwrap_or(self.options.pace)
    }

    fn is_at_stop(&self) -> bool {
        let timeline = &self.timeline;
        let is_start = timeline.place().line == 0;
        is_start
            || self.question().is_some()
            || (timeline.is_stop(self.pace()) && !timeline.merges_with_next())
    }

    /// Handles the forward key: takes one step now, and schedules the rest up to the pace's next pause.
    fn press_forward(&mut self) {
        self.forward();
        if self.is_at_stop() || self.practice().is_some() {
            return;
        }
        if self.pace() == Pace::Line
            && !self.timeline.is_asked()
            && self.timeline.tasks_left() > PLAYED_TASKS
        {
            return self.timeline.finish_line();
        }
        self.hurry(self.playback.deadline());
    }

    /// Schedules the next step of a key press, so that all of the press's steps are played by `deadline`.
    fn hurry(&mut self, deadline: Duration) {
        let (timeline, cursor) = (&self.timeline, self.timeline.cursor());
        let in_task = cursor.moments() - cursor.moment();
        let steps = match (self.pace(), timeline.progress()) {
            (_, Some((step, Some(total)))) if timeline.facts().role == TaskRole::Recorded => {
                total - step
            }
            (Pace::Line, Some((step, Some(total)))) => total - step,
            (Pace::Line, _) => in_task + cursor.moments() * timeline.tasks_left(),
            _ => in_task,
        };
        let keys_move = timeline.activity().any(|moment| moment.moves_keys());
        self.playback.hurry(deadline, steps, keys_move);
        if self.playback.is_past(deadline) {
            self.complete_press();
        }
    }

    /// Whether the current step is part of a heap operation or a Huffman join, and so may have moved keys.
    fn is_at_work(&self) -> bool {
        self.timeline.activity().any(|moment| {
            let facts = moment.facts();
            moment.step().is_some() || facts.role == TaskRole::Recorded || facts.moves_trees
        })
    }

    /// If the last key press is still playing its steps, jumps to the step at which it would pause.
    pub fn complete_press(&mut self) {
        if !self.playback.is_hurrying() {
            return;
        }
        self.playback.stop();
        while !self.is_at_stop() && self.timeline.forward() {}
        self.arrive();
    }

    /// Goes back to the previous step at which the current pace pauses.
    fn press_back(&mut self) {
        if self.is_at_work() {
            self.playback.set_off(TravelDirection::Back);
        }
        if self.pace() == Pace::Line && !self.timeline.is_asked() {
            self.timeline.back_a_line();
        } else {
            self.timeline.back();
        }
        while !self.is_busy_after_work() && !self.is_at_stop() && self.timeline.back() {}
    }

    /// Continues any slow jump for one `SLICE`, and returns whether it is still unfinished.
    fn is_busy_after_work(&mut self) -> bool {
        self.work();
        self.is_busy()
    }
}
