//! Playback timing: when the next step is due, and how far the animation of moving heap keys has got.

use std::time::Duration;

use super::study::Feedback;
use crate::common::sentence::{Span, sentence};
use crate::scene::motion::WHOLE_WAY;
use crate::script::SPEEDS;

/// How long each step is displayed during playback, in milliseconds, for each speed.
const PAUSES: [u64; SPEEDS as usize] = [3000, 2200, 1600, 1200, 850, 550, 300, 120, 30];
/// How long the animation of moving heap keys lasts, in milliseconds, for each speed.
const TRAVELS: [u64; SPEEDS as usize] = [1500, 1200, 950, 750, 600, 420, 240, 100, 25];
/// The longest that the steps started by one key press may take to play, including the last animation.
const LONGEST_PRESS: Duration = Duration::from_millis(2900);
const FRAME: Duration = Duration::from_millis(16);

pub struct Playback {
    /// The playback speed, from 1 (slowest) to [`SPEEDS`].
    speed: u8,
    has_motion: bool,
    now: Duration,
    /// While playing: where to stop, and when the next step is due.
    playing: Option<(Until, Duration)>,
    travel: Option<Travel>,
    /// How many animations have started. Used to number them.
    travels: usize,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Until {
    EndOfLine(usize),
    /// Play to the next step at which a key press pauses. That step must be reached by this time.
    NextStop(Duration),
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum TravelDirection {
    Forward,
    Back,
}

/// One animation, in which heap keys move from their previous positions to those of the current step.
#[derive(Clone, Copy)]
pub struct Travel {
    /// A serial number that distinguishes this animation from the previous one.
    pub number: usize,
    pub direction: TravelDirection,
    pub length: Duration,
    departure: Duration,
}

impl Default for Playback {
    fn default() -> Self {
        let now = Duration::ZERO;
        Self { speed: 5, has_motion: true, now, playing: None, travel: None, travels: 0 }
    }
}

impl Playback {
    fn pause(&self) -> Duration {
        Duration::from_millis(PAUSES[usize::from(self.speed) - 1])
    }

    fn travel_time(&self) -> Duration {
        Duration::from_millis(TRAVELS[usize::from(self.speed) - 1])
    }

    pub fn speed(&self) -> u8 {
        self.speed
    }

    /// Sets the speed, clamped to the valid range, and returns the reply to the user.
    pub fn set_speed(&mut self, speed: u8) -> Feedback {
        self.speed = speed.clamp(1, SPEEDS);
        let keys = Span::Keys(" F6 is slower and F7 faster.");
        let [speed, most] = [self.speed, SPEEDS].map(usize::from);
        Feedback::info(sentence!("Speed {} of {}.{}", speed, most, keys))
    }

    /// Turns animation on or off, and returns the reply to the user.
    pub fn set_motion(&mut self, on: bool) -> Feedback {
        self.has_motion = on;
        let text = if on { "Keys travel to their places." } else { "Keys jump to their places." };
        Feedback::info(text)
    }

    pub fn set_time(&mut self, now: Duration) {
        self.now = now;
        self.travel = self.travel.filter(|travel| now < travel.departure + travel.length);
    }

    pub fn is_playing(&self) -> bool {
        self.last_line().is_some()
    }

    pub fn is_hurrying(&self) -> bool {
        matches!(self.playing, Some((Until::NextStop(_), _)))
    }

    pub fn last_line(&self) -> Option<usize> {
        if let (Until::EndOfLine(line), _) = self.playing? { Some(line) } else { None }
    }

    /// Plays to the end of this line, with the next step after one pause.
    pub fn play_through(&mut self, line: usize) {
        self.playing = Some((Until::EndOfLine(line), self.now + self.pause()));
    }

    /// The time by which a key press made now must have played all its steps.
    pub fn deadline(&self) -> Duration {
        self.now + LONGEST_PRESS.saturating_sub(self.travel_time())
    }

    /// Schedules the next step for a key press that has at most `steps` left to play. Most of the time until
    /// `deadline` goes to the steps in which heap keys move, which are about one in three.
    pub fn hurry(&mut self, deadline: Duration, steps: usize, keys_move: bool) {
        let left = deadline.saturating_sub(self.now);
        let share = left / u32::try_from(steps.max(1)).unwrap_or(u32::MAX);
        let stay = if keys_move {
            (self.travel_time() * 3 / 4).min(share * 2).min(left)
        } else {
            (self.pause() / 12).min(share / 2)
        };
        self.travel = self.travel.map(|travel| Travel { length: stay, ..travel });
        self.playing = Some((Until::NextStop(deadline), self.now + stay));
    }

    pub fn is_past(&self, deadline: Duration) -> bool {
        self.now >= deadline
    }

    /// Delays the next step, so that the user has time to read the text on screen.
    pub fn linger(&mut self) {
        self.playing = self.playing.map(|(until, _)| (until, self.now + 3 * self.pause()));
    }

    /// Stops playing, but lets the current animation finish.
    pub fn finish(&mut self) {
        self.playing = None;
    }

    /// Ends the current animation at once, without stopping playback.
    pub fn land(&mut self) {
        self.travel = None;
    }

    pub fn stop(&mut self) {
        (self.playing, self.travel) = (None, None);
    }

    /// If it is time to play the next step, returns where playback is to stop.
    pub fn due(&self) -> Option<Until> {
        self.playing.filter(|&(_, due)| due <= self.now).map(|(until, _)| until)
    }

    /// Starts an animation of the heap keys, unless animation is turned off.
    pub fn set_off(&mut self, direction: TravelDirection) {
        self.travels += 1;
        let (number, length, departure) = (self.travels, self.travel_time(), self.now);
        self.travel = self.has_motion.then_some(Travel { number, direction, length, departure });
    }

    /// The running animation, if any, and how many thousandths of its duration have passed.
    pub fn travel(&self) -> Option<(Travel, usize)> {
        let travel = self.travel?;
        let elapsed = self.now.saturating_sub(travel.departure).as_micros() * WHOLE_WAY as u128;
        Some((travel, elapsed.checked_div(travel.length.as_micros())?.try_into().ok()?))
    }

    /// When the screen next changes without input. `is_thinking` means playback is waiting for an answer.
    pub fn next_change(&self, is_thinking: bool) -> Option<Duration> {
        let step = self.playing.filter(|_| !is_thinking).map(|(_, due)| due);
        self.travel.map(|_| self.now + FRAME).into_iter().chain(step).min()
    }
}
