//! What Enter does with the line at the prompt.

use itertools::Itertools;

use super::composing::OpenBlock;
use super::study::Feedback;
use super::{KeyAction, Lesson, Page, PromptMode, SideEffect};
use crate::common::sentence::{Sentence, quoted, sentence};
use crate::common::text::counted;
use crate::engine::timeline::Bookmark;
use crate::script::{
    self, Command, Mutation, Query, Result, Script, ScriptError, Show, Source, Statement, samples,
};

const LEAVE_PRACTICE: &str = "here you make the moves: answer, or type stop to leave";

/// A line with more tasks left than this is finished between redraws, so that the screen does not freeze.
const FINISHED_AT_ONCE: usize = 20_000;

impl Lesson {
    /// Runs a whole line as if it had been typed, and leaves the prompt empty. Returns the side effect, and
    /// whether the line was refused.
    pub fn enter(&mut self, line: String) -> (Option<SideEffect>, bool) {
        self.prompt.set(line);
        let mut effect = self.act(KeyAction::Submit);
        while matches!(effect, Some(SideEffect::Again)) {
            self.settle();
            effect = self.act(KeyAction::Submit);
        }
        let is_refused = self.prompt.blamed().is_some();
        if is_refused {
            self.prompt.stop_editing();
        }
        self.prompt.clear();
        (effect, is_refused)
    }

    /// Runs the line in the prompt. After an error the text stays there, with the faulty part highlighted.
    pub(super) fn submit(&mut self) -> Option<SideEffect> {
        let line = self.prompt.text().to_owned();
        self.message = None;
        let outcome = match self.prompt.mode() {
            PromptMode::Composing(_) => self.compose(&line),
            PromptMode::Editing(edited) if !is_control(&line) => {
                self.replace(&edited.clone(), &line).map(|()| {
                    self.prompt.set_mode(PromptMode::Command);
                    None
                })
            }
            PromptMode::Editing(_) => {
                self.prompt.set_mode(PromptMode::Command);
                self.run_line(&line)
            }
            _ if script::opens_block(&line) && !self.names_nodes(&line) => {
                self.prompt.set_mode(PromptMode::Composing(OpenBlock::new(&line)));
                Ok(None)
            }
            _ => self.run_line(&line),
        };
        match outcome {
            Ok(Some(SideEffect::Again)) => return Some(SideEffect::Again),
            Ok(effect) => {
                self.prompt.accept(line);
                return effect;
            }
            Err(error) => {
                self.prompt.blame(error.span_in(self.prompt.text()));
                self.tell(Feedback::error(error.sentence()));
            }
        }
        None
    }

    /// Adds a line to the block that is being typed, and runs the block at its `end`. After an error
    /// the block is still open, and the line at fault is in the prompt.
    fn compose(&mut self, line: &str) -> Result<Option<SideEffect>> {
        let mut block = self.prompt.stop_composing().expect("a block is being typed");
        let outcome = if block.is_ended_by(line) {
            let whole = block.closed_by(line);
            match self.run_line(&whole) {
                Ok(Some(SideEffect::Again)) => Ok(Some(SideEffect::Again)),
                Ok(effect) => return Ok(effect),
                Err(error) => {
                    let (culprit, error) = block.take_out(&whole, error);
                    self.prompt.set(culprit.unwrap_or_default());
                    Err(error)
                }
            }
        } else {
            block.add(line, &self.workspace, &self.timeline).map(|()| None)
        };
        let is_short = block.is_short();
        self.prompt.set_mode(PromptMode::Composing(block));
        if is_short {
            self.keep_draft();
        }
        outcome
    }

