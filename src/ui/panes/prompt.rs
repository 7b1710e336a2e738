//! The two bottom rows: the output, or help with what is being typed, and the prompt.
//!
//! ```text
//!  output: 90  60
//!  >                   Space next  ← back  Enter line  = play  ? help
//! ```

use unicode_segmentation::UnicodeSegmentation;

use crate::common::cells::{clip, width};
use crate::engine::recent_lines;
use crate::lesson::{Hint, Input, Lesson, completion, hints};
use crate::scene::{self, Scene};
use crate::ui::canvas::{Canvas, Vec2};

const MARGIN: usize = 3;
const OUTPUT: &str = "output: ";
/// The text shown in place of the prompt while it is locked.
const SHUT: &str = "presenting";

/// Draws the two bottom rows. Returns the cursor's position, or `None` if the prompt is locked.
pub fn draw(canvas: &mut Canvas<'_>, lesson: &Lesson, scene: &Scene<'_>) -> Option<Vec2> {
    let theme = canvas.theme;
    let row = canvas.height().saturating_sub(1);
    let (text, cursor) = (lesson.prompt().text(), lesson.prompt().cursor());
    // Long input scrolls, to keep the cursor in view.
    let room = canvas.width().saturating_sub(MARGIN + 2);
    let mut used = 0;
    let fitting = text[..cursor].grapheme_indices(true).rev().take_while(|(_, grapheme)| {
        used += width(grapheme);
        used <= room
    });
    let start = fitting.last().map_or(cursor, |(at, _)| at);
    let column = |at: usize| MARGIN + width(&clip(&text[start..at.max(start)], canvas.width()));
    let (caret, blamed) = (
        column(cursor),
        lesson.prompt().blamed().map(|span| (column(span.start), column(span.end))),
    );

    let is_shut = is_shut(lesson);
    let sign = match start {
        _ if is_shut => SHUT,
        0 => ">",
        _ => "…",
    };
    canvas.put((1, row), sign, if is_shut { theme.faint } else { theme.accent });
    canvas.put((MARGIN, row), &text[start..], theme.strong);
    if text.is_empty() {
        draw_keys(canvas, row, lesson);
    }
    match blamed {
        _ if row == 0 => {}
        Some((from, to)) => {
            _ = canvas.put((from, 0), &"▼".repeat(to.saturating_sub(from).max(1)), theme.bad);
        }
        None => match completion::hint(text)
            .filter(|_| !lesson.takes_clicks() && lesson.prompt().block().is_none())
        {
            Some(hint) => _ = canvas.put((MARGIN, 0), &hint, theme.faint),
            None if lesson.practice().is_none()
                && scene.story().is_some()
                && scene.heaps().next().is_some() =>
            {
                draw_output(canvas, lesson);
            }
            None => {}
        },
    }
    (!is_shut).then_some((caret, row))
}

fn is_shut(lesson: &Lesson) -> bool {
    lesson.is_locked() && !lesson.takes_clicks()
}

/// The key hints that fit in the bottom row, each with its starting column. To make room, optional hints
/// are dropped first, then the explanations of what to type, and then hints from the end.
fn placed_hints(lesson: &Lesson, columns: usize) -> Vec<(usize, Hint)> {
    let mut hints = hints(lesson);
    let cells = |hints: &[Hint]| {
        hints.iter().map(|hint| width(hint.input) + width(hint.meaning) + 3).sum::<usize>()
    };
    let room = columns.saturating_sub(if is_shut(lesson) { SHUT.len() + 2 } else { MARGIN + 3 });
    while cells(&hints) > room && !hints.is_empty() {
        let is_advice = |hint: &&mut Hint| hint.click.is_none() && !hint.meaning.is_empty();
        if let Some(extra) = hints.iter().rposition(|hint| hint.is_extra) {
            hints.remove(extra);
        } else if let Some(advice) = hints.iter_mut().find(is_advice) {
            advice.meaning = "";
        } else {
            hints.pop();
        }
    }
    (0..hints.len())
        .map(|nth| ((columns + 1).saturating_sub(cells(&hints[nth..])), hints[nth].clone()))
        .collect()
}

/// The input of the key hint that is drawn at column `x` of the bottom row, for a mouse click.
pub fn input_at(lesson: &Lesson, columns: usize, x: usize) -> Option<Input> {
    let is_hit = |&(start, ref hint): &(usize, Hint)| {
        (start.saturating_sub(1)..=start + width(hint.input) + width(hint.meaning)).contains(&x)
    };
    let (_, hint) = placed_hints(lesson, columns).into_iter().find(is_hit)?;
    hint.click.filter(|_| lesson.prompt().text().is_empty())
}

fn draw_keys(canvas: &mut Canvas<'_>, row: usize, lesson: &Lesson) {
    for (x, hint) in placed_hints(lesson, canvas.width()) {
        let style = if let Some(Input::Say(_)) = hint.click {
            canvas.theme.accent.underlined()
        } else {
            canvas.theme.page
        };
        let x = canvas.put((x, row), hint.input, style);
        canvas.put((x + 1, row), hint.meaning, canvas.theme.faint);
    }
}

/// As many of the latest output lines as fit, newest last, each with its starting column. Also returns the
/// separator to draw between them.
fn placed_output(output: &str, columns: usize) -> (Vec<(usize, &str)>, &'static str) {
    let lines = recent_lines(output, columns / 3);
    // If any line contains a space, spaces alone would not show where one line ends.
    let gap = if lines.iter().any(|line| line.contains(' ')) { " │ " } else { "  " };
    let cells = |line: &str| width(&clip(line, columns)) + width(gap);
    let mut x = 1 + OUTPUT.len();
    let mut room = Some(columns.saturating_sub(x + 1) + width(gap));
    let fits = |line: &&&str| {
        room = room.and_then(|room| room.checked_sub(cells(line)));
        room.is_some()
    };
    let shown = lines.iter().rev().take_while(fits).count().max(1).min(lines.len());
    let place = |&line| {
        x += cells(line);
        (x - cells(line), line)
    };
    (lines[lines.len() - shown..].iter().map(place).collect(), gap)
}

/// The middle column of the newest output line, if the current step printed it.
pub fn newest_output(lesson: &Lesson, columns: usize) -> Option<usize> {
    let is_new =
        lesson.practice().is_none() && !lesson.timeline().cursor().just_printed().is_empty();
    let output = scene::output(lesson.timeline());
    let (x, line) = placed_output(&output, columns).0.pop()?;
    is_new.then(|| x + width(&clip(line, columns / 2)) / 2)
}

fn draw_output(canvas: &mut Canvas<'_>, lesson: &Lesson) {
    let theme = canvas.theme;
    let output = scene::output(lesson.timeline());
    let (lines, gap) = placed_output(&output, canvas.width());
    let is_new = !lesson.timeline().cursor().just_printed().is_empty();
    for (nth, &(x, line)) in lines.iter().enumerate() {
        let (before, style) = if nth == 0 { (OUTPUT, theme.faint) } else { (gap, theme.ghost) };
        canvas.put((x - width(before), 0), before, style);
        canvas.put(
            (x, 0),
            line,
            if is_new && nth + 1 == lines.len() { theme.accent } else { theme.page },
        );
    }
}
