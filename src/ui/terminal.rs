//! Taking the terminal over, and giving it back whatever happens: quit, panic, signal or Ctrl-Z.

use std::io::{self, BufWriter, Stdout, Write};
use std::sync::mpsc::{self, Receiver, Sender};
use std::time::Duration;
use std::{panic, thread};

use crossterm::event::{
    self, DisableBracketedPaste, DisableMouseCapture, EnableBracketedPaste, EnableMouseCapture,
    Event,
};
use crossterm::terminal::{self, Clear, ClearType, EnterAlternateScreen, LeaveAlternateScreen};
use crossterm::{cursor, execute};
use ratatui::Terminal;
use ratatui::backend::CrosstermBackend;

use super::{App, Wish};

pub enum Input {
    Event(Event),
    Wish(Wish),
    /// Another process asks this one to stop.
    #[cfg(unix)]
    Stop,
}

pub struct Session {
    terminal: Terminal<CrosstermBackend<BufWriter<Stdout>>>,
    has_mouse: bool,
}

impl Session {
    pub fn open() -> io::Result<(Self, Receiver<Input>)> {
        let report = panic::take_hook();
        panic::set_hook(Box::new(move |panic| {
            restore();
            report(panic);
        }));
        let (sender, receiver) = mpsc::channel();
        #[cfg(unix)]
        super::unix::watch(&sender)?;
        let terminal = Terminal::new(CrosstermBackend::new(BufWriter::new(io::stdout())))?;
        let session = Self { terminal, has_mouse: false };
        take_over()?;
        // On a thread of its own, because polling spins once the terminal has closed.
        thread::spawn(move || read_events(&sender));
        Ok((session, receiver))
    }

    pub fn draw(&mut self, app: &mut App, now: Duration) -> io::Result<()> {
        app.tick(now);
        // Capturing the mouse stops text being selected, so it is done only while clicks count.
        match (std::mem::replace(&mut self.has_mouse, app.takes_clicks()), self.has_mouse) {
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
    pub fn suspend(&mut self, stop: fn() -> io::Result<()>) -> io::Result<()> {
        restore();
        stop()?;
        self.redraw()
    }

    pub fn redraw(&mut self) -> io::Result<()> {
        // Off first, or crossterm would trust its memory of a mode that the shell has since reset.
        terminal::disable_raw_mode()?;
        take_over()?;
        self.has_mouse = false;
        // Forgets what is on screen, so that the next frame is drawn whole.
        self.terminal.swap_buffers();
        Ok(())
    }
}

impl Drop for Session {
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
pub fn restore() {
    let mut out = io::stdout().lock();
    let _ = execute!(out, DisableMouseCapture);
    let _ = execute!(out, DisableBracketedPaste);
    let _ = execute!(out, LeaveAlternateScreen, cursor::Show);
    let _ = out.flush();
    let _ = terminal::disable_raw_mode();
}

fn read_events(sender: &Sender<Input>) {
    while let Ok(event) = event::read() {
        let is_motion =
            matches!(event, Event::Mouse(mouse) if mouse.kind == event::MouseEventKind::Moved);
        if !is_motion && sender.send(Input::Event(event)).is_err() {
            return;
        }
    }
    let _ = sender.send(Input::Wish(Wish::Quit));
}
