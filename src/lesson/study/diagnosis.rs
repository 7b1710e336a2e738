//! Naming the misconception behind a wrong move.

use serde::{Deserialize, Serialize};

use super::{Feedback, FeedbackKind};
use crate::common::item::Item;
use crate::common::sentence::{Sentence, Span, sentence};
use crate::engine::Store;
use crate::heap::Operation;
use crate::scene::Wording;

/// A known student error. Saved progress stores the kebab-case names, so renaming one breaks old files.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Misconception {
    OneSwap,
    WrongChild,
    EachChild,
    RightOnTie,
    TopDown,
    PutOff,
    MinMax,
    NoSiftUp,
    EqualKeys,
    ForgotSwap,
    NeedlessSwap,
    UnequalDegrees,
    MissedLink,
    MissedCascade,
    EarlyCascade,
    WrongPair,
}

impl Misconception {
    pub fn name(self) -> &'static str {
        match self {
            Self::OneSwap => "stopped after one swap",
            Self::WrongChild => "swapped with the wrong child",
            Self::EachChild => "swapped with each child in turn",
            Self::RightOnTie => "took the right child on a tie",
            Self::TopDown => "went top-down",
            Self::PutOff => "put off the deeper swaps",
            Self::MinMax => "confused min and max",
            Self::NoSiftUp => "forgot that a delete can sift up",
            Self::EqualKeys => "swapped equal keys",
            Self::ForgotSwap => "forgot a child swap",
            Self::NeedlessSwap => "swapped children that should stay",
            Self::UnequalDegrees => "linked unequal degrees",
            Self::MissedLink => "left two roots of equal degree",
            Self::MissedCascade => "missed a cascade",
            Self::EarlyCascade => "cut at the first loss",
            Self::WrongPair => "linked the wrong pair",
        }
    }

    pub fn because(self, why: Sentence) -> WrongMove {
        WrongMove { misconception: Some(self), why }
    }
}

/// Why a move is wrong.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct WrongMove {
    pub misconception: Option<Misconception>,
    why: Sentence,
}

impl WrongMove {
    pub fn plain(why: impl Into<Sentence>) -> Self {
        Self { misconception: None, why: why.into() }
    }

    pub fn feedback(&self) -> Feedback {
        let Some(misconception) = self.misconception else {
            return FeedbackKind::NotQuite.says(self.why.clone());
        };
        // What looks like confusing min and max may be a careless error, so the message says "may have".
        let doubt = (misconception == Misconception::MinMax).then_some("may have ");
        FeedbackKind::Wrong.says(sentence!("You {}{}: {}", doubt, misconception.name(), self.why))
    }
}

/// A point in a textbook sift where the student must choose.
pub struct Decision<'a> {
    pub store: &'a Store,
    pub wording: Wording,
    pub operation: Operation,
    /// The array position of the item that is being sifted.
    pub mover: usize,
    /// The position that the sifted item should swap with next. `None` if it should stay.
    pub partner: Option<usize>,
    /// How many swaps this sift has made so far.
    pub swaps: usize,
}

impl<'a> Decision<'a> {
    fn item(&self, at: usize) -> Option<&'a Item> {
        self.store.get(at).filter(|_| at < self.store.len())
    }

    pub fn name(&self, at: usize) -> Span {
        self.wording.name_of(self.store.get(at))
    }

    fn outranks(&self, a: usize, b: usize) -> bool {
        self.item(a).zip(self.item(b)).is_some_and(|(a, b)| self.wording.outranks(a, b))
    }

    fn children(&self, at: usize) -> std::ops::Range<usize> {
        self.wording.settings.arity.children(at, self.store.len())
    }

    /// `(parent, child)`, if the two nodes are a parent and its child in either order.
    pub fn edge(&self, a: usize, b: usize) -> Option<(usize, usize)> {
        Some((a.min(b), a.max(b))).filter(|(parent, child)| self.children(*parent).contains(child))
    }

    /// Whether `a` and `b` are a parent and its child, in either order, that violate heap order.
    pub fn is_broken(&self, a: usize, b: usize) -> bool {
        self.edge(a, b).is_some_and(|(_, child)| self.store.breaks_order(child))
    }

    /// The diagnosis of a move that would be right only if min and max were exchanged.
    fn reversed(&self, what: &Sentence) -> WrongMove {
        let settings = self.wording.settings;
        match self.wording.setup.judge.filter(|judge| judge.records.is_some()) {
            Some(judge) => WrongMove::plain(sentence!("{}. {}", what, judge.rule)),
            None => Misconception::MinMax.because(sentence!(
                "{}, since in this {} the {} key belongs above.",
                what,
                settings.title(),
                settings.direction.better()
            )),
        }
    }

    /// Explains why it is wrong to end the sift here, when another swap is needed.
    pub fn stopping(&self) -> WrongMove {
        let mover = self.name(self.mover);
        let rises = self.partner.is_some_and(|partner| partner < self.mover);
        let neighbour = if rises { "parent" } else { "children" };
        // A student who has min and max the wrong way round would stop here, if every neighbour
        // that the item is compared with calls for a swap.
        let fits_reversed =
            rises || self.children(self.mover).all(|child| self.outranks(child, self.mover));
        match self.swaps {
            0 if rises && self.operation == Operation::Delete => Misconception::NoSiftUp.because(
                sentence!("{} came from another branch, so compare it with its parent too.", mover),
            ),
            0 if fits_reversed
                && matches!(
                    self.operation,
                    Operation::Insert | Operation::Pop | Operation::Delete
                ) =>
            {
                self.reversed(&sentence!("{} cannot stay there", mover))
            }
            1 => Misconception::OneSwap.because(sentence!(
                "a sift goes on until the key fits. Compare {} with its new {}.",
                mover,
                neighbour
            )),
            _ => WrongMove::plain(sentence!(
                "{} is not in place yet. Compare it with its {}.",
                mover,
                neighbour
            )),
        }
    }

    /// Explains why swapping `a` and `b` is wrong, when that is not the correct next move.
    pub fn swapping(&self, a: usize, b: usize) -> WrongMove {
        let Some((parent, child)) = self.edge(a, b) else {
            return WrongMove::plain(sentence!(
                "{} and {} are not parent and child, and a sift swaps only those.",
                self.name(a),
                self.name(b)
            ));
        };
        let (upper, lower) = (self.name(parent), self.name(child));
        if self.outranks(parent, child) {
            return self.reversed(&sentence!("{} over {} was right", upper, lower));
        }
        if !self.outranks(child, parent) {
            return Misconception::EqualKeys
                .because("a tie is in order already, so the sift stops there.".into());
        }
        if let Some(better) = self.children(parent).find(|&other| self.outranks(other, child)) {
            let (sibling, beats) = (self.name(better), self.wording.beats());
            return Misconception::WrongChild.because(sentence!(
                "{} cannot be the parent of {}, which {} it.",
                lower,
                sibling,
                beats
            ));
        }
        if self.children(parent).any(|other| other < child && !self.outranks(child, other)) {
            return Misconception::RightOnTie
                .because("either gives a heap, but the textbook takes the left one.".into());
        }
        WrongMove::plain(sentence!("it is {} that is being sifted.", self.name(self.mover)))
    }
}
