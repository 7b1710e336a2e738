//! Draws the narration under the heap: the step's sentence, its index arithmetic and the counters.
//!
//! ```text
//!  insert 99: 99 is larger than its parent 85, so they swap.
//!
//!  Parent of @5: 5 / 2 = 2, rounded down             2 compares · 2 swaps
//! ```

use ratatui::style::Style;

use crate::common::cells::{clip, width};
use crate::common::sentence::sentence;
use crate::lesson::Lesson;
use crate::lesson::study::Question;
use crate::scene::{HeapPanel, Scene, Story, Wording, relatives};
use crate::ui::canvas::{Canvas, wrap};

pub fn draw(canvas: &mut Canvas<'_>, lesson: &Lesson, scene: &Scene<'_>) {
    let theme = canvas.theme;
    let last = canvas.height().saturating_sub(1);
    let question = lesson.question().as_ref().map(Question::text);
    let feedback = lesson.feedback();
    let (subject, text, style) = match (feedback, scene.story()) {
        (Some(feedback), _) => {
            (String::new(), feedback.in_full(), theme.tone(feedback.kind.tone()))
        }
        (None, Some(story)) if lesson.timeline().failure().is_some() => (
            String::new(),
            sentence!("{} (line {})", story.sentence, lesson.timeline().line_number()),
            theme.bad,
        ),
        (None, Some(story)) => (story.subject.to_string(), story.narration(), theme.strong),
        (None, None) => return,
    };
    // A long sentence may use the last row too, unless a question needs it. A short one is placed low, which
    // leaves a gap under the array.
    let lines = wrap(
        &text.to_string(),
        canvas.width().saturating_sub(2),
        last + usize::from(question.is_none()),
    );
    draw_sentence(canvas, last.saturating_sub(lines.len()), &subject, &lines, style);
    if let Some(story) = scene.story().filter(|_| scene.current().is_some() || question.is_some())
        && lines.len() <= last
    {
        let notice = lesson.warning().filter(|_| lesson.practice().is_none());
        let mut notice = notice.map(|notice| format!("! {notice}"));
        if let Some(notice) = notice.take_if(|_| lines.len() < last) {
            canvas.put((1, 0), &notice, theme.warning);
        }
        let urgent = question.map(|question| (format!("? {question}"), theme.accent));
        let sums = |(at, panel): (_, &HeapPanel<'_>)| {
            if panel.has_array() {
                relatives(panel.heap.settings(), at)
            } else {
                Wording::from(panel.heap.setup()).whereabouts(&panel.heap.store, at).to_string()
            }
        };
        let viewed = lesson.viewpoint().zip(scene.current());
        let urgent = urgent.or(viewed.map(|viewed| (sums(viewed), theme.page)));
        draw_sums(canvas, lesson, story, urgent.or(notice.map(|notice| (notice, theme.warning))));
    }
}

/// Draws the narration of one heap, when several heaps run side by side and each has its own.
pub fn draw_beside_others(canvas: &mut Canvas<'_>, story: &Story) {
    let lines =
        wrap(&story.narration().to_string(), canvas.width().saturating_sub(2), canvas.height());
    draw_sentence(canvas, 0, &story.subject.to_string(), &lines, canvas.theme.strong);
}

/// Draws the last row. `urgent` text replaces the arithmetic, and the counters too if it needs the room.
fn draw_sums(
    canvas: &mut Canvas<'_>,
    lesson: &Lesson,
    story: &Story,
    urgent: Option<(String, Style)>,
) {
    let row = canvas.height().saturating_sub(1);
    let counters = match lesson.practice() {
        Some(practice) if practice.progress().is_finished || !practice.progress().has_moved() => {
            String::new()
        }
        Some(practice) => practice.progress().score().to_string(),
        None => story.counters(),
    };
    let fits = urgent
        .as_ref()
        .is_none_or(|(text, _)| width(text) + width(&counters) + 4 <= canvas.width());
    let end =
        if fits { canvas.right(row, &counters, canvas.theme.page) } else { canvas.width() + 2 };
    let (text, style) = urgent.unwrap_or((story.arithmetic.clone(), canvas.theme.faint));
    canvas.put((1, row), &clip(&text, end.saturating_sub(3)), style);
}

/// Draws wrapped lines, with the subject at their start in the accent style.
fn draw_sentence(
    canvas: &mut Canvas<'_>,
    top: usize,
    subject: &str,
    lines: &[String],
    style: Style,
) {
    canvas.column((1, top), lines, style);
    if lines.first().is_some_and(|first| first.starts_with(subject)) {
        canvas.put((1, top), subject, canvas.theme.accent);
    }
}
