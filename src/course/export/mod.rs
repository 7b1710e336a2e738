//! Handouts: the scenes of a script as slides, figures and notes, and worksheets.

mod asked;
mod beamer;
mod diagram;
pub(super) mod document;
mod dot;
mod drawing;
mod error;
pub(super) mod figure;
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
mod plot;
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

use std::path::{Path, PathBuf};

pub use crate::script::View;
use document::Document;
pub use error::ExportError;
use format::{FileLayout, Format};
use frame::Frame;
use frames::Selection;
use panel::FramePanel;
pub use series::leftovers;

use crate::common::cells::clip;
use crate::common::files::{self, Files};
use crate::common::limits::{LARGE_HEAP, PAGE_BYTES};
use crate::common::sentence::Sentence;
use crate::engine::timeline::Timeline;
use crate::script::{Pace, ScriptError};

const FORMATS: [Format; 5] =
    [slides::FORMAT, svg::FORMAT, markdown::FORMAT, tex::FORMAT, dot::FORMAT];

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
    Ok(render.map(|render| render(documents)).unwrap_or_default())
}

/// The `export` command of the prompt, where a single figure is of the step on view.
pub fn export_on_view(timeline: &mut Timeline, path: &Path) -> Result<Files, ScriptError> {
    let files = export(timeline, path, Scope::OnView, Style::default());
    files.map_err(|refusal| ScriptError::from(refusal).help("`heapstep export` has the options"))
}

/// Which moments to export. With neither `step` nor `each`, the format decides.
#[derive(Clone, Copy)]
pub enum Scope {
    Script {
        step: Option<usize>,
        each: Option<Pace>,
    },
    /// From the prompt, where a single figure is of the step on view.
    OnView,
}

/// How a file departs from the usual for its ending.
#[derive(Clone, Copy, Default)]
pub struct Style {
    pub parts: View,
    pub variant: Option<Variant>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Variant {
    Beamer,
    Fragment,
    Captioned,
}

impl Style {
    fn format(self, path: &Path) -> Result<&'static Format, ExportError> {
        let usual = format_of(path, |_| true)?;
        let (format, flag, endings) = match self.variant {
            None if usual.ending == "dot" && self.parts == View::Array => {
                return Err(ExportError::NotFor {
                    flag: "--no-tree",
                    endings: ".html, .svg, .md and .tex",
                });
            }
            None => return Ok(usual),
            Some(Variant::Beamer) => (&beamer::FORMAT, "--beamer", ".tex"),
            Some(Variant::Fragment) => (&tex::FRAGMENT, "--fragment", ".tex"),
            Some(Variant::Captioned) => (&svg::CAPTIONED, "--caption", ".svg"),
        };
        if format.ending == usual.ending {
            Ok(format)
        } else {
            Err(ExportError::NotFor { flag, endings })
        }
    }
}

/// Draws the timeline's steps, and leaves it where it was.
pub fn export(
    timeline: &mut Timeline,
    path: &Path,
    scope: Scope,
    style: Style,
) -> Result<Files, ExportError> {
    let format = style.format(path)?;
    let selection = match (scope, &format.layout) {
        (Scope::Script { step: Some(step), .. }, _) => Selection::Step(step),
        (Scope::Script { each: Some(each), .. }, _) | (_, &FileLayout::Sequence(each, _)) => {
            Selection::Each(each)
        }
        (Scope::Script { .. }, FileLayout::Single(_)) => Selection::Last,
        (Scope::OnView, FileLayout::Single(_)) => Selection::Current,
    };
    let place = timeline.place();
    let is_gradual = std::mem::take(&mut timeline.is_gradual);
    let frames = frames::collect(timeline, selection, &format.limits, style.parts);
    timeline.is_gradual = is_gradual;
    timeline.seek(place);
    let frames = frames?;
    let has_no_graph = format.ending == "dot"
        && frames.iter().all(|frame| matches!(frame.panels[..], [FramePanel::Cost(_)]));
    let texts = match (&format.layout, selection) {
        (FileLayout::Sequence(_, render), _) => {
            vec![(path.into(), render(&title(timeline), &frames))]
        }
        (FileLayout::Single(render), Selection::Each(_)) => {
            series::names(path, frames.len()).zip(frames.iter().map(render)).collect()
        }
        (FileLayout::Single(render), _) => vec![(path.into(), render(&frames[0]))],
    };
    if has_no_graph || texts.iter().any(|(_, text)| text.is_empty()) {
        return Err(ExportError::NothingToDraw);
    }
    let has_large_heap =
        frames.iter().flat_map(Frame::figures).any(|figure| figure.nodes.len() > LARGE_HEAP);
    if let (Selection::Each(each), true) = (selection, has_large_heap && format.ending == "html")
        && texts.iter().any(|(_, text)| text.len() > PAGE_BYTES)
    {
        return Err(ExportError::TooManyBytes { each });
    }
    Ok(encode(texts))
}

/// Texts as files. Those for TeX get code points in place of the characters that it cannot set, and
/// a warning that names them.
pub fn encode(mut texts: Vec<(PathBuf, String)>) -> Files {
    let mut unset = Vec::new();
    for (_, text) in texts.iter_mut().filter(|(path, _)| files::ending(path) == "tex") {
        *text = tex_text::with_code_points(text, &mut unset);
    }
    Files { warning: tex_text::warning(&unset), ..texts.into_iter().collect() }
}

/// The lesson's own, or else its name without the folders, which are nobody else's business.
fn title(timeline: &Timeline) -> String {
    let name = timeline.name().filter(|&name| name != "<stdin>");
    let stem = name.and_then(|name| Path::new(name).file_stem()).map(|stem| stem.to_string_lossy());
    clip(timeline.own_title().or(stem.as_deref()).unwrap_or("heap"), 200).into()
}
