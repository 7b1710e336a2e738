//! Splitting a worksheet into pages for HTML. Browsers cannot be asked for a blank page, and not all of them
//! print a running head, so heights are estimated here, slightly high, from `style.css`.

use super::document::Block;
use super::figure::Figure;
use crate::common::cells::width;

/// In CSS pixels: the usable height of a Letter page, and the heights of the title and of a line of text.
const PAGE: usize = 930;
const TITLE: usize = 40;
const LINE: usize = 17;
/// The characters that fit a line of A4 in a wide typeface.
const LINE_CHARS: usize = 96;
/// The printable width of A4 in unscaled figure pixels, and the percentage at which figures are printed.
const FIGURES_WIDTH: usize = 810;
const ZOOM: usize = 86;
/// The horizontal gap between two figures, including the dividing line.
const FIGURE_GAP: usize = 14;

/// Splits blocks into pages. A question is kept on one page unless it is taller than a page.
pub fn paginate(blocks: &[Block]) -> Vec<Vec<Block>> {
    let (mut pages, mut page, mut left) = (Vec::new(), Vec::new(), PAGE - TITLE);
    for question in blocks.chunk_by(|_, next| !matches!(next, Block::Heading(_))) {
        let parts: Vec<Block> = question.iter().flat_map(in_rows).collect();
        let whole: usize = parts.iter().map(height).sum();
        for (nth, part) in parts.into_iter().enumerate() {
            let needed = if nth == 0 && whole <= PAGE { whole } else { height(&part) };
            if needed > left && !page.is_empty() {
                pages.push(std::mem::take(&mut page));
                left = PAGE;
            }
            left = left.saturating_sub(height(&part));
            page.push(part);
        }
    }
    pages.push(page);
    pages
}

/// Splits a block of figures into one block for each row that they fill on the page.
fn in_rows(block: &Block) -> Vec<Block> {
    let Block::Figures(figures, words) = block else { return vec![block.clone()] };
    let (mut rows, mut used) = (Vec::<Vec<Figure>>::new(), 0);
    for figure in figures {
        let width = figure.draw().size.0 + FIGURE_GAP;
        if let Some(row) = rows.last_mut().filter(|_| used + width <= FIGURES_WIDTH + FIGURE_GAP) {
            row.push(figure.clone());
            used += width;
        } else {
            rows.push(vec![figure.clone()]);
            used = width;
        }
    }
    let mut words = words.clone();
    rows.into_iter().map(|row| Block::Figures(row, std::mem::take(&mut words))).collect()
}

fn height(block: &Block) -> usize {
    // The 14 extra characters allow for a question's heading, which shares its first line.
    let paragraph = |text: &str| (width(text) + 14).div_ceil(LINE_CHARS) * LINE + 3;
    match block {
        Block::Heading(_) | Block::Command(_) => 12,
        Block::Name(_) => 44,
        Block::Text(text) => paragraph(text),
        Block::Printed(text) | Block::Verbatim(text) => text.lines().map(paragraph).sum(),
        Block::Figures(figures, _) => {
            figures.iter().map(|figure| figure.draw().size.1).max().unwrap_or(0) * ZOOM / 100 + 8
        }
        Block::Trace { rows, .. } => rows.iter().map(|row| paragraph(&row.what) + LINE).sum(),
        Block::Lines(count) => 25 * count,
        &Block::Room(height) => height,
    }
}
