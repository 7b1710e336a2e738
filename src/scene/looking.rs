//! The narration and highlighting for the `walk` and `range` commands.

use super::narration::Narrator;
use super::{HeapPanel, Mark};
use crate::common::sentence::{Sentence, sentence};
use crate::common::text::counted;
use crate::engine::looking::{Inspected, Inspection, KeyRange, Walk};
use crate::script::looking::WalkOrder;

/// How many of a traversal's latest nodes stay highlighted (`MARKED`), and are named in words (`NAMED`).
const MARKED: usize = 255;
const NAMED: usize = 10;

impl HeapPanel<'_> {
    pub(super) fn mark_inspection(&mut self, inspection: &Inspection, nth: usize) {
        match *inspection {
            Inspection::Walk(ref walk) => self.mark_walk(walk, nth),
            Inspection::Range(range) => self.mark_range(range),
        }
    }

    fn mark_walk(&mut self, walk: &Walk, nth: usize) {
        let mark = |visit: &Inspected| if visit.is_listed { Mark::Settled } else { Mark::RuledOut };
        self.lit = walk.visits[nth.saturating_sub(MARKED)..nth]
            .iter()
            .map(|visit| (visit.node, mark(visit)))
            .collect();
        self.spotlight = walk.visits.get(nth).map(|visit| (visit.node, Mark::Compare));
    }

    fn mark_range(&mut self, range: KeyRange) {
        self.lit = range.low.into_iter().chain(range.high).map(|at| (at, Mark::Compare)).collect();
        self.spotlight = Some((range.node, Mark::Highlight));
    }
}

impl Narrator<'_> {
    pub(super) fn inspection(&self, inspection: &Inspection, nth: usize) -> Sentence {
        match *inspection {
            Inspection::Walk(ref walk) => self.visit(walk, nth),
            Inspection::Range(range) => self.range(range),
        }
    }

    fn visit(&self, walk: &Walk, nth: usize) -> Sentence {
        let Some(visit) = walk.visits.get(nth) else {
            return sentence!(
                "it has looked at {} of {}.",
                walk.visits.len(),
                counted(self.store.len(), "node")
            );
        };
        let name = self.name(visit.node);
        let rule = match &walk.order {
            WalkOrder::Preorder => "a node comes before its children",
            WalkOrder::Inorder => "a node comes between its left and its right subtree",
            WalkOrder::Postorder => "a node comes after its children",
            WalkOrder::Levels => "each level is read from the left",
            WalkOrder::Above(key) => {
                let (better, key) =
                    (self.wording.settings.direction.better(), self.wording.name(key));
                return match visit {
                    Inspected { is_listed: true, .. } => {
                        sentence!("{} is {} than {}, so it is listed.", name, better, key)
                    }
                    Inspected { turns_back: true, .. } => sentence!(
                        "{} is not {} than {}, and so nothing below it is. The walk turns back.",
                        name,
                        better,
                        key
                    ),
                    _ => sentence!(
                        "{} is not {} than {}, but a key below it may be.",
                        name,
                        better,
                        key
                    ),
                };
            }
        };
        let latest = walk.visits[nth.saturating_sub(NAMED - 1)..=nth]
            .iter()
            .map(|visit| self.name(visit.node));
        sentence!(
            "{}, so {} is next. So far: {}{}.",
            rule,
            name,
            if nth < NAMED { "" } else { "…, " },
            Sentence::join(latest, ", ")
        )
    }

    fn range(&self, range: KeyRange) -> Sentence {
        let bound = |words, end: Option<usize>| {
            end.map(|at| sentence!("{} {}", words, self.wording.placed(self.store, at)))
        };
        let bounds: Vec<_> =
            [bound("no smaller than", range.low), bound("no larger than", range.high)]
                .into_iter()
                .flatten()
                .collect();
        let name = self.name(range.node);
        if bounds.is_empty() {
            return sentence!("any key could stand in place of {}.", name);
        }
        let verdict = if range.is_empty(self.store) { " No key is both." } else { "" };
        sentence!(
            "a key in place of {} must be {}.{}",
            name,
            Sentence::series(bounds, "and"),
            verdict
        )
    }
}
