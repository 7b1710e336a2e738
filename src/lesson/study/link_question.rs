//! Quiz questions on the next decision in a linked (non-array) heap, and diagnosis of wrong answers.

use super::diagnosis::{Misconception, WrongMove};
use super::{Answer, Word};
use crate::common::item::ItemForest;
use crate::common::sentence::{Sentence, Span, sentence};
use crate::engine::Moment;
use crate::heap::Kind;
use crate::heap::array::Library;
use crate::heap::forest::{CascadeOutcome, CompareReason, ForestStep, Pass};
use crate::scene::Wording;

pub struct LinkQuestion<'a> {
    forest: &'a ItemForest,
    wording: Wording,
    asked: LinkDecision,
}

/// The decision that is asked about, with its right answer.
#[derive(Clone, Copy)]
enum LinkDecision {
    /// Which of two roots wins a link. In a pairing heap's pass, the question does not name the two.
    Winner {
        winner: usize,
        loser: usize,
        pass: Option<Pass>,
    },
    LeavesParent {
        node: usize,
        leaves: bool,
    },
    Flips {
        node: usize,
        flips: bool,
    },
    Cascade {
        node: usize,
        outcome: CascadeOutcome,
    },
    Column {
        degree: usize,
        first: usize,
        pair: Option<[usize; 2]>,
    },
    Partner {
        node: usize,
        found: Option<usize>,
    },
}

impl<'a> LinkQuestion<'a> {
    pub fn at(moment: Moment<'a>) -> Option<Self> {
        let forest = moment.heap.store.forest()?;
        let asked = match moment.steps_after().first()?.on_forest()? {
            ForestStep::Compare { winner, loser, reason: CompareReason::Link(pass) } => {
                LinkDecision::Winner { winner, loser, pass }
            }
            ForestStep::Compare { winner, loser, reason: CompareReason::Parent } => {
                let leaves = forest.shape().parent(winner) == Some(loser);
                LinkDecision::LeavesParent { node: if leaves { winner } else { loser }, leaves }
            }
            ForestStep::TestChildren { node, flips } => LinkDecision::Flips { node, flips },
            ForestStep::Cascade { node, outcome } => LinkDecision::Cascade { node, outcome },
            ForestStep::Column { degree, trees, pair, .. } => {
                LinkDecision::Column { degree, first: trees.into_iter().flatten().next()?, pair }
            }
            ForestStep::Lookup { node, found, .. } => LinkDecision::Partner { node, found },
            ForestStep::Compare { reason: CompareReason::Minimum, .. }
            | ForestStep::Add { .. }
            | ForestStep::Arrive { .. }
            | ForestStep::Choose { .. }
            | ForestStep::Remove { .. }
            | ForestStep::Rekey { .. }
            | ForestStep::Link { .. }
            | ForestStep::Cut { .. }
            | ForestStep::Shift { .. }
            | ForestStep::Flip { .. }
            | ForestStep::Swap { .. }
            | ForestStep::Pass(_)
            | ForestStep::Sum { .. }
            | ForestStep::Done => return None,
        };
        Some(Self { forest, wording: moment.heap.setup().into(), asked })
    }

    fn name(&self, node: usize) -> Span {
        self.wording.name_of(self.forest.get(node))
    }

    pub fn focus(&self) -> [usize; 2] {
        match self.asked {
            LinkDecision::Winner { winner, loser, .. } => [winner, loser],
            LinkDecision::LeavesParent { node, .. }
            | LinkDecision::Flips { node, .. }
            | LinkDecision::Cascade { node, .. } => [node; 2],
            LinkDecision::Column { first, pair, .. } => pair.unwrap_or([first; 2]),
            LinkDecision::Partner { node, found } => [node, found.unwrap_or(node)],
        }
    }

    /// The nodes that the question's text names. `None` if the student has to find them.
    pub fn named(&self) -> Option<[usize; 2]> {
        match self.asked {
            LinkDecision::Winner { pass: Some(_), .. } | LinkDecision::Column { .. } => None,
            LinkDecision::Winner { winner, loser, .. } => {
                Some([winner.min(loser), winner.max(loser)])
            }
            LinkDecision::LeavesParent { node, .. } => {
                Some([node, self.forest.shape().parent(node)?])
            }
            LinkDecision::Flips { node, .. }
            | LinkDecision::Cascade { node, .. }
            | LinkDecision::Partner { node, .. } => Some([node; 2]),
        }
    }

