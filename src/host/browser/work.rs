//! The storage key under which the web page saves the user's current work, and the title it is listed under.

use serde::Serialize;

use crate::common::cells::clip;
use crate::common::text::counted;
use crate::lesson::Lesson;

/// The greatest display width of each of the two parts of a saved work's title, which are joined by `·`.
const TITLE_CELLS: usize = 28;

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct PageWork {
    /// The storage key, unique within this visit to the page. Each problem that the student asked for has its
    /// own key, so that the next problem does not overwrite it.
    pub key: String,
    pub title: String,
    /// Whether the student has done anything yet in this script or problem.
    pub is_begun: bool,
}

impl PageWork {
    pub fn of(lesson: &Lesson) -> Self {
        let (timeline, study, number) = (lesson.timeline(), lesson.study(), lesson.script_number());
        let problem = study.attempt().zip(lesson.practice());
        let is_in_script = |line| timeline.lines().iter().any(|other| other.text == line);
        if let Some((attempt, practice)) =
            problem.filter(|(it, _)| it.is_extra || !is_in_script(&*it.line))
        {
            let state = if practice.progress().is_finished { "finished" } else { "not finished" };
            return Self {
                key: format!("{number} {} {}", attempt.line, attempt.seed),
                title: format!("{} · {state}", clip(&attempt.line, TITLE_CELLS)),
                is_begun: !attempt.moves.is_empty(),
            };
        }
        let (lines, tried) = (timeline.lines(), study.marks().len());
        let last = clip(lines.last().map_or("", |line| line.first_line()), TITLE_CELLS);
        let title = match lesson.title().map(|title| clip(title, TITLE_CELLS)) {
            Some(title) if tried > 0 => format!("{title} · {} tried", counted(tried, "question")),
            Some(title) => format!("{title} · {last}"),
            None => format!("{last} · {}", counted(lines.len(), "command")),
        };
        Self { key: number.to_string(), title, is_begun: lesson.is_work() }
    }
}
