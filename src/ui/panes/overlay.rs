//! A page over the heap: help, a script's errors, or the list of samples.

use crate::samples::SAMPLES;
use crate::text::width;
use crate::ui::canvas::{Canvas, wrap};

/// Where an entry's explanation starts.
const SECOND_COLUMN: usize = 29;

pub struct Page {
    title: String,
    rows: Vec<Row>,
    /// The first line in view, or for a list to pick from, the chosen row.
    pub cursor: usize,
    pub is_picker: bool,
}

pub enum Row {
    Heading(String),
    Entry(String, String),
    Text(String),
    /// Not wrapped.
    Verbatim(String),
}

impl Page {
    pub fn new(title: &str, rows: Vec<Row>) -> Self {
        Self { title: title.into(), rows, cursor: 0, is_picker: false }
    }

    pub fn samples() -> Self {
        let rows = SAMPLES
            .iter()
            .map(|sample| Row::Verbatim(format!("{:<15}{}", sample.name, sample.summary())));
        Self { is_picker: true, ..Self::new("Samples", rows.collect()) }
    }

    /// Moves the cursor, within what a page of this size can show.
    pub fn scroll(&mut self, by: isize, (columns, rows): (usize, usize)) {
        let lines = self.lines(columns).len();
        let last = lines.saturating_sub(if self.is_picker { 1 } else { rows.saturating_sub(2) });
        self.cursor = self.cursor.saturating_add_signed(by).min(last);
    }

    /// The rows, each as one line or more.
    fn lines(&self, columns: usize) -> Vec<Row> {
        let broken = |row: &Row| match row {
            Row::Entry(name, what) if width(name) + 4 > SECOND_COLUMN => {
                vec![
                    Row::Entry(name.clone(), String::new()),
                    Row::Entry(String::new(), what.clone()),
                ]
            }
            Row::Entry(name, what) => vec![Row::Entry(name.clone(), what.clone())],
            Row::Text(text) if !text.is_empty() => {
                wrap(text, columns.saturating_sub(4).min(90), 99)
                    .into_iter()
                    .map(Row::Text)
                    .collect()
            }
            Row::Heading(text) => vec![Row::Heading(text.clone())],
            Row::Text(text) | Row::Verbatim(text) => vec![Row::Verbatim(text.clone())],
        };
        self.rows.iter().flat_map(broken).collect()
    }

    pub fn draw(&self, canvas: &mut Canvas<'_>) {
        let theme = canvas.theme;
        let (lines, rows) = (self.lines(canvas.width()), canvas.height().saturating_sub(2));
        let first =
            if self.is_picker { (self.cursor + 1).saturating_sub(rows) } else { self.cursor };
        canvas.fill_row(0, theme.bar);
        canvas.put((1, 0), &self.title, theme.bar.bold());
        if lines.len() > rows {
            canvas.right(
                0,
                &format!("{}-{} of {}", first + 1, lines.len().min(first + rows), lines.len()),
                theme.bar,
            );
        }
        for (y, (nth, line)) in (1..=rows).zip(lines.iter().enumerate().skip(first)) {
            match line {
                Row::Heading(text) => _ = canvas.put((1, y), text, theme.accent),
                Row::Entry(name, what) => {
                    canvas.put((2, y), name, theme.strong);
                    canvas.put((SECOND_COLUMN, y), what, theme.page);
                }
                Row::Verbatim(text) if self.is_picker && nth == self.cursor => {
                    canvas.fill_row(y, theme.current_line);
                    canvas.put((0, y), &format!("▸ {text}"), theme.current_line);
                }
                Row::Text(text) | Row::Verbatim(text) => _ = canvas.put((2, y), text, theme.page),
            }
        }
        let keys = if self.is_picker {
            "↑ ↓ choose   Enter open   Esc close"
        } else {
            "↑ ↓ PageDown scroll   Esc close"
        };
        canvas.right(rows + 1, keys, theme.faint);
    }
}
