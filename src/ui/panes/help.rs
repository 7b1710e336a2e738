//! The text of help, made from the tables of keys and of commands.

use super::overlay::{Page, Row};
use crate::script::{self, Spec};
use crate::ui::keys::BINDINGS;

pub fn everything() -> Page {
    let described = BINDINGS.iter().filter(|binding| !binding.name.is_empty());
    let mut rows = vec![Row::Heading("Keys".into())];
    rows.extend(described.map(|binding| Row::Entry(binding.name.into(), binding.summary.into())));
    for (heading, specs) in script::groups() {
        rows.extend([Row::Text(String::new()), Row::Heading(heading.into())]);
        rows.extend(specs.iter().map(|spec| Row::Entry(spec.synopsis(), spec.summary.into())));
    }
    rows.extend([String::new(), "help COMMAND says more about one.".into()].map(Row::Text));
    Page::new("Help", rows)
}

pub fn command(spec: &Spec) -> Page {
    let mut rows = vec![Row::Heading(spec.synopsis()), Row::Text(format!("It {}.", spec.summary))];
    let synonyms = if spec.synonyms.is_empty() {
        String::new()
    } else {
        format!("Also: {}.", spec.synonyms.join(", "))
    };
    for text in [spec.details.into(), synonyms].into_iter().filter(|text| !text.is_empty()) {
        rows.extend([Row::Text(String::new()), Row::Text(text)]);
    }
    Page::new(&format!("Help: {}", spec.name), rows)
}
