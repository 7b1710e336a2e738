//! Saves a timeline as a script. Every line of an opened file is kept, if only as a comment.

use std::fmt::Write;

use serde::{Deserialize, Serialize};

use super::{Bookmark, Timeline};
use crate::common::settings::Settings;
use crate::engine::{Reply, Report, Task};
use crate::script::{
    CallStyle, Command, Configure, Mutation, Origin, Query, Statement, is_blank_or_comment,
};

/// Commands typed in the middle of a script, in a form that can be replayed. Stored work holds it as JSON.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct DetourCopy {
    /// The number of the last step before the typed commands.
    pub fork: usize,
    /// The typed commands.
    pub lines: Vec<String>,
    /// The number of the step that was on view.
    pub step: usize,
}

/// How a line is written to a saved script.
enum SavedAs {
    AsWritten,
    /// The original text would not replay the same, so this explicit form is saved.
    Respelled(String),
    Comment,
}

impl Timeline {
    /// The whole lesson. The lines that `fail`, and those that a detour has set aside, become comments.
    pub fn to_script(&self, fails: impl Fn(usize) -> bool) -> String {
        self.script_of(|nth| !fails(nth)).0
    }

    /// Like `to_script`, but without running ahead to find what fails. `None` if nothing has changed.
    pub fn to_draft(&self) -> Option<String> {
        self.is_changed().then(|| self.to_script(|nth| self.has_failed(nth)))
    }

    /// Whether any command has been typed or any line edited since the script was opened.
    pub fn is_changed(&self) -> bool {
        self.is_revised || self.all_lines().any(|line| line.origin != Origin::Script)
    }

    /// A script with exactly this timeline's steps, failing lines included, and the current step's number
    /// in it. On a detour both describe the lines before any detour was made, and the detour is given
    /// apart.
    pub fn to_copy(&self) -> (String, usize, Option<DetourCopy>) {
        let Some(fork) = self.detours.iter().map(|detour| detour.fork).min() else {
            let (script, has_opening) = self.script_of(|_| true);
            let step = self.cursor.step_number();
            return (script, step + usize::from(has_opening && step > 0), None);
        };
        let mut main = Self {
            source: self.source.clone(),
            detours: self.detours.clone(),
            ..self.beginning(usize::MAX)
        };
        main.resume();
        let (script, left_at, _) = main.to_copy();
        let shift = left_at - main.cursor.step_number();
        main.seek(Bookmark::end_of(fork));
        let lines = (fork..self.lines.len()).map(|nth| self.spelling(nth));
        let step = self.cursor.step_number() + shift;
        (
            script,
            left_at,
            Some(DetourCopy {
                fork: main.cursor.step_number() + shift,
                lines: lines.collect(),
                step,
            }),
        )
    }

    /// The `nth` line, spelled so that it does the same whatever flags heapstep is started with.
    pub fn spelling(&self, nth: usize) -> String {
        match self.saved_as(nth) {
            SavedAs::Respelled(text) => text,
            SavedAs::AsWritten | SavedAs::Comment => self.lines[nth].text.to_string(),
        }
    }

    /// Another timeline of the opened script's lines without the typed ones, at its start.
    pub fn as_opened(&self) -> Self {
        let lines = self.all_lines().filter(|line| line.origin == Origin::Script);
        Self { lines: lines.cloned().collect(), ..self.beginning(0) }
    }

    /// A new timeline of the first `lines` lines, at its start.
    pub fn beginning(&self, lines: usize) -> Self {
        Self {
            lines: self.lines.iter().take(lines).cloned().collect(),
            ..Self::starting_from(self.initial.clone(), [])
        }
    }