    pub fn is_about_a_pair(&self) -> bool {
        matches!(self.asked, LinkDecision::Column { .. } | LinkDecision::Partner { .. })
    }

    /// For a question of the form "Which root links with X?", the root X.
    pub fn subject(&self) -> Option<usize> {
        if let LinkDecision::Partner { node, .. } = self.asked { Some(node) } else { None }
    }

    pub fn text(&self) -> Sentence {
        match self.asked {
            LinkDecision::Winner { pass: Some(_), .. } => "Which root wins the next link?".into(),
            LinkDecision::Winner { winner, loser, .. } => {
                // Name the two roots from left to right, so that their order does not reveal the winner.
                let first =
                    self.forest.shape().preorder().find(|&node| node == winner || node == loser);
                let (a, b) = if first == Some(winner) { (winner, loser) } else { (loser, winner) };
                sentence!("Which goes on top, {} or {}?", self.name(a), self.name(b))
            }
            LinkDecision::LeavesParent { node, .. } if self.forest.kind() == Kind::Binomial => {
                sentence!("Does {} swap with its parent?", self.name(node))
            }
            LinkDecision::LeavesParent { node, .. } => {
                sentence!("Is {} cut from its parent?", self.name(node))
            }
            LinkDecision::Flips { node, .. } => {
                sentence!("Do the children of {} swap?", self.name(node))
            }
            LinkDecision::Cascade { node, .. } => {
                sentence!("Is {} cut, marked or neither?", self.name(node))
            }
            LinkDecision::Column { degree, .. } => {
                sentence!("At degree {}, which two trees link, or none?", degree)
            }
            LinkDecision::Partner { node, .. } => {
                sentence!("Which root links with {} now, or none?", self.name(node))
            }
        }
    }

    pub fn asks_for_a_winner(&self) -> bool {
        matches!(self.asked, LinkDecision::Winner { .. })
    }

