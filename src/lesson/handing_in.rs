//! The `hand-in` command: encodes the student's first answer to each question as a text to send the teacher.

use itertools::Itertools;

use super::study::hand_in;
use super::study::questionnaire::{Questionnaire, asks};
use super::{Lesson, Page, PageRow};
use crate::common::sentence::sentence;
use crate::common::text::counted;
use crate::script::Result;

impl Lesson {
    pub(super) fn hand_in(&self) -> Result<Page> {
        // Questions that the user typed are left out, unless the opened script has no questions of its own.
        let opened = self.timeline.as_opened();
        let lesson = if opened.lines().iter().any(asks) { &opened } else { &self.timeline };
        let questions = Questionnaire::of(lesson, |_| {})?.with_questions()?;
        let answers =
            questions.keys.iter().map(|key| self.study.marks().first_answer(key)).collect_vec();
        let account = sentence!(
            "You have answered {} of {}. {}",
            answers.iter().flatten().count(),
            counted(answers.len(), "question"),
            hand_in::ADVICE
        );
        let code = hand_in::code(questions.number(), &answers);
        let mut rows = vec![PageRow::Text(account), PageRow::BLANK, PageRow::ToCopy(code)];
        if !questions.unseeded.is_empty() {
            rows.extend([PageRow::BLANK, PageRow::Text(hand_in::UNSEEDED.into())]);
        }
        Ok(Page::new("Hand in", rows))
    }
}
