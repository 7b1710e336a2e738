//! What to show at one step of a lesson, as data: a list of panels and their narration. The screen and every
//! export draw from this, and work out nothing about heaps for themselves.

mod annotation;
pub mod application;
mod arithmetic;
mod array_text;
mod beat;
mod call;
pub mod claims;
mod code;
#[cfg(test)]
mod code_tests;
mod code_window;
pub mod description;
mod figures;
mod forest;
mod functions;
mod layout;
mod listing;
mod look;
mod looking;
mod min_max;
pub mod motion;
mod narration;
mod panel;
mod plain_queue;
mod plot;
mod pseudocode;
mod ran;
mod record;
mod refusals;
mod remarks;
#[cfg(test)]
mod run_tests;
mod sifting;
mod spread;
mod story;
pub mod syntax;
#[cfg(test)]
mod tests;
mod topic;
mod wording;

use std::borrow::Cow;

use itertools::Itertools;

use application::Board;
pub use arithmetic::{children_of, parent_of, relatives};
pub use beat::Beat;
pub use code::Code;
pub use forest::RootList;
pub use layout::{Fold, Layout, Placed, Spacing};
pub use look::{KeyRole, Look};
pub use panel::{HeapPanel, Mark, Pair, Role, Room, Way};
pub use plot::{Curve, Plot};
pub use ran::{changed_keys, stop_in_words};
pub use record::JsonWriter;
pub use remarks::describe;
pub use spread::spread;
pub use story::Story;
pub use topic::Topic;
pub use wording::Wording;

use crate::engine::timeline::{Extent, Timeline};
use crate::engine::{Companion, Cost, Demo, Exhibit, Heap, HeapId, Moment, Task};
use crate::heap::Work;

use crate::script::View;

const SHOWN_HEAPS: usize = 4;

pub struct Scene<'a> {
    /// The panels, from left to right.
    pub panels: Vec<Panel<'a>>,
    /// The narration: one for the whole scene, or one for each heap when heaps run side by side.
    pub stories: Vec<Story>,
}

#[expect(clippy::large_enum_variant, reason = "a scene has five panels at most")]
pub enum Panel<'a> {
    Heap(HeapPanel<'a>),
    Cost(&'a Cost),
    Slide(&'a str),
    /// A graph or Huffman trees. A scene ends in at most one board, note or listing, preferred in that order.
    Board(Board),
    Code(Code),
    Note(&'a str),
}

impl<'a> Scene<'a> {
    pub fn of(timeline: &'a Timeline) -> Self {
        let mut scene = Self::in_full(timeline);
        scene.show(timeline.view());
        scene
    }

    /// Sets whether each heap shows its tree, its array or both. A plain queue always shows only its array.
    pub fn show(&mut self, view: View) {
        for panel in &mut self.panels {
            if let Panel::Heap(heap) = panel
                && !heap.heap.settings().kind.is_plain_queue()
            {
                heap.view = view;
            }
        }
    }

    fn in_full(timeline: &'a Timeline) -> Self {
        let moment = timeline.moment().filter(|_| !timeline.is_silent());
        let story = || moment.map(|moment| Beat::of_line(moment, timeline.statement()).story());
        let exhibit = timeline.engine().exhibit();
        if let (Some(tree), None | Some(Exhibit::Heaps(_))) = (timeline.asked_tree(), exhibit) {
            return Self::of_one(example(tree), Story::default());
        }
        match exhibit {
            None => {
                let mut story = story().unwrap_or_default();
                // Heaps that are being compared each show their own counters, so hide the meaningless total.
                if !timeline.engine().group().is_empty() {
                    story.work = None;
                }
                Self { panels: own_heaps(timeline), stories: vec![story] }
            }
            Some(Exhibit::Slide(text)) => {
                Self { panels: vec![Panel::Slide(text)], stories: vec![Story::default()] }
            }
            Some(Exhibit::Cost(cost)) => {
                let verdict = story().filter(|_| matches!(timeline.task(), Some(Task::Expect(_))));
                let story = verdict.unwrap_or_else(|| Story::saying(remarks::cost(cost)));
                Self { panels: vec![Panel::Cost(cost)], stories: vec![story] }
            }
            Some(Exhibit::Heaps(heaps)) if heaps.len() == 1 => {
                let mut panel = example(&heaps[0]);
                if let Some(Task::Demo(Demo::Reasoning(point))) = timeline.task() {
                    panel.point_at(point);
                }
                Self::of_one(panel, story().unwrap_or_default())
            }
            Some(Exhibit::Heaps(heaps)) => Self::side_by_side(timeline, heaps),
        }
    }

    pub fn of_one(panel: HeapPanel<'a>, story: Story) -> Self {
        Self { panels: vec![Panel::Heap(panel)], stories: vec![story] }
    }

    /// A scene of heaps side by side. Each gets the space of the largest, so that they can be compared.
    fn side_by_side(timeline: &'a Timeline, heaps: &'a [Heap]) -> Self {
        let extents = heaps.iter().map(|heap| Extent::of(heap.store.items(), heap.setup()));
        let line = extents.fold(Extent::default(), Extent::union);
        let room = Room { script: Some(line), line };
        let show = |(nth, heap)| {
            let moment = timeline.activity().find(|moment| moment.id == HeapId::Exhibit(nth));
            let (mut panel, story) = match moment {
                Some(moment) => (HeapPanel::at(moment), Beat::from(moment).story()),
                None => (HeapPanel::still(heap), Story::summing_up(heap)),
            };
            (panel.room, panel.role) = (room, Role::Exhibit);
            (Panel::Heap(panel), story)
        };
        let (panels, stories) = (0..).zip(heaps).map(show).unzip();
        Self { panels, stories }
    }

    pub fn heaps(&self) -> impl Iterator<Item = &HeapPanel<'a>> {
        self.panels.iter().filter_map(|panel| match panel {
            Panel::Heap(heap) => Some(heap),
            _ => None,
        })
    }

    pub fn code(&self) -> Option<&Code> {
        if let Panel::Code(code) = self.panels.last()? { Some(code) } else { None }
    }

    pub fn board(&self) -> Option<&Board> {
        if let Panel::Board(board) = self.panels.last()? { Some(board) } else { None }
    }

    /// The row that `show positions` asks for, as text.
    pub fn positions(&self) -> Option<String> {
        Some(format!(
            "positions: {}",
            self.current()?.positions()?.iter().map(|(text, _)| text).join(" ")
        ))
    }

    /// The heap that this step and clicks act on, if it is on view.
    pub fn current(&self) -> Option<&HeapPanel<'a>> {
        self.heaps().find(|heap| heap.role == Role::Acting)
    }

    pub fn current_mut(&mut self) -> Option<&mut HeapPanel<'a>> {
        self.panels.iter_mut().find_map(|panel| match panel {
            Panel::Heap(heap) if heap.role == Role::Acting => Some(heap),
            _ => None,
        })
    }

    /// The scene's narration. `None` if each panel has its own.
    pub fn story(&self) -> Option<&Story> {
        if let [only] = &self.stories[..] { Some(only) } else { None }
    }
}

