//! Rendering a lesson's current step for the web page that runs heapstep in the browser.

use maud::{Markup, html};

use super::composition::{Composition, Lettering};
use super::frame::{Camera, Frame, Limits};
use super::panel::FramePanel;
use super::slide;
use crate::common::limits::LARGE_HEAP;
use crate::common::palette::Palette;
use crate::lesson::Lesson;
use crate::script::{Statement, View};

const LIMITS: Limits = Limits { frames: 1, nodes: LARGE_HEAP, steady: true, widths: slide::WIDTHS };

/// The lesson's current step as HTML. `heading` is the title that says which step it is.
pub fn slide_of(lesson: &Lesson, heading: &str) -> Markup {
    slide::slide(&frame(lesson), None, None, &html! { (heading) })
}

/// The lesson's current step as an SVG file.
pub fn picture_of(lesson: &Lesson) -> String {
    let frames = [frame(lesson)];
    Composition::of(&frames, Lettering::None, Palette::Light).widened().still(&frames[0])
}

fn frame(lesson: &Lesson) -> Frame {
    let (timeline, scene) = (lesson.timeline(), lesson.scene());
    if lesson.is_at_start() && !lesson.is_blank() {
        return Frame {
            panels: vec![FramePanel::Slide(lesson.title().unwrap_or("The start").into())],
            narration: format!("{}Next begins.", lesson.length_in_words()),
            ..Frame::default()
        };
    }
    let camera =
        Camera { limits: &LIMITS, parts: View::Both, pace: Some(lesson.pace()), is_live: true };
    let command = timeline.statement().map(Statement::first_line).unwrap_or_default().into();
    let start = Frame { command, ..Frame::default() };
    let frame = camera.of_scene(timeline, &scene, lesson.focus(), start);
    let mut frame = frame.expect("a live camera refuses no heap");
    if lesson.is_practising() || lesson.question().is_some() {
        frame.ask(lesson.question().as_ref());
    }
    if let Some(practice) = lesson.practice() {
        let (command, caption) = (practice.progress().title.clone(), lesson.caption());
        return Frame { command, caption, recent_output: Vec::new(), ..frame };
    }
    (frame.narration, frame.counters) = camera.words(timeline, &scene);
    if let Some(warning) = lesson.warning() {
        frame.arithmetic = format!("Warning: {}", warning.sentence());
    }
    frame
}
