//! The search for the smallest input on which a mistake breaks the heap.

use itertools::Itertools;

use super::Setup;
use super::refusal::{Planned, Refusal};
use crate::common::direction::Direction;
use crate::common::item::Item;
use crate::common::random::Random;
use crate::common::sentence::Sentence;
use crate::common::settings::Settings;
use crate::heap::array::{ArrayHeap, Method};
use crate::heap::{Largest, Operation};
use crate::script::{Mutation, NodeRef, printed};

/// Every permutation of up to this many keys is tried, which is enough for any binary heap.
const EXHAUSTIVE: usize = 7;
/// Heaps of higher arity need more keys for a two-level sift, so sizes up to this are sampled at random.
const LARGEST: usize = 24;
const SAMPLES: usize = 200;

/// One command to try on an array. Positions count from 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Trial {
    Insert(i64),
    Pop,
    Heapify,
    Delete(usize),
    Update(usize, i64),
}

/// Finds the smallest array on which the chosen mistake breaks the heap, and the command that shows it.
pub fn smallest(setup: Setup, only: Option<Operation>) -> Planned<(Vec<Item>, Trial)> {
    let mistake = setup.mistake.ok_or(Refusal::NoMistake)?;
    let found = (2..=LARGEST).find_map(|n| search(n, setup.method(), only));
    let (keys, trial) = found.ok_or(Refusal::NoCounterexample(mistake, only))?;

    // The search is in a max-heap, so for a min-heap the keys are mirrored.
    let top = keys.iter().max().map_or(0, |largest| largest + 1);
    let shown =
        |key: i64| if setup.settings().direction == Direction::Max { key } else { top - key };
    let trial = match trial {
        Trial::Insert(key) => Trial::Insert(shown(key)),
        Trial::Update(at, key) => Trial::Update(at, shown(key)),
        Trial::Pop | Trial::Heapify | Trial::Delete(_) => trial,
    };
    Ok((keys.into_iter().map(|key| shown(key).into()).collect(), trial))
}

/// Keys are `1..=n` in a max-heap, so 0 and `n + 1` are the extremes.
fn search(n: usize, method: Method, only: Option<Operation>) -> Option<(Vec<i64>, Trial)> {
    let ascending: Vec<i64> = (1..).take(n).collect();
    let top = ascending[n - 1] + 1;
    let arrays = if n <= EXHAUSTIVE {
        ascending.into_iter().permutations(n).collect()
    } else {
        sample(&ascending, method)
    };
    let trials = [Trial::Insert(top), Trial::Pop, Trial::Heapify]
        .into_iter()
        .chain((0..n).map(Trial::Delete));
    trials
        .chain((0..n).flat_map(|at| [Trial::Update(at, top), Trial::Update(at, 0)]))
        .chain((1..top).map(Trial::Insert))
        .filter(|trial| only.is_none_or(|only| trial.operation() == only))
        .find_map(|trial| {
            Some((arrays.iter().find(|keys| trial.breaks(keys, method))?.clone(), trial))
        })
}

/// Random shuffles of the keys, each followed by its heapified form.
fn sample(keys: &[i64], method: Method) -> Vec<Vec<i64>> {
    let mut random = Random::new(1);
    let pair = |_| {
        let mut keys = keys.to_vec();
        random.shuffle(&mut keys);
        let mut heap = ArrayHeap::new(keys.clone(), Largest, Method { mistake: None, ..method });
        heap.unobserved().heapify();
        [keys, heap.items().to_vec()]
    };
    (0..SAMPLES).flat_map(pair).collect()
}

impl Trial {
    pub fn mutation(self) -> Mutation {
        match self {
            Self::Insert(key) => Mutation::Insert(vec![key.into()]),
            Self::Pop => Mutation::POP,
            Self::Heapify => Mutation::Heapify(None),
            Self::Delete(at) => Mutation::Delete(NodeRef::by_id(at).into()),
            Self::Update(at, key) => Mutation::Update(NodeRef::by_id(at).into(), key.into(), None),
        }
    }

    /// The trial as the command that a user would type.
    pub fn spelling(self, settings: Settings) -> Sentence {
        let (slot, key) = match self {
            Self::Insert(key) => (None, Some(key)),
            Self::Pop | Self::Heapify => (None, None),
            Self::Delete(at) => (Some(at), None),
            Self::Update(at, key) => (Some(at), Some(key)),
        };
        printed::command(self.operation(), slot.map(|at| settings.index(at)), key)
    }
    fn operation(self) -> Operation {
        match self {
            Self::Insert(_) => Operation::Insert,
            Self::Pop => Operation::Pop,
            Self::Heapify => Operation::Heapify,
            Self::Delete(_) => Operation::Delete,
            Self::Update(..) => Operation::Update,
        }
    }

    fn breaks(self, keys: &[i64], method: Method) -> bool {
        let mut heap = ArrayHeap::new(keys.to_vec(), Largest, method);
        let mut heap = heap.unobserved();
        match self {
            Self::Heapify => heap.heapify(),
            _ if !heap.is_valid() => return false,
            Self::Insert(key) => heap.insert(key),
            Self::Pop => _ = heap.pop(),
            Self::Delete(at) => _ = heap.delete(at),
            Self::Update(at, key) => heap.update(at, key),
        }
        !heap.is_valid()
    }
}
