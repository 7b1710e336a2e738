//! Grading a program, in any language, that reads commands such as `insert 5` from standard input. Each test
//! input gets a new process and is sent whole, because the program may buffer its output until it exits.

use std::env;
use std::ffi::OsString;
use std::time::{Duration, Instant};

use itertools::Itertools;

use super::barrier::Barrier;
use super::call::{CallResult, Crash, MethodCall, Slots, Transcript, Value};
use super::class::places;
use super::runner::{Job, ReadFailure, private_folder};
use super::subject::{Explore, Extras, Graded, Subject, Timeout, Ungradable};
use super::{Check, Given};
use crate::common::item::Item;
use crate::common::limits::PROGRAM_LINE_BYTES;
use crate::common::named::Named;
use crate::common::sentence::quoted;
use crate::script;
use crate::script::{Context, Source};

/// The key in `CallResult::arrays` for the array that the program outputs for `print`.
const PRINTED: &str = "print";
const LONG: Duration = Duration::from_secs(4);

pub struct StudentProgram {
    job: Job,
    /// Whether the program supports the `print` command, which outputs its array.
    prints: bool,
    /// The commands that the program accepts besides `insert`, `pop` and `print`.
    checks: Vec<Check>,
    /// Whether the program responds to `delete` by printing the deleted key.
    prints_deleted: bool,
    /// The time that the program takes just to start and exit.
    overhead: Duration,
}

impl StudentProgram {
    pub fn open(words: &[OsString], given: &Given) -> Graded<Self> {
        let scratch = private_folder()?;
        let mut job = given.runner.command_line(words, scratch.path())?;
        let loose = private_folder()?;
        let places = places(given, loose.path())?;
        // `PYTHONPATH` takes only folders, so `places` has copied single files into one.
        job.variables.extend(
            env::join_paths(&places)
                .ok()
                .filter(|_| job.is_confined)
                .map(|path| ("PYTHONPATH", path)),
        );
        job.readable.extend(places.into_iter().chain(given.with.clone()));
        job.temporary = vec![scratch, loose];
        let mut program = Self {
            job,
            prints: true,
            checks: given.checks.clone(),
            prints_deleted: false,
            overhead: Duration::ZERO,
        };
        let key = given.rules.keys.nearest(7);
        program.greet(key)?;
        for check in
            [Check::Peek, Check::Size].into_iter().filter(|check| given.checks.contains(check))
        {
            let (lines, stop) =
                program.converse(format!("insert {key}\n{}\n", check.name()), 1, LONG)?;
            if !lines.is_empty()
                || stop.is_some_and(|stop| stop.is_fatal || stop.exception.is_none())
            {
                continue;
            }
            if given.rules.required().all(|required| required != check) {
                return Err(Ungradable(format!(
                    "the program printed nothing for `{}`",
                    check.name()
                )));
            }
            program.checks.retain(|&other| other != check);
        }
        if program.checks.contains(&Check::Delete) {
            let (lines, _) = program.converse(format!("insert {key}\ndelete {key}\n"), 1, LONG)?;
            program.prints_deleted = !lines.is_empty();
        }
        Ok(program)
    }

    /// Checks the format of the program's output, detects whether it supports `print`, and times its startup.
    fn greet(&mut self, key: i64) -> Graded<()> {
        let started = Instant::now();
        let (lines, stop) = self.converse(format!("insert {key}\nprint\npop\n"), 3, LONG)?;
        self.overhead = Some(started.elapsed()).filter(|&time| time < LONG).unwrap_or_default();
        self.prints = lines != [key.to_string()] || stop.as_ref().is_some_and(|stop| stop.is_fatal);
        let complaint = match (&lines[..], stop) {
            ([first, ..], _) if read_list(first).is_none() => format!(
                "it printed {}, which is no list of keys; anything else must go to standard error",
                quoted(first)
            ),
            ([_, _, _], _) => "it printed more than a line for each `print` and `pop`".into(),
            ([], Some(stop)) if stop.exception.is_some() && !stop.is_fatal => {
                format!(
                    "it printed nothing for `insert {key}`, `print`, `pop`: {}",
                    stop.in_words()
                )
            }
            _ => return Ok(()),
        };
        Err(Ungradable(format!("the program does not speak the protocol: {complaint}")))
    }

