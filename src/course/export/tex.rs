//! `.tex`: a document for pdflatex whose pictures need only `\usepackage{tikz}`, so that any one of
//! them can be pasted into an exam.

use itertools::Itertools;

use super::document::{Block, Document, RunningHead, TraceRow};
use super::figure::{Figure, PAGE_WIDTH};
use super::frame::Limits;
use super::tex_text::{environment, escape, typewritten};
use super::{FileLayout, Format, Frame, frames, tikz};
use crate::common::cells::width;
use crate::script::Pace;

pub const FORMAT: Format = Format {
    ending: "tex",
    layout: FileLayout::Sequence(Pace::Swap, |title, frames| {
        render(&[Document::of_frames(title, frames, steps)])
    }),
    limits: Limits { frames: 300, nodes: 63, steady: false, widths: &[] },
    document: Some(render),
};

/// `--fragment`: only the `TikZ` pictures, one after another, with no document around them.
pub const FRAGMENT: Format = Format {
    layout: FileLayout::Sequence(Pace::Swap, |_, frames| {
        let is_drawn = |frame: &&Frame| frame.has_figure() && (frame.is_news || frames.len() == 1);
        let fragment = |frame: &Frame| {
            format!(
                "% step {}\n{}\n",
                frame.step,
                pictures(&frame.figures().cloned().collect_vec())
            )
        };
        frames::slides(frames).into_iter().filter(is_drawn).map(fragment).join("\n")
    }),
    ..FORMAT
};

const PREAMBLE: &str = r"\documentclass[11pt]{article}
\usepackage[hmargin=2cm, vmargin=1.8cm]{geometry}
\usepackage{tikz}
\setlength{\parindent}{0pt}
\setlength{\parskip}{4pt}
\raggedright
\raggedbottom
\begin{document}
";

/// Adds a blank page if the next page would be the back of a sheet.
const BLANK_BACK: &str = "\\clearpage\\ifodd\\value{page}\\else\\null\\fi\n";
const NEW_LINE: &str = "\\\\\n";

/// The page's text width in points, and the printed size of one figure pixel in thousandths of a point.
const TEXT_WIDTH: usize = 470;
const UNIT: usize = 600;
/// An array in a table of steps is kept on one line if it has at most this many characters.
const UNBROKEN: usize = 90;

fn steps(frames: &[&Frame]) -> Vec<Block> {
    frames
        .iter()
        .map(|frame| Block::Figures(frame.figures().cloned().collect(), frame.account()))
        .collect()
}

/// Typesets the figures side by side, wrapping onto a new line when one is full.
fn pictures(figures: &[Figure]) -> String {
    let picture = |figure: &Figure| {
        let tight =
            (figure.draw().size.0 > PAGE_WIDTH).then(|| figure.clone().tightened(PAGE_WIDTH));
        let drawing = tight.as_ref().unwrap_or(figure).draw();
        tikz::picture(&drawing, UNIT.min(TEXT_WIDTH * 1000 / drawing.size.0))
    };
    // Two trees that fit on one line get a vertical line between them.
    let points: usize = figures.iter().map(|figure| figure.draw().size.0 * UNIT / 1000 + 12).sum();
    let is_pair =
        figures.len() == 2 && points <= TEXT_WIDTH + 12 && figures.iter().all(Figure::has_tree);
    figures.iter().map(picture).join(if is_pair { "\n\\vrule\\ \n" } else { "\n" })
}

/// Typesets lines in the monospaced font, keeping their spaces.
pub fn verbatim(text: &str) -> String {
    text.lines()
        .map(|line| format!("\\mbox{{}}{}", typewritten(line).replace(' ', "~")))
        .join(NEW_LINE)
}

fn render(documents: &[Document]) -> String {
    let paper = |Document { title, blocks, head }: &Document| {
        let mark = |head: &RunningHead| {
            format!(
                "\\pagestyle{{myheadings}}\\setlength{{\\headsep}}{{10pt}}\\markright{{{}}}\n",
                escape(&head.text)
            )
        };
        let is_duplex = head.as_ref().is_some_and(|head| head.is_duplex);
        format!(
            "{}\\section*{{{}}}\n\n{}\n\n{}",
            head.as_ref().map(mark).unwrap_or_default(),
            escape(title),
            blocks.iter().map(block).format("\n\n"),
            if is_duplex { BLANK_BACK } else { "" }
        )
    };
    let papers = documents.iter().map(paper).join("\\clearpage\\setcounter{page}{1}\n");
    format!("{PREAMBLE}{papers}\\end{{document}}\n")
}

fn block(block: &Block) -> String {
    match block {
        // `\filbreak` moves a question to the next page rather than split it.
        Block::Heading(text) => format!("\\filbreak\n\\paragraph{{{}}}", escape(text)),
        Block::Name(Some(name)) => format!("Name: \\textbf{{{}}}", escape(name)),
        Block::Name(None) => r"\rule{0pt}{16pt}Name: \rule{9cm}{0.3pt}".into(),
        Block::Room(height) => format!("\\rule{{0pt}}{{{}pt}}", height * UNIT / 1000),
        Block::Command(text) => format!("\\subsubsection*{{{}}}", escape(text)),
        Block::Text(text) => escape(text),
        Block::Printed(text) => {
            // Output with aligned columns gets non-breaking spaces. Any other output may wrap.
            let (start, space) = if text.contains("   ") { (NEW_LINE, "~") } else { (" ", " ") };
            let lines = text.lines().map(|line| typewritten(line).replace(' ', space));
            format!("Output:{start}{}", lines.format(NEW_LINE))
        }
        Block::Verbatim(text) => {
            // Pick the largest font size at which the longest line fits the page's width.
            let columns = text.lines().map(width).max().unwrap_or(0);
            let size = [(80, "normalsize"), (88, "small"), (98, "footnotesize")]
                .iter()
                .find(|&&(most, _)| columns <= most)
                .map_or("scriptsize", |&(_, size)| size);
            format!("{{\\{size}\n{}\\par}}", verbatim(text))
        }
        Block::Figures(figures, words) => {
            let words =
                if words.is_empty() { String::new() } else { escape(words) + "\\par\\smallskip\n" };
            environment(
                "minipage",
                r"{\linewidth}",
                &format!("{words}\\centering\n{}", pictures(figures)),
            )
        }
        Block::Trace { rows, .. } => {
            // Each step's array is right-aligned, on a line of its own if there is no room beside the text.
            let item = |TraceRow { step, what, array }: &TraceRow| {
                let space = if width(array) <= UNBROKEN { "~" } else { " " };
                format!(
                    "{step}.~{}\\hfill\\quad\\penalty0\\mbox{{}}\\nobreak\\hfill{}",
                    escape(what),
                    typewritten(array).replace(' ', space)
                )
            };
            let rows = rows.iter().map(item).join("\\par\n");
            format!("{{\\scriptsize\\setlength{{\\parskip}}{{0pt}}\n{rows}\\par}}")
        }
        &Block::Lines(count) => {
            vec![r"\rule{0pt}{13pt}\rule{\linewidth}{0.3pt}"; count].join("\n\n")
        }
    }
}
