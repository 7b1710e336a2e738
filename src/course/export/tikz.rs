//! A drawing as a picture that needs only `\usepackage{tikz}`.

use itertools::Itertools;

use super::colours::{PAPER, channels};
use super::drawing::{Drawing, Element, Ink};
use super::metrics::{Coordinates, Metrics, NOTE_SIZE};
use super::tex_text::{environment, escape, typewritten};
use crate::common::palette::Palette;
use crate::scene::Mark;

/// The drawing as a `tikzpicture`, scaled by `scale` / 1000.
pub fn picture(drawing: &Drawing<'_>, scale: usize) -> String {
    let (width, height) = drawing.size;
    let options = format!("[x=1pt, y=-1pt, scale=0.{scale:03}, transform shape, inner sep=0pt]");
    let bounds = format!("\\useasboundingbox (0,0) rectangle ({width},{height});");
    let commands =
        [bounds].into_iter().chain(drawing.all().map(|shape| command(shape, drawing.metrics)));
    environment("tikzpicture", &options, &commands.map(|line| format!("  {line}")).join("\n"))
}

/// A hex colour in xcolor's inline syntax, which needs no `\definecolor`.
fn colour(hex: &str) -> String {
    let [red, green, blue] = channels(hex, Palette::Light);
    if hex == PAPER {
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

/// A text node. It is sized by scaling the standard 10 point font, which every installation has.
fn text((x, y): Coordinates, size: usize, options: &str, content: &str) -> String {
    let tenths = size * 11 / 10;
    format!(
        "\\node[font=\\fontsize{{10}}{{12}}\\selectfont, scale={}.{}{options}] at ({x},{y}) {{\\strut {}}};",
        tenths / 10,
        tenths % 10,
        escape(content)
    )
}

fn command(shape: &Element<'_>, metrics: Metrics) -> String {
    match *shape {
        Element::Edge { ends: [(x1, y1), (x2, y2)], mark, .. } => {
            format!("\\path[{}] ({x1},{y1}) -- ({x2},{y2});", pen(mark))
        }
        Element::Bracket { ends: [(x1, y), (x2, _)], depth, mark } => {
            format!("\\path[{}] ({x1},{y}) -- ++(0,{depth}) -| ({x2},{y});", pen(mark))
        }
        Element::Label { centre, text: ref content, mark, .. } => {
            text(centre, NOTE_SIZE, &format!(", text={}", colour(Ink::from(mark).stroke)), content)
        }
        Element::Line { start: (x, y), text } => {
            format!(
                "\\node[font=\\fontsize{{10}}{{12}}\\selectfont, scale=1.{}, anchor=west] at ({x},{y}) {{\\strut{}}};",
                metrics.mono_size - 9,
                typewritten(text).replace(' ', "~")
            )
        }
        Element::Item { centre: (x, y), size: (width, height), is_round, node } => {
            let outline = match is_round {
                true if width == height => "circle, ",
                true => "rounded corners=5pt, ",
                false => "",
            };
            let paint = format!("{}, fill={}", pen(node.mark), colour(Ink::from(node.mark).fill));
            let lines =
                node.lines(y, metrics.key_size).map(|(line, y, size)| text((x, y), size, "", line));
            format!(
                "\\node[{outline}{paint}, minimum width={width}pt, minimum height={height}pt] at ({x},{y}) {{}}; {}",
                lines.format(" ")
            )
        }
    }
}
