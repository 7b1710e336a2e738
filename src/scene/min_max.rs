//! The narration of a min-max heap, where it differs from that of other array heaps.

use super::HeapPanel;
use super::narration::Narrator;
use crate::common::direction::Direction;
use crate::common::item::Item;
use crate::common::named::Named;
use crate::common::sentence::{Sentence, sentence};
use crate::common::settings::Settings;
use crate::engine::{Op, Task};
use crate::heap::Kind;
use crate::heap::array::{ArrayStep, Comparison, is_on_even_level};

/// Whether a slot holds the minimum or the maximum of its subtree.
fn end_at(settings: Settings, at: usize) -> Direction {
    if is_on_even_level(at) { settings.direction } else { settings.direction.opposite() }
}

impl HeapPanel<'_> {
    /// `min` or `max` for the level of this slot. `None` unless this is a min-max heap.
    pub fn level_name(&self, at: usize) -> Option<&'static str> {
        let settings = self.heap.settings();
        (settings.kind == Kind::MinMax).then(|| end_at(settings, at).name())
    }
}

impl Narrator<'_> {
    /// The sentence for a step of a min-max heap. `None` if the ordinary array heap's sentence applies.
    pub(super) fn min_max_step(&self, step: &ArrayStep<Item>) -> Option<Sentence> {
        let (wording, end) = (self.wording, |at| end_at(self.wording.settings, at));
        let role = |lower, upper| {
            if self.store.parent(lower) == Some(upper) { "parent" } else { "grandparent" }
        };
        Some(match *step {
            ArrayStep::Compare { challenger, holder, kind, wins } => {
                let (ours, theirs) = (self.name(challenger), self.name(holder));
                let (best, answer) = if wins { (&ours, "Yes") } else { (&theirs, "No") };
                match kind {
                    Comparison::WithParent | Comparison::WithNewParent => sentence!(
                        "is {} {} than its {} {}, which is on a {} level? {}.",
                        ours,
                        end(holder).better(),
                        role(challenger, holder),
                        theirs,
                        end(holder).name(),
                        answer
                    ),
                    Comparison::WithChild => {
                        sentence!(
                            "{} is on a {} level. Is {}, below it, {}? {}.",
                            theirs,
                            end(holder).name(),
                            ours,
                            end(holder).better(),
                            answer
                        )
                    }
                    Comparison::OfDescendants(at) => sentence!(
                        "of {} and {}, {} is the {} child or grandchild of {} so far.",
                        theirs,
                        ours,
                        best,
                        end(at).best(),
                        self.name(at)
                    ),
                    Comparison::OfSiblings => {
                        sentence!(
                            "the {} key is a child of the root. Of {} and {}, it is {}.",
                            end(1).best(),
                            theirs,
                            ours,
                            best
                        )
                    }
                }
            }
            ArrayStep::Swap { from, to, .. } if step.sifted().is_some() => {
                let (upper, lower) = (from.min(to), from.max(to));
                sentence!(
                    "{} is {} than {}, and a {} level holds the {} key of its subtree, so they swap.",
                    self.name(upper),
                    end(upper).better(),
                    self.name(lower),
                    end(upper).name(),
                    end(upper).best()
                )
            }
            ArrayStep::Settle { at, .. } => {
                sentence!(
                    "{} fits on the {} level at {}, so the sift stops.",
                    self.name(at),
                    end(at).name(),
                    wording.index(at)
                )
            }
            ArrayStep::Take { at, ref item }
                if matches!(self.moment.task, Task::Op(Op::PopFarEnd)) && at > 0 =>
            {
                sentence!(
                    "{} is the {} key, and comes out of {}.",
                    wording.name(item),
                    end(1).best(),
                    wording.index(at)
                )
            }
            ArrayStep::Swap { .. }
            | ArrayStep::Take { .. }
            | ArrayStep::Begin { .. }
            | ArrayStep::Place { .. }
            | ArrayStep::Move { .. }
            | ArrayStep::Rekey { .. }
            | ArrayStep::Offer { .. }
            | ArrayStep::Shift
            | ArrayStep::Retire { .. } => return None,
        })
    }
}
