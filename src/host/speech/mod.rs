//! Describes a lesson in text for a screen reader: for `--linear`, and for the web page's ARIA live region.

mod aloud;
mod dialogue;
#[cfg(test)]
mod tests;

use crate::engine::TaskRole;
pub use aloud::{aloud, read_out};
use aloud::{caption_aloud, feedback_aloud};
pub use dialogue::Dialogue;

use crate::common::text::counted;
use crate::engine::recent_lines;
use crate::lesson::Lesson;
use crate::lesson::study::Tone;
use crate::scene::{Panel, Scene, description};
use crate::script::{Command, Show};

/// Remembers what has been said, so that text which stays on screen is not read again at every step.
#[derive(Default)]
pub struct Speaker {
    script: usize,
    step: usize,
    /// The length in bytes, and the last line, of the script's output when it was last read out.
    printed: usize,
    last_printed: String,
    caption: String,
    problem: String,
    note: String,
    notice: String,
    positions: String,
}

impl Speaker {
    /// The lines to read out for the lesson's current step.
    pub fn tell(&mut self, lesson: &Lesson) -> Vec<String> {
        let (timeline, scene) = (lesson.timeline(), lesson.scene());
        let output = self.new_output(lesson);
        // Output printed by skipped steps is read before the current step's explanation.
        let just_printed = timeline.cursor().just_printed();
        let earlier = output.strip_suffix(just_printed).unwrap_or(output);
        let mut lines: Vec<String> = earlier.lines().map(Into::into).collect();

        // On reaching a `say`, a `note` or a `slide`, its text is read even if it was the last one
        // read, because that step has no other words.
        let step = timeline.cursor().step_number();
        match timeline
            .statement()
            .filter(|_| std::mem::replace(&mut self.step, step) != step)
            .map(|line| &line.command)
        {
            Some(Command::Show(Show::Say(_))) => self.caption.clear(),
            Some(Command::Show(Show::Note(_) | Show::Slide(_))) => self.note.clear(),
            _ => {}
        }
        // Check the title too: a new problem may repeat the caption, and its heap must still be read.
        let problem = lesson.practice().map_or("", |practice| &practice.progress().title);
        if is_news(&mut self.problem, problem) | is_news(&mut self.caption, &lesson.caption()) {
            match lesson.practice() {
                Some(practice) => {
                    lines.push(aloud(&practice.progress().caption()));
                    lines.extend(description::of_heap(practice.heap()).iter().map(aloud));
                }
                None => lines.push(caption_aloud(&self.caption)),
            }
        }
        let text = scene.panels.iter().find_map(|panel| match *panel {
            Panel::Slide(text) | Panel::Note(text) => Some(text),
            Panel::Heap(_) | Panel::Cost(_) | Panel::Board(_) | Panel::Code(_) => None,
        });
        if is_news(&mut self.note, text.unwrap_or_default()) {
            lines.extend(self.note.lines().map(aloud::without_boxes));
        }
        lines.extend(sentences(lesson, &scene));
        lines.extend(
            is_news(&mut self.positions, &scene.positions().unwrap_or_default())
                .then(|| self.positions.replace('→', " at ")),
        );
        // A step of a student's watched code already quotes its line of code, so do not read it twice.
        let code = scene.code().filter(|_| timeline.facts().role != TaskRole::Recorded);
        lines.extend(
            code.and_then(|code| Some(format!("Code: {}", code.lines.get(code.current?)?.trim()))),
        );
        let notice =
            lesson.warning().map(|notice| format!("Warning: {}", aloud(&notice.sentence())));
        lines.extend(
            is_news(&mut self.notice, &notice.unwrap_or_default()).then(|| self.notice.clone()),
        );
        lines.retain(|line| !line.trim().is_empty());
        lines.extend(output[earlier.len()..].lines().map(Into::into));
        lines.extend(lesson.question().map(|question| aloud(&question.text())));
        lines
    }

    /// The output that the script has printed since the previous call.
    fn new_output<'a>(&mut self, lesson: &'a Lesson) -> &'a str {
        let output = lesson.timeline().output();
        let is_same = std::mem::replace(&mut self.script, lesson.script_number()) == self.script;
        let told = std::mem::replace(&mut self.printed, output.len());
        let last = recent_lines(output, 1).concat();
        let last = std::mem::replace(&mut self.last_printed, last);
        match output.split_at_checked(told) {
            _ if !is_same || output.len() < told => "",
            Some((old, new))
                if told == 0 || (old.ends_with('\n') && recent_lines(old, 1) == [last]) =>
            {
                new
            }
            // An edit or an undo has rewritten the output, so the saved length is no longer a valid offset.
            _ => lesson.timeline().cursor().just_printed(),
        }
    }
}

/// Whether `text` is not empty and differs from `last`, which is then updated.
fn is_news(last: &mut String, text: &str) -> bool {
    let is_new = last != text;
    text.clone_into(last);
    is_new && !text.is_empty()
}

/// The words that the screen shows under the heap, or instead of it before the first step.
fn sentences(lesson: &Lesson, scene: &Scene<'_>) -> Vec<String> {
    let timeline = lesson.timeline();
    let is_at_start = lesson.is_at_start();
    let start = timeline.title().filter(|_| is_at_start).map(|title| {
        let title = caption_aloud(title.trim_end_matches('.'));
        format!("The start of {title}. It has {}.", counted(timeline.lines().len(), "command"))
    });
    if let Some(feedback) = lesson.feedback() {
        let start = start.filter(|_| feedback.kind.tone() != Tone::Wrong);
        return start.into_iter().chain([feedback_aloud(&feedback)]).collect();
    }
    if is_at_start {
        return vec![start.unwrap_or_else(|| "The start: the heap is empty.".into())];
    }
    // A `load` has no narration since the screen shows the heap, so describe the heap for a listener.
    let is_load = timeline.statement().is_some_and(|line| !line.command.is_housekeeping());
    if is_load && timeline.is_silent() {
        return description::of_heap(timeline.heap()).iter().map(aloud).collect();
    }
    match &scene.stories[..] {
        [story] if timeline.failure().is_some() => {
            vec![format!("Error on line {}: {}", timeline.line_number(), aloud(&story.sentence))]
        }
        [story] => vec![aloud(&story.narration())],
        stories => (stories.iter().zip(scene.heaps()))
            .map(|(story, heap)| match heap.title.filter(|_| !story.names_its_heap) {
                Some(title) => format!("{title}, {}", aloud(&story.narration())),
                None => aloud(&story.narration()),
            })
            .collect(),
    }
}
