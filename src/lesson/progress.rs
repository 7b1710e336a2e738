//! The page of `progress`: what to try next, and the score at each topic.

use std::cmp::Reverse;
use std::path::PathBuf;

use itertools::Itertools;
use strum::VariantArray;

use super::study::{Misconception, Record, RecordError, Score, mixed};
use super::{Page, PageRow};
use crate::common::files;
use crate::common::sentence::{Sentence, Span, sentence};
use crate::common::text::counted;
use crate::heap::{Kind, Operation};
use crate::script::{Mix, PRACTICE_TOPICS};

/// A topic needs more practice while less than this percentage of its moves was right first time.
const SECURE_PERCENT: u128 = 80;
/// How many unreadable progress files are listed by name. The rest are only counted.
const NAMED_RECORDS: usize = 3;

impl Page {
    /// Builds the `progress` page. `unkept` is why the student's latest move could not be saved, if so.
    pub(super) fn progress(
        record: &Record,
        left_out: &[(PathBuf, RecordError)],
        unkept: Option<Sentence>,
    ) -> Self {
        let warnings = left_out.iter().take(NAMED_RECORDS).map(|(name, error)| {
            let name = files::display(name);
            format!("The record {name} is not counted and is left as it is: {error}.").into()
        });
        let unnamed = left_out.len().saturating_sub(NAMED_RECORDS);
        let unnamed = (unnamed > 0)
            .then(|| format!("The same goes for {}.", counted(unnamed, "other record")).into());
        let sentences = [advice(record)].into_iter().chain(unkept).chain(warnings).chain(unnamed);
        let mut rows = sentences.map(PageRow::Text).collect_vec();
        for &kind in Kind::VARIANTS {
            let topics = PRACTICE_TOPICS.iter().flat_map(|&topic| rows_of(record, kind, topic));
            let topics = topics.collect_vec();
            if !topics.is_empty() {
                rows.extend([PageRow::BLANK, PageRow::Heading(format!("In {}", kind.a_title()))]);
                rows.extend(topics);
            }
        }
        rows.extend([
            PageRow::BLANK,
            PageRow::Heading("All topics".into()),
            PageRow::Link("practice".into(), "starts a mixed set".into()),
            PageRow::Link("progress clear".into(), "forgets all of this".into()),
        ]);
        Self::new("Progress", rows)
    }
}

/// The `practice` command that starts a series of problems on `topic`, or on all topics if it is `None`.
fn command(kind: Kind, topic: Option<Operation>) -> String {
    Mix { kind: Some(kind), topic, ..Mix::default() }.to_string()
}

/// The rows for one topic. A binary heap's standard topics are listed even before they have been tried.
fn rows_of(record: &Record, kind: Kind, topic: Operation) -> Vec<PageRow> {
    let link = |what| PageRow::Link(command(kind, Some(topic)), what);
    let Some(score) = record.score(kind, topic) else {
        let is_usual = kind == Kind::Binary && mixed::topics(kind).contains(&topic);
        return Vec::from_iter(is_usual.then(|| link("not tried yet".into())));
    };
    let right = format!("{} of {} right first time", score.right, counted(score.moves, "move"));
    let seen = commonest_first(score).map(|(misconception, count)| {
        PageRow::Entry(
            String::new(),
            format!("{}, {}", misconception.name(), counted(count, "time")),
        )
    });
    [link(right)].into_iter().chain(seen).collect()
}

fn commonest_first(score: &Score) -> impl Iterator<Item = (Misconception, usize)> {
    score.misconceptions.clone().into_iter().sorted_by_key(|&(_, count)| Reverse(count))
}

/// Suggests what to practise next: a weak topic, or else an untried one, or else all topics mixed.
fn advice(record: &Record) -> Sentence {
    let next = |kind, topic, why: &str| {
        sentence!("Next, try {}, {}.", Span::Command(command(kind, topic)), why.to_owned())
    };
    let all = Kind::VARIANTS.iter().copied().cartesian_product(PRACTICE_TOPICS);
    let tried = all.filter_map(|(kind, topic)| Some((kind, topic, record.score(kind, topic)?)));
    let percent = |score: &Score| 100 * score.right as u128 / score.moves as u128;
    let Some((kind, topic, score)) = tried.min_by_key(|&(.., score)| percent(score)) else {
        return sentence!(
            "No move has been counted yet, so try {}.",
            Span::Command("practice".into())
        );
    };
    if percent(score) < SECURE_PERCENT {
        let why = match commonest_first(score).next() {
            Some((misconception, _)) => format!("where you {}", misconception.name()),
            None => "which is your weakest topic".into(),
        };
        return next(kind, Some(topic), &why);
    }
    match mixed::topics(kind).into_iter().find(|&topic| record.score(kind, topic).is_none()) {
        Some(untried) => next(kind, Some(untried), "which you have not tried yet"),
        None => next(kind, None, "which mixes the topics, since you do well at each"),
    }
}
