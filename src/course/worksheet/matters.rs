//! Which operations a set of questions involves, so that a sheet prints only the relevant rules.

use itertools::{Itertools, chain};

use super::question::{SheetQuestion, Slips};
use crate::common::direction::Direction;
use crate::common::item::Item;
use crate::engine::Heap;
use crate::lesson::study::HeapProblem;
use crate::script::Mutation;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Matter {
    Insert,
    Build,
    Pop,
    Delete,
    Change,
    /// A change that makes a key worse.
    Worsening,
    Meld,
    /// A meld with a plain list of keys, rather than with another heap.
    Merge,
    Sort,
    SiftDown,
    Replace,
    PushPop,
}

#[derive(Default)]
pub struct Matters {
    all: Vec<Matter>,
    /// Whether any one question has two equal keys, so that the rules for ties are needed.
    pub has_ties: bool,
    /// Whether any item is something other than a plain number, such as a word or a key with a label.
    pub has_records: bool,
}

impl Matters {
    pub fn of<'a>(questions: impl IntoIterator<Item = &'a SheetQuestion>) -> Self {
        let mut matters = Self::default();
        for question in questions {
            if let Slips::Of(worked) = &question.slips {
                matters.add(&worked.problem);
            }
        }
        matters
    }

    pub fn has_any(&self, matters: &[Matter]) -> bool {
        matters.iter().any(|matter| self.all.contains(matter))
    }

    fn add(&mut self, HeapProblem { start, commands }: &HeapProblem) {
        self.all.extend(commands.iter().flat_map(|command| matters_of(command, start)));
        let items = chain!(start.store.items(), commands.iter().flat_map(Mutation::items));
        let items = items.collect_vec();
        self.has_ties |= items.iter().tuple_combinations().any(|(a, b)| a.key() == b.key());
        self.has_records |= items.iter().any(|it| !it.is_bare_number());
    }
}

fn matters_of(command: &Mutation, start: &Heap) -> &'static [Matter] {
    use Matter::{Build, Change, Delete, Insert, Meld, Merge, Worsening};
    let is_forest = start.settings().kind.is_forest();
    match command {
        Mutation::Insert(_) => &[Insert],
        Mutation::Meld(_) if is_forest => &[Meld],
        Mutation::Merge(_) if is_forest => &[Merge, Insert],
        Mutation::Build(_) | Mutation::Heapify(_) | Mutation::Meld(_) | Mutation::Merge(_) => {
            &[Build]
        }
        Mutation::Pop { .. } => &[Matter::Pop],
        Mutation::Delete(_) => &[Delete],
        Mutation::Update(node, new, _) => {
            let old = start.find(node).ok().and_then(|at| start.store.get(at));
            let is_worse = |old: &Item| match start.settings().direction {
                Direction::Min => new.key() > old.key(),
                Direction::Max => new.key() < old.key(),
            };
            if is_forest && old.is_none_or(is_worse) {
                &[Change, Worsening, Delete, Insert]
            } else {
                &[Change]
            }
        }
        // Heapsort may start by building a heap, so the rules for a build apply too.
        Mutation::Sort(_) => &[Matter::Sort, Build],
        Mutation::SiftDown(..) => &[Matter::SiftDown],
        Mutation::Replace(_) => &[Matter::Replace],
        Mutation::PushPop(_) => &[Matter::PushPop],
        _ => &[],
    }
}
