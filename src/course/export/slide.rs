//! Rendering one frame as HTML, for both an exported lesson and heapstep running in a browser. Each heap is
//! drawn at several widths, and `assets/page/fit.js` picks among them.

use itertools::Itertools;
use maud::{Markup, html};

use super::asked::vertex_seat;
use super::drawing::Element;
use super::figure::{Figure, PAGE_WIDTH, PHONE_WIDTH, SHARED_WIDTH};
use super::frame::Frame;
use super::metrics::Coordinates;
use super::panel::{CODE_LINES, FramePanel};
use super::{html, plot, svg};
use crate::common::cells::clip;
use crate::common::palette::Palette;
use crate::engine::{Cost, TaskRole};
use crate::scene::{self, Mark, Plot, Role};

pub const WIDTHS: &[usize] = &[PAGE_WIDTH, PHONE_WIDTH];

/// A drawing wider than this fits no window, so it is dropped if there is a narrower one.
const WIDEST: usize = 1900;
/// The height that A4 or Letter has for a step's picture, and the height of a line of text.
const PRINTED_HEIGHT: usize = 880;
const PRINTED_LINE: usize = 17;
/// The most character columns of a command that a slide's heading shows.
const COMMAND_CELLS: usize = 48;

/// Renders a frame as an HTML section under `heading`. Parts unchanged since the frame `before` get the class
/// `same`, which printing and the screen reader's live region leave out.
pub fn slide(frame: &Frame, before: Option<&Frame>, id: Option<&str>, heading: &Markup) -> Markup {
    let command = if frame.role == TaskRole::Caption { "" } else { &frame.command };
    let room = PRINTED_HEIGHT / frame.figures().count().max(1);
    let is_same_text = before.is_some_and(|before| before.text() == frame.text());
    let (mut sizes, mut panels) = (Vec::<Coordinates>::new(), Vec::new());
    for panel in &frame.panels {
        panels.push(match panel {
            FramePanel::Figure(..) if frame.is_bare() => continue,
            FramePanel::Figure(figure, narrower) => {
                let is_open = figure.diagram.as_ref().map(|diagram| diagram.is_asked);
                let is_asked = frame.takes_nodes && is_open.unwrap_or(figure.role == Role::Acting);
                let (markup, size) = heap(figure, narrower, is_asked, room);
                sizes.push(size);
                markup
            }
            FramePanel::Cost(cost) => costs(cost, is_same_text),
            FramePanel::Slide(slide) => text(slide, "slide", is_same_text),
            FramePanel::Note(note) => text(note, "note", is_same_text),
            FramePanel::Code(code, columns) => html! {
                div.text.note data-columns=(columns) data-rows=(CODE_LINES) { (html::listing(code)) }
            },
        });
    }
    let width: usize = sizes.iter().map(|size| size.0).sum();
    let heights = sizes.iter().map(|size| size.1);
    let lines = frame.code_or_text().lines().count();
    let height = lines * PRINTED_LINE
        + if width > PAGE_WIDTH { heights.sum() } else { heights.max().unwrap_or(0) };
    let shrunk =
        (height > PRINTED_HEIGHT).then(|| format!("--printed:{}%", 100 * PRINTED_HEIGHT / height));
    let has_figure = frame.has_figure();
    let is_news =
        frame.is_news || frame.role == TaskRole::Text || (!has_figure && !frame.printed.is_empty());
    let is_wide = is_news && (width > PAGE_WIDTH / 2 || !has_figure || lines > 0);
    let is_same_caption = before.is_some_and(|before| before.caption == frame.caption);
    let asked = frame.asked.as_ref().map(|asked| serde_json::json!(asked).to_string());
    html! {
        section id=[id] class=[is_wide.then_some("wide")] data-asked=[asked] {
            h2 { (heading) " " code { (clip(command, COMMAND_CELLS)) } }
            p.banner { (frame.banner) }
            p.caption.same[is_same_caption] { (frame.caption) }
            figure.picture.same[!is_news && before.is_some()] style=[shrunk] {
                @for panel in panels { (panel) }
            }
            p.narration { (frame.narration) }
            p.question { (frame.question) }
            p.sums { span { (frame.arithmetic) } " " span { (frame.counters) } }
            p.output.same[frame.printed.is_empty()] {
                // Show output only under a figure. A table of costs replaces it, and would appear twice.
                @if has_figure && !frame.recent_output.is_empty() {
                    "Output:"
                    @if frame.has_earlier_output { span.earlier role="img" aria-label="earlier lines" { " …" } }
                    @for line in &frame.recent_output { " " samp { (line) } }
                }
            }
        }
    }
}

/// Renders a slide or a note. It may be re-wrapped unless it has aligned columns (three spaces in a row).
fn text(text: &str, class: &str, is_same: bool) -> Markup {
    let heading = scene::heading(text);
    let body =
        if heading.is_some() { text.splitn(3, '\n').nth(2).unwrap_or_default() } else { text };
    let is_prose = !body.lines().any(|line| line.trim().contains("   "));
    html! {
        div.text.(class).prose[is_prose].same[is_same] {
            @if let Some(heading) = heading { h3 { (heading) } " " }
            @if !body.is_empty() { (html::preformatted(body)) }
        }
    }
}

