//! One heap and its highlighting. An array heap's panel copies no items, so it costs the same at any size.

use std::collections::{HashMap, HashSet};
use std::rc::Rc;

use itertools::Itertools;

use super::figures::Figures;
use super::sifting::sifting;
use crate::common::item::{Face, Item, ItemArray, ItemForest};
use crate::engine::timeline::{Extent, Timeline};
use crate::engine::{
    Claim, Demo, Effect, Heap, Highlight, Moment, RanLine, ReasoningStep, Report, Spot, Step, Task,
};
use crate::heap::array::{ArrayStep, Comparison, SiftEnd};
use crate::heap::forest::Flaw;
use crate::heap::{Counts, Kind};
use crate::script::View;

/// A heap to draw. Nodes are identified by number, which in an array heap is the slot, counted from 0.
#[derive(Clone)]
pub struct HeapPanel<'a> {
    pub heap: &'a Heap,
    pub role: Role,
    /// The heap's name, if it has one or there are several heaps.
    pub title: Option<&'a str>,
    /// Whether this is the heap that commands act on, which `use` chooses.
    pub is_current: bool,
    /// Whether items' labels may be shortened, because the graph or Huffman panel shows them in full.
    pub may_clip_labels: bool,
    highlight: Option<Rc<Highlight>>,
    pub room: Room,
    pub view: View,
    pub(super) figures: Figures,
    /// The heap's counters (compares, swaps and so on) since it was last emptied. Set only to compare heaps.
    pub work: Option<Counts>,
    /// The two nodes of a comparison, swap or move.
    pub pair: Option<Pair>,
    /// The one node that the step is about.
    pub spotlight: Option<(usize, Mark)>,
    /// The name of each variable in the code on view that points at a node, with that node.
    pub markers: Vec<(String, usize)>,
    /// The leftover items that a student's array still holds past the end of the heap.
    pub(super) stale: &'a [Item],
    /// The node that holds the key being sifted.
    pub sifting: Option<usize>,
    /// The slots that the key being sifted has passed through.
    pub trail: Vec<usize>,
    /// Whether edges that break heap order are marked.
    pub shows_broken: bool,
    /// Highlighting for groups of nodes, such as a subtree that moves or the nodes that are ruled out.
    pub(super) lit: HashMap<usize, Mark>,
    /// The highlighted nodes of a forest, collected once because testing each node separately is slow.
    listed: Option<HashSet<usize>>,
    /// A node to keep in view though it is not marked.
    centre: Option<usize>,
    pub(super) moment: Option<Moment<'a>>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Role {
    /// The step on view is about this heap.
    Acting,
    /// Another step of the script line acts on this heap, or it is being compared with the acting heap.
    Waiting,
    /// The current script line does not touch this heap, so its panel may shrink.
    Idle,
    /// A heap made for a demonstration, not one of the user's.
    Exhibit,
}

/// The sizes to lay a heap out for (number of nodes, width of keys), so that it can grow without shifting.
#[derive(Clone, Copy, Default)]
pub struct Room {
    /// The largest size that the heap reaches in the whole script. The layout allows for it if it fits.
    pub script: Option<Extent>,
    pub line: Extent,
}

/// A direction in which the user can move from a node to a neighbouring node.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Way {
    Parent,
    Child,
    Previous,
    Next,
}

/// How a node or an edge is highlighted at the current step.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, strum::VariantArray)]
pub enum Mark {
    #[default]
    Plain,
    Trail,
    Highlight,
    /// The node is crossed out, because the reasoning or the search on view has excluded it.
    RuledOut,
    /// The key has just been placed or moved, or is about to sift.
    Active,
    Compare,
    Swap,
    /// The second of two keys or subtrees that change places.
    Displaced,
    Settled,
    Sorted,
    Hole,
    /// A leftover item in a student's array, past the end of the heap.
    Stale,
    /// An edge that breaks heap order. Never used for nodes.
    Broken,
    /// Drawn faintly: an edge that passes hidden nodes, a table's heading, or a plot's reference curve.
    Folded,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Pair {
    pub from: usize,
    pub to: usize,
    /// What the two nodes are doing: [`Mark::Compare`], [`Mark::Swap`], or [`Mark::Active`] for a move.
    pub mark: Mark,
}

impl Pair {
    pub fn word(self) -> &'static str {
        match self.mark {
            Mark::Compare => "compare",
            Mark::Swap => "swap",
            _ => "move",
        }
    }