    /// Runs the program on `input`. Returns up to `wanted` lines of output, and the cause if there are fewer.
    fn converse(
        &self,
        input: String,
        wanted: usize,
        limit: Duration,
    ) -> Graded<(Vec<String>, Option<Crash>)> {
        let mut process = self.job.start()?;
        process.send(input);
        process.end_input();
        let (mut lines, deadline) = (Vec::new(), Instant::now() + limit);
        let stop = loop {
            if lines.len() == wanted {
                return Ok((lines, None));
            }
            match process.line_by(deadline)? {
                Ok(line) => lines.push(line),
                Err(ReadFailure::TimedOut) => break Crash::HANG,
                Err(ReadFailure::Flooded) => {
                    break Crash::because(format!(
                        "a line of over {} KiB",
                        PROGRAM_LINE_BYTES >> 10
                    ));
                }
                Err(ReadFailure::Ended) => {
                    let crash = process.ending()?.as_crash();
                    let barrier =
                        crash.barrier.or(self.job.is_confined.then_some(Barrier::Unknown));
                    break Crash { barrier, ..crash };
                }
            }
        };
        Ok((lines, Some(stop)))
    }
}

impl Explore for StudentProgram {
    fn extras(&mut self) -> Graded<Extras> {
        Ok(Extras { checks: self.checks.clone(), ..Extras::default() })
    }
}

impl Subject for StudentProgram {
    fn is_program(&self) -> bool {
        true
    }

    fn run_cramped(&mut self, calls: &[MethodCall]) -> Graded<Transcript> {
        // An insert prints nothing, so a final pop is added to show that the program survived the inserts.
        let prints = std::mem::replace(&mut self.prints, false);
        let transcript = self.run(&[calls, &[MethodCall::Pop]].concat(), Timeout::Long);
        self.prints = prints;
        let Transcript { mut replies, stop } = transcript?;
        replies.truncate(if stop.is_some() { 0 } else { calls.len() });
        Ok(Transcript { replies, stop })
    }

    fn run(&mut self, calls: &[MethodCall], timeout: Timeout) -> Graded<Transcript> {
        let print = if self.prints { "print\n" } else { "" };
        let input = calls.iter().map(|call| format!("{call}\n{print}")).join("");
        let is_answered = |call: &MethodCall| match call {
            MethodCall::Delete(_) => self.prints_deleted,
            _ => matches!(call, MethodCall::Pop | MethodCall::Peek | MethodCall::Size),
        };
        let wanted = calls.iter().filter(|call| is_answered(call)).count()
            + if self.prints { calls.len() } else { 0 };
        let limit = 3 * self.overhead
            + if timeout == Timeout::Long { LONG } else { Duration::from_millis(300) };
        let (lines, stop) = self.converse(input, wanted, limit)?;
        let mut lines = lines.into_iter();
        let reply = |call: &MethodCall| {
            let mut reply = CallResult::default();
            if is_answered(call) {
                let line = lines.next()?;
                reply.value = Some(match read_list(&line).as_deref() {
                    Some(&[Some(key)]) => Value::Key(key),
                    _ => Value::Other(line),
                });
            }
            if self.prints {
                reply.arrays.insert(PRINTED.into(), read_list(&lines.next()?).unwrap_or_default());
            }
            Some(reply)
        };
        Ok(Transcript { replies: calls.iter().map_while(reply).collect(), stop })
    }
}

/// Parses a printed list in any syntax that `load` accepts. Plain numbers, the usual case, skip the parser.
fn read_list(line: &str) -> Option<Slots> {
    let fields = line.split([' ', ',', '[', ']']).filter(|field| !field.is_empty());
    if let Ok(keys) = fields.map(|field| field.parse().map(Some)).collect() {
        return Some(keys);
    }
    let line = Source::new("", line).text;
    let read = |text: &str| script::read_typed(text, &Context::default()).ok()?.pop();
    let statement = read(&format!("load {line}")).or_else(|| read(&line))?;
    let key = |item: &Item| i64::try_from(item.key().as_decimal()?).ok();
    let keys: Slots = statement.command.items().iter().map(key).collect();
    (keys.is_empty() || keys.iter().any(Option::is_some)).then_some(keys)
}
