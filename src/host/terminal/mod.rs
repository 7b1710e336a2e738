//! Taking the terminal over, and giving it back whatever happens: quit, panic, signal or Ctrl-Z.

mod events;
#[cfg(unix)]
mod unix;

use std::io::{self, BufWriter, Stdout, Write};
use std::ops::ControlFlow;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::time::Duration;
use std::{panic, thread};

use crossterm::event::{
    self, DisableBracketedPaste, DisableMouseCapture, EnableBracketedPaste, EnableMouseCapture,
};
use crossterm::style::Print;
use crossterm::terminal::{
    self, BeginSynchronizedUpdate, Clear, ClearType, EndSynchronizedUpdate, EnterAlternateScreen,
    LeaveAlternateScreen,
};
use crossterm::{cursor, execute, queue};
use events::EventTranslator;
use ratatui::Terminal;
use ratatui::backend::CrosstermBackend;

use crate::lesson::{Lesson, SystemRequest};
use crate::ui::{App, UiEvent};

/// On the alternate screen most terminals send the mouse wheel as ↑ and ↓, which would recall history. These
/// codes save that mode and turn it off. On exit it is turned on, then restored if the terminal is able.
const WHEEL_SENDS_NO_ARROWS: &str = "\x1b[?1007s\x1b[?1007l";
const WHEEL_AS_BEFORE: &str = "\x1b[?1007h\x1b[?1007r";

/// How often the open file is checked for changes. Polling costs microseconds, and unlike notifications it
/// works on a network drive, and when an editor replaces the file.
const FILE_POLL: Duration = Duration::from_millis(200);

pub(super) enum Message {
    Event(UiEvent),
    Request(SystemRequest),
    /// Another process has sent SIGTSTP.
    #[cfg(unix)]
    Stop,
}

/// Runs until the user quits or the terminal closes. While nothing is playing, it draws only on an event.
pub fn run(app: &mut App) -> io::Result<()> {
    let (mut guard, messages) = Guard::open()?;
    loop {
        if let Some(request) = app.tick()
            && guard.handle_request(request)?.is_break()
        {
            return Ok(());
        }
        guard.draw(app)?;
        let first = match wait(&mut app.lesson, &messages) {
            Err(RecvTimeoutError::Disconnected) => return Ok(()),
            received => received.ok(),
        };
        // Handle all the events that arrived during the last draw before drawing again.
        for message in first.into_iter().chain(messages.try_iter()) {
            let request = match message {
                Message::Event(event) => app.handle(&event),
                Message::Request(request) => Some(request),
                #[cfg(unix)]
                Message::Stop => guard.suspend(unix::stop_process).map(|()| None)?,
            };
            if let Some(request) = request
                && guard.handle_request(request)?.is_break()
            {
                return Ok(());
            }
        }
    }
}

/// Waits for a message, or until there is something new to draw.
fn wait(lesson: &mut Lesson, messages: &Receiver<Message>) -> Result<Message, RecvTimeoutError> {
    let redraw = lesson.time_until_redraw();
    if redraw.is_some() || !lesson.is_watching() {
        return messages.recv_timeout(redraw.unwrap_or(Duration::MAX));
    }
    loop {
        let received = messages.recv_timeout(FILE_POLL);
        if !matches!(received, Err(RecvTimeoutError::Timeout)) || lesson.poll_file() {
            return received;
        }
    }
}

struct Guard {
    terminal: Terminal<CrosstermBackend<BufWriter<Stdout>>>,
    has_mouse: bool,
}

impl Guard {
    fn open() -> io::Result<(Self, Receiver<Message>)> {
        let report = panic::take_hook();
        panic::set_hook(Box::new(move |panic| {
            restore();
            report(panic);
        }));
        let (sender, receiver) = mpsc::channel();
        #[cfg(unix)]
        unix::watch(&sender)?;
        let terminal = Terminal::new(CrosstermBackend::new(BufWriter::new(io::stdout())))?;
        let guard = Self { terminal, has_mouse: false };
        // The theme already accounts for `NO_COLOR`, so crossterm must not strip colours as well.
        crossterm::style::force_color_output(true);
        take_over()?;
        // Events are read on their own thread, because crossterm's polling busy-loops once the terminal closes.
        thread::spawn(move || read_events(&sender));
        Ok((guard, receiver))
    }

