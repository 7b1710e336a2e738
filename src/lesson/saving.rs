//! Writing the lesson to a file, as a script or as an export.

use std::collections::BTreeSet;

use itertools::Itertools;

use super::mode::Writing;
use super::study::Feedback;
use super::{Entry, Lesson, rehearsal};
use crate::common::files::{self, Files};
use crate::common::sentence::{Sentence, sentence};
use crate::common::text::counted;
use crate::script::{Result, ScriptError, Statement};

impl Lesson {
    pub(super) fn save(&mut self, name: &str) -> Result<()> {
        let mut path = self.host.expand(name);
        if path.extension().is_none() && self.host.entry(&path) != Entry::Folder {
            path.set_extension("heap");
        }
        let failures = rehearsal::failures(&self.timeline).filter(|failure| failure.is_refused);
        let failed: BTreeSet<usize> = failures.map(|failure| failure.nth).collect();
        let lines = self.timeline.lines();
        let comments = comments(
            count_lines(failed.iter().map(|&nth| &lines[nth])),
            count_lines(self.timeline.all_lines().skip(lines.len())),
        );
        let script = self.timeline.to_script(|nth| failed.contains(&nth));
        self.write(Writing { files: Files::one(path, script), saved: Some(comments) })
    }

    pub(super) fn export(&mut self, name: &str) -> Result<()> {
        if self.practice().is_some() {
            return Err(ScriptError::new("a practice problem cannot be exported")
                .help("`heapstep worksheet` writes problems"));
        }
        let path = self.host.expand(name);
        if self.timeline.path().is_some_and(|script| self.host.is_same_file(script, &path)) {
            let name = files::display(&path);
            return Err(ScriptError::new(sentence!("{} is the script itself", name))
                .help("export to another name"));
        }
        let files = self.host.export(&mut self.timeline, &path)?;
        self.write(Writing { files, saved: None })
    }

    /// Writes the files, or asks first if one exists.
    fn write(&mut self, writing: Writing) -> Result<()> {
        let Some(path) = writing.files.paths().find(|path| self.host.would_replace(path)) else {
            return self.overwrite(&writing);
        };
        self.playback.stop();
        self.tell(Feedback::info(format!(
            "{} exists. Replace it? Type y or n.",
            files::display(path)
        )));
        self.prompt.start_confirming(writing);
        Ok(())
    }

    fn overwrite(&mut self, Writing { files, saved }: &Writing) -> Result<()> {
        self.host.write(files)?;
        if saved.is_some() {
            self.workspace.note_saved(files, &self.timeline);
        }
        self.playback.stop();
        let warning = files.warning.as_ref().map(|warning| sentence!(", but {}", warning));
        self.tell(Feedback::success(sentence!(
            "Wrote {}{}.{}",
            files.names(),
            warning,
            saved.as_ref()
        )));
        Ok(())
    }

    /// Takes the line as the answer to "Replace it?". False if it is none; the file is then kept.
    pub(super) fn confirm(&mut self, line: &str) -> Result<bool> {
        let Some(writing) = self.prompt.stop_confirming() else { return Ok(false) };
        // If the line fails, it must be possible to correct it.
        if self.is_presenting() {
            self.prompt.unlock();
        }
        match line.trim().to_lowercase().as_str() {
            "y" | "yes" => self.overwrite(&writing)?,
            "n" | "no" => {
                self.tell(Feedback::info(format!("Kept {} as it was.", writing.files.names())));
            }
            _ => return Ok(false),
        }
        Ok(true)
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
