//! Writing the lesson to a file, as a script or as an export.

use std::collections::BTreeSet;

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
    /// Only for `save`: what to say of the lines that were written as comments.
    saved: Option<Sentence>,
}

impl Writing {
    pub fn script(name: &str, host: &dyn Host, timeline: &Timeline) -> Self {
        let mut path = host.expand(name);
        if path.extension().is_none() && host.entry(&path) != PathKind::Folder {
            path.set_extension("heap");
        }
        let failures = rehearsal::failures(timeline).filter(|failure| failure.is_refused);
        let failed: BTreeSet<usize> = failures.map(|failure| failure.nth).collect();
        let lines = timeline.lines();
        let comments = comments(
            count_lines(failed.iter().map(|&nth| &lines[nth])),
            count_lines(timeline.all_lines().skip(lines.len())),
        );
        let script = timeline.to_script(|nth| failed.contains(&nth));
        Self { files: Files::one(path, script), saved: Some(comments) }
    }

    pub fn export(name: &str, host: &dyn Host, timeline: &mut Timeline) -> Result<Self> {
        let path = host.expand(name);
        if timeline.path().is_some_and(|script| host.is_same_file(script, &path)) {
            let name = files::display(&path);
            return Err(ScriptError::new(sentence!("{} is the script itself", name))
                .help("export to another name"));
        }
        Ok(Self { files: host.export(timeline, &path)?, saved: None })
    }

    /// The question to put first, if writing would replace a file.
    pub fn question(&self, host: &dyn Host) -> Option<Feedback> {
        let name = files::display(self.files.paths().find(|path| host.would_replace(path))?);
        Some(Feedback::info(format!("{name} exists. Replace it? Type y or n.")))
    }

    /// Gives the reply to the user.
    pub fn write(
        &self,
        host: &dyn Host,
        workspace: &mut Workspace,
        timeline: &Timeline,
    ) -> Result<Feedback> {
        let Self { files, saved } = self;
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

/// One line as it was written can be several statements.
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
