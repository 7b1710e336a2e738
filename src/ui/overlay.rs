//! A scrolling page, such as the help or the list of samples, that covers the heap.

use itertools::Itertools;
use ratatui::style::Style;

use super::canvas::{Canvas, wrap};
use crate::common::cells::width;
use crate::lesson::keys::KeyAction;
use crate::lesson::{Chapter, Page, PageRow};

/// The column where the explanation starts, in a row that has a name and its explanation.
const SECOND_COLUMN: usize = 29;

pub struct Overlay {
    pub page: Page,
    /// The first line in view, or for a list to pick from, the chosen row.
    cursor: usize,
}

impl Overlay {
    pub fn new(page: Page) -> Self {
        let is_current = |row: &PageRow| matches!(row, PageRow::Chapter(it) if it.is_current);
        let first = || page.rows.iter().position(is_choice);
        Self { cursor: page.rows.iter().position(is_current).or_else(first).unwrap_or(0), page }
    }

    pub fn chosen(&self) -> Option<PageRow> {
        self.page.rows.get(self.cursor).filter(|row| is_choice(row)).cloned()
    }

    pub fn is_picker(&self) -> bool {
        self.chosen().is_some()
    }

    pub fn is_to_copy(&self) -> bool {
        self.page.rows.iter().any(|row| matches!(row, PageRow::ToCopy(_)))
    }

    /// Pages through text, but moves one row in a list, so that a slide remote can reach every choice.
    pub fn turn(&mut self, by: isize, size: (usize, usize)) {
        let rows = if self.is_picker() { 1 } else { size.1.saturating_sub(3).max(1) };
        self.scroll(by * rows.cast_signed(), size);
    }

    /// Scrolls by `by` lines, or in a list moves the selection, stopping at either end.
    pub fn scroll(&mut self, by: isize, (columns, rows): (usize, usize)) {
        let lines = self.lines(columns).len();
        let last = lines.saturating_sub(if self.is_picker() { 1 } else { rows.saturating_sub(2) });
        let wanted = self.cursor.saturating_add_signed(by).min(last);
        // In a list, the cursor skips headings.
        let mut choices = self.page.rows.iter().positions(is_choice);
        self.cursor = match by {
            _ if !self.is_picker() => wanted,
            ..0 => choices.clone().rfind(|&row| row <= wanted).or(choices.next()).unwrap_or(wanted),
            _ => choices.find(|&row| row >= wanted).unwrap_or(wanted),
        };
    }

    /// The page's rows as screen lines, with long rows wrapped to `columns`.
    fn lines(&self, columns: usize) -> Vec<PageRow> {
        let broken = |row: PageRow| match &row {
            PageRow::Entry(name, what) if width(name) + 4 > SECOND_COLUMN => {
                let mut names = vec![String::new()];
                for choice in name.split_inclusive('|') {
                    match names.last_mut() {
                        Some(line) if width(line) + width(choice) + 4 <= columns => *line += choice,
                        _ => names.push(format!("  {choice}")),
                    }
                }
                names.retain(|line| !line.is_empty());
                let names = names.into_iter().map(|line| PageRow::Entry(line, String::new()));
                names.chain([PageRow::Entry(String::new(), what.clone())]).collect()
            }
            PageRow::Text(text) => wrap(&text.to_string(), columns.saturating_sub(4).min(90), 99)
                .into_iter()
                .map(PageRow::Verbatim)
                .collect(),
            PageRow::ToCopy(word) => {
                let parts = word.chars().chunks(columns.max(1));
                parts.into_iter().map(|part| PageRow::ToCopy(part.collect())).collect()
            }
            _ => vec![row],
        };
        let expanded = |row: &PageRow| match *row {
            PageRow::Keys(count) => PageRow::keys(count, false),
            PageRow::Link(ref line, ref what) => vec![PageRow::Entry(line.clone(), what.clone())],
            _ => vec![row.clone()],
        };
        self.page.rows.iter().flat_map(expanded).flat_map(broken).collect()
    }

    /// The index of the first visible line, when `rows` lines fit on the screen.
    fn first(&self, rows: usize) -> usize {
        if !self.is_picker() {
            return self.cursor;
        }
        // Keep the selected row at most two thirds of the way down, so that the rows after it stay in view.
        self.cursor.saturating_sub(rows * 2 / 3).min(self.page.rows.len().saturating_sub(rows))
    }

