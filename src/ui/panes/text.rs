//! A slide or a note: lines exactly as written, which scroll if they do not fit.

use unicode_segmentation::UnicodeSegmentation;

use crate::common::cells::width;
use crate::common::text::counted;
use crate::scene::heading;
use crate::ui::canvas::{BIG_GLYPH, Canvas, Vec2, wrap};

pub fn size(text: &str) -> Vec2 {
    (text.lines().map(width).max().unwrap_or(0), text.lines().count())
}

/// The size available to the text, less the margin and, if it overflows, a row for the scroll hint.
pub fn window(text: &str, (columns, rows): Vec2, margin: usize) -> Vec2 {
    let (columns, size) = (columns.saturating_sub(margin), size(text));
    (columns, rows.saturating_sub(usize::from(size.0 > columns || size.1 > rows)))
}

/// The most columns and rows that `text` can be scrolled by, in a window of this size.
pub fn overflow(text: &str, window: Vec2) -> Vec2 {
    (size(text).0.saturating_sub(window.0), size(text).1.saturating_sub(window.1))
}

pub fn draw_slide(canvas: &mut Canvas<'_>, text: &str, scroll: Vec2, allows_big_type: bool) {
    let (columns, rows) = size(text);
    let left = canvas.width().saturating_sub(columns) / 2;
    let title =
        heading(text).filter(|title| allows_big_type && title.is_ascii()).unwrap_or_default();
    let big = wrap(title.trim(), canvas.width() / BIG_GLYPH.0, 3);
    let height = big.len() * BIG_GLYPH.1 + rows.saturating_sub(1);
    if big.is_empty() || height > canvas.height() || columns > canvas.width() {
        return draw(canvas, text, (left, canvas.height().saturating_sub(rows) / 2), 0, scroll);
    }
    let (top, theme) = ((canvas.height() - height) / 2, canvas.theme);
    for (nth, line) in big.iter().enumerate() {
        canvas.big((canvas.width() / 2, top + nth * BIG_GLYPH.1), line, theme.accent);
    }
    let body: Vec<_> = text.lines().skip(1).collect();
    canvas.column((left, top + big.len() * BIG_GLYPH.1), &body, theme.strong);
}

/// The columns for the vertical line that separates a note from the heap, and a space.
pub const NOTE_MARGIN: usize = 2;

pub fn draw_note(canvas: &mut Canvas<'_>, text: &str, scroll: Vec2) {
    canvas.left_rule();
    draw(
        canvas,
        text,
        (NOTE_MARGIN, canvas.height().saturating_sub(size(text).1) / 2),
        NOTE_MARGIN,
        scroll,
    );
}

fn draw(canvas: &mut Canvas<'_>, text: &str, (left, top): Vec2, margin: usize, scroll: Vec2) {
    let theme = canvas.theme;
    let window = window(text, (canvas.width(), canvas.height()), margin);
    let most = overflow(text, window);
    let (column, row) = (scroll.0.min(most.0), scroll.1.min(most.1));
    let has_heading = heading(text).is_some();
    for (y, (nth, line)) in (top..).zip(text.lines().enumerate().skip(row).take(window.1)) {
        let mut passed = 0;
        let shown = line.graphemes(true).skip_while(|grapheme| {
            passed += width(grapheme);
            passed <= column
        });
        canvas.put(
            (left, y),
            &shown.collect::<String>(),
            if nth == 0 && has_heading { theme.accent } else { theme.strong },
        );
    }
    let hints = [
        (row > 0, format!("▲ {}", counted(row, "line"))),
        (row < most.1, format!("▼ {} more", counted(most.1 - row, "line"))),
        (most.0 > 0, "Shift-← →".into()),
    ];
    let hints: Vec<String> =
        hints.into_iter().filter_map(|(holds, hint)| holds.then_some(hint)).collect();
    if !hints.is_empty() {
        canvas.right(window.1, &hints.join("  "), theme.warning);
    }
}
