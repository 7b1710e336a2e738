//! Correcting a line in place. A line of a file is changed in the file's text, which is then read
//! again as a whole, so that it means what it would mean under `run`.

use std::ops::Range;

use itertools::Itertools;

use super::mode::EditedLine;
use super::rehearsal::Failure;
use super::study::Feedback;
use super::{Lesson, rehearsal};
use crate::common::sentence::{Span, quoted, sentence};
use crate::engine::timeline::Bookmark;
use crate::script::{self, Command, Edit, Origin, Result, ScriptError, Source, Statement};

impl Lesson {
    pub fn edited_line(&self) -> Option<&EditedLine> {
        self.prompt.edited_line()
    }

    pub(super) fn edit(&mut self, Edit { line, text }: Edit) -> Result<()> {
        if self.workspace.runs_own_code() {
            return Err(ScriptError::new("a recording cannot be edited")
                .help("change the file, or type undo"));
        }
        let line = line.map_or_else(|| self.line_on_view(), |number| self.line_numbered(number))?;
        let Some((text, at)) = text else {
            self.offer(line);
            return Ok(());
        };
        self.replace(&line, &text).map_err(|error| error.shifted(&text, at))
    }

    fn offer(&mut self, line: EditedLine) {
        self.playback.stop();
        self.prompt.start_editing(line);
    }

    /// Leaves the line as it is.
    pub fn stop_editing(&mut self) {
        self.prompt.stop_editing();
    }

    /// If some line must be reworded, offers the first that fails for editing, and gives its end.
    pub(super) fn offer_bad_line(&mut self) -> Result<Option<Bookmark>> {
        let lines = self.timeline.lines();
        // A rehearsal runs the whole lesson, which most lessons can be spared.
        let is_in_doubt =
            lines.iter().any(|it| it.is_unreadable() || it.command.may_be_misworded());
        let failures = is_in_doubt.then(|| rehearsal::failures(&self.timeline));
        let refused = failures.into_iter().flatten().filter(|it| it.is_refused).collect_vec();
        if !refused.iter().any(|failure| failure.is_misworded) {
            return Ok(None);
        }
        let Failure { nth, error, .. } = refused[0].clone();
        let (line, error) = lines[nth].line().holding(error);
        let number = line.number;
        let others = match refused.len() - 1 {
            0 => String::new(),
            1 => " One later line has an error too.".into(),
            count => format!(" {count} later lines have errors too."),
        };
        self.offer(self.line_numbered(number)?);
        self.prompt.blame(error.span_in(self.prompt.text()));
        self.tell(Feedback::error(sentence!("Line {}: {}.{}", number, error.sentence(), others)));
        Ok(Some(Bookmark::end_of(nth + 1)))
    }

    fn line_on_view(&self) -> Result<EditedLine> {
        let at = self.timeline.place().line.saturating_sub(1);
        let line = self
            .timeline
            .lines()
            .get(at)
            .ok_or_else(|| ScriptError::new("there is no line to edit yet"))?;
        match line.origin {
            // Such a line has no number of its own.
            Origin::Interjected => Ok(self.typed_line(at..at + 1, line.number)),
            Origin::Script | Origin::Typed | Origin::Pasted => self.line_numbered(line.number),
        }
    }

