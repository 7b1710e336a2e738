//! `.html`: every frame in one page. Its JavaScript shows one frame at a time and takes answers. Without
//! JavaScript, and in print, all the frames are shown in order.

use itertools::Itertools;
use maud::{Markup, PreEscaped, html};

use super::frame::{Frame, Limits};
use super::{FileLayout, Format, frames, html, slide};
use crate::common::text::counted;
use crate::lesson::study::hand_in;
use crate::lesson::study::questionnaire::Questionnaire;
use crate::script::Pace;

pub const FORMAT: Format = Format {
    ending: "html",
    layout: FileLayout::Sequence(Pace::Step, render),
    limits: Limits { frames: 1000, nodes: 127, steady: true, widths: slide::WIDTHS },
    document: Some(html::render),
};

/// The JavaScript embedded in an exported page. heapstep's own web page uses all but the last of these too.
const SCRIPTS: [&str; 7] = [
    include_str!("../../../assets/page/fit.js"),
    include_str!("../../../assets/page/motion.js"),
    include_str!("../../../assets/page/site.js"),
    include_str!("../../../assets/page/storage.js"),
    include_str!("../../../assets/page/player.js"),
    include_str!("../../../assets/page/copy.js"),
    include_str!("../../../assets/page/recorded.js"),
];

fn render(title: &str, frames: &[Frame]) -> String {
    let last = frames.last().map_or(0, |frame| frame.step);
    let topics = frames.iter().filter_map(|frame| Some((frame.step, frame.topic.as_ref()?)));
    let topics: Vec<_> = topics.collect();
    let questions = frames.first().and_then(|frame| frame.questionnaire.as_ref());
    let frames = frames::slides(frames);
    let befores = [None].into_iter().chain(frames.iter().copied().map(Some));
    let body = html! {
        header {
            h1 { (title) }
            @if topics.len() > 1 { button #topics type="button" aria-haspopup="dialog" { "Contents" } }
            @if questions.is_some() { button #hand-in type="button" aria-haspopup="dialog" { "Hand in" } }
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
        @if let Some(questions) = questions { (handing_in(questions)) }
        script { (PreEscaped("\n\"use strict\";\n")) @for script in SCRIPTS { (PreEscaped(script)) } }
    };
    html::page(title, "slides", &body)
}

/// The "Hand in" dialog. `recorded.js` fills in the number of answers and the string that encodes them.
fn handing_in(questions: &Questionnaire) -> Markup {
    let (opening, keys) = (hand_in::opening(questions.number()), questions.keys.iter().join(" "));
    html! {
        dialog #handed aria-labelledby="handed-title" data-opening=(opening) data-keys=(keys) {
            button.close type="button" { "Close" }
            h2 #handed-title { "Hand in" }
            p { "You have answered " span #answered {} " of " (counted(questions.keys.len(), "question")) ". " (hand_in::ADVICE) }
            (to_copy(""))
            @if !questions.unseeded.is_empty() { p { (hand_in::UNSEEDED) } }
        }
    }
}

/// A read-only text box with a Copy button, which `copy.js` handles.
pub fn to_copy(word: &str) -> Markup {
    html! {
        div.to-copy {
            textarea readonly rows="3" aria-label="Your code" { (word) }
            p { button.primary type="button" { "Copy" } " " span role="status" {} }
        }
    }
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
