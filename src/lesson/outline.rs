//! The lesson as a whole, for a host that has a slider and a view of the script.

use itertools::Itertools;

use super::study::Question;
use super::{Lesson, completion};
use crate::script::{Command, Origin, Show, Statement};

/// So many steps are counted ahead, and none past a heap of so many items.
const COUNTED_STEPS: usize = 5_000;
const COUNTED_ITEMS: usize = 1_000;
/// The commands that are listed on either side of the one on view.
const LISTED: usize = 150;

#[derive(Clone, Copy, Default)]
pub struct Outline {
    pub steps: usize,
    /// Practice problems are among them.
    pub questions: usize,
    /// Whether those are all, or only as many as were counted.
    pub is_whole: bool,
}

pub struct ScriptLine {
    /// What `edit` knows it by. A line that was slipped in has none.
    pub number: Option<usize>,
    /// `None` where it would give away the answer to a question.
    pub text: Option<String>,
    pub is_running: bool,
}

impl Lesson {
    /// Runs the lesson through, unseen.
    pub fn outline(&self) -> Outline {
        let mut outline = Outline::default();
        if self.timeline.largest_heap() > COUNTED_ITEMS {
            return outline;
        }
        let mut timeline = self.timeline.beginning(COUNTED_STEPS + 1);
        while timeline.forward() {
            if outline.steps == COUNTED_STEPS || timeline.largest_heap() > COUNTED_ITEMS {
                return outline;
            }
            let command = timeline.statement().map(|line| &line.command);
            let poses = matches!(command, Some(Command::Show(Show::Practice(_))));
            outline.steps += 1;
            outline.questions += usize::from(poses || Question::at(&timeline).is_some());
        }
        Outline { is_whole: true, ..outline }
    }

    /// From 0 to 1, once a question has been tried or a problem posed.
    pub fn score(&self, outline: Outline) -> Option<f64> {
        let marks = self.study.marks();
        (!marks.is_empty() || self.practice().is_some()).then(|| marks.score(outline.questions))
    }

    /// Whether the user has done anything here that is worth keeping.
    pub fn is_work(&self) -> bool {
        self.timeline.is_changed() || !self.study.marks().is_empty() || self.practice().is_some()
    }

    /// Whether completion would add anything to the prompt.
    pub fn can_complete(&self) -> bool {
        let text = self.prompt.text();
        !text.is_empty() && completion::complete(text, &*self.host).0 != text
    }

    /// The lines around the one on view, as they are written.
    pub fn script_lines(&self) -> Vec<ScriptLine> {
        let timeline = &self.timeline;
        let (started, file) =
            (timeline.place().line, timeline.source().map_or("", |source| &source.text));
        let file = file.lines().collect_vec();
        let near = timeline
            .lines()
            .iter()
            .enumerate()
            .skip(started.saturating_sub(LISTED))
            .take(2 * LISTED);
        let number =
            |line: &Statement<'_>| (line.origin != Origin::Interjected).then_some(line.number);
        let mut listed = Vec::new();
        // One line as it is written can be several commands.
        for (_, commands) in &near.chunk_by(|&(nth, line)| number(line).ok_or(nth)) {
            let commands = commands.collect_vec();
            let is_running = commands.iter().any(|&(nth, _)| nth + 1 == started);
            let (nth, line) = commands[commands.len() - 1];
            for (below, typed) in line.line().text.lines().enumerate() {
                let number = number(line).map(|first| first + below);
                let in_file = number
                    .filter(|_| line.origin == Origin::Script)
                    .and_then(|it| file.get(it.checked_sub(1)?));
                let text = (!self.gives_away(nth)).then(|| (*in_file.unwrap_or(&typed)).into());
                listed.push(ScriptLine { number, text, is_running });
            }
        }
        listed
    }
}