    fn draw(&mut self, app: &mut App) -> io::Result<()> {
        match (std::mem::replace(&mut self.has_mouse, app.wants_mouse()), self.has_mouse) {
            (false, true) => execute!(io::stdout(), EnableMouseCapture)?,
            (true, false) => execute!(io::stdout(), DisableMouseCapture)?,
            _ => {}
        }

        // Lock stdout, so that the signal thread cannot restore the terminal in the middle of a frame.
        let _frame = io::stdout().lock();
        // Synchronized output prevents tearing. A terminal without support for it ignores the codes.
        queue!(self.terminal.backend_mut(), BeginSynchronizedUpdate)?;
        self.terminal.draw(|frame| app.render(frame))?;
        execute!(self.terminal.backend_mut(), EndSynchronizedUpdate)
    }

    fn handle_request(&mut self, request: SystemRequest) -> io::Result<ControlFlow<()>> {
        match request {
            SystemRequest::Quit => return Ok(ControlFlow::Break(())),
            #[cfg(unix)]
            SystemRequest::Suspend => self.suspend(unix::stop_job)?,
            #[cfg(not(unix))]
            SystemRequest::Suspend => self.suspend(|| Ok(()))?,
            SystemRequest::Redraw => self.redraw()?,
        }
        Ok(ControlFlow::Continue(()))
    }

    /// Restores the terminal, calls `stop` to suspend the process, and takes the terminal again on resuming.
    fn suspend(&mut self, stop: fn() -> io::Result<()>) -> io::Result<()> {
        restore();
        stop()?;
        self.redraw()
    }

    fn redraw(&mut self) -> io::Result<()> {
        // Disable raw mode first: crossterm thinks it is still on, though the shell may have reset it.
        terminal::disable_raw_mode()?;
        let _ = execute!(io::stdout(), Print(WHEEL_AS_BEFORE));
        take_over()?;
        self.has_mouse = false;
        // Forgets what is on screen, so that the next frame is drawn whole.
        self.terminal.swap_buffers();
        Ok(())
    }
}

impl Drop for Guard {
    fn drop(&mut self) {
        // Show the cursor through ratatui, or its `Drop` would, and print an error on a closed terminal.
        let is_dead = self.terminal.show_cursor().is_err();
        restore();
        if is_dead {
            std::process::exit(0);
        }
    }
}

fn take_over() -> io::Result<()> {
    terminal::enable_raw_mode()?;
    execute!(io::stdout(), EnterAlternateScreen, Clear(ClearType::All))?;
    // Ignore failure: older Windows consoles lack bracketed paste, and deliver a paste as key presses.
    let _ = execute!(io::stdout(), EnableBracketedPaste, Print(WHEEL_SENDS_NO_ARROWS));
    Ok(())
}

/// Restores the terminal. Every part is tried and errors are ignored, since the terminal may be gone.
pub(super) fn restore() {
    let mut out = io::stdout().lock();
    let _ = execute!(out, EndSynchronizedUpdate);
    let _ = execute!(out, DisableMouseCapture);
    let _ = execute!(out, DisableBracketedPaste, Print(WHEEL_AS_BEFORE));
    let _ = execute!(out, LeaveAlternateScreen, cursor::Show);
    let _ = out.flush();
    let _ = terminal::disable_raw_mode();
}

fn read_events(sender: &Sender<Message>) {
    let mut translator = EventTranslator::default();
    let pending = || {
        event::poll(Duration::from_millis(1)).is_ok_and(|is_there| is_there).then(event::read)?.ok()
    };
    while let Ok(event) = event::read() {
        for event in translator.translate(event, pending) {
            if sender.send(Message::Event(event)).is_err() {
                return;
            }
        }
    }
    let _ = sender.send(Message::Request(SystemRequest::Quit));
}

#[cfg(all(test, unix))]
#[expect(dead_code, reason = "shared with the tests of the binary, which use the rest")]
#[path = "../../../tests/program/common/pty.rs"]
mod pty;

#[cfg(all(test, unix))]
mod tests {
    use super::pty::Pty;

    /// The test runs itself again in a pseudo-terminal, and that copy panics.
    #[test]
    fn a_panic_restores_the_terminal_before_it_is_reported() {
        if std::env::var_os("HEAPSTEP_TEST_PANICS").is_some() {
            // The guard is leaked to mimic a release build, which aborts on panic and drops nothing.
            std::mem::forget(super::Guard::open().unwrap());
            panic!("on purpose");
        }
        let this = std::env::current_exe().unwrap();
        let mut pty = Pty::spawn(&[
            "env",
            "HEAPSTEP_TEST_PANICS=1",
            this.to_str().unwrap(),
            "--nocapture",
            "a_panic_restores",
        ]);
        pty.wait_for("on purpose");
        assert!(!pty.finish().success() && pty.is_given_back());
    }
}
