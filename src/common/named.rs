//! Choices that users make by name, in any letter case and with or without hyphens.

use compact_str::CompactString;
use strum::VariantArray;

/// An enum whose variants users select by typing their names.
pub trait Named: Copy + Into<&'static str> {
    fn name(self) -> &'static str {
        self.into()
    }

    fn names() -> impl Iterator<Item = &'static str>
    where
        Self: VariantArray,
    {
        Self::VARIANTS.iter().map(|choice| choice.name())
    }

    fn named(name: &str) -> Option<Self>
    where
        Self: VariantArray,
    {
        Self::VARIANTS.iter().copied().find(|choice| same_word(choice.name(), name))
    }
}

impl<T: Copy + Into<&'static str>> Named for T {}

/// The word in lower case without hyphens or underscores, so that `extract-max` matches `extractMax`.
pub fn letters(word: &str) -> CompactString {
    let mut letters = CompactString::new(word);
    if word.bytes().any(is_joint) {
        letters = word.split(['-', '_']).collect();
    }
    letters.make_ascii_lowercase();
    letters
}

pub fn same_word(a: &str, b: &str) -> bool {
    let [a, b] = [a, b].map(|word| {
        word.bytes().filter(|&byte| !is_joint(byte)).map(|byte| byte.to_ascii_lowercase())
    });
    a.eq(b)
}

fn is_joint(byte: u8) -> bool {
    byte == b'-' || byte == b'_'
}

/// The candidate that `word` is most likely a typo for.
pub fn nearest<'a>(word: &str, candidates: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    let allowed = match word.chars().count() {
        0..=1 | 25.. => return None,
        2..=5 => 1,
        _ => 2,
    };
    let word = word.to_lowercase();
    candidates
        .into_iter()
        .map(|candidate| (strsim::osa_distance(&word, &candidate.to_lowercase()), candidate))
        .filter(|&(distance, _)| distance <= allowed)
        .min_by_key(|&(distance, _)| distance)
        .map(|(_, candidate)| candidate)
}
