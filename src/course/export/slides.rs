//! `.html`: every frame in one page. Its script shows one at a time, and takes answers; without the
//! script, and in print, they are a storyboard.

use maud::{Markup, PreEscaped, html};

use super::frame::{Frame, Limits};
use super::{FileLayout, Format, frames, html, slide};
use crate::script::Pace;

pub const FORMAT: Format = Format {
    ending: "html",
    layout: FileLayout::Sequence(Pace::Step, render),
    limits: Limits { frames: 1000, nodes: 127, steady: true, widths: slide::WIDTHS },
    document: Some(html::render),
};

/// All but the last are the live page's too.
const SCRIPTS: [&str; 6] = [
    include_str!("../../../assets/page/fit.js"),
    include_str!("../../../assets/page/motion.js"),
    include_str!("../../../assets/page/site.js"),
    include_str!("../../../assets/page/storage.js"),
    include_str!("../../../assets/page/player.js"),
    include_str!("../../../assets/page/recorded.js"),
];

fn render(title: &str, frames: &[Frame]) -> String {
    let last = frames.last().map_or(0, |frame| frame.step);
    let topics = frames.iter().filter_map(|frame| Some((frame.step, frame.topic.as_ref()?)));
    let topics: Vec<_> = topics.collect();
    let frames = frames::only(frames, Frame::is_worth_a_slide);
    let befores = [None].into_iter().chain(frames.iter().copied().map(Some));
    let body = html! {
        header {
            h1 { (title) }
            @if topics.len() > 1 { button #topics type="button" aria-haspopup="dialog" { "Contents" } }
        }
        main {
            p #unscripted { "To step through this lesson and answer its questions, download the file or open it in a new tab." }
            @for (frame, before) in frames.iter().zip(befores) { (linked(frame, before, last)) "\n" }
        }
        dialog aria-labelledby="dialog-title" {
            button #close type="button" { "Close" }
            h2 #dialog-title { "Contents" }
            @for (number, (step, topic)) in (1..).zip(topics) {
                button.entry.topic.title[topic.is_title] type="button" data-step=(step) {
                    span { (number) } " " span { (topic.text) }
                }
            }
        }
        script { (PreEscaped("\n\"use strict\";\n")) @for script in SCRIPTS { (PreEscaped(script)) } }
    };
    html::page(title, "slides", &body)
}

fn linked(frame: &Frame, before: Option<&Frame>, last: usize) -> Markup {
    let step = frame.step;
    let (id, place) = match frame.moves {
        Some(moves @ 1..) => (format!("step-{step}-{moves}"), format!(", move {moves}")),
        _ => (format!("step-{step}"), String::new()),
    };
    let heading = html! { a href={ "#" (id) } { "step " (step) " of " (last) (place) } };
    slide::slide(frame, before, Some(&id), &heading)
}
