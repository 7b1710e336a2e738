//! The words under the heap.
//!
//! ```text
//!  insert 99: 99 is larger than its parent 85, so they swap.
//!
//!  parent(5) = 5 / 2 = 2                             2 compares · 2 swaps
//! ```

use ratatui::style::Style;

use crate::scene::{Scene, View, children_of, parent_of};
use crate::study::Question;
use crate::text::{clip, width};
use crate::ui::App;
use crate::ui::canvas::{Canvas, wrap};

pub fn draw(canvas: &mut Canvas<'_>, app: &App, view: &View<'_>) {
    let theme = canvas.theme;
    let last = canvas.height().saturating_sub(1);
    let question = app.question().as_ref().map(Question::text);
    let feedback =
        app.message.as_ref().or(app.practice.as_ref().map(|practice| &practice.feedback));
    let (subject, text, style) = match (feedback, view) {
        (Some(feedback), _) => ("", feedback.text.clone(), theme.tone(feedback.tone)),
        (None, View::Heap(scene)) => match failed_line(app) {
            Some(line) => ("", format!("{} (line {line})", scene.sentence), theme.bad),
            None => (scene.subject.as_str(), scene.narration(), theme.strong),
        },
        (None, View::Cost(_, lesson)) => ("", lesson.clone(), theme.strong),
        (None, View::Race(..)) => return,
    };
    // Long words may take the last row too, unless a question needs it. Short ones sit low, which
    // leaves air under the array.
    let lines =
        wrap(&text, canvas.width().saturating_sub(2), last + usize::from(question.is_none()));
    sentence(canvas, last.saturating_sub(lines.len()), subject, &lines, style);
    if let View::Heap(scene) = view
        && lines.len() <= last
    {
        let notice = app.timeline.notice().filter(|_| app.practice.is_none());
        let mut notice = notice.map(|notice| format!("! {notice}"));
        if let Some(notice) = notice.take_if(|_| lines.len() < last) {
            canvas.put((1, 0), &notice, theme.warning);
        }
        let urgent = question.map(|question| (format!("? {question}"), theme.accent));
        let sums =
            |at| format!("{}   {}", parent_of(scene.settings, at), children_of(scene.settings, at));
        let urgent = urgent.or(app.look.map(|at| (sums(at), theme.page)));
        draw_sums(canvas, app, scene, urgent.or(notice.map(|notice| (notice, theme.warning))));
    }
}

fn failed_line(app: &App) -> Option<usize> {
    app.timeline.moment()?.task.failure().map(|_| app.timeline.line_number())
}

/// The last row. Something `urgent` takes the place of the arithmetic, and if need be the counts.
fn draw_sums(
    canvas: &mut Canvas<'_>,
    app: &App,
    scene: &Scene<'_>,
    urgent: Option<(String, Style)>,
) {
    let row = canvas.height().saturating_sub(1);
    let counters = match &app.practice {
        Some(practice) if practice.is_finished() || !practice.has_moved() => String::new(),
        Some(practice) => practice.score(),
        None if !scene.has_work() => String::new(),
        None => scene.counters(),
    };
    let fits = urgent
        .as_ref()
        .is_none_or(|(text, _)| width(text) + width(&counters) + 4 <= canvas.width());
    let end =
        if fits { canvas.right(row, &counters, canvas.theme.page) } else { canvas.width() + 2 };
    let (text, style) = urgent.unwrap_or((scene.arithmetic.clone(), canvas.theme.faint));
    canvas.put((1, row), &clip(&text, end.saturating_sub(3)), style);
}

/// Wrapped lines, with the subject that they start with set off.
pub fn sentence(
    canvas: &mut Canvas<'_>,
    top: usize,
    subject: &str,
    lines: &[String],
    style: Style,
) {
    for (row, line) in (top..).zip(lines) {
        canvas.put((1, row), line, style);
    }
    if lines.first().is_some_and(|first| first.starts_with(subject)) {
        canvas.put((1, top), subject, canvas.theme.accent);
    }
}
