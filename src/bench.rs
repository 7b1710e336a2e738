//! What the benchmarks need of the private modules. Not a promise: it changes with them.

use std::rc::Rc;

use ratatui::Terminal;
use ratatui::backend::TestBackend;

use crate::heap::Largest;
use crate::heap::array::{ArrayHeap, Method};
use crate::host::system::System;
pub use crate::lesson::KeyCode;
use crate::lesson::{Input, Lesson, LessonOptions, Modifier};
use crate::script::{Context, Script, Source};
use crate::ui::{App, Appearance, Palette, UiEvent};

/// Pushes the keys, pops them all, and returns their checksum.
#[must_use]
pub fn push_and_pop(keys: &[i64]) -> i64 {
    let mut heap = ArrayHeap::new(Vec::new(), Largest, std::hint::black_box(Method::default()));
    for &key in keys {
        heap.unobserved().insert(key);
    }
    std::iter::from_fn(|| heap.unobserved().pop()).fold(0, |sum, key| sum.rotate_left(1) ^ key)
}

/// The app on a screen in memory.
pub struct Screen {
    app: App,
    terminal: Terminal<TestBackend>,
}

impl Screen {
    /// # Panics
    /// If the script has errors.
    #[must_use]
    pub fn open(script: &str, (columns, rows): (u16, u16)) -> Self {
        let mut lesson = Lesson::new(Rc::new(System::default()), LessonOptions::default());
        lesson.load(
            Script::parse(Source::new("bench", script), Context::default(), || 1)
                .expect("a valid script"),
            None,
        );
        let app = App::new(lesson, Appearance { palette: Palette::Dark, ascii: false });
        let Ok(terminal) = Terminal::new(TestBackend::new(columns, rows));
        Self { app, terminal }
    }

    /// Presses a key and draws the frame.
    pub fn press(&mut self, key: KeyCode) {
        self.app.handle(&UiEvent::Input(Input::Key(Modifier::Bare, key)));
        self.draw();
    }

    /// Lets time pass and draws a frame. False if no key is travelling.
    pub fn draw(&mut self) -> bool {
        self.app.tick();
        let Ok(_) = self.terminal.draw(|frame| self.app.render(frame));
        self.app.lesson.playback().travel().is_some()
    }
}
