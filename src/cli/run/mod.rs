//! `heapstep run`: a script from start to end, with no screen.

mod judge;
#[cfg(test)]
mod tests;
mod trace;

use std::fmt::Display;
use std::io::{self, Write};

use crate::common::limits::REPORTS;
use crate::common::settings::Settings;
use crate::engine::timeline::Cursor;
use crate::engine::{Engine, Plan};
use crate::heap::Counts;
use crate::lesson::study;
use crate::scene::{self, Beat, JsonWriter};
use crate::script::{
    Command, Context, Diagnostic, Mutation, Reader, ScriptError, Severity, Source, Statement,
    SyntaxErrors,
};

/// Output is written in pieces of about this size.
const CHUNK: usize = 64 << 10;
/// The most output that is buffered before the rest of the script is checked for syntax errors.
const HELD_OUTPUT: usize = 4 << 20;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Detail {
    Output,
    Trace,
    Json,
}

/// The outcome of a subcommand. The value is the process's exit status.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Status {
    Success = 0,
    /// An `expect` line did not match, or a student's code failed when it was graded or watched.
    Failed = 1,
    BadInput = 2,
    Interrupted = 130,
}

#[derive(Clone, Copy)]
pub struct Options {
    pub start: Settings,
    pub detail: Detail,
    /// Supplies a seed wherever the script does not give one.
    pub seed: fn() -> u64,
}

/// Runs a script. Fails only if writing to `out` does, and a closed pipe does not count.
pub fn run(
    source: &Source,
    options: Options,
    out: impl Write,
    err: impl Write,
) -> io::Result<Status> {
    let mut out = Pipe(Some(out));
    if options.detail == Detail::Output
        && let Some(output) = judge::run(&source.text, options.start)
    {
        out.write_all(output.as_bytes())?;
        return out.flush().map(|()| Status::Success);
    }
    run_any(source, options, out, err)
}

/// The general path, for any script. A script with a syntax error must print only that error, so output is
/// held back until the whole text has been parsed. Most scripts have finished running by then.
fn run_any(
    source: &Source,
    options: Options,
    out: Pipe<impl Write>,
    err: impl Write,
) -> io::Result<Status> {
    let Options { start, detail, seed } = options;
    let mut runner = ScriptRunner {
        name: &source.name,
        reader: Reader::new(source, Context::new(start)),
        is_checked: false,
        cursor: Cursor::new(Engine::new(start)),
        json: JsonWriter::default(),
        detail,
        out,
        err: Some(err),
        reports: 0,
        status: Status::Success,
    };
    if detail != Detail::Output {
        runner.check(None);
    }
    let mut plan = Plan::default();
    while runner.status != Status::BadInput
        && let Some(mut statement) = runner.reader.next()
    {
        if let Some(error) = statement.error_in(&source.name) {
            runner.check(Some(error));
        } else {
            statement.fix_seed(seed);
            runner.statement(&statement, &mut plan)?;
        }
    }
    runner.flush()?;
    Ok(runner.status)
}

/// A writer that discards output once its pipe is closed, as by `head`. The script still runs to its end, so
/// that the exit status is the script's.
struct Pipe<O>(Option<O>);

impl<O: Write> Pipe<O> {
    fn try_to(&mut self, action: impl FnOnce(&mut O) -> io::Result<()>) -> io::Result<()> {
        match self.0.as_mut().map_or(Ok(()), action) {
            Err(error) if error.kind() == io::ErrorKind::BrokenPipe => self.0 = None,
            outcome => outcome?,
        }
        Ok(())
    }
}

impl<O: Write> Write for Pipe<O> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.try_to(|out| out.write_all(bytes)).map(|()| bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        self.try_to(Write::flush)
    }
}

struct ScriptRunner<'a, O, E> {
    name: &'a str,
    reader: Reader<'a>,
    /// Whether the whole script has been parsed, and its syntax errors, warnings and notes reported.
    is_checked: bool,
    cursor: Cursor,
    detail: Detail,
    json: JsonWriter,
    out: Pipe<O>,
    err: Option<E>,
    reports: usize,
    status: Status,
}

