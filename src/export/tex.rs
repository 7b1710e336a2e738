//! `.tex`: a document for pdflatex whose pictures need only `\usepackage{tikz}`, so that any one of
//! them can be pasted into an exam.

use std::fmt::Write;

use itertools::Itertools;

use super::document::{Block, Document, Row};
use super::figure::{Drawing, Figure, Ink, NOTE_SIZE, Point, Shape};
use super::{Format, Frame, Layout, Limits};
use crate::scene::Mark;
use crate::script::Pace;
use crate::text::width;

pub const FORMAT: Format = Format {
    ending: "tex",
    layout: Layout::Sequence(Pace::Swap, |title, frames| {
        render(&Document::of_frames(title, frames, pictures))
    }),
    limits: Limits { frames: 300, nodes: 63, steady: false },
    document: Some(render),
};

const PREAMBLE: &str = r"\documentclass[11pt]{article}
\usepackage[hmargin=2cm, vmargin=1.8cm]{geometry}
\usepackage{tikz}
\setlength{\parindent}{0pt}
\setlength{\parskip}{6pt}
\raggedright
\raggedbottom
\begin{document}
";

const NEW_LINE: &str = "\\\\\n";

/// The width of the text in points, and the thousandths of a point that a figure's unit gets.
const TEXT_WIDTH: usize = 470;
const UNIT: usize = 600;

fn pictures(frames: &[&Frame]) -> Vec<Block> {
    frames
        .iter()
        .map(|frame| Block::Figures(frame.figures.clone(), frame.narration.clone()))
        .collect()
}

fn render(document: &Document) -> String {
    let (title, blocks) = (escape(&document.title), document.blocks.iter().map(block).join("\n\n"));
    format!("{PREAMBLE}\\section*{{{title}}}\n\n{blocks}\n\n\\end{{document}}\n")
}

fn block(block: &Block) -> String {
    match block {
        // `\filbreak` moves a question to the next page rather than split it.
        Block::Heading(text) => format!("\\filbreak\n\\subsection*{{{}}}", escape(text)),
        Block::Command(text) => format!("\\subsubsection*{{{}}}", escape(text)),
        Block::Text(text) => escape(text),
        Block::Printed(text) => {
            // A table keeps its columns, and anything else may wrap.
            let (start, space) = if text.contains("   ") { (NEW_LINE, "~") } else { (" ", " ") };
            let lines = text.lines().map(|line| typewritten(line).replace(' ', space));
            format!("Output:{start}{}", lines.format(NEW_LINE))
        }
        Block::Verbatim(text) => {
            // Typewriter letters are a little over half as wide as they are high.
            let columns = text.lines().map(width).max().unwrap_or(0);
            let size = [(80, "normalsize"), (88, "small"), (98, "footnotesize")]
                .iter()
                .find(|&&(most, _)| columns <= most)
                .map_or("scriptsize", |&(_, size)| size);
            let lines = text
                .lines()
                .map(|line| format!("\\mbox{{}}{}", typewritten(line).replace(' ', "~")));
            format!("{{\\{size}\n{}\\par}}", lines.format(NEW_LINE))
        }
        Block::Figures(figures, words) => {
            let drawings = figures.iter().map(Figure::draw).collect_vec();
            let width: usize = drawings.iter().map(|drawing| drawing.size.0).sum();
            let scale = UNIT.min(TEXT_WIDTH * 1000 / width.max(1));
            let pictures = drawings.iter().map(|drawing| picture(drawing, scale));
            let body = format!("{}\\par\\smallskip\n\\centering\n", escape(words));
            environment("minipage", r"{\linewidth}", &(body + &pictures.collect_vec().join("%\n")))
        }
        Block::Trace(rows) => {
            let item = |Row { step, what, array }: &Row| {
                format!("\\item[{step}.] {}\\\\*\n{}", escape(what), typewritten(array))
            };
            environment("itemize", r"\setlength{\itemsep}{0pt}", &rows.iter().map(item).join("\n"))
        }
        &Block::Lines(count) => {
            vec![r"\rule{0pt}{16pt}\rule{\linewidth}{0.3pt}"; count].join("\n\n")
        }
    }
}

fn environment(name: &str, options: &str, body: &str) -> String {
    format!("\\begin{{{name}}}{options}\n{body}\n\\end{{{name}}}")
}

fn typewritten(text: &str) -> String {
    format!("\\texttt{{{}}}", escape(text))
}

/// `scale` is in thousandths.
fn picture(drawing: &Drawing<'_>, scale: usize) -> String {
    let (width, height) = drawing.size;
    let options = format!("[x=1pt, y=-1pt, scale=0.{scale:03}, transform shape, inner sep=0pt]");
    let bounds = format!("\\useasboundingbox (0,0) rectangle ({width},{height});");
    let commands = [bounds].into_iter().chain(drawing.shapes.iter().map(command));
    environment("tikzpicture", &options, &commands.map(|line| format!("  {line}")).join("\n"))
}