    pub fn words(&self) -> &'static [Word] {
        match self.asked {
            LinkDecision::Winner { .. } => &[],
            LinkDecision::LeavesParent { .. } | LinkDecision::Flips { .. } => {
                &[Word::Yes, Word::No]
            }
            LinkDecision::Cascade { .. } => &[Word::Cut, Word::Marked, Word::Neither],
            LinkDecision::Column { .. } | LinkDecision::Partner { .. } => &[Word::None],
        }
    }

    pub fn grade(&self, answer: Answer) -> Result<(), WrongMove> {
        let is_no =
            matches!(answer, Answer::Word(Word::No | Word::None | Word::Neither | Word::Done));
        let yes_or_no = |right: bool, wrong: WrongMove| {
            let is_yes = answer == Answer::Word(Word::Yes);
            if !is_yes && !is_no {
                return Err(WrongMove::plain("answer yes or no."));
            }
            if is_yes == right { Ok(()) } else { Err(wrong) }
        };
        match (self.asked, answer) {
            (
                LinkDecision::Winner { winner, loser, pass },
                Answer::Node(node) | Answer::Swap(node, _),
            ) => self.winner(node, [winner, loser], pass),
            (LinkDecision::Winner { .. }, _) => {
                Err(WrongMove::plain("name the root that goes on top."))
            }
            (LinkDecision::LeavesParent { node, leaves }, _) => {
                let (name, beats) = (self.name(node), self.wording.beats());
                let why = sentence!("{} leaves its place only if it {} its parent.", name, beats);
                yes_or_no(leaves, WrongMove::plain(why))
            }
            (LinkDecision::Flips { node, flips }, _) => {
                yes_or_no(flips, self.wrong_flip(node, flips))
            }
            (LinkDecision::Cascade { node, outcome }, _) => match answer {
                Answer::Word(Word::Cut) => self.outcome(node, outcome, CascadeOutcome::Cut),
                Answer::Word(Word::Marked) => self.outcome(node, outcome, CascadeOutcome::Marked),
                _ if is_no => self.outcome(node, outcome, CascadeOutcome::Spared),
                _ => Err(WrongMove::plain("answer cut, marked or neither.")),
            },
            (LinkDecision::Column { first, pair, .. }, _) => self.pair(first, pair, answer),
            (LinkDecision::Partner { node, found }, _) => {
                let answer = match answer {
                    Answer::Node(other) if other == node => Answer::Word(Word::None),
                    Answer::Node(other) => Answer::Swap(node, other),
                    Answer::Word(_) | Answer::Swap(..) => answer,
                };
                self.pair(node, found.map(|found| [node, found]), answer)
            }
        }
    }

    fn winner(
        &self,
        named: usize,
        [winner, loser]: [usize; 2],
        pass: Option<Pass>,
    ) -> Result<(), WrongMove> {
        Err(match pass {
            _ if named == winner => return Ok(()),
            _ if named == loser && !self.forest.outranks(winner, loser) => {
                WrongMove::plain("they tie, and then the first of the two wins.")
            }
            _ if named == loser => Misconception::MinMax.because(sentence!(
                "in this heap the {} key goes on top.",
                self.wording.settings.direction.better()
            )),
            Some(Pass::First) => Misconception::WrongPair
                .because("the first pass takes the next two trees from the left.".into()),
            Some(Pass::Second) => Misconception::WrongPair
                .because("the second pass takes the last two trees, from the right.".into()),
            None => WrongMove::plain(sentence!("{} is not one of the two.", self.name(named))),
        })
    }

    fn wrong_flip(&self, node: usize, flips: bool) -> WrongMove {
        let [left, right] = self.forest.shape().npls_below(node);
        let why = match self.forest.kind() {
            Kind::Leftist => {
                sentence!(
                    "the null path length is {} on the left and {} on the right.",
                    left,
                    right
                )
            }
            _ if flips => "a skew heap swaps them all along the merged path.".into(),
            _ => "the last node of the right path is left as it is.".into(),
        };
        if flips { Misconception::ForgotSwap } else { Misconception::NeedlessSwap }.because(why)
    }

    fn outcome(
        &self,
        node: usize,
        right: CascadeOutcome,
        given: CascadeOutcome,
    ) -> Result<(), WrongMove> {
        let name = self.name(node);
        Err(match (right, given) {
            _ if right == given => return Ok(()),
            (CascadeOutcome::Cut, _) => Misconception::MissedCascade
                .because(sentence!("{} is marked, so it has now lost two children.", name)),
            (CascadeOutcome::Marked, CascadeOutcome::Cut) => {
                Misconception::EarlyCascade.because(sentence!("{} has no mark yet.", name))
            }
            (CascadeOutcome::Marked, _) => {
                WrongMove::plain(sentence!("{} is no root, so its loss must be remembered.", name))
            }
            (CascadeOutcome::Spared, _) => WrongMove::plain(sentence!(
                "{} is a root, and a root may lose any number of children.",
                name
            )),
        })
    }

    /// Grades an answer about which two trees link. `known` is a tree of the degree in question. Naming just
    /// one tree of the right pair is accepted.
    fn pair(
        &self,
        known: usize,
        right: Option<[usize; 2]>,
        answer: Answer,
    ) -> Result<(), WrongMove> {
        let shape = self.forest.shape();
        let named = match answer {
            Answer::Swap(a, b) => vec![a, b],
            Answer::Node(node) => vec![node],
            Answer::Word(Word::Yes | Word::Cut | Word::Marked) => {
                return Err(WrongMove::plain("name a root that links, or type none."));
            }
            Answer::Word(_) if right.is_none() => return Ok(()),
            Answer::Word(_) => {
                return Err(Misconception::MissedLink
                    .because(sentence!("another root has degree {} too.", shape.degree(known))));
            }
        };
        if right.is_some_and(|pair| named.iter().all(|node| pair.contains(node))) {
            return Ok(());
        }
        if let Some(&child) = named.iter().find(|&&node| shape.parent(node).is_some()) {
            return Err(WrongMove::plain(sentence!(
                "{} is no root, and only roots link.",
                self.name(child)
            )));
        }
        let [a, b] = if let [a, b] = named[..] { [a, b] } else { [known, named[0]] };
        let degree = |node| sentence!("{} has degree {}", self.name(node), shape.degree(node));
        Err(match self.forest.kind() {
            _ if shape.degree(a) != shape.degree(b) => Misconception::UnequalDegrees
                .because(sentence!("{}, and {}.", degree(a), degree(b))),
            kind if kind.is_lazy() => {
                WrongMove::plain("a root links only with one that is in the table already.")
            }
            _ if right.is_some() && shape.degree(a) == shape.degree(known) => {
                WrongMove::plain(if self.forest.library == Library::Weiss {
                    "of three trees the carry links: with the first heap's in a meld, and with the child in a pop."
                } else {
                    "of three trees the carry stays, and the other two link."
                })
            }
            _ => WrongMove::plain(sentence!("count the trees of degree {}.", shape.degree(known))),
        })
    }
}
