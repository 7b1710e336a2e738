//! One student's questions, laid out as a worksheet and as its answer key.

use itertools::Itertools;

use super::{RosterEntry, SheetQuestion, conventions};
use crate::common::random::Random;
use crate::course::export::document::{Block, Document, RunningHead};

pub struct Paper<'a> {
    pub student: Option<&'a RosterEntry>,
    pub questions: Vec<SheetQuestion>,
    /// An id that matches a sheet to its answer key. It hashes the questions, so it does not reveal the seed.
    pub code: String,
}

impl<'a> Paper<'a> {
    pub fn new(student: Option<&'a RosterEntry>, questions: Vec<SheetQuestion>) -> Self {
        let data = questions
            .iter()
            .map(|question| format!("{} {}", question.settings, question.data))
            .join("\n");
        let random = &mut Random::of_text(&data);
        // The alphabet has no vowels, so the id spells no word, and no letters that look like digits.
        let code = (0..6).map(|_| char::from(random.pick(b"BCDFGHJKMNPQRTVWXZ34679"))).collect();
        Self { student, questions, code }
    }

    pub fn sheet(&self, is_duplex: bool) -> Document {
        let name = self.student.map(RosterEntry::to_string);
        let head = RunningHead { text: name.iter().chain([&self.code]).join(", "), is_duplex };
        Document {
            head: Some(head),
            ..self.document("Heap worksheet", Some(Block::Name(name)), SheetQuestion::on_sheet)
        }
    }

    pub fn key(&self) -> Document {
        let name = self.student.map(|student| Block::Name(Some(student.to_string())));
        self.document("Answers to heap worksheet", name, SheetQuestion::in_key)
    }

    fn document(
        &self,
        title: &str,
        name: Option<Block>,
        blocks: fn(&SheetQuestion) -> Vec<Block>,
    ) -> Document {
        let (mut all, mut in_force) = (Vec::from_iter(name), None);
        for (number, question) in (1..).zip(&self.questions) {
            let is_first = number == 1;
            let conventions = (in_force != Some(question.settings))
                .then(|| conventions::of(question, &self.questions))
                .flatten()
                .inspect(|_| in_force = Some(question.settings))
                .map(Block::Text);
            let heading = Some(Block::Heading(format!("Question {number}")));
            all.extend(
                if is_first { [conventions, heading] } else { [heading, conventions] }
                    .into_iter()
                    .flatten(),
            );
            all.extend(blocks(question));
        }
        Document { title: format!("{title} {}", self.code), blocks: all, head: None }
    }
}
