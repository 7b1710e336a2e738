//! How a student has done at the questions and problems of one script.

use std::collections::BTreeMap;
use std::fmt;

use itertools::Itertools;
use serde::{Deserialize, Serialize};

use super::{Answer, Move, Practice, Question};
use crate::common::named::Named;
use crate::common::random::{Random, Seed};
use crate::common::settings::Settings;
use crate::engine::Heap;
use crate::engine::timeline::Timeline;
use crate::script::{Command, Show};

/// Only this many of the heap's items are hashed into a `QuestionKey`, so that large heaps stay cheap.
const KEYED_ITEMS: usize = 64;

/// A practice problem and the student's moves in it. Shared links store it as JSON.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Attempt {
    /// The text of the `practice` command that created the problem.
    pub line: String,
    pub seed: Seed,
    pub moves: Vec<Move>,
    /// Whether the student asked for the problem, in which case it does not count towards the lesson's score.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub is_extra: bool,
    /// In a series of practice problems, whether the student missed a move in each earlier problem.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub went_wrong: Vec<bool>,
}

/// A hash that identifies a question or a problem by content and not position, so that its score survives
/// edits to earlier lines. Saved work holds these hashes, so the way they are computed must not change.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct QuestionKey(String);

impl QuestionKey {
    fn of(text: &str) -> Self {
        Self(format!("q{:012x}", Random::of_text(text).next_u64() >> 16))
    }

    /// The id of the question at the current step, if there is one.
    pub fn of_question(timeline: &Timeline) -> Option<Self> {
        Question::at(timeline)?;
        let items = timeline.heap().store.items().take(KEYED_ITEMS).join(" ");
        let (step, _) = timeline.progress().filter(|_| timeline.asked_check().is_none()).unzip();
        let line = timeline.lines()[timeline.asked_line()].text.trim();
        Some(Self::of(&format!("{line}\n{}\n{items}", step.unwrap_or(0))))
    }

    /// The id of the practice problem at the current step, if its line is a `practice` command.
    pub fn of_problem(timeline: &Timeline) -> Option<Self> {
        let line = timeline.statement()?;
        matches!(line.command, Command::Show(Show::Practice(_))).then(|| {
            let earlier = &timeline.lines()[..timeline.place().line];
            let repeats = earlier.iter().filter(|other| other.text == line.text).count();
            Self::of(&format!("{}\n{repeats}", line.text.trim()))
        })
    }

    /// The id of the `nth` move of a practice problem, for when each move is graded separately.
    pub fn of_move(problem: &str, heap: &Heap, nth: usize) -> Self {
        Self::of(&format!("{problem}\n{nth}\n{}", heap.store.items().take(KEYED_ITEMS).join(" ")))
    }

    /// The id under which the first answer to the current question is stored. Unlike `of_question`, it differs
    /// between repeats of the same line on the same items, since the heap's settings may differ there.
    pub fn of_answer(timeline: &Timeline) -> Option<Self> {
        let question = Self::of_question(timeline)?;
        let (earlier, later) = timeline.lines().split_at(timeline.asked_line());
        let repeats = earlier.iter().filter(|other| other.text == later[0].text).count();
        Some(Self::under_rules(&format!("{question}\n{repeats}"), timeline.heap()))
    }

    /// Like `of_answer`, but for the next move of the practice problem at the current step.
    pub fn of_answer_in(practice: &dyn Practice, timeline: &Timeline) -> Option<Self> {
        let (problem, heap) = (Self::of_problem(timeline)?, practice.heap());
        let next = Self::of_move(&problem.0, heap, practice.progress().moves());
        Some(Self::under_rules(&next.0, heap))
    }

    /// Hashes `text` with the heap's settings, except the root's index (0 or 1), which changes no answer.
    fn under_rules(text: &str, heap: &Heap) -> Self {
        let settings = Settings { base: Settings::default().base, ..heap.settings() };
        let mistake = heap.setup().mistake.map_or("", Named::name);
        Self::of(&format!("{text}\n{settings}\n{mistake}"))
    }

