//! What pasted text does.

use super::submit::LEAVE_PRACTICE;
use super::{Effect, Lesson, Page, PromptMode};
use crate::common::sentence::sentence;
use crate::script;
use crate::script::{Result, Script, ScriptError, Source};

impl Lesson {
    /// One line goes into the prompt. Several run as a script.
    pub(super) fn paste(&mut self, text: &str) -> Result<Option<Effect>> {
        let mut source = Source::from_bytes("paste", text.as_bytes())?;
        if let PromptMode::Composing(block) = self.prompt.mode() {
            return self.compose(block.clone(), source.text.trim_end_matches('\n'));
        }
        let has_commands = source.text.lines().any(script::is_command);
        if !source.text.trim().contains('\n') {
            self.prompt.insert(source.text.trim_matches('\n'));
            return Ok(None);
        }
        // `build ` typed and a column pasted is one command.
        if self.prompt.edited_line().is_some()
            || (!self.prompt.text().trim().is_empty() && !has_commands)
        {
            self.prompt.insert(&source.text.trim().replace('\n', "; "));
            return Ok(None);
        }
        // A paste onto a queue that was typed is no whole file, so its end drains nothing.
        let heap = self.timeline.heap();
        let judge = heap.setup().judge.filter(|_| !heap.store.is_empty());
        if judge.is_some_and(|judge| judge.drains) && has_commands {
            source.text += "\ndrain off";
        }
        let script = match Script::parse(source, self.context(), || self.host.seed()) {
            Ok(script) if script.statements.is_empty() => return Ok(None),
            Ok(_) if self.is_practising() => return Err(ScriptError::new(LEAVE_PRACTICE)),
            Ok(_) if self.must_finish_line() => return Ok(Some(Effect::Again)),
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
