//! Listing, picking and discarding the drafts of unsaved work.

use std::fs;
use std::io::Write;
use std::time::Duration;

use itertools::Itertools;

use super::CliError;
use crate::common::cells::{clip, printable};
use crate::common::files;
use crate::common::text::counted;
use crate::host::system::{Draft, StateFolder};
use crate::script::Source;

/// The draft with this id, or the latest if `id` is `None`, and the number of other drafts.
pub fn pick(id: Option<&str>) -> Result<(Draft, usize), CliError> {
    let drafts = StateFolder::default().drafts();
    let others = drafts.len().checked_sub(1).ok_or(CliError::NothingToRecover)?;
    let draft = drafts.into_iter().find(|draft| id.is_none_or(|id| id == draft.id));
    Ok((draft.ok_or_else(|| CliError::NoSuchDraft(printable(id.unwrap_or_default())))?, others))
}

/// One line for each draft, the latest first: its id, its age, its length, and its first and last lines.
pub fn list(out: &mut impl Write) -> Result<(), CliError> {
    let drafts = StateFolder::default().drafts();
    if drafts.is_empty() {
        writeln!(out, "There is no unsaved work.")?;
    }
    for Draft { id, path, written } in drafts {
        let gist = Source::open(&path).map_or_else(|error| error.to_string(), |it| gist(&it.text));
        writeln!(out, "{id}  {:>14}  {gist}", age(written.elapsed().unwrap_or_default()))?;
    }
    Ok(())
}

/// Deletes the recovery drafts with these ids, or `all`. If any id is unknown, nothing is deleted.
pub fn discard(ids: &[String], out: &mut impl Write) -> Result<(), CliError> {
    let drafts: Vec<Draft> = match ids {
        [all] if all == "all" => StateFolder::default().drafts(),
        _ => ids.iter().unique().map(|id| Ok::<_, CliError>(pick(Some(id))?.0)).try_collect()?,
    };
    for Draft { path, .. } in &drafts {
        fs::remove_file(path)
            .map_err(|cause| CliError::Undiscarded(files::display(path), cause))?;
    }
    Ok(writeln!(out, "Discarded {}.", counted(drafts.len(), "draft"))?)
}

fn gist(text: &str) -> String {
    let lines = text.lines().map(str::trim).filter(|line| !line.is_empty()).collect_vec();
    let ends = lines.first().into_iter().chain(lines.iter().skip(1).last());
    format!("{:>9}  {}", counted(lines.len(), "line"), ends.map(|line| clip(line, 20)).join(" … "))
}

fn age(elapsed: Duration) -> String {
    let minutes = usize::try_from(elapsed.as_secs() / 60).unwrap_or(usize::MAX);
    match minutes {
        0 => "just now".into(),
        1..60 => counted(minutes, "minute") + " ago",
        60..1440 => counted(minutes / 60, "hour") + " ago",
        _ => counted(minutes / 1440, "day") + " ago",
    }
}
