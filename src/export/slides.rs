//! `.html`: every frame in one page. Its script shows one at a time; without the script, and in
//! print, they are a storyboard.

use itertools::Itertools;

use super::html::{self, escape};
use super::{Format, Frame, Layout, Limits, svg};
use crate::script::Pace;

pub const FORMAT: Format = Format {
    ending: "html",
    layout: Layout::Sequence(Pace::Step, render),
    limits: Limits { frames: 1000, nodes: 127, steady: true },
    document: Some(html::render),
};

const SCRIPT: &str = include_str!("../../assets/page/slides.js");

fn render(title: &str, frames: &[Frame]) -> String {
    let (count, slides) = (frames.len(), frames.iter().map(slide).format(""));
    let body = format!(
        r#"<nav aria-label="Steps" hidden>
<button id="back" type="button">Back</button>
<input id="slider" type="range" min="1" max="{count}" value="1" aria-label="Step">
<button id="next" type="button">Next</button>
</nav>
<p id="spoken" role="status"></p>
<main>
{slides}</main>
<script>
{SCRIPT}</script>
"#
    );
    html::page(title, "slides", &body)
}

fn slide(frame: &Frame) -> String {
    // A table of costs stands in for the picture, and is not repeated under it.
    let output = if frame.figures.is_empty() { &[][..] } else { &frame.recent_output };
    let step = frame.step;
    let link = format!("<a href=\"#step-{step}\">Step {step}</a>");
    let command = if frame.is_caption {
        String::new()
    } else {
        format!(" <code>{}</code>", escape(&frame.command))
    };
    let picture = if frame.figures.is_empty() {
        html::preformatted(&frame.text)
    } else {
        svg::picture(&frame.figures, "")
    };
    let note = if frame.note.is_empty() {
        String::new()
    } else {
        format!("<aside>{}</aside>", html::preformatted(&frame.note))
    };
    let output = if output.is_empty() {
        String::new()
    } else {
        format!(
            "Output: {}",
            output.iter().map(|line| format!("<samp>{}</samp>", escape(line))).format(" ")
        )
    };
    let [caption, narration, arithmetic, counters] =
        [&frame.caption, &frame.narration, &frame.arithmetic, &frame.counters]
            .map(|text| escape(text));
    // Print leaves out a caption or a picture that the slide before has shown.
    let caption_class = if frame.is_caption { "caption" } else { "caption same" };
    let is_news =
        frame.is_news || frame.is_text || (frame.figures.is_empty() && !frame.printed.is_empty());
    let figure_class = if is_news { "" } else { "same" };
    format!(
        r#"<section id="step-{step}">
<h2>{link}{command}</h2>
<p class="{caption_class}">{caption}</p>
<figure class="{figure_class}">{picture}{note}</figure>
<p class="narration">{narration}</p>
<p class="sums"><span>{arithmetic}</span> <span>{counters}</span></p>
<p class="output">{output}</p>
</section>
"#
    )
}
