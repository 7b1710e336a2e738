//! Editing one line of the lesson. A line that came from a file is changed in the file's text, which is then
//! parsed again as a whole, so that the line means the same as it would under `heapstep run`.

use std::ops::Range;

use itertools::Itertools;

use super::rehearsal::{self, FailedLine};
use super::study::Feedback;
use super::workspace::Workspace;
use crate::common::sentence::{Span, quoted, sentence};
use crate::engine::timeline::Timeline;
use crate::script::{self, BlockPart, Command, Origin, Result, ScriptError, Source, Statement};

#[derive(Clone)]
pub struct EditedLine {
    pub number: usize,
    pub text: String,
    /// For a typed line, the range of its statements in the timeline. `None` for a line of the file.
    typed: Option<Range<usize>>,
}

impl EditedLine {
    pub fn on_view(timeline: &Timeline) -> Result<Self> {
        let at = timeline.place().line.saturating_sub(1);
        let line = timeline
            .lines()
            .get(at)
            .ok_or_else(|| ScriptError::new("there is no line to edit yet"))?;
        match line.origin {
            // A line typed between two script lines shares its number with one of them, so it is looked up by
            // position and not by number.
            Origin::Interjected => Ok(Self::of_typed(at..at + 1, line.number, timeline)),
            Origin::Script | Origin::Typed | Origin::Pasted => {
                Self::numbered(line.number, timeline)
            }
        }
    }

