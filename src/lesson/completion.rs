//! Tab completion and usage hints for the prompt, taken from the table of commands.

use itertools::Itertools;

use super::Host;
use crate::common::cells::printable;
use crate::common::named::Named;
use crate::heap::Kind;
use crate::heap::array::Library;
use crate::script::{self, HelpTopic, Spec, Takes, samples, typed_spec_of};

/// The line with its last word extended to the candidates' common prefix, and those candidates.
pub fn complete(line: &str, host: &dyn Host) -> (String, Vec<String>) {
    let (before, word) = split(line);
    let mut candidates = candidates(before, word);
    if takes_a_file(before) {
        candidates.extend(files(word, host));
    }
    let completed = match &candidates[..] {
        [] => word.into(),
        [only] if only.ends_with('/') => only.clone(),
        [only] => format!("{only} "),
        [first, others @ ..] => {
            let is_shared =
                |&end: &usize| others.iter().all(|other| other.starts_with(&first[..end]));
            let shared =
                first.char_indices().map(|(at, c)| at + c.len_utf8()).take_while(is_shared).last();
            shared.filter(|&end| end >= word.len()).map_or(word, |end| &first[..end]).into()
        }
    };
    (format!("{before}{completed}"), candidates)
}

/// Completions for the word being typed, as pairs of the word and the whole line with that word filled in.
#[cfg(any(test, target_family = "wasm"))]
pub fn suggestions(line: &str) -> impl Iterator<Item = (String, String)> {
    let (before, word) = split(line);
    let words =
        candidates(before, word).into_iter().filter(move |next| !line.is_empty() && next != word);
    words.map(move |word| (word.clone(), format!("{before}{word} ")))
}

/// The usage and summary of the command being typed, or the names of the commands that start with the text.
pub fn hint(line: &str) -> Option<String> {
    let explain = |spec: &Spec| format!("{}   {}", spec.synopsis(), spec.summary);
    if let Some(spec) = typed_spec_of(line) {
        return Some(explain(spec));
    }
    match &candidates("", line.trim_start())[..] {
        _ if line.trim().is_empty() => None,
        [] => None,
        [only] => script::typed_spec(only).map(explain),
        several => Some(several.join("  ")),
    }
}

fn takes_a_file(before: &str) -> bool {
    typed_spec_of(before)
        .is_some_and(|spec| matches!(spec.takes, Takes::File | Takes::FileOrSample))
}

/// Splits the line before the word being typed. A file name counts as one word, even with spaces.
fn split(line: &str) -> (&str, &str) {
    let indent = line.len() - line.trim_start().len();
    let space = if takes_a_file(line) {
        line[indent..].find(' ').map(|at| at + indent)
    } else {
        line.rfind(' ')
    };
    line.split_at(space.map_or(0, |at| at + 1))
}

fn candidates(before: &str, word: &str) -> Vec<String> {
    let matching = |words: Vec<&str>| {
        let starts = |candidate: &&str| {
            candidate.get(..word.len()).is_some_and(|start| start.eq_ignore_ascii_case(word))
        };
        words.into_iter().filter(starts).unique().map(String::from).collect_vec()
    };
    let commands = || {
        let names = matching(script::specs().map(|spec| spec.name).collect());
        if names.is_empty() {
            matching(script::specs().flat_map(Spec::spellings).collect())
        } else {
            names
        }
    };
    let Some(spec) = typed_spec_of(before) else {
        return if before.trim().is_empty() { commands() } else { Vec::new() };
    };
    match spec.takes {
        Takes::Command => [matching(HelpTopic::names().collect()), commands()].concat(),
        Takes::FileOrSample => matching(samples::all().map(|sample| sample.name).collect()),
        Takes::Settings if before.trim_end().ends_with("like") => {
            matching(Library::names().collect())
        }
        Takes::Settings => matching(Kind::names().chain(spec.words.iter().copied()).collect()),
        Takes::Other | Takes::Keys | Takes::Text | Takes::Nodes | Takes::File => {
            matching(spec.words.into())
        }
    }
}

fn files(typed: &str, host: &dyn Host) -> Vec<String> {
    let (folder, start) = typed.split_at(typed.rfind('/').map_or(0, |at| at + 1));
    let names = host.list(&host.expand(&format!("{folder}."))).into_iter();
    let is_wanted = |name: &String| {
        name.starts_with(start) && (!name.starts_with('.') || start.starts_with('.'))
    };
    names
        .map(|name| printable(&name))
        .filter(is_wanted)
        .map(|name| format!("{folder}{name}"))
        .sorted()
        .collect()
}