    /// Adds pasted lines to the multi-line block being typed; any text after its `end` is a separate paste.
    /// If a line is rejected, the block stays open, so that the line can be typed again.
    fn paste_into_block(&mut self, text: &str) -> Result<Option<SideEffect>> {
        let text = self.prompt.text().to_owned() + text;
        self.prompt.clear();
        let (mut lines, mut refusals) = (text.lines(), Vec::new());
        let end = loop {
            let Some(line) = lines.next() else { break None };
            if self.prompt.block().is_some_and(|block| block.is_ended_by(line)) {
                break Some(line);
            }
            let left_out =
                |error: ScriptError| sentence!("left out {}: {}", quoted(line), error.message());
            refusals.extend(self.compose(line).err().map(left_out));
        };
        self.keep_draft();
        if !refusals.is_empty() {
            return Err(ScriptError::new(Sentence::join(refusals, "; ")));
        }
        let Some(end) = end else { return Ok(None) };
        while let Some(SideEffect::Again) = self.compose(end)? {
            self.settle();
        }
        self.paste(&lines.join("\n"))
    }

    /// Discards the multi-line block that is being typed. False if there is none.
    pub fn cancel_block(&mut self) -> bool {
        let Some(block) = self.prompt.stop_composing() else { return false };
        self.prompt.clear();
        self.keep_draft();
        let lines = counted(block.len(), "line");
        self.pause_and_tell(Feedback::info(format!("Cancelled the block, which had {lines}.")));
        true
    }

    /// Inserts a command such as `note` between the script's lines. Unlike a typed command that changes the
    /// heap, it does not set the rest of the script aside.
    fn interject(&mut self, statement: &Statement<'static>) -> Result<()> {
        // Called only for its error: while a student's code is watched, some commands are rejected.
        self.workspace.as_watched(vec![statement.clone()], &self.timeline)?;
        let at_once = statement.command.is_staging();
        if !at_once {
            self.finish_entered();
        }
        self.timeline.interject(statement.clone(), at_once)?;
        match statement.command {
            Command::Show(Show::Present(on)) => self.typed.is_presenting = Some(on),
            Command::Show(Show::Code(script::CodeChoice::Named(language))) => {
                self.timeline.language = language;
            }
            Command::Show(Show::View(view)) => self.typed.view = Some(view),
            _ => {}
        }
        self.leave_step();
        self.keep_draft();
        let wants_code = matches!(&statement.command, Command::Show(Show::Code(choice))
            if !matches!(choice, script::CodeChoice::Named(script::Language::Off)));
        if wants_code && self.scene().code().is_none() {
            self.tell(Feedback::info(
                "The listing will be shown once nothing else stands in its place.",
            ));
        }
        Ok(())
    }

    pub(super) fn run_line(&mut self, line: &str) -> Result<Option<SideEffect>> {
        self.complete_press();
        if self.confirm(line) || self.answer(line)? || script::is_blank_or_comment(line) {
            return Ok(None);
        }
        let word = line.trim();
        if let Some(sample) = samples::all().find(|sample| sample.name.eq_ignore_ascii_case(word))
            && script::typed_spec(word).is_none()
        {
            self.open_sample(sample);
            return Ok(None);
        }
        if let Ok(count) = word.parse::<usize>() {
            let text = format!(
                "Taken as an exercise's count line, which is not needed here. To add the key, \
                 type insert {count}."
            );
            self.tell(Feedback::info(text));
            return Ok(None);
        }
        let earlier = &self.timeline.lines()[..self.timeline.fork()];
        let statements = self.workspace.read_typed(line, earlier)?;
        match &statements[..] {
            [] => {}
            [Statement { command: Command::Control(control), .. }] => {
                return self.control((**control).clone());
            }
            [Statement { command: Command::Show(Show::Practice(assignment)), text, .. }] => {
                self.finish_entered();
                self.practise(text, (**assignment).clone())?;
            }
            [Statement { command: Command::Show(Show::Look(node)), .. }] => self.look_at(node)?,
            [only] if only.command.is_staging() => self.interject(only)?,
            _ if self.is_practising() => return Err(ScriptError::new(LEAVE_PRACTICE)),
            _ if self.must_finish_line() => return Ok(Some(SideEffect::Again)),
            [
                only @ Statement {
                    command: Command::Show(Show::Highlight(_) | Show::Note(_) | Show::Slide(_)),
                    ..
                },
            ] => self.interject(only)?,
            [first, ..] => {
                // A counterexample and a comparison are meant to be stepped through, so they do not
                // play.
                let waits = matches!(
                    first.command,
                    Command::Mutate(Mutation::Counterexample(_))
                        | Command::Query(Query::Compare(_))
                );
                self.enter_statements(statements)?;
                if waits {
                    self.playback.stop();
                }
            }
        }
        Ok(None)
    }

