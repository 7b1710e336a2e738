//! Draws the top row of the screen: the kind and size of the heap, and the position in the script.
//!
//! ```text
//!  max-heap · 11 items                    sift-up.heap  line 4/9  step 5/8
//! ```

use std::path::Path;

use crate::common::cells::{clip, width};
use crate::common::named::Named;
use crate::common::text::counted;
use crate::engine::TaskRole;
use crate::heap::array::Library;
use crate::lesson::Lesson;
use crate::scene::{Panel, Scene};
use crate::ui::canvas::Canvas;

const DETOUR: &str = "DETOUR (resume returns)";

pub fn draw(canvas: &mut Canvas<'_>, lesson: &Lesson, scene: &Scene<'_>) {
    let setup = scene
        .current()
        .map_or(lesson.timeline().heap().setup().chosen.into(), |panel| panel.heap.setup());
    let name = scene.current().and_then(|panel| panel.title);
    let mut parts: Vec<String> = name.map(Into::into).into_iter().chain([setup.title()]).collect();
    if setup.settings().like != Library::Textbook {
        parts.push(format!("like {}", setup.settings().like.name()));
    }
    if let Some(array) = scene.current().map(|panel| &panel.heap.store) {
        parts.push(counted(array.count(), "item"));
        parts.extend((array.sorted() > 0).then(|| format!("{} sorted", array.sorted())));
    }
    let (left, style) = match setup.mistake {
        Some(mistake) => {
            (format!("MISTAKE {}: {}", mistake.name(), mistake.summary()), canvas.theme.banner)
        }
        // A script that has not started has not set its kind of heap yet, so none is named.
        None if lesson.is_at_start() && !lesson.is_blank() => (String::new(), canvas.theme.bar),
        // Name no heap over a slide, which hides the current heap and may be about a different one.
        None if matches!(scene.panels[..], [Panel::Slide(_)]) => (String::new(), canvas.theme.bar),
        None => (parts.join(" · "), canvas.theme.bar),
    };
    canvas.fill_row(0, style);
    // When room is short, drop the file's name first, then the line number, and so on from the left.
    let mut right = position(lesson);
    while right.len() > 1 && width(&left) + width(&right.join("  ")) + 4 > canvas.width() {
        right.remove(0);
    }
    let start = canvas.right(0, &right.join("  "), style);
    if right.last().is_some_and(|last| last == DETOUR) && setup.mistake.is_none() {
        canvas.right(0, DETOUR, style.patch(canvas.theme.warning).bold());
    }
    canvas.put((1, 0), &clip(&left, start.saturating_sub(2)), style.bold());
}

fn position(lesson: &Lesson) -> Vec<String> {
    if let Some(practice) = lesson.practice() {
        return vec![practice.progress().title.clone()];
    }
    let timeline = lesson.timeline();

    let name = timeline
        .name()
        .and_then(|name| Path::new(name).file_name())
        .map(|name| name.to_string_lossy().into());
    let lines = timeline
        .lines()
        .last()
        // Hide the script's line number for a recorded run of student code: it would be read as that code's.
        .filter(|_| {
            !lesson.workspace().runs_own_code() && timeline.facts().role != TaskRole::Recorded
        })
        .map(|last| format!("line {}/{}", timeline.line_number(), last.number));
    let steps = timeline.progress().map(|(step, total)| match total {
        // Hide the total while a question is open, since the number of steps left would reveal the answer.
        Some(total) if !timeline.is_asked() => format!("step {step}/{total}"),
        _ => format!("step {step}"),
    });
    let playing = lesson.playback().is_playing().then(|| "▸".into());
    let detour = timeline.is_on_detour().then(|| DETOUR.into());
    [name, lines, steps, playing, detour].into_iter().flatten().collect()
}