    /// A typed line comes before the line of the file that a detour has set aside for it.
    fn line_numbered(&self, number: usize) -> Result<EditedLine> {
        let lines = self.timeline.lines();
        let is_it = |line: &Statement<'_>| {
            matches!(line.origin, Origin::Typed | Origin::Pasted)
                && (line.number..line.number + line.height()).contains(&number)
        };
        if let Some((first, last)) = lines.iter().positions(is_it).minmax().into_option() {
            return Ok(self.typed_line(first..last + 1, number));
        }
        let file = self.timeline.source().map_or("", |source| &source.text);
        let Some(text) = file.lines().nth(number - 1) else {
            let typed = lines.last().map_or(0, |last| last.number + last.height() - 1);
            let error = ScriptError::new(format!("there is no line {number}"));
            return Err(match typed.max(file.lines().count()) {
                0 => error,
                last => error.help(format!("the last is {last}")),
            });
        };
        Ok(EditedLine { number, text: text.into(), typed: None })
    }

    fn typed_line(&self, statements: Range<usize>, number: usize) -> EditedLine {
        let whole = self.timeline.lines()[statements.end - 1].line();
        let text = whole.text.lines().nth(number - whole.number).unwrap_or_default().into();
        EditedLine { number, text, typed: Some(statements) }
    }

    /// If the new line cannot run, nothing changes.
    pub(super) fn replace(&mut self, line: &EditedLine, text: &str) -> Result<()> {
        let text = if text.trim().is_empty() { "" } else { text };
        if text == line.text {
            self.tell(Feedback::info(format!("Line {} is as it was.", line.number)));
            return Ok(());
        }
        let (own, remark) = match &line.typed {
            Some(statements) => (self.replace_typed(statements.clone(), line.number, text)?, None),
            None => self.replace_in_file(line.number, text)?,
        };
        let failure = rehearsal::failures(&self.timeline)
            .find_or_first(|failure| own.contains(&failure.nth) && failure.is_refused);
        if let Some(refused) = failure.as_ref().filter(|it| own.contains(&it.nth) && it.is_refused)
        {
            self.timeline.undo();
            return Err(refused.error.clone());
        }
        self.leave_step();
        self.study.stop_practice();
        self.prompt.expect_command();
        self.workspace.keep_draft(&self.timeline);
        let done = match text.trim() {
            "" => sentence!("Removed line {}.", line.number),
            text => sentence!("Line {} is now {}.", line.number, quoted(text)),
        };
        self.tell(match (failure, remark) {
            (Some(failure), _) => {
                let number = self.timeline.lines()[failure.nth].number;
                let fix = Span::Command(format!("edit {number}"));
                Feedback::info(sentence!(
                    "{} Line {} fails: {}. {} corrects it.",
                    done,
                    number,
                    failure.error.message(),
                    fix
                ))
            }
            (None, Some(remark)) => {
                Feedback::info(sentence!("{} Note: {}.", done, remark.sentence()))
            }
            (None, None) => Feedback::success(done),
        });
        Ok(())
    }

    /// Gives where the new statements stand.
    fn replace_typed(
        &mut self,
        old: Range<usize>,
        number: usize,
        text: &str,
    ) -> Result<Range<usize>> {
        let lines = self.timeline.lines();
        let whole = lines[old.end - 1].line();
        let within = number + 1 - whole.number;
        let replaced = replaced_lines(within, whole.text.lines().count(), within == 1, text);
        let whole = Source::new("", whole.text).with_lines(&replaced, text).text;
        let new = match whole.trim_end() {
            comment if !comment.contains('\n') && script::is_blank_or_comment(comment) => {
                Vec::new()
            }
            whole => self.workspace.read_typed(whole, &lines[..old.start])?,
        };

        let after = lines.len() - old.end;
        let count = new.len();
        self.timeline.replace_typed(old, new);
        let end = self.timeline.lines().len() - after;
        Ok(end - count..end)
    }

    /// Gives where the new statements stand, and any remark on how they were read.
    fn replace_in_file(
        &mut self,
        number: usize,
        text: &str,
    ) -> Result<(Range<usize>, Option<ScriptError>)> {
        let source = self.timeline.source().ok_or_else(|| ScriptError::new("no file is open"))?;
        let is_it = |line: &Statement<'_>| line.origin == Origin::Script && line.number == number;
        let is_opener = source.text.lines().nth(number - 1).is_some_and(script::opens_block);
        let block = self.timeline.all_lines().find(|line| is_opener && is_it(line));
        let height = block.map(Statement::height);
        let replaced = replaced_lines(number, height.unwrap_or(1), height.is_some(), text);
        let script = self.workspace.parse_leniently(source.with_lines(&replaced, text))?;
        let is_it = |line: &Statement<'_>| is_it(line) && !text.is_empty();
        for line in script.statements.iter().filter(|line| is_it(line)) {
            if let Command::Unreadable(error) = &line.command {
                return Err(error.clone());
            }
        }
        let remark = script.remarks.iter().find(|remark| remark.line == number && !text.is_empty());
        let remark = remark.map(|remark| remark.error.clone());
        self.timeline.replace_script(script, replaced, text.lines().count());
        let own = self.timeline.lines().iter().positions(is_it).minmax().into_option();
        Ok((own.map_or(0..0, |(first, last)| first..last + 1), remark))
    }
}

/// The lines that `text` replaces. In place of the first line of a slide or a note, which is
/// `height` lines tall, anything but another such first line replaces the whole of it.
fn replaced_lines(number: usize, height: usize, is_first: bool, text: &str) -> Range<usize> {
    number..number + if is_first && !script::opens_block(text) { height } else { 1 }
}
