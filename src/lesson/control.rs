//! The commands that work only at the prompt: files, undo, help and appearance.

use super::editing::EditedLine;
use super::saving::Writing;
use super::study::{Feedback, Marks};
use super::{Lesson, Page, PromptMode, SideEffect, Snapshot, SystemRequest, link};
use crate::common::sentence::{Span, quoted, sentence};
use crate::engine::timeline::{Bookmark, Change};
use crate::scene::description;
use crate::script::{Control, EditRequest, NodeRef, Result, ScriptError};

impl Lesson {
    pub(super) fn control(&mut self, control: Control) -> Result<Option<SideEffect>> {
        match control {
            Control::Open(Some(name)) => self.open(&self.host.expand(&name))?,
            Control::Open(None) if self.host.pick_file() => {}
            Control::Open(None) => {
                return Err(
                    ScriptError::new("expected a file name").help("`samples` lists lessons")
                );
            }
            Control::Share => self.share()?,
            Control::HandIn => return Ok(Some(self.show(self.hand_in()?))),
            Control::Describe(node) => return self.describe(node.as_ref()),
            Control::Samples => return Ok(Some(self.show(Page::samples()))),
            // A browser gets only a copy of a picked file, so reloading means picking the file again.
            Control::Reload if self.timeline.path().is_some() && self.host.pick_file() => {}
            Control::Reload => return self.reload(),
            Control::Save(name) => {
                self.write(Writing::script(&name, &*self.host, &self.workspace, &self.timeline)?)?;
            }
            Control::Export(name) => self.export(&name)?,
            Control::Edit(edit) => self.edit(edit)?,
            Control::Undo => self.undo()?,
            Control::Goto(wanted) => return self.goto(&wanted),
            Control::Resume if self.timeline.resume() || self.jump_back() => {
                self.return_to_script();
            }
            Control::Resume => {
                return Err(ScriptError::new("there is no detour or goto to return from"));
            }
            Control::Practice(mix) => {
                self.finish_entered();
                self.start_set(&mix)?;
            }
            Control::Progress => return self.show_progress().map(Some),
            Control::ClearProgress => self.clear_progress()?,
            Control::Speed(speed) => self.set_speed(speed.unwrap_or(self.playback.speed())),
            Control::Motion(on) => self.message = Some(self.playback.set_motion(on)),
            Control::Theme(name) => return Ok(Some(SideEffect::Theme(name))),
            Control::Help(topic) => return Ok(Some(self.show(Page::help_on(&topic)?))),
            Control::Quit => return Ok(Some(SideEffect::System(SystemRequest::Quit))),
        }
        Ok(None)
    }

    fn describe(&mut self, node: Option<&NodeRef>) -> Result<Option<SideEffect>> {
        let Some(node) = node else { return Ok(Some(self.show(Page::description(&self.scene())))) };
        let at = match self.practice() {
            Some(practice) => practice.heap().find(node)?,
            None => self.find(node)?,
        };
        self.pause_and_tell(Feedback::info(description::of_node(self.heap(), at)));
        Ok(None)
    }

    /// Finds a node in the heap at this step, or else moves to the end of the current line and looks there,
    /// as a script's next line would. If both searches fail, the timeline stays where it was.
    fn find(&mut self, node: &NodeRef) -> Result<usize> {
        let place = self.timeline.place();
        let found = self.timeline.heap().find(node).or_else(|_| {
            self.timeline.go_at_once(Bookmark::end_of(self.end_of_entered()));
            self.timeline.heap().find(node).inspect_err(|_| self.timeline.go_at_once(place))
        });
        Ok(found?)
    }

    pub(super) fn look_at(&mut self, node: &NodeRef) -> Result<()> {
        let at = self.find(node)?;
        self.return_to_script();
        self.viewpoint = Some(at);
        Ok(())
    }

    fn undo(&mut self) -> Result<()> {
        let text = if let Some(change) = self.timeline.undo() {
            self.keep_draft();
            self.typed = super::TypedStaging::default();
            match change {
                Change::Typed(line) => {
                    format!("Took back {}.", quoted(line.lines().next().unwrap_or_default()))
                }
                Change::Edit(number) => format!("Took back the edit of line {number}."),
            }
        } else {
            let nothing = || {
                ScriptError::new("there is no typed command to take back").help(sentence!(
                    "{} steps back through a script",
                    Span::Sign { shown: "←", spoken: "back" }
                ))
            };
            (self.timeline, *self.study.marks_mut()) = self.workspace.undo().ok_or_else(nothing)?;
            "Back to what was here before that open or reload.".into()
        };
        self.leave_step();
        self.tell(Feedback::info(text));
        Ok(())
    }

