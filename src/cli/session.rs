//! Starts an interactive lesson, either full-screen or in line-by-line (`--linear`) mode.

use std::fs;
use std::io::{self, IsTerminal};
use std::path::{Path, PathBuf};
use std::rc::Rc;

use super::arguments::ScreenFlags;
use super::drafts;
use super::{CliError, source, tell};
use crate::common::direction::Direction;
use crate::common::files;
use crate::common::settings::Settings;
use crate::course::grade::watch::Watch;
use crate::host::speech::Dialogue;
use crate::host::system::{Draft, StateFolder, System};
use crate::host::{linear, terminal};
use crate::lesson::study::Feedback;
use crate::lesson::{Lesson, LessonOptions};
use crate::script::{
    Diagnostic, Line, Mix, ScriptError, Severity, Source, SyntaxErrors, parse_assignment,
};
use crate::ui::{App, Appearance};

pub struct Session {
    lesson: Lesson,
    /// The full-screen display's settings. `None` in line-by-line (`--linear`) mode.
    screen: Option<Appearance>,
    keeps_drafts: bool,
}

impl Session {
    pub fn new(start: Settings, flags: &ScreenFlags) -> Self {
        // Piped commands can be piped again, so they need no recovery draft.
        Self::keeping_drafts(!flags.is_linear() || io::stdin().is_terminal(), start, flags)
    }

    fn keeping_drafts(keeps: bool, start: Settings, flags: &ScreenFlags) -> Self {
        let screen = (!flags.is_linear()).then(|| flags.appearance());
        let system = System::new(StateFolder::default(), keeps);
        let options = LessonOptions {
            start,
            pace: flags.pace.unwrap_or_default(),
            present: flags.present,
            language: flags.code.unwrap_or_default(),
        };
        Self { lesson: Lesson::new(Rc::new(system), options), screen, keeps_drafts: keeps }
    }

    pub fn recover(id: Option<&str>, start: Settings, flags: &ScreenFlags) -> Result<(), CliError> {
        let mut session = Self::keeping_drafts(true, start, flags);
        let (Draft { path, .. }, others) = drafts::pick(id)?;
        session.require_terminal(&format!("the work is in {}", files::display(&path)))?;
        session.load(Source::new("recovered", Source::open(&path)?.text), None)?;
        // The work is now this run's draft. If removing the old draft fails, it is merely listed twice.
        if session.lesson.take_up_draft(others) {
            let _ = fs::remove_file(path);
        }
        session.run()
    }

    /// Starts on the named script, or on a script piped in (full-screen mode only), or on an empty heap.
    pub fn open(mut self, name: Option<PathBuf>) -> Result<(), CliError> {
        let named = name.as_deref().map_or("FILE".into(), files::display);
        self.require_terminal(&format!("use `heapstep run {named}` to print a script's output"))?;
        let is_piped = self.screen.is_some() && !io::stdin().is_terminal();
        if name.is_some() || is_piped {
            self.load(source(name.as_deref())?, name.filter(|name| name != Path::new("-")))?;
        }
        self.run()
    }

    fn load(&mut self, source: Source, name: Option<PathBuf>) -> Result<(), CliError> {
        let file = source.name.clone();
        let opened = self.lesson.open_source(source, name);
        opened.map_err(|error| CliError::Unopened { file, cause: error.to_string() })
    }

    /// Starts practice. `order` is from `--min` or `--max`, for a series of problems that specifies neither.
    pub fn practise(mut self, words: &str, order: Option<Direction>) -> Result<(), CliError> {
        let source = Source::new("arguments", words.replace('\n', " "));
        let line = Line { number: 1, text: &source.text };
        let refuse = |error: ScriptError| {
            SyntaxErrors(vec![Diagnostic::new(Severity::Error, &source.name, line, error)])
        };
        let posed = match Mix::read(line.text).map_err(refuse)? {
            Some(mix) => self.lesson.start_set(&Mix { direction: mix.direction.or(order), ..mix }),
            None => parse_assignment(line.text).and_then(|it| self.lesson.practise(line.text, it)),
        };
        posed.map_err(refuse)?;
        self.require_terminal("`heapstep worksheet` writes problems to a file")?;
        self.run()
    }

    pub fn watch(mut self, recording: Source, watch: Watch) -> Result<(), CliError> {
        let (recording, greeting) = (self.lesson.parse(recording)?, watch.greeting());
        self.lesson.watch(recording, Box::new(watch));
        if let Some(greeting) = greeting.filter(|_| self.lesson.timeline().at_end()) {
            self.lesson.tell(Feedback::info(greeting));
        }
        self.run()
    }

    pub fn require_terminal(&self, advice: &str) -> Result<(), CliError> {
        if self.screen.is_some() && !io::stdout().is_terminal() {
            return Err(CliError::NoTerminal { advice: advice.into() });
        }
        Ok(())
    }

    fn run(self) -> Result<(), CliError> {
        let (outcome, lesson) = if let Some(appearance) = self.screen {
            let mut app = App::new(self.lesson, appearance);
            (terminal::run(&mut app).map_err(CliError::Terminal), app.lesson)
        } else {
            let mut dialogue = Dialogue::new(self.lesson);
            (linear::run(&mut dialogue).map_err(CliError::Output), dialogue.lesson)
        };
        if self.keeps_drafts {
            lesson.exit_message().inspect(|exit_message| tell(exit_message));
        }
        outcome
    }
}
