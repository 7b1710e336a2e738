//! The side panes.
//!
//! ```text
//! ├ script ──────────────
//! │   3 load 88 85 83
//! │ ▸ 4 insert 99
//! ├ pseudocode ──────────
//! │   siftUp(i):
//! │ ▸   while i > 1:
//! ├ output ──────────────
//! │   90
//! ```

use crate::common::cells::clip;
use crate::engine::recent_lines;
use crate::lesson::{Lesson, Pane};
use crate::scene::{self, Scene};
use crate::script::Origin;
use crate::ui::canvas::{Canvas, wrap};

pub const PANES: [Pane; 3] = [Pane::Script, Pane::Code, Pane::Output];

/// A side pane's height, as a weight relative to the other side panes.
pub fn weight(pane: Pane) -> u16 {
    match pane {
        Pane::Script => 3,
        Pane::Code => 4,
        Pane::Output => 2,
    }
}

pub fn draw(canvas: &mut Canvas<'_>, pane: Pane, lesson: &Lesson, scene: &Scene<'_>) {
    let theme = canvas.theme;
    let rows = canvas.height().saturating_sub(1);
    let (title, (lines, current)) = match pane {
        Pane::Script => ("script", script(lesson, (canvas.width().saturating_sub(7), rows))),
        Pane::Code => ("pseudocode", PaneLines::default()),
        Pane::Output => ("output", (output(lesson, rows), 0..0)),
    };
    let x = canvas.put((0, 0), "├ ", theme.ghost);
    let x = canvas.put((x, 0), title, theme.accent) + 1;
    canvas.put((x, 0), &"─".repeat(canvas.width().saturating_sub(x)), theme.ghost);
    for row in 0..rows {
        let is_current = current.contains(&row);
        let style = if is_current { theme.current_line } else { theme.page };
        canvas.fill_row(row + 1, style);
        canvas.put((0, row + 1), "│", theme.ghost);
        canvas.put((1, row + 1), if is_current && row == current.start { "▸" } else { " " }, style);
        canvas.put((2, row + 1), lines.get(row).map_or("", String::as_str), style);
    }
    if let (Pane::Code, Some(code)) = (pane, scene.story().and_then(|story| story.code.as_ref())) {
        super::code::draw(&mut canvas.below_title(), code);
    }
}

fn output(lesson: &Lesson, rows: usize) -> Vec<String> {
    let output = scene::output(lesson.timeline());
    recent_lines(&output, rows).iter().map(|line| clip(line, 99).into()).collect()
}

/// A pane's visible rows of text, and the range of those rows to highlight as the current line.
type PaneLines = (Vec<String>, std::ops::Range<usize>);

/// The visible rows of the script pane. Long lines wrap, and the current line is a third of the way down.
fn script(lesson: &Lesson, (columns, rows): (usize, usize)) -> PaneLines {
    let (timeline, current) = (lesson.timeline(), lesson.timeline().place().line.checked_sub(1));
    let wrapped = |nth: usize| {
        let statement = &timeline.lines()[nth];
        let mut label = match statement.origin {
            Origin::Script => statement.number.to_string(),
            Origin::Typed | Origin::Pasted => format!("{}>", statement.number),
            Origin::Interjected => ">".into(),
        };
        let text =
            if lesson.gives_away(nth) { "…".into() } else { clip(statement.first_line(), 400) };
        let lines = wrap(text.trim(), columns, 4).into_iter();
        lines.map(move |line| format!("{:>3} {line}", std::mem::take(&mut label)))
    };
    let (here, len) = (current.unwrap_or(0), timeline.lines().len());
    let mut lines: Vec<String> = (here.saturating_sub(rows)..here).flat_map(wrapped).collect();
    let own = lines.len()..lines.len() + current.map_or(0, |current| wrapped(current).count());
    lines.extend((here..len).take(rows).flat_map(wrapped));
    let first = own.start.saturating_sub(rows / 3).min(lines.len().saturating_sub(rows));
    (lines.split_off(first), own.start - first..own.end - first)
}
