//! Predicting the next swap in an array.

use super::diagnosis::{Decision, WrongMove};
use super::{Answer, Word};
use crate::common::sentence::{Sentence, sentence};
use crate::engine::{Moment, Step};
use crate::heap::array::{ArrayStep, Route, Sink};
use crate::heap::{Kind, Operation};

/// A question that asks which node the sifted item swaps with next, if any.
pub struct SiftQuestion<'a> {
    decision: Decision<'a>,
    /// How many steps ahead the answer is.
    pub distance: usize,
}

impl<'a> SiftQuestion<'a> {
    /// The question at this step, if any. One is asked before each run of comparisons.
    pub fn at(moment: Moment<'a>) -> Option<Self> {
        let is_comparison = |step: &Step| matches!(step, Step::Array(ArrayStep::Compare { .. }));
        let ahead = moment.steps_after();
        let skipped = ahead.iter().position(|step| !is_comparison(step))?;
        let (mover, partner) = match *ahead[skipped].on_array()? {
            _ if is_comparison(moment.step()?) || moment.heap.store.len() < 2 => return None,
            _ if moment.heap.settings().kind == Kind::Unsorted => return None,
            ArrayStep::Swap { from, to, .. } => (from, Some(to)),
            ArrayStep::Settle { at, .. } => (at, None),
            ArrayStep::Begin { .. }
            | ArrayStep::Compare { .. }
            | ArrayStep::Place { .. }
            | ArrayStep::Take { .. }
            | ArrayStep::Move { .. }
            | ArrayStep::Shift
            | ArrayStep::Rekey { .. }
            | ArrayStep::Offer { .. }
            | ArrayStep::Retire { .. } => return None,
        };
        let swaps = moment.sifted().count();
        let (store, wording, operation) =
            (&moment.heap.store, moment.heap.setup().into(), moment.task.operation()?);
        Some(Self {
            decision: Decision { store, wording, operation, mover, partner, swaps },
            distance: skipped + 1,
        })
    }

    /// The nodes to keep visible: the item being sifted, and a child or the parent that it may swap with.
    pub fn focus(&self) -> [usize; 2] {
        let Decision { mover, operation, store, .. } = self.decision;
        let child = store.children(mover).next().filter(|_| operation != Operation::Insert);
        [mover, child.or(store.parent(mover)).unwrap_or(mover)]
    }

    pub fn text(&self) -> Sentence {
        sentence!(
            "Which node swaps with {} next, or is it done?",
            self.decision.name(self.decision.mover)
        )
    }

    /// Grades an answer. Naming only the sifted item means "it stays"; such answers come from saved links.
    pub fn grade(&self, answer: Answer) -> Result<(), WrongMove> {
        let Decision { mover, partner, wording, operation, .. } = self.decision;
        let pair = match answer {
            Answer::Swap(a, b) => Some((a, b)),
            Answer::Node(at) if at != mover => Some((mover, at)),
            Answer::Word(Word::Yes | Word::Cut | Word::Marked) => {
                return Err(WrongMove::plain("name the node that swaps, or type done."));
            }
            Answer::Node(_) | Answer::Word(_) => None,
        };
        if pair == partner.map(|to| (mover, to)) || pair == partner.map(|to| (to, mover)) {
            return Ok(());
        }
        let library = wording.settings.like;
        Err(match (wording.setup.mistake, library.route(operation), pair) {
            _ if wording.settings.kind == Kind::Sorted => {
                WrongMove::plain(wording.settings.descriptor().hint)
            }
            _ if wording.settings.kind == Kind::MinMax => WrongMove::plain(
                "a key rises past a parent or grandparent whose level it suits better, and sinks by the best of its children and grandchildren.",
            ),
            (Some(mistake), ..) => WrongMove::plain(sentence!(
                "this algorithm is wrong on purpose: {}.",
                mistake.summary()
            )),
            (_, Route::Down(sink), _) if sink.dives() => WrongMove::plain(sentence!(
                "{} first follows the {} child down to a leaf (the {} one on a tie), and only \
                 then sifts up.",
                library.title(),
                wording.better(),
                sink.side()
            )),
            (_, Route::Down(Sink::PastEquals), _) => WrongMove::plain(sentence!(
                "{} swaps with the {} child (the left one on a tie), even if it only ties with it.",
                library.title(),
                wording.better()
            )),
            (_, Route::Down(Sink::RightOnTie), Some((a, b))) if self.decision.is_broken(a, b) => {
                WrongMove::plain(sentence!(
                    "{} takes the {} child, and the right one on a tie.",
                    library.title(),
                    wording.better()
                ))
            }
            (.., Some((a, b))) => self.decision.swapping(a, b),
            (.., None) => self.decision.stopping(),
        })
    }
}
