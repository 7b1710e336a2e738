//! Text to show in place of the heap: help, a script's errors, or the list of samples.

use super::keys::BINDINGS;
use crate::samples::{SAMPLES, Sample};
use crate::script::{self, Spec, SyntaxErrors};

pub struct Page {
    pub title: String,
    pub rows: Vec<Row>,
}

#[derive(Clone)]
pub enum Row {
    Heading(String),
    Entry(String, String),
    Text(String),
    /// Not wrapped.
    Verbatim(String),
    /// A lesson that can be picked.
    Sample(&'static Sample),
}

impl Page {
    fn new(title: &str, rows: Vec<Row>) -> Self {
        Self { title: title.into(), rows }
    }

    pub fn samples() -> Self {
        Self::new("Samples", SAMPLES.iter().map(Row::Sample).collect())
    }

    pub fn errors(errors: &SyntaxErrors) -> Self {
        let mut rows = Vec::new();
        for error in errors.shown() {
            rows.push(Row::Text(error.heading()));
            rows.extend(error.snippet().lines().map(|line| Row::Verbatim(line.into())));
            rows.extend(error.help().map(|help| Row::Text(format!("= help: {help}"))));
            rows.push(Row::Text(String::new()));
        }
        match errors.overflow() {
            Some(overflow) => rows.push(Row::Text(overflow)),
            None => _ = rows.pop(),
        }
        Self::new("The script has errors, so nothing was run", rows)
    }

    /// Made from the tables of keys and of commands.
    pub fn help() -> Self {
        let described = BINDINGS.iter().filter(|binding| !binding.name.is_empty());
        let mut rows = vec![Row::Heading("Keys".into())];
        rows.extend(
            described.map(|binding| Row::Entry(binding.name.into(), binding.summary.into())),
        );
        for (heading, specs) in script::groups() {
            rows.extend([Row::Text(String::new()), Row::Heading(heading.into())]);
            rows.extend(specs.iter().map(|spec| Row::Entry(spec.synopsis(), spec.summary.into())));
        }
        rows.extend([String::new(), "help COMMAND says more about one.".into()].map(Row::Text));
        Self::new("Help", rows)
    }

    pub fn command(spec: &Spec) -> Self {
        let mut rows =
            vec![Row::Heading(spec.synopsis()), Row::Text(format!("It {}.", spec.summary))];
        let synonyms = if spec.synonyms.is_empty() {
            String::new()
        } else {
            format!("Also: {}.", spec.synonyms.join(", "))
        };
        for text in [spec.details.into(), synonyms].into_iter().filter(|text| !text.is_empty()) {
            rows.extend([Row::Text(String::new()), Row::Text(text)]);
        }
        Self::new(&format!("Help: {}", spec.name), rows)
    }
}
