//! Running a student's program with limits on time and output, and killing it with all its child processes.

use std::io::{self, BufRead, BufReader, Read, Write};
use std::path::PathBuf;
use std::process::{Command, ExitStatus, Stdio};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::sync::{Arc, LazyLock, Mutex, MutexGuard, PoisonError};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

use process_wrap::std::{ChildWrapper, CommandWrap};

use super::meter::Meter;
use crate::common::limits::PROGRAM_LINE_BYTES;
use crate::course::grade::barrier::Barrier;
use crate::course::grade::call::Crash;
use crate::course::grade::subject::{Graded, Ungradable};

/// How often a wait for output checks whether Ctrl-C has been pressed.
const POLL_INTERVAL: Duration = Duration::from_millis(50);
/// How much of the start of standard error is kept, to tell why a program failed.
const KEPT_ERROR_BYTES: u64 = 16 << 10;

static IS_INTERRUPTED: LazyLock<Arc<AtomicBool>> = LazyLock::new(Arc::default);

/// Makes Ctrl-C end waits rather than kill heapstep, so that it can kill its programs and remove their folders.
pub fn catch_interrupts() -> io::Result<()> {
    let hang_up = [
        #[cfg(unix)]
        signal_hook::consts::SIGHUP,
    ];
    for signal in [signal_hook::consts::TERM_SIGNALS, &hang_up].concat() {
        signal_hook::flag::register(signal, Arc::clone(&IS_INTERRUPTED))?;
    }
    Ok(())
}

pub fn is_interrupted() -> bool {
    IS_INTERRUPTED.load(Ordering::Relaxed)
}

/// A process and all its descendants: a process group, or on Windows a job object.
#[derive(Clone)]
struct ProcessTree(Arc<Mutex<Box<dyn ChildWrapper>>>);

impl ProcessTree {
    fn lock(&self) -> MutexGuard<'_, Box<dyn ChildWrapper>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Kills the whole tree. The error is ignored, since it only means that every process has ended.
    fn kill(&self) {
        let _ = self.lock().start_kill();
    }
}

pub struct Process {
    family: ProcessTree,
    /// Enforces the sandbox's resource limits. `None` if the process is not sandboxed.
    meter: Option<Meter>,
    /// Keeps the debugger relay waiting for connections. Dropping it ends the wait.
    pub(super) relay: Option<Sender<()>>,
    input: Option<Sender<String>>,
    lines: Receiver<Result<String, ReadFailure>>,
    errors: Option<JoinHandle<String>>,
}

/// Why no line could be read from a program's output.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ReadFailure {
    Ended,
    TimedOut,
    Flooded,
}

/// How a program has ended.
pub struct Ending {
    /// The exit status, or `None` if the program had closed its output but not exited.
    status: Option<ExitStatus>,
    /// The start of the program's standard error.
    pub errors: String,
    barrier: Option<Barrier>,
}

impl Ending {
    pub fn is_success(&self) -> bool {
        self.status.is_some_and(|status| status.success())
    }

    /// The line of standard error that best explains the failure, or else the exit status.
    pub fn complaint(&self) -> String {
        self.telling_line().map_or_else(|| self.status_in_words(), Into::into)
    }

    fn telling_line(&self) -> Option<&str> {
        // Skip Java's "Picked up JAVA_TOOL_OPTIONS" notices, which are not errors.
        let is_own = |line: &&str| !line.is_empty() && !line.contains("Picked up J");
        let lines = || self.errors.lines().map(str::trim).filter(is_own);
        let is_telling =
            |line: &&str| ["rror", "xception", "panic"].iter().any(|sign| line.contains(sign));
        lines().rfind(is_telling).or(lines().next_back())
    }

    fn status_in_words(&self) -> String {
        self.status.map_or("its output closed".into(), |status| status.to_string())
    }

    /// Describes the exit as a crash, for a program that ended before it should have.
    pub fn as_crash(&self) -> Crash {
        let words = self.telling_line().map(|line| format!(": {line}")).unwrap_or_default();
        // Killed by the system: on Unix there is no exit code, and on Windows the code has its top bit set.
        let is_fatal = self.status.is_some_and(|status| status.code().is_none_or(|code| code < -1));
        let crash =
            Crash::because(format!("the program ended early ({}){words}", self.status_in_words()));
        Crash { barrier: self.barrier, is_fatal, ..crash }
    }
}

