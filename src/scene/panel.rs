//! One heap with its marks. A panel copies nothing, so it costs the same at any size.

use std::rc::Rc;

use crate::engine::{Heap, Highlight, Moment, Point, Report, Step, Task};
use crate::heap::array::{Comparison, Stop};
use crate::item::{Face, Item};
use crate::timeline::Extent;

/// Its nodes are known by number. In an array heap those are the slots, from 0.
#[derive(Clone)]
pub struct HeapPanel<'a> {
    pub heap: &'a Heap,
    pub role: Role,
    /// Its name, where it is not the only heap.
    pub title: Option<&'a str>,
    /// Whether it is the one that `use` has chosen.
    pub is_current: bool,
    pub highlight: Option<Rc<Highlight>>,
    pub room: Room,
    /// The two nodes of a comparison, swap or move.
    pub pair: Option<Pair>,
    /// The one node that the step is about.
    pub spotlight: Option<(usize, Mark)>,
    /// Where the moving item has been.
    pub trail: Vec<usize>,
    /// Whether edges that break heap order are marked.
    pub shows_broken: bool,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Role {
    /// The step on view is about it.
    Acting,
    Resting,
    /// It is none of the user's heaps.
    Exhibit,
}

/// The room to leave for a heap.
#[derive(Clone, Copy, Default)]
pub struct Room {
    /// For the whole script, which is used if it fits.
    pub script: Option<Extent>,
    pub line: Extent,
}

/// A direction to look in from a node.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Way {
    Parent,
    Child,
    Previous,
    Next,
}

