//! Signals, job control and a terminal that hangs up.

use std::sync::mpsc::Sender;
use std::time::Duration;
use std::{io, thread};

use rustix::event::{PollFd, PollFlags, poll};
use rustix::process::{Signal, getpgrp, getsid, kill_current_process_group};
use rustix::termios::tcgetpgrp;
use signal_hook::consts::{SIGCONT, SIGHUP, SIGINT, SIGQUIT, SIGSTOP, SIGTERM, SIGTSTP};
use signal_hook::iterator::Signals;
use signal_hook::low_level::{emulate_default_handler, raise};

use super::{Message, restore};
use crate::lesson::SystemRequest;

/// How long the hang-up watcher waits for the event thread to read a key, before it polls again.
const READING_TIME: Duration = Duration::from_millis(100);

/// Starts the threads that wait for signals and for a hang-up.
pub fn watch(messages: &Sender<Message>) -> io::Result<()> {
    let mut signals = Signals::new([SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGTSTP, SIGCONT])?;
    let sender = messages.clone();
    thread::spawn(move || signals.forever().try_for_each(|signal| sender.send(on_signal(signal))));
    let sender = messages.clone();
    thread::spawn(move || hangs_up().then(|| sender.send(Message::Request(SystemRequest::Quit))));
    Ok(())
}

fn on_signal(signal: i32) -> Message {
    match signal {
        SIGTSTP => Message::Stop,
        SIGCONT => Message::Request(SystemRequest::Redraw),
        // Terminate from the signal thread, so that the process ends even while the main thread is busy.
        _ => {
            let _no_more_frames = io::stdout().lock();
            restore();
            let _ = emulate_default_handler(signal);
            Message::Request(SystemRequest::Quit)
        }
    }
}

/// Waits for the terminal to close, since not every process gets a SIGHUP then, and crossterm would read the
/// closed terminal for ever. Returns false on systems where a terminal cannot be polled.
fn hangs_up() -> bool {
    let terminal = io::stdout();
    // macOS reports a hang-up only to a poll that also waits for input.
    let mut watched = [PollFd::new(&terminal, PollFlags::IN)];
    while rustix::io::retry_on_intr(|| poll(&mut watched, None)).is_ok() {
        match watched[0].revents() {
            PollFlags::IN => thread::sleep(READING_TIME),
            other => return other.contains(PollFlags::HUP),
        }
    }
    false
}

pub fn stop_process() -> io::Result<()> {
    raise(SIGSTOP)
}

/// Stops the whole job as Ctrl-Z would, a wrapping script included. Does nothing if there is no shell to type
/// `fg` in, as when a window runs heapstep directly, since the job could never resume.
pub fn stop_job() -> io::Result<()> {
    let job = getpgrp();
    if tcgetpgrp(io::stdout()) == Ok(job) && getsid(None)? != job {
        kill_current_process_group(Signal::STOP)?;
    }
    Ok(())
}
