//! Draws a code listing, from the start of the function that is running.
//!
//! ```text
//! │ def sift_up(a, i):
//! │   while i > 1:
//! ▸     parent = i // 2
//! ```

use crate::common::cells::{digits, width};
use crate::scene::Code;
use crate::scene::syntax::{Syntax, coloured};
use crate::ui::canvas::Canvas;

/// The columns for the vertical line that separates the listing from the heap, and a space.
pub const MARGIN: usize = 2;

/// The listing's preferred width in columns.
pub fn wanted_width(code: &Code) -> usize {
    code.width + numbers_width(code) + MARGIN
}

fn numbers_width(code: &Code) -> usize {
    if code.is_numbered { digits(code.lines.len()) + 1 } else { 0 }
}

pub fn draw(canvas: &mut Canvas<'_>, code: &Code) {
    let theme = canvas.theme;
    let notice = code.notice.map_or(0, |notice| canvas.paragraph(0, 2, notice, theme.warning));
    let (height, left) = (canvas.height().saturating_sub(notice), MARGIN + numbers_width(code));
    // Wraps a line of code into rows, each paired with whether it is the first row of that line.
    let wrapped = |line: &str, outer: usize| {
        let indent = line.len() - line.trim_start().len() - outer;
        let hanging = " ".repeat(indent.min(canvas.width() / 3) + 2);
        let options = textwrap::Options::new(canvas.width().saturating_sub(left).max(1))
            .subsequent_indent(&hanging);
        let options = options.word_splitter(textwrap::WordSplitter::NoHyphenation);
        let rows = textwrap::wrap(&line[outer..], options).into_iter().enumerate();
        rows.map(|(part, row)| (part == 0, row.into_owned())).collect()
    };
    let rows = code.window(height, wrapped);
    canvas.left_rule();
    for (y, (nth, (is_first, text))) in (notice..).zip(&rows) {
        let is_current = Some(*nth) == code.current;
        let ground = if is_current { theme.current_line } else { theme.page };
        canvas.put((1, y), &" ".repeat(canvas.width().saturating_sub(1)), ground);
        if is_current && *is_first {
            canvas.put((1, y), "▸", ground);
        }
        if code.is_numbered && *is_first {
            let number = (nth + 1).to_string();
            canvas.put(
                (left - 1 - width(&number), y),
                &number,
                ground.patch(theme.syntax(Syntax::Comment)),
            );
        }
        coloured(text).into_iter().fold(left, |x, (syntax, piece)| {
            canvas.put((x, y), piece, ground.patch(theme.syntax(syntax)))
        });
    }
}
