//! `--beamer`: frames to `\input` into a talk that loads only `TikZ`.

use crate::engine::TaskRole;
use itertools::Itertools;

use super::figure::Figure;
use super::format::{FileLayout, Format};
use super::frame::Limits;
use super::tex_text::{environment, escape, typewritten};
use super::{Frame, frames, tex, tikz};
use crate::common::cells::{clip, width};
use crate::script::Pace;

pub const FORMAT: Format = Format {
    layout: FileLayout::Sequence(Pace::Swap, |title, frames| {
        frames::slides(frames).into_iter().map(|each| frame(title, each)).join("\n")
    }),
    limits: Limits { steady: true, ..tex::FORMAT.limits },
    ..tex::FORMAT
};

/// The width and height, in points, left under the title of a 4:3 slide whose theme has a header and footer.
const ROOM: (usize, usize) = (305, 205);
/// The height of a line of text in points, and about how many letters fit on it.
const LEADING: usize = 11;
const LETTERS: usize = 62;
/// The largest scale of a picture, in thousandths.
const LARGEST_SCALE: usize = 800;

fn frame(title: &str, frame: &Frame) -> String {
    let output = frame.printed.lines().filter(|_| frame.has_figure()).join("  ");
    let output =
        if output.is_empty() { output } else { format!("Output: {}", clip(&output, 3 * LETTERS)) };
    let [banner, caption, words] = [&frame.banner, &frame.caption, &frame.words()]
        .map(|text| clip(text, 5 * LETTERS).into_owned());
    let rows = |text: &String| width(text).div_ceil(LETTERS);
    let rows = rows(&banner) + rows(&caption).max(2) + rows(&words).max(2) + rows(&output);
    let room = (ROOM.0, ROOM.1.saturating_sub(rows * LEADING).max(60));
    let aside = frame.code_or_text();
    let picture = match &frame.figures().filter(|_| !frame.is_bare()).collect_vec()[..] {
        [] => text(&aside, room),
        figures if aside.is_empty() => pictures(figures, room),
        figures => {
            let [left, right] = [room.0 * 11 / 20, room.0 * 2 / 5];
            format!(
                "{}\\hfill\n{}",
                pictures(figures, (left, room.1)),
                text(&aside, (right, room.1))
            )
        }
    };
    let paragraph = |style: &str, text: &str| {
        if text.is_empty() { String::new() } else { format!("{style}{{{}}}\\par\n", escape(text)) }
    };
    let heading = match frame.role {
        _ if frame.moves == Some(0) => "A problem".into(),
        _ if frame.moves.is_some() => "Its solution".into(),
        TaskRole::Caption | TaskRole::Text | TaskRole::Aside | TaskRole::Private => {
            escape(&clip(title.split(':').next().unwrap_or(title), 44))
        }
        _ => typewritten(&clip(&frame.command, 34)),
    };
    let body = format!(
        "\\footnotesize\n{}{}\\vfill{{\\centering\n{picture}\\par}}\\vfill\n{}{}",
        paragraph("\\alert", &banner),
        paragraph("\\emph", &caption),
        paragraph("", &words),
        paragraph("", &output)
    );
    environment("frame", &format!("[t]{{{heading}}}"), body.trim_end()) + "\n"
}

/// Draws the figures at one scale: side by side, or in rows of two if there are more than two.
fn pictures(figures: &[&Figure], (across, down): (usize, usize)) -> String {
    let columns = if figures.len() > 2 { 2 } else { figures.len() };
    let tight =
        figures.iter().map(|&figure| figure.clone().tightened(560 / columns + 80)).collect_vec();
    let drawings = tight.iter().map(Figure::draw).collect_vec();
    let wide = drawings
        .chunks(columns)
        .map(|row| row.iter().map(|drawing| drawing.size.0).sum())
        .fold(1, usize::max);
    let high = drawings.iter().map(|drawing| drawing.size.1).fold(1, usize::max)
        * figures.len().div_ceil(columns);
    let scale = LARGEST_SCALE.min(across * 1000 / wide).min(down * 1000 / high);
    let row = |row: &[_]| row.iter().map(|drawing| tikz::picture(drawing, scale)).join("%\n");
    format!(
        "\\parbox[c]{{{across}pt}}{{\\centering\n{}}}",
        drawings.chunks(columns).map(row).join("\\\\\n")
    )
}

/// Typesets monospaced text, scaled down to fit the given size. Unscaled, a character is 5.25 by 12 points.
fn text(text: &str, (across, down): (usize, usize)) -> String {
    let (wide, high) =
        (text.lines().map(width).max().unwrap_or(0) * 21 / 4 + 4, text.lines().count() * 12 + 4);
    let scale = (across * 100 / wide).min(down * 100 / high).min(99);
    let lines = tex::verbatim(text);
    format!(
        "\\scalebox{{0.{scale:02}}}{{\\fontsize{{10}}{{12}}\\selectfont\\parbox[c]{{{wide}pt}}{{\\raggedright\n{lines}}}}}"
    )
}
