//! Walking a timeline and keeping the chosen moments.

use itertools::Itertools;
use strum::{IntoStaticStr, VariantArray};

use super::ExportError;
use super::figure::Figure;
use crate::engine::{Report, Task};
use crate::scene::{HeapPanel, Mark, Panel, Room, Scene, Story};
use crate::text::clip;
use crate::timeline::{Extent, Timeline};

/// Up to this many nodes, every frame leaves room for the script's largest heap.
const STEADY_NODES: usize = 31;
/// A larger heap is refused at once, rather than stepped through in the hope of a small end.
const PASSED_NODES: usize = 200_000;

#[derive(Clone, Copy, Debug, PartialEq, Eq, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "lowercase")]
pub enum Each {
    Step,
    /// Each swap, and the end of each line.
    Swap,
    Line,
}

impl Each {
    /// The options that would give fewer frames.
    pub(super) fn narrower(self) -> &'static str {
        match self {
            Self::Step => "--each swap, --each line or --step N",
            Self::Swap => "--each line or --step N",
            Self::Line => "--step N",
        }
    }
}

#[derive(Clone, Copy)]
pub enum Selection {
    Each(Each),
    Step(usize),
    Last,
    Current,
}

/// Past these, a format's files stop being useful.
pub struct Limits {
    pub frames: usize,
    pub nodes: usize,
    /// Whether frames are seen in one spot, one after another, so that nodes must not move.
    pub steady: bool,
}

pub struct Frame {
    /// Counts from 1 through the whole script, as `--step` does. 0 where it is not known.
    pub step: usize,
    /// Counts commands from 1.
    pub line: usize,
    pub command: String,
    pub caption: String,
    /// Whether the step is the `say` itself.
    pub is_caption: bool,
    /// Whether the picture has something that the one before did not.
    pub is_news: bool,
    pub narration: String,
    pub arithmetic: String,
    pub counters: String,
    /// By this step, and by those skipped since the frame before.
    pub printed: String,
    /// One, or two side by side, or none for a table of costs.
    pub figures: Vec<Figure>,
    pub table: String,
}

pub fn collect(
    timeline: &mut Timeline,
    selection: Selection,
    limits: &Limits,
) -> Result<Vec<Frame>, ExportError> {
    if timeline.lines().is_empty() {
        return Err(ExportError::Empty);
    }
    let step = match selection {
        Selection::Each(each) => return sequence(timeline, each, limits),
        Selection::Current => 0,
        Selection::Last => {
            while timeline.forward() {
                if let nodes @ PASSED_NODES.. = timeline.line_extent().len {
                    return Err(ExportError::TooManyNodes { nodes, most: limits.nodes });
                }
                timeline.finish_line();
            }
            0
        }
        Selection::Step(step) => {
            timeline.home();
            match (0..step).take_while(|_| timeline.forward()).count() {
                last if last < step => return Err(ExportError::NoSuchStep { step, last }),
                _ => step,
            }
        }
    };
    // A figure by itself needs no more room than its heap, unless it is one of a pair.
    let room =
        |panel: &HeapPanel<'_>| if panel.is_current { Extent::default() } else { panel.room.line };
    Ok(vec![Frame::of(timeline, step, timeline.cursor().just_printed(), limits, room)?])
}

fn sequence(
    timeline: &mut Timeline,
    each: Each,
    limits: &Limits,
) -> Result<Vec<Frame>, ExportError> {
    let room = |panel: &HeapPanel<'_>| {
        let Room { script, line } = panel.room;
        script
            .filter(|extent| limits.steady && extent.len <= STEADY_NODES)
            .unwrap_or_default()
            .union(line)
    };
    let (mut frames, mut printed) = (Vec::new(), 0);
    timeline.home();
    while timeline.forward() {
        let is_wanted = timeline.at_line_end()
            || each == Each::Step
            || (each == Each::Swap && Scene::of(timeline).has_pair(Mark::Swap));
        if !is_wanted {
            continue;
        }
        if frames.len() == limits.frames {
            return Err(ExportError::TooManyFrames { most: limits.frames, each });
        }
        let step = timeline.cursor().step_number();
        frames.push(Frame::of(timeline, step, &timeline.output()[printed..], limits, room)?);
        printed = timeline.output().len();
    }
    Ok(frames)
}

impl Frame {
    fn of(
        timeline: &Timeline,
        step: usize,
        printed: &str,
        limits: &Limits,
        room: impl Fn(&HeapPanel<'_>) -> Extent,
    ) -> Result<Self, ExportError> {
        let scene = Scene::of(timeline);
        let (mut figures, mut table) = (Vec::new(), String::new());
        for panel in &scene.panels {
            match panel {
                Panel::Cost(cost) => table = cost.to_string(),
                Panel::Heap(heap) => {
                    let nodes = heap.shown().max(room(heap).len);
                    if nodes > limits.nodes {
                        return Err(ExportError::TooManyNodes { nodes, most: limits.nodes });
                    }
                    figures.push(Figure::new(heap, room(heap)));
                }
            }
        }
        let counters =
            |story: &Story| if story.has_work() { story.counters() } else { String::new() };
        let (narration, counters) = if let Some(story) = scene.story() {
            (story.narration(), counters(story))
        } else {
            let named = || figures.iter().map(|figure| &figure.name).zip(&scene.stories);
            let narration = |(name, story): (&String, &Story)| {
                if story.names_its_heap {
                    story.narration()
                } else {
                    format!("({name}) {}", story.narration())
                }
            };
            (
                named().map(narration).join("  "),
                named().map(|(name, story)| format!("({name}) {}", counters(story))).join("  "),
            )
        };
        let has_steps = timeline.moment().is_some_and(|moment| !moment.steps.is_empty());
        let is_new_picture = matches!(
            timeline.task(),
            Some(Task::Load(_) | Task::Compare(_) | Task::Report(Report::Check))
        );
        Ok(Self {
            step,
            line: timeline.place().line,
            command: timeline
                .statement()
                .map(|line| clip(line.text.trim(), 200).into())
                .unwrap_or_default(),
            caption: timeline.caption().unwrap_or_default().into(),
            is_caption: matches!(timeline.task(), Some(Task::Say(_))),
            is_news: has_steps || is_new_picture,
            narration,
            arithmetic: scene.story().map(|story| story.arithmetic.clone()).unwrap_or_default(),
            counters,
            printed: printed.into(),
            table,
            figures,
        })
    }
}
