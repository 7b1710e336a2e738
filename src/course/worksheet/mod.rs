//! Worksheets for a class with their answer keys, and multiple-choice quizzes for Canvas or Moodle.

mod applications;
mod balance;
mod conventions;
mod error;
mod facts;
mod from_script;
mod from_topic;
mod matters;
mod moodle;
mod paper;
mod problem_question;
mod qti;
mod question;
mod quiz;
mod rules;
mod slips;
#[cfg(test)]
mod tests;
mod topic;
mod worked;

use std::collections::HashSet;
use std::path::Path;

pub use error::WorksheetError;
use error::refuse;
use itertools::Itertools;
use paper::Paper;
use question::SheetQuestion;
pub use topic::Topic;

use super::export;
use crate::common::files::{Files, ending};
use crate::common::limits::CLASS_QUESTIONS;
use crate::common::random::Seed;
use crate::common::settings::Settings;
use crate::common::text::grouped;
use crate::course::export::document::Document;
use crate::course::roster::RosterEntry;
use crate::course::spreadsheet;
use crate::script::Source;

/// The most times that a student's sheet is regenerated because it duplicates another student's.
const REDRAWS: usize = 20;

pub struct Worksheet {
    pub seed: Seed,
    pub start: Settings,
    pub origin: QuestionSource,
    /// How many questions to ask. By default, one for each topic, or all that the script has.
    pub questions: Option<usize>,
    pub roster: Option<Vec<RosterEntry>>,
    /// Whether each student's sheet starts on a front page, for two-sided printing.
    pub is_duplex: bool,
}

pub enum QuestionSource {
    /// The topics, used in rotation. If the list is empty, the default topics for the kind of heap are used.
    Topics(Vec<Topic>),
    Script(Source),
}

impl Worksheet {
    /// Renders the worksheet and its answer key. Returns the files, and any notes for the teacher.
    pub fn files(
        &self,
        sheet: &Path,
        key: Option<&Path>,
    ) -> Result<(Files, Vec<String>), WorksheetError> {
        let (mut papers, mut notes) = (self.papers()?, Vec::new());
        let is_quiz = ["xml", "zip"].contains(&ending(sheet).as_str());
        let quiz = is_quiz.then(|| self.quiz(&mut papers[0], sheet, &mut notes)).transpose()?;
        let mut texts = Vec::new();
        if !is_quiz {
            let others = ".xml for Moodle or .zip for Canvas";
            let text = render(sheet, &papers, |paper| paper.sheet(self.is_duplex), others)?;
            texts.push((sheet.into(), text));
        }
        match key {
            Some(path) if ending(path) == "csv" => texts.push((path.into(), answer_table(&papers))),
            Some(path) => texts.push((path.into(), render(path, &papers, Paper::key, ".csv")?)),
            None => {}
        }
        let mut files = export::encode(texts);
        files.contents.splice(..0, quiz.map(|bytes| (sheet.into(), bytes.into())));
        let repeats = papers.len() - papers.iter().map(|paper| &paper.code).unique().count();
        notes.extend((repeats > 0).then(|| format!("{repeats} of the sheets repeat another, as the questions leave too little to chance")));
        Ok((files, notes))
    }

    fn quiz(
        &self,
        paper: &mut Paper<'_>,
        path: &Path,
        notes: &mut Vec<String>,
    ) -> Result<Vec<u8>, WorksheetError> {
        if self.roster.is_some() {
            return refuse(
                "a quiz takes no roster; make a bank with --questions, and have the course site draw from it",
            );
        }
        match (ending(path).as_str(), quiz::Quiz::of(paper, notes)?) {
            ("xml", quiz) => Ok(moodle::render(&quiz).into()),
            (_, quiz) => qti::package(&quiz).or_else(|error| refuse(error.to_string())),
        }
    }

    fn papers(&self) -> Result<Vec<Paper<'_>>, WorksheetError> {
        let Some(roster) = &self.roster else { return Ok(vec![self.paper(None, &self.seed)?]) };
        let (mut papers, mut codes) = (Vec::new(), HashSet::new());
        for student in roster {
            // Seeding by student keeps a sheet the same when others join or leave, unless it is a duplicate.
            let seed =
                self.seed.of(if student.id.is_empty() { &student.name } else { &student.id });
            let mut paper = self.paper(Some(student), &seed)?;
            if paper.questions.len() * roster.len() > CLASS_QUESTIONS {
                return refuse(format!(
                    "a file has at most {} questions in all",
                    grouped(CLASS_QUESTIONS)
                ));
            }
            for redraw in 0..REDRAWS {
                if codes.insert(paper.code.clone()) {
                    break;
                }
                let other = self.paper(Some(student), &seed.of(&redraw.to_string()))?;
                if std::mem::replace(&mut paper, other).code == paper.code {
                    break;
                }
            }
            papers.push(paper);
        }
        Ok(papers)
    }

    fn paper<'a>(
        &self,
        student: Option<&'a RosterEntry>,
        seed: &Seed,
    ) -> Result<Paper<'a>, WorksheetError> {
        let questions: Vec<SheetQuestion> = match &self.origin {
            QuestionSource::Script(source) => {
                from_script::questions(source, self.start, seed, self.questions)?
            }
            QuestionSource::Topics(topics) => {
                let topics = if topics.is_empty() { Topic::usual(self.start.kind) } else { topics };
                let (random, count) = (&mut seed.random(), self.questions.unwrap_or(topics.len()));
                let ask = |&topic: &Topic| {
                    from_topic::question(topic, self.start, seed.is_varied(), random)
                };
                topics.iter().cycle().take(count).map(ask).try_collect()?
            }
        };
        Ok(Paper::new(student, questions))
    }
}

/// Renders each student's document in the format of `path`. An error also suggests the endings in `others`.
fn render<'a>(
    path: &Path,
    papers: &[Paper<'a>],
    document: impl Fn(&Paper<'a>) -> Document,
    others: &str,
) -> Result<String, WorksheetError> {
    export::render(&papers.iter().map(document).collect_vec(), path)
        .or_else(|error| refuse(format!("{error}, or {others}")))
}

fn answer_table(papers: &[Paper<'_>]) -> String {
    let count = papers.iter().map(|paper| paper.questions.len()).max().unwrap_or(0);
    let numbers = ["question", "working"]
        .iter()
        .flat_map(|word| (1..=count).map(move |number| format!("{word} {number}")));
    let heading =
        ["student", "id", "code"].map(String::from).into_iter().chain(numbers).collect_vec();
    let row = |paper: &Paper<'_>| {
        let RosterEntry { name, id } = paper.student.cloned().unwrap_or_default();
        let column = |part: fn(&SheetQuestion) -> &String| {
            paper.questions.iter().map(part).cloned().pad_using(count, |_| String::new())
        };
        let cells = column(|question| &question.answer).chain(column(|question| &question.working));
        [name, id, paper.code.clone()].into_iter().chain(cells).collect_vec()
    };
    spreadsheet::write([heading].into_iter().chain(papers.iter().map(row)))
}
