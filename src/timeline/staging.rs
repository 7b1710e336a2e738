//! How a line is presented: what the lines before it have asked for, which no heap knows of.

use crate::engine::Task;
use crate::script::Command;

#[derive(Clone, Copy, Default)]
pub struct Staging {
    /// The line whose `say` is showing.
    pub caption: Option<usize>,
    /// Whether the class is to predict this line.
    pub is_asked: bool,
    /// An `ask` waits for a line that sifts.
    will_ask: bool,
    is_quiz: bool,
}

impl Staging {
    /// The staging of the `nth` line, where `self` is that of the one before.
    pub fn then(mut self, nth: usize, command: &Command, tasks: &[Task]) -> Self {
        match *command {
            Command::Say(_) => self.caption = Some(nth),
            Command::Ask => self.will_ask = true,
            Command::Quiz(on) => self.is_quiz = on,
            _ => {}
        }
        let sifts = || tasks.iter().any(|task| task.operation().is_some());
        self.is_asked = (self.is_quiz || self.will_ask) && sifts();
        self.will_ask &= !self.is_asked;
        self
    }
}