    /// Finds the line with this number. If a typed line and a file's line share it, the typed line wins.
    pub fn numbered(number: usize, timeline: &Timeline) -> Result<Self> {
        let lines = timeline.lines();
        let is_it = |line: &Statement<'_>| {
            matches!(line.origin, Origin::Typed | Origin::Pasted)
                && (line.number..line.number + line.height()).contains(&number)
        };
        if let Some((first, last)) = lines.iter().positions(is_it).minmax().into_option() {
            return Ok(Self::of_typed(first..last + 1, number, timeline));
        }
        let file = timeline.source().map_or("", |source| &source.text);
        let Some(text) = number.checked_sub(1).and_then(|at| file.lines().nth(at)) else {
            let typed = lines.last().map_or(0, |last| last.number + last.height() - 1);
            let error = ScriptError::new(format!("there is no line {number}"));
            return Err(match typed.max(file.lines().count()) {
                0 => error,
                last => error.help(format!("the last is {last}")),
            });
        };
        Ok(Self { number, text: text.into(), typed: None })
    }

    fn of_typed(statements: Range<usize>, number: usize, timeline: &Timeline) -> Self {
        let whole = timeline.lines()[statements.end - 1].line();
        let text = whole.text.lines().nth(number - whole.number).unwrap_or_default().into();
        Self { number, text, typed: Some(statements) }
    }

    /// Replaces the line with `text`, and returns the reply. If the new line cannot run, nothing changes.
    pub fn replace(
        &self,
        text: &str,
        timeline: &mut Timeline,
        workspace: &Workspace,
    ) -> Result<Feedback> {
        let is_opener = |line: &Statement<'_>| line.number == self.number && line.height() > 1;
        let is_block = script::opens_block(&self.text)
            && !script::opens_block(text)
            && timeline.all_lines().any(is_opener);
        let (own, remark) = match self.typed.clone() {
            Some(old) => (self.replace_typed(old, text, timeline, workspace)?, None),
            None => self.replace_in_file(text, timeline, workspace)?,
        };
        let is_refused = |failure: &FailedLine| own.contains(&failure.nth) && failure.is_refused;
        let mut failure = rehearsal::failures(timeline).find_or_first(is_refused);
        if let Some(refused) = failure.take_if(|failure| is_refused(failure)) {
            timeline.undo();
            return Err(refused.error);
        }
        let done = match text.trim() {
            "" if is_block => sentence!("Removed the block at line {}.", self.number),
            text if is_block => sentence!(
                "The whole block at line {} is now {}; undo brings it back.",
                self.number,
                quoted(text)
            ),
            "" => sentence!("Removed line {}.", self.number),
            text => sentence!("Line {} is now {}.", self.number, quoted(text)),
        };
        Ok(match (failure, remark) {
            (Some(failure), _) => {
                let number = timeline.lines()[failure.nth].number;
                let (why, fix) = (failure.error.message(), Span::Command(format!("edit {number}")));
                let warning = sentence!("Line {} fails: {}. {} corrects it.", number, why, fix);
                Feedback::info(sentence!("{} {}", done, warning))
            }
            (None, Some(remark)) => {
                Feedback::info(sentence!("{} Note: {}.", done, remark.sentence()))
            }
            (None, None) => Feedback::success(done),
        })
    }

    /// Replaces a line that the user typed. Returns the range of the new statements in the timeline.
    fn replace_typed(
        &self,
        old: Range<usize>,
        text: &str,
        timeline: &mut Timeline,
        workspace: &Workspace,
    ) -> Result<Range<usize>> {
        let lines = timeline.lines();
        let whole = lines[old.end - 1].line();
        let within = self.number + 1 - whole.number;
        let replaced = replaced_lines(within, whole.text.lines().count(), within == 1, text);
        let whole = edited(&Source::new("", whole.text), &replaced, text)?.text;
        let new = match whole.trim_end() {
            comment if !comment.contains('\n') && script::is_blank_or_comment(comment) => {
                Vec::new()
            }
            whole => workspace.read_typed(whole, &lines[..old.start])?,
        };
        let after = lines.len() - old.end;
        let count = new.len();
        timeline.replace_typed(old, new);
        let end = timeline.lines().len() - after;
        Ok(end - count..end)
    }

    /// Replaces a line of the file. Returns the range of the new statements in the timeline, and any note or
    /// warning from the parser about the new line.
    fn replace_in_file(
        &self,
        text: &str,
        timeline: &mut Timeline,
        workspace: &Workspace,
    ) -> Result<(Range<usize>, Option<ScriptError>)> {
        let (number, source) =
            (self.number, timeline.source().ok_or_else(|| ScriptError::new("no file is open"))?);
        let is_it = |line: &Statement<'_>| line.origin == Origin::Script && line.number == number;
        let is_opener = source.text.lines().nth(number - 1).is_some_and(script::opens_block);
        let block = timeline.all_lines().find(|line| is_opener && is_it(line));
        let height = block.map(Statement::height);
        let replaced = replaced_lines(number, height.unwrap_or(1), height.is_some(), text);
        let script = workspace.parse_leniently(edited(source, &replaced, text)?)?;
        let is_it = |line: &Statement<'_>| is_it(line) && !text.is_empty();
        let new = number..number + text.lines().count();
        let holds_it = |line: &Statement<'_>| {
            line.origin == Origin::Script
                && (line.number..line.number + line.height()).contains(&number)
        };
        // If the block was already invalid, ignore errors in its other lines, so it can be fixed line by line.
        let was_sound = timeline.all_lines().any(|line| holds_it(line) && !line.is_unreadable());
        for line in &script.statements {
            let Command::Unreadable(error) = &line.command else { continue };
            let (culprit, error) = line.line().holding(error.clone());
            if new.contains(&culprit.number)
                || (was_sound && holds_it(line) && line.number < number)
            {
                return Err(error);
            }
        }
        let remark = script.remarks.iter().find(|remark| remark.line == number && !text.is_empty());
        let remark = remark.map(|remark| remark.error.clone());
        timeline.replace_script(script, replaced, text.lines().count());
        let own = timeline.lines().iter().positions(is_it).minmax().into_option();
        Ok((own.map_or(0..0, |(first, last)| first..last + 1), remark))
    }
}

/// The lines that `text` replaces. If line `number` opens a block of `height` lines (`is_first`) and `text`
/// does not open one, the whole block is replaced.
fn replaced_lines(number: usize, height: usize, is_first: bool, text: &str) -> Range<usize> {
    number..number + if is_first && !script::opens_block(text) { height } else { 1 }
}

/// The source with `text` in place of the `replaced` lines. Fails if that would move another line into or out
/// of a multi-line block, unless some block already lacked its `end`, which the edit may be adding.
fn edited(source: &Source, replaced: &Range<usize>, text: &str) -> Result<Source> {
    let new = source.with_lines(replaced, text);
    let others = |mut parts: Vec<BlockPart>, height: usize| {
        parts.drain(replaced.start - 1..parts.len().min(replaced.start - 1 + height));
        parts
    };
    let [before, after] = [source, &new].map(|source| script::block_parts(&source.text));
    let was_whole = !before.contains(&BlockPart::Unended);
    if was_whole && others(before, replaced.len()) != others(after, text.lines().count()) {
        let error = ScriptError::new("that would move or remove the `end` of a block");
        return Err(error.help("removing a block's first line removes the whole block"));
    }
    Ok(new)
}
