//! A moment as data: the nodes and their marks, a sentence, the arithmetic and the line of
//! pseudocode. The terminal and every export draw from this, and add nothing of their own.

mod arithmetic;
mod array_text;
mod geometry;
mod narration;
mod pseudocode;
mod voice;

pub use arithmetic::{children_of, parent_of};
pub use geometry::{Packed, Spot};
pub use narration::describe;
pub use pseudocode::Code;
pub use voice::Voice;

use crate::engine::{Cost, Moment, Report, Setup, Slots, Task};
use crate::heap::{Contest, Counts, Order, Shape, Step, Stop};
use crate::item::{Face, Ranking};
use crate::settings::Settings;
use crate::text::counted;
use crate::timeline::{Extent, Timeline};

/// What takes the stage.
pub enum View<'a> {
    Heap(Box<Scene<'a>>),
    /// Two named heaps side by side.
    Race(Box<[(&'static str, Scene<'a>); 2]>, Extent),
    Cost(&'a Cost, String),
}

#[derive(Clone)]
pub struct Scene<'a> {
    pub slots: Slots<'a>,
    pub setup: Setup,
    pub settings: Settings,
    /// The two nodes of a comparison, swap or move.
    pub link: Option<Link>,
    /// The one node that the step is about.
    pub spotlight: Option<(usize, Mark)>,
    /// Where the moving item has been.
    pub trail: Vec<usize>,
    /// Whether edges that break heap order are marked.
    pub shows_broken: bool,
    /// `insert 99`, or empty.
    pub subject: String,
    pub sentence: String,
    pub arithmetic: String,
    pub counts: Counts,
    pub code: Option<Code>,
}

/// What a node or an edge is doing.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mark {
    Plain,
    Trail,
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
pub struct Link {
    pub from: usize,
    pub to: usize,
    /// [`Mark::Compare`], [`Mark::Swap`], or [`Mark::Active`] for a move.
    pub mark: Mark,
}

impl Link {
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

impl<'a> View<'a> {
    pub fn of(timeline: &'a Timeline) -> Self {
        let Some(moment) = timeline.moment() else {
            return Self::Heap(Scene::still(timeline.slots(), timeline.setup()).into());
        };
        let is_own = |task| std::ptr::eq(task, moment.task);
        match timeline.task_on_view() {
            Some(task @ Task::Race(race)) => {
                let lanes = race.lanes.each_ref().map(|lane| {
                    let nth = if is_own(task) { moment.cursor } else { race.moments() - 1 };
                    let scene = Scene::at(&lane.moment(nth));
                    (
                        lane.name,
                        if lane.is_finished(nth) {
                            Scene { sentence: lane.to_string(), ..scene }
                        } else {
                            scene
                        },
                    )
                });
                Self::Race(lanes.into(), Extent::of(race.items(), moment.setup.chosen.into()))
            }
            Some(Task::Cost(cost)) if matches!(moment.task, Task::Expect(_)) => {
                Self::Cost(cost, Scene::at(&moment).sentence)
            }
            Some(Task::Cost(cost)) => Self::Cost(cost, narration::cost(cost)),
            _ => Self::Heap(Scene::at(&moment).into()),
        }
    }

    /// The heaps on view, with their names if there are two.
    pub fn scenes(&self) -> Vec<(&'static str, &Scene<'a>)> {
        match self {
            Self::Heap(scene) => vec![("", scene)],
            Self::Race(lanes, _) => lanes.iter().map(|(name, scene)| (*name, scene)).collect(),
            Self::Cost(..) => Vec::new(),
        }
    }
}

impl<'a> Scene<'a> {
    /// An array with nothing marked and nothing said.
    pub fn still(slots: Slots<'a>, setup: Setup) -> Self {
        Self {
            slots,
            setup,
            settings: setup.settings(),
            link: None,
            spotlight: None,
            trail: Vec::new(),
            shows_broken: setup.mistake.is_some(),
            subject: String::new(),
            sentence: String::new(),
            arithmetic: String::new(),
            counts: Counts::default(),
            code: None,
        }
    }

