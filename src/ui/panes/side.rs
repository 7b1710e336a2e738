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

use super::prompt::recent_lines;
use crate::scene::Scene;
use crate::script::{Command, Origin};
use crate::text::clip;

use crate::lesson::{Lesson, Pane};
use crate::ui::canvas::Canvas;

pub const PANES: [Pane; 3] = [Pane::Script, Pane::Code, Pane::Output];

/// A pane's share of the height.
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
        Pane::Script => ("script", script(lesson, rows)),
        Pane::Code => ("pseudocode", code(scene, rows)),
        Pane::Output => (
            "output",
            (
                recent_lines(lesson.timeline.output(), rows)
                    .iter()
                    .map(|line| clip(line, 99).into())
                    .collect(),
                None,
            ),
        ),
    };
    let x = canvas.put((0, 0), "├ ", theme.ghost);
    let x = canvas.put((x, 0), title, theme.accent) + 1;
    canvas.put((x, 0), &"─".repeat(canvas.width().saturating_sub(x)), theme.ghost);
    for row in 0..rows {
        let is_current = current == Some(row);
        let style = if is_current { theme.current_line } else { theme.page };
        canvas.fill_row(row + 1, style);
        canvas.put((0, row + 1), "│", theme.ghost);
        canvas.put((1, row + 1), if is_current { "▸" } else { " " }, style);
        canvas.put((2, row + 1), lines.get(row).map_or("", String::as_str), style);
    }
}

/// The lines in view, and which of them is the current one.
type Listing = (Vec<String>, Option<usize>);

/// The first of `rows` lines that keep the current one near the middle.
fn scrolled(current: usize, len: usize, rows: usize) -> usize {
    current.saturating_sub(rows / 2).min(len.saturating_sub(rows))
}

fn script(lesson: &Lesson, rows: usize) -> Listing {
    let (entries, current) = (lesson.timeline.lines(), lesson.timeline.place().line.checked_sub(1));
    let first = scrolled(current.unwrap_or(0), entries.len(), rows);
    let line = |nth: usize| {
        let statement = &entries[nth];
        let gives_away = lesson.timeline.is_asked()
            && Some(nth) > current
            && matches!(statement.command, Command::Expect(_) | Command::Say(_));
        let label = if entries[nth].origin == Origin::Script {
            statement.number.to_string()
        } else {
            ">".into()
        };
        format!(
            "{label:>3} {}",
            if gives_away { "…".into() } else { clip(statement.text.trim(), 99) }
        )
    };
    ((first..entries.len()).take(rows).map(line).collect(), current.map(|current| current - first))
}

fn code(scene: &Scene<'_>, rows: usize) -> Listing {
    let Some(code) = scene.story().and_then(|story| story.code.as_ref()) else {
        return Listing::default();
    };
    let first = scrolled(code.current.unwrap_or(0), code.lines.len(), rows);
    (code.lines[first..].to_vec(), code.current.map(|current| current - first))
}
