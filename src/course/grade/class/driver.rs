//! Talking to a driver: a program in `assets/drivers/` that loads a student's class and calls its methods.
//!
//! A driver first prints a [`ClassOutline`]. It then reads requests, a line each, whose fields are separated
//! by tabs: the milliseconds of processor time that the call may take, how many slots of an array to
//! report, which array, the method, and its arguments. The array is a path such as `self.heap`, a
//! getter such as `toArray()`, `*` for every field, or empty. The method `<load>` loads a class afresh,
//! and takes its name, the kind of item to make, and a word if comparisons are to be counted. `<new>`
//! makes the heap, and a name with a dot in it is a function outside the class.
//!
//! An argument is a number, `+7` for a new item that stands for 7, `=7` for the latest such item, a
//! list of new items, `<` for the natural order, or `?` for an object of one of the student's classes.
//!
//! The method `<stores>` reports what the heap keeps things in, as a list of `Container`s.
//!
//! The method `<trace>` has every later call report [`TraceEvent`]s before its reply. It takes the array, how
//! many slots of it to report, the field that holds the size, and a word if each line is to be reported.
//!
//! The method `<arrange>` moves the items of the traced array, and reports one event. It takes, for each slot
//! from the first, the slot whose item is to go there. It moves no object that could hold its own index.
//!
//! Every reply is a line of JSON: a [`CallResult`], or a `stop`. After a hang the driver exits.

use std::time::{Duration, Instant};

use serde::Deserialize;
use serde::de::DeserializeOwned;

use super::event::TraceEvent;
use super::outline::ClassOutline;
use crate::course::grade::call::{CallResult, Crash};
use crate::course::grade::runner::{Job, Process, ReadFailure, Runner};
use crate::course::grade::subject::{Graded, Timeout};

const STARTING: Duration = Duration::from_secs(15);

pub struct Driver {
    /// The running driver. Declared before `job`, so that it is killed before the job's folders are removed.
    process: Option<Process>,
    job: Job,
    is_java: bool,
    /// Trace events received and not yet taken. A call that sends more than `most_events` counts as a hang.
    pub events: Vec<TraceEvent>,
    pub most_events: usize,
}

#[derive(Deserialize)]
#[serde(untagged)]
enum DriverReply<T> {
    Stopped { stop: Crash },
    Event { event: TraceEvent },
    Done(T),
}

impl Driver {
    pub fn new(job: Job, is_java: bool) -> Self {
        Self { job, is_java, process: None, events: Vec::new(), most_events: 0 }
    }

    /// Makes the next call start a new driver that can report each line. Only Java needs a debugger for that.
    pub fn prepare_to_trace(&mut self, runner: &Runner) -> Graded<()> {
        if self.is_java {
            runner.jdk()?.add_tracer(runner)?;
        }
        (self.process, self.job.is_debugged) = (None, self.is_java);
        Ok(())
    }

    pub fn start(&mut self) -> Graded<Result<ClassOutline, Crash>> {
        self.answer(self.job.start()?, STARTING)
    }

    pub fn call(
        &mut self,
        method: &str,
        arguments: &[String],
        array: &str,
        slots: usize,
        timeout: Timeout,
    ) -> Graded<Result<CallResult, Crash>> {
        if self.process.is_none()
            && let Err(stop) = self.start()?
        {
            return Ok(Err(stop));
        }
        // In milliseconds: `work` limits processor time, and `wait` wall-clock time, for a call that blocks.
        let (work, wait) = match timeout {
            Timeout::Short => (200, 1500),
            Timeout::Long => (2000, 5000),
            Timeout::Traced => (10_000, 5000),
        };
        let fields = [work.to_string(), slots.to_string(), array.into(), method.into()];
        let process = self.process.take().expect("the driver is running, or was started above");
        process.send([&fields, arguments].concat().join("\t") + "\n");
        self.answer(process, Duration::from_millis(wait))
    }

    /// Reads the driver's next reply. Keeps the process for the next call, unless it has hung or ended.
    fn answer<T: DeserializeOwned>(
        &mut self,
        process: Process,
        wait: Duration,
    ) -> Graded<Result<T, Crash>> {
        let mut deadline = Instant::now() + wait;
        let answer = loop {
            match process.line_by(deadline)?.map(|line| serde_json::from_str(&line)) {
                Ok(Ok(DriverReply::Done(done))) => break Ok(done),
                Ok(Ok(DriverReply::Event { .. })) if self.events.len() >= self.most_events => {
                    return Ok(Err(Crash::HANG));
                }
                Ok(Ok(DriverReply::Event { event })) => {
                    self.events.push(event);
                    deadline = Instant::now() + wait;
                }
                Ok(Ok(DriverReply::Stopped { stop })) if stop.exception.is_some() => {
                    break Err(Crash {
                        barrier: stop.barrier.filter(|_| self.job.is_confined),
                        ..stop
                    });
                }
                Ok(Ok(DriverReply::Stopped { stop })) => return Ok(Err(stop)),
                // A line that is not a reply is the interpreter's own output, and is skipped.
                Ok(Err(_)) if Instant::now() < deadline => {}
                Ok(Err(_)) | Err(ReadFailure::TimedOut | ReadFailure::Flooded) => {
                    return Ok(Err(Crash::HANG));
                }
                Err(ReadFailure::Ended) => return Ok(Err(process.ending()?.as_crash())),
            }
        };
        self.process = Some(process);
        Ok(answer)
    }
}
