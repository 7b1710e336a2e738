//! The lessons built into the binary, and finding a script by name.

use std::path::{Path, PathBuf};

use crate::script::{Source, quoted};
use crate::text::{nearest, printable};

pub struct Sample {
    pub name: &'static str,
    pub text: &'static str,
}

macro_rules! samples {
    ($($name:literal),* $(,)?) => {
        &[$(Sample { name: $name, text: include_str!(concat!("../assets/samples/", $name, ".heap")) }),*]
    };
}

/// In the order of a course.
pub const SAMPLES: &[Sample] = samples![
    "tour",
    "array-as-tree",
    "sift-up",
    "sift-down",
    "build",
    "heapsort",
    "not-sorted",
    "ties",
    "delete",
    "ternary",
    "messages",
    "students",
    "homework",
    "predict",
    "your-turn",
    "mistakes",
    "compare",
    "libraries",
    "top-k",
    "merge-lists",
    "dijkstra",
];

impl Sample {
    pub fn named(name: &str) -> Result<&'static Self, String> {
        let stem = name.strip_suffix(".heap").unwrap_or(name);
        SAMPLES.iter().find(|sample| sample.name.eq_ignore_ascii_case(stem)).ok_or_else(|| {
            let hint = match nearest(stem, SAMPLES.iter().map(|sample| sample.name)) {
                Some(name) => format!("did you mean `{name}`?"),
                None => "`samples` lists them".into(),
            };
            format!("there is no sample {}; {hint}", quoted(&printable(name)))
        })
    }

    /// The comment on its first line.
    pub fn summary(&self) -> &'static str {
        self.text.lines().next().unwrap_or_default().trim_start_matches("# ")
    }

    pub fn source(&self) -> Source {
        Source::new(&format!("{}.heap", self.name), self.text)
    }
}

/// Reads the file of this name, or else the sample. A folder called `build` does not hide a lesson.
pub fn find(name: &Path) -> Result<Source, String> {
    let mut with_ending = name.as_os_str().to_owned();
    with_ending.push(".heap");
    let with_ending = PathBuf::from(with_ending);
    match Sample::named(&name.to_string_lossy()) {
        Ok(sample) if !name.is_file() && !with_ending.is_file() => Ok(sample.source()),
        _ if !name.is_file() && with_ending.is_file() => Source::from_file(&with_ending),
        Err(reason) if matches!(name.try_exists(), Ok(false)) && name.components().count() == 1 => {
            Err(reason.replacen("no sample", "no file or sample", 1))
        }
        _ => Source::from_file(name),
    }
}
