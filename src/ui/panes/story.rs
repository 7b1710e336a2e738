//! The words under the heap.
//!
//! ```text
//!  insert 99: 99 is larger than its parent 85, so they swap.
//!
//!  parent(5) = 5 / 2 = 2                             2 compares · 2 swaps
//! ```

use crate::scene::{Scene, View, children_of, parent_of};
use crate::study::Question;
use crate::text::{clip, width};
use crate::ui::App;
use crate::ui::canvas::{Canvas, wrap};

pub fn draw(canvas: &mut Canvas<'_>, app: &App, view: &View<'_>) {
    let theme = canvas.theme;
    let last = canvas.height().saturating_sub(1);
    let feedback =
        app.message.as_ref().or(app.practice.as_ref().map(|practice| &practice.feedback));
    let question = app.question().as_ref().map(Question::text);
    // A message may take the last row too, unless a question needs it.
    let rows = match (feedback, view) {
        (Some(feedback), _) => canvas.paragraph(
            0,
            last + usize::from(question.is_none()),
            &feedback.text,
            theme.tone(feedback.tone),
        ),
        (None, View::Heap(scene)) => narrate(canvas, app, scene, last.max(1)),
        (None, View::Cost(_, lesson)) => canvas.paragraph(0, last + 1, lesson, theme.strong),
        (None, View::Race(..)) => return,
    };
    let View::Heap(scene) = view else { return };
    if rows > last {
        return;
    }
    let counters = match &app.practice {
        Some(practice) if practice.is_finished() => String::new(),
        Some(practice) => practice.score(),
        None if app.timeline.place().line == 0 => String::new(),
        None => scene.counters(),
    };
    let notice = app
        .timeline
        .notice()
        .filter(|_| app.practice.is_none())
        .map(|notice| format!("! {notice}"));
    if let Some(notice) = notice.as_ref().filter(|_| rows < last) {
        canvas.put((1, last - 1), notice, theme.warning);
    }
    let (aside, style) = match (question, app.look, notice) {
        (Some(question), ..) => (format!("? {question}"), theme.accent),
        (_, Some(at), _) => (
            format!("{}   {}", parent_of(scene.settings, at), children_of(scene.settings, at)),
            theme.faint,
        ),
        (.., Some(notice)) if rows == last => (notice, theme.warning),
        _ => (scene.arithmetic.clone(), theme.faint),
    };
    if width(&aside) + width(&counters) + 4 <= canvas.width() || style == theme.faint {
        let start = canvas.right(last, &counters, theme.page);
        canvas.put((1, last), &clip(&aside, start.saturating_sub(3)), style);
    } else {
        canvas.put((1, last), &aside, style);
    }
}

/// Returns the rows taken.
fn narrate(canvas: &mut Canvas<'_>, app: &App, scene: &Scene<'_>, rows: usize) -> usize {
    let theme = canvas.theme;
    if app.timeline.moment().is_some_and(|moment| moment.task.failure().is_some()) {
        let line = app.timeline.lines()[app.timeline.place().line - 1].statement.number;
        return canvas.paragraph(
            0,
            rows + 1,
            &format!("{} (line {line})", scene.sentence),
            theme.bad,
        );
    }
    sentence(canvas, scene, 0, rows)
}

/// The narration, with its subject set off. Returns the rows taken.
pub fn sentence(canvas: &mut Canvas<'_>, scene: &Scene<'_>, y: usize, rows: usize) -> usize {
    let narration = scene.narration();
    let taken = canvas.paragraph(y, rows, &narration, canvas.theme.strong);
    if wrap(&narration, canvas.width().saturating_sub(2), rows)
        .first()
        .is_some_and(|first| first.starts_with(&scene.subject))
    {
        canvas.put((1, y), &scene.subject, canvas.theme.accent);
    }
    taken
}