    pub fn at(moment: &Moment<'a>) -> Self {
        let mut scene = Self::still(moment.slots(), moment.setup);
        scene.counts = moment.counts();
        scene.shows_broken |= matches!(moment.task, Task::Report(Report::Check));
        scene.trail = moment
            .steps
            .iter()
            .take(moment.cursor + 1)
            .filter_map(Step::sifted)
            .flatten()
            .collect();
        match moment.step() {
            Some(step) => scene.mark_step(step),
            None if matches!(moment.task, Task::Report(Report::Root(_)))
                && scene.slots.live > 0 =>
            {
                scene.spotlight = Some((0, Mark::Active));
            }
            None => {}
        }
        scene.subject = narration::subject(moment);
        scene.sentence = narration::sentence(moment, &scene.slots);
        scene.arithmetic = arithmetic::of(moment, scene.slots.live);
        scene.code = Code::at(moment);
        scene
    }

    fn mark_step<T>(&mut self, step: &Step<T>) {
        let link = |from, to, mark| Some(Link { from, to, mark });
        match *step {
            Step::Compare { challenger, holder, contest, .. } => {
                self.link = link(challenger, holder, Mark::Compare);
                if contest == Contest::Siblings {
                    self.spotlight =
                        self.settings.arity.parent(holder).map(|parent| (parent, Mark::Active));
                }
            }
            Step::Swap { from, to, .. } => self.link = link(from, to, Mark::Swap),
            Step::Move { from, to } => self.link = link(from, to, Mark::Active),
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

    /// The number of slots drawn. One that this step has just emptied still is, as a hole.
    pub fn shown(&self) -> usize {
        self.focus().into_iter().flatten().map(|at| at + 1).fold(self.slots.len(), usize::max)
    }

    /// The nodes that must be in view, the moving one first.
    pub fn focus(&self) -> Option<[usize; 2]> {
        self.link.map(|link| [link.to, link.from]).or(self.spotlight.map(|(at, _)| [at, at]))
    }

    pub fn face(&self, at: usize) -> Face {
        self.slots.get(at).map(|item| self.setup.face(item)).unwrap_or_default()
    }

    pub fn mark(&self, at: usize) -> Mark {
        match (self.link, self.spotlight) {
            _ if self.slots.get(at).is_none() => Mark::Hole,
            (Some(link), _) if link.touches(at) => link.mark,
            (_, Some((lit, mark))) if lit == at => mark,
            _ if at >= self.slots.live => Mark::Sorted,
            _ if self.trail.contains(&at) => Mark::Trail,
            _ => Mark::Plain,
        }
    }

    /// The edge from `child` up to its parent. The root and the sorted tail have none.
    pub fn edge(&self, child: usize) -> Option<Mark> {
        let parent = self.settings.arity.parent(child).filter(|_| child < self.slots.live)?;
        let pair = self.slots.get(child).zip(self.slots.get(parent));
        Some(match self.link {
            Some(link)
                if link.mark != Mark::Active && link.touches(child) && link.touches(parent) =>
            {
                link.mark
            }
            _ if self.shows_broken
                && pair.is_some_and(|(a, b)| Ranking::from(self.settings).outranks(a, b)) =>
            {
                Mark::Broken
            }
            _ if self.trail.contains(&child) && self.trail.contains(&parent) => Mark::Trail,
            _ => Mark::Plain,
        })
    }

    /// The sentence with its subject in front.
    pub fn narration(&self) -> String {
        if self.subject.is_empty() {
            self.sentence.clone()
        } else {
            format!("{}: {}", self.subject, self.sentence)
        }
    }

    /// Whether the line runs an algorithm, so that its counts are worth showing.
    pub fn has_work(&self) -> bool {
        self.code.is_some() || self.counts != Counts::default()
    }

    /// `2 compares · 1 swap`.
    pub fn counters(&self) -> String {
        format!(
            "{} · {}",
            counted(self.counts.compares, "compare"),
            counted(self.counts.swaps, "swap")
        )
    }
}
