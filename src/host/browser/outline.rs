//! An overview of the whole lesson, for the web page's step slider and its script pane.

use itertools::Itertools;

use crate::engine::timeline::Timeline;
use crate::lesson::Lesson;
use crate::lesson::study::QuestionKey;
use crate::script::{Origin, Statement};

/// Counting stops after this many steps, or at a heap of more than this many items, to keep the
/// page responsive.
const COUNTED_STEPS: usize = 5_000;
const COUNTED_ITEMS: usize = 1_000;
/// How many commands the script pane lists before the current one, and about how many after it.
const LISTED: usize = 150;

#[derive(Default)]
pub struct LessonOutline {
    pub steps: usize,
    /// For each question: its step number, and the id under which its score is stored.
    pub questions: Vec<(usize, QuestionKey)>,
    pub problems: Vec<QuestionKey>,
    /// False if counting stopped at a limit, so that the other fields cover only part of the lesson.
    pub is_whole: bool,
}

pub struct ScriptLine {
    /// The line's number for `edit`. `None` for a line that the user typed between two script lines.
    pub number: Option<usize>,
    /// The line's text. `None` if it would reveal the answer to the current question.
    pub text: Option<String>,
    pub is_running: bool,
}

impl LessonOutline {
    /// Runs the whole lesson without displaying it.
    pub fn of(whole: &Timeline) -> Self {
        let mut outline = Self::default();
        if whole.largest_heap() > COUNTED_ITEMS {
            return outline;
        }
        let mut timeline = whole.beginning(COUNTED_STEPS + 1);
        while timeline.forward() {
            if outline.steps == COUNTED_STEPS || timeline.largest_heap() > COUNTED_ITEMS {
                return outline;
            }
            outline.steps += 1;
            let key = QuestionKey::of_question(&timeline);
            outline.questions.extend(key.map(|key| (outline.steps, key)));
            outline.problems.extend(QuestionKey::of_problem(&timeline));
        }
        Self { is_whole: true, ..outline }
    }
}

/// The script lines around the current one, in their original text, for the script pane.
pub fn script_lines(lesson: &Lesson) -> Vec<ScriptLine> {
    let timeline = lesson.timeline();
    let (started, file) =
        (timeline.place().line, timeline.source().map_or("", |source| &source.text));
    let file = file.lines().collect_vec();
    let near =
        timeline.lines().iter().enumerate().skip(started.saturating_sub(LISTED)).take(2 * LISTED);
    let number = |line: &Statement<'_>| (line.origin != Origin::Interjected).then_some(line.number);
    let mut listed = Vec::new();
    // Group the commands by source line, since one line can hold several commands.
    for (_, commands) in &near.chunk_by(|&(nth, line)| number(line).ok_or(nth)) {
        let commands = commands.collect_vec();
        let is_running = commands.iter().any(|&(nth, _)| nth + 1 == started);
        let (nth, line) = commands[commands.len() - 1];
        for (below, typed) in line.line().text.lines().enumerate() {
            let number = number(line).map(|first| first + below);
            let in_file = number
                .filter(|_| line.origin == Origin::Script)
                .and_then(|it| file.get(it.checked_sub(1)?));
            let text = (!lesson.gives_away(nth)).then(|| (*in_file.unwrap_or(&typed)).into());
            listed.push(ScriptLine { number, text, is_running });
        }
    }
    listed
}
