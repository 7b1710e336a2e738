//! `.html`: every frame in one page. Its script shows one at a time; without the script, and in
//! print, they are a storyboard.

use itertools::Itertools;

use super::html::{self, escape};
use super::{Each, Format, Frame, Layout, Limits, svg};

pub const FORMAT: Format = Format {
    ending: "html",
    layout: Layout::Sequence(Each::Step, render),
    limits: Limits { frames: 1000, nodes: 127, steady: true },
    document: Some(html::render),
};

const SCRIPT: &str = include_str!("../../assets/page/slides.js");
/// Printed lines that a slide still shows.
const RECENT_OUTPUT: usize = 8;

fn render(title: &str, frames: &[Frame]) -> String {
    let mut output: Vec<&str> = Vec::new();
    let slides = frames.iter().map(|frame| {
        // A table of costs stands in for the picture, and is not repeated under it.
        output.extend(frame.printed.lines().filter(|_| !frame.figures.is_empty()));
        slide(frame, &output[output.len().saturating_sub(RECENT_OUTPUT)..])
    });
    let body = format!(
        "<nav aria-label=\"Steps\" hidden>\n<button id=\"back\" type=\"button\">Back</button>\n\
         <input id=\"slider\" type=\"range\" min=\"1\" max=\"{}\" value=\"1\" aria-label=\"Step\">\n\
         <button id=\"next\" type=\"button\">Next</button>\n</nav>\n\
         <p id=\"spoken\" role=\"status\"></p>\n<main>\n{}</main>\n<script>\n{SCRIPT}</script>\n",
        frames.len(),
        slides.format("")
    );
    html::page(title, "slides", &body)
}

fn slide(frame: &Frame, output: &[&str]) -> String {
    let step = frame.step;
    let link = format!("<a href=\"#step-{step}\">Step {step}</a>");
    let command = if frame.is_caption {
        String::new()
    } else {
        format!(" <code>{}</code>", escape(&frame.command))
    };
    let picture = if frame.figures.is_empty() {
        format!("<pre>{}</pre>", escape(&frame.printed))
    } else {
        svg::picture(&frame.figures)
    };
    let output = if output.is_empty() {
        String::new()
    } else {
        format!(
            "Output: {}",
            output.iter().map(|line| format!("<samp>{}</samp>", escape(line))).format(" ")
        )
    };
    format!(
        "<section id=\"step-{step}\">\n<h2>{link}{command}</h2>\n<p class=\"caption{}\">{}</p>\n<figure{}>{picture}</figure>\n\
         <p class=\"narration\">{}</p>\n<p class=\"sums\"><span>{}</span> <span>{}</span></p>\n<p class=\"output\">{output}</p>\n</section>\n",
        if frame.is_caption { " new" } else { "" },
        escape(&frame.caption),
        if frame.is_news || frame.figures.is_empty() { "" } else { " class=\"same\"" },
        escape(&frame.narration),
        escape(&frame.arithmetic),
        escape(&frame.counters),
    )
}
