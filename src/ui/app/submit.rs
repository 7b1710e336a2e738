//! What Enter and a paste do with their text.

use super::{App, Wish};
use crate::random::Random;
use crate::script::{
    self, Assignment, Command, Control, Parsed, Problem, Scanner, Script, Source, Statement,
};
use crate::study::{Answer, Feedback};

const LEAVE_PRACTICE: &str = "here you make the moves: name two nodes, or type stop to leave";

impl App {
    fn is_practising(&self) -> bool {
        self.practice.as_ref().is_some_and(|practice| !practice.is_finished())
    }

    /// Runs the prompt. After an error the text stays there, with the fault pointed out.
    pub(super) fn submit(&mut self) -> Option<Wish> {
        let line = self.prompt.text().to_owned();
        self.message = None;
        match self.run_line(&line) {
            Ok(wish) => {
                self.prompt.accept();
                return wish;
            }
            Err(problem) => {
                self.prompt.blame(problem.span_in(&line));
                self.message = Some(Feedback::wrong(&problem.to_string()));
            }
        }
        None
    }

    fn run_line(&mut self, line: &str) -> Parsed<Option<Wish>> {
        if self.confirm(line)? || self.answer(line)? || !script::says_something(line) {
            return Ok(None);
        }
        if let Ok(count) = line.trim().parse::<usize>() {
            let text = format!(
                "Taken as an exercise's count line, which is not needed here. To add the key, \
                 type insert {count}."
            );
            self.message = Some(Feedback::neutral(text));
            return Ok(None);
        }
        match script::parse_line(line)? {
            Command::Control(control) if matches!(*control, Control::Quit) => {
                return Ok(Some(Wish::Quit));
            }
            Command::Control(control) => self.control(*control)?,
            Command::Practice(assignment) => self.practise(&assignment)?,
            _ if self.is_practising() => return Err(Problem::new(LEAVE_PRACTICE)),
            command => {
                // These two are for stepping through, so they wait for a key.
                let waits = matches!(command, Command::Counterexample(_) | Command::Compare(_));

                self.timeline.enter(vec![Statement::new(1, line.trim().to_owned(), command)])?;
                self.play_entered();
                if waits {
                    self.player.stop();
                }
            }
        }
        Ok(None)
    }

    /// Takes the line as a move in a quiz or in practice. False if it is not meant as one.
    fn answer(&mut self, line: &str) -> Parsed<bool> {
        if !self.takes_clicks() {
            return Ok(false);
        }
        let spec = script::lookup(Scanner::after_head(line).head.text);
        let is_command = spec.is_some_and(|spec| spec.name != "swap");
        let Some(practice) = &mut self.practice else {
            if !is_command {
                self.answer_question(Answer::parse(
                    line,
                    &self.timeline.slots(),
                    self.timeline.setup().settings(),
                )?);
            }
            return Ok(!is_command);
        };
        match line.trim().to_lowercase().as_str() {
            "hint" => practice.hint(),
            "retry" | "undo" => practice.retry(),
            "stop" => self.practice = None,
            "again" => {
                let operation = practice.operation;
                self.practise(&Assignment {
                    operation,
                    items: Vec::new(),
                    seed: Random::fresh_seed(),
                })?;
            }
            _ if is_command || practice.is_finished() => return Ok(false),
            _ => {
                let scene = practice.scene();
                let answer = Answer::parse(line, &scene.slots, scene.settings)?;
                practice.answer(answer);
            }
        }
        Ok(true)
    }

    /// One line goes into the prompt. Several run as a script.
    pub(super) fn paste(&mut self, text: &str) {
        self.page = None;
        let mut source = match Source::from_bytes("paste", text.into()) {
            Ok(source) if source.text.trim().contains('\n') => source,
            Ok(source) => return self.prompt.insert(source.text.trim_matches('\n')),
            Err(refusal) => return self.message = Some(Feedback::wrong(&refusal)),
        };
        let has_commands = source.text.lines().any(script::is_command);
        // `build ` typed and a column pasted is one command.
        if !self.prompt.text().trim().is_empty() && !has_commands {
            return self.prompt.insert(&source.text.trim().replace('\n', "; "));
        }
        // A paste onto a queue that was typed is no whole file, so its end drains nothing.
        let exercise = self.timeline.setup().exercise.filter(|_| self.timeline.slots().live > 0);

        if exercise.is_some_and(|exercise| exercise.drains) && has_commands {
            source.text += "\ndrain off";
        }
        let script = match Script::parse(source) {
            Ok(script) if script.statements.is_empty() => return,
            Ok(_) if self.is_practising() => {
                return self.message = Some(Feedback::wrong(LEAVE_PRACTICE));
            }
            Ok(script) => script,
            Err(errors) => return self.show_errors(&errors),
        };
        let first = script.statements[0].number;
        match self.timeline.enter(script.statements) {
            Ok(()) => {
                self.play_entered();
                self.mention(&script.remarks);
            }
            Err(problem) => {
                self.message = Some(Feedback::wrong(&format!("paste:{first}: {problem}")));
            }
        }
    }
}
