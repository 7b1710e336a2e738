//! Input that comes while a lesson is busy with long work.

use std::collections::VecDeque;

use super::Lesson;

/// All input from the terminal or the browser passes through this queue, so none is lost or reordered.
pub struct InputQueue<T>(VecDeque<T>);

impl<T> InputQueue<T> {
    pub fn new() -> Self {
        Self(VecDeque::new())
    }

    /// Queues an input. If the lesson is busy and the input `cancels`, the work is stopped instead, and the
    /// queued inputs are dropped, since the user meant them for the state after that work.
    pub fn push(&mut self, input: T, cancels: bool, lesson: &mut Lesson) {
        if cancels && lesson.is_busy() {
            self.0.clear();
            lesson.stop_work();
        } else {
            self.0.push_back(input);
        }
    }

    /// Puts `input` at the front of the queue, ahead of any that are waiting.
    pub fn push_front(&mut self, input: T) {
        self.0.push_front(input);
    }

    /// The next input, or `None` while the lesson is busy.
    pub fn pop(&mut self, lesson: &Lesson) -> Option<T> {
        if lesson.is_busy() { None } else { self.0.pop_front() }
    }
}
