//! `.md`: notes, with a table of the array after each swap.

use itertools::Itertools;

use super::document::{Block, Document, TraceRow};
use super::figure::Figure;
use super::format::{FileLayout, Format};
use super::frame::Limits;
use super::{Frame, text_tree};
use crate::script::Pace;
use crate::script::View;

pub const FORMAT: Format = Format {
    ending: "md",
    layout: FileLayout::Sequence(Pace::Swap, |title, frames| {
        render(&[Document::of_frames(title, frames, trace)])
    }),
    limits: Limits { frames: 2000, nodes: 64, steady: false, widths: &[] },
    document: Some(render),
};

fn trace(frames: &[&Frame]) -> Vec<Block> {
    let row = |frame: &&Frame| {
        let figures = frame.figures().filter(|figure| figure.parts != View::Tree);
        TraceRow {
            step: frame.moves.unwrap_or(frame.step),
            what: frame.account(),
            array: figures
                .map(|figure| format!("{}{}", figure.prefix, figure.array_text))
                .join(" and "),
        }
    };
    // A linked heap's shape is hard to see in one line of text, so the last frame's tree is also drawn.
    let trees = (frames.last().into_iter().flat_map(|frame| frame.figures()))
        .filter(|figure| figure.has_tree() && !figure.has_array() && !figure.nodes.is_empty());
    let drawn = trees.map(|figure| Block::Verbatim(text_tree::of_figure(figure)));
    let is_array = frames.iter().flat_map(|frame| frame.figures()).any(Figure::has_array);
    [Block::Trace { rows: frames.iter().map(row).collect(), is_array }]
        .into_iter()
        .chain(drawn)
        .collect()
}

fn render(documents: &[Document]) -> String {
    documents.iter().map(document).join("\n---\n\n")
}

fn document(document: &Document) -> String {
    let blocks = document.blocks.iter().map(|block| match block {
        Block::Heading(text) | Block::Command(text) => format!("## {}\n", escape(text)),
        Block::Name(Some(name)) => format!("Name: {}\n", escape(name)),
        Block::Name(None) => format!("Name: {}\n", "\\_".repeat(30)),
        Block::Room(_) => "&nbsp;\n\n".repeat(5) + "&nbsp;\n",
        Block::Text(text) => escape(text) + "\n",
        Block::Printed(text) if text.lines().count() == 1 => {
            format!("Output: {}\n", escape(text.trim_end()))
        }
        Block::Printed(text) => format!("Output:\n\n{}", verbatim(text)),
        Block::Verbatim(text) => verbatim(text),
        Block::Figures(figures, words) => (!words.is_empty())
            .then(|| escape(words) + "\n")
            .into_iter()
            .chain(figures.iter().map(figure))
            .join("\n"),
        Block::Trace { rows, is_array } => {
            let kept = if *is_array { "array" } else { "heap" };
            let rows = rows.iter().map(|row| {
                format!("| {} | {} | {} |", row.step, escape(&row.what), escape(&row.array))
            });
            format!(
                "| step | what happens | {kept} |\n| ---: | --- | --- |\n{}\n",
                rows.format("\n")
            )
        }
        &Block::Lines(count) => vec!["\\_".repeat(40) + "\n"; count].join("\n"),
    });
    format!("# {}\n\n{}", escape(&document.title), blocks.format("\n"))
}

/// A code block, fenced with more backticks than any run in the text, so that the text cannot close it.
fn verbatim(text: &str) -> String {
    let longest = text.split(|c| c != '`').map(str::len).max().unwrap_or(0);
    let fence = "`".repeat(longest.max(2) + 1);
    format!("{fence}text\n{text}{fence}\n")
}

fn figure(figure: &Figure) -> String {
    let row = |cell: &dyn Fn(usize) -> String| {
        format!("| {} |\n", (0..figure.nodes.len()).map(cell).format(" | "))
    };
    let tree = if figure.has_tree() {
        verbatim(&text_tree::of_figure(figure)) + "\n"
    } else {
        String::new()
    };
    let key = |at: usize| {
        Some(escape(&figure.nodes[at].text))
            .filter(|text| !text.is_empty())
            .unwrap_or("&nbsp;&nbsp;".into())
    };
    let name = if figure.name.is_empty() {
        String::new()
    } else {
        format!("*{}*\n\n", escape(&figure.name))
    };
    if !figure.has_array() {
        return name + &tree;
    }
    name + &tree
        + &row(&|at| figure.nodes[at].index.to_string())
        + &row(&|_| ":-:".into())
        + &row(&key)
}

pub fn escape(text: &str) -> String {
    let mut escaped = String::new();
    for (at, c) in text.char_indices() {
        // These characters could begin a list or a rule, but only at the start or after leading digits.
        let starts_block =
            "-+=.)".contains(c) && text[..at].bytes().all(|byte| byte.is_ascii_digit());
        match c {
            '&' => escaped += "&amp;",
            '<' => escaped += "&lt;",
            '>' => escaped += "&gt;",
            _ if starts_block || "\\`*_[]#|$~".contains(c) => escaped.extend(['\\', c]),
            _ => escaped.push(c),
        }
    }
    escaped
}