    pub fn touches(self, at: usize) -> bool {
        self.from == at || self.to == at
    }
}

impl<'a> HeapPanel<'a> {
    /// A panel of the heap with no step marked.
    pub fn still(heap: &'a Heap) -> Self {
        Self {
            heap,
            role: Role::Acting,
            title: heap.name.as_deref(),
            is_current: false,
            may_clip_labels: false,
            highlight: heap.highlight.clone(),
            room: Room::default(),
            view: if heap.settings().kind.is_plain_queue() { View::Array } else { View::Both },
            figures: Figures::default(),
            work: None,
            pair: None,
            spotlight: None,
            markers: Vec::new(),
            stale: &[],
            sifting: None,
            trail: Vec::new(),
            shows_broken: heap.setup().mistake.is_some(),
            lit: HashMap::new(),
            listed: heap
                .store
                .forest()
                .and(heap.highlight.as_ref())
                .map(|marks| marks.nodes(&heap.store).into_iter().collect()),
            centre: None,
            moment: None,
        }
    }

    /// A panel for `heap`, sized for the script. Pass the current step (`moment`) only if it acts on `heap`.
    pub fn within(timeline: &Timeline, heap: &'a Heap, moment: Option<Moment<'a>>) -> Self {
        let room = Room { script: timeline.script_extent(heap), line: timeline.line_extent(heap) };
        Self { room, ..moment.map_or_else(|| Self::still(heap), Self::at) }
    }

    pub(super) fn at(moment: Moment<'a>) -> Self {
        let mut panel = Self::still(moment.heap);
        (panel.moment, panel.sifting) = (Some(moment), sifting(&moment));
        let store = &moment.heap.store;
        let light = |at: Option<usize>| at.filter(|&at| store.has(at)).map(|at| (at, Mark::Active));
        match (moment.step(), moment.task) {
            (Some(Step::Array(step)), _) => {
                panel.trail = moment.sifted().flatten().collect();
                panel.mark_step(step);
            }
            (Some(&Step::Forest(step)), _) => panel.mark_forest_step(&moment, step),
            (None, Task::Demo(Demo::Inspect(inspection, nth))) => {
                panel.mark_inspection(inspection, *nth);
            }
            (None, Task::Ran(ran)) => panel.mark_ran(ran),
            (None, Task::Event(progress)) => {
                panel.spotlight = light(store.best().filter(|_| progress.event().pops()));
            }
            (None, Task::Report(Report::Check)) => panel.mark_flaws(),
            (None, Task::Report(Report::Root(_))) => panel.spotlight = light(store.best()),
            (None, Task::Report(Report::FarEnd)) => {
                panel.spotlight = light(store.array().map(ItemArray::far_end));
            }
            (None, &Task::Look(at)) => panel.spotlight = light(Some(at)),
            (None, Task::Demo(Demo::Reasoning(point))) if point.figure.is_none() => {
                panel.point_at(point);
            }
            (None, _) => {}
        }
        panel
    }

    fn mark_ran(&mut self, ran: &'a RanLine) {
        // Student code may raise the size before filling the slot. Until it does, no edge shows as broken.
        let is_filled = !ran.step.array[..ran.step.size].contains(&None);
        (self.stale, self.shows_broken) = (ran.stale(), is_filled);
        match ran.effect {
            Effect::Swap(from, to) => {
                self.pair = Some(Pair { from: to, to: from, mark: Mark::Swap });
            }
            Effect::Copy { from, to } if from < ran.items.len() => {
                self.pair = Some(Pair { from, to, mark: Mark::Active });
            }
            Effect::Copy { to: at, .. } | Effect::Write(at) => {
                self.spotlight = Some((at, Mark::Active));
            }
            Effect::Nothing | Effect::Resize | Effect::Several => {}
        }
    }

    /// The names of the variables that point at a node.
    pub fn marker(&self, at: usize) -> String {
        self.markers.iter().filter(|&&(_, node)| node == at).map(|(name, _)| name).join(",")
    }

    fn mark_flaws(&mut self) {
        self.shows_broken = true;
        let flaws = self.heap.store.forest().into_iter().flat_map(ItemForest::flaws);
        for (node, flaw) in flaws {
            self.lit.extend((flaw != Flaw::Order).then_some((node, Mark::Compare)));
            self.centre.get_or_insert(node);
        }
    }

