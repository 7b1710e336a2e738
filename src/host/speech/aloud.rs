//! Sentences and pages as a screen reader can say them.

use crate::common::sentence::{Sentence, Span};
use crate::lesson::study::{Feedback, FeedbackKind};
use crate::lesson::{Chapter, Page, PageRow};

/// A sentence as text for speech: `@3` becomes `slot 3`, and a symbol such as `←` becomes a word.
pub fn aloud(sentence: &Sentence) -> String {
    let mut spoken = String::new();
    for span in sentence.spans() {
        match span {
            Span::Slot(index) => say_slot(&mut spoken, &index.to_string()),
            Span::Sign { spoken: words, .. } => spoken += words,
            Span::Words(_) | Span::Key(_) | Span::Command(_) | Span::Keys(_) => {
                spoken += &span.to_string();
            }
        }
    }
    spoken
}

/// A message as text for speech. "Error: " or "Wrong: " replaces the screen's colour and cross.
pub fn feedback_aloud(feedback: &Feedback) -> String {
    let verdict = match feedback.kind {
        FeedbackKind::Error => "Error: ",
        FeedbackKind::Wrong => "Wrong: ",
        _ => "",
    };
    format!("{verdict}{}", aloud(&feedback.in_full()))
}

/// A teacher's caption or title, for speech. `@3` is said as `slot 3`, except within backticks.
pub fn caption_aloud(caption: &str) -> String {
    let (mut spoken, mut is_quoted) = (String::new(), false);
    for (at, c) in caption.char_indices() {
        is_quoted ^= c == '`';
        let is_slot = c == '@' && caption[at + 1..].starts_with(|next: char| next.is_ascii_digit());
        match spoken.trim_end() {
            _ if c == '×' => spoken += "times",
            before if matches!(c, '·' | '›') => spoken = format!("{before},"),
            before if matches!(c, '✓' | '✗') => spoken = before.into(),
            _ if !is_slot || is_quoted || spoken.ends_with(char::is_alphanumeric) => spoken.push(c),
            before if before.ends_with("slot") || before.ends_with("slots") => {}
            _ => say_slot(&mut spoken, ""),
        }
    }
    without_boxes(spoken.trim_start())
}

fn say_slot(spoken: &mut String, index: &str) {
    let starts_sentence =
        spoken.trim_end().chars().next_back().is_none_or(|last| ".?".contains(last));
    spoken.extend([if starts_sentence { "Slot " } else { "slot " }, index]);
}

/// Blanks out box-drawing characters, which a screen reader would name one by one.
pub fn without_boxes(text: &str) -> String {
    text.replace(|c| ('\u{2500}'..='\u{259f}').contains(&c), " ").trim_end().into()
}

/// A page, such as the help, as lines for speech. The rows in `keys` replace the table of key bindings.
pub fn read_out(page: &Page, keys: &[PageRow]) -> Vec<String> {
    let rows = page
        .rows
        .iter()
        .flat_map(|row| if let PageRow::Keys(_) = row { keys } else { std::slice::from_ref(row) });
    let lines = rows.filter_map(|row| match row {
        PageRow::Heading(heading) => Some(format!("{heading}:")),
        PageRow::Entry(name, what) if name.is_empty() => Some(format!("{what}.")),
        PageRow::Entry(name, what) | PageRow::Link(name, what) => Some(format!("{name}: {what}.")),
        PageRow::Text(text) => Some(aloud(text)),
        // Skip lines with no letter or digit, such as the `^^^` under an error, which are useless in speech.
        PageRow::Verbatim(text) => {
            text.contains(char::is_alphanumeric).then(|| without_boxes(text))
        }
        PageRow::ToCopy(word) => Some(word.clone()),
        PageRow::Sample(sample) => Some(format!("{}: {}", sample.name, sample.summary())),
        PageRow::Chapter(Chapter { number, topic, .. }) => {
            Some(format!("{number}: {}", topic.text))
        }
        PageRow::Keys(_) => unreachable!("`keys` has taken its place"),
    });
    [format!("{}:", page.title)].into_iter().chain(lines).collect()
}