    pub(super) fn edit(&mut self, EditRequest { line, text }: EditRequest) -> Result<()> {
        if self.workspace.runs_own_code() {
            return Err(ScriptError::new("a recording cannot be edited")
                .help("change the file, or type undo"));
        }
        let line = match line {
            Some(number) => EditedLine::numbered(number, &self.timeline)?,
            None => EditedLine::on_view(&self.timeline)?,
        };
        let Some((text, at)) = text else {
            self.offer(line);
            return Ok(());
        };
        self.replace(&line, &text).map_err(|error| error.shifted(&text, at))
    }

    pub(super) fn offer(&mut self, line: EditedLine) {
        self.playback.stop();
        self.prompt.start_editing(line);
    }

    /// Cancels the edit, and leaves the line unchanged.
    pub fn stop_editing(&mut self) {
        self.prompt.stop_editing();
    }

    /// Replaces a script line with `text`. If the new line cannot run, nothing changes.
    pub(super) fn replace(&mut self, line: &EditedLine, text: &str) -> Result<()> {
        let text = if text.trim().is_empty() { "" } else { text };
        if text == line.text {
            self.tell(Feedback::info(format!("Line {} is as it was.", line.number)));
            return Ok(());
        }
        let reply = line.replace(text, &mut self.timeline, &self.workspace)?;
        self.return_to_script();
        self.prompt.set_mode(PromptMode::Command);
        self.keep_draft();
        self.tell(reply);
        Ok(())
    }

    fn export(&mut self, name: &str) -> Result<()> {
        if self.practice().is_some() {
            return Err(ScriptError::new("a practice problem cannot be exported")
                .help("`heapstep worksheet` writes problems"));
        }
        let writing = Writing::export(name, &*self.host, &mut self.timeline)?;
        self.write(writing)
    }

    /// Writes the files, or asks the user first if that would overwrite an existing file.
    fn write(&mut self, mut writing: Writing) -> Result<()> {
        writing.finds_a_change(&self.workspace);
        let Some(question) = writing.question(&*self.host) else { return self.overwrite(&writing) };
        self.pause_and_tell(question);
        self.prompt.set_mode(PromptMode::Confirming(writing));
        Ok(())
    }

    fn overwrite(&mut self, writing: &Writing) -> Result<()> {
        let reply = writing.write(&*self.host, &mut self.workspace, &self.timeline)?;
        self.pause_and_tell(reply);
        Ok(())
    }

    /// Handles the line as the answer to the overwrite question. False, with nothing written, if it is not.
    pub(super) fn confirm(&mut self, line: &str) -> bool {
        let Some(mut writing) = self.prompt.stop_confirming() else { return false };
        // While presenting, the prompt stays open so that a line with an error can be corrected.
        if self.is_presenting() {
            self.prompt.set_mode(PromptMode::Unlocked);
        }
        let outcome = match line.trim().to_lowercase().as_str() {
            // The file may have changed while the question was waiting for an answer.
            "y" | "yes" if writing.finds_a_change(&self.workspace) => self.write(writing),
            "y" | "yes" => {
                writing.move_aside(&*self.host);
                self.overwrite(&writing)
            }
            "replace" if writing.keeps_both() => self.overwrite(&writing),
            "n" | "no" => {
                self.tell(writing.decline());
                Ok(())
            }
            _ => return false,
        };
        // A failed write is shown and not returned, or the user's "yes" would stay in the prompt as an error.
        self.show_error(outcome);
        true
    }

    fn share(&mut self) -> Result<()> {
        // Whoever follows the link lacks the file, is not presenting, and must earn their own marks.
        let mut snapshot =
            Snapshot { is_file: false, present: None, marks: Marks::default(), ..self.snapshot() };
        if let Some(attempt) = &mut snapshot.practice {
            attempt.is_extra = false;
        }
        if !self.host.share(&link::fragment_of(&snapshot)?) {
            return Err(ScriptError::new("links are made by heapstep in a browser")
                .help("`save` writes a file, which opens there too"));
        }
        self.pause_and_tell(Feedback::success("The link opens this script at this step."));
        Ok(())
    }
}
