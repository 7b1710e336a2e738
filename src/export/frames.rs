//! Walking a timeline and keeping the chosen moments.

use super::figure::Figure;
use crate::engine::{Report, Task};
use crate::scene::{Mark, Scene, View};
use crate::settings::Named;
use crate::text::{clip, grouped};
use crate::timeline::{Extent, Timeline};

/// Up to this many nodes, every frame leaves room for the script's largest heap.
const STEADY_NODES: usize = 31;
/// A larger heap is refused at once, rather than stepped through in the hope of a small end.
const PASSED_NODES: usize = 200_000;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Each {
    Step,
    /// Each swap, and the end of each line.
    Swap,
    Line,
}

impl Named for Each {
    const CHOICES: &'static [Self] = &[Self::Step, Self::Swap, Self::Line];

    fn name(self) -> &'static str {
        match self {
            Self::Step => "step",
            Self::Swap => "swap",
            Self::Line => "line",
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
    /// One, or two in a race, or none for a table of costs.
    pub figures: Vec<Figure>,
    pub table: String,
}

pub fn collect(
    timeline: &mut Timeline,
    selection: Selection,
    limits: &Limits,
) -> Result<Vec<Frame>, String> {
    let alone = |timeline: &Timeline, step| {
        Ok(vec![Frame::of(timeline, step, timeline.just_printed(), limits, None)?])
    };
    if timeline.lines().is_empty() {
        return Err("there are no commands to export".into());
    }
    match selection {
        Selection::Current => alone(timeline, 0),
        Selection::Last => {
            while timeline.forward() {
                if timeline.line_extent().len > PASSED_NODES {
                    return Err(too_large(timeline.line_extent().len, limits));
                }
                timeline.finish_line();
            }
            alone(timeline, 0)
        }
        Selection::Step(step) => {
            timeline.home();
            match (0..step).take_while(|_| timeline.forward()).count() {
                reached if reached == step => alone(timeline, step),
                last => Err(format!("there is no step {step}; the last is {last}")),
            }
        }
        Selection::Each(each) => sequence(timeline, each, limits),
    }
}

fn sequence(timeline: &mut Timeline, each: Each, limits: &Limits) -> Result<Vec<Frame>, String> {
    let (mut frames, mut step, mut printed) = (Vec::new(), 0, 0);
    timeline.home();
    while timeline.forward() {
        step += 1;
        let swaps = |scene: &Scene<'_>| scene.link.is_some_and(|link| link.mark == Mark::Swap);
        let is_wanted = timeline.at_line_end()
            || each == Each::Step
            || (each == Each::Swap
                && View::of(timeline).scenes().into_iter().any(|(_, scene)| swaps(scene)));
        if !is_wanted {
            continue;
        }
        if frames.len() == limits.frames {
            let narrower = match each {
                Each::Step => "--each swap, --each line or --step N",
                Each::Swap => "--each line or --step N",
                Each::Line => "--step N",
            };
            return Err(format!(
                "this would take over {} frames; narrow it with {narrower}",
                grouped(limits.frames)
            ));
        }
        let room =
            timeline.script_extent().filter(|extent| limits.steady && extent.len <= STEADY_NODES);
        let room = room.unwrap_or_default().union(timeline.line_extent());
        frames.push(Frame::of(timeline, step, &timeline.output()[printed..], limits, Some(room))?);
        printed = timeline.output().len();
    }
    Ok(frames)
}

fn too_large(nodes: usize, limits: &Limits) -> String {
    format!(
        "a heap of {} items is too large for this format, which takes {}; pick a moment with a \
         smaller one by --step N",
        grouped(nodes),
        grouped(limits.nodes)
    )
}

impl Frame {
    fn of<'a>(
        timeline: &'a Timeline,
        step: usize,
        printed: &str,
        limits: &Limits,
        room: Option<Extent>,
    ) -> Result<Self, String> {
        let view = View::of(timeline);
        let scenes = view.scenes();
        let mut figures = Vec::new();
        for &(name, scene) in &scenes {
            let room = if let View::Race(_, extent) = view { Some(extent) } else { room };
            let nodes = scene.shown().max(room.map_or(0, |room| room.len));
            if nodes > limits.nodes {
                return Err(too_large(nodes, limits));
            }
            figures.push(Figure::new(scene, name, room.unwrap_or_default()));
        }
        let part = |text: fn(&Scene<'a>) -> String| {
            let named = scenes.iter().map(|(name, scene)| {
                let text = text(scene);
                if text.starts_with(name) { text } else { format!("({name}) {text}") }
            });
            named.collect::<Vec<_>>().join("  ")
        };
        let moment = timeline.moment();
        Ok(Self {
            step,
            line: timeline.place().line,
            command: moment.map(|moment| clip(moment.line.trim(), 200).into()).unwrap_or_default(),
            caption: timeline.caption().unwrap_or_default().into(),
            is_caption: moment.is_some_and(|moment| matches!(moment.task, Task::Say(_))),
            is_news: moment.is_some_and(|moment| {
                !moment.steps.is_empty()
                    || matches!(
                        moment.task,
                        Task::Load(_) | Task::Race(_) | Task::Report(Report::Check)
                    )
            }),
            narration: if let View::Cost(_, lesson) = &view {
                lesson.clone()
            } else {
                part(Scene::narration)
            },
            arithmetic: if let View::Heap(scene) = &view {
                scene.arithmetic.clone()
            } else {
                String::new()
            },
            counters: part(|scene| if scene.has_work() { scene.counters() } else { String::new() }),
            printed: printed.into(),
            table: if let View::Cost(cost, _) = &view { cost.to_string() } else { String::new() },
            figures,
        })
    }
}
