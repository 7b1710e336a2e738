//! The commands that only the prompt has: files, undo, help and the look.

use std::path::Path;

use super::App;
use crate::export::{self, Files, Scope};
use crate::script::{self, Control, Diagnostic, Origin, Parsed, Problem, Script, quoted};
use crate::settings::Named;
use crate::study::Feedback;

use crate::ui::Palette;
use crate::ui::panes::help;
use crate::ui::panes::overlay::{Page, Row};
use crate::{files, run, samples};

impl App {
    pub(super) fn control(&mut self, control: Control) -> Parsed<()> {
        match control {
            Control::Open(name) => _ = self.open(&files::expand(&name))?,
            Control::Samples => self.show(Page::samples()),
            Control::Reload => self.reload()?,
            Control::Save(name) => {
                let mut path = files::expand(&name);
                if path.extension().is_none() && !path.is_dir() {
                    path.set_extension("heap");
                }
                self.write(Files::one(path, self.timeline.to_script()))?;
            }
            Control::Export(_) if self.practice.is_some() => {
                return Err(Problem::new("a practice problem cannot be exported")
                    .help("`heapstep worksheet` writes problems"));
            }
            Control::Export(name) => {
                let files =
                    export::export(&mut self.timeline, &files::expand(&name), Scope::OnView);
                self.write(files.map_err(|refusal| {
                    Problem::new(refusal).help("`heapstep export` has the options")
                })?)?;
            }
            Control::Undo => self.undo()?,
            Control::Resume if self.timeline.resume() => {
                self.calm();
                self.practice = None;
            }
            Control::Resume => return Err(Problem::new("there is no detour to return from")),
            Control::Look(node) => {
                let at =
                    node.find(self.timeline.slots().iter(), self.timeline.setup().settings())?;
                self.calm();
                (self.look, self.practice) = (Some(at), None);
            }
            Control::Speed(speed) => self.set_speed(speed.unwrap_or(self.player.speed)),
            Control::Theme(name) => match Palette::named(&name) {
                Some(palette) => self.look_and_feel.palette = palette,
                None => self.look_and_feel.ascii = name == "ascii",
            },
            Control::Help(topic) if topic.is_empty() || topic == "keys" => {
                self.show(help::everything());
            }
            Control::Help(topic) => {
                let with_argument =
                    || script::specs().find(|spec| spec.words().any(|word| word == topic));
                let spec = script::lookup(&topic)
                    .or_else(with_argument)
                    .or_else(|| script::lookup(script::suggestion(&topic)?));
                let unknown = || {
                    Problem::new(format!("there is no command {}", quoted(&topic)))
                        .help("`help` lists them")
                };
                self.show(help::command(spec.ok_or_else(unknown)?));
            }
            Control::Quit => {}
        }
        Ok(())
    }

    /// False if the script has errors, which are then on view, and nothing else has changed.
    fn open(&mut self, name: &Path) -> Parsed<bool> {
        match Script::parse(samples::find(name).map_err(Problem::new)?) {
            Ok(script) => {
                self.load(script, Some(name.into()));
                Ok(true)
            }
            Err(errors) => {
                self.show_errors(&errors);
                Ok(false)
            }
        }
    }

    pub(super) fn show_errors(&mut self, errors: &[Diagnostic]) {
        let report = run::report(errors);
        let row = |line: &str| {
            if line.starts_with("error") || line.contains("= help") {
                Row::Text(line.trim().into())
            } else {
                Row::Verbatim(line.into())
            }
        };
        self.show(Page::new(
            "The script has errors, so nothing was run",
            report.lines().map(row).collect(),
        ));
    }

    /// Shows the gravest of a script's notes and warnings.
    pub(super) fn mention(&mut self, remarks: &[Diagnostic]) {
        let gravest = remarks.iter().max_by_key(|remark| remark.severity);
        self.message = gravest.map(|remark| Feedback::neutral(remark.one_line()));
    }

    fn reload(&mut self) -> Parsed<()> {
        let name = self
            .opened
            .clone()
            .ok_or_else(|| Problem::new("no file is open").help("`open` one first"))?;
        let has_lines = !self.timeline.lines().is_empty();
        let was_typed_in = self.timeline.lines().iter().any(|entry| entry.origin != Origin::Script);
        if self.open(&name)? {
            if let Some((old, _)) = self.replaced.last().filter(|_| has_lines) {
                self.timeline.seek(old.place_in(&self.timeline));
            }
            let typed =
                if was_typed_in { " The typed lines are gone; undo brings them back." } else { "" };
            self.message.get_or_insert_with(|| {
                Feedback::right(&format!("Reloaded {}.{typed}", files::display(&name)))
            });
        }
        Ok(())
    }

    fn undo(&mut self) -> Parsed<()> {
        let text = if let Some(line) = self.timeline.undo() {
            format!("Took back {}.", quoted(&line))
        } else {
            let nothing = || {
                Problem::new("there is no typed command to take back")
                    .help("← steps back through a script")
            };
            (self.timeline, self.opened) = self.replaced.pop().ok_or_else(nothing)?;
            "Back to what was here before that open or reload.".into()
        };
        self.calm();
        self.message = Some(Feedback::neutral(text));
        Ok(())
    }

    /// Writes the files, or asks first if one exists.
    fn write(&mut self, files: Files) -> Parsed<()> {
        let Some(path) = files.existing().filter(|path| path.is_file()) else {
            return self.overwrite(&files);
        };
        self.player.stop();
        self.message = Some(Feedback::neutral(format!(
            "{} exists. Replace it? Type y or n.",
            files::display(path)
        )));
        self.unconfirmed = Some(files);
        Ok(())
    }

    fn overwrite(&mut self, files: &Files) -> Parsed<()> {
        files.write().map_err(Problem::new)?;
        self.player.stop();
        self.message = Some(Feedback::right(&format!("Wrote {}.", files.names())));
        Ok(())
    }

    /// Takes the line as the answer to "Replace it?". False if it is none; the file is then kept.
    pub(super) fn confirm(&mut self, line: &str) -> Parsed<bool> {
        let Some(files) = self.unconfirmed.take() else { return Ok(false) };
        match line.trim().to_lowercase().as_str() {
            "y" | "yes" => self.overwrite(&files)?,
            "n" | "no" => {
                self.message =
                    Some(Feedback::neutral(format!("Kept {} as it was.", files.names())));
            }
            _ => return Ok(false),
        }
        Ok(true)
    }
}
