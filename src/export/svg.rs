//! `.svg`: one figure, styled by attributes alone so that slide programs take it as it is.

use std::fmt::Write;

use super::figure::{Figure, Ink, KEY_SIZE, MONO_SIZE, NOTE_SIZE, Node, Point, Shape};
use super::html::escape;
use super::{Format, Frame, Layout, Limits};
use crate::scene::Mark;

pub const FORMAT: Format = Format {
    ending: "svg",
    layout: Layout::Single(file),
    limits: Limits { frames: 500, nodes: 127, steady: true },
    document: None,
};

fn file(frame: &Frame) -> String {
    let svg = if frame.figures.is_empty() {
        picture(&[], &frame.text)
    } else {
        picture(&frame.figures, &frame.note)
    };
    format!("<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n{svg}")
}

/// The figures side by side and then some lines of text, as an `svg` element.
pub fn picture(figures: &[Figure], text: &str) -> String {
    let (mut body, mut width, mut height) = (String::new(), 0, 0);
    for drawing in figures.iter().map(Figure::draw) {
        let _ = writeln!(body, "<g transform=\"translate({width})\">");
        for shape in &drawing.shapes {
            body += &element(shape);
        }
        body += "</g>\n";
        (width, height) = (width + drawing.size.0, height.max(drawing.size.1));
    }
    if figures.is_empty() || !text.is_empty() {
        body += &lines(text, width + 12);
        let columns = text.lines().map(crate::text::width).max().unwrap_or(0);
        (width, height) = (width + 8 * columns + 24, height.max(text.lines().count() * 18 + 12));
    }
    let arrays: Vec<_> =
        figures.iter().map(|figure| format!("{} {}", figure.name, figure.array_text)).collect();
    let description = if figures.is_empty() {
        text.into()
    } else {
        format!(
            "{}: {}",
            if figures[0].has_array { "Tree and array" } else { "Trees" },
            arrays.join("; ").trim()
        )
    };
    canvas((width, height), &description, &body)
}

fn lines(text: &str, left: usize) -> String {
    let mut body =
        String::from("<g font-family=\"monospace\" font-size=\"13\" text-anchor=\"start\">\n");
    for (y, line) in (18..).step_by(18).zip(text.lines()) {
        let _ = writeln!(
            body,
            "<text x=\"{left}\" y=\"{y}\" xml:space=\"preserve\">{}</text>",
            escape(line)
        );
    }
    body + "</g>\n"
}

fn canvas((width, height): Point, description: &str, body: &str) -> String {
    format!(
        "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{width}\" height=\"{height}\" viewBox=\"0 0 {width} {height}\" \
         role=\"img\" aria-label=\"{}\" font-family=\"Helvetica, Arial, sans-serif\" text-anchor=\"middle\">\n\
         <rect width=\"{width}\" height=\"{height}\" fill=\"#FFFFFF\"/>\n{body}</svg>\n",
        escape(description)
    )
}

fn stroke(mark: Mark) -> String {
    let Ink { stroke, weight, is_dashed, .. } = mark.into();
    let dashes = if is_dashed { " stroke-dasharray=\"5 3\"" } else { "" };
    format!("stroke=\"#{stroke}\" stroke-width=\"{weight}.2\"{dashes}")
}

/// Text whose middle is at `y`. Not every program knows `dominant-baseline`.
fn text((x, y): Point, size: usize, attributes: &str, content: &str) -> String {
    format!(
        "<text x=\"{x}\" y=\"{}\" font-size=\"{size}\"{attributes}>{}</text>",
        y + size * 7 / 20,
        escape(content)
    )
}

fn element(shape: &Shape<'_>) -> String {
    match *shape {
        Shape::Edge { ends: [(x1, y1), (x2, y2)], mark } => {
            format!("<line x1=\"{x1}\" y1=\"{y1}\" x2=\"{x2}\" y2=\"{y2}\" {}/>\n", stroke(mark))
        }
        Shape::Bracket { ends: [(x1, y), (x2, _)], depth, mark } => {
            format!("<path d=\"M{x1} {y}v{depth}H{x2}V{y}\" fill=\"none\" {}/>\n", stroke(mark))
        }
        Shape::Label { centre, text: ref content, mark } => {
            text(centre, NOTE_SIZE, &format!(" fill=\"#{}\"", Ink::from(mark).stroke), content)
                + "\n"
        }
        Shape::Line { start, text: content } => {
            text(
                start,
                MONO_SIZE,
                " font-family=\"monospace\" text-anchor=\"start\" xml:space=\"preserve\"",
                content,
            ) + "\n"
        }
        Shape::Item { centre, size, is_round, node, origin } => {
            item(centre, size, is_round, node, origin)
        }
    }
}

fn item(
    (x, y): Point,
    (width, height): Point,
    is_round: bool,
    node: &Node,
    origin: Option<Point>,
) -> String {
    let paint = format!("fill=\"#{}\" {}", Ink::from(node.mark).fill, stroke(node.mark));
    let outline = if is_round && width == height {
        format!("<circle cx=\"{x}\" cy=\"{y}\" r=\"{}\" {paint}/>", width / 2)
    } else {
        let (left, top, radius) = (x - width / 2, y - height / 2, if is_round { 18 } else { 0 });
        format!(
            "<rect x=\"{left}\" y=\"{top}\" width=\"{width}\" height=\"{height}\" rx=\"{radius}\" {paint}/>"
        )
    };
    let is_lit = Ink::from(node.mark).weight > 1;
    let line = |(line, y, size)| {
        text(
            (x, y),
            size,
            if is_lit && size == KEY_SIZE { " font-weight=\"bold\"" } else { "" },
            line,
        )
    };
    let lines: String = node.lines(y).map(line).collect();
    let title = if node.text == node.main {
        String::new()
    } else {
        format!("<title>{}</title>", escape(&node.text))
    };
    // The page's style sheet slides these in from where they were.
    let travel = origin.filter(|_| node.mark != Mark::Hole).map(|(from_x, from_y)| {
        let offset = |from: usize, to: usize| from.cast_signed() - to.cast_signed();
        format!(
            " class=\"travels\" style=\"--x:{}px;--y:{}px\"",
            offset(from_x, x),
            offset(from_y, y)
        )
    });
    format!("<g{}>{title}{outline}{lines}</g>\n", travel.unwrap_or_default())
}
