//! The progress record: a student's scores on each practice topic, saved between runs.

use std::collections::BTreeMap;
use std::io;
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};
use thiserror::Error;

use super::diagnosis::Misconception;
use crate::common::limits::RECORD_BYTES;
use crate::common::named::Named;
use crate::heap::{Kind, Operation};

/// The version of the record format. Raise it for any change to a record, such as a new misconception.
const FORMAT: u64 = 1;

/// Storage for progress records. Each process or tab writes only its own, so none overwrites another's.
pub trait RecordStore {
    /// The name of the progress record that this process or browser tab writes.
    fn own(&self) -> PathBuf;

    fn names(&self) -> io::Result<Vec<PathBuf>>;

    /// Reads a progress record. `None` if it does not exist. Reading may stop one byte past `RECORD_BYTES`.
    fn read(&self, name: &Path) -> io::Result<Option<Vec<u8>>>;

    /// Writes a progress record, or removes it if `text` is `None`.
    fn write(&self, name: &Path, text: Option<&str>) -> io::Result<()>;
}

#[derive(Debug, Error)]
pub enum RecordError {
    #[error("it is damaged")]
    Damaged,
    #[error("a newer heapstep wrote it, in format {0}")]
    Newer(u64),
    #[error(transparent)]
    Io(#[from] io::Error),
}

/// Counts of moves and misconceptions, for one problem or for all the problems on a topic.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Score {
    /// How many moves were right first time.
    pub right: usize,
    pub moves: usize,
    pub misconceptions: BTreeMap<Misconception, usize>,
}

impl Score {
    pub fn add(&mut self, other: &Self) {
        self.combine(other, usize::saturating_add);
    }

    fn combine(&mut self, other: &Self, by: fn(usize, usize) -> usize) {
        (self.right, self.moves) = (by(self.right, other.right), by(self.moves, other.moves));
        for (&misconception, &count) in &other.misconceptions {
            let seen = self.misconceptions.entry(misconception).or_default();
            *seen = by(*seen, count);
        }
        self.misconceptions.retain(|_, seen| *seen > 0);
    }
}

#[derive(Default, Serialize, Deserialize)]
pub struct Record {
    /// The scores, keyed by the name of the heap kind and then by the name of the topic.
    scores: BTreeMap<String, BTreeMap<String, Score>>,
}

/// A record as it is stored, in JSON.
#[derive(Serialize, Deserialize)]
struct Stored<T> {
    format: u64,
    #[serde(flatten)]
    record: T,
}

impl Record {
    /// Adds up the stored records of practice. Also returns each one that could not be read, with the cause.
    pub fn total(store: &dyn RecordStore) -> io::Result<(Self, Vec<(PathBuf, RecordError)>)> {
        let (mut total, mut left_out) = (Self::default(), Vec::new());
        for name in store.names()? {
            match Self::read(store, &name) {
                Ok(record) => total.add(&record),
                Err(error) => left_out.push((name, error)),
            }
        }
        Ok((total, left_out))
    }

    /// Adds the difference between `before` and `after` to this instance's record. The record is read afresh,
    /// since another instance may have cleared it.
    pub fn count(
        store: &dyn RecordStore,
        (kind, topic): (Kind, Operation),
        before: &Score,
        after: &Score,
    ) -> Result<(), RecordError> {
        let name = store.own();
        let mut record = Self::read(store, &name)?;
        let sum = record.entry(kind.name(), topic.name());
        sum.add(after);
        sum.combine(before, usize::saturating_sub);
        let text = serde_json::to_string(&Stored { format: FORMAT, record });
        Ok(store.write(&name, Some(&text.expect("a record is plain data")))?)
    }

    pub fn clear(store: &dyn RecordStore) -> io::Result<()> {
        store.names()?.iter().try_for_each(|name| store.write(name, None))
    }

    /// The score for a heap kind and a topic. `None` if the student has made no move on it.
    pub fn score(&self, kind: Kind, topic: Operation) -> Option<&Score> {
        self.scores.get(kind.name())?.get(topic.name()).filter(|score| score.moves > 0)
    }

    fn read(store: &dyn RecordStore, name: &Path) -> Result<Self, RecordError> {
        let Some(bytes) = store.read(name)? else { return Ok(Self::default()) };
        let format = serde_json::from_slice(&bytes).map(|it: Stored<()>| it.format);
        match (format, serde_json::from_slice::<Self>(&bytes)) {
            (Ok(format), _) if format > FORMAT => Err(RecordError::Newer(format)),
            (Ok(FORMAT), Ok(record)) if bytes.len() <= RECORD_BYTES && record.is_possible() => {
                Ok(record)
            }
            _ => Err(RecordError::Damaged),
        }
    }

    fn is_possible(&self) -> bool {
        self.scores.values().flat_map(BTreeMap::values).all(|score| score.right <= score.moves)
    }

    fn entry(&mut self, kind: &str, topic: &str) -> &mut Score {
        self.scores.entry(kind.into()).or_default().entry(topic.into()).or_default()
    }

    fn add(&mut self, other: &Self) {
        for (kind, topics) in &other.scores {
            for (topic, score) in topics {
                self.entry(kind, topic).add(score);
            }
        }
    }
}
