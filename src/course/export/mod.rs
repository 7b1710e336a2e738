//! Exporting a script as slides, pictures or notes, and writing worksheets in the same file formats.

mod asked;
mod beamer;
#[cfg(not(target_family = "wasm"))]
mod bitmap;
#[cfg(test)]
mod bitmap_tests;
mod colours;
mod composition;
mod diagram;
pub(super) mod document;
mod dot;
mod drawing;
mod error;
pub(super) mod figure;
#[cfg(not(target_family = "wasm"))]
mod film;
mod format;
mod frame;
mod frames;
mod graph_edges;
pub(super) mod html;
#[cfg(any(test, target_family = "wasm"))]
pub mod live;
mod markdown;
mod metrics;
mod pages;
mod panel;
mod part;
mod plot;
#[cfg(not(target_family = "wasm"))]
mod raster;
mod series;
mod slide;
mod slides;
pub(super) mod svg;
#[cfg(test)]
mod tests;
mod tex;
mod tex_text;
pub mod text_tree;
mod tikz;
#[cfg(not(target_family = "wasm"))]
mod travel;

use std::path::{Path, PathBuf};

pub use crate::script::View;
use composition::{Composition, Lettering};
use document::Document;
pub use error::ExportError;
use format::{FileLayout, Format};
use frame::Frame;
use frames::Selection;
use panel::FramePanel;
pub use series::leftovers;
#[cfg(any(test, target_family = "wasm"))]
pub use slides::to_copy;

use crate::common::cells::clip;
use crate::common::files::{self, Files};
use crate::common::limits::{LARGE_HEAP, PAGE_BYTES};
use crate::common::palette::Palette;
use crate::common::sentence::Sentence;
use crate::engine::timeline::Timeline;
use crate::lesson::study::questionnaire::Questionnaire;
use crate::script::{Pace, ScriptError};

/// The wasm build has no bitmap formats, because there the browser rasterizes figures.
const FORMATS: &[Format] = &[
    slides::FORMAT,
    svg::FORMAT,
    #[cfg(not(target_family = "wasm"))]
    bitmap::PNG,
    #[cfg(not(target_family = "wasm"))]
    bitmap::GIF,
    markdown::FORMAT,
    tex::FORMAT,
    dot::FORMAT,
];

/// The format that the path's ending names, among those that are `suitable`.
fn format_of(
    path: &Path,
    suitable: impl Fn(&Format) -> bool,
) -> Result<&'static Format, ExportError> {
    let ending = files::ending(path);
    let formats = || FORMATS.iter().filter(|format| suitable(format));
    formats().find(|format| format.ending == ending).ok_or_else(|| {
        let endings = Sentence::series(formats().map(|format| format!(".{}", format.ending)), "or");
        ExportError::Ending { path: path.into(), endings }
    })
}

/// Documents as the text of one file, in the format that the path's ending names.
pub fn render(documents: &[Document], path: &Path) -> Result<String, ExportError> {
    let render = format_of(path, |format| format.document.is_some())?.document;
    Ok(render.expect("the format was chosen for having a renderer")(documents))
}

/// The interactive `export` command. A single-picture format shows the step that is on screen.
pub fn export_on_view(timeline: &mut Timeline, path: &Path) -> Result<Files, ScriptError> {
    let files = export(timeline, path, Scope::OnView, Style::default());
    files.map_err(|refusal| ScriptError::from(refusal).help("`heapstep export` has the options"))
}

/// The step on view as SVG, for a browser to turn into pixels.
#[cfg(any(test, target_family = "wasm"))]
pub fn figure_on_view(timeline: &mut Timeline) -> Result<String, ScriptError> {
    Ok(export_on_view(timeline, Path::new("figure.svg"))?.contents[0].1.text().into())
}

/// Which steps of the script to export. With neither `step` nor `each`, the format decides.
#[derive(Clone, Copy)]
pub enum Scope {
    Script {
        step: Option<usize>,
        each: Option<Pace>,
    },
    /// The steps numbered `from` through `to`, or through the last step if `to` is `None`.
    Range {
        from: usize,
        to: Option<usize>,
        each: Option<Pace>,
    },
    /// An export typed at the interactive prompt. A single-picture format shows the step on screen.
    OnView,
}

/// Options that change a format's default appearance.
#[derive(Clone, Copy)]
pub struct Style {
    pub parts: View,
    pub variant: Option<Variant>,
    pub palette: Option<Palette>,
    /// The width of a PNG or GIF, in pixels.
    pub width: Option<u32>,
    /// Called with the number of frames rasterized so far, and the total.
    pub progress: fn(usize, usize),
}

