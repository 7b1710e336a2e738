//! Telling an answer from a command, and making the move that it stands for.

use super::{Answer, Lesson, Move};
use crate::script;
use crate::script::Result;

impl Lesson {
    pub fn is_practising(&self) -> bool {
        self.practice().is_some_and(|practice| !practice.progress().is_finished)
    }

    /// Whether the line answers what is asked, even if it is also a command's word.
    pub fn names_nodes(&self, line: &str) -> bool {
        self.takes_clicks() && Answer::of_nodes(line, self.heap()).is_ok()
    }

    /// Takes the line as a move in a quiz or in practice. False if it is not meant as one.
    pub(super) fn answer(&mut self, line: &str) -> Result<bool> {
        let is_answer = |lesson: &Self| {
            lesson
                .question()
                .is_some_and(|question| question.read(line, lesson.timeline.heap()).is_ok())
        };
        let may_be_asked = self.timeline.is_asked() || self.playback.is_playing();
        let may_be_early = may_be_asked && script::parse_nodes(line).is_ok();
        if !(self.takes_clicks() || (may_be_early && self.reach_question(is_answer))) {
            return Ok(false);
        }
        let heap = self.heap();
        let names_nodes = Answer::of_nodes(line, heap).is_ok()
            && (self.practice().is_none() || self.is_practising());
        let spec = script::spec_of(line);
        let is_command = !names_nodes
            && spec.map_or_else(|| script::is_command(line), |spec| spec.name != "swap");
        let answer = self
            .question()
            .map_or_else(|| Answer::parse(line, heap), |question| question.read(line, heap));
        let Some(practice) = self.practice() else {
            if !is_command {
                self.answer_question(answer?);
            }
            return Ok(!is_command);
        };
        let word = if names_nodes { String::new() } else { line.trim().to_lowercase() };
        match word.as_str() {
            "hint" => self.make_move(Move::Hint),
            "retry" | "undo" => self.make_move(Move::Retry),
            "stop" | "leave" => self.study.stop_practice(),
            "again" => self.practise_again(practice.progress().operation)?,
            _ if is_command || practice.progress().is_finished => return Ok(false),
            _ => self.make_move(Move::Answer(answer?)),
        }
        Ok(true)
    }
}
