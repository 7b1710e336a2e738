//! The commands that only the prompt has: files, undo, help and the look.

use super::{Effect, Lesson, Page, SystemRequest};
use crate::common::sentence::{Span, quoted, sentence};
use crate::engine::timeline::{Bookmark, Change};
use crate::lesson::study::Feedback;
use crate::scene::description;
use crate::script;
use crate::script::{Control, NodeRef, Result, ScriptError};

impl Lesson {
    pub(super) fn control(&mut self, control: Control) -> Result<Option<Effect>> {
        match control {
            Control::Open(Some(name)) => self.open(&self.host.expand(&name))?,
            Control::Open(None) if self.host.pick_file() => {}
            Control::Open(None) => {
                return Err(
                    ScriptError::new("expected a file name").help("`samples` lists lessons")
                );
            }
            Control::Share => self.share()?,
            Control::Describe(node) => return self.describe(node.as_ref()),
            Control::Samples => return Ok(Some(self.show(Page::samples()))),
            // A picked file is a copy, so it can only be reread by being picked again.
            Control::Reload if self.timeline.path().is_some() && self.host.pick_file() => {}
            Control::Reload => return self.reload(),
            Control::Save(name) => self.save(&name)?,
            Control::Export(name) => self.export(&name)?,
            Control::Edit(edit) => self.edit(edit)?,
            Control::Undo => self.undo()?,
            Control::Resume if self.timeline.resume() => {
                self.leave_step();
                self.study.stop_practice();
            }
            Control::Resume => return Err(ScriptError::new("there is no detour to return from")),
            Control::Speed(speed) => self.set_speed(speed.unwrap_or(self.playback.speed())),
            Control::Motion(on) => self.message = Some(self.playback.set_motion(on)),
            Control::Theme(name) => return Ok(Some(Effect::Theme(name))),
            Control::Help(topic) if topic.is_empty() || topic == "keys" => {
                return Ok(Some(self.show(Page::help())));
            }
            Control::Help(topic) => {
                let with_argument = || script::specs().find(|spec| spec.words.contains(&&*topic));
                let spec = script::lookup(&topic)
                    .or_else(with_argument)
                    .or_else(|| script::lookup(script::suggestion(&topic)?));
                let unknown = || {
                    ScriptError::new(format!("there is no command {}", quoted(&topic)))
                        .help("`help` lists them")
                };
                return Ok(Some(self.show(Page::command(spec.ok_or_else(unknown)?))));
            }
            Control::Quit => return Ok(Some(Effect::System(SystemRequest::Quit))),
        }
        Ok(None)
    }

    fn describe(&mut self, node: Option<&NodeRef>) -> Result<Option<Effect>> {
        let Some(node) = node else { return Ok(Some(self.show(Page::description(&self.scene())))) };
        let at = match self.practice() {
            Some(practice) => practice.heap().find(node)?,
            None => self.find(node)?,
        };
        self.message = Some(Feedback::info(description::of_node(self.heap(), at)));
        self.playback.stop();
        Ok(None)
    }

    /// A node that is not there yet is sought at the end of the line, where a script would seek it.
    fn find(&mut self, node: &NodeRef) -> Result<usize> {
        let place = self.timeline.place();
        self.timeline
            .heap()
            .find(node)
            .or_else(|_| {
                self.timeline.go_at_once(Bookmark::end_of(self.end_of_entered()));
                self.timeline.heap().find(node).inspect_err(|_| self.timeline.go_at_once(place))
            })
            .map_err(Into::into)
    }

    pub(super) fn look_at(&mut self, node: &NodeRef) -> Result<()> {
        let at = self.find(node)?;
        self.leave_step();
        self.study.stop_practice();
        self.viewpoint = Some(at);
        Ok(())
    }

    fn undo(&mut self) -> Result<()> {
        let text = if let Some(change) = self.timeline.undo() {
            self.workspace.keep_draft(&self.timeline);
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
            let marks;
            (self.timeline, marks) = self.workspace.undo().ok_or_else(nothing)?;
            self.study.replace_marks(marks);
            "Back to what was here before that open or reload.".into()
        };
        self.leave_step();
        self.message = Some(Feedback::info(text));
        Ok(())
    }
}
