//! The pages of `help`, which are made from the tables of keys and of commands.

use strum::VariantArray;

use super::page::{Page, PageRow};
use crate::common::named::{Named, nearest};
use crate::common::sentence::{quoted, sentence};
use crate::script::{self, HelpTopic, Result, ScriptError, Spec};

/// What the first page of help lists: these commands, and the first `FIRST_KEYS` key bindings.
const FIRST_COMMANDS: [&str; 9] =
    ["insert", "pop", "build", "sort", "load", "clear", "undo", "samples", "quit"];
const FIRST_KEYS: usize = 3;

fn entry(spec: &Spec) -> PageRow {
    PageRow::Entry(spec.synopsis(), spec.summary.into())
}

fn pointer_to_commands() -> PageRow {
    PageRow::Text("help COMMAND says more about one.".into())
}

impl Page {
    pub fn help() -> Self {
        let link = |topic: &HelpTopic| {
            PageRow::Link(format!("help {}", topic.name()), topic.summary().into())
        };
        let mut rows = vec![PageRow::Heading("Start with these".into())];
        rows.extend(FIRST_COMMANDS.into_iter().filter_map(script::typed_spec).map(entry));
        rows.extend([PageRow::BLANK, PageRow::Keys(FIRST_KEYS), PageRow::BLANK]);
        rows.push(PageRow::Heading("Topics".into()));
        rows.extend(HelpTopic::VARIANTS.iter().map(link));
        rows.extend([PageRow::BLANK, pointer_to_commands()]);
        Self::new("Help", rows)
    }

    /// The help page for `word`: a topic, a command, a command's argument, or a misspelt topic or command.
    pub fn help_on(word: &str) -> Result<Self> {
        if word.is_empty() {
            return Ok(Self::help());
        }
        let topic = |name: &str| HelpTopic::named(name).map(Self::of_topic);
        let command = |name: &str| script::typed_spec(name).map(Self::of_command);
        let with_argument = script::specs().find(|spec| spec.words.contains(&word));
        (topic(word).or_else(|| command(word)))
            .or_else(|| with_argument.map(Self::of_command))
            .or_else(|| command(script::suggestion(word)?))
            .or_else(|| topic(nearest(word, HelpTopic::names())?))
            .ok_or_else(|| {
                ScriptError::new(format!("there is no topic or command {}", quoted(word)))
                    .help("`help` lists the topics")
            })
    }

    fn of_topic(topic: HelpTopic) -> Self {
        let mut rows = Vec::new();
        for (heading, specs) in script::groups_under(topic) {
            rows.push(PageRow::Heading(heading.into()));
            rows.extend(specs.iter().map(entry));
            rows.push(PageRow::BLANK);
        }
        let is_keys = topic == HelpTopic::Keys;
        rows.push(if is_keys { PageRow::Keys(usize::MAX) } else { pointer_to_commands() });
        Self::new(&format!("Help: {}", topic.name()), rows)
    }

    fn of_command(spec: &Spec) -> Self {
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
        Self::new(&format!("Help: {}", spec.name), rows)
    }
}
