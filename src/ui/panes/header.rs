//! The top row.
//!
//! ```text
//!  max-heap · 11 items                    sift-up.heap  line 4/9  step 5/8
//! ```

use std::path::Path;

use crate::heap::Library;
use crate::scene::View;
use crate::settings::Named;
use crate::text::{clip, counted, width};
use crate::ui::App;
use crate::ui::canvas::Canvas;

const DETOUR: &str = "DETOUR (resume returns)";

pub fn draw(canvas: &mut Canvas<'_>, app: &App, view: &View<'_>) {
    let setup =
        if let View::Heap(scene) = view { scene.setup } else { app.timeline.setup().chosen.into() };
    let mut parts = vec![setup.title()];
    if setup.settings().like != Library::Textbook {
        parts.push(format!("like {}", setup.settings().like.name()));
    }
    if let View::Heap(scene) = view {
        parts.push(counted(scene.slots.count(), "item"));
        parts.extend((scene.slots.sorted > 0).then(|| format!("{} sorted", scene.slots.sorted)));
    }
    let (left, style) = match setup.mistake {
        Some(mistake) => {
            (format!("MISTAKE {}: {}", mistake.name(), mistake.summary()), canvas.theme.banner)
        }
        None => (parts.join(" · "), canvas.theme.bar),
    };
    canvas.fill_row(0, style);
    // The file's name gives way first, then the line, then the heap's description.
    let mut right = position(app);
    while right.len() > 1 && width(&left) + width(&right.join("  ")) + 4 > canvas.width() {
        right.remove(0);
    }
    let start = canvas.right(0, &right.join("  "), style);
    if right.last().is_some_and(|last| last == DETOUR) && setup.mistake.is_none() {
        canvas.right(0, DETOUR, style.patch(canvas.theme.warning).bold());
    }
    canvas.put((1, 0), &clip(&left, start.saturating_sub(2)), style.bold());
}

fn position(app: &App) -> Vec<String> {
    if let Some(practice) = &app.practice {
        return vec![practice.title.clone()];
    }
    let timeline = &app.timeline;

    let name = timeline
        .name()
        .and_then(|name| Path::new(name).file_name())
        .map(|name| name.to_string_lossy().into());
    let lines = timeline
        .lines()
        .last()
        .map(|last| format!("line {}/{}", timeline.line_number(), last.number));
    let steps = timeline.progress().map(|(step, total)| match total {
        // The number of steps left would give a question away.
        Some(total) if !timeline.is_asked() => format!("step {step}/{total}"),
        _ => format!("step {step}"),
    });
    let playing = app.player.is_playing().then(|| "▸".into());
    let detour = timeline.is_on_detour().then(|| DETOUR.into());
    [name, lines, steps, playing, detour].into_iter().flatten().collect()
}