impl<O: Write, E: Write> ScriptRunner<'_, O, E> {
    /// Parses the rest of the script, on the first call only. A syntax error suppresses all later output.
    fn check(&mut self, first: Option<Diagnostic>) {
        if std::mem::replace(&mut self.is_checked, true) {
            return;
        }
        let mut rest = self.reader.clone();
        let errors: Vec<_> = first.into_iter().chain(rest.errors()).collect();
        rest.remarks.iter().for_each(|remark| self.tell(remark));
        if !errors.is_empty() {
            self.tell(SyntaxErrors(errors));
            (self.status, self.out, self.err) = (Status::BadInput, Pipe(None), None);
        }
    }

    fn tell(&mut self, message: impl Display) {
        // A failure to write to standard error is ignored, since there is nowhere left to report it.
        _ = self.err.as_mut().map(|err| writeln!(err, "{message}"));
    }
    fn statement(&mut self, statement: &Statement<'_>, plan: &mut Plan) -> io::Result<()> {
        plan.tasks.clear();
        if self.detail == Detail::Json {
            self.json.start(&mut self.out, statement.number, self.cursor.engine.heap())?;
        }
        let (engine, command) = (&self.cursor.engine, &statement.command);
        let planned = engine.plan(command, plan).map_err(|refusal| refusal.explain());
        if let Err(error) = planned.and_then(|()| study::check(command, engine.heap())) {
            self.status = Status::BadInput;
            return self.report(Severity::Error, statement, error);
        }
        if let Some(warning) = plan.warning.take() {
            self.report(Severity::Warning, statement, warning.explain())?;
        }
        let work = if self.detail == Detail::Output {
            plan.tasks.iter().map(|task| self.cursor.engine.perform(task, None)).sum()
        } else {
            self.show_steps(statement, plan)?
        };
        if let (Detail::Json, Command::Mutate(_)) = (self.detail, command) {
            self.json.end_mutation(&mut self.out, self.cursor.engine.heap())?;
        }
        if let Command::Mutate(Mutation::Ran(call)) = command
            && let Some(stop) = call.stop().and_then(scene::stop_in_words)
        {
            self.report(Severity::Warning, statement, ScriptError::new(stop))?;
        }
        plan.note_work(work);
        if let Some(failure) = plan.tasks[0].failure() {
            self.status = self.status.max(Status::Failed);
            self.report(Severity::Error, statement, failure.explain())?;
        }
        if self.cursor.engine.output.text().len()
            >= if self.is_checked { CHUNK } else { HELD_OUTPUT }
        {
            self.check(None);
            self.cursor.engine.output.send(&mut self.out)?;
        }
        Ok(())
    }

    /// Runs the plan's tasks, printing each step as a trace or as JSON. Returns the work that they took.
    fn show_steps(&mut self, statement: &Statement<'_>, plan: &Plan) -> io::Result<Counts> {
        let (out, mut work) = (&mut self.out, Counts::NONE);
        let mut json = (self.detail == Detail::Json).then_some(&mut self.json);
        if json.is_none() {
            trace::heading(out, statement)?;
        }
        for task in &plan.tasks {
            if out.0.is_none() {
                work += self.cursor.engine.perform(task, None);
                continue;
            }
            let before = self.cursor.totals();
            self.cursor.walk(task, |cursor| {
                // Some commands demonstrate on temporary heaps. Show their output but not their steps.
                let moment = cursor.activity(before).find(|moment| moment.id.is_own());
                let (beat, printed) = (
                    moment.map(|moment| Beat::of_line(moment, Some(statement))),
                    cursor.just_printed(),
                );
                match &mut json {
                    Some(json) => json.beat(out, &cursor.engine, beat, printed),
                    None => trace::beat(out, beat, printed),
                }
            })?;
            work += self.cursor.totals().work - before.work;
            self.cursor.engine.output.mark_sent();
        }
        Ok(work)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.check(None);
        self.cursor.engine.output.send(&mut self.out)?;
        self.out.flush()
    }

    /// Reports a diagnostic. Flushes the output first, so that a terminal shows the two streams in order.
    fn report(
        &mut self,
        severity: Severity,
        statement: &Statement<'_>,
        error: ScriptError,
    ) -> io::Result<()> {
        self.reports += 1;
        if self.reports <= REPORTS || self.status == Status::BadInput {
            self.flush()?;
            self.tell(Diagnostic::new(severity, self.name, statement.line(), error));
        } else if self.reports == REPORTS + 1 {
            self.tell("note: later warnings and failures are not shown");
        }
        Ok(())
    }
}
