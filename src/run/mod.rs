//! `heapstep run`: a script from start to end, with no screen.

mod json;
#[cfg(test)]
mod tests;
mod trace;

use std::io::{self, Write};

use crate::engine::{Engine, Moment, Plan, Task};
use crate::heap::{Counts, Unobserved};
use crate::limits::REPORTS;
use crate::script::{Command, Diagnostic, Problem, Reader, Severity, Source, Statement};
use crate::settings::Settings;

/// Output is written in pieces of about this size.
const CHUNK: usize = 64 << 10;
/// The most output that waits for the rest of a file to be checked.
const HELD_BACK: usize = 32 << 20;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Detail {
    Output,
    Trace,
    Json,
}

/// How a command of the program ended. The value is its exit status.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Status {
    Success = 0,
    ExpectFailed = 1,
    BadInput = 2,
}

/// Runs a script, and gives back the engine as it ends. The error is one from writing to `out`.
pub fn run(
    source: &Source,
    start: Settings,
    detail: Detail,
    out: impl Write,
    err: impl Write,
) -> io::Result<(Status, Engine)> {
    let mut runner = Runner {
        name: &source.name,
        engine: Engine::new(start),
        detail,
        out,
        err,
        reports: 0,
        status: Status::Success,
    };
    let (mut reader, mut plan) = (Reader::new(source), Plan::default());
    let next = if detail == Detail::Output {
        runner.head_start(&mut reader, &mut plan)
    } else {
        reader.next()
    };
    let mut checker = reader.clone();
    let errors: Vec<_> = next
        .iter()
        .filter_map(|next| next.as_ref().err().map(|error| (**error).clone()))
        .chain(checker.errors())
        .collect();
    for remark in &checker.remarks {
        let _ = writeln!(runner.err, "{remark}");
    }
    if !errors.is_empty() {
        let _ = writeln!(runner.err, "{}", report(&errors));
        return Ok((Status::BadInput, runner.engine));
    }
    for (nth, statement) in next.into_iter().chain(reader).flatten().enumerate() {
        if nth == 0 && detail == Detail::Json {
            json::settings(&mut runner.out, statement.number, runner.engine.setup())?;
        }
        runner.statement(&statement, &mut plan)?;
        if runner.status == Status::BadInput {
            break;
        }
    }
    runner.flush()?;
    Ok((runner.status, runner.engine))
}

/// Syntax errors, up to the cap.
pub fn report(errors: &[Diagnostic]) -> String {
    let mut shown: Vec<String> = errors.iter().take(REPORTS).map(Diagnostic::to_string).collect();
    if errors.len() > REPORTS {
        shown.push(format!("error: stopped after {REPORTS} errors"));
    }
    shown.join("\n\n")
}

struct Runner<'a, O, E> {
    name: &'a str,
    engine: Engine,
    detail: Detail,
    out: O,
    err: E,
    reports: usize,
    status: Status,
}

impl<O: Write, E: Write> Runner<'_, O, E> {
    /// Runs the exercise commands that a file starts with, and returns what comes after them.
    ///
    /// Nothing may be seen to run before the whole file has been checked. These commands are quick
    /// and their output can be held back, which spares a judge's long file a second reading.
    fn head_start<'a>(
        &mut self,
        reader: &mut Reader<'a>,
        plan: &mut Plan,
    ) -> Option<<Reader<'a> as Iterator>::Item> {
        loop {
            if let Some(statement) = reader.next_exact() {
                if !self.run_unseen(&statement.command, plan) {
                    return Some(Ok(statement));
                }
            } else {
                match reader.next() {
                    Some(Ok(statement)) if self.run_unseen(&statement.command, plan) => {}
                    next => return next,
                }
            }
        }
    }

    /// False if the command must wait until the file has been checked.
    #[inline(always)]
    fn run_unseen(&mut self, command: &Command, plan: &mut Plan) -> bool {
        plan.tasks.clear();
        let may_run =
            matches!(command, Command::Exercise(..)) && self.engine.output.text().len() < HELD_BACK;
        let is_planned = may_run && self.engine.plan(command, plan).is_ok();
        for task in &plan.tasks {
            self.engine.perform(task, &mut Unobserved);
        }
        is_planned
    }

    fn statement(&mut self, statement: &Statement<'_>, plan: &mut Plan) -> io::Result<()> {
        plan.tasks.clear();
        if let Err(problem) = self.engine.plan(&statement.command, plan) {
            self.status = Status::BadInput;
            return self.complain(Severity::Error, statement, problem);
        }
        if let Some(notice) = plan.notice.take() {
            self.complain(Severity::Warning, statement, notice)?;
        }
        if self.detail == Detail::Output {
            for task in &plan.tasks {
                self.engine.perform(task, &mut Unobserved);
            }
        } else {
            self.show_steps(statement, &plan.tasks)?;
        }
        if let Some(failure) = plan.tasks[0].failure() {
            self.status = Status::ExpectFailed;
            self.complain(Severity::Error, statement, failure.clone())?;
        }
        if self.engine.output.text().len() >= CHUNK {
            self.engine.output.send(&mut self.out)?;
        }
        Ok(())
    }

    fn show_steps(&mut self, statement: &Statement<'_>, tasks: &[Task]) -> io::Result<()> {
        let (mut steps, mut spent) = (Vec::new(), Counts::default());
        if self.detail == Detail::Trace {
            trace::heading(&mut self.out, statement)?;
        }
        for task in tasks {
            steps.clear();
            self.engine.perform(task, &mut steps);
            spent = spent + Counts::of(&steps);
            let Engine { heap, output, .. } = &self.engine;
            let moments = steps.len().max(1);
            let printing = crate::engine::moment_of_printing(&steps, moments);
            for cursor in 0..moments {
                let moment = Moment {
                    heap,
                    setup: self.engine.setup(),
                    line: &statement.text,
                    task,
                    steps: &steps,
                    cursor,
                    spent,
                };
                let printed = if cursor == printing { output.text() } else { "" };
                match self.detail {
                    Detail::Json => {
                        json::moment(&mut self.out, statement.number, &moment, printed)?;
                    }
                    _ => trace::moment(&mut self.out, &moment, printed)?,
                }
            }
            self.engine.output.mark_sent();
        }
        Ok(())
    }

    fn flush(&mut self) -> io::Result<()> {
        self.engine.output.send(&mut self.out)?;
        self.out.flush()
    }

    /// Output goes first, so that a terminal shows the two streams in order.
    #[cold]
    fn complain(
        &mut self,
        severity: Severity,
        statement: &Statement<'_>,
        problem: Problem,
    ) -> io::Result<()> {
        self.reports += 1;
        if self.reports <= REPORTS || self.status == Status::BadInput {
            self.flush()?;
            let _ = writeln!(
                self.err,
                "{}",
                Diagnostic::new(severity, self.name, statement.line(), problem)
            );
        } else if self.reports == REPORTS + 1 {
            let _ = writeln!(self.err, "note: later warnings and failures are not shown");
        }
        Ok(())
    }
}
