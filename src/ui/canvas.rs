//! Drawing within one rectangle. Whatever falls outside is dropped, so no size can cause a panic.

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::style::Style;
use ratatui::widgets::Widget;
use tui_big_text::{BigText, PixelSize};

use super::pen::{self, Pen};
use super::theme::Theme;
use crate::common::cells::{clip, width};

/// Columns and rows: a size, or a position counted from the canvas's top left.
pub type Vec2 = (usize, usize);

/// The columns and rows that one character takes in the large font used for presenting.
pub const BIG_GLYPH: Vec2 = (4, 4);

pub struct Canvas<'a> {
    buffer: &'a mut Buffer,
    area: Rect,
    pub theme: &'static Theme,
}

impl<'a> Canvas<'a> {
    pub fn new(buffer: &'a mut Buffer, area: Rect, theme: &'static Theme) -> Self {
        Self { area: area.intersection(buffer.area), buffer, theme }
    }

    /// A canvas for another rectangle of the same screen, given in the screen's coordinates.
    pub fn at(&mut self, area: Rect) -> Canvas<'_> {
        Canvas::new(self.buffer, area, self.theme)
    }

    /// The same canvas without its first row.
    pub fn below_title(&mut self) -> Canvas<'_> {
        let Rect { y, height, .. } = self.area;
        self.at(Rect { y: y.saturating_add(1), height: height.saturating_sub(1), ..self.area })
    }

    pub fn width(&self) -> usize {
        self.area.width.into()
    }

    pub fn height(&self) -> usize {
        self.area.height.into()
    }

    /// Writes over what is there, style and all, and returns the column after the text. Text that
    /// does not fit ends in an ellipsis.
    pub fn put(&mut self, (x, y): Vec2, text: &str, style: Style) -> usize {
        let text = clip(text, self.width().saturating_sub(x));
        if let (Ok(column), Ok(row)) = (u16::try_from(x), u16::try_from(y))
            && x < self.width()
            && y < self.height()
        {
            let style = Style::reset().patch(self.theme.page).patch(style);
            self.buffer.set_string(self.area.x + column, self.area.y + row, &text, style);
        }
        x + width(&text)
    }

    /// Writes lines one under another.
    pub fn column(&mut self, (x, top): Vec2, lines: &[impl AsRef<str>], style: Style) {
        for (y, line) in (top..).zip(lines) {
            self.put((x, y), line.as_ref(), style);
        }
    }

    /// Whether `cells` cells to the right of this point are all inside the canvas, and empty.
    pub fn is_blank(&self, (x, y): Vec2, cells: usize) -> bool {
        let row = self.area.rows().nth(y).into_iter().flat_map(Rect::positions);
        row.skip(x).take(cells).filter(|&at| self.buffer[at].symbol() == " ").count() == cells
    }

    pub fn glyph(&mut self, at: Vec2, glyph: char, style: Style) {
        self.put(at, glyph.encode_utf8(&mut [0; 4]), style);
    }

    pub fn centred(&mut self, (x, y): Vec2, text: &str, style: Style) {
        self.put((x.saturating_sub(width(text) / 2), y), text, style);
    }

    /// Draws a line through `corners`, each in the same row or column as the next. The first and last cells
    /// are not drawn: they only set the direction in which the line's ends turn.
    pub fn line(&mut self, corners: &[Vec2], pen: Pen, style: Style) {
        let mut cells = Vec::from_iter(corners.first().copied());
        for &(x, y) in corners {
            while let Some(&(last_x, last_y)) = cells.last().filter(|&&last| last != (x, y)) {
                let toward = |from: usize, to: usize| to.clamp(from.saturating_sub(1), from + 1);
                cells.push((toward(last_x, x), toward(last_y, y)));
            }
        }
        for around in cells.windows(3) {
            let ways = pen::way(around[1], around[0]) | pen::way(around[1], around[2]);
            self.glyph(around[1], pen.glyph(ways), style);
        }
    }

    /// Writes against the right margin, and returns the column where the text starts.
    pub fn right(&mut self, y: usize, text: &str, style: Style) -> usize {
        let x = self.width().saturating_sub(width(text) + 1);
        self.put((x, y), text, style);
        x
    }

    pub fn widget(&mut self, widget: impl Widget, corner: Vec2, size: Vec2) {
        let [x, y, width, height] =
            [corner.0, corner.1, size.0, size.1].map(|n| u16::try_from(n).unwrap_or(u16::MAX));
        let area =
            Rect::new(self.area.x.saturating_add(x), self.area.y.saturating_add(y), width, height);
        widget.render(area.intersection(self.area), self.buffer);
    }

    /// Writes ASCII text and `∞` in big type, centred on column `x` with its top at row `y`.
    pub fn big(&mut self, (x, y): Vec2, text: &str, style: Style) {
        let size = (text.chars().count() * BIG_GLYPH.0, BIG_GLYPH.1);
        let (left, line) = (x.saturating_sub(size.0 / 2), vec![text.replace('∞', " ").into()]);
        let big =
            BigText::builder().pixel_size(PixelSize::Quadrant).style(style).lines(line).build();
        self.widget(big, (left, y), size);
        for (nth, _) in text.chars().enumerate().filter(|&(_, c)| c == '∞') {
            self.put((left + nth * BIG_GLYPH.0, y + 1), "▞▚▞▚", style);
            self.put((left + nth * BIG_GLYPH.0, y + 2), "▚▞▚▞", style);
        }
    }

    pub fn fill_row(&mut self, y: usize, style: Style) {
        self.put((0, y), &" ".repeat(self.width()), style);
    }

    /// A line down the left edge, which separates a pane from the heap.
    pub fn left_rule(&mut self) {
        for y in 0..self.height() {
            self.put((0, y), "│", self.theme.ghost);
        }
    }

    /// Writes `text` wrapped between the margins, in at most `rows` rows. Returns the number of rows used.
    pub fn paragraph(&mut self, y: usize, rows: usize, text: &str, style: Style) -> usize {
        let lines = wrap(text, self.width().saturating_sub(2), rows);
        self.column((1, y), &lines, style);
        lines.len()
    }
}

/// Wraps `text` to `columns`, in at most `rows` lines. If text is left over, it ends in an ellipsis.
pub fn wrap(text: &str, columns: usize, rows: usize) -> Vec<String> {
    let text = clip(text, (columns + 1).saturating_mul(rows + 1));
    let options = textwrap::Options::new(columns.max(1))
        .wrap_algorithm(textwrap::WrapAlgorithm::FirstFit)
        .word_splitter(textwrap::WordSplitter::NoHyphenation);
    let mut lines: Vec<String> = textwrap::wrap(&text, options)
        .into_iter()
        .filter(|line| !line.is_empty())
        .map(Into::into)
        .collect();
    if lines.len() > rows {
        let rest = lines.split_off(rows.saturating_sub(1)).join(" ");
        lines.extend((rows > 0).then(|| clip(&rest, columns).into()));
    }
    lines
}

/// `text` in the middle of exactly `cells` cells, any odd space going to the left.
pub fn padded(text: &str, cells: usize) -> String {
    let text = clip(text, cells);
    let spare = cells - width(&text);
    format!("{}{text}{}", " ".repeat(spare.div_ceil(2)), " ".repeat(spare / 2))
}
