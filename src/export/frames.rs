//! Walking a timeline and keeping the chosen moments.

use itertools::Itertools;

use super::ExportError;
use super::figure::Figure;
use crate::engine::{Report, Task};
use crate::scene::{HeapPanel, Panel, Role, Room, Scene, Story};
use crate::script::Pace;
use crate::text::{clip, recent_lines};
use crate::timeline::{Extent, Timeline};

/// Up to this many nodes, every frame leaves room for the script's largest heap.
const STEADY_NODES: usize = 31;
/// A larger heap is refused at once, rather than stepped through in the hope of a small end.
const PASSED_NODES: usize = 200_000;
/// Printed lines that a frame still shows.
const RECENT_OUTPUT: usize = 8;

/// The options that would give fewer frames.
pub fn narrower(each: Pace) -> &'static str {
    match each {
        Pace::Step => "--each swap, --each line or --step N",
        Pace::Swap => "--each sift, --each line or --step N",
        Pace::Sift => "--each line or --step N",
        Pace::Line => "--step N",
    }
}

#[derive(Clone, Copy)]
pub enum Selection {
    Each(Pace),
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
    /// The latest lines that the heaps on view have printed.
    pub recent_output: Vec<String>,
    /// A figure for each heap on view.
    pub figures: Vec<Figure>,
    /// What stands in their place: a slide, or a table of costs.
    pub text: String,
    pub note: String,
    /// Whether the line is that slide or note.
    pub is_text: bool,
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
                if let nodes @ PASSED_NODES.. = timeline.largest_heap() {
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
    let room = |panel: &HeapPanel<'_>| {
        if panel.role == Role::Exhibit { panel.room.line } else { Extent::default() }
    };
    Ok(vec![Frame::of(timeline, step, timeline.cursor().just_printed(), limits, room)?])
}

fn sequence(
    timeline: &mut Timeline,
    each: Pace,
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
        if !timeline.is_stop(each) {
            continue;
        }
        if frames.len() == limits.frames {
            return Err(ExportError::TooManyFrames { most: limits.frames, each });
        }
        let step = timeline.cursor().step_number();
        let mut frame = Frame::of(timeline, step, &timeline.output()[printed..], limits, room)?;
        if let Some(moment) =
            timeline.moment().filter(|moment| each == Pace::Sift && moment.step().is_some())
        {
            frame.narration = Story::of_whole_sift(&moment, timeline.statement()).narration();
        }
        frames.push(frame);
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
        let (mut figures, mut text, mut note) = (Vec::new(), String::new(), String::new());
        for panel in &scene.panels {
            match panel {
                Panel::Cost(cost) => text = cost.to_string(),
                Panel::Slide(slide) => text = (*slide).into(),
                Panel::Note(lines) => note = (*lines).into(),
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
            Some(
                Task::Load(_)
                    | Task::Compare(_)
                    | Task::Highlight(Some(_))
                    | Task::Point(_)
                    | Task::Look(_)
                    | Task::Report(Report::Check)
            )
        );
        Ok(Self {
            step,
            line: timeline.place().line,
            command: timeline
                .statement()
                .map(|line| clip(line.first_line(), 200).into())
                .unwrap_or_default(),
            caption: timeline.caption().unwrap_or_default().into(),
            is_caption: matches!(timeline.task(), Some(Task::Say(_))),
            is_news: has_steps || is_new_picture,
            narration,
            arithmetic: scene.story().map(|story| story.arithmetic.clone()).unwrap_or_default(),
            counters,
            printed: printed.into(),
            text,
            note,
            is_text: matches!(timeline.task(), Some(Task::Slide(_) | Task::Note(_))),
            recent_output: recent_lines(timeline.fresh_output(), RECENT_OUTPUT)
                .into_iter()
                .map(Into::into)
                .collect(),
            figures,
        })
    }
}
