//! Numbered files, one for each frame.

use std::path::{Path, PathBuf};

use itertools::Itertools;

use crate::common::cells::{digits, printable};
use crate::common::files::Files;
use crate::common::text::counted;

/// A warning about numbered files from an earlier export to this name that `files` does not overwrite, if any.
pub fn leftovers(
    files: &Files,
    series: &Path,
    list: impl Fn(&Path) -> Vec<String>,
) -> Option<String> {
    let folder = series.parent().filter(|folder| !folder.as_os_str().is_empty());
    let (stem, ending) = (series.file_stem()?.to_str()?, series.extension()?.to_str()?);
    let number = |name: &str| {
        name.strip_prefix(stem)?
            .strip_prefix('-')?
            .strip_suffix(ending)?
            .strip_suffix('.')?
            .parse::<usize>()
            .ok()
    };
    let is_written = |name: &str| files.paths().any(|path| path.ends_with(name));
    files.paths().find(|&path| path != series)?;
    let names = list(folder.unwrap_or(Path::new("."))).into_iter().filter(|name| !is_written(name));
    let stale =
        names.filter_map(|name| Some((number(&name)?, printable(&name)))).sorted().collect_vec();
    let names = [stale.first()?, stale.last()?].iter().map(|(_, name)| name).dedup().join(" to ");
    Some(format!(
        "this leaves {} of the series behind: {names}",
        counted(stale.len(), "older file")
    ))
}

/// Numbered file names: `a.svg` gives `a-01.svg`, `a-02.svg` and so on.
pub fn names(path: &Path, count: usize) -> impl Iterator<Item = PathBuf> {
    let width = digits(count).max(2);
    (1..=count).map(move |nth| {
        let mut name = path.file_stem().unwrap_or_default().to_owned();
        name.push(format!("-{nth:0width$}."));
        name.push(path.extension().unwrap_or_default());
        path.with_file_name(name)
    })
}
