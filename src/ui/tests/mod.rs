//! The screen, driven as a class would drive it.

mod applications;
mod claims;
mod contents;
mod drawing;
mod editing;
mod forests;
mod keys;
mod lectures;
mod lessons;
mod manual;
mod motion;
mod picture;
mod room;
mod screenshot;

use std::rc::Rc;

use itertools::Itertools;
use ratatui::Terminal;
use ratatui::backend::TestBackend;
use ratatui::buffer::{Buffer, Cell};

use super::theme::Marking;
use super::{App, Appearance, Palette, UiEvent};
use crate::common::cells::width;
use crate::lesson::{Input, KeyCode, Lesson, LessonOptions, Modifier, SystemRequest};
use crate::script::{Context, Script, Source};
use crate::testing::{self, TestHost};

/// At 80×24, the rows of the tree and of the array.
const TREE: std::ops::Range<u16> = 3..15;
const ARRAY: std::ops::Range<u16> = 15..19;

struct Classroom {
    app: App,
    terminal: Terminal<TestBackend>,
    host: Rc<TestHost>,
    request: Option<SystemRequest>,
}

impl Classroom {
    fn at(columns: u16, rows: u16) -> Self {
        let host = Rc::new(TestHost::default());
        let app = App::new(
            Lesson::new(host.clone(), LessonOptions::default()),
            Appearance { palette: Palette::Dark, ascii: false },
        );
        let mut class = Self {
            app,
            terminal: Terminal::new(TestBackend::new(columns, rows)).unwrap(),
            host,
            request: None,
        };
        class.wait(0);
        class
    }

    fn opening(mut self, script: &str) -> Self {
        self.app.lesson.load(
            Script::parse(Source::new("lesson.heap", script), Context::default(), || 1).unwrap(),
            None,
        );
        self.wait(0);
        self
    }

    fn typed(mut self, line: &str) -> Self {
        self.enter(line);
        self
    }

    fn enter(&mut self, line: &str) -> &mut Self {
        self.write(line).press(KeyCode::Enter)
    }

    fn write(&mut self, text: &str) -> &mut Self {
        for c in text.chars() {
            self.app.handle(&UiEvent::Input(Input::Key(Modifier::Bare, KeyCode::Char(c))));
        }
        self.wait(0)
    }

    fn press(&mut self, key: KeyCode) -> &mut Self {
        self.hold(Modifier::Bare, key)
    }

    fn hold(&mut self, modifiers: Modifier, key: KeyCode) -> &mut Self {
        self.send(&UiEvent::Input(Input::Key(modifiers, key)))
    }

    fn paste(&mut self, text: &str) -> &mut Self {
        self.send(&UiEvent::Input(Input::Paste(text.into())))
    }

    fn send(&mut self, event: &UiEvent) -> &mut Self {
        self.request = self.app.handle(event);
        self.wait(0)
    }

    /// Clicks on the first place in these rows that shows the text.
    fn click(&mut self, rows: std::ops::Range<u16>, text: &str) -> &mut Self {
        let find = |row: u16| {
            self.row(row)
                .split_once(text)
                .map(|(before, _)| (u16::try_from(width(before)).unwrap(), row))
        };
        let (column, row) = rows.into_iter().find_map(find).unwrap();
        self.send(&UiEvent::Click { column, row })
    }

    fn resize(&mut self, columns: u16, rows: u16) -> &mut Self {
        self.terminal.backend_mut().resize(columns, rows);
        self.wait(0)
    }

    fn wait(&mut self, milliseconds: u64) -> &mut Self {
        self.host.wait(milliseconds);
        self.app.tick();
        self.terminal.draw(|frame| self.app.render(frame)).unwrap();
        self
    }

    /// So many presses of the clicker, and time for the keys to arrive.
    fn step(&mut self, steps: usize) -> &mut Self {
        for _ in 0..steps {
            self.press(KeyCode::PageDown);
        }
        self.wait(700)
    }

    /// The screen after each press, from here to the end.
    fn stops(&mut self) -> Vec<String> {
        let mut screens = Vec::new();
        while !self.app.lesson.timeline().at_end() {
            self.press(KeyCode::PageDown).app.lesson.complete_press();
            screens.push(self.wait(900).screen());
        }
        screens
    }

    fn step_to_next_swap(&mut self) -> &mut Self {
        assert!((0..50).any(|_| self.step(1).screen().contains('«')), "no swap came");
        self
    }

    fn buffer(&self) -> &Buffer {
        self.terminal.backend().buffer()
    }

    fn cells(&self, row: u16) -> impl Iterator<Item = &Cell> {
        let mut covered = 0;
        (0..self.buffer().area.width).map(move |column| &self.buffer()[(column, row)]).filter(
            move |cell| {
                let is_seen = covered == 0;
                covered = if is_seen { width(cell.symbol()).max(1) } else { covered } - 1;
                is_seen
            },
        )
    }

    fn row(&self, row: u16) -> String {
        self.cells(row).map(Cell::symbol).collect::<String>().trim_end().into()
    }

    fn screen(&self) -> String {
        (0..self.buffer().area.height).map(|row| self.row(row)).join("\n")
    }

    /// Whether these words are on screen, however they are wrapped.
    fn says(&self, words: &str) -> bool {
        self.screen().split_whitespace().join(" ").contains(&words.split_whitespace().join(" "))
    }

    #[track_caller]
    fn sees(&mut self, words: &str) -> &mut Self {
        assert!(self.says(words), "no {words:?} on\n{}", self.screen());
        self
    }

    /// The keys in these rows that are drawn in a marking's style.
    fn lit(&self, rows: std::ops::Range<u16>, marking: Marking) -> Vec<String> {
        let is_lit = |cell: &Cell| {
            cell.modifier == marking.key.add_modifier
                && marking.key.bg.is_none_or(|ground| cell.bg == ground)
        };
        let text = rows
            .map(|row| {
                self.cells(row)
                    .map(|cell| if is_lit(cell) { cell.symbol() } else { " " })
                    .collect::<String>()
            })
            .join(" ");
        text.split(|c: char| !c.is_alphanumeric())
            .filter(|key| !key.is_empty())
            .map(Into::into)
            .collect()
    }

    fn array(&self) -> String {
        testing::array(self.app.lesson.timeline())
    }
}
