//! Draws the welcome screen, or a script's title page, in place of the heap before the first step.

use crate::common::cells::width;
use crate::lesson::{Lesson, STARTER};
use crate::script::{Statement, samples};
use crate::ui::canvas::{Canvas, Vec2, wrap};

const TO_TRY: [(&str, &str); 5] = [
    (STARTER, "watch each key climb"),
    ("new min", "put the smallest on top"),
    ("practice pop", "make the swaps yourself"),
    ("open tour", "step through a lesson"),
    ("samples", "list all the lessons"),
];
const SIZE: Vec2 = (62, TO_TRY.len() + 8);
const LESSONS: &str = "Lessons:";

/// The top left corner of the welcome screen's text.
fn corner((columns, rows): Vec2) -> Vec2 {
    (columns.saturating_sub(SIZE.0) / 2, rows.saturating_sub(SIZE.1) / 2)
}

/// Each clickable command and lesson name on the welcome screen, with its position.
fn offers(size: Vec2) -> impl Iterator<Item = (Vec2, &'static str)> {
    let (left, top) = corner(size);
    let commands =
        (top + 5..).zip(TO_TRY).map(move |(row, (command, _))| ((left + 2, row), command));
    let lessons = samples::GROUPS[0].1.iter().scan(left + LESSONS.len() + 1, move |x, sample| {
        let start = std::mem::replace(x, *x + sample.name.len() + 2);
        (*x <= size.0).then_some(((start, top + SIZE.1 - 2), sample.name))
    });
    commands.chain(lessons)
}

/// The command or lesson name that is drawn at a point of the welcome screen, for a mouse click.
pub fn offer_at(size: Vec2, (x, y): Vec2) -> Option<&'static str> {
    let hit =
        |&((left, row), text): &(Vec2, &str)| row == y && (left..left + width(text)).contains(&x);
    offers(size).find(hit).map(|(_, text)| text)
}

pub fn draw(canvas: &mut Canvas<'_>, lesson: &Lesson) {
    if lesson.is_blank() { draw_first_screen(canvas) } else { draw_title(canvas, lesson) }
}

fn draw_title(canvas: &mut Canvas<'_>, lesson: &Lesson) {
    let (theme, timeline, middle) = (canvas.theme, lesson.timeline(), canvas.width() / 2);
    let title = timeline.title().or(timeline.lines().first().map(Statement::first_line));
    let top = canvas.height().saturating_sub(5) / 2;
    for (row, line) in
        (top..).zip(wrap(title.unwrap_or_default(), canvas.width().saturating_sub(4), 2))
    {
        canvas.centred((middle, row), &line, theme.accent);
    }
    let length = lesson.length_in_words();
    let invitation = format!("{length}Press Space or PageDown to begin.");
    canvas.centred((middle, top + 3), &invitation, theme.page);
}

fn draw_first_screen(canvas: &mut Canvas<'_>) {
    let (theme, size) = (canvas.theme, (canvas.width(), canvas.height()));
    let (left, top) = corner(size);
    let x = canvas.put((left, top), "heapstep", theme.accent);
    canvas.put((x, top), " shows every comparison and swap of a heap.", theme.strong);
    let x = canvas.put((left, top + 2), "Press ", theme.strong);
    let x = canvas.put((x, top + 2), " Space ", theme.swap.key);
    canvas.put((x, top + 2), &format!(" to play {STARTER}."), theme.strong);
    canvas.put((left, top + 4), "Or click one of these, or type it and press Enter:", theme.page);
    for (row, (_, what)) in (top + 5..).zip(TO_TRY) {
        canvas.put((left + 27, row), what, theme.faint);
    }
    canvas.put((left, top + SIZE.1 - 2), LESSONS, theme.faint);
    for (at, text) in offers(size) {
        canvas.put(at, text, theme.caption.underlined());
    }
}
