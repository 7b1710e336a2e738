//! The narration of an unsorted or a sorted queue, neither of which has a tree.

use super::narration::Narrator;
use crate::common::item::Item;
use crate::common::sentence::{Sentence, sentence};
use crate::common::text::counted;
use crate::engine::{Op, Report, Task};
use crate::heap::Kind;
use crate::heap::array::ArrayStep;

impl Narrator<'_> {
    /// The sentence for a step of a sorted or unsorted queue. `None` if the array heap's sentence applies.
    pub(super) fn queue_step(&self, step: &ArrayStep<Item>) -> Option<Sentence> {
        let (wording, is_sorted) = (self.wording, self.wording.settings.kind == Kind::Sorted);
        let best = wording.settings.direction.best();
        Some(match *step {
            ArrayStep::Begin { at } => {
                sentence!("{} joins the sorted items at its left.", self.name(at))
            }
            ArrayStep::Place { at } => {
                sentence!("{} is appended, at {}.", self.name(at), wording.index(at))
            }
            ArrayStep::Compare { challenger, holder, wins, .. } => {
                let relation = wording.relation(self.item(challenger), "", self.item(holder));
                match (is_sorted, wins) {
                    (true, true) => sentence!("{}, so the two are out of order.", relation),
                    (true, false) => sentence!("{}, so the two are in order.", relation),
                    (false, _) => sentence!(
                        "{}, so {} is the {} so far.",
                        relation,
                        self.name(if wins { challenger } else { holder }),
                        best
                    ),
                }
            }
            ArrayStep::Swap { from, to, .. } if step.sifted().is_some() => {
                sentence!(
                    "{} shifts one slot {}, past {}.",
                    self.name(from),
                    if from > to { "right" } else { "left" },
                    self.name(to)
                )
            }
            ArrayStep::Settle { from, at, .. } if is_sorted => sentence!(
                "{} is in its place at {}, after {}.",
                self.name(at),
                wording.index(at),
                counted(from.abs_diff(at), "shift")
            ),
            ArrayStep::Settle { at, .. } => sentence!(
                "{} stays at {}, since there is no order to keep.",
                self.name(at),
                wording.index(at)
            ),
            ArrayStep::Take { ref item, .. }
                if matches!(self.moment.task, Task::Op(Op::Pop(_))) =>
            {
                let why = if is_sorted { "is last, so it is the" } else { "has proved to be the" };
                sentence!("{} {} {}, and comes out.", wording.name(item), why, best)
            }
            ArrayStep::Move { to, .. } => {
                sentence!("the last item, {}, fills the hole.", self.name(to))
            }
            ArrayStep::Swap { .. }
            | ArrayStep::Take { .. }
            | ArrayStep::Rekey { .. }
            | ArrayStep::Offer { .. }
            | ArrayStep::Shift
            | ArrayStep::Retire { .. } => return None,
        })
    }

    /// The sentence for a query on a sorted or unsorted queue. `None` if the sentence for a heap applies.
    pub(super) fn queue_report(&self, report: Report) -> Option<Sentence> {
        let best = || self.store.best().map(|at| self.name(at));
        Some(match (report, self.wording.settings.kind) {
            (Report::Root(_), Kind::Sorted) => {
                sentence!("{} is last, so reading it takes no comparison.", best()?)
            }
            (Report::Root(_), Kind::Unsorted) => {
                sentence!("finding {} takes a look at every item.", best()?)
            }
            (Report::Array(_), Kind::Sorted | Kind::Unsorted) => {
                "the array from left to right.".into()
            }
            (Report::Check, Kind::Unsorted) => "any order will do.".into(),
            (Report::Check, Kind::Sorted) if self.moment.heap.breaks(1).is_empty() => {
                "the keys are in order.".into()
            }
            (Report::Check, Kind::Sorted) => "the keys are not in order.".into(),
            _ => return None,
        })
    }
}