    /// Adds a typed line or a paste to the timeline, and starts to play it.
    fn enter_statements(&mut self, statements: Vec<Statement<'static>>) -> Result<()> {
        self.finish_entered();
        let statements = self.workspace.as_watched(statements, &self.timeline)?;
        if statements.is_empty() {
            return Ok(());
        }
        self.timeline.enter(statements).map_err(|error| error.explain())?;
        self.play_entered();
        Ok(())
    }

    /// How many lines precede the next typed one: those up to the current line, or a playing paste's last.
    pub(super) fn end_of_entered(&self) -> usize {
        let playing = self
            .playback
            .last_line()
            .filter(|&line| line == self.timeline.lines().len() && !self.takes_clicks());
        playing.unwrap_or(self.timeline.fork())
    }

    /// Runs whatever has been typed or pasted and has yet to start, so that the next line follows it.
    pub(super) fn finish_entered(&mut self) {
        let end = self.end_of_entered();
        if end > self.timeline.place().line {
            self.timeline.go_at_once(Bookmark::end_of(end));
        }
    }

    /// If the rest of the current line is too long to run at once, starts seeking its end and returns true.
    fn must_finish_line(&mut self) -> bool {
        let is_long = self.timeline.tasks_left() > FINISHED_AT_ONCE;
        if is_long {
            self.playback.stop();
            self.timeline.finish_line();
        }
        is_long
    }

    /// Handles pasted text. A single line goes into the prompt, and several lines run as a script.
    pub(super) fn paste(&mut self, text: &str) -> Result<Option<SideEffect>> {
        let mut source = Source::from_bytes("paste", text.as_bytes())?;
        if self.prompt.block().is_some() && source.text.contains('\n') {
            return self.paste_into_block(&source.text);
        }
        let has_commands = source.text.lines().any(script::is_command);
        if !source.text.trim().contains('\n') {
            self.prompt.insert(source.text.trim_matches('\n'));
            return Ok(None);
        }
        // Pasted lines are joined into one if they continue the prompt's text, as when a column of keys is
        // pasted after `build `.
        if self.prompt.edited_line().is_some()
            || (!self.prompt.text().trim().is_empty() && !has_commands)
        {
            self.prompt.insert(&source.text.trim().replace('\n', "; "));
            return Ok(None);
        }
        // Some online judges' input formats pop every key at the end of the file. A paste onto a non-empty
        // heap is only part of such a file, so that final popping is turned off.
        let heap = self.timeline.heap();
        let judge = heap.setup().judge.filter(|_| !heap.store.is_empty());
        if judge.is_some_and(|judge| judge.drains) && has_commands {
            source.text += "\ndrain off";
        }
        let script = match Script::parse(source, self.context(), || self.host.seed()) {
            Ok(script) if script.statements.is_empty() => return Ok(None),
            Ok(_) if self.is_practising() => return Err(ScriptError::new(LEAVE_PRACTICE)),
            Ok(_) if self.must_finish_line() => return Ok(Some(SideEffect::Again)),
            Ok(script) => script,
            Err(errors) => return Ok(Some(self.show(Page::errors(&errors)))),
        };
        let first = script.statements[0].number;
        let entered = self.enter_statements(script.statements);
        entered.map_err(|error| {
            ScriptError::new(sentence!("paste:{}: {}", first, error.sentence()))
        })?;
        self.prompt.relock();
        if self.message.is_none() {
            self.mention(&script.remarks);
        }
        Ok(None)
    }
}

/// Whether the line is a prompt-only command such as `undo`. It cannot be part of a script, so during an edit
/// it is run and not taken as the line's new text.
fn is_control(line: &str) -> bool {
    let typed = script::read_typed(line, &script::Context::default());
    matches!(typed.as_deref(), Ok([Statement { command: Command::Control(_), .. }]))
}
