//! Renders a lesson's text (messages, dialogs and the script pane) as HTML.

use maud::{Markup, html};

use super::outline::{ScriptLine, script_lines};
use crate::common::sentence::{Sentence, Span};
use crate::course::export::to_copy;
use crate::engine::recent_lines;
use crate::lesson::keys::BINDINGS;
use crate::lesson::{Chapter, Lesson, Page, PageRow};

/// How many of the latest lines of output are shown under the script pane.
const OUTPUT_LINES: usize = 200;

/// A sentence as HTML. Keyboard hints get class `keys`, which the CSS hides on touch devices.
pub fn sentence(sentence: &Sentence) -> Markup {
    html! {
        @for span in sentence.spans() {
            @match span {
                Span::Command(text) => code { (text) }
                Span::Keys(text) => span.keys { (text) }
                Span::Words(_) | Span::Key(_) | Span::Slot(_) | Span::Sign { .. } => (span.to_string()),
            }
        }
    }
}

pub fn page(page: &Page) -> Markup {
    html! { h2 #dialog-title { (page.title) } (rows(&page.rows)) }
}

fn rows(all: &[PageRow]) -> Markup {
    html! {
        @for row in all {
            @match row {
                PageRow::Heading(text) => h3 { (text) }
                PageRow::Entry(name, what) if name.is_empty() => p.detail { (what) }
                PageRow::Entry(name, what) => p.entry { code { (name) } " " span { (what) } }
                PageRow::Link(line, what) => button.entry type="button" data-run=(line) {
                    code { (line) } " " span { (what) }
                }
                // Touch devices hide class `keys`. The full key table omits it, or its dialog would be empty.
                PageRow::Keys(count) => div.keys[*count < BINDINGS.len()] { (rows(&PageRow::keys(*count, true))) }
                PageRow::Text(text) => p { (sentence(text)) }
                PageRow::Verbatim(text) => @if !text.is_empty() { pre { (text) } }
                PageRow::ToCopy(word) => (to_copy(word)),
                PageRow::Chapter(Chapter { number, topic, is_current, .. }) => {
                    button.entry.topic.title[topic.is_title] type="button" data-run={ "goto " (number) }
                        autofocus[*is_current] aria-current=[is_current.then_some("true")] {
                        span { (number) } " " span { (topic.text) }
                    }
                }
                PageRow::Sample(sample) => button.entry type="button" data-sample=(sample.name) {
                    code { (sample.name) } " " span { (sample.summary()) }
                }
            }
        }
    }
}

/// The script pane. Only the running line is a tab stop; the arrow keys move to the other lines.
pub fn script(lesson: &Lesson) -> Markup {
    let lines = script_lines(lesson);
    let is_editable = |line: &ScriptLine| line.number.is_some() && line.text.is_some();
    let stop = lines.iter().position(|line| line.is_running && is_editable(line));
    let stop = stop.or_else(|| lines.iter().position(is_editable));
    let output = recent_lines(lesson.timeline().output(), OUTPUT_LINES);
    html! {
        @for (nth, line) in lines.iter().enumerate() {
            div.line aria-current=[line.is_running.then_some("step")] {
                span aria-hidden="true" { @if let Some(number) = line.number { (number) } }
                @if let (Some(number), Some(text)) = (line.number, &line.text) {
                    div contenteditable="plaintext-only" role="textbox" spellcheck="false" autocapitalize="off" data-line=(number)
                        aria-label={ "Line " (number) } tabindex=(if stop == Some(nth) { 0 } else { -1 }) { (text) }
                } @else {
                    div { (line.text.as_deref().unwrap_or("…")) }
                }
            }
        }
        @if !output.is_empty() { h3 { "Output" } pre { (output.join("\n")) } }
    }
}
