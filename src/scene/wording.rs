//! How sentences speak of items and of their order.

use std::cmp::Ordering;

use crate::common::cells::clip;
use crate::common::direction::Direction;
use crate::common::item::{Item, Ranking};
use crate::common::sentence::{Part, Sentence, Span, sentence};
use crate::common::settings::Settings;
use crate::engine::{Setup, Store};
use crate::heap::Order;

#[derive(Clone, Copy)]
pub struct Wording {
    pub setup: Setup,
    pub settings: Settings,
    /// The width, in cells, to which an item's name is clipped.
    name_cells: usize,
}

impl From<Setup> for Wording {
    fn from(setup: Setup) -> Self {
        Self { setup, settings: setup.settings(), name_cells: 16 }
    }
}

impl Wording {
    /// Allows longer item names in sentences, for text that has more room than the screen's narration.
    pub fn roomy(setup: Setup) -> Self {
        Self { name_cells: 100, ..setup.into() }
    }

    pub fn name(self, item: &Item) -> Span {
        let text = if self.setup.records().is_some() { item.label() } else { item.text() };
        Span::Key(clip(text, self.name_cells).into())
    }

    /// An item's name for use in a sentence, or empty text if the slot has no item.
    pub fn name_of(self, item: Option<&Item>) -> Span {
        item.map_or(Span::Key(String::default()), |item| self.name(item))
    }

    pub fn index(self, at: usize) -> Span {
        Span::Slot(self.settings.index(at))
    }

    /// Names an item and its index, as in `7 at @3`. A linked heap has no indices, so there it is only `7`.
    pub fn placed(self, store: &Store, at: usize) -> Sentence {
        let slot = store.array().map(|_| sentence!(" at {}", self.index(at)));
        sentence!("{}{}", self.name_of(store.get(at)), slot)
    }

    /// Where a node is, as a sentence.
    pub fn whereabouts(self, store: &Store, at: usize) -> Sentence {
        let name = |at| self.name_of(store.get(at));
        match (store.forest(), store.parent(at)) {
            (None, _) => sentence!("{} is at {}.", name(at), self.index(at)),
            (Some(forest), None) => {
                sentence!("{} is a root of degree {}.", name(at), forest.shape().degree(at))
            }
            (Some(forest), Some(parent)) => sentence!(
                "{} is a child of {}, and has degree {}.",
                name(at),
                name(parent),
                forest.shape().degree(at)
            ),
        }
    }

    pub fn outranks(self, a: &Item, b: &Item) -> bool {
        Ranking::from(self.settings).outranks(a, b)
    }

    /// Whether `a` and `b` are equal in the heap's order, so that neither belongs above the other.
    pub fn ties(self, a: &Item, b: &Item) -> bool {
        !self.outranks(a, b) && !self.outranks(b, a)
    }

    /// The phrase for one item belonging above another: `is larger than`, `is smaller than` or `goes before`.
    pub fn beats(self) -> Sentence {
        if self.setup.records().is_some() {
            "goes before".into()
        } else {
            sentence!("is {} than", self.settings.direction.better())
        }
    }

    pub fn is_heap(self) -> Sentence {
        sentence!("no child {} its parent, so this is a heap.", self.beats())
    }

    /// The adjective for the child that wins a comparison, such as `larger` in "the larger child".
    pub fn better(self) -> &'static str {
        match self.setup.records() {
            Some(_) => "leading",
            None if self.settings.fifo => "leading",
            None if self.settings.arity.get() > 2 => self.settings.direction.best(),
            None => self.settings.direction.better(),
        }
    }

    /// The phrase for the item that belongs at the root, such as `the largest item`.
    pub fn best_item(self) -> Sentence {
        if self.setup.records().is_some() {
            "the first in line".into()
        } else {
            sentence!("the {} item", self.settings.direction.best())
        }
    }

    /// Says how `a` compares with `b`: `99 is larger than its parent 85`, where `role` is `its parent `.
    pub fn relation(self, a: &Item, role: &str, b: &Item) -> Sentence {
        if let Some(records) = self.setup.records() {
            let (first, second) = if self.outranks(b, a) { (b, a) } else { (a, b) };
            return Sentence::from((records.reason)(first, second)).clipped(5 * self.name_cells);
        }
        let (ours, theirs) = (self.name(a), sentence!("{}{}", role, self.name(b)));
        match a.key().cmp(b.key()) {
            Ordering::Greater => {
                sentence!("{} is {} than {}", ours, Direction::Max.better(), theirs)
            }
            Ordering::Less => sentence!("{} is {} than {}", ours, Direction::Min.better(), theirs),
            Ordering::Equal if !self.settings.fifo => sentence!("{} ties with {}", ours, theirs),
            Ordering::Equal if a.arrival() < b.arrival() => {
                sentence!("{} ties with {} but arrived earlier", ours, theirs)
            }
            Ordering::Equal => sentence!("{} ties with {} but arrived later", ours, theirs),
        }
    }

    /// A sentence that says how `a` compares with `b`, and then the result: `…, so they swap.`
    pub fn because(self, a: &Item, role: &str, b: &Item, outcome: impl Part) -> Sentence {
        let relation = self.relation(a, role, b);
        if self.setup.records().is_some() {
            sentence!("{}. So {}.", relation, outcome)
        } else if self.ties(a, b) {
            sentence!("{}, and equal keys never swap, so {}.", relation, outcome)
        } else {
            sentence!("{}, so {}.", relation, outcome)
        }
    }
}

impl Setup {
    /// The heap's description for a title, such as `max-heap`, `min-heap, fifo` or an exercise's name.
    pub fn title(self) -> String {
        match self.judge {
            Some(judge) => judge.name.into(),
            None if self.chosen.fifo => format!("{}, fifo", self.chosen.title()),
            None => self.chosen.title(),
        }
    }
}