    /// Highlights the one or two nodes that a question names, and no others.
    pub fn ask_about(&mut self, [from, to]: [usize; 2]) {
        self.pair = (from != to).then_some(Pair { from, to, mark: Mark::Compare });
        (self.spotlight, self.sifting) = (Some((from, Mark::Compare)), None);
        self.lit.clear();
    }

    pub(super) fn point_at(&mut self, point: &ReasoningStep) {
        if let Claim::NotTooDeep { rank, .. } | Claim::NotTooHigh { rank, .. } = point.claim {
            // Nodes too deep to hold the key stay crossed out while those too near the root are added.
            let arity = self.heap.settings().arity;
            let deep = self.heap.store.nodes().filter(|&at| arity.is_too_deep(at, rank));
            let out = point.marked.iter().copied().chain(deep);
            self.lit = out.map(|at| (at, Mark::RuledOut)).collect();
            (self.highlight, self.centre) = (None, point.marked.first().copied());
            return;
        }
        let (spots, first) = (point.marked.iter().copied().map(Spot::Node), point.marked.first());
        self.highlight = Some(
            Highlight::Nodes { spots: spots.collect(), first: first.copied().unwrap_or(0) }.into(),
        );
    }

    fn is_highlighted(&self, at: usize) -> bool {
        match (&self.listed, &self.highlight) {
            (Some(listed), _) => listed.contains(&at),
            (None, Some(highlight)) => highlight.contains(&self.heap.store, at),
            (None, None) => false,
        }
    }

    /// The nodes to keep in view: those of the step, or else something that is highlighted.
    pub fn centre_of_interest(&self) -> [usize; 2] {
        let store = &self.heap.store;
        let anchor = || {
            self.centre
                .or_else(|| self.highlight.as_ref()?.anchor(store))
                .filter(|&at| store.has(at))
        };
        self.focus().unwrap_or_else(|| [anchor().or(store.best()).unwrap_or(0); 2])
    }

    fn mark_step(&mut self, step: &ArrayStep<Item>) {
        let pair = |from, to, mark| Some(Pair { from, to, mark });
        match *step {
            ArrayStep::Compare { challenger, holder, kind, .. } => {
                self.pair = pair(challenger, holder, Mark::Compare);
                let seat = match kind {
                    // A min-max heap compares siblings only in `pop-max` or `pop-min`, without the root.
                    Comparison::OfSiblings if self.heap.settings().kind == Kind::MinMax => None,
                    Comparison::OfSiblings => self.heap.store.parent(holder),
                    Comparison::OfDescendants(at) => Some(at),
                    Comparison::WithParent | Comparison::WithNewParent | Comparison::WithChild => {
                        None
                    }
                };
                self.spotlight = seat.map(|at| (at, Mark::Active));
            }
            ArrayStep::Swap { from, to, .. } => self.pair = pair(from, to, Mark::Swap),
            ArrayStep::Move { from, to } => self.pair = pair(from, to, Mark::Active),
            ArrayStep::Begin { at }
            | ArrayStep::Place { at, .. }
            | ArrayStep::Rekey { at, .. }
            | ArrayStep::Settle {
                at, stop: SiftEnd::GaveUpRising | SiftEnd::GaveUpSinking, ..
            } => {
                self.spotlight = Some((at, Mark::Active));
            }
            ArrayStep::Shift => self.spotlight = Some((0, Mark::Active)),
            ArrayStep::Settle { at, .. } => self.spotlight = Some((at, Mark::Settled)),
            ArrayStep::Take { at, .. } => self.spotlight = Some((at, Mark::Hole)),
            ArrayStep::Retire { at } => self.spotlight = Some((at, Mark::Sorted)),
            ArrayStep::Offer { .. } => self.spotlight = Some((0, Mark::Compare)),
        }
    }