/// What a node or an edge is doing.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mark {
    Plain,
    Trail,
    Highlight,
    /// Placed, moved, or about to sift.
    Active,
    Compare,
    Swap,
    Settled,
    Sorted,
    Hole,
    /// Of edges only.
    Broken,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Pair {
    pub from: usize,
    pub to: usize,
    /// [`Mark::Compare`], [`Mark::Swap`], or [`Mark::Active`] for a move.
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
    /// With nothing marked.
    pub fn still(heap: &'a Heap) -> Self {
        Self {
            heap,
            role: Role::Acting,
            title: heap.name.as_deref(),
            is_current: false,
            highlight: heap.highlight.clone(),
            room: Room::default(),
            pair: None,
            spotlight: None,
            trail: Vec::new(),
            shows_broken: heap.setup().mistake.is_some(),
        }
    }

    pub fn at(moment: Moment<'a>) -> Self {
        let mut panel = Self::still(moment.heap);
        panel.trail = moment.sifted().flatten().collect();
        match (moment.step(), moment.task) {
            (Some(step), _) => panel.mark_step(step),
            (None, Task::Report(Report::Check)) => panel.shows_broken = true,
            (None, Task::Report(Report::Root(_))) if !moment.heap.array.is_empty() => {
                panel.spotlight = Some((0, Mark::Active));
            }
            (None, &Task::Look(at)) => panel.spotlight = Some((at, Mark::Active)),
            (None, Task::Point(point)) => panel.point_at(point),
            (None, _) => {}
        }
        panel
    }

    pub(super) fn point_at(&mut self, point: &Point) {
        let (slots, first) = (point.marked.clone(), point.marked.first().copied().unwrap_or(0));
        self.highlight = Some(Highlight::Nodes { slots, arrivals: Vec::new(), first }.into());
    }

    pub fn is_highlighted(&self, at: usize) -> bool {
        self.highlight.as_ref().is_some_and(|highlight| highlight.contains(self.heap, at))
    }

    /// The nodes to keep in view: those of the step, or else something that is highlighted.
    pub fn centre_of_interest(&self) -> [usize; 2] {
        let anchor = self.highlight.as_ref().map(|highlight| highlight.anchor(self.heap));
        self.focus().unwrap_or([anchor.filter(|&at| at < self.slots()).unwrap_or(0); 2])
    }

    fn mark_step(&mut self, step: &Step) {
        let pair = |from, to, mark| Some(Pair { from, to, mark });
        match *step {
            Step::Compare { challenger, holder, kind, .. } => {
                self.pair = pair(challenger, holder, Mark::Compare);
                if kind == Comparison::OfSiblings {
                    self.spotlight =
                        self.heap.array.parent(holder).map(|parent| (parent, Mark::Active));
                }
            }
            Step::Swap { from, to, .. } => self.pair = pair(from, to, Mark::Swap),
            Step::Move { from, to } => self.pair = pair(from, to, Mark::Active),
            Step::Begin { at }
            | Step::Place { at, .. }
            | Step::Rekey { at, .. }
            | Step::Settle { at, stop: Stop::GaveUp, .. } => {
                self.spotlight = Some((at, Mark::Active));
            }
            Step::Settle { at, .. } => self.spotlight = Some((at, Mark::Settled)),
            Step::Take { at, .. } => self.spotlight = Some((at, Mark::Hole)),
            Step::Retire { at } => self.spotlight = Some((at, Mark::Sorted)),
            Step::Offer { .. } => self.spotlight = Some((0, Mark::Compare)),
        }
    }

    pub fn item(&self, at: usize) -> Option<&'a Item> {
        self.heap.array.get(at)
    }

    /// The slots that hold an item or a hole, sorted ones included.
    pub fn slots(&self) -> usize {
        self.heap.array.array().len()
    }

    /// The slots that heapsort has finished with.
    pub fn sorted(&self) -> std::ops::Range<usize> {
        self.heap.array.len()..self.slots()
    }

    /// The number of slots drawn. One that this step has just emptied still is, as a hole.
    pub fn shown(&self) -> usize {
        self.focus().into_iter().flatten().map(|at| at + 1).fold(self.slots(), usize::max)
    }

    /// The number that the class sees on a slot.
    pub fn index(&self, at: usize) -> usize {
        self.heap.settings().index(at)
    }

    /// What an exercise draws in the unused slot before the root.
    pub fn slot_zero(&self) -> Option<&'static str> {
        self.heap.setup().exercise?.slot_zero
    }

    /// The nodes that must be in view, the moving one first.
    pub fn focus(&self) -> Option<[usize; 2]> {
        self.pair.map(|pair| [pair.to, pair.from]).or(self.spotlight.map(|(at, _)| [at, at]))
    }

    /// The node one step away, or failing that this one, or the root.
    pub fn neighbour(&self, at: usize, way: Way) -> Option<usize> {
        let arity = self.heap.settings().arity;
        let next = match way {
            Way::Parent => arity.parent(at),
            Way::Child => Some(arity.first_child(at)),
            Way::Previous => at.checked_sub(1),
            Way::Next => Some(at + 1),
        };
        next.into_iter().chain([at, 0]).find(|&at| at < self.slots())
    }

    pub fn face(&self, at: usize) -> Face {
        self.item(at).map(|item| self.heap.setup().face(item)).unwrap_or_default()
    }

    pub fn mark(&self, at: usize) -> Mark {
        match (self.pair, self.spotlight) {
            _ if self.item(at).is_none() => Mark::Hole,
            (Some(pair), _) if pair.touches(at) => pair.mark,
            (_, Some((lit, mark))) if lit == at => mark,
            _ if self.is_highlighted(at) => Mark::Highlight,
            _ if self.sorted().contains(&at) => Mark::Sorted,
            _ if self.trail.contains(&at) => Mark::Trail,
            _ => Mark::Plain,
        }
    }

    /// The edge from `child` up to its parent. The root and the sorted tail have none.
    pub fn edge(&self, child: usize) -> Option<Mark> {
        let array = &self.heap.array;
        let parent = array.parent(child).filter(|_| child < array.len())?;
        let joins = |pair: &Pair| pair.touches(child) && pair.touches(parent);
        Some(match self.pair.filter(joins) {
            Some(pair) if pair.mark != Mark::Active => pair.mark,
            _ if self.shows_broken && array.breaks_order(child) => Mark::Broken,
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