fn costs(cost: &Cost, is_same: bool) -> Markup {
    let plot = Plot::of(cost);
    let canvas = |size, is_printed| {
        let choice =
            Rendition { size, core: [(0, 0), size], is_printed, is_folded: false, is_short: false };
        choice.svg(
            "img",
            &format!("A plot of the {}", plot.title),
            &plot::shapes(&plot, size, Palette::Light),
        )
    };
    html! {
        div.heap { (canvas((520, 300), false)) (canvas((PHONE_WIDTH, 230), true)) }
        div.text.optional.same[is_same] { (html::preformatted(&cost.to_string())) }
    }
}

/// Draws a heap at each of its widths, and returns the HTML and the size of the version to print: the narrowest
/// that hides no nodes and is laid out for at least a phone's width, or else the widest that fits a page. If
/// that is taller than `room`, the printed version shows the array as text.
fn heap(whole: &Figure, narrower: &[Figure], is_asked: bool, room: usize) -> (Markup, Coordinates) {
    let short;
    let mut all =
        [whole].into_iter().chain(narrower).map(|figure| (figure, figure.draw())).collect_vec();
    if all.len() > 1 && all[0].1.size.0 > WIDEST {
        all.remove(0);
    }
    let fits = || {
        all.iter().positions(|(figure, drawing)| {
            drawing.size.0 <= PAGE_WIDTH && figure.metrics.width > SHARED_WIDTH
        })
    };
    let mut printed =
        fits().rfind(|&nth| !all[nth].0.is_folded).or(fits().next()).unwrap_or(all.len() - 1);
    let (figure, height) = (all[printed].0, all[printed].1.size.1);
    if height > room && figure.has_tree() && figure.has_array() {
        short = figure.clone().with_array_as_text();
        printed = all.len();
        all.push((&short, short.draw()));
    }
    let svgs = all.iter().enumerate().map(|(nth, (figure, drawing))| {
        let (size, core) = (drawing.size, drawing.core());
        let choice = Rendition { size, core, is_printed: nth == printed, is_folded: figure.is_folded, is_short: figure.has_array() != whole.has_array() };
        let shapes = |shapes: &[Element<'_>]| html! { @for shape in shapes { (traced(shape, figure, is_asked)) "\n" } };
        let body = html! { (shapes(&drawing.shapes)) g.under { (shapes(&drawing.under)) } };
        let description = svg::description(std::slice::from_ref(figure));
        choice.svg(if is_asked { "group" } else { "img" }, &description, &body)
    });
    let markup = html! {
        div.heap.exhibit[whole.role == Role::Exhibit].linked[!whole.is_array].empty[whole.nodes.is_empty()] {
            @for svg in svgs { (svg) }
            @if let Some(brief) = &whole.brief { p.brief { (brief) } }
        }
    };
    (markup, all[printed].1.size)
}

/// One of the alternative SVG drawings of a figure, among which the page picks by window size.
struct Rendition {
    size: Coordinates,
    /// The top left corner and the size of the region that must stay visible if the drawing is cropped.
    core: [Coordinates; 2],
    is_printed: bool,
    is_folded: bool,
    /// Whether this drawing shows the array as text rather than as cells, to save height.
    is_short: bool,
}

impl Rendition {
    fn svg(&self, role: &str, description: &str, body: &Markup) -> Markup {
        let Self { size: (width, height), core: [(left, top), (across, down)], .. } = *self;
        html! {
            svg.printed[self.is_printed].folded[self.is_folded].short[self.is_short] width=(width) height=(height)
                viewBox={ "0 0 " (width) " " (height) } data-core={ (left) " " (top) " " (across) " " (down) } role=(role) aria-label=(description) {
                (body)
            }
        }
    }
}

/// A shape with the attributes that the page's script uses to animate it, scroll to it and handle clicks.
/// `data-key` identifies the item wherever it moves, and `data-seat` the node that holds it. When two subtrees
/// change places, `data-side` says which of the two the node is in.
fn traced(shape: &Element<'_>, figure: &Figure, is_asked: bool) -> Markup {
    let plain = svg::element(shape, figure.metrics, Palette::Light);
    let is_diagram = figure.diagram.is_some();
    let seat = |node: usize| if is_diagram { vertex_seat(node) } else { node.to_string() };
    match *shape {
        Element::Edge { nodes: Some([child, parent]), .. } => {
            html! { g data-ends={ (seat(child)) " " (seat(parent)) } { (plain) } }
        }
        Element::Label { node: Some(node), .. } => html! { g data-tag=(seat(node)) { (plain) } },
        Element::Item { node, is_round, .. } => {
            let is_in_tree = is_round || is_diagram;
            let is_main = is_in_tree == figure.has_tree();
            let is_lit = is_main && figure.role == Role::Acting && figure.focus.contains(&node.id);
            let key = node
                .arrival
                .map(|arrival| format!("{}{arrival}", if is_in_tree { 't' } else { 'a' }));
            let stop = (is_asked && key.is_some()).then_some(if is_main { 0 } else { -1 });
            let side = match &figure.diagram {
                Some(diagram) => (0..2).find(|&side| diagram.joined(side).contains(&node.id)),
                None if figure.is_array => None,
                None => [Mark::Swap, Mark::Displaced].iter().position(|&mark| mark == node.mark),
            };
            html! {
                g class=[is_lit.then_some("lit")] data-key=[key] data-side=[side] data-seat=(seat(node.id)) role=[stop.map(|_| "button")] tabindex=[stop] { (plain) }
            }
        }
        _ => plain,
    }
}