    /// The id of the current practice problem, whether it came from the script or from a shared link.
    pub fn of_attempt(attempt: &Attempt, timeline: &Timeline) -> Self {
        let is_of_script = timeline.statement().is_some_and(|line| line.text == attempt.line);
        let of_script = Self::of_problem(timeline).filter(|_| is_of_script);
        of_script.unwrap_or_else(|| Self::of(&format!("{}\n{}", attempt.line, attempt.seed)))
    }
}

impl fmt::Display for QuestionKey {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

/// A student's scores and answers for one script. Saved work holds them as JSON.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Marks {
    /// For each question or problem that has been tried: how many moves were right first time, and how many
    /// moves there were in all.
    #[serde(default, rename = "marks", skip_serializing_if = "BTreeMap::is_empty")]
    tried: BTreeMap<QuestionKey, [u16; 2]>,
    /// Practice problems that were begun and not finished, so that they can be resumed.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub(super) unfinished: BTreeMap<QuestionKey, Attempt>,
    /// The first answer to each question and move, or `None` if the solution was revealed before any answer.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    answers: BTreeMap<QuestionKey, Option<Answer>>,
}

impl Marks {
    pub fn record_answer(&mut self, key: QuestionKey, answer: Option<Answer>) {
        self.answers.entry(key).or_insert(answer);
    }

    pub fn first_answer(&self, key: &QuestionKey) -> Option<Answer> {
        *self.answers.get(key)?
    }

    /// Stores the score of a question or a problem, unless it already has one: only the first try counts.
    pub fn record(&mut self, key: QuestionKey, result: [usize; 2]) {
        self.unfinished.remove(&key);
        self.tried.entry(key).or_insert(result.map(|count| count.try_into().unwrap_or(u16::MAX)));
    }

    /// Converts scores saved in format 3, which identified questions by step number, to `QuestionKey`s.
    pub fn migrate(&mut self, attempt: Option<&Attempt>, script: &Timeline) {
        let steps = self.tried.keys().filter_map(|key| key.0.parse::<usize>().ok());
        let Some(last) = steps.max() else { return };
        let mut timeline = script.beginning(last.saturating_add(1));
        for step in 0..=last {
            if let Some(mark) = self.tried.remove(&QuestionKey(step.to_string())) {
                let key = QuestionKey::of_question(&timeline)
                    .or_else(|| QuestionKey::of_problem(&timeline))
                    .or_else(|| Some(QuestionKey::of_attempt(attempt?, &timeline)));
                self.tried.extend(key.map(|key| (key, mark)));
            }
            if !timeline.forward() {
                break;
            }
        }
    }
}

#[cfg(any(test, target_family = "wasm"))]
impl Marks {
    /// How many questions and problems have been tried or begun.
    pub fn len(&self) -> usize {
        self.tried.len() + self.unfinished.len()
    }

    pub fn has(&self, key: &QuestionKey) -> bool {
        self.tried.contains_key(key)
    }

    /// Scores a question as zero, unless it was already tried. A later answer is still kept for `hand-in`.
    pub fn forfeit(&mut self, question: QuestionKey) {
        self.record(question, [0, 1]);
    }

    /// Merges in the scores of an earlier session. Where both have a score for a question, the earlier wins.
    pub fn add_earlier(&mut self, earlier: Self) {
        let later = std::mem::replace(self, earlier);
        for (key, mark) in later.tried {
            self.record(key, mark.map(usize::from));
        }
        later.answers.into_iter().for_each(|(key, answer)| self.record_answer(key, answer));
        let unfinished = later.unfinished.into_iter();
        self.unfinished.extend(unfinished.filter(|(key, _)| !self.tried.contains_key(key)));
    }

    /// The mean score over `questions`, from 0 to 1. Each has equal weight, and an untried one scores 0.
    pub fn score(&self, questions: &[QuestionKey]) -> f64 {
        let marks = questions.iter().filter_map(|key| self.tried.get(key));
        let shares = marks.map(|&[right, all]| f64::from(right.min(all)) / f64::from(all.max(1)));
        let count = u32::try_from(questions.len().max(1)).unwrap_or(u32::MAX);
        shares.fold(0.0, |sum, share| sum + share) / f64::from(count)
    }
}