impl Process {
    /// Spawns the command. With `scratch`, a `Meter` enforces the confinement limits, watching that folder.
    pub(super) fn start(mut command: Command, scratch: Option<&PathBuf>) -> io::Result<Self> {
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        let mut command = CommandWrap::from(command);
        #[cfg(unix)]
        command.wrap(process_wrap::std::ProcessGroup::leader());
        #[cfg(windows)]
        command.wrap(process_wrap::std::JobObject);
        let mut child = command.spawn()?;
        let mut stdin = child.stdin().take().expect("it is piped");
        let stdout = child.stdout().take().expect("it is piped");
        let stderr = child.stderr().take().expect("it is piped");
        // Each pipe has a thread, since a program may block on any of them.
        let (input, texts) = mpsc::channel::<String>();
        thread::spawn(move || texts.iter().try_for_each(|text| stdin.write_all(text.as_bytes())));
        let (sender, lines) = mpsc::sync_channel(64);
        thread::spawn(move || {
            let mut stdout = BufReader::new(stdout);
            std::iter::from_fn(|| read_line(&mut stdout)).try_for_each(|line| sender.send(line))
        });
        let errors = Some(thread::spawn(move || read_start(stderr)));
        let (id, family) = (child.id(), ProcessTree(Arc::new(Mutex::new(child))));
        let metered = family.clone();
        let meter =
            scratch.map(|scratch| Meter::start(id, scratch.clone(), move || metered.kill()));
        Ok(Self { family, meter, relay: None, input: Some(input), lines, errors })
    }

    pub fn send(&self, text: String) {
        let _ = self.input.as_ref().map(|input| input.send(text));
    }

    pub fn end_input(&mut self) {
        self.input = None;
    }

    /// Waits until `deadline` for a line of output. The outer error means that the user interrupted the wait.
    pub fn line_by(&self, deadline: Instant) -> Graded<Result<String, ReadFailure>> {
        while !is_interrupted() {
            let left = deadline.saturating_duration_since(Instant::now());
            match self.lines.recv_timeout(left.min(POLL_INTERVAL)) {
                Ok(line) => return Ok(line),
                Err(RecvTimeoutError::Disconnected) => return Ok(Err(ReadFailure::Ended)),
                Err(RecvTimeoutError::Timeout) if left.is_zero() => {
                    return Ok(Err(ReadFailure::TimedOut));
                }
                Err(RecvTimeoutError::Timeout) => {}
            }
        }
        Err(Ungradable("interrupted".into()))
    }

    /// Closes the program's input, and collects its output until it ends or `limit` has passed.
    pub fn finish(mut self, limit: Duration) -> Graded<(String, Ending)> {
        self.end_input();
        let (mut printed, deadline) = (String::new(), Instant::now() + limit);
        loop {
            match self.line_by(deadline)? {
                Ok(line) if printed.len() < PROGRAM_LINE_BYTES => printed += &(line + "\n"),
                Err(ReadFailure::Ended) => return Ok((printed, self.ending()?)),
                Ok(_) | Err(ReadFailure::Flooded) => {
                    return Err(Ungradable("it printed too much".into()));
                }
                Err(ReadFailure::TimedOut) => {
                    return Err(Ungradable(format!("it did not finish in {} s", limit.as_secs())));
                }
            }
        }
    }

    /// Collects the exit status and standard error of a program whose output has ended, and kills the rest.
    pub fn ending(mut self) -> Graded<Ending> {
        let status = soon(|| self.family.lock().try_wait().ok()?);
        self.family.kill();
        // The wait is bounded, since an unsandboxed child can leave the process group and hold the pipe open.
        let errors = soon(|| self.errors.take_if(|errors| errors.is_finished()));
        let errors = errors.and_then(|errors| errors.join().ok()).unwrap_or_default();
        let full_file = status.is_some_and(has_filled_a_file).then_some(Barrier::Disk);
        let barrier = match &self.meter {
            Some(meter) => meter.passed()?.or(full_file),
            None => None,
        };
        Ok(Ending { status, errors, barrier })
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        self.meter = None;
        self.family.kill();
        let _ = self.family.lock().wait();
    }
}

#[cfg(unix)]
fn has_filled_a_file(status: ExitStatus) -> bool {
    std::os::unix::process::ExitStatusExt::signal(&status) == Some(signal_hook::consts::SIGXFSZ)
}

#[cfg(not(unix))]
fn has_filled_a_file(_: ExitStatus) -> bool {
    false
}

/// Polls `look` for up to a second, until it returns `Some`.
fn soon<T>(mut look: impl FnMut() -> Option<T>) -> Option<T> {
    let deadline = Instant::now() + Duration::from_secs(1);
    loop {
        match look() {
            None if Instant::now() < deadline => thread::sleep(Duration::from_millis(1)),
            found => return found,
        }
    }
}

fn read_line(output: &mut impl BufRead) -> Option<Result<String, ReadFailure>> {
    let mut bytes = Vec::new();
    match output.take(PROGRAM_LINE_BYTES as u64 + 1).read_until(b'\n', &mut bytes).ok()? {
        0 => None,
        read if read > PROGRAM_LINE_BYTES => Some(Err(ReadFailure::Flooded)),
        _ => Some(Ok(String::from_utf8_lossy(&bytes).trim_end().into())),
    }
}

fn read_start(mut errors: impl Read) -> String {
    let mut start = Vec::new();
    let _ = errors.by_ref().take(KEPT_ERROR_BYTES).read_to_end(&mut start);
    let _ = io::copy(&mut errors, &mut io::sink());
    String::from_utf8_lossy(&start).into()
}
