//! Telling a source file's language from its extension.

use std::path::Path;

use super::subject::{Graded, Ungradable};
use crate::common::files::ending;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum ClassLanguage {
    Python,
    Java,
}

/// Languages that courses teach and heapstep cannot load, with their endings.
const OTHERS: [(&str, &str); 12] = [
    ("C or C++", "c h cpp cc cxx hpp"),
    ("C#", "cs"),
    ("Go", "go"),
    ("Haskell", "hs"),
    ("JavaScript", "js mjs"),
    ("Kotlin", "kt"),
    ("OCaml", "ml"),
    ("Ruby", "rb"),
    ("Rust", "rs"),
    ("Scala", "scala"),
    ("Swift", "swift"),
    ("TypeScript", "ts"),
];
const NOTEBOOK: &str = "ipynb";

impl ClassLanguage {
    /// The language of a `.py` or `.java` file. For any other file, the error says how to get it graded.
    pub fn of(path: &Path) -> Graded<Self> {
        let advice =
            "wrap it in a program as the manual shows, and use `heapstep grade -- PROGRAM`";
        Err(Ungradable(match (ending(path).as_str(), other(path)) {
            ("py", _) => return Ok(Self::Python),
            ("java", _) => return Ok(Self::Java),
            (NOTEBOOK, _) => "heapstep cannot load a notebook; export it as a .py file".into(),
            (_, Some(name)) => {
                format!("heapstep cannot load {name}, only Python and Java; {advice}")
            }
            (_, None) => {
                format!("expected a .py or a .java file; for any other language, {advice}")
            }
        }))
    }
}

fn other(path: &Path) -> Option<&'static str> {
    let is_it = |(_, endings): &(&str, &str)| endings.split(' ').any(|known| known == ending(path));
    OTHERS.into_iter().find(is_it).map(|(name, _)| name)
}

/// Whether the file is a notebook, or source code in a language that heapstep cannot load.
pub fn is_foreign(path: &Path) -> bool {
    other(path).is_some() || ending(path) == NOTEBOOK
}
