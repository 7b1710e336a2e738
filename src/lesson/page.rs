//! Text to show in place of the heap: help, a script's errors, or the list of samples.

use super::keys::BINDINGS;
use crate::common::sentence::{Sentence, Span, quoted, sentence};
use crate::scene::application::plain;
use crate::scene::{Scene, Topic, description};
use crate::script::samples::{GROUPS, Sample};
use crate::script::{self, Result, ScriptError, SyntaxErrors};

pub struct Page {
    pub title: String,
    pub rows: Vec<PageRow>,
}

#[derive(Clone)]
pub enum PageRow {
    Heading(String),
    Entry(String, String),
    /// The table of keys under its heading, for which a host without keys has something else.
    Keys,
    Text(Sentence),
    /// Not wrapped.
    Verbatim(String),
    /// A lesson that can be picked.
    Sample(&'static Sample),
    /// A part of the lesson that can be picked.
    Chapter(Chapter),
}

/// One row of the contents.
#[derive(Clone)]
pub struct Chapter {
    /// Counts from 1.
    pub number: usize,
    pub topic: Topic,
    /// Whether the step on view comes under it.
    pub is_current: bool,
    /// Counts the timeline's lines from 1. One that a detour has set aside is past their end.
    pub(super) line: usize,
}

impl PageRow {
    const BLANK: Self = Self::Verbatim(String::new());

    /// What [`Self::Keys`] stands for.
    pub fn keys(in_browser: bool) -> Vec<Self> {
        let entries = BINDINGS.iter().filter_map(|binding| {
            Some(Self::Entry(binding.name(in_browser)?.into(), binding.summary.into()))
        });
        [Self::Heading("Keys".into())].into_iter().chain(entries).collect()
    }
}

impl Page {
    fn new(title: &str, rows: Vec<PageRow>) -> Self {
        Self { title: title.into(), rows }
    }

    pub fn samples() -> Self {
        let group = |&(heading, samples): &(&str, &'static [Sample])| {
            [PageRow::Heading(heading.into())]
                .into_iter()
                .chain(samples.iter().map(PageRow::Sample))
        };
        Self::new("Samples", GROUPS.iter().flat_map(group).collect())
    }

    /// The heaps on view, in words.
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

    /// Made from the tables of keys and of commands.
    pub fn help() -> Self {
        let mut rows = Vec::new();
        for (nth, (heading, specs)) in script::groups().enumerate() {
            rows.push(PageRow::Heading(heading.into()));
            rows.extend(
                specs.iter().map(|spec| PageRow::Entry(spec.synopsis(), spec.summary.into())),
            );
            rows.push(PageRow::BLANK);
            // A beginner's first screen is the few commands that they need, and then the keys.
            if nth == 0 {
                rows.extend([PageRow::Keys, PageRow::BLANK]);
            }
        }
        rows.push(PageRow::Text("help COMMAND says more about one.".into()));
        Self::new("Help", rows)
    }

    /// Help on the command that the topic names, or is an argument of, or resembles.
    pub fn help_on(topic: &str) -> Result<Self> {
        if topic.is_empty() || topic == "keys" {
            return Ok(Self::help());
        }
        let with_argument = || script::specs().find(|spec| spec.words.contains(&topic));
        let resembled = || script::typed_spec(script::suggestion(topic)?);
        let Some(spec) = script::typed_spec(topic).or_else(with_argument).or_else(resembled) else {
            let error = ScriptError::new(format!("there is no command {}", quoted(topic)));
            return Err(error.help("`help` lists them"));
        };
        let mut rows = vec![
            PageRow::Heading(spec.synopsis()),
            PageRow::Text(sentence!("It {}.", spec.summary)),
        ];
        let synonyms = if spec.synonyms.is_empty() {
            String::new()
        } else {
            format!("Also: {}.", spec.synonyms.join(", "))
        };
        for text in [spec.details.into(), synonyms].into_iter().filter(|text| !text.is_empty()) {
            rows.extend([PageRow::BLANK, PageRow::Text(text.into())]);
        }
        Ok(Self::new(&format!("Help: {}", spec.name), rows))
    }
}
