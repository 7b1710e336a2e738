//! Multiple-choice questions, in a form that both the Canvas and the Moodle export use. All their text is HTML.

use std::collections::BTreeMap;

use itertools::Itertools;
use maud::html;

use super::balance::GuessOdds;
use super::question::{QuizAnswer, SheetQuestion, Slips};
use super::{Paper, WorksheetError, conventions, refuse, slips};
use crate::common::named::Named;
use crate::common::random::Random;
use crate::course::export::{html, svg};
use crate::script::Result;

const CHOICES: usize = 4;
/// The most answers that a question's `CHOICES` are picked from.
const CANDIDATES: usize = 12;

const NO_OTHER_RUNS: &str = "a quiz cannot make wrong answers for a script's own graph or weights; \
    put this question on a sheet (.md, .html or .tex), or make a quiz with `--topics dijkstra,huffman` \
    in place of `--from`";

pub struct Quiz {
    pub title: String,
    /// A hash of the questions, which makes the quiz's identifiers and file names unique.
    pub code: String,
    pub items: Vec<QuizItem>,
}

pub struct QuizItem {
    pub name: String,
    text: String,
    pub figure: Option<QuizImage>,
    pub choices: Vec<QuizChoice>,
    pub solution: String,
}

pub struct QuizImage {
    pub file: String,
    pub svg: String,
    description: String,
}

pub struct QuizChoice {
    pub text: String,
    pub is_right: bool,
    pub feedback: String,
}

impl Quiz {
    /// Builds the quiz. A question with no wrong answer to offer is left out, with a line in `notes`. It is
    /// also removed from `paper`, so that the answer key is numbered like the quiz.
    pub(super) fn of(
        paper: &mut Paper<'_>,
        notes: &mut Vec<String>,
    ) -> Result<Self, WorksheetError> {
        let random = &mut Random::of_text(&paper.code);
        let (mut balances, mut asked) = (BTreeMap::new(), Vec::new());
        let mut first_run = None;
        for question in std::mem::take(&mut paper.questions) {
            let balance = balances
                .entry(question.topic.map(Named::name))
                .or_insert_with(|| GuessOdds::new(random));
            let mut choices = choices(&question, balance, random)?;
            random.shuffle(&mut choices);
            match choices.len() {
                2.. => asked.push((question, choices)),
                _ if matches!(question.slips, Slips::OfOtherRuns) => {
                    notes.push(format!("{}: left out, as {NO_OTHER_RUNS}", question.place));
                    first_run.get_or_insert(question.place);
                }
                _ => notes.push(format!(
                    "{}: left out, as it is too small to have a wrong answer to offer",
                    question.place
                )),
            }
        }
        if asked.is_empty() {
            return match first_run {
                Some(place) => refuse(format!("{place}: {NO_OTHER_RUNS}")),
                None => refuse("every question is too small to have a wrong answer to offer"),
            };
        }
        let choices: Vec<_>;
        (paper.questions, choices) = asked.into_iter().unzip();
        let item = |(number, (question, choices)): (usize, (&SheetQuestion, _))| {
            let figure = (!question.given.is_empty()).then(|| QuizImage {
                file: format!("heap-{}-{number}.svg", paper.code),
                svg: svg::side_by_side(&question.given),
                description: svg::description(&question.given),
            });
            let conventions = conventions::of(question, std::slice::from_ref(question))
                .map(|text| paragraph(&text));
            let task = format!("{} {}", question.task, question.choice);
            QuizItem {
                name: format!("Heap quiz {}, question {number:02}", paper.code),
                text: conventions.unwrap_or_default() + &paragraph(task.trim_end()),
                figure,
                choices,
                solution: html::blocks(&question.solution).into_string(),
            }
        };
        let items = (1..).zip(paper.questions.iter().zip(choices)).map(item).collect();
        Ok(Self { title: format!("Heap quiz {}", paper.code), code: paper.code.clone(), items })
    }
}

impl QuizItem {
    /// The question's HTML, with its image if any. `folder` is the site's URL prefix for the quiz's files.
    pub fn text(&self, folder: &str) -> String {
        let image = |QuizImage { file, description, .. }: &QuizImage| {
            html! { p { img src={ (folder) "/" (file) } alt=(description); } }.into_string()
        };
        self.text.clone() + &self.figure.as_ref().map(image).unwrap_or_default()
    }
}

fn paragraph(text: &str) -> String {
    html! { p { (text) } }.into_string()
}

/// The choices to offer for a question, all different, with the right one first.
pub(super) fn choices(
    question: &SheetQuestion,
    balance: &mut GuessOdds,
    random: &mut Random,
) -> Result<Vec<QuizChoice>> {
    let offers = match &question.slips {
        Slips::Listed(offers) => offers.clone(),
        Slips::Of(problem) => slips::of(problem, random)?,
        Slips::OfOtherRuns => vec![QuizAnswer::slip(question.answer.clone(), "")],
    };
    let mut offers = offers.into_iter().unique_by(|offer| offer.text.clone()).collect_vec();
    random.shuffle(&mut offers[1..]);
    offers[1..].sort_by_key(|offer| (!offer.is_kept, !offer.is_telling));
    offers.truncate(CANDIDATES);
    let kept = 1 + offers.iter().filter(|offer| offer.is_kept).count();
    let choice = |nth: usize| QuizChoice {
        text: paragraph(if offers[nth].text.is_empty() { "nothing" } else { &offers[nth].text }),
        is_right: nth == 0,
        feedback: paragraph(if nth == 0 { "That is right." } else { &offers[nth].feedback }),
    };
    Ok(balance.pick(&offers, kept, CHOICES).into_iter().map(choice).collect())
}
