//! Writing the lesson to a file, as a script or as an export.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use itertools::Itertools;

use super::study::Feedback;
use super::workspace::Workspace;
use super::{Host, PathKind, rehearsal};
use crate::common::files::{self, Files};
use crate::common::sentence::{Sentence, sentence};
use crate::common::text::counted;
use crate::engine::timeline::Timeline;
use crate::script::{Result, ScriptError, Statement};

/// Files that are ready to be written.
pub struct Writing {
    files: Files,
    /// Only for `save`: the note about lines that were written as comments.
    saved: Option<Sentence>,
    /// The warning to give if overwriting the file would lose changes that were made outside this lesson.
    conflict: Option<&'static str>,
}

impl Writing {
    pub fn script(
        name: &str,
        host: &dyn Host,
        workspace: &Workspace,
        timeline: &Timeline,
    ) -> Result<Self> {
        let mut path = host.expand(name);
        if path.extension().is_none() && host.entry(&path) != PathKind::Folder {
            path.set_extension("heap");
        }
        if workspace.runs_own_code() && is_open_file(&path, host, timeline) {
            let error = sentence!("{} is the code that is being watched", files::display(&path));
            return Err(ScriptError::new(error).help("save to a name that ends in .heap"));
        }
        let failures = rehearsal::failures(timeline).filter(|failure| failure.is_refused);
        let failed: BTreeSet<usize> = failures.map(|failure| failure.nth).collect();
        let lines = timeline.lines();
        let comments = comments(
            count_lines(failed.iter().map(|&nth| &lines[nth])),
            count_lines(timeline.all_lines().skip(lines.len())),
        );
        let script = timeline.to_script(|nth| failed.contains(&nth));
        Ok(Self { files: Files::one(path, script), saved: Some(comments), conflict: None })
    }

    pub fn export(name: &str, host: &dyn Host, timeline: &mut Timeline) -> Result<Self> {
        let path = host.expand(name);
        if is_open_file(&path, host, timeline) {
            let name = files::display(&path);
            return Err(ScriptError::new(sentence!("{} is the script itself", name))
                .help("export to another name"));
        }
        Ok(Self { files: host.export(timeline, &path)?, saved: None, conflict: None })
    }

    /// Checks the file on disk. True if it has a conflicting change that was not already known.
    pub fn finds_a_change(&mut self, workspace: &Workspace) -> bool {
        if self.saved.is_none() || self.keeps_both() {
            return false;
        }
        let (path, script) = &self.files.contents[0];
        self.conflict = workspace.conflict(path, &script.text());
        self.keeps_both()
    }

    pub fn keeps_both(&self) -> bool {
        self.conflict.is_some()
    }

    /// If there is a conflict, redirects the write to a free name beside the changed file.
    pub fn move_aside(&mut self, host: &dyn Host) {
        if self.conflict.take().is_some() {
            let (path, _) = &mut self.files.contents[0];
            *path = free_name_beside(path, host);
        }
    }

    /// The question to ask the user before writing, if writing would overwrite a file.
    pub fn question(&self, host: &dyn Host) -> Option<Feedback> {
        let path = self.files.paths().find(|path| host.would_replace(path))?;
        let name = files::display(path);
        Some(Feedback::info(match self.conflict {
            None => format!("{name} exists. Replace it? Type y or n."),
            Some(conflict) => format!(
                "{name} {conflict}. Keep both, and save as {}? Type y, n or replace.",
                files::display(&free_name_beside(path, host))
            ),
        }))
    }

    /// Writes the files, and returns the reply to the user.
    pub fn write(
        &self,
        host: &dyn Host,
        workspace: &mut Workspace,
        timeline: &Timeline,
    ) -> Result<Feedback> {
        let Self { files, saved, .. } = self;
        host.write(files)?;
        if saved.is_some() {
            workspace.note_saved(files, timeline);
        }
        let warning = files.warning.as_ref().map(|warning| sentence!(", but {}", warning));
        Ok(Feedback::success(sentence!("Wrote {}{}.{}", files.names(), warning, saved.as_ref())))
    }

    pub fn decline(self) -> Feedback {
        Feedback::info(format!("Kept {} as it was.", self.files.names()))
    }
}

fn is_open_file(path: &Path, host: &dyn Host, timeline: &Timeline) -> bool {
    timeline.path().is_some_and(|open| host.is_same_file(open, path))
}

/// `lesson-2.heap` for `lesson.heap`, or with a larger number if that is taken.
fn free_name_beside(path: &Path, host: &dyn Host) -> PathBuf {
    let numbered = |number: usize| {
        let mut name = path.file_stem().unwrap_or_default().to_owned();
        name.push(format!("-{number}.heap"));
        path.with_file_name(name)
    };
    (2..usize::MAX).map(numbered).find(|path| !host.would_replace(path)).expect("files are finite")
}

/// Counts the source lines that the statements came from. One line can hold several statements.
fn count_lines<'a>(statements: impl Iterator<Item = &'a Statement<'static>>) -> usize {
    statements.map(|statement| statement.number).dedup().count()
}

fn comments(failed: usize, set_aside: usize) -> Sentence {
    let kinds = [(failed, "failed"), (set_aside, "a detour set aside")];
    let kinds = kinds.iter().filter(|&&(count, _)| count > 0);
    let lines = Sentence::series(
        kinds.map(|&(count, why)| sentence!("{} that {}", counted(count, "line"), why)),
        "and",
    );
    match failed + set_aside {
        0 => lines,
        1 => sentence!(" {} is kept as a comment.", lines),
        _ => sentence!(" {} are kept as comments.", lines),
    }
}