    pub fn item(&self, at: usize) -> Option<&'a Item> {
        let stale = || self.stale.get(at.checked_sub(self.slots())?);
        self.heap.store.get(at).or_else(stale)
    }

    /// The number of slots that hold an item or a hole, including those that heapsort has finished with.
    pub fn slots(&self) -> usize {
        self.heap.store.slots()
    }

    /// The slots that heapsort has finished with.
    pub fn sorted(&self) -> std::ops::Range<usize> {
        self.heap.store.len()..self.slots()
    }

    /// The number of slots drawn. A slot that this step has just emptied is still drawn, as a hole.
    pub fn shown(&self) -> usize {
        let in_array = self.heap.store.array().and(self.focus());
        in_array
            .into_iter()
            .flatten()
            .map(|at| at + 1)
            .fold(self.slots() + self.stale.len(), usize::max)
    }

    /// The index to display for a slot, counted from 0 or from 1 as the heap's settings say.
    pub fn index(&self, at: usize) -> usize {
        self.heap.settings().index(at)
    }

    pub fn has_array(&self) -> bool {
        self.heap.store.array().is_some()
    }

    /// The placeholder, such as `X`, that an exercise's file format puts in the unused slot before the root.
    pub fn slot_zero(&self) -> Option<&'static str> {
        self.heap.setup().judge?.slot_zero
    }

    /// The one or two nodes of the current step, which must stay in view. A move's destination comes first.
    pub fn focus(&self) -> Option<[usize; 2]> {
        self.pair.map(|pair| [pair.to, pair.from]).or(self.spotlight.map(|(at, _)| [at, at]))
    }

    /// The node one step in direction `way`. If there is none, `at` itself, or failing that the first node.
    pub fn neighbour(&self, at: usize, way: Way) -> Option<usize> {
        let store = &self.heap.store;
        let shape = store.forest().map(ItemForest::shape).filter(|_| store.has(at));
        let next = match (way, shape) {
            (Way::Parent, _) => store.parent(at),
            (Way::Child, Some(shape)) => shape.first_child(at),
            (Way::Previous, Some(shape)) => shape.previous(at),
            (Way::Next, Some(shape)) => shape.next(at),
            (Way::Child, None) => Some(self.heap.settings().arity.first_child(at)),
            (Way::Previous, None) => at.checked_sub(1),
            (Way::Next, None) => Some(at + 1),
        };
        next.into_iter().chain([at]).chain(store.nodes().next()).find(|&at| store.has(at))
    }

    pub fn face(&self, at: usize) -> Face {
        let setup = self.heap.setup();
        let has_notes =
            if self.has_figures() { self.figures.has_notes } else { self.room.line.note > 0 };
        let mut face = self.item(at).map(|item| setup.face(item, has_notes)).unwrap_or_default();
        if self.heap.store.forest().is_some_and(|forest| forest.shape().is_marked(at)) {
            face.main.push('*');
        }
        if let Some(figure) = self.figure(at) {
            face.note = format!("{} {figure}", face.note).trim_start().into();
        }
        face
    }

    pub fn mark(&self, at: usize) -> Mark {
        match (self.pair, self.spotlight) {
            _ if self.item(at).is_none() => Mark::Hole,
            (Some(pair), _) if pair.touches(at) => pair.mark,
            (_, Some((lit, mark))) if lit == at => mark,
            _ if at >= self.slots() && self.has_array() => Mark::Stale,
            _ if self.lit.contains_key(&at) => self.lit[&at],
            _ if self.is_highlighted(at) => Mark::Highlight,
            _ if self.sorted().contains(&at) => Mark::Sorted,
            _ if self.trail.contains(&at) => Mark::Trail,
            _ => Mark::Plain,
        }
    }

    /// The highlighting of the edge from `child` to its parent. `None` for a root, or a slot outside the heap.
    pub fn edge(&self, child: usize) -> Option<Mark> {
        let store = &self.heap.store;
        let parent =
            store.parent(child).filter(|_| store.has(child) && !self.sorted().contains(&child))?;
        let joins = |pair: &Pair| pair.touches(child) && pair.touches(parent);
        Some(match self.pair.filter(joins) {
            Some(pair) if pair.mark != Mark::Active => pair.mark,
            _ if self.shows_broken && store.breaks_order(child) => Mark::Broken,
            _ if matches!(self.lit.get(&child), Some(Mark::Swap | Mark::Displaced)) => {
                self.lit[&child]
            }
            _ if self.lit.get(&child) == Some(&Mark::Active) && self.lit.contains_key(&parent) => {
                Mark::Active
            }
            _ if self.highlight.as_ref().is_some_and(|highlight| highlight.has_edges())
                && self.is_highlighted(child)
                && self.is_highlighted(parent) =>
            {
                Mark::Highlight
            }
            _ if self.trail.contains(&child) && self.trail.contains(&parent) => Mark::Trail,
            _ => Mark::Plain,
        })
    }
}