    /// The script, and whether an extra `new` was put at its top to reproduce the starting settings.
    fn script_of(&self, is_live: impl Fn(usize) -> bool) -> (String, bool) {
        let start = self.engine().start;
        let is_live = |nth| nth < self.lines.len() && is_live(nth);
        let lines: Vec<_> = self
            .all_lines()
            .enumerate()
            .map(|(nth, line)| {
                (line, if is_live(nth) { self.saved_as(nth) } else { SavedAs::Comment })
            })
            .collect();
        let live = lines.iter().filter(|(_, saved_as)| !matches!(saved_as, SavedAs::Comment));
        let mut live = live.map(|&(line, _)| line);
        let starts_afresh = matches!(
            live.next(),
            Some(Statement { command: Command::Configure(Configure::New(_)), .. })
        );
        let has_other_start = start != Settings::default() && !starts_afresh;
        let source = self.source.as_ref().map_or("", |source| &source.text);
        let is_untouched = |(line, saved_as): &(&Statement<'_>, SavedAs)| {
            line.origin == Origin::Script && matches!(saved_as, SavedAs::AsWritten)
        };
        if !has_other_start && lines.iter().all(is_untouched) {
            return (source.into(), false);
        }
        let mut opening = has_other_start.then(|| format!("new {start}"));

        let mut script =
            ScriptWriter { text: String::new(), source: source.lines().collect(), copied: 0 };
        let mut awaits_drain = false;
        let last_of_file = lines.iter().rposition(|(line, _)| line.origin == Origin::Script);
        for (nth, (line, saved_as)) in lines.iter().enumerate() {
            if line.origin == Origin::Script {
                // An implied command may share a line number with the written one that follows, so check
                // both.
                let mut siblings = lines[nth..].iter().take(2).filter(|(other, _)| {
                    other.origin == Origin::Script && other.number == line.number
                });
                let is_literal = siblings.any(|(other, _)| script.has(other));
                script.copy_through(line.number - usize::from(is_literal));
                script.skip(line);
            }
            opening.take().inspect(|opening| script.write(opening));
            match saved_as {
                SavedAs::AsWritten => script.write(&line.text),
                SavedAs::Comment => script.comment(&line.text),
                SavedAs::Respelled(text) => {
                    if line.origin == Origin::Script || line.text.contains(['#', '/']) {
                        script.comment(&line.text);
                    }
                    script.write(text);
                }
            }
            if !matches!(saved_as, SavedAs::Comment) {
                awaits_drain = line.command.awaits_drain().unwrap_or(awaits_drain);
            }
            // The comments that close the file stay with it, above what was typed after it.
            if Some(nth) == last_of_file {
                script.copy_through(usize::MAX);
            }
        }
        script.copy_through(usize::MAX);
        opening.inspect(|opening| script.write(opening));
        (script.text + if awaits_drain { "drain off\n" } else { "" }, has_other_start)
    }

    fn first_task(&self, nth: usize) -> Option<&Task> {
        self.started.get(nth).map(|line| &self.plan.tasks[line.before.tasks])
    }

    fn has_failed(&self, nth: usize) -> bool {
        matches!(self.first_task(nth), Some(Task::Fail(_)))
    }

    fn saved_as(&self, nth: usize) -> SavedAs {
        let (line, start) = (&self.lines[nth], self.engine().start);
        match (&line.command, self.first_task(nth)) {
            // `new` depends on heapstep's flags and an unseeded `random` on chance, so both are spelled out.
            (&Command::Configure(Configure::New(changes)), _)
                if line.origin != Origin::Script || start != Settings::default() =>
            {
                let text = start.with(changes).map(|chosen| format!("new {chosen}"));
                text.ok()
                    .filter(|text| *text != line.text)
                    .map_or(SavedAs::AsWritten, SavedAs::Respelled)
            }
            (Command::Configure(Configure::Add(changes, name)), _)
                if start != Settings::default() =>
            {
                let text = start.with(*changes).map(|chosen| format!("new {chosen} as {name}"));
                text.ok()
                    .filter(|text| *text != line.text)
                    .map_or(SavedAs::AsWritten, SavedAs::Respelled)
            }
            (Command::Mutate(Mutation::Random { count, seed: Some(seed) }), _)
                if line.has_fresh_seed =>
            {
                SavedAs::Respelled(format!("random {count} seed {seed}"))
            }
            // In a file with the homework's commands, the call form would print in the judge's format.
            (
                Command::Query(Query::Peek(CallStyle::Call, None)),
                Some(Task::Report(Report::Root(Reply::Plain))),
            ) if line.origin != Origin::Script => SavedAs::Respelled("peek".into()),
            (
                Command::Query(Query::Print(CallStyle::Call)),
                Some(Task::Report(Report::Array(Reply::Plain))),
            ) if line.origin != Origin::Script => SavedAs::Respelled("print".into()),
            _ => SavedAs::AsWritten,
        }
    }
}

/// Writes a script, interleaving the lines of the opened file that are not commands.
struct ScriptWriter<'a> {
    text: String,
    source: Vec<&'a str>,
    /// How many lines of `source` have been copied or skipped.
    copied: usize,
}

impl ScriptWriter<'_> {
    fn write(&mut self, line: &str) {
        let _ = writeln!(self.text, "{line}");
    }

    fn comment(&mut self, text: &str) {
        text.lines().for_each(|line| self.write(&format!("# {line}")));
    }

    /// Whether the statement appears in the opened file exactly as it is spelled.
    fn has(&self, line: &Statement<'_>) -> bool {
        self.source.get(line.number - 1).copied() == line.text.lines().next()
    }

    /// Copies the source up to line `number`. Titles, counts and other notations mean something only in
    /// their original place, so they become comments.
    fn copy_through(&mut self, number: usize) {
        while let Some(&line) = self.source.get(self.copied).filter(|_| self.copied < number) {
            self.copied += 1;
            if is_blank_or_comment(line) { self.write(line) } else { self.comment(line) }
        }
    }

    /// Skips the source lines that hold this command, if it appears there verbatim.
    fn skip(&mut self, line: &Statement<'_>) {
        if self.has(line) {
            self.copied = self.copied.max(line.number - 1 + line.text.lines().count());
        }
    }
}