    /// The list entry that is drawn at screen row `row`, if it is one that can be chosen.
    pub fn choice_at(&self, row: usize, (columns, rows): (usize, usize)) -> Option<PageRow> {
        let nth = self.first(rows.saturating_sub(2)) + row.checked_sub(1)?;
        self.lines(columns).get(nth).filter(|line| is_choice(line) && row + 1 < rows).cloned()
    }

    /// The action of the key hint that is drawn at `column` of the bottom row, for a mouse click.
    pub fn action_at(&self, column: usize, columns: usize) -> Option<KeyAction> {
        let hit = |&(x, text, _): &(usize, &str, _)| (x..x + width(text)).contains(&column);
        self.keys(columns).find(hit).map(|(.., action)| action)
    }

    /// The key hints of the bottom row, each with its starting column and its action.
    fn keys(&self, columns: usize) -> impl Iterator<Item = (usize, &'static str, KeyAction)> {
        let (onward, last) = if self.is_picker() {
            ("↓ choose", ("Enter open", KeyAction::Submit))
        } else {
            ("↓ scroll", ("PageDown more", KeyAction::Forward))
        };
        let keys = [
            ("Esc close", KeyAction::Dismiss),
            last,
            (onward, KeyAction::Newer),
            ("↑", KeyAction::Older),
        ];
        keys.into_iter().scan(columns + 2, |x, (text, action)| {
            *x = x.checked_sub(width(text) + if action == KeyAction::Older { 1 } else { 3 })?;
            Some((*x, text, action))
        })
    }

    pub fn draw(&self, canvas: &mut Canvas<'_>) {
        let theme = canvas.theme;
        let (lines, rows) = (self.lines(canvas.width()), canvas.height().saturating_sub(2));
        let first = self.first(rows);
        canvas.fill_row(0, theme.bar);
        canvas.put((1, 0), &self.page.title, theme.bar.bold());
        if lines.len() > rows {
            canvas.right(
                0,
                &format!("{}-{} of {}", first + 1, lines.len().min(first + rows), lines.len()),
                theme.bar,
            );
        }
        for (y, (nth, line)) in (1..=rows).zip(lines.iter().enumerate().skip(first)) {
            match line {
                PageRow::Heading(text) => _ = canvas.put((1, y), text, theme.accent),
                PageRow::Entry(name, what) => {
                    canvas.put((2, y), name, theme.strong);
                    canvas.put((SECOND_COLUMN, y), what, theme.page);
                }
                PageRow::Sample(sample) => {
                    draw_choice(canvas, y, &sample.listing(), theme.page, nth == self.cursor);
                }
                PageRow::Chapter(Chapter { number, topic, .. }) => {
                    let (indent, style) =
                        if topic.is_title { ("", theme.accent) } else { ("  ", theme.page) };
                    let text = format!("{number:>3}  {indent}{}", topic.text);
                    draw_choice(canvas, y, &text, style, nth == self.cursor);
                }
                PageRow::Verbatim(text) => _ = canvas.put((2, y), text, theme.page),
                // Text to copy has no margin, so that selecting several lines picks up no spaces.
                PageRow::ToCopy(part) => _ = canvas.put((0, y), part, theme.strong),
                PageRow::Text(_) | PageRow::Link(..) | PageRow::Keys(_) => {
                    unreachable!("`lines` has expanded these")
                }
            }
        }
        for (x, text, _) in self.keys(canvas.width()) {
            canvas.put((x, rows + 1), text, theme.faint);
        }
    }
}

fn draw_choice(canvas: &mut Canvas<'_>, y: usize, text: &str, style: Style, is_chosen: bool) {
    let (mark, style) = if is_chosen { ("▸", canvas.theme.current_line) } else { (" ", style) };
    if is_chosen {
        canvas.fill_row(y, style);
    }
    canvas.put((0, y), &format!("{mark} {text}"), style);
}

fn is_choice(row: &PageRow) -> bool {
    matches!(row, PageRow::Sample(_) | PageRow::Chapter(_))
}
