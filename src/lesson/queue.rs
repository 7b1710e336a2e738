//! Input that comes while a lesson is busy with long work.

use std::collections::VecDeque;

use super::Lesson;

/// All input from the terminal or the browser passes through this queue, so none is lost or reordered.
pub struct InputQueue<T>(VecDeque<T>);

impl<T> InputQueue<T> {
    pub fn new() -> Self {
        Self(VecDeque::new())
    }

    /// During long work, an input that `cancels` stops the work instead of waiting for it. The
    /// inputs that were waiting are dropped, since they were meant for where the work would end.
    pub fn push(&mut self, input: T, cancels: bool, lesson: &mut Lesson) {
        if cancels && lesson.is_busy() {
            self.0.clear();
            lesson.stop_work();
        } else {
            self.0.push_back(input);
        }
    }

    /// Makes this the next input, ahead of any that are waiting.
    pub fn push_front(&mut self, input: T) {
        self.0.push_front(input);
    }

    /// The next input, or `None` while the lesson is busy.
    pub fn pop(&mut self, lesson: &Lesson) -> Option<T> {
        if lesson.is_busy() { None } else { self.0.pop_front() }
    }
}