/// A panel for an example heap, which is shown alone in place of the user's heaps.
fn example(heap: &Heap) -> HeapPanel<'_> {
    let line = Extent::of(heap.store.items(), heap.setup());
    let mut panel = HeapPanel::still(heap);
    (panel.role, panel.room) = (Role::Exhibit, Room { script: Some(line), line });
    panel
}

/// Panels for the user's heaps, at most `SHOWN_HEAPS` around the acting one, and any board, note or listing.
fn own_heaps(timeline: &Timeline) -> Vec<Panel<'_>> {
    let (engine, moment) = (timeline.engine(), timeline.moment());
    let acting = match moment.map(|moment| moment.id) {
        Some(HeapId::Own(nth)) => nth,
        _ => engine.current(),
    };
    let heaps = engine.heaps();
    let first = (acting / SHOWN_HEAPS * SHOWN_HEAPS).min(heaps.len().saturating_sub(SHOWN_HEAPS));
    let code = Code::chosen(timeline)
        .filter(|_| timeline.note().is_none() && engine.companion().is_none());
    let is_at_event = matches!(timeline.task(), Some(Task::Event(_)));
    let asked = timeline.next_decision().filter(|_| timeline.is_asked());
    let board = engine.companion().map(|it| application::board(it, is_at_event, asked));
    let panel = |(nth, heap)| {
        let mut panel = HeapPanel::within(timeline, heap, moment.filter(|_| nth == acting));
        panel.role = if nth == acting {
            Role::Acting
        } else if engine.group().contains(&nth) || timeline.line_works_on(heap) {
            Role::Waiting
        } else {
            Role::Idle
        };
        panel.title = (heaps.len() > 1 || heap.name.is_some()).then(|| heap.title());
        panel.is_current = nth == engine.current();
        panel.annotate(timeline.annotation());
        panel.may_clip_labels = matches!(engine.companion(), Some(Companion::Run(_)));
        // In a graph search a tick (✓) means a settled vertex, so put none on a vertex still in the heap.
        if let Some((_, mark @ Mark::Settled)) = &mut panel.spotlight
            && engine.companion().is_some_and(Companion::is_searching)
        {
            *mark = Mark::Active;
        }
        if engine.group().contains(&nth) {
            // The heap's counters already include the whole operation, so subtract the steps not yet shown.
            let ahead = moment
                .iter()
                .filter(|_| nth == acting)
                .flat_map(Moment::steps_after)
                .map(Work::work)
                .sum();
            panel.work = Some(heap.work() - ahead);
        }
        panel.markers =
            code.iter().filter(|_| nth == acting).flat_map(|code| code.markers.clone()).collect();

        Panel::Heap(panel)
    };
    let shown = heaps.iter().enumerate().skip(first).take(SHOWN_HEAPS);
    // Beside a graph or Huffman trees there is room only for the heap that the step acts on.
    let mut panels: Vec<_> =
        shown.filter(|&(nth, _)| board.is_none() || nth == acting).map(panel).collect();
    panels.extend(
        board.map(Panel::Board).or(timeline.note().map(Panel::Note)).or(code.map(Panel::Code)),
    );
    panels
}

/// The heading of a slide or note: its first line, if that is the only line or a blank line follows.
pub fn heading(text: &str) -> Option<&str> {
    let mut lines = text.lines();
    lines.next().filter(|_| lines.next().is_none_or(|second| second.trim().is_empty()))
}

/// The output to show on screen: the answer to a `where`, or else the printed lines that are not out of date.
pub fn output(timeline: &Timeline) -> Cow<'_, str> {
    match timeline.places() {
        Some(runs) => format!("{}\n", claims::runs(runs)).into(),
        None => timeline.fresh_output().into(),
    }
}
