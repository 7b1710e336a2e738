//! What the benchmarks need of the private modules. Not a promise: it changes with them.

use std::time::Duration;

use crossterm::event::{Event, KeyCode};
use ratatui::Terminal;
use ratatui::backend::TestBackend;

use crate::heap::{Heap, Largest, Method, Unobserved};
use crate::script::{Script, Source};
use crate::settings::Settings;
use crate::ui::{App, Look, Palette};

/// Pushes the keys, pops them all, and returns their checksum.
#[must_use]
pub fn push_and_pop(keys: &[i64]) -> i64 {
    let mut heap = Heap::new(Vec::new(), Largest, std::hint::black_box(Method::default()));
    for &key in keys {
        heap.insert(key, &mut Unobserved);
    }
    std::iter::from_fn(|| heap.pop(&mut Unobserved)).fold(0, |sum, key| sum.rotate_left(1) ^ key)
}

/// The app on an 80×24 screen in memory.
pub struct Screen {
    app: App,
    terminal: Terminal<TestBackend>,
}

impl Screen {
    /// # Panics
    /// If the script has errors.
    #[must_use]
    pub fn open(script: &str) -> Self {
        let mut app = App::new(Settings::default(), Look { palette: Palette::Dark, ascii: false });
        app.load(Script::parse(Source::new("bench", script)).expect("a valid script"), None);
        let Ok(terminal) = Terminal::new(TestBackend::new(80, 24));
        Self { app, terminal }
    }

    /// Presses a key and draws the frame.
    pub fn press(&mut self, key: KeyCode) {
        self.app.handle(&Event::Key(key.into()), Duration::ZERO);
        let Ok(_) = self.terminal.draw(|frame| self.app.render(frame));
    }
}