impl Default for Style {
    fn default() -> Self {
        Self { parts: View::Both, variant: None, palette: None, width: None, progress: |_, _| () }
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Variant {
    Beamer,
    Fragment,
    Captioned,
}

impl Style {
    /// The format for this path and variant. Fails if an option was given that the format does not use.
    fn format(self, path: &Path) -> Result<&'static Format, ExportError> {
        const PICTURES: &[&str] = &["svg", "png", "gif"];
        let usual = format_of(path, |_| true)?;
        let with_arrays = FORMATS.iter().map(|format| format.ending).filter(|&it| it != "dot");
        let options = [
            (self.parts == View::Array, "--no-tree", &with_arrays.collect::<Vec<_>>()[..]),
            (self.variant == Some(Variant::Beamer), "--beamer", &["tex"]),
            (self.variant == Some(Variant::Fragment), "--fragment", &["tex"]),
            (self.variant == Some(Variant::Captioned), "--caption", PICTURES),
            (self.palette.is_some(), "--theme", PICTURES),
            (self.width.is_some(), "--width", &PICTURES[1..]),
        ];
        for (is_given, flag, endings) in options {
            if is_given && !endings.contains(&usual.ending) {
                let endings = Sentence::series(endings.iter().map(|it| format!(".{it}")), "and");
                return Err(ExportError::NotFor { flag, endings });
            }
        }
        Ok(match self.variant {
            Some(Variant::Beamer) => &beamer::FORMAT,
            Some(Variant::Fragment) => &tex::FRAGMENT,
            Some(Variant::Captioned) | None => usual,
        })
    }

    fn composition(self, frames: &[Frame], format: &Format) -> Composition {
        let lettering = match self.variant {
            _ if format.is_film() => Lettering::Both,
            Some(Variant::Captioned) => Lettering::Sentence,
            _ => Lettering::None,
        };
        Composition::of(frames, lettering, self.palette.unwrap_or(Palette::Light))
    }
}

impl Scope {
    fn selection(self, format: &Format) -> Result<Selection, ExportError> {
        Ok(match (self, format.usual_pace()) {
            (Self::OnView, _) if format.is_film() => return Err(ExportError::FilmAtPrompt),
            (Self::Script { step: Some(step), .. }, _) => Selection::Step(step),
            (Self::Range { from, to, each }, usual) => {
                Selection::Each(each.or(usual).unwrap_or(Pace::Step), from, to)
            }
            (Self::Script { each: Some(each), .. }, _) | (_, Some(each)) => {
                Selection::Each(each, 1, None)
            }
            (Self::Script { .. }, None) => Selection::Last,
            (Self::OnView, None) => Selection::Current,
        })
    }
}

/// Exports the chosen steps in the format that `path` names. The timeline's position is unchanged.
pub fn export(
    timeline: &mut Timeline,
    path: &Path,
    scope: Scope,
    style: Style,
) -> Result<Files, ExportError> {
    let format = style.format(path)?;
    let selection = scope.selection(format)?;
    let place = timeline.place();
    let is_gradual = std::mem::take(&mut timeline.is_gradual);
    let frames = frames::collect(timeline, selection, &format.limits, style.parts);
    timeline.is_gradual = is_gradual;
    timeline.seek(place);
    let mut frames = frames?;
    if format.is_film() && frames.iter().any(|frame| !frame.is_passed_over) {
        frames.retain(|frame| !frame.is_passed_over);
    } else if style.variant == Some(Variant::Captioned) {
        frames::pair_captions(&mut frames);
    }
    let mut warning = None;
    if let (Selection::Each(..), "html", Some(first)) =
        (selection, format.ending, frames.first_mut())
    {
        match Questionnaire::of(timeline, |_| {}) {
            Ok(questions) => first.questionnaire = questions.with_questions().ok(),
            Err(error) => warning = Some(format!("the page has no Hand in: {}", error.sentence())),
        }
    }
    let paths = match (selection, format.usual_pace()) {
        (Selection::Each(..), None) => series::names(path, frames.len()).collect(),
        _ => vec![path.to_owned()],
    };
    let has_no_graph = format.ending == "dot"
        && frames.iter().all(|frame| matches!(frame.panels[..], [FramePanel::Cost(_)]));
    let texts: Vec<_> = match format.layout {
        FileLayout::Sequence(_, render) => vec![render(&title(timeline), &frames)],
        FileLayout::Single(render) => frames.iter().map(render).collect(),
        FileLayout::Svg => {
            let composition = style.composition(&frames, format);
            frames.iter().map(|frame| composition.still(frame)).collect()
        }
        #[cfg(not(target_family = "wasm"))]
        FileLayout::Png => return bitmap::stills(paths, frames, style),
        #[cfg(not(target_family = "wasm"))]
        FileLayout::Gif => return bitmap::film(path.into(), frames, style),
    };
    let texts: Vec<_> = paths.into_iter().zip(texts).collect();
    if has_no_graph || texts.iter().any(|(_, text)| text.is_empty()) {
        return Err(ExportError::NothingToDraw);
    }
    let has_large_heap =
        frames.iter().flat_map(Frame::figures).any(|figure| figure.nodes.len() > LARGE_HEAP);
    if let (Selection::Each(each, ..), true) =
        (selection, has_large_heap && format.ending == "html")
        && texts.iter().any(|(_, text)| text.len() > PAGE_BYTES)
    {
        return Err(ExportError::TooManyBytes { each });
    }
    let files = encode(texts);
    Ok(Files { warning: warning.or(files.warning), ..files })
}

/// Turns texts into files. In `.tex` files, characters that pdflatex cannot typeset are replaced by their
/// code points, with a warning that names them.
pub fn encode(mut texts: Vec<(PathBuf, String)>) -> Files {
    let mut unset = Vec::new();
    for (_, text) in texts.iter_mut().filter(|(path, _)| files::ending(path) == "tex") {
        *text = tex_text::with_code_points(text, &mut unset);
    }
    Files { warning: tex_text::warning(&unset), ..texts.into_iter().collect() }
}

/// The lesson's title, or else its file's stem. Folders are left out, so that no private path is published.
fn title(timeline: &Timeline) -> String {
    let name = timeline.name().filter(|&name| name != "<stdin>");
    let stem = name.and_then(|name| Path::new(name).file_stem()).map(|stem| stem.to_string_lossy());
    clip(timeline.own_title().or(stem.as_deref()).unwrap_or("heap"), 200).into()
}
