//! Taking the terminal over, and giving it back whatever happens: quit, panic, signal or Ctrl-Z.

use std::io::{self, BufWriter, Stdout, Write};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::time::Duration;
use std::{panic, thread};

use crossterm::event::{
    self, DisableBracketedPaste, DisableMouseCapture, EnableBracketedPaste, EnableMouseCapture,
};
use crossterm::terminal::{self, Clear, ClearType, EnterAlternateScreen, LeaveAlternateScreen};
use crossterm::{cursor, execute};
use ratatui::Terminal;
use ratatui::backend::CrosstermBackend;

use super::events;
#[cfg(unix)]
use super::unix;
use crate::lesson::SystemRequest;
use crate::ui::{App, Event};

pub(super) enum Message {
    Event(Event),
    Request(SystemRequest),
    /// Another process asks this one to stop.
    #[cfg(unix)]
    Stop,
}

/// Runs until the user quits or the terminal goes away. With nothing playing it only waits.
pub fn run(app: &mut App) -> io::Result<()> {
    let (mut guard, messages) = Guard::open()?;
    loop {
        guard.draw(app)?;
        let first = match messages.recv_timeout(app.lesson.patience().unwrap_or(Duration::MAX)) {
            Err(RecvTimeoutError::Disconnected) => return Ok(()),
            received => received.ok(),
        };
        // Keys that came while a frame was drawn are all handled before the next.
        for message in first.into_iter().chain(messages.try_iter()) {
            let request = match message {
                Message::Event(event) => app.handle(&event),
                Message::Request(request) => Some(request),
                #[cfg(unix)]
                Message::Stop => guard.suspend(unix::stop_process).map(|()| None)?,
            };
            match request {
                Some(SystemRequest::Quit) => return Ok(()),
                #[cfg(unix)]
                Some(SystemRequest::Suspend) => guard.suspend(unix::stop_job)?,
                #[cfg(not(unix))]
                Some(SystemRequest::Suspend) => guard.suspend(|| Ok(()))?,
                Some(SystemRequest::Redraw) => guard.redraw()?,
                None => {}
            }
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
        take_over()?;
        // On a thread of its own, because polling spins once the terminal has closed.
        thread::spawn(move || read_events(&sender));
        Ok((guard, receiver))
    }

    fn draw(&mut self, app: &mut App) -> io::Result<()> {
        app.lesson.tick();
        // Capturing the mouse stops text being selected, so it is done only while clicks count.
        match (std::mem::replace(&mut self.has_mouse, app.lesson.takes_clicks()), self.has_mouse) {
            (false, true) => execute!(io::stdout(), EnableMouseCapture)?,
            (true, false) => execute!(io::stdout(), DisableMouseCapture)?,
            _ => {}
        }

        // Held so that a signal cannot restore the terminal in the middle of a frame.
        let _frame = io::stdout().lock();
        self.terminal.draw(|frame| app.render(frame))?;
        Ok(())
    }

    /// Gives the terminal back while `stop` runs, which returns after `fg`.
    fn suspend(&mut self, stop: fn() -> io::Result<()>) -> io::Result<()> {
        restore();
        stop()?;
        self.redraw()
    }

    fn redraw(&mut self) -> io::Result<()> {
        // Off first, or crossterm would trust its memory of a mode that the shell has since reset.
        terminal::disable_raw_mode()?;
        take_over()?;
        self.has_mouse = false;
        // Forgets what is on screen, so that the next frame is drawn whole.
        self.terminal.swap_buffers();
        Ok(())
    }
}

impl Drop for Guard {
    fn drop(&mut self) {
        // Tells ratatui that the cursor is back. Its own `Drop` would print on a dead terminal.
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
    // Older Windows consoles refuse this, and deliver a paste as keys.
    let _ = execute!(io::stdout(), EnableBracketedPaste);
    Ok(())
}

/// Each part is tried even if another fails, and silently: the terminal may be gone.
pub(super) fn restore() {
    let mut out = io::stdout().lock();
    let _ = execute!(out, DisableMouseCapture);
    let _ = execute!(out, DisableBracketedPaste);
    let _ = execute!(out, LeaveAlternateScreen, cursor::Show);
    let _ = out.flush();
    let _ = terminal::disable_raw_mode();
}

fn read_events(sender: &Sender<Message>) {
    while let Ok(event) = event::read() {
        if events::translate(event).is_some_and(|event| sender.send(Message::Event(event)).is_err())
        {
            return;
        }
    }
    let _ = sender.send(Message::Request(SystemRequest::Quit));
}
