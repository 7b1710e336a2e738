//! The terminal program: event, action, update, view. Only this module knows ratatui and crossterm.

mod app;
mod canvas;
mod completion;
mod keys;
mod panes;
mod pen;
mod player;
mod prompt;
mod screen;
mod stage;
mod terminal;
#[cfg(test)]
mod tests;
mod theme;
#[cfg(unix)]
mod unix;

use std::io;
use std::sync::mpsc::RecvTimeoutError;
use std::time::{Duration, Instant};

pub use app::App;
use app::Wish;
use terminal::{Input, Session};
pub use theme::{Look, Palette};

/// Runs until the user quits or the terminal goes away. With nothing playing it only waits.
pub fn run(mut app: App) -> io::Result<()> {
    let (mut session, inputs) = Session::open()?;
    let started = Instant::now();
    loop {
        session.draw(&mut app, started.elapsed())?;
        let patience =
            app.next_change().map_or(Duration::MAX, |due| due.saturating_sub(started.elapsed()));
        let first = match inputs.recv_timeout(patience) {
            Err(RecvTimeoutError::Disconnected) => return Ok(()),
            received => received.ok(),
        };
        // Keys that came while a frame was drawn are all handled before the next.
        for input in first.into_iter().chain(inputs.try_iter()) {
            let wish = match input {
                Input::Event(event) => app.handle(&event, started.elapsed()),
                Input::Wish(wish) => Some(wish),
                #[cfg(unix)]
                Input::Stop => session.suspend(unix::stop_process).map(|()| None)?,
            };
            match wish {
                Some(Wish::Quit) => return Ok(()),
                #[cfg(unix)]
                Some(Wish::Suspend) => session.suspend(unix::stop_job)?,
                #[cfg(not(unix))]
                Some(Wish::Suspend) => session.suspend(|| Ok(()))?,
                Some(Wish::Redraw) => session.redraw()?,
                None => {}
            }
        }
    }
}

/// To be called before a script is loaded. The allocator asks Linux for huge pages, which speed a
/// long `run` but would only add half again to the screen's memory.
pub fn prefer_small_pages() {
    #[cfg(target_os = "linux")]
    let _ = rustix::thread::disable_transparent_huge_pages(true);
}
