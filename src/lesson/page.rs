//! Text to show in place of the heap: help, a script's errors, or the list of samples.

use super::keys::BINDINGS;
use crate::common::sentence::{Sentence, Span, sentence};
use crate::scene::application::plain;
use crate::scene::{Scene, Topic, description};
use crate::script::SyntaxErrors;
use crate::script::samples::{GROUPS, Sample};

pub struct Page {
    pub title: String,
    pub rows: Vec<PageRow>,
}

#[derive(Clone)]
pub enum PageRow {
    Heading(String),
    Entry(String, String),
    /// A command and its description. The browser shows the row as a button that runs the command.
    Link(String, String),
    /// A heading and this many rows of the key bindings. `--linear` lists its stepping words instead.
    Keys(usize),
    Text(Sentence),
    /// Text that is shown as it is, without line wrapping.
    Verbatim(String),
    /// One word, of any length, that the user is to copy.
    ToCopy(String),
    /// A built-in sample lesson, which the user can pick to open it.
    Sample(&'static Sample),
    /// An entry in the table of contents, which the user can pick to jump there.
    Chapter(Chapter),
}

/// One entry in a lesson's table of contents.
#[derive(Clone)]
pub struct Chapter {
    /// The entry's number in the table of contents, counted from 1.
    pub number: usize,
    pub topic: Topic,
    /// Whether the step on view is in this chapter.
    pub is_current: bool,
    /// The position, from 1, of the chapter's first command among all the lesson's commands, typed ones
    /// included.
    pub(super) line: usize,
}

impl PageRow {
    pub(super) const BLANK: Self = Self::Verbatim(String::new());

    /// The rows that [`Self::Keys`] expands to.
    pub fn keys(count: usize, in_browser: bool) -> Vec<Self> {
        let entries = BINDINGS.iter().filter_map(|binding| {
            Some(Self::Entry(binding.name(in_browser)?.into(), binding.summary.into()))
        });
        [Self::Heading("Keys".into())].into_iter().chain(entries.take(count)).collect()
    }
}

impl Page {
    pub(super) fn new(title: &str, rows: Vec<PageRow>) -> Self {
        Self { title: title.into(), rows }
    }

    pub fn samples() -> Self {
        let group = |&(heading, samples): &(&str, &'static [Sample])| {
            [PageRow::Heading(heading.into())]
                .into_iter()
                .chain(samples.iter().map(PageRow::Sample))
        };
        Self::new("Lessons", GROUPS.iter().flat_map(group).collect())
    }

    /// A page that describes the displayed heaps in words.
    pub fn description(scene: &Scene<'_>) -> Self {
        let sentences = scene.heaps().flat_map(|panel| description::of_heap(panel.heap));
        let mut rows: Vec<PageRow> = sentences.map(PageRow::Text).collect();
        let board = scene.board().map(|board| plain(&board.list)).unwrap_or_default();
        rows.extend(board.into_iter().map(|line| PageRow::Text(line.into())));
        rows.extend(
            rows.is_empty().then(|| PageRow::Text("No heap is on view at this step.".into())),
        );
        Self::new("The heap, level by level", rows)
    }

    pub fn errors(errors: &SyntaxErrors) -> Self {
        let mut rows = Vec::new();
        for error in errors.shown() {
            rows.push(PageRow::Text(error.heading()));
            rows.extend(error.snippet().lines().map(|line| PageRow::Verbatim(line.into())));
            rows.extend(error.help().map(|help| {
                PageRow::Text(sentence!("{}help: {}", Span::Sign { shown: "= ", spoken: "" }, help))
            }));
            rows.push(PageRow::BLANK);
        }
        match errors.overflow() {
            Some(overflow) => rows.push(PageRow::Text(overflow.into())),
            None => _ = rows.pop(),
        }
        Self::new("The script has errors, so nothing was run", rows)
    }
}
