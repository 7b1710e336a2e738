//! The clock: when the next step plays, and how far the keys have travelled.

use std::time::Duration;

use crate::script::SPEEDS;

/// How long a step stays at each speed, in milliseconds.
const PAUSES: [u64; SPEEDS as usize] = [3000, 2200, 1600, 1200, 850, 550, 300, 120, 30];
const LONGEST_JOURNEY: Duration = Duration::from_millis(420);
const FRAME: Duration = Duration::from_millis(25);

pub struct Playback {
    /// From 1 to [`SPEEDS`].
    pub speed: u8,
    now: Duration,
    /// While playing: the last line to play, and when the next step is due.
    playing: Option<(usize, Duration)>,
    /// When the keys of this step set off.
    departure: Option<Duration>,
}

impl Default for Playback {
    fn default() -> Self {
        Self { speed: 5, now: Duration::ZERO, playing: None, departure: None }
    }
}

impl Playback {
    fn pause(&self) -> Duration {
        Duration::from_millis(PAUSES[usize::from(self.speed) - 1])
    }

    fn journey(&self) -> Duration {
        LONGEST_JOURNEY.min(self.pause() / 2)
    }

    pub fn set_time(&mut self, now: Duration) {
        self.now = now;
        self.departure = self.departure.filter(|&departure| now < departure + self.journey());
    }

    pub fn is_playing(&self) -> bool {
        self.playing.is_some()
    }

    pub fn last_line(&self) -> Option<usize> {
        self.playing.map(|(line, _)| line)
    }

    /// Plays to the end of this line, with the next step after one pause.
    pub fn play_through(&mut self, line: usize) {
        self.playing = Some((line, self.now + self.pause()));
    }

    /// Holds the next step back, so that there is time to read a reply.
    pub fn linger(&mut self) {
        self.playing = self.playing.map(|(line, _)| (line, self.now + 3 * self.pause()));
    }

    /// Stops playing, and lets travelling keys arrive.
    pub fn finish(&mut self) {
        self.playing = None;
    }

    pub fn stop(&mut self) {
        (self.playing, self.departure) = (None, None);
    }

    /// The last line to play, if a step is due.
    pub fn due(&self) -> Option<usize> {
        self.playing.filter(|&(_, due)| due <= self.now).map(|(line, _)| line)
    }

    pub fn set_off(&mut self, keys_move: bool) {
        self.departure = keys_move.then_some(self.now);
    }

    /// Thousandths of the way, while keys are travelling.
    pub fn travel(&self) -> Option<usize> {
        let elapsed = self.now.saturating_sub(self.departure?);
        (elapsed.as_micros() * 1000 / self.journey().as_micros()).try_into().ok()
    }

    /// When the screen next changes by itself. No step is due while the class `is_thinking`.
    pub fn next_change(&self, is_thinking: bool) -> Option<Duration> {
        let step = self.playing.filter(|_| !is_thinking).map(|(_, due)| due);
        self.departure.map(|_| self.now + FRAME).into_iter().chain(step).min()
    }
}