/// A colour that needs no `\definecolor`.
fn colour(hex: &str) -> String {
    let [red, green, blue] =
        [0, 2, 4].map(|at| u8::from_str_radix(&hex[at..at + 2], 16).unwrap_or(0));
    if hex == "FFFFFF" {
        "white".into()
    } else {
        format!("{{rgb,255:red,{red};green,{green};blue,{blue}}}")
    }
}

fn pen(mark: Mark) -> String {
    let Ink { stroke, weight, is_dashed, .. } = mark.into();
    let thickness = ["thin", "very thick", "ultra thick"][weight - 1];
    if mark == Mark::Plain {
        "draw".into()
    } else {
        format!("draw={}, {thickness}{}", colour(stroke), if is_dashed { ", dashed" } else { "" })
    }
}

/// Scales the standard 10 point font, which every installation has.
fn text((x, y): Point, size: usize, options: &str, content: &str) -> String {
    let tenths = size * 11 / 10;
    format!(
        "\\node[font=\\small, scale={}.{}{options}] at ({x},{y}) {{\\strut {}}};",
        tenths / 10,
        tenths % 10,
        escape(content)
    )
}

fn command(shape: &Shape<'_>) -> String {
    match *shape {
        Shape::Edge { ends: [(x1, y1), (x2, y2)], mark } => {
            format!("\\path[{}] ({x1},{y1}) -- ({x2},{y2});", pen(mark))
        }
        Shape::Bracket { ends: [(x1, y), (x2, _)], depth, mark } => {
            format!("\\path[{}] ({x1},{y}) -- ++(0,{depth}) -| ({x2},{y});", pen(mark))
        }
        Shape::Label { centre, text: ref content, mark } => {
            text(centre, NOTE_SIZE, &format!(", text={}", colour(Ink::from(mark).stroke)), content)
        }
        Shape::Line { start: (x, y), text } => {
            format!(
                "\\node[font=\\small, scale=1.5, anchor=west] at ({x},{y}) {{\\strut{}}};",
                typewritten(text).replace(' ', "~")
            )
        }
        Shape::Item { centre: (x, y), size: (width, height), is_round, node, .. } => {
            let outline = match is_round {
                true if width == height => "circle, ",
                true => "rounded corners=5pt, ",
                false => "",
            };
            let paint = format!("{}, fill={}", pen(node.mark), colour(Ink::from(node.mark).fill));
            let lines = node.lines(y).map(|(line, y, size)| text((x, y), size, "", line));
            format!(
                "\\node[{outline}{paint}, minimum width={width}pt, minimum height={height}pt] at ({x},{y}) {{}}; {}",
                lines.format(" ")
            )
        }
    }
}

/// Latin letters that the default font encoding cannot set.
const UNSETTABLE: &str = "ÐðÞþĄąĘęĮįŲųĐđŊŋĦħĸĿŀŉŦŧſ";

/// Text that pdflatex sets as it is. What its fonts lack is written as a code point.
pub fn escape(text: &str) -> String {
    let mut tex = String::new();
    for c in text.chars() {
        let _ = match c {
            '&' | '%' | '#' | '_' => write!(tex, "\\{c}"),
            // Only the typewriter font has these in their ASCII places.
            '\\' | '{' | '}' | '^' | '~' | '$' | '"' | '<' | '>' | '|' => {
                write!(tex, "\\texttt{{\\char{}}}", u32::from(c))
            }
            '`' => write!(tex, "\\texttt{{\\char18}}"),
            // Braces stop `--` becoming a dash, and `[` being read as an option.
            '-' | '[' | ']' => write!(tex, "{{{c}}}"),
            '«' => write!(tex, "$\\langle$"),
            '»' | '›' => write!(tex, "$\\rangle$"),
            '✓' => write!(tex, "$\\surd$"),
            '✗' | '×' => write!(tex, "$\\times$"),
            '÷' => write!(tex, "$\\div$"),
            '·' => write!(tex, "$\\cdot$"),
            '−' => write!(tex, "$-$"),
            '≤' => write!(tex, "$\\le$"),
            '≥' => write!(tex, "$\\ge$"),
            '←' => write!(tex, "$\\gets$"),
            '→' => write!(tex, "$\\to$"),
            '…' => write!(tex, "\\dots{{}}"),
            ' '..='~' | 'À'..='ſ' | '‘' | '’' | '“' | '”' | '–' | '—'
                if !UNSETTABLE.contains(c) =>
            {
                write!(tex, "{c}")
            }
            _ => write!(tex, "{{\\scriptsize(U+{:04X})}}\\allowbreak{{}}", u32::from(c)),
        };
    }
    tex
}
