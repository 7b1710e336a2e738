//! The files of code in `assets/listings/`.
//!
//! A file is a series of blocks, each headed by its `[name]`. Tags such as `@swap-up` tie lines to steps. A
//! `${placeholder}` stands for something that depends on the heap's order, base or arity.

use crate::heap::Kind;
use crate::script::{Language, ListedLine};

/// The pseudocode that all linked heaps share. A block of the same name in a heap's own file overrides it.
const SHARED: &str = include_str!("../../assets/listings/forest.txt");

/// The listing files for a language; a block in the first overrides one in the second. Only pseudocode has
/// files for every kind of heap.
pub fn files(language: Language, kind: Kind) -> [&'static str; 2] {
    match language {
        Language::Python => [include_str!("../../assets/listings/python.txt"), ""],
        Language::Java => [include_str!("../../assets/listings/java.txt"), ""],
        Language::Cpp => [include_str!("../../assets/listings/cpp.txt"), ""],
        Language::Clrs => [include_str!("../../assets/listings/clrs.txt"), ""],
        Language::Pseudo | Language::Off => [kind.descriptor().listing, SHARED],
    }
}

/// The lines of the block `name`, with each placeholder replaced by its `value`. Empty if no file has it.
pub fn block(files: [&str; 2], name: &str, value: impl Fn(&str) -> String) -> Vec<ListedLine> {
    let mut blocks = files.iter().flat_map(|file| file.split("\n\n"));
    let block =
        blocks.find_map(|block| block.strip_prefix('[')?.strip_prefix(name)?.strip_prefix("]\n"));
    let read = |template: &str| {
        let mut parts = template.split("${");
        let start = parts.next().unwrap_or_default().to_owned();
        let filled = parts
            .filter_map(|part| part.split_once('}'))
            .fold(start, |line, (name, rest)| line + &value(name) + rest);
        ListedLine::read(&filled).expect("known cues")
    };
    block.unwrap_or_default().lines().map(read).collect()
}
